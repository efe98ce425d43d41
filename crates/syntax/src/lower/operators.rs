//! Precedence climbing over a flat chain of operators, with Python's precedence.

use gamespec_diagnostic::message;
use gamespec_grammar::Rule;

use super::{Children, Operand, TreeBuilder, get_only_child};
use crate::error::{ParseResult, make_syntax_error};
use crate::limits::MAX_DEPTH;
use crate::normalize::Pair;
use crate::tree::{BinaryOp, CompareOp, Expr, ExprKind, UnaryOp};
use crate::{limit_checks, recovery};

/// In ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Or,
    And,
    Not,
    Compare,
    Range,
    BitOr,
    BitAnd,
    Shift,
    Sum,
    Product,
    Unary,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Compare(CompareOp),
    Range,
}

impl Infix {
    fn from_symbol(operator: &str) -> Self {
        let compare = || CompareOp::ALL.into_iter().find(|op| op.get_symbol() == operator).map(Self::Compare);
        parse_binary_op(operator).map(Self::Binary).or_else(compare).unwrap_or(Self::Range)
    }

    /// Returns its precedence and the minimum precedence of its right operand.
    fn get_precedences(self) -> (Precedence, Precedence) {
        use BinaryOp::*;
        match self {
            Self::Binary(Or) => (Precedence::Or, Precedence::And),
            Self::Binary(And) => (Precedence::And, Precedence::Not),
            Self::Compare(_) => (Precedence::Compare, Precedence::Range),
            Self::Range => (Precedence::Range, Precedence::BitOr),
            Self::Binary(BitOr) => (Precedence::BitOr, Precedence::BitAnd),
            Self::Binary(BitAnd) => (Precedence::BitAnd, Precedence::Shift),
            Self::Binary(ShiftLeft | ShiftRight) => (Precedence::Shift, Precedence::Sum),
            Self::Binary(Add | Subtract) => (Precedence::Sum, Precedence::Product),
            Self::Binary(Multiply | Divide | FloorDivide | Modulo) => {
                (Precedence::Product, Precedence::Unary)
            }
            Self::Binary(Power) => (Precedence::Power, Precedence::Unary),
        }
    }
}

pub(super) fn parse_binary_op(operator: &str) -> Option<BinaryOp> {
    BinaryOp::ALL.into_iter().find(|op| op.get_symbol() == operator)
}

