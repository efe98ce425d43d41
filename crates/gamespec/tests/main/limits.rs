//! A file that exceeds a limit gets an error or a sound partial answer.

use itertools::Itertools;
use serde_json::Value;

use crate::support::{get_repository_root, run_on_game, solve_to_json};

const TAKE: &str = "state n\nmove take(k in 1..n): n -= k\n";

fn generate_lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|k| line(k) + "\n").collect()
}

/// Returns the line and message of each error. Panics unless all are `too-large`.
#[track_caller]
fn list_too_large_errors(report: &Value) -> Vec<(u64, &str)> {
    let errors = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
    errors
        .inspect(|error| assert_eq!(error["code"], "too-large", "{error}"))
        .map(|error| (error["line"].as_u64().unwrap(), error["message"].as_str().unwrap()))
        .collect()
}

#[track_caller]
fn assert_too_large(text: &str, reason: &str) {
    let report = solve_to_json(text, &["--memory", "1GB"]);
    assert!(
        matches!(list_too_large_errors(&report)[..], [(_, message)] if message.contains(reason)),
        "{report}"
    );
}

#[test]
fn text_over_a_limit_is_rejected() {
    assert_too_large(&format!("ask {}1{}", "(".repeat(100_000), ")".repeat(100_000)), "100 brackets");
    assert_too_large(&format!("ask {}", ["1"; 100_000].join("+")), "200 operations");
    assert_too_large(&format!("state {}", "я".repeat(201)), "200 characters");
    assert_too_large(&",".repeat(gamespec_syntax::MAX_FILE_TOKENS + 1), "names, numbers and signs");
    assert_too_large("state b[10**6, 10**6]", "4,096 values");
}

#[test]
fn a_shared_list_counts_at_each_occurrence() {
    const DEEP: &str = "[[[0] * 3000] * 3000] * 3000";
    let rules = "state n\nmove m(x in [[[[1]]]]): n -= 1\n";
    assert_too_large(&format!("ask {DEEP}"), "10 million items");
    assert_too_large(&format!("{rules}ask m({DEEP})"), "10 million items");
    assert_too_large(&format!("{rules}const M = m({DEEP})"), "10 million items");
    assert_too_large(
        &format!("state n\nstart 1\nmove m(x in [{DEEP}]) when n > 0: n -= 1"),
        "10 million items",
    );
    assert_too_large(&format!("game g\n{TAKE}ask [sum(g(k) for k in 1..300)] * 100_000"), "10 million items");
}

#[test]
fn lists_from_solvers_count_towards_the_item_limit() {
    let wide = "state b[4096]\nmove set(i in 0..9): b[i] = 1\n";
    assert_too_large(&format!("{wide}ask [next([0] * 4096) for k in 1..1000]"), "10 million items");
    assert_too_large(
        &format!("{wide}const P = main([0] * 4096)\nask [P.b for k in 1..3000]"),
        "10 million items",
    );
}

#[test]
fn evaluation_stops_after_repeated_limit_errors() {
    let report =
        solve_to_json(format!("ask 1\n{}", generate_lines(100, |k| format!("ask [{k}] * 10**9"))), &[]);
    let errors = list_too_large_errors(&report);
    assert_eq!(errors.iter().map(|(line, _)| *line).collect_vec(), [2, 3, 4, 5, 6]);
    assert!(errors[4].1.contains("from here on"));
    assert_eq!(report["blocks"][0]["asks"][0]["value"], 1);
}

#[test]
fn the_total_size_of_answers_is_bounded() {
    let run = run_on_game(generate_lines(100, |k| format!("ask [{k}] * 6_000_000")), "check", &[]);
    run.assert_stderr(1, "the earlier answers hold over 10 million values");
    run.assert_stderr(1, "<stdin>:3:");
}

#[test]
fn a_file_cannot_raise_the_memory_cap() {
    let report = solve_to_json("state n\nstart 0\nlimit 10**18\nmove n += 1", &["--memory", "20MB"]);
    assert_eq!(report["blocks"][0]["starts"][0]["label"], Value::Null);
    assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains("20 MB of memory"), "{report}");
}

