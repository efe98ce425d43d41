//! Explains the Boolean result of a shared function, for a failed assertion.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::{Outcome, PathTarget};
use gamespec_model::{Host, Position, State, Stop, Value};

use crate::present::messages::{format_move_with_target, format_player};
use crate::present::session::GameSession;
use crate::query::analyzer::Reachability;
use crate::query::cached_engine::CachedEngine;
use crate::query::calls::quote_move;
use crate::query::move_evaluation::MAX_PREVIEW_MOVES;
use crate::query::parts::{convert_to_value, format_fields};
use crate::query::search_roots::SearchRoots;

impl GameSession<'_> {
    /// Returns clauses that explain the result of `function` on `arguments`.
    pub(super) fn explain_call(
        &self,
        function: &'static str,
        arguments: &[Value],
        host: &dyn Host,
    ) -> Result<Vec<Message>, Stop> {
        let get_parts = || arguments[arguments.len() - 1].as_parts().map(|parts| self.normalize_turn(parts));
        let clause = match function {
            "winning" | "losing" | "drawn" | "over" if get_parts()?.is_empty() => message!("empty-sum"),
            "winning" | "losing" | "drawn" => self.describe_position_with_move(&get_parts()?)?,
            "over" => {
                let parts = get_parts()?;
                let position = convert_to_value(&parts).to_string();
                message!("evidence-status", position, status = self.describe_legal_moves(&parts)?)
            }
            "reachable" => self.explain_reachability(&get_parts()?[0])?,
            "wins_with" | "second_wins_with" => {
                let query = self.parse_strategy_query(function, arguments)?;
                return self.explain_strategy_result(&query, host, self.get_strategy_capacity());
            }
            _ => return Ok(self.evaluator.explain_call(function, arguments)),
        };
        Ok(vec![clause])
    }

    fn describe_position_with_move(&self, parts: &[Position]) -> Result<Message, Stop> {
        let analysis = self.analyze_moves(parts, 0, MAX_PREVIEW_MOVES)?;
        let (position, status) = (format_fields(parts), self.describe_position(parts, &analysis)?);
        Ok(
            match analysis.get_recommended_move().filter(|best| best.evaluation.outcome == Some(Outcome::Win))
            {
                Some(best) => {
                    let played = format_move_with_target(quote_move(&best.legal.played), &best.legal.to);
                    message!("evidence-status-with-move", position, status, played)
                }
                None => message!("evidence-status", position, status),
            },
        )
    }

    fn explain_reachability(&self, position: &Position) -> Result<Message, Stop> {
        let block = self.move_generator.get_position_block(position)?;
        if !self.is_reachable(std::slice::from_ref(position))? {
            let reachability = self.require_reachability(&block, "reachable")?;
            return Ok(message!(
                "evidence-unreachable",
                position = describe_unreachable(&reachability, position)
            ));
        }
        let target = PathTarget::State(position.state().clone());
        let position = position.to_string();
        Ok(
            match CachedEngine::new(self.context, &block).find_path(&SearchRoots::from_starts(&block), target)
            {
                Some((_, path)) => message!("evidence-reachable-by", position, path),
                None => message!("evidence-reachable", position),
            },
        )
    }
}

/// Formats the unreachable `position`, with the player to move if its cells are reachable on another turn.
pub(super) fn describe_unreachable(reachability: &Reachability, position: &Position) -> Message {
    let (players, state) = (&position.schema().state_schema.players, position.state());
    let is_reachable_on = |turn| reachability.reachable_set.contains(&State { turn, ..state.clone() });
    if !(0..players.len() as u8).any(is_reachable_on) {
        return position.to_string().into();
    }
    let player = format_player(&players[usize::from(state.turn)]);
    message!("position-with-mover", position = format_fields(std::slice::from_ref(position)), player)
}
