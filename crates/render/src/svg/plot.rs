//! Curves and points on a pair of axes. Series differ in dashes or marker shape as well as in colour.

use gamespec_plugin::localized::{Mark, Plot};
use itertools::Itertools;

use super::Colour;
use super::canvas::{Align, Canvas, LINE_HEIGHT, TextStyle, columns_to_pixels};
use super::point_labels::{Rectangle, draw_point_labels};
use crate::axis::{Axis, format_point_labels, get_z_order, group_series, iter_finite_points};
use crate::plain_text::measure_max_width;

const MAX_WIDTH: f64 = 520.0;
const MAX_HEIGHT: f64 = 320.0;
/// An estimate of the width of the tick labels beside the frame.
const TICK_LABELS_WIDTH: f64 = 60.0;
const LINE_DASH_PATTERNS: [&str; 4] = ["none", "14 3", "10 3 2 3", "10 3 2 3 2 3"];
const DASHED_LINE_PATTERNS: [&str; 3] = ["5 4", "2 3", "5 8"];
const LEGEND_KEY_WIDTH: f64 = 36.0;

type Point = (f64, f64);

/// How one series is drawn.
#[derive(Clone, Copy)]
struct SeriesStyle {
    mark: Mark,
    colour: Colour,
    /// The number of earlier series with this mark.
    variant: usize,
}

