use serde_json::{Value, json};

use crate::client::{Client, ENDLESS, File};
use crate::{STONES, assert_mentions, collect_field};

const CONTENT_MODIFIED: i32 = -32801;
const REQUEST_CANCELLED: i32 = -32800;

fn start_solving(text: &str) -> (Client, File) {
    let capabilities = json!({ "window": { "workDoneProgress": true }, "workspace": { "inlayHint": { "refreshSupport": true } } });
    let mut client = Client::start_with(&json!({ "capabilities": capabilities }));
    let file = client.open(text);
    assert_eq!(client.wait_for_notification("gamespec/status", &file, |_| true)["state"], "solving");
    (client, file)
}

fn wait_for_progress(client: &mut Client, predicate: impl Fn(&Value) -> bool) -> Value {
    client.wait_for(|message| message["method"] == "$/progress" && predicate(&message["params"]["value"]))["params"].take()
}

#[test]
fn a_long_solve_blocks_no_other_request() {
    let (mut client, mut file) = start_solving(ENDLESS);
    client.edit(&mut file, "# note", "ask 1 +");
    client.wait_for_notification("textDocument/publishDiagnostics", &file, |params| {
        collect_field(&params["diagnostics"], "code") == ["syntax"]
    });
    assert!(
        client.request("textDocument/completion", &file.build_position_params("sum"))["items"][0].is_object()
    );
    assert_mentions(
        &client.request("textDocument/hover", &file.build_position_params("sum"))["contents"]["value"],
        "sum",
    );
    assert!(client.request_hints(&file).is_array());

    let other = client.open_at("untitled:other", STONES);
    client.wait_for_final_status(&other);
    assert_mentions(&client.request_hint(&other, "start"), "W3");
}

#[test]
fn quick_results_arrive_during_a_long_solve() {
    let (mut client, file) = start_solving(&format!("{ENDLESS}game stones\n{STONES}"));
    let hint = std::iter::repeat_with(|| client.request_hint(&file, "start 7"))
        .take(1000)
        .find(|hint| !hint.is_null());
    assert_mentions(&hint.unwrap(), "W3");
    assert_eq!(client.wait_for_notification("gamespec/status", &file, |_| true)["state"], "solving");
}

#[test]
fn a_rule_edit_replaces_the_solve() {
    let (mut client, mut file) = start_solving(ENDLESS);
    wait_for_progress(&mut client, |value| value["kind"] == "begin");
    client.edit(&mut file, "n < 0: draw", "n == 1: last_mover wins");
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved");
    assert_mentions(&client.request_hint(&file, "start"), "W1");
    wait_for_progress(&mut client, |value| value["kind"] == "end");
    client.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
    if cfg!(target_os = "linux") {
        client.wait_until_solving(false);
    }
}

#[test]
fn progress_counts_positions_and_can_be_cancelled() {
    let (mut client, file) = start_solving(ENDLESS);
    let report = wait_for_progress(&mut client, |value| value["message"].is_string());
    assert_mentions(&report["value"]["message"], "position");
    client.notify("window/workDoneProgress/cancel", &json!({ "token": report["token"] }));
    assert_eq!(client.wait_for_final_status(&file)["state"], "stopped");
    wait_for_progress(&mut client, |value| value["kind"] == "end");
    if cfg!(target_os = "linux") {
        client.wait_until_solving(false);
    }

    client.log.clear();
    client.request("gamespec/solve", &file.build_params(json!({})));
    client.wait_for_notification("gamespec/status", &file, |status| status["state"] == "solving");
    client.request("gamespec/stop", &file.build_params(json!({})));
    assert_eq!(client.wait_for_final_status(&file)["state"], "stopped");
}

#[test]
fn a_waiting_request_ends_when_it_is_cancelled_or_outdated() {
    let (mut client, mut file) = start_solving(ENDLESS);
    let table = file.build_params(json!({ "block": "main", "view": { "tab": "Table" } }));
    let id = client.send_request("gamespec/view", &table);
    client.notify("$/cancelRequest", &json!({ "id": id }));
    assert_eq!(client.wait_for_response(id)["error"]["code"], REQUEST_CANCELLED);

    let id = client.send_request("gamespec/view", &table);
    client.edit(&mut file, "note", "notes");
    assert_eq!(client.wait_for_response(id)["error"]["code"], CONTENT_MODIFIED);
}

