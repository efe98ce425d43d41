//! Latencies of the language server, measured over its standard input and output.
//!
//! `cargo bench --bench editor` runs every scenario. With `-- FILE.game ...` it times those files instead, from
//! opening to the final hints.

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/lsp/client.rs"]
mod client;
#[path = "editor/large_files.rs"]
mod large_files;

use std::path::Path;
use std::time::{Duration, Instant};

use client::{Client, ENDLESS, File};
use serde_json::json;
use sysinfo::{Pid, ProcessesToUpdate, System};

const EDITS: usize = 100;
/// For scenarios that solve a large game each time.
const SOLVES: usize = 5;
const TWO_HEAPS: &str = include_str!("../tests/cases/exam/two_heaps_77.game");
const CONNECT_FOUR: &str = include_str!("games/connect_four.game");
const WYTHOFF: &str = include_str!("games/wythoff.game");

fn main() {
    let paths: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    println!("{:<64}{:>8}{:>12}{:>12}", "", "runs", "median", "95th");
    for path in &paths {
        measure_opening(path, &read(path));
    }
    if paths.is_empty() {
        measure_opening("two heaps", TWO_HEAPS);
        measure_rule_edits();
        measure_edits_after_solve();
        measure_edits_during_solve();
        measure_opening("Connect Four", CONNECT_FOUR);
        measure_typing_during_solve();
        measure_panel();
        measure_memory();
        large_files::print_report();
    }
}

fn measure_opening(name: &str, text: &str) {
    print_measurement(&format!("open to final hints, {name}"), SOLVES, |_| {
        let mut client = Client::start();
        measure_duration(|| {
            let file = client.open(text);
            assert!(client.request_hints(&file)[0].is_object(), "{name} gets no hints");
        })
    });
}

fn measure_rule_edits() {
    let (mut client, mut file) = open_and_solve(TWO_HEAPS);
    print_measurement("rule edit to hints, two heaps", EDITS, |run| {
        measure_duration(|| replace_end_rule(&mut client, &mut file, run))
    });
}

/// Replaces the `end` line by an equivalent one that is new for each `run`, so that the game is solved again.
fn replace_end_rule(client: &mut Client, file: &mut File, run: usize) {
    let old = file.text.lines().find(|line| line.starts_with("end when")).unwrap().to_owned();
    let new = format!("end when a + b + {run} >= {}: last_mover wins", 77 + run);
    edit_to_hints(client, file, &old, &new);
}

fn measure_edits_after_solve() {
    let (mut client, mut file) = open_and_solve(CONNECT_FOUR);
    let added = "# note\nask [drawn(start), 0 == 0]\nend when stuck";
    edit_to_hints(&mut client, &mut file, "end when stuck", added);
    print_measurement("comment edit to hints, Connect Four", EDITS, |_| {
        measure_duration(|| edit_to_hints(&mut client, &mut file, "# note", "# note."))
    });
    print_measurement("question edit to hints, Connect Four", EDITS, |run| {
        let (old, new) = (format!("{run} == 0]"), format!("{} == 0]", run + 1));
        measure_duration(|| edit_to_hints(&mut client, &mut file, &old, &new))
    });
}

fn measure_edits_during_solve() {
    // Each scenario starts a new server, because this solve eventually reaches its work limit.
    let begin = || {
        let mut client = Client::start();
        let file = client.open(ENDLESS);
        (client, file)
    };
    let wait_until_solving = |client: &mut Client, file: &File| {
        client.wait_for_notification("gamespec/status", file, |status| status["state"] == "solving");
        std::thread::sleep(Duration::from_millis(50));
    };
    let (mut client, mut file) = begin();
    print_measurement("syntax error during a long solve", EDITS, |_| {
        wait_until_solving(&mut client, &file);
        let time = measure_duration(|| {
            client.edit(&mut file, "# note", "ask 1 +");
            client.wait_for_notification("textDocument/publishDiagnostics", &file, |news| {
                news["diagnostics"][0]["code"] == "syntax"
            });
        });
        client.edit(&mut file, "ask 1 +", "# note");
        time
    });
    (client, file) = begin();
    print_measurement("edit to completion during a long solve", EDITS, |_| {
        wait_until_solving(&mut client, &file);
        measure_duration(|| {
            client.edit(&mut file, "# note", "# note.");
            client.request("textDocument/completion", &file.build_position_params("sum"));
        })
    });
    if cfg!(target_os = "linux") {
        (client, file) = begin();
        print_measurement("rule edit to the end of the long solve's thread", EDITS / 5, |_| {
            wait_until_solving(&mut client, &file);
            client.wait_until_solving(true);
            let time = measure_duration(|| {
                edit_to_hints(&mut client, &mut file, "n < 0", "n > 0");
                client.wait_until_solving(false);
            });
            client.edit(&mut file, "n > 0", "n < 0");
            time
        });
    }
}

