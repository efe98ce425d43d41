//! The `worksheet` command, and the formats `html` and `docx`.

use std::fs::{self, File};

use itertools::Itertools;

use crate::support::{CommandOutput, STONES, TestDirectory, run_on_game, solve_to_json, split_arguments};

/// A variant is valid unless `MOST + 1` divides `SIZE`.
const GAME: &str = "\
const SIZE = 7
const MOST = 2
state n
start SIZE
move take(k in 1..MOST) when k <= n: n -= k
ask \"4. Which is the largest losing heap?\": max(s for s in 0..SIZE if losing(s))
ask \"5) What is the label?\": label(start)
assert winning(start)
";

fn run_worksheet(game: &str, options: &str) -> CommandOutput {
    run_on_game(game, "worksheet", &split_arguments(options))
}

/// Returns the cells of the key of an English worksheet in Markdown, with the header.
fn read_key(game: &str, options: &str) -> Vec<Vec<String>> {
    let text = run_worksheet(game, &format!("{options} --format md")).expect_success();
    let rows = text.split_once("### Key").unwrap().1.lines().filter(|line| line.starts_with('|'));
    let split_row = |row: &str| row.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect();
    rows.filter(|row| !row.contains("--")).map(split_row).collect()
}

#[test]
fn the_key_has_each_valid_combination_once_and_agrees_with_solve() {
    let key = read_key(GAME, "--vary SIZE=5..10 --vary MOST=2..3 --count 9");
    assert_eq!(key[0], ["Variant", "SIZE", "MOST", "Question 4", "Question 5"]);
    for (row, number) in key[1..].iter().zip(1..) {
        let (size, most) = (format!("SIZE={}", row[1]), format!("MOST={}", row[2]));
        let asks = &solve_to_json(GAME, &["--set", &size, "--set", &most])["blocks"][0]["asks"];
        assert_eq!(row[0], format!("{number}"));
        assert_eq!(row[3..], [asks[0]["value"].to_string().as_str(), asks[1]["value"].as_str().unwrap()]);
    }
    let actual = key[1..].iter().map(|row| (row[1].parse().unwrap(), row[2].parse().unwrap())).sorted();
    let expected = (5..=10).cartesian_product(2..=3).filter(|(size, most)| size % (most + 1) != 0);
    assert_eq!(actual.collect::<Vec<(i32, i32)>>(), expected.collect_vec());
}

#[test]
fn a_variant_shows_its_texts_in_place_of_the_constants() {
    let game = format!("{GAME}text f\"There are {{SIZE}} stones.\"\ntext \"Players alternate.\"");
    let output = run_worksheet(&game, "--vary SIZE=10..10 --count 1").expect_success();
    assert!(output.contains("There are 10 stones.\n\nPlayers alternate.\n\n4. Which"), "{output}");
    assert!(!output.contains("SIZE = 10"), "{output}");
}

#[test]
fn the_seed_determines_the_variants() {
    let read = |options: &str| read_key(GAME, &format!("--vary SIZE=1..200 {options}"));
    let key = read("--count 8");
    assert_eq!(key, read("--count 8 --seed 1 --threads 1"));
    assert_eq!(key[..4], read("--count 3"));
    assert_ne!(key, read("--count 8 --seed 2"));
}

#[test]
fn variants_come_before_the_key_and_the_solutions() {
    let run = |options: &str| run_worksheet(GAME, &format!("--vary SIZE=4..6 --count 2 {options}"));
    run("--lang ru").assert_matches_record("worksheet/russian");
    let text = run("--solutions --format md").expect_success();
    let titles = text.lines().filter_map(|line| line.strip_prefix("### "));
    assert_eq!(
        titles.filter(|title| title.contains("ariant") || *title == "Key").collect_vec(),
        ["Variant 1", "Variant 2", "Key", "Variant 1 explained", "Variant 2 explained"]
    );
    let sizes = read_key(GAME, "--vary SIZE=4..6 --count 2");
    for (solution, row) in text.split(" explained\n").skip(1).zip_eq(&sizes[1..]) {
        let expected = run_on_game(GAME, "explain", &["--set", &format!("SIZE={}", row[1])]).expect_success();
        assert!(solution.contains(&expected), "{solution}");
    }
}

#[test]
fn questions_without_distinct_numbers_are_numbered() {
    let game = STONES.to_owned() + "ask \"3 heaps?\": MOST > 2\nask [s for s in 1..MOST if s > 9]";
    let text = run_worksheet(&game, "--vary MOST=3 --count 1").expect_success();
    assert!(
        text.contains("MOST = 3\n\n1. lost\n\n2. 3 heaps?\n\n3. `[s for s in 1..MOST if s > 9]`"),
        "{text}"
    );
    assert_eq!(read_key(&game, "--vary MOST=3 --count 1")[1], ["1", "3", "0, 4", "yes", "\\[\\]"]);
}

