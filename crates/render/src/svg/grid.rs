//! A grid with a label in each cell.

use std::ops::Range;

use gamespec_diagnostic::message;
use gamespec_plugin::localized::{CellStyle, Grid};

use super::canvas::{Align, Canvas, LINE_HEIGHT, TextStyle, columns_to_pixels, escape_xml};
use super::{Colour, heat_map};
use crate::bands::{
    balance_band_width, find_start_area, is_blank, is_small_enough_for_labels, split_area_into_bands,
};
use crate::plain_text::measure_max_width;
use crate::structure::{format_corner, is_single_row};

const MAX_BAND_WIDTH: usize = 40;
const SINGLE_ROW_BAND_WIDTH: usize = 20;
const ROW_HEIGHT: f64 = 26.0;

/// Draws `grid` with labels. A grid that is too large becomes a heat map, below the labels of its starts.
pub(super) fn draw_grid(canvas: &mut Canvas, grid: &Grid) {
    if is_small_enough_for_labels(grid) {
        draw_area(canvas, grid, 0..usize::MAX, 0..grid.columns.len());
        for (style, meaning) in &grid.legend {
            let fill = canvas.use_fill(Colour::from_style(*style));
            canvas.draw_legend_line(&[fill], meaning);
        }
        if !grid.starts.is_empty() {
            let outline =
                format!(r#"fill="none" stroke-width="2" {}"#, canvas.use_stroke(Colour::FOREGROUND));
            canvas.draw_legend_line(&[outline], &canvas.localize(&message!("legend-start")));
        }
        return;
    }
    if let Some((rows, columns)) = find_start_area(grid) {
        canvas.draw_prose(0.0, TextStyle::Normal, &canvas.localize(&message!("grid-starts")));
        draw_area(canvas, grid, rows, columns);
    }
    heat_map::draw_heat_map(canvas, grid);
    canvas.draw_prose(0.0, TextStyle::Faint, &canvas.localize(&message!("grid-too-large")));
}

fn draw_area(canvas: &mut Canvas, grid: &Grid, rows: Range<usize>, columns: Range<usize>) {
    let band_width = if is_single_row(grid) {
        SINGLE_ROW_BAND_WIDTH
    } else {
        balance_band_width(columns.len(), MAX_BAND_WIDTH)
    };
    let corner = format_corner(grid);
    let header_width = columns_to_pixels(measure_max_width(grid.rows.iter().chain([&corner])));
    let text_width = measure_max_width(grid.cells.iter().map(|cell| &cell.text).chain(&grid.columns));
    let pitch = (columns_to_pixels(text_width) + 10.0).ceil().max(ROW_HEIGHT);
    let get_left = |column: usize| header_width.ceil() + 8.0 + column as f64 * pitch;
    for band in split_area_into_bands(grid, rows, columns, band_width) {
        let y = canvas.top + ROW_HEIGHT / 2.0;
        canvas.draw_text((header_width, y), Align::End, TextStyle::Bold, &corner);
        for (column, name) in band.column_names.iter().enumerate() {
            canvas.draw_text((get_left(column) + pitch / 2.0, y), Align::Middle, TextStyle::Faint, name);
        }
        canvas.advance(get_left(band.column_names.len()), ROW_HEIGHT);
        for row in band.rows {
            let (top, middle) = (canvas.top, canvas.top + ROW_HEIGHT / 2.0);
            canvas.draw_text((header_width, middle), Align::End, TextStyle::Faint, row.name);
            for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !is_blank(cell)) {
                let (row_name, column_name) = (escape_xml(row.name), escape_xml(&band.column_names[column]));
                canvas.add(format!(r#"<g data-row="{row_name}" data-column="{column_name}">"#));
                let mut attributes = format!(r#"rx="3" {}"#, canvas.use_fill(Colour::from_style(cell.style)));
                if grid.starts.binary_search(&(row.first_index + column)).is_ok() {
                    attributes += &format!(" {}", canvas.use_stroke(Colour::FOREGROUND));
                }
                canvas.draw_rect(
                    (get_left(column) + 1.0, top + 1.0),
                    (pitch - 2.0, ROW_HEIGHT - 2.0),
                    &attributes,
                );
                let style = if cell.style == CellStyle::Loss { TextStyle::Bold } else { TextStyle::Normal };
                canvas.draw_text((get_left(column) + pitch / 2.0, middle), Align::Middle, style, &cell.text);
                canvas.add("</g>");
            }
            canvas.advance(0.0, ROW_HEIGHT);
        }
        canvas.advance(0.0, LINE_HEIGHT / 2.0);
    }
}
