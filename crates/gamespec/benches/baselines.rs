//! `gamespec solve` beside a C program written for the one game. Needs `gcc`.
//!
//! If the crate `ogsolve` is installed, it is a baseline too.

mod process;

use std::path::Path;
use std::process::Command;

use process::{Measured, build_solve_command, get_benchmark_path, is_chosen, measure_interleaved};
use serde_json::Value;

struct Row {
    title: &'static str,
    /// Of the game file and of the C source.
    name: &'static str,
    options: &'static str,
    arguments: &'static str,
    /// How the C program's output begins, if it agrees with this block.
    answer: fn(&Value) -> String,
}

const fn create_row(
    title: &'static str,
    name: &'static str,
    (options, arguments): (&'static str, &'static str),
    answer: fn(&Value) -> String,
) -> Row {
    Row { title, name, options, arguments, answer }
}

const ROWS: [Row; 7] = [
    create_row("Connect Four 5x4", "connect_four", ("", "5 4 23"), format_outcome),
    create_row("Connect Four 5x5", "connect_four", ("--set H=5", "5 5 27"), format_outcome),
    create_row("Two heaps to 6,000", "two_heaps", ("", "6000"), format_distance),
    create_row("Wythoff from 1,000", "wythoff", ("", "1000"), format_lost_positions),
    create_row("Cops and robber 12x12", "cops_and_robber", ("", "12"), format_distance),
    create_row("Cops and robber 16x16", "cops_and_robber", ("--set N=16", "16"), format_distance),
    create_row("Grundy's game to 100,000", "grundy_game", ("", "100000"), |block| {
        format!("g(100000) = {},", block["asks"][0]["value"])
    }),
];

fn format_outcome(block: &Value) -> String {
    let word = match block["starts"][0]["label"].as_str().unwrap().chars().next() {
        Some('W') => "win",
        Some('L') => "loss",
        _ => "draw",
    };
    format!("{} positions, {word}", block["positions"])
}

fn format_distance(block: &Value) -> String {
    format!("{} in {} plies", format_outcome(block), block["starts"][0]["plies"])
}

fn format_lost_positions(block: &Value) -> String {
    format!("{} positions, {} losing", block["positions"], block["facts"]["lost"])
}

fn main() {
    println!("| Game | Baseline | gamespec | Time | Time, one thread | Memory | Bytes a position |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    ROWS.iter().filter(|row| is_chosen(row.title)).for_each(compare_with_c);
    compare_with_ogsolve("Octal 0.6 to 1,000,000");
    compare_player_counts("Three players, against two");
}

fn compare_with_c(row: &Row) {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (program, game) = (directory.join(row.name), get_benchmark_path(&format!("games/{}.game", row.name)));
    let source = get_benchmark_path(&format!("c/{}.c", row.name));
    let compiled =
        Command::new("gcc").args(["-O3", "-march=native", "-o"]).args([&program, &source]).status();
    assert!(compiled.expect("gcc is needed").success());
    let mut baseline = Command::new(program);
    baseline.args(row.arguments.split(' '));

    let measured = measure_with_baseline(baseline, &game, row.options);
    for ours in &measured[1..] {
        let answer = (row.answer)(&ours.parse_block());
        assert!(
            measured[0].output.starts_with(&answer),
            "{}: {answer}, but {}",
            row.title,
            measured[0].output
        );
    }
    print_row(row.title, &measured);
}

fn compare_with_ogsolve(title: &str) {
    let mut baseline = Command::new("ogsolve");
    baseline.args(["0.6", "-m", "rc", "-n", "1000000"]);
    if is_chosen(title) && Command::new("ogsolve").arg("--help").output().is_ok() {
        let measured = measure_with_baseline(baseline, &get_benchmark_path("games/officers.game"), "");
        let answer = format!("nimber of 1000000: {} ", measured[1].parse_block()["asks"][0]["value"]);
        assert!(measured[0].output.contains(&answer), "{title}: {answer}, but {}", measured[0].output);
        print_row(title, &measured);
    }
}

/// The two games have about as many positions.
fn compare_player_counts(title: &str) {
    if is_chosen(title) {
        let [two, three] =
            ["two", "three"].map(|count| get_benchmark_path(&format!("games/{count}_players.game")));
        print_row(title, &measure_with_baseline(build_solve_command(&two, ""), &three, ""));
    }
}

/// The baseline, then the game on all cores, then on one.
fn measure_with_baseline(baseline: Command, game: &Path, options: &str) -> [Measured; 3] {
    measure_interleaved([
        baseline,
        build_solve_command(game, options),
        build_solve_command(game, &format!("{options} --threads 1")),
    ])
}

fn print_row(title: &str, [baseline, ours, single_threaded]: &[Measured; 3]) {
    let bytes_per_position = ours.parse_block()["positions"]
        .as_f64()
        .map_or(String::new(), |count| format!("{:.1}", ours.bytes / count));
    println!(
        "| {title} | {:.3} s | {:.3} s | {:.2} | {:.2} | {:.2} | {bytes_per_position} |",
        baseline.seconds,
        ours.seconds,
        ours.seconds / baseline.seconds,
        single_threaded.seconds / baseline.seconds,
        ours.bytes / baseline.bytes,
    );
}
