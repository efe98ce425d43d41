//! The reports and answers of a whole file at one stage, each marked as untrusted if it depends on faulty rules.

use std::sync::Arc;

use gamespec_diagnostic::{Code, Severity};
use gamespec_model::{Anchor, BlockAnchor, ExprOwner, Name};
use gamespec_plugin::{Answer, Finding, Report};
use rustc_hash::FxHashSet;

use super::entities::{Units, units};
use super::file_budget::FileBudget;
use super::metering::Work;
use super::queries::Task;
use crate::Stage;
use crate::checking::find_selected_block;
use crate::db::{Db, Source};

pub(crate) struct Solved<'db> {
    /// The blocks that `--game` selects, in order.
    pub(crate) blocks: Vec<SolvedBlock<'db>>,
    pub(crate) provisional: bool,
    /// The indices of the first block and question that the file budget did not allow to run, and the reason.
    pub(crate) untried: Option<(usize, Option<usize>, Finding)>,
    /// The blocks whose rules are known to be faulty.
    faulty: FxHashSet<&'db Name>,
}

pub(crate) struct SolvedBlock<'db> {
    /// The index among the checked blocks.
    pub(crate) index: usize,
    pub(crate) report: Option<Outcome<'db, Report>>,
    /// Has the same indices as the checked questions; empty if none was run.
    answers: Vec<Option<Outcome<'db, Answer>>>,
}

pub(crate) struct Outcome<'db, T> {
    pub(crate) result: &'db Arc<T>,
    /// False if `result` depends on faulty rules. Only its faults are then shown.
    pub(crate) trusted: bool,
    work: &'db Work<Arc<T>>,
}

impl<'db, T> Outcome<'db, T> {
    fn get_if_trusted(&self) -> Option<&'db Arc<T>> {
        self.trusted.then_some(self.result)
    }

    fn update_trust(&mut self, own_block: &Name, faulty: &FxHashSet<&Name>) {
        self.trusted = !self.work.depends_on(own_block, faulty);
    }
}

impl<'db> SolvedBlock<'db> {
    pub(crate) fn get_trusted_report(&self) -> Option<&'db Arc<Report>> {
        self.report.as_ref()?.get_if_trusted()
    }

    pub(crate) fn get_answer(&self, question: usize) -> Option<&Outcome<'db, Answer>> {
        self.answers.get(question)?.as_ref()
    }

    pub(crate) fn get_trusted_answer(&self, question: usize) -> Option<&'db Arc<Answer>> {
        self.get_answer(question)?.get_if_trusted()
    }

    fn has_faulty_report(&self) -> bool {
        self.report.iter().flat_map(|report| &report.result.findings).any(invalidates_block)
    }

    /// Lists the blocks in whose rules this block's report or answers have found a fault.
    fn list_faulty_blocks(&self, own_block: &'db Name) -> impl Iterator<Item = &'db Name> {
        let report_findings = self.report.iter().flat_map(|report| &report.result.findings);
        let answer_findings = self.answers.iter().flatten().flat_map(|answer| &answer.result.findings);
        let locations = report_findings
            .chain(answer_findings)
            .filter(|finding| is_rule_fault(finding))
            .flat_map(|fault| &fault.location);
        locations
            .map(move |location| location.block.as_ref().unwrap_or(own_block))
            .chain(self.has_faulty_report().then_some(own_block))
    }
}

impl<'db> Solved<'db> {
    pub(crate) fn compute(db: &'db dyn Db, source: Source, stage: Stage) -> Self {
        let units = units(db, source);
        let mut solved =
            Self { blocks: Vec::new(), provisional: false, untried: None, faulty: FxHashSet::default() };
        let budget = &mut FileBudget::new(db.get_config().budget(db));
        for index in find_selected_block(db, source).map_or(0..units.len(), |index| index..index + 1) {
            let mut block = SolvedBlock { index, report: None, answers: Vec::new() };
            if let Some(units) = units[index].as_ref().filter(|_| solved.check_budget(budget, index, None)) {
                budget.include_limit(units.block.model(db));
                block.report = solved.run_task(db, units.block, stage, budget);
                let questions = if block.has_faulty_report() { &[] } else { &units.questions[..] };
                for (question_index, question) in questions.iter().enumerate() {
                    let question =
                        question.filter(|_| solved.check_budget(budget, index, Some(question_index)));
                    block
                        .answers
                        .push(question.and_then(|question| solved.run_task(db, question, stage, budget)));
                }
            }
            solved.blocks.push(block);
        }
        solved.mark_untrusted_results(|index| Some(units[index].as_ref()?.block.name(db)));
        solved
    }

