//! The optimum of a single bet on one outcome.

use num_traits::{One, Signed, Zero};

use crate::number::{Number, from_integer, sqrt};
use crate::pool::{NoOptimum, Outcome, Pool};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bet {
    pub stake: Number,
    pub profit: Number,
}

/// Notable points of the profit of a single bet as a function of its stake, without limits on the stake.
pub(crate) struct ProfitCurve {
    pub peak: Bet,
    pub break_even: Number,
    /// The bet at half of `break_even`, which would be the peak if the curve were a parabola.
    pub heuristic_bet: Bet,
}

impl Bet {
    fn from_stake(pool: &Pool, outcome: &Outcome, stake: Number) -> Self {
        Self { profit: pool.compute_single_bet_profit(outcome, &stake), stake }
    }
}

/// Returns `None` if the profit is monotonic in the stake.
pub(crate) fn compute_profit_curve(pool: &Pool, outcome: &Outcome) -> Option<ProfitCurve> {
    let (chance, staked) = (pool.compute_net_chance(outcome), &outcome.staked);
    if !pool.is_underrated(outcome) || staked.is_zero() || chance.is_one() {
        return None;
    }
    let complement = Number::one() - &chance;
    let break_even = (&chance * &pool.total - staked) / &complement;
    let peak = sqrt(&(chance * staked * (&pool.total - staked) / complement)) - staked;
    Some(ProfitCurve {
        peak: Bet::from_stake(pool, outcome, peak.max(Number::zero())),
        heuristic_bet: Bet::from_stake(pool, outcome, &break_even / from_integer(2)),
        break_even,
    })
}

/// Returns the best allowed single bet on outcome `index`. Ties are resolved to the smallest stake.
pub(crate) fn find_best_bet(pool: &Pool, index: usize) -> Result<Bet, NoOptimum> {
    let (outcome, min_stake) = (&pool.outcomes[index], &pool.stake_limits.min_stake);
    if !pool.is_underrated(outcome) || !pool.is_affordable() {
        return Ok(Bet::default());
    }
    let ideal_stake = if pool.stake_limits.is_fixed || (outcome.staked.is_zero() && min_stake.is_positive()) {
        min_stake.clone()
    } else if outcome.staked.is_zero() && pool.compute_net_chance(outcome).is_one() {
        get_nominal_stake(pool, 1)
    } else if outcome.staked.is_zero() {
        return Err(NoOptimum { needs_minimum: Some(index), needs_budget: false });
    } else {
        let peak = compute_profit_curve(pool, outcome).map(|curve| curve.peak.stake);
        let capped = peak.into_iter().chain(pool.budget.clone()).min();
        capped.ok_or(NoOptimum { needs_minimum: None, needs_budget: true })?.max(min_stake.clone())
    };
    // The profit is concave, so the optimum is one of the allowed stakes adjacent to `ideal_stake`.
    let neighbours = match &pool.stake_limits.step {
        Some(step) => {
            let below = min_stake + ((ideal_stake - min_stake) / step).floor() * step;
            vec![below.clone(), below + step]
        }
        None => vec![ideal_stake],
    };
    let affordable =
        neighbours.into_iter().filter(|stake| pool.budget.as_ref().is_none_or(|budget| stake <= budget));
    let bets = affordable.map(|stake| Bet::from_stake(pool, outcome, stake));
    Ok(bets.fold(Bet::default(), |best, bet| if bet.profit > best.profit { bet } else { best }))
}

/// Returns the stake on each of `bet_count` outcomes, for a pool in which all positive stakes have equal profit.
pub(crate) fn get_nominal_stake(pool: &Pool, bet_count: usize) -> Number {
    pool.budget.as_ref().map_or(Number::one(), |budget| (budget / from_integer(bet_count)).min(Number::one()))
}
