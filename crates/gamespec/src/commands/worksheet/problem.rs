//! What a worksheet prints of one valid variant.

use gamespec_analysis::{FileResults, QuestionResult};
use gamespec_diagnostic::Message;
use gamespec_model::{LabelNotation, QuestionKind, Value, format_answer};
use itertools::Itertools;

use crate::source::Source;
use crate::variant::Variant;

pub(super) struct Problem<'a> {
    pub(super) variant: Variant<'a>,
    /// The paragraphs of the `text` statements.
    pub(super) texts: Vec<String>,
    /// The `ask` statements.
    pub(super) questions: Vec<Question>,
    /// The meaning of the labels, if an answer has any.
    pub(super) legend: Option<Message>,
}

pub(super) struct Question {
    pub(super) title: Option<String>,
    /// The source text of the expression, on one line.
    pub(super) expression: String,
    pub(super) answer: Message,
}

impl<'a> Problem<'a> {
    pub(super) fn new(variant: Variant<'a>, source: &Source, results: &FileResults) -> Self {
        let texts = results.blocks.iter().flat_map(|block| block.texts.clone()).collect();
        let mut problem = Self { variant, texts, questions: Vec::new(), legend: None };
        for block in &results.blocks {
            for question in block.questions.iter().filter(|question| question.kind == QuestionKind::Ask) {
                let Some(value) = get_value(question) else { continue };
                let mut has_label = false;
                problem.questions.push(Question {
                    title: question.title.clone(),
                    expression: source.text[source.get_byte_range(question.expression)]
                        .split_whitespace()
                        .join(" "),
                    answer: format_answer(value, &mut has_label),
                });
                if has_label {
                    problem.legend = Some(block.label_unit.describe(LabelNotation::Localized));
                }
            }
        }
        problem
    }
}

pub(super) fn get_value(question: &QuestionResult) -> Option<&Value> {
    question.answer.as_ref()?.value.as_ref()
}
