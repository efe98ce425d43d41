//! Names, types and lowering for gamespec: from the syntax tree to the model.
//!
//! Call [`check_file`] and [`check_position`] on a thread with [`gamespec_model::limits::STACK_BYTES`] of
//! stack.

mod builtin_docs;
mod builtins;
mod calls;
mod checked;
mod checker;
mod constant_host;
mod constants;
mod declare;
mod defs;
mod effects;
mod errors;
mod expr;
mod fields;
mod file;
mod frame;
mod graph;
mod input;
mod items;
mod lazy;
mod link;
mod lists;
mod names;
mod operators;
mod positions;
mod questions;
mod ranges;
mod requirements;
mod rounding;
mod rules;
mod scope;
mod source_map;
mod split_moves;
mod starts;
mod state_fields;
mod statements;
mod suggest;
mod suppressions;
mod symbol_index;
mod texts;
mod ty;
mod variables;

pub use builtin_docs::{BuiltinDoc, FUNCTIONS, KEYWORDS, NAMES, STATEMENTS, find_builtin_doc};
pub use checked::{CheckedBlock, CheckedFile, CheckedQuestion};
pub use input::{Input, Overrides};
pub use source_map::{Location, SourceMap};
pub use suppressions::Suppressions;
pub use symbol_index::{Declaration, DeclarationKind, Reference, Referent, SymbolIndex};

use gamespec_diagnostic::Diagnostic;
use gamespec_model::Value;
use gamespec_plugin::{Description, Kind};
use gamespec_syntax::SolverKeywords;
use itertools::Itertools;

use crate::checker::Checker;
use crate::declare::SyntheticSources;

gamespec_diagnostic::catalog!("messages", "types", "docs");

/// Returns the keywords that the solvers in `descriptions` add to the language.
pub fn collect_keywords(descriptions: &[Description]) -> SolverKeywords {
    let kinds =
        descriptions.iter().map(|solver| solver.kind.word).filter(|keyword| *keyword != Kind::GAME.word);
    let keywords = descriptions.iter().flat_map(|solver| &solver.statements).map(|form| form.word);
    SolverKeywords {
        block_kinds: kinds.unique().map(String::from).collect(),
        statement_keywords: keywords.unique().map(String::from).collect(),
    }
}

/// Checks a whole file, which may have syntax errors.
pub fn check_file(input: Input<'_>) -> CheckedFile {
    let synthetic = SyntheticSources::new(input);
    let mut checker = Checker::new(input);
    checker.declare_file(&synthetic);
    checker.check_file()
}

/// Evaluates `position`, such as `7, 10` or `nim(3) + nim(5)`, to a [`Value::Position`] or [`Value::Sum`] in
/// the scope of the block with index `block`. The span of an error refers to `position`.
pub fn check_position(input: Input<'_>, block: usize, position: &str) -> Result<Value, Diagnostic> {
    let expr = gamespec_syntax::parse_expr(position)?;
    let synthetic = SyntheticSources::new(input);
    let mut checker = Checker::new(input);
    checker.declare_file(&synthetic);
    checker.check_standalone_position(block, position, &expr)
}
