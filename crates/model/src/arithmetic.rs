//! The operators on numbers.

use std::cmp::Ordering;
use std::fmt;

use gamespec_diagnostic::{Code, Message, message};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

use crate::{Fault, Real, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// `/` in a game: a remainder is an error.
    ExactDiv,
    /// `/` where numbers may have fractions.
    Ratio,
    FloorDiv,
    CeilDiv,
    Mod,
    Pow,
    BitAnd,
    BitOr,
    Shl,
    Shr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    NotIn,
}

impl CompareOp {
    pub(crate) fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Lt => ordering.is_lt(),
            Self::Le => ordering.is_le(),
            Self::Gt => ordering.is_gt(),
            Self::Ge => ordering.is_ge(),
            Self::Eq | Self::In => ordering.is_eq(),
            Self::Ne | Self::NotIn => ordering.is_ne(),
        }
    }
}

impl BinaryOp {
    /// Returns `None` if the operation is an error.
    #[inline]
    pub fn apply_to_ints(self, a: i64, b: i64) -> Option<i64> {
        let is_divisible = || b != 0 && (a, b) != (i64::MIN, -1);
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::ExactDiv | Self::Ratio => (is_divisible() && a % b == 0).then(|| a / b),
            Self::FloorDiv => is_divisible().then(|| Integer::div_floor(&a, &b)),
            Self::CeilDiv => is_divisible().then(|| Integer::div_ceil(&a, &b)),
            Self::Mod if b == -1 => Some(0),
            Self::Mod => (b != 0).then(|| a.mod_floor(&b)),
            Self::Pow => match (a, b) {
                (-1 | 1, _) => Some(if b % 2 == 0 { 1 } else { a }),
                (0, 1..) => Some(0),
                _ => a.checked_pow(u32::try_from(b).ok()?),
            },
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::Shl if b < 0 => None,
            Self::Shl => i64::try_from(i128::from(a) << b.min(64)).ok(),
            Self::Shr => (b >= 0).then(|| a >> b.min(63)),
        }
    }

    /// Returns the fault for operands on which [`apply_to_ints`](Self::apply_to_ints) returns `None`.
    #[cold]
    pub(crate) fn diagnose_int_failure(self, a: i64, b: i64) -> Fault {
        let divides =
            matches!(self, Self::ExactDiv | Self::Ratio | Self::FloorDiv | Self::CeilDiv | Self::Mod);
        let operation = format!("{a} {self} {b}");
        match self {
            _ if (divides && b == 0) || (self == Self::Pow && a == 0) => {
                Fault::new(Code::DivisionByZero, message!("division-by-zero", operation))
            }
            Self::Pow if b < 0 => Fault::new(Code::InexactDivision, message!("fractional-power", operation)),
            Self::ExactDiv if b != -1 => {
                Fault::new(Code::InexactDivision, message!("inexact-division", operation))
                    .with_help(message!("inexact-division-round-help"))
                    .with_help(message!("inexact-division-guard-help"))
            }
            Self::Shl | Self::Shr if b < 0 => {
                Fault::new(Code::OutOfRange, message!("negative-shift", operation))
            }
            _ => make_overflow_fault(message!("overflow", operation)),
        }
    }

    pub(crate) fn apply_to_reals(self, a: &Real, b: &Real) -> Result<Real, Fault> {
        let format_operation = || format!("{a} {self} {b}");
        let (x, y) = (a.to_rational(), b.to_rational());
        let divides_by_zero = match self {
            Self::Add | Self::Sub | Self::Mul => false,
            Self::Pow => x.is_zero() && y.is_negative(),
            _ => y.is_zero(),
        };
        if divides_by_zero {
            return Err(Fault::new(
                Code::DivisionByZero,
                message!("division-by-zero", operation = format_operation()),
            ));
        }
        let count_bits = |n: &BigRational| n.numer().bits().max(n.denom().bits());
        let result = match self {
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x * y,
            Self::ExactDiv | Self::Ratio => x / y,
            Self::FloorDiv => (x / y).floor(),
            Self::CeilDiv => (x / y).ceil(),
            Self::Mod => &x - (&x / &y).floor() * y,
            Self::Pow => match y.to_i32().filter(|_| y.is_integer()) {
                Some(power)
                    if count_bits(&x) * u64::from(power.unsigned_abs()) <= limits::MAX_FRACTION_BITS =>
                {
                    x.pow(power)
                }
                _ => return check_finite(a.to_f64().powf(b.to_f64()), &format_operation()),
            },
            Self::BitAnd | Self::BitOr | Self::Shl | Self::Shr => {
                return Err(Fault::new(
                    Code::TypeMismatch,
                    message!("needs-integers", operator = self.to_string()),
                ));
            }
        };
        let float = result.to_f64().unwrap_or(f64::INFINITY);
        match (a, b) {
            (Real::Exact(_), Real::Exact(_))
                if count_bits(&result) <= limits::MAX_FRACTION_BITS && float.is_finite() =>
            {
                Ok(result.into())
            }
            _ => check_finite(float, &format_operation()),
        }
    }
}

fn check_finite(float: f64, operation: &str) -> Result<Real, Fault> {
    match float {
        _ if float.is_nan() => Err(Fault::new(Code::NoValue, message!("undefined-result", operation))),
        _ if float.is_infinite() => Err(Fault::new(Code::Overflow, message!("overflow", operation))),
        _ => Ok(Real::Approximate(float)),
    }
}

pub(crate) fn make_overflow_fault(message: Message) -> Fault {
    Fault::new(Code::Overflow, message).with_help(message!("overflow-help"))
}

impl fmt::Display for BinaryOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::ExactDiv | Self::Ratio | Self::CeilDiv => "/",
            Self::FloorDiv => "//",
            Self::Mod => "%",
            Self::Pow => "**",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::Shl => "<<",
            Self::Shr => ">>",
        })
    }
}
