//! The layout of shapes on A4 pages, which HTML and DOCX share. Lengths are in points.

mod grid;
mod metrics;
mod table;
mod tree;

use gamespec_diagnostic::{Locale, message};
use gamespec_plugin::localized::{CellStyle, Grid, Localize, Plot, Shape, Table};

use crate::bands::is_small_enough_for_labels;
use crate::structure::{flatten_play_state, tabulate_moves};
pub(crate) use metrics::{CONTENT_WIDTH, PAGE_MARGIN};
pub(crate) use table::{Alignment, PrintCell, PrintTable, TableKind};

/// A part of a printed document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// A heading one level above those in `shapes`.
    pub title: Option<String>,
    pub pagination: Pagination,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pagination {
    /// The section starts a page.
    #[default]
    NewPage,
    /// The section follows the previous one, unless a page break would then divide it.
    KeepTogether,
}

pub(crate) struct Block {
    pub(crate) content: Content,
    pub(crate) starts_page: bool,
    /// Whether the next block must start on the page on which this one ends.
    pub(crate) keeps_with_next: bool,
}

pub(crate) enum Content {
    /// Text in which backticks delimit code.
    Paragraph(ParagraphStyle, String),
    Table(PrintTable),
    Plot(Plot),
    /// A grid that is too large for labels. The blocks before it show a part with labels.
    HeatMap(Grid),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParagraphStyle {
    Title,
    Heading,
    Body,
    Bullet,
    Caption,
    /// A caption that starts with a swatch of this style.
    Legend(CellStyle),
}

/// Returns the blocks of `sections` in reading order. No table is wider than [`CONTENT_WIDTH`].
pub(crate) fn lay_out_sections(sections: &[Section], locale: Locale) -> Vec<Block> {
    let mut layout = Layout { blocks: Vec::new(), locale };
    for section in sections {
        let start = layout.blocks.len();
        layout.add_paragraphs(ParagraphStyle::Title, &section.title);
        section.shapes.iter().for_each(|shape| layout.add_shape(shape));
        match (section.pagination, &mut layout.blocks[start..]) {
            (Pagination::NewPage, [first, ..]) => first.starts_page = start > 0,
            (Pagination::KeepTogether, [blocks @ .., _]) => {
                blocks.iter_mut().for_each(|block| block.keeps_with_next = true);
            }
            _ => {}
        }
    }
    layout.blocks
}

struct Layout {
    blocks: Vec<Block>,
    locale: Locale,
}

impl Layout {
    /// Keeps a heading with any next block, a paragraph with the table after it, and a table with its caption.
    fn add_block(&mut self, content: Content) {
        use ParagraphStyle::{Body, Caption, Heading, Legend, Title};
        if let Some(previous) = self.blocks.last_mut() {
            previous.keeps_with_next = matches!(
                (&previous.content, &content),
                (Content::Paragraph(Title | Heading, _), _)
                    | (Content::Paragraph(Body, _), Content::Table(_))
                    | (_, Content::Paragraph(Caption | Legend(_), _))
            );
        }
        self.blocks.push(Block { content, starts_page: false, keeps_with_next: false });
    }

    fn add_paragraphs<'a>(&mut self, style: ParagraphStyle, texts: impl IntoIterator<Item = &'a String>) {
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            self.add_block(Content::Paragraph(style, text.clone()));
        }
    }

    fn add_tables(&mut self, tables: Vec<PrintTable>) {
        tables.into_iter().for_each(|table| self.add_block(Content::Table(table)));
    }

    fn add_shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Heading(text) => self.add_paragraphs(ParagraphStyle::Heading, [text]),
            Shape::Paragraph(text) | Shape::Text(text) => self.add_paragraphs(ParagraphStyle::Body, [text]),
            Shape::Bullets(items) => self.add_paragraphs(ParagraphStyle::Bullet, items),
            Shape::Table(table) | Shape::PositionTable(table, _) => {
                self.add_tables(table::lay_out_table(table));
                self.add_paragraphs(ParagraphStyle::Caption, &table.caption);
            }
            Shape::Grid(grid) => self.add_grid(grid),
            Shape::MoveSequence(moves) => {
                let caption = Some(moves.ending.clone());
                self.add_shape(&Shape::Table(Table { caption, ..tabulate_moves(moves) }));
            }
            Shape::Tree(tree) => {
                for part in tree::lay_out_tree(tree, self.locale) {
                    self.add_paragraphs(ParagraphStyle::Body, &part.title);
                    self.add_tables(part.tables);
                }
                self.add_paragraphs(ParagraphStyle::Caption, &tree.caption);
            }
            Shape::PlayState(state) => {
                flatten_play_state(state, self.locale).iter().for_each(|shape| self.add_shape(shape));
            }
            Shape::Plot(plot) => self.add_block(Content::Plot(plot.clone())),
        }
    }

    fn add_grid(&mut self, grid: &Grid) {
        self.add_tables(grid::lay_out_grid(grid));
        for (style, meaning) in &grid.legend {
            self.add_paragraphs(ParagraphStyle::Legend(*style), [meaning]);
        }
        let start_legend = (!grid.starts.is_empty()).then(|| message!("legend-underlined-start"));
        self.add_paragraphs(ParagraphStyle::Caption, &start_legend.localize(self.locale));
        self.add_paragraphs(ParagraphStyle::Caption, &grid.caption);
        if !is_small_enough_for_labels(grid) {
            self.add_block(Content::HeatMap(Grid { starts: Vec::new(), caption: None, ..grid.clone() }));
        }
    }
}
