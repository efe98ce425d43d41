//! Parsers for the values of options. An error is the localized description of a valid value.

use std::ops::RangeInclusive;

use bytesize::ByteSize;
use gamespec_diagnostic::message;

use crate::locale::format_message;

const MAX_THREAD_COUNT: usize = 1024;
const MAX_WORKSHEET_VARIANT_COUNT: usize = 1000;

/// A constant, and the values that `--vary` gives it.
#[derive(Clone)]
pub(crate) struct Variation {
    pub(crate) name: String,
    pub(crate) values: RangeInclusive<i64>,
}

pub(super) fn parse_variation(text: &str) -> Result<Variation, String> {
    let variation =
        parse_assignment(text).and_then(|(name, range)| Ok(Variation { name, values: parse_range(&range)? }));
    variation.map_err(|_| format_message(message!("expected-variation")))
}

pub(super) fn parse_assignment(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => Ok((name.into(), value.into())),
        _ => Err(format_message(message!("expected-assignment"))),
    }
}

pub(super) fn parse_position_limit(text: &str) -> Result<u64, String> {
    let count = text.replace('_', "").parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| format_message(message!("expected-position-limit")))
}

pub(super) fn parse_memory_limit(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::mb(1));
    size.map(|size| size.as_u64()).ok_or_else(|| format_message(message!("expected-memory-limit")))
}

pub(super) fn parse_thread_count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREAD_COUNT).contains(count));
    count.ok_or_else(|| format_message(message!("expected-thread-count", limit = MAX_THREAD_COUNT)))
}

pub(super) fn parse_variant_count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_WORKSHEET_VARIANT_COUNT).contains(count));
    count.ok_or_else(|| {
        format_message(message!("expected-variant-count", limit = MAX_WORKSHEET_VARIANT_COUNT))
    })
}

pub(super) fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format_message(message!("expected-seed")))
}

pub(super) fn parse_depth(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| format_message(message!("expected-depth")))
}

/// Parses `LOW..HIGH`, which includes both ends, or a single number.
pub(super) fn parse_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let parse_bound = |bound: &str| bound.trim().replace('_', "").parse().ok();
    let range = parse_bound(low).zip(parse_bound(high)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or_else(|| format_message(message!("expected-range")))
}
