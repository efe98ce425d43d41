//! Linear forms in one normal form, which exposes constant index offsets and strides to the analyses.

use itertools::{EitherOrBoth, Itertools};
use num_traits::{One, WrappingAdd, WrappingMul, Zero};

use crate::Id;

/// `constant` plus the weighted sum of `terms`, in the wrapping arithmetic of `W`.
///
/// `terms` is sorted by id and has no zero weight. In a [`Dag`], no term is itself a linear form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinearForm<W = i64> {
    pub terms: Vec<(Id, W)>,
    pub constant: W,
}

impl<W: Copy + Zero + One + WrappingAdd + WrappingMul> LinearForm<W> {
    pub fn from_constant(constant: W) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn from_term(term: Id) -> Self {
        Self { terms: vec![(term, W::one())], constant: W::zero() }
    }

    pub fn as_constant(&self) -> Option<W> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn get_weight(&self, term: Id) -> W {
        self.terms.iter().find(|(id, _)| *id == term).map_or(W::zero(), |&(_, weight)| weight)
    }

    #[must_use]
    pub fn add_constant(self, constant: W) -> Self {
        Self { constant: self.constant.wrapping_add(&constant), ..self }
    }

    /// Returns `self + factor * other`.
    #[must_use]
    pub fn add_scaled(&self, factor: W, other: &Self) -> Self {
        let mut sum = Self::from_constant(self.constant.wrapping_add(&other.constant.wrapping_mul(&factor)));
        for pair in self.terms.iter().merge_join_by(&other.terms, |a, b| a.0.cmp(&b.0)) {
            let (id, weight) = match pair {
                EitherOrBoth::Left(&term) => term,
                EitherOrBoth::Right(&(id, b)) => (id, b.wrapping_mul(&factor)),
                EitherOrBoth::Both(&(id, a), &(_, b)) => (id, a.wrapping_add(&b.wrapping_mul(&factor))),
            };
            if !weight.is_zero() {
                sum.terms.push((id, weight));
            }
        }
        sum
    }

    /// Returns the weight of `term`, and the form without it.
    pub fn split_term(&self, term: Id) -> (W, Self) {
        let terms = self.terms.iter().copied().filter(|(id, _)| *id != term).collect();
        (self.get_weight(term), Self { terms, constant: self.constant })
    }

    /// Returns the form with `value` in place of `term`.
    #[must_use]
    pub fn substitute(&self, term: Id, value: &Self) -> Self {
        let (weight, rest) = self.split_term(term);
        rest.add_scaled(weight, value)
    }
}
