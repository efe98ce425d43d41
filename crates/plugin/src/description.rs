use gamespec_model::{Fault, Statement, Type};

/// What a solver adds to the language. Checking, completion, hovers and the reference page derive from it.
#[derive(Clone, Debug)]
pub struct Description {
    pub name: &'static str,
    pub summary: &'static str,
    /// The blocks in which its statements, functions and symbols may be used.
    pub kind: Kind,
    pub statements: Vec<StatementForm>,
    /// Several solvers may offer one function, with the same signature. They are tried in turn.
    pub functions: Vec<Function>,
    pub symbols: Vec<SymbolForm>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The header's keyword.
    pub word: &'static str,
    pub doc: &'static str,
    /// Whether numbers may have fractions and `/` is ordinary division.
    pub fractions: bool,
}

impl Kind {
    pub const GAME: Self = Self { word: "game", doc: "doc-kind-game", fractions: false };
}

/// `WORD [NAME:] ITEM, ...`
#[derive(Clone, Debug)]
pub struct StatementForm {
    pub word: &'static str,
    /// Whether it takes `NAME:`. The name becomes a symbol of type [`Type::Declared`]. A statement without a
    /// name may occur once in a block.
    pub named: bool,
    pub items: Vec<ItemForm>,
    pub doc: &'static str,
    pub example: &'static str,
    pub expansion: Option<Expansion>,
}

/// Expands a solver's statement to the text of built-in statements, given the block's name and the statement.
pub type Expansion = fn(&str, &Statement) -> Result<String, Fault>;

#[derive(Clone, Debug)]
pub struct ItemForm {
    /// `None` for a bare value.
    pub key: Option<&'static str>,
    pub ty: Type,
    pub required: bool,
    pub doc: &'static str,
}

/// A function for questions and strategies. A [`Type::Position`] comes last, and callers may spread it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub name: &'static str,
    pub parameters: Vec<(&'static str, Type)>,
    pub result: Type,
    pub doc: &'static str,
    pub example: &'static str,
}

/// A built-in symbol, such as an outcome.
#[derive(Clone, Debug)]
pub struct SymbolForm {
    pub name: &'static str,
    pub doc: &'static str,
}
