//! The output of an [`ExpandKernel`](crate::ExpandKernel).

use gamespec_model::TerminalResult;

/// The status of a position in one byte, as a kernel writes it.
pub mod code {
    pub const OPEN: u8 = 0;
    pub const DRAW: u8 = 1;
    /// Plus twice the player.
    pub const WINS: u8 = 2;
    /// Plus twice the player.
    pub const LOSES: u8 = 3;
    pub const PARTIAL: u8 = 254;
    pub const UNEXPLORED: u8 = 255;

    #[inline]
    pub fn encode_terminal_result(result: super::TerminalResult) -> u8 {
        match result {
            super::TerminalResult::Draw => DRAW,
            super::TerminalResult::Wins(player) => WINS + 2 * player,
            super::TerminalResult::Loses(player) => LOSES + 2 * player,
        }
    }
}

/// The children of consecutive parents.
pub struct Batch {
    /// One key for each legal move. Words past the last of `ends` are unspecified.
    pub children: Vec<u64>,
    /// For each parent, the number of children up to and including its own.
    pub ends: Vec<u32>,
    pub codes: Vec<u8>,
    /// The length to which a kernel may grow `children`. A parent that needs more is left to the interpreter.
    pub max_word_count: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self { children: Vec::new(), ends: Vec::new(), codes: Vec::new(), max_word_count: 1 << 22 }
    }
}

impl Batch {
    #[inline]
    pub fn count_children(&self) -> usize {
        self.ends.last().map_or(0, |end| *end as usize)
    }

    /// Returns the status code and the range of child indices of each parent.
    #[inline]
    pub fn iter_parents(&self) -> impl Iterator<Item = (u8, std::ops::Range<usize>)> {
        let mut start = 0;
        (self.codes.iter().zip(&self.ends))
            .map(move |(&code, &end)| (code, std::mem::replace(&mut start, end as usize)..end as usize))
    }
}
