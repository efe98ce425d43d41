//! Operators, keywords and comments from other programming languages and from mathematical notation.

use gamespec_diagnostic::{Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::failure::ParseFailure;
use super::fixes::{add_replacement_fix, make_replacement_error};
use super::misspelling::{add_confusable_help, is_misspelling};
use crate::error::make_syntax_error;
use crate::keywords::RESERVED_WORDS;
use crate::lexer::TokenKind;
use crate::token_slice::{TokenSlice, get_closing_bracket, is_closing_bracket};

/// Each foreign operator with its replacement.
const FOREIGN_OPERATORS: &[(&str, &str)] = &[
    ("&&", "and"),
    ("∧", "and"),
    ("||", "or"),
    ("∨", "or"),
    ("!", "not"),
    ("¬", "not"),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("!==", "!="),
    ("===", "=="),
    (":=", "="),
    ("...", ".."),
    ("÷", "/"),
    ("∈", "in"),
    ("∉", "not in"),
    ("²", "**2"),
    ("³", "**3"),
];

const FOREIGN_KEYWORDS: &[(&str, &str)] = &[
    ("mod", "%"),
    ("div", "//"),
    ("is", "=="),
    ("to", ".."),
    ("и", "and"),
    ("или", "or"),
    ("не", "not"),
    ("если", "when"),
    ("когда", "when"),
    ("и", ","),
    ("x", "*"),
    ("х", "*"),
    ("where", "when"),
    ("while", "when"),
];

pub(super) fn diagnose_foreign_operator(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    match failure.get_token() {
        "^" => Some(make_caret_error(failure)),
        "=" if matches!(failure.get_previous_token(), "<" | ">" | "=") => {
            let joined = format!("{}=", failure.get_previous_token());
            Some(make_replacement_error(
                tokens,
                index - 1..index + 1,
                &joined,
                message!("spaced-operator", operator = joined),
            ))
        }
        "=" if !failure.parses_after_replacement(failure.get_token_range(), "==")
            && !failure.expects(Rule::infix) =>
        {
            None
        }
        "=" => Some(make_single_equals_error(tokens, index)),
        "==" => failure.try_replacement(failure.get_token_range(), "=", message!("double-equals")),
        "when" if failure.expects(Rule::kw_if) => {
            failure.try_replacement(failure.get_token_range(), "if", message!("when-in-expression"))
        }
        "!" if tokens.get_text(index + 1) == "=" => Some(make_replacement_error(
            tokens,
            index..index + 2,
            "!=",
            message!("spaced-operator", operator = "!="),
        )),
        "!" if !failure.expects_value() => None,
        ":" if failure.expects(Rule::infix)
            && tokens.is_number(index + 1)
            && failure.get_keyword() != "ask" =>
        {
            failure.try_replacement(failure.get_token_range(), "/", message!("colon-division"))
        }
        found @ ("**=" | "^=" | "<<=" | ">>=") => {
            let operation = found.trim_end_matches('=').replace('^', "**");
            Some(
                failure
                    .make_error(message!("unknown-update", found))
                    .with_help(message!("unknown-update-help", operator = operation)),
            )
        }
        found => {
            let (_, replacement) = FOREIGN_OPERATORS.iter().find(|(foreign, _)| *foreign == found)?;
            let message = message!(
                "foreign-operator",
                replacement,
                found = tokens.get_source_text(failure.get_token_range())
            );
            Some(make_replacement_error(tokens, failure.get_token_range(), replacement, message))
        }
    }
}

pub(super) fn diagnose_foreign_keyword(failure: &ParseFailure) -> Option<Diagnostic> {
    // A misspelled `not` or `wins` is parsed as a name, so the parser fails one token later.
    [failure.index, failure.index.wrapping_sub(1)]
        .into_iter()
        .filter(|index| *index > 0 && failure.tokens.is_name(*index))
        .find_map(|index| {
            let source_text = failure.tokens.get_text(index);
            let lowercase = source_text.to_lowercase();
            if RESERVED_WORDS.contains(&lowercase.as_str()) {
                return failure
                    .parses_after_replacement(index..index + 1, &lowercase)
                    .then(|| make_keyword_case_error(failure.tokens, index));
            }
            let foreign = FOREIGN_KEYWORDS
                .iter()
                .filter(|(foreign, _)| *foreign == lowercase)
                .map(|(_, replacement)| *replacement);
            let keywords = RESERVED_WORDS.iter().copied().chain(["play", "leave"]);
            let similar = keywords.filter(|keyword| is_misspelling(source_text, keyword));
            foreign.chain(similar).find_map(|replacement| {
                let message = message!("foreign-keyword", found = source_text, replacement);
                failure
                    .try_replacement(index..index + 1, replacement, message)
                    .map(|error| add_confusable_help(error, source_text, replacement))
            })
        })
}

/// Reports `last mover`, `to move`, or a name that is split by an invisible character.
pub(super) fn diagnose_split_name(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    if index > 0
        && tokens.is_name(index - 1)
        && tokens.is_name(index)
        && !tokens.source[tokens.get_gap_before(index)].contains(char::is_whitespace)
    {
        let name = format!("{}{}", failure.get_previous_token(), failure.get_token());
        return Some(make_replacement_error(
            tokens,
            index - 1..index + 1,
            &name,
            message!("invisible-character-in-name"),
        ));
    }
    let name = format!("{}_{}", failure.get_previous_token(), failure.get_token());
    matches!(name.as_str(), "last_mover" | "to_move").then(|| {
        make_replacement_error(
            failure.tokens,
            failure.index - 1..failure.index + 1,
            &name,
            message!("split-name", name),
        )
    })
}

pub(crate) fn make_keyword_case_error(tokens: TokenSlice, index: usize) -> Diagnostic {
    let (source_text, lowercase) = (tokens.get_text(index), tokens.get_text(index).to_lowercase());
    make_replacement_error(
        tokens,
        index..index + 1,
        &lowercase,
        message!("keyword-case", found = source_text, keyword = lowercase),
    )
}

pub(crate) fn make_single_equals_error(tokens: TokenSlice, index: usize) -> Diagnostic {
    make_replacement_error(tokens, index..index + 1, "==", message!("single-equals"))
}

fn make_caret_error(failure: &ParseFailure) -> Diagnostic {
    let (tokens, index) = (failure.tokens, failure.index);
    let error = make_replacement_error(tokens, failure.get_token_range(), "**", message!("caret"))
        .with_help(message!("caret-help"));
    // The `xor` fix is offered only if each operand is a single token, since its extent is ambiguous
    // otherwise.
    let is_edge = |text: &str| {
        get_closing_bracket(text).is_some()
            || matches!(text, "" | "," | ":" | "=" | "==" | "!=" | "when" | "and" | "or")
    };
    let starts_operand =
        index > 1 && tokens.is_value(index - 1) && (index == 2 || is_edge(tokens.get_text(index - 2)));
    let after = tokens.get_text(index + 2);
    if starts_operand
        && tokens.is_value(index + 1)
        && (is_closing_bracket(after) || (is_edge(after) && get_closing_bracket(after).is_none()))
    {
        return add_replacement_fix(
            error,
            tokens,
            index - 1..index + 2,
            &format!("xor({}, {})", failure.get_previous_token(), tokens.get_text(index + 1)),
        );
    }
    error
}

/// Reports a `// comment` or `/* comment */` after a complete statement.
pub(super) fn diagnose_foreign_comment(failure: &ParseFailure) -> Option<Diagnostic> {
    if failure.expects(Rule::update_operator) {
        return None;
    }
    let tokens = failure.tokens;
    let line_start = (0..=failure.index).rev().find(|index| tokens.get_indent(*index).is_some())?;
    let marker_index =
        (line_start.max(1)..=failure.index).rev().find(|index| opens_comment(tokens, *index))?;
    // `n // 2 3` is an error in arithmetic, but `n // take two` is a comment.
    let has_prose = !tokens.is_number(marker_index + 1)
        && failure.index <= marker_index + 2
        && tokens.is_value(failure.index);
    let is_comment = tokens.get_text(marker_index) == "/" || failure.index == marker_index || has_prose;
    (is_comment && failure.parses_after_replacement(marker_index..tokens.len(), ""))
        .then(|| make_comment_marker_error(tokens, marker_index))
}

pub(super) fn opens_comment(tokens: TokenSlice, index: usize) -> bool {
    tokens.get_text(index) == "//"
        || (tokens.get_text(index) == "/" && tokens.get_text(index + 1).starts_with('*'))
}

pub(super) fn make_comment_marker_error(tokens: TokenSlice, index: usize) -> Diagnostic {
    let token_range = index..index + if tokens.get_text(index) == "//" { 1 } else { 2 };
    make_replacement_error(tokens, token_range, "#", message!("foreign-comment"))
}

/// Reports an unclosed string or an unknown character.
pub(super) fn diagnose_invalid_token(failure: &ParseFailure) -> Option<Diagnostic> {
    let lexeme = failure.tokens.lexemes.get(failure.index)?;
    match lexeme.kind {
        TokenKind::String if lexeme.get_string_value().is_none() => {
            Some(failure.make_error(message!("unclosed-string")).with_help(message!("unclosed-string-help")))
        }
        TokenKind::Unknown => Some(
            diagnose_foreign_operator(failure)
                .unwrap_or_else(|| make_unknown_character_error(lexeme.text, lexeme.span)),
        ),
        _ => None,
    }
}

pub(super) fn make_unknown_character_error(text: &str, span: Span) -> Diagnostic {
    let character = text.chars().next().unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(character));
    let message = match character {
        '`' => message!("unknown-backquote"),
        _ if character.is_ascii_graphic() => message!("unknown-ascii-character", character),
        _ if character.is_control() => message!("unknown-control-character", code),
        _ => message!("unknown-character", character, code),
    };
    let error = make_syntax_error(span, message);
    match character {
        '\\' => error.with_help(message!("backslash-help")),
        '?' => error.with_help(message!("question-mark-help")),
        '\u{fffd}' => error.with_help(message!("replacement-character-help")),
        '⇒' => error.with_help(message!("answer-arrow-help")),
        '√' => error.with_help(message!("square-root-help")),
        _ => error,
    }
}
