//! The lexer.

use gamespec_diagnostic::{Offset, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::keywords::RESERVED_WORDS;
use crate::limits::MAX_FILE_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// Includes its quotes. An unclosed string runs to the end of its line. In an f-string, it is the text before,
    /// between or after the placeholders, whose braces and contents are separate tokens.
    String,
    /// Includes its percent sign, if it has one.
    Number,
    /// Statement keywords are also names; see [`Statement::keyword_span`](crate::Statement::keyword_span).
    Name,
    /// One of the [`RESERVED_WORDS`].
    Keyword,
    /// An operator, a bracket or punctuation.
    Punctuation,
    /// A character that is not part of the language.
    Unknown,
}

/// Splits any `text` into tokens, skipping whitespace. Returns none if it is larger than [`MAX_FILE_BYTES`].
pub fn tokenize(text: &str) -> Vec<Token> {
    if text.len() > MAX_FILE_BYTES {
        return Vec::new();
    }
    let mut tokens = Vec::new();
    for_each_token(text, |token| tokens.push(token));
    tokens
}

/// Visits the tokens of `text` in order, including those in the placeholders of f-strings.
pub(crate) fn for_each_token(text: &str, mut visit: impl FnMut(Token)) {
    for lexeme in scan_lexemes(text) {
        let mut start = lexeme.span.start();
        for segment in lexeme.split_f_string() {
            let Segment::Placeholder(span) = segment else { continue };
            if start < span.start() {
                visit(Token { kind: TokenKind::String, span: Span::new(start, span.start()) });
            }
            let make_brace =
                |start| Token { kind: TokenKind::Punctuation, span: Span::at(start, to_offset(1)) };
            visit(make_brace(span.start()));
            lexeme.scan_placeholder(span).for_each(|Lexeme { kind, span, .. }| visit(Token { kind, span }));
            visit(make_brace(span.end() - to_offset(1)));
            start = span.end();
        }
        visit(Token { kind: lexeme.kind, span: Span::new(start, lexeme.span.end()) });
    }
}

/// A token with its normalized text and its indentation. A whole f-string is one lexeme.
#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) span: Span,
    /// The source text, or the ASCII form of a Unicode operator.
    pub(crate) text: &'a str,
    /// For the first token of a line, the number of spaces before it.
    pub(crate) indent: Option<u16>,
}

impl<'a> Lexeme<'a> {
    /// Returns the contents of a string token, or `None` if it is unclosed.
    pub(crate) fn get_string_value(&self) -> Option<&'a str> {
        let mut chars = self.text.strip_prefix('f').unwrap_or(self.text).chars();
        let closing_quotes = get_closing_quotes(chars.next()?)?;
        chars.as_str().strip_suffix(closing_quotes)
    }

    pub(crate) fn is_f_string(&self) -> bool {
        self.kind == TokenKind::String && self.text.starts_with('f')
    }

    /// Returns the segments of a closed f-string, up to its first unmatched brace. Other lexemes have none.
    pub(crate) fn split_f_string(self) -> impl Iterator<Item = Segment<'a>> {
        let mut rest = self.is_f_string().then(|| self.get_string_value()).flatten().unwrap_or_default();
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let closing_quote_length = self.text.chars().next_back()?.len_utf8();
            let start = self.span.end() - to_offset(rest.len() + closing_quote_length);
            let (segment, length) = if rest.starts_with("{{") || rest.starts_with("}}") {
                (Segment::Literal(&rest[..1]), 2)
            } else if !matches!(first, '{' | '}') {
                let length = rest.find(['{', '}']).unwrap_or(rest.len());
                (Segment::Literal(&rest[..length]), length)
            } else if let Some(length) = measure_placeholder(rest) {
                (Segment::Placeholder(Span::at(start, to_offset(length))), length)
            } else {
                (Segment::UnmatchedBrace(Span::at(start, to_offset(1))), rest.len())
            };
            rest = &rest[length..];
            Some(segment)
        })
    }

    /// Returns the lexemes between the braces of the placeholder at `span`, in which `#` begins no comment.
    pub(crate) fn scan_placeholder(self, span: Span) -> impl Iterator<Item = Lexeme<'a>> {
        let contents = Span::new(span.start() + to_offset(1), span.end() - to_offset(1));
        scan_lexemes(&self.text[contents - self.span.start()]).map(move |lexeme| {
            let span = lexeme.span + contents.start();
            match lexeme.kind {
                TokenKind::Comment => Lexeme { kind: TokenKind::Unknown, span, text: "#", indent: None },
                _ => Lexeme { span, indent: None, ..lexeme },
            }
        })
    }
}

/// A part of an f-string.
pub(crate) enum Segment<'a> {
    /// For `{{` or `}}`, one brace.
    Literal(&'a str),
    /// Includes the braces.
    Placeholder(Span),
    UnmatchedBrace(Span),
}

/// Returns the length of the balanced braces at the start of `text`, which begins with a brace.
fn measure_placeholder(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    for (offset, brace) in text.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth.checked_sub(1)? };
        if depth == 0 {
            return Some(offset + 1);
        }
    }
    None
}

/// Each entry precedes its prefixes. Operators of other languages are included so that an error covers the
/// whole operator.
const PUNCTUATION: &[&str] = &[
    ",", "(", ")", "[", "]", "{", "}", ";", "->", "===", "==", "=>", "=<", "=", ":=", ":", "+=", "+", "-=",
    "-", "**=", "**", "*=", "*", "//=", "//", "/=", "/", "%=", "%", "...", "..", ".", "<<=", "<<", "<=",
    "<>", "<", ">>=", ">>", ">=", ">", "!==", "!=", "!", "&&", "&=", "&", "||", "|=", "|", "^=", "^",
];

