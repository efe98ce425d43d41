//! One run of a computation, and the requests that wait for it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::{MemorySize, POLL_INTERVAL, Registry, Reservation};
use crate::cancellation::Cancelled;
use crate::{CancellationToken, SolverEnvironment};

/// A job that has had no waiters for longer than this is cancelled.
const IDLE_JOB_TIMEOUT: Duration = Duration::from_secs(3);
/// A search may try this many moves for each position of its limit, so they cost as much as one position.
const MOVES_PER_POSITION: u64 = 200;

/// The handle through which a running computation checks for cancellation and reports what it uses.
pub struct Job {
    /// The hash of the job's key and result type.
    pub(super) id: u64,
    token: CancellationToken,
    reservation: Reservation,
    registry: Arc<Registry>,
    position_count: AtomicU64,
    /// In positions. It never decreases.
    cost: AtomicU64,
    state: Mutex<JobState>,
    finished: Condvar,
}

#[derive(Default)]
struct JobState {
    waiters: Vec<ThreadId>,
    /// When the last waiter left a running job.
    idle_since: Option<Instant>,
    /// Whether the job is cancelled when its last waiter leaves. A new waiter clears it.
    is_obsolete: bool,
    thread: Option<ThreadId>,
    outcome: Option<JobOutcome>,
}

#[derive(Clone)]
pub(super) enum JobOutcome {
    Finished(Arc<dyn MemorySize>),
    Cancelled,
    Panicked,
}

impl Job {
    pub(super) fn new(id: u64, token: CancellationToken, registry: &Arc<Registry>) -> Self {
        Self {
            id,
            reservation: Reservation::new(registry, token.clone()),
            token,
            registry: registry.clone(),
            position_count: 0.into(),
            cost: 0.into(),
            state: Mutex::default(),
            finished: Condvar::new(),
        }
    }

    /// Unwinds if the job is cancelled, or has had no waiters for three seconds. Call it every few milliseconds.
    pub fn poll(&self) {
        if self.state.lock().idle_since.is_some_and(|since| since.elapsed() > IDLE_JOB_TIMEOUT) {
            self.token.cancel();
        }
        self.token.unwind_if_cancelled();
    }

    pub fn get_cancellation_token(&self) -> CancellationToken {
        self.token.clone()
    }

    /// Reports the positions reached so far. They count against the file's work budget.
    pub fn report_progress(&self, position_count: u64) {
        self.position_count.store(position_count, Relaxed);
        self.cost.fetch_max(position_count, Relaxed);
    }

    /// Reports the moves tried so far. They count against the file's work budget.
    pub fn report_work(&self, move_count: u64) {
        self.cost.fetch_max(move_count / MOVES_PER_POSITION, Relaxed);
    }

    /// Call it before the job grows to `total_bytes`; see [`Reservation::resize`].
    pub fn reserve_memory(&self, total_bytes: u64) {
        self.reservation.resize(total_bytes);
    }

    /// Counts this job in [`JobCache::get_solve_count`](super::JobCache::get_solve_count).
    pub fn count_solve(&self) {
        self.registry.solve_count.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_start(&self) {
        self.registry.job_count.fetch_add(1, Relaxed);
    }

    /// Runs `work` on the current thread, and wakes the waiters.
    pub(super) fn run<V: MemorySize>(&self, work: impl FnOnce(&Self) -> V) {
        self.state.lock().thread = Some(thread::current().id());
        let outcome = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(value) => JobOutcome::Finished(Arc::new(value)),
            Err(payload) if payload.is::<Cancelled>() => JobOutcome::Cancelled,
            Err(_) => JobOutcome::Panicked,
        };
        self.reservation.release_with(|| self.state.lock().outcome = Some(outcome));
        self.finished.notify_all();
    }

    pub(super) fn get_result<V: MemorySize>(&self) -> Option<Arc<V>> {
        let Some(JobOutcome::Finished(value)) = self.state.lock().outcome.clone() else { return None };
        (value as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    /// Frees the result, even if the thread that ran the job still refers to the job.
    pub(super) fn drop_result(&self) {
        let outcome = self.state.lock().outcome.replace(JobOutcome::Cancelled);
        drop(outcome);
    }

    /// Returns the size of the result and whether it is referenced outside the job, or `None` if there is none.
    pub(super) fn measure_result(&self) -> Option<(u64, bool)> {
        let state = self.state.lock();
        let Some(JobOutcome::Finished(value)) = &state.outcome else { return None };
        Some((value.count_bytes() as u64, Arc::strong_count(value) > 1 || !state.waiters.is_empty()))
    }

    pub(super) fn is_running(&self) -> bool {
        self.state.lock().outcome.is_none()
    }

    /// Whether the job has a result or can still produce one.
    pub(super) fn is_usable(&self) -> bool {
        match self.state.lock().outcome {
            None => !self.token.is_cancelled(),
            Some(JobOutcome::Finished(_)) => true,
            Some(JobOutcome::Cancelled | JobOutcome::Panicked) => false,
        }
    }

    /// Returns the threads that wait for this job, if it is running on `thread`.
    pub(super) fn list_waiters_on(&self, thread: ThreadId) -> Vec<ThreadId> {
        let state = self.state.lock();
        if state.outcome.is_none() && state.thread == Some(thread) {
            state.waiters.clone()
        } else {
            Vec::new()
        }
    }

    pub(super) fn cancel_if_idle(&self) {
        if self.state.lock().waiters.is_empty() {
            self.token.cancel();
        }
    }

    /// Cancels the job now if it has no waiters, and otherwise when the last leaves, unless another joins first.
    pub(super) fn cancel_when_idle(&self) {
        self.state.lock().is_obsolete = true;
        self.cancel_if_idle();
    }
}

/// Registers the current thread as waiting for a job, until it is dropped.
pub(super) struct Waiter(pub(super) Arc<Job>);

impl Waiter {
    pub(super) fn join(job: Arc<Job>) -> Self {
        let mut state = job.state.lock();
        state.waiters.push(thread::current().id());
        (state.idle_since, state.is_obsolete) = (None, false);
        drop(state);
        Self(job)
    }

    /// Blocks until the job ends. Unwinds if the request of `environment` is cancelled or exceeds its budget.
    pub(super) fn wait_for_outcome(&self, environment: &dyn SolverEnvironment) -> JobOutcome {
        let job = &self.0;
        loop {
            let mut state = job.state.lock();
            if state.outcome.is_none() {
                job.finished.wait_for(&mut state, POLL_INTERVAL);
            }
            let outcome = state.outcome.clone();
            drop(state);
            if !environment.charge_job(job.id, job.cost.load(Relaxed)) {
                job.cancel_when_idle();
                environment.poll();
            }
            match outcome {
                Some(outcome) => return outcome,
                None => environment.report_progress(job.position_count.load(Relaxed)),
            }
        }
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        state.waiters.retain(|waiter| *waiter != thread::current().id());
        if state.waiters.is_empty() && state.outcome.is_none() {
            state.idle_since = Some(Instant::now());
            if state.is_obsolete {
                self.0.token.cancel();
            }
        }
    }
}
