//! The language server, driven over its standard input and output.

mod capabilities;
mod client;
mod completion;
mod features;
mod long_solves;
mod panel;
mod positions;
mod protocol;

use client::{Client, File};
use serde_json::Value;

const STONES: &str = "state heap
start 7
move take(k in 1..2) when k <= heap: heap -= k
ask [s for s in 0..10 if losing(s)]
";

fn get_items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is not an array"))
}

fn collect_field(list: &Value, key: &str) -> Vec<Value> {
    get_items(list).iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
fn assert_mentions(value: &Value, expected: &str) {
    assert!(
        value.as_str().is_some_and(|text| text.contains(expected)),
        "{value} does not mention {expected:?}"
    );
}

impl Client {
    /// Returns the label of the hint on the line that contains `needle`, or null.
    fn request_hint(&mut self, file: &File, needle: &str) -> Value {
        let (hints, line) = (self.request_hints(file), &file.find_range(needle)["start"]["line"]);
        let hint = get_items(&hints).iter().find(|hint| hint["position"]["line"] == *line);
        hint.map_or(Value::Null, |hint| hint["label"].clone())
    }

    fn wait_for_diagnostics(&mut self, file: &File) -> Value {
        self.wait_for_final_status(file);
        self.wait_for_notification("textDocument/publishDiagnostics", file, |_| true)["diagnostics"].take()
    }
}
