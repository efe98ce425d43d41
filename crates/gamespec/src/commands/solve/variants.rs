//! `solve --vary`: solves a file once for each combination of values of its constants.

use std::collections::BTreeMap;

use gamespec_analysis::{FileJson, FileResults, QuestionResult};
use gamespec_diagnostic::{Diagnostic, Locale, Message, Offset, message};
use gamespec_plugin::{Cell, Shape, Table};
use itertools::Itertools;
use serde::Serialize;

use super::answer::{build_answer_cell, create_error_cell, find_legend};
use crate::arguments::{Format, Input, Variation};
use crate::destination::Destination;
use crate::exit_status::{CommandError, CommandResult, ExitStatus};
use crate::file_session::FileSession;
use crate::source::Source;
use crate::variant::{Variant, count_combinations, format_variant, reject_duplicate_names, select_variant};
use crate::{diagnostics, output};

const MAX_VARIANT_COUNT: u64 = 10_000;
/// Limits on the text of a table cell and of a column title.
const MAX_ANSWER_CHARS: usize = 1000;
const MAX_TITLE_CHARS: usize = 24;

/// `json_locale` is the locale of the messages in JSON.
pub(crate) fn run(
    input: &Input,
    variations: &[Variation],
    destination: &Destination,
    json_locale: Locale,
) -> CommandResult {
    let variants = list_variants(variations, &input.options.set)?;
    let mut session = FileSession::open(&input.file, &input.options)?;
    // A rejected override is ignored by the solve, so all are checked before anything is written.
    for variant in &variants {
        select_variant(&mut session, variant)?;
    }
    match destination.format {
        Format::Json => write_json(&mut session, &variants, destination, json_locale),
        _ => write_table(&mut session, &variants, destination),
    }
}

/// Returns the Cartesian product of `variations`, in which the last constant changes fastest.
fn list_variants<'a>(
    variations: &'a [Variation],
    overrides: &[(String, String)],
) -> CommandResult<Vec<Variant<'a>>> {
    reject_duplicate_names(variations, overrides)?;
    if count_combinations(variations) > MAX_VARIANT_COUNT {
        return Err(CommandError::new(message!("vary-too-many", limit = MAX_VARIANT_COUNT)));
    }
    let list_values =
        |variation: &'a Variation| variation.values.clone().map(|value| (&*variation.name, value));
    Ok(variations.iter().map(list_values).multi_cartesian_product().collect())
}

/// Writes each variant as soon as it is solved, so that memory does not grow with their number.
fn write_json(
    session: &mut FileSession,
    variants: &[Variant<'_>],
    destination: &Destination,
    locale: Locale,
) -> CommandResult {
    #[derive(Serialize)]
    struct VariantJson<'a> {
        constants: BTreeMap<&'a str, i64>,
        #[serde(flatten)]
        results: FileJson<'a>,
    }
    let mut status = ExitStatus::Success;
    destination.write(|writer| {
        write!(writer, r#"{{"variants":["#)?;
        for (index, variant) in variants.iter().enumerate() {
            session.add_overrides(variant);
            let results = session.solve();
            let totals = session.compute_totals(&results);
            status = status.max(diagnostics::get_exit_status(&results.diagnostics));
            let results = FileJson::new(&session.source.text, &results, &totals, locale);
            write!(writer, "{}", if index == 0 { "" } else { "," })?;
            serde_json::to_writer(
                &mut *writer,
                &VariantJson { constants: variant.iter().copied().collect(), results },
            )?;
        }
        writeln!(writer, "]}}")
    })?;
    Ok(status)
}

/// Writes a row of answers for each variant, and prints the diagnostics of one variant as a sample.
fn write_table(
    session: &mut FileSession,
    variants: &[Variant<'_>],
    destination: &Destination,
) -> CommandResult {
    let mut table = AnswerTable::default();
    let mut sample: Option<(ExitStatus, &Variant<'_>, Vec<Diagnostic>)> = None;
    let mut error_count = 0;
    for variant in variants {
        session.add_overrides(variant);
        let results = session.solve();
        table.add_row(&session.source, &results);
        let status = diagnostics::get_exit_status(&results.diagnostics);
        error_count += usize::from(status == ExitStatus::Errors);
        if !results.diagnostics.is_empty()
            && sample.as_ref().is_none_or(|(sample_status, ..)| status > *sample_status)
        {
            sample = Some((status, variant, results.diagnostics));
        }
        if table.titles.is_empty() && status == ExitStatus::Success {
            return Err(CommandError::new(message!("vary-no-questions"))
                .with_help(message!("vary-no-questions-help")));
        }
    }
    if table.has_answers {
        destination.write_shapes(&[Shape::Table(table.into_table(variants))])?;
    }
    let Some((_, variant, diagnostics)) = sample else { return Ok(ExitStatus::Success) };
    let variant = format_variant(variant);
    output::print_stderr_line("");
    output::print_note(&match error_count {
        0 => message!("vary-first-warning", variant),
        _ => message!("vary-first-error", error_count, count = variants.len(), variant),
    });
    Ok(diagnostics::print_diagnostics(&session.source, &diagnostics))
}

/// Columns are keyed by the offset of their question, since an error can hide a question in some variants.
#[derive(Default)]
struct AnswerTable {
    titles: BTreeMap<Offset, Message>,
    rows: Vec<BTreeMap<Offset, Cell>>,
    legend: Option<Message>,
    /// Whether any question has been evaluated in any variant.
    has_answers: bool,
}

impl AnswerTable {
    fn add_row(&mut self, source: &Source, results: &FileResults) {
        let mut row = BTreeMap::new();
        for question in results.blocks.iter().flat_map(|block| &block.questions) {
            self.titles.entry(question.span.start()).or_insert_with(|| format_title(source, question));
            self.has_answers |= question.answer.is_some();
            row.insert(question.span.start(), build_answer_cell(question, MAX_ANSWER_CHARS));
        }
        self.rows.push(row);
        self.legend = self.legend.take().or_else(|| results.blocks.iter().find_map(find_legend));
    }

    fn into_table(self, variants: &[Variant<'_>]) -> Table {
        let build_row = |(variant, mut answers): (&Variant<'_>, BTreeMap<Offset, Cell>)| {
            let values = variant.iter().map(|(_, value)| value.to_string().into());
            values
                .chain(self.titles.keys().map(|key| answers.remove(key).unwrap_or_else(create_error_cell)))
                .collect()
        };
        let rows = variants.iter().zip(self.rows).map(build_row).collect();
        let header =
            variants[0].iter().map(|&(name, _)| name.into()).chain(self.titles.into_values()).collect();
        Table { header, rows, caption: self.legend }
    }
}

fn format_title(source: &Source, question: &QuestionResult) -> Message {
    let Some(title) = &question.title else {
        return message!("line-number", line = source.get_line_column(question.span).0);
    };
    match title.char_indices().nth(MAX_TITLE_CHARS) {
        Some((end, _)) => format!("{}…", &title[..end]).into(),
        None => title.into(),
    }
}
