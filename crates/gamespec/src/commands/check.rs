//! The `check` command.

use std::path::{Path, PathBuf};

use gamespec_diagnostic::{Severity, message};

use crate::arguments::Options;
use crate::exit_status::{CommandResult, ExitStatus};
use crate::file_search::find_game_files;
use crate::file_session::FileSession;
use crate::{diagnostics, output};

#[derive(Default)]
struct CheckCounts {
    file_count: usize,
    error_count: usize,
    warning_count: usize,
}

pub(super) fn run(paths: &[PathBuf], options: &Options) -> ExitStatus {
    let mut counts = CheckCounts::default();
    let status =
        output::combine_results(find_game_files(paths).map(|path| check_file(&path?, options, &mut counts)));
    if let CheckCounts { file_count: file_count @ 1.., error_count, warning_count } = counts {
        output::print_note(&message!("check-summary", file_count, error_count, warning_count));
    }
    status
}

fn check_file(path: &Path, options: &Options, counts: &mut CheckCounts) -> CommandResult {
    let session = FileSession::open(path, options)?;
    let results = session.solve();
    let count_diagnostics =
        |severity| results.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
    counts.file_count += 1;
    counts.error_count += count_diagnostics(Severity::Error);
    counts.warning_count += count_diagnostics(Severity::Warning);
    Ok(diagnostics::print_diagnostics(&session.source, &results.diagnostics))
}
