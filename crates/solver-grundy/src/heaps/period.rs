//! Observed periods, and periods proved by the Guy-Smith theorem.

use num_integer::lcm;

use crate::symbolic::ProofBounds;

/// `g(n + length) == g(n)` for every `n` from `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) length: u64,
    pub(crate) from: u64,
}

impl Period {
    /// Returns the least period of all heaps, if there are enough `values` to prove one.
    pub(super) fn prove(values: &[u32], bounds: ProofBounds) -> Option<Self> {
        iter_candidates(values).find(|period| period.count_required_values(bounds) <= values.len() as u128)
    }

    /// Returns the least period that covers the second half of `values`, at least three repetitions and at least 32
    /// values.
    pub(crate) fn observe(values: &[u64]) -> Option<Self> {
        let count = values.len() as u64;
        let is_convincing =
            |period: &Self| period.from <= count / 2 && period.from + (3 * period.length).max(32) <= count;
        iter_candidates(values).find(is_convincing)
    }

    /// Let `p` be a multiple of the period and of the rules' modulus, and let `g(m + p) == g(m)` for all `m` with
    /// `from <= m < n`. If `n >= induction_start`, then the largest part of each move of `n` is in that range or the
    /// same for `n + p`, and adding `p` to it pairs the moves of `n` with those of `n + p`. So `g(n + p) == g(n)`,
    /// and by induction the values below `induction_start + p` suffice.
    fn count_required_values(self, bounds: ProofBounds) -> u128 {
        let (p, from) = (u128::from(lcm(self.length, bounds.modulus)), u128::from(self.from));
        let left = bounds.min_part.map_or(from, |least| 2 * from.max(least.into()) + p);
        let induction_start = (left + u128::from(bounds.max_taken)).max(bounds.from.into()).max(from + p);
        induction_start + p
    }
}

/// Returns, for each length up to half of `values`, the index from which it is a period. This is the Z-algorithm on
/// the reversed sequence, and takes linear time in total.
fn iter_candidates(values: &[impl Copy + Eq]) -> impl Iterator<Item = Period> {
    let count = values.len();
    let back = move |index: usize| values[count - 1 - index];
    let (mut matches, mut window) = (vec![0_u32], 0..0);
    (1..=count / 2).map(move |length| {
        let known = |window: &std::ops::Range<usize>| matches[length - window.start] as usize;
        let mut matched = if length < window.end { known(&window).min(window.end - length) } else { 0 };
        while length + matched < count && back(matched) == back(length + matched) {
            matched += 1;
        }
        if length + matched > window.end {
            window = length..length + matched;
        }
        matches.push(matched as u32);
        Period { length: length as u64, from: (count - length - matched) as u64 }
    })
}
