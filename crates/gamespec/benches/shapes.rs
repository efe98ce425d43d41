//! Games of many shapes, each at two sizes about ten times apart, through `solve` and through the server.

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/lsp/client.rs"]
mod client;
mod process;

use std::fs;
use std::path::Path;
use std::time::Instant;

use client::Client;
use itertools::Itertools;
use process::{build_solve_command, get_benchmark_path, is_chosen, measure_interleaved};

/// The title, the file, and the constants of each size.
const GAMES: [(&str, &str, [&str; 2]); 11] = [
    ("Rook ending, with cycles", "rook_ending", ["N=7", "N=10"]),
    ("Pawns that capture", "pawns", ["W=4 H=6", "W=5 H=6"]),
    ("A state of 200 bits", "wide_state", ["N=40", "N=70"]),
    ("Three heaps", "three_heaps", ["T=200", "T=430"]),
    ("A chain", "chain", ["N=1000000", "N=10000000"]),
    ("Sparse huge numbers", "sparse", ["T=10**10", "T=10**15"]),
    ("A question over a square", "question", ["T=316", "T=1000"]),
    ("The same with rays", "question_on_rays", ["N=316", "N=1000"]),
    ("A bar that splits", "chocolate", ["N=200", "N=600"]),
    ("A board as a grid", "board_as_grid", ["W=6 H=2", "W=5 H=3"]),
    ("The same board, flat", "board_flat", ["W=6 H=2", "W=5 H=3"]),
];

fn main() {
    println!("| Shape | Size | Positions | `solve` | Memory | Server |\n|---|---|--:|--:|--:|--:|");
    for (title, name, sizes) in GAMES.into_iter().filter(|(title, ..)| is_chosen(title)) {
        let text = fs::read_to_string(get_benchmark_path(&format!("games/{name}.game"))).unwrap();
        sizes.into_iter().for_each(|size| measure_game(title, size, &replace_constants(&text, size)));
    }
    let title = "A graph of `position` lines";
    for lines in [10_000, 100_000].into_iter().filter(|_| is_chosen(title)) {
        measure_game(title, &format!("{lines} lines"), &generate_graph(lines));
    }
}

/// The server has no `--set`, so the text itself is changed.
fn replace_constants(text: &str, size: &str) -> String {
    let line = |line: &str| {
        let mut constants = size.split(' ').filter_map(|constant| constant.split_once('='));
        let own = constants.find(|(name, _)| line.starts_with(&format!("const {name} =")));
        own.map_or(line.to_owned(), |(name, value)| format!("const {name} = {value}"))
    };
    text.lines().map(line).join("\n")
}

/// With cycles, and with every position reachable.
fn generate_graph(lines: u32) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut line = |node| format!("position p{node} -> p{}, p{}", node + 1, rng.u32(..=node));
    format!("start p0\n{}\nposition p{lines}\n", (0..lines).map(&mut line).join("\n"))
}

fn measure_game(title: &str, size: &str, text: &str) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shape.game");
    fs::write(&path, text).unwrap();
    let [measured] = measure_interleaved([build_solve_command(&path, "")]);
    let block = measured.parse_block();
    assert!(
        block["complete"] == true
            && block["asks"].as_array().unwrap().iter().all(|ask| !ask["value"].is_null())
    );
    let positions = block["positions"].as_u64().map_or(String::new(), |count| count.to_string());
    let server = (0..3).map(|_| measure_open_to_hints(text)).sorted_by(f64::total_cmp).nth(1).unwrap();
    println!(
        "| {title} | {size} | {positions} | {:.2} s | {:.0} MB | {server:.2} s |",
        measured.seconds,
        measured.bytes / 1e6
    );
}

fn measure_open_to_hints(text: &str) -> f64 {
    let mut client = Client::start();
    let start = Instant::now();
    let file = client.open(text);
    assert!(client.request_hints(&file)[0].is_object());
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved");
    seconds
}
