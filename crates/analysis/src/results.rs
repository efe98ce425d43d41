//! All that is known about a file at one stage.

use gamespec_diagnostic::{Code, Diagnostic, Severity};
use gamespec_model::Node;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::checking::{checked, select_block};
use crate::db::{Db, Source};
use crate::diagnostic_filter::list_selected_diagnostics;
use crate::solving::{Solved, is_rule_fault};
use crate::span_resolution::SpanResolver;
use crate::values::{get_label_unit, is_known};
use crate::{BlockResults, BlockSelector, FileResults, QuestionResult, Stage, Status, is_unnecessary};

pub(crate) fn compute_results(db: &dyn Db, source: Source, stage: Stage) -> FileResults {
    let solved = Solved::compute(db, source, stage);
    let label_unit = get_label_unit(checked(db, source));
    let blocks = solved.blocks.iter().map(|solved| {
        let block = &checked(db, source).blocks[solved.index];
        let questions = block.questions.iter().enumerate().map(|(index, question)| QuestionResult {
            kind: question.kind,
            title: question.title.clone(),
            span: question.span,
            expression: question.body,
            answer: solved.get_trusted_answer(index).cloned(),
        });
        BlockResults {
            kind: block.kind.to_owned(),
            name: block.name.as_deref().unwrap_or_default().to_owned(),
            span: block.span,
            lacks_start: (block.model.as_ref().and_then(|model| model.game.as_ref()))
                .is_some_and(|game| game.starts.is_empty()),
            label_unit,
            texts: block.texts.clone(),
            report: solved.get_trusted_report().cloned(),
            questions: questions.collect(),
        }
    });
    let (blocks, mut diagnostics) = (blocks.collect_vec(), collect_diagnostics(db, source, &solved));
    // The status is computed first, because `# allow:` hides a warning and does not remove its cause.
    let status = compute_status(db, source, &solved, &diagnostics);
    let suppressions = &checked(db, source).suppressions;
    diagnostics.retain(|diagnostic| !suppressions.is_suppressed(diagnostic));
    FileResults { blocks, diagnostics, status, provisional: solved.provisional }
}

/// Returns one diagnostic for each cause: a question does not repeat an earlier code at the same span.
pub(crate) fn collect_diagnostics(db: &dyn Db, source: Source, solved: &Solved<'_>) -> Vec<Diagnostic> {
    let placer = SpanResolver::new(db, source);
    let moved = db
        .get_config()
        .other_start(db)
        .as_ref()
        .and_then(|_| select_block(db, source, BlockSelector::Default).ok());
    let mut diagnostics = list_selected_diagnostics(db, source);
    let mut said = FxHashSet::default();

    for block in &solved.blocks {
        let Some(report) = &block.report else { continue };
        for finding in &report.result.findings {
            let diagnostic = placer.resolve_finding(finding, block.index, None);
            let is_new = said.insert((diagnostic.code, diagnostic.span)) || !is_rule_fault(finding);
            // What `--from` does not reach may well be needed from the file's own start.
            let is_due_to_from = moved == Some(block.index) && is_unnecessary(&diagnostic);
            if is_new && !is_due_to_from && (report.trusted || finding.severity == Severity::Error) {
                diagnostics.push(diagnostic);
            }
        }
    }
    for block in &solved.blocks {
        for (index, question) in checked(db, source).blocks[block.index].questions.iter().enumerate() {
            let Some(answer) = block.get_answer(index) else { continue };
            let findings =
                answer.result.findings.iter().filter(|finding| answer.trusted || is_rule_fault(finding));
            let placed = findings.map(|finding| placer.resolve_finding(finding, block.index, Some(question)));
            diagnostics.extend(placed.filter(|diagnostic| said.insert((diagnostic.code, diagnostic.span))));
        }
    }
    if let Some((block, question, refusal)) = &solved.untried {
        let question = question.map(|index| &checked(db, source).blocks[*block].questions[index]);
        diagnostics.push(placer.resolve_finding(refusal, *block, question));
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
    diagnostics
}

fn compute_status(db: &dyn Db, source: Source, solved: &Solved<'_>, diagnostics: &[Diagnostic]) -> Status {
    let blocks = solved.blocks.iter().map(|solved| (solved, &checked(db, source).blocks[solved.index]));
    let games = blocks.clone().filter_map(|(_, block)| block.model.as_ref()?.game.as_ref());
    let mut nodes = games.flat_map(|game| game.rules.graph.iter().flatten());
    let mut answers = blocks.flat_map(|(solved, block)| {
        (0..block.questions.len()).filter_map(|index| solved.get_trusted_answer(index))
    });
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        Status::Errors
    } else if solved.provisional {
        Status::Solving
    } else if nodes.any(|node| *node == Node::Undeclared) {
        Status::Incomplete
    } else if diagnostics.iter().any(|diagnostic| diagnostic.code == Code::UnanalysedPosition)
        || answers.any(|answer| !answer.value.as_ref().is_some_and(is_known))
    {
        Status::OverLimit
    } else {
        Status::Solved
    }
}
