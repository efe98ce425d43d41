//! Writes results to standard output, and all other text to standard error.

use std::io::{self, BufWriter, ErrorKind, Write};

use annotate_snippets::{Group, Level, Renderer, Title};
use anstream::{AutoStream, ColorChoice};
use gamespec_diagnostic::{Message, Severity, message};
use gamespec_plugin::Shape;
use gamespec_plugin::localized::localize_shapes;
use gamespec_render::{Terminal, escape_controls};

use crate::exit_status::{CommandError, CommandResult, ExitStatus, describe_io_error};
use crate::locale::{format_message, get_locale};

/// The width of text that goes to a file or a pipe.
pub(crate) const DEFAULT_COLUMNS: usize = 100;

pub(crate) fn detect_terminal() -> Terminal {
    let size = console::Term::stdout().size_checked();
    Terminal {
        columns: size.map_or(DEFAULT_COLUMNS, |(_, columns)| columns.into()),
        colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        locale: get_locale(),
    }
}

/// Calls `write` on standard output. Returns false if the reader has closed the pipe, which is not an error.
pub(crate) fn write_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult<bool> {
    // `detect_terminal` has already disabled colour where it is unsupported, so nothing is stripped.
    let mut stdout = BufWriter::new(AutoStream::always(io::stdout().lock()));
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => {
            Err(CommandError::new(message!("cannot-write-output", reason = describe_io_error(&error))))
        }
    }
}

pub(crate) fn print_text(text: &str) -> CommandResult<bool> {
    write_stdout(|stdout| stdout.write_all(text.as_bytes()))
}

pub(crate) fn print_line(message: &Message) -> CommandResult<bool> {
    print_text(&(format_for_terminal(message) + "\n"))
}

pub(crate) fn print_shapes(shapes: &[Shape]) -> CommandResult<bool> {
    print_text(&detect_terminal().render_shapes(&localize_shapes(shapes, get_locale())))
}

/// Writes `text` and a line break. A write error is ignored, since there is no stream to report it on.
pub(crate) fn print_stderr_line(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn print_note(message: &Message) {
    print_stderr_line(&format_for_terminal(message));
}

/// Prints `error` and returns [`ExitStatus::Failed`].
pub(crate) fn print_error(error: CommandError) -> ExitStatus {
    let title = create_title(Severity::Error, &error.message);
    print_stderr_line(&render_group(Group::with_title(title), &error.help));
    ExitStatus::Failed
}

/// Prints each error among `results`, and returns the greatest status.
pub(crate) fn combine_results(results: impl Iterator<Item = CommandResult>) -> ExitStatus {
    results.map(|result| result.unwrap_or_else(print_error)).fold(ExitStatus::Success, ExitStatus::max)
}

pub(crate) fn create_title(severity: Severity, message: &Message) -> Title<'static> {
    let (level, name) = match severity {
        Severity::Error => (Level::ERROR, severity.to_message()),
        Severity::Warning => (Level::WARNING, severity.to_message()),
        Severity::Information => (Level::NOTE, message!("level-note")),
    };
    level.with_name(format_message(name)).primary_title(format_for_terminal(message))
}

/// Renders `group` followed by `help`, for the width of standard error.
pub(crate) fn render_group(group: Group<'_>, help: &[Message]) -> String {
    let help_level = Level::HELP.with_name(format_message(message!("level-help")));
    let group = group.elements(help.iter().map(|help| help_level.clone().message(format_for_terminal(help))));
    let size = console::Term::stderr().size_checked();
    Renderer::styled()
        .term_width(size.map_or(DEFAULT_COLUMNS + 20, |(_, columns)| columns.into()))
        .render(&[group])
}

/// Formats `message` and escapes the control characters, which its arguments may contain.
pub(crate) fn format_for_terminal(message: &Message) -> String {
    escape_controls(&format_message(message)).into_owned()
}
