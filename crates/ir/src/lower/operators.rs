//! Lowers arithmetic and comparisons, with a fallback for each of their faults.

use gamespec_model::{BinaryOp, CompareOp};

use super::symbolic_value::SymbolicValue;
use super::{Lowered, Lowerer, Obstacle};
use crate::{BinaryOpcode, FALSE, Id, Interval, TRUE, ZERO};

/// The greatest span of constants for which `in` is lowered to a table.
const MAX_TABLE_SPAN: u64 = 1 << 20;
const MIN_TABLE_MEMBERS: u64 = 8;

impl Lowerer<'_> {
    pub(super) fn lower_arithmetic(&mut self, op: BinaryOp, a: Id, b: Id) -> Lowered<Id> {
        if let Some((x, y)) = self.dag.as_constant(a).zip(self.dag.as_constant(b))
            && op != BinaryOp::Ratio
        {
            let result = op.apply_to_ints(x, y);
            self.fall_back_if(if result.is_some() { FALSE } else { TRUE });
            return Ok(self.dag.build_constant(result.unwrap_or(0)));
        }
        Ok(match op {
            BinaryOp::Add => {
                self.fall_back_on_overflow(BinaryOpcode::AddFails, a, b, |a, b| a + b);
                self.dag.build_sum(a, b)
            }
            BinaryOp::Sub => {
                self.fall_back_on_overflow(BinaryOpcode::SubFails, a, b, |a, b| a - b);
                self.dag.build_difference(a, b)
            }
            BinaryOp::Mul => {
                self.fall_back_on_overflow(BinaryOpcode::MulFails, a, b, |a, b| a * b);
                self.dag.multiply(a, b)
            }
            BinaryOp::FloorDiv | BinaryOp::CeilDiv | BinaryOp::ExactDiv | BinaryOp::Mod => {
                self.lower_division(op, a, b)
            }
            BinaryOp::Pow => self.lower_power(a, b)?,
            BinaryOp::BitAnd => self.dag.build_binary(BinaryOpcode::And, a, b),
            BinaryOp::BitOr => self.dag.build_binary(BinaryOpcode::Or, a, b),
            BinaryOp::Shl => {
                let shift = self.require_within(b, Interval::new(0, 62));
                let factor = self.dag.build_binary(BinaryOpcode::Shl, TRUE, shift);
                self.lower_arithmetic(BinaryOp::Mul, a, factor)?
            }
            BinaryOp::Shr => {
                let (shift, max_value) =
                    (self.require_within(b, Interval::new(0, i64::MAX)), self.dag.build_constant(63));
                let shift = self.dag.build_min_max(BinaryOpcode::Min, shift, max_value);
                self.dag.build_binary(BinaryOpcode::Shr, a, shift)
            }
            BinaryOp::Ratio => return Err(Obstacle::Unsupported),
        })
    }

    fn fall_back_on_overflow(
        &mut self,
        fails: BinaryOpcode,
        a: Id,
        b: Id,
        exact: impl Fn(i128, i128) -> i128,
    ) {
        if Interval::from_corners(self.dag.get_interval(a), self.dag.get_interval(b), exact).is_none() {
            let overflows = self.dag.build_binary(fails, a, b);
            self.fall_back_if(overflows);
        }
    }

    fn lower_division(&mut self, op: BinaryOp, a: Id, b: Id) -> Id {
        let (min_value, minus_one) = (self.dag.build_constant(i64::MIN), self.dag.build_constant(-1));
        let too_large = [self.dag.build_equal(a, min_value), self.dag.build_equal(b, minus_one)];
        for fails in [self.dag.build_equal(b, ZERO), self.dag.build_conjunction(too_large)] {
            self.fall_back_if(fails);
        }
        let (quotient, remainder) =
            (self.dag.build_binary(BinaryOpcode::Div, a, b), self.dag.build_binary(BinaryOpcode::Mod, a, b));
        let exact = self.dag.build_equal(remainder, ZERO);
        let inexact = self.dag.build_not(exact);
        match op {
            BinaryOp::Mod => remainder,
            BinaryOp::CeilDiv => self.dag.build_sum(quotient, inexact),
            BinaryOp::ExactDiv => {
                self.fall_back_if(inexact);
                quotient
            }
            _ => quotient,
        }
    }

    fn lower_power(&mut self, base: Id, exponent: Id) -> Lowered<Id> {
        match (self.dag.as_constant(base), self.dag.as_constant(exponent)) {
            (Some(2), _) => self.lower_arithmetic(BinaryOp::Shl, TRUE, exponent),
            (_, Some(times @ 0..=4)) => {
                (0..times).try_fold(TRUE, |power, _| self.lower_arithmetic(BinaryOp::Mul, power, base))
            }
            _ => {
                let fails = self.dag.build_binary(BinaryOpcode::PowFails, base, exponent);
                self.fall_back_if(fails);
                Ok(self.dag.build_binary(BinaryOpcode::Pow, base, exponent))
            }
        }
    }

    pub(super) fn lower_comparison(
        &mut self,
        op: CompareOp,
        left: &SymbolicValue,
        right: &SymbolicValue,
    ) -> Lowered<Id> {
        let (holds, expected) = match op {
            CompareOp::Eq | CompareOp::Ne => (self.lower_equal(left, right)?, op == CompareOp::Eq),
            CompareOp::Lt | CompareOp::Ge => (self.lower_less(left, right)?, op == CompareOp::Lt),
            CompareOp::Gt | CompareOp::Le => (self.lower_less(right, left)?, op == CompareOp::Gt),
            CompareOp::In | CompareOp::NotIn => (self.lower_contains(right, left)?, op == CompareOp::In),
        };
        Ok(if expected { holds } else { self.dag.build_not(holds) })
    }

    pub(super) fn lower_equal(&mut self, left: &SymbolicValue, right: &SymbolicValue) -> Lowered<Id> {
        if let (SymbolicValue::Scalar(a), SymbolicValue::Scalar(b)) = (left, right) {
            return Ok(self.dag.build_equal(*a, *b));
        }
        let (left, right) = (self.list_fixed_items(left)?, self.list_fixed_items(right)?);
        let same_length = if left.len() == right.len() { TRUE } else { FALSE };
        left.iter().zip(&right).try_fold(same_length, |all, (a, b)| {
            self.lower_equal(a, b).map(|same| self.dag.build_and(all, same))
        })
    }

    fn lower_less(&mut self, left: &SymbolicValue, right: &SymbolicValue) -> Lowered<Id> {
        if let (SymbolicValue::Scalar(a), SymbolicValue::Scalar(b)) = (left, right) {
            return Ok(self.dag.build_less(*a, *b));
        }
        let (left, right) = (self.list_fixed_items(left)?, self.list_fixed_items(right)?);
        let shorter = if left.len() < right.len() { TRUE } else { FALSE };
        left.iter().zip(&right).rev().try_fold(shorter, |later, (a, b)| {
            let (same, less) = (self.lower_equal(a, b)?, self.lower_less(a, b)?);
            Ok(self.dag.build_select(same, later, less))
        })
    }

    fn lower_contains(&mut self, list: &SymbolicValue, expected: &SymbolicValue) -> Lowered<Id> {
        if let SymbolicValue::Range(from, to) = list {
            let ends = [
                self.dag.build_less_equal(*from, expected.as_scalar()?),
                self.dag.build_less_equal(expected.as_scalar()?, *to),
            ];
            return Ok(self.dag.build_conjunction(ends));
        }
        match self.look_up_member(list, expected) {
            Some(found) => Ok(found),
            None => self.lower_any_item(list, &mut |this, item| this.lower_equal(expected, item)),
        }
    }

    fn look_up_member(&mut self, list: &SymbolicValue, expected: &SymbolicValue) -> Option<Id> {
        let (SymbolicValue::Constant(list), SymbolicValue::Scalar(expected)) = (list, expected) else {
            return None;
        };
        list.get_length().ok().filter(|&length| length >= MIN_TABLE_MEMBERS && !self.is_symbolic())?;
        self.consume_budget(list.get_length().ok()? as usize / 16).ok()?;
        let members: rustc_hash::FxHashSet<i64> =
            list.iter_items().ok()?.map(|item| self.encode_scalar(&item)).collect::<Option<_>>()?;
        let span =
            Interval::new(members.iter().min()?.checked_sub(1)?, members.iter().max()?.checked_add(1)?);
        (span.len() <= MAX_TABLE_SPAN).then(|| {
            let (low, high) = (self.dag.build_constant(span.low), self.dag.build_constant(span.high));
            let raised = self.dag.build_min_max(BinaryOpcode::Max, *expected, low);
            let clamped = self.dag.build_min_max(BinaryOpcode::Min, raised, high);
            self.dag.build_lookup(clamped, &|value| members.contains(&value).into())
        })
    }
}
