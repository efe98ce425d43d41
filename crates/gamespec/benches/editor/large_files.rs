//! Generated files at two sizes, ten times apart. A ratio well above 10 is worse than linear.

use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, File};
use crate::{get_percentile_ms, measure_duration};

const RUNS: usize = 5;
const LINES_IN_VIEW: usize = 60;
const KEYS_IN_A_BURST: usize = 20;
const BETWEEN_KEYS: Duration = Duration::from_millis(30);

/// Returns the old and the new text of the edit with the given index.
type Edit = fn(usize) -> (String, String);

/// Each text has the line `# note` at its top, and the word `label` in a question.
struct Family {
    title: &'static str,
    sizes: [usize; 2],
    text: fn(usize) -> String,
    /// The text from a position on.
    position: &'static str,
    /// No two give the same rules.
    rule_edit: Edit,
}

const FAMILIES: [Family; 3] = [
    Family {
        title: "`position` lines",
        sizes: [10_000, 100_000],
        text: generate_graph,
        position: "p7)",
        rule_edit: build_edge_edit,
    },
    Family {
        title: "questions",
        sizes: [100, 1000],
        text: generate_questions,
        position: "100\n",
        rule_edit: build_guard_edit,
    },
    Family {
        title: "blocks",
        sizes: [100, 1000],
        text: generate_blocks,
        position: "20\n",
        rule_edit: build_guard_edit,
    },
];

fn build_edge_edit(run: usize) -> (String, String) {
    (" -> ".into(), format!(" -> p{}, ", run + 1))
}

fn build_guard_edit(run: usize) -> (String, String) {
    ("when ".into(), format!("when n != {} and ", run + 5000))
}

fn generate_graph(size: usize) -> String {
    let line = |node: usize| format!("position p{node} -> p{}, p{}\n", node - 1, node / 2);
    let lines: String = (3..size).rev().map(line).collect();
    format!("# note\nstart p{}\nask label(p7)\n{lines}position p2 -> p1\nposition p1\n", size - 1)
}

fn generate_subtraction_game(start: usize) -> String {
    format!("state n\nstart {start}\nmove take(k in 1..3) when k <= n: n -= k\n")
}

/// Half of them are about positions that the start does not lead to.
fn generate_questions(size: usize) -> String {
    let lines: String = (0..size).map(|index| format!("ask label({})\n", index * 37 % 200)).collect();
    format!("# note\n{}{lines}", generate_subtraction_game(100))
}

fn generate_blocks(size: usize) -> String {
    let block = |index| {
        format!(
            "game g{index}\n{}end when n == {index} + 100: draw\nask label(9)\n",
            generate_subtraction_game(20)
        )
    };
    format!("# note\n{}", (0..size).map(block).collect::<String>())
}

pub(crate) fn print_report() {
    for family in &FAMILIES {
        let [small, large] = family.sizes;
        println!("\n{:<48}{small:>12}{large:>12}{:>8}", format!("{}, medians", family.title), "ratio");
        let [small, large] = family.sizes.map(|size| measure_family(family, size));
        for ((title, small), (_, large)) in small.into_iter().zip(large) {
            println!("  {title:<46}{small:>9.1} ms{large:>9.1} ms{:>8.1}", large / small);
        }
    }
}

fn measure_family(family: &Family, size: usize) -> Vec<(&'static str, f64)> {
    let text = (family.text)(size);
    let opening = compute_median_ms(|_| {
        let mut client = Client::start();
        measure_duration(|| {
            let file = client.open(&text);
            request_visible_hints(&mut client, &file);
        })
    });
    let mut times = vec![("open to hints", opening)];

    let mut client = Client::start();
    let mut file = client.open(&text);
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved", "{}", family.title);
    let edits: [(_, Edit); 3] = [
        ("comment edit to hints", |_| ("# note".into(), "# note.".into())),
        ("question edit to hints", |run| ("ask ".into(), format!("ask W{} if false else ", run + 1))),
        ("rule edit to hints", family.rule_edit),
    ];
    for (title, change) in edits {
        let edit = |run| {
            let (old, new) = change(run);
            client.edit(&mut file, &old, &new);
            request_visible_hints(&mut client, &file);
        };
        times.push((title, measure_median_ms(edit)));
    }
    let typing = |_| {
        client.edit(&mut file, "# note", "# note.");
        client.request("textDocument/completion", &file.build_position_params("label"));
    };
    times.push(("edit to completion", measure_median_ms(typing)));
    let burst = |_| {
        for _ in 0..KEYS_IN_A_BURST {
            std::thread::sleep(BETWEEN_KEYS);
            client.edit(&mut file, "# note", "# note.");
        }
        measure_duration(|| request_visible_hints(&mut client, &file))
    };
    times.push(("last key of a burst to hints", compute_median_ms(burst)));

    client.wait_for_final_status(&file);
    let requests: [(_, _, Value); 7] = [
        ("hover on a position", "textDocument/hover", file.build_position_params(family.position)),
        ("code actions", "textDocument/codeAction", build_action_request(&file, "label")),
        ("the panel's location", "gamespec/locate", file.build_position_params("label")),
        ("code lenses", "textDocument/codeLens", file.build_params(json!({}))),
        ("semantic tokens", "textDocument/semanticTokens/full", file.build_params(json!({}))),
        ("outline", "textDocument/documentSymbol", file.build_params(json!({}))),
        (
            "formatting",
            "textDocument/formatting",
            file.build_params(json!({ "options": get_formatting_options() })),
        ),
    ];
    for (title, method, parameters) in requests {
        let request = |_| {
            client.log.clear();
            client.request(method, &parameters);
        };
        times.push((title, measure_median_ms(request)));
    }
    times
}

fn request_visible_hints(client: &mut Client, file: &File) {
    let line = |line| json!({ "line": line, "character": 0 });
    let range = json!({ "start": line(0), "end": line(LINES_IN_VIEW) });
    let hints = client.request("textDocument/inlayHint", &file.build_params(json!({ "range": range })));
    assert!(hints[0].is_object(), "no hints");
}

fn build_action_request(file: &File, needle: &str) -> Value {
    file.build_params(json!({ "range": file.find_range(needle), "context": { "diagnostics": [] } }))
}

fn get_formatting_options() -> Value {
    json!({ "tabSize": 4, "insertSpaces": true })
}

fn measure_median_ms(mut action: impl FnMut(usize)) -> f64 {
    compute_median_ms(|run| measure_duration(|| action(run)))
}

fn compute_median_ms(measure_family: impl FnMut(usize) -> Duration) -> f64 {
    get_percentile_ms(&(0..RUNS).map(measure_family).collect::<Vec<_>>(), 50)
}
