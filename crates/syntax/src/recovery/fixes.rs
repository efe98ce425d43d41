//! Builds the fixes of syntax errors.

use std::ops::Range;

use gamespec_diagnostic::{Diagnostic, Message, Span, message};

use crate::error::make_syntax_error;
use crate::keywords::RESERVED_WORDS;
use crate::lexer::LINE_BREAKS;
use crate::token_slice::{TokenSlice, get_closing_bracket, is_closing_bracket};

/// Returns an error at `token_range`, with a fix that replaces those tokens by `text`.
pub(super) fn make_replacement_error(
    tokens: TokenSlice,
    token_range: Range<usize>,
    text: &str,
    message: Message,
) -> Diagnostic {
    add_replacement_fix(
        make_syntax_error(tokens.get_range_span(token_range.clone()), message),
        tokens,
        token_range,
        text,
    )
}

/// Adds a fix that replaces `token_range` by `text` and adjusts the spaces around it.
pub(super) fn add_replacement_fix(
    error: Diagnostic,
    tokens: TokenSlice,
    token_range: Range<usize>,
    text: &str,
) -> Diagnostic {
    let mut span = tokens.get_range_span(token_range.clone());
    let is_adjacent_to_next = tokens.is_adjacent_to_previous(token_range.end);
    let removes_space_before = matches!(text, ":" | "," | ";") || (text.is_empty() && !is_adjacent_to_next);
    if removes_space_before && token_range.start > 0 && tokens.get_indent(token_range.start).is_none() {
        span = span.cover(tokens.get_gap_before(token_range.start));
    }
    let is_adjacent_to_previous = tokens.is_adjacent_to_previous(token_range.start);
    if text.is_empty() {
        let title = message!("fix-remove", text = truncate_text(tokens.get_source_text(token_range.clone())));
        return error.with_fix(
            title,
            span,
            if is_adjacent_to_previous && tokens.is_value(token_range.end) && is_adjacent_to_next {
                " "
            } else {
                ""
            },
        );
    }
    let is_spaced = RESERVED_WORDS.contains(&text) || matches!(text, "not in" | "->");
    let get_space = |is_needed: bool| if is_spaced && is_needed { " " } else { "" };
    let before = get_space(
        is_adjacent_to_previous && get_closing_bracket(tokens.get_text_before(token_range.start)).is_none(),
    );
    let after = get_space(
        is_adjacent_to_next
            && !is_closing_bracket(tokens.get_text(token_range.end))
            && !matches!(tokens.get_text(token_range.end), "," | ":" | ";"),
    );
    error.with_fix(message!("fix-write", text = truncate_text(text)), span, format!("{before}{text}{after}"))
}

/// Adds a fix that inserts `text` after the token before `index`.
pub(super) fn add_insertion_fix(
    error: Diagnostic,
    tokens: TokenSlice,
    index: usize,
    text: &str,
) -> Diagnostic {
    let before = if text.starts_with([':', ',', ';', '(', ')', ']', '}']) { "" } else { " " };
    let after =
        if tokens.is_adjacent_to_previous(index) && !text.ends_with([')', ']', '}']) { " " } else { "" };
    let span = Span::empty(tokens.get_token_span(index - 1).end());
    error.with_fix(message!("fix-add", text), span, format!("{before}{text}{after}"))
}

/// Returns the first line of `text`, truncated for use in a message.
pub(super) fn truncate_text(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let line = text.split(LINE_BREAKS).next().unwrap_or(text);
    let prefix: String = line.chars().take(MAX_CHARS).collect();
    if prefix.len() < text.len() { prefix + "…" } else { prefix }
}
