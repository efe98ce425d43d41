//! Operands: literals, names, bracketed expressions, calls and indexing.

use gamespec_diagnostic::{Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::{Children, Operand, TreeBuilder, get_only_child};
use crate::error::{ParseResult, make_syntax_error};
use crate::normalize::Pair;
use crate::recovery;
use crate::tree::{Argument, Clause, Expr, ExprKind, Pattern};

impl TreeBuilder<'_> {
    pub(super) fn lower_operand(&mut self, children: &mut Children) -> ParseResult<Operand> {
        let atom = children.take_required();
        let mut operand = match children.take_optional(Rule::arguments) {
            Some(arguments) => self.lower_call(&atom, arguments),
            None => self.lower_atom(atom),
        }?;
        while let Some(suffix) =
            children.take_optional(Rule::subscript).or_else(|| children.take_optional(Rule::field))
        {
            operand = self.build_parent(operand.outer_span.cover(self.get_span(&suffix)), |this| {
                this.lower_suffix(operand, suffix)
            })?;
        }
        Ok(operand)
    }

    fn lower_atom(&mut self, pair: Pair) -> ParseResult<Operand> {
        let span = self.get_span(&pair);
        match pair.as_rule() {
            // Parentheses around a single expression produce no node.
            Rule::group if pair.clone().into_inner().len() == 3 => {
                Ok(Operand { outer_span: span, ..self.lower_conditional(get_only_child(pair))? })
            }
            Rule::group => {
                self.build_parent(span, |this| this.lower_items(pair, ExprKind::Tuple, ExprKind::Generator))
            }
            Rule::list => self
                .build_parent(span, |this| this.lower_items(pair, ExprKind::List, ExprKind::Comprehension)),
            Rule::set => self.build_parent(span, |this| this.lower_set(pair)),
            _ => Operand::new(self.lower_leaf(&pair)?, span, 1),
        }
    }

    fn lower_leaf(&self, pair: &Pair) -> ParseResult<ExprKind> {
        let index = self.get_token_range(pair).start;
        match self.tokens.get_text(index) {
            _ if pair.as_rule() == Rule::number => self.lower_number(index),
            "true" => Ok(ExprKind::Bool(true)),
            "false" => Ok(ExprKind::Bool(false)),
            "draw" => Ok(ExprKind::Draw),
            "True" | "TRUE" | "False" | "FALSE" => {
                Err(recovery::make_keyword_case_error(self.tokens, index).into())
            }
            _ => Ok(ExprKind::Name(self.tokens.get_name(index).text)),
        }
    }

    fn lower_items(
        &mut self,
        pair: Pair,
        make_list: fn(Vec<Expr>) -> ExprKind,
        make_comprehension: fn(Box<Expr>, Vec<Clause>) -> ExprKind,
    ) -> ParseResult<ExprKind> {
        let mut children = Children::from_pair(pair);
        let mut items = self.lower_each_expr(children.take_repeated(Rule::expr))?;
        Ok(match children.next() {
            Some(clauses) => make_comprehension(Box::new(items.remove(0)), self.lower_clauses(clauses)?),
            None => make_list(items),
        })
    }

    fn lower_set(&mut self, pair: Pair) -> ParseResult<ExprKind> {
        let token_range = self.get_token_range(&pair);
        let is_operand = matches!(
            self.tokens.get_text(token_range.end),
            "+" | "-" | "*" | "/" | "//" | "%" | "**" | "&" | "|" | "<<" | ">>" | ".." | "[" | "."
        );
        if self.tokens.get_text_before(token_range.start) != "in" || is_operand {
            return Err(recovery::make_misplaced_braces_error(self.tokens, token_range).into());
        }
        self.lower_each_expr(Children::from_pair(pair)).map(ExprKind::Set)
    }

    fn lower_call(&mut self, callee: &Pair, arguments: Pair) -> ParseResult<Operand> {
        self.build_parent(self.get_span(callee).cover(self.get_span(&arguments)), |this| {
            Ok(ExprKind::Call(this.lower_name(callee), this.lower_arguments(arguments)?))
        })
    }

    fn lower_arguments(&mut self, pair: Pair) -> ParseResult<Vec<Argument>> {
        let pairs: Vec<_> = Children::from_pair(pair).collect();
        if let [item, clauses] = &pairs[..]
            && clauses.as_rule() == Rule::clauses
        {
            return self.lower_generator_argument(item, clauses).map(|generator| vec![generator]);
        }
        let mut arguments: Vec<Argument> = Vec::new();
        for pair in pairs {
            let mut children = Children::from_pair(pair);
            let name = children.take_optional(Rule::name).map(|name| self.lower_name(&name));
            let value = self.lower_expr(children.take_required())?;
            if let (None, Some(Argument { name: Some(named), .. })) = (&name, arguments.last()) {
                return Err(make_positional_after_named_error(value.span, &named.text));
            }
            arguments.push(Argument { name, value });
        }
        Ok(arguments)
    }

    fn lower_generator_argument(&mut self, item: &Pair, clauses: &Pair) -> ParseResult<Argument> {
        let mut children = Children::from_pair(item.clone());
        if let Some(name) = children.take_optional(Rule::name) {
            return Err(
                recovery::make_single_equals_error(self.tokens, self.get_token_range(&name).end).into()
            );
        }
        let generator = self.build_parent(self.get_span(item).cover(self.get_span(clauses)), |this| {
            Ok(ExprKind::Generator(
                Box::new(this.lower_expr(children.take_required())?),
                this.lower_clauses(clauses.clone())?,
            ))
        })?;
        Ok(Argument { name: None, value: self.finish_operand(generator) })
    }

    fn lower_suffix(&mut self, operand: Operand, pair: Pair) -> ParseResult<ExprKind> {
        let inner = Box::new(self.finish_operand(operand));
        if pair.as_rule() == Rule::field {
            return Ok(ExprKind::Field(inner, self.lower_name(&get_only_child(pair))));
        }
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        let mut indices = self.lower_each_expr(children.take_repeated(Rule::expr))?;
        let Some(slice_end) = children.next() else {
            self.add_depth(indices.len() - 1, span)?;
            return Ok(ExprKind::Index(inner, indices));
        };
        let to = self.lower_each_expr(Children::from_pair(slice_end))?.pop();
        Ok(ExprKind::Slice { list: inner, from: indices.pop().map(Box::new), to: to.map(Box::new) })
    }

    pub(super) fn lower_clauses(&mut self, pair: Pair) -> ParseResult<Vec<Clause>> {
        let span = self.get_span(&pair);
        let clauses: Vec<_> =
            Children::from_pair(pair).map(|clause| self.lower_clause(clause)).collect::<ParseResult<_>>()?;
        self.add_depth(clauses.len(), span)?;
        Ok(clauses)
    }

    pub(super) fn lower_clause(&mut self, pair: Pair) -> ParseResult<Clause> {
        let mut children = Children::from_pair(pair);
        let pattern = children.take_optional(Rule::patterns).map(|pattern| self.lower_pattern(pattern));
        let expr = self.lower_expr(children.take_required())?;
        Ok(match pattern {
            Some(pattern) => Clause::For(pattern, expr),
            None => Clause::If(expr),
        })
    }

    /// Lowers a `name` or `patterns` pair.
    pub(super) fn lower_pattern(&self, pair: Pair) -> Pattern {
        if pair.as_rule() == Rule::name {
            return Pattern::Name(self.lower_name(&pair));
        }
        let mut token_range = self.get_token_range(&pair);
        if self.tokens.get_text_before(token_range.start) == "("
            && self.tokens.get_text(token_range.end) == ")"
        {
            token_range = token_range.start - 1..token_range.end + 1;
        }
        let mut children: Vec<_> = Children::from_pair(pair).map(|part| self.lower_pattern(part)).collect();
        if children.len() == 1 {
            children.remove(0)
        } else {
            Pattern::Tuple(children, self.tokens.get_range_span(token_range))
        }
    }
}

fn make_positional_after_named_error(span: Span, named: &str) -> Box<Diagnostic> {
    make_syntax_error(span, message!("positional-after-named", name = named)).into()
}
