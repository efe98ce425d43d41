//! The result of checking a file.

use std::sync::Arc;

use gamespec_diagnostic::{Diagnostic, Message, Span};
use gamespec_model::{Block, ExprId, Name, Question, QuestionKind};

use crate::source_map::SourceMap;
use crate::suppressions::Suppressions;
use crate::symbol_index::SymbolIndex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckedFile {
    /// One for each block of the tree, in order.
    pub blocks: Vec<CheckedBlock>,
    /// Sorted by start offset, without the parser's diagnostics and without suppressed warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// A usage error for each override that names no constant or has an invalid value.
    pub override_errors: Vec<Message>,
    pub suppressions: Suppressions,
    pub index: SymbolIndex,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedBlock {
    /// The keyword of the header.
    pub kind: &'static str,
    /// `None` when a broken header gives none. A second block of the same name has no model.
    pub name: Option<Name>,
    pub span: Span,
    /// `None` if the header or a rule has an error, or a `->` move leads to a game without a model.
    pub model: Option<Arc<Block>>,
    /// The paragraphs of the `text` statements that have no error.
    pub texts: Vec<String>,
    pub questions: Vec<CheckedQuestion>,
    pub map: SourceMap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedQuestion {
    pub kind: QuestionKind,
    /// The `"19"` of `ask "19": ...`, or the value of an f-string there. `None` if that has an error.
    pub title: Option<String>,
    /// The whole statement.
    pub span: Span,
    /// The expression of the statement.
    pub body: Span,
    /// `None` if it has an error or uses a declaration that has one. It may refer to a game without a model.
    pub model: Option<Arc<Question>>,
    /// By [`ExprId`] of [`ExprOwner::Program`]. Some may lie in a `def`.
    pub sites: Vec<Span>,
}

impl CheckedQuestion {
    pub fn get_expr_span(&self, site: ExprId) -> Span {
        self.sites.get(site.0 as usize).copied().unwrap_or(self.body)
    }
}
