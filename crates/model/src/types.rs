use std::fmt;

use gamespec_diagnostic::{Message, message};

/// The type of a value, as a solver's description states it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    /// A number that may have a fraction. A whole number is accepted too.
    Real,
    Bool,
    Text,
    Symbol,
    /// A player's symbol; as a result it may also be `draw`.
    Player,
    Label,
    /// In a game given as a graph, a move is its target.
    Move,
    /// A position or a sum of positions.
    Position,
    Strategy,
    /// The name of a statement with this keyword, such as an `outcome`. Its value is a symbol.
    Declared(&'static str),
    /// A number or a tuple of numbers, whose length only the solver knows.
    Point,
    List(Box<Type>),
    Tuple(Vec<Type>),
}

impl Type {
    pub fn list(item: Type) -> Self {
        Self::List(Box::new(item))
    }

    pub fn to_message(&self) -> Message {
        let enclose = |open: &str, inner, close: &str| Message::join([open.into(), inner, close.into()], "");
        match self {
            Self::Int => message!("type-integer"),
            Self::Real => message!("type-number"),
            Self::Bool => message!("type-condition"),
            Self::Text => message!("type-text"),
            Self::Symbol => message!("type-symbol"),
            Self::Player => message!("type-player"),
            Self::Label => message!("type-label"),
            Self::Move => message!("type-move"),
            Self::Position => message!("type-position"),
            Self::Strategy => message!("type-strategy"),
            Self::Point => message!("type-point"),
            Self::Declared(keyword) => (*keyword).into(),
            Self::List(item) => enclose("[", item.to_message(), "]"),
            Self::Tuple(items) => enclose("(", Message::join(items.iter().map(Self::to_message), ", "), ")"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}
