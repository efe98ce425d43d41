//! A rank: a number that every move increases, such as the count of filled cells or the advance of the pawns.
//!
//! It is a weighted sum of the bits of a key, with weights fitted to a sample of moves.

use gamespec_ir::{Key, Layout, Slot};
use gamespec_model::{Field, StateSchema};
use itertools::Itertools;

use crate::key_width::KeyWidth;

/// A rank may differ from that of the roots by less than 2 to this power.
pub(super) const RANK_BITS: u32 = 13;
/// The most multiplications that one fit may take.
const MAX_WORK: usize = 2_000_000;

/// The bits of one word whose weights have the binary digit `digit` set.
struct Plane {
    word: usize,
    /// The bits with negative weights, which count when they are clear.
    flip: u64,
    mask: u64,
    digit: u32,
}

pub(super) struct Rank {
    planes: Vec<Plane>,
}

/// A linear function of a key, as pairs of a bit index and a coefficient. Bits are indexed across all words.
type Feature = Vec<(usize, i64)>;

/// Each family has more features than the previous one, so it is more likely to overfit.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum FeatureFamily {
    PieceCounts,
    CellValues,
    Coordinates,
}

impl Rank {
    /// Returns a rank that each of `moves` increases, if it finds one.
    pub(super) fn fit_to_moves(schema: &StateSchema, layout: &Layout, moves: &[(Key, Key)]) -> Option<Self> {
        [FeatureFamily::PieceCounts, FeatureFamily::CellValues, FeatureFamily::Coordinates]
            .into_iter()
            .find_map(|family| {
                let features = list_features(schema, layout, family);
                let weights = fit_weights(&list_feature_deltas(&features, layout, moves), features.len())?;
                let mut bits = vec![0; 64 * layout.word_count];
                for (feature, weight) in features.iter().zip(weights) {
                    feature.iter().for_each(|&(bit, coefficient)| bits[bit] += weight * coefficient);
                }
                Self::from_weights(&bits)
            })
    }

    fn from_weights(bits: &[i64]) -> Option<Self> {
        bits.iter().all(|weight| weight.abs() < 1 << RANK_BITS).then_some(())?;
        let plane = |((word, weights), digit): ((usize, &[i64]), u32)| {
            let select_bits = |predicate: &dyn Fn(i64) -> bool| {
                weights.iter().positions(|&weight| predicate(weight)).fold(0, |mask, bit| mask | 1 << bit)
            };
            let mask = select_bits(&|weight| weight.abs() >> digit & 1 == 1);
            (mask != 0).then(|| Plane { word, flip: select_bits(&|weight| weight < 0), mask, digit })
        };
        Some(Self {
            planes: bits.chunks(64).enumerate().cartesian_product(0..RANK_BITS).filter_map(plane).collect(),
        })
    }

    /// Returns whether all nonzero weights have magnitude 1.
    pub(super) fn is_bit_count(&self) -> bool {
        self.planes.iter().all(|plane| plane.digit == 0)
    }

    pub(super) fn compute_rank(&self, key: &[u64]) -> u32 {
        self.planes.iter().map(|plane| plane.compute_term(key)).sum()
    }

    /// Adds the rank of each of `keys` to the corresponding item of `ranks`, with wrapping.
    #[inline(always)]
    pub(super) fn add_ranks(&self, width: impl KeyWidth, keys: &[u64], ranks: &mut [u32]) {
        for plane in &self.planes {
            assert!(plane.word < width.word_count());
            for (rank, key) in ranks.iter_mut().zip(keys.chunks_exact(width.word_count())) {
                *rank = rank.wrapping_add(plane.compute_term(key));
            }
        }
    }
}

impl Plane {
    #[inline(always)]
    fn compute_term(&self, key: &[u64]) -> u32 {
        ((key[self.word] ^ self.flip) & self.mask).count_ones() << self.digit
    }
}

fn list_features(schema: &StateSchema, layout: &Layout, family: FeatureFamily) -> Vec<Feature> {
    let turn = (0..layout.turn.bits).filter(|_| family > FeatureFamily::PieceCounts);
    let field_features = schema.fields.iter().flat_map(|field| list_field_features(field, layout, family));
    field_features.chain(turn.map(|digit| vec![(get_bit_index(layout.turn, digit), 1)])).collect()
}

