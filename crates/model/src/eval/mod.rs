//! The interpreter for constants, questions, and the rules in one position.

mod builtins;
mod compare;
mod counterexample;
mod effects;
mod lists;
mod positions;
pub(crate) mod witness;

use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};

use crate::value::check_index;
use crate::value::schema::nest_cells;
use crate::{
    Anchor, BinaryOp, Cells, Expr, ExprId, ExprKind, ExprOwner, Fault, Label, Pattern, Position, Program,
    Schema, State, Stop, UnknownReason, Value, limits,
};

/// The evaluator's interface to the solvers.
pub trait Host {
    fn call(&self, function: &'static str, arguments: &[Value]) -> Result<Value, Stop>;

    /// Resolves a [`Value::LabelOf`] to the label or, given an `expected` label, to whether it matches.
    fn resolve_label(&self, position: &Position, expected: Option<Label>) -> Result<Value, Stop>;

    /// Returns clauses that explain the Boolean result of `function` on `arguments`.
    fn explain_call(&self, function: &'static str, arguments: &[Value]) -> Vec<Message>;

    /// Unwinds if the work is cancelled. The evaluator calls it periodically.
    fn poll(&self);

    /// Records that the evaluation that makes the next [`call`](Self::call) has `step_count` steps left.
    fn set_remaining_steps(&self, _step_count: u64) {}

    /// Returns the steps that the current [`call`](Self::call) may use. It must fail as soon as it exceeds them.
    fn get_remaining_steps(&self) -> u64 {
        limits::MAX_QUESTION_STEPS
    }

    /// Counts the steps of the current [`call`](Self::call) against the evaluation's limit.
    fn charge(&self, _steps: u64) {}

    /// Returns and resets the sum of the steps passed to [`charge`](Self::charge).
    fn take_charges(&self) -> u64 {
        0
    }
}

/// A host without solvers. [`Host::poll`] calls the wrapped function.
pub struct PollOnlyHost<F>(pub F);

impl<F: Fn()> Host for PollOnlyHost<F> {
    fn call(&self, function: &'static str, _: &[Value]) -> Result<Value, Stop> {
        Err(Fault::unsupported(message!("only-in-question", function)).into())
    }

    fn resolve_label(&self, _: &Position, _: Option<Label>) -> Result<Value, Stop> {
        self.call("label", &[])
    }

    fn explain_call(&self, _: &'static str, _: &[Value]) -> Vec<Message> {
        Vec::new()
    }

    fn poll(&self) {
        self.0();
    }
}

const POLL_INTERVAL_STEPS: u64 = 1 << 14;

pub struct Evaluator<'a> {
    functions: &'a [Expr],
    owner: ExprOwner,
    host: &'a dyn Host,
    schema: Option<&'a Arc<Schema>>,
    cells: Cells,
    turn: u8,
    /// Values that effects wrote to a cell whose set domain lacks them. They are encoded as -1, -2, ...
    out_of_domain_values: Vec<Value>,
    slots: Vec<Value>,
    frame: usize,
    step_count: u64,
    next_poll_step: u64,
    step_limit: u64,
    /// An estimate of the items in all live lists.
    live_items: usize,
    /// The number of bindings that have passed all clauses of a comprehension.
    visit_count: u64,
    /// The length of the longest [`Value::Sequence`] that has raised `step_limit`.
    credited_length: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(functions: &'a [Expr], owner: ExprOwner, host: &'a dyn Host, step_limit: u64) -> Self {
        Self {
            functions,
            owner,
            host,
            schema: None,
            cells: Cells::new(),
            turn: 0,
            out_of_domain_values: Vec::new(),
            slots: Vec::new(),
            frame: 0,
            step_count: 0,
            next_poll_step: POLL_INTERVAL_STEPS.min(step_limit),
            step_limit,
            live_items: 0,
            visit_count: 0,
            credited_length: 0,
        }
    }

    /// Evaluates the `program` of a constant, a `start` line or a question.
    pub fn run(program: &'a Program, host: &'a dyn Host, step_limit: u64) -> Result<Value, Stop> {
        Self::new(&program.functions, ExprOwner::Program, host, step_limit).eval_resolved(&program.body)
    }

    /// Sets the position that fields, `to_move` and `last_mover` read.
    #[must_use]
    pub fn with_state(mut self, schema: &'a Arc<Schema>, state: &State) -> Self {
        self.schema = Some(schema);
        self.cells.clone_from(&state.cells);
        self.turn = state.turn;
        self
    }

    /// Evaluates `expr` to a value of bounded size, without lazy labels and without lazy lists other than ranges.
    pub fn eval_resolved(&mut self, expr: &Expr) -> Result<Value, Stop> {
        let value = self.eval(expr)?;
        self.live_items = 0;
        self.resolve_value(&value).map_err(|stop| self.locate(stop, expr.id))
    }

    pub fn step_count(&self) -> u64 {
        self.step_count
    }

    #[inline]
    pub(crate) fn eval(&mut self, expr: &Expr) -> Result<Value, Stop> {
        self.step_count += 1;
        match &expr.kind {
            ExprKind::Const(Value::Int(n)) => Ok(Value::Int(*n)),
            ExprKind::Local(slot) => self.slots[self.frame + slot].require_known().cloned(),
            _ => self.eval_compound(expr).map_err(|stop| self.locate(stop, expr.id)),
        }
    }

    fn eval_compound(&mut self, expr: &Expr) -> Result<Value, Stop> {
        Ok(match &expr.kind {
            ExprKind::Const(value) => value.clone(),
            ExprKind::Local(_) => self.eval(expr)?,
            ExprKind::Field(_) | ExprKind::Index(..) => self.read_field_or_item(expr)?,
            ExprKind::ToMove => self.require_schema()?.state_schema.get_player(self.turn),
            ExprKind::LastMover => {
                let state_schema = &self.require_schema()?.state_schema;
                state_schema.get_player(state_schema.get_default_rotation().get_previous(self.turn))
            }
            ExprKind::Not(operand) => Value::Bool(!self.eval_condition(operand)?),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.eval(left)?, self.eval(right)?);
                self.apply_binary(*op, &left, &right)?
            }
            ExprKind::Compare(first, rest) => Value::Bool(self.eval_comparison_chain(first, rest)?),
            ExprKind::And(left, right) => Value::Bool(self.eval_connective(false, left, right)?),
            ExprKind::Or(left, right) => Value::Bool(self.eval_connective(true, left, right)?),
            ExprKind::If { condition, then, otherwise } => {
                let branch = if self.eval_condition(condition)? { then } else { otherwise };
                self.eval(branch)?
            }
            ExprKind::Range(low, high) => Value::Range(self.eval(low)?.as_int()?, self.eval(high)?.as_int()?),
            ExprKind::Builtin(builtin, arguments) => self.eval_builtin(*builtin, arguments)?,
            ExprKind::Call(function, arguments) => self.call(*function, arguments, Self::eval)?,
            ExprKind::Tuple(items) => Value::Tuple(self.eval_items(items)?.into()),
            ExprKind::List(items) => Value::List(self.eval_items(items)?.into()),
            ExprKind::Distinct(items) => self.eval_distinct(items)?,
            ExprKind::Slice { list, from, to } => self.eval_slice(list, from.as_deref(), to.as_deref())?,
            ExprKind::ListOf(items) | ExprKind::Generator(items) => self.eval_comprehension(items)?,
            ExprKind::Solver(function, arguments) => match &arguments[..] {
                [only] => {
                    let argument = self.eval(only)?;
                    self.call_solver(function, &[argument])?
                }
                _ => {
                    let arguments = self.eval_all(arguments)?;
                    self.call_solver(function, &arguments)?
                }
            },
            ExprKind::Position { schema, fields, turn } => {
                self.eval_position(schema, fields, turn.as_deref())?
            }
            ExprKind::ToPosition(schema, value) => {
                self.step_count += schema.state_schema.count_cells() as u64;
                schema.convert_to_position(&self.eval(value)?)?
            }
            ExprKind::FieldOf(position, name) => {
                let position = self.eval(position)?;
                self.read_position_field(&position, name)?
            }
            ExprKind::TurnOf(position) => self.eval_player_to_move(position)?,
            ExprKind::Move(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.eval_move_argument(argument));
                Value::from_move(name.clone(), arguments.collect::<Result<_, _>>()?)
            }
        })
    }

    pub(crate) fn eval_condition(&mut self, condition: &Expr) -> Result<bool, Stop> {
        self.eval(condition)?.as_bool().map_err(|stop| self.locate(stop, condition.id))
    }

    pub(crate) fn eval_all(&mut self, exprs: &[Expr]) -> Result<Vec<Value>, Stop> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    /// Like `eval`, but returns unknown as a [`Value::Unknown`], because the caller may not need the value.
    fn eval_or_unknown(&mut self, expr: &Expr) -> Result<Value, Stop> {
        wrap_unknown(self.eval(expr))
    }

    /// Fails if the argument is unknown, because a move that contains one would compare as illegal.
    fn eval_move_argument(&mut self, expr: &Expr) -> Result<Value, Stop> {
        let value = self.eval(expr)?;
        let value = self.resolve_value(&value)?;
        value.require_known_recursively().map(|()| value)
    }

    /// Calls a solver's `function`, and counts its steps and its result against this evaluation's limits.
    fn call_solver(&mut self, function: &'static str, arguments: &[Value]) -> Result<Value, Stop> {
        self.host.set_remaining_steps(self.step_limit.saturating_sub(self.step_count));
        let result = self.host.call(function, arguments);
        self.count_steps(self.host.take_charges() + arguments.last().map_or(4, Value::get_shallow_size))?;
        if let Ok(Value::List(items)) = &result {
            self.reserve_items(items.iter().map(Value::get_shallow_size).sum())?;
        }
        result
    }

    /// Evaluates `or` if `decisive` is true, and `and` otherwise.
    fn eval_connective(&mut self, decisive: bool, left: &Expr, right: &Expr) -> Result<bool, Stop> {
        let mut connective = ShortCircuit::new(decisive);
        let _ = connective.add_operand(self.eval_condition(left))?
            || connective.add_operand(self.eval_condition(right))?;
        connective.into_result()
    }

    #[inline]
    fn apply_binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Result<Value, Stop> {
        match (left, right) {
            (&Value::Int(a), &Value::Int(b)) if op != BinaryOp::Ratio => {
                Ok(Value::Int(op.apply_to_ints(a, b).ok_or_else(|| op.diagnose_int_failure(a, b))?))
            }
            (Value::Position(_) | Value::Sum(_), _) if op == BinaryOp::Add => {
                let parts = [left.as_parts()?, right.as_parts()?].concat();
                self.reserve_items(parts.len() as u64)?;
                Ok(Value::from_parts(parts))
            }
            _ if left.is_list() || right.is_list() => self.apply_list_operator(op, left, right),
            _ => {
                let (left, right) = (left.as_real()?, right.as_real()?);
                let result = op.apply_to_reals(&left, &right)?;
                self.count_steps(
                    left.estimate_operation_steps(&right).max(result.estimate_operation_steps(&right)),
                )?;
                Ok(Value::Real(result))
            }
        }
    }

    /// Evaluates a field or an index expression. Reads a cell of a list field without building the list.
    fn read_field_or_item(&mut self, expr: &Expr) -> Result<Value, Stop> {
        if let Some((field, first, depth)) = self.locate_cells(expr)? {
            let field = &self.require_schema()?.state_schema.fields[field];
            match &field.shape[depth..] {
                [] => self.step_count += 1,
                shape => self.reserve_items(shape.iter().product::<usize>() as u64)?,
            }
            return Ok(nest_cells(&field.shape[depth..], first, &|cell| {
                self.decode_cell(&field.domain, cell)
            }));
        }
        let ExprKind::Index(list, index) = &expr.kind else { unreachable!("a field has cells") };
        let list = self.eval(list)?;
        list.get_item(self.eval(index)?.as_int()?)?.require_known().cloned()
    }

    /// If `expr` is a field with at most as many indices as dimensions, returns the field, the first selected cell
    /// and the number of indices.
    fn locate_cells(&mut self, expr: &Expr) -> Result<Option<(usize, usize, usize)>, Stop> {
        let (mut inner, mut depth) = (expr, 0);
        while let ExprKind::Index(list, _) = &inner.kind {
            (inner, depth) = (list, depth + 1);
        }
        let ExprKind::Field(field) = inner.kind else { return Ok(None) };
        let layout = &self.require_schema()?.state_schema.fields[field];
        match &expr.kind {
            ExprKind::Index(list, index) if depth <= layout.shape.len() => {
                let first = self.locate_cells(list)?.map_or(0, |(_, first, _)| first);
                Ok(Some((field, first + self.eval_cell_offset(&layout.shape[depth - 1..], index)?, depth)))
            }
            ExprKind::Index(..) => Ok(None),
            _ => Ok(Some((field, layout.cells.start, 0))),
        }
    }

    /// Evaluates `index` along the first axis of `shape` to an offset in cells.
    fn eval_cell_offset(&mut self, shape: &[usize], index: &Expr) -> Result<usize, Stop> {
        let value = self.eval(index)?.as_int()?;
        let checked =
            check_index(value, shape[0] as u64).map_err(|fault| self.locate(fault.into(), index.id))?;
        Ok(checked as usize * shape[1..].iter().product::<usize>())
    }

    /// Calls `body` on the expression of `function`, in a new frame that holds `arguments`.
    fn call<T>(
        &mut self,
        function: usize,
        arguments: &[Expr],
        body: impl FnOnce(&mut Self, &Expr) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.count_steps(1)?;
        let values: smallvec::SmallVec<[Value; 4]> =
            arguments.iter().map(|argument| self.eval_or_unknown(argument)).collect::<Result<_, _>>()?;
        let outer = std::mem::replace(&mut self.frame, self.slots.len());
        self.slots.extend(values);
        let result = body(self, &self.functions[function]);
        self.slots.truncate(self.frame);
        self.frame = outer;
        result
    }

    pub(crate) fn bind(&mut self, pattern: &Pattern, value: Value) -> Result<(), Stop> {
        match pattern {
            Pattern::Bind { slot, .. } => {
                let slot = self.frame + slot;
                if slot >= self.slots.len() {
                    self.slots.resize(slot + 1, Value::Int(0));
                }
                self.slots[slot] = value;
                Ok(())
            }
            Pattern::Tuple(patterns) => {
                check_item_count(&value, patterns.len())?;
                patterns
                    .iter()
                    .zip(value.iter_items()?)
                    .try_for_each(|(pattern, item)| self.bind(pattern, item))
            }
        }
    }

    fn require_schema(&self) -> Result<&'a Arc<Schema>, Fault> {
        self.schema.ok_or_else(|| Fault::new(Code::TypeMismatch, message!("no-current-position")))
    }

    #[inline]
    pub(crate) fn count_steps(&mut self, step_count: u64) -> Result<(), Stop> {
        self.step_count = self.step_count.saturating_add(step_count);
        if self.step_count < self.next_poll_step { Ok(()) } else { self.check_step_limit() }
    }

    #[cold]
    fn check_step_limit(&mut self) -> Result<(), Stop> {
        self.host.poll();
        if self.step_count >= self.step_limit {
            return Err(Fault::from_step_limit(self.step_limit).into());
        }
        self.next_poll_step = (self.step_count + POLL_INTERVAL_STEPS).min(self.step_limit);
        Ok(())
    }

    #[cold]
    pub(crate) fn locate(&self, stop: Stop, expr_id: ExprId) -> Stop {
        stop.at(Anchor::Expr(self.owner, expr_id))
    }
}