/// Returns the next position count that the server reports, with a progress token other than `old_token`.
fn wait_for_position_count(client: &mut Client, old_token: &Value) -> (u64, Value) {
    client.log.clear();
    let mut report = client.wait_for(|message| {
        let parameters = &message["params"];
        parameters["value"]["message"].is_string()
            && !parameters["token"].is_null()
            && parameters["token"] != *old_token
    });
    let digits =
        report["params"]["value"]["message"].as_str().unwrap().replace(|c: char| !c.is_ascii_digit(), "");
    (digits.parse().unwrap(), report["params"]["token"].take())
}

#[test]
fn typing_a_comment_leaves_the_solve_running() {
    let (mut client, mut file) = start_solving(ENDLESS);
    // After several reports the count is higher than the first one of a restarted solve would be.
    let (count, token) = (0..8).map(|_| wait_for_position_count(&mut client, &Value::Null)).last().unwrap();
    (0..30).for_each(|_| client.edit(&mut file, "note", "note."));
    assert!(wait_for_position_count(&mut client, &token).0 >= count);
}

#[test]
#[cfg(target_os = "linux")]
fn many_open_files_share_a_bounded_number_of_threads() {
    let mut client = Client::start();
    let open_file = |index| {
        client.open_at(&format!("untitled:{index}"), &format!("{STONES}end when heap == -{index}: draw"))
    };
    let files: Vec<_> = (1..=100).map(open_file).collect();
    let tasks = format!("/proc/{}/task", client.get_process().id());
    for file in &files {
        let names = std::fs::read_dir(&tasks)
            .unwrap()
            .flat_map(|task| std::fs::read_to_string(task?.path().join("comm")));
        let thread_count = names.filter(|name| name.starts_with("tokio") || name == "solver\n").count();
        // The pools have 22 threads. Any other has its parent's name until it has started.
        assert!((2..=26).contains(&thread_count), "{thread_count}");
        assert_eq!(client.wait_for_final_status(file)["state"], "solved");
    }
}

/// Returns the first state that the server reports for the current version of `file`.
fn wait_for_first_state(client: &mut Client, file: &File) -> Value {
    client.wait_for_notification("gamespec/status", file, |_| true)["state"].take()
}

#[test]
fn a_stopped_search_stays_stopped_until_its_rules_change() {
    let (mut client, mut file) = start_solving(ENDLESS);
    let request_hover = |client: &mut Client, file: &File| {
        client.request("textDocument/hover", &file.build_position_params("0\nmove"))["contents"]["value"]
            .take()
    };
    assert_mentions(&request_hover(&mut client, &file), "Still solving");
    client.request("gamespec/stop", &file.build_params(json!({})));
    assert_eq!(client.wait_for_final_status(&file)["state"], "stopped");
    assert_mentions(&request_hover(&mut client, &file), "Solving is stopped");

    client.edit(&mut file, "note", "notes");
    assert_eq!(wait_for_first_state(&mut client, &file), "stopped");
    client.edit(&mut file, "n < 0", "n < oops");
    assert_eq!(client.wait_for_final_status(&file)["state"], "errors");
    client.edit(&mut file, "oops", "0");
    client.edit(&mut file, "# notes", "ask 6 * 7");
    assert_eq!(wait_for_first_state(&mut client, &file), "stopped");
    assert_mentions(&client.request_hint(&file, "ask"), "42");

    client.edit(&mut file, "n < 0", "n < -1");
    assert_eq!(wait_for_first_state(&mut client, &file), "solving");
}

#[test]
fn a_stopped_question_stays_stopped_until_it_is_removed() {
    let text = format!("{}ask label(0)\n", ENDLESS.replace("start 0", "start -1"));
    let (mut client, mut file) = start_solving(&text);
    client.request("gamespec/stop", &file.build_params(json!({})));
    client.edit(&mut file, "note", "notes");
    assert_eq!(wait_for_first_state(&mut client, &file), "stopped");
    client.edit(&mut file, "label(0)", "1 + 1");
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved");
}

#[test]
#[cfg(target_os = "linux")]
fn shutdown_cancels_the_solve() {
    let (mut client, _file) = start_solving(ENDLESS);
    wait_for_progress(&mut client, |value| value["message"].is_string());
    client.request("shutdown", &Value::Null);
    client.wait_until_solving(false);
}
