//! Whole processes, timed from their start to their exit.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

/// Each command runs at least the first number of times, and up to the second while the time allows.
const RUNS: (usize, usize) = (3, 15);
const SECONDS: f64 = 8.0;

pub(crate) struct Measured {
    pub(crate) seconds: f64,
    /// The peak resident memory.
    pub(crate) bytes: f64,
    pub(crate) output: String,
}

impl Measured {
    /// The first block of `solve --json`.
    pub(crate) fn parse_block(&self) -> Value {
        serde_json::from_str::<Value>(&self.output).unwrap()["blocks"][0].take()
    }
}

pub(crate) fn get_benchmark_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

pub(crate) fn build_solve_command(path: &Path, options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamespec"));
    command.args(["solve", "--json"]).arg(path).args(options.split_whitespace());
    command
}

/// Returns whether `title` contains one of the arguments after `--`, or there are none.
pub(crate) fn is_chosen(title: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    words.is_empty() || words.iter().any(|word| title.contains(word))
}

/// Runs `commands` in round-robin order, so that load affects all alike. Returns the median run of each.
pub(crate) fn measure_interleaved<const N: usize>(mut commands: [Command; N]) -> [Measured; N] {
    let mut runs = [(); N].map(|()| Vec::new());
    let start = Instant::now();
    for _ in (0..RUNS.1).take_while(|&run| run < RUNS.0 || start.elapsed().as_secs_f64() < SECONDS) {
        runs.iter_mut().zip(&mut commands).for_each(|(runs, command)| runs.push(measure(command)));
    }
    runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(runs.len() / 2)
    })
}

fn measure(command: &mut Command) -> Measured {
    let (start, mut output) = (Instant::now(), String::new());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let end = child.wait4().unwrap();
    assert!(end.status.success(), "{command:?} failed: {output}");
    Measured { seconds: start.elapsed().as_secs_f64(), bytes: end.rusage.maxrss as f64, output }
}
