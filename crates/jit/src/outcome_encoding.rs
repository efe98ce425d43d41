//! The encoding of an outcome and its distance in one table entry.

use gamespec_model::TerminalResult;

/// Codes in ascending order of merit: losses from the shortest up, the draw, then wins down to the shortest. The code
/// of a position is a function of the least code among its children. The codes 0 and 1 are reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutcomeEncoding {
    top: u32,
}

impl OutcomeEncoding {
    pub const fn from_bit_count(bits: u32) -> Self {
        Self { top: ((1u64 << bits) - 4) as u32 }
    }

    #[inline]
    pub const fn encode_loss(self, plies: u32) -> u32 {
        2 + plies
    }

    #[inline]
    pub const fn encode_win(self, plies: u32) -> u32 {
        self.top - plies
    }

    #[inline]
    pub const fn encode_draw(self) -> u32 {
        self.top / 2 + 1
    }

    #[inline]
    pub const fn get_max_plies(self) -> u32 {
        self.top / 2 - 2
    }

    #[inline]
    pub fn encode_parent(self, min_child: u32) -> u32 {
        let draw = self.encode_draw();
        2 * draw - min_child + u32::from(min_child > draw) - u32::from(min_child < draw)
    }

    #[inline]
    pub fn encode_terminal(self, result: TerminalResult, turn: u8) -> u32 {
        match result.is_won_by(turn) {
            Some(true) => self.encode_win(0),
            Some(false) => self.encode_loss(0),
            None => self.encode_draw(),
        }
    }
}
