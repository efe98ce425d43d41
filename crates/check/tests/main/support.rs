use std::sync::Arc;

use gamespec_check::{CheckedFile, Input, Overrides, collect_keywords};
use gamespec_diagnostic::Fix;
use gamespec_model::{Game, Question, limits};
use itertools::Itertools;

use crate::solvers::list_descriptions;

pub(crate) fn with_input<T>(
    text: &str,
    overrides: &[(&str, &str)],
    action: impl FnOnce(Input<'_>) -> T,
) -> T {
    let descriptions = list_descriptions();
    let tree = gamespec_syntax::parse(text, &collect_keywords(&descriptions));
    let overrides =
        Overrides(overrides.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect());
    action(Input { text, tree: &tree, descriptions: &descriptions, overrides: &overrides, poll: &|| {} })
}

/// Checks `text`, and merges the parser's diagnostics into the result.
pub(crate) fn check_text(text: &str) -> CheckedFile {
    with_input(text, &[], |input| {
        let mut file = gamespec_check::check_file(input);
        file.diagnostics.extend(input.tree.diagnostics.iter().cloned());
        file.diagnostics.sort_by_key(|error| error.span.start());
        file
    })
}

#[track_caller]
pub(crate) fn check_valid_text(text: &str) -> CheckedFile {
    let file = check_text(text);
    assert_eq!(file.diagnostics, [], "in\n{text}");
    file
}

/// Returns the first game of `text`, which must have no diagnostics.
#[track_caller]
pub(crate) fn compile_game(text: &str) -> Game {
    check_valid_text(text).blocks[0].model.as_ref().unwrap().game.clone().unwrap()
}

/// Returns the last question of the first block of `text`, which must have no diagnostics.
#[track_caller]
pub(crate) fn compile_question(text: &str) -> Arc<Question> {
    check_valid_text(text).blocks[0].questions.last().unwrap().model.clone().unwrap()
}

pub(crate) fn run_on_large_stack(action: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(action).unwrap();
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

pub(crate) fn apply_fix(text: &str, fix: &Fix) -> String {
    let mut text = text.to_string();
    for edit in fix.edits.iter().sorted_by_key(|edit| edit.span.start()).rev() {
        text.replace_range(std::ops::Range::<usize>::from(edit.span), &edit.text);
    }
    text
}
