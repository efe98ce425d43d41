//! Games given as a graph of `position` statements.

use gamespec_diagnostic::{Code, Diagnostic, message};
use gamespec_model::{Node, Value};
use gamespec_syntax::{self as syntax, ExprKind, StatementKind};
use itertools::Itertools;

use crate::checker::Checker;
use crate::declare::get_name;
use crate::errors::make_type_error;
use crate::frame::StatementSource;
use crate::rules::RulesBuilder;
use crate::scope::{BindingKind, SourcedStatement};
use crate::suggest::ConfusableIndex;
use crate::symbol_index::{DeclarationKind, Referent};
use crate::ty::Ty;

impl<'a> Checker<'a> {
    pub(crate) fn declare_node(&mut self, source: StatementSource<'a>, node: &syntax::Node) {
        let index = self.scopes[source.block].nodes.len();
        let declaration = self.declare_name(
            source,
            &get_node_name(node),
            DeclarationKind::Position,
            BindingKind::Node(index),
        );
        let scope = &mut self.scopes[source.block];
        scope.nodes.push(match node {
            syntax::Node::Name(_) => Value::Symbol(self.index.declarations[declaration].name.clone()),
            syntax::Node::Number(number, _) => Value::Int(*number),
        });
        scope.map.nodes.push(source.locate_span(node.get_span()));
    }

    /// Declares the positions that are referenced but have no `position` statement.
    pub(crate) fn declare_graph(&mut self, block: usize) {
        if self.scopes[block].nodes.is_empty() {
            return;
        }
        let statements = self.scopes[block].source_statements.clone();
        let is_pure = self.check_pure_graph(&statements);
        let mut confusables = ConfusableIndex::default();
        for &(source, statement) in &statements {
            if let StatementKind::Position(position) = &statement.kind {
                position
                    .targets
                    .iter()
                    .for_each(|target| self.resolve_node_reference(source, target, &mut confusables));
            }
        }
        for &(source, statement) in statements.iter().filter(|_| is_pure) {
            let StatementKind::Start { position, clauses } = &statement.kind else { continue };
            let node = match position.kind {
                ExprKind::Int(number) => Some(syntax::Node::Number(number, position.span)),
                _ => get_name(position)
                    .filter(|name| self.scopes[block].find_binding_kind(&name.text).is_none())
                    .map(syntax::Node::Name),
            };
            if let Some(node) = node.filter(|_| clauses.is_empty()) {
                self.resolve_node_reference(source, &node, &mut confusables);
            }
        }
        let scope = &mut self.scopes[block];
        scope.node_ty =
            Some(match scope.nodes.iter().map(|node| matches!(node, Value::Int(_))).all_equal_value() {
                Ok(true) => Ty::Int,
                Ok(false) => Ty::Symbol,
                Err(_) => Ty::Node,
            });
    }

    /// Returns `false` after reporting an error if `statements` has both `position` statements and rules.
    fn check_pure_graph(&mut self, statements: &[SourcedStatement<'a>]) -> bool {
        let is_rule = |(_, statement): &&SourcedStatement<'a>| match &statement.kind {
            StatementKind::End(end) => end.condition.is_some(),
            kind => matches!(kind, StatementKind::State(_) | StatementKind::Move(_)),
        };
        let is_node =
            |(_, statement): &&SourcedStatement<'a>| matches!(statement.kind, StatementKind::Position(_));
        let (Some(&rule), Some(&node)) = (statements.iter().find(is_rule), statements.iter().find(is_node))
        else {
            return true;
        };
        let (first, (source, second)) =
            if rule.0.statement.start() < node.0.statement.start() { (rule.0, node) } else { (node.0, rule) };
        let keyword = &rule.0.text[rule.1.keyword_span];
        let (message, help) = match rule.1.kind {
            StatementKind::End(_) => (message!("end-in-graph"), message!("end-in-graph-help")),
            _ => (
                message!("rule-in-graph", keyword),
                message!("rule-in-graph-help", line = self.get_line_number(first.statement)),
            ),
        };
        self.report_error_in(
            source,
            Diagnostic::new(Code::Syntax, second.keyword_span, message).with_help(help),
        );
        self.scopes[source.block].invalidate_fields();
        false
    }

    fn resolve_node_reference(
        &mut self,
        source: StatementSource<'a>,
        node: &syntax::Node,
        confusables: &mut ConfusableIndex,
    ) {
        let name = get_node_name(node);
        let Some(binding) = self.scopes[source.block].names.get(name.text.as_str()).copied() else {
            if self.report_if_confusable(confusables, source, &name) {
                self.declare_name(source, &name, DeclarationKind::Position, BindingKind::Broken);
                return self.scopes[source.block].invalidate_fields();
            }
            return self.declare_node(source, node);
        };
        self.record_reference_in(source, name.span, Referent::Declaration(binding.declaration));
        if !matches!(binding.kind, BindingKind::Node(_) | BindingKind::Broken) {
            let kind = self.index.declarations[binding.declaration].kind.get_noun();
            self.report_error_in(
                source,
                make_type_error(name.span, message!("not-a-position", name = name.text, kind)),
            );
        }
    }

    pub(crate) fn lower_node(
        &mut self,
        source: StatementSource<'a>,
        position: &'a syntax::Position,
        builder: &mut RulesBuilder,
    ) -> Node {
        self.consume_budget(1, position.node.get_span());
        if let Some(result) = &position.result {
            return Node::Terminal(self.lower_result(source, result, builder));
        }
        let index = |target| match self.scopes[source.block].find_binding_kind(&get_node_name(target).text) {
            Some(BindingKind::Node(index)) => Some(index as u32),
            _ => None,
        };
        let targets: Option<Vec<u32>> = position.targets.iter().map(index).unique().collect();
        builder.has_error |= targets.is_none();
        Node::Moves(targets.unwrap_or_default())
    }
}

fn get_node_name(node: &syntax::Node) -> syntax::Name {
    match node {
        syntax::Node::Name(name) => name.clone(),
        syntax::Node::Number(number, span) => syntax::Name { text: number.to_string(), span: *span },
    }
}
