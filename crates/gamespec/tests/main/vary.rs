//! The `--vary` option of `solve`.

use itertools::Itertools;
use serde_json::json;

use crate::support::{STONES, run_on_game, solve_to_json};

const GAME: &str = "\
const MAX_TAKE = 2
const SIZE = 7
const UNUSED = 0
state n
start SIZE
move take(k in 1..MAX_TAKE) when k <= n: n -= k
ask \"label\": label(start)
ask 12 // (SIZE - 5) + UNUSED
assert winning(start)
";

#[test]
fn each_variant_equals_a_solve_with_set() {
    let output = run_on_game(
        GAME,
        "solve",
        &["--json", "--vary", "SIZE=4..8", "--vary", "MAX_TAKE=1..3", "--set", "UNUSED=1"],
    );
    assert_eq!((output.status, output.stderr.as_str()), (1, ""));
    let expected = (4..=8).cartesian_product(1..=3).map(|(size, max_take)| {
        let (size_option, max_take_option) = (format!("SIZE={size}"), format!("MAX_TAKE={max_take}"));
        let mut results =
            solve_to_json(GAME, &["--set", &size_option, "--set", &max_take_option, "--set", "UNUSED=1"]);
        results["constants"] = json!({"SIZE": size, "MAX_TAKE": max_take});
        results
    });
    assert_eq!(output.parse_json(), json!({"variants": expected.collect_vec()}));
}

#[test]
fn each_variant_has_a_row_and_the_first_error_is_shown() {
    let output = run_on_game(GAME, "solve", &["--vary", "SIZE=4..6", "--format", "csv"]);
    let expected = "SIZE,label,line 8,line 9\n4,W2,-12,holds\n5,W2,\"no answer, because of an error\",holds\n6,L2,12,does not hold\n";
    assert_eq!(output.stdout, expected);
    output
        .assert_stderr(1, "Combinations with errors: 2 of 3. The first is SIZE=5:\nerror[division-by-zero]");
    output.assert_stderr(1, "A label is for");
}

#[test]
fn a_limit_gives_unknown_and_a_warning() {
    let game = "const SIZE = 1\nstate n\nstart SIZE\nmove when n > 0: n -= 1\nask winning(start)";
    let output = run_on_game(game, "solve", &["--vary", "SIZE=5000", "--limit", "10", "--format", "csv"]);
    assert_eq!(output.stdout, "SIZE,line 5\n5000,unknown\n");
    output.assert_stderr(0, "Diagnostics for SIZE=5000");
}

#[test]
fn invalid_variations_are_rejected_before_any_output() {
    for (options, expected) in [
        (&["--vary", "MOST"][..], "T=60..140"),
        (&["--vary", "MOST=3..1"], "T=60..140"),
        (&["--vary", "MOTS=1..3", "--json"], "`MOST`"),
        (&["--vary", "MOST=1..3", "--vary", "MOST=4"], "more than once"),
        (&["--vary", "MOST=1..3", "--set", "MOST=4"], "more than once"),
        (&["--vary", "MOST=-9223372036854775808..9223372036854775807"], "more than 10,000 combinations"),
    ] {
        let output = run_on_game(STONES, "solve", options);
        output.assert_stderr(2, expected);
        assert_eq!(output.stdout, "");
    }
    run_on_game("const T = 1\nstart A\nposition A", "solve", &["--vary", "T=1..2"])
        .assert_stderr(2, "ask label(start)");
}
