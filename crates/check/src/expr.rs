//! Type inference and lowering of expressions.
//!
//! After an error the type is [`Ty::Unknown`] and checking continues, so that every name is indexed.

use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::limits::{MAX_TUPLE_ITEMS, MAX_TYPE_DEPTH};
use gamespec_model::{Expr, ExprId, ExprKind, Label, Value};
use gamespec_syntax::{self as syntax, Decimal};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::checker::Checker;
use crate::errors::make_type_error;
use crate::ty::Ty;

pub(crate) struct Typed {
    pub(crate) expr: Expr,
    pub(crate) ty: Ty,
    pub(crate) span: Span,
}

pub(crate) fn get_constant_value(expr: &Expr) -> Option<&Value> {
    if let ExprKind::Const(value) = &expr.kind { Some(value) } else { None }
}

pub(crate) fn get_constant_int(expr: &Expr) -> Option<i64> {
    if let ExprKind::Const(Value::Int(number)) = expr.kind { Some(number) } else { None }
}

impl<'a> Checker<'a> {
    pub(crate) fn allocate_expr_id(&mut self, span: Span) -> ExprId {
        self.sites.push(self.frame.source.locate_span(span));
        ExprId(self.sites.len() as u32 - 1)
    }

    pub(crate) fn make_typed(&mut self, kind: ExprKind, ty: Ty, span: Span) -> Typed {
        Typed { expr: Expr { kind, id: self.allocate_expr_id(span) }, ty, span }
    }

    pub(crate) fn make_constant(&mut self, value: Value, ty: Ty, span: Span) -> Typed {
        self.make_typed(ExprKind::Const(value), ty, span)
    }

    /// Returns an expression of unknown type, without failing the statement.
    pub(crate) fn make_placeholder(&mut self, span: Span) -> Typed {
        self.make_constant(Value::Int(0), Ty::Unknown, span)
    }

    /// Fails the current statement, whose error is already reported, and returns an expression of unknown
    /// type.
    pub(crate) fn make_error_placeholder(&mut self, span: Span) -> Typed {
        self.frame.has_error = true;
        self.make_placeholder(span)
    }

    pub(crate) fn fail_expr(&mut self, error: Diagnostic) -> Typed {
        let span = error.span;
        self.report_error(error);
        self.make_placeholder(span)
    }

    pub(crate) fn lower_expr(&mut self, expr: &'a syntax::Expr) -> Typed {
        let span = expr.span;
        let had_player_operand = std::mem::take(&mut self.frame.has_player_operand);
        let Some(mut value) = self.run_nested(span, |this| this.lower_expr_kind(expr)) else {
            return self.make_error_placeholder(span);
        };
        value.span = span;
        // A player that is joined with other symbols has the type `Symbol`, so a later comparison would not
        // record it.
        self.frame.requirements.mentions_player |=
            self.frame.has_player_operand && value.ty.contains_symbol();
        self.frame.has_player_operand = had_player_operand || value.ty.contains_player();
        let (size, depth) = value.ty.get_size_and_depth();
        self.consume_budget(size / 4, span);
        if size - 1 > MAX_TUPLE_ITEMS || depth - 1 > MAX_TYPE_DEPTH {
            let message = match size - 1 > MAX_TUPLE_ITEMS {
                true => message!("tuple-too-large", limit = MAX_TUPLE_ITEMS),
                false => message!("type-too-deep", limit = MAX_TYPE_DEPTH),
            };
            return self.fail_expr(Diagnostic::new(Code::TooLarge, span, message));
        }
        match value.ty.find_query_only_type() {
            Some(ty) if !self.require_query_type(ty, span) => self.make_error_placeholder(span),
            _ => value,
        }
    }

    fn lower_expr_kind(&mut self, expr: &'a syntax::Expr) -> Typed {
        use syntax::ExprKind as Tree;
        let span = expr.span;
        match &expr.kind {
            Tree::Int(number) => self.make_constant(Value::Int(*number), Ty::Int, span),
            Tree::Decimal(decimal) => self.lower_decimal(*decimal, span),
            Tree::Bool(value) => self.make_constant(Value::Bool(*value), Ty::Bool, span),
            Tree::Draw => self.make_constant(Value::Label(Label::Draw), Ty::Draw, span),
            Tree::Name(name) => self.lower_name(name, span),
            Tree::Unary(op, operand) => self.lower_unary(*op, operand, span),
            Tree::Binary(op, left, right) => {
                let (left, right) = (self.lower_expr(left), self.lower_expr(right));
                self.lower_binary(*op, left, right, span)
            }
            Tree::Compare(first, steps) => self.lower_comparison(first, steps, span),
            Tree::Range(low, high) => self.lower_range(low, high, span),
            Tree::If { condition, then, otherwise } => {
                self.lower_conditional(condition, then, otherwise, span)
            }
            Tree::Tuple(items) => {
                let items = items.iter().map(|item| self.lower_expr(item)).collect();
                self.make_tuple(items, span)
            }
            Tree::List(items) => self.lower_list(items, false, span),
            Tree::Set(items) => self.lower_list(items, true, span),
            Tree::Comprehension(item, clauses) => {
                self.lower_comprehension(clauses, span, ExprKind::ListOf, |this| this.lower_expr(item))
            }
            Tree::Generator(item, clauses) => {
                self.lower_comprehension(clauses, span, ExprKind::Generator, |this| this.lower_expr(item))
            }
            Tree::Call(name, arguments) => self.lower_call(name, arguments, span),
            Tree::Index(list, indices) => {
                let list = self.lower_expr(list);
                indices.iter().fold(list, |list, index| self.lower_index(list, index, span))
            }
            Tree::Slice { list, from, to } => self.lower_slice(list, from.as_deref(), to.as_deref(), span),
            Tree::Field(position, name) => self.lower_field_access(position, name, span),
        }
    }

