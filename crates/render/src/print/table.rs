//! Tables with fixed column widths.

use std::ops::Range;

use gamespec_plugin::localized::{Cell, CellStyle, Table};

use super::metrics::{CONTENT_WIDTH, LINE_SPACING, estimate_line_count, estimate_text_width};
use crate::plain_text::is_number;
use crate::structure::measure_columns;

/// A longer word is broken across lines.
const MAX_WORD_WIDTH: f64 = 160.0;
/// A shorter text, such as a position, is not wrapped.
const MAX_UNWRAPPED_WIDTH: f64 = 60.0;
/// A page break may fall between the rows of a higher table of data.
const MAX_UNBROKEN_HEIGHT: f64 = 250.0;
/// The vertical padding and the border of a row.
const ROW_SPACING: f64 = 3.0;

pub(crate) struct PrintTable {
    pub(crate) kind: TableKind,
    pub(crate) column_widths: Vec<f64>,
    /// Whether the first row is a header.
    pub(crate) has_header: bool,
    /// A row of a tree may have fewer cells than there are columns.
    pub(crate) rows: Vec<Vec<PrintCell>>,
    /// Whether a page break may fall between two rows.
    pub(crate) is_breakable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableKind {
    Data,
    Grid,
    Tree,
}

impl TableKind {
    pub(crate) fn get_font_size(self) -> f64 {
        match self {
            Self::Data => 10.5,
            Self::Grid => 9.0,
            Self::Tree => 9.5,
        }
    }

    /// Returns the space on the left and on the right of a cell's text.
    pub(crate) fn get_padding(self) -> f64 {
        if self == Self::Grid { 1.0 } else { 4.0 }
    }

    /// Returns the width of a cell that has `text` on one line.
    pub(super) fn estimate_cell_width(self, text: &str) -> f64 {
        (estimate_text_width(text, self.get_font_size()) + 2.0 * self.get_padding() + 1.0).ceil()
    }

    pub(super) fn estimate_cell_height(self, cell: &PrintCell, cell_width: f64) -> f64 {
        let (font_size, line_width) = (self.get_font_size(), cell_width - 2.0 * self.get_padding());
        let line_count: usize =
            cell.lines.iter().map(|line| estimate_line_count(line, font_size, line_width)).sum();
        line_count.max(1) as f64 * font_size * LINE_SPACING + ROW_SPACING
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Alignment {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Default)]
pub(crate) struct PrintCell {
    /// Plain text. Each item starts a line.
    pub(crate) lines: Vec<String>,
    pub(crate) style: CellStyle,
    pub(crate) alignment: Alignment,
    pub(crate) is_header: bool,
    pub(crate) is_underlined: bool,
    /// The number of rows that the cell covers, or 0 if a cell above covers it.
    pub(crate) row_span: usize,
}

impl PrintCell {
    pub(super) fn from_cell(cell: &Cell, alignment: Alignment) -> Self {
        Self { lines: vec![cell.text.clone()], style: cell.style, alignment, row_span: 1, ..Self::default() }
    }

    pub(super) fn from_header(text: &str, alignment: Alignment) -> Self {
        Self { is_header: true, ..Self::from_cell(&text.into(), alignment) }
    }

