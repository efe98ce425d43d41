//! Lowers the built-in functions.

use gamespec_model::{BinaryOp, Builtin, Expr, ExprKind};

use super::iteration::{Accumulator, EMPTY_ACCUMULATOR, IterationOptions, Visit};
use super::symbolic_value::SymbolicValue;
use super::{Lowered, Lowerer, Obstacle};
use crate::{BinaryOpcode, FALSE, Id, Interval, TRUE, ZERO};

/// The range of a count. The fuel limit keeps every loop below its upper bound.
const COUNT_RANGE: Interval = Interval::new(0, 1 << 40);

impl Lowerer<'_> {
    pub(super) fn lower_builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Lowered<SymbolicValue> {
        let is_comprehension = matches!(arguments[0].kind, ExprKind::Generator(_) | ExprKind::ListOf(_));
        Ok(SymbolicValue::Scalar(match builtin {
            Builtin::Any => self.lower_quantifier(TRUE, &arguments[0])?,
            Builtin::All => self.lower_quantifier(FALSE, &arguments[0])?,
            Builtin::Min => self.lower_min_max(BinaryOpcode::Min, arguments)?,
            Builtin::Max => self.lower_min_max(BinaryOpcode::Max, arguments)?,
            Builtin::Sum => self.lower_fold(arguments, Interval::ALL, |this, total, item| {
                this.lower_arithmetic(BinaryOp::Add, total, item.as_scalar()?)
            })?,
            Builtin::CountTrue => self.lower_fold(arguments, COUNT_RANGE, |this, total, item| {
                Ok(this.dag.build_sum(total, item.as_scalar()?))
            })?,
            Builtin::Len if is_comprehension => {
                self.lower_fold(arguments, COUNT_RANGE, |this, total, _| Ok(this.dag.add_constant(total, 1)))?
            }
            Builtin::Len => {
                let list = self.lower_expr(&arguments[0])?;
                self.lower_length(&list)?
            }
            Builtin::Xor => self.lower_fold(arguments, Interval::ALL, |this, total, item| {
                Ok(this.dag.build_binary(BinaryOpcode::Xor, total, item.as_scalar()?))
            })?,
            Builtin::Gcd => self.lower_fold(arguments, Interval::ALL, |this, total, item| {
                let item = this.require_within(item.as_scalar()?, Interval::new(-i64::MAX, i64::MAX));
                Ok(this.dag.build_binary(BinaryOpcode::Gcd, total, item))
            })?,
            Builtin::Abs => {
                let number = self.lower_scalar(&arguments[0])?;
                let negated = self.lower_arithmetic(BinaryOp::Sub, ZERO, number)?;
                let larger = self.dag.build_min_max(BinaryOpcode::Max, number, negated);
                self.dag.assume_range(larger, Interval::new(0, i64::MAX))
            }
            Builtin::Isqrt => {
                let number = self.lower_scalar(&arguments[0])?;
                let number = self.require_within(number, Interval::new(0, i64::MAX));
                self.dag.build_isqrt(number)
            }
            Builtin::Floor | Builtin::Ceil => self.lower_scalar(&arguments[0])?,
            Builtin::Sorted => {
                return self.lower_expr(&arguments[0]).and_then(|list| self.lower_sorted(&list));
            }
            Builtin::Near | Builtin::SumPositions => return Err(Obstacle::Unsupported),
        }))
    }

    fn get_reduction_options(&self, interval: Interval) -> IterationOptions {
        IterationOptions {
            max_unrolled: Some(self.unrolling.generator),
            accumulator_range: Some(interval),
            stop_value: None,
        }
    }

    /// Iterates over the items of a single argument, or else over `arguments`.
    fn iterate_operands(
        &mut self,
        arguments: &[Expr],
        options: IterationOptions,
        visit: Visit<'_, Self>,
    ) -> Lowered<Accumulator> {
        if let [list] = arguments {
            return self.iterate_expr(list, options, TRUE, EMPTY_ACCUMULATOR, visit);
        }
        let list = SymbolicValue::from_items(self.lower_exprs(arguments)?);
        self.iterate_value(&list, options, TRUE, EMPTY_ACCUMULATOR, visit)
    }

    fn lower_fold(
        &mut self,
        arguments: &[Expr],
        interval: Interval,
        step: impl Fn(&mut Self, Id, &SymbolicValue) -> Lowered<Id>,
    ) -> Lowered<Id> {
        let total = self.iterate_operands(
            arguments,
            self.get_reduction_options(interval),
            &mut |this, guard, item, accumulator| {
                let stepped = step(this, accumulator.value, &item)?;
                // Selecting the increment, not the total, keeps a sum in one linear form.
                let change = this.dag.build_difference(stepped, accumulator.value);
                let change = this.dag.build_select(guard, change, ZERO);
                Ok(Accumulator { value: this.dag.build_sum(accumulator.value, change), ..accumulator })
            },
        )?;
        Ok(self.dag.rewrite_as_popcount(total.value))
    }

    fn lower_min_max(&mut self, op: BinaryOpcode, arguments: &[Expr]) -> Lowered<Id> {
        let best = self.iterate_operands(
            arguments,
            self.get_reduction_options(Interval::ALL),
            &mut |this, guard, item, best| {
                let better = this.dag.build_min_max(op, best.value, item.as_scalar()?);
                let better = this.dag.build_select(best.flag, better, item.as_scalar()?);
                Ok(Accumulator {
                    value: this.dag.build_select(guard, better, best.value),
                    flag: this.dag.build_or(best.flag, guard),
                })
            },
        )?;
        let empty = self.dag.build_not(best.flag);
        self.fall_back_if(empty);
        Ok(best.value)
    }

    /// Lowers `any` if `decisive` is `TRUE`, and `all` if it is `FALSE`.
    fn lower_quantifier(&mut self, decisive: Id, list: &Expr) -> Lowered<Id> {
        let first = Accumulator { value: self.dag.build_not(decisive), ..EMPTY_ACCUMULATOR };
        let options =
            IterationOptions { stop_value: Some(decisive), ..self.get_reduction_options(Interval::BOOL) };
        let found = match &list.kind {
            ExprKind::Generator(items) => {
                self.iterate_clauses(&items.clauses, options, TRUE, first, &mut |this, guard, _, previous| {
                    let holds = this.lower_scalar(&items.item)?;
                    Ok(this.accumulate_quantifier(decisive, guard, holds, previous))
                })
            }
            _ => self.iterate_expr(
                list,
                IterationOptions { stop_value: None, ..options },
                TRUE,
                first,
                &mut |this, guard, item, previous| {
                    Ok(this.accumulate_quantifier(decisive, guard, item.as_scalar()?, previous))
                },
            ),
        };
        Ok(found?.value)
    }

    pub(super) fn lower_any_item(
        &mut self,
        list: &SymbolicValue,
        test: &mut dyn FnMut(&mut Self, &SymbolicValue) -> Lowered<Id>,
    ) -> Lowered<Id> {
        let options =
            IterationOptions { stop_value: Some(TRUE), ..self.get_reduction_options(Interval::BOOL) };
        let found =
            self.iterate_value(list, options, TRUE, EMPTY_ACCUMULATOR, &mut |this, guard, item, previous| {
                let holds = test(this, &item)?;
                Ok(this.accumulate_quantifier(TRUE, guard, holds, previous))
            });
        Ok(found?.value)
    }

    fn accumulate_quantifier(
        &mut self,
        decisive: Id,
        guard: Id,
        holds: Id,
        previous: Accumulator,
    ) -> Accumulator {
        let neutral = self.dag.build_not(decisive);
        let holds = self.dag.build_select(guard, holds, neutral);
        let value = if decisive == TRUE {
            self.dag.build_or(previous.value, holds)
        } else {
            self.dag.build_and(previous.value, holds)
        };
        Accumulator { value, ..previous }
    }
}
