//! Shapes as text for a terminal.

mod plot;

use anstyle::{AnsiColor, Style};
use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{Cell, CellStyle, Grid, MoveSequence, Shape, Table, Tree};
use itertools::Itertools;

use crate::bands::{Band, split_into_bands};
use crate::plain_text::{escape_controls, measure_max_width, measure_width, wrap_prose};
use crate::structure::{
    flatten_play_state, format_corner, get_edge_label, measure_columns, tabulate_moves, traverse_preorder,
};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const CODE: Style = AnsiColor::Cyan.on_default();
/// The last column of a table is wrapped only if at least this many terminal columns remain for it.
const MIN_WRAP_WIDTH: usize = 20;

/// The properties of the output device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub columns: usize,
    pub colour: bool,
    /// The language of the headers that the renderer adds.
    pub locale: Locale,
}

fn get_ansi_style(style: CellStyle) -> Style {
    match style {
        CellStyle::Plain => Style::new(),
        CellStyle::Win => AnsiColor::Green.on_default(),
        CellStyle::Loss => AnsiColor::Red.on_default().bold(),
        CellStyle::Draw => AnsiColor::Yellow.on_default(),
        CellStyle::Unknown => FAINT,
    }
}

fn build_padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(measure_width(text)))
}

impl Terminal {
    /// Renders `shapes`, separated by empty lines.
    pub fn render_shapes(self, shapes: &[Shape]) -> String {
        let blocks = shapes.iter().map(|shape| self.render_lines(shape)).filter(|lines| !lines.is_empty());
        blocks
            .map(|lines| lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>())
            .join("\n")
    }

    /// Renders the cell's text in the colour of its style.
    pub fn render_cell(self, cell: &Cell) -> String {
        self.apply_style(&cell.text, get_ansi_style(cell.style))
    }

