use gamespec_analysis::{InlayHint, Stage};
use gamespec_diagnostic::{Locale, Span};
use gamespec_plugin::localized::{Shape, localize_shapes};

use crate::fixture::{Fixture, STONES};

struct EnglishHint {
    text: String,
    tooltip: Vec<Shape>,
}

fn get_last_hint(text: &str) -> EnglishHint {
    let file = Fixture::new(text);
    let hints = file.snapshot().list_inlay_hints(file.document, file.get_full_span(), Stage::Full).unwrap();
    let InlayHint { text, tooltip, .. } = hints.last().unwrap();
    EnglishHint { text: text.to_string(), tooltip: localize_shapes(tooltip, Locale::English) }
}

fn get_question_hint(question: &str) -> EnglishHint {
    get_last_hint(&format!("{STONES}{question}"))
}

#[test]
fn hints_are_at_the_ends_of_their_statements() {
    let file = Fixture::new(
        "game камни\r\nstate ә\r\nstart 7  # 🎲\r\nmove when ә > 0:\r\n  ә -= 1\r\nask 1 +\r\n 1 # two\r\n",
    );
    let hints = file.snapshot().list_inlay_hints(file.document, file.get_full_span(), Stage::Full).unwrap();
    let before = |hint: &InlayHint| file.text[Span::up_to(hint.offset)].lines().last().unwrap();
    assert_eq!(
        hints.iter().map(before).collect::<Vec<_>>(),
        ["game камни", "state ә", "start 7", "  ә -= 1", " 1"]
    );
    assert!(hints[2].text.to_string().starts_with("W4"));
}

#[test]
fn only_the_range_gets_hints() {
    let file = Fixture::new(&format!("{STONES}ask 1\nask §2\nask 3\n"));
    let hints =
        file.snapshot().list_inlay_hints(file.document, Span::empty(file.cursor), Stage::Full).unwrap();
    assert_eq!(hints.iter().map(|hint| hint.text.to_string()).collect::<Vec<_>>(), ["2"]);
}

#[test]
fn answers_and_claims() {
    assert_eq!(get_question_hint("ask [s for s in 0..10 if losing(s)]").text, "[0, 3, 6, 9]");
    assert_eq!(get_question_hint("assert losing(3)").text, "holds");
    assert!(get_question_hint("ask start").text.starts_with("(7) · W3"));
    let refuted = get_question_hint("assert all(losing(s) for s in 3..5)");
    assert_eq!(refuted.text, "fails");
    assert!(format!("{:?}", refuted.tooltip).contains("s = 4"));
    assert!(format!("{:?}", get_question_hint("ask label(4)").tooltip).contains("player to move"));
}

#[test]
fn a_long_answer_continues_in_the_tooltip() {
    let hint = get_question_hint("ask [s for s in 1..100]");
    assert!(hint.text.ends_with('…') && hint.text.len() < 70);
    assert!(format!("{:?}", hint.tooltip).contains("99, 100]"));
}

#[test]
fn unknown_is_a_question_mark_with_a_reason() {
    for question in ["ask label(A)", "assert losing(A)"] {
        let hint = get_last_hint(&format!("start A\nposition A -> X\n{question}"));
        assert_eq!(hint.text, "?");
        assert!(!hint.tooltip.is_empty());
    }
}

#[test]
fn faults_get_no_hints() {
    assert_eq!(get_question_hint("ask 5\nask 1 // 0").text, "5");
    let file = Fixture::new("state n\nstart 6\nmove when n > 1: n /= 2\nask label(2)\n");
    assert_eq!(
        file.snapshot().list_inlay_hints(file.document, file.get_full_span(), Stage::Full).unwrap(),
        []
    );
}
