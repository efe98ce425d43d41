//! Finds the solver calls on which the value of a question depends.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::Evaluator;
use super::lists::{CONTINUE, check_list_limit, require_known_membership};
use crate::{Builtin, Clause, Comprehension, Expr, ExprKind, Pattern, Stop, Value};

/// Maximum number of items of one list that get a witness.
const MAX_WITNESSES_PER_LIST: usize = 3;

/// The evidence for the value of a question.
#[derive(Debug, Default)]
pub struct AnswerTrace {
    /// The variable of each filtered comprehension of integers from which the answer is selected or counted, with
    /// all its values that pass the filter, in ascending order.
    pub candidates: Vec<(String, Vec<i64>)>,
    pub witnesses: Vec<Witness>,
    /// Whether the answer has items without a witness.
    pub is_truncated: bool,
}

/// The evidence for one item of an answer.
#[derive(Debug, Default)]
pub struct Witness {
    /// `name = value` for each variable of the comprehension that yields the item.
    pub bindings: Vec<String>,
    /// The calls that decide the item, each after the calls that compute its arguments.
    pub calls: Vec<SolverCall>,
}

#[derive(Debug)]
pub struct SolverCall {
    pub function: &'static str,
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Evaluator<'_> {
    /// Returns the evidence for the value of `question`. An unknown value or a limit ends the trace early.
    pub fn trace_answer(&mut self, question: &Expr) -> AnswerTrace {
        let mut trace = AnswerTrace::default();
        let _ = self.trace_value(question, None, &mut trace);
        trace
    }

    /// `selected` holds the items of the list `expr` that reach the answer. `None` selects the whole value.
    fn trace_value(
        &mut self,
        expr: &Expr,
        selected: Option<Vec<Value>>,
        trace: &mut AnswerTrace,
    ) -> Result<(), Stop> {
        match &expr.kind {
            ExprKind::Call(function, arguments) if !arguments.iter().any(has_call) => {
                self.call(*function, arguments, |this, body| this.trace_value(body, selected, trace))
            }
            ExprKind::Tuple(items) | ExprKind::List(items) if selected.is_none() => {
                items.iter().try_for_each(|item| self.trace_value(item, None, trace))
            }
            ExprKind::Builtin(Builtin::Min | Builtin::Max, arguments) if arguments.len() == 1 => {
                let item = self.eval(expr)?;
                self.trace_value(&arguments[0], Some(vec![item]), trace)
            }
            ExprKind::Index(list, _) => {
                let item = self.eval(expr)?;
                self.trace_value(list, Some(vec![item]), trace)
            }
            ExprKind::Slice { list, .. } => {
                let items = selected.map_or_else(|| self.select_first_items(expr, trace), Ok)?;
                self.trace_value(list, Some(items), trace)
            }
            ExprKind::Builtin(Builtin::Sorted, arguments) => self.trace_value(&arguments[0], selected, trace),
            ExprKind::Builtin(Builtin::Len | Builtin::Sum, arguments) if arguments.len() == 1 => {
                self.trace_value(&arguments[0], Some(Vec::new()), trace)
            }
            ExprKind::ListOf(items) | ExprKind::Generator(items) => {
                if selected.is_some() {
                    trace.candidates.extend(self.list_candidates(items).ok().flatten());
                }
                let selected = selected.map_or_else(|| self.select_first_items(expr, trace), Ok)?;
                self.trace_items(items, selected, trace)
            }
            _ => {
                let mut calls = Vec::new();
                self.collect_calls(expr, &mut calls)?;
                trace.witnesses.push(Witness { bindings: Vec::new(), calls });
                Ok(())
            }
        }
    }

    fn select_first_items(&mut self, list: &Expr, trace: &mut AnswerTrace) -> Result<Vec<Value>, Stop> {
        let list = self.eval(list)?;
        trace.is_truncated |= list.get_length()? > MAX_WITNESSES_PER_LIST as u64;
        Ok(list.iter_items()?.take(MAX_WITNESSES_PER_LIST).collect())
    }

    /// Returns the variable and the values of `x for x in ... if ...`, or `None` for another form of `items`.
    fn list_candidates(&mut self, items: &Comprehension) -> Result<Option<(String, Vec<i64>)>, Stop> {
        let (
            ExprKind::Local(item_slot),
            [Clause::For(Pattern::Bind { slot, name: Some(name) }, _), Clause::If(_), ..],
        ) = (&items.item.kind, &items.clauses[..])
        else {
            return Ok(None);
        };
        if item_slot != slot {
            return Ok(None);
        }
        let mut values = BTreeSet::new();
        let _ = self.for_each_binding(&items.clauses, None, &mut |this, unknown_membership| {
            require_known_membership(unknown_membership)?;
            values.insert(this.eval(&items.item)?.as_int()?);
            check_list_limit(values.len()).and(CONTINUE)
        })?;
        Ok((!values.is_empty()).then(|| (name.to_string(), values.into_iter().collect())))
    }

