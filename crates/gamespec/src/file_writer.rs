//! Creates or replaces a file atomically.

use std::fs::{self, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use gamespec_diagnostic::{Message, message};

use crate::exit_status::{CommandError, CommandResult, describe_io_error};

/// A regular file that is writable, or a new file in an existing directory.
pub(crate) struct FileWriter {
    /// The path as the user gave it.
    name: String,
    /// The absolute path, with symbolic links resolved if the file exists.
    target: PathBuf,
    /// `None` if the file does not exist.
    metadata: Option<Metadata>,
}

impl FileWriter {
    /// Checks `path` without changing it.
    pub(crate) fn new(path: &Path) -> CommandResult<Self> {
        let name = path.display().to_string();
        let create_error = |reason: Message| CommandError::new(message!("cannot-write", file = name, reason));
        let convert_error = |error| create_error(describe_io_error(&error));
        let (target, metadata) = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(create_error(message!("reason-directory"))),
            Ok(metadata) if !metadata.is_file() => return Err(create_error(message!("reason-special-file"))),
            Ok(metadata) if metadata.permissions().readonly() => {
                return Err(create_error(message!("reason-read-only")));
            }
            Ok(metadata) => (fs::canonicalize(path).map_err(convert_error)?, Some(metadata)),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                (path::absolute(path).map_err(convert_error)?, None)
            }
            Err(error) => return Err(convert_error(error)),
        };
        if !target.parent().is_some_and(Path::is_dir) {
            return Err(create_error(message!("reason-no-directory")));
        }
        Ok(Self { name, target, metadata })
    }

    /// Sets the file's content to what `write` writes. On failure, an existing file is unchanged.
    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult<()> {
        self.write_and_rename(write).map_err(|error| CommandError {
            message: message!("cannot-write", file = self.name, reason = describe_io_error(&error)),
            help: self.metadata.iter().map(|_| message!("file-unchanged")).collect(),
        })
    }

    /// Writes a temporary file with the target's owner and permissions, flushes it to the disk, and renames it.
    fn write_and_rename(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        if self.metadata.is_none() {
            // The umask applies to this mode, as it does to any new file.
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let file = builder.prefix(".gamespec-").tempfile_in(self.target.parent().unwrap_or(&self.target))?;
        let mut writer = BufWriter::new(file.as_file());
        write(&mut writer)?;
        writer.into_inner()?;
        if let Some(metadata) = &self.metadata {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only the superuser may change the owner; other users may still set the group.
                let (owner, group) = (Some(metadata.uid()), Some(metadata.gid()));
                let _ = fchown(&file, owner, group).or_else(|_| fchown(&file, None, group));
            }
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&self.target)?;
        Ok(())
    }
}
