//! The form of the moves for all large heaps, which is the premise of every proof about the whole sequence.

use super::{Line, PiecewiseMoves, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AsymptoticForm {
    /// From this heap on, a move leaves any smaller heap and nothing else.
    AnySmaller { from: u64 },
    /// A move takes a bounded amount; where it leaves two large heaps, every such split is legal.
    Bounded(ProofBounds),
    /// A move can take any amount.
    Unbounded,
    /// Some splits into two large heaps are legal and others are not.
    SplitsMissing,
    /// The pieces do not cover all heaps.
    Unknown,
}

/// The bounds that a proof of a period needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProofBounds {
    /// From this heap on, the rules depend only on its remainder under `modulus`.
    pub(crate) from: u64,
    pub(crate) modulus: u64,
    /// An upper bound on the heap minus the total of a move's parts, or minus the larger part if the smaller is
    /// bounded.
    pub(crate) max_taken: u64,
    /// If there are splits into two large heaps: all are legal whose parts are at least this.
    pub(crate) min_part: Option<u64>,
}

impl PiecewiseMoves {
    pub(crate) fn get_asymptotic_form(&self) -> AsymptoticForm {
        if !self.is_unbounded {
            return AsymptoticForm::Unknown;
        }
        let modulus = self.classes.len() as i64;
        let last_pieces = || (0..).zip(self.classes.iter().filter_map(|pieces| pieces.last()));
        let from = last_pieces().map(|(_, piece)| piece.min_heap).max().unwrap_or(0);
        let any_smaller = |remainder: i64| Run::Heaps {
            first: Line { slope: 0, offset: 0 },
            last: Line { slope: modulus, offset: remainder - 1 },
        };
        if last_pieces().all(|(remainder, piece)| piece.runs == [any_smaller(remainder)]) {
            return AsymptoticForm::AnySmaller { from };
        }
        let mut bounds = ProofBounds { from, modulus: modulus as u64, ..ProofBounds::default() };
        for (remainder, piece) in last_pieces() {
            for run in &piece.runs {
                let min_offset = match *run {
                    Run::Over => continue,
                    Run::Heaps { last: bound, .. } | Run::Splits { total: bound, .. } if bound.slope == 0 => {
                        continue;
                    }
                    Run::Heaps { first, .. } if first.slope == modulus => first.offset,
                    Run::Splits { total, first, last } if total.slope == modulus => {
                        let includes_halves =
                            2 * last.slope == modulus && last.offset == total.offset.div_euclid(2);
                        if last.slope == 0 {
                            total.offset.saturating_sub(last.offset)
                        } else if first.slope == 0 && includes_halves {
                            bounds.min_part = bounds.min_part.max(Some(first.offset as u64));
                            total.offset
                        } else {
                            return AsymptoticForm::SplitsMissing;
                        }
                    }
                    _ => return AsymptoticForm::Unbounded,
                };
                bounds.max_taken = bounds.max_taken.max(remainder.saturating_sub(min_offset).max(0) as u64);
            }
        }
        AsymptoticForm::Bounded(bounds)
    }
}
