//! Options, files, streams and exit statuses.

use std::io::Write;

use gamespec_syntax::MAX_FILE_BYTES;

use crate::support::{CommandOutput, STONES, TestDirectory, create_command, run_on_game, solve_to_json};

#[test]
fn version_help_and_completions() {
    let capture_stdout =
        |arguments: &[&str]| CommandOutput::capture(&mut create_command(arguments), "").expect_success();
    assert_eq!(capture_stdout(&["--version"]), format!("gamespec {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(capture_stdout(&["completions", shell]).contains("strategy"), "{shell}");
    }
    let help = capture_stdout(&["--help"]);
    let game = help.split_once("save as stones.game:").unwrap().1.split_once("\n\n").unwrap().0;
    assert_eq!(solve_to_json(game, &[])["blocks"][0]["starts"][0]["label"], "W3");
}

#[test]
fn options_change_the_game() {
    let solve_for_label =
        |options: &[&str]| solve_to_json(STONES, options)["blocks"][0]["starts"][0]["label"].clone();
    assert_eq!(solve_for_label(&["--from", "6"]), "L2");
    assert_eq!(solve_for_label(&["--from", "-1"]), "L0");
    assert_eq!(solve_for_label(&["--set", "MOST=7"]), "W1");
    assert_eq!(solve_for_label(&["--threads", "3", "--memory", "100 MB", "--limit", "1_000"]), "W3");
    assert_eq!(solve_to_json(STONES, &["--from", "900", "--limit", "50"])["blocks"][0]["complete"], false);
}

#[test]
fn game_option_selects_one_block() {
    let report = solve_to_json(format!("{STONES}game other\nstart A\nposition A\n"), &["--game", "other"]);
    assert_eq!(report["blocks"].as_array().unwrap().len(), 1);
    assert_eq!(report["blocks"][0]["starts"][0]["position"], "A");
}

#[test]
fn invalid_options_are_named() {
    let cases: [(&[&str], &str); 9] = [
        (&["--game", "stone"], "stones"),
        (&["--set", "MOTS=3"], "MOST"),
        (&["--set", "MOST"], "T=100"),
        (&["--set", "MOST=3 +"], "MOST"),
        (&["--from", "1, 2"], "1 field"),
        (&["--limit", "many"], "whole number"),
        (&["--threads", "0"], "--threads"),
        (&["--memory", "512"], "unit"),
        (&["--colour"], "--colour"),
    ];
    for (options, expected) in cases {
        let run = run_on_game(STONES, "solve", options);
        run.assert_stderr(2, expected);
        assert_eq!(run.stdout, "");
    }
    run_on_game(STONES, "table", &["--format", "dot"]).assert_stderr(2, "csv");
    run_on_game("start A\nposition A", "table", &["--rows", "1..2"]).assert_stderr(2, "do not apply");
}

#[test]
fn unreadable_files_are_explained() {
    let windows_1251 = b"state n\n# \xea\xe0\xec\xed\xe8\n";
    let utf_16: Vec<u8> = "\u{feff}state n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let directory = TestDirectory::with_files(&[
        ("old.game", windows_1251),
        ("wide.game", &utf_16),
        ("sub/a.game.txt", b""),
    ]);
    directory.run(&["solve", "old.game"]).assert_stderr(2, "line 2 is not UTF-8");
    directory.run(&["solve", "wide.game"]).assert_stderr(2, "save it as UTF-8");
    directory.run(&["solve", "none.game"]).assert_stderr(2, "no such file");
    directory.run(&["solve", "sub/a.game"]).assert_stderr(2, "did you mean `sub/a.game.txt`");
    directory.run(&["solve", "sub"]).assert_stderr(2, "it is a directory");
    directory.run(&["check", "sub"]).assert_stderr(2, "no .game file");
}

#[test]
fn an_empty_file_prints_a_note() {
    run_on_game("", "solve", &[]).assert_stderr(0, "nothing to solve");
}

