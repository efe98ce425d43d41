//! Statements.

use gamespec_diagnostic::Span;

use super::expr::{Clause, Expr};
use super::name::Name;
use super::rule::{End, Move, Position, State, Strategy};
use super::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: StatementKind,
    /// The first token, which is the statement keyword if there is one.
    pub keyword_span: Span,
    pub span: Span,
}

/// The parser accepts any statement in any kind of block; whether it belongs there is for the checker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// `const T = 77`
    Const {
        name: Name,
        value: Expr,
    },
    /// `def name(a, b) = EXPR`
    Def {
        name: Name,
        params: Vec<Name>,
        body: Expr,
    },
    /// `ask EXPR`, `ask "19": EXPR`
    Ask {
        title: Option<Text>,
        question: Expr,
    },
    /// `assert EXPR`
    Assert(Expr),
    /// `text "A paragraph of the problem statement."`
    Text(Text),
    /// `players Petya, Vanya`
    Players(Vec<Name>),
    State(State),
    /// `start (7, s) for s in 1..69`; `start 7, 10` gives a tuple. The clauses may be empty.
    Start {
        position: Expr,
        clauses: Vec<Clause>,
    },
    Move(Box<Move>),
    End(End),
    /// `limit 100_000`
    Limit(Expr),
    Position(Position),
    Strategy(Strategy),
    Generic(Generic),
    Broken(Broken),
}

/// A statement with a solver's keyword: `KEYWORD [NAME:] ITEM, ...`. The item list may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generic {
    pub keyword: Name,
    pub name: Option<Name>,
    pub items: Vec<Item>,
}

/// `VALUE` or `key = VALUE`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: Option<Name>,
    pub value: ItemValue,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemValue {
    Text(Text),
    Expr(Expr),
}

/// A statement that failed to parse. Its error is in [`File::diagnostics`](super::File::diagnostics).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Broken {
    /// The statement keyword, written or inferred. `None` if it cannot be inferred.
    pub keyword: Option<String>,
    /// The recovered names that it declares: a constant, function, move, strategy or position (a number by
    /// its digits), the players, the fields, or the `NAME:` of a generic statement.
    pub names: Vec<Name>,
    /// The names in the set domain of a `state` statement, which may be new symbols.
    pub symbols: Vec<Name>,
}
