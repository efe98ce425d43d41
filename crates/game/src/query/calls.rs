//! The functions of the language that every game solver provides.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Block, Fault, Host, Label, Position, Schema, Sequence, Stop, Value, limits, sum};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::query::analyzer::{GameAnalyzer, Reachability};
use crate::query::parts::{convert_to_value, get_mover, get_players, require_two_players};
use crate::query::reachable_set::ReachableSet;
use crate::query::search_roots::get_block_game;
use crate::query::sum_move_generator::LegalMove;

const MAX_NAMED_MOVES: usize = 8;
/// Move generation steps that count as one step of a question. The discount lets a question list the moves of
/// every position of a board game.
const RULE_STEPS_PER_STEP: u64 = 2;

impl GameAnalyzer<'_> {
    /// Evaluates `function`, and charges its move generation to `host`. Fails with `TooLarge` as soon as that
    /// exceeds the caller's remaining steps.
    pub(crate) fn call_function(
        &self,
        function: &'static str,
        arguments: &[Value],
        host: &dyn Host,
    ) -> Result<Value, Stop> {
        if let "wins_with" | "second_wins_with" = function {
            // Strategy verification has its own budget.
            let query = self.parse_strategy_query(function, arguments)?;
            return self.is_winning_strategy(&query, host).map(Value::Bool);
        }
        let generator = &self.move_generator;
        let initial_steps = generator.step_count();
        let max_steps = host.get_remaining_steps().saturating_mul(RULE_STEPS_PER_STEP);
        let result = generator.run_with_step_limit(max_steps, || match arguments.last() {
            Some(Value::Position(position)) => {
                self.call_on_position(function, arguments, std::slice::from_ref(position), host)
            }
            Some(Value::Sum(parts)) if parts.is_empty() => self.call_on_empty_sum(function, arguments, host),
            Some(Value::Sum(parts)) => self.call_on_sum(function, arguments, parts, host),
            None if function == "positions" => self.list_positions(),
            _ => self.evaluator.call(function, arguments, host),
        });
        host.charge((generator.step_count() - initial_steps) / RULE_STEPS_PER_STEP);
        result
    }

    /// Evaluates `function` on the sorted `parts`, so that equal sums give equal lists of moves and successors.
    fn call_on_sum(
        &self,
        function: &'static str,
        arguments: &[Value],
        parts: &[Position],
        host: &dyn Host,
    ) -> Result<Value, Stop> {
        match function {
            "winner" => {
                self.evaluator.check_supported(parts)?;
                sum::find_turn_holder(parts, Some(&self.context.block.name))?;
                self.call_on_position(function, arguments, &self.normalize_turn(parts), host)
            }
            "moves" | "winning_moves" | "next" => {
                let mut sorted = parts.to_vec();
                sorted.sort();
                self.call_on_position(function, arguments, &self.normalize_turn(&sorted), host)
            }
            "after" => self.call_on_position(function, arguments, &self.normalize_turn(parts), host),
            _ => self.call_on_position(function, arguments, parts, host),
        }
    }

    /// The empty sum is a terminal position that the first player of the current block has lost.
    fn call_on_empty_sum(
        &self,
        function: &'static str,
        arguments: &[Value],
        host: &dyn Host,
    ) -> Result<Value, Stop> {
        self.evaluator.check_supported(&[])?;
        Ok(match function {
            "losing" | "over" => Value::Bool(true),
            "winning" | "drawn" => Value::Bool(false),
            "label" => Value::Label(Label::Loss(None)),
            "plies" => Value::Int(0),
            "winner" => get_block_game(self.context.block).schema.state_schema.get_player(1),
            "moves" | "winning_moves" | "next" => Value::list([]),
            "after" => return Err(make_illegal_move_error(&arguments[0], &[], message!("legal-moves-none"))),
            "reachable" => return Err(Fault::unsupported(message!("reachable-takes-no-sum")).into()),
            _ => self.evaluator.call(function, arguments, host)?,
        })
    }

    fn call_on_position(
        &self,
        function: &'static str,
        arguments: &[Value],
        parts: &[Position],
        host: &dyn Host,
    ) -> Result<Value, Stop> {
        let get_supported = || self.evaluator.check_supported(parts).map(|()| parts);
        let get_labelled = || require_two_players(parts, function).and_then(|()| get_supported());
        let has_label = |label| self.evaluator.matches_label(get_labelled()?, label).map(Value::Bool);
        match function {
            "winning" => has_label(Label::Win(None)),
            "losing" => has_label(Label::Loss(None)),
            "drawn" => has_label(Label::Draw),
            "label" => match get_labelled()? {
                [only] => Ok(Value::LabelOf(only.clone())),
                sum => self.evaluator.get_label(sum).map(Value::Label),
            },
            "plies" => self.count_plies(get_labelled()?),
            "winner" => self.find_winner(get_labelled()?),
            "over" => Ok(Value::Bool(self.move_generator.get_terminal_result(get_supported()?)?.is_some())),
            "moves" => self.list_moves(get_supported()?, |legal| Ok(Some(legal.played))).map(Value::list),
            "winning_moves" => self.list_winning_moves(get_supported()?).map(Value::list),
            "after" => self.apply_move(arguments[0].require_known()?, get_supported()?),
            "next" => self.list_successors(get_supported()?).map(Value::list),
            "reachable" => self.is_reachable(get_supported()?).map(Value::Bool),
            _ => self.evaluator.call(function, arguments, host),
        }
    }

    /// Collects the results of `filter_map` on the legal moves. Fails if they exceed the size limit of a list.
    fn list_moves(
        &self,
        parts: &[Position],
        mut filter_map: impl FnMut(LegalMove) -> Result<Option<Value>, Stop>,
    ) -> Result<Vec<Value>, Stop> {
        let (mut values, mut total_size) = (Vec::new(), 0);
        self.move_generator.for_each_move(parts, &mut |legal| {
            values.extend(filter_map(legal)?.inspect(|value| total_size += value.get_shallow_size()));
            if total_size > limits::MAX_LIST_ITEMS as u64 {
                let position = convert_to_value(parts).format_truncated(100);
                return Err(Fault::new(Code::TooLarge, message!("too-many-moves", position)).into());
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(values)
    }

    /// Returns the successors of `parts` without those that equal an earlier one under the language's `==`.
    fn list_successors(&self, parts: &[Position]) -> Result<Vec<Value>, Stop> {
        let mut seen = FxHashSet::default();
        let mut terminal_by_part = FxHashMap::default();
        let mut is_terminal = |part: &Position| {
            if let Some(&cached) = terminal_by_part.get(part) {
                return Ok(cached);
            }
            let is_terminal = self.move_generator.get_terminal_result(std::slice::from_ref(part))?.is_some();
            terminal_by_part.insert(part.clone(), is_terminal);
            Ok(is_terminal)
        };
        let block = self.move_generator.get_position_block(&parts[0])?;
        let can_split = get_block_game(&block).rules.has_split_moves();
        // A finished sum equals every finished position, but two finished positions may differ.
        let mut is_first_finished_a_sum = None;
        self.list_moves(parts, |LegalMove { to, .. }| {
            let is_sum = to.len() != 1;
            let key = if is_sum { sum::list_unfinished_parts(&to, &mut is_terminal)? } else { to.clone() };
            let is_finished = if is_sum { key.is_empty() } else { can_split && is_terminal(&to[0])? };
            if is_finished && *is_first_finished_a_sum.get_or_insert(is_sum) != is_sum {
                return Ok(None);
            }
            Ok(seen.insert(key).then(|| convert_to_value(&to)))
        })
    }

    fn count_plies(&self, parts: &[Position]) -> Result<Value, Stop> {
        if let Some(plies) = self.evaluator.get_plies(parts, get_mover(parts))? {
            return Ok(Value::Int(plies as i64));
        }
        let position = convert_to_value(parts).to_string();
        let fault = match self.evaluator.get_outcome(parts, get_mover(parts))? {
            Outcome::Draw => Fault::new(Code::NoValue, message!("plies-of-draw", position))
                .with_help(message!("plies-of-draw-help")),
            _ => Fault::unsupported(message!("plies-of-sum", position))
                .with_help(message!("plies-of-sum-help")),
        };
        Err(fault.into())
    }

    fn find_winner(&self, parts: &[Position]) -> Result<Value, Stop> {
        let Some(turn) = parts[0].get_turn() else {
            let message = message!("winner-without-turn", position = convert_to_value(parts).to_string());
            return Err(Fault::new(Code::NoValue, message)
                .with_help(message!("winner-without-turn-help"))
                .into());
        };
        let state_schema = &parts[0].schema().state_schema;
        Ok(match self.evaluator.get_outcome(parts, turn)? {
            Outcome::Win => state_schema.get_player(turn),
            Outcome::Loss => state_schema.get_player(1 - turn),
            Outcome::Draw => Value::Label(Label::Draw),
        })
    }

    /// Returns whether `player` can force a win after making the move `legal`.
    fn is_winning_move(&self, legal: &LegalMove, player: u8) -> Result<bool, Stop> {
        if get_players(&legal.to).len() > 2 {
            return Ok(self.evaluator.get_outcome(&legal.to, player)? == Outcome::Win);
        }
        // One bound decides a match, so it can be known when the outcome is not.
        let label = if get_mover(&legal.to) == player { Label::Win(None) } else { Label::Loss(None) };
        self.evaluator.matches_label(&legal.to, label)
    }

    pub(crate) fn list_winning_moves(&self, parts: &[Position]) -> Result<Vec<Value>, Stop> {
        self.list_moves(parts, |legal| {
            Ok(self.is_winning_move(&legal, get_mover(parts))?.then_some(legal.played))
        })
    }

    /// Returns the successor of `parts` under the move `requested`. In a sum, a move without its part must be
    /// legal in only one distinct part.
    fn apply_move(&self, requested: &Value, parts: &[Position]) -> Result<Value, Stop> {
        let is_requested = |legal: &LegalMove| match (&legal.played, requested) {
            (Value::MoveInPart(a), Value::MoveInPart(b)) => {
                a.part == b.part && a.played.is_same_move(&b.played)
            }
            (Value::MoveInPart(in_part), _) => in_part.played.is_same_move(requested),
            (played, Value::MoveInPart(in_part)) => {
                in_part.part == parts[0] && in_part.played.is_same_move(played)
            }
            (played, _) => played.is_same_move(requested),
        };
        let Some(found) = self.move_generator.find_move(parts, is_requested)? else {
            return Err(make_illegal_move_error(requested, parts, self.describe_legal_moves(parts)?));
        };
        if let Value::MoveInPart(in_part) = &found.played {
            let is_in_other_part = |legal: &LegalMove| {
                is_requested(legal)
                    && matches!(&legal.played, Value::MoveInPart(other) if other.part != in_part.part)
            };
            if self.move_generator.find_move(parts, is_in_other_part)?.is_some() {
                let (played, position) = (requested.to_string(), convert_to_value(parts).to_string());
                let help = message!("ambiguous-move-help", played, part = in_part.part.format_qualified());
                return Err(Fault::new(Code::NoValue, message!("ambiguous-move", played, position))
                    .with_help(help)
                    .into());
            }
        }
        Ok(convert_to_value(&found.to))
    }

    /// Returns the help for an illegal move in `parts`, which names the first legal moves.
    pub(crate) fn describe_legal_moves(&self, parts: &[Position]) -> Result<Message, Stop> {
        let legal_moves = self.move_generator.list_first_moves(parts, MAX_NAMED_MOVES + 1)?;
        let names = legal_moves.iter().take(MAX_NAMED_MOVES).map(|legal| quote_move(&legal.played));
        Ok(match legal_moves.len() {
            0 => message!("legal-moves-none"),
            1 => message!("legal-moves-one", moves = Message::join_with_and(names)),
            2..=MAX_NAMED_MOVES => message!("legal-moves-all", moves = Message::join_with_and(names)),
            _ => message!("legal-moves-first", moves = Message::join(names, ", ")),
        })
    }

    /// Fails with a fault that names `function` if `block` has no start.
    pub(crate) fn require_reachability(
        &self,
        block: &Arc<Block>,
        function: &str,
    ) -> Result<Rc<Reachability>, Stop> {
        self.get_reachability(block)?.ok_or_else(|| {
            Fault::new(Code::NoValue, message!("function-needs-start", function, game = block.name))
                .with_help(message!("function-needs-start-help"))
                .into()
        })
    }

    fn list_positions(&self) -> Result<Value, Stop> {
        let reachability = self.require_reachability(self.context.block, "positions")?;
        reachability.require_complete()?;
        let schema = get_block_game(self.context.block).schema.clone();
        Ok(Value::Sequence(Arc::new(PositionSequence {
            schema,
            reachable_set: reachability.reachable_set.clone(),
        })))
    }

    pub(crate) fn is_reachable(&self, parts: &[Position]) -> Result<bool, Stop> {
        let [position] = parts else {
            return Err(Fault::unsupported(message!("reachable-takes-no-sum")).into());
        };
        let reachability =
            self.require_reachability(&self.move_generator.get_position_block(position)?, "reachable")?;
        if reachability.reachable_set.contains(position.state()) {
            return Ok(true);
        }
        reachability.require_complete().map(|()| false)
    }
}

/// Returns `played` between backticks.
pub(crate) fn quote_move(played: &Value) -> Message {
    Message::join(["`".into(), played.to_message(), "`".into()], "")
}

fn make_illegal_move_error(played: &Value, parts: &[Position], help: Message) -> Stop {
    let message = message!(
        "illegal-move",
        played = played.to_message(),
        position = convert_to_value(parts).to_string()
    );
    Fault::new(Code::NoValue, message).with_help(help).into()
}

/// The lazy list that `positions()` returns.
struct PositionSequence {
    schema: Arc<Schema>,
    reachable_set: Arc<dyn ReachableSet>,
}

impl Sequence for PositionSequence {
    fn get_length(&self) -> u64 {
        self.reachable_set.count_states()
    }

    fn get_item(&self, index: u64) -> Value {
        Value::Position(Position::new_enumerated(self.schema.clone(), self.reachable_set.get_state(index)))
    }
}
