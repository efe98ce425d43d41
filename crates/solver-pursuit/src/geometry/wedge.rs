//! Enumerates the integer normals of all hyperplanes spanned by subsets of a set of vectors.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

/// `i128` where overflow is impossible, and `BigInt` otherwise.
pub(super) trait ExactInteger: Signed + Clone + Into<BigInt> {
    /// The approximate cost of an operation, relative to `i128`.
    const COST: u64;
    fn add_product(&mut self, a: &Self, b: &Self);
    fn divide_to_float(&self, divisor: &Self) -> f64;
}

impl ExactInteger for i128 {
    const COST: u64 = 1;

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    fn divide_to_float(&self, divisor: &Self) -> f64 {
        *self as f64 / *divisor as f64
    }
}

impl ExactInteger for BigInt {
    const COST: u64 = 40;

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    fn divide_to_float(&self, divisor: &Self) -> f64 {
        BigRational::new_raw(self.clone(), divisor.clone()).to_f64().unwrap_or(f64::INFINITY)
    }
}

pub(super) fn dot<T: ExactInteger>(a: &[T], b: &[T]) -> T {
    let mut sum = T::zero();
    for (a, b) in a.iter().zip(b) {
        sum.add_product(a, b);
    }
    sum
}

/// Calls `visit` with a normal for every set of `width - 1` linearly independent `vectors` of length `width`.
pub(super) fn for_each_normal<T: ExactInteger>(
    vectors: &[Vec<T>],
    width: usize,
    visit: &mut impl FnMut(&mut [T]),
) {
    let axis_sets = |size| (0..1usize << width).filter(|axes| axes.count_ones() as usize == size).collect();
    let mut minors = vec![T::zero(); 1 << width];
    minors[0] = T::one();
    let negated =
        vectors.iter().map(|vector| vector.iter().map(|x| -x.clone()).collect()).collect::<Vec<_>>();
    let mut wedge = Wedge {
        signed: [vectors, &negated],
        axis_sets: (0..width).map(axis_sets).collect(),
        minors,
        normal: vec![T::zero(); width],
    };
    wedge.extend(0, 0, visit);
}

/// The minors of the vectors chosen so far. Those with one more vector follow by Laplace expansion.
struct Wedge<'a, T> {
    /// The vectors and their negations.
    signed: [&'a [Vec<T>]; 2],
    /// For each size, the sets of axes as bit masks.
    axis_sets: Vec<Vec<usize>>,
    /// Indexed by a set of axes. The entry for `n` axes is a minor of the first `n` chosen vectors.
    minors: Vec<T>,
    normal: Vec<T>,
}

impl<T: ExactInteger> Wedge<'_, T> {
    fn extend(&mut self, chosen_count: usize, start_index: usize, visit: &mut impl FnMut(&mut [T])) {
        let width = self.normal.len();
        if chosen_count == width - 1 {
            for (axis, coordinate) in self.normal.iter_mut().enumerate() {
                let minor = std::mem::replace(&mut self.minors[((1 << width) - 1) ^ (1 << axis)], T::zero());
                *coordinate = if axis % 2 == 0 { minor } else { -minor };
            }
            return visit(&mut self.normal);
        }
        for index in start_index..self.signed[0].len() {
            let mut is_independent = false;
            for &axes in &self.axis_sets[chosen_count + 1] {
                let (mut minor, mut remaining_axes, mut sign) = (T::zero(), axes, 0);
                while remaining_axes != 0 {
                    let axis = remaining_axes.trailing_zeros() as usize;
                    minor.add_product(&self.signed[sign][index][axis], &self.minors[axes ^ (1 << axis)]);
                    (remaining_axes, sign) = (remaining_axes & (remaining_axes - 1), sign ^ 1);
                }
                is_independent |= !minor.is_zero();
                self.minors[axes] = minor;
            }
            if is_independent {
                self.extend(chosen_count + 1, index + 1, visit);
            }
        }
    }
}
