//! The tokens of one statement.

use std::ops::Range;

use gamespec_diagnostic::Span;
use unicode_normalization::UnicodeNormalization;

use crate::lexer::{Lexeme, TokenKind};
use crate::tree::Name;

/// Never empty, and without comments. An index out of range gives an empty text and no kind, so lookahead
/// needs no bounds check.
#[derive(Clone, Copy)]
pub(crate) struct TokenSlice<'a> {
    pub(crate) source: &'a str,
    pub(crate) lexemes: &'a [Lexeme<'a>],
}

impl<'a> TokenSlice<'a> {
    pub(crate) fn len(self) -> usize {
        self.lexemes.len()
    }

    pub(crate) fn slice(self, token_range: Range<usize>) -> Self {
        Self { lexemes: &self.lexemes[token_range], ..self }
    }

    pub(crate) fn get_text(self, index: usize) -> &'a str {
        self.lexemes.get(index).map_or("", |lexeme| lexeme.text)
    }

    pub(crate) fn get_text_before(self, index: usize) -> &'a str {
        self.get_text(index.wrapping_sub(1))
    }

    pub(crate) fn get_kind(self, index: usize) -> Option<TokenKind> {
        self.lexemes.get(index).map(|lexeme| lexeme.kind)
    }

    pub(crate) fn is_name(self, index: usize) -> bool {
        self.get_kind(index) == Some(TokenKind::Name)
    }

    pub(crate) fn is_number(self, index: usize) -> bool {
        self.get_kind(index) == Some(TokenKind::Number)
    }

    pub(crate) fn is_integer(self, index: usize) -> bool {
        self.is_number(index) && !self.get_text(index).contains(['.', '%'])
    }

    /// Returns whether it is a name, a number or a string.
    pub(crate) fn is_value(self, index: usize) -> bool {
        matches!(self.get_kind(index), Some(TokenKind::Name | TokenKind::Number | TokenKind::String))
    }

    pub(crate) fn get_indent(self, index: usize) -> Option<u16> {
        self.lexemes.get(index)?.indent
    }

    /// Returns whether there is no whitespace between the token at `index` and the previous one.
    pub(crate) fn is_adjacent_to_previous(self, index: usize) -> bool {
        (1..self.len()).contains(&index) && self.get_gap_before(index).is_empty()
    }

    pub(crate) fn get_gap_before(self, index: usize) -> Span {
        Span::new(self.get_token_span(index - 1).end(), self.get_token_span(index).start())
    }

    /// Returns the span of the token at `index`, or of the last token if `index` is out of range.
    pub(crate) fn get_token_span(self, index: usize) -> Span {
        self.lexemes[index.min(self.len() - 1)].span
    }

    pub(crate) fn get_range_span(self, token_range: Range<usize>) -> Span {
        self.get_token_span(token_range.start).cover(self.get_token_span(token_range.end - 1))
    }

    pub(crate) fn get_span(self) -> Span {
        self.get_range_span(0..self.len())
    }

    /// Returns the source text of `token_range`.
    pub(crate) fn get_source_text(self, token_range: Range<usize>) -> &'a str {
        &self.source[self.get_range_span(token_range)]
    }

    pub(crate) fn get_name(self, index: usize) -> Name {
        let source_text = self.get_text(index);
        let text = if source_text.is_ascii() { source_text.to_owned() } else { source_text.nfc().collect() };
        Name { text, span: self.get_token_span(index) }
    }

    /// Returns for each token the number of brackets that are open before it.
    pub(crate) fn list_bracket_depths(self) -> impl Iterator<Item = usize> {
        self.lexemes.iter().scan(0, |depth, lexeme| {
            Some(std::mem::replace(depth, update_bracket_depth(*depth, lexeme.text)))
        })
    }

    /// Returns the indices of the tokens outside all brackets.
    pub(crate) fn list_top_level_indices(self) -> impl Iterator<Item = usize> {
        self.list_bracket_depths().enumerate().filter(|(_, depth)| *depth == 0).map(|(index, _)| index)
    }
}

pub(crate) fn update_bracket_depth(depth: usize, token: &str) -> usize {
    if get_closing_bracket(token).is_some() {
        depth + 1
    } else {
        depth.saturating_sub(is_closing_bracket(token).into())
    }
}

pub(crate) fn get_closing_bracket(token: &str) -> Option<&'static str> {
    match token {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        _ => None,
    }
}

pub(crate) fn is_closing_bracket(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

pub(crate) fn is_assignment(token: &str) -> bool {
    matches!(token, "=" | "+=" | "-=" | "*=" | "/=" | "//=" | "%=" | "&=" | "|=")
}