    fn apply_style(self, text: &str, style: Style) -> String {
        let text = escape_controls(text);
        if self.colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.into_owned() }
    }

    fn render_prose(self, text: &str, columns: usize) -> Vec<String> {
        wrap_prose(text, columns, |code| {
            if self.colour { self.apply_style(code, CODE) } else { format!("`{code}`") }
        })
    }

    fn render_lines(self, shape: &Shape) -> Vec<String> {
        let (mut lines, caption) = match shape {
            Shape::Heading(text) => (self.render_heading(text), &None),
            Shape::Paragraph(text) | Shape::Text(text) => (self.render_prose(text, self.columns), &None),
            Shape::Bullets(items) => {
                (items.iter().flat_map(|item| self.render_bullet(item)).collect(), &None)
            }
            Shape::Table(table) | Shape::PositionTable(table, _) => {
                (self.render_table(table), &table.caption)
            }
            Shape::Grid(grid) => (self.render_grid(grid), &grid.caption),
            Shape::MoveSequence(moves) => (self.render_move_sequence(moves), &None),
            Shape::Tree(tree) => (self.render_tree(tree), &tree.caption),
            Shape::PlayState(state) => (
                self.render_shapes(&flatten_play_state(state, self.locale))
                    .lines()
                    .map(String::from)
                    .collect(),
                &None,
            ),
            Shape::Plot(plot) => (self.render_plot(plot), &None),
        };
        if let Some(caption) = caption {
            lines.push(String::new());
            lines.extend(self.render_prose(caption, self.columns));
        }
        lines
    }

    fn render_heading(self, text: &str) -> Vec<String> {
        let lines = wrap_prose(text, self.columns, str::to_owned);
        let rule = self.apply_style(&"─".repeat(measure_max_width(&lines).min(self.columns)), FAINT);
        lines.iter().map(|line| self.apply_style(line, BOLD)).chain([rule]).collect()
    }

    fn render_bullet(self, text: &str) -> Vec<String> {
        let marks = ["- "].into_iter().chain(std::iter::repeat("  "));
        let lines = self.render_prose(text, self.columns.saturating_sub(2));
        marks.zip(lines).map(|(mark, line)| format!("{mark}{line}")).collect()
    }

    fn render_table(self, table: &Table) -> Vec<String> {
        let columns = measure_columns(table);
        let indent: usize = columns.iter().rev().skip(1).map(|column| column.width + 2).sum();
        let remaining_width = Some(self.columns.saturating_sub(indent))
            .filter(|&remaining_width| remaining_width >= MIN_WRAP_WIDTH);
        let line = |cells: Vec<(&String, Style)>| {
            let mut texts =
                cells.into_iter().zip(&columns).enumerate().map(|(index, ((text, style), column))| {
                    match remaining_width.filter(|&remaining_width| {
                        index + 1 == columns.len() && measure_width(text) > remaining_width
                    }) {
                        Some(remaining_width) => {
                            wrap_prose(text, remaining_width, |code| format!("`{code}`"))
                                .iter()
                                .map(|part| self.apply_style(part, style))
                                .join(&format!("\n{}", " ".repeat(indent)))
                        }
                        None if column.is_numeric => {
                            build_padding(text, column.width) + &self.apply_style(text, style)
                        }
                        None if index + 1 == columns.len() => self.apply_style(text, style),
                        None => self.apply_style(text, style) + &build_padding(text, column.width),
                    }
                });
            texts.join("  ")
        };
        let has_header = table.header.iter().any(|title| !title.is_empty());
        let header = has_header.then(|| line(table.header.iter().map(|title| (title, BOLD)).collect()));
        let rows = table
            .rows
            .iter()
            .map(|row| line(row.iter().map(|cell| (&cell.text, get_ansi_style(cell.style))).collect()));
        header.into_iter().chain(rows).collect()
    }

    /// Renders `grid` in bands that are at most `self.columns` wide.
    fn render_grid(self, grid: &Grid) -> Vec<String> {
        let corner = format_corner(grid);
        let header_width = measure_max_width(grid.rows.iter().chain([&corner]));
        let cell_width = measure_max_width(grid.cells.iter().map(|cell| &cell.text).chain(&grid.columns)) + 1;
        let max_band_width = (self.columns.saturating_sub(header_width + 2) / cell_width).max(1);
        let band_width = if max_band_width > 5 && max_band_width < grid.columns.len() {
            max_band_width / 5 * 5
        } else {
            max_band_width
        };
        let line = |name: &str, cells: &mut dyn Iterator<Item = (&String, Style)>| {
            let cells: String = cells
                .map(|(text, style)| build_padding(text, cell_width) + &self.apply_style(text, style))
                .collect();
            format!(
                "{}{} {}{cells}",
                build_padding(name, header_width),
                self.apply_style(name, BOLD),
                self.apply_style("│", FAINT)
            )
        };
        let mut lines = Vec::new();
        for Band { column_names, rows } in split_into_bands(grid, band_width) {
            lines.push(line(&corner, &mut column_names.iter().map(|name| (name, BOLD))));
            for row in rows {
                lines.push(line(
                    row.name,
                    &mut row.cells.iter().map(|cell| (&cell.text, get_ansi_style(cell.style))),
                ));
            }
            lines.push(String::new());
        }
        if grid.legend.is_empty() {
            lines.pop();
        }
        for (style, meaning) in &grid.legend {
            let parts = wrap_prose(meaning, self.columns, str::to_owned);
            lines.extend(parts.iter().map(|part| self.apply_style(part, get_ansi_style(*style))));
        }
        lines
    }

    fn render_move_sequence(self, moves: &MoveSequence) -> Vec<String> {
        let mut lines = self.render_table(&tabulate_moves(moves));
        lines.extend(
            self.render_prose(&moves.ending, self.columns).into_iter().filter(|line| !line.is_empty()),
        );
        lines
    }

    fn render_tree(self, tree: &Tree) -> Vec<String> {
        let mut indents: Vec<&str> = Vec::new();
        let lines = traverse_preorder(tree).into_iter().map(|visit| {
            let node = &tree.nodes[visit.node];
            let (connector, indent) = match (visit.depth, visit.is_last) {
                (0, _) => ("", ""),
                (_, true) => ("└─ ", "   "),
                (_, false) => ("├─ ", "│  "),
            };
            indents.truncate(visit.depth);
            let branch = self.apply_style(&(indents.concat() + connector), FAINT);
            indents.push(indent);
            let played = get_edge_label(node)
                .map_or(String::new(), |played| format!("{} → ", escape_controls(played)));
            let collapsed_mark = if node.is_collapsed { " …" } else { "" };
            format!(
                "{branch}{played}{}  {}{collapsed_mark}",
                escape_controls(&node.position),
                self.render_cell(&node.label)
            )
        });
        lines.collect()
    }
}
