//! Axes that begin, end and tick at round numbers.

use gamespec_plugin::localized::{Mark, Plot, PointLabel, Series};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) low: f64,
    pub(crate) high: f64,
    step: f64,
}

/// Returns the least of 1, 2 or 5 times a power of ten that is at least `min_step`.
pub(crate) fn round_step(min_step: f64) -> f64 {
    let power = 10f64.powf(min_step.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= min_step)
        .unwrap_or(10.0 * power)
}

pub(crate) fn iter_finite_points(series: &Series) -> impl Iterator<Item = (f64, f64)> + Clone {
    series.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite())
}

/// Groups the series by name and mark. A group has one style and one entry in the legend.
pub(crate) fn group_series(plot: &Plot) -> Vec<Vec<&Series>> {
    let mut groups: Vec<Vec<&Series>> = Vec::new();
    for series in &plot.series {
        match groups.iter_mut().find(|group| (&group[0].name, group[0].mark) == (&series.name, series.mark)) {
            Some(group) => group.push(series),
            None => groups.push(vec![series]),
        }
    }
    groups
}

/// Returns `labels` with their coordinates, as in `east (2, 0); fox (0, 0.5)`.
pub(crate) fn format_point_labels<'a>(labels: impl IntoIterator<Item = &'a PointLabel>) -> String {
    // Adding zero turns `-0` into `0`.
    let round = |value: f64| (value * 1e4).round() / 1e4 + 0.0;
    labels
        .into_iter()
        .map(|PointLabel { text, point }| format!("{text} ({}, {})", round(point.0), round(point.1)))
        .join("; ")
}

/// Areas are drawn first, then lines and dots, then markers.
pub(crate) fn get_z_order(mark: Mark) -> u8 {
    match mark {
        Mark::Area => 0,
        Mark::Line | Mark::DashedLine | Mark::Dots => 1,
        Mark::Markers => 2,
    }
}

impl Axis {
    /// Returns the `x` and `y` axes of `plot` for a frame whose width is `aspect` times its height.
    pub(crate) fn create_pair(plot: &Plot, aspect: f64) -> (Self, Self) {
        let points = plot.series.iter().flat_map(iter_finite_points);
        let (x, y) = (
            Self::from_values(points.clone().map(|(x, _)| x), 8.0),
            Self::from_values(points.map(|(_, y)| y), 6.0),
        );
        if !plot.same_scale {
            return (x, y);
        }
        let height = y.get_span().max(x.get_span() / aspect) * 1.06;
        let step = round_step(height / 7.0);
        (x.widen(height * aspect, step), y.widen(height, step))
    }

    fn from_values(values: impl Iterator<Item = f64> + Clone, intervals: f64) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.clone().reduce(f64::max).unwrap_or(1.0);
        let is_constant = high - low <= high.abs() * 1e-9;
        let margin = if is_constant { (high.abs() * 1e-3).max(1.0) } else { 0.0 };
        let (low, high) = (low - margin, high + margin);
        let min_step = if values.into_iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
        let step = round_step((high - low) / intervals).max(min_step);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn widen(self, span: f64, step: f64) -> Self {
        let middle = self.low.midpoint(self.high);
        Self { low: middle - span / 2.0, high: middle + span / 2.0, step }
    }

    fn get_span(self) -> f64 {
        self.high - self.low
    }

    /// Maps `low` to 0 and `high` to 1.
    pub(crate) fn normalize(self, value: f64) -> f64 {
        (value - self.low) / self.get_span()
    }

    pub(crate) fn list_ticks(self) -> Vec<(f64, String)> {
        const EPSILON: f64 = 1e-6;
        const MAX_TICK_COUNT: usize = 30;
        let decimals = (-self.step.log10() - EPSILON).ceil().max(0.0) as usize;
        let first = (self.low / self.step - EPSILON).ceil() as i64;
        let last = (self.high / self.step + EPSILON).floor() as i64;
        let format_tick = |value: f64| match value.abs() {
            size if size >= 1e15 || (size > 0.0 && decimals > 9) => (value, format!("{value:.2e}")),
            0.0 => (0.0, "0".to_owned()),
            _ => (value, format!("{value:.decimals$}")),
        };
        (first..=last).take(MAX_TICK_COUNT).map(|index| format_tick(index as f64 * self.step)).collect()
    }
}
