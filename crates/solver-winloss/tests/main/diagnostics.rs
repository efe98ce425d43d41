use expect_test::{Expect, expect};

use crate::support::TestFile;

fn assert_findings(text: &str, expected: Expect) {
    expected.assert_eq(&TestFile::new(text).format_findings());
}

#[test]
fn unreachable_positions_and_values() {
    assert_findings(
        "start A\nposition A -> B\nposition B\nposition C -> B",
        expect![[r#"
        warning unreachable-position at Node(2): no start leads to position C
          help: add a move `-> C` to another position, or `start C`
          fix: Remove this position: write "" at Node(2)
    "#]],
    );
    assert_findings(
        "state n in 0..20\nstart 6\nmove when n > 0: n -= 2\nask label(8)\nask label(4)",
        expect![[r#"
        information unreachable-position at Field(0): no start leads to a position where `n` is 1, 3, 5, 7..20
        information unreachable-position: no start leads to position (8)
    "#]],
    );
    assert_findings(
        "state n\nstart 2\nmove when to_move == First: n -= 1\nassert reachable(1)",
        expect![[r#"
        error failed-assert: this claim is false: no start leads to (1) with First to move
        information unreachable-position: no start leads to position (1) with First to move
    "#]],
    );
}

#[test]
fn an_undeclared_position_is_named_and_does_not_hide_an_unreachable_one() {
    assert_findings(
        "start A\nposition A -> B, C\nposition B\nposition C -> D\nposition D -> X\nposition E
         assert winning(A)\nassert losing(C)\nask losing(C)\nassert reachable(E)",
        expect![[r#"
            warning unanalysed-position at Node(5): position X is not declared, so its label is unknown, and so is every label that depends on it
              help: add `position X -> ...` with its moves, or `position X` if it has none
              fix: Declare position X: add "position X" after None
            warning unreachable-position at Node(4): no declared move leads to E from a start
              help: add a move `-> E` to another position, or `start E`
              fix: Remove this position: write "" at Node(4)
            error undecided-assert: this claim is neither proved nor disproved: C depends on position X, which is not declared
              help: add a line such as `position X` or `position X -> ...`
            error undecided-assert: this claim is neither proved nor disproved: position X is not declared
              help: add a line such as `position X` or `position X -> ...`
        "#]],
    );
}

#[test]
fn the_blame_goes_to_the_undeclared_position_that_matters() {
    let text = "position A -> B, C\nposition B -> X, E\nposition E\nposition C -> D\nposition D -> F\nposition F -> Y\nassert winning(A)";
    assert!(TestFile::new(text).format_findings().contains("A depends on position Y, which is not declared"));
}

#[test]
fn a_limit_is_reported_once_and_nothing_is_called_unused() {
    assert_findings(
        "state n\nstart 7\nlimit 100\nmove n -= 1\nmove when n > 9: n = 0\nask winning(7)",
        expect![[r#"
            warning unanalysed-position at Start(0): the search stopped at the limit of 100 positions; who wins is known for 0 of the 100 positions found
              help: `n` got as far as -92 and was still going; if it should stop, add a `when` condition or an `end` line
              help: to search further, write `limit 1_000`
              fix: set the limit to 1000
        "#]],
    );
    assert_findings(
        "state n\nlimit 100\nmove n += 1\nask winning(7)",
        expect![[r#"
        information no-start at Header: `main` has no start, so only what the questions ask about is analysed, and nothing is checked for being unreachable
          help: add a line such as `start 10`
          fix: Add `start 10`: add "start 10" after Some(Field(0))
        warning unanalysed-position: the answer is unknown: the search stopped at the limit of 100 positions before position (7) was settled
          help: `n` got as far as 106 and was still going; if it should stop, add a `when` condition or an `end` line
          help: to search further, write `limit 1_000`
    "#]],
    );
}

#[test]
fn unused_and_idle_rules() {
    assert_findings(
        "state n\nstart 4\nmove halve when n > 0: n = ceil(n / 2)\nmove drop when n == 3: n = 0\nmove pass when n == 2\nend when n == 9: draw",
        expect![[r#"
            information endless-play at Start(0): position (4) is a draw by repetition: with best play, the game can go on for ever
              help: the cycle goes from (2): Second `pass` → (2)
              help: the way there goes from (4): First `halve` → (2)
            warning unused-rule at Move(1): the move `drop` is never legal in the 3 positions that play can reach
              help: check its condition and its ranges; no move is tried where an `end` line holds
              fix: Remove this move: write "" at Move(1)
            warning unused-rule at End(0): this `end` line never decides in the 3 positions that play can reach
              help: check its condition
              fix: Remove this line: write "" at End(0)
            warning idle-move at Move(0): the move `halve` changes nothing in position (1), so a player can use it to pass
              help: the shortest play to that position goes from (4): First `halve` → (2), Second `halve` → (1)
              help: if passing is not allowed, rule it out with `when`; if it is, write `move pass when ...`
        "#]],
    );
}

#[test]
fn a_drawn_end_is_not_endless_play() {
    assert_findings(
        "start A\nposition A -> B, C\nposition B: draw\nposition C -> D\nposition D",
        expect![[r#""#]],
    );
    assert_findings(
        "start A\nposition A -> E, B\nposition E: draw\nposition B -> C\nposition C -> B",
        expect![[r#"
            information endless-play at Start(0): position A is a draw by repetition: with best play, the game can go on for ever
              help: the cycle goes B → C → B
              help: the way there goes A → B
        "#]],
    );
}

#[test]
fn a_fault_comes_with_the_shortest_play_and_gives_no_labels() {
    let file =
        TestFile::new("state n\nstart 40\nmove when n > 0: n -= 1\nmove when n == 3: n /= 2\nask winning(1)");
    let (report, answer) = (file.compute_report(), file.compute_answers().remove(0));
    assert_eq!((report.starts.len(), report.hints.len(), answer.value), (0, 0, None));
    assert_eq!(report.findings, answer.findings);
    expect!["the shortest play to that position goes from (40): First `n -= 1` → (39), Second `n -= 1` → (38), First `n -= 1` → (37), Second `n -= 1` → (36), … 25 more moves …, Second `n -= 1` → (10), First `n -= 1` → (9), Second `n -= 1` → (8), First `n -= 1` → (7), Second `n -= 1` → (6), First `n -= 1` → (5), Second `n -= 1` → (4), First `n -= 1` → (3)"].assert_eq(&report.findings[0].help.last().unwrap().to_string());
}

#[test]
fn questions_without_an_answer() {
    assert_findings(
        "state n\nstart 2\nmove take(k in 1..2) when k <= n: n -= k\nend when stuck: draw
         ask plies(2)\nask after(take(2), 1)\nask [winner(p) for p in positions()]\nassert losing(2)\nassert not reachable(0)",
        expect![[r#"
            error no-value: (2) is a draw, so it has no number of moves left
              help: test `drawn` first
            error no-value: `take(2)` is not a legal move in position (1)
              help: the only legal move is `take(1)`
            error no-value: nobody in particular is to move in (0), so it has no winner
              help: `positions()` lists each position without a turn; ask `winning` or `losing` about it
            error failed-assert: this claim is false: in (2), First is to move, and neither player can force a win
            error failed-assert: this claim is false: a start leads to (0); the shortest play goes from (2): First `take(2)` → (0)
        "#]],
    );
}

#[test]
fn the_suggested_start_is_valid() {
    for rules in [
        "state n\nmove when n > 0: n -= 1",
        "state a, b in 1..5\nstate used = false\nmove when a > 1: a -= 1",
        "state heaps[2]\nstate last in {none, one} = none\nmove when heaps[0] > 0: heaps[0] -= 1",
        "position A -> B\nposition B",
    ] {
        let findings = TestFile::new(rules).compute_report().findings;
        let gamespec_plugin::QuickFix::Add { statement, .. } = &findings[0].fixes[0] else {
            panic!("{findings:?}")
        };
        assert!(
            TestFile::new(&format!("{rules}\n{statement}")).compute_report().starts[0].label.is_some(),
            "{statement}"
        );
    }
}

#[test]
fn a_higher_limit_is_not_advised_where_memory_bounds_the_work() {
    let mut file = TestFile::new(
        "limit 10**18\nstate n\nstart 0\nmove when sum(n % i for i in 1..100_000) >= 0: n += 1",
    );
    file.budget.memory = 4_000_000;
    let findings = file.format_findings();
    assert!(findings.contains("as many moves as its 4 MB of memory allow"), "{findings}");
    assert!(findings.contains("allow more memory") && !findings.contains("`limit"), "{findings}");
}
