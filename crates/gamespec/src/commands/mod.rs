//! One module for each kind of command.

mod check;
mod fmt;
mod play;
mod solve;
mod view;
mod worksheet;

use std::process::ExitCode;

use gamespec_plugin::View;

use crate::arguments::{self, Arguments, Command, Format};
use crate::destination::Destination;
use crate::exit_status::{CommandResult, ExitStatus};
use crate::output;
use crate::solvers::solvers;

pub(crate) fn run(arguments: Arguments) -> CommandResult<ExitCode> {
    // `--from` is applied through the settings, where it replaces the starts.
    let from = None;
    let status = match arguments.command {
        Command::Lsp { .. } => {
            gamespec_engine::limit_malloc_arenas();
            return Ok(gamespec_lsp::serve(
                solvers(),
                crate::locale::get_locale(),
                crate::memory::get_server_default(),
            ));
        }
        Command::Solve { mut input, json, vary, mut output } => {
            output.format = json.then_some(Format::Json).or(output.format);
            let destination = Destination::new(&input.file, &output, Format::FOR_SOLVE)?;
            input.options.lists_starts = destination.format == Format::Json;
            // JSON does not depend on the system's locale.
            let json_locale = arguments.locale.unwrap_or_default();
            match vary.is_empty() {
                true => solve::run(&input, &destination, json_locale)?,
                false => solve::run_variants(&input, &vary, &destination, json_locale)?,
            }
        }
        Command::Check { paths, options } => check::run(&paths, &options),
        Command::Fmt { paths, check } => fmt::run(&paths, check),
        Command::Table { input, output, range } => {
            let destination = Destination::new(&input.file, &output, Format::FOR_TABLE)?;
            let for_export = matches!(destination.format, Format::Csv | Format::Svg);
            view::run(&input, &View::Table { from, range: range.into(), for_export }, &destination)?
        }
        Command::Tree { input, depth, strategy, output } => {
            let destination = Destination::new(&input.file, &output, Format::FOR_TREE)?;
            view::run(&input, &View::Tree { from, depth, proof: strategy }, &destination)?
        }
        Command::Explain { input, output, range } => {
            let destination = Destination::new(&input.file, &output, Format::FOR_EXPLAIN)?;
            view::run(&input, &View::Explain { from, range: range.into() }, &destination)?
        }
        Command::Worksheet { input, options, output } => {
            worksheet::run(&input, &options, &Destination::new(&input.file, &output, Format::FOR_WORKSHEET)?)?
        }
        Command::Picture { input, output } => {
            view::run(&input, &View::Picture, &Destination::new(&input.file, &output, Format::FOR_PICTURE)?)?
        }
        Command::Play { input, side } => play::run(&input, side.as_deref())?,
        Command::Completions { shell } => print_completions(shell)?,
        Command::Help { command } => {
            let help_arguments = ["gamespec"].into_iter().chain(command.as_deref()).chain(["--help"]);
            return run(arguments::parse_arguments(help_arguments.map(Into::into))?);
        }
    };
    Ok(status.into())
}

fn print_completions(shell: clap_complete::Shell) -> CommandResult {
    // The generator panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::create_parser(), "gamespec", &mut script);
    output::write_stdout(|stdout| stdout.write_all(&script))?;
    Ok(ExitStatus::Success)
}
