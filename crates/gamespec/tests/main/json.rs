//! The output of `solve --json`.

use serde_json::json;

use crate::support::{STONES, run_on_game, solve_to_json};

#[test]
fn a_solved_game_has_every_documented_field() {
    let report = solve_to_json(STONES, &[]);
    let block = &report["blocks"][0];
    let summary = ["kind", "name", "positions", "complete"].map(|key| &block[key]);
    assert_eq!(json!(summary), json!(["game", "stones", 8, true]));
    let start = ["position", "label", "plies", "winning_moves"].map(|key| &block["starts"][0][key]);
    assert_eq!(json!(start), json!(["(7)", "W3", 5, ["take(1)"]]));
    assert!(block["facts"].is_object() && block["starts"][0]["facts"].is_object());
    assert_eq!(block["asks"], json!([{"line": 6, "name": "lost", "value": [0, 3, 6]}]));
    assert_eq!(block["asserts"], json!([{"line": 7, "holds": true}]));
    assert_eq!((&report["totals"], &report["diagnostics"]), (&json!([]), &json!([])));
}

#[test]
fn values_keep_their_types() {
    let question = "ask (-1, true, label(7), moves(1), next(1), winner(7), 2..4, (1, [2]))";
    let report = solve_to_json(format!("{STONES}{question}"), &[]);
    let expected = json!([-1, true, "W3", ["take(1)"], ["(0)"], "First", [2, 3, 4], [1, [2]]]);
    assert_eq!(report["blocks"][0]["asks"][1]["value"], expected);
}

#[test]
fn unknown_is_null() {
    let report = solve_to_json("start A\nposition A -> B\nask label(A)\nassert winning(A)", &[]);
    let block = &report["blocks"][0];
    let fields = [
        &block["complete"],
        &block["starts"][0]["label"],
        &block["asks"][0]["value"],
        &block["asserts"][0]["holds"],
    ];
    assert_eq!(json!(fields), json!([false, null, null, null]));
}

#[test]
fn an_oversized_answer_is_omitted() {
    let report = solve_to_json(format!("{STONES}ask [1..10**18]"), &[]);
    assert_eq!(
        report["blocks"][0]["asks"][1],
        json!({"line": 8, "name": null, "value": null, "too_long": true})
    );
}

#[test]
fn errors_are_in_the_object_and_columns_count_characters() {
    let run = run_on_game("\u{feff}ask \"ё\": нет\nstart A\nposition A\n", "solve", &["--json"]);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    let report = run.parse_json();
    let actual = ["code", "severity", "line", "column"].map(|key| &report["diagnostics"][0][key]);
    assert_eq!(json!(actual), json!(["unknown-name", "error", 1, 10]));
}
