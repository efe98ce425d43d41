//! Numbers.

use std::ops::Range;

use gamespec_diagnostic::{Code, Diagnostic, message};

use super::TreeBuilder;
use crate::error::ParseResult;
use crate::recovery;
use crate::tree::{Decimal, ExprKind};

/// `10**38` is the largest power of ten in an `i128`.
const MAX_SCALE: usize = 38;

impl TreeBuilder<'_> {
    pub(super) fn lower_number(&self, index: usize) -> ParseResult<ExprKind> {
        if self.tokens.is_integer(index) {
            return self.lower_integer(index..index + 1).map(ExprKind::Int);
        }
        let text = self.tokens.get_text(index).replace('_', "");
        let is_percent = text.ends_with('%');
        let text = text.trim_end_matches('%');
        let (integer_part, fraction) = text.split_once('.').unwrap_or((text, ""));
        let scale = fraction.len() + if is_percent { 2 } else { 0 };
        match format!("{integer_part}{fraction}").parse() {
            Ok(digits) if scale <= MAX_SCALE => {
                Ok(ExprKind::Decimal(Decimal { digits, scale: scale as u32, is_percent }))
            }
            _ => {
                let error = Diagnostic::new(
                    Code::Overflow,
                    self.tokens.get_token_span(index),
                    message!("too-many-digits"),
                );
                Err(error.with_help(message!("too-many-digits-help", limit = MAX_SCALE)).into())
            }
        }
    }

    /// Parses the tokens in `token_range`: digits, with an optional minus sign before them.
    pub(super) fn lower_integer(&self, token_range: Range<usize>) -> ParseResult<i64> {
        let mut digits = self.tokens.get_text(token_range.end - 1).bytes().filter(u8::is_ascii_digit);
        let sign = if token_range.len() > 1 { -1 } else { 1 };
        let push = |value: i64, digit: u8| value.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'));
        digits.try_fold(0, push).ok_or_else(|| {
            Diagnostic::new(
                Code::Overflow,
                self.tokens.get_range_span(token_range),
                message!("integer-too-large"),
            )
            .with_help(message!("integer-too-large-help", min = i64::MIN, max = i64::MAX))
            .into()
        })
    }

    /// Rejects `0,5` and `1,000,000` where they would parse as several values. `commas` holds token indices.
    pub(super) fn check_commas(&self, commas: &[usize]) -> ParseResult<()> {
        let is_in_value_list = |comma: usize| {
            let is_more = |index: usize| {
                self.tokens.get_text(index) == "," && self.tokens.is_adjacent_to_previous(index + 1)
            };
            let are_digit_groups =
                [comma + 1, comma + 3].iter().all(|index| self.tokens.get_text(*index).len() == 3);
            is_more(comma.wrapping_sub(2)) || (is_more(comma + 2) && !are_digit_groups)
        };
        let mut candidates = commas
            .iter()
            .filter(|comma| !is_in_value_list(**comma) && self.tokens.get_text_before(**comma - 1) != "in");
        match candidates.find_map(|comma| recovery::diagnose_comma_in_number(self.tokens, *comma)) {
            Some(error) => Err(error.with_help(message!("comma-in-number-help")).into()),
            None => Ok(()),
        }
    }
}
