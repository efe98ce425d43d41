use gamespec_model::{Anchor, CompareOp, Expr, ExprKind, ExprOwner};

use super::symbolic_value::{ArraySlice, Source, SymbolicValue};
use super::{Lowered, Lowerer, Obstacle};
use crate::{FALSE, Id, TRUE, ZERO};

impl Lowerer<'_> {
    pub(super) fn lower_scalar(&mut self, expr: &Expr) -> Lowered<Id> {
        self.lower_expr(expr)?.as_scalar()
    }

    pub(super) fn lower_expr(&mut self, expr: &Expr) -> Lowered<SymbolicValue> {
        let value = self.lower_expr_kind(expr).inspect_err(|_| self.record_failure(expr))?;
        match (&value, &expr.kind) {
            (&SymbolicValue::Range(from, to), _) => self.exclude_symbol_range(from, to),
            (&SymbolicValue::Scalar(number), ExprKind::Binary(..) | ExprKind::Builtin(..)) => {
                self.exclude_symbol_range(number, number);
            }
            _ => {}
        }
        Ok(value)
    }

    /// Records `expr` as the cause of a failure, unless one of its subexpressions is.
    pub(super) fn record_failure(&mut self, expr: &Expr) {
        self.failed_expr.get_or_insert(Anchor::Expr(ExprOwner::Rules, expr.id));
    }

    fn lower_expr_kind(&mut self, expr: &Expr) -> Lowered<SymbolicValue> {
        self.consume_budget(1)?;
        let schema = &self.rules.state_schema;
        Ok(match &expr.kind {
            ExprKind::Const(value) => self.lower_constant(value)?,
            ExprKind::Local(slot) => self.frame[*slot].clone(),
            ExprKind::Field(field) => {
                let source = Source::Field(*field, self.writes[*field].clone());
                self.read_slice(ArraySlice {
                    source,
                    offset: ZERO,
                    shape: schema.fields[*field].shape[..].into(),
                })?
            }
            ExprKind::ToMove => self.lower_constant(&schema.get_player(self.turn))?,
            ExprKind::LastMover => {
                self.lower_constant(&schema.get_player(self.rotation.get_previous(self.turn)))?
            }
            ExprKind::Not(operand) => {
                let operand = self.lower_scalar(operand)?;
                SymbolicValue::Scalar(self.dag.build_not(operand))
            }
            ExprKind::Binary(op, left, right) => match (self.lower_expr(left)?, self.lower_expr(right)?) {
                (SymbolicValue::Scalar(a), SymbolicValue::Scalar(b)) => {
                    SymbolicValue::Scalar(self.lower_arithmetic(*op, a, b)?)
                }
                (left, right) => self.lower_list_operator(*op, &left, &right)?,
            },
            ExprKind::Compare(first, rest) => {
                SymbolicValue::Scalar(self.lower_comparison_chain(first, rest)?)
            }
            ExprKind::And(left, right) => {
                let left = self.lower_scalar(left)?;
                SymbolicValue::Scalar(self.lower_and(left, |this| this.lower_scalar(right))?)
            }
            ExprKind::Or(left, right) => {
                let left = self.lower_scalar(left)?;
                let otherwise = self.dag.build_not(left);
                let right = if left == TRUE {
                    TRUE
                } else {
                    self.with_condition(otherwise, |this| this.lower_scalar(right))?
                };
                SymbolicValue::Scalar(self.dag.build_or(left, right))
            }
            ExprKind::If { condition, then, otherwise } => {
                self.lower_conditional(condition, then, otherwise)?
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                SymbolicValue::from_items(self.lower_exprs(items)?)
            }
            ExprKind::Distinct(items) => {
                let items = self.lower_exprs(items)?;
                self.lower_distinct(items)?
            }
            ExprKind::Range(from, to) => {
                SymbolicValue::Range(self.lower_scalar(from)?, self.lower_scalar(to)?)
            }
            ExprKind::Index(list, index) => {
                let (list, index) = (self.lower_expr(list)?, self.lower_scalar(index)?);
                self.lower_index(&list, index)?
            }
            ExprKind::Slice { list, from, to } => {
                let list = self.lower_expr(list)?;
                let [from, to] =
                    [from, to].map(|end| end.as_ref().map(|end| self.lower_scalar(end)).transpose());
                self.lower_slice(&list, from?, to?)?
            }
            ExprKind::ListOf(items) | ExprKind::Generator(items) => SymbolicValue::from_guarded_items(
                self.unroll_clauses(&items.clauses, |this| this.lower_expr(&items.item))?,
            ),
            ExprKind::Builtin(builtin, arguments) => self.lower_builtin(*builtin, arguments)?,
            ExprKind::Call(function, arguments) => {
                let arguments = self.lower_exprs(arguments)?;
                let outer = std::mem::replace(&mut self.frame, arguments);
                let result = self.lower_expr(&self.rules.functions[*function]);
                self.frame = outer;
                result?
            }
            _ => return Err(Obstacle::Unsupported),
        })
    }

    pub(super) fn lower_exprs(&mut self, exprs: &[Expr]) -> Lowered<Vec<SymbolicValue>> {
        exprs.iter().map(|expr| self.lower_expr(expr)).collect()
    }

    pub(super) fn lower_and(
        &mut self,
        first: Id,
        second: impl FnOnce(&mut Self) -> Lowered<Id>,
    ) -> Lowered<Id> {
        let second = if first == FALSE { FALSE } else { self.with_condition(first, second)? };
        Ok(self.dag.build_and(first, second))
    }

    fn lower_comparison_chain(&mut self, first: &Expr, rest: &[(CompareOp, Expr)]) -> Lowered<Id> {
        let mut left = self.lower_expr(first)?;
        rest.iter().try_fold(TRUE, |previous, (op, right)| {
            self.lower_and(previous, |this| {
                let right = this.lower_expr(right)?;
                let holds = this.lower_comparison(*op, &left, &right);
                left = right;
                holds
            })
        })
    }

    fn lower_conditional(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
    ) -> Lowered<SymbolicValue> {
        match self.lower_scalar(condition)? {
            TRUE => self.lower_expr(then),
            FALSE => self.lower_expr(otherwise),
            holds => {
                let fails = self.dag.build_not(holds);
                let then = self.with_condition(holds, |this| this.lower_expr(then))?;
                let otherwise = self.with_condition(fails, |this| this.lower_expr(otherwise))?;
                self.select_value(holds, &then, &otherwise)
            }
        }
    }
}
