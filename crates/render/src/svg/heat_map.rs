//! A large grid as areas of colour. Its size is bounded, whatever the number of cells.

use gamespec_diagnostic::message;
use gamespec_plugin::localized::{Cell, CellStyle, Grid};
use itertools::Itertools;

use super::Colour;
use super::canvas::{Align, Canvas, LINE_HEIGHT, TextStyle, columns_to_pixels};
use crate::axis::round_step;
use crate::bands::is_blank;
use crate::plain_text::measure_max_width;
use crate::structure::is_single_row;

/// On a longer axis, one square represents a block of cells.
const MAX_SQUARES_PER_AXIS: usize = 300;
const TARGET_AXIS_LENGTH: f64 = 600.0;
const MAX_SQUARE_SIZE: f64 = 14.0;
const CELL_STYLES: [CellStyle; 5] =
    [CellStyle::Plain, CellStyle::Win, CellStyle::Loss, CellStyle::Draw, CellStyle::Unknown];

/// A square of cells with several styles shows the one that is rarest in the grid, so that isolated cells are visible.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    style: CellStyle,
    is_mixed: bool,
}

struct HeatMapAxis {
    title: String,
    names: Vec<String>,
    cells_per_square: usize,
    square_count: usize,
    /// In pixels.
    square_size: f64,
}

impl HeatMapAxis {
    fn new(title: String, names: Vec<String>) -> Self {
        let cells_per_square = names.len().div_ceil(MAX_SQUARES_PER_AXIS).max(1);
        let squares = names.len().div_ceil(cells_per_square);
        let size = (TARGET_AXIS_LENGTH / squares as f64).round().min(MAX_SQUARE_SIZE);
        Self { title, names, cells_per_square, square_count: squares, square_size: size }
    }

    fn get_length(&self) -> f64 {
        self.square_count as f64 * self.square_size
    }

    /// Returns offsets and names at least `gap` pixels apart. Consecutive integers get ticks at round values.
    fn iter_ticks(&self, gap: f64) -> impl Iterator<Item = (f64, &String)> {
        let pitch = self.square_size / self.cells_per_square as f64;
        let step = round_step(gap / pitch).max(1.0) as usize;
        let is_round = |name: &String| name.parse::<i64>().is_ok_and(|number| number % step as i64 == 0);
        let first = self.names.iter().take(step).position(is_round).unwrap_or(0);
        let names = self.names.iter().enumerate().skip(first).step_by(step);
        names.map(move |(index, name)| ((index as f64 + 0.5) * pitch, name))
    }
}

/// Returns the horizontal and the vertical axis. A single row is wrapped into lines of a round length.
fn build_axes(canvas: &Canvas, grid: &Grid) -> (HeatMapAxis, HeatMapAxis) {
    if !is_single_row(grid) {
        let x_axis = HeatMapAxis::new(grid.column_title.clone(), grid.columns.clone());
        return (x_axis, HeatMapAxis::new(grid.row_title.clone(), grid.rows.clone()));
    }
    let line = round_step((grid.columns.len() as f64).sqrt()).max(50.0) as usize;
    let offsets = (0..line).map(|offset| format!("+{offset}")).collect();
    let first_names = grid.columns.iter().step_by(line).cloned().collect();
    (
        HeatMapAxis::new(canvas.localize(&message!("heat-map-offset")), offsets),
        HeatMapAxis::new(grid.column_title.clone(), first_names),
    )
}

/// Returns the squares in row-major order, with `None` for one whose cells are all blank.
fn build_squares(cells: &[Cell], x_axis: &HeatMapAxis, y_axis: &HeatMapAxis) -> Vec<Option<Square>> {
    let mut totals = [0usize; CELL_STYLES.len()];
    let mut has_style = vec![[false; CELL_STYLES.len()]; x_axis.square_count * y_axis.square_count];
    for (row, cells) in cells.chunks(x_axis.names.len()).take(y_axis.names.len()).enumerate() {
        let line = &mut has_style[row / y_axis.cells_per_square * x_axis.square_count..];
        for (block, styles) in cells.chunks(x_axis.cells_per_square).zip(line) {
            for cell in block.iter().filter(|cell| !is_blank(cell)) {
                totals[cell.style as usize] += 1;
                styles[cell.style as usize] = true;
            }
        }
    }
    let square = |has_style: [bool; CELL_STYLES.len()]| {
        let styles = CELL_STYLES.into_iter().filter(|&style| has_style[style as usize]);
        let style = styles.clone().min_by_key(|&style| totals[style as usize])?;
        Some(Square { style, is_mixed: styles.count() > 1 })
    };
    has_style.into_iter().map(square).collect()
}

