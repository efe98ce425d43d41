//! The phrases of moves in the output of commands.

use crate::support::{TestDirectory, run_on_game, solve_to_json};

const GAME: &str = r#"const MAX = 2
state n
start 4
move take(k in 1..MAX) f"remove {k} <b>*of*</b> {MAX}" when k <= n: n -= k
ask winning_moves(start)
"#;

#[test]
fn solutions_and_trees_show_phrases() {
    let solution = run_on_game(GAME, "explain", &["--format", "text"]).expect_success();
    let (reasoning, _) = solution.split_once("Answer: take(1)").unwrap();
    assert!(reasoning.contains("“remove 1 <b>*of*</b> 2”") && !reasoning.contains("take("), "{solution}");
    let tree = run_on_game(GAME, "tree", &[]).expect_success();
    assert!(tree.contains("remove 2 <b>*of*</b> 2 → (2)") && !tree.contains("take("), "{tree}");
}

#[test]
fn a_phrase_is_not_markup() {
    for format in ["md", "html"] {
        let solution = run_on_game(GAME, "explain", &["--format", format]).expect_success();
        let sentence = solution.lines().find(|line| line.contains("“remove 1")).unwrap();
        assert!(!sentence.contains("<b>"), "{sentence}");
    }
}

#[test]
fn answers_keep_the_source_form() {
    let report = solve_to_json(GAME, &[]).to_string();
    assert!(report.contains("take(1)") && !report.contains("remove"), "{report}");
}

#[test]
fn each_part_of_a_sum_has_the_phrases_of_its_game() {
    let game = "game a\nstate n\nstart 1\nmove \"first\" when n > 0: n -= 1\n\
                game b\nstate n\nmove \"second\" when n > 0: n -= 1";
    let tree = run_on_game(game, "tree", &["--from", "a(1) + b(1)"]).expect_success();
    assert!(tree.contains("first in a(1)") && tree.contains("second in b(1)"), "{tree}");
}

#[test]
fn a_fault_in_a_phrase_names_the_move() {
    let game = "state n\nstart 2\nmove take(k in 1..2) f\"{[7, 8][k]}\" when k <= n: n -= k";
    run_on_game(game, "tree", &[]).assert_stderr(1, "in the phrase of the move `take(2)`");
}

#[test]
fn play_accepts_a_phrase_or_the_source_form() {
    let game =
        "state n\nstart 9\nmove big \"-4\" when n > 3: n -= 4\nmove small \"Take one\" when n > 0: n -= 1";
    let output = TestDirectory::with_files(&[("a.game", game.as_bytes())])
        .run_with_input(&["play", "a.game", "--as", "all"], "take one\nsmall\n-4\n")
        .expect_success();
    for played in ["`Take one` → (8)", "`Take one` → (7)", "`-4` → (3)"] {
        assert!(output.contains(played), "{output}");
    }
}
