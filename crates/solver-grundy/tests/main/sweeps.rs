//! Checks games of several numbers with many moves against the definition.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use crate::checker::{Checker, parse_numbers};
use crate::harness::{File, assert_diagnostic, solve_cleanly};
use crate::random_rules::{choose_one, generate_condition};

const BAR: &str = "game g\nstate n, m\nmove down(k in 1..n - 1) -> g(k, m) + g(n - k, m)\n\
                   move across(k in 1..m - 1) -> g(n, k) + g(n, m - k)\n";
const SIDE: i64 = 22;

/// Returns a `move` line whose parts are lexicographically smaller and have no negative field.
fn generate_rule(rng: &mut Rng, name: usize) -> String {
    let guard = generate_condition(rng, "k", 1);
    let choices = [
        format!("(k in 1..n) when {guard}: n -= k"),
        format!("(k in 1..min(n, m)) when {guard}: n -= k; m -= k if m % 2 == 0"),
        format!("(k in 1..n) when {guard} and k * k <= n: let old = n; n -= k * k; m = min(m, old)"),
        format!("(k in 0..m - 1) when {guard}: n, m = n, k"),
        format!("(k in 1..n - 1) when {guard} -> g(k, m) + g(n - k, m)"),
        format!("(k in 1..m) when gcd(k, n) == 1 and {guard} -> g(n, max(0, k - 2)) + g(n, m - k)"),
        format!(
            "(j in {{1, 2}}, k in j..n) when {guard} -> g(n - k, m // j) + g(k - j, isqrt(m)) + g(0, xor(m, m))"
        ),
        format!("(k in 1..n) when {guard} -> g(k // 2, m if k > 3 else 0)"),
    ];
    format!("move m{name}{}\n", choose_one(rng, &choices))
}

#[test]
fn values_of_random_rules_obey_the_mex_rule() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let rules = (0..3).map(|name| generate_rule(rng, name)).join("");
        // In descending order one sweep covers all positions. In ascending order the sweeps are speculative.
        let down = seed % 2 == 0;
        let position = if down { format!("{SIDE} - x, {SIDE} - y") } else { "x, y".into() };
        let text = format!(
            "game g\nstate n, m\ndef gap(x, y) = abs(x - y)\n{rules}\
             move left(k in 1..n): n -= k\nmove cut(k in 1..m - 1) -> g(n, k) + g(n, m - k)\n\
             ask [grundy({position}) for x in 0..{SIDE} for y in 0..{SIDE}]"
        );
        let file = File::new(&text);
        assert_eq!(file.list_problems(), [""; 0], "in\n{text}");
        let mut values = parse_numbers(&file.list_answers()[0]);
        if down {
            values.reverse();
        }
        let parts = (0..=SIDE).cartesian_product(0..=SIDE).map(|(n, m)| ("g".to_string(), vec![n, m]));
        let claims: HashMap<_, _> = parts.zip(values).collect();
        assert_eq!(Checker::new(&file, &["g"]).find_counterexample(&claims), None, "in\n{text}");
    }
}

/// The limit allows too few steps to try these moves one by one. A bar of `n * m` squares takes `n * m - 1` cuts.
#[test]
fn a_sweep_needs_little_work() {
    let bar = format!("{BAR}limit 10_000\n");
    assert_eq!(solve_cleanly(&format!("{bar}ask grundy(60, 61)\nask grundy(61, 61)")), ["1", "0"]);
    assert_eq!(solve_cleanly(&format!("{bar}start (60, 61)\nask len(positions())")), ["3660"]);
    let assertion = "assert all(grundy(x, y) == (x * y - 1) % 2 for x in 1..50 for y in 1..50)";
    assert_eq!(solve_cleanly(&format!("{BAR}limit 40_000\n{assertion}")), ["true"]);
}

#[test]
fn the_cells_of_a_list_are_swept() {
    let nim =
        "state h[2]\nmove take(i in 0..1, k in 1..h[i]): h[i] -= k\nlimit 20_000\nask grundy([120, 99])";
    assert_eq!(solve_cleanly(nim), [(120 ^ 99).to_string()]);
}

#[test]
fn a_sweep_holds_large_values() {
    let nim = "game g\nstate n, m\nmove take(k in 1..n) -> g(n - k, m) + g(0, m)\n";
    assert_eq!(solve_cleanly(&format!("{nim}ask grundy(700, 1)\nask grundy(33_000, 0)")), ["700", "33000"]);
}

#[test]
fn a_sweep_over_the_limit_gives_an_unknown_value() {
    assert_diagnostic(&format!("{BAR}limit 10_000\nask grundy(200, 200)"), &["limit of 10,000 positions"]);
    let long_rows = format!("{BAR}limit 100_000\nask grundy(30_000, 1)");
    assert_diagnostic(&long_rows, &["the work that a limit of 100,000 positions allows"]);
}

/// Both games are too large for the local search.
#[test]
fn the_engine_names_the_cause_of_an_undefined_value() {
    let nim = "game g\nstate a, b\nmove left(k in 1..a): a -= k\nmove down(k in 1..b): b -= k\n";
    let question = "\nask grundy(90, 90)";
    let draw = format!("{nim}end when a == 89 and b == 90: draw{question}");
    assert_diagnostic(&draw, &["unsupported", "in g(89, 90) the game's `end when` line makes it a draw"]);
    let cycle = format!("{nim}move pass when a == 89 and b == 90{question}");
    assert_diagnostic(&cycle, &["unsupported", "g(89, 90) → g(89, 90), which begins with `pass`"]);
}

#[test]
fn a_sweep_hides_no_fault_and_no_cycle() {
    let with = |rule: &str| format!("{BAR}move odd when n == 30 and m == 29{rule}\nask grundy(31, 31)");
    assert_diagnostic(&with(" -> g(1 // (n - 30), 1)"), &["division-by-zero"]);
    assert_diagnostic(&with(" -> g(30, 30)"), &["unsupported", "cycle"]);
    let uneven = "state a, b\nmove take(k in 1..a): a -= k\nmove odd when a == 500: a, b = [0, b, 3]\nask grundy(700, 0)";
    assert_diagnostic(uneven, &["exactly 2 items"]);
    let unreached = format!("{BAR}move odd when n == 0 -> g(1 // n, 1)\nask grundy(30, 31)");
    assert_eq!(solve_cleanly(&unreached), ["1"]);
}
