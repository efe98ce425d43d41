//! Arithmetic, logic and comparisons.

use gamespec_diagnostic::{Span, message};
use gamespec_model::{BinaryOp, CompareOp, Expr, ExprKind, Value};
use gamespec_syntax::{self as syntax, BinaryOp as Operator, UnaryOp};

use crate::checker::Checker;
use crate::errors::{make_type_error, quote_code};
use crate::expr::{Typed, get_constant_int, suggest_conversion};
use crate::ty::Ty;

impl<'a> Checker<'a> {
    pub(crate) fn lower_unary(&mut self, op: UnaryOp, operand: &'a syntax::Expr, span: Span) -> Typed {
        if op == UnaryOp::Not {
            let operand = self.lower_condition(operand);
            return self.make_typed(ExprKind::Not(operand.into()), Ty::Bool, span);
        }
        let operand = self.lower_expr(operand);
        if !self.expect_type(&operand, &self.get_number_type(), || message!("role-unary-operand")) {
            return self.make_error_placeholder(span);
        }
        if op == UnaryOp::Plus {
            return operand;
        }
        let zero = self.make_constant(Value::Int(0), Ty::Int, span);
        self.lower_arithmetic(BinaryOp::Sub, zero, operand, span)
    }

    /// Returns the widest number type of the current kind of block.
    pub(crate) fn get_number_type(&self) -> Ty {
        if self.get_scope().kind.fractions { Ty::Real } else { Ty::Int }
    }

    pub(crate) fn lower_binary(
        &mut self,
        operator: Operator,
        left: Typed,
        right: Typed,
        span: Span,
    ) -> Typed {
        let is_logical = left.ty == Ty::Bool && Ty::Bool.accepts(&right.ty)
            || left.ty.is_unconstrained() && right.ty == Ty::Bool;
        let op = match operator {
            Operator::And => return self.lower_logical(ExprKind::And, left, right, span),
            Operator::Or => return self.lower_logical(ExprKind::Or, left, right, span),
            Operator::BitAnd if is_logical => return self.lower_logical(ExprKind::And, left, right, span),
            Operator::BitOr if is_logical => return self.lower_logical(ExprKind::Or, left, right, span),
            Operator::Add => BinaryOp::Add,
            Operator::Subtract => BinaryOp::Sub,
            Operator::Multiply => BinaryOp::Mul,
            Operator::Divide if self.get_scope().kind.fractions => BinaryOp::Ratio,
            Operator::Divide => BinaryOp::ExactDiv,
            Operator::FloorDivide => BinaryOp::FloorDiv,
            Operator::Modulo => BinaryOp::Mod,
            Operator::Power => BinaryOp::Pow,
            Operator::BitAnd => BinaryOp::BitAnd,
            Operator::BitOr => BinaryOp::BitOr,
            Operator::ShiftLeft => BinaryOp::Shl,
            Operator::ShiftRight => BinaryOp::Shr,
        };
        let has_unknown_operand = left.ty == Ty::Unknown || right.ty == Ty::Unknown;
        let is_list = |side: &Typed| side.ty.is_sequence();
        let is_position = |side: &Typed| matches!(side.ty, Ty::Position(_));
        let ty = match op {
            // These operators are overloaded, and an operand of unknown type leaves the overload undecided.
            BinaryOp::Add if has_unknown_operand && !left.ty.is_number() && !right.ty.is_number() => {
                Ty::Unknown
            }
            BinaryOp::Mul if has_unknown_operand => Ty::Unknown,
            BinaryOp::BitAnd | BinaryOp::BitOr if has_unknown_operand && left.ty == right.ty => Ty::Unknown,
            BinaryOp::Add if is_position(&left) || is_position(&right) => {
                self.infer_game_sum_type(&left, &right)
            }
            BinaryOp::Add if is_list(&left) && is_list(&right) => {
                self.infer_concatenation_type(&left, &right, span)
            }
            BinaryOp::Mul if is_list(&left) => self.infer_repetition_type(&left, &right),
            BinaryOp::Mul if is_list(&right) => self.infer_repetition_type(&right, &left),
            _ => return self.lower_arithmetic(op, left, right, span),
        };
        self.make_typed(ExprKind::Binary(op, left.expr.into(), right.expr.into()), ty, span)
    }

