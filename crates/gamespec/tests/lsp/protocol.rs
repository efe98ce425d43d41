use serde_json::{Value, json};

use crate::client::{Client, ENDLESS};
use crate::{STONES, assert_mentions};

#[test]
fn malformed_messages_get_errors_and_leave_the_server_running() {
    let mut client = Client::start();
    let file = client.open(STONES);
    let cases: [(&[u8], i32); 9] = [
        (b"{", -32700),
        (b"", -32700),
        (b"\xff\xfe", -32700),
        (b"[]", -32600),
        (br#"{"jsonrpc": "2.0"}"#, -32600),
        (br#"{"jsonrpc": "1.0", "id": "a", "method": "shutdown"}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": "b", "method": "nonsense"}"#, -32601),
        (br#"{"jsonrpc": "2.0", "id": "d", "method": "$/nonsense"}"#, -32601),
        (br#"{"jsonrpc": "2.0", "id": "c", "method": "textDocument/hover", "params": 1}"#, -32602),
    ];
    for (body, code) in cases {
        client.log.clear();
        client.send(body);
        let reply = client.wait_for(|message| message["error"].is_object());
        assert_eq!(reply["error"]["code"], code, "{}", String::from_utf8_lossy(body));
    }
    client.write(b"Content-Length: many\r\n\r\n{}");
    client.write(b"no header at all\r\n\r\n");
    client.send(r#"{"jsonrpc": "2.0", "id": 999, "result": "never asked for"}"#);
    client.notify("textDocument/didChange", &json!({ "textDocument": 5 }));
    assert_mentions(&client.request_hint(&file, "start"), "W3");
}

#[test]
fn a_request_about_an_unknown_file_is_rejected() {
    let mut client = Client::start();
    let id = client
        .send_request("textDocument/codeLens", &json!({ "textDocument": { "uri": "file:///never.game" } }));
    assert_mentions(&client.wait_for_response(id)["error"]["message"], "not open");
}

#[test]
fn exit_after_shutdown_succeeds_even_during_a_solve() {
    for parameters in [Value::Null, json!({})] {
        let mut client = Client::start();
        let file = client.open(ENDLESS);
        client.wait_for_notification("gamespec/status", &file, |_| true);
        client.request("shutdown", &parameters);
        client.notify("exit", &parameters);
        assert_eq!(client.get_process().wait().unwrap().code(), Some(0));
    }
}

#[test]
fn exit_without_shutdown_fails() {
    let mut client = Client::start();
    client.notify("exit", &Value::Null);
    assert_eq!(client.get_process().wait().unwrap().code(), Some(1));
}

#[test]
fn closing_the_input_ends_the_server_with_a_request_pending() {
    let mut client = Client::start();
    let file = client.open(ENDLESS);
    client.send_request(
        "textDocument/inlayHint",
        &file.build_params(json!({ "range": file.find_range(ENDLESS) })),
    );
    client.close_input();
    assert_eq!(client.get_process().wait().unwrap().code(), Some(1));
}

#[test]
fn a_burst_of_edits_is_applied_and_published_in_order() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    for start in 7..300 {
        client.edit(&mut file, &format!("start {start}"), &format!("start {}", start + 1));
        client.send_request("textDocument/hover", &file.build_position_params("heap"));
    }
    assert_mentions(&client.request_hint(&file, "start"), "L100");
    client.wait_for_final_status(&file);
    let versions: Vec<_> =
        client.log.iter().filter_map(|message| message["params"]["version"].as_u64()).collect();
    assert!(versions.is_sorted(), "{versions:?}");
}
