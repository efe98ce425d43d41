use serde_json::{Value, json};

use crate::client::{Client, File};
use crate::{STONES, assert_mentions, collect_field, get_items};

fn request_view(client: &mut Client, file: &File, from: &str, view: &Value) -> Value {
    client
        .request("gamespec/view", &file.build_params(json!({ "block": "main", "from": from, "view": view })))
}

#[test]
fn the_cursor_picks_the_block_and_the_position() {
    let mut client = Client::start();
    let file = client.open(&format!("{STONES}start 9\ngame graph\nposition A -> B\nposition B\n"));
    let mut locate = |needle| {
        let location = client.request("gamespec/locate", &file.build_position_params(needle));
        json!([location["block"], location["from"]])
    };
    assert_eq!(locate("start 7"), json!(["main", ""]));
    assert_eq!(locate("move"), json!(["main", null]));
    assert_mentions(&locate("start 9")[1], "9");
    assert_eq!(locate("B\n"), json!(["graph", "graph(B)"]));
}

#[test]
fn a_block_offers_only_the_tabs_that_it_can_fill() {
    let mut client = Client::start();
    let file = client.open(&format!("{STONES}game pair\nstate a, b\nmove when a > b: a -= 1\npool derby\n"));
    let mut tabs =
        |needle| client.request("gamespec/locate", &file.build_position_params(needle))["tabs"].take();
    assert_eq!(tabs("heap"), json!(["Table", "Tree", "Play", "Picture"]));
    assert_eq!(tabs("pair"), json!(["Table", "Tree", "Play"]));
    assert_eq!(tabs("derby"), json!(["Picture"]));
}

#[test]
fn a_game_without_a_start_is_played_from_a_typed_position() {
    let mut client = Client::start();
    let file = client.open(&STONES.replace("start 7\n", ""));
    let play = json!({ "tab": "Play", "path": [] });
    assert_mentions(&request_view(&mut client, &file, "", &play)["reasons"][0], "Type a position");
    assert_eq!(request_view(&mut client, &file, "5", &play)["position"], "(5)");
}

#[test]
fn a_table_is_the_servers_own_picture() {
    let mut client = Client::start();
    let file = client.open(STONES);
    assert_mentions(&request_view(&mut client, &file, "", &json!({ "tab": "Table" }))["svg"], ">W3</text>");
}

#[test]
fn a_tree_is_unfolded_where_asked() {
    let mut client = Client::start();
    let file = client.open(STONES);
    let tree = request_view(
        &mut client,
        &file,
        "",
        &json!({ "tab": "Tree", "proof": false, "open": [[1], [1, 0], [0, 0]] }),
    );
    assert_eq!(
        json!(collect_field(&tree["nodes"], "path")),
        json!([[], [0], [1], [1, 0], [1, 1], [1, 0, 0], [1, 0, 1]])
    );
    assert_eq!(collect_field(&tree["nodes"], "open"), [true, false, true, true, false, false, false]);
    assert_mentions(&tree["svg"], r#"data-node="6" data-parent="3" data-position="(2)""#);

    // 7, 6, then 5 or 4, each answered by 3, then 2 or 1, each answered by 0.
    let proof = request_view(&mut client, &file, "", &json!({ "tab": "Tree", "proof": true }));
    assert_eq!(get_items(&proof["nodes"]).len(), 14);
}

#[test]
fn play_marks_each_move_and_drops_those_that_an_edit_forbids() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    let play = json!({ "tab": "Play", "path": [0, 1] });
    let turn = request_view(&mut client, &file, "", &play);
    assert_eq!(json!([turn["position"], turn["mover"], turn["best"]]), json!(["(4)", 0, 0]));
    assert_eq!(collect_field(&collect_field(&turn["choices"], "result").into(), "tone"), ["win", "loss"]);

    client.edit(&mut file, "1..2", "1..1");
    assert_eq!(request_view(&mut client, &file, "", &play)["history"], json!([["First", "take(1)", "(6)"]]));
}

#[test]
fn a_refusal_gives_its_reason() {
    let mut client = Client::start();
    let mut file = client.open(STONES);
    let table = json!({ "tab": "Table" });
    assert_mentions(&request_view(&mut client, &file, "many", &table)["reasons"][0], "many");
    client.edit(&mut file, "<= heap", "<= haep");
    assert_mentions(&request_view(&mut client, &file, "", &table)["reasons"][0], "line 3");
    client.edit(&mut file, "state", "game other\nask )\ngame main\nstate");
    assert_mentions(&request_view(&mut client, &file, "", &table)["reasons"][0], "line 6");
}

