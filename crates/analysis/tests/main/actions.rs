use gamespec_analysis::{CodeAction, Stage, is_unnecessary};
use gamespec_diagnostic::{Code, Span};
use gamespec_model::Anchor;
use gamespec_plugin::{Finding, Hint, Note, QuickFix, Report};

use crate::fixture::{Fixture, STONES};
use crate::mock;

fn list_actions(file: &Fixture) -> Vec<CodeAction> {
    file.snapshot().list_code_actions(file.document, Span::empty(file.cursor), Stage::Full).unwrap()
}

fn apply_first_action(file: &Fixture) -> String {
    file.apply_edits(&list_actions(file)[0].edits)
}

/// Returns the text after applying `fix`, which a mock solver offers at the first start.
fn apply_quick_fix(marked: &str, fix: QuickFix) -> String {
    let finding = Finding::new(Code::UnanalysedPosition, Anchor::Start(0), "").with_fix(fix);
    let host = mock::create_host(move |_| Report { findings: vec![finding.clone()], ..Report::default() });
    apply_first_action(&Fixture::with_host(host, marked))
}

/// Converts `question` and returns the resulting statement, after asserting that it holds.
fn convert_to_assert(prefix: &str, question: &str) -> Option<String> {
    let mut file = Fixture::new(&format!("{prefix}§{question}"));
    let action =
        list_actions(&file).into_iter().find(|action| action.title.to_string().starts_with("Turn into"))?;
    file.set_text(file.apply_edits(&action.edits));
    assert_eq!(file.list_answers(Stage::Full), ["true"]);
    Some(file.text[prefix.len()..].to_owned())
}

#[test]
fn the_fix_of_a_diagnostic_is_offered_anywhere_on_its_line() {
    let file = Fixture::new("const size = 1\nask sise + 1§\nask sise");
    let [action] = &list_actions(&file)[..] else { panic!() };
    assert!(action.is_preferred && action.fixes.as_ref().unwrap().code == Code::UnknownName);
    assert_eq!(file.apply_edits(&action.edits), "const size = 1\nask size + 1\nask sise");
}

#[test]
fn fixes_keep_line_endings_indentation_and_comments() {
    let text = "game g\r\n\tstate n\r\n\t§start 1  # here\r\n\tmove n += 1";
    let edited = |old: &str, new: &str| text.replace('§', "").replace(old, new);
    let add = |after| QuickFix::Add { title: "".into(), after, statement: "ask 1\nask 2".into() };
    let replace = |anchor, new: &str| QuickFix::Replace { title: "".into(), anchor, statement: new.into() };
    assert_eq!(
        apply_quick_fix(text, add(Some(Anchor::Start(0)))),
        edited("here", "here\r\n\task 1\r\n\task 2")
    );
    assert_eq!(apply_quick_fix(text, add(None)), edited("+= 1", "+= 1\r\n\task 1\r\n\task 2"));
    assert_eq!(apply_quick_fix(text, replace(Anchor::Start(0), "start 2")), edited("start 1", "start 2"));
    assert_eq!(apply_quick_fix(text, replace(Anchor::Start(0), "")), edited("start 1  ", ""));
    assert_eq!(apply_quick_fix(text, replace(Anchor::Field(0), "")), edited("\tstate n\r\n", ""));
    assert_eq!(apply_quick_fix(text, QuickFix::SetLimit(1000)), edited("+= 1", "+= 1\r\n\tlimit 1_000"));
    assert_eq!(
        apply_quick_fix("limit 5\nstate n\n§start 1\n", QuickFix::SetLimit(50)),
        "limit 50\nstate n\nstart 1\n"
    );
    assert_eq!(
        apply_quick_fix("\u{feff}state n\n§start 1", replace(Anchor::Field(0), "")),
        "\u{feff}start 1"
    );
}

