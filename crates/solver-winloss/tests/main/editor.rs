//! Hints, patterns and hovers.

use expect_test::{Expect, expect};
use gamespec_model::Anchor;
use gamespec_plugin::{HoverTarget, QuickFix, Shape};
use itertools::Itertools;

use crate::random::generate_games;
use crate::support::{TestFile, format_shapes};

const STONES: &str = "players Petya, Vanya\nstate n\nmove take(k in 1..2) when k <= n: n -= k\n";

fn assert_hints(text: &str, expected: Expect) {
    let hints = TestFile::new(text).compute_report().hints;
    expected.assert_eq(
        &hints.iter().map(|hint| format!("{:?}: {}\n", hint.anchor, hint.note.text)).sorted().join(""),
    );
}

fn assert_hover(text: &str, anchor: Anchor, expected: Expect) {
    expected.assert_eq(&format_shapes(
        &TestFile::new(text).create_dispatcher().describe_target(&HoverTarget::Part(anchor)),
    ));
}

#[test]
fn hints_with_one_start() {
    assert_hints(
        &format!(
            "{STONES}move halve when n == 4: n = 2\nstart 7\nstrategy threes: leave n % 3 == 0\nstrategy one: play take(1)"
        ),
        expect![[r#"
            Header: 8 positions: 5 won, 3 lost
            Move(0): wins from the start: take(1)
            Move(1): not legal at the start
            Start(0): W3 · play take(1) → (6)
            Strategy(0): wins for Petya from (7)
            Strategy(1): fails for Petya from (7)
        "#]],
    );
}

#[test]
fn hints_with_a_family_of_starts() {
    assert_hints(
        &format!(
            "{STONES}start n for n in 1..30\nstart 33\nstrategy threes: leave n % 3 == 0\nstrategy one: play take(1)"
        ),
        expect![[r#"
            Field(0): lost when n % 3 == 0 (holds for n up to 33)
            Header: 34 positions: 22 won, 12 lost
            Start(0): 30 starts, for Petya: 20 won, 10 lost
            Start(1): L11 · every move loses: Vanya wins
            Strategy(0): wins from all 31 starts, for the side that can
            Strategy(1): wins from 1 of 31 starts; fails from (2)
        "#]],
    );
}

#[test]
fn hints_in_a_graph() {
    assert_hints(
        "start A\nposition A -> B, C\nposition B -> D\nposition C -> X\nposition D -> E\nposition E\nposition F: draw",
        expect![[r#"
            Header: at least 6 positions: 2 won, 2 lost, 2 unknown
            Node(0): W · play B
            Node(1): L1 · every move loses: the opponent wins
            Node(2): ? · unknown
            Node(3): W1 · play E
            Node(4): L0 · over: the player to move has lost
            Node(5): draw · over
            Start(0): W · play B
        "#]],
    );
    assert_hints(
        "start A\nposition A -> B, C\nposition B -> C\nposition C: Second wins",
        expect![[r#"
        Header: 4 positions: 2 won, 2 lost
        Node(0): First to move: L1 · every move loses: Second wins
        Node(1): Second to move: W1 · play C
        Node(2): First to move: L0 · over: First has lost; Second to move: W0 · over: Second has won
        Start(0): L1 · every move loses: Second wins
    "#]],
    );
}

#[test]
fn a_round_that_is_not_proved_is_not_shown() {
    assert_hints(
        "start A\nposition A -> B, X\nposition B -> C\nposition C -> D\nposition D",
        expect![[r#"
        Header: at least 5 positions: 2 won, 2 lost, 1 unknown
        Node(0): W · play B
        Node(1): L1 · every move loses: the opponent wins
        Node(2): W1 · play D
        Node(3): L0 · over: the player to move has lost
        Start(0): W · play B
    "#]],
    );
}

#[test]
fn hovers() {
    let text = format!("{STONES}start 7");
    assert_hover(
        &text,
        Anchor::Start(0),
        expect![[r#"
        `(7)` is W3. Petya, to move, wins on move 3.
        take(1) | (6) | L2 | wins on move 3
        take(2) | (5) | W2 | loses on move 2
        Petya take(1) (6), Vanya take(1) (5), Petya take(2) (3), Vanya take(1) (2), Petya take(2) (0); Petya has won
    "#]],
    );
    assert_hover(
        &text,
        Anchor::Field(0),
        expect![[r#"
        L0 W1 W1 L1 W2 W2 L2 W3
    "#]],
    );
    assert_hover(
        &text,
        Anchor::Move(0),
        expect![[r#"
        Of the 8 positions that play can reach, this move is legal in 7 and wins in 5.
        It wins from n = 1, 2, 4, 5, 7.
    "#]],
    );
    assert_hover(
        &format!("{STONES}end when stuck: last_mover loses\nstart 2"),
        Anchor::Start(0),
        expect![[r#"
        `(2)` is W1. Petya, to move, wins in round 1.
        take(1) | (1) | L1 | wins in round 1
        take(2) | (0) | W0 | loses at once
        Petya take(1) (1), Vanya take(1) (0); Petya has won
    "#]],
    );
}

#[test]
fn a_position_with_very_many_moves_has_a_short_hover_with_the_winning_one() {
    let file = TestFile::new(
        "state n\nstart 5000\nmove take(k in 1..n) when n == 5000: n -= k\nmove when n > 0 and n < 5000: n = 0",
    );
    let text = format_shapes(&file.create_dispatcher().describe_target(&HoverTarget::Part(Anchor::Start(0))));
    assert!(text.lines().count() < 30 && text.contains("take(5000) | (0) | L0 | wins at once"), "{text}");
}

#[test]
fn a_large_family_has_a_short_summary_and_a_full_list() {
    let report = TestFile::new(&format!("{STONES}start n for n in 1..3000")).compute_report();
    assert_eq!(report.starts.len(), 3000);
    assert_eq!(report.starts[2998].winning_moves, Some(vec!["take(2)".into()]));
    assert!(format_shapes(&report.summary).len() < 2000);
}

/// The pattern's hint, once all that it offers has been seen to be valid and true.
fn find_pattern(text: &str) -> Option<String> {
    let hint = TestFile::new(text)
        .compute_report()
        .hints
        .into_iter()
        .find(|hint| hint.anchor == Anchor::Field(0))?;
    for offer in &hint.offers {
        let QuickFix::Add { statement, .. } = offer else { panic!("{offer:?}") };
        let values = TestFile::new(&format!("{text}\n{statement}")).format_answers();
        assert_eq!(
            values,
            if statement.starts_with("assert") { &["true"][..] } else { &[] },
            "{text}\n{statement}"
        );
    }
    Some(hint.note.text.to_string())
}

#[test]
fn patterns() {
    let games = [
        "state n\nstart 20\nmove take(k in 1..2) when k <= n: n -= k",
        "state n\nstart 60\nmove take(k in {1, 3, 4}) when k <= n: n -= k",
        "state n\nstart 40\nmove take(k in 1..2) when k <= n: n -= k\nmove halve when n > 0 and n % 2 == 0: n /= 2",
        "state n\nstart 0\nmove add(k in 1..4): n += k\nend when n >= 50: last_mover wins",
        "state n\nstart 30_000\nmove take(k in 1..2) when k <= n: n -= k",
        "state n\nstart 210_000\nmove take(k in 1..2): n -= k\nend when n == -4: last_mover loses\nend when n <= -30: last_mover wins",
        "state a, b\nstart (9, 7)\nmove left(k in 1..a): a -= k\nmove right(k in 1..b): b -= k",
        "state a, b\nstart (9, 9)\nmove left(k in 1..a): a -= k\nmove right(k in 1..b): b -= k\nend when stuck: to_move wins",
        "state h[3]\nstart [3, 4, 5]\nmove take(i in 0..2, k in 1..h[i]): h[i] -= k",
        "state a, b\nstart (20, 20)\nmove l(k in 1..a): a -= k\nmove r(k in 1..b): b -= k\nmove d(k in 1..min(a, b)): a -= k; b -= k",
        "state n\nstart 30_000\nmove take(k in 1..2) when k <= n: n -= k\nmove when n == 24_000: n = 0",
    ];
    expect![[r#"
        lost when n % 3 == 0 (holds for n up to 20)
        lost when n % 7 in {0, 2} (holds for n up to 60)
        lost when n % 3 == 1 and at 0, 3, but not at 1, 4 (holds for n up to 40)
        lost when n % 5 == 0 (holds for n up to 53, until the game is over)
        lost when n % 3 == 0 (holds for n up to 20000)
        lost when n % 3 == 0 (holds for n from 0 to 20000)
        lost when a == b (holds for (a, b) up to (9, 7))
        lost when a == b and at (0, 1), (1, 0), but not at (0, 0), (1, 1) (holds for a, b up to 9)
        lost when xor(h[0], h[1], h[2]) == 0 (holds for (h[0], h[1], h[2]) up to (3, 4, 5))
        none
        none
    "#]]
    .assert_eq(&games.map(|text| find_pattern(text).unwrap_or("none".into()) + "\n").concat());
}

#[test]
fn what_a_pattern_offers_is_true_in_random_games() {
    let found = generate_games(300).skip(1).step_by(2).filter_map(|(_, text)| find_pattern(&text)).count();
    assert!(found >= 10, "{found}");
}

#[test]
fn what_was_not_looked_at_is_not_passed_off_as_counted() {
    let file =
        TestFile::new(&format!("{STONES}start n for n in 0..10_004\nstrategy threes: leave n % 3 == 0"));
    assert!(
        format_shapes(&file.compute_report().summary)
            .contains("wins from 10,000 of 10,005 starts; not decided for 5.")
    );
    let hover = format_shapes(&file.create_dispatcher().describe_target(&HoverTarget::Part(Anchor::Move(0))));
    assert!(hover.starts_with("Of the 500 positions nearest the start,"), "{hover}");

    let targets = (1..=30).map(|target| target.to_string()).join(", ");
    let file = TestFile::new(&format!("start 0\nposition 0 -> {targets}\nposition 1"));
    let Shape::Table(moves) =
        &file.create_dispatcher().describe_target(&HoverTarget::Part(Anchor::Start(0)))[1]
    else {
        panic!()
    };
    assert!(moves.caption.as_ref().unwrap().to_string().contains("Winning moves in all: at least 1."));
}

#[test]
fn a_pattern_does_not_count_a_finished_draw_as_unfinished() {
    let text = "state n\nstart 0\nmove add(k in 1..4): n += k\nend when n == 53: draw\nend when n >= 50: last_mover wins";
    assert!(
        format_shapes(&TestFile::new(text).compute_report().summary)
            .contains("Of the 50 unfinished positions")
    );
}

#[test]
fn a_repeated_start_gives_each_move_one_hint() {
    let hints = TestFile::new(&format!("{STONES}start 7\nstart 7")).compute_report().hints;
    assert_eq!(hints.iter().filter(|hint| hint.anchor == Anchor::Move(0)).count(), 1);
}

#[test]
fn in_misere_play_no_text_counts_the_moves_of_a_winner_who_never_moves() {
    let file = TestFile::new(
        "state n\nstart 1\nmove take(k in 1..2) when k <= n: n -= k\nend when stuck: last_mover loses",
    );
    let mut shapes =
        file.compute_view(gamespec_plugin::View::Explain { from: None, range: Default::default() });
    shapes.extend(file.compute_report().hints.into_iter().flat_map(|hint| hint.note.details));
    let format_in = |locale| format!("{:?}", gamespec_plugin::localized::localize_shapes(&shapes, locale));
    let [english, russian] = gamespec_diagnostic::Locale::ALL.map(format_in);
    assert!(english.contains("Second wins in round 1"), "{english}");
    assert!(!english.contains("on move") && !english.contains("answer"), "{english}");
    assert!(russian.contains("Второй выигрывает в первом раунде"), "{russian}");
    assert!(!russian.contains("первым ходом") && !russian.contains("Отвечает"), "{russian}");
}