#[test]
fn a_slow_strategy_exhausts_the_limit() {
    let game = "state n\nstart 900\nlimit 1000\nmove when n > 0: n -= 1\n";
    let holds = |work| {
        let assertion = format!("strategy s: leave sum(1..{work}) > 0\nassert second_wins_with(s, start)");
        solve_to_json(format!("{game}{assertion}"), &[])["blocks"][0]["asserts"][0]["holds"].clone()
    };
    assert_eq!([holds(1), holds(100_000)], [Value::Bool(true), Value::Null]);
}

#[test]
fn a_huge_limit_does_not_prolong_the_search_for_a_period() {
    let report = solve_to_json("octal \"0.007\"\nlimit 10**18\nask grundy(10**18)", &["--memory", "1MB"]);
    assert_eq!(report["blocks"][0]["asks"][0]["value"], Value::Null);
    assert_eq!(report["diagnostics"][1]["code"], "unanalysed-position", "{report}");
}

#[test]
fn documented_limits_match_the_constants() {
    use gamespec_model::limits::*;
    use gamespec_syntax::*;
    let limits = [
        ("Size of a file", MAX_FILE_BYTES >> 20),
        ("Tokens in a file", MAX_FILE_TOKENS),
        ("Tokens in a statement", MAX_STATEMENT_TOKENS),
        ("Statements", MAX_STATEMENTS),
        ("Blocks", MAX_BLOCKS),
        ("Broken statements", MAX_ERRORS),
        ("Characters in a name", MAX_NAME_LENGTH),
        ("Placeholders", MAX_PLACEHOLDERS),
        ("Characters in the value", MAX_TEXT_LENGTH),
        ("Characters in the phrase", MAX_PHRASE_LENGTH),
        ("Brackets", MAX_BRACKET_DEPTH),
        ("Operations", MAX_DEPTH),
        ("The same", MAX_EXPANDED_DEPTH),
        ("Values in a position", MAX_STATE_CELLS),
        ("Players", MAX_PLAYERS),
        ("Values in a tuple", MAX_TUPLE_ITEMS),
        ("Lists and tuples", MAX_TYPE_DEPTH),
        ("Items", MAX_LIST_ITEMS),
        ("Bits", MAX_FRACTION_BITS as usize),
        ("Steps of a constant", MAX_CONSTANT_STEPS as usize),
        ("Steps of all", MAX_FILE_STEPS as usize),
        ("Steps to list", MAX_POSITION_STEPS as usize),
        ("Steps of the phrase", MAX_PHRASE_STEPS as usize),
        ("Steps of a question", MAX_QUESTION_STEPS as usize),
        ("Further steps", STEPS_PER_LISTED_POSITION as usize),
        ("Questions and blocks", MAX_OVERRUNS),
        ("Positions", DEFAULT_MAX_POSITIONS as usize),
    ];
    let page = std::fs::read_to_string(get_repository_root().join("docs/limits.md")).unwrap();
    let rows = page.lines().filter_map(|row| row.strip_prefix("| ")?.split_once(" | "));
    let documented = rows.filter(|(description, _)| *description != "What").map(|(description, value)| {
        let (name, _) = limits.iter().find(|(name, _)| description.starts_with(name)).expect(description);
        (*name, value.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap())
    });
    assert_eq!(documented.dedup().collect_vec(), limits);
}

#[test]
fn the_deepest_rules_fit_on_the_stack() {
    let defs = generate_lines(120, |k| format!("def f{k}(x) = sum(f{}(x) for i in 0..0)", k - 1));
    let rules = "state n\nstart 300\nmove when n > 0: n = f120(n) - 1\nask f120(3), grundy(5)";
    let report = solve_to_json(format!("def f0(x) = x\n{defs}{rules}"), &[]);
    assert_eq!(report["blocks"][0]["starts"][0]["label"], "L150", "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_among_wide_positions_stays_within_its_memory() {
    use std::process::{Command, Stdio};
    let script = r#"ulimit -v 1000000; exec "$0" solve --json --memory 200MB --threads 2 -"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gamespec")]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let report = crate::support::CommandOutput::capture(
        &mut shell,
        "state b[1024] = 0\nmove add(i in 0..1023): b[i] += 1",
    )
    .parse_json();
    assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains("200 MB of memory"), "{report}");
}
