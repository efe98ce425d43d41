//! The table cell for the answer to a question, and the legend that its labels need.

use gamespec_analysis::{BlockResults, QuestionResult};
use gamespec_diagnostic::{Code, Message, Severity, message};
use gamespec_model::{Label, LabelNotation, QuestionKind, Value};
use gamespec_plugin::{Cell, CellStyle, Finding};

/// Limits on the search for a label in an answer. Lists that share items can be exponentially large.
const MAX_LABEL_SEARCH_DEPTH: usize = 3;
const MAX_LABEL_SEARCH_ITEMS: usize = 50;

pub(super) fn create_error_cell() -> Cell {
    Cell { text: message!("answer-error"), style: CellStyle::Unknown }
}

/// Returns the answer to `question`, with its value truncated to `max_chars`.
pub(super) fn build_answer_cell(question: &QuestionResult, max_chars: usize) -> Cell {
    let Some(answer) = &question.answer else { return create_error_cell() };
    let (text, style) = match (&answer.value, question.kind) {
        (None, _) if answer.findings.iter().any(is_fault) => return create_error_cell(),
        (None | Some(Value::Unknown(_)), _) => (message!("answer-unknown"), CellStyle::Unknown),
        (Some(Value::Bool(true)), QuestionKind::Assert) => (message!("answer-holds"), CellStyle::Win),
        (Some(_), QuestionKind::Assert) => (message!("answer-does-not-hold"), CellStyle::Loss),
        (Some(value), QuestionKind::Ask) => {
            let text = match value.format_prefix(max_chars) {
                (prefix, true) => message!("answer-truncated", value = prefix),
                (_, false) => value.to_message(),
            };
            let note = answer.note.iter().map(|note| note.text.clone());
            (Message::join([text].into_iter().chain(note), " · "), CellStyle::Plain)
        }
    };
    Cell { text, style }
}

fn is_fault(finding: &Finding) -> bool {
    finding.severity == Severity::Error && finding.code != Code::UndecidedAssert
}

/// Returns the legend of labels, if the answer to any question of `block` contains one.
pub(super) fn find_legend(block: &BlockResults) -> Option<Message> {
    let mut values = block.questions.iter().filter_map(|question| question.answer.as_ref()?.value.as_ref());
    values
        .any(|value| contains_label(value, MAX_LABEL_SEARCH_DEPTH))
        .then(|| block.label_unit.describe(LabelNotation::Source))
}

/// Returns whether `value` contains a win or loss label at a nesting depth of at most `max_depth`.
fn contains_label(value: &Value, max_depth: usize) -> bool {
    match value {
        Value::Label(label) => *label != Label::Draw,
        Value::Tuple(items) | Value::List(items) if max_depth > 0 => {
            items.iter().take(MAX_LABEL_SEARCH_ITEMS).any(|item| contains_label(item, max_depth - 1))
        }
        _ => false,
    }
}