/// Losses differ from wins in brightness, and draws and unknowns carry a pattern.
fn build_fill_layers(canvas: &mut Canvas, Square { style, is_mixed }: Square) -> Vec<String> {
    let colour = if style == CellStyle::Loss { Colour::STRONG } else { Colour::from_style(style) };
    let opacity = if is_mixed { r#" fill-opacity="0.65""# } else { "" };
    let pattern = match style {
        CellStyle::Draw => Some("stripes"),
        CellStyle::Unknown => Some("dots"),
        _ => None,
    };
    let pattern = pattern.map(|name| format!(r#"fill="url(#gamespec-{name})"{opacity}"#));
    [canvas.use_fill(colour) + opacity].into_iter().chain(pattern).collect()
}

fn define_patterns(canvas: &mut Canvas) {
    let (fill, stroke) = (canvas.use_fill(Colour::FAINT), canvas.use_stroke(Colour::FAINT));
    let tile = r#"width="6" height="6" patternUnits="userSpaceOnUse""#;
    canvas.add(format!(
        r#"<defs><pattern id="gamespec-stripes" {tile}><path d="M-1 1l2-2M0 6l6-6M5 7l2-2" {stroke}/></pattern>"#
    ));
    canvas.add(format!(
        r#"<pattern id="gamespec-dots" {tile}><circle cx="3" cy="3" r="1" {fill}/></pattern></defs>"#
    ));
}

/// Returns a path with one rectangle for each horizontal run of `selected` in `squares`.
fn build_path(
    squares: &[Option<Square>],
    selected: Square,
    x_axis: &HeatMapAxis,
    y_axis: &HeatMapAxis,
) -> String {
    let mut path = String::new();
    let (mut x, mut y) = (0.0, 0.0);
    for (row, squares) in squares.chunks(x_axis.square_count).enumerate() {
        let mut column = 0;
        for run in squares.chunk_by(|a, b| a == b) {
            if run[0] == Some(selected) {
                let (left, top) = (column as f64 * x_axis.square_size, row as f64 * y_axis.square_size);
                let length = run.len() as f64 * x_axis.square_size;
                path += &format!("m{} {}h{length}v{}h-{length}z", left - x, top - y, y_axis.square_size);
                (x, y) = (left, top);
            }
            column += run.len();
        }
    }
    path
}

pub(super) fn draw_heat_map(canvas: &mut Canvas, grid: &Grid) {
    let (x_axis, y_axis) = build_axes(canvas, grid);
    let squares = build_squares(&grid.cells, &x_axis, &y_axis);
    let left = columns_to_pixels(measure_max_width(y_axis.names.iter().chain([&y_axis.title]))).ceil() + 10.0;
    let top = (canvas.top + 2.0 * LINE_HEIGHT + 4.0).ceil();

    canvas.draw_text(
        (left + x_axis.get_length() / 2.0, top - 1.5 * LINE_HEIGHT - 4.0),
        Align::Middle,
        TextStyle::Bold,
        &x_axis.title,
    );
    canvas.draw_text((0.0, top - 1.5 * LINE_HEIGHT - 4.0), Align::Start, TextStyle::Bold, &y_axis.title);
    let mut frame = format!("M{left} {top}h{0}v{1}h-{0}z", x_axis.get_length(), y_axis.get_length());
    for (x, name) in x_axis.iter_ticks(columns_to_pixels(measure_max_width(&x_axis.names) + 2)) {
        canvas.draw_text((left + x, top - LINE_HEIGHT / 2.0 - 4.0), Align::Middle, TextStyle::Faint, name);
        frame += &format!("M{:.1} {top}v-4", left + x);
    }
    for (y, name) in y_axis.iter_ticks(1.5 * LINE_HEIGHT) {
        canvas.draw_text((left - 8.0, top + y), Align::End, TextStyle::Faint, name);
        frame += &format!("M{left} {:.1}h-4", top + y);
    }
    canvas.draw_line(&frame, Colour::FAINT);

    define_patterns(canvas);
    let kinds = squares.iter().flatten().copied().unique().collect_vec();
    canvas.add(format!(r#"<g transform="translate({left} {top})">"#));
    for &kind in &kinds {
        let path = build_path(&squares, kind, &x_axis, &y_axis);
        for layer in build_fill_layers(canvas, kind) {
            canvas.add(format!(r#"<path d="{path}" {layer}/>"#));
        }
    }
    canvas.add("</g>");
    canvas.advance(left + x_axis.get_length(), top + y_axis.get_length() + LINE_HEIGHT / 2.0 - canvas.top);

    for &(style, ref meaning) in &grid.legend {
        let layers = build_fill_layers(canvas, Square { style, is_mixed: false });
        canvas.draw_legend_line(&layers, meaning);
        if kinds.contains(&Square { style, is_mixed: true }) {
            let layers = build_fill_layers(canvas, Square { style, is_mixed: true });
            let meaning =
                message!("heat-map-mixed", width = x_axis.cells_per_square, height = y_axis.cells_per_square);
            canvas.draw_legend_line(&layers, &canvas.localize(&meaning));
        }
    }
}
