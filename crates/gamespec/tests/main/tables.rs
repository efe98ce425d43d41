//! Which positions a table shows.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::support::{STONES, run_on_game, solve_to_json};

const GROWING_HEAPS: &str = "state a, b\nstart (7, s) for s in 1..69\n\
    move a += 1\nmove a *= 2\nmove b += 1\nmove b *= 2\nend when a + b >= 77: last_mover wins\n";
const SHRINKING_HEAP: &str = "state n\nmove n -= 2\nmove n //= 3\nend when n <= 400: last_mover wins\n";

/// Returns the non-blank cells of the Markdown grids in the output of `command`, by row name and column name.
fn read_cells(game: &str, command: &str, options: &[&str]) -> BTreeMap<(String, String), String> {
    let output = run_on_game(game, command, &[&["--format", "md"], options].concat()).expect_success();
    let tables = output.rsplit("### ").next().unwrap().split("\n\n").filter(|block| block.starts_with('|'));
    let mut cells = BTreeMap::new();
    for table in tables {
        let mut lines =
            table.lines().map(|line| line.split('|').map(|text| text.trim_matches([' ', '*'])).collect_vec());
        let header = lines.next().unwrap();
        for row in lines.skip(1) {
            let labels = header.iter().zip(&row).skip(2).filter(|(_, label)| !label.is_empty());
            cells.extend(
                labels.map(|(column, label)| ((row[1].to_owned(), column.to_string()), label.to_string())),
            );
        }
    }
    cells
}

/// Returns the cells of a table with one axis, as `name=label` in numeric order.
fn read_row(game: &str, command: &str, options: &[&str]) -> Vec<String> {
    let cells = read_cells(game, command, options).into_iter().map(|((_, name), label)| (name, label));
    let parse_first = |(name, _): &(String, String)| name.split("..").next().unwrap().parse::<i64>().unwrap();
    cells.sorted_by_key(parse_first).map(|(name, label)| format!("{name}={label}")).collect()
}

#[test]
fn every_table_has_the_label_of_every_start() {
    let three_heaps = "state a, b, c\nstart (2, 3, s) for s in 1..30\nmove a += 3\nmove b += 2\nmove c *= 2\n\
                       end when a + b + c >= 40: last_mover wins";
    let far_corner =
        "state a, b\nstart (s, 300) for s in 280..290\nmove when a > 0: a -= 1\nmove when b > 1: b -= 2";
    for (game, axes) in [(GROWING_HEAPS, [0, 1]), (three_heaps, [0, 2]), (far_corner, [0, 1])] {
        let report = solve_to_json(game, &[]);
        let cells = read_cells(game, "explain", &[]);
        let picture = run_on_game(game, "table", &["--format", "svg"]).expect_success();
        for start in report["blocks"][0]["starts"].as_array().unwrap() {
            let fields =
                start["position"].as_str().unwrap().trim_matches(['(', ')']).split(", ").collect_vec();
            let ([row, column], label) =
                (axes.map(|axis| fields[axis].to_owned()), start["label"].as_str().unwrap());
            let (_, element) =
                picture.split_once(&format!(r#"data-row="{row}" data-column="{column}""#)).unwrap();
            assert!(element.split("</g>").next().unwrap().contains(&format!(">{label}<")), "{start} in SVG");
            assert_eq!(cells.get(&(row, column)).map(String::as_str), Some(label), "{start}");
        }
    }
}

#[test]
fn a_long_row_covers_its_starts_and_trims_the_finished_positions() {
    let game = format!("{SHRINKING_HEAP}start s for s in 401..3000");
    let row = read_row(&game, "table", &[]);
    assert_eq!((row.len(), &*row[0], &*row[1], &*row[803]), (2601, "400=L0", "401=W1", "1203=L1"));
    let handout = read_row(&game, "explain", &[]);
    assert_eq!(handout[..4], ["400=L0", "401..1202=W1", "1203=L1", "1204=L1"]);
    assert_eq!(handout.last(), row.last());
}

#[test]
fn a_shrinking_heap_without_a_start_is_shown_above_its_end() {
    assert_eq!(read_row(SHRINKING_HEAP, "table", &[])[..2], ["400=L0", "401=W1"]);
}

#[test]
fn only_the_finished_positions_next_to_play_are_shown() {
    let cells = read_cells(GROWING_HEAPS, "table", &[]);
    let finished = cells.iter().filter(|(_, label)| *label == "L0");
    let totals = finished.map(|((a, b), _)| a.parse::<i64>().unwrap() + b.parse::<i64>().unwrap());
    assert_eq!(totals.dedup().collect_vec(), [77]);
}

#[test]
fn rows_and_columns_choose_the_cells() {
    let options = ["--format", "csv", "--rows", "6..7", "--columns", "30..34"];
    // No start leads to row 6.
    let csv = run_on_game(GROWING_HEAPS, "table", &options).expect_success();
    assert_eq!(csv.lines().nth(2), Some("7,L2,W2,W3,L2,W2"));
    assert!(csv.starts_with("a \\ b,30,31,32,33,34\n6,") && !csv.contains(",,"), "{csv}");
    assert_eq!(
        read_cells(GROWING_HEAPS, "explain", &["--rows", "7", "--columns", "31"]).into_values().collect_vec(),
        ["W2"]
    );
    assert_eq!(read_row(STONES, "table", &["--columns", "98..99"]), ["98=W33", "99=L33"]);
}

#[test]
fn a_table_of_grundy_values_takes_columns() {
    let game = "game row\nstate n\nstart 9\nmove hit(i in 0..n - 1) -> row(i) + row(n - 1 - i)";
    assert_eq!(read_row(game, "table", &["--columns", "20..21"]), ["20=0", "21=1"]);
}

#[test]
fn a_range_that_cannot_apply_is_an_error() {
    let bounded = "state n in 0..9\nstart 9\nmove when n > 0: n -= 1";
    for (game, options, status, expected) in [
        (STONES, ["--columns", "9..1"], 2, "the least and the greatest"),
        (STONES, ["--rows", "1..9"], 1, "only one axis, `n`"),
        (bounded, ["--columns", "10..20"], 1, "`n` has no values in 10..20"),
        ("start A\nposition A", ["--columns", "1..9"], 2, "no table by numbers"),
    ] {
        run_on_game(game, "table", &options).assert_stderr(status, expected);
    }
}

#[test]
fn a_huge_range_is_clipped_and_says_so() {
    let game = "state n\nstart 5\nmove n += 1\nend when n >= 9: last_mover wins";
    let text = run_on_game(game, "table", &["--columns", &format!("0..{}", i64::MAX)]).expect_success();
    assert!(text.ends_with("Only part of the table is shown: `n` = 0..10000.\n"));
}

#[test]
fn starts_that_are_far_apart_are_all_shown() {
    let row = read_row("state n\nstart s for s in [5, 30_000]\nmove when n > 0: n -= 1", "table", &[]);
    assert!(row.len() <= 1001 && row.contains(&"5=W3".into()), "{row:?}");
    assert_eq!(row[row.len() - 2..], ["29999=W15000", "30000=L15000"]);
}
