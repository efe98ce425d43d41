use crate::harness::{File, GRUNDYS, KAYLES, NIM, assert_diagnostic, solve_cleanly};

#[test]
fn published_periods() {
    for (code, period) in [
        ("0.77", "(12, 71)"),
        ("0.137", "(34, 52)"),
        ("0.07", "(34, 53)"),
        ("0.4", "(34, 54)"),
        ("0.45", "(20, 498)"),
        ("0.156", "(349, 3479)"),
        ("0.356", "(142, 7315)"),
        ("0.644", "(442, 3256)"),
        ("0.165", "(1550, 5181)"),
        ("0.333", "(4, 0)"),
    ] {
        assert_eq!(solve_cleanly(&format!("octal \"{code}\"\nask period()")), [period], "{code}");
    }
}

#[test]
fn kayles_is_recognised_however_it_is_written() {
    for rules in [
        "move knock(k in 1..2, i in 0..(n - k) // 2) -> g(i) + g(n - k - i)",
        "move knock(i in 0..n, k in 1..2) when i + k <= n -> g(i) + g(n - k - i)",
        "move one(i in 1..n) -> g(i - 1) + g(n - i)\nmove two(i in 1..n - 1) -> g(n - i - 1) + g(i - 1)",
        "move knock(a in 0..n, b in 0..n) when n - a - b in 1..2 -> g(a) + g(b)",
        "move edge(k in 1..min(n, 2)): n -= k\nmove inner(k in {1, 2}, i in 1..n - k - 1) -> g(i) + g(n - k - i)",
    ] {
        let found = solve_cleanly(&format!("game g\nstate n\n{rules}\nask period()\nask grundy(10**18)"));
        assert_eq!(found, ["(12, 71)", "1"], "{rules}");
    }
}

#[test]
fn huge_heaps_need_no_search() {
    assert_eq!(solve_cleanly(&format!("{NIM}ask grundy(10**18)")), ["1000000000000000000"]);
    let wide = "state n\nmove take(k in 1..1000) when k <= n: n -= k\nask period()\nask grundy(10**18 + 5)";
    assert_eq!(solve_cleanly(wide), ["(1001, 0)", "6"]);
    assert_eq!(
        solve_cleanly("state n\nmove when n > 0: n //= 2\nask [grundy(2**60), grundy(2**61)]"),
        ["[1, 0]"]
    );
    assert_eq!(solve_cleanly(&format!("{KAYLES}ask winning(10**18)")), ["true"]);
}

const ODD_RULE: &str =
    "state n\nmove take(k in 1..2) when k <= n: n -= k\nmove odd when n == 50_001: n = 0\n";

#[test]
fn an_exceptional_rule_shifts_the_period() {
    let found = solve_cleanly(&format!("{ODD_RULE}ask period()\nask [grundy(s) for s in 49_998..50_005]"));
    assert_eq!(found, ["(3, 50002)", "[0, 1, 2, 3, 0, 1, 2, 0]"]);
}

#[test]
fn an_exceptional_rule_past_the_limit_prevents_the_proof() {
    let fragments = ["no period is proved", "observed for `n` from 0 to 2,000", "every 3"];
    assert_diagnostic(&format!("{ODD_RULE}limit 40_000\nask period()"), &fragments);
    assert_diagnostic(&(ODD_RULE.replace("50_001", "3 * 10**18") + "ask period()"), &fragments);
    assert_diagnostic(&(ODD_RULE.replace("n == 50_001", "n * n == 50_001**2") + "ask period()"), &fragments);
    assert_diagnostic(
        &(ODD_RULE.replace("n == 50_001", "n % 50_001 == 0 and n > 0") + "ask period()"),
        &fragments,
    );
    assert_eq!(File::new(&format!("{ODD_RULE}limit 40_000\nask grundy(10**18)")).list_answers(), ["?"]);
}

#[test]
fn a_declared_range_prevents_the_proof() {
    let text = "state n in 0..100_000\nmove take(k in 1..2) when k <= n: n -= k\nask period()";
    assert_diagnostic(text, &["only for some numbers"]);
}

#[test]
fn a_period_begins_within_the_declared_range() {
    assert_eq!(
        solve_cleanly(&format!("state n in 3..{}\nmove when n < 0: n -= 1\nask period()", i64::MAX)),
        ["(1, 3)"]
    );
    assert_diagnostic(
        "state n in -5..-1\nmove when n > -5: n -= 1\nask period()",
        &["unsupported", "only negative"],
    );
}

#[test]
fn a_rule_on_remainders_is_handled_exactly() {
    let text = "state n\nmove one when n > 0: n -= 1\nmove leap when n % 100 == 98: n -= 2\nask period()";
    assert_eq!(solve_cleanly(text), ["(100, 98)"]);
}

#[test]
fn a_guarded_non_linear_rule_keeps_the_proof() {
    let definitions = "def divisors(m) = [d for d in 1..m if m % d == 0]\n";
    for guard in [
        "n < 20 and n * n == 49",
        "n < 20 and len(divisors(n)) == 2 and 5 < n < 11",
        "0 < n < 20 and sorted([20 - d for d in divisors(n)])[0] == 13",
        "n in {7, 1003, 1006, 1009, 1012, 1015, 1018, 1021, 1024} and n < 8",
        "any(n == 70_000 * k - 69_993 for k in 1..9) and n < 8",
    ] {
        let rules = ODD_RULE.replace("n == 50_001", guard).replace("n = 0", "n = 2");
        assert_eq!(solve_cleanly(&format!("{definitions}{rules}ask period()")), ["(3, 0)"], "{guard}");
    }
}

/// The steps of a list must not enter the modulus, which would multiply the length of the proof.
#[test]
fn a_list_of_amounts_needs_a_short_proof() {
    for amounts in ["[1, 98]", "[97 * j + 1 for j in 0..1]", "{1, 98}"] {
        let text = format!("state n\nlimit 500\nmove take(k in {amounts}) when k <= n: n -= k\nask period()");
        assert_eq!(solve_cleanly(&text), ["(99, 0)"], "{amounts}");
    }
}

#[test]
fn no_period_without_every_split() {
    assert_diagnostic(&format!("{GRUNDYS}ask period()"), &["unanalysed-position", "equal halves"]);
    let gap = KAYLES.replace(" ->", " when n - 2 * i != 5000 ->");
    assert_diagnostic(&format!("{gap}ask period()"), &["no period is proved"]);
    assert_diagnostic(&format!("{NIM}ask period()"), &["any amount"]);
}

#[test]
fn a_period_does_not_hide_an_overflow() {
    let text = "state n\nmove take(k in 1..2) when 100 * k <= 100 * n: n -= k\nask grundy(10**18)";
    assert_diagnostic(text, &["overflow"]);
}
