//! A position or a sum of positions, as a non-empty slice of parts. The first part holds the players and the turn.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Fault, Name, Position, State, Value};
use smallvec::SmallVec;

/// Maximum character count of a position that is written next to a move.
pub(crate) const MAX_INLINE_POSITION_WIDTH: usize = 32;

pub type Parts = SmallVec<[Position; 1]>;

/// Returns the index of the player to move.
pub fn get_mover(parts: &[Position]) -> u8 {
    parts[0].state().turn
}

pub(crate) fn get_players(parts: &[Position]) -> &[Name] {
    &parts[0].schema().state_schema.players
}

pub(crate) fn convert_to_value(parts: &[Position]) -> Value {
    Value::from_parts(parts.into())
}

/// Returns `parts` in the language's notation, without the turn.
pub fn format_fields(parts: &[Position]) -> String {
    match parts {
        [only] => only.with_state(State { cells: only.state().cells.clone(), turn: 0 }).to_string(),
        _ => convert_to_value(parts).to_string(),
    }
}

/// Fails with an `Unsupported` fault that names `function` unless the game of `parts` has two players.
pub(crate) fn require_two_players(parts: &[Position], function: &str) -> Result<(), Fault> {
    let (game, count) = (&parts[0].schema().name, get_players(parts).len());
    if count == 2 {
        return Ok(());
    }
    Err(Fault::unsupported(message!("needs-two-players", function, game, count))
        .with_help(message!("needs-two-players-help")))
}

/// Returns `name`, or its translation if it is one of the language's default names.
pub(crate) fn format_player(name: &str) -> Message {
    match name {
        "First" => message!("player-first"),
        "Second" => message!("player-second"),
        _ => name.into(),
    }
}
