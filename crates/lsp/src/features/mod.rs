//! Converts the editor features of `gamespec-analysis` to the protocol's types.

mod actions;
mod answers;
mod capabilities;
mod diagnostics;
mod lenses;
mod markup;
mod navigation;
mod structure;
mod typing;

pub(crate) use actions::{ApplyEditArguments, list_code_actions};
pub(crate) use answers::{compute_hover, list_inlay_hints};
pub(crate) use capabilities::build_capabilities;
pub(crate) use diagnostics::{build_failure_diagnostic, convert_diagnostics};
pub(crate) use lenses::list_code_lenses;
pub(crate) use navigation::{find_definition, find_highlights, find_references, prepare_rename, rename};
pub(crate) use structure::{build_outline, list_folds, list_semantic_tokens};
pub(crate) use typing::{compute_signature_help, format_document, list_completions};
