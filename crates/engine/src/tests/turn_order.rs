//! Rules whose moves keep the turn. With one player, every move does.

use std::sync::Arc;

use gamespec_model::{Game, Rules, Schema, State, StateSchema};

use crate::testing::*;
use crate::*;

/// The game ends with a win for the player to move at 0 and a loss at 1. The checker requires two players, so one
/// is removed afterwards.
fn create_one_player_game() -> Game {
    let text = "state n\nstart 301\nmove n -= 2\nmove when n % 10 == 0: n -= 3\n\
                end when n == 0: to_move wins\nend when n == 1: to_move loses";
    let game = parse_game(text).unwrap();
    let players = game.rules.state_schema.players[..1].to_vec();
    let state_schema =
        Arc::new(StateSchema { players, impartial: false, ..StateSchema::clone(&game.rules.state_schema) });
    let schema = Arc::new(Schema { state_schema: state_schema.clone(), ..Schema::clone(&game.schema) });
    Game { schema, rules: Arc::new(Rules { state_schema, ..Rules::clone(&game.rules) }), ..game }
}

/// An even heap is won by steps of 2. An odd heap has only those steps, and is lost.
fn assert_solved(heap: i64, bounds: OutcomeBounds) {
    let outcome = if heap % 2 == 0 { Outcome::Win } else { Outcome::Loss };
    assert_eq!(
        (bounds.get_outcome(), bounds.get_plies()),
        (Some(outcome), Some(heap as u64 / 2)),
        "heap {heap}"
    );
}

fn create_state(heap: i64) -> State {
    State { cells: [heap].into_iter().collect(), turn: 0 }
}

#[test]
fn table_refuses_kernels_and_packed_forms_and_honours_the_turn() {
    let game = create_one_player_game();
    let compiled = CompiledGame::with_tuning(&game.schema, &game.rules, EAGER);
    let table = compiled.solve_table(&OutcomeObjective, &[create_state(300)], LIMITS, &NoMonitor).unwrap();
    assert!(!table.space().is_packed());
    (0..298).for_each(|heap| assert_solved(heap, table.get_bounds(&create_state(heap)).unwrap()));
}

#[test]
fn on_demand_solver_honours_the_turn() {
    let mut solver = TestSolver::new(&create_one_player_game(), OutcomeObjective, EAGER, LIMITS);
    for heap in [200].into_iter().chain(0..300) {
        assert_solved(
            heap,
            solver.solve_state(&create_state(heap), &|bounds: &OutcomeBounds| bounds.is_exact()).unwrap(),
        );
    }
}