    /// Returns whether the given block or question may run, and records the first one that may not.
    fn check_budget(&mut self, budget: &FileBudget, block: usize, question: Option<usize>) -> bool {
        if self.untried.is_none() {
            self.untried = budget.explain_exhaustion().map(|finding| (block, question, finding));
        }
        self.untried.is_none()
    }

    fn run_task<T: Task<'db>>(
        &mut self,
        db: &'db dyn Db,
        task: T,
        stage: Stage,
        budget: &mut FileBudget,
    ) -> Option<Outcome<'db, T::Output>> {
        db.poll();
        let limit = budget.get_job_limit();
        let is_final = stage == Stage::Full
            || stage == Stage::Quick && task.is_finished(db, |finished| finished == limit);
        self.provisional |= !is_final;
        let work = match stage {
            Stage::Static => return None,
            _ if is_final => task.finish(db, limit),
            _ => task.run_quick(db),
        };
        if is_final {
            budget.charge_work(work);
        }
        let result = work.result.as_ref()?;
        budget.charge_result(&**result);
        Some(Outcome { result, trusted: true, work })
    }

    fn mark_untrusted_results(&mut self, get_name: impl Fn(usize) -> Option<&'db Name>) {
        let named = self.blocks.iter().filter_map(|block| Some((block, get_name(block.index)?)));
        let faulty: FxHashSet<&Name> =
            named.flat_map(|(block, name)| block.list_faulty_blocks(name)).collect();
        for block in &mut self.blocks {
            let Some(own_block) = get_name(block.index) else { continue };
            block.report.iter_mut().for_each(|report| report.update_trust(own_block, &faulty));
            block.answers.iter_mut().flatten().for_each(|answer| answer.update_trust(own_block, &faulty));
        }
        self.faulty = faulty;
    }

    /// Whether `work`, which was done on `block`, depends on faulty rules.
    pub(crate) fn depends_on_faulty_rules<T>(&self, block: &Name, work: &Work<T>) -> bool {
        work.depends_on(block, &self.faulty)
    }
}

/// Whether a block, and one question of it, are cached, or are solved within the quick budget.
pub(crate) fn is_cached_or_small<'db>(db: &'db dyn Db, units: &Units<'db>, question: Option<usize>) -> bool {
    let block = units.block;
    let has_no_start = block.model(db).game.as_ref().is_some_and(|game| game.starts.is_empty());
    let is_small = || block.run_quick(db).result.as_ref().is_some_and(|report| report.complete);
    let question = question.and_then(|index| units.questions[index]);
    (has_no_start || block.is_finished(db, |_| true) || is_small())
        && question.is_none_or(|question| {
            question.is_finished(db, |_| true) || question.run_quick(db).result.is_some()
        })
}

/// Whether the finding is an error in the rules of some block, whichever request found it.
pub(crate) fn is_rule_fault(finding: &Finding) -> bool {
    let is_in_rules = |location: &BlockAnchor| match location.anchor {
        Anchor::Expr(owner, _) => owner == ExprOwner::Rules,
        _ => location.block.is_some(),
    };
    invalidates_block(finding) && finding.location.as_ref().is_some_and(is_in_rules)
}

/// Whether `finding`, from a block's own report, prevents its questions from being run. An `unsupported` error or
/// a fault in a strategy does not.
fn invalidates_block(finding: &Finding) -> bool {
    let anchor = finding.location.as_ref().map(|location| location.anchor);
    finding.severity == Severity::Error
        && finding.code != Code::Unsupported
        && !matches!(anchor, Some(Anchor::Strategy(_) | Anchor::Expr(ExprOwner::Strategy(_), _)))
}
