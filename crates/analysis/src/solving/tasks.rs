//! Reports and answers as requests to the solvers, and what remains of them under a reduced budget.

use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Question, QuestionKind, Value};
use gamespec_plugin::{Answer, Finding, Report, SolverDispatcher};

use super::file_budget::{Chargeable, MAX_REDUCED_POSITIONS};
use super::request::DetachedRequest;
use crate::values::is_known;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct ReportRequest;

impl DetachedRequest for ReportRequest {
    type Output = Report;

    fn run(&self, solvers: &SolverDispatcher<'_>) -> Report {
        solvers.build_report()
    }
}

impl DetachedRequest for Arc<Question> {
    type Output = Answer;

    fn run(&self, solvers: &SolverDispatcher<'_>) -> Answer {
        solvers.answer_question(self)
    }
}

impl Chargeable for Report {
    fn list_findings(&self) -> &[Finding] {
        &self.findings
    }

    fn count_items(&self) -> u64 {
        0
    }

    fn is_partial(&self) -> bool {
        !self.complete
    }
}

impl Chargeable for Answer {
    fn list_findings(&self) -> &[Finding] {
        &self.findings
    }

    fn count_items(&self) -> u64 {
        self.value.as_ref().map_or(0, Value::get_total_size)
    }

    fn is_partial(&self) -> bool {
        !self.value.as_ref().is_some_and(is_known)
    }
}

/// Removes from a quick report whatever a larger budget might change.
pub(super) fn keep_proved_part(report: Report) -> Report {
    if report.complete {
        return report;
    }
    let Report { starts, mut hints, mut findings, .. } = report;
    let are_starts_known = starts.iter().all(|start| start.label.is_some() && start.winning_moves.is_some());
    hints.retain(|hint| are_starts_known && matches!(hint.anchor, Anchor::Start(_)));
    findings.retain(|finding| !may_depend_on_limit(finding));
    Report { starts, hints, findings, ..Report::default() }
}

/// Whether a larger budget would give the same answer.
pub(super) fn is_conclusive(answer: &Answer) -> bool {
    let has_outcome = answer.value.as_ref().map_or(!answer.findings.is_empty(), is_known);
    has_outcome && !answer.findings.iter().any(may_depend_on_limit) && !answer.is_note_provisional
}

fn may_depend_on_limit(finding: &Finding) -> bool {
    matches!(finding.code, Code::UnanalysedPosition | Code::UndecidedAssert | Code::TooLarge)
}

/// Returns the report on a block whose search exceeded the reduced budget: `quick_report`, and the reason.
pub(super) fn build_interrupted_report(quick_report: Option<&Report>) -> Report {
    let mut report = quick_report.cloned().unwrap_or_default();
    if !report.complete {
        let message = message!("budget-block-unsolved", reason = describe_reduced_budget());
        let finding = Finding::new(Code::UnanalysedPosition, Anchor::Header, message);
        report.findings.push(finding.with_help(message!("budget-reduced-help")));
    }
    report
}

/// Returns the answer to a question whose search exceeded the reduced budget.
pub(super) fn build_interrupted_answer(kind: QuestionKind) -> Answer {
    let finding =
        Finding::from_unknown_answer(kind, describe_reduced_budget(), vec![message!("budget-reduced-help")]);
    Answer { findings: vec![finding], ..Answer::default() }
}

fn describe_reduced_budget() -> Message {
    message!("budget-reduced", count = MAX_REDUCED_POSITIONS)
}
