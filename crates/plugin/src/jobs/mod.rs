//! Running jobs and an LRU cache of their results, within one memory capacity.
//!
//! Any edit cancels every salsa query, and salsa's caches count entries, not bytes. So long work runs here: a
//! cancelled query only stops waiting, and its successor joins the same job.

mod job;
mod memory;
mod pool;
#[cfg(test)]
mod tests;

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};
use std::time::Duration;

pub use job::Job;
use job::{JobOutcome, Waiter};
use memory::Allocation;
pub use memory::Reservation;
use parking_lot::{Condvar, Mutex};
use pool::ThreadPool;
use rustc_hash::FxBuildHasher;

use crate::{CancellationToken, SolverEnvironment};

/// How often a blocked thread checks for cancellation.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// When this many jobs are running, a further one runs on the thread that requested it.
const MAX_THREAD_COUNT: usize = 8;

pub trait MemorySize: Any + Send + Sync {
    /// Returns the approximate size of the value. It is called with the cache locked, so it must not block.
    fn count_bytes(&self) -> usize;
}

/// What a job is about, and how it relates to other jobs.
#[derive(Clone, Copy)]
pub struct JobOptions {
    /// A hash of what the job works on, such as the rules; see [`JobCache::cancel_unless`].
    pub subject: u64,
    /// Whether starting the job cancels those of the same `subject` that have no waiters.
    pub supersedes: bool,
}

pub struct JobCache {
    registry: Arc<Registry>,
    pool: ThreadPool,
}

/// The part of a [`JobCache`] that its jobs share. `state` is locked before any job's own state.
#[derive(Default)]
struct Registry {
    state: Mutex<RegistryState>,
    /// Held while results are evicted. It is locked before `state`.
    eviction: Mutex<()>,
    memory_released: Condvar,
    job_count: AtomicU64,
    solve_count: AtomicU64,
    reservation_count: AtomicU64,
}

#[derive(Default)]
struct RegistryState {
    /// In bytes.
    capacity: u64,
    /// The most recently used come last.
    entries: Vec<Entry>,
    allocations: Vec<Allocation>,
    /// One item for each live [`RequestScope`].
    request_threads: Vec<ThreadId>,
}

struct Entry {
    subject: u64,
    key: Box<dyn Any + Send + Sync>,
    job: Arc<Job>,
    /// The threads whose current request has obtained the result.
    pinned_by: Vec<ThreadId>,
}

impl Entry {
    fn count_bytes(&self) -> u64 {
        self.job.measure_result().map_or(0, |(bytes, _)| bytes)
    }
}

impl RegistryState {
    /// Makes entry `index` the most recently used, and pins it for the request of the current thread.
    fn use_entry(&mut self, index: usize) -> Arc<Job> {
        let (entry, thread) = (self.entries.remove(index), thread::current().id());
        let entry = self.entries.push_mut(entry);
        if self.request_threads.contains(&thread) && !entry.pinned_by.contains(&thread) {
            entry.pinned_by.push(thread);
        }
        entry.job.clone()
    }
}

impl JobCache {
    /// `capacity` bounds the bytes of all running searches and cached results together.
    pub fn new(capacity: u64) -> Self {
        Self::with_thread_count(capacity, MAX_THREAD_COUNT)
    }

    /// With a `max_thread_count` of 0, every job runs on the thread that requests it.
    pub fn with_thread_count(capacity: u64, max_thread_count: usize) -> Self {
        let cache = Self { registry: Arc::default(), pool: ThreadPool::new(max_thread_count) };
        cache.set_capacity(capacity);
        cache
    }

    pub fn set_capacity(&self, capacity: u64) {
        self.registry.state.lock().capacity = capacity;
        self.evict_results();
    }

    /// Returns the number of jobs that [`Context::stored`](crate::Context::stored) has started.
    pub fn get_job_count(&self) -> u64 {
        self.registry.job_count.load(Relaxed)
    }

    /// Returns the number of jobs that have called [`Job::count_solve`].
    pub fn get_solve_count(&self) -> u64 {
        self.registry.solve_count.load(Relaxed)
    }

    /// Counts the jobs that have not ended, cancelled ones included.
    pub fn count_running_jobs(&self) -> usize {
        self.registry.state.lock().entries.iter().filter(|entry| entry.job.is_running()).count()
    }

    /// Cancels each job whose subject fails `is_needed`, as soon as it has no waiters.
    pub fn cancel_unless(&self, is_needed: impl Fn(u64) -> bool) {
        let state = self.registry.state.lock();
        state
            .entries
            .iter()
            .filter(|entry| !is_needed(entry.subject))
            .for_each(|entry| entry.job.cancel_when_idle());
    }

    /// Drops all finished results.
    pub fn clear(&self) {
        self.remove_entries(|entry| !entry.job.is_running());
    }

