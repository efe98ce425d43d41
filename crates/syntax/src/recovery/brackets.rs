//! Errors in brackets.

use std::ops::Range;

use gamespec_diagnostic::{Diagnostic, Edit, Fix, message};

use super::failure::ParseFailure;
use super::fixes::{add_insertion_fix, make_replacement_error};
use crate::error::make_syntax_error;
use crate::token_slice::{TokenSlice, get_closing_bracket, is_closing_bracket, update_bracket_depth};

pub(super) fn diagnose_unbalanced(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, found) = (failure.tokens, failure.get_token());
    let Some(open_index) = find_innermost_open(tokens, failure.index) else {
        return is_closing_bracket(found).then(|| {
            make_replacement_error(
                tokens,
                failure.get_token_range(),
                "",
                message!("unmatched-bracket", bracket = found),
            )
        });
    };
    let (open, close) = (tokens.get_text(open_index), get_closing_bracket(tokens.get_text(open_index))?);
    let unclosed_count =
        tokens.lexemes.iter().fold(0, |depth, lexeme| update_bracket_depth(depth, lexeme.text));
    if is_closing_bracket(found) && found != close && unclosed_count == 0 {
        return Some(make_replacement_error(
            tokens,
            failure.get_token_range(),
            close,
            message!("mismatched-bracket", open, close, found),
        ));
    }
    let is_at_boundary = failure.is_at_end() || found == ":" || (is_closing_bracket(found) && found != close);
    let is_fixed =
        unclosed_count > 0 && failure.parses_after_replacement(failure.index..failure.index, close);
    if unclosed_count == 0 || !(is_at_boundary || is_fixed || tokens.get_indent(failure.index).is_some()) {
        return None;
    }
    let error = make_syntax_error(tokens.get_token_span(open_index), message!("unclosed-bracket", open));
    if is_fixed {
        return Some(add_insertion_fix(error, tokens, failure.index, close));
    }
    // `take(k in 1..3 when` fails at `when`, but in `f(a + 1 == 2` the position of the bracket is ambiguous.
    Some(error.with_help(message!("unclosed-bracket-help", close)))
}

fn find_innermost_open(tokens: TokenSlice, index: usize) -> Option<usize> {
    let mut open = Vec::new();
    for before in 0..index {
        if get_closing_bracket(tokens.get_text(before)).is_some() {
            open.push(before);
        } else if is_closing_bracket(tokens.get_text(before)) {
            open.pop();
        }
    }
    open.pop()
}

/// Reports a set without braces: `k in 1, 2, 3`.
pub(super) fn diagnose_missing_braces(failure: &ParseFailure) -> Option<Diagnostic> {
    let tokens = failure.tokens;
    let first = (failure.index.saturating_sub(2)..failure.index)
        .find(|index| tokens.get_text_before(*index) == "in")?;
    let is_more = |index: &usize| {
        tokens.get_text(index - 1) == ","
            && tokens.is_value(*index)
            && !matches!(tokens.get_text(index + 1), "in" | "=" | "[")
    };
    let last = (first + 2..).step_by(2).take_while(is_more).last()?;
    let values = format!("{{{}}}", tokens.get_source_text(first..last + 1));
    let is_fixed = tokens.is_value(first) && failure.parses_after_replacement(first..last + 1, "{ }");
    is_fixed.then(|| make_replacement_error(tokens, first..last + 1, &values, message!("missing-braces")))
}

pub(crate) fn make_misplaced_braces_error(tokens: TokenSlice, token_range: Range<usize>) -> Diagnostic {
    let mut error =
        make_syntax_error(tokens.get_range_span(token_range.clone()), message!("misplaced-braces"))
            .with_help(message!("misplaced-braces-help"));
    let edit = |index, text: &str| Edit { span: tokens.get_token_span(index), text: text.to_owned() };
    let edits = vec![edit(token_range.start, "["), edit(token_range.end - 1, "]")];
    error.fixes.push(Fix { title: message!("fix-square-brackets"), edits });
    error
}
