//! Errors in headers, declarations, questions and `position` statements.

use std::ops::Range;

use gamespec_diagnostic::{Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::failure::ParseFailure;
use super::fixes::{add_insertion_fix, add_replacement_fix, make_replacement_error, truncate_text};
use super::operators;
use crate::error::make_syntax_error;
use crate::keywords::STATEMENT_KEYWORDS;
use crate::lexer::{LINE_BREAKS, TokenKind};
use crate::token_slice::{TokenSlice, is_assignment};

pub(super) fn diagnose_header(failure: &ParseFailure) -> Option<Diagnostic> {
    if failure.rule != Rule::header {
        return None;
    }
    let (tokens, keyword) = (failure.tokens, failure.get_keyword());
    if tokens.len() == 1 {
        return Some(
            failure
                .make_error(message!("unnamed-block", keyword))
                .with_help(message!("unnamed-block-help", keyword)),
        );
    }
    if failure.index == 2 && operators::opens_comment(tokens, 2) {
        return Some(operators::make_comment_marker_error(tokens, 2));
    }
    if matches!(failure.get_token(), ":" | ";" | "=" | "{" | ".")
        && let Some(error) =
            failure.try_replacement(failure.get_token_range(), "", message!("header-extra-token", keyword))
    {
        return Some(error);
    }
    if tokens.len() == 2 && tokens.get_kind(1) == Some(TokenKind::Keyword) {
        return diagnose_reserved_name(failure);
    }
    let source_text = tokens.get_source_text(1..tokens.len());
    let error =
        make_syntax_error(tokens.get_range_span(1..tokens.len()), message!("invalid-block-name", keyword))
            .with_help(message!("invalid-block-name-help"));
    let segments: Vec<_> = source_text
        .split(|c: char| !c.is_alphabetic() && !c.is_ascii_digit())
        .filter(|segment| !segment.is_empty())
        .collect();
    let name = match segments.first() {
        Some(first) if first.starts_with(char::is_alphabetic) => segments.join("_"),
        Some(_) => format!("{keyword}_{}", segments.join("_")),
        None => return Some(error),
    };
    Some(add_replacement_fix(error, tokens, 1..tokens.len(), &name))
}

pub(super) fn diagnose_reserved_name(failure: &ParseFailure) -> Option<Diagnostic> {
    let is_declared = failure.index == 1
        && !matches!(failure.get_keyword(), "ask" | "assert" | "start" | "limit" | "end" | "");
    let is_name_here =
        is_declared || (matches!(failure.get_previous_token(), "," | "(" | "{") && !failure.is_at_end());
    let is_keyword = failure.tokens.get_kind(failure.index) == Some(TokenKind::Keyword);
    (is_keyword && is_name_here && failure.parses_after_replacement(failure.get_token_range(), "x")).then(
        || {
            failure
                .make_error(message!("reserved-name", keyword = failure.get_token()))
                .with_help(message!("reserved-name-help"))
        },
    )
}

/// Reports a `=` or `:` after the statement keyword: `start = 7`, `players: A, B`.
pub(super) fn diagnose_separator_after_keyword(failure: &ParseFailure) -> Option<Diagnostic> {
    let message =
        message!("separator-after-keyword", found = failure.get_token(), keyword = failure.get_keyword());
    let is_extra =
        failure.index == 1 && matches!(failure.get_token(), ":" | "=") && !failure.get_keyword().is_empty();
    is_extra.then(|| failure.try_replacement(failure.get_token_range(), "", message))?
}

pub(super) fn diagnose_declaration(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    match (failure.get_keyword(), failure.get_token()) {
        ("state", "," | ";")
            if tokens.list_top_level_indices().any(|outer| outer == index) && index + 1 < tokens.len() =>
        {
            diagnose_field_list(failure)
        }
        ("state", "(") if failure.expects(Rule::open_bracket) => {
            Some(failure.make_error(message!("size-brackets")).with_help(message!("size-brackets-help")))
        }
        ("state", ":") => {
            failure.try_replacement(failure.get_token_range(), "in", message!("domain-needs-in"))
        }
        ("const", "=") if tokens.get_text(index.wrapping_sub(2)) == "," => {
            Some(make_separate_statement_error(tokens, index - 2, "const"))
        }
        ("const", ";") if tokens.get_text(index + 2) == "=" => {
            Some(make_separate_statement_error(tokens, index, "const"))
        }
        ("const", ",") if index == 2 => Some(failure.make_error(message!("several-constants"))),
        ("def", "=") if index == 2 => Some(
            add_insertion_fix(failure.make_error(message!("def-needs-brackets")), tokens, index, "()")
                .with_help(message!("def-needs-brackets-help")),
        ),
        ("def", ":") if failure.expects(Rule::equals) => {
            let end = index + 1 + usize::from(tokens.get_text(index + 1) == "return");
            let before = if tokens.is_adjacent_to_previous(index) { " " } else { "" };
            let error =
                failure.make_error(message!("def-needs-equals")).with_help(message!("def-needs-equals-help"));
            Some(error.with_fix(
                message!("fix-write", text = "="),
                tokens.get_range_span(index..end),
                format!("{before}="),
            ))
        }
        ("def", _) if failure.get_previous_token() == "return" => {
            failure.try_replacement(index - 1..index, "", message!("def-with-return"))
        }
        ("players", "and") => {
            failure.try_replacement(failure.get_token_range(), ",", message!("player-separator"))
        }
        ("start", "=") => Some(
            failure.make_error(message!("start-with-names")).with_help(message!("start-with-names-help")),
        ),
        _ => None,
    }
}

/// Reports a `state` statement that continues after its domain or default.
fn diagnose_field_list(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    let count = |token_range: Range<usize>| {
        tokens
            .list_top_level_indices()
            .filter(|token_index| token_range.contains(token_index) && tokens.get_text(*token_index) == ",")
            .count()
            + 1
    };
    let declares_more = tokens
        .list_top_level_indices()
        .any(|token_index| token_index > index && matches!(tokens.get_text(token_index), "=" | "in"));
    let equals = tokens
        .list_top_level_indices()
        .find(|token_index| *token_index < index && tokens.get_text(*token_index) == "=");
    match equals {
        Some(equals) if !declares_more && count(0..equals) == count(equals..tokens.len()) => {
            let values = tokens.get_source_text(equals + 1..tokens.len());
            let span = Span::new(tokens.get_token_span(equals - 1).end(), tokens.get_span().end());
            let error = make_syntax_error(
                tokens.get_range_span(equals + 1..tokens.len()),
                message!("several-defaults"),
            )
            .with_help(message!("several-defaults-help", values = truncate_text(values)));
            Some(error.with_fix(
                message!("fix-move-to-start"),
                span,
                format!("{}start ({values})", detect_line_ending(tokens)),
            ))
        }
        _ if tokens.is_name(index + 1)
            && (declares_more || equals.is_some() || tokens.get_text(2) == "in") =>
        {
            Some(make_separate_statement_error(tokens, index, "state"))
        }
        _ => None,
    }
}

/// Reports `state n = 0 in 0..9`, which would parse as a field whose default is a condition.
pub(crate) fn diagnose_domain_after_default(tokens: TokenSlice) -> Option<Diagnostic> {
    let mut operators =
        tokens.list_top_level_indices().filter(|index| matches!(tokens.get_text(*index), "=" | "in"));
    let (equals, keyword) = (operators.next()?, operators.next()?);
    (tokens.get_text(equals) == "=" && tokens.get_text(keyword - 1) != "not").then(|| {
        let swapped = format!(
            "{} {}",
            tokens.get_source_text(keyword..tokens.len()),
            tokens.get_source_text(equals..keyword)
        );
        make_replacement_error(tokens, equals..tokens.len(), &swapped, message!("domain-after-default"))
    })
}

fn make_separate_statement_error(tokens: TokenSlice, separator: usize, keyword: &str) -> Diagnostic {
    let message =
        message!("needs-own-statement", name = truncate_text(tokens.get_text(separator + 1)), keyword);
    let gap = tokens.get_token_span(separator).cover(tokens.get_gap_before(separator + 1));
    make_syntax_error(tokens.get_token_span(separator + 1), message).with_fix(
        message!("fix-new-line"),
        gap,
        format!("{}{keyword} ", detect_line_ending(tokens)),
    )
}

/// Returns the line ending that the file uses.
fn detect_line_ending(tokens: TokenSlice) -> &'static str {
    let (before, after) = tokens.source.split_at(tokens.get_span().end().into());
    let nearest_break = after
        .find(LINE_BREAKS)
        .map(|index| &after[index..])
        .or_else(|| before.rfind('\r').map(|index| &before[index..]));
    if nearest_break.is_some_and(|text| text.starts_with("\r\n")) { "\r\n" } else { "\n" }
}

