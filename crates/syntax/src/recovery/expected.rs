//! The generic errors for a missing or unexpected token.

use gamespec_diagnostic::{Diagnostic, Message, message};
use gamespec_grammar::Rule;

use super::failure::ParseFailure;
use super::fixes::truncate_text;
use crate::lexer::TokenKind;
use crate::token_slice::is_closing_bracket;

pub(super) fn diagnose_punctuation(failure: &ParseFailure) -> Option<Diagnostic> {
    if failure.is_at_end() && !(failure.get_previous_token() == ":" && failure.get_keyword() == "move") {
        let last = failure.get_previous_token();
        let message = message!("nothing-follows", token = last);
        return matches!(last, ";" | "," | ":" | ".")
            .then(|| failure.try_replacement(failure.index - 1..failure.index, "", message))?;
    }
    let (previous, found) = (truncate_text(failure.get_previous_token()), truncate_text(failure.get_token()));
    if failure.tokens.get_kind(failure.index) == Some(TokenKind::Punctuation)
        && failure.get_token() == failure.get_previous_token()
    {
        return failure.try_replacement(failure.get_token_range(), "", message!("repeated-token", found));
    }
    let insertion_error = list_insertion_candidates(failure).find_map(|symbol| {
        failure.try_insertion(
            failure.index,
            symbol,
            message!("missing-between", token = symbol, previous, found),
        )
    });
    insertion_error.or_else(|| match failure.get_token() {
        "." | ";" | ":" if failure.index + 1 == failure.tokens.len() => {
            failure.try_replacement(failure.get_token_range(), "", message!("trailing-punctuation", found))
        }
        ";" => [",", ":"].into_iter().find_map(|symbol| {
            failure.try_replacement(
                failure.get_token_range(),
                symbol,
                message!("expected-instead", expected = format!("`{symbol}`"), found),
            )
        }),
        "," | "then" | "=>" | "->" if failure.expects(Rule::colon) => failure.try_replacement(
            failure.get_token_range(),
            ":",
            message!("expected-instead", expected = "`:`", found),
        ),
        _ => None,
    })
}

/// Returns the tokens that are likely to be missing, most likely first. Others would also parse.
fn list_insertion_candidates(failure: &ParseFailure) -> impl Iterator<Item = &'static str> {
    let (tokens, index) = (failure.tokens, failure.index);
    let is_product = is_closing_bracket(failure.get_previous_token())
        && (tokens.is_adjacent_to_previous(index) || failure.get_token() == "(");
    let allows_comma = !matches!(failure.get_keyword(), "ask" | "const" | "def" | "move")
        || tokens.list_bracket_depths().nth(index) > Some(0);
    let is_range = failure.get_token() == "{" || tokens.get_text(index + 1) == "..";
    [
        (":", failure.expects(Rule::colon)),
        ("*", failure.expects(Rule::infix) && is_product),
        ("in", failure.expects(Rule::kw_in) && (is_range || failure.get_keyword() != "state")),
        ("=", failure.expects(Rule::equals) && (failure.get_keyword() != "state" || !tokens.is_name(index))),
        (",", failure.expects(Rule::comma) && allows_comma),
    ]
    .into_iter()
    .filter_map(|(symbol, is_likely)| is_likely.then_some(symbol))
}

pub(super) fn make_fallback_error(failure: &ParseFailure) -> Diagnostic {
    let (previous, found) = (truncate_text(failure.get_previous_token()), truncate_text(failure.get_token()));
    if failure.tokens.get_kind(failure.index) == Some(TokenKind::String) && failure.expects_value() {
        return failure.make_error(message!("string-as-value")).with_help(message!("string-as-value-help"));
    }
    let error = failure.make_error(match describe_expected(failure) {
        Some(expected) if failure.is_at_end() => message!("missing-after", expected, previous),
        Some(expected) => message!("expected-instead", expected, found),
        None if failure.is_at_end() => message!("unfinished-statement", previous),
        None if failure.tokens.is_value(failure.index) && failure.expects(Rule::infix) => {
            message!("missing-operator", previous, found)
        }
        None => message!("unexpected-token", found),
    });
    match get_help(failure) {
        Some(help) => error.with_help(help),
        None => error,
    }
}

fn describe_expected(failure: &ParseFailure) -> Option<Message> {
    use Rule::*;
    let expects_any = |rules: &[Rule]| rules.iter().any(|rule| failure.expects(*rule));
    Some(if failure.expects_value() {
        message!("expected-value")
    } else if expects_any(&[effects, effect]) {
        message!("expected-effect")
    } else if expects_any(&[name, target, patterns, param]) {
        message!("expected-name")
    } else if failure.expects(node) {
        message!("expected-node")
    } else if failure.expects(kw_else) {
        "`else`".into()
    } else if failure.expects(kw_play) {
        message!("expected-strategy-kind")
    } else if failure.expects(kw_in) && !failure.expects(infix) {
        "`in`".into()
    } else {
        return None;
    })
}

fn get_help(failure: &ParseFailure) -> Option<Message> {
    let help = match failure.get_token() {
        "if" if failure.expects_value() => message!("conditional-help"),
        "|" if failure.expects_value() => message!("absolute-value-help"),
        "stuck" => message!("stuck-help"),
        "for" if failure.get_keyword() != "move" => {
            message!("generator-help")
        }
        _ if failure.expects(Rule::kw_else) => message!("conditional-help"),
        _ => {
            return get_example(failure.get_keyword())
                .map(|example| message!("statement-example-help", example));
        }
    };
    Some(help)
}

fn get_example(keyword: &str) -> Option<Message> {
    Some(match keyword {
        "const" => "const T = 77".into(),
        "def" => message!("example-def"),
        "ask" => "ask winning(7)".into(),
        "assert" => "assert losing(6)".into(),
        "text" => message!("example-text"),
        "players" => message!("example-players"),
        "state" => "state a, b in 0..100".into(),
        "start" => "start (7, 10)".into(),
        "move" => message!("example-move"),
        "end" => "end when n >= 20: last_mover wins".into(),
        "limit" => "limit 1_000_000".into(),
        "position" => "position A -> B, C".into(),
        "strategy" => message!("example-strategy"),
        _ => return None,
    })
}
