//! Unsupported and unknown results, and explanations of false assertions.

use expect_test::{Expect, expect};

use crate::support::{NIM, TestFile};

fn assert_answers(text: &str, expected: Expect) {
    expected.assert_eq(&TestFile::new(text).format_answers());
}

#[test]
fn labels_are_refused() {
    assert_answers(
        &format!("{NIM}ask label(1, 2)\nask winning(1, 2)"),
        expect![[r#"
        unsupported: `label` is for games of two players, and `main` has 3
          help: ask `sure_winners`, `possible_winners` or `can_make_win` instead
        unsupported: `winning` is for games of two players, and `main` has 3
          help: ask `sure_winners`, `possible_winners` or `can_make_win` instead
    "#]],
    );
}

#[test]
fn two_players_and_sums_are_refused() {
    assert_answers(
        "state n\nmove one when n > 0: n -= 1\nask sure_winners(3)",
        expect![[r#"
        unsupported: `sure_winners` is for games of three or more players, and `main` has two
          help: ask `winner`, `winning` or `label` instead
    "#]],
    );
    assert_answers(
        &format!("game nim\n{NIM}ask sure_winners(nim(1, 2) + nim(1, 1))"),
        expect![[r#"
        unsupported: sums are for games of two players
    "#]],
    );
}

#[test]
fn a_cycle_is_named() {
    assert_answers(
        "players A, B, C\nstate n\nmove down when n > 0: n -= 1\nmove up when n == 2: n += 2
         ask possible_losers(6)\nask possible_losers(1)\nask sure_winners(6)\nask safe_players(6)",
        expect![[r#"
            unsupported: `possible_losers` needs every play to end, but from (6) play can run in a cycle
              help: the cycle goes from (4): C `down` → (3), A `down` → (2), B `up` → (4)
              help: `sure_winners`, `safe_players`, `can_make_win` and `can_make_lose` work with cycles
            [B]
            [B]
            [B, C]
        "#]],
    );
    assert_answers(
        "players A, B, C\nposition p -> q\nposition q -> r, p\nposition r\nask podium_winner(p)",
        expect![[r#"
            unsupported: `podium_winner` needs every play to end, but from p play can run in a cycle
              help: the cycle goes p → q → p
              help: `sure_winners`, `safe_players`, `can_make_win` and `can_make_lose` work with cycles
        "#]],
    );
}

#[test]
fn an_undeclared_position_is_named() {
    assert_answers(
        "players A, B, C\nposition p -> won, q\nposition q -> open\nposition won: A wins
         assert can_make_win([A], A, p)\nassert sure_winners(q) == []\nassert possible_winners(p) == [A]",
        expect![[r#"
            true
            undecided-assert: this claim is neither proved nor disproved: q depends on position open, which is not declared
              help: add a line such as `position open` or `position open -> ...`
            undecided-assert: this claim is neither proved nor disproved: p depends on position open, which is not declared
              help: add a line such as `position open` or `position open -> ...`
        "#]],
    );
}

#[test]
fn a_limit_is_named() {
    assert_answers(
        &format!("{NIM}limit 10\nask sure_winners(9, 9)\nask [sure_winners(9, 9), sure_winners(1, 1)]"),
        expect![[r#"
            unanalysed-position: the answer is unknown: the search stopped at the limit of 10 positions before position (9, 9) was settled
              help: `a` got as far as 0 and was still going; if it should stop, add a `when` condition or an `end` line
              help: to search further, write `limit 1_000`
            [?, [A, B]]
            unanalysed-position: the answer is unknown: the search stopped at the limit of 10 positions before position (9, 9) was settled
              help: `a` got as far as 0 and was still going; if it should stop, add a `when` condition or an `end` line
              help: to search further, write `limit 1_000`
        "#]],
    );
}

#[test]
fn a_fault_in_the_rules_gives_no_answer() {
    assert_answers(
        "players A, B, C\nstate n in 0..9\nmove two: n -= 2\nask sure_winners(5)",
        expect![[r#"
        out-of-range: `n` would be -1, outside 0..9, trying `two` in position (1, to_move = C)
          help: forbid the move there with `when`, or widen the range on the `state` line
          help: the shortest play to that position goes from (5): A `two` → (3), B `two` → (1)
    "#]],
    );
}

#[test]
fn a_false_claim_says_who_prevents_it() {
    assert_answers(
        &format!(
            "{NIM}assert can_make_lose([B, C], A, 1, 2)\nassert not can_make_lose([A, C], B, 2, 3)
             assert can_make_lose([A, B, C], B, 1, 2)\nassert can_make_win([B], B, 3, 3)"
        ),
        expect![[r#"
            false
            failed-assert: this claim is false: in (1, 2), A can avoid losing, beginning with `right(2)`
            false
            failed-assert: this claim is false: in (2, 3), A and C can make B lose, beginning with `right(1)`
            false
            failed-assert: this claim is false: in (1, 2), B loses in no play
            false
            failed-assert: this claim is false: in (3, 3), A and C can keep B from winning, beginning with `left(1)`
        "#]],
    );
}

#[test]
fn a_question_may_be_about_another_game() {
    assert_answers(
        &format!("game own\nstate n\nask possible_losers(nim(2, 2))\ngame nim\n{NIM}"),
        expect![[r#"
        [A, C]
    "#]],
    );
}
