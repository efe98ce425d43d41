//! A validated pool and its profit formulas.

use gamespec_model::Name;
use num_traits::{One, Signed, Zero};

use crate::number::{Number, sum};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcome {
    pub name: Name,
    /// The index of its statement in the block.
    pub statement: usize,
    /// The money that other bettors have staked on it.
    pub staked: Number,
    pub chance: Number,
}

/// A pool that has passed validation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub outcomes: Vec<Outcome>,
    /// The sum of `staked` over all outcomes.
    pub total: Number,
    /// The fraction of the pool that is paid to the winners.
    pub payout_ratio: Number,
    pub budget: Option<Number>,
    pub stake_limits: StakeLimits,
    pub bankroll: Option<Number>,
}

/// The positive stakes that are allowed on one outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StakeLimits {
    /// 0 if there is no minimum.
    pub min_stake: Number,
    pub step: Option<Number>,
    /// At most one bet is allowed, of exactly `min_stake`.
    pub is_fixed: bool,
    /// The index of the `stake` statement in the block.
    pub statement: Option<usize>,
}

/// The expected profit has a supremum but no maximum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NoOptimum {
    /// The index of an unbacked outcome, on which a smaller stake is always better.
    pub needs_minimum: Option<usize>,
    pub needs_budget: bool,
}

impl Outcome {
    /// Returns the expected fraction of the payout that `stake` on this outcome receives.
    pub(crate) fn compute_payout_share(&self, stake: &Number) -> Number {
        if stake.is_zero() { Number::zero() } else { &self.chance * stake / (&self.staked + stake) }
    }

    /// Returns whether the outcome is possible and no other bettor has backed it.
    pub(crate) fn is_unbacked(&self) -> bool {
        self.staked.is_zero() && self.chance.is_positive()
    }

    /// Returns whether the payout share strictly increases with the stake.
    pub(crate) fn is_contested(&self) -> bool {
        self.staked.is_positive() && self.chance.is_positive()
    }
}

impl Pool {
    /// Returns the expected profit of `stake` on `outcome` as the only bet.
    pub(crate) fn compute_single_bet_profit(&self, outcome: &Outcome, stake: &Number) -> Number {
        &self.payout_ratio * (&self.total + stake) * outcome.compute_payout_share(stake) - stake
    }

    /// Returns the expected profit of `stakes`, which are in the order of the outcomes.
    pub(crate) fn compute_profit(&self, stakes: &[Number]) -> Number {
        let total_stake = sum(stakes.iter().cloned());
        let payout_share =
            sum(self.outcomes.iter().zip(stakes).map(|(outcome, stake)| outcome.compute_payout_share(stake)));
        &self.payout_ratio * (&self.total + &total_stake) * payout_share - total_stake
    }

    /// Returns the chance of `outcome` multiplied by the payout ratio.
    pub(crate) fn compute_net_chance(&self, outcome: &Outcome) -> Number {
        &outcome.chance * &self.payout_ratio
    }

    pub(crate) fn is_underrated(&self, outcome: &Outcome) -> bool {
        self.compute_net_chance(outcome) * &self.total > outcome.staked
    }

    /// If this is false, no stakes have a positive expected profit.
    pub(crate) fn has_underrated(&self) -> bool {
        self.outcomes.iter().any(|outcome| self.is_underrated(outcome))
    }

    pub(crate) fn has_take(&self) -> bool {
        !self.payout_ratio.is_one()
    }

    /// Returns whether the budget covers at least one allowed bet.
    pub(crate) fn is_affordable(&self) -> bool {
        self.budget
            .as_ref()
            .is_none_or(|budget| budget.is_positive() && *budget >= self.stake_limits.min_stake)
    }

    /// Returns the closed interval of chances of `outcome` in which the fixed stake is profitable on neither
    /// outcome, or `None` unless the stake is fixed and there are two outcomes.
    pub(crate) fn find_dead_zone(&self, outcome: &Outcome) -> Option<(Number, Number)> {
        let stake = &self.stake_limits.min_stake;
        let find_break_even_chance = |staked: &Number| {
            ((staked + stake) / (&self.payout_ratio * (&self.total + stake))).min(Number::one())
        };
        (self.stake_limits.is_fixed && self.outcomes.len() == 2).then(|| {
            (
                Number::one() - find_break_even_chance(&(&self.total - &outcome.staked)),
                find_break_even_chance(&outcome.staked),
            )
        })
    }
}