#[test]
fn too_few_combinations_name_the_statement_that_rejects_most() {
    let game = GAME.to_owned() + "assert SIZE > 5\nask 1 // (SIZE - 7)";
    let output = run_worksheet(&game, "--vary SIZE=1..9 --count 2");
    output.assert_stderr(2, "too few valid combinations: 1 of 9, and `--count` is 2");
    output.assert_stderr(2, "line 9 rejected the most combinations (5): `assert SIZE > 5`");
    assert_eq!(output.stdout, "");
    run_worksheet(&game, "--vary SIZE=7..8 --count 2").assert_stderr(2, "line 10 rejected");
    let output = run_worksheet(&GAME.replace("start SIZE", "start 1 // SIZE"), "--vary SIZE=0 --count 1");
    output.assert_stderr(2, "line 4 rejected the most combinations (1): `start 1 // SIZE`");
    output.assert_stderr(2, "for example, with SIZE=0: ");
}

#[test]
fn an_unknown_answer_is_never_in_the_key() {
    let game = "const SIZE = 1\nstate n\nstart SIZE\nmove when n > 0: n -= 1\nask [label(1), label(start)]";
    run_worksheet(game, "--vary SIZE=5000..5001 --count 1 --limit 10").assert_stderr(2, "0 of 2");
}

#[test]
fn huge_ranges_are_sampled_and_the_search_ends() {
    let game = "const A = 1\nconst B = 1\nstate n\nstart 0\nmove when n > 0: n -= 1\nask A % 2\nassert A < B";
    let range = "-9223372036854775807..9223372036854775807";
    assert_eq!(read_key(game, &format!("--vary A={range} --vary B={range} --count 3")).len(), 4);
    let output = run_worksheet(game, "--vary A=1..9223372036854775807 --count 1");
    output.assert_stderr(2, "0 of the 10,000 tried");
    output.assert_stderr(2, "`assert A < B`");
}

#[test]
fn invalid_input_is_rejected() {
    for (game, options, status, expected) in [
        (GAME, "--count 1", 2, "--vary"),
        (GAME, "--vary SIZE=1..9", 2, "--count"),
        (GAME, "--vary SIZE=1..9 --count 0", 2, "from 1 to 1000"),
        (GAME, "--vary SIZE=1..9 --count 1 --seed x", 2, "from 0 up"),
        (GAME, "--vary SIZ=1..9 --count 1", 2, "`SIZE`"),
        (GAME, "--vary SIZE=1..9 --set SIZE=1 --count 1", 2, "more than once"),
        ("const T = 1\nstart A\nposition A", "--vary T=1..9 --count 1", 2, "at least one `ask`"),
        (&GAME.replace("label(", "lable("), "--vary SIZE=1..9 --count 1", 1, "lable"),
    ] {
        run_worksheet(game, options).assert_stderr(status, expected);
    }
}

#[test]
fn the_output_is_reproducible_and_a_failure_keeps_it() {
    let directory = TestDirectory::with_files(&[("a.game", GAME.as_bytes()), ("a.docx", b"old")]);
    let run = |options: &str| {
        directory.run(&split_arguments(&format!("worksheet a.game --vary SIZE=1..9 {options}")))
    };
    let read = || fs::read(directory.get_path("a.docx")).unwrap();
    run("--count 7 -o a.docx").assert_stderr(2, "6 of 9");
    assert_eq!(read(), b"old");
    run("--count 2 -o a.game --format docx").assert_stderr(2, "is the input file");
    run("--count 2 --solutions -o a.docx").expect_success();
    let expected = read();
    run("--count 2 --solutions -o a.docx").expect_success();
    assert!(expected.starts_with(b"PK") && read() == expected);
}

#[test]
fn each_document_command_writes_html_and_docx() {
    let pool = include_str!("../cases/pools/three_outcomes.game");
    let directory = TestDirectory::with_files(&[("a.game", STONES.as_bytes()), ("b.game", pool.as_bytes())]);
    for (command, input, expected) in [
        ("solve", "a.game", "[0, 3, 6]"),
        ("table", "a.game", "W3"),
        ("tree", "a.game", "take(1)"),
        ("explain", "a.game", "winning"),
        ("picture", "b.game", "a single bet"),
    ] {
        for output in ["out.html", "out.docx"] {
            assert_eq!(directory.run(&[command, input, "-o", output]).status, 0, "{command}");
        }
        let mut archive = zip::ZipArchive::new(File::open(directory.get_path("out.docx")).unwrap()).unwrap();
        let body = std::io::read_to_string(archive.by_name("word/document.xml").unwrap()).unwrap();
        let page = directory.read_file("out.html");
        assert!(page.starts_with("<!DOCTYPE html>"));
        for markup in [page, body] {
            assert!(markup.contains(expected), "{command}: {markup}");
        }
    }
}
