//! Checks a game against the expectations in its comments.
//!
//! `# expect: CODE "text"` requires that diagnostic on its line, with the text in its message or help. `# may:
//! CODE` permits one. No other error or warning may occur, and every `assert` without an expectation must hold.

use gamespec_diagnostic::{Code, Severity};
use serde_json::Value;

use crate::support::run_on_game;

struct Expectation<'a> {
    required: bool,
    code: &'a str,
    text: &'a str,
}

fn parse_expectation(line: &str) -> Option<Expectation<'_>> {
    let split_after = |prefix, required| line.split_once(prefix).map(|(_, rest)| (rest.trim(), required));
    let (rest, required) = split_after("# expect: ", true).or_else(|| split_after("# may: ", false))?;
    let (code, quoted) = rest.split_once(' ').unwrap_or((rest, ""));
    Some(Expectation { required, code, text: quoted.split('"').nth(1).unwrap_or("") })
}

fn iterate_array<'a>(object: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    object[key].as_array().unwrap().iter()
}

fn join_message_and_help(diagnostic: &Value) -> String {
    let texts = [&diagnostic["message"]].into_iter().chain(iterate_array(diagnostic, "help"));
    texts.map(|text| text.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Returns whether an error or warning is reported as information, which satisfies no expectation.
fn is_downgraded(diagnostic: &Value) -> bool {
    let is_error_or_warning =
        |code: &Code| diagnostic["code"] == code.name() && code.severity() != Severity::Information;
    diagnostic["severity"] == "information" && Code::ALL.iter().any(is_error_or_warning)
}

/// Returns a description of each difference between the results of `game` and its expectations.
pub(crate) fn list_mismatches(game: &str) -> Vec<String> {
    let run = run_on_game(game, "solve", &["--json"]);
    let Ok(report) = serde_json::from_str::<Value>(&run.stdout) else {
        return vec![format!("no report: {}", run.stderr)];
    };
    let mut mismatches = Vec::new();
    // The empty line after the last line break can get a diagnostic too.
    for (line, number) in game.split('\n').zip(1..) {
        let expectation = parse_expectation(line);
        let (matching, others): (Vec<_>, Vec<_>) = iterate_array(&report, "diagnostics")
            .filter(|diagnostic| diagnostic["line"] == number && !is_downgraded(diagnostic))
            .partition(|diagnostic| {
                expectation.as_ref().is_some_and(|expectation| diagnostic["code"] == expectation.code)
            });
        for other in others.into_iter().filter(|other| other["severity"] != "information") {
            mismatches.push(format!(
                "line {number}: unexpected {}: {}",
                other["code"],
                join_message_and_help(other)
            ));
        }
        let mut assertions =
            iterate_array(&report, "blocks").flat_map(|block| iterate_array(block, "asserts"));
        match expectation {
            Some(Expectation { required: true, code, text })
                if !matching.iter().any(|actual| join_message_and_help(actual).contains(text)) =>
            {
                mismatches.push(format!("line {number}: no {code} with \"{text}\""));
            }
            None if line.starts_with("assert")
                && !assertions.any(|assertion| assertion["line"] == number && assertion["holds"] == true) =>
            {
                mismatches.push(format!("line {number}: the claim does not hold"));
            }
            _ => {}
        }
    }
    if run.status
        != i32::from(
            iterate_array(&report, "diagnostics").any(|diagnostic| diagnostic["severity"] == "error"),
        )
    {
        mismatches.push(format!("exit status {}", run.status));
    }
    mismatches
}

/// `games` yields the name and the text of each game.
#[track_caller]
pub(crate) fn assert_expectations(games: impl IntoIterator<Item = (String, String)>) {
    let failures: Vec<_> = games
        .into_iter()
        .flat_map(|(name, game)| {
            list_mismatches(&game).into_iter().take(5).map(move |mismatch| format!("{name}: {mismatch}"))
        })
        .collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn wrong_expectations_are_detected() {
    let count_mismatches = |assertion: &str| {
        list_mismatches(&format!("state n\nstart 1\nmove when n > 0: n -= 1\n{assertion}")).len()
    };
    assert_eq!(count_mismatches("assert winning(1)"), 0);
    assert_eq!(count_mismatches("assert losing(1)  # expect: failed-assert \"false\""), 0);
    assert_eq!(count_mismatches("assert losing(1)  # may: failed-assert"), 0);
    assert_eq!(count_mismatches("assert losing(1)"), 2);
    assert_eq!(count_mismatches("assert winning(1)  # expect: failed-assert"), 1);
    assert_eq!(count_mismatches("assert losing(1)  # expect: failed-assert \"other words\""), 1);
}
