//! The salsa queries for each block's report and each question's answer: quick, full, and under a job limit.

use std::sync::Arc;

use gamespec_plugin::{Answer, Report};
use parking_lot::Mutex;

use super::entities::{BlockUnit, QuestionUnit, compute_subject, find_model};
use super::file_budget::Chargeable;
use super::metering::{BlockMap, Interruption, JobLimit, Work};
use super::request::{Effort, run_detached, run_solvers};
use super::tasks::{
    ReportRequest, build_interrupted_answer, build_interrupted_report, is_conclusive, keep_proved_part,
};
use crate::db::Db;

/// A block or a question.
pub(super) trait Task<'db>: Copy {
    type Output: Chargeable + 'db;

    fn get_block(self, db: &'db dyn Db) -> BlockUnit<'db>;
    fn run_quick(self, db: &'db dyn Db) -> &'db Work<Arc<Self::Output>>;
    fn run_full(self, db: &'db dyn Db) -> &'db Work<Arc<Self::Output>>;
    fn run_limited(self, db: &'db dyn Db, limit: JobLimit) -> &'db Work<Arc<Self::Output>>;
    fn get_marker(self, db: &'db dyn Db) -> &'db CompletionMarker;

    /// Waits for the final result under `limit`, and records that it is cached.
    fn finish(self, db: &'db dyn Db, limit: Option<JobLimit>) -> &'db Work<Arc<Self::Output>> {
        let work = match limit.clone() {
            Some(limit) => self.run_limited(db, limit),
            None => self.run_full(db),
        };
        *self.get_marker(db).0.lock() = Some((limit, work.read.clone()));
        work
    }

    /// Whether [`finish`](Self::finish) has a valid result, for a limit that satisfies `predicate`.
    fn is_finished(self, db: &'db dyn Db, predicate: impl FnOnce(Option<JobLimit>) -> bool) -> bool {
        let source = self.get_block(db).source(db);
        let completion = self.get_marker(db).0.lock().clone();
        completion.is_some_and(|(limit, read)| {
            predicate(limit) && read.iter().all(|(name, model)| find_model(db, source, name) == *model)
        })
    }
}

/// Records that a final query has run, with its limit and the blocks that it read, since salsa cannot be asked.
/// An edit of the task's own inputs replaces the marker by an empty one. No query reads it.
#[derive(Default)]
pub(super) struct CompletionMarker(Mutex<Option<(Option<JobLimit>, BlockMap)>>);

impl CompletionMarker {
    fn new<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> Self {
        let _dependencies = (block.model(db), db.get_config().budget(db), db.get_config().lists_starts(db));
        Self::default()
    }
}

impl<'db> Task<'db> for BlockUnit<'db> {
    type Output = Report;

    fn get_block(self, _: &'db dyn Db) -> Self {
        self
    }

    fn run_quick(self, db: &'db dyn Db) -> &'db Work<Arc<Report>> {
        quick_report(db, self)
    }

    fn run_full(self, db: &'db dyn Db) -> &'db Work<Arc<Report>> {
        full_report(db, self)
    }

    fn run_limited(self, db: &'db dyn Db, limit: JobLimit) -> &'db Work<Arc<Report>> {
        limited_report(db, self, limit)
    }

    fn get_marker(self, db: &'db dyn Db) -> &'db CompletionMarker {
        report_marker(db, self)
    }
}

impl<'db> Task<'db> for QuestionUnit<'db> {
    type Output = Answer;

    fn get_block(self, db: &'db dyn Db) -> BlockUnit<'db> {
        self.block(db)
    }

    fn run_quick(self, db: &'db dyn Db) -> &'db Work<Arc<Answer>> {
        quick_answer(db, self)
    }

    fn run_full(self, db: &'db dyn Db) -> &'db Work<Arc<Answer>> {
        full_answer(db, self)
    }

    fn run_limited(self, db: &'db dyn Db, limit: JobLimit) -> &'db Work<Arc<Answer>> {
        limited_answer(db, self, limit)
    }

    fn get_marker(self, db: &'db dyn Db) -> &'db CompletionMarker {
        answer_marker(db, self)
    }
}

#[salsa::tracked]
fn quick_report<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> Work<Arc<Report>> {
    run_solvers(db, block, Effort::Quick, |solvers| Arc::new(keep_proved_part(solvers.build_report())))
}

#[salsa::tracked]
fn full_report<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> Work<Arc<Report>> {
    run_detached(db, block, ReportRequest, None, || compute_subject(db, block, None))
}

#[salsa::tracked]
fn limited_report<'db>(db: &'db dyn Db, block: BlockUnit<'db>, limit: JobLimit) -> Work<Arc<Report>> {
    let work = run_detached(db, block, ReportRequest, Some(limit), || compute_subject(db, block, None));
    replace_interrupted(
        work,
        || quick_report(db, block),
        |quick| build_interrupted_report(quick.map(Arc::as_ref)).into(),
    )
}

#[salsa::tracked(no_eq)]
fn report_marker<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> CompletionMarker {
    CompletionMarker::new(db, block)
}

#[salsa::tracked]
fn quick_answer<'db>(db: &'db dyn Db, question: QuestionUnit<'db>) -> Work<Arc<Answer>> {
    run_solvers(db, question.block(db), Effort::Quick, |solvers| solvers.answer_question(question.model(db)))
        .filter_map(|answer| is_conclusive(&answer).then(|| answer.into()))
}

#[salsa::tracked]
fn full_answer<'db>(db: &'db dyn Db, question: QuestionUnit<'db>) -> Work<Arc<Answer>> {
    let (block, model) = (question.block(db), question.model(db));
    run_detached(db, block, model.clone(), None, || compute_subject(db, block, Some(model)))
}

#[salsa::tracked]
fn limited_answer<'db>(db: &'db dyn Db, question: QuestionUnit<'db>, limit: JobLimit) -> Work<Arc<Answer>> {
    let (block, model) = (question.block(db), question.model(db));
    let work =
        run_detached(db, block, model.clone(), Some(limit), || compute_subject(db, block, Some(model)));
    let build_answer = |quick: Option<&Arc<Answer>>| {
        quick.cloned().unwrap_or_else(|| build_interrupted_answer(model.kind).into())
    };
    replace_interrupted(work, || quick_answer(db, question), build_answer)
}

#[salsa::tracked(no_eq)]
fn answer_marker<'db>(db: &'db dyn Db, question: QuestionUnit<'db>) -> CompletionMarker {
    CompletionMarker::new(db, question.block(db))
}

/// If `work` exceeded its job limit, gives it the result that `build_result` makes of the quick one.
fn replace_interrupted<'db, T: 'db>(
    mut work: Work<T>,
    run_quick: impl FnOnce() -> &'db Work<T>,
    build_result: impl FnOnce(Option<&T>) -> T,
) -> Work<T> {
    if work.interruption == Some(Interruption::JobLimit) {
        let quick = run_quick();
        work.read.extend(quick.read.clone());
        work.result = Some(build_result(quick.result.as_ref()));
    }
    work
}
