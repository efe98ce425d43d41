//! Selects what a written solution explains: the positions behind an answer, and a short rule for the winner.

use std::sync::Arc;

use gamespec_model::{Host, Position, SolverCall, Stop, Strategy, Value};

use crate::query::analyzer::GameAnalyzer;
use crate::query::parts::Parts;
use crate::query::strategy::StartResult;
use crate::query::sum_move_generator::LegalMove;

/// Maximum number of positions explained for one item of an answer.
const MAX_SUBJECTS: usize = 3;
/// Later calls for the same item are ignored.
const MAX_CALLS: usize = 64;
/// Positions that the verification of the block's strategies may visit.
const MAX_STRATEGY_POSITIONS: u64 = 200_000;

/// A position on which an answer depends.
pub(crate) struct Subject {
    pub(crate) root: Parts,
    /// The moves from `root` to the position, if the question found it through `next` or `after`.
    pub(crate) path: Vec<LegalMove>,
    /// Whether the question reads the length of the game.
    pub(crate) needs_timing: bool,
}

impl Subject {
    pub(crate) fn get_parts(&self) -> &Parts {
        self.path.last().map_or(&self.root, |last| &last.to)
    }
}

/// Returns whether `call` lists `position` as a successor of its argument.
fn has_successor(call: &SolverCall, position: &Value) -> bool {
    match (call.function, &call.result) {
        ("next", Value::List(successors)) => successors.contains(position),
        ("after", successor) => successor == position,
        _ => false,
    }
}

impl GameAnalyzer<'_> {
    /// Returns the distinct positions that `calls` evaluate, without those that only begin the path to another.
    pub(crate) fn list_subjects(&self, calls: &[SolverCall]) -> Result<Vec<Subject>, Stop> {
        let mut subjects: Vec<Subject> = Vec::new();
        for (index, call) in calls.iter().enumerate().take(MAX_CALLS) {
            if matches!(call.function, "reachable" | "wins_with" | "second_wins_with") {
                continue;
            }
            let Some(position) = call.arguments.last() else { continue };
            let Some(mut subject) = self.trace_subject(position, &calls[..index])? else { continue };
            subject.needs_timing = matches!(call.function, "label" | "plies");
            let is_prefix = |a: &Subject, b: &Subject| {
                a.root == b.root
                    && a.path.len() <= b.path.len()
                    && a.path.iter().zip(&b.path).all(|(a, b)| a.index == b.index)
            };
            match subjects.iter_mut().find(|other| is_prefix(other, &subject) || is_prefix(&subject, other)) {
                Some(other) => {
                    other.needs_timing |= subject.needs_timing;
                    if other.path.len() < subject.path.len() {
                        other.path = subject.path;
                    }
                }
                None => subjects.push(subject),
            }
        }
        subjects.truncate(MAX_SUBJECTS);
        Ok(subjects)
    }

    /// Returns `position` with the moves by which `earlier_calls` reached it, or `None` if it is not a position that
    /// the solver supports.
    pub(crate) fn trace_subject(
        &self,
        position: &Value,
        earlier_calls: &[SolverCall],
    ) -> Result<Option<Subject>, Stop> {
        let Some(parts) = position.as_parts().ok().filter(|parts| !parts.is_empty()) else { return Ok(None) };
        if self.evaluator.check_supported(parts).is_err() {
            return Ok(None);
        }
        if let Some(index) = earlier_calls.iter().rposition(|call| has_successor(call, position))
            && let SolverCall { function, arguments, .. } = &earlier_calls[index]
            && let Some(mut subject) =
                self.trace_subject(&arguments[arguments.len() - 1], &earlier_calls[..index])?
        {
            let is_requested = |legal: &LegalMove| {
                (*function == "next" || legal.played.is_same_move(&arguments[0])) && legal.to[..] == *parts
            };
            if let Some(legal) = self.move_generator.find_move(subject.get_parts(), is_requested)? {
                subject.path.push(legal);
                return Ok(Some(subject));
            }
        }
        let root = match parts {
            // A solution names the players, so a position that stands for every turn gets one.
            [only] if only.get_turn().is_none() => {
                [Position::new(only.schema().clone(), only.state().clone())].into()
            }
            _ => self.normalize_turn(parts),
        };
        Ok(Some(Subject { root, path: Vec::new(), needs_timing: false }))
    }

    /// Returns the first strategy of the current block that is verified to win from `position`, which is of that block.
    pub(crate) fn find_winning_strategy(
        &self,
        position: &Position,
        host: &dyn Host,
    ) -> Option<Arc<Strategy>> {
        let roots = self.get_start_roots();
        let (game, capacity) = (roots.get_game(), self.get_strategy_capacity().min(MAX_STRATEGY_POSITIONS));
        let wins = |strategy: &&Arc<Strategy>| {
            matches!(
                self.verify_from_start(strategy, position.state(), host, capacity),
                Ok(StartResult::Wins(_))
            )
        };
        game.strategies.iter().filter(|_| !game.rules.has_split_moves()).find(wins).cloned()
    }
}
