//! Values, and the types that are mutually recursive with them: a value can be a position or a strategy, a position
//! has a schema whose domains hold values, and a strategy has an expression that holds constants.

pub(crate) mod expr;
pub(crate) mod position;
pub(crate) mod schema;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};
use itertools::{Either, Itertools};
use num_rational::BigRational;

use crate::{Fault, Label, Name, Position, Real, Stop, Strategy, UnknownReason};

/// A lazy list, such as `positions()`.
pub trait Sequence: Send + Sync {
    fn get_length(&self) -> u64;
    fn get_item(&self, index: u64) -> Value;
}

/// `PartialEq` is structural identity, for cache keys. The evaluator implements the language's `==`.
#[derive(Clone)]
pub enum Value {
    Int(i64),
    Bool(bool),
    Real(Real),
    Text(Name),
    /// A declared symbol, a player, a named position of a graph, or a move without parameters.
    Symbol(Name),
    Tuple(Arc<[Value]>),
    List(Arc<[Value]>),
    /// Both bounds are inclusive.
    Range(i64, i64),
    Sequence(Arc<dyn Sequence>),
    Label(Label),
    /// The label of a position, which is computed when it is compared or displayed.
    LabelOf(Position),
    Move(Arc<Move>),
    /// A move of a sum.
    MoveInPart(Arc<MoveInPart>),
    Position(Position),
    /// No position or several; see [`sum`](crate::sum).
    Sum(Arc<[Position]>),
    Strategy(Arc<Strategy>),
    /// An unknown item of a list or tuple.
    Unknown(Arc<UnknownReason>),
}

/// A move with parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub name: Name,
    pub arguments: Vec<Value>,
}

