//! The intermediate representation (IR): game rules as 64-bit integer arithmetic, for analysis and compilation.
//!
//! Values are nodes of a [`Dag`]: pure, total and shared. Each fault of the rules is guarded by a [`Stmt::Fallback`],
//! which passes the position to the interpreter. A fallback may be spurious, but is never missing.

mod arithmetic;
mod dag;
mod dense_index;
mod id;
mod interval;
mod layout;
mod linear;
mod linear_form;
mod logic;
mod lower;
mod opcode;

pub use dag::{Dag, Op};
pub use dense_index::{Axis, DenseIndex, count_entries};
pub use id::{FALSE, Id, TRUE, ZERO};
pub use interval::Interval;
pub use layout::{Key, Layout, Slot, count_turns};
pub use linear_form::LinearForm;
pub use lower::{Encoding, NotCompilable, Obstacle, lower};
pub use opcode::BinaryOpcode;

pub struct Program {
    pub dag: Dag,
    /// One body for each distinct turn.
    pub turns: Vec<Body>,
}

impl Program {
    pub fn has_strided_moves(&self) -> bool {
        fn contains_strided_move(statements: &[Stmt]) -> bool {
            statements.iter().any(|statement| match statement {
                Stmt::If(_, body) | Stmt::Loop(Loop { body, .. }) => contains_strided_move(body),
                other => matches!(other, Stmt::StridedMove(_)),
            })
        }
        self.turns.iter().any(|body| contains_strided_move(&body.moves))
    }
}

pub struct Body {
    pub ends: Vec<Stmt>,
    pub moves: Vec<Stmt>,
    /// Runs if no move was emitted, and always ends the game.
    pub stuck: Vec<Stmt>,
}

pub enum Stmt {
    Fallback(Id),
    /// Ends the game with `result` if `when` holds. `end` is the index of the `end` line.
    End {
        when: Id,
        result: Id,
        end: Option<usize>,
    },
    Emit(Emit),
    StridedMove(StridedMove),
    If(Id, Vec<Stmt>),
    Loop(Loop),
}

impl Stmt {
    /// Returns the condition without which the statement has no effect.
    pub fn get_condition(&self) -> Id {
        match self {
            Self::Fallback(when) | Self::End { when, .. } | Self::If(when, _) => *when,
            Self::Emit(Emit { when, .. }) | Self::StridedMove(StridedMove { when, .. }) => *when,
            Self::Loop(looped) => looped.enter,
        }
    }
}

/// A legal move, if `when` holds.
pub struct Emit {
    pub when: Id,
    /// The successor in the program's [`Encoding`]. For a `->` move, the keys of all parts, concatenated.
    pub key: Vec<Id>,
    pub rule: usize,
    pub is_no_op: Id,
}

/// If `when` holds, `count >= 1` legal moves whose successors are evenly spaced in a dense table.
pub struct StridedMove {
    pub when: Id,
    pub count: Id,
    /// The successors, or for a `->` move those of each part.
    pub parts: Vec<Stride>,
    pub rule: usize,
}

/// The indices `first`, `first + step`, ... of a dense table.
pub struct Stride {
    pub first: Id,
    pub step: u64,
    /// Whether the first move leads to the last of these indices.
    pub is_reversed: bool,
}

pub struct Loop {
    /// Implies `from <= to`.
    pub enter: Id,
    pub variable: Id,
    pub from: Id,
    pub to: Id,
    pub carried: Vec<LoopCarriedValue>,
    /// The loop exits if this holds at the end of an iteration.
    pub stop: Id,
    pub body: Vec<Stmt>,
}

/// A value that one iteration passes to the next.
pub struct LoopCarriedValue {
    pub first: Id,
    /// The variable that holds it inside the loop.
    pub inside: Id,
    pub next: Id,
    /// The variable that holds it after the loop.
    pub after: Id,
}