    fn lower_logical(
        &mut self,
        make_kind: fn(Box<Expr>, Box<Expr>) -> ExprKind,
        left: Typed,
        right: Typed,
        span: Span,
    ) -> Typed {
        // In `n == 1 or 2` the number is a second alternative, so the usual fix `2 != 0` would be wrong.
        if let (ExprKind::Compare(_, steps), false) = (&left.expr.kind, Ty::Bool.accepts(&right.ty))
            && matches!(steps[..], [(CompareOp::Eq | CompareOp::Ne, _)])
            && matches!(right.expr.kind, ExprKind::Const(_))
        {
            let message = message!("expected-condition", found = self.describe_typed(&right));
            let help = message!("or-with-value-help");
            self.report_error(make_type_error(right.span, message).with_help(help));
        }
        let kind = make_kind(self.expect_condition(left).into(), self.expect_condition(right).into());
        self.make_typed(kind, Ty::Bool, span)
    }

    /// Lowers an operation on two numbers. It is folded if both are constant and it does not fail.
    pub(crate) fn lower_arithmetic(
        &mut self,
        op: BinaryOp,
        mut left: Typed,
        right: Typed,
        span: Span,
    ) -> Typed {
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::Shl | BinaryOp::Shr);
        let expected = if is_bitwise { Ty::Int } else { self.get_number_type() };
        if ![&left, &right].iter().all(|side| {
            self.expect_type(side, &expected, || message!("role-operand", operator = op.to_string()))
        }) {
            return self.make_error_placeholder(span);
        }
        if op == BinaryOp::Pow
            && expected == Ty::Real
            && get_constant_int(&right.expr).is_some_and(|power| power < 0)
        {
            let one = self.make_constant(Value::Int(1), Ty::Int, span);
            left = self.lower_arithmetic(BinaryOp::Ratio, left, one, span);
        }
        let is_integer = op != BinaryOp::Ratio && Ty::Int.accepts(&left.ty) && Ty::Int.accepts(&right.ty);
        let constants = get_constant_int(&left.expr)
            .zip(get_constant_int(&right.expr))
            .filter(|_| left.ty == Ty::Int && right.ty == Ty::Int);
        let kind = match constants.filter(|_| is_integer).and_then(|(a, b)| op.apply_to_ints(a, b)) {
            Some(result) => ExprKind::Const(Value::Int(result)),
            None => ExprKind::Binary(op, left.expr.into(), right.expr.into()),
        };
        self.make_typed(kind, if is_integer { Ty::Int } else { Ty::Real }, span)
    }

    fn infer_game_sum_type(&mut self, left: &Typed, right: &Typed) -> Ty {
        let sum = Ty::Position(None);
        let Some(other) = [left, right].into_iter().find(|side| !sum.accepts(&side.ty)) else { return sum };
        let message = message!("game-sum-operand", found = self.describe_typed(other));
        let help = message!("game-sum-operand-help");
        self.report_error(make_type_error(other.span, message).with_help(help));
        Ty::Unknown
    }

    fn infer_concatenation_type(&mut self, left: &Typed, right: &Typed, span: Span) -> Ty {
        if let (Ty::Tuple(a), Ty::Tuple(b)) = (&left.ty, &right.ty) {
            return Ty::Tuple(a.iter().chain(b.iter()).cloned().collect());
        }
        let item = left.ty.get_item_type().zip(right.ty.get_item_type()).and_then(|(a, b)| a.join(&b));
        item.map(Ty::list).unwrap_or_else(|| {
            let message = message!(
                "concatenation-types",
                left = self.describe_typed(left),
                right = self.describe_typed(right)
            );
            self.report_error(make_type_error(span, message));
            Ty::Unknown
        })
    }

    fn infer_repetition_type(&mut self, list: &Typed, count: &Typed) -> Ty {
        self.expect_type(count, &Ty::Int, || message!("role-repeat-count"));
        Ty::list(self.expect_iterable(list, || quote_code("*")))
    }

    pub(crate) fn lower_comparison(
        &mut self,
        first: &'a syntax::Expr,
        tree: &'a [(syntax::CompareOp, syntax::Expr)],
        span: Span,
    ) -> Typed {
        let mut sides = vec![self.lower_expr(first)];
        let mut ops = Vec::new();
        for (operator, side) in tree {
            let right = match &side.kind {
                // Duplicates do not affect membership.
                syntax::ExprKind::Set(_) => convert_set_to_list(self.lower_expr(side)),
                _ => self.lower_expr(side),
            };
            ops.push(self.check_comparison_step(*operator, &sides[ops.len()], &right));
            sides.push(right);
        }
        self.frame.requirements.mentions_player |= sides.iter().any(|side| side.ty.contains_player());
        let first = sides.remove(0).expr;
        let steps = ops.into_iter().zip(sides.into_iter().map(|side| side.expr)).collect();
        self.make_typed(ExprKind::Compare(first.into(), steps), Ty::Bool, span)
    }

    fn check_comparison_step(
        &mut self,
        operator: syntax::CompareOp,
        left: &Typed,
        right: &Typed,
    ) -> CompareOp {
        use syntax::CompareOp::*;
        let (op, is_valid) = match operator {
            Equal => (CompareOp::Eq, self.are_comparable(&left.ty, &right.ty)),
            NotEqual => (CompareOp::Ne, self.are_comparable(&left.ty, &right.ty)),
            Less => (CompareOp::Lt, left.ty.is_ordered_with(&right.ty)),
            LessOrEqual => (CompareOp::Le, left.ty.is_ordered_with(&right.ty)),
            Greater => (CompareOp::Gt, left.ty.is_ordered_with(&right.ty)),
            GreaterOrEqual => (CompareOp::Ge, left.ty.is_ordered_with(&right.ty)),
            In | NotIn => {
                let item = self.expect_iterable(right, || quote_code("in"));
                (
                    if operator == In { CompareOp::In } else { CompareOp::NotIn },
                    self.are_comparable(&left.ty, &item),
                )
            }
        };
        if is_valid {
            return op;
        }
        let (first, second) = (self.describe_typed(left), self.describe_typed(right));
        let message = match (operator, &left.ty, &right.ty) {
            (In | NotIn, ..) => message!("never-member", left = first, right = second),
            (Equal | NotEqual, ..) => message!("never-equal", left = first, right = second),
            (_, Ty::Label, Ty::Label) => message!("unordered-labels", left = first, right = second),
            _ => message!("unordered-types", left = first, right = second),
        };
        let help = match (operator, &left.ty, &right.ty) {
            (In | NotIn, ..) => None,
            (Equal | NotEqual, Ty::List(item), other) | (Equal | NotEqual, other, Ty::List(item))
                if self.are_comparable(item, other) =>
            {
                Some(message!("list-equals-item-help"))
            }
            (Equal | NotEqual, Ty::Label, Ty::Player | Ty::Winner)
            | (Equal | NotEqual, Ty::Player | Ty::Winner, Ty::Label) => {
                Some(message!("label-equals-player-help"))
            }
            (Equal | NotEqual, Ty::Position(_), Ty::Label | Ty::Draw) => {
                Some(message!("position-equals-label-help"))
            }
            (Equal | NotEqual, Ty::Position(_), _) | (Equal | NotEqual, _, Ty::Position(_)) => None,
            (_, Ty::Label, Ty::Label) => Some(message!("unordered-labels-help")),
            (_, a, b) => suggest_conversion(a, b).or(suggest_conversion(b, a)),
        };
        let mut error = make_type_error(left.span.cover(right.span), message);
        error.help.extend(help);
        self.report_error(error);
        op
    }

    /// Returns whether a value of type `a` can equal a value of type `b`.
    fn are_comparable(&mut self, a: &Ty, b: &Ty) -> bool {
        match (a, b) {
            _ if a.is_unconstrained() || b.is_unconstrained() => true,
            (Ty::Position(_), Ty::Position(_)) => true,
            (Ty::Position(game), other) | (other, Ty::Position(game)) => {
                let game = game.unwrap_or(self.frame.source.block);
                self.resolve_state_fields(game).is_none_or(|state_fields| {
                    !state_fields.is_complete || state_fields.accepts_as_position(other)
                })
            }
            (Ty::Tuple(a), Ty::Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.are_comparable(a, b))
            }
            (Ty::List(item), other) | (other, Ty::List(item)) if other.is_sequence() => {
                other.get_component_types().iter().all(|part| self.are_comparable(item, part))
            }
            _ => a.join(b).is_some() || a.accepts(b) || b.accepts(a),
        }
    }
}

fn convert_set_to_list(mut set: Typed) -> Typed {
    if let ExprKind::Distinct(items) = set.expr.kind {
        set.expr.kind = ExprKind::List(items);
    }
    set
}
