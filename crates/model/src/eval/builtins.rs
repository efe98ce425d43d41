//! The functions that every block has.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::lists::{CONTINUE, VisitItem, check_list_limit, require_known_membership};
use super::{Evaluator, ShortCircuit};
use crate::arithmetic::make_overflow_fault;
use crate::{BinaryOp, Builtin, Expr, ExprKind, Fault, Stop, UnknownReason, Value};

/// `near` accepts a difference of at most 1 divided by this.
const NEAR_TOLERANCE_DENOMINATOR: i64 = 1_000_000;

impl Evaluator<'_> {
    pub(super) fn eval_builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<Value, Stop> {
        let zero = Value::Int(0);
        match builtin {
            Builtin::Any | Builtin::All => {
                self.eval_quantifier(builtin == Builtin::Any, &arguments[0]).map(Value::Bool)
            }
            Builtin::Min => self.find_extremum(Ordering::Less, arguments),
            Builtin::Max => self.find_extremum(Ordering::Greater, arguments),
            Builtin::Sum => self
                .fold_operands(arguments, |this, total, item| this.apply_binary(BinaryOp::Add, total, item)),
            Builtin::SumPositions => self.eval_position_sum(&arguments[0]),
            Builtin::CountTrue => self.fold_operands(arguments, |_, total, item| {
                Ok(Value::Int(total.as_int()? + i64::from(item.as_bool()?)))
            }),
            Builtin::Len if matches!(arguments[0].kind, ExprKind::Generator(_)) => {
                self.fold_operands(arguments, |_, total, _| Ok(Value::Int(total.as_int()? + 1)))
            }
            Builtin::Len => {
                let length = self.eval(&arguments[0])?.get_length()?;
                Ok(Value::Int(
                    i64::try_from(length).map_err(|_| make_overflow_fault(message!("length-overflow")))?,
                ))
            }
            Builtin::Xor => self
                .fold_operands(arguments, |_, total, item| Ok(Value::Int(total.as_int()? ^ item.as_int()?))),
            Builtin::Gcd => self.fold_operands(arguments, |_, total, item| {
                let divisor = total.as_int()?.unsigned_abs().gcd(&item.as_int()?.unsigned_abs());
                Ok(Value::Int(
                    i64::try_from(divisor).map_err(|_| make_overflow_fault(message!("divisor-overflow")))?,
                ))
            }),
            Builtin::Sorted => self.eval_sorted(&arguments[0]),
            Builtin::Abs => {
                let number = self.eval(&arguments[0])?;
                if self.compute_ordering(&number, &zero)?.is_lt() {
                    self.apply_binary(BinaryOp::Sub, &zero, &number)
                } else {
                    Ok(number)
                }
            }
            Builtin::Isqrt => {
                let n = self.eval(&arguments[0])?.as_int()?;
                let root = n.checked_isqrt();
                Ok(Value::Int(
                    root.ok_or_else(|| Fault::new(Code::NoValue, message!("negative-root", number = n)))?,
                ))
            }
            Builtin::Floor | Builtin::Ceil => {
                let number = self.eval(&arguments[0])?.as_real()?;
                self.count_steps(number.estimate_operation_steps(&number) / 4)?;
                let exact = number.to_rational();
                let rounded = if builtin == Builtin::Floor { exact.floor() } else { exact.ceil() };
                Ok(Value::Int(rounded.to_integer().to_i64().ok_or_else(|| {
                    make_overflow_fault(message!("overflow", operation = number.to_string()))
                })?))
            }
            Builtin::Near => {
                let (left, right) = (self.eval(&arguments[0])?, self.eval(&arguments[1])?);
                self.is_near(&left, &right).map(Value::Bool)
            }
        }
    }

    /// Calls `visit` on the items of the only argument, or else on each of `arguments`.
    fn for_each_operand(&mut self, arguments: &[Expr], visit: VisitItem<'_, Self>) -> Result<(), Stop> {
        if let [list] = arguments {
            return self.for_each_item(list, visit);
        }
        arguments.iter().try_for_each(|argument| {
            let value = self.eval(argument);
            visit(self, value, None).map(drop)
        })
    }

    fn fold_operands(
        &mut self,
        arguments: &[Expr],
        combine: impl Fn(&mut Self, &Value, &Value) -> Result<Value, Stop>,
    ) -> Result<Value, Stop> {
        let mut total = Value::Int(0);
        self.for_each_operand(arguments, &mut |this, item, unknown_membership| {
            require_known_membership(unknown_membership)?;
            total = combine(this, &total, &super::wrap_unknown(item)?)?;
            CONTINUE
        })?;
        Ok(total)
    }

    fn eval_position_sum(&mut self, list: &Expr) -> Result<Value, Stop> {
        let mut parts = Vec::new();
        self.for_each_item(list, &mut |this, item, unknown_membership| {
            require_known_membership(unknown_membership)?;
            parts.extend_from_slice(item?.as_parts()?);
            // `for_each_item` resets `live_items` after each item.
            check_list_limit(this.live_items + parts.len()).and(CONTINUE)
        })?;
        self.reserve_items(parts.len() as u64)?;
        Ok(Value::from_parts(parts))
    }

    /// Evaluates `any` if `decisive` is true, and `all` otherwise.
    fn eval_quantifier(&mut self, decisive: bool, list: &Expr) -> Result<bool, Stop> {
        let mut quantifier = ShortCircuit::new(decisive);
        let result = self.for_each_item(list, &mut |_, item, unknown_membership| {
            let mut condition = item.and_then(|item| item.as_bool());
            if condition != Ok(!decisive) {
                condition = require_known_membership(unknown_membership).and(condition);
            }
            if quantifier.add_operand(condition)? { Ok(ControlFlow::Break(())) } else { CONTINUE }
        });
        result.map_err(|stop| quantifier.mask_fault_after_unknown(stop))?;
        quantifier.into_result()
    }

    /// Returns the minimum if `preferred` is `Less`, otherwise the maximum. An item of unknown membership makes the
    /// result unknown only if it would be the extremum.
    fn find_extremum(&mut self, preferred: Ordering, arguments: &[Expr]) -> Result<Value, Stop> {
        let mut best: Option<Value> = None;
        let mut best_unknown: Option<(Value, Arc<UnknownReason>)> = None;
        self.for_each_operand(arguments, &mut |this, item, unknown_membership| {
            let item = item?;
            item.require_known()?;
            let current = if unknown_membership.is_some() {
                best_unknown.as_ref().map(|(value, _)| value)
            } else {
                best.as_ref()
            };
            if current.map_or(Ok(preferred), |current| this.compute_ordering(&item, current))? == preferred {
                match unknown_membership {
                    Some(reason) => best_unknown = Some((item, reason.clone())),
                    None => best = Some(item),
                }
            }
            CONTINUE
        })?;
        if let Some((value, reason)) = best_unknown
            && best.as_ref().map_or(Ok(preferred), |best| self.compute_ordering(&value, best))? == preferred
        {
            return Err(Stop::Unknown(reason));
        }
        Ok(best.ok_or_else(|| {
            Fault::new(Code::NoValue, message!("no-extremum", is_minimum = preferred.is_lt()))
        })?)
    }

    fn eval_sorted(&mut self, list: &Expr) -> Result<Value, Stop> {
        let list = self.eval(list)?;
        self.reserve_items(list.get_length()?)?;
        // Resolving bounds the size, and comparing neighbours checks that the items are ordered types.
        let mut items: Vec<Value> = self.resolve_value(&list)?.iter_items()?.collect();
        items.iter().try_for_each(|item| self.compute_ordering(item, item).map(drop))?;
        items.windows(2).try_for_each(|pair| self.compute_ordering(&pair[0], &pair[1]).map(drop))?;
        // `sort_by` cannot be interrupted, so its steps are counted in advance.
        let total_size: u64 = items.iter().map(Value::get_total_size).sum();
        let step_count = self.step_count.saturating_add(total_size * u64::from(items.len().max(1).ilog2()));
        self.count_steps(step_count - self.step_count)?;
        let limit = std::mem::replace(&mut self.step_limit, u64::MAX);
        items.sort_by(|a, b| self.compute_ordering(a, b).unwrap_or(Ordering::Equal));
        (self.step_limit, self.step_count, self.next_poll_step) = (limit, step_count, step_count);
        Ok(Value::List(items.into()))
    }

    fn is_near(&mut self, left: &Value, right: &Value) -> Result<bool, Stop> {
        match (left.is_list(), right.is_list()) {
            (true, true) => self.compare_pairwise(left, right, Self::is_near),
            (false, false) => {
                if let (Value::Int(a), Value::Int(b)) = (left, right) {
                    return Ok(a == b);
                }
                let (left, right) = (left.as_real()?, right.as_real()?);
                self.count_steps(left.estimate_operation_steps(&right))?;
                let tolerance = BigRational::new(1.into(), NEAR_TOLERANCE_DENOMINATOR.into());
                Ok((left.to_rational() - right.to_rational()).abs() <= tolerance)
            }
            _ => left.require_known().and(right.require_known()).map(|_| false),
        }
    }
}
