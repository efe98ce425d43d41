//! The reasons why a position has no known Grundy value, and their messages.

use std::ops::ControlFlow;

use gamespec_diagnostic::{Message, message};
use gamespec_engine::ExceededLimit;
use gamespec_game::SumMoveGenerator;
use gamespec_model::{
    Fault, MoveGenerator, PollOnlyHost, Position, PositionStatus, Stop, TerminalResult, UnknownReason,
};
use itertools::Itertools;

use crate::game_closure::{GameClosure, PartState};

/// A longer cycle is abbreviated to this many positions.
const MAX_CYCLE_POSITIONS_SHOWN: usize = 6;

/// It contains no names, so games with equal rules can share it through the job cache.
#[derive(Clone, Debug)]
pub(crate) enum SearchError {
    /// Each position has a move to the next, and the last to the first.
    Cycle(Vec<PartState>),
    /// A terminal position that is not a loss for the player to move.
    AbnormalTerminal(PartState),
    /// The rules fault in this position, or it is not declared.
    Fault(PartState),
    Limit(ExceededLimit),
    /// A fault that the engine has explained.
    Engine(Stop),
}

impl SearchError {
    /// Returns the result of a request for the value of `requested` under a limit of `max_positions`.
    #[cold]
    pub(crate) fn explain(
        self,
        closure: &GameClosure,
        generator: &SumMoveGenerator<'_>,
        requested: &Position,
        max_positions: u64,
    ) -> Stop {
        let explain_limit = |exceeded| {
            let (position, limit) = (requested.format_qualified(), describe_limit(exceeded, max_positions));
            let message = message!("value-over-limit", position, limit);
            UnknownReason { message, help: vec![get_limit_help(exceeded)], is_reported: false }.into()
        };
        match self {
            Self::Cycle(cycle) => explain_cycle(closure, generator, &cycle).into(),
            Self::AbnormalTerminal(part) => explain_abnormal_terminal(closure, &part).into(),
            Self::Fault(part) => {
                let replay = generator
                    .for_each_move(&[closure.get_position(&part)], &mut |_| Ok(ControlFlow::Continue(())));
                replay.err().unwrap_or_else(|| explain_limit(ExceededLimit::Work))
            }
            Self::Limit(exceeded) => explain_limit(exceeded),
            Self::Engine(stop) => stop,
        }
    }
}

fn explain_cycle(closure: &GameClosure, generator: &SumMoveGenerator<'_>, cycle: &[PartState]) -> Fault {
    let (first, second) = (closure.get_position(&cycle[0]), closure.get_position(&cycle[1 % cycle.len()]));
    let shown = cycle
        .iter()
        .take(MAX_CYCLE_POSITIONS_SHOWN)
        .map(|part| closure.get_position(part).format_qualified());
    let ellipsis = (cycle.len() > MAX_CYCLE_POSITIONS_SHOWN).then(|| "...".to_string());
    let path = shown.chain(ellipsis).chain([first.format_qualified()]).join(" → ");
    let message = match generator.find_move(&[first], |legal| legal.to.contains(&second)) {
        Ok(Some(legal)) => message!("cycle-with-move", path, played = legal.played.to_message()),
        _ => message!("cycle", path),
    };
    Fault::unsupported(message).with_help(message!("cycle-help"))
}

fn explain_abnormal_terminal(closure: &GameClosure, part: &PartState) -> Fault {
    let (game, position) = (closure.get_game(part.game_index), closure.get_position(part));
    let status =
        MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| ())).get_status(position.state());
    let Ok(PositionStatus::Terminal { result, end_rule }) = status else {
        unreachable!("the search found `part` to be terminal")
    };
    let rule = match end_rule {
        Some(_) if game.rules.ends.len() > 1 => "numbered",
        Some(_) => "end",
        None if game.rules.graph.is_some() => "node",
        None => "stuck",
    };
    let (position, number) = (position.format_qualified(), end_rule.map_or(0, |index| index + 1));
    let message =
        message!("abnormal-terminal", position, rule, number, is_draw = result == TerminalResult::Draw);
    Fault::unsupported(message).with_help(message!("normal-play-help"))
}

pub(crate) fn describe_limit(exceeded: ExceededLimit, max_positions: u64) -> Message {
    match exceeded {
        ExceededLimit::Positions => message!("limit-positions", count = max_positions),
        ExceededLimit::Work => message!("limit-work", count = max_positions),
        ExceededLimit::Memory => message!("limit-memory"),
    }
}

pub(crate) fn get_limit_help(exceeded: ExceededLimit) -> Message {
    if exceeded == ExceededLimit::Memory { message!("limit-help-memory") } else { message!("limit-help") }
}
