//! The sentences that summarize the best plan.

use gamespec_diagnostic::{Message, message};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::PoolPresenter;
use super::messages::{
    create_allocation_fault, format_amount, format_fault_as_paragraph, format_rounded,
    get_missing_limits_selector,
};
use crate::number::to_float;
use crate::plan::AllocationError;

/// The conclusion gives only the number of bets if there are more than this.
const MAX_LISTED_BETS: usize = 6;

impl PoolPresenter<'_> {
    pub(super) fn format_headline(&self) -> Message {
        match self.allocation {
            Ok(plan) if plan.total_stake.is_zero() => message!("headline-no-bet"),
            Ok(plan) => {
                let (total, profit) = (format_amount(&plan.total_stake), format_amount(&plan.profit));
                message!("headline-stake", total, profit)
            }
            Err(AllocationError::NoOptimum(no_optimum)) => {
                message!("headline-no-optimum", missing = get_missing_limits_selector(no_optimum))
            }
            Err(_) => message!("headline-too-large"),
        }
    }

    pub(super) fn format_conclusion(&self) -> Message {
        let plan = match self.allocation {
            Ok(plan) if plan.total_stake.is_zero() => return self.explain_no_bet(),
            Ok(plan) => plan,
            Err(error) => return format_fault_as_paragraph(&create_allocation_fault(self.pool, error)),
        };
        let bets = (self.pool.outcomes.iter().zip(&plan.stakes))
            .filter(|(_, stake)| stake.is_positive())
            .map(|(outcome, stake)| message!("bet", stake = format_amount(stake), outcome = outcome.name))
            .collect_vec();
        let (total, profit) = (format_amount(&plan.total_stake), format_amount(&plan.profit));
        match bets.len() {
            1 => message!("conclusion-one-bet", bet = bets[0], profit),
            ..=MAX_LISTED_BETS => {
                message!("conclusion-listed-bets", bets = Message::join_with_and(bets), total, profit)
            }
            count => message!("conclusion-counted-bets", count, total, profit),
        }
    }

    fn explain_no_bet(&self) -> Message {
        let (pool, min_stake) = (self.pool, &self.pool.stake_limits.min_stake);
        let breaks_even =
            |outcome| min_stake.is_positive() && pool.compute_single_bet_profit(outcome, min_stake).is_zero();
        if pool.total.is_zero() {
            message!("no-bet-empty-pool")
        } else if !pool.is_affordable() {
            message!("no-bet-budget")
        } else if let Some(outcome) = pool.outcomes.iter().find(|outcome| breaks_even(outcome)) {
            message!("no-bet-break-even", stake = format_amount(min_stake), outcome = outcome.name)
        } else if pool.has_underrated() {
            message!("no-bet-min-stake")
        } else if pool.outcomes.iter().all(|outcome| &outcome.chance * &pool.total == outcome.staked) {
            message!("no-bet-balanced")
        } else {
            message!("no-bet-take")
        }
    }

    pub(super) fn list_notes(&self) -> impl Iterator<Item = Message> {
        let dead_zone = self.describe_dead_zone(&self.pool.outcomes[0]);
        [self.describe_ties(), dead_zone, self.describe_kelly_growth(), Some(message!("assumptions"))]
            .into_iter()
            .flatten()
    }

    fn describe_kelly_growth(&self) -> Option<Message> {
        let percent = match self.kelly.as_ref()? {
            Ok(kelly) => format_rounded(100.0 * kelly.growth.exp_m1()),
            Err(fault) => return Some(format_fault_as_paragraph(fault)),
        };
        Some(match self.pool.stake_limits.min_stake.is_zero() {
            true => message!("kelly-growth", percent),
            false => message!("kelly-growth-without-limits", percent),
        })
    }

    /// Returns a note if other plans have the same, or nearly the same, expected profit.
    fn describe_ties(&self) -> Option<Message> {
        let (pool, plan) = (self.pool, self.allocation.as_ref().ok()?);
        if pool.has_take() || plan.total_stake.is_zero() || pool.stake_limits.is_fixed {
            return None;
        }
        if plan.profit == pool.total {
            return Some(message!("ties-whole-pool"));
        }
        let backs_all_outcomes = pool
            .outcomes
            .iter()
            .zip(&plan.stakes)
            .all(|(outcome, stake)| outcome.staked.is_zero() || stake.is_positive());
        if backs_all_outcomes && pool.stake_limits.step.is_some() {
            return Some(message!("ties-smaller-budget"));
        }
        let can_scale = pool.stake_limits.min_stake.is_zero()
            && pool.budget.as_ref().is_none_or(|budget| to_float(&plan.total_stake) < to_float(budget));
        can_scale.then(|| message!("ties-scaling"))
    }
}
