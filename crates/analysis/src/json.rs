//! The JSON form of a file's results, which `docs/command-line.md` describes. Programs rely on its keys.

use gamespec_diagnostic::{Diagnostic, LineIndex, Locale, Message, Span};
use gamespec_model::{QuestionKind, Value, limits};
use gamespec_plugin::{StartReport, Total};
use serde::{Serialize, Serializer};

use crate::data::{BlockResults, FileResults, QuestionResult};

/// The results of one file, ready to be serialized.
#[derive(Serialize)]
pub struct FileJson<'a> {
    blocks: Vec<BlockJson<'a>>,
    totals: Vec<TotalJson<'a>>,
    diagnostics: Vec<DiagnosticJson>,
}

impl<'a> FileJson<'a> {
    /// `text` is the text that `results` were computed from. Only messages and notes depend on `locale`.
    pub fn new(text: &str, results: &'a FileResults, totals: &'a [Total], locale: Locale) -> Self {
        let converter = Converter { text, line_index: LineIndex::new(text), locale };
        let convert_total = |total: &'a Total| TotalJson { kind: total.kind, facts: FactsJson(&total.facts) };
        Self {
            blocks: results.blocks.iter().map(|block| converter.convert_block(block)).collect(),
            totals: totals.iter().map(convert_total).collect(),
            diagnostics: results.diagnostics.iter().map(|item| converter.convert_diagnostic(item)).collect(),
        }
    }
}

#[derive(Serialize)]
struct TotalJson<'a> {
    kind: &'a str,
    facts: FactsJson<'a>,
}

#[derive(Serialize)]
struct BlockJson<'a> {
    kind: &'a str,
    name: &'a str,
    positions: Option<u64>,
    complete: bool,
    starts: Vec<StartJson<'a>>,
    facts: FactsJson<'a>,
    asks: Vec<AskJson<'a>>,
    asserts: Vec<AssertJson>,
}

#[derive(Serialize)]
struct StartJson<'a> {
    position: &'a str,
    label: Option<&'a str>,
    plies: Option<u64>,
    winning_moves: Option<&'a [String]>,
    facts: FactsJson<'a>,
}

impl<'a> From<&'a StartReport> for StartJson<'a> {
    fn from(start: &'a StartReport) -> Self {
        Self {
            position: &start.position,
            label: start.label.as_deref(),
            plies: start.plies,
            winning_moves: start.winning_moves.as_deref(),
            facts: FactsJson(&start.facts),
        }
    }
}

#[derive(Serialize)]
struct AskJson<'a> {
    line: usize,
    name: Option<&'a str>,
    value: Option<ValueJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    too_long: bool,
}

#[derive(Serialize)]
struct AssertJson {
    line: usize,
    holds: Option<bool>,
}

#[derive(Serialize)]
struct DiagnosticJson {
    code: &'static str,
    severity: String,
    line: usize,
    column: usize,
    message: String,
    help: Vec<String>,
}

struct FactsJson<'a>(&'a [(&'static str, Value)]);

impl Serialize for FactsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, ValueJson(value))))
    }
}

struct ValueJson<'a>(&'a Value);

impl Serialize for ValueJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Real(number) => serializer.serialize_f64(number.to_f64()),
            Value::Bool(condition) => serializer.serialize_bool(*condition),
            Value::Text(text) => serializer.serialize_str(text),
            Value::Unknown(_) => serializer.serialize_none(),
            list if list.is_list() => {
                serializer.collect_seq(list.iter_items().into_iter().flatten().map(ListItemJson))
            }
            other => serializer.collect_str(&format_args!("{other:#}")),
        }
    }
}

/// Owns its value, since the items of a range are generated during serialization.
struct ListItemJson(Value);

impl Serialize for ListItemJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ValueJson(&self.0).serialize(serializer)
    }
}

struct Converter<'a> {
    text: &'a str,
    line_index: LineIndex,
    locale: Locale,
}

impl Converter<'_> {
    fn convert_block<'a>(&self, block: &'a BlockResults) -> BlockJson<'a> {
        let report = block.report.as_deref();
        let filter_questions = |kind| block.questions.iter().filter(move |question| question.kind == kind);
        BlockJson {
            kind: &block.kind,
            name: &block.name,
            positions: report.and_then(|report| report.positions),
            complete: report.is_some_and(|report| report.complete),
            starts: report.iter().flat_map(|report| &report.starts).map(StartJson::from).collect(),
            facts: FactsJson(report.map_or(&[], |report| &report.facts)),
            asks: filter_questions(QuestionKind::Ask).map(|ask| self.convert_ask(ask)).collect(),
            asserts: filter_questions(QuestionKind::Assert).map(|claim| self.convert_assert(claim)).collect(),
        }
    }

    fn convert_ask<'a>(&self, question: &'a QuestionResult) -> AskJson<'a> {
        let answer = question.answer.as_deref();
        let value = answer.and_then(|answer| answer.value.as_ref());
        let too_long =
            value.is_some_and(|value| subtract_item_count(limits::MAX_LIST_ITEMS as u64, value).is_none());
        AskJson {
            line: self.find_line_number(question.span),
            name: question.title.as_deref(),
            value: value.filter(|_| !too_long).map(ValueJson),
            note: answer.and_then(|answer| Some(self.format_message(&answer.note.as_ref()?.text))),
            too_long,
        }
    }

    fn convert_assert(&self, question: &QuestionResult) -> AssertJson {
        AssertJson {
            line: self.find_line_number(question.span),
            holds: question.answer.as_ref().and_then(|answer| answer.value.as_ref()?.as_bool().ok()),
        }
    }

    fn convert_diagnostic(&self, diagnostic: &Diagnostic) -> DiagnosticJson {
        let (line, column) = self.line_index.find_line_and_column(self.text, diagnostic.span.start());
        DiagnosticJson {
            code: diagnostic.code.name(),
            severity: diagnostic.severity.to_string(),
            line,
            column,
            message: self.format_message(&diagnostic.message),
            help: diagnostic.help.iter().map(|help| self.format_message(help)).collect(),
        }
    }

    fn find_line_number(&self, span: Span) -> usize {
        self.line_index.find_line(span.start()) as usize + 1
    }

    fn format_message(&self, message: &Message) -> String {
        message.format(self.locale).into_owned()
    }
}

/// Returns `capacity` less the number of items in `value` at every depth, or `None` if they exceed it. Items of
/// ranges are counted without being generated.
fn subtract_item_count(capacity: u64, value: &Value) -> Option<u64> {
    let capacity = capacity.checked_sub(if value.is_list() { value.get_length().ok()? } else { 0 })?;
    match value {
        Value::List(items) | Value::Tuple(items) => items.iter().try_fold(capacity, subtract_item_count),
        _ => Some(capacity),
    }
}
