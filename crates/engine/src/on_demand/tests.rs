//! Compares range solves with solving state by state.

use fastrand::Rng;
use itertools::iproduct;

use super::*;
use crate::testing::*;
use crate::{OutcomeBounds, OutcomeObjective};

/// Returns whether a range solve succeeded.
fn compare_range_solve(rng: &mut Rng) -> bool {
    let text = generate_heap_game(rng).replace(", Z", "");
    let game = parse_game(&text).unwrap();
    let limits = Limits { thread_count: rng.usize(1..4), ..LIMITS };
    let [mut reference, mut eager] =
        [INTERPRETED, EAGER].map(|tuning| TestSolver::new(&game, OutcomeObjective, tuning, limits));
    let (turn, query) = (rng.u8(..2), |bounds: &OutcomeBounds| bounds.is_exact());
    for (a, b) in iproduct!(1..rng.i64(5..24), rng.i64(0..4)..rng.i64(8..24)) {
        let state = State { cells: [a, b, 0].into_iter().collect(), turn };
        let expected = reference.solve_state(&state, &query).ok();
        if expected.is_some_and(|bounds| !bounds.is_exact()) {
            break;
        }
        assert_eq!(eager.solve_state(&state, &query).ok(), expected, "{state:?} of\n{text}");
        // A fault ends a question.
        if expected.is_none() {
            break;
        }
    }
    eager.solver.graph.range_table.is_some()
}

#[test]
fn range_solves_match_solving_state_by_state() {
    let range_solve_count = run_seeds(40, compare_range_solve);
    assert!((8..40).contains(&range_solve_count), "{range_solve_count} of 40 questions had a range solve");
}
