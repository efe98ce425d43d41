//! The declarations and references of a file, for editor features. A broken statement contributes the names
//! that could be recovered from it.

use gamespec_diagnostic::{Message, Span, message};
use gamespec_model::Name;
use rustc_hash::FxHashSet;

use crate::source_map::Location;
use crate::ty::Ty;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SymbolIndex {
    pub declarations: Vec<Declaration>,
    /// Every resolved use of a name, sorted by offset. Names in declarations are not included.
    pub references: Vec<Reference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub name: Name,
    /// The name in the declaration. Empty for implicit declarations: the block `main`, the default players,
    /// and names in the expansion of a statement such as `octal`.
    pub span: Span,
    /// The whole statement.
    pub statement: Span,
    /// The index of its block.
    pub block: usize,
    /// The scope of a [`Parameter`](DeclarationKind::Parameter) or [`Variable`](DeclarationKind::Variable).
    /// The scope of a block's name is the file, and that of any other name is its block.
    pub scope: Option<Span>,
    /// The name of its type, such as "list of whole numbers"; for a function, of its result. `None` if
    /// unknown.
    pub ty: Option<Message>,
    /// The value of a constant or the default of a field, truncated.
    pub value: Option<String>,
    /// The parameters of a function or a move, or the fields of a game.
    pub parameters: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeclarationKind {
    Block,
    Const,
    Def,
    Field,
    Player,
    /// A name in the set domain of a `state` statement.
    Symbol,
    Move,
    /// A named or numbered position of a graph. One without a `position` statement is declared by its first
    /// reference.
    Position,
    Strategy,
    /// The `NAME:` of a solver statement with this keyword.
    Named(&'static str),
    /// A parameter of a `def` or a move.
    Parameter,
    /// Bound by `for` or `let`.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub span: Span,
    pub to: Referent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// An index into [`SymbolIndex::declarations`].
    Declaration(usize),
    /// One of [`FUNCTIONS`](crate::FUNCTIONS) or [`NAMES`](crate::NAMES); `W2` refers to `W`.
    Builtin(&'static str),
    SolverFunction(&'static str),
    SolverSymbol(&'static str),
    /// The keyword of a solver statement.
    SolverStatement(&'static str),
    /// The keyword of a solver statement, and one of its keys.
    SolverKey(&'static str, &'static str),
}

impl SymbolIndex {
    /// Sorts and deduplicates the references. Of several with one span it keeps the last, which was resolved
    /// with the most type information.
    pub(crate) fn normalize_references(&mut self) {
        let declared: FxHashSet<Span> =
            self.declarations.iter().map(|declaration| declaration.span).collect();
        self.references.retain(|reference| !declared.contains(&reference.span));
        self.references.reverse();
        self.references.sort_by_key(|reference| reference.span.start());
        self.references.dedup_by_key(|reference| reference.span);
    }
}

impl Declaration {
    pub(crate) fn new(kind: DeclarationKind, name: Name, block: usize, location: Location) -> Self {
        let Location { span, statement } = location;
        Self {
            kind,
            name,
            span,
            statement,
            block,
            scope: None,
            ty: None,
            value: None,
            parameters: Vec::new(),
        }
    }
}

impl DeclarationKind {
    /// Returns its name in messages and hovers.
    pub fn get_noun(self) -> Message {
        match self {
            Self::Block => message!("kind-block"),
            Self::Const => message!("kind-constant"),
            Self::Def => message!("kind-function"),
            Self::Field => message!("kind-field"),
            Self::Player => message!("type-player"),
            Self::Symbol => message!("type-symbol"),
            Self::Move => message!("type-move"),
            Self::Position => message!("type-position"),
            Self::Strategy => message!("type-strategy"),
            Self::Named(keyword) => Ty::Named(keyword).describe(),
            Self::Parameter => message!("kind-parameter"),
            Self::Variable => message!("kind-variable"),
        }
    }
}
