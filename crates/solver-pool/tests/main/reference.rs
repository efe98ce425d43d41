use gamespec_diagnostic::{Code, Locale};
use gamespec_model::Value;
use gamespec_plugin::{Shape, Solver};
use gamespec_solver_pool::PoolSolver;

use crate::fixture::{PoolFixture, create_exact_value, create_outcome_symbol, to_floats};

fn create_two_outcome_pool(staked: f64, rest: f64, chance: f64) -> PoolFixture {
    PoolFixture::from_outcomes(&[(staked, chance), (rest, 100.0 - chance)])
}

fn create_three_outcome_pool() -> PoolFixture {
    PoolFixture::from_outcomes(&[(10.0, 40.0), (30.0, 28.0), (60.0, 32.0)])
}

fn format_conclusion(pool: &PoolFixture, locale: Locale) -> String {
    let Shape::Text(conclusion) = &pool.build_report().summary[0] else {
        panic!("no conclusion in {pool:?}")
    };
    conclusion.format(locale).into_owned()
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64]) {
    assert!(
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6),
        "{actual:?}"
    );
}

#[track_caller]
fn assert_single_bet(pool: &PoolFixture, index: usize, stake: f64, profit: f64) {
    let best = pool.call("best_stake", &[create_outcome_symbol(index)]).unwrap();
    assert_near(
        &[to_floats(&best)[0], pool.call_for_floats("profit", &[create_outcome_symbol(index), best])[0]],
        &[stake, profit],
    );
}

#[track_caller]
fn assert_allocation(pool: &PoolFixture, stakes: &[f64], profit: f64) {
    assert_near(&pool.call_for_floats("best_stakes", &[]), stakes);
    assert_near(&pool.call_for_floats("best_profit", &[]), &[profit]);
}

#[track_caller]
fn assert_missing_limits(pool: &PoolFixture, function: &'static str, limits: &str) {
    let fault = pool.call(function, &[create_outcome_symbol(0)]).unwrap_err();
    assert!(
        fault.code == Code::NoValue && fault.message.to_string().contains(&format!("without {limits}:")),
        "{fault:?}"
    );
}

#[test]
fn best_single_bet_exceeds_the_heuristic() {
    for (pool, stake, profit, heuristic_stake, heuristic_profit) in [
        (create_two_outcome_pool(10.0, 90.0, 50.0), 20.0, 20.0, 40.0, 16.0),
        (create_two_outcome_pool(40.0, 60.0, 50.0), 8.989795, 1.010205, 10.0, 1.0),
        (create_two_outcome_pool(1.0, 99.0, 90.0), 28.849623, 83.230075, 445.0, 44.400224),
    ] {
        assert_single_bet(&pool, 0, stake, profit);
        assert_near(
            &pool.call_for_floats(
                "profit",
                &[create_outcome_symbol(0), create_exact_value(heuristic_stake, 1)],
            ),
            &[heuristic_profit],
        );
        let Shape::Table(table) = &pool.build_report().hints[1].note.details[1] else { panic!("no table") };
        assert_eq!(
            (&*table.rows[1][0].text.to_string(), &*table.rows[1][1].text.to_string()),
            ("rule of thumb N′", &*heuristic_stake.to_string())
        );
    }
    let misleading = PoolFixture::from_outcomes(&[(1.0, 17.0), (30.0, 60.0), (69.0, 23.0)]);
    assert_single_bet(&misleading, 0, 3.503011, 10.185002);
    assert_single_bet(&misleading, 1, 26.124861, 9.100111);
    // The heuristic ranks these two outcomes in the opposite order.
    let compute_profit = |index, stake, divisor| {
        misleading
            .call_for_floats("profit", &[create_outcome_symbol(index), create_exact_value(stake, divisor)])[0]
    };
    assert_near(&[compute_profit(0, 800.0, 83), compute_profit(1, 37.5, 1)], &[7.248018, 8.333333]);
}

#[test]
fn outcome_hint_has_share_chance_and_bet() {
    let report = create_two_outcome_pool(10.0, 90.0, 50.0).build_report();
    let texts: Vec<String> = report.hints.iter().map(|hint| hint.note.text.to_string()).collect();
    assert_eq!(
        texts,
        [
            "stake 20 in all · expected profit 20",
            "10% of the pool, chance 50% · stake 20, profit 20",
            "90% of the pool, chance 50% · no bet"
        ]
    );
}

