use fastrand::Rng;
use gamespec_diagnostic::Code;
use itertools::Itertools;

use crate::fixture::{PoolFixture, create_outcome_symbol, to_floats};

/// Generates a pool in which equal, unbacked and impossible outcomes are frequent.
fn generate_pool(rng: &mut Rng, count: usize) -> PoolFixture {
    let granularity = [1, 5, 25][rng.usize(..3)];
    let boundaries = (1..count).map(|_| rng.u32(..=100 / granularity) * granularity).chain([0, 100]).sorted();
    let chances = boundaries.tuple_windows().map(|(low, high)| f64::from(high - low)).collect_vec();
    let mut staked = || f64::from(if rng.u8(..3) == 0 { rng.u32(..3) * 10 } else { rng.u32(1..60) });
    let outcomes = chances.into_iter().map(|chance| (staked(), chance)).collect();
    PoolFixture { outcomes, take: [0.0, 0.0, 5.0, 20.0][rng.usize(..4)], ..PoolFixture::default() }
}

/// Returns the best stakes, after checking the reported profit, or `None` if the pool validly has no optimum.
fn find_best_stakes(pool: &PoolFixture) -> Option<Vec<f64>> {
    if let Err(fault) = pool.call("best_stakes", &[]) {
        assert_eq!(fault.code, Code::NoValue, "{pool:?}");
        let lacks_budget = pool.budget.is_none() && pool.take == 0.0;
        let lacks_minimum =
            pool.min.or(pool.step).is_none() && pool.outcomes.iter().any(|outcome| outcome.0 == 0.0);
        assert!(lacks_budget || lacks_minimum, "{pool:?}");
        return None;
    }
    let stakes = pool.call_for_floats("best_stakes", &[]);
    assert!(
        (pool.call_for_floats("best_profit", &[])[0] - pool.compute_expected_profit(&stakes)).abs() < 1e-9,
        "{pool:?}"
    );
    Some(stakes)
}

/// Returns random perturbations of `stakes`, of several magnitudes. Some preserve the total.
fn generate_alternatives(rng: &mut Rng, pool: &PoolFixture, stakes: &[f64]) -> Vec<Vec<f64>> {
    let min_stake = pool.min.unwrap_or(0.0);
    let alternative = |_| {
        let mut alternative = stakes.to_vec();
        for _ in 0..rng.usize(1..=stakes.len()) {
            let (from, to) = (rng.usize(..stakes.len()), rng.usize(..stakes.len()));
            let size = 10f64.powf(rng.f64() * 5.0 - 3.0);
            let moved = [size, alternative[from], min_stake][rng.usize(..3)].min(alternative[from]);
            match rng.u8(..4) {
                0 => alternative[to] += size,
                1 => alternative[to] = min_stake,
                kind => {
                    alternative[from] -= moved;
                    alternative[to] += if kind == 2 { moved } else { 0.0 };
                }
            }
        }
        alternative
    };
    (0..1000).map(alternative).collect()
}

fn list_allowed_stakes(pool: &PoolFixture, step: f64, max_stake: f64) -> Vec<f64> {
    let min_stake = pool.min.unwrap_or(step);
    let stakes =
        (0..).map(|steps| min_stake + step * f64::from(steps)).take_while(|&stake| stake <= max_stake);
    [0.0].into_iter().chain(stakes).collect()
}

#[test]
fn stepped_optimum_matches_exhaustive_search() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(2..=5);
        let step = [1.0, 2.5, 4.0][rng.usize(..3)];
        let budget = step * f64::from(rng.u32(..[0, 0, 300, 80, 36, 22][count])) / 4.0;
        let min = rng.bool().then(|| f64::from(rng.u32(1..16)) / 2.0);
        let pool = PoolFixture { step: Some(step), min, budget: Some(budget), ..generate_pool(rng, count) };
        let stakes = find_best_stakes(&pool).unwrap();
        let all = vec![list_allowed_stakes(&pool, step, budget); count].into_iter().multi_cartesian_product();
        assert_eq!(
            pool.find_better_stakes(&stakes, PoolFixture::compute_expected_profit, all),
            None,
            "{stakes:?} in {pool:?}"
        );
    }
}

#[test]
fn stepped_optimum_with_a_take_needs_no_budget() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let pool = PoolFixture {
            step: Some(6.0),
            min: Some(f64::from(rng.u32(1..9))),
            take: 20.0,
            ..generate_pool(rng, 3)
        };
        let stakes = find_best_stakes(&pool).unwrap();
        let all = vec![list_allowed_stakes(&pool, 6.0, 100.0); 3].into_iter().multi_cartesian_product();
        assert_eq!(
            pool.find_better_stakes(&stakes, PoolFixture::compute_expected_profit, all),
            None,
            "{stakes:?} in {pool:?}"
        );
    }
}

