//! The result of an allocation: a stake on each outcome, or the reason why there is no best one.

use num_traits::{Signed, Zero};

use crate::number::{Number, compare_with_tolerance, sum};
use crate::pool::{NoOptimum, Pool};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// In the order of the outcomes.
    pub stakes: Vec<Number>,
    pub total_stake: Number,
    pub profit: Number,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AllocationError {
    NoOptimum(NoOptimum),
    /// The ratio of the money to the step, or else to the minimum stake, exceeds `MAX_STEP_COUNT`.
    StepTooSmall,
    /// The branch-and-bound search exceeded `MAX_WORK_UNITS`.
    WorkLimitExceeded,
}

impl Plan {
    pub(crate) fn new(pool: &Pool, stakes: Vec<Number>) -> Self {
        Self { profit: pool.compute_profit(&stakes), total_stake: sum(stakes.iter().cloned()), stakes }
    }

    pub(crate) fn without_bets(pool: &Pool) -> Self {
        Self::new(pool, vec![Number::zero(); pool.outcomes.len()])
    }

    /// Returns the plan with the greater profit, then the one with the smaller total stake, then `self`.
    pub(crate) fn select_better(self, other: Self) -> Self {
        let magnitude = &other.total_stake + other.profit.abs();
        let order = compare_with_tolerance(&other.profit, &self.profit, &magnitude)
            .then_with(|| compare_with_tolerance(&self.total_stake, &other.total_stake, &magnitude));
        if order.is_gt() { other } else { self }
    }
}
