//! The best real-valued stakes on a given set of outcomes, in closed form.
//!
//! At the optimum, all stakes above the minimum have the same marginal payout share. The total money on each such
//! outcome is then proportional to `sqrt(chance * staked)`.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::number::{Number, from_integer, limit_precision, sqrt, sum};
use crate::pool::Pool;

struct Candidate {
    index: usize,
    /// The total money on the outcome when the stake is at the minimum.
    base: Number,
    /// `chance * staked`
    weight: Number,
    /// The derivative of the payout share at the minimum stake.
    marginal_share: Number,
}

/// Returns the smallest optimal stakes with at least `min_stake` on each outcome in `backed` and 0 on the others,
/// or `None` if the profit has no maximum. Each outcome in `backed` must have a positive chance, and the budget
/// must cover the minimum stakes.
pub(crate) fn find_best_stakes(pool: &Pool, backed: &[usize], min_stake: &Number) -> Option<Vec<Number>> {
    let mut candidates = list_candidates(pool, backed, min_stake);
    let committed = min_stake * from_integer(backed.len());
    // The money on the outcomes whose stakes are not raised, and the payout share as the raised stakes tend to
    // infinity.
    let mut fixed_money = &pool.total + &committed;
    let mut limit_share =
        sum(backed.iter().map(|&index| pool.outcomes[index].compute_payout_share(min_stake)));
    let mut raised_count = 0;
    for Candidate { base, weight, marginal_share, .. } in &candidates {
        if fixed_money == *base
            || &pool.payout_ratio * (&fixed_money * marginal_share + &limit_share) <= Number::one()
        {
            break;
        }
        fixed_money -= base;
        limit_share = limit_precision(limit_share + weight / base);
        raised_count += 1;
    }
    let possible_count = pool.outcomes.iter().filter(|outcome| outcome.chance.is_positive()).count();
    let takes_whole_payout =
        !pool.has_take() && raised_count == candidates.len() && backed.len() == possible_count;
    candidates.truncate(raised_count);

    let mut increments = (raised_count == 0 || !takes_whole_payout).then(|| {
        let scale =
            || &pool.payout_ratio * &fixed_money / (Number::one() - &pool.payout_ratio * &limit_share);
        candidates
            .iter()
            .map(|candidate| sqrt(&(scale() * &candidate.weight)) - &candidate.base)
            .collect_vec()
    });
    if let Some(remaining_budget) = pool.budget.as_ref().map(|budget| budget - committed)
        && increments.as_ref().is_none_or(|increments| sum(increments.iter().cloned()) > remaining_budget)
    {
        increments = Some(distribute_budget(&candidates, remaining_budget));
    }
    let mut stakes = vec![Number::zero(); pool.outcomes.len()];
    for &index in backed {
        stakes[index] = min_stake.clone();
    }
    for (candidate, increment) in candidates.iter().zip(increments?) {
        stakes[candidate.index] += increment.max(Number::zero());
    }
    Some(stakes)
}

/// Returns the smallest allowed stakes on all of `backed` that have the proportions of the optimum, if any do.
pub(crate) fn scale_to_limits(pool: &Pool, backed: &[usize]) -> Option<Vec<Number>> {
    let min_stake = &pool.stake_limits.min_stake;
    let candidates = list_candidates(pool, backed, min_stake);
    let last = candidates.last()?;
    // The total money on each outcome when the last candidate has the minimum stake.
    let min_totals =
        candidates.iter().map(|candidate| sqrt(&(&candidate.weight / &last.marginal_share))).collect_vec();
    let mut scale = Number::one();
    if let Some(step) = &pool.stake_limits.step {
        // Adding a multiple of `stride` to `scale` keeps the stakes of the preceding candidates on the grid.
        let mut stride = step / &last.base;
        for (candidate, money) in candidates.iter().zip(&min_totals) {
            let is_rational = money * money * &last.marginal_share == candidate.weight;
            let (steps, increment) = ((money * &scale - &candidate.base) / step, money * &stride / step);
            let strides = is_rational.then(|| count_steps_to_integer(&steps, &increment))??;
            scale += &stride * strides;
            stride *= increment.denom();
        }
    }
    let mut stakes = vec![Number::zero(); pool.outcomes.len()];
    for (candidate, money) in candidates.iter().zip(min_totals) {
        stakes[candidate.index] = money * &scale - &candidate.base + min_stake;
    }
    Some(stakes)
}

/// Returns the least `n >= 0` for which `start + n * increment` is an integer, if there is one.
fn count_steps_to_integer(start: &Number, increment: &Number) -> Option<BigInt> {
    let (remainder, inverse) =
        (-start * increment.denom(), increment.numer().extended_gcd(increment.denom()).x);
    remainder.is_integer().then(|| (remainder.to_integer() * inverse).mod_floor(increment.denom()))
}

/// Returns the contested outcomes of `backed`, in descending order of `marginal_share`.
fn list_candidates(pool: &Pool, backed: &[usize], min_stake: &Number) -> Vec<Candidate> {
    let contested = backed.iter().filter(|&&index| pool.outcomes[index].is_contested());
    let candidates = contested.map(|&index| {
        let outcome = &pool.outcomes[index];
        let (base, weight) = (&outcome.staked + min_stake, &outcome.chance * &outcome.staked);
        Candidate { index, marginal_share: &weight / (&base * &base), base, weight }
    });
    candidates.sorted_by(|a, b| b.marginal_share.cmp(&a.marginal_share)).collect()
}

/// Returns the optimal increments, for a prefix of `candidates`, whose sum is `remaining_budget`.
fn distribute_budget(candidates: &[Candidate], remaining_budget: Number) -> Vec<Number> {
    // Square roots are taken of ratios, so that rational stakes remain exact.
    let mut roots = Vec::new();
    let (mut money, mut root_sum) = (remaining_budget, Number::zero());
    for candidate in candidates {
        let relative = sqrt(&(&candidate.weight / &candidates[0].weight));
        if !roots.is_empty() && &money * &relative <= &candidate.base * &root_sum {
            break;
        }
        money += &candidate.base;
        root_sum = limit_precision(root_sum + &relative);
        roots.push(relative);
    }
    roots
        .iter()
        .zip(candidates)
        .map(|(relative, candidate)| &money * relative / &root_sum - &candidate.base)
        .collect()
}
