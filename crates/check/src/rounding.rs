//! `floor` and `ceil`. A game has no fractions, so the argument is rewritten over a common denominator and
//! the only remaining division is the rounding: `floor(n / 2 + 1)` becomes `(n + 1 * 2) // 2`.

use gamespec_diagnostic::{Message, Span, message};
use gamespec_model::{BinaryOp, Builtin, Expr, ExprKind, Value};
use gamespec_syntax::{self as syntax, BinaryOp as Operator, UnaryOp};

use crate::checker::Checker;
use crate::expr::{Typed, get_constant_int};
use crate::ty::Ty;

struct Fraction {
    numerator: Typed,
    /// `None` means 1.
    denominator: Option<Typed>,
}

impl<'a> Checker<'a> {
    pub(crate) fn lower_rounding(&mut self, is_floor: bool, number: &'a syntax::Expr, span: Span) -> Typed {
        let role = || message!("role-rounded-value");
        if self.get_scope().kind.fractions {
            let value = self.lower_expr_as(number, &Ty::Real, role);
            let builtin = if is_floor { Builtin::Floor } else { Builtin::Ceil };
            return self.make_typed(ExprKind::Builtin(builtin, vec![value]), Ty::Int, span);
        }
        let Fraction { numerator, denominator } = self.lower_fraction(number, &role);
        let op = if is_floor { BinaryOp::FloorDiv } else { BinaryOp::CeilDiv };
        match denominator {
            Some(denominator) => self.lower_arithmetic(op, numerator, denominator, span),
            None => Typed { ty: Ty::Int, ..numerator },
        }
    }

    fn lower_fraction(&mut self, expr: &'a syntax::Expr, role: &dyn Fn() -> Message) -> Fraction {
        let span = expr.span;
        let found = match &expr.kind {
            syntax::ExprKind::Binary(operator, left, right) if contains_division(expr) => {
                self.run_nested(span, |this| {
                    let role = || message!("role-operand", operator = operator.get_symbol());
                    let (left, right) = (this.lower_fraction(left, &role), this.lower_fraction(right, &role));
                    this.combine_fractions(*operator, left, right, span)
                })
            }
            syntax::ExprKind::Unary(op, inner) if contains_division(expr) => self.run_nested(span, |this| {
                let zero = Fraction {
                    numerator: this.make_constant(Value::Int(0), Ty::Int, span),
                    denominator: None,
                };
                let inner = this.lower_fraction(inner, role);
                this.combine_fractions(
                    if *op == UnaryOp::Plus { Operator::Add } else { Operator::Subtract },
                    zero,
                    inner,
                    span,
                )
            }),
            _ => {
                let numerator = self.lower_expr(expr);
                self.expect_type(&numerator, &Ty::Int, role)
                    .then_some(Fraction { numerator, denominator: None })
            }
        };
        found.unwrap_or_else(|| Fraction { numerator: self.make_error_placeholder(span), denominator: None })
    }

    fn combine_fractions(
        &mut self,
        operator: Operator,
        left: Fraction,
        right: Fraction,
        span: Span,
    ) -> Fraction {
        match operator {
            Operator::Multiply => Fraction {
                numerator: self.lower_arithmetic(BinaryOp::Mul, left.numerator, right.numerator, span),
                denominator: self.multiply_denominators(left.denominator, right.denominator, span),
            },
            Operator::Divide => {
                let divisor_denominator =
                    right.denominator.map(|denominator| self.add_zero_check(denominator, span));
                Fraction {
                    numerator: self.multiply_by_factor(left.numerator, divisor_denominator, span),
                    denominator: self.multiply_denominators(left.denominator, Some(right.numerator), span),
                }
            }
            _ => {
                let [left_denominator, right_denominator] = [&left.denominator, &right.denominator]
                    .map(|denominator| denominator.as_ref().map(|denominator| self.clone_typed(denominator)));
                let (a, b) = (
                    self.multiply_by_factor(left.numerator, right_denominator, span),
                    self.multiply_by_factor(right.numerator, left_denominator, span),
                );
                let op = if operator == Operator::Add { BinaryOp::Add } else { BinaryOp::Sub };
                Fraction {
                    numerator: self.lower_arithmetic(op, a, b, span),
                    denominator: self.multiply_denominators(left.denominator, right.denominator, span),
                }
            }
        }
    }

    fn multiply_by_factor(&mut self, value: Typed, factor: Option<Typed>, span: Span) -> Typed {
        match factor {
            Some(factor) => self.lower_arithmetic(BinaryOp::Mul, value, factor, span),
            None => value,
        }
    }

    fn multiply_denominators(
        &mut self,
        left: Option<Typed>,
        right: Option<Typed>,
        span: Span,
    ) -> Option<Typed> {
        match left {
            Some(left) => Some(self.multiply_by_factor(left, right, span)),
            None => right,
        }
    }

    /// Returns `d + 0 // d`, so that a denominator `d` that becomes part of the numerator still fails if it
    /// is zero.
    fn add_zero_check(&mut self, denominator: Typed, span: Span) -> Typed {
        if get_constant_int(&denominator.expr).is_some_and(|value| value != 0) {
            return denominator;
        }
        let (zero, copy) = (self.make_constant(Value::Int(0), Ty::Int, span), self.clone_typed(&denominator));
        let zero_check = self.lower_arithmetic(BinaryOp::FloorDiv, zero, copy, span);
        self.lower_arithmetic(BinaryOp::Add, denominator, zero_check, span)
    }

    fn clone_typed(&mut self, value: &Typed) -> Typed {
        match self.consume_budget(count_nodes(&value.expr), value.span) {
            true => Typed { expr: value.expr.clone(), ty: value.ty.clone(), span: value.span },
            false => self.make_error_placeholder(value.span),
        }
    }
}

/// Returns whether it is `+ - * /` arithmetic with a `/` in it.
fn contains_division(expr: &syntax::Expr) -> bool {
    match &expr.kind {
        syntax::ExprKind::Binary(Operator::Divide, ..) => true,
        syntax::ExprKind::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, left, right) => {
            contains_division(left) || contains_division(right)
        }
        syntax::ExprKind::Unary(UnaryOp::Plus | UnaryOp::Negate, inner) => contains_division(inner),
        _ => false,
    }
}

fn count_nodes(expr: &Expr) -> usize {
    1 + expr.list_children().into_iter().map(count_nodes).sum::<usize>()
}
