//! Unicode line breaks, which neither editors nor the lexer treat as the end of a line.

use gamespec_diagnostic::{Diagnostic, Edit, Fix, Span, message};

use crate::error::make_syntax_error;
use crate::lexer::{TokenKind, scan_lexemes, to_offset};

const UNICODE_LINE_BREAKS: [char; 5] = ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Reports a Unicode line break inside a comment, which would make the statement after it part of the
/// comment.
pub(crate) fn diagnose_hidden_line_break(text: &str) -> Option<Diagnostic> {
    if !text.contains(UNICODE_LINE_BREAKS) {
        return None;
    }
    let span_of = |(offset, found): (usize, &str)| Span::at(to_offset(offset), to_offset(found.len()));
    let hidden =
        scan_lexemes(text).filter(|lexeme| lexeme.kind == TokenKind::Comment).find_map(|comment| {
            Some(
                span_of(comment.text.trim_end().match_indices(UNICODE_LINE_BREAKS).next()?)
                    + comment.span.start(),
            )
        })?;
    let mut error = make_syntax_error(hidden, message!("hidden-line-break"))
        .with_help(message!("hidden-line-break-help"));
    let edits =
        text.match_indices(UNICODE_LINE_BREAKS).map(|found| Edit { span: span_of(found), text: "\n".into() });
    error.fixes.push(Fix { title: message!("fix-line-breaks"), edits: edits.collect() });
    Some(error)
}
