//! The `fmt` command. The formatter itself is tested in the syntax crate.

use crate::support::{TestDirectory, run_on_game};

const UNFORMATTED: &str = "state n\nstart 3\nmove  when n>0:n-=1\n";
const FORMATTED: &str = "state n\nstart 3\nmove when n > 0: n -= 1\n";

fn create_directory() -> TestDirectory {
    TestDirectory::with_files(&[("a.game", UNFORMATTED.as_bytes()), ("b.game", FORMATTED.as_bytes())])
}

#[test]
fn only_changed_files_are_rewritten() {
    let directory = create_directory();
    let run = directory.run(&["fmt", "--check", "a.game", "b.game"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, "would format a.game\n"));
    assert_eq!(directory.read_file("a.game"), UNFORMATTED);
    assert_eq!(directory.run(&["fmt", "a.game", "b.game"]).expect_success(), "formatted a.game\n");
    assert_eq!(directory.read_file("a.game"), FORMATTED);
    assert_eq!(directory.run(&["fmt", "--check", "."]).expect_success(), "");
    assert_eq!(std::fs::read_dir(directory.get_path("")).unwrap().count(), 2);
}

#[test]
fn standard_input_is_filtered() {
    assert_eq!(run_on_game(UNFORMATTED, "fmt", &[]).expect_success(), FORMATTED);
    assert_eq!(run_on_game(FORMATTED, "fmt", &[]).expect_success(), FORMATTED);
}

#[test]
fn a_broken_statement_is_kept_and_reported() {
    let run = run_on_game(format!("{UNFORMATTED}ask  1 +* 2\n"), "fmt", &[]);
    run.assert_stderr(1, "error[syntax]");
    assert_eq!(run.stdout, format!("{FORMATTED}ask  1 +* 2\n"));
}

#[test]
fn a_file_over_the_size_limit_is_unchanged() {
    let text = UNFORMATTED.to_owned() + &" ".repeat(gamespec_syntax::MAX_FILE_BYTES) + "# the end\n";
    let directory = TestDirectory::with_files(&[("big.game", text.as_bytes())]);
    directory.run(&["fmt", "big.game"]).assert_stderr(1, "too-large");
    assert!(directory.read_file("big.game") == text);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::{FORMATTED, UNFORMATTED, create_directory};
    use crate::support::CommandOutput;

    #[test]
    fn links_and_permissions_are_preserved() {
        let directory = create_directory();
        fs::set_permissions(directory.get_path("a.game"), Permissions::from_mode(0o664)).unwrap();
        symlink("a.game", directory.get_path("link.game")).unwrap();
        directory.run(&["fmt", "link.game"]).expect_success();
        assert_eq!(directory.read_file("a.game"), FORMATTED);
        assert!(directory.get_path("link.game").is_symlink());
        assert_eq!(fs::metadata(directory.get_path("a.game")).unwrap().permissions().mode() & 0o777, 0o664);
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let directory = create_directory();
        fs::set_permissions(directory.get_path("a.game"), Permissions::from_mode(0o444)).unwrap();
        directory.run(&["fmt", "a.game"]).assert_stderr(2, "read-only");
        assert_eq!(directory.read_file("a.game"), UNFORMATTED);
    }

    #[test]
    fn a_failed_write_leaves_the_file_unchanged() {
        let directory = create_directory();
        // With a file size limit of zero every write fails, as on a full disk.
        let script = r#"trap "" XFSZ; ulimit -f 0; exec "$0" --lang en fmt a.game"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gamespec")]).current_dir(directory.get_path(""));
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        CommandOutput::capture(&mut shell, "").assert_stderr(2, "the file is unchanged");
        assert_eq!(directory.read_file("a.game"), UNFORMATTED);
        assert_eq!(fs::read_dir(directory.get_path("")).unwrap().count(), 2);
    }
}
