use std::collections::{BTreeMap, BTreeSet};

use expect_test::expect;
use gamespec_model::{Anchor, Host, State, Value};

use crate::naive::{self, ExactValue};
use crate::random::generate_games;
use crate::support::TestFile;

const STONES: &str = "state n\nmove take(k in 1..3) when k <= n: n -= k\n";

/// The positions from which `player` wins by making only moves that `fit`, as a least fixed point.
fn list_naive_wins(
    file: &TestFile,
    states: &[&State],
    player: u8,
    fits: impl Fn(&State) -> bool,
) -> BTreeSet<State> {
    let graph: BTreeMap<_, _> =
        states.iter().map(|&state| (state, naive::list_moves(file.get_game(), state))).collect();
    let mut won = BTreeSet::new();
    loop {
        let wins = |state: &&&State| match &graph[**state] {
            (Some(ending), _) => ending.is_won_by(player) == Some(true),
            (None, moves) => {
                let mut allowed = moves
                    .iter()
                    .map(|(_, child)| child)
                    .filter(|child| state.turn != player || fits(child))
                    .peekable();
                allowed.peek().is_some() && allowed.all(|child| won.contains(child))
            }
        };
        let more: BTreeSet<State> = states.iter().filter(wins).map(|&state| state.clone()).collect();
        if more == won {
            return won;
        }
        won = more;
    }
}

#[test]
fn strategies_agree_with_a_naive_check_in_any_order_of_asking() {
    let mut counts = [0; 2];
    for (mut rng, text) in generate_games(200).skip(1).step_by(2) {
        let modulus = rng.i64(2..5);
        let text = format!(
            "{text}strategy simple: leave (a + b) % {modulus} != 1\nstrategy informed: leave losing(main(a, b, to_move = to_move))"
        );
        let file = TestFile::new(&text);
        let labels = naive::solve_naively(file.get_game(), [file.get_start()]);
        let mut states: Vec<&State> = labels.keys().collect();
        rng.shuffle(&mut states);
        let solvers = file.create_dispatcher();
        for (strategy, player) in
            file.get_game().strategies.iter().flat_map(|strategy| [(strategy, 0), (strategy, 1)])
        {
            let won = list_naive_wins(&file, &states, player, |state| match strategy.index {
                0 => (state.cells[0] + state.cells[1]) % modulus != 1,
                _ => matches!(labels[state], ExactValue::Loss(_)),
            });
            for &state in &states {
                let function = if state.turn == player { "wins_with" } else { "second_wins_with" };
                let found =
                    solvers.call(function, &[Value::Strategy(strategy.clone()), file.create_value(state)]);
                assert_eq!(
                    found,
                    Ok(Value::Bool(won.contains(state))),
                    "{function}({}, {state:?}) in\n{text}",
                    strategy.name
                );
                counts[usize::from(won.contains(state))] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_failure_shows_the_shortest_line_and_the_move_that_would_have_won() {
    let file = TestFile::new(&format!(
        "{STONES}start 11
         strategy greedy: play take(min(n, 3))
         strategy fours: play take(n % 4)
         strategy fives: leave n % 5 == 0
         assert wins_with(greedy, 11)
         assert wins_with(fours, 8)
         assert wins_with(fives, 9)
         assert not second_wins_with(fours, 8)"
    ));
    expect![[r#"
        error failed-assert: this claim is false: `greedy` fails for First: the game ends in (0), and Second has won
          help: the line of play that beats it goes from (11): First `take(3)` → (8), Second `take(2)` → (6), First `take(3)` → (3), Second `take(3)` → (0)
          help: its first move that gives up the win is `take(3)` → (3), in (6)
          help: in (6), `take(2)` → (4) would have won
        error failed-assert: this claim is false: `fours` fails for First: it names `take(0)` in (8), where that is not a legal move
          help: no strategy would do: First cannot force a win from (8)
        error failed-assert: this claim is false: `fives` fails for First: no move from (9) leaves a position that fits
          help: in (9), `take(1)` → (8) would have won
        error failed-assert: this claim is false: with `fours`, Second wins from (8) against every reply
    "#]].assert_eq(&file.format_findings());
}

#[test]
fn play_that_can_go_on_for_ever_is_a_failure() {
    let file = TestFile::new(
        "state n\nstart 1\nmove take: n -= 1\nmove pass\nend when n == 0: last_mover wins\nstrategy lazy: leave true\nassert wins_with(lazy, 1)",
    );
    assert!(file.format_findings().contains("in (1), `take` → (0) would have won"));
    let file = TestFile::new(
        "start A\nposition A -> B, C\nposition B -> A\nposition C\nstrategy round: play B\nassert wins_with(round, A)",
    );
    expect![[r#"
        error failed-assert: this claim is false: `round` fails for First: play comes back to A, so it can go on for ever
          help: the line of play that beats it goes A → B → A
          help: in A, `C` would have won
    "#]].assert_eq(&file.format_findings());
}

#[test]
fn a_strategy_that_runs_away_is_unknown() {
    let file = TestFile::new(
        "state n\nlimit 100\nmove up: n += 1\nstrategy climb: play up\nask wins_with(climb, 0)",
    );
    assert_eq!(file.format_answers(), ["?"]);
    assert!(
        file.format_findings()
            .contains("following strategy `climb` from (0) takes more than the 200 positions")
    );
}

#[test]
fn a_long_check_may_ask_about_positions() {
    let file = TestFile::new(&format!(
        "{STONES}strategy best: play winning_moves(n)[0]\nask wins_with(best, 12_001)\nask wins_with(best, 4)"
    ));
    assert_eq!(file.format_answers(), ["true", "?"]);
    assert!(file.format_findings().contains("when strategy `best` looks at position (4)"));
}

#[test]
fn a_failure_names_the_first_of_several_mistakes() {
    // The strategy gives up a forced win in 0 and in 2. In between, the opponent misses the winning `detour`.
    let file = TestFile::new(
        "state n
         start 0
         move finish when n in {0, 2}: n = 9
         move step when n < 9: n = 9 if n == 3 else n + 1
         move detour when n == 1: n = 5
         strategy blind: play step
         assert wins_with(blind, 0)",
    );
    expect![[r#"
        error failed-assert: this claim is false: `blind` fails for First: the game ends in (9), and Second has won
          help: the line of play that beats it goes from (0): First `step` → (1), Second `step` → (2), First `step` → (3), Second `step` → (9)
          help: its first move that gives up the win is `step` → (1), in (0)
          help: in (0), `finish` → (9) would have won
    "#]].assert_eq(&file.format_findings());
}

#[test]
fn with_an_unknown_winner_the_hint_tries_each_player() {
    let file = TestFile::new(
        "state a, b
         start (400, 400)
         limit 5000
         move left(k in 1..2) when k <= a: a -= k
         move right(k in 1..2) when k <= b: b -= k
         strategy mirror: leave a == b
         strategy never: leave false",
    );
    let hints = file.compute_report().hints;
    let get_text = |anchor| hints.iter().find(|hint| hint.anchor == anchor).unwrap().note.text.to_string();
    assert_eq!(get_text(Anchor::Start(0)), "? · unknown");
    assert_eq!(get_text(Anchor::Strategy(0)), "wins for Second from (400, 400)");
    assert_eq!(get_text(Anchor::Strategy(1)), "fails for every player from (400, 400)");
}