    /// Starts a request on the current thread. Until the scope is dropped, the results that the thread obtains
    /// count as its memory, and no other request evicts them.
    pub fn begin_request(&self) -> RequestScope<'_> {
        self.registry.state.lock().request_threads.push(thread::current().id());
        RequestScope(self)
    }

    pub(crate) fn create_reservation(&self, token: CancellationToken) -> Reservation {
        Reservation::new(&self.registry, token)
    }

    /// Returns the most recently used result for `subject` that satisfies `predicate`.
    pub fn find<K: 'static, V: MemorySize>(
        &self,
        subject: u64,
        predicate: impl Fn(&K, &V) -> bool,
    ) -> Option<Arc<V>> {
        let mut state = self.registry.state.lock();
        let is_match = |entry: &Entry| {
            let candidate = entry.key.downcast_ref().filter(|_| entry.subject == subject);
            candidate.is_some_and(|key| entry.job.get_result().is_some_and(|value| predicate(key, &value)))
        };
        let index = state.entries.iter().rposition(is_match)?;
        state.use_entry(index).get_result()
    }

    /// Returns the result for `key`. Unless it is cached or being computed, `work` computes it.
    pub fn get_or_run<K, V>(
        &self,
        options: JobOptions,
        key: K,
        environment: &dyn SolverEnvironment,
        work: impl FnOnce(&Job) -> V + Send + 'static,
    ) -> Arc<V>
    where
        K: Hash + Eq + Send + Sync + 'static,
        V: MemorySize,
    {
        let id = FxBuildHasher.hash_one((TypeId::of::<V>(), &key));
        let is_match = |entry: &Entry| {
            entry.job.id == id && entry.job.is_usable() && entry.key.downcast_ref() == Some(&key)
        };
        let mut state = self.registry.state.lock();
        while let Some(index) = state.entries.iter().position(is_match) {
            let waiter = Waiter::join(state.use_entry(index));
            drop(state);
            if let Some(value) = collect_result(&waiter, environment) {
                return value;
            }
            drop(waiter);
            state = self.registry.state.lock();
        }

        let superseded =
            state.entries.iter().filter(|entry| options.supersedes && entry.subject == options.subject);
        superseded.for_each(|entry| entry.job.cancel_if_idle());
        let pool_thread = self.pool.acquire_thread();
        // A job on the requesting thread cannot outlive the request.
        let token = match pool_thread {
            Some(_) => CancellationToken::default(),
            None => environment.get_cancellation_token().create_child(),
        };
        let job = Arc::new(Job::new(id, token, &self.registry));
        let index = state.entries.len();
        state.entries.push(Entry {
            subject: options.subject,
            key: Box::new(key),
            job,
            pinned_by: Vec::new(),
        });
        let waiter = Waiter::join(state.use_entry(index));
        drop(state);

        let job = waiter.0.clone();
        match pool_thread {
            Some(thread) => thread.run_task(move || job.run(work)),
            None => job.run(work),
        }
        let value = collect_result(&waiter, environment);
        self.evict_results();
        value.expect("a job with a waiter is cancelled only with that waiter's request")
    }

    fn remove_entries(&self, predicate: impl Fn(&Entry) -> bool) {
        let removed: Vec<_> =
            self.registry.state.lock().entries.extract_if(.., |entry| predicate(entry)).collect();
        drop(removed);
    }

    fn evict_results(&self) {
        self.remove_entries(|entry| !entry.job.is_running() && !entry.job.is_usable());
        self.registry.evict_results();
    }
}

/// Waits for the job of `waiter`. Returns `None` if the job is cancelled and the request is not.
fn collect_result<V: MemorySize>(waiter: &Waiter, environment: &dyn SolverEnvironment) -> Option<Arc<V>> {
    assert!(!matches!(waiter.wait_for_outcome(environment), JobOutcome::Panicked), "a solver failed");
    waiter.0.get_result()
}

impl Drop for JobCache {
    fn drop(&mut self) {
        self.cancel_unless(|_| false);
        // Jobs refer to the registry, so it would otherwise keep itself alive.
        self.remove_entries(|_| true);
    }
}

/// See [`JobCache::begin_request`].
pub struct RequestScope<'a>(&'a JobCache);

impl Drop for RequestScope<'_> {
    fn drop(&mut self) {
        let (mut state, thread) = (self.0.registry.state.lock(), thread::current().id());
        if let Some(index) = state.request_threads.iter().position(|other| *other == thread) {
            state.request_threads.swap_remove(index);
        }
        if !state.request_threads.contains(&thread) {
            state.entries.iter_mut().for_each(|entry| entry.pinned_by.retain(|other| *other != thread));
            self.0.registry.memory_released.notify_all();
        }
    }
}
