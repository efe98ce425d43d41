//! Splits the tokens of a file into statements.

use crate::keywords::{KeywordKind, SolverKeywords};
use crate::lexer::TokenKind;
use crate::token_slice::{TokenSlice, is_closing_bracket, update_bracket_depth};

pub(crate) struct Chunk<'a> {
    pub(crate) tokens: TokenSlice<'a>,
    /// The index of the first token of an indented line that appears to continue this statement although the
    /// previous line is complete. Treating it as a continuation gives one error instead of two.
    pub(crate) unexpected_continuation: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SplitMode {
    /// Follows the language's rules.
    Strict,
    /// For a chunk that failed to parse: an indented statement keyword also begins a statement, so that an
    /// unclosed bracket does not consume the rest of an indented file.
    Recovering,
}

pub(crate) fn split_statements<'a>(
    tokens: TokenSlice<'a>,
    keywords: &SolverKeywords,
    mode: SplitMode,
) -> impl Iterator<Item = Chunk<'a>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let chunk = (start < tokens.len())
            .then(|| take_first_chunk(tokens.slice(start..tokens.len()), keywords, mode))?;
        start += chunk.tokens.len();
        Some(chunk)
    })
}

/// Returns the construct that the token at `index` would begin. `text` is a keyword only before a string.
pub(crate) fn classify_token(
    tokens: TokenSlice,
    index: usize,
    keywords: &SolverKeywords,
) -> Option<KeywordKind> {
    let begins_text = tokens.get_text(index) == "text"
        && tokens.get_kind(index + 1) == Some(TokenKind::String)
        && tokens.get_indent(index + 1).is_none();
    keywords.classify_keyword(tokens.get_text(index)).or(begins_text.then_some(KeywordKind::BuiltIn))
}

fn take_first_chunk<'a>(rest: TokenSlice<'a>, keywords: &SolverKeywords, mode: SplitMode) -> Chunk<'a> {
    let own_indent = rest.get_indent(0).unwrap_or(0);
    let is_one_line = keywords.classify_keyword(rest.get_text(0)) == Some(KeywordKind::Header);
    let mut unexpected_continuation = None;
    let mut depth = 0;
    for index in 1..rest.len() {
        depth = update_bracket_depth(depth, rest.get_text(index - 1));
        let Some(indent) = rest.get_indent(index) else { continue };
        let has_keyword = classify_token(rest, index, keywords).is_some();
        let is_deeper = indent > own_indent;
        let looks_like_statement =
            rest.is_name(index) && rest.is_value(index + 1) && rest.get_indent(index + 1).is_none();
        let ends_statement = if is_one_line || (has_keyword && indent == 0) {
            true
        } else if depth > 0 || continues_line(rest, index - 1) {
            mode == SplitMode::Recovering && has_keyword && (!is_deeper || looks_like_statement)
        } else if is_deeper
            && !has_keyword
            && !looks_like_statement
            && !matches!(rest.get_text(index), "//" | "/")
        {
            unexpected_continuation.get_or_insert(index);
            false
        } else {
            true
        };
        if ends_statement {
            return Chunk { tokens: rest.slice(0..index), unexpected_continuation };
        }
    }
    Chunk { tokens: rest, unexpected_continuation }
}

/// Returns whether a line that ends in the token at `last` continues on the next line.
fn continues_line(tokens: TokenSlice, last: usize) -> bool {
    let text = tokens.get_text(last);
    match tokens.get_kind(last) {
        Some(TokenKind::Punctuation) => !is_closing_bracket(text) && !matches!(text, "." | "..." | "!"),
        Some(TokenKind::Keyword) => !matches!(text, "true" | "false" | "wins" | "loses" | "draw" | "stuck"),
        _ => text == "\\",
    }
}