    /// Bold type distinguishes a loss from a win without colour.
    pub(crate) fn is_bold(&self) -> bool {
        self.is_header || self.style == CellStyle::Loss
    }
}

/// The widths between which the text of a column can be wrapped.
#[derive(Clone, Copy, Default)]
pub(super) struct WidthRange {
    pub(super) min: f64,
    max: f64,
}

impl WidthRange {
    pub(super) fn measure_cells<'a>(kind: TableKind, cells: impl Iterator<Item = &'a PrintCell>) -> Self {
        let empty_width = kind.estimate_cell_width(" ");
        let mut range = Self { min: empty_width, max: empty_width };
        for line in cells.flat_map(|cell| &cell.lines) {
            let line_width = kind.estimate_cell_width(line);
            let word_widths = line.split(' ').map(|word| kind.estimate_cell_width(word).min(MAX_WORD_WIDTH));
            range.min = word_widths.fold(range.min.max(line_width.min(MAX_UNWRAPPED_WIDTH)), f64::max);
            range.max = range.max.max(line_width.min(CONTENT_WIDTH));
        }
        range
    }
}

/// Returns a width in each of `ranges`, whose minimums must fit the page. Narrow columns are the last to be wrapped.
pub(super) fn distribute_width(ranges: &[WidthRange]) -> Vec<f64> {
    let list_widths = |cap: u32| ranges.iter().map(move |range| range.max.min(cap.into()).max(range.min));
    let cap = (0..=CONTENT_WIDTH as u32).rfind(|&cap| list_widths(cap).sum::<f64>() <= CONTENT_WIDTH);
    list_widths(cap.unwrap_or(0)).collect()
}

/// Splits the indices of `sizes` into consecutive ranges with a total size of at most `capacity`, or with one item.
pub(super) fn split_by_size(sizes: impl Iterator<Item = f64>, capacity: f64) -> Vec<Range<usize>> {
    let (mut ranges, mut total) = (Vec::<Range<usize>>::new(), 0.0);
    for (index, size) in sizes.enumerate() {
        total += size;
        match ranges.last_mut() {
            Some(range) if total <= capacity => range.end += 1,
            _ => {
                ranges.push(index..index + 1);
                total = size;
            }
        }
    }
    ranges
}

/// Returns `table` as one table, or as several that repeat its first column if it is wider than the page.
pub(super) fn lay_out_table(table: &Table) -> Vec<PrintTable> {
    const KIND: TableKind = TableKind::Data;
    let has_header = table.header.iter().any(|title| !title.is_empty());
    let columns = measure_columns(table).into_iter().enumerate().filter(|(_, column)| column.width > 0);
    let columns: Vec<Vec<PrintCell>> = columns
        .map(|(index, column)| {
            let mut texts = table.rows.iter().filter_map(|row| row.get(index)).map(|cell| &cell.text);
            let is_numeric = column.is_numeric || texts.all(|text| text.split(", ").all(is_number));
            let alignment = if is_numeric { Alignment::Right } else { Alignment::Left };
            let title = table.header.get(index).map_or("", String::as_str);
            let cells = table.rows.iter().map(|row| row.get(index).cloned().unwrap_or_default());
            let header = has_header.then(|| PrintCell::from_header(title, alignment));
            header.into_iter().chain(cells.map(|cell| PrintCell::from_cell(&cell, alignment))).collect()
        })
        .collect();
    let ranges: Vec<_> = columns.iter().map(|cells| WidthRange::measure_cells(KIND, cells.iter())).collect();
    let Some((first_range, other_ranges)) = ranges.split_first() else { return Vec::new() };
    let mut bands =
        split_by_size(other_ranges.iter().map(|range| range.min), CONTENT_WIDTH - first_range.min);
    if bands.is_empty() {
        bands.push(0..0);
    }
    let build_band = |band: Range<usize>| {
        let indices: Vec<_> = [0].into_iter().chain(band.map(|index| index + 1)).collect();
        let column_widths = distribute_width(&indices.iter().map(|&index| ranges[index]).collect::<Vec<_>>());
        let rows: Vec<Vec<_>> = (0..columns[0].len())
            .map(|row| indices.iter().map(|&index| columns[index][row].clone()).collect())
            .collect();
        let estimate_row_height = |row: &Vec<PrintCell>| {
            let cells = row.iter().zip(&column_widths);
            cells.map(|(cell, &width)| KIND.estimate_cell_height(cell, width)).fold(0.0, f64::max)
        };
        let is_breakable = rows.iter().map(estimate_row_height).sum::<f64>() > MAX_UNBROKEN_HEIGHT;
        PrintTable { kind: KIND, column_widths, has_header, rows, is_breakable }
    };
    bands.into_iter().map(build_band).collect()
}
