//! The typed syntax tree.
//!
//! Spans are byte ranges of the original text, from the first token to the last. A statement is either
//! whole or [`Broken`], so expressions have no holes.

mod expr;
mod file;
mod name;
mod rule;
mod statement;
mod text;
mod walk;

pub use expr::*;
pub use file::*;
pub use name::*;
pub use rule::*;
pub use statement::*;
pub use text::*;