    fn lower_decimal(&mut self, decimal: Decimal, span: Span) -> Typed {
        let exact = BigRational::new(decimal.digits.into(), BigInt::from(10).pow(decimal.scale));
        if self.get_scope().kind.fractions {
            return self.make_constant(Value::Real(exact.into()), Ty::Real, span);
        }
        let message =
            message!("fraction-in-game", kind = self.get_scope().kind.word, number = self.quote_text(span));
        let error = make_type_error(span, message);
        let (numerator, denominator) = (exact.numer(), exact.denom());
        self.fail_expr(match exact.is_integer() {
            true => error.with_fix(
                message!("fix-write", text = numerator.to_string()),
                span,
                numerator.to_string(),
            ),
            false => error.with_help(message!(
                "fraction-in-game-help",
                numerator = numerator.to_string(),
                denominator = denominator.to_string()
            )),
        })
    }

    fn lower_conditional(
        &mut self,
        condition: &'a syntax::Expr,
        then: &'a syntax::Expr,
        otherwise: &'a syntax::Expr,
        span: Span,
    ) -> Typed {
        let then = self.lower_expr(then);
        let condition = self.lower_condition(condition);
        let otherwise = self.lower_expr(otherwise);
        let Some(ty) = then.ty.join_mixed(&otherwise.ty) else {
            let message = message!(
                "conditional-types",
                first = self.describe_typed(&then),
                second = self.describe_typed(&otherwise)
            );
            return self.fail_expr(make_type_error(span, message));
        };
        let kind = ExprKind::If {
            condition: condition.into(),
            then: then.expr.into(),
            otherwise: otherwise.expr.into(),
        };
        self.make_typed(kind, ty, span)
    }

    /// Returns a clause such as "`n` is a whole number".
    pub(crate) fn describe_typed(&self, value: &Typed) -> Message {
        message!("typed-value", value = self.quote_text(value.span), found = value.ty.describe())
    }

    pub(crate) fn lower_condition(&mut self, expr: &'a syntax::Expr) -> Expr {
        let value = self.lower_expr(expr);
        self.expect_condition(value)
    }

    pub(crate) fn expect_condition(&mut self, value: Typed) -> Expr {
        if Ty::Bool.accepts(&value.ty) {
            return value.expr;
        }
        let error =
            make_type_error(value.span, message!("expected-condition", found = self.describe_typed(&value)));
        let text = self.get_text(value.span);
        let add_condition_fix = |error: Diagnostic, text: String| {
            let help = match text.len() <= 60 {
                true => message!("condition-example-help", condition = text),
                false => message!("condition-help"),
            };
            error.with_help(help).with_fix(message!("fix-make-condition"), value.span, text)
        };
        self.report_error(match &value.ty {
            Ty::Int | Ty::Real if matches!(value.expr.kind, ExprKind::If { .. }) => {
                add_condition_fix(error, format!("({text}) != 0"))
            }
            Ty::Int | Ty::Real => add_condition_fix(error, format!("{text} != 0")),
            Ty::List(item) if **item == Ty::Bool => add_condition_fix(error, format!("all({text})")),
            Ty::List(_) => add_condition_fix(error, format!("len({text}) > 0")),
            Ty::Label => error.with_help(message!("label-as-condition-help")),
            _ => error.with_help(message!("value-as-condition-help")),
        });
        value.expr
    }

    pub(crate) fn lower_expr_as(
        &mut self,
        expr: &'a syntax::Expr,
        expected: &Ty,
        role: impl FnOnce() -> Message,
    ) -> Expr {
        let value = self.lower_expr(expr);
        self.expect_type(&value, expected, role);
        value.expr
    }

    /// Returns whether `expected` accepts the type of `value`. If not, reports an error that describes it by
    /// `role`.
    pub(crate) fn expect_type(
        &mut self,
        value: &Typed,
        expected: &Ty,
        role: impl FnOnce() -> Message,
    ) -> bool {
        if expected.accepts(&value.ty) {
            return true;
        }
        let message = match (expected, &value.ty) {
            (Ty::Int, Ty::Real) => {
                message!("expected-integer", role = role(), value = self.quote_text(value.span))
            }
            _ => message!(
                "expected-type",
                role = role(),
                expected = expected.describe(),
                found = self.describe_typed(value)
            ),
        };
        let mut error = make_type_error(value.span, message);
        error.help.extend(suggest_conversion(expected, &value.ty));
        self.report_error(error);
        false
    }
}

/// Returns a help line on converting a value of type `found` to `expected`.
pub(crate) fn suggest_conversion(expected: &Ty, found: &Ty) -> Option<Message> {
    Some(match (expected, found) {
        (Ty::Int | Ty::Real, Ty::Bool) => message!("bool-to-number-help"),
        (Ty::Int | Ty::Real, Ty::Position(_)) => message!("position-to-number-help"),
        (Ty::Int | Ty::Real, Ty::Label) => message!("label-to-number-help"),
        (Ty::Int | Ty::Real, Ty::List(_) | Ty::Tuple(_)) => {
            message!("list-to-number-help")
        }
        (Ty::Int, Ty::Mixed) => message!("mixed-to-number-help"),
        (Ty::Int, Ty::Real) => message!("real-to-int-help"),
        (Ty::Bool, Ty::Int) => message!("int-to-bool-help"),
        (Ty::List(item), _) if item.accepts(found) => {
            message!("item-to-list-help")
        }
        _ => return None,
    })
}
