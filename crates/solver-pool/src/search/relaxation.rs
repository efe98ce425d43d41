//! The Lagrangian relaxation of the allocation problem, in floating point.

use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::number::{Number, from_integer, to_float};
use crate::pool::Pool;

/// The greatest ratio of all the money to the step, or else to the minimum stake, that floating point resolves.
pub(crate) const MAX_STEP_COUNT: f64 = 1e13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BranchDecision {
    Undecided,
    Backed,
    Skipped,
}

/// An outcome with a positive chance.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FloatOutcome {
    pub staked: f64,
    pub chance: f64,
}

pub(super) struct Relaxation {
    pub outcomes: Vec<FloatOutcome>,
    total: f64,
    payout_ratio: f64,
    take: f64,
    min_stake: f64,
    pub step: Option<f64>,
    /// An upper bound on the total stake of an optimal plan.
    pub max_total_stake: f64,
    /// For each affordable number of backed outcomes, the number of steps that can be added to their minimum
    /// stakes.
    step_capacities: Vec<u64>,
}

/// The stakes that result from applying every increment whose slope exceeds `multiplier`.
#[derive(Clone)]
pub(super) struct RelaxedSolution {
    pub multiplier: f64,
    /// For each outcome: 0 is no stake, 1 is the minimum stake, and each further level adds one step.
    pub levels: Vec<u64>,
    pub total_stake: f64,
    /// The expected fractions of the payout that go to the bettor and to the others. Their sum is 1.
    own_share: f64,
    others_share: f64,
}

impl Relaxation {
    /// `pool` must have a minimum stake, and a budget or a take. Returns `None` if [`MAX_STEP_COUNT`] is
    /// exceeded.
    pub(super) fn new(pool: &Pool, outcomes: &[usize]) -> Option<Self> {
        let (min_stake, step) = (&pool.stake_limits.min_stake, pool.stake_limits.step.as_ref());
        let take = from_integer(1) - &pool.payout_ratio;
        let max_profitable_stake = pool.has_take().then(|| &pool.payout_ratio * &pool.total / &take);
        let mut max_total_stake = max_profitable_stake.into_iter().chain(pool.budget.clone()).min()?;
        if to_float(&((&pool.total + &max_total_stake) / step.unwrap_or(min_stake))) > MAX_STEP_COUNT {
            return None;
        }
        if let Some(step) = step {
            let unit = Number::new(min_stake.numer().gcd(step.numer()), min_stake.denom().lcm(step.denom()));
            max_total_stake = (max_total_stake / &unit).floor() * unit;
        }
        let remainder = (0..=outcomes.len()).map(|count| &max_total_stake - min_stake * from_integer(count));
        let capacities = remainder.take_while(|remainder| *remainder >= from_integer(0));
        let capacities = capacities
            .map(|remainder| step.and_then(|step| (remainder / step).to_integer().to_u64()).unwrap_or(0));
        let outcomes = outcomes.iter().map(|&index| &pool.outcomes[index]);
        Some(Self {
            outcomes: outcomes
                .map(|outcome| FloatOutcome {
                    staked: to_float(&outcome.staked),
                    chance: to_float(&outcome.chance),
                })
                .collect(),
            total: to_float(&pool.total),
            payout_ratio: to_float(&pool.payout_ratio),
            take: to_float(&take),
            min_stake: to_float(min_stake),
            step: step.map(to_float),
            step_capacities: capacities.collect(),
            max_total_stake: to_float(&max_total_stake),
        })
    }

    /// Returns the gain in payout share per unit of stake from `level` to the next level.
    pub(super) fn compute_slope(&self, outcome: FloatOutcome, level: u64) -> f64 {
        if level == 0 {
            return outcome.chance / (outcome.staked + self.min_stake);
        }
        let money = outcome.staked + self.get_stake_at_level(level);
        outcome.chance * outcome.staked / (money * (money + self.step.unwrap_or(0.0)))
    }

    /// Returns a multiplier at which no increment is applied, and one at which the stakes exceed
    /// `max_total_stake`.
    pub(super) fn compute_multiplier_range(&self) -> (f64, f64) {
        let max_stake = self.max_total_stake + self.min_stake + self.step.unwrap_or(0.0);
        let compute_min_slope = |&FloatOutcome { staked, chance }: &FloatOutcome| {
            if staked == 0.0 {
                chance / self.min_stake
            } else {
                chance * staked / (staked + 2.0 * max_stake).powi(2)
            }
        };
        let max_slope =
            self.outcomes.iter().map(|&outcome| self.compute_slope(outcome, 0)).fold(0.0, f64::max);
        (2.0 * max_slope, self.outcomes.iter().map(compute_min_slope).fold(f64::MAX, f64::min) / 2.0)
    }

