//! Checked blocks, values and the evaluator of gamespec.
//!
//! The model has no spans. A [`BlockAnchor`] identifies a part of a block, and the checker maps it to text.

mod answer_format;
mod arithmetic;
mod block;
mod eval;
mod fault;
mod label;
mod legend;
pub mod limits;
mod move_generator;
mod phrase;
mod real;
mod rules;
mod rules_key;
pub mod sum;
mod turn_order;
mod types;
mod value;

pub use answer_format::format_answer;
pub use arithmetic::{BinaryOp, CompareOp};
pub use block::{Block, Game, Item, Question, QuestionKind, Statement};
pub use eval::witness::{AnswerTrace, SolverCall, Witness};
pub use eval::{Evaluator, Host, PollOnlyHost};
pub use fault::{Anchor, BlockAnchor, ExprId, ExprOwner, Fault, Stop, UnknownReason};
pub use label::Label;
pub use legend::{LabelNotation, LabelUnit};
pub use move_generator::{MoveGenerator, PositionStatus, Successor, TerminalResult, Transition};
pub use phrase::{Phrase, concatenate_text};
pub use real::Real;
pub use rules::{Action, Change, Effect, EndRule, MoveRule, Node, Part, ResultExpr, Rules, Target};
pub use rules_key::RulesKey;
pub use turn_order::TurnRotation;
pub use types::Type;
pub use value::expr::{
    Builtin, Clause, Comprehension, Expr, ExprKind, Pattern, Program, Strategy, StrategyKind,
};
pub use value::position::{Cells, Position, State};
pub use value::schema::{Domain, Field, Schema, StateSchema};
pub use value::{Move, MoveInPart, Sequence, Value};

gamespec_diagnostic::catalog!("messages");

/// A name from the user's file.
pub type Name = std::sync::Arc<str>;
