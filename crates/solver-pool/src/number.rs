//! Rational arithmetic that is exact where possible, and otherwise keeps 77 significant digits.

use std::cmp::Ordering;

use gamespec_model::{Real, Value};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

pub(crate) type Number = num_rational::BigRational;

const PRECISION_BITS: i64 = 256;
/// A number with a longer denominator is rounded, which bounds the size of a sum over many outcomes.
const MAX_DENOMINATOR_BITS: u64 = 512;
/// A number whose denominator has at most this many bits has not been rounded.
const EXACT_BITS: u64 = 128;
/// The number of leading bits of a rounded result that are unaffected by accumulated error.
const TRUSTED_BITS: u64 = 200;

pub(crate) fn from_integer(n: usize) -> Number {
    Number::from_integer(n.into())
}

pub(crate) fn to_float(x: &Number) -> f64 {
    x.to_f64().unwrap_or_default()
}

/// Returns the square root of `x`, which is exact if it is rational.
pub(crate) fn sqrt(x: &Number) -> Number {
    let (numerator, denominator) = (x.numer().sqrt(), x.denom().sqrt());
    if &numerator * &numerator == *x.numer() && &denominator * &denominator == *x.denom() {
        return Number::new_raw(numerator, denominator);
    }
    let shift = (PRECISION_BITS - estimate_log2(x) / 2).max(0);
    Number::new(((x.numer() << (2 * shift)) / x.denom()).sqrt(), BigInt::from(1) << shift)
}

pub(crate) fn limit_precision(x: Number) -> Number {
    if x.denom().bits() <= MAX_DENOMINATOR_BITS {
        return x;
    }
    let shift = (PRECISION_BITS - estimate_log2(&x)).max(0);
    Number::new((x.numer() << shift) / x.denom(), BigInt::from(1) << shift)
}

pub(crate) fn sum(terms: impl IntoIterator<Item = Number>) -> Number {
    terms
        .into_iter()
        .filter(|term| !term.is_zero())
        .fold(Number::zero(), |sum, term| limit_precision(sum + term))
}

/// Compares results computed from amounts of about `magnitude`. A difference within the rounding error is a tie.
pub(crate) fn compare_with_tolerance(a: &Number, b: &Number, magnitude: &Number) -> Ordering {
    let is_rounding_error = || (a - b).abs() * (BigInt::from(1) << TRUSTED_BITS) <= *magnitude;
    if is_exact(a) && is_exact(b) || !is_rounding_error() { a.cmp(b) } else { Ordering::Equal }
}

fn is_exact(x: &Number) -> bool {
    x.denom().bits() <= EXACT_BITS
}

pub(crate) fn to_value(x: &Number) -> Value {
    Value::Real(if is_exact(x) { x.clone().into() } else { Real::Approximate(to_float(x)) })
}

/// Returns the positive float whose bit pattern is midway between those of `a` and `b`, which approximates their
/// geometric mean, or `None` if they are adjacent.
pub(crate) fn find_bit_midpoint(a: f64, b: f64) -> Option<f64> {
    let middle = f64::from_bits(a.to_bits().midpoint(b.to_bits()));
    (middle != a && middle != b).then_some(middle)
}

fn estimate_log2(x: &Number) -> i64 {
    x.numer().bits() as i64 - x.denom().bits() as i64
}
