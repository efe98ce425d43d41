//! Decides whether a combination of constants is valid, and counts the statements that reject it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gamespec_analysis::{FileResults, QuestionResult, is_known};
use gamespec_diagnostic::{Message, Severity, Span, message};
use gamespec_model::{QuestionKind, Value};

use super::problem::get_value;
use crate::source::Source;
use crate::variant::{Variant, format_variant};

/// A longer statement is truncated in the error message.
const MAX_QUOTED_CHARS: usize = 80;

/// The rejections by the statement on each line.
#[derive(Default)]
pub(super) struct Rejections(BTreeMap<usize, Rejection>);

struct Rejection {
    combination_count: u64,
    quoted_line: String,
    /// The first rejected combination, with the diagnostic that it gives.
    example: Option<Message>,
}

impl Rejections {
    /// Returns whether `results` reject `variant`: an `assert` does not hold, an `ask` has no value, or there is an
    /// error. Each such statement is counted.
    pub(super) fn record(&mut self, source: &Source, variant: &Variant<'_>, results: &FileResults) -> bool {
        let questions = || results.blocks.iter().flat_map(|block| &block.questions);
        let errors = results.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        // An error in a constant or a rule is the cause of the questions that then fail.
        let mut causes: Vec<Span> = errors
            .map(|error| error.span)
            .filter(|&span| !questions().any(|question| question.span.contains_range(span)))
            .take(1)
            .collect();
        if causes.is_empty() {
            causes
                .extend(questions().filter(|question| !is_satisfied(question)).map(|question| question.span));
        }
        for &span in &causes {
            let line = source.get_line_column(span).0;
            let rejection = self.0.entry(line).or_insert_with(|| {
                let diagnostics = &results.diagnostics;
                let diagnostic = diagnostics.iter().find(|diagnostic| span.contains_range(diagnostic.span));
                Rejection {
                    combination_count: 0,
                    quoted_line: quote_line(source, line),
                    example: diagnostic.map(|diagnostic| {
                        let (variant, reason) = (format_variant(variant), diagnostic.message.clone());
                        message!("worksheet-rejection-example", variant, reason)
                    }),
                }
            });
            rejection.combination_count += 1;
        }
        !causes.is_empty()
    }

    /// Describes the first of the statements that rejected the most combinations. Empty if none was rejected.
    pub(super) fn describe_most_frequent(self) -> Vec<Message> {
        let rejections = self.0.into_iter();
        let Some((line, rejection)) =
            rejections.min_by_key(|(_, rejection)| Reverse(rejection.combination_count))
        else {
            return Vec::new();
        };
        let (count, statement) = (rejection.combination_count, rejection.quoted_line);
        [message!("worksheet-rejection", line, count, statement)]
            .into_iter()
            .chain(rejection.example)
            .collect()
    }
}

fn is_satisfied(question: &QuestionResult) -> bool {
    let mut findings = question.answer.iter().flat_map(|answer| &answer.findings);
    !findings.any(|finding| finding.severity == Severity::Error)
        && get_value(question).is_some_and(|value| match question.kind {
            QuestionKind::Assert => matches!(value, Value::Bool(true)),
            QuestionKind::Ask => is_known(value),
        })
}

fn quote_line(source: &Source, line: usize) -> String {
    let text = source.text[source.get_line_range(line)].trim();
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
