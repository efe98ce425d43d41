//! Sequences of moves that illustrate a value: one to a result of an equilibrium, and a cycle.

use std::slice::from_ref;

use gamespec_diagnostic::{Message, message};
use gamespec_engine::find_cycle;
use gamespec_game::{LegalMove, MovePath};
use gamespec_model::{Fault, Position, State, Stop, TerminalResult};

use crate::evaluator::MultiplayerEvaluator;

/// The moves that a hover or an explanation may examine.
pub(crate) const MAX_PREVIEW_MOVES: u64 = 50_000;
const MAX_CYCLE_SEARCH_MOVES: u64 = 2_000_000;
const MAX_LINE_LENGTH: usize = 12;

/// A prefix of a play that ends in `result`.
pub(crate) struct Line {
    pub(crate) result: TerminalResult,
    pub(crate) moves: Vec<LegalMove>,
    pub(crate) is_complete: bool,
}

impl MultiplayerEvaluator<'_> {
    /// Returns the first move whose target satisfies `predicate`. It gives up when `remaining_moves` reaches 0.
    pub(crate) fn find_move_to(
        &self,
        position: &Position,
        remaining_moves: &mut u64,
        mut predicate: impl FnMut(&Position) -> bool,
    ) -> Result<Option<LegalMove>, Stop> {
        let mut is_match = false;
        let last_move = self.generator.find_move(from_ref(position), |legal| {
            (*remaining_moves, is_match) = (remaining_moves.saturating_sub(1), predicate(&legal.to[0]));
            is_match || *remaining_moves == 0
        })?;
        Ok(last_move.filter(|_| is_match))
    }

    /// `result` must be among the equilibria of `position`. A move to any child that has it is part of an equilibrium.
    pub(crate) fn find_line(&self, position: &Position, result: TerminalResult) -> Result<Line, Stop> {
        let has_result =
            |child: &Position| matches!(self.get_equilibria(child), Ok(Some(all)) if all.contains(result));
        let (mut position, mut moves, mut remaining_moves) =
            (position.clone(), Vec::new(), MAX_PREVIEW_MOVES);
        while moves.len() < MAX_LINE_LENGTH
            && let Some(legal) = self.find_move_to(&position, &mut remaining_moves, has_result)?
        {
            position = legal.to[0].clone();
            moves.push(legal);
        }
        Ok(Line { result, moves, is_complete: self.generator.get_terminal_result(&[position])?.is_some() })
    }

    /// Returns the fault of `function`, which requires every play to end, for a `position` that reaches a cycle.
    pub(crate) fn explain_cycle(&self, function: &str, position: &Position) -> Stop {
        let fault = Fault::unsupported(message!("cycle", function, position = position.to_string()));
        let cycle = self.format_cycle(position).map(|path| message!("cycle-path", path));
        Fault { help: cycle.into_iter().chain([message!("cycle-help")]).collect(), ..fault }.into()
    }

    fn format_cycle(&self, position: &Position) -> Option<Message> {
        // The moves of a graph do not depend on the turn, so a cycle closes whoever is to move.
        let to_key = |position: &Position| {
            let state = position.state().clone();
            if position.schema().is_graph { State { turn: 0, ..state } } else { state }
        };
        let mut remaining_moves = MAX_CYCLE_SEARCH_MOVES;
        let list_successors = |state: &State| {
            let mut successors = Vec::new();
            let visit = |child: &Position| {
                successors.extend((self.get_equilibria(child) == Ok(None)).then(|| to_key(child)));
                false
            };
            self.find_move_to(&position.with_state(state.clone()), &mut remaining_moves, visit)
                .map_err(drop)?;
            if remaining_moves > 0 { Ok(successors) } else { Err(()) }
        };
        let lasso = find_cycle(to_key(position), list_successors).ok()??;
        let path = MovePath::new(&lasso.nodes[lasso.cycle_start..]);
        path.format_moves(&self.generator, position.schema(), &|_| None).ok()
    }
}
