//! A grid as tables that each fit a page.

use gamespec_plugin::localized::Grid;

use super::metrics::{CONTENT_WIDTH, MAX_TABLE_HEIGHT};
use super::table::{Alignment, PrintCell, PrintTable, TableKind};
use crate::bands::{
    BandRow, balance_band_width, find_start_area, is_small_enough_for_labels, split_area_into_bands,
};
use crate::structure::format_corner;

const KIND: TableKind = TableKind::Grid;
const MIN_CELL_WIDTH: f64 = 16.0;
const MAX_CELL_WIDTH: f64 = CONTENT_WIDTH / 3.0;
/// The number of rows and of columns that are shown of a large grid without starts.
const EXCERPT_SIZE: usize = 40;

/// Each table repeats the names of its rows and columns. A grid that is too large for labels is cut to its starts.
pub(super) fn lay_out_grid(grid: &Grid) -> Vec<PrintTable> {
    let (rows, columns) = match is_small_enough_for_labels(grid) {
        true => (0..usize::MAX, 0..grid.columns.len()),
        false => find_start_area(grid).unwrap_or((0..EXCERPT_SIZE, 0..EXCERPT_SIZE.min(grid.columns.len()))),
    };
    let corner = format_corner(grid);
    let name_width = estimate_column_width(grid.rows.iter().chain([&corner]));
    let cell_width = estimate_column_width(grid.cells.iter().map(|cell| &cell.text).chain(&grid.columns));
    let band_width = balance_band_width(columns.len(), ((CONTENT_WIDTH - name_width) / cell_width) as usize);
    let max_row_count =
        (MAX_TABLE_HEIGHT / KIND.estimate_cell_height(&PrintCell::default(), cell_width)) as usize;

    let mut tables = Vec::new();
    for band in split_area_into_bands(grid, rows, columns, band_width) {
        let names = [&corner].into_iter().chain(band.column_names);
        let header: Vec<_> = names.map(|name| PrintCell::from_header(name, Alignment::Center)).collect();
        tables.extend(band.rows.chunks(balance_band_width(band.rows.len(), max_row_count)).map(|rows| {
            PrintTable {
                kind: KIND,
                column_widths: [vec![name_width], vec![cell_width; band.column_names.len()]].concat(),
                has_header: true,
                rows: [header.clone()]
                    .into_iter()
                    .chain(rows.iter().map(|row| build_row(grid, row)))
                    .collect(),
                is_breakable: false,
            }
        }));
    }
    tables
}

fn estimate_column_width<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| KIND.estimate_cell_width(text)).fold(MIN_CELL_WIDTH, f64::max).min(MAX_CELL_WIDTH)
}

fn build_row(grid: &Grid, row: &BandRow<'_>) -> Vec<PrintCell> {
    let cells = row.cells.iter().zip(row.first_index..).map(|(cell, index)| PrintCell {
        is_underlined: grid.starts.binary_search(&index).is_ok(),
        ..PrintCell::from_cell(cell, Alignment::Center)
    });
    [PrintCell::from_header(row.name, Alignment::Center)].into_iter().chain(cells).collect()
}
