//! The `--output` option.

use crate::support::{STONES, TestDirectory};

const POOL: &str = "pool coin\noutcome орёл: staked = 10.5, chance = 50%\noutcome решка: staked = 94.5\n";

fn create_directory() -> TestDirectory {
    TestDirectory::with_files(&[
        ("stones.game", STONES.as_bytes()),
        ("pool.game", POOL.as_bytes()),
        ("invalid.game", b"state n\nstart 3\nmove m -= 1\n"),
        ("old.txt", b"old"),
    ])
}

#[test]
fn the_extension_selects_the_format() {
    let directory = create_directory();
    for (command, input, file, format) in [
        ("solve", "stones.game", "old.txt", "text"),
        ("solve", "stones.game", "ответы.json", "json"),
        ("table", "stones.game", "table.SVG", "svg"),
        ("tree", "stones.game", "tree.dot", "dot"),
        ("explain", "stones.game", "solution.md", "md"),
        ("picture", "pool.game", "plot.svg", "svg"),
    ] {
        assert_eq!(directory.run(&[command, input, "--output", file]).expect_success(), "");
        let expected = directory.run(&[command, input, "--format", format]).expect_success();
        assert_eq!(directory.read_file(file), expected, "{file}");
    }
    directory.run(&["tree", "stones.game", "-o", "tree.gv", "--format", "dot"]).expect_success();
    assert_eq!(directory.read_file("tree.gv"), directory.read_file("tree.dot"));
}

#[test]
fn text_in_a_file_has_no_colour() {
    let directory = create_directory();
    let mut command = crate::support::create_command(&["table", "stones.game", "-o", "table.txt"]);
    assert!(
        command.env("CLICOLOR_FORCE", "1").current_dir(directory.get_path("")).status().unwrap().success()
    );
    assert_eq!(directory.read_file("table.txt"), directory.run(&["table", "stones.game"]).expect_success());
}

#[test]
fn csv_in_a_file_follows_the_conventions_of_excel() {
    let directory = create_directory();
    let write_csv = |arguments: &[&str]| {
        assert_eq!(directory.run(&[arguments, &["-o", "a.csv"]].concat()).status, 0);
        directory.read_file("a.csv")
    };
    let english = write_csv(&["table", "pool.game"]);
    assert!(
        english.starts_with("\u{feff}outcome,staked,") && english.contains("\r\nорёл,10.5,10%,"),
        "{english}"
    );
    let russian = write_csv(&["table", "pool.game", "--lang", "ru"]);
    assert!(russian.starts_with("\u{feff}исход;") && russian.contains("\r\nорёл;10,5;10%;"), "{russian}");
    let tree = write_csv(&["tree", "stones.game", "--depth", "1"]);
    assert!(tree.contains(r#"take(1),"=""(6)""",L2"#), "{tree}");
}

#[test]
fn an_invalid_output_is_rejected_and_nothing_changes() {
    let directory = create_directory();
    std::fs::hard_link(directory.get_path("stones.game"), directory.get_path("link.txt")).unwrap();
    for (file, expected) in [
        ("./stones.game", "is the input file"),
        ("link.txt", "is the input file"),
        ("table.png", ".txt, .csv, .md, .svg, .html or .docx"),
        ("pool.game", "cannot choose a format"),
        ("missing/table.csv", "its directory does not exist"),
        (".", "it is a directory"),
    ] {
        directory.run(&["table", "stones.game", "--output", file]).assert_stderr(2, expected);
    }
    for command in ["solve", "table"] {
        directory.run(&[command, "invalid.game", "--output", "old.txt"]).assert_stderr(1, "unknown-name");
    }
    assert_eq!(
        ["stones.game", "pool.game", "old.txt"].map(|name| directory.read_file(name)),
        [STONES, POOL, "old"]
    );
    assert_eq!(std::fs::read_dir(directory.get_path("")).unwrap().count(), 5);
}

#[test]
fn a_file_redirected_to_standard_input_is_not_replaced() {
    let directory = create_directory();
    let path = directory.get_path("stones.game");
    let mut command = crate::support::create_command(&["table", "-", "--format", "text", "--output"]);
    let output = command.arg(&path).stdin(std::fs::File::open(&path).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), &*directory.read_file("stones.game")), (Some(2), STONES));
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_default_permissions() {
    let directory = create_directory();
    directory.run(&["table", "stones.game", "--output", "new.txt"]).expect_success();
    let get_permissions = |name| std::fs::metadata(directory.get_path(name)).unwrap().permissions();
    assert_eq!(get_permissions("new.txt"), get_permissions("old.txt"));
}
