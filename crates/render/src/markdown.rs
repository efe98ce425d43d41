use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{Cell, CellStyle, Grid, MoveSequence, Shape, Table, Tree};
use itertools::Itertools;

use crate::bands::{Band, balance_band_width, is_small_enough_for_labels, split_into_bands};
use crate::plain_text::{Segment, escape_controls, split_segments};
use crate::structure::{
    flatten_play_state, format_corner, get_edge_label, is_single_row, measure_columns, traverse_preorder,
};
use crate::svg::{SvgOptions, render_svg_data_url};

const SINGLE_ROW_BAND_WIDTH: usize = 15;
const MAX_BAND_WIDTH: usize = 25;

/// Renders `shapes` as GitHub Flavored Markdown. Plots and very large grids become embedded SVG images.
pub fn render_markdown(shapes: &[Shape], locale: Locale) -> String {
    let blocks =
        shapes.iter().flat_map(|shape| render_blocks(shape, locale)).filter(|block| !block.is_empty());
    blocks.map(|block| block + "\n").join("\n")
}

/// Renders `prose`, in which backticks delimit code, as one line of Markdown.
pub fn render_markdown_line(prose: &str) -> String {
    let line: String = split_segments(prose.trim())
        .into_iter()
        .map(|segment| match segment {
            Segment::Text(text) => escape_text(text),
            Segment::Code(text) => render_code(text),
        })
        .collect();
    // Leading punctuation or a leading number would begin a list or a thematic break.
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let begins_block = match number {
        "" => rest.starts_with(['-', '+', '=']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    if begins_block { format!("{number}\\{rest}") } else { line }
}

fn escape_text(text: &str) -> String {
    let text = escape_controls(text);
    let mut escaped = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
        let is_special = match character {
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            ':' => after.starts_with('/'),
            '.' => before.ends_with("www"),
            _ => "\\`*[]<>{}&|~#$@".contains(character),
        };
        if is_special {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn render_code(text: &str) -> String {
    if text.is_empty() || text.contains('`') {
        render_markdown_line(text)
    } else {
        format!("`{}`", escape_controls(text))
    }
}

fn render_blocks(shape: &Shape, locale: Locale) -> Vec<String> {
    let (mut blocks, caption) = match shape {
        Shape::Heading(text) => (vec![format!("### {}", render_markdown_line(text))], &None),
        Shape::Paragraph(text) | Shape::Text(text) => (vec![render_markdown_line(text)], &None),
        Shape::Bullets(items) => (vec![render_bullets(items)], &None),
        Shape::Table(table) | Shape::PositionTable(table, _) => (vec![render_table(table)], &table.caption),
        Shape::Grid(grid) if !is_small_enough_for_labels(grid) => {
            (vec![render_image(&format_corner(grid), shape, locale)], &None)
        }
        Shape::Grid(grid) => (render_grid(grid), &grid.caption),
        Shape::MoveSequence(sequence) => (render_move_sequence(sequence), &None),
        Shape::Tree(tree) => (vec![render_tree(tree)], &tree.caption),
        Shape::PlayState(state) => (
            flatten_play_state(state, locale).iter().flat_map(|shape| render_blocks(shape, locale)).collect(),
            &None,
        ),
        Shape::Plot(plot) => (vec![render_image(&plot.title, shape, locale)], &None),
    };
    blocks.extend(caption.as_deref().map(render_markdown_line));
    blocks
}

fn render_bullets<'a>(items: impl IntoIterator<Item = &'a String>) -> String {
    items.into_iter().map(|item| format!("- {}", render_markdown_line(item))).join("\n")
}

fn render_row(mut cells: impl Iterator<Item = String>) -> String {
    format!("| {} |", cells.join(" | "))
}

fn render_table(table: &Table) -> String {
    let columns = measure_columns(table);
    let header =
        table.header.iter().map(|title| escape_text(title)).pad_using(columns.len(), |_| String::new());
    let rule = columns.iter().map(|column| if column.is_numeric { "--:" } else { ":--" }.to_owned());
    let rows = table.rows.iter().map(|row| render_row(row.iter().map(|cell| escape_text(&cell.text))));
    [render_row(header), render_row(rule)].into_iter().chain(rows).join("\n")
}

/// A lost position is bold.
fn render_grid_cell(cell: &Cell) -> String {
    let text = escape_text(&cell.text);
    if cell.style == CellStyle::Loss && !text.is_empty() { format!("**{text}**") } else { text }
}

fn render_grid(grid: &Grid) -> Vec<String> {
    let band_width = if is_single_row(grid) {
        SINGLE_ROW_BAND_WIDTH
    } else {
        balance_band_width(grid.columns.len(), MAX_BAND_WIDTH)
    };
    let render_named_row =
        |name: &str, cells: Vec<String>| render_row([escape_text(name)].into_iter().chain(cells));
    let render_band = |Band { column_names, rows }| {
        let header = render_named_row(
            &format_corner(grid),
            column_names.iter().map(|name| escape_text(name)).collect(),
        );
        let rule = render_named_row("--:", vec![":-:".to_owned(); column_names.len()]);
        let rows = rows
            .into_iter()
            .map(|row| render_named_row(row.name, row.cells.iter().map(render_grid_cell).collect()));
        [header, rule].into_iter().chain(rows).join("\n")
    };
    let legend = render_bullets(grid.legend.iter().map(|(_, meaning)| meaning));
    split_into_bands(grid, band_width).map(render_band).chain([legend]).collect()
}

fn render_move_sequence(sequence: &MoveSequence) -> Vec<String> {
    let mut from = &sequence.from;
    let mut moves = sequence.moves.iter().zip(1..).map(|([player, played, after], number)| {
        let before = std::mem::replace(&mut from, after);
        let step = format!("{} → {}", render_code(before), render_code(after));
        // In a graph game, the name of a move is its target.
        let description = if played == after { step } else { format!("{}, {step}", render_code(played)) };
        format!("{number}. {}: {description}", render_markdown_line(player))
    });
    let moves = if sequence.moves.is_empty() { render_code(&sequence.from) } else { moves.join("\n") };
    vec![moves, render_markdown_line(&sequence.ending)]
}

fn render_tree(tree: &Tree) -> String {
    let mut items = traverse_preorder(tree).into_iter().map(|visit| {
        let node = &tree.nodes[visit.node];
        let played = get_edge_label(node).map_or(String::new(), |played| render_code(played) + " → ");
        let collapsed_mark = if node.is_collapsed { " …" } else { "" };
        let indent = "  ".repeat(visit.depth);
        format!(
            "{indent}- {played}{} {}{collapsed_mark}",
            render_code(&node.position),
            escape_text(&node.label.text)
        )
    });
    items.join("\n")
}

fn render_image(title: &str, shape: &Shape, locale: Locale) -> String {
    let url = render_svg_data_url(shape, SvgOptions { locale, ..SvgOptions::default() });
    format!("![{}]({url})", escape_text(title))
}
