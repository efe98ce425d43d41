//! A small language for game rules that shows who wins, and how.
//!
//! This crate is the command line and the list of solvers.

mod arguments;
mod commands;
mod destination;
mod diagnostics;
mod exit_status;
mod file_search;
mod file_session;
mod file_writer;
mod locale;
mod memory;
mod output;
mod progress;
mod solvers;
mod source;
mod variant;

use std::process::ExitCode;
use std::thread::{self, JoinHandle};

use gamespec_diagnostic::message;
use gamespec_model::limits::STACK_BYTES;

use exit_status::{CommandError, ExitStatus, describe_io_error};
pub use solvers::solvers;

gamespec_diagnostic::catalog!("commands", "help", "play", "worksheet");

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    gamespec_engine::limit_malloc_retention();
    let worker = thread::Builder::new().name("gamespec".into()).stack_size(STACK_BYTES);
    let result = match worker
        .spawn(|| commands::run(arguments::parse_arguments(std::env::args_os())?))
        .map(JoinHandle::join)
    {
        Ok(Ok(result)) => result,
        Ok(Err(_)) => {
            output::print_error(CommandError::new(message!("crash")).with_help(message!("crash-help")));
            Ok(ExitStatus::Crashed.into())
        }
        Err(error) => {
            Err(CommandError::new(message!("cannot-start-thread", reason = describe_io_error(&error))))
        }
    };
    result.unwrap_or_else(|error| output::print_error(error).into())
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/writing-a-solver.md")]
struct WritingASolver;
