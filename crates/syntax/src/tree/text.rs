//! Strings.

use gamespec_diagnostic::Span;

use super::expr::Expr;

/// A string or an f-string, without its quotes. The only escapes are `{{` and `}}` in an f-string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// No two literals are adjacent.
    pub parts: Vec<TextPart>,
    /// Includes the quotes and the `f`.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextPart {
    Literal(String),
    /// `{EXPR}`
    Placeholder(Expr),
}

impl Text {
    pub fn from_literal(value: &str, span: Span) -> Self {
        Self { parts: vec![TextPart::Literal(value.to_owned())], span }
    }

    /// Returns the value, or `None` if there is a placeholder.
    pub fn as_literal(&self) -> Option<&str> {
        match &self.parts[..] {
            [] => Some(""),
            [TextPart::Literal(value)] => Some(value),
            _ => None,
        }
    }

    /// Returns the expressions of the placeholders.
    pub fn list_exprs(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().filter_map(|part| match part {
            TextPart::Literal(_) => None,
            TextPart::Placeholder(expr) => Some(expr),
        })
    }
}
