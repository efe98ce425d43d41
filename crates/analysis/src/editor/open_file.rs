//! One document, with the lookups that the features share.

use gamespec_check::{CheckedFile, Declaration, DeclarationKind, Referent};
use gamespec_diagnostic::{Message, Offset, Span};
use gamespec_plugin::{Description, localize_doc};
use gamespec_syntax::{File, Statement, Token, TokenKind};

use super::occurrences::{self, Occurrence};
use super::token_slice::TokenSlice;
use crate::checking::{checked, find_block_index, parsed};
use crate::db::{Db, Source};
use crate::lines::Lines;

#[salsa::tracked(no_eq)]
fn lexed(db: &dyn Db, source: Source) -> Vec<Token> {
    gamespec_syntax::tokenize(source.text(db))
}

#[salsa::tracked(no_eq)]
fn resolved_occurrences(db: &dyn Db, source: Source) -> Vec<Occurrence> {
    let tokens = TokenSlice::new(source.text(db), lexed(db, source));
    occurrences::collect_occurrences(
        tokens,
        parsed(db, source),
        checked(db, source),
        &db.get_services().descriptions,
    )
}

/// Recomputes this module's queries, which releases their values for the document's previous text.
pub(crate) fn refresh_memos(db: &dyn Db, source: Source) {
    resolved_occurrences(db, source);
    Lines::new(db, source);
}

pub(crate) struct OpenFile<'db> {
    pub(super) db: &'db dyn Db,
    pub(super) source: Source,
    pub(super) text: &'db str,
    pub(super) tree: &'db File,
}

impl<'db> OpenFile<'db> {
    pub(crate) fn new(db: &'db dyn Db, source: Source) -> Self {
        Self { db, source, text: source.text(db), tree: parsed(db, source) }
    }

    pub(crate) fn clamp(&self, offset: Offset) -> Offset {
        Offset::of(&self.text[..self.text.floor_char_boundary(offset.into())])
    }

    pub(super) fn get_checked_file(&self) -> &'db CheckedFile {
        checked(self.db, self.source)
    }

    pub(super) fn get_lines(&self) -> Lines<'db> {
        Lines::new(self.db, self.source)
    }

    /// Includes comments.
    pub(super) fn get_tokens(&self) -> TokenSlice<'db> {
        TokenSlice::new(self.text, lexed(self.db, self.source))
    }

    pub(super) fn get_occurrences(&self) -> &'db [Occurrence] {
        resolved_occurrences(self.db, self.source)
    }

    /// Returns the name that contains `offset` or ends at it.
    pub(super) fn find_occurrence(&self, offset: Offset) -> Option<Occurrence> {
        let occurrences = self.get_occurrences();
        let before =
            &occurrences[..occurrences.partition_point(|occurrence| occurrence.span.start() <= offset)];
        before.last().copied().filter(|occurrence| occurrence.span.contains_inclusive(offset))
    }

    /// Returns the token at `offset`, preferring a name or keyword that ends there.
    pub(super) fn find_token(&self, offset: Offset) -> Option<Token> {
        let tokens = self.get_tokens().tokens;
        let before = &tokens[..tokens.partition_point(|token| token.span.start() <= offset)];
        let is_word = |token: &&Token| matches!(token.kind, TokenKind::Name | TokenKind::Keyword);
        let iter_adjacent =
            || before.iter().rev().take(2).filter(|token| token.span.contains_inclusive(offset));
        iter_adjacent().find(is_word).or(iter_adjacent().next()).copied()
    }

    pub(super) fn get_declaration(&self, referent: Referent) -> Option<&'db Declaration> {
        let Referent::Declaration(index) = referent else { return None };
        Some(&self.get_checked_file().index.declarations[index])
    }

    pub(super) fn find_block_index(&self, offset: Offset) -> usize {
        find_block_index(self.tree, offset)
    }

    pub(super) fn get_block_kind(&self, offset: Offset) -> &'db str {
        self.tree.blocks.get(self.find_block_index(offset)).map_or("game", |block| block.get_kind())
    }

    /// Returns the descriptions of the solvers for the block at `offset`.
    pub(super) fn list_solvers(
        &self,
        offset: Offset,
    ) -> impl Iterator<Item = &'db Description> + Clone + use<'db> {
        let kind = self.get_block_kind(offset);
        self.db.get_services().descriptions.iter().filter(move |solver| solver.kind.word == kind)
    }

    /// Returns the message for a `doc` field of a solver's description.
    pub(super) fn localize_doc(&self, doc: &'static str) -> Message {
        localize_doc(&self.db.get_services().solvers, doc)
    }

    /// Returns the names of the state fields of the block that contains `offset`.
    pub(super) fn list_field_names(&self, offset: Offset) -> impl Iterator<Item = &'db str> + use<'db> {
        let block = self.find_block_index(offset);
        (self.get_checked_file().index.declarations.iter())
            .filter(move |declaration| {
                declaration.block == block && declaration.kind == DeclarationKind::Field
            })
            .map(|field| &*field.name)
    }

    /// Returns the last statement of the block at `offset` that starts at or before `offset`.
    pub(super) fn find_preceding_statement(&self, offset: Offset) -> Option<&'db Statement> {
        let statements = &self.tree.blocks.get(self.find_block_index(offset))?.statements;
        statements[..statements.partition_point(|statement| statement.span.start() <= offset)].last()
    }

    pub(super) fn find_statement(&self, offset: Offset) -> Option<&'db Statement> {
        self.find_preceding_statement(offset).filter(|statement| statement.span.contains_inclusive(offset))
    }

    /// Returns the statement that text typed at `offset` would continue.
    pub(super) fn find_continued_statement(&self, offset: Offset) -> Option<&'db Statement> {
        let lines = self.get_lines();
        self.find_preceding_statement(offset).filter(|statement| {
            let is_indented = lines.find_content(offset).start() < offset;
            lines.find_line(offset) <= lines.find_line(statement.span.end())
                || is_indented && self.get_tokens().slice(statement.span).is_unfinished()
        })
    }

    /// Returns the code in `span` on one line, without comments, truncated to `width` characters.
    pub(super) fn format_excerpt(&self, span: Span, width: usize) -> String {
        let mut excerpt = String::new();
        let mut end = span.start();
        for token in self.get_tokens().slice(span).iter_code_tokens().take(width) {
            excerpt.extend((token.span.start() > end).then_some(' '));
            excerpt.extend(self.text[token.span].chars().take(width + 1));
            end = token.span.end();
        }
        if end < span.end() || excerpt.chars().count() > width {
            excerpt = excerpt.chars().take(width).chain(['…']).collect();
        }
        excerpt
    }
}
