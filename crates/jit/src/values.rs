//! Generates instructions for IR nodes. No instruction can trap.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gamespec_ir::{BinaryOpcode, Id, LinearForm, Op};

use crate::Generator;

extern "C" fn call_power(base: i64, exponent: i64) -> i64 {
    BinaryOpcode::Pow.apply(base, exponent)
}

extern "C" fn call_power_fails(base: i64, exponent: i64) -> i64 {
    BinaryOpcode::PowFails.apply(base, exponent)
}

extern "C" fn call_gcd(a: i64, b: i64) -> i64 {
    BinaryOpcode::Gcd.apply(a, b)
}

extern "C" fn call_isqrt(n: i64) -> i64 {
    n.max(0).isqrt()
}

impl Generator<'_> {
    /// Returns the value of `id`, zero-extended to 64 bits.
    pub(crate) fn emit_value(&mut self, id: Id) -> Value {
        let value = self.emit_unextended(id);
        self.zero_extend(value)
    }

    /// Returns the value of `id`, generating it on first use. A condition may be 8 bits wide.
    pub(crate) fn emit_unextended(&mut self, id: Id) -> Value {
        self.values[id.0 as usize].unwrap_or_else(|| {
            let value = self.emit_node(id);
            self.define(id, value);
            value
        })
    }

    pub(crate) fn define(&mut self, id: Id, value: Value) {
        self.values[id.0 as usize] = Some(value);
        self.computed.push(id);
    }

    /// Calls `generate` and then discards the values that it defined, which do not dominate the following code.
    pub(crate) fn with_scope<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.computed.len();
        let result = generate(self);
        self.computed.drain(before..).for_each(|id| self.values[id.0 as usize] = None);
        result
    }

    fn emit_node(&mut self, id: Id) -> Value {
        match *self.dag.get_op(id) {
            Op::Const(value) => self.emit_int(value),
            Op::Input(index) => self.inputs[index],
            Op::Variable(_) => unreachable!("a loop defines its variables before their use"),
            Op::Linear(ref form) => self.emit_linear(form),
            Op::Bits { of, shift, mask } => {
                let of = self.emit_value(of);
                let shifted = self.builder.ins().ushr_imm_u(of, i64::from(shift));
                self.builder.ins().band_imm_s(shifted, mask as i64)
            }
            Op::Match { of, mask, value } => self.emit_mask_test(IntCC::Equal, of, mask, value),
            Op::Not(of) => match *self.dag.get_op(of) {
                Op::Match { of, mask, value } => self.emit_mask_test(IntCC::NotEqual, of, mask, value),
                Op::Binary(BinaryOpcode::Equal, a, b) => self.emit_comparison(IntCC::NotEqual, a, b),
                _ => {
                    let of = self.emit_unextended(of);
                    self.builder.ins().icmp_imm_s(IntCC::Equal, of, 0)
                }
            },
            Op::Select(condition, a, b) => {
                let (a, b, condition) =
                    (self.emit_value(a), self.emit_value(b), self.emit_unextended(condition));
                self.builder.ins().select(condition, a, b)
            }
            Op::Binary(op, a, b) => self.emit_binary(op, a, b),
            Op::Popcount(of) => {
                let of = self.emit_value(of);
                self.builder.ins().popcnt(of)
            }
            Op::Isqrt(of) => {
                let of = self.emit_value(of);
                self.call(call_isqrt as _, &[of])
            }
            Op::Table(table, index) => {
                let items = &self.dag.tables[table];
                let (base, last, index) = (
                    self.emit_int(items.as_ptr() as i64),
                    self.emit_int(items.len() as i64 - 1),
                    self.emit_value(index),
                );
                let index = self.builder.ins().umin(index, last);
                self.load(types::I64, base, index)
            }
            Op::Within(of, _) => self.emit_unextended(of),
        }
    }

    fn emit_linear(&mut self, form: &LinearForm) -> Value {
        let mut sum = None;
        for &(term, weight) in &form.terms {
            let term = self.emit_value(term);
            let scaled = self
                .builder
                .ins()
                .imul_imm_s(term, if sum.is_some() { weight.wrapping_abs() } else { weight });
            sum = Some(match sum {
                None => scaled,
                Some(sum) if weight < 0 => self.builder.ins().isub(sum, scaled),
                Some(sum) => self.builder.ins().iadd(sum, scaled),
            });
        }
        self.builder.ins().iadd_imm_s(sum.expect("a sum has a term"), form.constant)
    }

    fn emit_mask_test(&mut self, test: IntCC, of: Id, mask: u64, value: u64) -> Value {
        let of = self.emit_value(of);
        let masked = self.builder.ins().band_imm_s(of, mask as i64);
        self.builder.ins().icmp_imm_s(test, masked, value as i64)
    }

    fn emit_comparison(&mut self, test: IntCC, a: Id, b: Id) -> Value {
        let (a, b) = (self.emit_value(a), self.emit_value(b));
        self.builder.ins().icmp(test, a, b)
    }

    fn emit_binary(&mut self, op: BinaryOpcode, left: Id, right: Id) -> Value {
        let (mut a, mut b) = (self.emit_unextended(left), self.emit_unextended(right));
        let both_narrow = [a, b].iter().all(|&value| self.builder.func.dfg.value_type(value) == types::I8);
        if !(both_narrow && matches!(op, BinaryOpcode::And | BinaryOpcode::Or | BinaryOpcode::Xor)) {
            (a, b) = (self.zero_extend(a), self.zero_extend(b));
        }
        let ins = self.builder.ins();
        match op {
            BinaryOpcode::Mul => ins.imul(a, b),
            BinaryOpcode::And => ins.band(a, b),
            BinaryOpcode::Or if !both_narrow && self.dag.is_bool(left) && self.dag.is_bool(right) => {
                // An operand that the interpreter would not evaluate may have any value.
                let either = ins.bor(a, b);
                self.builder.ins().band_imm_s(either, 1)
            }
            BinaryOpcode::Or => ins.bor(a, b),
            BinaryOpcode::Xor => ins.bxor(a, b),
            BinaryOpcode::Shl => ins.ishl(a, b),
            BinaryOpcode::Shr => ins.sshr(a, b),
            BinaryOpcode::UnsignedShr => ins.ushr(a, b),
            BinaryOpcode::Min => ins.smin(a, b),
            BinaryOpcode::Max => ins.smax(a, b),
            BinaryOpcode::Less => ins.icmp(IntCC::SignedLessThan, a, b),
            BinaryOpcode::Equal => ins.icmp(IntCC::Equal, a, b),
            BinaryOpcode::AddFails => ins.sadd_overflow(a, b).1,
            BinaryOpcode::SubFails => ins.ssub_overflow(a, b).1,
            BinaryOpcode::MulFails => ins.smul_overflow(a, b).1,
            BinaryOpcode::Pow => self.call(call_power as _, &[a, b]),
            BinaryOpcode::PowFails => self.call(call_power_fails as _, &[a, b]),
            BinaryOpcode::Gcd => self.call(call_gcd as _, &[a, b]),
            BinaryOpcode::Div => self.emit_floor_division(left, right),
            BinaryOpcode::Mod => match self.dag.as_constant(right) {
                Some(divisor @ 1..) if divisor.count_ones() == 1 => ins.band_imm_s(a, divisor - 1),
                _ => {
                    let quotient = self.emit_floor_division(left, right);
                    let whole = self.builder.ins().imul(quotient, b);
                    self.builder.ins().isub(a, whole)
                }
            },
        }
    }

    fn emit_floor_division(&mut self, left: Id, right: Id) -> Value {
        let (a, b) = (self.emit_value(left), self.emit_value(right));
        match self.dag.as_constant(right) {
            Some(divisor @ 1..) if divisor.count_ones() == 1 => {
                self.builder.ins().sshr_imm_u(a, i64::from(divisor.ilog2()))
            }
            Some(1..) => {
                // For negative a, floor(a / b) is !(!a / b).
                let sign = if self.dag.get_interval(left).low >= 0 {
                    self.emit_int(0)
                } else {
                    self.builder.ins().sshr_imm_u(a, 63)
                };
                let natural = self.builder.ins().bxor(a, sign);
                let quotient = self.builder.ins().udiv(natural, b);
                self.builder.ins().bxor(quotient, sign)
            }
            _ => {
                // Dividing by 0 traps, and so may dividing by -1. Both become a division by 1.
                let above = self.builder.ins().iadd_imm_s(b, 1);
                let (may_trap, one) = (
                    self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, above, 1),
                    self.emit_int(1),
                );
                let divisor = self.builder.ins().select(may_trap, one, b);
                let truncated = self.builder.ins().sdiv(a, divisor);
                let whole = self.builder.ins().imul(truncated, divisor);
                let inexact = self.builder.ins().icmp(IntCC::NotEqual, whole, a);
                let signs = self.builder.ins().bxor(a, b);
                let opposite = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
                let rounded_up = self.builder.ins().band(inexact, opposite);
                let rounded_up = self.zero_extend(rounded_up);
                let (floor, negated) =
                    (self.builder.ins().isub(truncated, rounded_up), self.builder.ins().ineg(a));
                self.builder.ins().select(may_trap, negated, floor)
            }
        }
    }
}
