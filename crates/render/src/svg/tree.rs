//! A tree that grows to the right. Each leaf has a row and each depth a column, so no labels can overlap.

use gamespec_plugin::localized::{CellStyle, Tree, TreeNode};

use super::Colour;
use super::canvas::{Align, Canvas, TextStyle, columns_to_pixels, escape_xml};
use crate::plain_text::measure_width;
use crate::structure::{Visit, get_edge_label, traverse_preorder};

const ROW_HEIGHT: f64 = 32.0;
const BOX_HEIGHT: f64 = 24.0;
/// The distance from a column's right edge to the branching point of its edges.
const EDGE_STUB_WIDTH: f64 = 12.0;
const COLLAPSED_MARK: &str = "…";

#[derive(Clone, Copy, Default)]
struct Column {
    /// The `x` at which the edges into this column branch.
    branch_x: f64,
    left: f64,
}

fn measure_box_width(node: &TreeNode) -> f64 {
    let mark_width = if node.is_collapsed { measure_width(COLLAPSED_MARK) + 1 } else { 0 };
    columns_to_pixels(measure_width(&node.position) + measure_width(&node.label.text) + 3 + mark_width)
}

/// Returns the column of each depth, and the total width.
fn lay_out_columns(tree: &Tree, visits: &[Visit]) -> (Vec<Column>, f64) {
    let depths = visits.iter().map(|visit| visit.depth + 1).max().unwrap_or(0);
    let mut widths = vec![(0, 0f64); depths];
    for visit in visits {
        let (node, (edge_columns, box_pixels)) = (&tree.nodes[visit.node], &mut widths[visit.depth]);
        *edge_columns = get_edge_label(node).map_or(0, measure_width).max(*edge_columns);
        *box_pixels = box_pixels.max(measure_box_width(node));
    }
    let mut right = 0.0;
    let column = |(depth, (edge_columns, box_pixels)): (usize, (usize, f64))| {
        let branch_x = right + EDGE_STUB_WIDTH;
        let left = if depth == 0 { 0.0 } else { branch_x + columns_to_pixels(edge_columns + 2) };
        right = left + box_pixels;
        Column { branch_x, left }
    };
    (widths.into_iter().enumerate().map(column).collect(), right)
}

/// Returns the row of each node. A parent lies midway between its first and last child.
fn lay_out_rows(tree: &Tree, visits: &[Visit]) -> Vec<f64> {
    let mut spans = vec![(f64::MAX, f64::MIN); tree.nodes.len()];
    for (row, visit) in visits.iter().filter(|visit| visit.is_leaf).enumerate() {
        spans[visit.node] = (row as f64, row as f64);
    }
    let mut rows = vec![0.0; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let row = spans[index].0.midpoint(spans[index].1);
        rows[index] = row;
        if let Some((first, last)) = node.parent.map(|parent| &mut spans[parent]) {
            (*first, *last) = (first.min(row), last.max(row));
        }
    }
    rows
}

pub(super) fn draw_tree(canvas: &mut Canvas, tree: &Tree) {
    let visits = traverse_preorder(tree);
    let (columns, total_width) = lay_out_columns(tree, &visits);
    let (rows, top) = (lay_out_rows(tree, &visits), canvas.top + 4.0);
    let get_middle_y = |node: usize| top + (rows[node] + 0.5) * ROW_HEIGHT;
    canvas.add(r#"<g role="tree">"#);
    for visit in &visits {
        let (node, Column { branch_x, left }, y) =
            (&tree.nodes[visit.node], columns[visit.depth], get_middle_y(visit.node));
        if let Some(parent) = node.parent {
            let from = columns[visit.depth - 1].left + measure_box_width(&tree.nodes[parent]);
            canvas.draw_line(
                &format!("M{from:.1} {:.1}H{branch_x:.1}V{y:.1}H{left:.1}", get_middle_y(parent)),
                Colour::FAINT,
            );
            canvas.draw_text(
                (branch_x + columns_to_pixels(1), y - 9.0),
                Align::Start,
                TextStyle::Faint,
                get_edge_label(node).unwrap_or(""),
            );
        }
        canvas.add(format_opening_tag(node, visit));
        draw_box(canvas, node, (left, y));
        canvas.add("</g>");
    }
    canvas.add("</g>");
    canvas
        .advance(total_width, visits.iter().filter(|visit| visit.is_leaf).count() as f64 * ROW_HEIGHT + 4.0);
}

fn format_opening_tag(node: &TreeNode, visit: &Visit) -> String {
    let parent = node.parent.map_or(String::new(), |parent| format!(r#" data-parent="{parent}""#));
    let state = match (node.is_collapsed, visit.is_leaf) {
        (true, _) => r#" data-folded="true" aria-expanded="false""#,
        (false, false) => r#" aria-expanded="true""#,
        (false, true) => "",
    };
    format!(
        r#"<g role="treeitem" tabindex="0" aria-level="{}" data-node="{}"{parent} data-position="{}" data-move="{}" data-choice="{}"{state}>"#,
        visit.depth + 1,
        visit.node,
        escape_xml(&node.position),
        escape_xml(&node.played),
        node.move_index,
    )
}

fn draw_box(canvas: &mut Canvas, node: &TreeNode, (left, y): (f64, f64)) {
    let (fill, stroke) =
        (canvas.use_fill(Colour::from_style(node.label.style)), canvas.use_stroke(Colour::FAINT));
    // Square corners distinguish a loss from a win without colour.
    let corner_radius = if node.label.style == CellStyle::Loss { 0 } else { 9 };
    let dashes = if node.is_collapsed { r#" stroke-dasharray="4 2""# } else { "" };
    canvas.draw_rect(
        (left, y - BOX_HEIGHT / 2.0),
        (measure_box_width(node), BOX_HEIGHT),
        &format!(r#"rx="{corner_radius}" {fill} {stroke}{dashes}"#),
    );
    canvas.draw_text((left + columns_to_pixels(1), y), Align::Start, TextStyle::Normal, &node.position);
    canvas.draw_text(
        (left + columns_to_pixels(measure_width(&node.position) + 2), y),
        Align::Start,
        TextStyle::Bold,
        &node.label.text,
    );
    if node.is_collapsed {
        canvas.draw_text(
            (left + measure_box_width(node) - columns_to_pixels(1), y),
            Align::End,
            TextStyle::Normal,
            COLLAPSED_MARK,
        );
    }
}
