//! Sums of games.
//!
//! A sum is a multiset of unfinished parts with one turn. A [`Value::Sum`](crate::Value::Sum) stores the parts as
//! they were written, so no result may depend on their order or on the finished ones.

use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::value::position::TurnSource;
use crate::{Fault, Position, Schema, State, StateSchema, Stop};

/// Returns the part that gives the non-empty sum `parts` its players and its turn: the one with the greatest
/// [`TurnSource`]. Among parts without a stated turn, those of `preferred_game` take precedence. Fails with
/// `InvalidValue` if the remaining candidates disagree.
pub fn find_turn_holder<'p>(
    parts: &'p [Position],
    preferred_game: Option<&str>,
) -> Result<&'p Position, Fault> {
    let candidates = parts.iter().max_set_by_key(|part| {
        let source = part.turn_source();
        (source, source == TurnSource::Default && Some(&*part.schema().name) == preferred_game)
    });
    let list_players_from_mover = |part: &'p Position| {
        let (before, after) = part.schema().state_schema.players.split_at(part.state().turn.into());
        after.iter().chain(before)
    };
    let first = candidates[0];
    let is_conflicting = |other: &&'p Position| {
        first.get_turn().is_some() && !list_players_from_mover(first).eq(list_players_from_mover(other))
    };
    let Some(second) = candidates.into_iter().find(is_conflicting) else { return Ok(first) };
    let [first, second] = [first, second].map(|part| {
        let players = list_players_from_mover(part).join(", ");
        message!("sum-turn-order", part = part.format_qualified(), players)
    });
    Err(Fault::new(Code::InvalidValue, message!("sum-turn-conflict", first, second))
        .with_help(message!("sum-turn-conflict-help")))
}

/// Returns `parts` with the players and the turn of the sum in the first part, and no stated turn in the others.
/// If [`find_turn_holder`] fails, the first part has no turn.
pub fn move_turn_to_first_part(parts: &[Position], preferred_game: Option<&str>) -> SmallVec<[Position; 1]> {
    let [first, rest @ ..] = parts else { return SmallVec::new() };
    let first = match find_turn_holder(parts, preferred_game) {
        Ok(holder) => adopt_players(first, holder, holder.state().turn),
        Err(_) => first.with_turn_source(TurnSource::Absent),
    };
    [first].into_iter().chain(rest.iter().map(Position::release_turn)).collect()
}

/// Returns `part` with the players of `holder`, which may belong to another game, and with `turn` to move.
pub fn adopt_players(part: &Position, holder: &Position, turn: u8) -> Position {
    let (players, mut schema) = (&holder.schema().state_schema.players, part.schema().clone());
    if schema.state_schema.players.len() != players.len() {
        return part.clone();
    }
    if schema.state_schema.players != *players {
        let state_schema =
            StateSchema { players: players.clone(), ..StateSchema::clone(&schema.state_schema) };
        schema = Arc::new(Schema { state_schema: Arc::new(state_schema), ..Schema::clone(&schema) });
    }
    let state = State { cells: part.state().cells.clone(), turn };
    Position::from_turn_source(schema, state, holder.turn_source().after_move())
}

/// Returns the canonical form of a sum: the sorted `parts` for which `is_terminal` is false.
pub fn list_unfinished_parts(
    parts: &[Position],
    mut is_terminal: impl FnMut(&Position) -> Result<bool, Stop>,
) -> Result<SmallVec<[Position; 1]>, Stop> {
    let mut unfinished = SmallVec::<[Position; 1]>::new();
    for part in parts {
        unfinished.extend((!is_terminal(part)?).then(|| part.clone()));
    }
    unfinished.sort();
    Ok(unfinished)
}
