//! Random games against the naive solver.

use std::collections::HashSet;
use std::fmt::Debug;

use fastrand::Rng;
use gamespec_model::{State, TerminalResult};
use itertools::Itertools;

use crate::naive::{NaiveSolver, get_payoff};
use crate::random::generate_games;
use crate::support::{Reply, TestFile, create_state};

/// The numbers of answers of each kind.
#[derive(Debug, Default)]
pub(crate) struct AnswerCounts {
    pub(crate) known: usize,
    pub(crate) unknown: usize,
    refused: usize,
}

impl AnswerCounts {
    #[track_caller]
    fn compare_answer<T: PartialEq + Debug>(
        &mut self,
        reply: Reply<T>,
        expected_values: Option<T>,
        about: impl Fn() -> String,
    ) {
        match reply {
            Reply::Unknown => self.unknown += 1,
            reply => {
                *if expected_values.is_some() { &mut self.known } else { &mut self.refused } += 1;
                assert_eq!(reply, expected_values.map_or(Reply::Refused, Reply::Known), "{}", about());
            }
        }
    }
}

/// Returns the state of `to` for the same position. Its graph may number the positions differently, or lack some.
fn translate_state(own: &State, from: &TestFile, to: &TestFile) -> Option<State> {
    if !from.get_game().schema.is_graph {
        return Some(own.clone());
    }
    let name = from.get_game().schema.state_schema.fields[0].domain.decode(own.cells[0]);
    Some(create_state(&[to.get_game().schema.state_schema.fields[0].domain.encode(&name)?], own.turn))
}

/// Queries every function of `file` for these states of `whole`, in random order and within one question. Each answer
/// must be unknown or equal that of the naive solver.
pub(crate) fn compare_with_naive(
    file: &TestFile,
    whole: &TestFile,
    states: &[State],
    rng: &mut Rng,
    text: &str,
    count: &mut AnswerCounts,
) {
    let naive = NaiveSolver::new(whole.get_game(), states.iter().cloned());
    let (sure, safe, equilibria, podiums) = (
        naive.list_guarantees(true),
        naive.list_guarantees(false),
        naive.compute_equilibria(),
        naive.compute_podiums(),
    );
    let mut aim = || {
        let team = (0..naive.players).filter(|_| rng.bool()).collect_vec();
        let (player, win) = (rng.u8(..naive.players), rng.bool());
        (naive.can_make(&team, player, win), team, player, win)
    };
    let aims = [aim(), aim(), aim()];
    let mut order = (0..states.len()).collect_vec();
    rng.shuffle(&mut order);
    let client = file.create_client();
    for node in order {
        let Some(state) = &translate_state(&states[node], whole, file) else { continue };
        let getting =
            |payoff| equilibria[node].as_ref().map(|endings| naive.list_players_with_payoff(payoff, endings));
        let truths = [
            ("sure_winners", Some(sure[node].clone())),
            ("safe_players", Some(safe[node].clone())),
            ("possible_winners", getting(1)),
            ("possible_losers", getting(-1)),
            ("podium_winner", podiums[node].as_ref().map(|podium| vec![podium[0]])),
        ];
        for (function, expected_values) in truths {
            count.compare_answer(client.query_players(function, state), expected_values, || {
                format!("{function} of {state:?} in\n{text}")
            });
        }
        for (expected_values, team, player, win) in &aims {
            let about = || format!("{team:?}, {player}, {win} of {state:?} in\n{text}");
            count.compare_answer(
                client.can_make(team, *player, *win, state),
                Some(expected_values[node]),
                about,
            );
        }
    }
}

#[test]
fn answers_equal_the_naive_solvers() {
    let mut count = AnswerCounts::default();
    for (game, mut rng) in generate_games(200) {
        let (text, file) = (game.to_text(), TestFile::new(&game.to_text()));
        compare_with_naive(&file, &file, &game.states, &mut rng, &text, &mut count);
    }
    assert!(count.unknown == 0 && count.known > 50_000 && count.refused > 2000, "{count:?}");
}

#[test]
fn the_order_of_the_moves_changes_no_answer_and_no_verdict() {
    let mut count = AnswerCounts::default();
    for (game, mut rng) in generate_games(100) {
        let text = game.with_moves_reordered(&mut rng).to_text();
        let (file, whole) = (TestFile::new(&text), TestFile::new(&game.to_text()));
        compare_with_naive(&file, &whole, &game.states, &mut rng, &text, &mut count);
        let verdict =
            |file: &TestFile| file.create_client().dispatcher.build_report().summary.into_iter().next();
        assert_eq!(verdict(&file), verdict(&whole), "in\n{text}");
    }
    assert!(count.unknown == 0 && count.known > 20_000, "{count:?}");
}

#[test]
fn a_limit_leaves_answers_unknown_and_never_wrong() {
    let mut count = AnswerCounts::default();
    for (game, mut rng) in generate_games(300) {
        let text = format!("{}limit {}", game.to_text(), rng.usize(1..20));
        let (file, asked) = (TestFile::new(&text), rng.choose_multiple(game.states, 6));
        compare_with_naive(&file, &file, &asked, &mut rng, &text, &mut count);
    }
    assert!(count.known > 5000 && count.unknown > 500, "{count:?}");
}

#[test]
fn an_undeclared_position_leaves_answers_unknown_and_never_wrong() {
    let mut count = AnswerCounts::default();
    for (game, mut rng) in generate_games(300) {
        let Some(partial) = game.with_a_position_undeclared(&mut rng).map(|game| game.to_text()) else {
            continue;
        };
        compare_with_naive(
            &TestFile::new(&partial),
            &TestFile::new(&game.to_text()),
            &game.states,
            &mut rng,
            &partial,
            &mut count,
        );
    }
    assert!(count.known > 5000 && count.unknown > 2000, "{count:?}");
}

/// Enumerates each combination of equilibria of the children, and then each move that is best against it.
fn list_tie_break_results(naive: &NaiveSolver, node: usize) -> Vec<TerminalResult> {
    if let Some(ending) = naive.results[node] {
        return vec![ending];
    }
    let below = naive.children[node].iter().map(|&child| list_tie_break_results(naive, child));
    let get_own_payoff = |ending: &TerminalResult| get_payoff(*ending, naive.states[node].turn);
    below
        .multi_cartesian_product()
        .flat_map(|after| after.into_iter().max_set_by_key(get_own_payoff))
        .unique()
        .collect()
}

#[test]
fn equilibria_are_those_found_by_trying_every_tie_break() {
    let mut ties = 0;
    for (game, _) in generate_games(200).step_by(2) {
        let file = TestFile::new(&game.to_text());
        let (naive, client) = (NaiveSolver::new(file.get_game(), game.states.clone()), file.create_client());
        for node in naive.compute_equilibria().iter().positions(Option::is_some) {
            let endings = HashSet::from_iter(list_tie_break_results(&naive, node));
            ties += usize::from(endings.len() > 1);
            for (function, payoff) in [("possible_winners", 1), ("possible_losers", -1)] {
                let reply = client.query_players(function, &naive.states[node]);
                assert_eq!(
                    reply,
                    Reply::Known(naive.list_players_with_payoff(payoff, &endings)),
                    "in\n{}",
                    game.to_text()
                );
            }
        }
    }
    assert!(ties > 300, "{ties}");
}
