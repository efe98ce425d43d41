//! Builds the syntax tree from pest pairs. Some checks are made here and not in the grammar, for better
//! messages.

mod atom;
mod moves;
mod number;
mod operators;
mod statement;
mod text;

use std::iter::Peekable;
use std::ops::Range;

use gamespec_diagnostic::Span;
use gamespec_grammar::Rule;
use pest::iterators::Pairs;

use crate::error::ParseResult;
use crate::limits::MAX_DEPTH;
use crate::normalize::{GrammarError, NormalizedInput, Pair, normalize_lexeme};
use crate::token_slice::TokenSlice;
use crate::tree::{Expr, ExprKind, Name};
use crate::{limit_checks, recovery};

/// Parses `tokens` as `rule`, and calls `build` on the result.
pub(crate) fn parse_with_rule<T>(
    rule: Rule,
    tokens: TokenSlice,
    build: impl FnOnce(&mut TreeBuilder, Pair) -> ParseResult<T>,
) -> ParseResult<T> {
    limit_checks::check_statement(tokens)?;
    let input = NormalizedInput::new(tokens.lexemes.iter().map(normalize_lexeme));
    match input.parse(rule) {
        Ok(pair) => build(&mut TreeBuilder::new(tokens, &input), pair),
        Err(GrammarError::Unexpected { token, expected }) => {
            Err(recovery::diagnose_failure(rule, tokens, token, &expected).into())
        }
        Err(GrammarError::StackOverflow) => {
            Err(limit_checks::make_too_deep_error(tokens.get_token_span(0)).into())
        }
    }
}

pub(crate) struct TreeBuilder<'a> {
    tokens: TokenSlice<'a>,
    input: &'a NormalizedInput,
    /// The depth of the deepest expression finished since [`TreeBuilder::nest`] last began.
    max_depth: usize,
    /// The number of operators whose right operand is being built.
    pending_operator_count: usize,
}

/// An expression that may become part of a larger one.
struct Operand {
    expr: Expr,
    depth: usize,
    /// Includes the brackets around it.
    outer_span: Span,
}

impl Operand {
    fn new(kind: ExprKind, span: Span, depth: usize) -> ParseResult<Self> {
        if depth > MAX_DEPTH {
            return Err(limit_checks::make_too_deep_error(span).into());
        }
        Ok(Self { expr: Expr { kind, span }, depth, outer_span: span })
    }
}

impl<'a> TreeBuilder<'a> {
    fn new(tokens: TokenSlice<'a>, input: &'a NormalizedInput) -> Self {
        Self { tokens, input, max_depth: 0, pending_operator_count: 0 }
    }

    fn get_token_range(&self, pair: &Pair) -> Range<usize> {
        self.input.get_token_range(pair)
    }

    fn get_span(&self, pair: &Pair) -> Span {
        self.tokens.get_range_span(self.get_token_range(pair))
    }

    fn lower_name(&self, pair: &Pair) -> Name {
        self.tokens.get_name(self.get_token_range(pair).start)
    }

    fn finish_operand(&mut self, operand: Operand) -> Expr {
        self.max_depth = self.max_depth.max(operand.depth);
        operand.expr
    }

    /// Builds a node one level above the expressions that `build` finishes.
    fn build_parent(
        &mut self,
        span: Span,
        build: impl FnOnce(&mut Self) -> ParseResult<ExprKind>,
    ) -> ParseResult<Operand> {
        let outer_depth = std::mem::take(&mut self.max_depth);
        let kind = build(self)?;
        Operand::new(kind, span, std::mem::replace(&mut self.max_depth, outer_depth) + 1)
    }

    /// Adds `levels` to the depth, for constructs such as clauses that later passes process recursively.
    fn add_depth(&mut self, levels: usize, span: Span) -> ParseResult<()> {
        self.max_depth += levels;
        if self.max_depth > MAX_DEPTH { Err(limit_checks::make_too_deep_error(span).into()) } else { Ok(()) }
    }
}

/// The children of a pair, without its punctuation.
struct Children<'p>(Peekable<Pairs<'p, Rule>>);

impl<'p> Children<'p> {
    fn from_pair(pair: Pair<'p>) -> Self {
        Self(pair.into_inner().peekable())
    }

    fn peek(&mut self) -> Option<&Pair<'p>> {
        while self.0.next_if(|pair| is_punctuation(pair.as_rule())).is_some() {}
        self.0.peek()
    }

    fn take_optional(&mut self, rule: Rule) -> Option<Pair<'p>> {
        self.peek()?;
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    fn take_repeated(&mut self, rule: Rule) -> impl Iterator<Item = Pair<'p>> {
        std::iter::from_fn(move || self.take_optional(rule))
    }

    fn take_required(&mut self) -> Pair<'p> {
        self.next().expect("the grammar requires this part")
    }
}

impl<'p> Iterator for Children<'p> {
    type Item = Pair<'p>;

    fn next(&mut self) -> Option<Pair<'p>> {
        self.0.find(|pair| !is_punctuation(pair.as_rule()))
    }
}

fn get_only_child(pair: Pair) -> Pair {
    Children::from_pair(pair).take_required()
}

fn is_punctuation(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, arrow | colon | comma | dot | equals | EOI)
        || matches!(rule, open_paren | close_paren | open_bracket | close_bracket | open_brace | close_brace)
        || matches!(rule, kw_if | kw_else | kw_for | kw_in | kw_let | kw_when)
}