fn measure_typing_during_solve() {
    let text = format!("{CONNECT_FOUR}\n# note\n");
    print_measurement("open to solved while typing a comment, Connect Four", SOLVES, |_| {
        let mut client = Client::start();
        measure_duration(|| {
            let mut file = client.open(&text);
            while client.wait_for_notification("gamespec/status", &file, |_| true)["state"] == "solving" {
                client.edit(&mut file, "# note", "# note.");
            }
        })
    });
}

fn measure_panel() {
    let views = [
        json!({ "tab": "Table" }),
        json!({ "tab": "Tree", "proof": false }),
        json!({ "tab": "Play", "path": [] }),
    ];
    for view in views {
        print_measurement(
            &format!("end of solve to the panel's {}, a million positions", view["tab"]),
            SOLVES,
            |_| {
                let (mut client, file) = open_and_solve(WYTHOFF);
                measure_duration(|| {
                    let block =
                        &client.request("gamespec/locate", &file.build_position_params("state"))["block"];
                    let reply = client.request(
                        "gamespec/view",
                        &file.build_params(json!({ "block": block, "view": view })),
                    );
                    assert_ne!(reply["kind"], "refusal", "{reply}");
                })
            },
        );
    }
}

fn measure_memory() {
    let (mut client, mut file) = open_and_solve(TWO_HEAPS);
    let server = Pid::from_u32(client.get_process().id());
    let mut system = System::new().unwrap();
    println!("\nresident memory, two heaps");
    for run in 0..=2000 {
        if run % 500 == 0 {
            system.refresh_processes(ProcessesToUpdate::Some(&[server]), true);
            println!(
                "  after {run:>4} rule edits {:>8.1} MB",
                system.process(server).unwrap().memory() as f64 / 1e6
            );
        }
        replace_end_rule(&mut client, &mut file, run);
    }
}

/// Cargo runs a benchmark in the crate's directory, but leaves `PWD` at the caller's directory.
fn read(path: &str) -> String {
    let path = Path::new(&std::env::var_os("PWD").unwrap_or_default()).join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

fn open_and_solve(text: &str) -> (Client, File) {
    let mut client = Client::start();
    let file = client.open(text);
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved");
    (client, file)
}

fn edit_to_hints(client: &mut Client, file: &mut File, old: &str, new: &str) {
    client.log.clear();
    client.edit(file, old, new);
    assert!(client.request_hints(file)[0].is_object(), "no hints after writing {new:?}");
}

fn measure_duration(action: impl FnOnce()) -> Duration {
    let start = Instant::now();
    action();
    start.elapsed()
}

/// Returns the given percentile of `times`, in milliseconds.
fn get_percentile_ms(times: &[Duration], percentile: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() * percentile).div_ceil(100) - 1].as_secs_f64() * 1e3
}

fn print_measurement(title: &str, runs: usize, measure: impl FnMut(usize) -> Duration) {
    let times: Vec<Duration> = (0..runs).map(measure).collect();
    println!(
        "{title:<64}{runs:>8}{:>9.1} ms{:>9.1} ms",
        get_percentile_ms(&times, 50),
        get_percentile_ms(&times, 95)
    );
}