fn wrap_unknown(result: Result<Value, Stop>) -> Result<Value, Stop> {
    match result {
        Err(Stop::Unknown(reason)) => Ok(Value::Unknown(reason)),
        other => other,
    }
}

fn check_item_count(value: &Value, count: usize) -> Result<(), Stop> {
    if value.get_length()? == count as u64 {
        return Ok(());
    }
    Err(Fault::new(Code::OutOfRange, message!("wrong-item-count", value = value.format_truncated(60), count))
        .into())
}

/// A three-valued `or` if `decisive` is true, and `and` otherwise.
struct ShortCircuit {
    decisive: bool,
    is_decided: bool,
    unknown_reason: Option<Arc<UnknownReason>>,
}

impl ShortCircuit {
    fn new(decisive: bool) -> Self {
        Self { decisive, is_decided: false, unknown_reason: None }
    }

    /// Returns whether the result is decided.
    #[inline]
    fn add_operand(&mut self, condition: Result<bool, Stop>) -> Result<bool, Stop> {
        match condition {
            Ok(value) => self.is_decided = value == self.decisive,
            Err(Stop::Unknown(reason)) => drop(self.unknown_reason.get_or_insert(reason)),
            Err(fault) => return Err(self.mask_fault_after_unknown(fault)),
        }
        Ok(self.is_decided)
    }

    /// Returns unknown instead of `fault` after an unknown operand, which might have short-circuited.
    fn mask_fault_after_unknown(&self, fault: Stop) -> Stop {
        self.unknown_reason.clone().map_or(fault, Stop::Unknown)
    }

    fn into_result(self) -> Result<bool, Stop> {
        match self.unknown_reason {
            Some(reason) if !self.is_decided => Err(Stop::Unknown(reason)),
            _ => Ok(self.is_decided == self.decisive),
        }
    }
}