impl SeriesStyle {
    fn draw(self, canvas: &mut Canvas, points: &[Point]) {
        if points.is_empty() {
            return;
        }
        let build_polyline = || format!("M{}", points.iter().map(|(x, y)| format!("{x} {y}")).join(" "));
        let build_markers = |radius| {
            points.iter().map(|&point| build_marker_path(point, radius, self.variant)).collect::<String>()
        };
        let stroke = canvas.use_stroke(self.colour);
        let line = |dashes: &[&str]| {
            let dashes = dashes[self.variant % dashes.len()];
            format!(
                r#"fill="none" {stroke} stroke-width="2" stroke-linejoin="round" stroke-dasharray="{dashes}""#
            )
        };
        let fill = canvas.use_fill(self.colour);
        let (path, paint) = match self.mark {
            Mark::Line => (build_polyline(), line(&LINE_DASH_PATTERNS)),
            Mark::DashedLine => (build_polyline(), line(&DASHED_LINE_PATTERNS)),
            Mark::Area => (
                build_polyline() + "z",
                format!(r#"{fill} fill-opacity="0.14" {stroke} stroke-opacity="0.5""#),
            ),
            Mark::Dots => (build_markers(if points.len() > 500 { 1.5 } else { 2.5 }), fill),
            Mark::Markers => {
                (build_markers(5.0), format!("{fill} {}", canvas.use_stroke(Colour::BACKGROUND)))
            }
        };
        canvas.add(format!(r#"<path d="{path}" {paint}/>"#));
    }

    fn draw_key(self, canvas: &mut Canvas) {
        let y = canvas.top + LINE_HEIGHT / 2.0;
        let points = match self.mark {
            Mark::Line | Mark::DashedLine => vec![(0.0, y), (LEGEND_KEY_WIDTH, y)],
            Mark::Area => {
                vec![(0.0, y - 6.0), (LEGEND_KEY_WIDTH, y - 6.0), (LEGEND_KEY_WIDTH, y + 6.0), (0.0, y + 6.0)]
            }
            Mark::Dots | Mark::Markers => vec![(LEGEND_KEY_WIDTH / 2.0, y)],
        };
        self.draw(canvas, &points);
    }
}

/// Returns a circle, a square, a diamond or a triangle, by `variant`.
fn build_marker_path((x, y): Point, radius: f64, variant: usize) -> String {
    let (diameter, half_diagonal) = (2.0 * radius, 1.25 * radius);
    match variant % 4 {
        0 => format!("M{} {y}a{radius} {radius} 0 1 1 0 .01z", x - radius),
        1 => format!("M{} {}h{diameter}v{diameter}h-{diameter}z", x - radius, y - radius),
        2 => format!(
            "M{x} {}l{half_diagonal} {half_diagonal}-{half_diagonal} {half_diagonal}-{half_diagonal}-{half_diagonal}z",
            y - half_diagonal
        ),
        _ => format!("M{x} {}l{half_diagonal} {diameter}h-{}z", y - half_diagonal, 2.0 * half_diagonal),
    }
}

pub(super) fn draw_plot(canvas: &mut Canvas, plot: &Plot) {
    for (title, style) in [(&plot.title, TextStyle::Bold), (&plot.y_title, TextStyle::Normal)] {
        if !title.is_empty() {
            canvas.draw_prose(0.0, style, title);
        }
    }
    let available_width = canvas.get_available_width();
    let aspect_ratio = ((available_width - TICK_LABELS_WIDTH).min(MAX_WIDTH) / MAX_HEIGHT).max(1.0);
    let (x_axis, y_axis) = Axis::create_pair(plot, aspect_ratio);
    let (x_ticks, y_ticks) = (x_axis.list_ticks(), y_axis.list_ticks());
    let x_label_width = columns_to_pixels(measure_max_width(x_ticks.iter().map(|(_, name)| name)) + 1);
    let left = (columns_to_pixels(measure_max_width(y_ticks.iter().map(|(_, name)| name))) + 10.0)
        .max(x_label_width / 2.0)
        .ceil();
    let top = (canvas.top + LINE_HEIGHT * 0.75).ceil();
    let width = (available_width - left - x_label_width / 2.0).clamp(MAX_WIDTH / 5.0, MAX_WIDTH).floor();
    let height = (width / aspect_ratio).round();
    let bottom = top + height;
    let (x_to_pixels, y_to_pixels) =
        (|x| left + x_axis.normalize(x) * width, |y| bottom - y_axis.normalize(y) * height);

    let get_line_colour = |value: f64| if value == 0.0 { Colour::FAINT } else { Colour::RULE };
    let stride = (x_label_width * x_ticks.len() as f64 / width).ceil().max(1.0) as usize;
    for (value, name) in x_ticks.iter().step_by(stride) {
        canvas.draw_line(&format!("M{:.1} {top}V{bottom}", x_to_pixels(*value)), get_line_colour(*value));
        canvas.draw_text(
            (x_to_pixels(*value), bottom + LINE_HEIGHT * 0.7),
            Align::Middle,
            TextStyle::Faint,
            name,
        );
    }
    for (value, name) in &y_ticks {
        canvas.draw_line(&format!("M{left} {:.1}h{width}", y_to_pixels(*value)), get_line_colour(*value));
        canvas.draw_text((left - 8.0, y_to_pixels(*value)), Align::End, TextStyle::Faint, name);
    }
    canvas.draw_line(&format!("M{left} {top}h{width}v{height}h-{width}z"), Colour::RULE);
    canvas.draw_text(
        (left + width / 2.0, bottom + LINE_HEIGHT * 1.7),
        Align::Middle,
        TextStyle::Normal,
        &plot.x_title,
    );
    canvas.advance(left + width, bottom + LINE_HEIGHT * 2.5 - canvas.top);

    let to_pixels = |(x, y)| (x_to_pixels(x), y_to_pixels(y));
    draw_series(canvas, plot, to_pixels);
    let frame = Rectangle {
        centre: (left + width / 2.0, top + height / 2.0),
        half_size: (width / 2.0, height / 2.0),
    };
    let undrawn = draw_point_labels(canvas, &plot.labels, frame, to_pixels);
    if !undrawn.is_empty() {
        canvas.draw_prose(0.0, TextStyle::Normal, &format_point_labels(undrawn));
    }
}

fn draw_series(canvas: &mut Canvas, plot: &Plot, to_pixels: impl Fn(Point) -> Point) {
    let mut counts_by_mark = [0; 5];
    let styled_groups =
        group_series(plot).into_iter().zip(Colour::SERIES.into_iter().cycle()).map(|(group, colour)| {
            let mark = group[0].mark;
            counts_by_mark[mark as usize] += 1;
            (group, SeriesStyle { mark, colour, variant: counts_by_mark[mark as usize] - 1 })
        });
    let styled_groups = styled_groups.collect_vec();
    for (group, style) in styled_groups.iter().sorted_by_key(|(_, style)| get_z_order(style.mark)) {
        for series in group {
            style.draw(
                canvas,
                &deduplicate_points(iter_finite_points(series).map(&to_pixels).collect(), style.mark),
            );
        }
    }
    for (group, style) in styled_groups.iter().filter(|(group, _)| !group[0].name.is_empty()) {
        style.draw_key(canvas);
        canvas.draw_prose(LEGEND_KEY_WIDTH + 8.0, TextStyle::Normal, &group[0].name);
    }
}

/// Rounds `points` to a pixel grid and removes duplicates, to bound the size of the picture.
fn deduplicate_points(points: Vec<Point>, mark: Mark) -> Vec<Point> {
    let resolution = if points.len() > 5000 { 0.5 } else { 4.0 };
    let pixels =
        points.iter().map(|(x, y)| ((x * resolution).round() as i32, (y * resolution).round() as i32));
    let pixels = if mark == Mark::Dots { pixels.unique().collect_vec() } else { pixels.dedup().collect() };
    pixels.into_iter().map(|(x, y)| (f64::from(x) / resolution, f64::from(y) / resolution)).collect()
}