pub(crate) const LINE_BREAKS: [char; 2] = ['\n', '\r'];

pub(crate) fn scan_lexemes(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut rest = text;
    let mut indent = Some(0u16);
    std::iter::from_fn(move || {
        let first = loop {
            let next = rest.chars().next()?;
            if LINE_BREAKS.contains(&next) {
                indent = Some(0);
            } else if next.is_whitespace() {
                indent = indent.map(|spaces| spaces.saturating_add(1));
            } else if !is_invisible(next) {
                break next;
            }
            rest = &rest[next.len_utf8()..];
        };
        let (kind, length, ascii_form) = match scan_punctuation(rest, first) {
            Some((ascii_form, length)) => (TokenKind::Punctuation, length, Some(ascii_form)),
            None => {
                let (kind, length) = scan_other_token(rest, first);
                (kind, length, None)
            }
        };
        let span = Span::at(to_offset(text.len() - rest.len()), to_offset(length));
        let (source_text, after) = rest.split_at(length);
        rest = after;
        Some(Lexeme { kind, span, text: ascii_form.unwrap_or(source_text), indent: indent.take() })
    })
}

pub(crate) fn to_offset(bytes: usize) -> Offset {
    Offset::try_from(bytes).expect("the size of a file is limited")
}

/// Returns whether `c` is a byte order mark, a soft hyphen, or a zero-width or directional character.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// Returns the ASCII form of the punctuation at the start of `rest`, and its length in the source.
fn scan_punctuation(rest: &str, first: char) -> Option<(&'static str, usize)> {
    if first.is_ascii_alphanumeric() {
        return None;
    }
    if first.is_ascii() {
        return PUNCTUATION
            .iter()
            .find(|symbol| rest.starts_with(**symbol))
            .map(|symbol| (*symbol, symbol.len()));
    }
    let length = first.len_utf8();
    Some(match (first, rest[length..].chars().next()) {
        ('≤' | '⩽', _) => ("<=", length),
        ('≥' | '⩾', _) => (">=", length),
        ('≠', _) => ("!=", length),
        ('→', _) => ("->", length),
        ('…', _) => ("...", length),
        ('×' | '·' | '⋅' | '∙' | '∗', Some('=')) => ("*=", length + 1),
        ('×' | '·' | '⋅' | '∙' | '∗', _) => ("*", length),
        ('−' | '‐'..='—', Some('=')) => ("-=", length + 1),
        ('−' | '‐'..='—', Some('>')) => ("->", length + 1),
        ('−' | '‐'..='—', _) => ("-", length),
        _ => return None,
    })
}

fn scan_other_token(rest: &str, first: char) -> (TokenKind, usize) {
    if first == '#' {
        (TokenKind::Comment, rest.find(LINE_BREAKS).unwrap_or(rest.len()))
    } else if first.is_ascii_digit() {
        (TokenKind::Number, scan_number(rest))
    } else if first == 'f'
        && let Some(closing_quotes) = rest[1..].chars().next().and_then(get_closing_quotes)
    {
        (TokenKind::String, 1 + scan_string(&rest[1..], closing_quotes))
    } else if let Some(identifier) = scan_identifier(rest) {
        (
            if RESERVED_WORDS.contains(&identifier) { TokenKind::Keyword } else { TokenKind::Name },
            identifier.len(),
        )
    } else if let Some(closing_quotes) = get_closing_quotes(first) {
        (TokenKind::String, scan_string(rest, closing_quotes))
    } else {
        (TokenKind::Unknown, first.len_utf8())
    }
}

fn scan_identifier(rest: &str) -> Option<&str> {
    let end = |character: char| !is_xid_continue(character) || character == '·';
    rest.starts_with(|character| is_xid_start(character) || character == '_')
        .then(|| &rest[..rest.find(end).unwrap_or(rest.len())])
}

fn scan_number(rest: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(|b| b.is_ascii_digit() || *b == b'_').count();
    let mut length = digits(rest);
    if let Some(fraction) = rest[length..].strip_prefix('.')
        && fraction.starts_with(|character: char| character.is_ascii_digit())
    {
        length += 1 + digits(fraction);
    }
    match rest[length..].strip_prefix('%') {
        Some(after) if !begins_with_divisor(after) => length + 1,
        _ => length,
    }
}

/// Returns whether a `%` before `after` is the remainder operator and not a percent sign.
fn begins_with_divisor(after: &str) -> bool {
    let is_space = |character: char| {
        (character.is_whitespace() && !LINE_BREAKS.contains(&character)) || is_invisible(character)
    };
    let after = after.trim_start_matches(is_space);
    after.starts_with(|character: char| character.is_ascii_digit() || character == '(')
        || scan_identifier(after).is_some_and(|identifier| !RESERVED_WORDS.contains(&identifier))
}

fn get_closing_quotes(opening_quote: char) -> Option<&'static [char]> {
    match opening_quote {
        '"' | '“' | '”' | '„' => Some(&['"', '“', '”']),
        '\'' | '‘' | '’' => Some(&['\'', '‘', '’']),
        '«' => Some(&['»']),
        _ => None,
    }
}

fn scan_string(rest: &str, closing_quotes: &[char]) -> usize {
    let line = || rest.char_indices().skip(1).take_while(|(_, character)| !LINE_BREAKS.contains(character));
    // Inside ASCII quotes, typographic quotes are part of the text.
    let ascii_quote = rest.chars().next().filter(char::is_ascii);
    let closing_quote = ascii_quote
        .and_then(|quote| line().find(|(_, character)| *character == quote))
        .or_else(|| line().find(|(_, character)| closing_quotes.contains(character)));
    match closing_quote {
        Some((offset, quote)) => offset + quote.len_utf8(),
        None => rest.find(LINE_BREAKS).unwrap_or(rest.len()),
    }
}
