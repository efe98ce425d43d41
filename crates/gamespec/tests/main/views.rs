//! `table`, `tree`, `explain` and `picture`.

use crate::support::{STONES, run_on_game, solve_to_json};

const TWO_HEAPS: &str =
    "state a, b\nstart (2, 3)\nmove left(k in 1..a): a -= k\nmove right(k in 1..b): b -= k\n";

#[test]
fn views_match_their_records() {
    run_on_game(STONES, "table", &[]).assert_matches_record("commands/table-row");
    run_on_game(TWO_HEAPS, "table", &[]).assert_matches_record("commands/table-grid");
    run_on_game(STONES, "tree", &["--depth", "2"]).assert_matches_record("commands/tree");
    run_on_game(STONES, "tree", &["--strategy"]).assert_matches_record("commands/tree-strategy");
    run_on_game(STONES, "explain", &[]).assert_matches_record("commands/explain-en");
    run_on_game(STONES, "explain", &["--lang", "ru"]).assert_matches_record("commands/explain-ru");
}

#[test]
fn a_table_as_csv_has_the_labels() {
    let csv = run_on_game(TWO_HEAPS, "table", &["--format", "csv"]).expect_success();
    assert_eq!(csv, "a \\ b,0,1,2,3\n0,L0,W1,W1,W1\n1,W1,L1,W2,W2\n2,W1,W2,L2,W3\n");
}

#[test]
fn csv_writes_its_caption_to_stderr() {
    let nim = "state heaps[3]\nstart [1, 2, 3]\nmove take(i in 0..2, k in 1..heaps[i]): heaps[i] -= k";
    let run = run_on_game(nim, "table", &["--format", "csv"]);
    run.assert_stderr(0, "heaps[2] = 3");
    assert_eq!(run.stdout.lines().count(), 3);
}

#[test]
fn each_format_is_written() {
    for (command, format, expected) in [
        ("table", "md", "| **L1** |"),
        ("table", "svg", "<svg "),
        ("tree", "dot", "n0 -> n1"),
        ("tree", "svg", "data-position=\"(6)\""),
        ("explain", "text", "take(1)"),
    ] {
        assert!(
            run_on_game(STONES, command, &["--format", format]).expect_success().contains(expected),
            "{command} {format}"
        );
    }
}

#[test]
fn broken_rules_show_nothing() {
    for command in ["table", "tree", "explain"] {
        let run = run_on_game("state n\nstart 6\nmove when n > 1: n /= 2", command, &[]);
        run.assert_stderr(1, "inexact-division");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_broken_question_is_reported_beside_the_view() {
    let run = run_on_game(format!("{STONES}ask nothing"), "table", &[]);
    run.assert_stderr(1, "unknown-name");
    assert!(run.stdout.contains("W3"));
}

#[test]
fn a_pool_has_a_picture_and_no_tree() {
    let pool = "pool coin\noutcome heads: staked = 10, chance = 50%\noutcome tails: staked = 90\n";
    assert!(run_on_game(pool, "picture", &["--format", "svg"]).expect_success().contains("heads"));
    run_on_game(pool, "tree", &[]).assert_stderr(1, "unsupported");
}

#[test]
fn a_board_is_drawn_for_people_and_written_out_for_programs() {
    let game = "state board[2, 3] in {empty, First, Second} = empty\n\
                move put(c in 0..2) when board[0, c] == empty: board[0, c] = to_move\n\
                ask next(start)[:1]\nassert all(over(p) for p in next(start))";
    let run = run_on_game(game, "solve", &[]);
    assert!(run.stdout.contains("⇒ [(F··/···, to_move = Second)]"), "{}", run.stdout);
    run.assert_stderr(1, "p = (F··/···, to_move = Second)");
    let block = &solve_to_json(game, &[])["blocks"][0];
    assert_eq!(block["starts"][0]["position"], "([[empty, empty, empty], [empty, empty, empty]])");
    assert_eq!(
        block["asks"][0]["value"][0],
        "([[First, empty, empty], [empty, empty, empty]], to_move = Second)"
    );
}

#[test]
fn the_finished_parts_of_a_sum_are_left_out() {
    let game = "game row\nstate n\nstart 3\nmove hit(i in 0..n - 1) -> row(i) + row(n - 1 - i)";
    let tree = run_on_game(game, "tree", &["--depth", "1"]).expect_success();
    assert!(tree.contains("hit(0) → row(2) ") && tree.contains("hit(1) → row(1) + row(1) "), "{tree}");
}

#[test]
fn views_follow_the_language_for_any_number_of_players() {
    let tree = run_on_game(STONES, "tree", &["--strategy", "--lang", "ru"]).expect_success();
    assert!(tree.contains("Ходит Первый.") && !tree.contains(" the "), "{tree}");
    for command in ["table", "tree", "explain"] {
        let text =
            run_on_game(format!("{STONES}players A, B, C"), command, &["--lang", "ru", "--from", "7"]).stdout;
        assert!(text.contains("Ходит A") || text.contains("игрок A"), "{text}");
        assert!(!text.contains(" the ") && !text.contains("safe"), "{text}");
    }
}

#[test]
fn a_solution_of_a_graph_names_each_position_once() {
    let graph = "start A\nposition A -> B\nposition B -> C\nposition C -> D\nposition D";
    let solution = run_on_game(graph, "explain", &[]).expect_success();
    for line in
        ["| B | L1 | wins on move 2 |", "First moves to B, which is lost", "| C | D | First has won |"]
    {
        assert!(solution.contains(line), "{line} is not in\n{solution}");
    }
}

#[test]
fn a_pursuit_names_its_points_and_enlarges_a_start_that_is_small() {
    let near =
        "pursuit near\npursuer p1: (4, 0)\npursuer p2: (-2, 4)\npursuer p3: (-2, -4)\nevader e1: (0, 0)";
    let far = "pursuit far\npursuer p1: (0, 1)\npursuer p2: (0, -1)\npursuer p3: (0, 2)\nevader e1: (3, 0)\nevader e2: (-3, 0)";
    for (game, is_enlarged) in [(near, false), (far, true)] {
        let picture = run_on_game(game, "picture", &["--format", "svg"]).expect_success();
        for text in [">p1<", ">p2<", ">p3<", ">e1<", " catches e"] {
            assert!(picture.contains(text), "{text} is not in\n{picture}");
        }
        assert_eq!(picture.contains("The start, enlarged."), is_enlarged);
    }
}
