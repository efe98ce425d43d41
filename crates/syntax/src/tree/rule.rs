//! The statements that give a game its rules.

use gamespec_diagnostic::Span;

use super::expr::{BinaryOp, Clause, Expr, Pattern};
use super::name::Name;
use super::text::Text;

/// `state a, b[3, 3] in DOMAIN = DEFAULT`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub fields: Vec<Field>,
    /// Usually a range or a set.
    pub domain: Option<Expr>,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: Name,
    /// Empty for a single value. `b[3][4]` is read as `b[3, 4]`.
    pub sizes: Vec<Expr>,
    pub span: Span,
}

/// `move take(k in 1..n) "PHRASE" when COND: EFFECTS`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub name: MoveName,
    /// Empty for an unnamed move.
    pub params: Vec<Param>,
    pub phrase: Option<Text>,
    pub guard: Option<Expr>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveName {
    Named(Name),
    /// The display text of an unnamed move: its action on one line, formatted and without comments, as in `n
    /// -= 2`.
    Unnamed(String),
}

/// `k in 1..n`, `(dr, dc) in DIRS`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub pattern: Pattern,
    pub values: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Empty only for the move named `pass`.
    Effects(Vec<Effect>),
    /// `-> heap(k) + heap(n - k)`
    Split(Expr),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub kind: EffectKind,
    /// The trailing `if` and `for` clauses. The parser makes sure that every `for` has a variable that is
    /// used by a target's index or by a later `for`. A `let` has no clauses.
    pub clauses: Vec<Clause>,
    /// The separator before it. `None` for the first effect.
    pub separator: Option<EffectSeparator>,
    pub span: Span,
}

/// The `;` or `then` between two effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectSeparator {
    pub is_then: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// `let old = a`, `let x, y = pair`
    Let { pattern: Pattern, value: Expr },
    /// `x = e`, or `a, b, a`, whose right side is one tuple.
    Assign { targets: Vec<Target>, value: Expr },
    /// A compound assignment such as `x += e`.
    Update { target: Target, op: BinaryOp, value: Expr },
}

/// `n`, `board[r, c]`, `board[r][c]`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: Name,
    pub indices: Vec<Expr>,
    pub span: Span,
}

/// `end when COND: RESULT`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct End {
    /// `None` for `end when stuck`.
    pub condition: Option<Expr>,
    pub result: GameResult,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub kind: ResultKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResultKind {
    Draw,
    Wins(Expr),
    Loses(Expr),
}

/// `position A -> B, C`, `position C: draw` or `position D`; never both targets and a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub node: Node,
    pub targets: Vec<Node>,
    pub result: Option<Box<GameResult>>,
}

/// A position of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Name(Name),
    Number(i64, Span),
}

impl Node {
    pub fn get_span(&self) -> Span {
        match self {
            Self::Name(name) => name.span,
            Self::Number(_, span) => *span,
        }
    }
}

/// `strategy fours: play take(n % 4)`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub name: Name,
    pub kind: StrategyKind,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrategyKind {
    Play,
    Leave,
}
