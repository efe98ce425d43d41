use crate::harness::{KAYLES, NIM, assert_diagnostic, solve_cleanly};

const TAKE: &str = "game g\nstate n\nmove take(k in 1..2) when k <= n: n -= k\n";

#[test]
fn each_unsupported_game_names_its_cause() {
    for (rules, cause) in [
        ("end when stuck: last_mover loses", "misère"),
        ("end when stuck: draw", "`end when stuck` line makes it a draw"),
        ("end when n == 0: to_move wins", "in g(0) the game's `end when` line makes the last mover lose"),
        ("end when n == 9: to_move loses\nend when n == 1: draw", "line number 2 makes it a draw"),
        ("move pass when n == 3", "g(3) → g(3), which begins with `pass`"),
        ("move back when n == 1: n = 3", "cycle"),
        ("players A, B\nmove big when to_move == A and n > 2: n -= 3", "not impartial"),
    ] {
        for question in ["grundy(5)", "grundy(g(5) + nim(1))", "winning(nim(1) + g(5))", "period()"] {
            assert_diagnostic(&format!("{TAKE}{rules}\nask {question}\n{NIM}"), &["unsupported", cause]);
        }
    }
}

#[test]
fn three_players_have_no_values() {
    assert_diagnostic(&format!("{KAYLES}players A, B, C\nask grundy(5)"), &["unsupported", "has 3"]);
}

#[test]
fn a_splitting_game_has_the_same_preconditions() {
    assert_diagnostic(
        &format!("{KAYLES}end when stuck: last_mover loses\nask winning(5)"),
        &["unsupported", "misère"],
    );
    assert_diagnostic(&format!("{KAYLES}end when n == 1: draw\nask winning(5)"), &["unsupported", "`end"]);
    let endless = "game g\nstate n\nstart 2\nmove cut(k in 0..n) -> g(k) + g(n - k)";
    assert_diagnostic(endless, &["unsupported", "cycle"]);
    let borrowed =
        format!("{TAKE}end when stuck: draw\ngame h\nstate n\nmove go -> g(n) + g(1)\nask grundy(3)");
    assert_diagnostic(&borrowed, &["unsupported", "`g`", "draw"]);
}

#[test]
fn a_cycle_is_found_in_an_endless_game() {
    let text = "state n\nlimit 50_000\nmove up: n += 1\nmove down when n > 0: n -= 1\nask grundy(5)";
    assert_diagnostic(text, &["unsupported", "cycle"]);
}

#[test]
fn what_play_cannot_reach_does_not_count() {
    assert_eq!(solve_cleanly(&format!("{TAKE}end when n == 100: draw\nask grundy(5)")), ["2"]);
}

#[test]
fn faults_in_the_rules_are_reported() {
    assert_diagnostic(
        "state n\nmove when n > 0: n -= 1 + 0 // (n - 3)\nask grundy(9)",
        &["division-by-zero", "(3)"],
    );
    assert_diagnostic(
        "game g\nstate n in 1..9\nmove cut(k in 1..n - 1) -> g(k - 1) + g(n - k)\nask grundy(4)",
        &["out-of-range"],
    );
    assert_diagnostic(
        "state a, b\nmove when a > 0: a -= 1\nask period()",
        &["unsupported", "single numbers"],
    );
}

#[test]
fn octal_codes_are_checked() {
    assert_diagnostic("octal \"0.18\"", &["invalid-value", "`8`"]);
    assert_diagnostic("octal \"1.7\"", &["invalid-value", "begins with"]);
    assert_diagnostic("octal \"0.00\"", &["invalid-value", "no move"]);
    assert_diagnostic(&format!("octal \"0.{}\"", "7".repeat(65)), &["too-large"]);
    assert_eq!(solve_cleanly("octal \".77\"\nask period()"), ["(12, 71)"]);
    assert_eq!(solve_cleanly(&format!("octal \"0.{}\"\nask grundy(10**18)", "3".repeat(64))), ["40"]);
}

#[test]
fn an_octal_game_may_have_any_name() {
    for name in ["take", "split", "k", "i", "n", "min"] {
        assert_eq!(
            solve_cleanly(&format!("game {name}\noctal \"0.77\"\nask period()")),
            ["(12, 71)"],
            "{name}"
        );
    }
}
