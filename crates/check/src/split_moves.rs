//! The targets of `->` moves.

use gamespec_diagnostic::{Span, message};
use gamespec_model::Part;
use gamespec_syntax::{self as syntax, Argument};

use crate::builtin_docs::find_builtin_doc;
use crate::checker::Checker;
use crate::errors::make_type_error;
use crate::suggest::NameUsage;

impl<'a> Checker<'a> {
    /// Appends to `parts` the terms of a sum such as `heap(k) + heap(n - k)`, each with the block of its
    /// game.
    pub(crate) fn lower_sum_parts(&mut self, sum: &'a syntax::Expr, parts: &mut Vec<(usize, Part)>) {
        match &sum.kind {
            syntax::ExprKind::Binary(syntax::BinaryOp::Add, left, right) if is_game_term(self, sum) => {
                self.lower_sum_parts(left, parts);
                self.lower_sum_parts(right, parts);
            }
            syntax::ExprKind::Call(name, arguments) if is_game_term(self, sum) => {
                let part = self.lower_sum_part(name, arguments, sum.span);
                self.frame.has_error |= part.is_none();
                parts.extend(part);
            }
            syntax::ExprKind::Call(name, arguments) if !self.is_callable(&name.text) => {
                self.report_unknown_name(&name.text, name.span, NameUsage::Call(arguments, sum.span));
                self.check_arguments_only(arguments, sum.span);
            }
            _ => {
                let game_name = self.get_scope().get_display_name();
                let message = message!("expected-games", game = game_name);
                self.report_error(
                    make_type_error(sum.span, message).with_help(message!("expected-games-help")),
                );
                if !sum.list_descendants().any(|inner| is_game_term(self, inner)) {
                    self.lower_expr(sum);
                }
            }
        }
    }

    fn is_callable(&self, name: &str) -> bool {
        self.get_scope().names.contains_key(name)
            || self.find_solver_function(name).is_some()
            || find_builtin_doc(name).is_some()
    }

    fn lower_sum_part(
        &mut self,
        name: &syntax::Name,
        arguments: &'a [Argument],
        span: Span,
    ) -> Option<(usize, Part)> {
        let game = self.find_game(&name.text)?;
        self.record_game_reference(game, name.span);
        let field_arguments = self.lower_field_arguments(
            game,
            arguments.iter().map(|argument| (argument.name.as_ref(), &argument.value)),
        );
        let state_fields = self.require_state_fields(game, span)?;
        let (fields, turn) = self.match_field_values(game, &state_fields, field_arguments, span)?;
        if let Some(turn) = turn {
            self.report_error(make_type_error(turn.span, message!("turn-in-part")));
        }
        self.consume_budget(state_fields.fields.len(), span);
        let fields =
            fields.into_iter().zip(state_fields.fields.values()).filter_map(|(field_arguments, field)| {
                field_arguments.or_else(|| {
                    Some(self.make_constant(field.default.clone()?, field.get_indexed_type(0), span).expr)
                })
            });
        let fields = fields.collect();
        let other = (game != self.frame.source.block).then(|| self.scopes[game].get_display_name());
        Some((game, Part { game: other, fields, expr_id: self.allocate_expr_id(span) }))
    }
}

/// Returns whether an expression is the call of a game, or a sum with some call among its terms.
fn is_game_term(checker: &Checker<'_>, expr: &syntax::Expr) -> bool {
    let is_call = |term: &syntax::Expr| matches!(term.kind, syntax::ExprKind::Call(..));
    match &expr.kind {
        syntax::ExprKind::Call(name, _) => checker.find_game(&name.text).is_some(),
        syntax::ExprKind::Binary(syntax::BinaryOp::Add, left, right) => {
            is_call(left) || is_call(right) || is_game_term(checker, left) || is_game_term(checker, right)
        }
        _ => false,
    }
}
