//! The `fmt` command.

use std::path::{Path, PathBuf};

use gamespec_analysis::Snapshot;
use gamespec_diagnostic::{Code, message};

use crate::arguments::Options;
use crate::exit_status::{CommandResult, ExitStatus};
use crate::file_search::find_game_files;
use crate::file_session::FileSession;
use crate::file_writer::FileWriter;
use crate::{diagnostics, output, source};

pub(super) fn run(paths: &[PathBuf], check_only: bool) -> ExitStatus {
    output::combine_results(find_game_files(paths).map(|path| format_file(&path?, check_only)))
}

fn format_file(path: &Path, check_only: bool) -> CommandResult {
    let session = FileSession::open(path, &Options::default())?;
    let source = &session.source;
    let mut syntax_errors = session.run_query(Snapshot::list_static_diagnostics);
    syntax_errors.retain(|diagnostic| diagnostic.code == Code::Syntax || !source.is_within_size_limit());
    let status = diagnostics::print_diagnostics(source, &syntax_errors);
    if !source.is_within_size_limit() {
        return Ok(ExitStatus::Errors);
    }
    let formatted = session.run_query(Snapshot::format_document);
    let is_changed = formatted != source.text;
    if check_only && is_changed {
        output::print_line(&message!("would-format", file = source.name))?;
        return Ok(ExitStatus::Errors);
    } else if !check_only && source::is_standard_input(path) {
        output::print_text(&formatted)?;
    } else if is_changed {
        FileWriter::new(path)?.write(|writer| writer.write_all(formatted.as_bytes()))?;
        output::print_line(&message!("formatted", file = source.name))?;
    }
    Ok(status)
}
