//! Checks each method against the definition, on random rules.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use crate::checker::{Checker, build_claims, compute_mex, parse_numbers};
use crate::harness::{File, GRUNDYS, format_list, solve_cleanly};

pub(crate) fn choose_one(rng: &mut Rng, choices: &[String]) -> String {
    rng.choice(choices).unwrap().clone()
}

/// A condition on `n` and perhaps on `k`.
pub(crate) fn generate_condition(rng: &mut Rng, k: &str, depth: u32) -> String {
    let (a, b, far) = (rng.i64(1..6), rng.i64(2..5), rng.i64(5..110));
    let compare = rng.choice(["<", "<=", "==", "!=", ">", ">="]).unwrap();
    if depth > 0 && rng.u8(..3) == 0 {
        let connective = rng.choice(["and", "or", "and not", "or not"]).unwrap();
        return format!(
            "(({}) {connective} ({}))",
            generate_condition(rng, k, depth - 1),
            generate_condition(rng, k, depth - 1)
        );
    }
    let choices = [
        format!("n {compare} {far}"),
        format!("n % {b} {compare} 1"),
        format!("n & 1 {compare} 0"),
        format!("{k} {compare} {a}"),
        format!("{b} * {k} {compare} n - {a}"),
        format!("n - {k} {compare} {k}"),
        format!("abs(n - 2 * {k}) {compare} {a}"),
        format!("(n + {k}) % {b} {compare} 1"),
        format!("ceil(n / {b}) {compare} {k} + {a}"),
        format!("(n - {far}) // {b} {compare} {a} - {k}"),
        format!("n >> 1 {compare} max({k}, {a})"),
        format!("n - {k} not in {{{a}, {far}}}"),
        format!("n in {a}..{far}"),
        format!("{a} < {k} + 1 <= n - {b}"),
        format!("(n if n < 9 else {a}) ** 2 {compare} {far}"),
        format!("sum(x for x in {{{a}, {b}, min(n, 3)}}) {compare} 7"),
        format!("gap(n, {k}) {compare} {far}"),
    ];
    choose_one(rng, &choices)
}

/// A `move` line of game `g` whose parts are all smaller than `n`, and not below 0.
fn generate_rule(rng: &mut Rng, name: &str, splits: bool) -> String {
    let (a, b, c) = (rng.i64(1..5), rng.i64(2..8), rng.i64(0..3));
    let (on_k, on_n) = match rng.bool() {
        true => (generate_condition(rng, "k", 2), generate_condition(rng, "2", 1)),
        false => ("true".into(), "true".into()),
    };
    let taking = [
        format!("(k in {{{a}, {b}}}) when k <= n and {on_k}: n -= k"),
        format!("(k in {a}..min(n, {b})) when {on_k}: n -= k"),
        format!("(k in 1..{}) when k <= n and {on_k}: n = n - k", 10 * b),
        format!("(k in {a}..n) when {on_k}: n -= k"),
        format!("(k in 1..n // {b}) when {on_k}: let rest = n - k; n = rest"),
        format!("(k in 0..n - 1) when {on_k}: n = k"),
        format!("(k in [j * j for j in 1..{b}]) when k <= n: n -= k then n -= 1 if n > {b}"),
        format!(" when n > 0 and {on_n}: n //= {b}"),
        format!(" when n > 0 and n % {b} == 0: n /= {b}"),
    ];
    let splitting = [
        format!("(k in 1..(n - {c}) // 2) when {on_k} -> g(k) + g(n - {c} - k)"),
        format!("(k in {a}..n - {c} - {a}) when {on_k} -> g(n - k - {c}) + g(k)"),
        format!("(k in 1..{a}, i in 0..(n - k) // 2) when {on_k} -> g(i) + g(n - k - i)"),
        format!("(k in 0..n, i in 1..2) when k + i <= n and {on_k} -> g(k) + g(n - k - i)"),
        format!("(k in 2..n - 1) when {on_k} -> g(k) + g(n + 1 - k)"),
        format!("(k in 1..{b}) when k < n and {on_k} -> g(k) + g(n - k)"),
        format!("(k in 1..n // 3) when {on_k} -> g(k) + g(n - 2 * k)"),
        format!(" when n > 1 and {on_n} -> g(n // 2) + g(n - n // 2)"),
        format!(" when n > {b} and {on_n} -> g(n - {b})"),
        format!(" when n > {b} -> g(1) + g(2) + g(n - {b})"),
    ];
    format!("move {name}{}\n", choose_one(rng, if splits { &splitting } else { &taking }))
}

