//! The results of editor requests. As in a [`Shape`], text is plain, with code between backticks.

use gamespec_diagnostic::{Code, Diagnostic, Edit, Message, Offset, Severity, Span};
use gamespec_plugin::Shape;

#[derive(Clone, Debug, PartialEq)]
pub struct InlayHint {
    /// The end of the statement, before any comment.
    pub offset: Offset,
    pub text: Message,
    pub tooltip: Vec<Shape>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Documentation {
    /// A declaration or a signature, as source code.
    pub code: Option<Message>,
    pub body: Vec<Shape>,
    /// Source code.
    pub example: Option<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    pub span: Span,
    pub documentation: Documentation,
    /// Whether `documentation` omits solver results that need a later [`Stage`](crate::Stage).
    pub lacks_results: bool,
}

/// The kind of entity that a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolKind {
    Block,
    Constant,
    /// A `def`, or a built-in function.
    Function,
    Field,
    Move,
    Player,
    /// A name from `{...}`, a solver's symbol, or the name of a solver's statement.
    Symbol,
    /// A position of a graph.
    Position,
    Strategy,
    Parameter,
    /// A loop variable, a `let`, or a built-in name such as `to_move`.
    Variable,
    /// `W2`
    Label,
    Keyword,
    /// In an outline: a statement that declares no name, such as `ask` or `start`.
    Statement,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completions {
    /// The word that an item replaces, including its part after the cursor. It may be empty.
    pub span: Span,
    /// The likeliest first. They depend on the typed word, but the client must still filter them by it.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub label: String,
    /// `None` for the item that leaves the typed word unchanged.
    pub kind: Option<SymbolKind>,
    /// The text to insert if `snippet` is `None` or unsupported.
    pub plain_text: String,
    /// Text with `${1:placeholders}` and `$0`.
    pub snippet: Option<String>,
    pub documentation: Documentation,
}

impl Completion {
    /// Returns an item that inserts `label`.
    pub(crate) fn new(label: &str, kind: Option<SymbolKind>, documentation: Documentation) -> Self {
        Self { label: label.into(), kind, plain_text: label.into(), snippet: None, documentation }
    }
}

/// Its label is `prefix`, then `parameters` separated by commas, then `suffix`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub prefix: Message,
    pub parameters: Vec<Message>,
    pub suffix: Message,
    pub active_parameter: Option<usize>,
    pub description: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub span: Span,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Declaration,
    Read,
    Write,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    /// Never empty.
    pub name: String,
    pub detail: String,
    pub kind: SymbolKind,
    pub span: Span,
    /// Lies within `span`.
    pub name_span: Span,
    pub children: Vec<OutlineItem>,
}

/// A range of at least two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    pub span: Span,
    pub is_comment: bool,
}

/// A name or keyword, so always within one line. The client's grammar highlights all other tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    pub span: Span,
    pub kind: SymbolKind,
    pub is_declaration: bool,
    pub is_built_in: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeAction {
    pub title: Message,
    pub edits: Vec<Edit>,
    /// The diagnostic that it fixes; `None` for a rewrite.
    pub fixes: Option<Diagnostic>,
    /// Whether it is the only fix of its diagnostic.
    pub is_preferred: bool,
}

/// A link that opens the panel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeLens {
    pub span: Span,
    pub block: String,
    /// The start, as text for [`Snapshot::parse_position`](crate::Snapshot::parse_position), if the line has
    /// exactly one.
    pub position: Option<String>,
    pub kind: LensKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensKind {
    Table,
    Tree,
    Play,
    /// At the header of a block that is not a game.
    Picture,
}

/// Returns whether an editor should fade the span of `diagnostic`.
pub fn is_unnecessary(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, Code::UnreachablePosition | Code::UnusedRule)
        && diagnostic.severity == Severity::Warning
}
