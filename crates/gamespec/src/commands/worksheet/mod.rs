//! The `worksheet` command: variants of a problem, their key, and optionally their solutions.

mod problem;
mod rejections;
mod search;
mod sections;

use gamespec_analysis::{BlockSelector, Snapshot, Stage};
use gamespec_diagnostic::{Severity, message};
use gamespec_model::QuestionKind;
use gamespec_plugin::{TableRange, View};

use crate::arguments::{Input, WorksheetOptions};
use crate::destination::Destination;
use crate::diagnostics;
use crate::exit_status::{CommandError, CommandResult, ExitStatus};
use crate::file_session::FileSession;
use crate::variant::reject_duplicate_names;

pub(super) fn run(input: &Input, options: &WorksheetOptions, destination: &Destination) -> CommandResult {
    reject_duplicate_names(&options.vary, &input.options.set)?;
    let mut session = FileSession::open(&input.file, &input.options)?;
    let mut errors = session.run_query(Snapshot::list_static_diagnostics);
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Ok(diagnostics::print_diagnostics(&session.source, &errors));
    }
    let mut blocks = session.run_query(|snapshot, document| snapshot.results(document, Stage::Static)).blocks;
    blocks.retain(|block| block.questions.iter().any(|question| question.kind == QuestionKind::Ask));
    if blocks.is_empty() {
        return Err(CommandError::new(message!("worksheet-no-questions"))
            .with_help(message!("vary-no-questions-help")));
    }

    let problems = search::find_problems(&mut session, options)?;
    let mut sections = sections::build_variants_and_key(&problems);
    let view = View::Explain { from: None, range: TableRange::default() };
    for (problem, number) in problems.iter().zip(1..).filter(|_| options.solutions) {
        session.add_overrides(&problem.variant);
        let mut shapes = Vec::new();
        for selector in blocks.iter().map(|block| BlockSelector::At(block.span.start())) {
            match session.run_query(|snapshot, document| snapshot.build_view(document, selector, &view)) {
                Ok(block_shapes) => shapes.extend(block_shapes),
                Err(error) => return session.report_request_error(error),
            }
        }
        sections.push(sections::build_solution(number, &shapes));
    }
    destination.write_sections(sections)?;
    Ok(ExitStatus::Success)
}
