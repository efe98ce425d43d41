use std::sync::Arc;

use gamespec_diagnostic::{Diagnostic, Message, Offset, Span};
use gamespec_model::QuestionKind;
use gamespec_plugin::{Answer, Report};

/// How much solving a request may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Never waits for a solver.
    Static,
    /// Cached results, and those that a small budget proves. Exceeding that budget is not reported.
    Quick,
    /// Waits for the whole solve.
    Full,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileResults {
    pub blocks: Vec<BlockResults>,
    /// From syntax, types and solvers, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub status: Status,
    /// Whether a later stage may know more. Never true of [`Stage::Full`].
    pub provisional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BlockResults {
    pub kind: String,
    /// Empty when a broken header gives none.
    pub name: String,
    pub span: Span,
    /// Whether it is a game without errors that has no start.
    pub lacks_start: bool,
    /// What the number counts in a label among the answers.
    pub label_unit: gamespec_model::LabelUnit,
    /// The paragraphs of the `text` statements that have no error.
    pub texts: Vec<String>,
    /// `None` when the block has errors or faulty rules, or is not solved at this stage.
    /// Its findings are among the file's diagnostics.
    pub report: Option<Arc<Report>>,
    /// The `ask` and `assert` statements that parse, in source order.
    pub questions: Vec<QuestionResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QuestionResult {
    pub kind: QuestionKind,
    /// The `19` of `ask "19": ...`, or the value of an f-string there.
    pub title: Option<String>,
    /// The whole statement.
    pub span: Span,
    /// The expression alone.
    pub expression: Span,
    /// `None` if the question or its block has errors, or it is not solved at this stage. Its findings are among
    /// the file's diagnostics.
    pub answer: Option<Arc<Answer>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The results are provisional, and have no error so far.
    Solving,
    Solved,
    /// There is no error, but a limit left a result unknown.
    OverLimit,
    /// There is no error, but a graph has an undeclared position.
    Incomplete,
    Errors,
}

/// Selects one block of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockSelector<'a> {
    /// The block that [`Settings::game`](crate::Settings::game) names, or else the first.
    Default,
    Named(&'a str),
    /// The block in which this offset lies.
    At(Offset),
}

/// Why a request about a block fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RequestError {
    /// The request is invalid: for example, it names an unknown block, or its position does not parse.
    Request { message: Message, help: Vec<Message> },
    /// The file has errors, or no solver supports the request for it. Never empty.
    File(Vec<Diagnostic>),
}

impl RequestError {
    pub(crate) fn from_message(message: impl Into<Message>) -> Self {
        Self::Request { message: message.into(), help: Vec::new() }
    }
}

/// The progress of a long solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    pub block: &'a str,
    pub position_count: u64,
}
