//! Typing in a client that accepts the first completion on Enter.

use std::path::Path;

use serde_json::{Value, json};

use crate::client::Client;
use crate::get_items;

/// Returns the examples, and the `game` code blocks of the manual.
fn read_games() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut games = Vec::new();
    for entry in ["docs", "examples"].iter().flat_map(|name| std::fs::read_dir(root.join(name)).unwrap()) {
        let path = entry.unwrap().path();
        let read_text = || std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("game") => games.push(read_text()),
            Some("md") => games.extend(
                read_text()
                    .split("```game\n")
                    .skip(1)
                    .map(|rest| rest.split("```").next().unwrap().to_owned()),
            ),
            _ => {}
        }
    }
    games
}

/// The most permissive filter that clients use: a subsequence, ignoring case.
fn matches_fuzzily(label: &str, word: &str) -> bool {
    let mut characters = label.chars().flat_map(char::to_lowercase);
    word.to_lowercase().chars().all(|expected| characters.any(|character| character == expected))
}

/// Returns the text that Enter would insert at the end of `text` in place of a line break.
fn find_accepted_text(client: &mut Client, text: &str) -> Option<Value> {
    let word = text.rsplit(|character: char| !character.is_alphanumeric() && character != '_').next()?;
    if word.is_empty() {
        return None;
    }
    let file = client.open(text);
    let params = file.build_params(json!({ "position": file.find_range(text)["end"] }));
    let list = client.request("textDocument/completion", &params);
    let item =
        get_items(&list["items"]).iter().find(|item| matches_fuzzily(item["label"].as_str().unwrap(), word));
    item.map(|item| item["textEdit"]["newText"].clone())
}

#[test]
fn no_line_of_the_manual_or_the_examples_ends_with_a_matching_completion() {
    let (mut client, games) = (Client::start(), read_games());
    assert!(games.len() > 40);
    let mut failures = Vec::new();
    for game in games {
        // Without its comment, a line ends in code.
        let lines: Vec<_> = game.lines().map(|line| line.split('#').next().unwrap().trim_end()).collect();
        for line_count in 1..=lines.len() {
            let accepted = find_accepted_text(&mut client, &lines[..line_count].join("\n"));
            failures.extend(accepted.map(|accepted| format!("`{}` gets {accepted}", lines[line_count - 1])));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn enter_does_not_replace_a_new_position_by_a_longer_one() {
    let mut client = Client::start();
    assert_eq!(find_accepted_text(&mut client, "start A"), None);
    assert_eq!(find_accepted_text(&mut client, "position A -> B10, B1"), Some(json!("B1")));
    assert_eq!(find_accepted_text(&mut client, "position B1\nposition A -> B10, B1"), None);
    assert_eq!(
        find_accepted_text(&mut client, "state n\nend when n == 0: last_m"),
        Some(json!("last_mover"))
    );
}
