//! Compares each specialized solver with the general search in the interpreter.

use fastrand::Rng;
use gamespec_model::{TerminalResult, TurnRotation};

use super::*;
use crate::testing::*;
use crate::{Arena, BitsetFold, Edge, NodeId, Objective, OutcomeObjective, PackedObjective};

/// A fold of this many bits that hashes all of its inputs, so that a wrong child changes the result.
#[derive(Clone, Copy)]
struct HashFold(u32);

impl BitsetFold for HashFold {
    fn bit_count(&self) -> u32 {
        self.0
    }

    fn encode_terminal(&self, result: TerminalResult, player: u8) -> u32 {
        self.combine_union(player, gamespec_jit::code::encode_terminal_result(result).into())
    }

    fn combine_union(&self, player: u8, union: u32) -> u32 {
        let hash = (union ^ u32::from(player) << 3 ^ 0x55).wrapping_mul(0x9E37_79B9);
        1 << ((hash >> 8) % self.0) | 1 << ((hash >> 20) % self.0)
    }
}

impl Objective for HashFold {
    type Bounds = Option<u32>;

    fn evaluate_terminal(&self, result: TerminalResult, player: u8) -> Option<u32> {
        Some(self.encode_terminal(result, player))
    }

    fn evaluate_unexplored(&self) -> Option<u32> {
        None
    }

    fn combine_children<'a>(
        &self,
        player: u8,
        mut children: impl Iterator<Item = (Edge, &'a Option<u32>)>,
    ) -> Option<u32> {
        Some(self.combine_union(player, children.try_fold(0, |union, (_, &set)| Some(union | set?))?))
    }

    fn solve_component(&self, _: &Arena, _: &[NodeId], _: &mut [Option<u32>], _: &dyn ProgressMonitor) {}

    fn is_exact(&self, bounds: &Option<u32>) -> bool {
        bounds.is_some()
    }

    fn get_packed_form(&self, _: TurnRotation) -> Option<PackedObjective<Option<u32>>> {
        Some(PackedObjective {
            form: PackedForm::Bitset(Box::new(*self)),
            decoder: Box::new(|set, _| Some(set)),
        })
    }
}

