//! Responses to clients that lack optional capabilities.

use serde_json::{Value, json};

use crate::client::Client;
use crate::{STONES, assert_mentions, collect_field, get_items};

fn start_minimal_client() -> Client {
    Client::start_with(&json!({ "capabilities": {} }))
}

fn get_server_capabilities(mut client: Client) -> Value {
    client.wait_for_response(1)["result"]["capabilities"].take()
}

#[test]
fn only_usable_providers_are_announced() {
    let minimal = get_server_capabilities(start_minimal_client());
    assert_eq!(minimal["renameProvider"], true);
    assert!(minimal["codeLensProvider"].is_null() && minimal["codeActionProvider"].is_null());

    let full = get_server_capabilities(Client::start());
    assert_eq!(full["renameProvider"], json!({ "prepareProvider": true }));
    assert!(full["codeLensProvider"].is_object() && full["codeActionProvider"] == true);
}

#[test]
fn a_client_without_the_panel_command_gets_no_lenses() {
    let mut client = start_minimal_client();
    let file = client.open(STONES);
    assert_eq!(client.request("textDocument/codeLens", &file.build_params(json!({}))), Value::Null);
}

#[test]
fn documentation_is_markdown_only_on_request() {
    for (mut client, is_markdown) in [(start_minimal_client(), false), (Client::start(), true)] {
        let file = client.open(STONES);
        let hover = client.request("textDocument/hover", &file.build_position_params("losing"));
        assert_eq!(hover["contents"]["kind"], if is_markdown { "markdown" } else { "plaintext" });
        assert_eq!(hover["contents"]["value"].as_str().unwrap().contains("```"), is_markdown);

        let argument = file.build_position_params("s)]");
        let help = client.request("textDocument/signatureHelp", &argument);
        assert_eq!(help["signatures"][0]["documentation"].is_string(), !is_markdown);
        let list = client.request("textDocument/completion", &file.build_position_params("losing"));
        let item = get_items(&list["items"]).iter().find(|item| item["label"] == "losing").unwrap();
        assert_eq!(item["documentation"].is_string(), !is_markdown);
    }
}

#[test]
fn symbols_are_flat_and_parameters_are_strings_by_default() {
    let mut client = start_minimal_client();
    let file = client.open("game g\ndef f(a, b) = a + b\nask f(1, 2)\n");
    let symbols = client.request("textDocument/documentSymbol", &file.build_params(json!({})));
    assert_eq!(collect_field(&symbols, "name"), ["g", "f", "ask f(1, 2)"]);
    assert_eq!(symbols[1]["containerName"], "g");
    assert_eq!(symbols[1]["location"]["range"], file.find_range("def f(a, b) = a + b"));

    let help = client.request("textDocument/signatureHelp", &file.build_position_params("2)"));
    assert_eq!(collect_field(&help["signatures"][0]["parameters"], "label"), ["a", "b"]);
}

#[test]
fn without_code_action_literals_a_fix_is_a_command() {
    let mut client = Client::start_with(&json!({ "capabilities": { "workspace": { "applyEdit": true } } }));
    let mut file = client.open("const size = 1\nask sise\n");
    let params =
        file.build_params(json!({ "range": file.find_range("sise"), "context": { "diagnostics": [] } }));
    let command = client.request("textDocument/codeAction", &params)[0].take();
    client.request("workspace/executeCommand", &command);
    let request = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(
        request["params"]["edit"]["changes"][&file.uri],
        json!([{ "range": file.find_range("sise"), "newText": "size" }])
    );

    client.edit(&mut file, "ask", "\nask");
    let id = client.send_request("workspace/executeCommand", &command);
    assert_mentions(&client.wait_for_response(id)["error"]["message"], "modified");
}

#[test]
fn the_language_setting_overrides_the_locale_of_the_client() {
    let mut client = Client::start_with(&json!({ "capabilities": {}, "locale": "ru-RU" }));
    let file = client.open("assert 1 < 2\n");
    assert_eq!(client.request_hint(&file, "assert"), "⇒ верно");
    for (language, expected) in [("en", "⇒ holds"), ("auto", "⇒ верно"), ("fr", "⇒ верно")] {
        let settings = json!({ "settings": { "gamespec": { "language": language } } });
        client.notify("workspace/didChangeConfiguration", &settings);
        assert_eq!(client.request_hint(&file, "assert"), expected);
    }
    let warning = client.wait_for(|message| message["method"] == "window/showMessage");
    assert_mentions(&warning["params"]["message"], "а не \"fr\"");
}