#[test]
fn balanced_pool_or_high_take_has_no_bet() {
    for pool in [
        create_two_outcome_pool(50.0, 50.0, 50.0),
        PoolFixture { take: 15.0, ..create_two_outcome_pool(45.0, 55.0, 50.0) },
        PoolFixture { take: 10.0, ..create_two_outcome_pool(45.0, 55.0, 50.0) },
    ] {
        assert_single_bet(&pool, 0, 0.0, 0.0);
        assert_allocation(&pool, &[0.0, 0.0], 0.0);
        assert_eq!(pool.call("underrated", &[create_outcome_symbol(0)]), Ok(Value::Bool(false)));
    }
    assert_single_bet(
        &PoolFixture { take: 15.0, ..create_two_outcome_pool(10.0, 90.0, 50.0) },
        0,
        15.791809,
        14.339420,
    );
    assert_single_bet(
        &PoolFixture { take: 15.0, ..create_two_outcome_pool(10.0, 90.0, 100.0) },
        0,
        61.414284,
        56.575715,
    );
}

#[test]
fn degenerate_pools() {
    assert_single_bet(&create_two_outcome_pool(0.0, 50.0, 0.0), 0, 0.0, 0.0);
    assert_allocation(&create_two_outcome_pool(50.0, 0.0, 100.0), &[0.0, 0.0], 0.0);
    assert_allocation(&create_two_outcome_pool(0.0, 0.0, 50.0), &[0.0, 0.0], 0.0);
    assert_single_bet(&create_two_outcome_pool(0.0, 50.0, 100.0), 0, 1.0, 50.0);
    assert_allocation(&create_two_outcome_pool(0.0, 50.0, 100.0), &[1.0, 0.0], 50.0);
    assert_single_bet(
        &PoolFixture { min: Some(1.0), ..create_two_outcome_pool(0.0, 50.0, 20.0) },
        0,
        1.0,
        9.2,
    );
    assert_single_bet(
        &PoolFixture { budget: Some(30.0), ..create_two_outcome_pool(10.0, 50.0, 100.0) },
        0,
        30.0,
        37.5,
    );
}

#[test]
fn a_missing_optimum_names_its_limit() {
    assert_missing_limits(&create_two_outcome_pool(0.0, 50.0, 20.0), "best_stake", "a minimum stake");
    assert_missing_limits(
        &create_two_outcome_pool(0.0, 50.0, 20.0),
        "best_stakes",
        "a minimum stake and a budget",
    );
    assert_missing_limits(
        &PoolFixture { take: 5.0, ..create_two_outcome_pool(0.0, 50.0, 20.0) },
        "best_stakes",
        "a minimum stake",
    );
    assert_missing_limits(&create_two_outcome_pool(10.0, 50.0, 100.0), "best_stake", "a budget");
    assert_missing_limits(&create_two_outcome_pool(10.0, 50.0, 100.0), "best_profit", "a budget");
    assert_missing_limits(
        &PoolFixture { step: Some(5.0), ..create_three_outcome_pool() },
        "best_stakes",
        "a budget",
    );
    let report = create_two_outcome_pool(0.0, 50.0, 20.0).build_report();
    assert_eq!((report.findings.len(), report.hints[0].offers.len()), (0, 2));
}

#[test]
fn a_fixed_stake_has_a_dead_zone_with_both_ends() {
    let pool = |chance| PoolFixture { fixed: Some(1.0), ..create_two_outcome_pool(6.0, 3.0, chance) };
    assert_eq!(
        pool(75.0).call("dead_zone", &[create_outcome_symbol(0)]),
        Ok(Value::tuple([create_exact_value(0.6, 1), create_exact_value(0.7, 1)]))
    );
    assert_allocation(&pool(75.0), &[1.0, 0.0], 0.071429);
    assert_allocation(&pool(55.0), &[0.0, 1.0], 0.125);
    for end in [60.0, 70.0] {
        assert_allocation(&pool(end), &[0.0, 0.0], 0.0);
        assert!(format_conclusion(&pool(end), Locale::English).contains("only breaks even"));
    }
}

#[test]
fn several_outcomes() {
    assert_allocation(&create_three_outcome_pool(), &[17.386128, 9.686270, 0.0], 13.880564);
    assert_single_bet(&create_three_outcome_pool(), 0, 14.494897, 12.606123);
    assert_allocation(
        &PoolFixture { take: 15.0, ..create_three_outcome_pool() },
        &[11.986640, 1.861668, 0.0],
        8.837892,
    );
    assert_allocation(
        &PoolFixture { budget: Some(20.0), ..create_three_outcome_pool() },
        &[14.498419, 5.501581, 0.0],
        13.613797,
    );
    let stepped = PoolFixture { budget: Some(30.0), step: Some(5.0), ..create_three_outcome_pool() };
    assert_allocation(&stepped, &[20.0, 10.0, 0.0], 13.766667);
    assert_allocation(
        &PoolFixture { step: Some(1.0), min: Some(12.0), ..stepped },
        &[18.0, 12.0, 0.0],
        13.828571,
    );
}

