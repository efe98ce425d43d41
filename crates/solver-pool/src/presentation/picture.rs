//! The plot of expected profit against the stake of a single bet.

use gamespec_diagnostic::message;
use gamespec_plugin::{Mark, Plot, Series, Shape};
use itertools::Itertools;
use num_traits::Signed;

use super::PoolPresenter;
use crate::number::{Number, to_float};
use crate::single_bet::{self, Bet};

const MAX_CURVE_COUNT: usize = 4;
const SAMPLE_COUNT: u32 = 160;

impl PoolPresenter<'_> {
    pub(crate) fn build_picture(&self) -> Shape {
        let pool = self.pool;
        let indices = self.select_outcomes(MAX_CURVE_COUNT).collect_vec();
        let profit_curves = indices
            .iter()
            .filter_map(|&index| single_bet::compute_profit_curve(pool, &pool.outcomes[index]))
            .collect_vec();
        let best_bets = indices.iter().filter_map(|&index| single_bet::find_best_bet(pool, index).ok());
        let best_bets = best_bets.filter(|bet| bet.stake.is_positive()).collect_vec();
        let convert_bet = |bet: &Bet| (to_float(&bet.stake), to_float(&bet.profit));

        let marked_stakes =
            profit_curves.iter().map(|curve| &curve.break_even).chain(best_bets.iter().map(|bet| &bet.stake));
        let default_max_stake = if profit_curves.is_empty() { to_float(&pool.total) / 2.0 } else { 0.0 };
        let max_stake = marked_stakes
            .chain([&pool.stake_limits.min_stake])
            .map(to_float)
            .fold(default_max_stake, f64::max);
        let width = if max_stake > 0.0 { 1.1 * max_stake } else { 1.0 };
        let curves = indices.iter().map(|&index| self.sample_curve(index, width)).collect_vec();
        // Large losses are cropped, so that the peaks remain visible.
        let max_profit = curves.iter().flatten().map(|point| point.1).fold(0.0, f64::max);
        let min_profit = if max_profit > 0.0 { -max_profit / 2.0 } else { f64::MIN };

        let mut series = Vec::new();
        for (&index, curve) in indices.iter().zip(curves) {
            let name = pool.outcomes[index].name.to_string();
            series.push(Series {
                name: name.into(),
                mark: Mark::Line,
                points: truncate_below(curve, min_profit),
            });
        }
        for (name, points) in [
            (message!("picture-best-stake"), best_bets.iter().map(convert_bet).collect_vec()),
            (
                message!("picture-heuristic"),
                profit_curves.iter().map(|curve| convert_bet(&curve.heuristic_bet)).collect(),
            ),
        ] {
            series.extend((!points.is_empty()).then_some(Series { name, mark: Mark::Markers, points }));
        }
        let title = match pool.outcomes.len() {
            ..=MAX_CURVE_COUNT => message!("picture-title", name = self.name),
            count => message!("picture-title-partial", name = self.name, shown = MAX_CURVE_COUNT, count),
        };
        Shape::Plot(Plot {
            title,
            x_title: message!("column-stake"),
            y_title: message!("column-expected-profit"),
            same_scale: false,
            series,
            labels: Vec::new(),
        })
    }

    /// Samples stakes from 0 to `width`, most densely near 0, where the curvature is greatest.
    fn sample_curve(&self, index: usize, width: f64) -> Vec<(f64, f64)> {
        let (pool, outcome) = (self.pool, &self.pool.outcomes[index]);
        let stakes =
            (0..=SAMPLE_COUNT).map(|sample| width * (f64::from(sample) / f64::from(SAMPLE_COUNT)).powi(3));
        let sample_point = |stake| {
            Some((stake, to_float(&pool.compute_single_bet_profit(outcome, &Number::from_float(stake)?))))
        };
        stakes.filter_map(sample_point).collect()
    }
}

/// Returns `curve` up to the point at which it first falls to `min_profit`.
fn truncate_below(mut curve: Vec<(f64, f64)>, min_profit: f64) -> Vec<(f64, f64)> {
    if let Some(index @ 1..) = curve.iter().position(|point| point.1 < min_profit) {
        let ((x0, y0), (x1, y1)) = (curve[index - 1], curve[index]);
        curve.truncate(index);
        curve.push((x0 + (x1 - x0) * (min_profit - y0) / (y1 - y0), min_profit));
    }
    curve
}
