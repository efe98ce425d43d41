//! Prints diagnostics with an excerpt of the source.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Snippet};
use gamespec_diagnostic::{Diagnostic, Severity, message};
use gamespec_render::escape_controls;
use itertools::Itertools;

use crate::exit_status::ExitStatus;
use crate::output;
use crate::source::Source;

/// Beyond this count, the least severe diagnostics are omitted.
const MAX_DIAGNOSTICS_PER_FILE: usize = 50;
/// Applies separately to the annotated text and to the context on each side of it.
const MAX_EXCERPT_BYTES: usize = 200;

pub(crate) fn get_exit_status(diagnostics: &[Diagnostic]) -> ExitStatus {
    let has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    if has_error { ExitStatus::Errors } else { ExitStatus::Success }
}

/// Writes `diagnostics` to standard error, and returns the exit status that they imply.
pub(crate) fn print_diagnostics(source: &Source, diagnostics: &[Diagnostic]) -> ExitStatus {
    let indices = (0..diagnostics.len())
        .k_smallest_by_key(MAX_DIAGNOSTICS_PER_FILE, |&index| (diagnostics[index].severity, index));
    for index in indices.sorted() {
        output::print_stderr_line(&format!("{}\n", render_diagnostic(source, &diagnostics[index])));
    }
    if let count @ 1.. = diagnostics.len().saturating_sub(MAX_DIAGNOSTICS_PER_FILE) {
        output::print_note(&message!("more-diagnostics", count, file = source.name));
    }
    get_exit_status(diagnostics)
}

fn render_diagnostic(source: &Source, diagnostic: &Diagnostic) -> String {
    let (line, column) = source.get_line_column(diagnostic.span);
    let (excerpt, annotated) =
        extract_excerpt(&source.text, source.get_line_range(line), source.get_byte_range(diagnostic.span));
    let name = escape_controls(&source.name);
    let format_location = |column: usize| format!("{name}:{line}:{column}");
    let excerpt_location = format_location(excerpt[..annotated.start].chars().count() + 1);
    let snippet = Snippet::source(excerpt).path(&*name).line_start(line);
    let title = output::create_title(diagnostic.severity, &diagnostic.message).id(diagnostic.code.name());
    let group = title.element(snippet.annotation(AnnotationKind::Primary.span(annotated)));
    // The library counts columns in the excerpt, which may omit the start of its line.
    output::render_group(group, &diagnostic.help).replacen(&excerpt_location, &format_location(column), 1)
}

/// Returns the part of `line` around the start of `span`, and the range of `span` in that part.
fn extract_excerpt(text: &str, line: Range<usize>, span: Range<usize>) -> (String, Range<usize>) {
    let start = span.start.clamp(line.start, line.end);
    let end = text.floor_char_boundary(span.end.clamp(start, line.end).min(start + MAX_EXCERPT_BYTES));
    let excerpt_start = text.ceil_char_boundary(start.saturating_sub(MAX_EXCERPT_BYTES).max(line.start));
    let excerpt_end = text.floor_char_boundary(line.end.min(end + MAX_EXCERPT_BYTES));
    let get_ellipsis = |is_truncated: bool| if is_truncated { "..." } else { "" };
    let prefix =
        [get_ellipsis(excerpt_start > line.start), &escape_controls(&text[excerpt_start..start])].concat();
    let annotated = escape_controls(&text[start..end]);
    let suffix = [&escape_controls(&text[end..excerpt_end]), get_ellipsis(excerpt_end < line.end)].concat();
    (format!("{prefix}{annotated}{suffix}"), prefix.len()..prefix.len() + annotated.len())
}
