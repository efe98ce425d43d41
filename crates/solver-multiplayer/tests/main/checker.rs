//! Verifies the solver's guarantees and moves against the rules alone.

use gamespec_model::State;
use gamespec_plugin::{Shape, View};

use crate::naive::{NaiveSolver, get_payoff};
use crate::random::generate_games;
use crate::support::{TestFile, create_state};

struct Claim {
    /// For each player: 1 for a sure win, 0 for a sure draw, -1 for nothing.
    guarantees: Vec<i8>,
    /// The index of the move that the solver plays.
    best: Option<usize>,
}

fn list_claims(file: &TestFile, rules: &NaiveSolver) -> Vec<Claim> {
    let client = file.create_client();
    let claim = |state: &State| {
        let [sure, safe] =
            ["sure_winners", "safe_players"].map(|function| client.query_players(function, state).unwrap());
        let guarantee = |player| i8::from(sure.contains(&player)) - i8::from(!safe.contains(&player));
        let view = client
            .dispatcher
            .build_view(&View::Play { from: Some(file.create_position(state)), path: Vec::new() })
            .unwrap();
        let [Shape::PlayState(turn)] = &view[..] else { panic!("not a turn") };
        Claim { guarantees: (0..file.count_players()).map(guarantee).collect(), best: turn.best }
    };
    rules.states.iter().map(claim).collect()
}

fn verify_claims(rules: &NaiveSolver, claims: &[Claim]) -> Result<(), String> {
    for player in 0..rules.players {
        let value = |node: &usize| claims[*node].guarantees[usize::from(player)];
        let moves = |node: usize| rules.states[node].turn == player;
        let played = |node: usize| claims[node].best.and_then(|best| rules.children[node].get(best));
        for (node, children) in rules.children.iter().enumerate() {
            let expected = match rules.results[node] {
                Some(ending) => Some(get_payoff(ending, player)),
                None if moves(node) => {
                    children.iter().map(value).max().filter(|&most| played(node).map(value) == Some(most))
                }
                None => children.iter().map(value).min(),
            };
            if expected != Some(value(&node)) {
                return Err(format!(
                    "player {player} in {:?} does not follow from the moves",
                    rules.states[node]
                ));
            }
        }
        // A win or a loss must be reached in finitely many moves, so removing states in topological order must leave
        // none.
        let mut left: Vec<bool> = (0..claims.len()).map(|node| value(&node) != 0).collect();
        let peels = |node: usize, left: &[bool]| {
            let done = |child: &usize| !left[*child] && value(child) == value(&node);
            match (moves(node), value(&node)) {
                _ if rules.results[node].is_some() => true,
                (true, 1) => played(node).is_some_and(done),
                (false, -1) => rules.children[node].iter().any(done),
                _ => rules.children[node].iter().all(done),
            }
        };
        while let Some(node) = (0..left.len()).find(|&node| left[node] && peels(node, &left)) {
            left[node] = false;
        }
        if let Some(node) = left.iter().position(|&left| left) {
            return Err(format!("player {player} in {:?} goes round in circles", rules.states[node]));
        }
    }
    Ok(())
}

#[test]
fn the_solver_passes_and_a_tampered_claim_does_not() {
    for (game, mut rng) in generate_games(120) {
        let file = TestFile::new(&game.to_text());
        let rules = NaiveSolver::new(file.get_game(), game.states.clone());
        let mut claims = list_claims(&file, &rules);
        assert_eq!(verify_claims(&rules, &claims), Ok(()), "in\n{}", game.to_text());
        let node = rng.usize(..claims.len());
        let guarantee = &mut claims[node].guarantees[rng.usize(..usize::from(rules.players))];
        *guarantee = (*guarantee + rng.i8(2..=3)) % 3 - 1;
        assert!(verify_claims(&rules, &claims).is_err(), "in\n{}", game.to_text());
    }
}

#[test]
fn checker_rejects_a_winning_strategy_with_a_cycle() {
    let file = TestFile::new(
        "players A, B, C\nposition p -> q, won\nposition q -> r\nposition r -> p\nposition won: A wins",
    );
    let rules = NaiveSolver::new(file.get_game(), [create_state(&[0], 0)]);
    let mut claims = list_claims(&file, &rules);
    assert_eq!((verify_claims(&rules, &claims), claims[0].best), (Ok(()), Some(1)));
    claims[0].best = Some(0);
    assert!(verify_claims(&rules, &claims).unwrap_err().contains("circles"));
}
