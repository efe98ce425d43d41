//! Inlay hints: the solvers' own, and the answers to questions.

use gamespec_diagnostic::Code::{FailedAssert, UnanalysedPosition, UndecidedAssert};
use gamespec_diagnostic::{Message, Severity, Span, message};
use gamespec_model::{Anchor, LabelNotation, LabelUnit, QuestionKind, Value};
use gamespec_plugin::{Answer, Note, Shape};
use itertools::Itertools;

use super::OpenFile;
use crate::solving::Solved;
use crate::values::{contains, get_label_unit, is_known};
use crate::{InlayHint, Stage};

const HINT_WIDTH: usize = 60;
const TOOLTIP_WIDTH: usize = 2000;

pub(crate) fn list_inlay_hints(file: &OpenFile<'_>, range: Span, stage: Stage) -> Vec<InlayHint> {
    let intersects_range = |span: Span| span.intersect(range).is_some();
    let build_hint =
        |span: Span, note: Note| InlayHint { offset: span.end(), text: note.text, tooltip: note.details };
    let (mut hints, label_unit) = (Vec::new(), get_label_unit(file.get_checked_file()));
    for solved in Solved::compute(file.db, file.source, stage).blocks {
        let block = &file.get_checked_file().blocks[solved.index];
        if !intersects_range(block.span) {
            continue;
        }
        let rule_counts = block.map.moves.iter().counts_by(|rule| rule.statement);
        for hint in solved.get_trusted_report().iter().flat_map(|report| &report.hints) {
            let statement = block.map.locate(hint.anchor).statement;
            // A statement such as `octal "0.137"` expands to several rules, whose hints would be indistinguishable.
            let is_ambiguous =
                matches!(hint.anchor, Anchor::Move(_)) && rule_counts.get(&statement) > Some(&1);
            hints.extend(
                (intersects_range(statement) && !is_ambiguous)
                    .then(|| build_hint(statement, hint.note.clone())),
            );
        }
        for (index, question) in
            block.questions.iter().enumerate().filter(|(_, question)| intersects_range(question.span))
        {
            let note = solved
                .get_trusted_answer(index)
                .and_then(|answer| build_answer_note(answer, question.kind, label_unit));
            hints.extend(note.map(|note| build_hint(question.span, note)));
        }
    }
    hints.sort_by_key(|hint| hint.offset);
    hints
}

/// Returns `None` if the question has an error, which its diagnostic reports.
fn build_answer_note(answer: &Answer, kind: QuestionKind, label_unit: LabelUnit) -> Option<Note> {
    let reason = answer
        .findings
        .iter()
        .find(|finding| matches!(finding.code, FailedAssert | UnanalysedPosition | UndecidedAssert));
    let reasons =
        reason.into_iter().flat_map(|finding| std::iter::once(&finding.message).chain(&finding.help));
    let mut details: Vec<_> = reasons.map(|text| Shape::Text(text.to_sentence())).collect();
    let is_faulty =
        reason.is_none() && answer.findings.iter().any(|finding| finding.severity == Severity::Error);

    let text = match (&answer.value, kind) {
        (None, _) if is_faulty => return None,
        (None, _) => "?".into(),
        (Some(value), QuestionKind::Assert) => {
            if *value == Value::Bool(true) {
                message!("assert-holds")
            } else {
                message!("assert-fails")
            }
        }
        (Some(value), QuestionKind::Ask) => {
            let (short, long) = (value.format_truncated(HINT_WIDTH), value.format_truncated(TOOLTIP_WIDTH));
            details.extend((short != long).then(|| Shape::Paragraph(format!("`{long}`"))));
            let has_labels = contains(value, &|item| matches!(item, Value::Label(_)));
            details.extend(has_labels.then(|| Shape::Text(label_unit.describe(LabelNotation::Source))));
            details.extend(answer.note.iter().flat_map(|note| note.details.clone()));
            let note_text = answer.note.as_ref().map(|note| note.text.clone());
            Message::join(std::iter::once(value.to_truncated_message(HINT_WIDTH)).chain(note_text), " · ")
        }
    };
    if reason.is_none() && !answer.value.as_ref().is_some_and(is_known) {
        details.push(Shape::Text(message!("unknown-answer")));
    }
    Some(Note { text, details })
}
