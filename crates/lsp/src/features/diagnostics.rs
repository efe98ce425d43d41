//! Diagnostics.

use gamespec_analysis::is_unnecessary;
use gamespec_diagnostic::{Message, Severity, Span, message};
use gamespec_plugin::localized::Localize;
use tower_lsp::lsp_types::*;

use crate::revision::Revision;

/// The number that VS Code shows for one file.
const MAX_DIAGNOSTICS: usize = 1000;

/// Above `MAX_DIAGNOSTICS`, keeps the most severe and appends one that counts the omitted ones.
pub(crate) fn convert_diagnostics(
    file: &Revision,
    mut diagnostics: Vec<gamespec_diagnostic::Diagnostic>,
) -> Vec<Diagnostic> {
    let mut omitted = Vec::new();
    if diagnostics.len() > MAX_DIAGNOSTICS {
        diagnostics.sort_by_key(|diagnostic| {
            (diagnostic.severity != Severity::Error, diagnostic.severity != Severity::Warning)
        });
        omitted = diagnostics.split_off(MAX_DIAGNOSTICS - 1);
    }
    let summary = omitted.first().map(|first| {
        let message = message!("diagnostics-omitted", count = omitted.len());
        build_diagnostic(file, first.span, Severity::Information, &message)
    });
    diagnostics.iter().map(|diagnostic| convert_diagnostic(file, diagnostic)).chain(summary).collect()
}

pub(super) fn convert_diagnostic(
    file: &Revision,
    diagnostic: &gamespec_diagnostic::Diagnostic,
) -> Diagnostic {
    let help_lines = diagnostic.help.iter().map(|help| message!("diagnostic-help", help));
    let message = Message::join(std::iter::once(diagnostic.message.clone()).chain(help_lines), "\n");
    Diagnostic {
        code: Some(NumberOrString::String(diagnostic.code.name().into())),
        tags: is_unnecessary(diagnostic).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..build_diagnostic(file, diagnostic.span, diagnostic.severity, &message)
    }
}

/// Returns an error on the first line that reports a panic of the analysis.
pub(crate) fn build_failure_diagnostic(file: &Revision, cause: &str) -> Diagnostic {
    let first_line = file.text.to_span(Range::new(Position::new(0, 0), Position::new(0, u32::MAX)));
    build_diagnostic(file, first_line, Severity::Error, &message!("internal-failure", cause))
}

fn build_diagnostic(file: &Revision, span: Span, severity: Severity, message: &Message) -> Diagnostic {
    Diagnostic {
        range: file.text.to_range(span),
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Information => DiagnosticSeverity::INFORMATION,
        }),
        source: Some("gamespec".into()),
        message: message.localize(file.locale),
        ..Diagnostic::default()
    }
}
