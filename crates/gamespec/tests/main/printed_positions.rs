//! `--from` accepts every form in which a position is printed.

use crate::support::{run_on_game, solve_to_json};

const MARKS: &str = "players Red, Blue\nstate board[2, 3] in {empty, Red, Blue} = empty\nstate passes = 0\n\
    move put(r in 0..1, c in 0..2) when board[r, c] == empty: board[r, c] = to_move\n";
const PINS: &str = "state pins[5] = true\nmove hit(i in 0..4) when pins[i]: pins[i] = false\n";
const HEAPS: &str =
    "state a, b\nstart (2, 2)\nmove when to_move == First and a > 0: a -= 1\nmove when b > 0: b -= 1\n";
const GRAPH: &str = "start A\nposition A -> B\nposition B -> C\nposition C: First wins\n";
const SPLITS: &str = "game row\nstate n\nstart 4\nmove hit(i in 0..n - 1) -> row(i) + row(n - 1 - i)\n";

/// Returns the output of `ask`, which follows `game`, after `⇒`.
fn print_answer(game: &str, question: &str, options: &[&str]) -> String {
    let output = run_on_game(format!("{game}ask {question}"), "solve", options);
    assert_eq!(output.status, 0, "{output:#?}");
    output.stdout.rsplit("⇒ ").next().unwrap().lines().next().unwrap().to_owned()
}

#[test]
fn a_printed_position_is_read_back() {
    for (game, expected) in [
        (MARKS, "(R··/···, 0, to_move = Blue)"),
        (PINS, "(·■■■■)"),
        (HEAPS, "(1, 2, to_move = Second)"),
        (GRAPH, "(B, to_move = Second)"),
    ] {
        assert_eq!(print_answer(game, "next(start)[:1]", &[]), format!("[{expected}]"));
        assert_eq!(print_answer(game, "[start]", &["--from", expected]), format!("[{expected}]"));
        // JSON writes boards as lists.
        let report = solve_to_json(game, &["--from", expected]);
        let position = report["blocks"][0]["starts"][0]["position"].as_str().unwrap();
        assert_eq!(print_answer(game, "[start]", &["--from", position]), format!("[{expected}]"));
    }
}

#[test]
fn a_printed_sum_is_read_back() {
    let tree = run_on_game(SPLITS, "tree", &["--depth", "1"]).expect_success();
    assert!(tree.contains("→ row(1) + row(2) "), "{tree}");
    let tree = run_on_game(SPLITS, "tree", &["--from", "row(1) + row(2)"]).expect_success();
    assert!(tree.starts_with("row(1) + row(2) "), "{tree}");
}

#[test]
fn fields_may_be_named_and_a_board_typed_with_full_stops() {
    assert_eq!(print_answer(HEAPS, "[start]", &["--from", "b = 5, a = 1 + 2"]), "[(3, 5)]");
    assert_eq!(print_answer(MARKS, "[start]", &["--from", "R../..B"]), "[(R··/··B, 0)]");
    assert_eq!(print_answer(MARKS, "[start]", &["--from", "passes = 2, board = RBR/BRB"]), "[(RBR/BRB, 2)]");
}

#[test]
fn a_wrong_board_or_field_is_named() {
    for position in ["R··/··", "R··", "X··/···"] {
        run_on_game(MARKS, "solve", &["--from", position])
            .assert_stderr(2, "`board` is drawn as 2 rows of 3 marks");
    }
    run_on_game(HEAPS, "solve", &["--from", "a = 1, c = 2"]).assert_stderr(2, "has no field called `c`");
}
