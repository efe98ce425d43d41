//! The `solve` command.

mod answer;
mod summary;
mod variants;

use gamespec_analysis::FileJson;
use gamespec_diagnostic::{Locale, message};

use crate::arguments::{Format, Input};
use crate::destination::Destination;
use crate::exit_status::CommandResult;
use crate::file_session::FileSession;
use crate::{diagnostics, output};
pub(super) use variants::run as run_variants;

/// `json_locale` is the locale of the messages in JSON.
pub(super) fn run(input: &Input, destination: &Destination, json_locale: Locale) -> CommandResult {
    let session = FileSession::open_leaked(input)?;
    let results = session.solve();
    let totals = session.compute_totals(&results);
    if destination.format == Format::Json {
        destination.write_json(&FileJson::new(&session.source.text, &results, &totals, json_locale))?;
        return Ok(diagnostics::get_exit_status(&results.diagnostics));
    }
    let blocks = results.blocks.iter().flat_map(|block| summary::build_block_shapes(&session.source, block));
    let shapes: Vec<_> = blocks.chain(totals.into_iter().flat_map(|total| total.summary)).collect();
    if !shapes.is_empty() {
        destination.write_shapes(&shapes)?;
    }
    match (shapes.is_empty(), results.diagnostics.is_empty()) {
        (true, true) => output::print_note(&message!("nothing-to-solve")),
        (false, false) => output::print_stderr_line(""),
        _ => {}
    }
    Ok(diagnostics::print_diagnostics(&session.source, &results.diagnostics))
}
