//! `move` and `end` statements, and the rules of a block.

use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_model::{
    Action, EndRule, ExprKind, MoveRule, Name, Node, ResultExpr, Rules, Schema, StateSchema,
};
use gamespec_syntax::{self as syntax, MoveName, ResultKind, StatementKind};

use crate::checker::Checker;
use crate::errors::make_cycle_error;
use crate::fields::StateFields;
use crate::frame::{Context, Frame, Origin, StatementSource};
use crate::scope::CheckedRules;
use crate::symbol_index::DeclarationKind;
use crate::ty::Ty;

/// Accumulates the results of checking the rule statements.
#[derive(Default)]
pub(crate) struct RulesBuilder {
    checked: CheckedRules,
    move_names: Vec<Name>,
    is_partisan: bool,
    pub(crate) has_error: bool,
}

impl<'a> Checker<'a> {
    /// Returns the rules of `block`, or `None` on a dependency cycle.
    pub(crate) fn resolve_rules(&mut self, block: usize) -> Option<Rc<CheckedRules>> {
        let state_fields = self.resolve_state_fields(block)?;
        self.compute_once(
            |this| &mut this.scopes[block].rules,
            |this| Rc::new(this.check_rules(block, &state_fields)),
        )
    }

    /// Returns the rules of `game` for the expression at `span`, and reports a dependency cycle.
    pub(crate) fn require_rules(&mut self, game: usize, span: Span) -> Option<Rc<CheckedRules>> {
        let checked_rules = self.resolve_rules(game);
        if checked_rules.is_none() {
            let name = self.scopes[game].get_display_name();
            let message = message!("cyclic-rules", game = name);
            self.report_error(make_cycle_error(span, message));
        }
        checked_rules
    }

    fn check_rules(&mut self, block: usize, state_fields: &StateFields) -> CheckedRules {
        let mut builder =
            RulesBuilder { is_partisan: state_fields.mentions_player, ..RulesBuilder::default() };
        let (mut moves, mut ends, mut nodes, mut stuck) = (Vec::new(), Vec::new(), Vec::new(), None);
        for (source, statement) in self.scopes[block].source_statements.clone() {
            match &statement.kind {
                StatementKind::Move(rule) => moves.push(self.lower_move_rule(source, rule, &mut builder)),
                StatementKind::End(syntax::End { condition: Some(condition), result }) => {
                    ends.push(self.lower_end_rule(
                        source,
                        statement.keyword_span,
                        condition,
                        result,
                        &mut builder,
                    ));
                }
                StatementKind::End(end) => {
                    stuck = Some(self.lower_result(source, &end.result, &mut builder));
                    self.scopes[block].map.stuck = Some(source.locate_statement());
                }
                StatementKind::Position(position) => {
                    nodes.push(self.lower_node(source, position, &mut builder))
                }
                _ => {}
            }
        }
        if !state_fields.is_complete {
            return builder.checked;
        }
        let stuck = stuck.unwrap_or_else(|| self.build_default_stuck_result(block));
        let scope = &self.scopes[block];
        let fields = state_fields.fields.values().map(|field| (field.shape.clone(), field.domain.clone()));
        let state_schema = Arc::new(StateSchema::new(
            fields,
            scope.players.clone(),
            scope.players.len() == 2 && !builder.is_partisan,
        ));
        let schema = Schema {
            name: scope.get_display_name(),
            state_schema: state_schema.clone(),
            field_names: state_fields.fields.keys().cloned().collect(),
            defaults: state_fields.fields.values().map(|field| field.default.clone()).collect(),
            move_names: builder.move_names,
            is_graph: scope.node_ty.is_some(),
        };
        nodes.resize(scope.nodes.len(), Node::Undeclared);
        let mut rules = Rules {
            state_schema,
            functions: Vec::new(),
            moves,
            ends,
            stuck,
            graph: schema.is_graph.then_some(nodes),
        };
        let rules = (!builder.has_error).then(|| {
            self.scopes[block].map.rule_sites = self.link_rules(&mut rules);
            Arc::new(rules)
        });
        CheckedRules { schema: Some(Arc::new(schema)), rules, ..builder.checked }
    }

    fn build_default_stuck_result(&mut self, block: usize) -> ResultExpr {
        let statement = self.scopes[block].map.header.span;
        let frame = Frame::new(
            StatementSource { block, statement, text: self.input.text, origin: Origin::File },
            Context::Rule,
        );
        ResultExpr::Loses(
            self.run_in_frame(frame, |this| this.make_typed(ExprKind::ToMove, Ty::Player, statement).expr).0,
        )
    }

