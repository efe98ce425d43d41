use serde_json::json;

use crate::client::Client;
use crate::{STONES, assert_mentions, collect_field, get_items};

#[test]
fn ranges_are_right_in_any_script_and_with_any_line_ending() {
    let text = "# 🎲 игра\nstate куча\nstart 7\nmove when куча > 0: куча -= 1\nask \"😀😀\": ошибка + 1\n";
    let mut client = Client::start();
    for (index, (mark, ending)) in
        [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{FEFF}", "\r\n")].iter().enumerate()
    {
        let uri = format!("file:///my%20games/%d0%b8%d0%b3%d1%80%d0%b0%20{index}.game");
        let mut file = client.open_at(&uri, &format!("{mark}{}", text.replace('\n', ending)));
        assert_eq!(
            collect_field(&client.wait_for_diagnostics(&file), "range"),
            [file.find_range("ошибка")],
            "{ending:?}"
        );
        assert_eq!(
            client.request("textDocument/definition", &file.build_position_params("куча -="))["range"],
            file.find_range("куча")
        );

        client.edit(&mut file, "ошибка", "41");
        let hints = client.request_hints(&file);
        let answer = get_items(&hints).last().unwrap();
        assert_eq!(answer["position"], file.find_range("41 + 1")["end"]);
        assert_mentions(&answer["label"], "42");
    }
}

#[test]
fn tokens_and_signatures_count_utf16_units() {
    let mut client = Client::start();
    let file = client.open("def ход(а, бб) = а + бб\nask ход(1, 2)\n");
    let tokens = client.request("textDocument/semanticTokens/full", &file.build_params(json!({})));
    let deltas: Vec<_> = get_items(&tokens["data"]).chunks(5).take(4).map(|token| &token[..3]).collect();
    assert_eq!(json!(deltas), json!([[0, 0, 3], [0, 4, 3], [0, 4, 1], [0, 3, 2]]));

    let help = client.request("textDocument/signatureHelp", &file.build_position_params("2)"));
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(collect_field(&help["signatures"][0]["parameters"], "label"), [json!([4, 5]), json!([7, 9])]);
}

#[test]
fn uris_are_normalized_in_requests_and_preserved_in_responses() {
    let mut client = Client::start();
    let file = client.open_at("file:///c%3A/%d0%bf%20q.game", STONES);
    let mut params = file.build_position_params("heap -=");
    params["textDocument"]["uri"] = json!("file:///C:/%D0%BF%20q.game");
    assert_eq!(client.request("textDocument/definition", &params)["uri"], file.uri);
}

#[test]
fn positions_outside_the_text_are_clamped() {
    let mut client = Client::start();
    let file = client.open("ask \"😀\": 1");
    for (line, character) in [(0, 6), (0, u32::MAX), (u32::MAX, 3)] {
        let params = file.build_params(json!({ "position": { "line": line, "character": character } }));
        assert!(client.request("textDocument/definition", &params).is_null());
        assert!(client.request("textDocument/completion", &params)["items"].is_array());
    }
}

#[test]
fn an_edit_with_a_lone_surrogate_is_applied() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    (file.version, file.text) = (2, "ask \"§\": 6 * 7".into());
    let change = file.build_params(json!({ "contentChanges": [{ "text": file.text }] }));
    let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": change });
    client.send(message.to_string().replace('§', r"\ud83d"));
    let hints = client.request_hints(&file);
    assert_eq!(collect_field(&hints, "position"), [file.find_range("7")["end"].clone()]);
    assert_mentions(&hints[0]["label"], "42");
}