impl TreeBuilder<'_> {
    pub(crate) fn lower_standalone_expr(&mut self, pair: Pair) -> ParseResult<Expr> {
        self.lower_expr_or_tuple(get_only_child(pair))
    }

    /// Lowers one expression, or several as a tuple.
    pub(super) fn lower_expr_or_tuple(&mut self, pair: Pair) -> ParseResult<Expr> {
        let span = self.get_span(&pair);
        if pair.clone().into_inner().len() == 1 {
            return self.lower_expr(get_only_child(pair));
        }
        let tuple = self.build_parent(span, |this| {
            this.lower_each_expr(Children::from_pair(pair)).map(ExprKind::Tuple)
        })?;
        Ok(self.finish_operand(tuple))
    }

    pub(super) fn lower_each_expr<'p>(
        &mut self,
        pairs: impl Iterator<Item = Pair<'p>>,
    ) -> ParseResult<Vec<Expr>> {
        pairs.map(|pair| self.lower_expr(pair)).collect()
    }

    /// Lowers an `expr` or `chain` pair.
    pub(super) fn lower_expr(&mut self, pair: Pair) -> ParseResult<Expr> {
        let operand = if pair.as_rule() == Rule::chain {
            self.lower_chain(pair)
        } else {
            self.lower_conditional(pair)
        }?;
        Ok(self.finish_operand(operand))
    }

    pub(super) fn lower_conditional(&mut self, pair: Pair) -> ParseResult<Operand> {
        let mut children = Children::from_pair(pair);
        let mut last = self.lower_chain(children.take_required())?;
        let mut branches = Vec::new();
        while let Some(condition) = children.next() {
            branches.push((last, self.lower_chain(condition)?));
            last = self.lower_chain(children.take_required())?;
        }
        branches.into_iter().try_rfold(last, |otherwise, (then, condition)| {
            let span = then.outer_span.cover(otherwise.outer_span);
            let depth = then.depth.max(condition.depth).max(otherwise.depth) + 1;
            let [condition, then, otherwise] = [condition, then, otherwise].map(|part| Box::new(part.expr));
            Operand::new(ExprKind::If { condition, then, otherwise }, span, depth)
        })
    }

    fn lower_chain(&mut self, pair: Pair) -> ParseResult<Operand> {
        self.lower_operation(&mut Children::from_pair(pair), Precedence::Or)
    }

    /// Consumes operators while their precedence is at least `min_precedence`.
    fn lower_operation(
        &mut self,
        children: &mut Children,
        min_precedence: Precedence,
    ) -> ParseResult<Operand> {
        let mut left = match children.take_optional(Rule::prefix) {
            Some(prefix) => {
                self.lower_prefix_operation(self.get_token_range(&prefix).start, children, min_precedence)?
            }
            None => self.lower_operand(children)?,
        };
        let mut previous = None;
        while let Some(operator) = children.peek() {
            let (infix, index) =
                (Infix::from_symbol(operator.as_str().trim_end()), self.get_token_range(operator).start);
            let (precedence, right_precedence) = infix.get_precedences();
            if precedence < min_precedence {
                break;
            }
            children.next();
            if previous == Some(Precedence::Range) && precedence == Precedence::Range {
                return Err(recovery::make_range_step_error(self.tokens.get_token_span(index)).into());
            }
            let right = self.lower_right_operand(index, children, right_precedence)?;
            left = join_operands(left, infix, right, previous == Some(Precedence::Compare))?;
            previous = Some(precedence);
        }
        Ok(left)
    }

    fn lower_right_operand(
        &mut self,
        operator: usize,
        children: &mut Children,
        min_precedence: Precedence,
    ) -> ParseResult<Operand> {
        if self.pending_operator_count >= MAX_DEPTH {
            return Err(limit_checks::make_too_deep_error(self.tokens.get_token_span(operator)).into());
        }
        self.pending_operator_count += 1;
        let right = self.lower_operation(children, min_precedence);
        self.pending_operator_count -= 1;
        right
    }

    fn lower_prefix_operation(
        &mut self,
        index: usize,
        children: &mut Children,
        min_precedence: Precedence,
    ) -> ParseResult<Operand> {
        let (op, precedence) = match self.tokens.get_text(index) {
            "-" => (UnaryOp::Negate, Precedence::Unary),
            "+" => (UnaryOp::Plus, Precedence::Unary),
            _ => (UnaryOp::Not, Precedence::Not),
        };
        let operator = self.tokens.get_token_span(index);
        if precedence < min_precedence {
            let message = message!("not-needs-brackets", operator = self.tokens.get_text_before(index));
            return Err(make_syntax_error(operator, message)
                .with_help(message!("not-needs-brackets-help"))
                .into());
        }
        if op == UnaryOp::Negate && self.is_min_integer(index) {
            children.next();
            return Operand::new(ExprKind::Int(i64::MIN), self.tokens.get_range_span(index..index + 2), 1);
        }
        let inner = self.lower_right_operand(index, children, precedence)?;
        Operand::new(
            ExprKind::Unary(op, Box::new(inner.expr)),
            operator.cover(inner.outer_span),
            inner.depth + 1,
        )
    }

    /// Returns whether the tokens from `minus` spell `i64::MIN`, whose digits alone would overflow.
    fn is_min_integer(&self, minus: usize) -> bool {
        self.tokens.is_integer(minus + 1)
            && !matches!(self.tokens.get_text(minus + 2), "**" | "[" | ".")
            && self.lower_integer(minus..minus + 2) == Ok(i64::MIN)
    }
}

fn join_operands(
    left: Operand,
    infix: Infix,
    right: Operand,
    after_comparison: bool,
) -> ParseResult<Operand> {
    let (span, depth) = (left.outer_span.cover(right.outer_span), left.depth.max(right.depth) + 1);
    let kind = match (infix, left.expr) {
        (Infix::Compare(op), Expr { kind: ExprKind::Compare(first, mut steps), .. }) if after_comparison => {
            steps.push((op, right.expr));
            ExprKind::Compare(first, steps)
        }
        (Infix::Compare(op), left) => ExprKind::Compare(Box::new(left), vec![(op, right.expr)]),
        (Infix::Binary(op), left) => ExprKind::Binary(op, Box::new(left), Box::new(right.expr)),
        (Infix::Range, left) => ExprKind::Range(Box::new(left), Box::new(right.expr)),
    };
    Operand::new(kind, span, depth)
}