fn list_field_features(field: &Field, layout: &Layout, family: FeatureFamily) -> Vec<Feature> {
    let slots = &layout.cells[field.cells.clone()];
    let digits = 0..slots.first().map_or(0, |slot| slot.bits);
    // The functions of one cell to try, each as a coefficient for some of its binary digits.
    let encodings: Vec<Vec<(u32, i64)>> = match family {
        // A small number often identifies a kind of piece.
        _ if !field.domain.is_numeric() || digits.len() <= 2 => {
            digits.map(|digit| vec![(digit, 1)]).collect()
        }
        FeatureFamily::PieceCounts => vec![digits.map(|digit| (digit, 1)).collect()],
        _ => vec![digits.take(RANK_BITS as usize).map(|digit| (digit, 1 << digit)).collect()],
    };
    let axes = (0..field.shape.len()).filter(|_| family == FeatureFamily::Coordinates).map(Some);
    let feature = |(encoding, axis): (&Vec<(u32, i64)>, Option<usize>)| {
        let coordinate = |cell: usize| {
            axis.map_or(1, |axis| {
                cell / field.shape[axis + 1..].iter().product::<usize>() % field.shape[axis]
            })
        };
        let coefficients = slots.iter().enumerate().cartesian_product(encoding);
        coefficients
            .map(|((cell, &slot), &(digit, coefficient))| {
                (get_bit_index(slot, digit), coefficient * coordinate(cell) as i64)
            })
            .collect()
    };
    encodings.iter().cartesian_product([None].into_iter().chain(axes)).map(feature).collect()
}

fn get_bit_index(slot: Slot, digit: u32) -> usize {
    64 * slot.word + (slot.shift + digit) as usize
}

/// Returns the distinct changes that `moves` make to the vector of `features`.
fn list_feature_deltas(features: &[Feature], layout: &Layout, moves: &[(Key, Key)]) -> Vec<Vec<i64>> {
    let mut coefficients = vec![Vec::new(); 64 * layout.word_count];
    for (index, feature) in features.iter().enumerate() {
        feature.iter().for_each(|&(bit, coefficient)| coefficients[bit].push((index, coefficient)));
    }
    let delta = |(from, to): &(Key, Key)| {
        let mut delta = vec![0; features.len()];
        for (word, (from, to)) in from.iter().zip(to).enumerate() {
            let mut differing = from ^ to;
            while differing != 0 {
                let bit = differing.trailing_zeros() as usize;
                let sign = if to >> bit & 1 == 1 { 1 } else { -1 };
                coefficients[64 * word + bit]
                    .iter()
                    .for_each(|&(index, coefficient)| delta[index] += sign * coefficient);
                differing &= differing - 1;
            }
        }
        delta
    };
    moves.iter().map(delta).sorted_unstable().dedup().collect()
}

/// Returns small weights whose product with each of `deltas` is positive. It runs the perceptron algorithm, and then
/// shrinks the weights.
fn fit_weights(deltas: &[Vec<i64>], feature_count: usize) -> Option<Vec<i64>> {
    let is_increase =
        |weights: &[i64], delta: &[i64]| weights.iter().zip(delta).map(|(a, b)| a * b).sum::<i64>() > 0;
    if deltas.iter().flatten().any(|component| component.abs() >= 1 << RANK_BITS) {
        return None;
    }
    let mut passes = 0..(MAX_WORK / (deltas.len() * feature_count).max(1)).min(1 << 12);
    let mut weights = vec![0; feature_count];
    passes.find(|_| {
        let mut all_increase = true;
        for delta in deltas {
            if !is_increase(&weights, delta) {
                weights.iter_mut().zip(delta).for_each(|(weight, component)| *weight += component);
                all_increase = false;
            }
        }
        all_increase
    })?;
    loop {
        let mut candidates = list_smaller_weights(&weights).zip(&mut passes).map(|(weights, _)| weights);
        let found = candidates.find(|weights| deltas.iter().all(|delta| is_increase(weights, delta)));
        drop(candidates);
        let Some(found) = found else { return Some(weights) };
        weights = found;
    }
}

/// Yields variants of `weights` that are closer to 0, the smallest first.
fn list_smaller_weights(weights: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let largest = weights.iter().map(|weight| weight.abs()).max().unwrap_or(0);
    let scaled = (1..largest.min(32)).map(move |top| {
        weights.iter().map(|&weight| ((weight * top) as f64 / largest as f64).round() as i64).collect()
    });
    let reduced = weights.iter().positions(|&weight| weight != 0).flat_map(move |index| {
        [0, weights[index] / 2, weights[index] - weights[index].signum()].map(|smaller| {
            let mut weights = weights.to_vec();
            weights[index] = smaller;
            weights
        })
    });
    scaled.chain(reduced)
}