/// These chances give the optimum rational proportions, so it may lie on the grid.
#[test]
fn stepped_optimum_needs_no_budget_if_it_attains_the_supremum() {
    let coin = PoolFixture { step: Some(6.0), ..PoolFixture::from_outcomes(&[(10.0, 50.0), (90.0, 50.0)]) };
    assert_eq!(find_best_stakes(&coin), Some(vec![24.0, 12.0]));
    let (mut attained_count, mut unattained_count) = (0, 0);
    for outcomes in [&coin.outcomes[..], &[(4.0, 25.0), (9.0, 25.0), (32.0, 50.0)]] {
        let supremum = PoolFixture::from_outcomes(outcomes).call_for_floats("best_profit", &[])[0];
        for (min, step) in (1..8).cartesian_product([1.5, 2.0, 3.0, 6.0, 7.0]) {
            let pool = PoolFixture {
                min: Some(min.into()),
                step: Some(step),
                ..PoolFixture::from_outcomes(outcomes)
            };
            let searched = find_best_stakes(&PoolFixture { budget: Some(2000.0), ..pool.clone() });
            let expected = searched.filter(|stakes| pool.compute_expected_profit(stakes) > supremum - 1e-9);
            assert_eq!(find_best_stakes(&pool), expected, "{pool:?}");
            *if expected.is_some() { &mut attained_count } else { &mut unattained_count } += 1;
        }
    }
    assert!(attained_count > 10 && unattained_count > 10, "{attained_count} and {unattained_count}");
}

#[test]
fn continuous_optimum_dominates_random_alternatives() {
    let mut solved_count = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(1..=6);
        let (min, budget) =
            (rng.bool().then(|| f64::from(rng.u32(1..12))), rng.bool().then(|| f64::from(rng.u32(..40))));
        let pool = PoolFixture { min, budget, ..generate_pool(rng, count) };
        let Some(stakes) = find_best_stakes(&pool) else { continue };
        let mut alternatives = generate_alternatives(rng, &pool, &stakes);
        // The optimum on a fine grid is a near-optimal alternative that may back different outcomes.
        alternatives.extend(find_best_stakes(&PoolFixture {
            step: Some(0.125),
            budget: budget.or(Some(300.0)),
            ..pool.clone()
        }));
        assert_eq!(
            pool.find_better_stakes(&stakes, PoolFixture::compute_expected_profit, alternatives.into_iter()),
            None,
            "{stakes:?} in {pool:?}"
        );
        solved_count += 1;
    }
    assert!(solved_count > 130, "{solved_count}");
}

/// Without a take, scaling the optimum up preserves its profit, so plans with irrational stakes tie.
#[test]
fn inactive_limits_preserve_the_smallest_optimum() {
    for (staked, chance) in (5..25).cartesian_product([61.0, 73.0]) {
        let unconstrained = PoolFixture::from_outcomes(&[(staked.into(), chance), (37.0, 100.0 - chance)]);
        let limited = PoolFixture { min: Some(0.01), budget: Some(100_000.0), ..unconstrained.clone() };
        assert_eq!(find_best_stakes(&limited), find_best_stakes(&unconstrained), "{limited:?}");
    }
}

#[test]
fn single_and_fixed_bets_are_optimal() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut generate_limit = |max_stake| rng.bool().then(|| f64::from(rng.u32(1..max_stake)));
        let pool = PoolFixture {
            min: generate_limit(20),
            step: generate_limit(9),
            budget: generate_limit(50),
            ..generate_pool(rng, 3)
        };
        match pool.call("best_stake", &[create_outcome_symbol(0)]) {
            Ok(stake) => {
                let (stakes, all) =
                    ([to_floats(&stake)[0], 0.0, 0.0], (0..2000).map(|n| vec![f64::from(n) / 8.0, 0.0, 0.0]));
                assert_eq!(
                    pool.find_better_stakes(&stakes, PoolFixture::compute_expected_profit, all),
                    None,
                    "{stake} in {pool:?}"
                );
            }
            Err(_) => assert!(pool.outcomes[0].0 == 0.0 || pool.outcomes[0].1 == 100.0, "{pool:?}"),
        }
        let size = f64::from(rng.u32(1..30));
        let fixed = PoolFixture { fixed: Some(size), min: None, step: None, ..pool };
        let all = vec![[0.0, size]; 3].into_iter().multi_cartesian_product();
        assert_eq!(
            fixed.find_better_stakes(
                &find_best_stakes(&fixed).unwrap(),
                PoolFixture::compute_expected_profit,
                all
            ),
            None,
            "{fixed:?}"
        );
    }
}

#[test]
fn kelly_stakes_maximize_log_growth() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(2..=5);
        let (bankroll, budget) = (Some([2.0, 50.0, 5000.0][rng.usize(..3)]), rng.bool().then_some(10.0));
        let mut pool = PoolFixture { bankroll, budget, ..generate_pool(rng, count) };
        pool.outcomes.iter_mut().for_each(|outcome| outcome.0 = outcome.0.max(1.0));
        let stakes = pool.call_for_floats("kelly_stakes", &[]);
        let alternatives = generate_alternatives(rng, &pool, &stakes).into_iter();
        assert_eq!(
            pool.find_better_stakes(&stakes, PoolFixture::compute_log_growth, alternatives),
            None,
            "{stakes:?} in {pool:?}"
        );
    }
}
