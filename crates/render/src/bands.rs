//! Splits a wide grid into bands of columns, which are shown one below another.

use std::ops::Range;

use gamespec_plugin::localized::{Cell, CellStyle, Grid};
use itertools::Itertools;

use crate::structure::{is_single_row, iter_rows};

/// A grid with more non-blank cells is drawn as a heat map.
const MAX_LABELLED_CELLS: usize = 8000;
const MAX_LABELLED_CELLS_IN_SINGLE_ROW: usize = 12_000;
/// The most cells in the labelled part of a grid that is drawn as a heat map.
const MAX_EXCERPT_CELLS: usize = 4000;

pub(crate) struct Band<'a> {
    pub(crate) column_names: &'a [String],
    pub(crate) rows: Vec<BandRow<'a>>,
}

pub(crate) struct BandRow<'a> {
    pub(crate) name: &'a str,
    pub(crate) cells: &'a [Cell],
    /// The index into [`Grid::cells`] of `cells[0]`.
    pub(crate) first_index: usize,
}

pub(crate) fn is_blank(cell: &Cell) -> bool {
    cell.text.is_empty() && cell.style == CellStyle::Plain
}

pub(crate) fn is_small_enough_for_labels(grid: &Grid) -> bool {
    let max_count = if is_single_row(grid) { MAX_LABELLED_CELLS_IN_SINGLE_ROW } else { MAX_LABELLED_CELLS };
    grid.cells.iter().filter(|cell| !is_blank(cell)).count() <= max_count
}

/// Returns the rows and the columns that the starts span, cut to `MAX_EXCERPT_CELLS`.
pub(crate) fn find_start_area(grid: &Grid) -> Option<(Range<usize>, Range<usize>)> {
    let column_count = grid.columns.len();
    let (top, bottom) = grid.starts.iter().map(|index| index / column_count).minmax().into_option()?;
    let (left, right) = grid.starts.iter().map(|index| index % column_count).minmax().into_option()?;
    let columns = left..(right + 1).min(left + MAX_EXCERPT_CELLS);
    Some((top..(bottom + 1).min(top + MAX_EXCERPT_CELLS / columns.len()), columns))
}

/// Returns the width of the fewest bands of equal width, at most `max_width`, that hold `column_count` columns.
pub(crate) fn balance_band_width(column_count: usize, max_width: usize) -> usize {
    column_count.div_ceil(column_count.div_ceil(max_width).max(1)).max(1)
}

/// Splits all of `grid` into bands of `width` columns.
pub(crate) fn split_into_bands(grid: &Grid, width: usize) -> impl Iterator<Item = Band<'_>> {
    split_area_into_bands(grid, 0..usize::MAX, 0..grid.columns.len(), width)
}

/// Splits `rows` and `columns` of `grid` into bands of `width` columns. If there are several bands, each omits its
/// blank rows.
pub(crate) fn split_area_into_bands(
    grid: &Grid,
    rows: Range<usize>,
    columns: Range<usize>,
    width: usize,
) -> impl Iterator<Item = Band<'_>> {
    let keeps_blank_rows = columns.len() <= width;
    columns.clone().step_by(width).map(move |start| {
        let end = columns.end.min(start + width);
        let band_rows =
            iter_rows(grid).enumerate().take(rows.end).skip(rows.start).map(|(row, (name, cells))| BandRow {
                name,
                cells: cells.get(start..end.min(cells.len())).unwrap_or_default(),
                first_index: row * grid.columns.len() + start,
            });
        let band_rows = band_rows.filter(|row| keeps_blank_rows || !row.cells.iter().all(is_blank));
        Band { column_names: &grid.columns[start..end], rows: band_rows.collect() }
    })
}
