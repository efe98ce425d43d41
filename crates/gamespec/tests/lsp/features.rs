use serde_json::{Value, json};

use crate::client::Client;
use crate::{STONES, assert_mentions, collect_field, get_items};

#[test]
fn hints_and_hovers_follow_an_edit() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    assert_mentions(&client.request_hint(&file, "start"), "W3");
    assert_mentions(&client.request_hint(&file, "ask"), "[0, 3, 6, 9]");
    assert_mentions(
        &client.request("textDocument/hover", &file.build_position_params("7"))["contents"]["value"],
        "is W3",
    );
    let status = client.wait_for_final_status(&file);
    assert_eq!((&status["state"], &status["positions"]), (&json!("solved"), &json!(8)));

    client.edit(&mut file, "1..2", "1..6");
    assert_mentions(&client.request_hint(&file, "start"), "L1");
    assert_mentions(&client.request_hint(&file, "ask"), "[0, 7]");
    let hover = client.request("textDocument/hover", &file.build_position_params("7")).to_string();
    assert!(hover.contains("take(6)") && hover.contains("is L1"), "{hover}");
}

#[test]
fn an_error_removes_the_hints_until_it_is_fixed() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    client.edit(&mut file, "<= heap", "<= haep");
    assert_eq!(collect_field(&client.wait_for_diagnostics(&file), "code"), ["unknown-name"]);
    assert_eq!(client.wait_for_final_status(&file)["state"], "errors");
    assert_eq!(client.request_hint(&file, "start"), Value::Null);

    let params =
        file.build_params(json!({ "range": file.find_range("haep"), "context": { "diagnostics": [] } }));
    let fix = &client.request("textDocument/codeAction", &params)[0];
    assert_eq!(fix["kind"], "quickfix");
    assert_eq!(
        fix["edit"]["changes"][&file.uri],
        json!([{ "range": file.find_range("haep"), "newText": "heap" }])
    );

    client.edit(&mut file, "haep", "heap");
    assert_eq!(client.wait_for_diagnostics(&file), json!([]));
    assert_mentions(&client.request_hint(&file, "start"), "W3");
}

#[test]
fn code_actions_are_filtered_by_the_requested_kinds() {
    let mut client = Client::start();
    let file = client.open(STONES);
    client.wait_for_final_status(&file);
    let mut actions = |only: &str| {
        let context = json!({ "diagnostics": [], "only": [only] });
        client.request(
            "textDocument/codeAction",
            &file.build_params(json!({ "range": file.find_range("ask"), "context": context })),
        )
    };
    assert_mentions(&actions("refactor")[0]["title"], "assert");
    assert_eq!(actions("quickfix"), json!([]));
}

#[test]
fn unreachable_positions_are_greyed_out_and_closing_clears_them() {
    let mut client = Client::start();
    let file = client.open("start A\nposition A -> B\nposition B\nposition C\n");
    let warning = &client.wait_for_diagnostics(&file)[0];
    assert_eq!((&warning["code"], &warning["tags"]), (&json!("unreachable-position"), &json!([1])));
    client.notify("textDocument/didClose", &file.build_params(json!({})));
    client.wait_for(|message| message["params"] == json!({ "uri": file.uri, "diagnostics": [] }));
}

#[test]
fn names_can_be_followed_and_renamed() {
    let mut client = Client::start();
    let file = client.open(STONES);
    let mut params = file.build_position_params("heap -=");
    assert_eq!(client.request("textDocument/definition", &params)["range"], file.find_range("heap"));
    assert_eq!(collect_field(&client.request("textDocument/documentHighlight", &params), "kind"), [1, 2, 3]);
    params["context"] = json!({ "includeDeclaration": false });
    assert_eq!(get_items(&client.request("textDocument/references", &params)).len(), 2);
    assert_eq!(client.request("textDocument/prepareRename", &params)["start"], params["position"]);
    params["newName"] = json!("pile");
    assert_eq!(
        collect_field(&client.request("textDocument/rename", &params)["changes"][&file.uri], "newText"),
        ["pile"; 3]
    );
    params["newName"] = json!("when");
    let id = client.send_request("textDocument/rename", &params);
    assert_mentions(&client.wait_for_response(id)["error"]["message"], "when");
}

#[test]
fn snippets_require_snippet_support() {
    for snippets in [false, true] {
        let completion = json!({ "completion": { "completionItem": { "snippetSupport": snippets } } });
        let mut client = Client::start_with(&json!({ "capabilities": { "textDocument": completion } }));
        let file = client.open(&format!("{STONES}ask winn\n"));
        let params = file.build_params(json!({ "position": file.find_range("winn")["end"] }));
        let list = client.request("textDocument/completion", &params);
        let item = get_items(&list["items"]).iter().find(|item| item["label"] == "winning").unwrap();
        assert_eq!(item["textEdit"]["range"], file.find_range("winn"));
        assert_eq!(item["textEdit"]["newText"].as_str().unwrap().contains('$'), snippets);
    }
}

