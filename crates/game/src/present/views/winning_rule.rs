//! A short rule by which a long game is won: a verified strategy, or a pattern of the lost positions.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Host, Position, State, Stop};
use gamespec_plugin::Problem;

use crate::present::pattern::describe_pattern_rule;
use crate::present::session::GameSession;

pub(super) enum WinningRule {
    /// Its moves may differ from those that the solver recommends.
    Strategy(Message),
    Pattern(Message),
}

impl GameSession<'_> {
    /// Returns the rule by which `winner`, who has a forced win from `parts`, achieves it.
    pub(super) fn find_winning_rule(
        &self,
        parts: &[Position],
        winner: &Message,
        problem: &Problem,
        host: &dyn Host,
    ) -> Result<Option<WinningRule>, Stop> {
        let [position] = parts else { return Ok(None) };
        if position.schema().name != self.context.block.name {
            return Ok(None);
        }
        if let Some(strategy) = self.find_winning_strategy(position, host) {
            let text = problem.strategies.get(strategy.index).map_or(&*strategy.name, String::as_str);
            return Ok(Some(WinningRule::Strategy(message!("solution-strategy", winner, text))));
        }
        let Some(reachability) = self.get_reachability(self.context.block)? else { return Ok(None) };
        // The rule is proved only if the pattern was checked on every position that play can reach from `position`.
        let state = State { turn: 0, ..position.state().clone() };
        let pattern = self.find_pattern(&reachability)?.filter(|pattern| {
            pattern.extent == Some(&pattern.bounds[..]) && reachability.reachable_set.contains(&state)
        });
        Ok(pattern
            .map(|pattern| WinningRule::Pattern(describe_pattern_rule(position.schema(), &pattern, winner))))
    }
}
