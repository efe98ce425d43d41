//! An edit changes only the parts of the model that it concerns, so nothing else is solved again.

use crate::support::{compile_game, compile_question};

const TEXT: &str = "game heaps
const T = 77
state a, b
start (7, 1)
def total() = a + b
def twice(x) = 2 * x
def unused(x) = x
def far(p) = plies(p) > twice(2)
move add(k in 1..2): a += k
move double: b = twice(b)
end when any(total() >= limit for limit in [T]): last_mover wins
strategy even: leave a == b
ask 1
ask far(heaps(1, 2)) and wins_with(even, 1, 2)";

#[track_caller]
fn edit_text(from: &str, to: &str) -> String {
    assert!(TEXT.contains(from));
    TEXT.replace(from, to)
}

/// Edits that concern neither the rules nor the last question.
const UNRELATED_EDITS: &[(&str, &str)] = &[
    ("const T = 77", "# the target\n\nconst T = 70 + 7  # or more"),
    ("ask 1", "ask twice([1]) == [unused(1)]\nassert twice(3) == 6"),
    ("start (7, 1)", "start (7, s) for s in 1..twice(3)"),
    ("def unused(x) = x", "const U = twice(4)"),
    ("even, 1, 2)", "even, 1, 2)\ngame other\nstate n\nmove m -> heaps(n, n)"),
    ("twice", "doubled"),
    ("limit", "goal"),
];

#[test]
fn rules_stay_equal() {
    let renames =
        [("add(k in 1..2): a += k", "put(j in 1..2): a = a + j"), ("double:", "grow:"), ("heaps", "piles")];
    for (from, to) in UNRELATED_EDITS
        .iter()
        .chain(&renames)
        .chain(&[("leave a == b", "play double"), ("> twice(2)", "> 0")])
    {
        assert_eq!(compile_game(&edit_text(from, to)).rules, compile_game(TEXT).rules, "{from} → {to}");
    }
    assert_eq!(compile_game("state a\nmove a += 1").rules, compile_game("state куча\nmove куча += 1").rules);
}

#[test]
fn rules_change_with_what_they_use() {
    for (from, to) in
        [("77", "78"), ("2 * x", "3 * x"), ("last_mover wins", "last_mover loses"), ("a, b", "b, a")]
    {
        assert_ne!(compile_game(&edit_text(from, to)).rules, compile_game(TEXT).rules, "{from} → {to}");
    }
}

#[test]
fn a_question_stays_equal() {
    for (from, to) in UNRELATED_EDITS.iter().chain(&[("77", "78"), ("a += k", "a += 2 * k")]) {
        assert_eq!(compile_question(&edit_text(from, to)), compile_question(TEXT), "{from} → {to}");
    }
}

#[test]
fn a_question_changes_with_what_it_uses() {
    for (from, to) in
        [("2 * x", "3 * x"), ("a == b", "a != b"), ("heaps(1, 2)", "heaps(2, 1)"), ("a, b", "a, b in 0..99")]
    {
        assert_ne!(compile_question(&edit_text(from, to)), compile_question(TEXT), "{from} → {to}");
    }
}
