//! Bit sets of players, and of the results with which a game can end.

use gamespec_engine::Outcome;
use gamespec_model::{Position, TerminalResult, limits};

/// One bit for each player, by turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlayerSet(u8);

impl PlayerSet {
    pub(crate) fn from_count(player_count: u8) -> Self {
        Self(u8::MAX >> (8 - player_count))
    }

    pub(crate) fn from_player(player: u8) -> Self {
        Self(1 << player)
    }

    pub(crate) fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn filter(self, predicate: impl Fn(u8) -> bool) -> Self {
        self.iter().filter(|&player| predicate(player)).collect()
    }

    pub(crate) fn contains(self, player: u8) -> bool {
        self.0 >> player & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        (0..limits::MAX_PLAYERS as u8).filter(move |&player| self.contains(player))
    }
}

impl FromIterator<u8> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = u8>>(players: I) -> Self {
        Self(players.into_iter().fold(0, |set, player| set | 1 << player))
    }
}

/// Bit 0 is the draw. Bit `2 * p + 1` is `Wins(p)`, and bit `2 * p + 2` is `Loses(p)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResultSet(pub(crate) u32);

impl ResultSet {
    /// Returns every result of a game of `player_count` players.
    pub(crate) fn from_count(player_count: u8) -> Self {
        Self((2 << (2 * player_count)) - 1)
    }

    pub(crate) fn from_result(result: TerminalResult) -> Self {
        Self(match result {
            TerminalResult::Draw => 1,
            TerminalResult::Wins(player) => 2 << (2 * player),
            TerminalResult::Loses(player) => 4 << (2 * player),
        })
    }

    /// Returns the results of this set that give `outcome` to `player`.
    #[inline]
    pub(crate) fn filter_by_outcome(self, outcome: Outcome, player: u8) -> Self {
        const WINS_RESULTS: u32 = 0xAAAA;
        let own_results = 0b110 << (2 * player);
        let mask = match outcome {
            Outcome::Win => (WINS_RESULTS << 1) ^ own_results,
            Outcome::Loss => WINS_RESULTS ^ own_results,
            Outcome::Draw => 1,
        };
        Self(self.0 & mask)
    }

    /// Returns whether some result of this set gives `outcome` to `player`.
    pub(crate) fn allows_outcome(self, outcome: Outcome, player: u8) -> bool {
        self.filter_by_outcome(outcome, player).0 != 0
    }

    pub(crate) fn contains(self, result: TerminalResult) -> bool {
        self.0 & Self::from_result(result).0 != 0
    }

    /// Yields the `Wins` results, then the `Loses` results, then the draw.
    pub(crate) fn iter(self) -> impl Iterator<Item = TerminalResult> {
        let players = 0..limits::MAX_PLAYERS as u8;
        let results = players.clone().map(TerminalResult::Wins).chain(players.map(TerminalResult::Loses));
        results.chain([TerminalResult::Draw]).filter(move |&result| self.contains(result))
    }
}

pub(crate) fn count_players(position: &Position) -> u8 {
    position.schema().state_schema.players.len() as u8
}

pub(crate) fn get_player_outcome(result: TerminalResult, player: u8) -> Outcome {
    result.is_won_by(player).map_or(Outcome::Draw, |is_won| if is_won { Outcome::Win } else { Outcome::Loss })
}
