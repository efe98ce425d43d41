//! Finds a cycle of moves that preserve a draw.

use gamespec_engine::{Lasso, Outcome, find_cycle};
use gamespec_model::{Node, Position, ResultExpr, Rules, Stop};
use itertools::Itertools;

use crate::query::analyzer::GameAnalyzer;

/// Ends the search early in a drawn game without cycles, which would otherwise use the whole budget on every edit.
const MAX_DEAD_ENDS: usize = 64;
/// Evaluation steps that count as one move, so that slow rules use the budget sooner.
const STEPS_PER_MOVE: u64 = 50;

impl GameAnalyzer<'_> {
    /// Searches from the drawn position `start` along drawing moves, and subtracts its work from `move_budget`.
    pub(crate) fn find_drawing_cycle(
        &self,
        start: Position,
        move_budget: &mut u64,
    ) -> Result<Option<Lasso<Position>>, Stop> {
        let (generator, mut dead_end_count) = (&self.move_generator, 0);
        find_cycle(start, |position| {
            let mut drawn_successors = Vec::new();
            if *move_budget == 0 || dead_end_count == MAX_DEAD_ENDS {
                return Ok(drawn_successors);
            }
            let initial_steps = generator.step_count();
            let moves = generator.list_first_moves(std::slice::from_ref(position), *move_budget as usize)?;
            let cost = (generator.step_count() - initial_steps) / STEPS_PER_MOVE;
            *move_budget = move_budget.saturating_sub(cost.max(moves.len() as u64 + 1));
            for legal in moves {
                if self.get_known_outcome(&legal.to, 0)? == Some(Outcome::Draw) {
                    drawn_successors.extend(legal.to);
                }
            }
            dead_end_count += usize::from(drawn_successors.is_empty());
            Ok(drawn_successors)
        })
    }
}

/// Returns whether some result in `rules` is `draw`.
pub(crate) fn can_end_in_draw(rules: &Rules) -> bool {
    rules.stuck == ResultExpr::Draw
        || rules.ends.iter().any(|end| end.result == ResultExpr::Draw)
        || rules.graph.iter().flatten().contains(&Node::Terminal(ResultExpr::Draw))
}
