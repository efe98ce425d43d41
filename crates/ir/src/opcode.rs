//! The binary operations of the IR.

use gamespec_model::BinaryOp;

/// For operands on which the interpreter faults, the result is arbitrary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOpcode {
    Mul,
    /// Rounds down.
    Div,
    Mod,
    Pow,
    Gcd,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    UnsignedShr,
    Min,
    Max,
    Less,
    Equal,
    AddFails,
    SubFails,
    MulFails,
    PowFails,
}

impl BinaryOpcode {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let fails = |op: BinaryOp| op.apply_to_ints(a, b).is_none().into();
        let or_zero = |op: BinaryOp| op.apply_to_ints(a, b).unwrap_or(0);
        match self {
            Self::Mul => a.wrapping_mul(b),
            Self::Div => or_zero(BinaryOp::FloorDiv),
            Self::Mod => or_zero(BinaryOp::Mod),
            Self::Pow => or_zero(BinaryOp::Pow),
            Self::Gcd => compute_gcd(a.unsigned_abs(), b.unsigned_abs()) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a.wrapping_shl(b as u32),
            Self::Shr => a.wrapping_shr(b as u32),
            Self::UnsignedShr => (a as u64).wrapping_shr(b as u32) as i64,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => (a < b).into(),
            Self::Equal => (a == b).into(),
            Self::AddFails => fails(BinaryOp::Add),
            Self::SubFails => fails(BinaryOp::Sub),
            Self::MulFails => fails(BinaryOp::Mul),
            Self::PowFails => fails(BinaryOp::Pow),
        }
    }
}

/// Stein's algorithm without a data-dependent branch in the loop, which makes it nearly twice as fast as the form in
/// `num-integer`. A sweep evaluates the guard of each move twice.
fn compute_gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let common_zeros = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << common_zeros
}

#[test]
fn the_gcd_agrees_with_the_library() {
    let operands = (0..100).chain([1 << 32, 3 << 61, 1 << 63, u64::MAX]);
    for (a, b) in itertools::iproduct!(operands.clone(), operands) {
        assert_eq!(compute_gcd(a, b), num_integer::gcd(a, b), "{a}, {b}");
    }
}
