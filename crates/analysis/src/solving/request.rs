//! Runs a request to the solvers from inside the database: on the query's thread, or as a job that outlives edits.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gamespec_model::Block;
use gamespec_plugin::{
    Budget, CancellationToken, Job, JobOptions, MemorySize, SolverDispatcher, SolverEnvironment,
};

use super::entities::{BlockUnit, find_model, find_model_with_texts, list_models};
use super::metering::{BlockMap, Interruption, JobLimit, RequestLimits, Work, run_metered};
use crate::Progress;
use crate::db::Db;

/// The positions that a quick request may explore: a few milliseconds of work.
const MAX_QUICK_POSITIONS: u64 = 50_000;
/// The polls that a quick or short request may make: about eight million evaluation steps.
const MAX_SHORT_POLLS: u64 = 500;
/// A report or question that polls more often than this starts again as a job. Most need no other thread.
const MAX_INLINE_POLLS: u64 = 4;
/// After this many restarts for a missing block, a job is given all blocks, and then depends on all.
const MAX_RESTARTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// At most `MAX_QUICK_POSITIONS` and `MAX_SHORT_POLLS`.
    Quick,
    /// At most `MAX_SHORT_POLLS`.
    Short,
    Full,
    /// Like `Full`, and the blocks have their texts and phrases.
    View,
}

struct QueryEnvironment<'db> {
    db: &'db dyn Db,
    block: BlockUnit<'db>,
    effort: Effort,
}

impl SolverEnvironment for QueryEnvironment<'_> {
    fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        let find = if self.effort == Effort::View { find_model_with_texts } else { find_model };
        find(self.db, self.block.source(self.db), name)
    }

    fn poll(&self) {
        self.db.poll();
    }

    fn report_progress(&self, position_count: u64) {
        self.db.report_progress(Progress { block: self.block.name(self.db), position_count });
    }

    fn get_cancellation_token(&self) -> CancellationToken {
        self.db.get_cancellation_token().clone()
    }

    fn lists_starts(&self) -> bool {
        // The quick stage reads the starts to tell which hints are proved.
        self.effort == Effort::Quick || self.db.get_config().lists_starts(self.db)
    }
}

/// Runs `request` on the current thread. An edit cancels it, though not the jobs that it has started.
pub(crate) fn run_solvers<'db, T>(
    db: &'db dyn Db,
    block: BlockUnit<'db>,
    effort: Effort,
    request: impl FnOnce(&SolverDispatcher<'_>) -> T,
) -> Work<T> {
    let limits = RequestLimits {
        budget: Budget {
            cap: (effort == Effort::Quick).then_some(MAX_QUICK_POSITIONS),
            ..db.get_config().budget(db)
        },
        max_poll_count: matches!(effort, Effort::Quick | Effort::Short).then_some(MAX_SHORT_POLLS),
        job_limit: None,
    };
    let environment = QueryEnvironment { db, block, effort };
    let with_texts = (effort == Effort::View).then(|| environment.find_block(block.name(db))).flatten();
    run_metered(
        db.get_services(),
        with_texts.as_ref().unwrap_or(block.model(db)),
        &environment,
        &limits,
        request,
    )
}

/// A request that holds no reference to the database, so that a job can run it.
pub(super) trait DetachedRequest: Clone + Eq + Send + Sync + 'static {
    type Output: MemorySize;

    fn run(&self, solvers: &SolverDispatcher<'_>) -> Self::Output;
}

/// Everything on which the result of a request's job depends.
#[derive(Clone, PartialEq, Eq)]
struct RequestKey<R> {
    subject: u64,
    request: R,
    block: Arc<Block>,
    other_blocks: BlockMap,
    /// Whether a block that is not in `other_blocks` is known not to exist.
    has_all_blocks: bool,
    lists_starts: bool,
    limits: RequestLimits,
}

impl<R> Hash for RequestKey<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.subject.hash(state);
    }
}

struct JobEnvironment<'a, R> {
    job: &'a Job,
    key: &'a RequestKey<R>,
}

impl<R> SolverEnvironment for JobEnvironment<'_, R> {
    fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        match self.key.other_blocks.get(name) {
            None if !self.key.has_all_blocks => Interruption::MissingBlock(name.into()).unwind(),
            block => block?.clone(),
        }
    }

    fn poll(&self) {
        self.job.poll();
    }

    fn report_progress(&self, position_count: u64) {
        self.job.report_progress(position_count);
    }

    fn get_cancellation_token(&self) -> CancellationToken {
        self.job.get_cancellation_token()
    }

    fn lists_starts(&self) -> bool {
        self.key.lists_starts
    }
}

impl<T: MemorySize> MemorySize for Work<Arc<T>> {
    fn count_bytes(&self) -> usize {
        self.result.as_ref().map_or(0, |result| result.count_bytes())
    }
}

/// Runs `request` at the full budget. If it is slow it runs as a job, so that an edit that does not affect it
/// loses none of its work. `get_subject` gives that job's subject.
pub(super) fn run_detached<'db, R: DetachedRequest>(
    db: &'db dyn Db,
    block: BlockUnit<'db>,
    request: R,
    job_limit: Option<JobLimit>,
    get_subject: impl FnOnce() -> u64,
) -> Work<Arc<R::Output>> {
    let (services, source) = (db.get_services(), block.source(db));
    // The tables that the first attempt obtains stay pinned for the job.
    let _scope = services.job_cache.begin_request();
    let environment = QueryEnvironment { db, block, effort: Effort::Full };
    let limits = RequestLimits {
        budget: db.get_config().budget(db),
        max_poll_count: Some(MAX_INLINE_POLLS),
        job_limit,
    };
    let work = run_metered(services, block.model(db), &environment, &limits, |solvers| {
        Arc::new(request.run(solvers))
    });
    if work.interruption != Some(Interruption::PollLimit) {
        return work;
    }

    let mut key = RequestKey {
        subject: get_subject(),
        request,
        block: block.model(db).clone(),
        other_blocks: work.read,
        has_all_blocks: false,
        lists_starts: environment.lists_starts(),
        limits: RequestLimits { max_poll_count: None, ..limits },
    };
    let mut restart_count = 0;
    loop {
        let (job_services, job_key) = (services.clone(), key.clone());
        let run = move |job: &Job| {
            let (key, environment) = (&job_key, JobEnvironment { job, key: &job_key });
            run_metered(&job_services, &key.block, &environment, &key.limits, |solvers| {
                Arc::new(key.request.run(solvers))
            })
        };
        let options = JobOptions { subject: key.subject, supersedes: true };
        let work = services.job_cache.get_or_run(options, key.clone(), &environment, run);
        let Some(Interruption::MissingBlock(name)) = &work.interruption else { return Work::clone(&work) };
        // Blocks are supplied on demand, so that the query depends only on those that the request reads.
        key.other_blocks.insert(name.clone(), find_model(db, source, name));
        restart_count += 1;
        if restart_count == MAX_RESTARTS {
            key.other_blocks.extend(list_models(db, source));
            key.has_all_blocks = true;
        }
    }
}
