//! Candidate formulas for the lost positions of a game, and how one is fitted to samples.

use gamespec_model::Cells;
use itertools::Itertools;
use rustc_hash::FxHashMap;

const MAX_EXCEPTIONS: usize = 4;
/// With more exceptions per sample, a small game would match some formula by chance.
const SAMPLES_PER_EXCEPTION: usize = 8;
const MAX_PERIOD: i64 = 64;
const MAX_JOINT_PERIOD: i64 = 12;
const MAX_REMAINDERS: usize = 8;
/// Minimum number of samples for each value of a feature, and of lost samples that a formula predicts.
const MIN_SUPPORT: usize = 3;

/// A number computed from the cells of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Feature {
    /// Holds the index of a cell and the modulus.
    Remainder(usize, i64),
    SumRemainder(i64),
    DifferenceRemainder(i64),
    BothRemainders(i64),
    Equal,
    XorIsZero,
}

impl Feature {
    /// Returns the features of positions with `cell_count` cells, simplest first.
    pub(crate) fn list_candidates(cell_count: usize) -> Vec<Self> {
        let joint_periods = 2..=MAX_JOINT_PERIOD;
        match cell_count {
            1 => (2..=MAX_PERIOD).map(|period| Self::Remainder(0, period)).collect(),
            2 => {
                let list_remainders = |period| {
                    [
                        Self::Remainder(0, period),
                        Self::Remainder(1, period),
                        Self::SumRemainder(period),
                        Self::DifferenceRemainder(period),
                        Self::BothRemainders(period),
                    ]
                };
                [Self::Equal].into_iter().chain(joint_periods.flat_map(list_remainders)).collect()
            }
            _ => [Self::XorIsZero].into_iter().chain(joint_periods.map(Self::SumRemainder)).collect(),
        }
    }

    fn evaluate(self, cells: &[i64]) -> i64 {
        let reduce = |value: i128, period: i64| value.rem_euclid(period.into()) as i64;
        match self {
            Self::Remainder(cell, period) => cells[cell].rem_euclid(period),
            Self::SumRemainder(period) => reduce(cells.iter().map(|&cell| i128::from(cell)).sum(), period),
            Self::DifferenceRemainder(period) => reduce(i128::from(cells[0]) - i128::from(cells[1]), period),
            Self::BothRemainders(period) => {
                cells[0].rem_euclid(period) * period + cells[1].rem_euclid(period)
            }
            Self::Equal => (cells[0] == cells[1]).into(),
            Self::XorIsZero => (cells.iter().fold(0, |xor, cell| xor ^ cell) == 0).into(),
        }
    }
}

pub(crate) struct Sample {
    pub(crate) cells: Cells,
    pub(crate) is_lost: bool,
    pub(crate) is_terminal: bool,
}

/// Predicts a loss where `feature` has one of `values`.
pub(crate) struct Formula {
    pub(crate) feature: Feature,
    pub(crate) values: Vec<i64>,
}

impl Formula {
    /// Assigns each value of `feature` the majority outcome of its `samples`. Returns `None` if a value has too
    /// few samples, or if the formula is trivial or has no short expression.
    pub(crate) fn fit(feature: Feature, samples: &[&Sample]) -> Option<Self> {
        let mut votes = FxHashMap::<i64, [usize; 2]>::default();
        for sample in samples {
            votes.entry(feature.evaluate(&sample.cells)).or_default()[usize::from(sample.is_lost)] += 1;
        }
        let lost_votes = votes.iter().filter(|(_, [won, lost])| lost > won);
        let values = lost_votes.map(|(value, _)| *value).sorted().collect_vec();
        let is_short = match feature {
            Feature::BothRemainders(_) => values.len() == 1,
            Feature::Equal | Feature::XorIsZero => values == [1],
            _ => (1..=MAX_REMAINDERS).contains(&values.len()),
        };
        let is_supported = votes.values().all(|[won, lost]| won + lost >= MIN_SUPPORT);
        (is_short && is_supported && values.len() < votes.len()).then_some(Self { feature, values })
    }

    pub(crate) fn is_correct_for(&self, sample: &Sample) -> bool {
        self.values.contains(&self.feature.evaluate(&sample.cells)) == sample.is_lost
    }

    /// Returns the mispredicted `samples`, or `None` if there are too many.
    pub(crate) fn find_exceptions<'s>(&self, samples: &[&'s Sample]) -> Option<Vec<&'s Sample>> {
        let mispredicted = samples.iter().copied().filter(|sample| !self.is_correct_for(sample));
        let exceptions = mispredicted.take(MAX_EXCEPTIONS + 1).collect_vec();
        let count_support =
            || samples.iter().filter(|sample| sample.is_lost && self.is_correct_for(sample)).count();
        let max_count = MAX_EXCEPTIONS.min(samples.len() / SAMPLES_PER_EXCEPTION);
        (exceptions.len() <= max_count && count_support() >= MIN_SUPPORT + exceptions.len() / 2)
            .then_some(exceptions)
    }
}
