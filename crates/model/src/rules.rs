use std::sync::Arc;

use crate::{BinaryOp, Clause, Expr, ExprId, Name, Pattern, StateSchema};

/// Exactly the data that determines the labels of a game. Equal rules share their cached tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub state_schema: Arc<StateSchema>,
    /// Bodies of the `def`s that the rules call.
    pub functions: Vec<Expr>,
    pub moves: Vec<MoveRule>,
    pub ends: Vec<EndRule>,
    pub stuck: ResultExpr,
    /// For a game given as a graph: one node for each value of its only field, whose domain is a set.
    pub graph: Option<Vec<Node>>,
}

impl Rules {
    /// Returns whether some move turns a position into a sum.
    pub fn has_split_moves(&self) -> bool {
        self.moves.iter().any(|rule| matches!(rule.action, Action::Split(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveRule {
    pub parameters: Vec<(Pattern, Expr)>,
    pub guard: Option<Expr>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Applied in order. Each effect reads what the earlier ones wrote.
    Effects(Vec<Effect>),
    Split(Vec<Part>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// The trailing `for` and `if` clauses. Everything is evaluated before anything is written.
    pub clauses: Vec<Clause>,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// With several targets, the value has as many items. Without a `for`, `x += e` is written `x = x + e`.
    Assign(Vec<Target>, Expr),
    /// A compound assignment such as `xs[i] += e` under a `for`, which may update one cell several times. On
    /// conditions, `BitAnd` and `BitOr` are `and` and `or`.
    Update(Target, BinaryOp, Expr),
    /// Has no clauses.
    Let(Pattern, Expr),
}

/// A field, or a row or cell of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub field: usize,
    pub indices: Vec<Expr>,
    pub expr_id: ExprId,
}

/// One term of `-> heap(k) + heap(n - k)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// `None` is this game.
    pub game: Option<Name>,
    /// A value for every field of that game, defaults filled in.
    pub fields: Vec<Expr>,
    pub expr_id: ExprId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EndRule {
    pub condition: Expr,
    pub result: ResultExpr,
}

/// The expression gives a player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ResultExpr {
    Draw,
    Wins(Expr),
    Loses(Expr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Distinct targets, as indices of nodes. With none, the stuck rule applies.
    Moves(Vec<u32>),
    Terminal(ResultExpr),
    /// A target or a start without a `position` line.
    Undeclared,
}
