//! `# allow:` comments, applied to the findings of solvers.

use gamespec_analysis::{Stage, Status};
use gamespec_diagnostic::{Code, Span};

use crate::fixture::Fixture;

fn list_codes(file: &Fixture) -> Vec<Code> {
    file.compute_full_results().diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

/// Returns the text after each `Allow` action at the cursor.
fn apply_allow_actions(file: &Fixture) -> Vec<String> {
    let actions = file.snapshot().list_code_actions(file.document, Span::empty(file.cursor), Stage::Full);
    let actions = actions.unwrap().into_iter().filter(|action| action.title.to_string().starts_with("Allow"));
    actions.map(|action| file.apply_edits(&action.edits)).collect()
}

#[test]
fn a_code_action_suppresses_one_finding() {
    let mut file = Fixture::new("start A\nposition A\nposition §B\nposition C\n");
    assert_eq!(list_codes(&file), [Code::UnreachablePosition; 2]);
    let expected = "start A\nposition A\nposition B  # allow: unreachable-position\nposition C\n";
    assert_eq!(apply_allow_actions(&file), [expected]);
    file.set_text(expected.to_owned());
    assert_eq!(list_codes(&file), [Code::UnreachablePosition]);
    assert_eq!(apply_allow_actions(&file), [""; 0]);
}

#[test]
fn a_suppressed_warning_does_not_change_the_status() {
    let text = "start A\nposition A -> B";
    let status = Fixture::new(text).compute_full_results().status;
    let results = Fixture::new(&format!("{text}  # allow: unanalysed-position")).compute_full_results();
    assert_eq!((results.diagnostics, results.status), (Vec::new(), status));
    assert_ne!(status, Status::Solved);
}

#[test]
fn an_error_is_not_suppressed() {
    let file = Fixture::new("start A\nposition A\nassert §winning(A)  # allow: failed-assert");
    assert_eq!(list_codes(&file), [Code::FailedAssert, Code::InvalidAllow]);
    assert_eq!(apply_allow_actions(&file), [""; 0]);
}
