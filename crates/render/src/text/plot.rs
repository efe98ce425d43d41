//! A plot drawn in characters.

use gamespec_plugin::localized::{Mark, Plot, Series};
use itertools::Itertools;

use super::{BOLD, Terminal, build_padding};
use crate::axis::{Axis, format_point_labels, get_z_order, group_series, iter_finite_points};
use crate::plain_text::{escape_controls, measure_max_width};

const ROW_COUNT: usize = 17;
const SERIES_SYMBOLS: [char; 8] = ['*', 'o', '+', 'x', '#', '@', '%', '='];
const OUTLINE: char = '·';

impl Terminal {
    pub(super) fn render_plot(self, plot: &Plot) -> Vec<String> {
        let columns = self.columns.saturating_sub(16).clamp(20, 65);
        // A character is about twice as high as it is wide.
        let (x, y) = Axis::create_pair(plot, columns as f64 / (2 * ROW_COUNT) as f64);
        let column = |value| x.normalize(value) * (columns - 1) as f64;
        let row = |value| (1.0 - y.normalize(value)) * (ROW_COUNT - 1) as f64;

        let mut canvas = vec![vec![' '; columns]; ROW_COUNT];
        let mut legend = Vec::new();
        let mut symbols = SERIES_SYMBOLS.into_iter().cycle();
        for group in group_series(plot).into_iter().sorted_by_key(|group| get_z_order(group[0].mark)) {
            let Series { name, mark, .. } = group[0];
            let symbol = if *mark == Mark::Area { OUTLINE } else { symbols.next().unwrap_or(OUTLINE) };
            let trace = |series| {
                interpolate_points(
                    iter_finite_points(series).map(|(x, y)| (column(x), row(y))).collect(),
                    *mark,
                )
            };
            for (column, row) in group.into_iter().flat_map(trace) {
                canvas[(row.round() as usize).min(ROW_COUNT - 1)]
                    [(column.round() as usize).min(columns - 1)] = symbol;
            }
            if !name.is_empty() {
                legend.push(format!("{symbol} {}", escape_controls(name)));
            }
        }

        let mut names = vec![String::new(); ROW_COUNT];
        for (value, name) in y.list_ticks() {
            names[(row(value).round() as usize).min(ROW_COUNT - 1)] = name;
        }
        let label_width = measure_max_width(&names);
        let mut rule = vec!['─'; columns];
        let mut tick_labels = String::new();
        for (value, name) in x.list_ticks() {
            let tick_column = (column(value).round() as usize).min(columns - 1);
            let start = (label_width + 2 + tick_column).saturating_sub(name.len() / 2);
            if start > tick_labels.len() {
                rule[tick_column] = '┬';
                tick_labels = format!("{tick_labels:start$}{name}");
            }
        }

        let mut lines =
            vec![self.apply_style(&plot.title, BOLD), escape_controls(&plot.y_title).into_owned()];
        lines.retain(|line| !line.is_empty());
        lines.extend(names.iter().zip(canvas).map(|(name, row)| {
            let edge = if name.is_empty() { '│' } else { '┤' };
            format!("{}{name} {edge}{}", build_padding(name, label_width), String::from_iter(row))
        }));
        lines.push(format!(
            "{:label_width$} └{} {}",
            "",
            String::from_iter(rule),
            escape_controls(&plot.x_title)
        ));
        lines.push(tick_labels);
        lines.extend(legend);
        if !plot.labels.is_empty() {
            lines.extend(self.render_prose(&format_point_labels(&plot.labels), self.columns));
        }
        lines
    }
}

/// Returns `points`, and for a line also intermediate points about one character apart.
fn interpolate_points(mut points: Vec<(f64, f64)>, mark: Mark) -> Vec<(f64, f64)> {
    let stride = match mark {
        Mark::Dots | Mark::Markers => return points,
        Mark::DashedLine => 2.0,
        Mark::Line | Mark::Area => 1.0,
    };
    if mark == Mark::Area {
        points.extend(points.first().copied());
    }
    let intermediate = points.iter().tuple_windows().flat_map(|(&(x0, y0), &(x1, y1))| {
        let steps = ((x1 - x0).abs().max((y1 - y0).abs()) / stride).ceil().max(1.0);
        let fractions = (0..steps as usize).map(move |step| step as f64 / steps);
        fractions.map(move |fraction| (x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction))
    });
    intermediate.chain(points.last().copied()).collect()
}
