use gamespec_diagnostic::{Code, Message, Severity, message};
use gamespec_model::{Anchor, BlockAnchor, Fault, QuestionKind, Value};

use crate::{MemorySize, Shape};

/// A solver's results for a block, apart from its questions. It holds no table of positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The positions reachable from the starts, or as many as were explored.
    pub positions: Option<u64>,
    /// Whether the analysis ran to its end.
    pub complete: bool,
    pub starts: Vec<StartReport>,
    /// Further named results for programs to read.
    pub facts: Vec<(&'static str, Value)>,
    /// Printed by `solve` before the answers to the questions.
    pub summary: Vec<Shape>,
    pub hints: Vec<Hint>,
    pub findings: Vec<Finding>,
}

impl MemorySize for Report {
    fn count_bytes(&self) -> usize {
        /// An item with its strings.
        const BYTES_PER_ITEM: usize = 256;
        (self.starts.len() + self.hints.len() + self.findings.len()) * BYTES_PER_ITEM
    }
}

/// The result for one start. `None` means unknown or not applicable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StartReport {
    pub position: String,
    pub label: Option<String>,
    pub plies: Option<u64>,
    pub winning_moves: Option<Vec<String>>,
    /// Further named results for programs to read.
    pub facts: Vec<(&'static str, Value)>,
}

/// A short `text`, with `details` for its tooltip.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub text: Message,
    pub details: Vec<Shape>,
}

/// A note at the end of a statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub anchor: Anchor,
    pub note: Note,
    /// Code actions on that statement.
    pub offers: Vec<QuickFix>,
}

/// A diagnostic before its location is resolved to a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// `None` is the current question, or else the block's header.
    pub location: Option<BlockAnchor>,
    pub message: Message,
    pub help: Vec<Message>,
    pub fixes: Vec<QuickFix>,
}

/// An edit that a solver can offer without seeing the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuickFix {
    /// Adds a statement on a new line after the anchor's statement, or at the end of the block.
    Add { title: Message, after: Option<Anchor>, statement: String },
    /// Replaces the anchor's statement. An empty `statement` deletes it.
    Replace { title: Message, anchor: Anchor, statement: String },
    /// Replaces the name at `anchor` with `text`.
    ReplaceName { title: Message, anchor: Anchor, text: String },
    /// Sets the block's `limit` line, or adds one.
    SetLimit(u64),
}

impl Finding {
    pub fn new(code: Code, anchor: Anchor, message: impl Into<Message>) -> Self {
        Fault::new(code, message).at(anchor).into()
    }

    /// Returns the finding for a question of `kind` whose value is unknown because of `reason`.
    pub fn from_unknown_answer(kind: QuestionKind, reason: Message, help: Vec<Message>) -> Self {
        let fault = match kind {
            QuestionKind::Ask => Fault::new(Code::UnanalysedPosition, message!("answer-unknown", reason)),
            QuestionKind::Assert => Fault::new(Code::UndecidedAssert, message!("claim-undecided", reason)),
        };
        Fault { help, ..fault }.into()
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<Message>) -> Self {
        self.help.push(help.into());
        self
    }

    #[must_use]
    pub fn with_fix(mut self, fix: QuickFix) -> Self {
        self.fixes.push(fix);
        self
    }
}

impl From<Fault> for Finding {
    fn from(Fault { code, message, help, location }: Fault) -> Self {
        Self { code, severity: code.severity(), location, message, help, fixes: Vec::new() }
    }
}