pub(super) fn diagnose_question(failure: &ParseFailure) -> Option<Diagnostic> {
    let tokens = failure.tokens;
    match (failure.get_keyword(), failure.get_token()) {
        ("ask", _)
            if failure.index == 2
                && tokens.get_kind(1) != Some(TokenKind::String)
                && tokens.get_text(2) == ":" =>
        {
            let title = format!("\"{}\"", tokens.get_text(1));
            Some(make_replacement_error(tokens, 1..2, &title, message!("unquoted-title")))
        }
        ("ask", "?") => failure.try_replacement(failure.get_token_range(), "", message!("question-mark")),
        ("assert", _)
            if failure.index == 1
                && tokens.get_kind(1) == Some(TokenKind::String)
                && tokens.get_text(2) == ":" =>
        {
            Some(make_replacement_error(tokens, 1..3, "", message!("assert-with-title")))
        }
        _ => None,
    }
}

pub(super) fn diagnose_position(failure: &ParseFailure) -> Option<Diagnostic> {
    let tokens = failure.tokens;
    if failure.get_keyword() != "position" {
        return None;
    }
    let message = message!("position-needs-arrow");
    let is_arrow_token =
        |index: &usize| matches!(tokens.get_text(*index), ":" | "=" | "=>" | "-" | ">" | "->" | "⇒");
    let arrow = 2..(2..).find(|index| !is_arrow_token(index))?;
    let names_player = matches!(tokens.get_text(arrow.end), "to_move" | "last_mover")
        || resembles_result_keyword(tokens.get_text(arrow.end));
    match failure.get_token() {
        _ if arrow.is_empty() && failure.index == 2 => failure.try_insertion(2, "->", message),
        _ if tokens.get_text(2) != "->" && !arrow.is_empty() && !names_player => {
            failure.try_replacement(arrow, "->", message)
        }
        "" if failure.get_previous_token() == "->" => {
            failure.try_replacement(2..3, "", message!("arrow-without-moves"))
        }
        "->" if failure.index > 3 => {
            Some(failure.make_error(message!("several-arrows")).with_help(message!("several-arrows-help")))
        }
        ":" if failure.index > 3 => Some(failure.make_error(message!("moves-and-result"))),
        _ => None,
    }
}

