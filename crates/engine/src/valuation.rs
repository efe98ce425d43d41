//! Packed forms: the encodings in which the specialized solvers compute values without storing edges.

use std::cmp::Ordering;

use gamespec_jit::{Entry, OutcomeEncoding, Pass, Reduction};
use gamespec_model::TerminalResult;

use crate::OutcomeCounts;

/// The encoding of the codes that [`PackedForm::Outcome`] passes to a decoder.
pub(crate) const FULL_ENCODING: OutcomeEncoding = OutcomeEncoding::from_bit_count(32);

/// A bit set for each position that depends only on the player to move and on the union of its children's sets.
pub trait BitsetFold: Sync {
    /// Returns the width of a set, from 1 to 31.
    fn bit_count(&self) -> u32;
    fn encode_terminal(&self, result: TerminalResult, player: u8) -> u32;
    fn combine_union(&self, player: u8, union: u32) -> u32;
}

pub enum PackedForm {
    /// The outcome and distance for the player to move, of two, as a 32-bit code.
    Outcome,
    /// Only for acyclic games.
    Bitset(Box<dyn BitsetFold>),
    /// The Grundy value. Only a sweep computes it, and only if every terminal position is a loss.
    Mex,
}

/// Converts the packed value of a state, given the player to move, to bounds.
pub(crate) type Decoder<B> = Box<dyn Fn(u32, u8) -> B + Send + Sync>;

pub struct PackedObjective<B> {
    pub form: PackedForm,
    pub decoder: Decoder<B>,
}

/// How the entries of a packed table differ from the values that a [`Decoder`] takes.
#[derive(Clone, Copy)]
pub(crate) enum EntryFormat {
    Outcome(OutcomeEncoding),
    /// Every entry has this bit set in addition.
    Marked(u32),
}

impl EntryFormat {
    #[inline]
    pub(crate) fn normalize_entry(self, entry: u32) -> u32 {
        match self {
            Self::Outcome(encoding) => match entry.cmp(&encoding.encode_draw()) {
                Ordering::Less => entry,
                Ordering::Equal => FULL_ENCODING.encode_draw(),
                Ordering::Greater => FULL_ENCODING.encode_win(encoding.encode_win(0) - entry),
            },
            Self::Marked(marker) => entry ^ marker,
        }
    }
}

/// A packed form at a fixed entry width. No entry is 0 or 1, which the solvers use as marks.
#[derive(Clone, Copy)]
pub(crate) enum Valuation<'a> {
    Outcomes(OutcomeEncoding),
    /// Stored with one more bit, which is always set.
    Bitsets(&'a dyn BitsetFold),
    /// Stored with this bit set, which only the entry of a terminal position that is not a loss lacks.
    Mex(u32),
}

impl PackedForm {
    /// Returns the entry width that the form requires, or `None` if it adapts to any width.
    pub(crate) fn count_entry_bits(&self) -> Option<u32> {
        match self {
            Self::Outcome | Self::Mex => None,
            Self::Bitset(fold) => Some(fold.bit_count() + 1),
        }
    }
}

impl<'a> Valuation<'a> {
    pub(crate) fn new(form: &'a PackedForm, entry_bit_count: u32) -> Self {
        match form {
            PackedForm::Outcome => Self::Outcomes(OutcomeEncoding::from_bit_count(entry_bit_count)),
            PackedForm::Bitset(fold) => Self::Bitsets(&**fold),
            PackedForm::Mex => Self::Mex(1 << (entry_bit_count - 1)),
        }
    }

    pub(crate) fn get_entry_format(self) -> EntryFormat {
        match self {
            Self::Outcomes(encoding) => EntryFormat::Outcome(encoding),
            Self::Bitsets(fold) => EntryFormat::Marked(1 << fold.bit_count()),
            Self::Mex(marker) => EntryFormat::Marked(marker),
        }
    }

    /// Returns the descending pass of a sweep.
    pub(crate) fn get_pass(self) -> Pass {
        match self {
            Self::Outcomes(encoding) => Pass::Reduce(Reduction::Scores(encoding)),
            Self::Bitsets(_) => Pass::Reduce(Reduction::Union),
            Self::Mex(_) => Pass::Mex,
        }
    }

    #[inline(always)]
    pub(crate) fn encode_terminal(self, result: TerminalResult, player: u8) -> u32 {
        match self {
            Self::Outcomes(encoding) => encoding.encode_terminal(result, player),
            Self::Bitsets(fold) => fold.encode_terminal(result, player) | 1 << fold.bit_count(),
            Self::Mex(marker) if result.is_won_by(player) == Some(false) => marker,
            Self::Mex(_) => 2,
        }
    }

    /// Returns the minimum of outcome codes, or the union of bit sets.
    #[inline(always)]
    pub(crate) fn reduce_values(self, values: impl Iterator<Item = u32>) -> u32 {
        match self {
            Self::Outcomes(_) => values.fold(u32::MAX, u32::min),
            Self::Bitsets(_) | Self::Mex(_) => values.fold(0, |union, value| union | value),
        }
    }

    /// Returns false if the code of a parent of `value` would collide with that of a draw.
    #[inline(always)]
    pub(crate) fn has_parent_code(self, value: u32) -> bool {
        !matches!(self, Self::Outcomes(encoding) if value.abs_diff(encoding.encode_draw()) == 1)
    }

    /// `reduced` is the result of [`reduce_values`](Self::reduce_values) on the children.
    #[inline(always)]
    pub(crate) fn encode_parent(self, player: u8, reduced: u32) -> u32 {
        match self {
            Self::Outcomes(encoding) => encoding.encode_parent(reduced),
            Self::Bitsets(fold) => {
                let marker = 1 << fold.bit_count();
                fold.combine_union(player, reduced & !marker) | marker
            }
            Self::Mex(_) => unreachable!("only `Pass::Mex` computes a mex"),
        }
    }

    /// Counts the entries other than 0 by outcome; bit sets count as unknown. There must be fewer than 65,536
    /// `entries`, so that the counters fit 16-bit vector lanes.
    #[inline(always)]
    pub(crate) fn count_entries<T: Entry>(self, entries: impl Iterator<Item = T>) -> OutcomeCounts {
        let pivot = T::from_u32(match self {
            Self::Outcomes(encoding) => encoding.encode_draw(),
            Self::Bitsets(_) => 0,
            Self::Mex(marker) => marker,
        });
        let (mut total, mut above, mut equal) = (0u16, 0u16, 0u16);
        for entry in entries {
            total += u16::from(entry != T::default());
            above += u16::from(entry > pivot);
            equal += u16::from(entry == pivot);
        }
        let [total, won, equal] = [total, above, equal].map(u64::from);
        match self {
            Self::Outcomes(_) => OutcomeCounts { won, lost: total - won - equal, drawn: equal, unknown: 0 },
            Self::Bitsets(_) => OutcomeCounts { unknown: total, ..OutcomeCounts::default() },
            Self::Mex(_) => OutcomeCounts { won, lost: equal, drawn: 0, unknown: total - won - equal },
        }
    }
}
