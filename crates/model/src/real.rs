use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::ToPrimitive;

/// A rational number, or a floating-point approximation such as a root.
#[derive(Clone, Debug)]
pub enum Real {
    Exact(Arc<BigRational>),
    /// Always finite.
    Approximate(f64),
}

impl Real {
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(exact) => exact.to_f64().unwrap_or_default(),
            Self::Approximate(float) => *float,
        }
    }

    /// Converts without rounding.
    pub fn to_rational(&self) -> BigRational {
        match self {
            Self::Exact(exact) => (**exact).clone(),
            Self::Approximate(float) => BigRational::from_float(*float).unwrap_or_default(),
        }
    }

    /// Returns the bits of the numerator and the denominator together.
    pub(crate) fn count_bits(&self) -> u64 {
        match self {
            Self::Exact(exact) => exact.numer().bits() + exact.denom().bits(),
            Self::Approximate(_) => 128,
        }
    }

    /// Returns the evaluation steps charged for an operation on `self` and `other`.
    pub(crate) fn estimate_operation_steps(&self, other: &Self) -> u64 {
        let bits = self.count_bits() + other.count_bits();
        100 + 2 * bits + bits * bits / 4096
    }

    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a.cmp(b),
            _ => self.to_f64().partial_cmp(&other.to_f64()).unwrap_or(Ordering::Equal),
        }
    }
}

impl From<BigRational> for Real {
    fn from(exact: BigRational) -> Self {
        Self::Exact(Arc::new(exact))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a == b,
            (Self::Approximate(a), Self::Approximate(b)) => a.to_bits() == b.to_bits(),
            _ => false,
        }
    }
}

impl Eq for Real {}

impl Hash for Real {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_f64().to_bits().hash(state);
    }
}

/// Writes six decimals without trailing zeros, or more if the number would round to 0.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = self.to_f64();
        if float == 0.0 {
            return f.write_str("0");
        }
        let decimals = (2.0 - float.abs().log10().floor()).max(6.0) as usize;
        f.write_str(format!("{float:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
    }
}