pub(super) fn resembles_result_keyword(keyword: &str) -> bool {
    matches!(keyword.to_lowercase().as_str(), "win" | "wins" | "won" | "lose" | "loses" | "loss" | "lost")
}

/// Reports two statements on one line: `state n; start 7`.
pub(super) fn diagnose_second_statement(failure: &ParseFailure) -> Option<Diagnostic> {
    let tokens = failure.tokens;
    let keyword =
        [failure.index, failure.index + 1, failure.index.wrapping_sub(1)].into_iter().find(|index| {
            let follows = *index == failure.index || tokens.get_text_before(*index) == ";";
            *index > 1
                && follows
                && STATEMENT_KEYWORDS.contains(&tokens.get_text(*index))
                && !is_assignment(tokens.get_text(index + 1))
        })?;
    let end = keyword - usize::from(tokens.get_text(keyword - 1) == ";");
    (keyword + 1 < tokens.len() && failure.parses_after_replacement(end..tokens.len(), "")).then(|| {
        let gap = Span::new(tokens.get_token_span(end - 1).end(), tokens.get_token_span(keyword).start());
        let error = make_syntax_error(tokens.get_token_span(keyword), message!("several-statements"));
        error.with_fix(message!("fix-new-line"), gap, detect_line_ending(tokens))
    })
}
