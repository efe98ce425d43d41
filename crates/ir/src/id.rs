//! The identifiers of IR nodes.

/// A node's operands have smaller ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

pub const ZERO: Id = Id(0);
pub const FALSE: Id = ZERO;
pub const TRUE: Id = Id(1);