#[test]
fn the_offers_of_a_hint_become_actions() {
    let host = mock::create_host(|_| {
        let offers =
            vec![QuickFix::Add { title: "Claim it".into(), after: None, statement: "assert true".into() }];
        let note = Note { text: Default::default(), details: Vec::new() };
        Report { hints: vec![Hint { anchor: Anchor::Start(0), note, offers }], ..Report::default() }
    });
    let mut file = Fixture::with_host(host, "state n\nstart §1\n");
    assert_eq!(apply_first_action(&file), "state n\nstart 1\nassert true\n");
    file.cursor = 0.into();
    assert_eq!(list_actions(&file), []);
}

#[test]
fn the_fix_of_a_misspelt_position_writes_the_declared_name() {
    let file = Fixture::new("start Home\nposition Home -> §Rivre  # wet\nposition River\n");
    assert_eq!(apply_first_action(&file), "start Home\nposition Home -> River  # wet\nposition River\n");
    let numbered = Fixture::new("start B1\nposition B1 -> §B2\n");
    assert_eq!(apply_first_action(&numbered), "start B1\nposition B1 -> B2\nposition B2\n");
}

#[test]
fn graphs_can_be_completed_and_pruned() {
    let file = Fixture::new("start A\nposition §C -> A\nposition A\n");
    let [unreachable] = &file.compute_full_results().diagnostics[..] else { panic!() };
    assert!(is_unnecessary(unreachable));
    let removal = list_actions(&file)
        .into_iter()
        .find(|action| action.title.to_string().starts_with("Remove"))
        .unwrap();
    assert_eq!(file.apply_edits(&removal.edits), "start A\nposition A\n");

    let mut file = Fixture::new("start A\nposition A -> §B\n");
    assert!(!is_unnecessary(&file.compute_full_results().diagnostics[0]));
    file.set_text(apply_first_action(&file));
    assert_eq!(file.list_diagnostics(Stage::Full), [""; 0]);
}

#[test]
fn an_ask_becomes_an_assert_that_holds() {
    let cases = [
        ("ask label(4)", "assert label(4) == W2"),
        (
            "ask \"№ 19\": [s for s in 1..7 if losing(s)]",
            "assert [s for s in 1..7 if losing(s)] == [3, 6]  # № 19",
        ),
        ("ask winning(4)  # yes", "assert winning(4)  # yes"),
        ("ask winning(3) or false", "assert not (winning(3) or false)"),
        ("ask 1 if true else 2", "assert (1 if true else 2) == 1"),
        ("ask (1 if true else 2)", "assert (1 if true else 2) == 1"),
        ("ask (1 + 2) * -3", "assert (1 + 2) * -3 == -9"),
        ("ask (1, 2)", "assert (1, 2) == (1, 2)"),
        ("ask next(4)", "assert next(4) == [main(3), main(2)]"),
        ("ask winning_moves(4)", "assert winning_moves(4) == [take(1)]"),
        ("ask winning_moves(3)", "assert winning_moves(3) == []"),
        ("ask winner(3)", "assert winner(3) == Second"),
    ];
    for (question, expected) in cases {
        assert_eq!(convert_to_assert(STONES, question).as_deref(), Some(expected));
    }
    let pool = "pool p\noutcome a: staked = 10, chance = 50%\noutcome b: staked = 90\n";
    assert_eq!(convert_to_assert(pool, "ask 1 / 3").as_deref(), Some("assert near(1 / 3, 0.333333)"));
}

#[test]
fn an_answer_that_cannot_be_written_gives_no_assert() {
    assert_eq!(convert_to_assert("state n\nstart 2\nmove when n > 0: n -= 1\n", "ask moves(2)"), None);
    assert_eq!(convert_to_assert("start A\nposition A -> X\n", "ask [label(A)]"), None);
    assert_eq!(convert_to_assert(STONES, "ask [k for k in 1..5000]"), None);
    assert_eq!(convert_to_assert(STONES, "assert true"), None);
}
