//! Encodings, line endings and Unicode input.

use gamespec_syntax::{RESERVED_WORDS, TokenKind, parse_expr, tokenize};

use crate::support::{TOUR, apply_fix, format_without_spans, parse};

#[test]
fn encoding_and_line_endings_do_not_change_the_tree() {
    let clean = format_without_spans(&parse(TOUR));
    for (name, text) in [
        ("BOM", format!("\u{feff}{TOUR}")),
        ("CRLF", TOUR.replace('\n', "\r\n")),
        ("CR", TOUR.replace('\n', "\r")),
        ("no final line break", TOUR.trim_end().to_owned()),
        ("blank lines", TOUR.replace('\n', " \n\n")),
        ("indented", TOUR.replace('\n', "\n\t")),
        ("odd spaces", TOUR.replace(' ', "\u{a0}\u{2009}\u{200b}")),
        (
            "pasted signs",
            TOUR.replace("<=", "⩽")
                .replace(">=", "≥")
                .replace("!=", "≠")
                .replace("->", "→")
                .replace('-', "–"),
        ),
        ("curly quotes", TOUR.replace("\"19\"", "“19”").replace("\"0.137\"", "«0.137»")),
    ] {
        assert_eq!(format_without_spans(&parse(&text)), clean, "{name}");
    }
}

#[test]
fn unicode_operators_combine_with_ascii_ones() {
    assert_eq!(
        format_without_spans(&parse("move n −= a·b; n ×= 2")),
        format_without_spans(&parse("move n -= a*b; n *= 2"))
    );
}

#[test]
fn names_are_normalised() {
    assert_eq!(
        format_without_spans(&parse("state и\u{306}, қазақ")),
        format_without_spans(&parse("state й, қазақ"))
    );
}

#[test]
fn the_grammar_and_the_lexer_reserve_the_same_words() {
    for word in RESERVED_WORDS {
        assert!(parse_expr(&format!("p.{word}")).is_err(), "{word}");
        assert!(parse_expr(&format!("p.{word}_1")).is_ok(), "{word}");
    }
}

#[test]
fn broken_text_has_tokens() {
    use TokenKind::*;
    let text = "\u{feff}ask \"a#\": ход≤1..2.5% if 🙂 # c\r\n\"open";
    let found: Vec<_> = tokenize(text).into_iter().map(|token| (token.kind, &text[token.span])).collect();
    let expected = [
        (Name, "ask"),
        (String, "\"a#\""),
        (Punctuation, ":"),
        (Name, "ход"),
        (Punctuation, "≤"),
        (Number, "1"),
        (Punctuation, ".."),
        (Number, "2.5%"),
        (Keyword, "if"),
        (Unknown, "🙂"),
        (Comment, "# c"),
        (String, "\"open"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_unicode_line_break_in_a_comment_is_an_error() {
    for foreign in ['\u{b}', '\u{85}', '\u{2028}', '\u{2029}'] {
        let text = format!("move n -= 1 # one{foreign}move n -= 2");
        let errors = parse(&text).diagnostics;
        assert_eq!(errors.len(), 1);
        assert_eq!(apply_fix(&text, &errors[0].fixes[0]), "move n -= 1 # one\nmove n -= 2");
        assert_eq!(parse(&format!("move n -= 1 # one{foreign}\n")).diagnostics, []);
    }
}

#[test]
fn the_placeholders_of_an_f_string_are_tokens() {
    let text = "f«а {{ {T}{g(1)} }}» f \"{T}\"";
    let found: Vec<_> = tokenize(text).into_iter().map(|token| &text[token.span]).collect();
    assert_eq!(found, ["f«а {{ ", "{", "T", "}", "{", "g", "(", "1", ")", "}", " }}»", "f", "\"{T}\""]);
}

#[test]
fn the_formatter_keeps_strings_unchanged() {
    assert_eq!(
        crate::support::format(
            "text  f\"a  { T×2 }\"\nmove add(k in 1..2)f\"+{k}\"when k<n:n+=k\nmove\"x\":n*=2"
        ),
        "text f\"a  { T×2 }\"\nmove add(k in 1..2) f\"+{k}\" when k < n: n += k\nmove \"x\": n *= 2\n"
    );
}