    pub(super) fn solve_for_multiplier(
        &self,
        decisions: &[BranchDecision],
        multiplier: f64,
    ) -> RelaxedSolution {
        let select_level = |(&outcome, &decision): (&FloatOutcome, &BranchDecision)| match decision {
            BranchDecision::Skipped => 0,
            BranchDecision::Undecided if self.compute_slope(outcome, 0) <= multiplier => 0,
            _ => self.step.map_or(1, |step| self.find_level(outcome, multiplier, step)),
        };
        self.evaluate_levels(self.outcomes.iter().zip(decisions).map(select_level).collect(), multiplier)
    }

    pub(super) fn evaluate_levels(&self, levels: Vec<u64>, multiplier: f64) -> RelaxedSolution {
        let (mut total_stake, mut own_share, mut others_share) = (0.0, 0.0, 0.0);
        for (&outcome, &level) in self.outcomes.iter().zip(&levels) {
            if level == 0 {
                others_share += outcome.chance;
                continue;
            }
            let stake = match self.step {
                Some(_) => self.get_stake_at_level(level),
                None => self.compute_continuous_stake(outcome, multiplier).max(self.min_stake),
            };
            let share = outcome.chance / (outcome.staked + stake);
            total_stake += stake;
            own_share += share * stake;
            others_share += share * outcome.staked;
        }
        RelaxedSolution { multiplier, levels, total_stake, own_share, others_share }
    }

    pub(super) fn is_within_budget(&self, solution: &RelaxedSolution) -> bool {
        let backed_count = solution.levels.iter().filter(|&&level| level > 0).count();
        let step_count = solution.levels.iter().map(|level| level.saturating_sub(1)).sum::<u64>();
        self.step_capacities.get(backed_count).is_some_and(|&capacity| match self.step {
            Some(_) => step_count <= capacity,
            None => solution.total_stake <= self.max_total_stake * (1.0 + self.get_rounding_error()),
        })
    }

    /// Returns lower and upper bounds on the profit of `solution` with `extra_stake` added at the given `slope`.
    pub(super) fn compute_profit_bounds(
        &self,
        solution: &RelaxedSolution,
        extra_stake: f64,
        slope: f64,
    ) -> (f64, f64) {
        let (total_stake, extra_share) = (solution.total_stake + extra_stake, extra_stake * slope);
        let payout = self.payout_ratio * (self.total + total_stake);
        // The two formulas are equal. The one with the smaller terms has the smaller rounding error.
        let (income, cost) = if total_stake <= self.total {
            (payout * (solution.own_share + extra_share), total_stake)
        } else {
            (
                self.payout_ratio * self.total + payout * extra_share,
                self.take * total_stake + payout * solution.others_share,
            )
        };
        // Without a step, a stake is computed by subtracting `staked`, which adds an error proportional to the
        // pool.
        let cancellation = if self.step.is_some() { 0.0 } else { self.total * (1.0 + payout * slope) };
        let error = self.get_rounding_error() * (income + cost + cancellation);
        (income - cost - error, income - cost + error)
    }

    /// Returns whether the profit has a positive derivative at `solution`, taking its multiplier as the slope.
    pub(super) fn is_profit_increasing(&self, solution: &RelaxedSolution) -> bool {
        self.payout_ratio
            * ((self.total + solution.total_stake) * solution.multiplier - solution.others_share)
            > self.take
    }

    /// Returns a bound on the relative rounding error of a sum over the outcomes.
    pub(super) fn get_rounding_error(&self) -> f64 {
        (self.outcomes.len() + 16) as f64 * f64::EPSILON
    }

    fn get_stake_at_level(&self, level: u64) -> f64 {
        self.min_stake + (level - 1) as f64 * self.step.unwrap_or(0.0)
    }

    fn compute_continuous_stake(&self, outcome: FloatOutcome, multiplier: f64) -> f64 {
        ((outcome.chance * outcome.staked / multiplier).sqrt() - outcome.staked)
            .min(2.0 * self.max_total_stake)
    }

    fn find_level(&self, outcome: FloatOutcome, multiplier: f64, step: f64) -> u64 {
        let mut level =
            (((self.compute_continuous_stake(outcome, multiplier) - self.min_stake) / step) as u64).max(1);
        while self.compute_slope(outcome, level) > multiplier
            && self.get_stake_at_level(level) <= 2.0 * self.max_total_stake + step
        {
            level += 1;
        }
        level
    }
}
