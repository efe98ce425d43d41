//! Names.

use gamespec_diagnostic::Span;

/// An identifier in Unicode normal form C.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}
