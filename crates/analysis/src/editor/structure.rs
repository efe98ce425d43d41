//! Outline, folding and semantic tokens.

use gamespec_check::Referent;
use gamespec_diagnostic::Span;
use gamespec_syntax::{Block, MoveName, Statement, StatementKind, TokenKind};
use itertools::Itertools;

use super::OpenFile;
use super::occurrences::{get_symbol_kind, is_strategy_keyword};
use super::token_slice::TokenSlice;
use crate::{Fold, OutlineItem, SemanticToken, SymbolKind};

const NAME_WIDTH: usize = 60;

pub(crate) fn build_outline(file: &OpenFile<'_>) -> Vec<OutlineItem> {
    let build_block_item = |block: &Block| {
        let name = block.header.as_ref().map(|header| header.name.as_ref().unwrap_or(&header.kind));
        OutlineItem {
            name: block.get_name().unwrap_or(block.get_kind()).to_owned(),
            detail: block.get_kind().to_owned(),
            kind: SymbolKind::Block,
            span: block.span,
            name_span: name.map_or(Span::empty(block.span.start()), |name| name.span),
            children: block
                .statements
                .iter()
                .flat_map(|statement| list_outline_items(file, statement))
                .collect(),
        }
    };
    file.tree.blocks.iter().map(build_block_item).collect()
}

/// Returns an item for each name that `statement` declares, or else one for its text.
fn list_outline_items(file: &OpenFile<'_>, statement: &Statement) -> Vec<OutlineItem> {
    let (kind, names) = match &statement.kind {
        StatementKind::Const { name, .. } => (SymbolKind::Constant, vec![name.span]),
        StatementKind::Def { name, .. } => (SymbolKind::Function, vec![name.span]),
        StatementKind::Players(names) => (SymbolKind::Player, names.iter().map(|name| name.span).collect()),
        StatementKind::State(state) => {
            (SymbolKind::Field, state.fields.iter().map(|field| field.name.span).collect())
        }
        StatementKind::Move(rule) => match &rule.name {
            MoveName::Named(name) => (SymbolKind::Move, vec![name.span]),
            MoveName::Unnamed(_) => (SymbolKind::Move, Vec::new()),
        },
        StatementKind::Position(position) => (SymbolKind::Position, vec![position.node.get_span()]),
        StatementKind::Strategy(strategy) => (SymbolKind::Strategy, vec![strategy.name.span]),
        StatementKind::Generic(generic) if let Some(name) = &generic.name => {
            (SymbolKind::Symbol, vec![name.span])
        }
        StatementKind::Broken(broken) if let Some(first) = broken.names.first() => {
            let kind = file
                .find_occurrence(first.span.start())
                .map(|occurrence| get_symbol_kind(occurrence.referent, file.get_checked_file()));
            (kind.unwrap_or(SymbolKind::Statement), broken.names.iter().map(|name| name.span).collect())
        }
        _ => (SymbolKind::Statement, Vec::new()),
    };
    let build_item = |name, detail: &str, span, name_span| OutlineItem {
        name,
        detail: detail.to_owned(),
        kind,
        span,
        name_span,
        children: Vec::new(),
    };
    let keyword_text = &file.text[statement.keyword_span];
    match names[..] {
        [] => vec![build_item(
            file.format_excerpt(statement.span, NAME_WIDTH),
            "",
            statement.span,
            statement.keyword_span,
        )],
        [name] => vec![build_item(file.text[name].to_owned(), keyword_text, statement.span, name)],
        _ => names
            .iter()
            .map(|name| build_item(file.text[*name].to_owned(), keyword_text, *name, *name))
            .collect(),
    }
}

pub(crate) fn list_folds(file: &OpenFile<'_>) -> Vec<Fold> {
    let lines = file.get_lines();
    let find_line = |offset| lines.find_line(offset);
    let code = file.tree.blocks.iter().flat_map(|block| {
        block
            .header
            .as_ref()
            .map(|_| block.span)
            .into_iter()
            .chain(block.statements.iter().map(|statement| statement.span))
    });
    let comments = (file.get_tokens().tokens.iter())
        .filter(|token| token.kind == TokenKind::Comment && lines.begins_line(token.span.start()))
        .map(|token| token.span)
        .coalesce(|run, next| {
            if find_line(run.end()) + 1 == find_line(next.start()) {
                Ok(run.cover(next))
            } else {
                Err((run, next))
            }
        });
    (code.map(|span| Fold { span, is_comment: false }))
        .merge_by(comments.map(|span| Fold { span, is_comment: true }), |a, b| {
            a.span.start() <= b.span.start()
        })
        .filter(|fold| find_line(fold.span.start()) < find_line(fold.span.end()))
        .collect()
}

pub(crate) fn list_semantic_tokens(file: &OpenFile<'_>) -> Vec<SemanticToken> {
    let (source_tokens, checked) = (file.get_tokens(), file.get_checked_file());
    let reserved =
        source_tokens.tokens.iter().filter(|token| token.kind == TokenKind::Keyword).map(|token| token.span);
    let headers = file.tree.blocks.iter().filter_map(|block| Some(block.header.as_ref()?.kind.span));
    let statements = file.tree.blocks.iter().flat_map(|block| &block.statements);
    let statements = statements
        .flat_map(|statement| list_statement_keyword_spans(statement, source_tokens.slice(statement.span)));
    let build_keyword_token =
        |span| SemanticToken { span, kind: SymbolKind::Keyword, is_declaration: false, is_built_in: false };
    let names = file.get_occurrences().iter().map(|occurrence| SemanticToken {
        span: occurrence.span,
        kind: get_symbol_kind(occurrence.referent, checked),
        is_declaration: occurrence.is_declaration,
        is_built_in: !matches!(occurrence.referent, Referent::Declaration(_)),
    });
    let mut tokens =
        reserved.chain(headers).chain(statements).map(build_keyword_token).chain(names).collect_vec();
    tokens.sort_by_key(|token| token.span.start());
    tokens.dedup_by_key(|token| token.span.start());
    tokens
}

/// Returns the keyword of `statement`, unless it is misspelt, and the `play` or `leave` of a strategy.
fn list_statement_keyword_spans(
    statement: &Statement,
    tokens: TokenSlice<'_>,
) -> impl Iterator<Item = Span> + use<> {
    let has_keyword = match &statement.kind {
        StatementKind::Broken(broken) => broken.keyword.as_deref() == Some(tokens.get_text(0)),
        _ => true,
    };
    let second = is_strategy_keyword(tokens, 3).then(|| tokens.tokens[3].span);
    has_keyword.then_some(statement.keyword_span).into_iter().chain(second)
}
