use gamespec_analysis::{BlockSelector, Host, RequestError, Settings, Stage, Status};
use gamespec_plugin::{Shape, View};

use crate::fixture::{Fixture, STONES, create_settings, create_solvers};

fn open_with_settings(settings: Settings, text: &str) -> Fixture {
    Fixture::with_host(Host::new(create_solvers(), settings), text)
}

fn get_settings_error(file: &Fixture) -> String {
    match file.snapshot().check_settings(file.document).unwrap() {
        Err(RequestError::Request { message, .. }) => message.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_file_gives_reports_and_answers() {
    let file = Fixture::new(&format!("game stones\n{STONES}ask \"19\": label(4)\nassert losing(6)\n"));
    let results = file.compute_full_results();
    assert_eq!((results.status, results.provisional), (Status::Solved, false));
    let [block] = &results.blocks[..] else { panic!() };
    assert_eq!((&*block.kind, &*block.name), ("game", "stones"));
    assert_eq!(block.report.as_ref().unwrap().starts[0].label.as_deref(), Some("W3"));
    assert_eq!(block.questions[0].title.as_deref(), Some("19"));
    assert_eq!(&file.text[block.questions[0].expression], "label(4)");
    assert_eq!(file.list_answers(Stage::Full), ["W2", "true"]);
}

#[test]
fn the_static_stage_solves_nothing() {
    let file = Fixture::new(&format!("{STONES}ask label(4)\nask nothing\n"));
    assert_eq!(file.list_diagnostics(Stage::Static), ["5 unknown-name"]);
    assert_eq!(file.list_answers(Stage::Static), ["-", "-"]);
    assert_eq!(file.host.get_job_cache().get_job_count(), 0);
    assert_eq!(file.list_answers(Stage::Full), ["W2", "-"]);
}

#[test]
fn a_fault_in_the_rules_is_reported_once_and_gives_no_labels() {
    for start in ["start 6", "start 8"] {
        let rules = "move when n > 1: n /= 2";
        let file = Fixture::new(&format!(
            "state n\n{start}\n{rules}\nask label(4)\nask label(3)\nassert winning(5)\n"
        ));
        assert_eq!(file.list_diagnostics(Stage::Full), ["3 inexact-division"]);
        assert_eq!(file.list_answers(Stage::Full), ["-", "-", "-"]);
        assert_eq!(file.compute_full_results().blocks[0].report, None);
    }
}

#[test]
fn a_fault_is_located_in_its_own_block() {
    let halves = "game halves\nstate n\nstart 8\nmove when n > 1: n /= 2\n";
    let file = Fixture::new(&format!(
        "{halves}game stones\n{STONES}ask label(halves(3))\nask label(halves(2))\nask label(4)\n"
    ));
    assert_eq!(file.list_diagnostics(Stage::Full), ["4 inexact-division"]);
    assert_eq!(file.list_answers(Stage::Full), ["-", "-", "W2"]);
}

#[test]
fn a_question_about_a_broken_block_adds_no_error() {
    let file = Fixture::new(&format!(
        "game bad\nstate n\nmove n -= oops\ngame stones\n{STONES}assert winning(bad(3))\n"
    ));
    assert_eq!(file.list_diagnostics(Stage::Full), ["3 unknown-name"]);
}

#[test]
fn a_fault_in_a_def_is_reported_once() {
    let file = Fixture::new(&format!("{STONES}def f(k) = 6 // k\nask f(0)\nask f(0) + 1\nask f(2)\n"));
    assert_eq!(file.list_diagnostics(Stage::Full), ["4 division-by-zero"]);
    assert_eq!(file.list_answers(Stage::Full), ["-", "-", "3"]);
}

#[test]
fn an_invalid_pool_is_reported_once() {
    let file = Fixture::new(
        "pool p\noutcome a: staked = 1, chance = 70%\noutcome b: staked = 1, chance = 70%\nask best_stake(a)\n",
    );
    assert_eq!(file.list_diagnostics(Stage::Full), ["1 invalid-value"]);
}

#[test]
fn only_the_real_limit_is_reported() {
    let file = Fixture::new("state n\nstart 7\nmove n -= 1\nlimit 60_000\nask label(7)\n");
    assert_eq!(file.list_diagnostics(Stage::Quick), [""; 0]);
    assert_eq!(
        file.snapshot().list_inlay_hints(file.document, file.get_full_span(), Stage::Quick).unwrap(),
        []
    );
    assert_eq!(file.list_diagnostics(Stage::Full), ["2 unanalysed-position"]);
    assert_eq!(file.compute_full_results().status, Status::OverLimit);
}

#[test]
fn the_quick_stage_leaves_long_questions_for_later() {
    let file = Fixture::new(&format!("{STONES}ask count(i % 7 == 0 for i in 1..4_000_000)\nask label(4)\n"));
    assert_eq!(file.list_answers(Stage::Quick), ["-", "W2"]);
}

#[test]
fn set_replaces_a_constant() {
    let overrides = |name: &str| Settings { overrides: vec![(name.into(), "9".into())], ..create_settings() };
    let mut file = Fixture::new(&format!("const T = 4\n{STONES}ask label(T)\n"));
    assert_eq!(file.list_answers(Stage::Full), ["W2"]);
    file.host.configure(overrides("T"));
    assert_eq!(file.list_answers(Stage::Full), ["L3"]);
    file.host.configure(overrides("U"));
    assert!(get_settings_error(&file).contains('U'));
}

#[test]
fn game_chooses_one_block() {
    let text = format!("game a\n{STONES}assert false\ngame b\n{STONES}ask 1\n");
    let file = open_with_settings(Settings { game: Some("b".into()), ..create_settings() }, &text);
    assert_eq!(file.list_answers(Stage::Full), ["1"]);
    assert_eq!(file.list_diagnostics(Stage::Full), [""; 0]);
    assert!(
        get_settings_error(&open_with_settings(
            Settings { game: Some("c".into()), ..create_settings() },
            &text
        ))
        .contains("`c`")
    );
}

#[test]
fn game_shows_the_errors_of_only_the_blocks_that_it_needs() {
    let errors = |last_lines: &str| {
        let text = format!(
            "game bad\nstate n\nmove n -= oops\ngame user\nstate n\nmove when n > 0 -> bad(0)\ngame b\n{STONES}{last_lines}"
        );
        let mut found = open_with_settings(Settings { game: Some("b".into()), ..create_settings() }, &text)
            .list_diagnostics(Stage::Full);
        found.retain(|found| !found.ends_with("no-start"));
        found
    };
    assert_eq!(errors("ask 1"), [""; 0]);
    assert_eq!(errors("ask )"), ["11 syntax"]);
    assert_eq!(errors("ask label(bad(1))"), ["3 unknown-name"]);
    assert_eq!(errors("ask label(user(1))"), ["3 unknown-name"]);
    assert_eq!(errors("game b"), ["11 duplicate-name"]);
}

#[test]
fn from_replaces_the_starts() {
    let from = |position: &str, text: &str| {
        open_with_settings(Settings { from: Some(position.into()), ..create_settings() }, text)
    };
    let no_start = STONES.replace("start 7\n", "");
    for rules in [STONES, &no_start, &format!("start 1\n{STONES}end when n == 20: draw\n")] {
        let file = from("9", &format!("{rules}ask label(start)\n"));
        assert_eq!(file.list_answers(Stage::Full), ["L3"]);
        assert_eq!(file.list_diagnostics(Stage::Full), [""; 0]);
        assert_eq!(file.compute_full_results().blocks[0].report.as_ref().unwrap().starts[0].position, "(9)");
    }
    let graph = from("B", "start A\nposition A -> B\nposition B\nask label(start)\n");
    assert_eq!(graph.list_answers(Stage::Full), ["L0"]);
    assert_eq!(graph.list_diagnostics(Stage::Full), [""; 0]);

    let other = from("b(4)", &format!("game a\n{STONES}game b\n{STONES}"));
    assert_eq!(other.list_answers(Stage::Full), ["(4)"]);
    assert!(
        other.get_full_span().contains_range(other.compute_full_results().blocks[0].questions[0].expression)
    );
    let tree = View::Tree { from: None, depth: Some(1), proof: false };
    let shown = format!("{:?}", other.snapshot().build_view(other.document, BlockSelector::Default, &tree));
    assert!(shown.contains("(4)") && !shown.contains("(7)"), "{shown}");
    assert!(get_settings_error(&from("1, 2", STONES)).contains("`1, 2`"));
}

#[test]
fn a_view_starts_from_a_position_given_as_text() {
    let file = Fixture::new(&format!("game a\nstate m\nmove m -= oops\ngame b\n{STONES}§"));
    let (snapshot, here) = (file.snapshot(), BlockSelector::At(file.cursor));
    let from = snapshot.parse_position(file.document, here, "2").unwrap().ok();
    let view = View::Tree { from, depth: Some(1), proof: false };
    let shapes = snapshot.build_view(file.document, here, &view).unwrap().unwrap();
    let tree = shapes.iter().find_map(|shape| if let Shape::Tree(tree) = shape { Some(tree) } else { None });
    assert_eq!(
        tree.unwrap().nodes.iter().map(|node| &node.position).collect::<Vec<_>>(),
        ["(2)", "(1)", "(0)"]
    );
    let refused = snapshot.build_view(file.document, BlockSelector::Named("a"), &view).unwrap();
    assert!(matches!(refused, Err(RequestError::File(errors)) if errors.len() == 1));
}