    /// Appends a witness for the first binding of `items` that yields each of `selected`.
    fn trace_items(
        &mut self,
        items: &Comprehension,
        mut selected: Vec<Value>,
        trace: &mut AnswerTrace,
    ) -> Result<(), Stop> {
        if selected.is_empty() {
            return Ok(());
        }
        let flow = self.for_each_binding(&items.clauses, None, &mut |this, unknown_membership| {
            let item = this.eval_or_unknown(&items.item)?;
            let index = selected.iter().position(|value| *value == item);
            let Some(index) = index.filter(|_| unknown_membership.is_none()) else { return CONTINUE };
            selected.remove(index);
            let mut witness = Witness::default();
            for clause in &items.clauses {
                if let Clause::For(pattern, _) = clause {
                    this.format_bindings(pattern, &mut witness.bindings);
                }
            }
            this.collect_binding_calls(items, &mut witness.calls)?;
            trace.witnesses.push(witness);
            if selected.is_empty() { Ok(ControlFlow::Break(())) } else { CONTINUE }
        });
        flow.map(drop)
    }

    /// Appends the calls of the clauses and the item of `items`, for the current binding.
    fn collect_binding_calls(
        &mut self,
        items: &Comprehension,
        calls: &mut Vec<SolverCall>,
    ) -> Result<(), Stop> {
        // A comprehension inside a clause may reuse the slots of the later clauses.
        let slots = self.slots.clone();
        let clauses = items.clauses.iter().map(|(Clause::For(_, expr) | Clause::If(expr))| expr);
        for expr in clauses.chain([&items.item]) {
            self.collect_calls(expr, calls)?;
            self.slots.clone_from(&slots);
        }
        Ok(())
    }

    /// Appends the calls that decide `expr`. A comprehension contributes the binding that decides `any` or `all`, or
    /// else only its first list.
    fn collect_calls(&mut self, expr: &Expr, calls: &mut Vec<SolverCall>) -> Result<(), Stop> {
        match &expr.kind {
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let decisive = matches!(expr.kind, ExprKind::Or(..));
                if self.eval_condition(expr)? == decisive {
                    let deciding = if self.eval_condition(left) == Ok(decisive) { left } else { right };
                    return self.collect_calls(deciding, calls);
                }
            }
            ExprKind::If { condition, then, otherwise } => {
                self.collect_calls(condition, calls)?;
                let branch = if self.eval_condition(condition)? { then } else { otherwise };
                return self.collect_calls(branch, calls);
            }
            ExprKind::Builtin(builtin @ (Builtin::Any | Builtin::All), arguments) => {
                let decisive = *builtin == Builtin::Any;
                if let ExprKind::Generator(items) | ExprKind::ListOf(items) = &arguments[0].kind
                    && self.eval_condition(expr)? == decisive
                {
                    let flow =
                        self.for_each_binding(&items.clauses, None, &mut |this, unknown_membership| {
                            if unknown_membership.is_some()
                                || this.eval_condition(&items.item) != Ok(decisive)
                            {
                                return CONTINUE;
                            }
                            this.collect_binding_calls(items, calls).map(ControlFlow::Break)
                        });
                    return flow.map(drop);
                }
            }
            ExprKind::ListOf(items) | ExprKind::Generator(items) => {
                let [Clause::For(_, list), ..] = &items.clauses[..] else { return Ok(()) };
                return self.collect_calls(list, calls);
            }
            _ => {}
        }
        expr.list_children().into_iter().try_for_each(|child| self.collect_calls(child, calls))?;
        match &expr.kind {
            ExprKind::Call(function, arguments) => {
                self.call(*function, arguments, |this, body| this.collect_calls(body, calls))?;
            }
            ExprKind::Solver(function, arguments) => {
                let arguments = self.eval_all(arguments)?;
                let result = self.call_solver(function, &arguments)?;
                self.reserve_items(result.get_shallow_size() + arguments.len() as u64)?;
                calls.push(SolverCall { function, arguments, result });
            }
            _ => {}
        }
        Ok(())
    }
}

/// Returns whether `expr` calls a solver or a function, which may call a solver.
fn has_call(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Solver(..) | ExprKind::Call(..))
        || expr.list_children().into_iter().any(has_call)
}