    /// Calls `action` in a rule context. A mention of a player or of the turn in it makes the game partisan.
    fn run_in_rule<T>(
        &mut self,
        source: StatementSource<'a>,
        builder: &mut RulesBuilder,
        action: impl FnOnce(&mut Self, &mut RulesBuilder) -> T,
    ) -> T {
        let (result, frame) =
            self.run_in_frame(Frame::new(source, Context::Rule), |this| action(this, builder));
        builder.has_error |= frame.has_error;
        builder.is_partisan |= frame.requirements.mentions_player || frame.requirements.reads_turn;
        result
    }

    fn lower_move_rule(
        &mut self,
        source: StatementSource<'a>,
        rule: &'a syntax::Move,
        builder: &mut RulesBuilder,
    ) -> MoveRule {
        self.scopes[source.block].map.moves.push(source.locate_statement());
        self.run_in_rule(source, builder, |this, builder| {
            this.check_distinct_names(rule.params.iter().flat_map(|param| param.pattern.list_names()));
            let (mut parameters, mut types) = (Vec::new(), Vec::new());
            for param in &rule.params {
                let values = this.lower_expr(&param.values);
                let ty = this.expect_iterable(&values, || message!("consumer-parameter"));
                let scope = Span::new(source.locate_span(param.span).span.end(), source.statement.end());
                parameters.push((
                    this.bind_pattern(&param.pattern, &ty, DeclarationKind::Parameter, scope),
                    values.expr,
                ));
                types.push((this.get_text(param.pattern.get_span()).into(), ty));
                this.frame.depth += 1;
            }
            if rule.phrase.is_some() {
                let patterns = parameters.iter().map(|(pattern, _)| pattern.clone()).collect();
                let scope = (patterns, this.frame.locals.clone());
                builder.checked.phrase_scopes.insert(builder.move_names.len(), scope);
            }
            let (MoveName::Named(syntax::Name { text: name, .. }) | MoveName::Unnamed(name)) = &rule.name;
            builder.move_names.push(name.as_str().into());
            builder.checked.parameters.insert(name.as_str().into(), types);
            let guard = rule.guard.as_ref().map(|guard| this.lower_condition(guard));
            let action = match &rule.action {
                syntax::Action::Effects(effects) => Action::Effects(this.lower_effects(effects)),
                syntax::Action::Split(sum) => {
                    let mut parts = Vec::new();
                    this.import_referenced_games(sum);
                    this.lower_sum_parts(sum, &mut parts);
                    builder.checked.target_blocks.extend(parts.iter().map(|(game, _)| game));
                    Action::Split(parts.into_iter().map(|(_, part)| part).collect())
                }
            };
            MoveRule { parameters, guard, action }
        })
    }

    fn lower_end_rule(
        &mut self,
        source: StatementSource<'a>,
        keyword: Span,
        condition: &'a syntax::Expr,
        result: &'a syntax::GameResult,
        builder: &mut RulesBuilder,
    ) -> EndRule {
        self.scopes[source.block].map.ends.push(source.locate_statement());
        let condition = self.run_in_rule(source, builder, |this, _| {
            if this.get_scope().has_split_moves {
                let message = message!("end-with-split");
                let help = message!("end-with-split-help");
                this.report_error(
                    Diagnostic::new(Code::Unsupported, keyword.cover(condition.span), message)
                        .with_help(help),
                );
            }
            this.lower_condition(condition)
        });
        EndRule { condition, result: self.lower_result(source, result, builder) }
    }

    pub(crate) fn lower_result(
        &mut self,
        source: StatementSource<'a>,
        result: &'a syntax::GameResult,
        builder: &mut RulesBuilder,
    ) -> ResultExpr {
        let (make_result, player): (fn(_) -> _, _) = match &result.kind {
            ResultKind::Draw => return ResultExpr::Draw,
            ResultKind::Wins(player) => (ResultExpr::Wins, player),
            ResultKind::Loses(player) => (ResultExpr::Loses, player),
        };
        self.run_in_rule(source, builder, |this, _| {
            let player = this.lower_expr(player);
            if this.expect_type(&player, &Ty::Player, || message!("role-result-player")) {
                this.check_player(&player, source.block);
            }
            // `to_move` or `last_mover` as the result keeps the game impartial. A symbol read from a field
            // does not.
            this.frame.requirements.reads_turn = player.ty != Ty::Player;
            make_result(player.expr)
        })
    }
}
