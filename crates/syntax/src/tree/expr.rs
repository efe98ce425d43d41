//! Expressions.

use gamespec_diagnostic::Span;

use super::name::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub kind: ExprKind,
    /// Brackets that only group leave no node. They are outside this span and inside the parent's.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Never negative, but for `-9223372036854775808`: `-5` is a [`UnaryOp::Negate`].
    Int(i64),
    /// `0.25`, `25%`
    Decimal(Decimal),
    Bool(bool),
    Draw,
    /// Also `start`, `to_move`, `last_mover` and labels such as `W2`. In normal form C.
    Name(String),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `a < b <= c`: the first operand, then one or more steps.
    Compare(Box<Expr>, Vec<(CompareOp, Expr)>),
    /// `low..high`
    Range(Box<Expr>, Box<Expr>),
    /// `then if condition else otherwise`
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `(a, b)`, `(a,)`, or `a, b` where a statement allows it.
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    /// `{a, b}`, only ever right after `in`.
    Set(Vec<Expr>),
    /// `[item for ...]`; the first clause is a `for`.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// `(item for ...)`, or the same without brackets as a call's only argument.
    Generator(Box<Expr>, Vec<Clause>),
    /// Only a name can be called.
    Call(Name, Vec<Argument>),
    /// `xs[i]`, `grid[r, c]`
    Index(Box<Expr>, Vec<Expr>),
    /// `xs[i:j]`, `xs[:j]`, `xs[i:]`
    Slice {
        list: Box<Expr>,
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    /// `p.a`
    Field(Box<Expr>, Name),
}

/// Exactly `digits / 10**scale`: `0.25` and `25%` are both 25 with a scale of 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    /// Not negative.
    pub digits: i128,
    /// At most 38, so that `10**scale` fits an `i128`.
    pub scale: u32,
    pub is_percent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Plus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// `/`
    Divide,
    /// `//`
    FloorDivide,
    Modulo,
    Power,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
}

impl BinaryOp {
    pub(crate) const ALL: [Self; 13] = {
        use BinaryOp::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            FloorDivide,
            Modulo,
            Power,
            BitAnd,
            BitOr,
            ShiftLeft,
            ShiftRight,
            And,
            Or,
        ]
    };

    pub fn get_symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Modulo => "%",
            Self::Power => "**",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl CompareOp {
    pub(crate) const ALL: [Self; 8] = {
        use CompareOp::*;
        [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In, NotIn]
    };

    pub fn get_symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }
}

/// `value` or `name = value`. Named arguments come last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

impl Clause {
    /// Returns the values of a `for`, or the condition of an `if`.
    pub fn get_expr(&self) -> &Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) => expr,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Name(Name),
    /// `(a, b)` or `a, b`
    Tuple(Vec<Pattern>, Span),
}

impl Pattern {
    pub fn get_span(&self) -> Span {
        match self {
            Self::Name(name) => name.span,
            Self::Tuple(_, span) => *span,
        }
    }

    /// Returns the names that it binds, left to right.
    pub fn list_names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            Self::Tuple(parts, _) => parts.iter().flat_map(Self::list_names).collect(),
        }
    }
}
