//! Explains why an assertion is false.

use std::ops::ControlFlow;

use gamespec_diagnostic::{Message, message};

use super::lists::CONTINUE;
use super::{Evaluator, wrap_unknown};
use crate::{Builtin, Clause, CompareOp, Comprehension, Expr, ExprKind, Pattern, Stop, Value};

const MAX_VALUE_WIDTH: usize = 200;

impl Evaluator<'_> {
    /// Returns clauses that explain why `claim` is false, the most relevant first. The list may be empty.
    pub fn explain_false_claim(&mut self, claim: &Expr) -> Vec<Message> {
        let mut evidence = Vec::new();
        // The clauses collected before an unknown value or a limit remain valid.
        let _ = self.explain(claim, false, &mut evidence);
        evidence
    }

    /// Appends to `evidence` why the condition `expr` evaluates to `result`.
    fn explain(&mut self, expr: &Expr, result: bool, evidence: &mut Vec<Message>) -> Result<(), Stop> {
        match &expr.kind {
            ExprKind::Not(operand) => self.explain(operand, !result, evidence)?,
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                if result == matches!(expr.kind, ExprKind::Or(..)) {
                    let deciding = if self.eval_condition(left) == Ok(result) { left } else { right };
                    return self.explain(deciding, result, evidence);
                }
                self.explain(left, result, evidence)?;
                self.explain(right, result, evidence)?;
            }
            ExprKind::If { condition, then, otherwise } => {
                let branch = if self.eval_condition(condition)? { then } else { otherwise };
                self.explain(branch, result, evidence)?;
            }
            ExprKind::Call(function, arguments) => {
                self.call(*function, arguments, |this, body| this.explain(body, result, evidence))?;
            }
            ExprKind::Solver(function, arguments) => {
                let arguments = self.eval_all(arguments)?;
                evidence.extend(self.host.explain_call(function, &arguments));
            }
            ExprKind::Compare(first, rest) => self.explain_chain(first, rest, result, evidence)?,
            ExprKind::Builtin(Builtin::Near, operands) => {
                let (first, second) = (self.format_value(&operands[0])?, self.format_value(&operands[1])?);
                evidence.push(message!("evidence-near", first, second));
            }
            ExprKind::Builtin(builtin @ (Builtin::All | Builtin::Any), arguments) => match &arguments[0].kind
            {
                _ if result != (*builtin == Builtin::Any) => {
                    evidence.push(message!("evidence-uniform", result))
                }
                ExprKind::Generator(items) | ExprKind::ListOf(items) => {
                    self.explain_witness(items, result, evidence)?
                }
                _ => evidence
                    .push(message!("evidence-conditions", conditions = self.format_value(&arguments[0])?)),
            },
            _ => {}
        }
        Ok(())
    }

    /// Explains the first comparison of a chain that evaluates to `result`.
    fn explain_chain(
        &mut self,
        first: &Expr,
        rest: &[(CompareOp, Expr)],
        result: bool,
        evidence: &mut Vec<Message>,
    ) -> Result<(), Stop> {
        let mut left_expr = first;
        for (op, right_expr) in rest {
            let (left_value, right_value) = (self.eval(left_expr)?, self.eval(right_expr)?);
            if self.compare(*op, &left_value, &right_value) == Ok(result) {
                let (left, right) = (self.format_value(left_expr)?, self.format_value(right_expr)?);
                evidence.push(match op {
                    CompareOp::In | CompareOp::NotIn => {
                        message!(
                            "evidence-membership",
                            is_member = result == (*op == CompareOp::In),
                            left,
                            right
                        )
                    }
                    _ => message!("evidence-comparison", left, right),
                });
                self.explain_operand("left", left_expr, &left_value, evidence)?;
                return self.explain_operand("right", right_expr, &right_value, evidence);
            }
            left_expr = right_expr;
        }
        Ok(())
    }

    /// Explains the `operand` on one `side` of a comparison. A nested comparison only lists its terms, so that
    /// "left" and "right" always refer to the outer one.
    fn explain_operand(
        &mut self,
        side: &str,
        operand: &Expr,
        value: &Value,
        evidence: &mut Vec<Message>,
    ) -> Result<(), Stop> {
        match (&operand.kind, value) {
            (ExprKind::Compare(first, rest), _) if !matches!(rest[0].0, CompareOp::In | CompareOp::NotIn) => {
                let mut terms = self.format_value(first)?;
                for (_, term) in rest {
                    terms = message!("evidence-terms", terms, last = self.format_value(term)?);
                }
                evidence.push(message!("evidence-nested-comparison", side, terms));
                Ok(())
            }
            (_, Value::Bool(result)) => self.explain(operand, *result, evidence),
            _ => Ok(()),
        }
    }

    /// Explains the first binding for which the item of `items` evaluates to `result`.
    fn explain_witness(
        &mut self,
        items: &Comprehension,
        result: bool,
        evidence: &mut Vec<Message>,
    ) -> Result<(), Stop> {
        let flow = self.for_each_binding(&items.clauses, None, &mut |this, unknown_membership| {
            if unknown_membership.is_some() || this.eval_condition(&items.item) != Ok(result) {
                return CONTINUE;
            }
            let mut bindings = Vec::new();
            for clause in &items.clauses {
                if let Clause::For(pattern, _) = clause {
                    this.format_bindings(pattern, &mut bindings);
                }
            }
            evidence.push(message!("evidence-witness", result, bindings = bindings.join(", ")));
            this.explain(&items.item, result, evidence)?;
            Ok(ControlFlow::Break(()))
        });
        flow.map(drop)
    }

    /// Appends `name = value` for each named variable of `pattern` to `bindings`.
    pub(super) fn format_bindings(&self, pattern: &Pattern, bindings: &mut Vec<String>) {
        match pattern {
            Pattern::Bind { slot, name } => {
                let value = self.slots[self.frame + slot].format_truncated(MAX_VALUE_WIDTH);
                bindings.extend(name.iter().map(|name| format!("{name} = {value}")));
            }
            Pattern::Tuple(patterns) => {
                patterns.iter().for_each(|pattern| self.format_bindings(pattern, bindings))
            }
        }
    }

    fn format_value(&mut self, expr: &Expr) -> Result<Message, Stop> {
        let value = self.eval(expr)?;
        // A label can be unknown although its comparison with another label is decided.
        let value = match &value {
            Value::Sequence(_) => value,
            _ => wrap_unknown(self.resolve_value(&value))?,
        };
        Ok(value.to_truncated_message(MAX_VALUE_WIDTH))
    }
}
