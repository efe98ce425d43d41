use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};

use crate::Name;

/// The index of an expression among those of its [`ExprOwner`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// The namespace of an [`ExprId`]. An edit to one owner does not change the ids of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExprOwner {
    Rules,
    Strategy(usize),
    /// The question, constant or `start` line that is being evaluated.
    Program,
}

/// A part of a block. Indices follow the vectors of [`Game`](crate::Game), [`Rules`](crate::Rules) and
/// [`Block`](crate::Block).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// The header, or the first statement of a block without one.
    Header,
    /// A `start` line, or the first `state` line where the defaults are the start.
    Start(usize),
    Field(usize),
    Move(usize),
    End(usize),
    /// The `end when stuck` line, or else the header.
    Stuck,
    /// The name on a `position` line, or the first mention of an undeclared position.
    Node(usize),
    Strategy(usize),
    Statement(usize),
    /// An item of a statement.
    Item(usize, usize),
    Expr(ExprOwner, ExprId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockAnchor {
    /// `None` is the current block.
    pub block: Option<Name>,
    pub anchor: Anchor,
}

impl From<Anchor> for BlockAnchor {
    fn from(anchor: Anchor) -> Self {
        Self { block: None, anchor }
    }
}

/// An evaluation error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub code: Code,
    pub message: Message,
    pub help: Vec<Message>,
    /// If `None`, the evaluator sets it to the current expression.
    pub location: Option<BlockAnchor>,
}

impl Fault {
    pub fn new(code: Code, message: impl Into<Message>) -> Self {
        Self { code, message: message.into(), help: Vec::new(), location: None }
    }

    /// Returns the fault of a solver that does not support a request. The dispatcher then tries the next solver.
    pub fn unsupported(reason: impl Into<Message>) -> Self {
        Self::new(Code::Unsupported, reason)
    }

    /// Returns the `TooLarge` fault of an evaluation that exceeded `step_limit`.
    pub fn from_step_limit(step_limit: u64) -> Self {
        Self::new(Code::TooLarge, message!("step-limit", millions = step_limit / 1_000_000))
            .with_help(message!("step-limit-help"))
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<Message>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Sets the location unless the fault has one.
    #[must_use]
    pub fn at(mut self, location: impl Into<BlockAnchor>) -> Self {
        self.location.get_or_insert_with(|| location.into());
        self
    }
}

/// Why a value is unknown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnknownReason {
    /// A clause that names the position or other unknown value.
    pub message: Message,
    pub help: Vec<Message>,
    /// Whether the block's report has a diagnostic for this cause, so that an `ask` needs no second one.
    pub is_reported: bool,
}

/// Why an evaluation gave no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Fault(Box<Fault>),
    Unknown(Arc<UnknownReason>),
}

impl Stop {
    #[must_use]
    pub fn at(self, location: impl Into<BlockAnchor>) -> Self {
        match self {
            Self::Fault(fault) => fault.at(location).into(),
            unknown => unknown,
        }
    }

    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::Fault(fault) if fault.code == Code::Unsupported)
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl From<UnknownReason> for Stop {
    fn from(reason: UnknownReason) -> Self {
        Self::Unknown(Arc::new(reason))
    }
}
