//! The `play` command, with input from a pipe.

use crate::support::{CommandOutput, STONES, TestDirectory, run_on_game};

fn play_game(game: &str, options: &[&str], input: &str) -> CommandOutput {
    TestDirectory::with_files(&[("a.game", game.as_bytes())])
        .run_with_input(&[&["play", "a.game"], options].concat(), input)
}

#[test]
fn a_whole_game_with_every_command() {
    let input = "undo\ntake(3)\n2\nhint\nundo\nhint\ntake( 1 )\nmoves\ntake 2\nhistory\n2\n1\nquit\n";
    play_game(STONES, &[], input).assert_matches_record("commands/play");
}

#[test]
fn a_board_is_drawn() {
    let game = "players X, O\nstate board[2, 2] in {empty, X, O} = empty\n\
                move put(r in 0..1, c in 0..1) when board[r, c] == empty: board[r, c] = to_move";
    play_game(game, &["--as", "o"], "put(1, 1)\n1\n").assert_matches_record("commands/play-board");
}

#[test]
fn the_solver_plays_winning_moves() {
    let output = play_game(STONES, &["--as", "second"], "1\n1\n").expect_success();
    let moves: Vec<_> = output.lines().filter(|line| line.starts_with("First plays")).collect();
    assert_eq!(
        moves,
        ["First plays `take(1)` → (6).", "First plays `take(2)` → (3).", "First plays `take(2)` → (0)."]
    );
}

#[test]
fn the_user_can_move_for_everyone() {
    let output = play_game(STONES, &["--as", "all", "--from", "4"], "2\n1\n").expect_success();
    assert!(
        output.contains("First plays `take(2)` → (2).") && output.contains("Second plays `take(1)` → (1)."),
        "{output}"
    );
}

#[test]
fn a_number_selects_the_position_in_a_numbered_graph() {
    let output =
        play_game("start 0\nposition 0 -> 2, 1\nposition 1\nposition 2\n", &[], "1\n").expect_success();
    assert!(output.contains("First moves to 1."), "{output}");
}

#[test]
fn a_number_selects_the_only_parameter() {
    let game = "state n\nstart 9\nmove take(k in {0, 2, 3}) when k <= n: n -= k + 1";
    let output = play_game(game, &[], "1\n2\n").expect_success();
    assert!(
        output.contains("`1` is not a legal move") && output.contains("First plays `take(2)`"),
        "{output}"
    );
}

#[test]
fn invalid_play_requests_are_rejected() {
    play_game(STONES, &["--as", "Carol"], "").assert_stderr(2, "First, Second");
    play_game("state n\nstart 3\nmove m -= 1", &[], "").assert_stderr(1, "unknown-name");
    run_on_game(STONES, "play", &[]).assert_stderr(2, "must be in a file");
}
