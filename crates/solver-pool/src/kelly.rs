//! The stakes that maximize the expected logarithm of wealth.
//!
//! Let `t` be the reciprocal of the whole pool and `s` each outcome's share of it, including the bettor's stakes.
//! Wealth after any outcome is concave in `(t, s)`, and non-negative stakes form a convex set. So the maximum
//! utility is unimodal in the total stake, and bisection on the sign of its derivative finds the optimum.

use gamespec_model::{Real, Value};
use gamespec_plugin::MemorySize;
use itertools::Itertools;

use crate::number::{Number, find_bit_midpoint, to_float};
use crate::pool::Pool;

pub(crate) struct Kelly {
    pub stakes: Vec<f64>,
    /// The expected logarithm of the ratio of final to initial wealth.
    pub growth: f64,
}

impl Kelly {
    pub(crate) fn convert_stakes_to_value(&self) -> Value {
        Value::list(self.stakes.iter().map(|&stake| Value::Real(Real::Approximate(stake))))
    }
}

impl MemorySize for Kelly {
    fn count_bytes(&self) -> usize {
        size_of_val(&self.stakes[..])
    }
}

/// If any outcome is underrated, every outcome with a positive chance must have a positive `staked`.
pub(crate) fn find_best_stakes(pool: &Pool, bankroll: &Number, poll: &dyn Fn()) -> Kelly {
    let max_total = to_float(pool.budget.as_ref().map_or(bankroll, |budget| budget.min(bankroll)));
    if !pool.has_underrated() || max_total == 0.0 {
        return Kelly { stakes: vec![0.0; pool.outcomes.len()], growth: 0.0 };
    }
    let outcomes =
        pool.outcomes.iter().map(|outcome| (to_float(&outcome.staked), to_float(&outcome.chance))).collect();
    let problem = KellyProblem {
        outcomes,
        total: to_float(&pool.total),
        payout_ratio: to_float(&pool.payout_ratio),
        bankroll: to_float(bankroll),
    };
    let is_increasing = |total_stake| {
        poll();
        problem.is_utility_increasing(total_stake)
    };
    let total_stake = if is_increasing(max_total) {
        max_total
    } else {
        bisect_last_true(max_total * 1e-30, max_total, is_increasing)
    };
    let (stakes, _) = problem.allocate_total(total_stake);
    let growth = problem.list_payout_shares(&stakes).map(|(chance, share)| {
        chance * ((problem.compute_payout(total_stake) * share - total_stake) / problem.bankroll).ln_1p()
    });
    Kelly { growth: growth.sum(), stakes }
}

struct KellyProblem {
    /// The `staked` and `chance` of each outcome.
    outcomes: Vec<(f64, f64)>,
    total: f64,
    payout_ratio: f64,
    bankroll: f64,
}

impl KellyProblem {
    fn compute_payout(&self, total_stake: f64) -> f64 {
        self.payout_ratio * (self.total + total_stake)
    }

    /// Returns the chance and the bettor's payout share for each outcome with a positive chance.
    fn list_payout_shares(&self, stakes: &[f64]) -> impl Iterator<Item = (f64, f64)> {
        let pairs = self.outcomes.iter().zip(stakes).filter(|((_, chance), _)| *chance > 0.0);
        pairs.map(|((staked, chance), stake)| (*chance, stake / (staked + stake)))
    }

    /// Returns the best stakes whose sum is `total_stake`, and their common marginal utility.
    fn allocate_total(&self, total_stake: f64) -> (Vec<f64>, f64) {
        let (reserve, payout) = (self.bankroll - total_stake, self.compute_payout(total_stake));
        let compute_stakes = |marginal_utility: f64| {
            self.outcomes.iter().map(move |&(staked, chance)| {
                // The root of a quadratic, in the form that avoids catastrophic cancellation.
                let (linear, constant) = (
                    staked * (2.0 * reserve + payout),
                    staked * (chance * payout / marginal_utility - reserve * staked),
                );
                let root = (linear * linear + 4.0 * (reserve + payout) * constant).sqrt();
                if constant > 0.0 { 2.0 * constant / (linear + root) } else { 0.0 }
            })
        };
        let marginal_utility = bisect_last_true(1e-200, 1e200, |marginal_utility| {
            compute_stakes(marginal_utility).sum::<f64>() >= total_stake
        });
        let stakes = compute_stakes(marginal_utility).collect_vec();
        let sum = stakes.iter().sum::<f64>();
        (stakes.iter().map(|stake| stake / sum * total_stake).collect(), marginal_utility)
    }

    fn is_utility_increasing(&self, total_stake: f64) -> bool {
        let (stakes, marginal_utility) = self.allocate_total(total_stake);
        // Without a take, the derivative is exactly 0 once all outcomes are backed. Rounding must not decide its
        // sign.
        let omits_outcome =
            self.outcomes.iter().zip(&stakes).any(|((staked, _), stake)| *staked > 0.0 && *stake == 0.0);
        let marginal_costs = self.list_payout_shares(&stakes).map(|(chance, share)| {
            chance * (1.0 - self.payout_ratio * share)
                / (self.bankroll - total_stake + self.compute_payout(total_stake) * share)
        });
        omits_outcome && marginal_utility > marginal_costs.sum()
    }
}

/// Returns the greatest float in `low..=high` that satisfies the monotonic `predicate`, or `low` if none does.
fn bisect_last_true(mut low: f64, mut high: f64, predicate: impl Fn(f64) -> bool) -> f64 {
    while let Some(middle) = find_bit_midpoint(low, high) {
        if predicate(middle) { low = middle } else { high = middle }
    }
    low
}
