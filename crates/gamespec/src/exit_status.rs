//! The exit status of a command, and the errors that prevent a command from running.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use gamespec_diagnostic::{Message, message};

/// A command that processes several files exits with the greatest of their statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ExitStatus {
    Success = 0,
    /// A file has an error, or `fmt --check` would change it.
    Errors = 1,
    /// Invalid arguments, or a file that cannot be read or written.
    Failed = 2,
    Crashed = 101,
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

/// An error that, unlike a diagnostic, has no location in a source file.
#[derive(Debug)]
pub(crate) struct CommandError {
    pub(crate) message: Message,
    pub(crate) help: Vec<Message>,
}

pub(crate) type CommandResult<T = ExitStatus> = Result<T, CommandError>;

impl CommandError {
    pub(crate) fn new(message: Message) -> Self {
        Self { message, help: Vec::new() }
    }

    pub(crate) fn with_help(mut self, help: Message) -> Self {
        self.help.push(help);
        self
    }
}

/// Returns a localized message for the common kinds of `error`, and the operating system's text for the others.
pub(crate) fn describe_io_error(error: &io::Error) -> Message {
    match error.kind() {
        ErrorKind::NotFound => message!("reason-not-found"),
        ErrorKind::IsADirectory => message!("reason-directory"),
        ErrorKind::PermissionDenied => message!("reason-permission-denied"),
        ErrorKind::StorageFull => message!("reason-storage-full"),
        _ => error.to_string().into(),
    }
}
