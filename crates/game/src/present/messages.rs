//! Messages about players, moves and results that need no solver.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::{Outcome, OutcomeCounts};
use gamespec_model::{Name, Position, State, StateSchema, TerminalResult};
use gamespec_plugin::{Cell, CellStyle};
use itertools::Itertools;

use crate::query::move_evaluation::{EvaluatedMove, Evaluation, MoveAnalysis};
pub(super) use crate::query::parts::format_player;
use crate::query::parts::{MAX_INLINE_POSITION_WIDTH, format_fields, get_mover, get_players};

/// Returns the player with index `turn` and, for a two-player game, the opponent. Without a `turn` the two are
/// described by their roles.
fn format_sides(state_schema: &StateSchema, turn: Option<u8>) -> (Message, Message) {
    let format_name = |player: u8| format_player(&state_schema.players[usize::from(player)]);
    match turn {
        Some(turn) => (format_name(turn), format_name(u8::from(turn == 0))),
        None => (message!("player-to-move"), message!("player-opponent")),
    }
}

/// Returns the player to move in `parts` and, for a two-player game, the opponent.
pub(super) fn get_side_names(parts: &[Position]) -> (Message, Message) {
    format_sides(&parts[0].schema().state_schema, parts[0].get_turn().map(|_| get_mover(parts)))
}

/// Like [`get_side_names`], for all states of `family` together.
pub(super) fn get_family_side_names(state_schema: &StateSchema, family: &[&State]) -> (Message, Message) {
    format_sides(state_schema, family.iter().map(|state| state.turn).all_equal_value().ok())
}

/// Returns a clause such as `First has won`.
pub(super) fn format_terminal_result(players: &[Name], result: TerminalResult) -> Message {
    let format_name = |player: u8| format_player(&players[usize::from(player)]);
    match result {
        TerminalResult::Draw => message!("result-draw"),
        TerminalResult::Loses(loser) if players.len() > 2 => {
            message!("result-lost", player = format_name(loser))
        }
        TerminalResult::Loses(loser) => message!("result-won", player = format_name(1 - loser)),
        TerminalResult::Wins(winner) => message!("result-won", player = format_name(winner)),
    }
}

/// Returns the status `clause` as a sentence. Unlike [`Message::to_sentence`], it keeps the case of a player's name.
pub(super) fn format_status_sentence(clause: &Message) -> Message {
    message!("status-sentence", clause)
}

/// Returns the catalog selector and number for a game that ends after `plies`: `move` if the winner makes the last
/// move, `round` if the loser does, and `none` if `plies` is unknown.
pub(super) fn get_win_timing(plies: Option<u64>, is_winner_to_move: bool) -> (&'static str, u64) {
    match plies {
        Some(plies) if (plies % 2 == 1) == is_winner_to_move => ("move", plies.div_ceil(2)),
        Some(plies) => ("round", plies.div_ceil(2)),
        None => ("none", 0),
    }
}

/// Returns a predicate such as `wins on move 2`.
pub(super) fn describe_win(plies: Option<u64>, is_winner_to_move: bool) -> Message {
    let (timing, number) = get_win_timing(plies, is_winner_to_move);
    message!("wins", timing, number)
}

pub(super) fn get_outcome_style(outcome: Option<Outcome>) -> CellStyle {
    match outcome {
        Some(Outcome::Win) => CellStyle::Win,
        Some(Outcome::Loss) => CellStyle::Loss,
        Some(Outcome::Draw) => CellStyle::Draw,
        None => CellStyle::Unknown,
    }
}

/// Returns `played → successor`. Omits a successor that is long or that is the name of the move, as in a graph.
pub(super) fn format_move_with_target(played: Message, successor: &[Position]) -> Message {
    let target = format_fields(successor);
    if successor[0].schema().is_graph && successor.len() == 1
        || target.chars().count() > MAX_INLINE_POSITION_WIDTH
    {
        return played;
    }
    Message::join([played, target.into()], " → ")
}

/// Returns the result of a move for the player who makes it.
pub(super) fn build_result_cell(evaluated: &EvaluatedMove) -> Cell {
    let Evaluation { outcome, plies, .. } = evaluated.evaluation;
    let has_two_players = get_players(&evaluated.legal.to).len() == 2;
    let plies_with_move = plies.map(|plies| plies + 1);
    let text = match (outcome, plies) {
        (Some(Outcome::Win), Some(0)) => message!("move-wins-at-once"),
        (Some(Outcome::Loss), Some(0)) => message!("move-loses-at-once"),
        (Some(Outcome::Win), _) if has_two_players => describe_win(plies_with_move, true),
        (Some(Outcome::Loss), _) if has_two_players => {
            let (timing, number) = get_win_timing(plies_with_move, false);
            message!("move-loses", timing, number)
        }
        (Some(Outcome::Draw), _) if has_two_players => message!("move-draws"),
        (Some(Outcome::Win), _) => message!("move-ensures-win"),
        (Some(Outcome::Draw), _) => message!("move-ensures-draw"),
        (Some(Outcome::Loss), _) => message!("move-ensures-nothing"),
        (None, _) => message!("unknown"),
    };
    Cell { text, style: get_outcome_style(outcome) }
}

/// Returns `a, b and 3 more`, where `items` are the first of `total_count`.
pub(super) fn format_truncated_list(
    items: impl IntoIterator<Item = impl Into<Message>>,
    total_count: u64,
) -> Message {
    let mut items: Vec<Message> = items.into_iter().map_into().collect();
    let count = total_count.saturating_sub(items.len() as u64);
    items.extend((count > 0).then(|| message!("list-remainder", count)));
    Message::join_with_and(items)
}

/// Returns the nonzero counts, as in `3 won, 2 lost`.
pub(super) fn format_outcome_counts(OutcomeCounts { won, lost, drawn, unknown }: OutcomeCounts) -> Message {
    let counts = [("won", won), ("lost", lost), ("drawn", drawn), ("unknown", unknown)];
    let nonzero = counts.into_iter().filter(|(_, count)| *count > 0);
    Message::join(nonzero.map(|(outcome, count)| message!("outcome-count", outcome, count)), ", ")
}

/// Returns sentences on the moves that `analysis` did not retain, if there are any.
pub(super) fn describe_omitted_moves(analysis: &MoveAnalysis) -> Option<Message> {
    let (shown, total) = (analysis.retained.len() as u64, analysis.counts.get_total());
    if !analysis.is_complete {
        return Some(message!("moves-not-evaluated", shown, total));
    }
    let (winning, is_exact) = (analysis.counts.won, analysis.is_decided());
    (shown < total).then(|| message!("moves-omitted", shown, total, winning, is_exact))
}
