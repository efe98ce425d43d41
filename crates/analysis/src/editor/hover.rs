//! Hovers: the documentation of a token, followed by the solvers' results for it.

use gamespec_check::{
    CheckedBlock, Declaration, DeclarationKind, Location, Referent, STATEMENTS, find_builtin_doc,
};
use gamespec_diagnostic::{Offset, Span, message};
use gamespec_model::{Anchor, Value};
use gamespec_plugin::{HoverTarget, Shape};
use gamespec_syntax::{MoveName, StatementKind, Token, TokenKind};

use super::occurrences::is_strategy_keyword;
use super::positions::{PositionAtCursor, find_position, find_start_index};
use super::{OpenFile, documentation};
use crate::solving::{Effort, Solved, is_cached_or_small, run_solvers, units};
use crate::{Documentation, Hover, Stage};

/// The subject of a hover.
struct HoverContext {
    span: Span,
    documentation: Documentation,
    /// The index of the block whose solvers describe the target.
    target: Option<(usize, HoverTarget)>,
    question: Option<usize>,
}

impl HoverContext {
    fn without_target(span: Span, documentation: Documentation) -> Self {
        Self { span, documentation, target: None, question: None }
    }

    fn with_anchor(mut self, block: usize, anchor: Option<Anchor>) -> Self {
        self.target = anchor.map(|anchor| (block, HoverTarget::Part(anchor)));
        self
    }
}

pub(crate) fn compute_hover(file: &OpenFile<'_>, offset: Offset, stage: Stage) -> Option<Hover> {
    let HoverContext { span, mut documentation, target, question } = find_hover_context(file, offset)?;
    let results = match target {
        Some((block, target)) => describe_target(file, block, &target, question, stage),
        None => Some(Vec::new()),
    };
    let lacks_results = results.is_none();
    documentation.body.extend(results.into_iter().flatten());
    (lacks_results || documentation != Documentation::default()).then_some(Hover {
        span,
        documentation,
        lacks_results,
    })
}

/// Returns the solvers' results for `target`, or `None` if they need a later stage than `stage`.
fn describe_target(
    file: &OpenFile<'_>,
    block: usize,
    target: &HoverTarget,
    question: Option<usize>,
    stage: Stage,
) -> Option<Vec<Shape>> {
    let Some(units) = &units(file.db, file.source)[block] else { return Some(Vec::new()) };
    if stage == Stage::Static || stage == Stage::Quick && !is_cached_or_small(file.db, units, question) {
        return None;
    }
    let work =
        run_solvers(file.db, units.block, Effort::Full, |dispatcher| dispatcher.describe_target(target));
    if Solved::compute(file.db, file.source, Stage::Quick)
        .depends_on_faulty_rules(units.block.name(file.db), &work)
    {
        return Some(vec![Shape::Text(message!("faulty-rules"))]);
    }
    Some(work.result.unwrap_or_default())
}

fn find_hover_context(file: &OpenFile<'_>, offset: Offset) -> Option<HoverContext> {
    let token = file.find_token(offset).filter(|token| token.kind != TokenKind::Comment);
    let occurrence = file.find_occurrence(offset);
    let is_position_name = |referent| match file.get_declaration(referent) {
        Some(declaration) => matches!(declaration.kind, DeclarationKind::Position | DeclarationKind::Block),
        None => referent == Referent::Builtin("start"),
    };
    if let Some(context) = token.and_then(|token| find_keyword_context(file, token)) {
        return Some(context);
    }
    if occurrence.is_none_or(|occurrence| is_position_name(occurrence.referent))
        && let Some(position) = find_position(file, offset)
    {
        return Some(build_position_context(file, position));
    }
    let Some(occurrence) = occurrence else { return find_statement_context(file, token?) };
    let context = HoverContext::without_target(
        occurrence.span,
        documentation::document_referent(file, occurrence.referent, offset)?,
    );
    let block = file
        .get_declaration(occurrence.referent)
        .map_or(file.find_block_index(offset), |declaration| declaration.block);
    let checked = &file.get_checked_file().blocks[block];
    let anchor = match occurrence.referent {
        Referent::SolverStatement(_) => find_solver_statement_anchor(checked, offset),
        referent => file
            .get_declaration(referent)
            .and_then(|declaration| find_declaration_anchor(declaration, checked)),
    };
    Some(context.with_anchor(block, anchor))
}

