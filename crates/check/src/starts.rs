//! `start` statements.

use std::rc::Rc;

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_model::{ExprKind, Position, State, Value};
use gamespec_syntax::{self as syntax, StatementKind};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::checker::Checker;
use crate::errors::{make_cycle_error, make_type_error, quote_code};
use crate::expr::Typed;
use crate::frame::StatementSource;
use crate::scope::Starts;
use crate::source_map::Location;
use crate::ty::Ty;

/// Removes duplicates from `states`, keeping their order. Strictly ascending input skips the hash set, which
/// would dominate the time for a million starts.
fn deduplicate_states(states: impl Iterator<Item = State>, is_impartial: bool) -> Vec<State> {
    let mut states = states.collect_vec();
    if !states.is_sorted_by(|a, b| a.cells < b.cells) {
        let mut seen = FxHashSet::with_capacity_and_hasher(states.len(), FxBuildHasher);
        states.retain(|state| seen.insert((state.cells.clone(), if is_impartial { 0 } else { state.turn })));
    }
    states
}

impl<'a> Checker<'a> {
    /// Returns the starts of `block`: `None` on a dependency cycle, and `Some(None)` if they have an error.
    pub(crate) fn resolve_starts(&mut self, block: usize) -> Option<Option<Rc<Starts>>> {
        self.compute_once(|this| &mut this.scopes[block].starts, |this| this.check_starts(block).map(Rc::new))
    }

    /// Lowers the name `start` in an expression.
    pub(crate) fn lower_start_reference(&mut self, span: Span) -> Typed {
        let block = self.frame.source.block;
        if !self.require_query_type(&Ty::Position(None), span) || self.require_schema(block, span).is_none() {
            return self.make_error_placeholder(span);
        }
        let starts = match self.resolve_starts(block) {
            Some(Some(starts)) => starts,
            Some(None) => return self.make_error_placeholder(span),
            None => {
                return self.fail_expr(make_cycle_error(
                    span,
                    message!("cyclic-value", value = quote_code("start")),
                ));
            }
        };
        let help = match (&starts.unique_start, starts.distinct_count) {
            (Some(unique_start), _) => {
                return self.make_constant(
                    Value::Position(unique_start.clone()),
                    Ty::Position(Some(block)),
                    span,
                );
            }
            _ if self.get_scope().has_error => return self.make_error_placeholder(span),
            (None, 0) => message!("no-start-help"),
            (None, _) => message!("several-starts-help"),
        };
        self.fail_expr(
            Diagnostic::new(Code::NoValue, span, message!("no-unique-start", count = starts.distinct_count))
                .with_help(help),
        )
    }

    fn check_starts(&mut self, block: usize) -> Option<Starts> {
        let mut lines = Vec::new();
        for (source, statement) in self.scopes[block].source_statements.clone() {
            if let StatementKind::Start { position, clauses } = &statement.kind {
                self.scopes[block].map.starts.push(source.locate_statement());
                lines.push(self.evaluate_start_statement(source, statement.span, position, clauses));
            }
        }
        let mut lines: Vec<Vec<Position>> = lines.into_iter().collect::<Option<_>>()?;
        let schema = self.resolve_rules(block)?.schema.clone()?;
        if lines.is_empty()
            && let Some(first) = self.scopes[block].map.fields.first().map(|field| field.statement)
            && let Ok(defaults) = schema.build_position([], None)
        {
            self.scopes[block].map.starts.push(Location { span: first, statement: first });
            lines.push(vec![defaults]);
        }
        let unique_start = lines.iter().flatten().all_equal_value().ok().cloned();
        let is_impartial = schema.state_schema.impartial;
        let states = |line: Vec<Position>| {
            deduplicate_states(line.into_iter().map(|start| start.state().clone()), is_impartial)
        };
        let lines = lines.into_iter().map(states).collect_vec();
        let count = match &lines[..] {
            [line] => line.len(),
            _ => deduplicate_states(lines.iter().flatten().cloned(), is_impartial).len(),
        };
        Some(Starts { lines, unique_start, distinct_count: count })
    }

    fn evaluate_start_statement(
        &mut self,
        source: StatementSource<'a>,
        span: Span,
        position: &'a syntax::Expr,
        clauses: &'a [syntax::Clause],
    ) -> Option<Vec<Position>> {
        let error_count = self.errors.len();
        let lower = |this: &mut Self| {
            this.lower_comprehension(clauses, span, ExprKind::ListOf, |this| {
                this.lower_start_position(position)
            })
        };
        let Some(start_list) = self.evaluate_constant(source, position, lower) else {
            if let [error] = &mut self.errors[error_count..]
                && error.code == Code::TooLarge
                && (error.span == span || clauses.iter().any(|clause| clause.get_expr().span == error.span))
            {
                error.message = message!("too-many-starts");
                error.help = vec![message!("too-many-starts-help")];
            }
            return None;
        };
        let positions = start_list
            .value
            .iter_items()
            .ok()?
            .flat_map(|item| item.as_parts().map(<[_]>::to_vec))
            .flatten()
            .collect_vec();
        if positions.is_empty() {
            let error = Diagnostic::new(Code::NoValue, span, message!("empty-start"));
            self.report_error_in(source, error.with_help(message!("empty-start-help")));
            return None;
        }
        Some(positions)
    }

    fn lower_start_position(&mut self, tree: &'a syntax::Expr) -> Typed {
        let position = self.lower_position(tree);
        let game_name = self.get_scope().get_display_name();
        let message = match position.ty {
            Ty::Position(Some(game)) if game != self.frame.source.block => {
                let other = self.scopes[game].get_display_name();
                message!("start-of-other-game", game = game_name, value = self.quote_text(tree.span), other)
            }
            Ty::Position(None) => {
                message!("start-is-sum", game = game_name, value = self.quote_text(tree.span))
            }
            _ => return position,
        };
        self.fail_expr(make_type_error(tree.span, message).with_help(message!("foreign-start-help")))
    }
}
