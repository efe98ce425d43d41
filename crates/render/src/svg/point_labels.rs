//! Positions the labels of a plot's points so that they do not overlap.

use gamespec_plugin::localized::PointLabel;

use super::canvas::{Align, Canvas, TextStyle, columns_to_pixels};
use crate::plain_text::measure_width;

const TEXT_HEIGHT: f64 = 14.0;
const MARKER_RADIUS: f64 = 7.0;
/// From a point to its label, in order of preference. `y` grows downwards.
const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub(super) centre: (f64, f64),
    pub(super) half_size: (f64, f64),
}

impl Rectangle {
    /// Returns whether the centres of `self` and `other` are nearer than `limit` on both axes.
    fn is_within(self, other: Self, limit: (f64, f64)) -> bool {
        (self.centre.0 - other.centre.0).abs() < limit.0 && (self.centre.1 - other.centre.1).abs() < limit.1
    }

    fn overlaps(self, other: Self) -> bool {
        self.is_within(other, (self.half_size.0 + other.half_size.0, self.half_size.1 + other.half_size.1))
    }

    fn contains(self, other: Self) -> bool {
        self.is_within(other, (self.half_size.0 - other.half_size.0, self.half_size.1 - other.half_size.1))
    }
}

/// Draws each of `labels` beside its point, inside `frame`. Returns those for which there is no free space, or whose
/// marker overlaps another, so that a text beside it would be ambiguous.
pub(super) fn draw_point_labels<'a>(
    canvas: &mut Canvas,
    labels: &'a [PointLabel],
    frame: Rectangle,
    to_pixels: impl Fn((f64, f64)) -> (f64, f64),
) -> Vec<&'a PointLabel> {
    let create_marker = |label: &PointLabel| Rectangle {
        centre: to_pixels(label.point),
        half_size: (MARKER_RADIUS, MARKER_RADIUS),
    };
    let mut occupied: Vec<Rectangle> = labels.iter().map(create_marker).collect();
    let mut undrawn = Vec::new();
    for label in labels {
        let marker = create_marker(label);
        let markers = occupied[..labels.len()].iter();
        let is_ambiguous = markers.filter(|other| marker.is_within(**other, marker.half_size)).count() > 1;
        let half_size = (columns_to_pixels(measure_width(&label.text)) / 2.0, TEXT_HEIGHT / 2.0);
        let (x_offset, y_offset) = (half_size.0 + MARKER_RADIUS + 0.5, half_size.1 + MARKER_RADIUS + 0.5);
        let candidates = DIRECTIONS.map(|(x, y)| Rectangle {
            centre: (marker.centre.0 + x * x_offset, marker.centre.1 + y * y_offset),
            half_size,
        });
        let is_free =
            |text: &Rectangle| frame.contains(*text) && !occupied.iter().any(|other| other.overlaps(*text));
        match candidates.into_iter().find(is_free).filter(|_| !is_ambiguous) {
            Some(text) => {
                canvas.draw_text(text.centre, Align::Middle, TextStyle::Outlined, &label.text);
                occupied.push(text);
            }
            None => undrawn.push(label),
        }
    }
    undrawn
}
