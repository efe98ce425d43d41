//! Editor features, as plain data.

mod actions;
mod assertion;
mod completion;
mod documentation;
mod formatting;
mod hints;
mod hover;
mod lenses;
mod navigation;
mod occurrences;
mod open_file;
mod positions;
mod rename;
mod signature;
mod structure;
mod token_slice;

pub(crate) use actions::list_code_actions;
pub(crate) use completion::list_completions;
pub(crate) use formatting::compute_formatting_edits;
pub(crate) use hints::list_inlay_hints;
pub(crate) use hover::compute_hover;
pub(crate) use lenses::list_code_lenses;
pub(crate) use navigation::{find_definition, find_references};
pub(crate) use open_file::{OpenFile, refresh_memos};
pub(crate) use positions::format_position_at;
pub(crate) use rename::{prepare_rename, rename};
pub(crate) use signature::compute_signature_help;
pub(crate) use structure::{build_outline, list_folds, list_semantic_tokens};
