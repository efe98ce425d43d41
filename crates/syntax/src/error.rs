//! The error type of the parser.

use gamespec_diagnostic::{Code, Diagnostic, Message, Span};

/// Boxed, to keep the frames of the recursive functions small.
pub(crate) type ParseResult<T> = Result<T, Box<Diagnostic>>;

pub(crate) fn make_syntax_error(span: Span, message: Message) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, message)
}
