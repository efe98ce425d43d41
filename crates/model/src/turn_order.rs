//! The order in which players move. Other crates learn it from a [`Transition`](crate::Transition).

use crate::{Rules, StateSchema};

/// Proof that every move passes the turn to the next player in seating order, for code that cannot read the turn
/// from a transition, such as a compiled kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnRotation {
    player_count: u8,
}

impl TurnRotation {
    pub fn get_next(self, turn: u8) -> u8 {
        self.advance_turn(turn, 1)
    }

    pub fn get_previous(self, turn: u8) -> u8 {
        self.advance_turn(turn, self.player_count - 1)
    }

    /// Returns the player to move `ply_count` plies after `turn`. `ply_count` must be below the number of players.
    pub fn advance_turn(self, turn: u8, ply_count: u8) -> u8 {
        (turn + ply_count) % self.player_count
    }
}

impl StateSchema {
    /// Returns the order that applies unless a move changes it.
    pub(crate) fn get_default_rotation(&self) -> TurnRotation {
        TurnRotation { player_count: self.players.len() as u8 }
    }

    /// Returns the other player of two, who need not be the next to move.
    pub fn get_opponent(&self, player: u8) -> u8 {
        u8::from(player == 0)
    }
}

impl Rules {
    /// Returns `None` if a move can keep the turn, or pass it out of seating order.
    pub fn get_rotation(&self) -> Option<TurnRotation> {
        (self.state_schema.players.len() > 1).then(|| self.state_schema.get_default_rotation())
    }
}
