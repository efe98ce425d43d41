//! Checks on the source text of the whole workspace.

mod catalogs;
mod import_cycles;
mod sources;
