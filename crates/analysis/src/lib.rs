//! Incremental analysis and editor features for gamespec.
//!
//! A [`Host`] applies edits and creates [`Snapshot`]s. A snapshot's requests return byte spans and
//! [`Shape`](gamespec_plugin::Shape)s, or [`Cancelled`] after an edit. The command line and the language server
//! both use this crate.
//!
//! A thread that uses a snapshot needs a stack of [`STACK_BYTES`].

mod checking;
mod data;
mod db;
mod diagnostic_filter;
mod editor;
mod host;
mod json;
mod lines;
pub mod panel;
mod requests;
mod results;
mod settings;
mod snapshot;
mod solving;
mod span_resolution;
mod unfinished_work;
mod values;

pub use data::*;
pub use db::Document;
pub use gamespec_model::limits::STACK_BYTES;
pub use host::Host;
pub use json::FileJson;
pub use settings::Settings;
pub use snapshot::{Cancellable, Cancelled, Snapshot};
pub use values::is_known;

gamespec_diagnostic::catalog!("budget", "editor", "panel");
