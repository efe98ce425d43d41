//! The `move` statement.

use std::collections::HashSet;
use std::ops::Range;

use gamespec_diagnostic::message;
use gamespec_grammar::Rule;

use super::operators::parse_binary_op;
use super::{Children, TreeBuilder, get_only_child};
use crate::error::{ParseResult, make_syntax_error};
use crate::normalize::Pair;
use crate::recovery;
use crate::spacing::format_on_one_line;
use crate::tree::{
    Action, Clause, Effect, EffectKind, EffectSeparator, Expr, ExprKind, Move, MoveName, Param, Pattern,
};

impl TreeBuilder<'_> {
    pub(super) fn lower_move(&mut self, mut children: Children) -> ParseResult<Move> {
        let name = children.take_optional(Rule::name).map(|name| self.lower_name(&name));
        let params = children
            .take_optional(Rule::params)
            .map_or(Ok(Vec::new()), |params| self.lower_params(params))?;
        let phrase = children.take_optional(Rule::string).map(|text| self.lower_text(&text)).transpose()?;
        let guard = self.lower_optional_expr(&mut children, Rule::guard)?;
        let Some(pair) = children.next() else {
            return match name {
                Some(name) if name.text == "pass" => Ok(Move {
                    name: MoveName::Named(name),
                    params,
                    phrase,
                    guard,
                    action: Action::Effects(Vec::new()),
                }),
                _ => Err(recovery::make_missing_effect_error(self.tokens).into()),
            };
        };
        let name = name.map_or_else(
            || MoveName::Unnamed(format_on_one_line(self.tokens, self.get_token_range(&pair))),
            MoveName::Named,
        );
        let action = match pair.as_rule() {
            Rule::split => Action::Split(self.lower_expr(get_only_child(pair))?),
            _ => Action::Effects(self.lower_effects(pair)?),
        };
        let rule = Move { name, params, phrase, guard, action };
        self.check_loops(&rule)?;
        Ok(rule)
    }

    fn lower_params(&mut self, pair: Pair) -> ParseResult<Vec<Param>> {
        let span = self.get_span(&pair);
        let params: Vec<_> =
            Children::from_pair(pair).map(|param| self.lower_param(param)).collect::<ParseResult<_>>()?;
        self.add_depth(params.len(), span)?;
        Ok(params)
    }

    fn lower_param(&mut self, pair: Pair) -> ParseResult<Param> {
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        Ok(Param {
            pattern: self.lower_pattern(children.take_required()),
            values: self.lower_expr(children.take_required())?,
            span,
        })
    }

    fn lower_effects(&mut self, pair: Pair) -> ParseResult<Vec<Effect>> {
        let mut children = Children::from_pair(pair);
        let mut effects = vec![self.lower_effect(children.take_required(), None)?];
        while let Some(operator) = children.next() {
            let separator = EffectSeparator {
                is_then: operator.as_rule() == Rule::kw_then,
                span: self.get_span(&operator),
            };
            effects.push(self.lower_effect(children.take_required(), Some(separator))?);
        }
        Ok(effects)
    }

    fn lower_effect(&mut self, pair: Pair, separator: Option<EffectSeparator>) -> ParseResult<Effect> {
        let span = self.get_span(&pair);
        let mut children = Children::from_pair(pair);
        let kind = self.lower_effect_kind(children.take_required())?;
        let clauses = match children.next() {
            Some(clauses) if clauses.as_rule() == Rule::clauses => self.lower_clauses(clauses)?,
            Some(condition) => vec![self.lower_clause(condition)?],
            None => Vec::new(),
        };
        Ok(Effect { kind, clauses, separator, span })
    }

    fn lower_effect_kind(&mut self, pair: Pair) -> ParseResult<EffectKind> {
        let rule = pair.as_rule();
        let mut children = Children::from_pair(pair);
        if rule == Rule::binding {
            let pattern = self.lower_pattern(children.take_required());
            let value =
                self.lower_assigned_value(children.take_required(), matches!(pattern, Pattern::Tuple(..)))?;
            return Ok(EffectKind::Let { pattern, value });
        }
        let mut targets: Vec<_> = children
            .take_repeated(Rule::target)
            .map(|target| self.lower_target(target))
            .collect::<ParseResult<_>>()?;
        let operator = children.take_optional(Rule::update_operator);
        Ok(match operator.and_then(|operator| parse_binary_op(operator.as_str().trim_end_matches("= "))) {
            Some(op) => EffectKind::Update {
                target: targets.remove(0),
                op,
                value: self.lower_expr(children.take_required())?,
            },
            None => EffectKind::Assign {
                value: self.lower_assigned_value(children.take_required(), targets.len() > 1)?,
                targets,
            },
        })
    }

    fn lower_assigned_value(&mut self, pair: Pair, is_unpacked: bool) -> ParseResult<Expr> {
        self.check_reversed_operator(self.get_token_range(&pair))?;
        if is_unpacked { self.lower_expr_or_tuple(pair) } else { self.lower_value(pair) }
    }

    /// Rejects `n =- 1`, which would otherwise assign -1.
    fn check_reversed_operator(&self, value: Range<usize>) -> ParseResult<()> {
        let (tokens, index) = (self.tokens, value.start);
        let operator = tokens.get_text(index);
        if !matches!(operator, "+" | "-")
            || !tokens.is_adjacent_to_previous(index)
            || tokens.is_adjacent_to_previous(index + 1)
        {
            return Ok(());
        }
        let span = tokens.get_range_span(index - 1..index + 1);
        let error = make_syntax_error(span, message!("reversed-update", operator));
        Err(error
            .with_fix(message!("fix-write", text = format!("{operator}=")), span, format!("{operator}="))
            .into())
    }

    fn check_loops(&self, rule: &Move) -> ParseResult<()> {
        let Action::Effects(effects) = &rule.action else { return Ok(()) };
        match effects.iter().find_map(|effect| Some((effect, find_redundant_loop(effect)?))) {
            Some((effect, pattern)) => {
                Err(recovery::make_redundant_loop_error(self.tokens, rule, effect, pattern).into())
            }
            None => Ok(()),
        }
    }
}

/// Returns the pattern of a `for` clause whose variables do not affect the target of `effect`.
fn find_redundant_loop(effect: &Effect) -> Option<&Pattern> {
    let targets = match &effect.kind {
        EffectKind::Assign { targets, .. } if !effect.clauses.is_empty() => &targets[..],
        EffectKind::Update { target, .. } if !effect.clauses.is_empty() => std::slice::from_ref(target),
        _ => return None,
    };
    let mut used: HashSet<&str> =
        targets.iter().flat_map(|target| &target.indices).flat_map(list_names).collect();
    for clause in effect.clauses.iter().rev() {
        if let Clause::For(pattern, values) = clause {
            if !pattern.list_names().iter().any(|name| used.contains(name.text.as_str())) {
                return Some(pattern);
            }
            used.extend(list_names(values));
        }
    }
    None
}

fn list_names(expr: &Expr) -> impl Iterator<Item = &str> {
    expr.list_descendants().filter_map(|expr| match &expr.kind {
        ExprKind::Name(name) => Some(name.as_str()),
        _ => None,
    })
}
