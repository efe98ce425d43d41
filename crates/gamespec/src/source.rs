//! Reads a source file, and maps its spans to lines and columns.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use gamespec_diagnostic::{LineIndex, Message, Span, message};
use gamespec_syntax::MAX_FILE_BYTES;

use crate::exit_status::{CommandError, CommandResult, describe_io_error};

pub(crate) struct Source {
    pub(crate) name: String,
    /// At most `MAX_FILE_BYTES + 1` bytes are read, which is enough for the parser to reject a larger file.
    pub(crate) text: String,
    line_index: OnceCell<LineIndex>,
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub(crate) fn read(path: &Path) -> CommandResult<Self> {
        let (name, bytes) = match is_standard_input(path) {
            true => ("<stdin>".to_owned(), read_up_to_size_limit(io::stdin().lock())),
            false => (path.display().to_string(), File::open(path).and_then(read_up_to_size_limit)),
        };
        let bytes = bytes.map_err(|error| create_read_error(path, &error))?;
        let text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) if error.as_bytes().len() > MAX_FILE_BYTES => {
                String::from_utf8_lossy(error.as_bytes()).into_owned()
            }
            Err(error) => {
                let valid_bytes = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + valid_bytes.iter().filter(|&&byte| byte == b'\n').count();
                let message =
                    message!("cannot-read", file = name, reason = message!("reason-not-utf8", line));
                return Err(CommandError::new(message).with_help(message!("not-utf8-help")));
            }
        };
        Ok(Self { name, text, line_index: OnceCell::new() })
    }

    pub(crate) fn is_within_size_limit(&self) -> bool {
        self.text.len() <= MAX_FILE_BYTES
    }

    fn get_line_index(&self) -> &LineIndex {
        self.line_index.get_or_init(|| LineIndex::new(&self.text))
    }

    /// Returns `span` clamped to character boundaries of the text.
    pub(crate) fn get_byte_range(&self, span: Span) -> Range<usize> {
        self.text.floor_char_boundary(span.start().into())..self.text.floor_char_boundary(span.end().into())
    }

    /// Returns the one-based line and column at which `span` starts.
    pub(crate) fn get_line_column(&self, span: Span) -> (usize, usize) {
        self.get_line_index().find_line_and_column(&self.text, span.start())
    }

    /// Returns the bytes of the one-based `line`, without its terminator.
    pub(crate) fn get_line_range(&self, line: usize) -> Range<usize> {
        let span = self.get_line_index().get_content_span(&self.text, line as u32 - 1);
        span.map_or(self.text.len()..self.text.len(), Range::from)
    }
}

fn read_up_to_size_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn create_read_error(path: &Path, error: &io::Error) -> CommandError {
    let create_error = |reason: Message| {
        CommandError::new(message!("cannot-read", file = path.display().to_string(), reason))
    };
    // Windows reports a directory as `PermissionDenied`.
    if path.is_dir() && std::fs::read_dir(path).is_ok() {
        return create_error(message!("reason-directory")).with_help(message!("directory-help"));
    }
    // Windows hides known extensions, and Notepad appends `.txt`.
    let candidates = ["game", "txt"].map(|extension| path.with_added_extension(extension));
    let suggestions = candidates.iter().filter(|path| error.kind() == ErrorKind::NotFound && path.is_file());
    let help = suggestions.map(|path| message!("did-you-mean", name = path.display().to_string())).collect();
    CommandError { help, ..create_error(describe_io_error(error)) }
}
