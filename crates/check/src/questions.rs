//! `ask`, `assert` and `strategy` statements. An error in one does not affect the model of its block.

use std::sync::Arc;

use gamespec_diagnostic::{Span, message};
use gamespec_model::{Question, QuestionKind, Strategy, StrategyKind, Value};
use gamespec_syntax as syntax;

use crate::checked::CheckedQuestion;
use crate::checker::Checker;
use crate::errors::{make_cycle_error, make_type_error};
use crate::expr::Typed;
use crate::frame::{Context, Frame, StatementSource};
use crate::items::StrategyItem;
use crate::link::Linked;
use crate::ty::Ty;

/// The stack that a solver uses to run a strategy, in expression levels.
const SOLVER_STACK_DEPTH: usize = 100;

impl<'a> Checker<'a> {
    pub(crate) fn check_question(
        &mut self,
        source: StatementSource<'a>,
        kind: QuestionKind,
        title: Option<&'a syntax::Text>,
        body: &'a syntax::Expr,
    ) -> CheckedQuestion {
        let linked = self.lower_program(source, Context::Question, body, |this, value| match kind {
            QuestionKind::Ask => value,
            QuestionKind::Assert => {
                Typed { span: value.span, expr: this.expect_condition(value), ty: Ty::Bool }
            }
        });
        let sites = linked.iter().flat_map(|(linked, _)| &linked.locations).map(|site| site.span).collect();
        CheckedQuestion {
            kind,
            title: title.and_then(|title| self.evaluate_text(source, title)),
            span: source.statement,
            body: source.locate_span(body.span).span,
            model: linked
                .map(|(Linked { program, literals, .. }, _)| Arc::new(Question { kind, program, literals })),
            sites,
        }
    }

    /// Returns the linked program for `body` and its evaluation depth, or `None` after an error.
    fn lower_program(
        &mut self,
        source: StatementSource<'a>,
        context: Context,
        body: &'a syntax::Expr,
        finish: impl FnOnce(&mut Self, Typed) -> Typed,
    ) -> Option<(Linked, usize)> {
        let (linked, frame) = self.run_in_frame(Frame::new(source, context), |this| {
            this.import_referenced_games(body);
            let value = this.lower_expr(body);
            let value = finish(this, value);
            if this.frame.has_error { None } else { this.link_program(value) }
        });
        Some((linked?, frame.requirements.depth))
    }

    pub(crate) fn lower_strategy_reference(&mut self, index: usize, span: Span) -> Typed {
        if !self.require_query_type(&Ty::Strategy, span) {
            return self.make_error_placeholder(span);
        }
        match self.resolve_strategy(index) {
            Some(Some((strategy, depth))) if self.check_depth(depth + SOLVER_STACK_DEPTH, span) => {
                self.make_constant(Value::Strategy(strategy), Ty::Strategy, span)
            }
            Some(_) => self.make_error_placeholder(span),
            None => self.fail_expr(make_cycle_error(
                span,
                message!("cyclic-strategy", strategy = self.quote_text(span)),
            )),
        }
    }

    /// Returns the strategy at `index`: `None` on a dependency cycle, and `Some(None)` if it has an error.
    pub(crate) fn resolve_strategy(&mut self, index: usize) -> Option<Option<(Arc<Strategy>, usize)>> {
        let StrategyItem { source, tree, .. } = self.strategies[index];
        self.compute_once(|this| &mut this.strategies[index].result, |this| this.check_strategy(source, tree))
    }

    fn check_strategy(
        &mut self,
        source: StatementSource<'a>,
        tree: &'a syntax::Strategy,
    ) -> Option<(Arc<Strategy>, usize)> {
        let kind = match tree.kind {
            syntax::StrategyKind::Play => StrategyKind::Play,
            syntax::StrategyKind::Leave => StrategyKind::Leave,
        };
        let (linked, depth) = self.lower_program(source, Context::Strategy, &tree.body, |this, value| {
            if kind == StrategyKind::Leave {
                return Typed { span: value.span, expr: this.expect_condition(value), ty: Ty::Bool };
            }
            this.expect_move(&value);
            value
        })?;
        let scope = &mut self.scopes[source.block];
        let (name, index) = (tree.name.text.as_str().into(), scope.strategies.len());
        let strategy = Arc::new(Strategy { name, index, kind, program: linked.program });
        scope.strategies.push(strategy.clone());
        scope.map.strategies.push(source.locate_span(tree.name.span));
        scope.map.strategy_sites.push(linked.locations);
        Some((strategy, depth))
    }

    fn expect_move(&mut self, value: &Typed) {
        if !self.get_scope().node_ty.as_ref().unwrap_or(&Ty::Move).accepts(&value.ty) {
            let help = match value.ty {
                Ty::Bool => message!("play-condition-help"),
                _ if self.get_scope().node_ty.is_some() => {
                    message!("play-in-graph-help")
                }
                _ => message!("expected-move-help"),
            };
            let message = message!("expected-move", found = self.describe_typed(value));
            self.report_error(make_type_error(value.span, message).with_help(help));
        }
    }
}
