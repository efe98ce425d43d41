//! Tests of the `gamespec` binary. `UPDATE_EXPECT=1` rewrites the files in `tests/records`, and the
//! function tables of `docs/language.md`.

mod cases;
mod command_line;
mod diagnostics;
mod documents;
mod examples;
mod expectations;
mod format;
mod json;
mod layers;
mod limits;
mod localization;
mod output_file;
mod phrases;
mod play;
mod printed_positions;
mod reference;
mod russian;
mod solutions;
mod support;
mod tables;
mod variants;
mod vary;
mod views;
mod worksheet;
