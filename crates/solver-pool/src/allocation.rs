//! Selects the method that finds the best stakes over all outcomes.

use gamespec_plugin::MemorySize;
use itertools::Itertools;
use num_traits::{Signed, Zero};

use crate::number::Number;
use crate::plan::{AllocationError, Plan};
use crate::pool::{NoOptimum, Pool};
use crate::{continuous, search, single_bet};

/// The result of [`find_best_plan`], as stored in the job cache.
pub(crate) struct Allocation(pub Result<Plan, AllocationError>);

impl MemorySize for Allocation {
    fn count_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |plan| 200 * plan.stakes.len())
    }
}

pub(crate) fn find_best_plan(pool: &Pool, poll: &dyn Fn()) -> Result<Plan, AllocationError> {
    if !pool.has_underrated() || !pool.is_affordable() {
        return Ok(Plan::without_bets(pool));
    }
    if pool.stake_limits.is_fixed {
        return Ok(find_best_fixed_bet(pool));
    }
    let min_stake = &pool.stake_limits.min_stake;
    let contested = pool.outcomes.iter().positions(|outcome| outcome.is_contested()).collect_vec();
    let unbacked = pool.outcomes.iter().positions(|outcome| outcome.is_unbacked()).collect_vec();
    // Without a take or a budget, the total stake has no upper bound.
    let is_unbounded = !pool.has_take() && pool.budget.is_none();
    let create_no_optimum_error =
        |needs_minimum, needs_budget| AllocationError::NoOptimum(NoOptimum { needs_minimum, needs_budget });

    if contested.is_empty() && !pool.has_take() && (is_unbounded || min_stake.is_zero()) {
        // Any positive stakes on all possible outcomes win the whole pool.
        let stake = if min_stake.is_zero() {
            single_bet::get_nominal_stake(pool, unbacked.len())
        } else {
            min_stake.clone()
        };
        let stakes = pool
            .outcomes
            .iter()
            .map(|outcome| if outcome.is_unbacked() { stake.clone() } else { Number::zero() });
        return Ok(Plan::new(pool, stakes.collect()));
    }
    if min_stake.is_positive() && !is_unbounded {
        return search::find_best_plan(pool, poll);
    }
    if let Some(&index) = unbacked.first() {
        return Err(create_no_optimum_error(min_stake.is_zero().then_some(index), is_unbounded));
    }
    let unconstrained = continuous::find_best_stakes(pool, &contested, &Number::zero())
        .ok_or(create_no_optimum_error(None, true))?;
    // A minimum stake reaches this point only if `is_unbounded`. Then scaling the optimum up preserves its
    // profit.
    let is_allowed = |stake: &Number| {
        let is_on_grid = |step: &Number| ((stake - min_stake) / step).is_integer();
        stake.is_zero() || (stake >= min_stake && pool.stake_limits.step.as_ref().is_none_or(is_on_grid))
    };
    if unconstrained.iter().all(is_allowed) {
        return Ok(Plan::new(pool, unconstrained));
    }
    continuous::scale_to_limits(pool, &contested)
        .map(|stakes| Plan::new(pool, stakes))
        .ok_or(create_no_optimum_error(None, true))
}

fn find_best_fixed_bet(pool: &Pool) -> Plan {
    let stake = &pool.stake_limits.min_stake;
    let negated_profits = pool.outcomes.iter().map(|outcome| -pool.compute_single_bet_profit(outcome, stake));
    let mut stakes = vec![Number::zero(); pool.outcomes.len()];
    if let Some(index) = negated_profits.position_min() {
        stakes[index] = stake.clone();
    }
    Plan::without_bets(pool).select_better(Plan::new(pool, stakes))
}
