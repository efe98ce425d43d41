//! Lowers iteration over a list: unrolled if the list is short, and as a loop otherwise.

use gamespec_model::{Clause, Expr, ExprKind};

use super::symbolic_value::SymbolicValue;
use super::{Lowered, Lowerer, Obstacle};
use crate::{FALSE, Id, Interval, Loop, LoopCarriedValue, Stmt, TRUE, ZERO};

/// A range with variable bounds is unrolled only if its hull has at most this many values.
const MAX_GUARDED_ITEMS: u64 = 8;

/// The state that one iteration passes to the next.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    pub(super) value: Id,
    pub(super) flag: Id,
}

pub(super) const EMPTY_ACCUMULATOR: Accumulator = Accumulator { value: ZERO, flag: FALSE };

#[derive(Clone, Copy)]
pub(super) struct IterationOptions {
    /// The greatest length that is unrolled. `None` requires every list to be unrolled.
    pub(super) max_unrolled: Option<u64>,
    /// The interval of `Accumulator::value`, or `None` if the iteration accumulates nothing.
    pub(super) accumulator_range: Option<Interval>,
    /// The iteration stops when `Accumulator::value` equals this.
    pub(super) stop_value: Option<Id>,
}

/// Takes the condition that the item is present, the item, and the accumulator before it.
pub(super) type Visit<'v, L> =
    &'v mut dyn FnMut(&mut L, Id, SymbolicValue, Accumulator) -> Lowered<Accumulator>;

