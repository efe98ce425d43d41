//! `explain` on a file with questions.

use itertools::Itertools;

use crate::support::run_on_game;

const EXAM: &str = "\
text \"Two players grow a heap.\"
players Ann, Bob
state n
start s for s in 1..28
move n += 1
move n *= 2
end when n >= 29: last_mover wins
def list_starts(expected) = [s for s in 1..28 if label(s) == expected]
ask \"19\": min(s for s in 1..28 if any(label(p) == W1 for p in next(s)))
ask \"20. Where does Ann win on move 2?\": list_starts(W2)
ask \"21\": min(list_starts(L2))
";
const LONG_GAME: &str = "state n\nstart 95\nmove take(k in 1..9) when k <= n: n -= k\n";

fn explain_game(game: &str, options: &[&str]) -> String {
    run_on_game(game, "explain", options).expect_success()
}

fn list_lines<'t>(text: &'t str, prefix: &str) -> Vec<&'t str> {
    text.lines().filter_map(|line| line.strip_prefix(prefix)).collect_vec()
}

#[track_caller]
fn assert_contains(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

#[test]
fn each_question_has_its_positions_and_its_answer() {
    let text = explain_game(EXAM, &[]);
    assert_eq!(list_lines(&text, "Answer: "), ["8", "7, 13", "12"]);
    assert_eq!(list_lines(&text, "Let "), ["`s = 8`.", "`s = 7`.", "`s = 13`.", "`s = 12`."]);
    assert_contains(
        &text,
        &[
            "Two players grow a heap.",
            "Suppose that Ann plays `n *= 2` and leaves (16). Then Bob replies `n *= 2`, reaches (32) and wins.",
            "no first move by Ann ends the game with a win",
            "if Ann plays `n += 1` and leaves (13), Bob has no move that wins at once",
        ],
    );
    assert!(!text.contains("Table of positions"), "{text}");
    assert_contains(&explain_game(EXAM, &["--columns", "1..5"]), &["Table of positions"]);
    assert_eq!(list_lines(&explain_game(EXAM, &["--lang", "ru"]), "Ответ: "), ["8", "7, 13", "12"]);
}

#[test]
fn a_given_position_is_explained_in_place_of_the_questions() {
    let text = explain_game(EXAM, &["--from", "12"]);
    assert_contains(&text, &["Position (12)", "L0, Bob has won"]);
    assert!(!text.contains("Answer:"), "{text}");
}

#[test]
fn a_tree_expands_a_repeated_position_once() {
    let text = explain_game("state n\nstart 6\nmove take(k in 1..2) when k <= n: n -= k", &[]);
    assert_eq!(text.matches("`(3)` L1").count(), 2, "{text}");
    assert_eq!(text.matches("`(3)` L1, shown elsewhere in the tree").count(), 1, "{text}");
    assert_eq!(text.matches("`(2)`").count(), 1, "{text}");
}

#[test]
fn a_long_game_is_explained_by_a_pattern_or_a_verified_strategy() {
    let text =
        explain_game(&format!("{LONG_GAME}strategy greedy: play take(min(n, 9))\nask winner(start)"), &[]);
    assert_contains(&text, &["those in which `n` is a multiple of 10", "Answer: First"]);
    assert!(!text.contains("greedy") && !text.contains("on move 10 at the latest"), "{text}");
    let text = explain_game(&format!("{LONG_GAME}strategy tens: leave n % 10 == 0\nask label(start)"), &[]);
    assert_contains(
        &text,
        &["`strategy tens: leave n % 10 == 0`", "wins on move 10 at the latest", "Answer: W10"],
    );
}

#[test]
fn an_answer_without_reasoning_stands_alone() {
    let game = "state n\nstart 1\nlimit 100\nmove n += 1\nask 2 + 2\nask winning(start)\nask min(s for s in 1..3 if s > 5)";
    let text = explain_game(game, &[]);
    assert_contains(&text, &["Answer: 4", "Answer: unknown", "The question has no answer"]);
    assert!(!text.contains("Consider"), "{text}");
    let text = explain_game("state n\nstart 5000\nmove take(k in 1..n): n -= k\nask winning(start)", &[]);
    assert!(text.contains("Answer: yes") && !text.contains("Consider"), "{text}");
}
