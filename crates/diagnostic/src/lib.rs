//! Diagnostics, their codes, and the localizable messages that all user-visible text is made of.

mod code;
mod line_index;
mod locale;
mod message;
pub mod spelling;

pub use code::{Code, Severity};
pub use line_index::LineIndex;
pub use locale::Locale;
pub use message::{Argument, Catalog, Message, ToArgument};
pub use text_size::{TextRange as Span, TextSize as Offset};

catalog!("messages");

/// A message about one span of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    pub message: Message,
    pub help: Vec<Message>,
    pub fixes: Vec<Fix>,
}

/// A correction that an editor can apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: Message,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<Message>) -> Self {
        let severity = code.severity();
        Self { code, severity, span, message: message.into(), help: Vec::new(), fixes: Vec::new() }
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<Message>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Adds a fix that replaces `span` by `text`.
    #[must_use]
    pub fn with_fix(mut self, title: impl Into<Message>, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push(Fix { title: title.into(), edits: vec![Edit { span, text: text.into() }] });
        self
    }
}