/// Returns whether a specialized solver applied to the game in `text`.
fn compare_with_general_search(rng: &mut Rng, text: &str) -> bool {
    let game = parse_game(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let (limits, fold) = (Limits { thread_count: rng.usize(1..4), ..LIMITS }, HashFold(rng.u32(1..32)));
    match game.rules.state_schema.players.len() {
        2 => compare_tables(&game, &OutcomeObjective, limits, text),
        _ => compare_tables(&game, &fold, limits, text),
    }
}

fn compare_tables(
    game: &gamespec_model::Game,
    objective: &impl Objective<Bounds: PartialEq + std::fmt::Debug>,
    limits: Limits,
    text: &str,
) -> bool {
    let solve = |tuning, limits| {
        CompiledGame::with_tuning(&game.schema, &game.rules, tuning).solve_table(
            objective,
            &game.starts.concat(),
            limits,
            &NoMonitor,
        )
    };
    let Some(actual) = solve(EAGER, limits).ok().filter(|table| table.space().is_packed()) else {
        return false;
    };
    // The interpreter counts more work for the same positions.
    let expected = solve(INTERPRETED, Limits { max_positions: 100 * limits.max_positions, ..limits })
        .unwrap_or_else(|_| panic!("a fault was missed in\n{text}"));
    let [actual_summary, expected_summary] = [&actual, &expected].map(|table| {
        let space = table.space();
        (space.state_count(), space.coverage(), space.get_extent(), space.truncation(), table.counts())
    });
    assert_eq!(actual_summary, expected_summary, "{text}");
    let states: Vec<State> =
        (0..expected.space().state_count()).map(|index| expected.space().get_state(index)).collect();
    assert!(states.is_sorted(), "{text}");
    for (state, index) in states.iter().zip(0..) {
        assert_eq!(actual.space().get_state(index), *state, "{text}");
        assert_eq!(actual.get_bounds(state), expected.get_bounds(state), "{state:?} of\n{text}");
    }
    true
}

fn assert_matches_general_search(generate_game: fn(&mut Rng) -> String) {
    let specialized_count = run_seeds(60, |rng| {
        let text = generate_game(rng);
        compare_with_general_search(rng, &text)
    });
    assert!(
        (15..60).contains(&specialized_count),
        "a specialized solver applied to {specialized_count} of 60 games"
    );
}

#[test]
fn sweep_with_strided_moves_matches_general_search() {
    assert_matches_general_search(generate_heap_game);
}

#[test]
fn offset_retrograde_matches_general_search() {
    assert_matches_general_search(generate_chase_game);
}

#[test]
fn tiered_solver_matches_general_search() {
    assert_matches_general_search(generate_board_game);
}

#[test]
fn tiered_solver_with_weighted_rank_matches_general_search() {
    assert_matches_general_search(generate_race_game);
}

#[test]
fn sweep_widens_entries_when_a_distance_overflows() {
    let text =
        "state a, b\nstart (200, 200)\nmove when b > 0: b -= 1\nmove when b == 0 and a > 0: a -= 1; b = 200";
    let game = parse_game(text).unwrap();
    let (compiled, roots) =
        (CompiledGame::with_tuning(&game.schema, &game.rules, EAGER), game.starts.concat());
    let task = Task::new(
        &compiled,
        &roots,
        &PackedForm::Outcome,
        Limits { max_positions: 50_000, ..LIMITS },
        &NoMonitor,
    );
    let ranges = estimate_cell_ranges(&game.rules, &roots).unwrap().ranges;
    let order = CellOrder { cells: vec![(0, false), (1, false)], is_tiled: true };
    let space = sweep::solve_table(&task, &ranges, &order, Roots::FromTask).unwrap();
    let table = crate::SolutionTable::from_packed(&compiled, &OutcomeObjective, space.into());
    assert_eq!(table.get_bounds(&roots[0]).unwrap().get_plies(), Some(201 * 201 - 1));
}

#[test]
fn cell_ranges_are_tight_for_typical_rules() {
    for (rules, expected) in [
        ("start (1, 1)\nmove a *= 2\nmove b += 1\nend when a + b >= 50: draw", [(1, 96), (1, 49)]),
        ("start (9, 7)\nmove m(k in 1..min(a, b)): a -= k; b -= k", [(0, 9), (0, 7)]),
        ("start (9, 0)\nmove m(k in 1..3) when k <= a: a -= k; b += k", [(0, 9), (0, 9)]),
        ("start (2, 3)\nmove a += 1\nmove b += 1\nend when a * b > 60: draw", [(2, 21), (3, 31)]),
    ] {
        let game = parse_game(&format!("state a, b\n{rules}")).unwrap();
        let expected = expected.map(|(low, high)| Interval::new(low, high));
        assert_eq!(
            estimate_cell_ranges(&game.rules, &game.starts.concat()).unwrap().ranges,
            expected,
            "{rules}"
        );
    }
}

#[test]
fn short_circuited_operands_have_no_effect() {
    for (rules, won) in [
        (
            "state m in 0..2 = 0\nmove when n >= 1: n -= 1; m = (m + 1) % 3\nmove when n >= 5: n -= 2 + (1 if m == 0 else n % m)",
            49_997,
        ),
        (
            "const C = [5, 6]\nmove when n >= 1: n -= 1\nmove when n >= 9: n -= 1 + count(n % k >= 2 or C[n % k] == 6 for k in 4..5)",
            16_501,
        ),
    ] {
        let game = parse_game(&format!("state n\nstart 30000\n{rules}")).unwrap();
        let limits = Limits { max_positions: 100_000, ..LIMITS };
        let table = CompiledGame::new(&game.schema, &game.rules).solve_table(
            &OutcomeObjective,
            &game.starts.concat(),
            limits,
            &NoMonitor,
        );
        assert_eq!(table.unwrap().counts().unwrap().won, won, "{rules}");
    }
}

#[test]
fn range_analysis_visits_a_shared_condition_once() {
    let levels = "def g(c) = (c and n != 7) and (c and n != 8)\ndef h(c) = g(g(g(g(g(g(c))))))";
    let moves = "move when n > 0: n -= 1\nmove when h(h(h(h(h(h(n > 5)))))): n -= 2";
    assert!(compare_with_general_search(
        &mut Rng::with_seed(0),
        &format!("state n\nstart 200\n{levels}\n{moves}")
    ));
}
