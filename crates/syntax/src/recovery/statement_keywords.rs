//! Lines that do not begin with a statement keyword.

use gamespec_diagnostic::{Diagnostic, Span, message};

use super::fixes::{make_replacement_error, truncate_text};
use super::misspelling::{add_confusable_help, compute_edit_distance, is_misspelling};
use super::operators;
use crate::error::make_syntax_error;
use crate::keywords::{InferredKeyword, STATEMENT_KEYWORDS, SolverKeywords};
use crate::lexer::TokenKind;
use crate::token_slice::{TokenSlice, is_assignment, is_closing_bracket};

const SYNONYMS: &[(&str, &str)] = &[
    ("let", "const"),
    ("constant", "const"),
    ("var", "state"),
    ("int", "state"),
    ("function", "def"),
    ("print", "ask"),
    ("игра", "game"),
    ("игроки", "players"),
    ("состояние", "state"),
    ("старт", "start"),
    ("начало", "start"),
    ("ход", "move"),
    ("конец", "end"),
    ("позиция", "position"),
];

/// Returns the error, and the intended statement keyword if it can be inferred.
pub(crate) fn diagnose_missing_keyword(
    tokens: TokenSlice,
    keywords: &SolverKeywords,
) -> (Diagnostic, Option<InferredKeyword>) {
    let inferred =
        |keyword: &str, rest| Some(InferredKeyword { keyword: keyword.to_owned(), rest_index: rest });
    if let Some(keyword) = infer_omitted_keyword(tokens) {
        let error = make_syntax_error(tokens.get_token_span(0), message!("missing-keyword", keyword));
        let start = Span::empty(tokens.get_span().start());
        let error = error.with_fix(message!("fix-add", text = keyword), start, format!("{keyword} "));
        return (
            if keyword == "move" { error.with_help(message!("continuation-help")) } else { error },
            inferred(keyword, 0),
        );
    }
    let found = tokens.get_text(0);
    if found == "text" {
        let error = make_syntax_error(tokens.get_token_span(0), message!("text-without-string"));
        let help = message!("statement-example-help", example = message!("example-text"));
        return (error.with_help(help), inferred("text", 1));
    }
    if let Some((keyword, rest)) =
        keywords.list_keywords().find_map(|(keyword, _)| Some((keyword, found.strip_prefix(keyword)?)))
        && rest.starts_with(|c: char| c.is_ascii_digit())
    {
        let error = make_replacement_error(
            tokens,
            0..1,
            &format!("{keyword} {rest}"),
            message!("missing-space", keyword),
        );
        return (error, inferred(keyword, 1));
    }
    if let Some(keyword) = find_nearest_keyword(found, keywords) {
        let message = message!("misspelled-statement", found, keyword);
        return (
            add_confusable_help(make_replacement_error(tokens, 0..1, keyword, message), found, keyword),
            inferred(keyword, 1),
        );
    }
    (make_unknown_statement_error(tokens, keywords), None)
}

fn infer_omitted_keyword(tokens: TokenSlice) -> Option<&'static str> {
    let operator = tokens.list_top_level_indices().find(|index| is_assignment(tokens.get_text(*index)));
    let is_target = |end: usize| {
        tokens.is_name(0) && (end == 1 || (tokens.get_text(1) == "[" && tokens.get_text(end - 1) == "]"))
    };
    match operator {
        Some(1)
            if tokens.is_name(0)
                && tokens.get_text(1) == "="
                && (2..tokens.len()).all(|index| tokens.get_text(index) != tokens.get_text(0)) =>
        {
            Some("const")
        }
        Some(operator) if is_target(operator) => Some("move"),
        Some(operator)
            if tokens.is_name(0)
                && tokens.get_text(1) == "("
                && tokens.list_top_level_indices().nth(2) == Some(operator) =>
        {
            Some("def")
        }
        _ if tokens.is_value(0) && tokens.get_text(1) == "->" => Some("position"),
        _ => None,
    }
}

fn find_nearest_keyword<'a>(found: &str, keywords: &'a SolverKeywords) -> Option<&'a str> {
    let lower = found.to_lowercase();
    let synonym = SYNONYMS.iter().find(|(synonym, _)| *synonym == lower).map(|(_, keyword)| *keyword);
    let similar =
        keywords.list_keywords().map(|(keyword, _)| keyword).filter(|keyword| is_misspelling(found, keyword));
    synonym.or_else(|| similar.min_by_key(|keyword| compute_edit_distance(found, keyword)))
}

/// Returns the index of the statement keyword after a list marker: `1. move`, `а) move`, `• move`.
fn skip_list_marker(tokens: TokenSlice, keywords: &SolverKeywords) -> Option<usize> {
    let length = match (tokens.get_text(0), tokens.get_text(1)) {
        ("•" | "-" | "*", _) => 1,
        (_, "." | ")") if tokens.is_value(0) => 2,
        _ => return None,
    };
    keywords.classify_keyword(tokens.get_text(length)).map(|_| length)
}

fn make_unknown_statement_error(tokens: TokenSlice, keywords: &SolverKeywords) -> Diagnostic {
    let (first, span) = (tokens.get_text(0), tokens.get_token_span(0));
    if operators::opens_comment(tokens, 0) {
        return operators::make_comment_marker_error(tokens, 0);
    }
    if let Some(keyword_index) = skip_list_marker(tokens, keywords) {
        let marker = Span::new(span.start(), tokens.get_token_span(keyword_index).start());
        return make_syntax_error(tokens.get_range_span(0..keyword_index), message!("list-marker")).with_fix(
            message!("fix-remove-marker"),
            marker,
            "",
        );
    }
    if is_closing_bracket(first) {
        return make_replacement_error(tokens, 0..1, "", message!("unmatched-bracket", bracket = first));
    }
    if tokens.get_kind(0) == Some(TokenKind::Unknown) {
        return operators::make_unknown_character_error(first, span);
    }
    let error = make_syntax_error(span, message!("unknown-statement", found = truncate_text(first)));
    match tokens.get_kind(0) {
        _ if first == "if" => error.with_help(message!("if-statement-help")),
        Some(TokenKind::Punctuation | TokenKind::Keyword) => error.with_help(message!("continuation-help")),
        _ if tokens.is_name(0) && tokens.get_text(1) == "(" => error
            .with_help(message!("missing-ask-help"))
            .with_fix(message!("fix-add", text = "ask"), Span::empty(span.start()), "ask "),
        _ => error
            .with_help(message!("unknown-statement-help", keywords = STATEMENT_KEYWORDS.join("`, `")))
            .with_fix(message!("fix-comment-out"), Span::empty(span.start()), "# "),
    }
}

/// Reports the line that starts at token `index`, which would parse as part of the statement before it.
pub(crate) fn make_unexpected_continuation_error(tokens: TokenSlice, index: usize) -> Diagnostic {
    let gap = tokens.get_gap_before(index);
    let error = make_syntax_error(tokens.get_token_span(index), message!("unexpected-continuation"))
        .with_help(message!("continuation-help"));
    if tokens.source[gap].contains('#') {
        error
    } else {
        error.with_fix(message!("fix-join-lines"), gap, " ")
    }
}