#[test]
fn a_file_has_an_outline_folds_lenses_and_a_format() {
    let mut client = Client::start();
    let file = client.open(&format!("game stones\n{}", STONES.replace("k <= heap", "k<=heap")));
    let params = file.build_params(json!({ "options": { "tabSize": 4, "insertSpaces": true } }));
    let outline = client.request("textDocument/documentSymbol", &params);
    assert_eq!(collect_field(&outline, "name"), ["stones"]);
    assert!(collect_field(&outline[0]["children"], "name").contains(&json!("heap")));
    assert_eq!(
        client.request("textDocument/foldingRange", &params),
        json!([{ "startLine": 0, "endLine": 4 }])
    );
    let lenses = collect_field(&client.request("textDocument/codeLens", &params), "command");
    assert_eq!(collect_field(&lenses.into(), "title"), ["Table", "Tree", "Play"]);
    let edits = client.request("textDocument/formatting", &params);
    assert_eq!(edits[0]["range"]["start"]["line"], 3);
}

#[test]
fn settings_apply_immediately_and_invalid_values_are_reported() {
    let options = json!({ "gamespec": { "hints": false } });
    let mut client = Client::start_with(&json!({ "capabilities": {}, "initializationOptions": options }));
    let file = client.open(STONES);
    assert_eq!(client.request_hints(&file), json!([]));
    let settings = json!({ "settings": { "gamespec": { "hints": true, "memory": "plenty" } } });
    client.notify("workspace/didChangeConfiguration", &settings);
    assert_mentions(&client.request_hint(&file, "start"), "W3");
    let warning = client.wait_for(|message| message["method"] == "window/showMessage");
    assert_mentions(&warning["params"]["message"], "plenty");
}

#[test]
fn the_memory_setting_limits_a_solve() {
    let mut client = Client::start();
    client.notify(
        "workspace/didChangeConfiguration",
        &json!({ "settings": { "gamespec": { "memory": "8MB" } } }),
    );
    let file = client.open("state n\nstart 0\nmove n += 1\nend when n == 19_000_000: draw\n");
    assert_eq!(client.wait_for_final_status(&file)["state"], "overLimit");
    assert_mentions(&client.wait_for_diagnostics(&file)[0]["message"], "memory");
}

#[test]
fn every_prefix_of_a_file_can_be_typed() {
    let mut client = Client::start();
    let mut file = client.open("§");
    for character in STONES.replace("heap", "куча").chars() {
        client.edit(&mut file, "§", &format!("{character}§"));
        for method in ["hover", "completion", "signatureHelp", "semanticTokens/full", "documentSymbol"] {
            client.request(&format!("textDocument/{method}"), &file.build_position_params("§"));
        }
        client.request("gamespec/locate", &file.build_position_params("§"));
        assert_ne!(client.wait_for_final_status(&file)["state"], "failed", "{}", file.text);
    }
    client.edit(&mut file, "§", "");
    assert_mentions(&client.request_hint(&file, "start"), "W3");
}

#[test]
fn excess_warnings_are_counted_and_hide_no_error() {
    let mut client = Client::start();
    let unreachable: String = (1..=6000).map(|node| format!("position {node}\n")).collect();
    let file = client.open(&format!("start 0\nposition 0\n{unreachable}assert false\n"));
    let diagnostics = client.wait_for_diagnostics(&file);
    assert_eq!(diagnostics[0]["code"], "failed-assert");
    assert_mentions(&get_items(&diagnostics).last().unwrap()["message"], "5,002 more");
    let outline = client.request("textDocument/documentSymbol", &file.build_params(json!({})));
    assert_eq!(get_items(&outline[0]["children"]).len(), 4999);
}

#[test]
fn a_line_that_stands_for_several_rules_gets_no_hint_for_each() {
    let mut client = Client::start();
    let file = client.open("game dawson\noctal \"0.137\"\nstart 8\n");
    let labels = collect_field(&client.request_hints(&file), "label");
    assert!(labels.len() >= 2 && !labels.iter().any(|label| label.to_string().contains("from the start")));
}

#[test]
fn an_undeclared_position_is_not_reported_as_a_limit() {
    let mut client = Client::start();
    let mut file = client.open("start A\nposition A -> B\nask label(A)\n");
    assert_eq!(client.wait_for_final_status(&file)["state"], "incomplete");
    client.edit(&mut file, "ask", "position B\nask");
    assert_eq!(client.wait_for_final_status(&file)["state"], "solved");
}
