//! Errors in the notation of numbers and ranges.

use gamespec_diagnostic::{Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::failure::ParseFailure;
use super::fixes::{add_insertion_fix, make_replacement_error, truncate_text};
use crate::error::make_syntax_error;
use crate::token_slice::TokenSlice;

pub(super) fn diagnose_number(failure: &ParseFailure) -> Option<Diagnostic> {
    let (tokens, index) = (failure.tokens, failure.index);
    let before = index.wrapping_sub(1);
    let is_adjacent = tokens.is_adjacent_to_previous(index);
    match failure.get_token() {
        // `state a, b = 7,10` is reported by `diagnose_field_list`.
        "," if failure.get_keyword() != "state" || tokens.get_text(2) != "," => {
            diagnose_comma_in_number(tokens, index)
        }
        "." if failure.expects_value()
            && tokens.is_integer(index + 1)
            && tokens.is_adjacent_to_previous(index + 1) =>
        {
            let number = format!("0.{}", tokens.get_text(index + 1));
            Some(make_replacement_error(tokens, index..index + 2, &number, message!("leading-dot", number)))
        }
        _ if failure.get_previous_token() == "."
            && tokens.is_number(before.wrapping_sub(1))
            && !tokens.is_number(index) =>
        {
            failure.try_replacement(before..index, "", message!("trailing-dot"))
        }
        "" | ","
            if failure.get_previous_token() == "%"
                && failure.rule == Rule::generic
                && tokens.is_number(index - 2) =>
        {
            let percent = format!("{}%", tokens.get_text(index - 2));
            failure.try_replacement(index - 2..index, &percent, message!("spaced-percent"))
        }
        _ if !tokens.is_number(before) => None,
        found if is_adjacent && tokens.is_name(index) => diagnose_number_notation(failure).or_else(|| {
            if failure.expects(Rule::infix) {
                Some(make_implicit_product_error(failure, found))
            } else {
                None
            }
        }),
        "(" if failure.expects(Rule::infix) => Some(make_implicit_product_error(failure, "(...)")),
        _ if is_digit_group(tokens, index) && !matches!(failure.get_keyword(), "position" | "start") => {
            diagnose_digit_groups(tokens, before, 1, "space")
        }
        _ => None,
    }
}

fn make_implicit_product_error(failure: &ParseFailure, factor: &str) -> Diagnostic {
    let (number, factor) = (truncate_text(failure.get_previous_token()), truncate_text(factor));
    let span = failure.tokens.get_range_span(failure.index - 1..failure.index + 1);
    add_insertion_fix(
        make_syntax_error(span, message!("implicit-product", number, factor)),
        failure.tokens,
        failure.index,
        "*",
    )
}

/// Reports exponent, hexadecimal and binary notation: `1e6`, `0x1F`, `0b101`.
fn diagnose_number_notation(failure: &ParseFailure) -> Option<Diagnostic> {
    let (marker, digits) = failure.get_token().split_at_checked(1)?;
    let parse_in_base =
        |base| i64::from_str_radix(&digits.replace('_', ""), base).ok().map(|value| value.to_string());
    let replacement = match (failure.get_previous_token(), marker) {
        ("0", "x") => parse_in_base(16)?,
        ("0", "b") => parse_in_base(2)?,
        ("1", "e" | "E") => format!("10**{}", parse_in_base(10)?),
        (factor, "e" | "E") => format!("({factor} * 10**{})", parse_in_base(10)?),
        _ => return None,
    };
    let token_range = failure.index - 1..failure.index + 1;
    let message = message!(
        "number-notation",
        text = truncate_text(failure.tokens.get_source_text(token_range.clone())),
        replacement = truncate_text(&replacement)
    );
    Some(make_replacement_error(failure.tokens, token_range, &replacement, message))
}

/// Reports a decimal comma (`0,5`) or a thousands separator (`1,000,000`) at the token index `comma`.
pub(crate) fn diagnose_comma_in_number(tokens: TokenSlice, comma: usize) -> Option<Diagnostic> {
    let first = comma.checked_sub(1)?;
    let is_inside = tokens.is_adjacent_to_previous(comma) && tokens.is_adjacent_to_previous(comma + 1);
    if !is_inside
        || !tokens.is_integer(first)
        || !tokens.is_number(comma + 1)
        || tokens.get_text(comma + 1).contains('.')
    {
        return None;
    }
    let is_grouped = tokens.get_text(comma + 1) == "000"
        || (tokens.get_text(comma + 2) == "," && is_digit_group(tokens, comma + 3));
    if is_grouped
        && tokens.get_text(first) != "0"
        && let Some(error) = diagnose_digit_groups(tokens, first, 2, "comma")
    {
        return Some(error);
    }
    let number = format!("{}.{}", tokens.get_text(first), tokens.get_text(comma + 1));
    let message = message!("decimal-comma", number = truncate_text(&number));
    Some(make_replacement_error(tokens, first..comma + 2, &number, message))
}

fn is_digit_group(tokens: TokenSlice, index: usize) -> bool {
    tokens.is_integer(index) && tokens.get_text(index).len() == 3
}

/// Reports a number whose digit groups are every `step`th token from `first`. `separator` is `comma` or
/// `space`.
fn diagnose_digit_groups(
    tokens: TokenSlice,
    first: usize,
    step: usize,
    separator: &str,
) -> Option<Diagnostic> {
    let is_joined =
        |index: &usize| is_digit_group(tokens, *index) && (step == 1 || tokens.get_text(index - 1) == ",");
    let last = (first + step..).step_by(step).take_while(is_joined).last()?;
    let number =
        (first..=last).step_by(step).map(|index| tokens.get_text(index)).collect::<Vec<_>>().join("_");
    let message = message!("digit-separator", separator, number = truncate_text(&number));
    (tokens.get_text(first).len() <= 3)
        .then(|| make_replacement_error(tokens, first..last + 1, &number, message))
}

pub(crate) fn make_range_step_error(span: Span) -> Diagnostic {
    make_syntax_error(span, message!("range-step")).with_help(message!("range-step-help"))
}
