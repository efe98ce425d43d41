use gamespec_plugin::localized::{CellStyle, Shape, Tree};

use crate::plain_text::escape_controls;
use crate::structure::get_edge_label;
use crate::svg::Colour;

/// Renders each tree in `shapes` as a Graphviz graph, and ignores the other shapes.
pub fn render_dot(shapes: &[Shape]) -> String {
    let trees =
        shapes.iter().filter_map(|shape| if let Shape::Tree(tree) = shape { Some(tree) } else { None });
    trees.map(render_graph).collect()
}

/// Graphviz interprets backslash escapes and HTML entities inside quotes.
fn escape_label(text: &str) -> String {
    escape_controls(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn render_graph(tree: &Tree) -> String {
    let mut graph =
        String::from("digraph game {\n  rankdir=LR;\n  node [shape=box, style=\"rounded,filled\"];\n");
    if let Some(caption) = &tree.caption {
        graph += &format!("  label=\"{}\";\n", escape_label(&caption.replace('`', "")));
    }
    for (index, node) in tree.nodes.iter().enumerate() {
        let collapsed_mark = if node.is_collapsed { " …" } else { "" };
        let label =
            format!("{}\\n{}{collapsed_mark}", escape_label(&node.position), escape_label(&node.label.text));
        let fill = Colour::from_style(node.label.style).light();
        let border = if node.label.style == CellStyle::Loss { ", penwidth=2" } else { "" };
        graph += &format!("  n{index} [label=\"{label}\", fillcolor=\"{fill}\"{border}];\n");
        if let Some(parent) = node.parent {
            graph += &format!(
                "  n{parent} -> n{index} [label=\"{}\"];\n",
                escape_label(get_edge_label(node).unwrap_or(""))
            );
        }
    }
    graph + "}\n"
}
