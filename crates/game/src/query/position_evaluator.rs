//! The trait that a game solver implements.

use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Fault, Host, Label, Position, Stop, Value};
use gamespec_plugin::{HoverTarget, Report, Shape, View};

use crate::query::parts::get_mover;
use crate::query::reachable_set::ReachableSet;
use crate::query::search_roots::SearchRoots;

/// A solver-specific value of a position. It is shown next to the label in a two-player game, and instead of the
/// label with more players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueDescription {
    /// The short form, for a table cell or a tree node: `*3`.
    pub tag: Message,
    /// The long form, for a hint or a hover, without a full stop: `B is safe alone; A or C loses`.
    pub text: Message,
}

/// Evaluates positions for one report, question, hover or view.
///
/// `parts` is a position, or the parts of a sum with the turn in the first. The methods are called only with
/// `parts` that pass [`check_supported`](Self::check_supported). They return [`Stop::Unknown`] for a result that
/// is not proved.
pub trait PositionEvaluator {
    /// Fails with an `Unsupported` fault if this solver does not evaluate `parts`. At most one solver may support
    /// a position. `parts` may be empty here. It runs on every function call, so it must be fast.
    fn check_supported(&self, parts: &[Position]) -> Result<(), Fault>;

    /// Returns the best outcome that `player` can force against all other players.
    fn get_outcome(&self, parts: &[Position], player: u8) -> Result<Outcome, Stop>;

    /// Returns the number of plies to the end if `player` minimizes it in a win and maximizes it in a loss.
    /// Returns `None` for a draw, or if the solver does not count plies. A solver for games with cycles must count
    /// them for wins.
    fn get_plies(&self, _parts: &[Position], _player: u8) -> Result<Option<u64>, Stop> {
        Ok(None)
    }

    /// Returns the least proved upper bound on [`get_plies`](Self::get_plies), for a win or loss where that is
    /// unknown. Move recommendation needs it to avoid cycles of won positions.
    fn get_max_plies(&self, _parts: &[Position], _player: u8) -> Result<Option<u64>, Stop> {
        Ok(None)
    }

    /// Returns the label for the player to move in a two-player game.
    fn get_label(&self, parts: &[Position]) -> Result<Label, Stop> {
        self.get_outcome(parts, get_mover(parts)).map(convert_to_label)
    }

    /// Returns whether the label of `parts` matches `label`. This may be known when the label itself is not.
    fn matches_label(&self, parts: &[Position], label: Label) -> Result<bool, Stop> {
        match (self.get_label(parts)?, label) {
            (Label::Win(None), Label::Win(Some(_))) | (Label::Loss(None), Label::Loss(Some(_))) => {
                let fault = Fault::unsupported(message!("sum-has-no-rounds"));
                Err(fault.with_help(message!("sum-has-no-rounds-help")).into())
            }
            (actual, _) => Ok(actual.matches(label)),
        }
    }

    /// Returns a tie-breaker among positions with the same outcome for `player`. Higher is better.
    fn rank_equal_outcomes(&self, _parts: &[Position], _player: u8) -> i64 {
        0
    }

    fn describe_value(&self, _parts: &[Position]) -> Result<Option<ValueDescription>, Stop> {
        Ok(None)
    }

    /// Returns the states reachable from `roots`, which are supported and not empty.
    fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop>;

    /// While `is_low_budget` is true, the solver must run no long search except the one from the starts.
    fn set_low_budget(&self, _is_low_budget: bool) {}

    /// Evaluates a solver-specific function; see [`Session::call`](gamespec_plugin::Session::call).
    fn call(&self, function: &'static str, _arguments: &[Value], _host: &dyn Host) -> Result<Value, Stop> {
        Err(Fault::unsupported(message!("no-solver-for-function", function)).into())
    }

    /// Returns clauses that explain the Boolean result of a solver-specific function.
    fn explain_call(&self, _function: &'static str, _arguments: &[Value]) -> Vec<Message> {
        Vec::new()
    }

    /// Adds solver-specific content to `report`. It is not called if the rules raise a fault.
    fn extend_report(&self, _report: &mut Report) {}

    /// Returns a solver-specific explanation of the outcome, for hovers, tooltips and written solutions.
    fn explain_outcome(&self, _parts: &[Position]) -> Vec<Shape> {
        Vec::new()
    }

    /// Returns additional hover content. It is called for every `target`, supported or not.
    fn describe(&self, _target: &HoverTarget) -> Vec<Shape> {
        Vec::new()
    }

    /// Returns a view that replaces the shared one. It is called for every `view`, supported or not.
    fn build_view(&self, _view: &View) -> Option<Result<Vec<Shape>, Fault>> {
        None
    }
}

/// Returns the label of `outcome` without a round number.
pub(crate) fn convert_to_label(outcome: Outcome) -> Label {
    match outcome {
        Outcome::Win => Label::Win(None),
        Outcome::Loss => Label::Loss(None),
        Outcome::Draw => Label::Draw,
    }
}
