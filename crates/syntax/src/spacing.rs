//! The standard spacing between the tokens of a statement.

use std::ops::Range;

use crate::token_slice::{TokenSlice, get_closing_bracket, is_closing_bracket};

/// Returns for each token of a valid statement whether a space precedes it.
pub(crate) fn compute_spacing(tokens: TokenSlice) -> impl Iterator<Item = bool> {
    let mut depths = tokens.list_bracket_depths();
    (0..tokens.len()).map(move |index| {
        let in_brackets = depths.next() > Some(0);
        index > 0 && !omits_space(tokens, index, in_brackets)
    })
}

/// Returns the tokens in `token_range` on one line, normalized and with standard spacing.
pub(crate) fn format_on_one_line(tokens: TokenSlice, token_range: Range<usize>) -> String {
    let mut line = String::new();
    for (index, space) in compute_spacing(tokens).enumerate().take(token_range.end).skip(token_range.start) {
        if space && index > token_range.start {
            line.push(' ');
        }
        line.push_str(tokens.get_text(index));
    }
    line
}

fn omits_space(tokens: TokenSlice, index: usize, in_brackets: bool) -> bool {
    let is_short_power = |operator: usize| tokens.is_value(operator - 1) && tokens.is_value(operator + 1);
    match (tokens.get_text(index - 1), tokens.get_text(index)) {
        (_, "," | ";" | ":" | "." | "..") | ("." | "..", _) => true,
        (before, token) if get_closing_bracket(before).is_some() || is_closing_bracket(token) => true,
        (":", _) => in_brackets,
        ("+" | "-", _) => !ends_operand(tokens, index.wrapping_sub(2)),
        (_, "(" | "[") => ends_operand(tokens, index - 1),
        (_, "**") => is_short_power(index),
        ("**", _) => is_short_power(index - 1),
        _ => false,
    }
}

fn ends_operand(tokens: TokenSlice, index: usize) -> bool {
    let is_statement_word = index == 0 || (index == 3 && tokens.get_text(0) == "strategy");
    let text = tokens.get_text(index);
    !is_statement_word
        && (tokens.is_value(index) || is_closing_bracket(text) || matches!(text, "true" | "false" | "draw"))
}
