//! The code lenses that open the panel.

use gamespec_check::CheckedBlock;
use gamespec_diagnostic::Span;
use gamespec_plugin::Kind;
use gamespec_syntax::{Block, Statement, StatementKind};

use super::OpenFile;
use super::positions::get_single_start;
use crate::{CodeLens, LensKind};

pub(crate) fn list_code_lenses(file: &OpenFile<'_>) -> Vec<CodeLens> {
    let mut lenses = Vec::new();
    for (syntax, block) in file.tree.blocks.iter().zip(&file.get_checked_file().blocks) {
        let Some(name) = &block.name else { continue };
        let build_lens = |span, position, kind| CodeLens { span, block: name.to_string(), position, kind };
        if block.kind != Kind::GAME.word {
            lenses.push(build_lens(block.map.header.statement, None, LensKind::Picture));
            continue;
        }
        for (index, span) in list_lens_spans(file, syntax, block).into_iter().enumerate() {
            let position = get_single_start(block, index).map(|position| position.format_qualified());
            lenses.extend(
                [LensKind::Table, LensKind::Tree, LensKind::Play]
                    .map(|kind| build_lens(span, position.clone(), kind)),
            );
        }
    }
    lenses
}

/// Returns the spans of a game's `start` statements, or else of its first `state` or `position` statement.
fn list_lens_spans(file: &OpenFile<'_>, syntax: &Block, block: &CheckedBlock) -> Vec<Span> {
    // A game with errors keeps its lenses, so that its lines do not shift during typing.
    let get_keyword = |statement: &'_ Statement| match &statement.kind {
        StatementKind::Broken(broken) => broken.keyword.clone().unwrap_or_default(),
        _ => file.text[statement.keyword_span].to_owned(),
    };
    let find_statements = |keywords: &'static [&str]| {
        let statements = syntax.statements.iter();
        statements
            .filter(move |statement| keywords.contains(&&*get_keyword(statement)))
            .map(|statement| statement.span)
    };
    let starts: Vec<Span> = match block.model {
        Some(_) => block.map.starts.iter().map(|start| start.statement).collect(),
        None => find_statements(&["start"]).collect(),
    };
    if starts.is_empty() { find_statements(&["state", "position"]).take(1).collect() } else { starts }
}
