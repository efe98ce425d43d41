use std::sync::Arc;

use crate::{BinaryOp, CompareOp, ExprId, Name, Schema, Value};

/// An expression with the functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// The bodies of the functions of [`ExprKind::Call`]. Their arguments are in slots 0, 1, ...
    pub functions: Vec<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    pub name: Name,
    /// The index in [`Game::strategies`](crate::Game::strategies).
    pub index: usize,
    pub kind: StrategyKind,
    /// Reads the state, and may call solver functions.
    pub program: Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StrategyKind {
    /// The program returns a move.
    Play,
    /// The program is a condition on the position after the move.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub kind: ExprKind,
    pub id: ExprId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ExprKind {
    Const(Value),
    /// A slot of the current frame. Each function body, move and `end` line has a frame of its own.
    Local(usize),
    /// A field of the current position.
    Field(usize),
    ToMove,
    LastMover,
    Not(Box<Expr>),
    /// `-x` is written `0 - x`. `Add` also joins lists and positions, and `Mul` repeats a list.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `a < b <= c`
    Compare(Box<Expr>, Vec<(CompareOp, Expr)>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    /// `{a, b}`: a list without duplicates.
    Distinct(Vec<Expr>),
    Range(Box<Expr>, Box<Expr>),
    /// `grid[r, c]` is two of these.
    Index(Box<Expr>, Box<Expr>),
    Slice {
        list: Box<Expr>,
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    /// `[x for ...]`, which is collected.
    ListOf(Box<Comprehension>),
    /// `(x for ...)`, which a built-in function consumes lazily. Elsewhere it is a list.
    Generator(Box<Comprehension>),
    Builtin(Builtin, Vec<Expr>),
    Call(usize, Vec<Expr>),
    /// A function from a solver's description.
    Solver(&'static str, Vec<Expr>),
    /// `game(a, b, to_move = P)`, with one entry for each field; `None` takes the default.
    Position {
        schema: Arc<Schema>,
        fields: Vec<Option<Expr>>,
        turn: Option<Box<Expr>>,
    },
    /// Converts a tuple or a single value; see [`Schema::convert_to_position`].
    ToPosition(Arc<Schema>, Box<Expr>),
    /// `p.name`
    FieldOf(Box<Expr>, Name),
    /// `p.to_move`
    TurnOf(Box<Expr>),
    /// `take(k)`, with one argument for each parameter. A move without parameters is a symbol.
    Move(Name, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// `name` appears in the explanation of a false assertion. It is `None` in rules, so that renaming a variable
    /// keeps their cache key.
    Bind {
        slot: usize,
        name: Option<Name>,
    },
    Tuple(Vec<Pattern>),
}

/// `Min`, `Max`, `Xor` and `Gcd` take several values or one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Abs,
    Min,
    Max,
    Sum,
    /// `sum` of positions, which is a position even for an empty list.
    SumPositions,
    Any,
    All,
    /// Also `count` of items that are not conditions.
    Len,
    /// `count` of conditions.
    CountTrue,
    Sorted,
    Xor,
    Gcd,
    Isqrt,
    /// Of a number. In a game, `floor(a / b)` is [`BinaryOp::FloorDiv`].
    Floor,
    /// Of a number. In a game, `ceil(a / b)` is [`BinaryOp::CeilDiv`].
    Ceil,
    Near,
}

impl Expr {
    /// Returns the direct subexpressions.
    pub fn list_children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Const(_) | Local(_) | Field(_) | ToMove | LastMover => Vec::new(),
            Not(only) | ToPosition(_, only) | FieldOf(only, _) | TurnOf(only) => vec![only],
            Binary(_, a, b) | And(a, b) | Or(a, b) | Range(a, b) | Index(a, b) => vec![a, b],
            Compare(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect(),
            If { condition, then, otherwise } => vec![condition, then, otherwise],
            Tuple(items) | List(items) | Distinct(items) | Builtin(_, items) => items.iter().collect(),
            Call(_, items) | Solver(_, items) | Move(_, items) => items.iter().collect(),
            Slice { list, from, to } => {
                [&**list].into_iter().chain(from.as_deref()).chain(to.as_deref()).collect()
            }
            ListOf(items) | Generator(items) => {
                let clauses = items.clauses.iter().map(|(Clause::For(_, expr) | Clause::If(expr))| expr);
                clauses.chain([&items.item]).collect()
            }
            Position { fields, turn, .. } => fields.iter().flatten().chain(turn.as_deref()).collect(),
        }
    }
}
