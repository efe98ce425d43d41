//! Runs one request to the solvers, and records the work that it does and the blocks that it reads.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use gamespec_model::{Block, Name};
use gamespec_plugin::{Budget, CancellationToken, Context, SolverDispatcher, SolverEnvironment};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::db::SharedServices;

/// Blocks by name, with `None` for one that is missing or has errors.
pub(super) type BlockMap = BTreeMap<Name, Option<Arc<Block>>>;

/// The work that a request has done.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Cost {
    /// Measures the work outside jobs.
    pub(super) poll_count: u64,
    /// The cost in positions of each job that the request used, cached or not, by the job's id.
    pub(super) jobs: FxHashMap<u64, u64>,
}

/// A bound on the cost of the jobs that a request uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct JobLimit {
    /// In positions.
    pub(super) max_cost: u64,
    /// The sorted ids of jobs that do not count, because earlier requests have been charged for them.
    pub(super) free_jobs: Arc<[u64]>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RequestLimits {
    pub(super) budget: Budget,
    pub(super) max_poll_count: Option<u64>,
    pub(super) job_limit: Option<JobLimit>,
}

/// Why a request was abandoned. It is the payload with which the request unwinds.
#[derive(Clone, PartialEq)]
pub(super) enum Interruption {
    PollLimit,
    JobLimit,
    /// The request runs as a job, and looked up a block that the job was not given.
    MissingBlock(Name),
}

impl Interruption {
    pub(super) fn unwind(self) -> ! {
        resume_unwind(Box::new(self))
    }
}

/// The result of a request, and what it depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct Work<T> {
    /// `None` if the request was interrupted, or needed a block with errors.
    pub(crate) result: Option<T>,
    pub(super) interruption: Option<Interruption>,
    /// The other blocks that were looked up.
    pub(super) read: BlockMap,
    pub(super) cost: Cost,
}

impl<T> Work<T> {
    /// Whether `blocks` contains the request's own block, `own_block`, or one that it has read.
    pub(super) fn depends_on(&self, own_block: &Name, blocks: &FxHashSet<&Name>) -> bool {
        std::iter::once(own_block).chain(self.read.keys()).any(|name| blocks.contains(name))
    }

    pub(super) fn filter_map<U>(self, convert: impl FnOnce(T) -> Option<U>) -> Work<U> {
        let Self { result, interruption, read, cost } = self;
        Work { result: result.and_then(convert), interruption, read, cost }
    }
}

struct MeteredEnvironment<'a> {
    inner: &'a dyn SolverEnvironment,
    limits: &'a RequestLimits,
    read: RefCell<BlockMap>,
    cost: RefCell<Cost>,
    /// The sum of `cost.jobs` that counts against `limits.job_limit`.
    limited_cost: Cell<u64>,
}

impl MeteredEnvironment<'_> {
    fn is_within_job_limit(&self) -> bool {
        self.limits.job_limit.as_ref().is_none_or(|limit| self.limited_cost.get() <= limit.max_cost)
    }
}

impl SolverEnvironment for MeteredEnvironment<'_> {
    fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        if let Some(block) = self.read.borrow().get(name) {
            return block.clone();
        }
        let block = self.inner.find_block(name);
        self.read.borrow_mut().insert(name.into(), block.clone());
        block
    }

    fn poll(&self) {
        self.inner.poll();
        if !self.is_within_job_limit() {
            Interruption::JobLimit.unwind();
        }
        let mut cost = self.cost.borrow_mut();
        if self.limits.max_poll_count == Some(cost.poll_count) {
            Interruption::PollLimit.unwind();
        }
        cost.poll_count += 1;
    }

    fn report_progress(&self, position_count: u64) {
        self.inner.report_progress(position_count);
    }

    fn get_cancellation_token(&self) -> CancellationToken {
        self.inner.get_cancellation_token()
    }

    fn charge_job(&self, job_id: u64, cost: u64) -> bool {
        self.inner.poll();
        let jobs = &mut self.cost.borrow_mut().jobs;
        let charged = jobs.entry(job_id).or_default();
        let increase = cost.saturating_sub(*charged);
        *charged += increase;
        if self.limits.job_limit.as_ref().is_some_and(|limit| limit.free_jobs.binary_search(&job_id).is_err())
        {
            self.limited_cost.update(|total| total.saturating_add(increase));
        }
        self.is_within_job_limit()
    }

    fn lists_starts(&self) -> bool {
        self.inner.lists_starts()
    }
}

/// Calls `request` with the solvers of `block`, on the current thread.
pub(super) fn run_metered<T>(
    services: &SharedServices,
    block: &Arc<Block>,
    inner: &dyn SolverEnvironment,
    limits: &RequestLimits,
    request: impl FnOnce(&SolverDispatcher<'_>) -> T,
) -> Work<T> {
    let _scope = services.job_cache.begin_request();
    let environment = MeteredEnvironment {
        inner,
        limits,
        read: RefCell::default(),
        cost: RefCell::default(),
        limited_cost: 0.into(),
    };
    let context =
        Context { block, budget: limits.budget, job_cache: &services.job_cache, surroundings: &environment };
    let outcome =
        catch_unwind(AssertUnwindSafe(|| request(&SolverDispatcher::new(&services.solvers, context))));
    let (read, cost) = (environment.read.into_inner(), environment.cost.into_inner());
    let (result, interruption) = match outcome {
        Ok(result) => (read.values().all(Option::is_some).then_some(result), None),
        Err(payload) => (None, Some(*payload.downcast().unwrap_or_else(|other| resume_unwind(other)))),
    };
    Work { result, interruption, read, cost }
}
