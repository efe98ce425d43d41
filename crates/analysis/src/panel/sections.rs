//! Shapes as the sections of a page. Text, tables and grids are data, which the page lays out for its own width.

use gamespec_plugin::localized::{self, CellStyle, Shape, Table, TemplatePart};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::tree::Node;

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Section {
    Heading { text: String },
    Paragraph { text: String },
    Caption { text: String },
    Bullets { items: Vec<String> },
    Table { header: Vec<String>, rows: Vec<Vec<Cell>>, positions: Vec<String> },
    Grid(Grid),
    Tree { svg: String, nodes: Vec<Node> },
    Picture { svg: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Cell {
    text: String,
    #[serde(rename = "tone")]
    style: &'static str,
}

impl From<localized::Cell> for Cell {
    fn from(localized::Cell { text, style }: localized::Cell) -> Self {
        let style = match style {
            CellStyle::Plain => "plain",
            CellStyle::Win => "win",
            CellStyle::Loss => "loss",
            CellStyle::Draw => "draw",
            CellStyle::Unknown => "unknown",
        };
        Self { text, style }
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Grid {
    row_title: String,
    rows: Vec<String>,
    column_title: String,
    columns: Vec<String>,
    /// The distinct cells.
    labels: Vec<Cell>,
    /// Indices into `labels`, in row-major order.
    cells: Vec<usize>,
    starts: Vec<usize>,
    position_template: Vec<PositionPart>,
    legend: Vec<Cell>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
enum PositionPart {
    Text(String),
    Row,
    Column,
}

impl From<localized::Grid> for Grid {
    fn from(grid: localized::Grid) -> Self {
        let (mut labels, mut label_indices) = (Vec::new(), FxHashMap::default());
        let intern_label = |cell: localized::Cell| {
            *label_indices.entry(Cell::from(cell)).or_insert_with_key(|label: &Cell| {
                labels.push(label.clone());
                labels.len() - 1
            })
        };
        let convert_part = |part| match part {
            TemplatePart::Text(text) => PositionPart::Text(text),
            TemplatePart::Row => PositionPart::Row,
            TemplatePart::Column => PositionPart::Column,
        };
        Self {
            row_title: grid.row_title,
            rows: grid.rows,
            column_title: grid.column_title,
            columns: grid.columns,
            cells: grid.cells.into_iter().map(intern_label).collect(),
            labels,
            starts: grid.starts,
            position_template: grid.position_template.into_iter().map(convert_part).collect(),
            legend: grid
                .legend
                .into_iter()
                .map(|(style, text)| localized::Cell { text, style }.into())
                .collect(),
        }
    }
}

/// Converts `shapes`, and gives `nodes` to the first tree. A caption becomes a section of its own.
pub(super) fn convert_to_sections(
    shapes: Vec<Shape>,
    mut nodes: Vec<Node>,
    draw_svg: &dyn Fn(&[Shape]) -> String,
) -> Vec<Section> {
    let convert_table = |Table { header, rows, caption }, positions| {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect();
        (Section::Table { header, rows, positions }, caption)
    };
    let sections = shapes.into_iter().map(|shape| match shape {
        Shape::Heading(text) => (Section::Heading { text }, None),
        Shape::Paragraph(text) | Shape::Text(text) => (Section::Paragraph { text }, None),
        Shape::Bullets(items) => (Section::Bullets { items }, None),
        Shape::Table(table) => convert_table(table, Vec::new()),
        Shape::PositionTable(table, positions) => convert_table(table, positions),
        Shape::Grid(mut grid) => {
            let caption = grid.caption.take();
            (Section::Grid(grid.into()), caption)
        }
        Shape::Tree(mut tree) => {
            let caption = tree.caption.take();
            (
                Section::Tree { svg: draw_svg(&[Shape::Tree(tree)]), nodes: std::mem::take(&mut nodes) },
                caption,
            )
        }
        Shape::Plot(_) | Shape::MoveSequence(_) | Shape::PlayState(_) => {
            (Section::Picture { svg: draw_svg(&[shape]) }, None)
        }
    });
    sections
        .flat_map(|(section, caption)| [Some(section), caption.map(|text| Section::Caption { text })])
        .flatten()
        .collect()
}
