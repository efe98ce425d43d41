//! The shapes that `solve` writes for one block.

use gamespec_analysis::{BlockResults, QuestionResult};
use gamespec_diagnostic::{Message, message};
use gamespec_plugin::{Cell, Shape, Table};

use super::answer::{build_answer_cell, find_legend};
use crate::source::Source;

/// A longer answer is truncated, except in JSON.
const MAX_ANSWER_CHARS: usize = 20_000;
/// Limits on the source text that is quoted above an answer.
const MAX_QUESTION_LINES: usize = 6;
const MAX_QUESTION_LINE_BYTES: usize = 400;

pub(super) fn build_block_shapes(source: &Source, block: &BlockResults) -> Vec<Shape> {
    if block.report.is_none() && block.questions.iter().all(|question| question.answer.is_none()) {
        return Vec::new();
    }
    let mut shapes = vec![Shape::Heading(format!("{} {}", block.kind, block.name).into())];
    shapes.extend(block.report.iter().flat_map(|report| report.summary.clone()));
    let rows = block.questions.iter().flat_map(|question| build_question_rows(source, question)).collect();
    let legend = find_legend(block);
    let has_legend =
        shapes.iter().any(|shape| matches!(shape, Shape::Table(table) if table.caption == legend));
    shapes.push(Shape::Table(Table { header: Vec::new(), rows, caption: legend.filter(|_| !has_legend) }));
    shapes
}

/// Returns a row for each quoted line of `question`, and a last row for its answer.
fn build_question_rows(source: &Source, question: &QuestionResult) -> Vec<Vec<Cell>> {
    let text = &source.text[source.get_byte_range(question.span)];
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.is_empty()).map(|line| {
        let (prefix, rest) = line.split_at(line.floor_char_boundary(MAX_QUESTION_LINE_BYTES));
        <Cell>::from(format!("{prefix}{}", if rest.is_empty() { "" } else { "…" }))
    });
    let mut cells: Vec<_> = lines.by_ref().take(MAX_QUESTION_LINES).collect();
    cells.extend(lines.next().map(|_| "…".into()));
    let Cell { text, style } = build_answer_cell(question, MAX_ANSWER_CHARS);
    cells.push(Cell { text: Message::join(["⇒".into(), text], " "), style });
    let mut line_number = Some(message!("line-number", line = source.get_line_column(question.span).0));
    cells.into_iter().map(|cell| vec![line_number.take().unwrap_or_default().into(), cell]).collect()
}