fn request_sections(client: &mut Client, file: &File, from: &str, tab: &str) -> Value {
    let parameters = json!({ "block": "main", "from": from, "width": 320, "view": { "tab": tab } });
    client.request("gamespec/view", &file.build_params(parameters))["sections"].take()
}

#[test]
fn the_picture_ignores_from() {
    let mut client = Client::start();
    let file = client.open(STONES);
    assert_mentions(&request_sections(&mut client, &file, "many", "Picture")[0]["svg"], "Grundy");
}

#[test]
fn a_table_begins_at_from() {
    let mut client = Client::start();
    let file = client.open(STONES);
    let grid = &request_sections(&mut client, &file, "heap = 3", "Table")[0];
    assert_eq!(json!([grid["columns"], grid["starts"]]), json!([["0", "1", "2", "3"], [3]]));
}

#[test]
fn the_position_of_each_cell_has_the_label_of_the_cell() {
    let mut client = Client::start();
    for game in [
        "state heaps[3]\nstate wall[2] in {empty, X} = X\nstart main([2, 2, 1])\nmove take(i in 0..2) when heaps[i] > 0: heaps[i] -= 1",
        "state n\nstate last in {one, two} = one\nstart main(4, to_move = Second)\n\
         move a when n > 0: n -= 1; last = one\nmove b when n > 1 and last == one and to_move == First: n -= 2; last = two",
        "game main\nstate n\nstart 4\nmove hit(i in 0..n - 1) -> main(i) + main(n - 1 - i)",
    ] {
        let file = client.open(game);
        let grid = &request_sections(&mut client, &file, "", "Table")[0];
        let column_count = get_items(&grid["columns"]).len();
        let labels =
            get_items(&grid["cells"]).iter().map(|cell| &grid["labels"][cell.as_u64().unwrap() as usize]);
        let labels: Vec<_> = labels.enumerate().filter(|(_, label)| label["text"] != "").collect();
        assert!(labels.len() >= 5, "{grid}");
        for (index, label) in labels {
            let parts = get_items(&grid["positionTemplate"]).iter().map(|part| match part.as_str() {
                Some("row") => &grid["rows"][index / column_count],
                Some("column") => &grid["columns"][index % column_count],
                _ => &part["text"],
            });
            let position: String = parts.map(|part| part.as_str().unwrap()).collect();
            let state = request_view(&mut client, &file, &position, &json!({ "tab": "Play", "path": [] }));
            assert_eq!(state["verdict"]["tone"], label["tone"], "{position}: {state}");
        }
    }
}

#[test]
fn the_rows_of_a_graph_are_positions() {
    let mut client = Client::start();
    let file = client.open("start A\nposition A -> B\nposition B");
    assert_eq!(
        request_sections(&mut client, &file, "", "Table")[0]["positions"],
        json!(["main(A)", "main(B)"])
    );
}

#[test]
fn a_move_on_a_board_has_a_source_and_a_target() {
    let mut client = Client::start();
    // The move turns the row `before` into the row `after`.
    for (before, after, expected) in [
        ("empty, empty, empty, empty", "empty, X, empty, empty", json!([1, 1, false])),
        ("X, empty, empty, empty", "empty, empty, X, empty", json!([0, 2, true])),
        ("empty, empty, empty, X", "empty, X, empty, empty", json!([3, 1, true])),
        ("O, X, empty, empty", "X, empty, empty, empty", json!([1, 0, true])),
        ("empty, O, X, empty", "X, empty, empty, empty", json!([2, 0, true])),
        ("empty, X, X, empty", "X, empty, empty, empty", json!([2, 0, true])),
        ("empty, empty, X, empty", "empty, empty, empty, O", json!([2, 3, true])),
        ("X, O, O, empty", "X, X, X, X", json!([3, 3, false])),
        ("X, X, X, X", "X, empty, empty, X", json!([1, 2, false])),
    ] {
        let file = client.open(&format!(
            "state row[4] in {{empty, X, O}} = [{before}]\nmove go when row == [{before}]: row = [{after}]"
        ));
        let mut play =
            |path: Value| request_view(&mut client, &file, "", &json!({ "tab": "Play", "path": path }));
        for board_move in [&play(json!([]))["choices"][0], &play(json!([0]))["board"]["lastMove"]] {
            assert_eq!(
                json!([board_move["source"], board_move["target"], board_move["isSlide"]]),
                expected,
                "{after}"
            );
        }
    }
}