/// A move in one part of a sum. In the language it also equals the bare move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveInPart {
    pub played: Value,

    pub part: Position,
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(items.into_iter().collect())
    }

    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Tuple(items.into_iter().collect())
    }

    pub(crate) fn from_move(name: Name, arguments: Vec<Value>) -> Self {
        if arguments.is_empty() { Self::Symbol(name) } else { Self::Move(Arc::new(Move { name, arguments })) }
    }

    /// Returns the sum of `parts`, or the position if there is exactly one.
    pub fn from_parts(parts: Vec<Position>) -> Self {
        match <[Position; 1]>::try_from(parts) {
            Ok([only]) => Self::Position(only),
            Err(parts) => Self::Sum(parts.into()),
        }
    }

    pub fn require_known(&self) -> Result<&Self, Stop> {
        match self {
            Self::Unknown(reason) => Err(Stop::Unknown(reason.clone())),
            _ => Ok(self),
        }
    }

    #[inline]
    pub fn as_int(&self) -> Result<i64, Stop> {
        if let Self::Int(n) = self { Ok(*n) } else { Err(self.make_type_error("integer")) }
    }

    #[inline]
    pub fn as_bool(&self) -> Result<bool, Stop> {
        if let Self::Bool(b) = self { Ok(*b) } else { Err(self.make_type_error("condition")) }
    }

    pub fn as_real(&self) -> Result<Real, Stop> {
        match self {
            Self::Int(n) => Ok(BigRational::from_integer((*n).into()).into()),
            Self::Real(real) => Ok(real.clone()),
            _ => Err(self.make_type_error("number")),
        }
    }

    /// Returns the parts of a sum, or a position as the only part.
    pub fn as_parts(&self) -> Result<&[Position], Stop> {
        match self {
            Self::Position(position) => Ok(std::slice::from_ref(position)),
            Self::Sum(parts) => Ok(parts),
            _ => Err(self.make_type_error("position")),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Tuple(_) | Self::List(_) | Self::Range(..) | Self::Sequence(_))
    }

    /// Returns the number of items, saturating at `u64::MAX`.
    pub fn get_length(&self) -> Result<u64, Stop> {
        match self {
            Self::Tuple(items) | Self::List(items) => Ok(items.len() as u64),
            Self::Range(low, high) if low > high => Ok(0),
            Self::Range(low, high) => Ok(high.abs_diff(*low).saturating_add(1)),
            Self::Sequence(sequence) => Ok(sequence.get_length()),
            _ => Err(self.make_type_error("list")),
        }
    }

    pub fn iter_items(&self) -> Result<impl Iterator<Item = Value>, Stop> {
        Ok(match self {
            Self::Tuple(items) | Self::List(items) => Either::Left(items.iter().cloned()),
            _ => Either::Right((0..self.get_length()?).map(|index| self.get_item_unchecked(index))),
        })
    }

    pub fn get_item(&self, index: i64) -> Result<Value, Stop> {
        Ok(self.get_item_unchecked(check_index(index, self.get_length()?)?))
    }

    fn get_item_unchecked(&self, index: u64) -> Value {
        match self {
            Self::Tuple(items) | Self::List(items) => items[index as usize].clone(),
            Self::Range(low, _) => Self::Int(low.wrapping_add_unsigned(index)),
            Self::Sequence(sequence) => sequence.get_item(index),
            _ => unreachable!("only a list has a length"),
        }
    }

    /// Returns whether `self` and `other` denote the same move. As with the language's `==`, `go([1, 2])` is
    /// `go(1..2)`.
    pub fn is_same_move(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Self::Move(a), Self::Move(b)) => {
                a.name == b.name
                    && a.arguments.len() == b.arguments.len()
                    && a.arguments.iter().zip(&b.arguments).all(|(a, b)| a.is_same_move(b))
            }
            _ if self.is_list() && other.is_list() && self.get_length() == other.get_length() => {
                let [a, b] = [self, other].map(|list| list.iter_items().into_iter().flatten());
                a.zip(b).all(|(a, b)| a.is_same_move(&b))
            }
            _ => false,
        }
    }

    /// Fails if an item at any depth is unknown. The time is bounded only for a result of
    /// [`eval_resolved`](crate::Evaluator::eval_resolved).
    pub(crate) fn require_known_recursively(&self) -> Result<(), Stop> {
        match self.require_known()? {
            Self::Tuple(items) | Self::List(items) => {
                items.iter().try_for_each(Self::require_known_recursively)
            }
            _ => Ok(()),
        }
    }

    /// Returns the memory size without nested values, in units of one list item. It is at least 1.
    pub fn get_shallow_size(&self) -> u64 {
        match self {
            Self::Position(position) | Self::LabelOf(position) => position.get_shallow_size(),
            Self::Sum(parts) => parts.iter().map(Position::get_shallow_size).sum::<u64>().max(1),
            Self::MoveInPart(in_part) => 5 + in_part.part.get_shallow_size(),
            Self::Real(real) => 5 + real.count_bits() / 200,
            Self::Move(_) => 5,
            _ => 1,
        }
    }

    /// Returns the memory size with every occurrence of a nested value. The time is bounded only for a result of
    /// [`eval_resolved`](crate::Evaluator::eval_resolved).
    pub fn get_total_size(&self) -> u64 {
        let nested = match self {
            Self::Tuple(items) | Self::List(items) => &items[..],
            Self::Move(played) => &played.arguments,
            _ => &[],
        };
        self.get_shallow_size() + nested.iter().map(Self::get_total_size).sum::<u64>()
    }

    /// Returns whether the value denotes an empty cell of a board.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Bool(false))
            || matches!(self, Self::Symbol(name) if matches!(&**name, "empty" | "none"))
    }

    /// The value as text, cut to about `width` characters however large it is.
    pub fn format_truncated(&self, width: usize) -> String {
        let (prefix, is_truncated) = self.format_prefix(width);
        if is_truncated { prefix + "…" } else { prefix }
    }

    /// Returns at most `width` characters of the value's text, and whether the rest is omitted.
    pub fn format_prefix(&self, width: usize) -> (String, bool) {
        struct BoundedWriter(String, usize);
        impl fmt::Write for BoundedWriter {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.1 = self.1.checked_sub(text.chars().count()).ok_or(fmt::Error)?;
                self.0.push_str(text);
                Ok(())
            }
        }
        let mut out = BoundedWriter(String::new(), width);
        let is_truncated = fmt::write(&mut out, format_args!("{self}")).is_err();
        (out.0, is_truncated)
    }

    /// Like `to_string`, but words a move in a sum in the user's language.
    pub fn to_message(&self) -> Message {
        match self {
            Self::MoveInPart(in_part) => message!(
                "move-in-part",
                played = in_part.played.to_string(),
                part = in_part.part.format_qualified()
            ),
            Self::List(items) if matches!(items.first(), Some(Self::MoveInPart(_))) => Message::join(
                ["[".into(), Message::join(items.iter().map(Self::to_message), ", "), "]".into()],
                "",
            ),
            _ => self.to_string().into(),
        }
    }

    /// Returns [`to_message`](Self::to_message) if the text fits in `width`, otherwise the truncated source text.
    pub fn to_truncated_message(&self, width: usize) -> Message {
        let (prefix, is_truncated) = self.format_prefix(width);
        if is_truncated { (prefix + "…").into() } else { self.to_message() }
    }

    /// `expected` is a selector of the catalog entry `wrong-type`. Returns [`Stop::Unknown`] for an unknown value.
    #[cold]
    pub(crate) fn make_type_error(&self, expected: &str) -> Stop {
        match self.require_known() {
            Ok(_) => {
                let message = message!("wrong-type", value = self.format_truncated(60), expected);
                Fault::new(Code::TypeMismatch, message).into()
            }
            Err(unknown) => unknown,
        }
    }
}

