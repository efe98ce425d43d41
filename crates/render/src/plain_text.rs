//! Text processing that all formats share: control characters, widths, code spans and line wrapping.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// Replaces control whitespace with a space, and other control and bidirectional characters with `\u{...}`.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control_character) {
        return text.into();
    }
    let escaped = text.chars().map(|character| match character {
        _ if !is_control_character(character) => character.to_string(),
        _ if character.is_whitespace() => " ".to_owned(),
        _ => character.escape_unicode().to_string(),
    });
    escaped.collect::<String>().into()
}

fn is_control_character(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Returns the width of `text` in terminal columns, after [`escape_controls`].
pub(crate) fn measure_width(text: &str) -> usize {
    escape_controls(text).width()
}

pub(crate) fn measure_max_width<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| measure_width(text)).max().unwrap_or(0)
}

pub(crate) enum Segment<'a> {
    Text(&'a str),
    Code(&'a str),
}

/// Splits `prose` at pairs of backticks. An unpaired backtick is ordinary text.
pub(crate) fn split_segments(mut prose: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    while let Some((text, (code, rest))) =
        prose.split_once('`').and_then(|(text, rest)| Some((text, rest.split_once('`')?)))
    {
        segments.push(Segment::Text(text));
        if !code.is_empty() {
            segments.push(Segment::Code(code));
        }
        prose = rest;
    }
    segments.push(Segment::Text(prose));
    segments
}

const NO_BREAK_SPACE: &str = "\u{a0}";

/// Replaces the spaces in short parentheses, such as the position `(7, 10)`, with `NO_BREAK_SPACE`.
fn protect_brackets(text: &str) -> String {
    const MAX_PROTECTED_BYTES: usize = 24;
    let protect = |segment: &str| match segment.split_once(')') {
        Some((inside, rest)) if inside.len() <= MAX_PROTECTED_BYTES => {
            format!("{}){rest}", inside.replace(' ', NO_BREAK_SPACE))
        }
        _ => segment.to_owned(),
    };
    text.split_inclusive('(').map(protect).collect()
}

/// Wraps `prose` to `columns`, after [`escape_controls`]. A code span is formatted by `format_code`, and is broken
/// only if it is wider than half a line.
pub(crate) fn wrap_prose(prose: &str, columns: usize, format_code: impl Fn(&str) -> String) -> Vec<String> {
    let formatted: String = split_segments(&escape_controls(prose))
        .into_iter()
        .map(|segment| match segment {
            Segment::Text(text) => protect_brackets(text),
            Segment::Code(text) if text.width() > columns / 2 => format_code(text),
            Segment::Code(text) => format_code(&text.replace(' ', NO_BREAK_SPACE)),
        })
        .collect();
    let options = textwrap::Options::new(columns)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&formatted, options).iter().map(|line| line.replace(NO_BREAK_SPACE, " ")).collect()
}

/// Returns whether `text` is a decimal number, with an optional sign and percent sign.
pub(crate) fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits = digits.strip_suffix('%').unwrap_or(digits);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|character| character.is_ascii_digit() || matches!(character, '.' | ','))
}