fn generate_game(rng: &mut Rng, splits: bool) -> String {
    let mut rules = generate_rule(rng, "p", splits);
    for name in ["q", "r"].into_iter().take(rng.usize(..3)) {
        let splits = splits && rng.bool();
        rules += &generate_rule(rng, name, splits);
    }
    format!("game g\nstate n\ndef gap(x, y) = x - y\n{rules}")
}

/// A proof can come as early as 64 values, so many of these values are the period's prediction.
#[test]
fn values_and_periods_of_random_rules_obey_the_mex_rule() {
    let mut proved = 0;
    for seed in 0..160 {
        let splits = seed % 2 == 0;
        let last = if splits { 130 } else { 250 };
        let text = generate_game(&mut Rng::with_seed(seed), splits);
        let file = File::new(&format!("{text}ask [grundy(s) for s in 0..{last}]"));
        assert_eq!(file.list_problems(), [""; 0], "in\n{text}");
        let values = parse_numbers(&file.list_answers()[0]);
        assert_eq!(
            Checker::new(&file, &["g"]).find_counterexample(&build_claims("g", 0, &values)),
            None,
            "in\n{text}"
        );
        let period = &File::new(&format!("{text}limit {last}\nask period()")).list_answers()[0];
        if let Some(&[length, from]) = (period != "?").then(|| parse_numbers(period)).as_deref() {
            let repeats =
                |heap: u64| values.get((heap + length) as usize).map(|&later| later == values[heap as usize]);
            assert!((from..last).all(|heap| repeats(heap) != Some(false)), "in\n{text}");
            assert!(from == 0 || repeats(from - 1) != Some(true), "in\n{text}");
            proved += 1;
        }
    }
    assert!(proved > 25, "only {proved} periods were put to the test");
}

#[test]
fn the_parts_that_a_start_leads_to_are_listed_exactly() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (rules, start) = (generate_game(&mut rng, true), rng.i64(0..60));
        let file = File::new(&format!("{rules}start {start}\nask [p.n for p in positions()]"));
        let reachable = Checker::new(&file, &["g"]).list_reachable(("g".into(), vec![start]));
        assert_eq!(
            file.list_answers(),
            [format_list(reachable.iter().map(|(_, cells)| cells[0]))],
            "from {start} in\n{rules}"
        );
    }
}

fn compute_octal_values(digits: &[u8], last: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..=last {
        let mut reached = Vec::new();
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                reached.push(values[left]);
            }
            if digit & 4 != 0 {
                reached.extend((1..=left / 2).map(|part| values[part] ^ values[left - part]));
            }
        }
        values.push(compute_mex(reached.into_iter()));
    }
    values
}

/// Among these are games with a good mask, with one that needs the heap's parity, and with none.
#[test]
fn the_sparse_space_method_agrees_with_the_plain_recurrence() {
    let mut rng = Rng::with_seed(1);
    let random =
        (0..8).map(|_| format!("{}.{}{}{}", 4 * rng.u8(..2), rng.u8(..8), rng.u8(4..8), rng.u8(..8)));
    let chosen = ["0.6", "0.16", "0.56", "0.127", "0.104", "0.106", "0.354", "0.007"].map(String::from);
    for code in chosen.into_iter().chain(random) {
        let last = if ["0.6", "0.16", "0.56", "0.127"].contains(&&*code) { 6000 } else { 2500 };
        let digits = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect_vec();
        let found = solve_cleanly(&format!("octal \"{code}\"\nask [grundy(s) for s in 0..{last}]"));
        assert!(parse_numbers(&found[0]) == compute_octal_values(&digits, last), "{code}");
    }
}

/// The general search could not do any of these within the limit.
#[test]
fn grundys_game_is_fast_however_it_is_written() {
    let ask = "limit 20_000\nask [grundy(s) for s in 2990..3000]";
    let expected = solve_cleanly(&format!("{GRUNDYS}{ask}"));
    for rule in [
        "(k in 1..n - 1) when k != n - k -> heap(k) + heap(n - k)",
        "(k in 1..n) when 2 * k < n -> heap(n - k) + heap(k)",
        "(k in n // 2 + 1..n - 1) -> heap(k) + heap(n - k)",
        "(a in 1..n, b in 1..n) when a + b == n and a < b -> heap(a) + heap(b)",
        "(a in 1..n - 1, b in {n - a}) when abs(a - b) > 0 -> heap(a) + heap(b)",
    ] {
        assert_eq!(
            solve_cleanly(&format!("game heap\nstate n\nmove split{rule}\n{ask}")),
            expected,
            "{rule}"
        );
    }
}