pub(crate) fn check_index(index: i64, length: u64) -> Result<u64, Fault> {
    u64::try_from(index).ok().filter(|index| *index < length).ok_or_else(|| {
        let message = match length {
            0 => message!("index-in-empty-list", index),
            _ => message!("index-out-of-range", index, last = length - 1),
        };
        let fault = Fault::new(Code::OutOfRange, message);
        if index < 0 { fault.with_help(message!("negative-index-help")) } else { fault }
    })
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        use Value::*;
        match (self, other) {
            (Int(a), Int(b)) => a == b,
            (Bool(a), Bool(b)) => a == b,
            (Real(a), Real(b)) => a == b,
            (Text(a), Text(b)) | (Symbol(a), Symbol(b)) => Arc::ptr_eq(a, b) || a == b,
            (Tuple(a), Tuple(b)) | (List(a), List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Range(a, b), Range(c, d)) => (a, b) == (c, d),
            (Sequence(a), Sequence(b)) => Arc::ptr_eq(a, b),
            (Label(a), Label(b)) => a == b,
            (LabelOf(a), LabelOf(b)) | (Position(a), Position(b)) => a.is_identical(b),
            (Move(a), Move(b)) => a == b,
            (MoveInPart(a), MoveInPart(b)) => a == b && a.part.is_identical(&b.part),
            (Sum(a), Sum(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_identical(b)),
            (Strategy(a), Strategy(b)) => a == b,
            (Unknown(a), Unknown(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Int(n) => n.hash(state),
            Self::Range(low, high) => (low, high).hash(state),
            Self::Bool(b) => b.hash(state),
            Self::Real(real) => real.hash(state),
            Self::Text(name) | Self::Symbol(name) => name.hash(state),
            Self::Tuple(items) | Self::List(items) => items.hash(state),
            Self::Label(label) => label.hash(state),
            Self::LabelOf(position) | Self::Position(position) => position.hash(state),
            Self::Move(played) => played.hash(state),
            Self::MoveInPart(in_part) => in_part.hash(state),
            Self::Sum(parts) => parts.hash(state),
            Self::Sequence(_) | Self::Strategy(_) | Self::Unknown(_) => {}
        }
    }
}

/// Writes source text, except for a [`Position`] with a board. An unknown value is `?`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => write!(f, "{n}"),
            Self::Bool(b) => write!(f, "{b}"),
            Self::Real(real) => write!(f, "{real}"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Symbol(name) => write!(f, "{name}"),
            Self::Tuple(items) if items.len() == 1 => write!(f, "({},)", items[0]),
            Self::Tuple(items) => write!(f, "({})", items.iter().format(", ")),
            Self::List(_) | Self::Sequence(_) => {
                write!(f, "[{}]", self.iter_items().into_iter().flatten().format(", "))
            }
            Self::Range(low, high) => write!(f, "{low}..{high}"),
            Self::Label(label) => write!(f, "{label}"),
            Self::LabelOf(position) => write!(f, "label({})", position.format_qualified()),
            Self::Move(played) => write!(f, "{}({})", played.name, played.arguments.iter().format(", ")),
            Self::MoveInPart(in_part) => {
                write!(f, "{} in {}", in_part.played, in_part.part.format_qualified())
            }
            Self::Position(position) => fmt::Display::fmt(position, f),
            Self::Sum(parts) if parts.is_empty() => f.write_str("sum([])"),
            Self::Sum(parts) => write!(f, "{}", parts.iter().map(Position::format_qualified).format(" + ")),
            Self::Strategy(strategy) => write!(f, "{}", strategy.name),
            Self::Unknown(_) => f.write_str("?"),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format_truncated(1000))
    }
}