#[test]
fn answers_that_are_fractions_are_exact() {
    let pool = PoolFixture { budget: Some(10.0), ..create_three_outcome_pool() };
    assert_eq!(
        pool.call("best_stakes", &[]),
        Ok(Value::list([10.0, 0.0, 0.0].map(|stake| create_exact_value(stake, 1))))
    );
    assert_eq!(pool.call("best_profit", &[]), Ok(create_exact_value(12.0, 1)));
    // Stakes of (25, 15), (30, 30) and so on have exactly the same profit.
    let tied =
        PoolFixture { budget: Some(500.0), step: Some(5.0), ..create_two_outcome_pool(10.0, 90.0, 50.0) };
    assert_eq!(tied.call_for_floats("best_stakes", &[]), [20.0, 0.0]);
}

#[test]
fn small_edge_in_a_large_pool_keeps_its_precision() {
    let pool = PoolFixture::from_outcomes(&[(1e15 - 1.0, 50.0), (1e15 + 1.0, 50.0)]);
    let (Ok(stake), profit) =
        (pool.call("best_stake", &[create_outcome_symbol(0)]), pool.call_for_floats("best_profit", &[])[0])
    else {
        panic!()
    };
    assert!(to_floats(&stake)[0] > 0.0 && profit > 0.0);
    assert!((profit / (to_floats(&stake)[0].powi(2) / 2e15) - 1.0).abs() < 1e-9, "{stake} earns {profit}");
}

#[test]
fn kelly_stakes() {
    for (pool, take, stakes, growth) in [
        (create_two_outcome_pool(10.0, 90.0, 50.0), 0.0, &[12.826577, 0.0][..], 0.136001),
        (create_two_outcome_pool(10.0, 90.0, 50.0), 15.0, &[11.147960, 0.0], 0.104307),
        (create_three_outcome_pool(), 15.0, &[8.547001, 1.794956, 0.0], 0.064275),
    ] {
        let pool = PoolFixture { take, bankroll: Some(100.0), ..pool };
        assert_near(&pool.call_for_floats("kelly_stakes", &[]), stakes);
        assert_near(&to_floats(&pool.build_report().facts.last().unwrap().1), &[growth]);
    }
}

#[test]
fn total_is_the_sum_unless_a_pool_has_no_optimum() {
    let (coin, race, open) = (
        create_two_outcome_pool(10.0, 90.0, 50.0).build_report(),
        create_three_outcome_pool().build_report(),
        create_two_outcome_pool(0.0, 5.0, 50.0).build_report(),
    );
    let profit = |other| {
        PoolSolver::default().total(&[("coin", Some(&coin)), ("other", other)]).unwrap().facts[1].1.clone()
    };
    assert_near(&to_floats(&profit(Some(&race))), &[33.880564]);
    assert!(profit(Some(&open)).require_known().is_err() && profit(None).require_known().is_err());
}

#[test]
fn every_invalid_number_is_reported() {
    let pool = PoolFixture {
        take: 100.0,
        step: Some(0.0),
        ..PoolFixture::from_outcomes(&[(-1.0, 70.0), (1.0, 70.0)])
    };
    let findings = pool.build_report().findings;
    assert!(findings.iter().all(|finding| finding.code == Code::InvalidValue));
    assert_eq!(findings.len(), 4);
    assert!(findings[1].message.to_string().contains("add up to 140%"));
    assert_eq!(
        PoolFixture::from_outcomes(&vec![(1.0, 0.0); 1001]).build_report().findings[0].code,
        Code::TooLarge
    );
}

#[test]
fn russian_conclusion_has_capitalized_sentences_and_plurals() {
    let conclusion = format_conclusion(&create_two_outcome_pool(10.0, 50.0, 100.0), Locale::Russian);
    assert!(
        conclusion.starts_with("Пока не задан бюджет") && conclusion.contains(". Укажите"),
        "{conclusion}"
    );
    for (count, expected) in [(10, "на 10 исходов."), (21, "на 21 исход."), (22, "на 22 исхода.")]
    {
        let mut outcomes = vec![(1.0, 4.0); count];
        outcomes.push((1000.0, 100.0 - 4.0 * count as f64));
        let pool = PoolFixture { take: 10.0, ..PoolFixture::from_outcomes(&outcomes) };
        let conclusion = format_conclusion(&pool, Locale::Russian);
        assert!(conclusion.contains(expected), "{conclusion}");
    }
}