#[test]
fn values_past_sixteen_bits_are_distinguished() {
    let found = solve_cleanly(
        "game g\nstate n\nmove take(k in 1..n): n -= k\n\
         move cut(k in 1..n - 1) when n >= 66_000 -> g(k) + g(n - k)\nask [grundy(s) for s in 66_000..66_040]",
    );
    let mut values = (0..66_000).collect_vec();
    for heap in 66_000..=66_040 {
        let splits = (1..=heap / 2).map(|part| values[part] ^ values[heap - part]);
        values.push(compute_mex(values.iter().copied().chain(splits)));
    }
    assert_eq!(found, [format_list(&values[66_000..])]);
}

#[test]
fn long_runs_of_single_heaps_cost_little() {
    let text = "state n\nlimit 200_000\nmove take(k in 1..n // 2): n -= k\n\
                assert all(grundy(2 * s) == s and grundy(2 * s + 1) == grundy(s) for s in 0..50_000)";
    assert_eq!(solve_cleanly(text), ["true"]);
}

#[test]
fn a_game_may_end_below_zero() {
    let file = File::new(
        "game g\nstate n\nmove take(k in {2, 5}): n -= k\nend when n <= 0: last_mover wins\n\
         ask [grundy(s) for s in -5..200]\nask period()",
    );
    let answers = file.list_answers();
    assert_eq!(
        Checker::new(&file, &["g"]).find_counterexample(&build_claims("g", -5, &parse_numbers(&answers[0]))),
        None
    );
    assert_eq!(answers[1], "(7, 4)");
}

#[test]
fn the_variables_of_an_end_line_are_not_those_of_a_move() {
    let file = File::new(
        "game g\nstate n\nmove take(a in {1, 4}, b in {6, 0}): n -= a + b\n\
         end when any(n <= x for x in [0, 2]): to_move loses\nask [grundy(s) for s in -9..100]\nask grundy(4)",
    );
    let answers = file.list_answers();
    assert_eq!(
        Checker::new(&file, &["g"]).find_counterexample(&build_claims("g", -9, &parse_numbers(&answers[0]))),
        None
    );
    assert_eq!(answers[1], "2");
}

#[test]
fn a_short_circuit_quantifier_may_have_a_huge_range() {
    let text = "state n\nmove take(k in 1..2) when k <= n and any(r * r >= n for r in 0..2**62): n -= k\nask grundy(11)";
    assert_eq!(solve_cleanly(text), ["2"]);
}

#[test]
fn games_of_several_fields_split_into_each_other() {
    let file = File::new(
        "game bar\nstate w, h\nmove down(k in 1..w - 1) -> bar(k, h) + bar(w - k, h)\n\
         move eat when h > 1: h -= 1\nmove melt when w > 1 -> row(w + h) + bar(w - 1, h) + row(2)\n\
         ask [grundy(x, y) for x in 1..9 for y in 1..9]\n\
         game row\nstate n\nmove take(k in 1..3) when k <= n: n -= k\nmove fold when n > 2 -> bar(1, n // 2)\n\
         ask [grundy(s) for s in 0..18]",
    );
    let answers = file.list_answers();
    let bars = (1..=9).cartesian_product(1..=9).map(|(w, h)| ("bar".to_string(), vec![w, h]));
    let mut all: HashMap<_, _> = bars.zip(parse_numbers(&answers[0])).collect();
    all.extend(build_claims("row", 0, &parse_numbers(&answers[1])));
    assert_eq!(Checker::new(&file, &["bar", "row"]).find_counterexample(&all), None);
}

/// In descending order, the first position exceeds the local search and goes to the engine. In ascending order, the
/// local search solves the first positions.
#[test]
fn the_engine_and_the_part_search_agree() {
    let file = File::new(
        "game queen\nstate a, b\nmove left(k in 1..a): a -= k\nmove down(k in 1..b): b -= k\n\
         move both(k in 1..min(a, b)) when any(x > 0 for x in [a, b]): a -= k; b -= k\n\
         ask [grundy(x, y) for x in 0..35 for y in 0..35]\nask [grundy(35 - x, 35 - y) for x in 0..35 for y in 0..35]",
    );
    let answers = file.list_answers();
    let (up, down) = (parse_numbers(&answers[0]), parse_numbers(&answers[1]));
    assert!(up.iter().eq(down.iter().rev()));
    let squares = (0..=35).cartesian_product(0..=35).map(|(a, b)| ("queen".to_string(), vec![a, b]));
    assert_eq!(Checker::new(&file, &["queen"]).find_counterexample(&squares.zip(up).collect()), None);
}