/// Handles a reserved word, or the keyword of a header or of a built-in statement.
fn find_keyword_context(file: &OpenFile<'_>, token: Token) -> Option<HoverContext> {
    let (word, offset) = (&file.text[token.span], token.span.start());
    let header = file.tree.blocks.get(file.find_block_index(offset))?.header.as_ref();
    let documentation = if header.is_some_and(|header| header.kind.span == token.span) {
        let kind = file
            .list_solvers(offset)
            .next()
            .map(|solver| documentation::document_block_kind(file, solver.kind));
        find_builtin_doc(word).map(documentation::document_builtin).or(kind)
    } else {
        let statement = file.find_statement(offset)?;
        let statement_tokens = file.get_tokens().slice(statement.span);
        let builtin = if statement.keyword_span == token.span {
            STATEMENTS.iter().find(|candidate| candidate.name == word)
        } else if token.kind == TokenKind::Keyword
            || is_strategy_keyword(statement_tokens, 3) && statement_tokens.tokens[3] == token
        {
            find_builtin_doc(word)
        } else {
            None
        };
        builtin.map(documentation::document_builtin)
    };
    Some(HoverContext::without_target(token.span, documentation?))
}

fn build_position_context(
    file: &OpenFile<'_>,
    PositionAtCursor { span, position, question, node }: PositionAtCursor,
) -> HoverContext {
    let offset = span.start();
    let name = file.find_occurrence(offset).filter(|name| position.schema().is_graph && name.span == span);
    let documentation = name
        .and_then(|name| documentation::document_referent(file, name.referent, offset))
        .unwrap_or_default();
    let target = node.map_or(HoverTarget::Position(Value::Position(position)), |node| {
        HoverTarget::Part(Anchor::Node(node))
    });
    HoverContext { span, documentation, target: Some((file.find_block_index(offset), target)), question }
}

/// Handles a statement without a name: a family of starts, an unnamed move or a solver's statement.
fn find_statement_context(file: &OpenFile<'_>, token: Token) -> Option<HoverContext> {
    let offset = token.span.start();
    let (statement, block) = (file.find_statement(offset)?, file.find_block_index(offset));
    let checked = &file.get_checked_file().blocks[block];
    let anchor = match &statement.kind {
        StatementKind::Start { .. } => find_start_index(checked, offset).map(Anchor::Start),
        StatementKind::Move(rule) if matches!(rule.name, MoveName::Unnamed(_)) => {
            find_containing_index(&checked.map.moves, offset).map(Anchor::Move)
        }
        StatementKind::Generic(_) => find_solver_statement_anchor(checked, offset),
        _ => None,
    };
    Some(HoverContext::without_target(statement.span, Documentation::default()).with_anchor(block, anchor))
}

fn find_declaration_anchor(declaration: &Declaration, block: &CheckedBlock) -> Option<Anchor> {
    let (map, offset) = (&block.map, declaration.statement.start());
    match declaration.kind {
        DeclarationKind::Block => Some(Anchor::Header),
        DeclarationKind::Field => {
            let names = &block.model.as_ref()?.game.as_ref()?.schema.field_names;
            names.iter().position(|name| *name == declaration.name).map(Anchor::Field)
        }
        DeclarationKind::Move => find_containing_index(&map.moves, offset).map(Anchor::Move),
        DeclarationKind::Strategy => find_containing_index(&map.strategies, offset).map(Anchor::Strategy),
        DeclarationKind::Named(_) => find_solver_statement_anchor(block, offset),
        _ => None,
    }
}

fn find_solver_statement_anchor(block: &CheckedBlock, offset: Offset) -> Option<Anchor> {
    find_containing_index(block.map.statements.iter().map(|(location, _)| location), offset)
        .map(Anchor::Statement)
}

fn find_containing_index<'a>(parts: impl IntoIterator<Item = &'a Location>, offset: Offset) -> Option<usize> {
    parts.into_iter().position(|part| part.statement.contains_inclusive(offset))
}
