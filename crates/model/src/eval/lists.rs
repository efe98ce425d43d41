//! Builds lists and iterates over them.

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use itertools::Itertools;

use super::{Evaluator, wrap_unknown};
use crate::{BinaryOp, Clause, Comprehension, Expr, ExprKind, Fault, Stop, UnknownReason, Value, limits};

pub(super) type Flow = Result<ControlFlow<()>, Stop>;

/// Present if an `if` clause is unknown, so that the item may or may not belong to the list.
pub(super) type UnknownMembership<'d> = Option<&'d Arc<UnknownReason>>;

pub(super) type VisitItem<'v, E> =
    &'v mut dyn FnMut(&mut E, Result<Value, Stop>, UnknownMembership<'_>) -> Flow;

pub(super) const CONTINUE: Flow = Ok(ControlFlow::Continue(()));

impl Evaluator<'_> {
    /// Calls `visit` once for each binding of the variables that `clauses` allow.
    pub(super) fn for_each_binding(
        &mut self,
        clauses: &[Clause],
        unknown_membership: UnknownMembership<'_>,
        visit: &mut dyn FnMut(&mut Self, UnknownMembership<'_>) -> Flow,
    ) -> Flow {
        let Some((clause, rest)) = clauses.split_first() else {
            self.visit_count += 1;
            return visit(self, unknown_membership);
        };
        match clause {
            Clause::If(condition) => match self.eval_condition(condition) {
                Ok(true) => self.for_each_binding(rest, unknown_membership, visit),
                Ok(false) => CONTINUE,
                Err(Stop::Unknown(reason)) => self
                    .for_each_binding(rest, Some(&reason), visit)
                    .map_err(|_| Stop::Unknown(reason.clone())),
                Err(fault) => Err(fault),
            },
            Clause::For(pattern, list) => {
                let values = self.eval(list)?;
                let flow = self.for_each_value(&values, &mut |this, item| {
                    this.bind(pattern, item)?;
                    let (live_items, visit_count) = (this.live_items, this.visit_count);
                    let flow = this.for_each_binding(rest, unknown_membership, visit);
                    // If `visit` did not run, the lists that the later clauses built are dead.
                    if this.visit_count == visit_count {
                        this.live_items = live_items;
                    }
                    flow
                });
                flow.map_err(|stop| self.locate(stop, list.id))
            }
        }
    }

    pub(super) fn for_each_value(
        &mut self,
        list: &Value,
        visit: &mut dyn FnMut(&mut Self, Value) -> Flow,
    ) -> Flow {
        let item_size = get_item_size(list);
        if let Value::Sequence(sequence) = list {
            let new_count = sequence.get_length().saturating_sub(self.credited_length);
            self.credited_length += new_count;
            self.step_limit += new_count * (limits::STEPS_PER_LISTED_POSITION + 4 * item_size);
        }
        for item in list.iter_items()? {
            self.count_steps(item_size)?;
            if visit(self, item)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        CONTINUE
    }

    /// Calls `visit` on each item of `list`. A generator is not collected first.
    pub(super) fn for_each_item(&mut self, list: &Expr, visit: VisitItem<'_, Self>) -> Result<(), Stop> {
        let live_items = self.live_items;
        let _ = match &list.kind {
            ExprKind::Generator(generator) => {
                self.for_each_binding(&generator.clauses, None, &mut |this, unknown_membership| {
                    let item = this.eval(&generator.item);
                    this.live_items = live_items;
                    visit(this, item, unknown_membership)
                })?
            }
            _ => {
                let values = self.eval(list)?;
                self.for_each_value(&values, &mut |this, item| visit(this, Ok(item), None))?
            }
        };
        self.live_items = live_items;
        Ok(())
    }

    pub(super) fn eval_comprehension(&mut self, comprehension: &Comprehension) -> Result<Value, Stop> {
        let mut items = Vec::new();
        let _ = self.for_each_binding(&comprehension.clauses, None, &mut |this, unknown_membership| {
            require_known_membership(unknown_membership)?;
            let live_items = this.live_items;
            let item = this.eval_or_unknown(&comprehension.item)?;
            if !item.is_list() && !matches!(item, Value::Move(_)) {
                this.live_items = live_items;
            }
            this.reserve_items(item.get_shallow_size())?;
            items.push(item);
            CONTINUE
        })?;
        Ok(Value::List(items.into()))
    }

    pub(super) fn eval_items(&mut self, items: &[Expr]) -> Result<Vec<Value>, Stop> {
        let eval_item = |item| {
            let item = self.eval_or_unknown(item)?;
            self.reserve_items(item.get_shallow_size()).map(|()| item)
        };
        items.iter().map(eval_item).collect()
    }

    pub(super) fn eval_distinct(&mut self, items: &[Expr]) -> Result<Value, Stop> {
        let values = self.eval_all(items)?;
        let values: Vec<Value> =
            values.iter().map(|value| self.resolve_value(value)).collect::<Result<_, _>>()?;
        // Uses the language's `==`, under which `(1, 2)` equals `[1, 2]` and the turn may be ignored.
        let mut distinct = Vec::new();
        for value in values {
            self.count_steps(distinct.len() as u64)?;
            if !distinct
                .iter()
                .try_fold(false, |seen, earlier| Ok::<_, Stop>(seen || self.is_equal(earlier, &value)?))?
            {
                distinct.push(value);
            }
        }
        Ok(Value::list(distinct))
    }

    /// As in Python, a bound past the end is clamped and a negative bound counts from the end.
    pub(super) fn eval_slice(
        &mut self,
        list: &Expr,
        from: Option<&Expr>,
        to: Option<&Expr>,
    ) -> Result<Value, Stop> {
        let list = self.eval(list)?;
        let length = i64::try_from(list.get_length()?).unwrap_or(i64::MAX);
        let mut eval_bound = |expr: Option<&Expr>, default: i64| -> Result<i64, Stop> {
            let index = expr.map_or(Ok(default), |expr| self.eval(expr)?.as_int())?;
            Ok(if index < 0 { (index + length).max(0) } else { index.min(length) })
        };
        let (from, to) = (eval_bound(from, 0)?, eval_bound(to, length)?);
        self.reserve_items(((to - from).max(0) as u64).saturating_mul(get_item_size(&list)))?;
        let items: Arc<[Value]> = (from..to).map(|index| list.get_item(index)).collect::<Result<_, _>>()?;
        Ok(if matches!(list, Value::Tuple(_)) { Value::Tuple(items) } else { Value::List(items) })
    }

    /// Evaluates `xs + ys`, `xs * n` and `n * xs`.
    pub(super) fn apply_list_operator(
        &mut self,
        op: BinaryOp,
        left: &Value,
        right: &Value,
    ) -> Result<Value, Stop> {
        let (list, other) = if left.is_list() { (left, right) } else { (right, left) };
        let items: Arc<[Value]> = match op {
            BinaryOp::Add => {
                for side in [left, right] {
                    self.reserve_items(side.get_length()?.saturating_mul(get_item_size(side)))?;
                }
                left.iter_items()?.chain(right.iter_items()?).collect()
            }
            BinaryOp::Mul => {
                let total = list.get_length()?.saturating_mul(other.as_int()?.max(0) as u64);
                self.reserve_items(total.saturating_mul(get_item_size(list)))?;
                let items = list.iter_items()?.take(total as usize).collect_vec();
                (0..total as usize).map(|index| items[index % items.len()].clone()).collect()
            }
            _ => return Err(list.make_type_error("number")),
        };
        Ok(if matches!(list, Value::Tuple(_)) { Value::Tuple(items) } else { Value::List(items) })
    }

    /// Returns `value` with its lazy labels and lazy lists computed. Each occurrence of a shared list counts against
    /// the limits, so a traversal of the result takes bounded time.
    pub(super) fn resolve_value(&mut self, value: &Value) -> Result<Value, Stop> {
        match value {
            Value::LabelOf(position) => {
                self.count_steps(position.get_shallow_size())?;
                self.host.resolve_label(position, None)
            }
            Value::Move(played) => {
                let arguments = played.arguments.iter().map(|argument| self.resolve_item(argument));
                Ok(Value::from_move(played.name.clone(), arguments.try_collect()?))
            }
            Value::Tuple(_) | Value::List(_) | Value::Sequence(_) => {
                self.reserve_items(value.get_length()?.saturating_mul(get_item_size(value)))?;
                let is_scalar =
                    |item: Value| matches!(item, Value::Int(_) | Value::Bool(_) | Value::Symbol(_));
                if matches!(value, Value::Sequence(_)) {
                    return Ok(Value::list(value.iter_items()?));
                } else if value.iter_items()?.all(is_scalar) {
                    return Ok(value.clone());
                }
                let items =
                    value.iter_items()?.map(|item| wrap_unknown(self.resolve_item(&item))).try_collect()?;
                Ok(if matches!(value, Value::Tuple(_)) { Value::Tuple(items) } else { Value::List(items) })
            }
            _ => Ok(value.clone()),
        }
    }

    /// Like `resolve_value`, and reserves the size of `item` beyond its slot in the list.
    fn resolve_item(&mut self, item: &Value) -> Result<Value, Stop> {
        let item = self.resolve_value(item)?;
        self.reserve_items(item.get_shallow_size() - 1).map(|()| item)
    }

    /// Counts `item_count` new list items against the limits. Call it before allocating them.
    pub(super) fn reserve_items(&mut self, item_count: u64) -> Result<(), Stop> {
        self.live_items = self.live_items.saturating_add(usize::try_from(item_count).unwrap_or(usize::MAX));
        check_list_limit(self.live_items)?;
        self.count_steps(item_count)
    }
}

pub(super) fn check_list_limit(live_items: usize) -> Result<(), Stop> {
    if live_items <= limits::MAX_LIST_ITEMS {
        return Ok(());
    }
    let message = message!("list-limit", millions = limits::MAX_LIST_ITEMS / 1_000_000);
    Err(Fault::new(Code::TooLarge, message).with_help(message!("list-limit-help")).into())
}

pub(super) fn require_known_membership(unknown_membership: UnknownMembership<'_>) -> Result<(), Stop> {
    unknown_membership.map_or(Ok(()), |reason| Err(Stop::Unknown(reason.clone())))
}

/// Returns the size that taking one item from `list` allocates. Only a lazy list creates new items.
fn get_item_size(list: &Value) -> u64 {
    match list {
        Value::Sequence(sequence) if sequence.get_length() > 0 => sequence.get_item(0).get_shallow_size(),
        _ => 1,
    }
}
