use num_integer::Integer;

use crate::BinaryOpcode;

/// A closed interval. It is empty if `low > high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);
    pub const BOOL: Self = Self::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    /// Returns `None` if `low` or `high` overflows `i64`.
    pub fn try_from_wide(low: i128, high: i128) -> Option<Self> {
        Some(Self::new(low.try_into().ok()?, high.try_into().ok()?))
    }

    pub fn to_wide(self) -> (i128, i128) {
        (self.low.into(), self.high.into())
    }

    #[inline]
    pub fn len(self) -> u64 {
        if self.is_empty() { 0 } else { self.high.abs_diff(self.low).saturating_add(1) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    #[inline]
    pub fn is_within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The result may be empty.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// Returns the image of `a` and `b` under `f`, which must be monotone in each argument, or `None` if it overflows
    /// `i64`.
    pub fn from_corners(a: Self, b: Self, f: impl Fn(i128, i128) -> i128) -> Option<Self> {
        let ((a0, a1), (b0, b1)) = (a.to_wide(), b.to_wide());
        let corners = [f(a0, b0), f(a0, b1), f(a1, b0), f(a1, b1)];
        Self::try_from_wide(corners.into_iter().min()?, corners.into_iter().max()?)
    }

    pub fn from_binary(op: BinaryOpcode, a: Self, b: Self) -> Self {
        let natural = a.low >= 0 && b.low >= 0;
        let ones = |n: i64| (u64::MAX.checked_shr(n.leading_zeros()).unwrap_or(0)) as i64;
        let shift = b.is_within(Self::new(0, 63));
        let result = match op {
            BinaryOpcode::Mul => Self::from_corners(a, b, |a, b| a * b),
            BinaryOpcode::Div if !b.contains(0) => {
                Self::from_corners(a, b, |a, b| Integer::div_floor(&a, &b))
            }
            BinaryOpcode::Div if natural => Some(Self::new(0, a.high)),
            BinaryOpcode::Mod if natural => Some(Self::new(0, a.high.min(b.high.max(1) - 1))),
            BinaryOpcode::Mod if b.low >= 0 => Some(Self::new(0, b.high.max(1) - 1)),
            BinaryOpcode::And => {
                [a, b].into_iter().filter(|x| x.low >= 0).map(|x| x.high).min().map(|high| Self::new(0, high))
            }
            BinaryOpcode::Or | BinaryOpcode::Xor if natural => Some(Self::new(0, ones(a.high | b.high))),
            BinaryOpcode::Shl if shift => Self::from_corners(a, b, |a, b| a << b),
            BinaryOpcode::Shr if shift => Self::from_corners(a, b, |a, b| a >> b),
            BinaryOpcode::Min => Some(Self::new(a.low.min(b.low), a.high.min(b.high))),
            BinaryOpcode::Max => Some(Self::new(a.low.max(b.low), a.high.max(b.high))),
            BinaryOpcode::Gcd if natural => Some(Self::new(0, a.high.max(b.high))),
            BinaryOpcode::Less
            | BinaryOpcode::Equal
            | BinaryOpcode::AddFails
            | BinaryOpcode::SubFails
            | BinaryOpcode::MulFails
            | BinaryOpcode::PowFails => Some(Self::BOOL),
            _ => None,
        };
        result.unwrap_or(Self::ALL)
    }
}