impl Lowerer<'_> {
    /// Returns the result of `each` for every binding that `clauses` may produce, with the condition that they do.
    pub(super) fn unroll_clauses<T>(
        &mut self,
        clauses: &[Clause],
        each: impl Fn(&mut Self) -> Lowered<T>,
    ) -> Lowered<Vec<(Id, T)>> {
        let mut results = Vec::new();
        let options = IterationOptions { max_unrolled: None, accumulator_range: None, stop_value: None };
        self.iterate_clauses(
            clauses,
            options,
            TRUE,
            EMPTY_ACCUMULATOR,
            &mut |this, guard, _, accumulator| {
                results.push((guard, each(this)?));
                Ok(accumulator)
            },
        )?;
        Ok(results)
    }

    /// Iterates over `list`. A comprehension is not materialized, unless an early stop would skip its faults.
    pub(super) fn iterate_expr(
        &mut self,
        list: &Expr,
        options: IterationOptions,
        guard: Id,
        accumulator: Accumulator,
        visit: Visit<'_, Self>,
    ) -> Lowered<Accumulator> {
        match &list.kind {
            ExprKind::ListOf(items) | ExprKind::Generator(items) if options.stop_value.is_none() => {
                self.iterate_clauses(
                    &items.clauses,
                    options,
                    guard,
                    accumulator,
                    &mut |this, guard, _, accumulator| {
                        let item = this.lower_expr(&items.item)?;
                        // The visitor's variables may share slots with those of the comprehension.
                        let frame = this.frame.clone();
                        let accumulator = visit(this, guard, item, accumulator);
                        this.frame = frame;
                        accumulator
                    },
                )
            }
            _ => {
                let items = self.lower_expr(list)?;
                self.iterate_value(&items, options, guard, accumulator, visit)
                    .inspect_err(|_| self.record_failure(list))
            }
        }
    }

    /// Calls `visit` for each binding of `clauses`, with the variables bound and a dummy item.
    pub(super) fn iterate_clauses(
        &mut self,
        clauses: &[Clause],
        options: IterationOptions,
        guard: Id,
        accumulator: Accumulator,
        visit: Visit<'_, Self>,
    ) -> Lowered<Accumulator> {
        match clauses.split_first() {
            None => visit(self, guard, SymbolicValue::Scalar(ZERO), accumulator),
            Some((Clause::If(condition), rest)) => match self.lower_scalar(condition)? {
                FALSE => Ok(accumulator),
                holds => {
                    let guard = self.dag.build_and(guard, holds);
                    self.with_condition(holds, |this| {
                        this.iterate_clauses(rest, options, guard, accumulator, visit)
                    })
                }
            },
            Some((Clause::For(pattern, list), rest)) => {
                self.iterate_expr(list, options, guard, accumulator, &mut |this, guard, item, accumulator| {
                    this.bind(pattern, item)?;
                    this.iterate_clauses(rest, options, guard, accumulator, visit)
                })
            }
        }
    }

    pub(super) fn is_looped(&self, list: &SymbolicValue, options: IterationOptions) -> Lowered<bool> {
        let (capacity, Some(max_unrolled)) = (self.get_max_length(list)?, options.max_unrolled) else {
            return Ok(false);
        };
        Ok(match list {
            SymbolicValue::List(_) => false,
            SymbolicValue::Constant(_) if self.is_symbolic() && options.accumulator_range.is_none() => false,
            _ if self.get_fixed_length(list).is_none() => capacity > MAX_GUARDED_ITEMS || self.is_symbolic(),
            _ => capacity > max_unrolled,
        })
    }

    pub(super) fn iterate_value(
        &mut self,
        list: &SymbolicValue,
        options: IterationOptions,
        guard: Id,
        mut accumulator: Accumulator,
        visit: Visit<'_, Self>,
    ) -> Lowered<Accumulator> {
        if self.is_looped(list, options)? {
            return self.iterate_in_loop(list, options, accumulator, visit);
        }
        for (present, item) in self.list_items(list)? {
            let should_continue = self.build_continue_condition(options, accumulator);
            let guard = self.dag.build_and(guard, present);
            if guard != FALSE && should_continue != FALSE {
                accumulator = self.with_condition(should_continue, |this| {
                    this.with_condition(present, |this| visit(this, guard, item, accumulator))
                })?;
            }
        }
        Ok(accumulator)
    }

    fn build_continue_condition(&mut self, options: IterationOptions, accumulator: Accumulator) -> Id {
        let stopped = options.stop_value.map_or(FALSE, |last| self.dag.build_equal(accumulator.value, last));
        self.dag.build_not(stopped)
    }

    fn iterate_in_loop(
        &mut self,
        list: &SymbolicValue,
        options: IterationOptions,
        first: Accumulator,
        visit: Visit<'_, Self>,
    ) -> Lowered<Accumulator> {
        let (from, to) = match list {
            SymbolicValue::Range(from, to) => (*from, *to),
            _ => (
                ZERO,
                self.dag
                    .build_constant(self.get_fixed_length(list).ok_or(Obstacle::VariableLength)? as i64 - 1),
            ),
        };
        let needed = [self.dag.build_less_equal(from, to), self.build_continue_condition(options, first)];
        let enter = self.dag.build_conjunction(self.path.iter().copied().chain(needed));
        let variable = self.dag.create_loop_variable(from, to);
        let create_accumulator = |this: &mut Self| match options.accumulator_range {
            Some(interval) => Accumulator {
                value: this.dag.create_variable(interval),
                flag: this.dag.create_variable(Interval::BOOL),
            },
            None => EMPTY_ACCUMULATOR,
        };
        let inside = create_accumulator(self);
        let (next, body) = self.lower_block(enter, |this| {
            let item = if matches!(list, SymbolicValue::Range(..)) {
                SymbolicValue::Scalar(variable)
            } else {
                this.lower_index(list, variable)?
            };
            visit(this, TRUE, item, inside)
        })?;
        let after = create_accumulator(self);
        let carry = |part: fn(Accumulator) -> Id| LoopCarriedValue {
            first: part(first),
            inside: part(inside),
            next: part(next),
            after: part(after),
        };
        let carried = options
            .accumulator_range
            .map_or(Vec::new(), |_| vec![carry(|all| all.value), carry(|all| all.flag)]);
        let should_continue = self.build_continue_condition(options, next);
        let stop = self.dag.build_not(should_continue);
        let looped = Loop { enter, variable, from, to, carried, stop, body };
        for statement in self.lower_strided_move(&looped).unwrap_or_else(|| vec![Stmt::Loop(looped)]) {
            self.push(statement);
        }
        Ok(after)
    }
}