#[test]
fn unbounded_input_is_rejected_at_the_size_limit() {
    let mut child = create_command(&["check", "-"]).spawn().unwrap();
    let (mut stdin, chunk) = (child.stdin.take().unwrap(), "# ё\n".repeat(1 << 16));
    let chunk_count = (0..).take_while(|_| stdin.write_all(chunk.as_bytes()).is_ok()).take(1000).count();
    drop(stdin);
    assert!(chunk_count * chunk.len() < 2 * MAX_FILE_BYTES);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("error[too-large]"));
}

#[test]
fn check_searches_directories_and_continues_after_errors() {
    let directory = TestDirectory::with_files(&[
        ("my games/good.game", STONES.as_bytes()),
        ("my games/урок 2/warned.game", b"start A\nposition A\nposition B\n"),
        ("my games/notes.txt", b"not a game"),
        ("my games/.backup/old.game", b"not a game"),
        ("bad.game", b"start A\nposition A\nassert winning(A)\n"),
    ]);
    let run = directory.run(&["check", "my games"]);
    run.assert_stderr(0, "Checked 2 files: 0 errors, 1 warning.");
    assert_eq!(run.stdout, "");
    directory
        .run(&["check", "bad.game", "my games"])
        .assert_stderr(1, "Checked 3 files: 1 error, 1 warning.");
    directory.run(&["check", "none.game", "bad.game"]).assert_stderr(2, "failed-assert");
}

#[test]
fn check_and_fmt_expand_wildcards() {
    let unformatted = b"start A\nposition  A\n";
    let names = ["a1.game", "a22.game", ".a3.game", "a4.txt", "урок [1]/b.game", "урок [1]/old/c.game"];
    let directory = TestDirectory::with_files(&names.map(|name| (name, &unformatted[..])));
    for (pattern, expected) in [
        ("*.game", &["a1.game", "a22.game"][..]),
        ("a?.*", &["a1.game"]),
        ("урок [1]/*.game", &["b.game"]),
        ("урок*", &["b.game", "c.game"]),
        ("**/*", &["a1.game", "a22.game", "b.game", "c.game"]),
    ] {
        let output = directory.run(&["fmt", "--check", pattern]);
        let mut files: Vec<_> =
            output.stdout.lines().filter_map(|line| line.rsplit([' ', '/', '\\']).next()).collect();
        files.sort_unstable();
        assert_eq!(files, expected, "{pattern}");
    }
    directory.run(&["check", "*.game"]).assert_stderr(0, "Checked 2 files");
    directory.run(&["check", "*.txt"]).assert_stderr(2, "no .game file matches `*.txt`");
    directory.run(&["check", "a**"]).assert_stderr(2, "whole path component");
}

#[test]
fn answers_and_diagnostics_use_different_streams() {
    let run = run_on_game(format!("{STONES}assert losing(7)"), "solve", &[]);
    run.assert_stderr(1, "error[failed-assert]");
    assert!(
        run.stdout.contains("[0, 3, 6]")
            && run.stdout.contains("does not hold")
            && !run.stdout.contains("error")
    );
    assert!(!(run.stdout + &run.stderr).contains('\u{1b}'));
}

#[test]
fn labels_have_exactly_one_legend() {
    let count_legends = |rest: &str| {
        let game = format!("state n\nmove when n > 0: n -= 1\n{rest}");
        run_on_game(game, "solve", &[]).stdout.matches("A label is for").count()
    };
    assert_eq!(count_legends("ask [(s, label(s)) for s in 1..3]"), 1);
    assert_eq!(count_legends("start s for s in 1..30\nask label(3)"), 1);
    assert_eq!(count_legends("ask plies(3)"), 0);
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let failing = format!("{STONES}assert losing(7)");
    let cases = [
        (&["table", "-"][..], STONES, 0),
        (&["solve", "-", "--json"], &failing, 1),
        (&["completions", "zsh"], "", 0),
    ];
    for (arguments, game, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = CommandOutput::capture(create_command(arguments).stdout(writer), game);
        assert_eq!((run.status, run.stderr.as_str()), (status, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    CommandOutput::capture(create_command(&["solve", "-"]).stdout(full), STONES)
        .assert_stderr(2, "cannot write the output");
}
