//! The value of an IR node as a linear form over a region. A non-linear operation pins its operands.
//!
//! The IR wraps at 64 bits and forms do not. They agree up to `Region::max_safe_quotient`, because every sum and
//! product is passed to `Region::track_overflow`. Below that bound, no overflow test of the IR is true.

use gamespec_ir::{BinaryOpcode, Dag, Id, Op};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::region::{Form, Region, SymbolicError, SymbolicResult};

pub(super) struct NodeEvaluator<'a> {
    pub(super) dag: &'a Dag,
    pub(super) region: Region<'a>,
    /// The value of the only cell.
    pub(super) heap: Form,
    /// Loop variables and evaluated nodes, in order of definition. They stay valid while the region shrinks.
    pub(super) values: IndexMap<Id, Form, FxBuildHasher>,
}

impl NodeEvaluator<'_> {
    pub(super) fn evaluate(&mut self, id: Id) -> SymbolicResult<Form> {
        match *self.dag.get_op(id) {
            Op::Const(value) => Ok(Form::from_constant(value.into())),
            Op::Input(_) => Ok(self.heap.clone()),
            _ if let Some(value) = self.values.get(&id) => Ok(value.clone()),
            _ => {
                self.region.consume_fuel(1)?;
                let value = self.evaluate_operation(id)?;
                self.values.insert(id, value.clone());
                Ok(value)
            }
        }
    }

    pub(super) fn test(&mut self, condition: Id) -> SymbolicResult<bool> {
        let value = self.evaluate(condition)?;
        Ok(!self.region.is_equal(&value, &Form::default())?)
    }

    fn evaluate_operation(&mut self, id: Id) -> SymbolicResult<Form> {
        let dag = self.dag;
        match *dag.get_op(id) {
            Op::Linear(ref form) => {
                let mut sum = Form::from_constant(form.constant.into());
                for &(term, weight) in &form.terms {
                    let term = self.evaluate(term)?;
                    sum = sum.add_scaled(1, &self.region.scale(term, weight)?);
                }
                self.region.track_overflow(sum)
            }
            Op::Not(operand) => Ok(Form::from_constant((!self.test(operand)?).into())),
            Op::Select(condition, then, otherwise) => {
                let selected = if self.test(condition)? { then } else { otherwise };
                self.evaluate(selected)
            }
            // Short-circuit evaluation keeps a guarded non-linear condition from pinning the heap.
            Op::Binary(op @ (BinaryOpcode::And | BinaryOpcode::Or), a, b)
                if dag.is_bool(a) && dag.is_bool(b) =>
            {
                let is_true = match op {
                    BinaryOpcode::And => self.test(a)? && self.test(b)?,
                    _ => self.test(a)? || self.test(b)?,
                };
                Ok(Form::from_constant(is_true.into()))
            }
            Op::Binary(op, a, b) => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                self.apply_binary(op, a, b)
            }
            Op::Isqrt(operand) => Ok(Form::from_constant(self.pin_node(operand)?.max(0).isqrt().into())),
            Op::Table(table, index) => {
                let items = &dag.tables[table];
                let index = (self.pin_node(index)? as usize).min(items.len() - 1);
                Ok(Form::from_constant(items[index].into()))
            }
            Op::Within(operand, _) => self.evaluate(operand),
            _ => Err(SymbolicError::Unsupported),
        }
    }

    fn pin_node(&mut self, id: Id) -> SymbolicResult<i64> {
        let value = self.evaluate(id)?;
        self.region.pin_form(value)
    }

    fn apply_binary(&mut self, op: BinaryOpcode, a: Form, b: Form) -> SymbolicResult<Form> {
        use BinaryOpcode::*;
        let region = &mut self.region;
        let constant: i128 = match (op, b.as_constant()) {
            (Min, _) => return Ok(region.sort_pair(a, b)?.0),
            (Max, _) => return Ok(region.sort_pair(a, b)?.1),
            (Div, Some(divisor @ 1..)) => return region.divide(a, divisor),
            (Shr, Some(shift @ 0..64)) => return region.divide(a, 1 << shift),
            (Mod, Some(divisor @ 1..)) => compute_remainder(region, a, divisor)?,
            (And, Some(mask @ 0..)) if (mask + 1).count_ones() == 1 => {
                compute_remainder(region, a, mask + 1)?
            }
            (Less, _) => (!region.is_at_least(&a, &b)?).into(),
            (Equal, _) => region.is_equal(&a, &b)?.into(),
            (AddFails, _) => region.track_overflow(a.add_scaled(1, &b)).map(|_| 0)?,
            (SubFails, _) => region.track_overflow(a.add_scaled(-1, &b)).map(|_| 0)?,
            (MulFails, _) => multiply(region, a, b).map(|_| 0)?,
            (Mul, _) => return multiply(region, a, b),
            _ => op.apply(region.pin_form(a)?, region.pin_form(b)?).into(),
        };
        Ok(Form::from_constant(constant))
    }
}

fn compute_remainder(region: &mut Region<'_>, form: Form, divisor: i128) -> SymbolicResult<i128> {
    let quotient = region.divide(form.clone(), divisor)?;
    region.pin_form(form.add_scaled(-divisor, &quotient)).map(i128::from)
}

/// If neither operand is constant, pins the one with the innermost variable.
fn multiply(region: &mut Region<'_>, a: Form, b: Form) -> SymbolicResult<Form> {
    let is_a_factor = a.terms.is_empty() || !b.terms.is_empty() && a.terms.last() > b.terms.last();
    let (factor, form) = if is_a_factor { (a, b) } else { (b, a) };
    let factor = region.pin_form(factor)?;
    let product = region.scale(form, factor)?;
    region.track_overflow(product)
}
