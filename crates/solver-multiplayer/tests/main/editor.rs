//! Hints, hovers, facts and the picture.

use expect_test::{Expect, expect};
use gamespec_model::Anchor;
use gamespec_plugin::{HoverTarget, Shape, View};
use itertools::Itertools;

use crate::random::generate_games;
use crate::support::{NIM, TestFile, format_shapes};

fn assert_start_hints(text: &str, expected: Expect) {
    let hints = TestFile::new(text).create_client().dispatcher.build_report().hints;
    let of_starts = hints.iter().filter(|hint| matches!(hint.anchor, Anchor::Start(_)));
    expected.assert_eq(&of_starts.map(|hint| format!("{}\n", hint.note.text)).join(""));
}

#[test]
fn hints_when_one_player_loses() {
    assert_start_hints(
        &format!("{NIM}start (2, 2)\nstart (1, 2)\nstart (3, 5)\nstart (0, 0)"),
        expect![[r#"
        B is safe alone; A or C loses
        A and B are safe alone; C loses · play right(2) → (1, 0)
        nobody is safe alone; anyone may lose
        over: A has lost
    "#]],
    );
}

#[test]
fn hints_when_one_player_wins() {
    assert_start_hints(
        &format!(
            "{NIM}end when stuck: last_mover wins\nstart (0, 4)\nstart (1, 1)\nstart (1, 2)\nstart (2, 2)"
        ),
        expect![[r#"
            A can force a win · play right(4) → (0, 0)
            B can force a win
            nobody is safe alone; B or C wins
            nobody is safe alone; anyone may win
        "#]],
    );
}

#[test]
fn hints_with_draws_cycles_and_undeclared_positions() {
    assert_start_hints(
        "players A, B, C\nstart trust\nstart ring\nstart even\nstart gap\nstart blank
         position trust -> choice\nposition choice -> fair, spite\nposition fair: C loses\nposition spite: C wins
         position ring -> ring, spite\nposition even -> tie, spite\nposition tie: draw
         position gap -> fair, blank",
        expect![[r#"
            B can force a win; with best play C loses
            C can force a win; play can repeat
            A and C can each avoid losing; with best play it is a draw · play tie
            A can force a win; the rest is unknown · play fair
            unknown
        "#]],
    );
}

#[test]
fn the_hover_on_a_start() {
    let hover = TestFile::new(&format!("{NIM}start (2, 2)"))
        .create_client()
        .dispatcher
        .describe_target(&HoverTarget::Part(Anchor::Start(0)));
    expect![[r#"
        In `(2, 2)`, A is to move; B is safe alone; A or C loses.
        A | nothing | wins or loses
        B | a win | wins
        C | nothing | wins or loses
        If all play their best, A or C loses. It depends on how players choose between moves that are equally good for them.
        After `left(1)`, `left(1)`, `right(2)`: A loses.
        After `left(2)`, `right(2)`: C loses.
        A and B | anyone | anyone
        A and C | B or C | nobody
        B and C | anyone | A
        left(1) | (1, 2) | B, C safe | guarantees nothing
        left(2) | (0, 2) | B safe | guarantees nothing
        right(1) | (2, 1) | B, C safe | guarantees nothing
        right(2) | (2, 0) | B safe | guarantees nothing
    "#]].assert_eq(&format_shapes(&hover));
}

#[test]
fn facts_of_a_start() {
    let report = TestFile::new(&format!("{NIM}start (2, 2)")).create_client().dispatcher.build_report();
    expect!["sure_winners: [B]; safe_players: [B]; possible_winners: [A, B, C]; possible_losers: [A, C]"]
        .assert_eq(&report.starts[0].facts.iter().map(|(name, value)| format!("{name}: {value}")).join("; "));
}

#[test]
fn the_picture() {
    let picture = TestFile::new(&format!("{NIM}start (2, 2)"))
        .create_client()
        .dispatcher
        .build_view(&View::Picture)
        .unwrap();
    expect![[r#"
        `(2, 2)`, A to move: B is safe alone; A or C loses
        Whom can a team make win?
        A: no | yes | yes
        B: yes | yes | yes
        C: no | no | no
        A + B: yes | yes | yes
        A + C: no | yes | yes
        B + C: yes | yes | yes
        Whom can a team make lose?
        A: no | no | no
        B: yes | no | no
        C: no | no | no
        A + B: yes | yes | yes
        A + C: no | no | no
        B + C: yes | no | no
        If all play their best, A or C loses. It depends on how players choose between moves that are equally good for them.
        None  (2, 2) A to move
        Some(0) left(1) (1, 2) B to move
        Some(1) left(1) (0, 2) C to move
        Some(2) right(2) (0, 0) A loses
        Some(0) left(2) (0, 2) B to move
        Some(4) right(2) (0, 0) C loses
    "#]].assert_eq(&format_shapes(&picture));
}

#[test]
fn the_solver_plays_for_its_best_equilibrium_when_nothing_is_sure() {
    let file = TestFile::new(
        "players A, B, C\nstart p\nposition p -> lost, hope\nposition lost -> later\nposition later -> last\nposition last: A loses
         position hope -> spite, fair\nposition spite: C wins\nposition fair: C loses",
    );
    let view =
        file.create_client().dispatcher.build_view(&View::Play { from: None, path: Vec::new() }).unwrap();
    assert!(matches!(&view[0], Shape::PlayState(turn) if turn.best == Some(1)), "{view:?}");
}

#[test]
fn a_whole_search_leaves_nothing_unknown_in_the_summary_or_the_picture() {
    let mut whole = 0;
    for (game, mut rng) in generate_games(150) {
        let limit = rng.bool().then(|| format!("limit {}", rng.usize(1..20)));
        let text = game.to_text() + limit.as_deref().unwrap_or_default();
        let file = TestFile::new(&text);
        let (report, picture) = (
            file.create_client().dispatcher.build_report(),
            file.create_client().dispatcher.build_view(&View::Picture),
        );
        if report.complete && report.positions.is_some() {
            let words = format_shapes(&report.summary) + &format_shapes(&picture.unwrap());
            assert!(!words.contains("unknown") && !words.contains("| ?"), "{words}in\n{text}");
            whole += 1;
        }
    }
    assert!(whole > 50, "{whole}");
}

#[test]
fn recommended_move_leaves_a_cycle_when_distances_are_unknown() {
    let text = "players A, B, C\nstart s\nposition s -> r1, w1, missing\nposition r1 -> r2\nposition r2 -> s
                position w1 -> w2\nposition w2 -> w3\nposition w3 -> w4, missing\nposition w4 -> w5
                position w5 -> w6\nposition w6: A wins";
    assert_start_hints(
        text,
        expect![[r#"
        A can force a win; play can repeat · play w1, or 1 other move
    "#]],
    );
}

#[test]
fn a_strategy_is_tried_for_whoever_can_force_a_win() {
    let file = TestFile::new(&format!(
        "{NIM}end when stuck: last_mover wins\nstart (1, 1)\nstrategy any_move: leave true"
    ));
    assert!(
        format_shapes(&file.create_client().dispatcher.build_report().summary[..])
            .contains("`any_move`: wins for B from (1, 1).")
    );
}

#[test]
fn a_family_counts_its_unknown_starts() {
    assert_start_hints(
        "players A, B, C\nstart p for p in {s, t}\nposition s: A wins\nposition t -> missing",
        expect![[r#"
            2 starts: A is sure to win from 1; unknown for 1
        "#]],
    );
}
