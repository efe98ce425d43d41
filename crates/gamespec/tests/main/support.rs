//! Helpers that run the binary.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use expect_test::expect_file;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) const STONES: &str = "\
game stones
const MOST = 2
state n
start 7
move take(k in 1..MOST) when k <= n: n -= k
ask \"lost\": [s for s in 0..7 if losing(s)]
assert winning(start)
";

pub(crate) fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn get_tests_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

/// Returns the files with `extension` below `directory`. Panics if there are none.
pub(crate) fn find_files(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let entries =
        WalkDir::new(directory).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|actual| actual == extension)).collect();
    assert!(!paths.is_empty(), "no .{extension} files in {}", directory.display());
    paths
}

/// Returns a command that writes English on every machine, unless `arguments` has its own `--lang`.
pub(crate) fn create_command(arguments: &[&str]) -> Command {
    create_command_in_system_locale(&[&["--lang", "en"], arguments].concat())
}

pub(crate) fn create_command_in_system_locale(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamespec"));
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Splits `command` at spaces outside double quotes, up to any redirection.
pub(crate) fn split_arguments(command: &str) -> Vec<&str> {
    let pieces = command.split(" > ").next().unwrap().split('"').enumerate();
    let split_piece = |(index, piece): (usize, _)| match index % 2 {
        0 => str::split_whitespace(piece).collect(),
        _ => vec![piece],
    };
    pieces.flat_map(split_piece).collect()
}

#[derive(Debug)]
pub(crate) struct CommandOutput {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl CommandOutput {
    pub(crate) fn capture(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The command may exit without reading all of its input.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let decode = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: decode(output.stdout),
            stderr: decode(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// Returns standard output. Panics unless the status is 0 and standard error is empty.
    #[track_caller]
    pub(crate) fn expect_success(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub(crate) fn assert_stderr(&self, status: i32, expected: &str) {
        assert!(self.status == status && self.stderr.contains(expected), "no `{expected}` in {self:#?}");
    }

    /// Compares standard output followed by standard error with `tests/records/NAME.txt`.
    pub(crate) fn assert_matches_record(&self, name: &str) {
        let path = get_tests_directory().join(format!("records/{name}.txt"));
        expect_file![path].assert_eq(&format!("{}{}", self.stdout, self.stderr));
    }
}

/// Runs `command` with `game` on standard input.
pub(crate) fn run_on_game(game: impl AsRef<[u8]>, command: &str, options: &[&str]) -> CommandOutput {
    CommandOutput::capture(create_command(&[command, "-"]).args(options), game)
}

pub(crate) fn solve_to_json(game: impl AsRef<[u8]>, options: &[&str]) -> Value {
    run_on_game(game, "solve", &[&["--json"], options].concat()).parse_json()
}

/// A temporary working directory for commands.
pub(crate) struct TestDirectory(TempDir);

impl TestDirectory {
    pub(crate) fn with_files(files: &[(&str, &[u8])]) -> Self {
        let directory = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            let path = directory.get_path(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        directory
    }

    pub(crate) fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read_file(&self, name: &str) -> String {
        std::fs::read_to_string(self.get_path(name)).unwrap()
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> CommandOutput {
        self.run_with_input(arguments, "")
    }

    pub(crate) fn run_with_input(&self, arguments: &[&str], input: &str) -> CommandOutput {
        CommandOutput::capture(create_command(arguments).current_dir(&self.0), input)
    }
}
