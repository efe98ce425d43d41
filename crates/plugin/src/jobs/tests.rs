use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Barrier};
use std::thread;

use gamespec_model::Block;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::{Job, JobCache, JobOptions, MemorySize};
use crate::{CancellationToken, SolverEnvironment};

const MEGABYTE: u64 = 1 << 20;
const CAPACITY: u64 = 800 * MEGABYTE;
const OPTIONS: JobOptions = JobOptions { subject: 0, supersedes: false };

#[derive(Default)]
struct TestEnvironment(CancellationToken);

impl SolverEnvironment for TestEnvironment {
    fn find_block(&self, _: &str) -> Option<Arc<Block>> {
        None
    }

    fn poll(&self) {
        self.0.unwind_if_cancelled();
    }

    fn report_progress(&self, _: u64) {}

    fn get_cancellation_token(&self) -> CancellationToken {
        self.0.clone()
    }
}

/// Stands for `bytes` of memory, and adds them to `live_bytes` while it exists.
#[derive(Default)]
struct TestTable {
    bytes: u64,
    live_bytes: Arc<AtomicU64>,
}

impl MemorySize for TestTable {
    fn count_bytes(&self) -> usize {
        self.bytes as usize
    }
}

impl Drop for TestTable {
    fn drop(&mut self) {
        self.live_bytes.fetch_sub(self.bytes, SeqCst);
    }
}

fn run_job(
    cache: &JobCache,
    key: u64,
    work: impl FnOnce(&Job) -> TestTable + Send + 'static,
) -> Arc<TestTable> {
    cache.get_or_run(OPTIONS, key, &TestEnvironment::default(), work)
}

fn build_table(cache: &JobCache, key: u64, megabytes: u64) -> Arc<TestTable> {
    run_job(cache, key, move |job| {
        job.count_solve();
        job.reserve_memory(megabytes * MEGABYTE);
        TestTable { bytes: megabytes * MEGABYTE, live_bytes: Arc::default() }
    })
}

fn list_cached_keys(cache: &JobCache) -> Vec<u64> {
    (0..10).filter(|expected| cache.find(0, |key: &u64, _: &TestTable| key == expected).is_some()).collect()
}

#[test]
fn a_growing_search_evicts_the_least_recently_used_results() {
    let cache = JobCache::new(CAPACITY);
    for key in [1, 2, 3, 1] {
        build_table(&cache, key, 100);
    }
    build_table(&cache, 4, 600);
    assert_eq!((list_cached_keys(&cache), cache.get_solve_count()), (vec![1, 3, 4], 4));
}

#[test]
fn a_result_in_use_is_not_evicted() {
    let cache = JobCache::new(CAPACITY);
    let _in_use = build_table(&cache, 1, 300);
    build_table(&cache, 2, 300);
    build_table(&cache, 3, 400);
    assert_eq!(list_cached_keys(&cache), [1, 3]);
}

#[test]
fn concurrent_searches_stay_within_the_capacity() {
    let cache = JobCache::new(CAPACITY);
    let (live_bytes, peak_bytes) = (Arc::<AtomicU64>::default(), Arc::<AtomicU64>::default());
    let run_request = |key| {
        let (live_bytes, peak_bytes) = (live_bytes.clone(), peak_bytes.clone());
        let _scope = cache.begin_request();
        let table = run_job(&cache, key, move |job| {
            let (mut table, step) = (TestTable { bytes: 0, live_bytes }, CAPACITY / 50);
            while table.bytes < CAPACITY {
                job.reserve_memory(table.bytes + step);
                table.bytes += step;
                peak_bytes.fetch_max(table.live_bytes.fetch_add(step, SeqCst) + step, SeqCst);
                thread::yield_now();
            }
            table
        });
        assert_eq!(table.bytes, CAPACITY);
    };
    thread::scope(|scope| (0..12).for_each(|key| drop(scope.spawn(move || run_request(key)))));
    assert!((CAPACITY..=CAPACITY * 5 / 4).contains(&peak_bytes.load(SeqCst)), "{peak_bytes:?}");
}

#[test]
fn a_job_may_grow_while_its_waiter_holds_the_memory() {
    let cache = JobCache::new(CAPACITY);
    let reservation = cache.create_reservation(CancellationToken::default());
    reservation.resize(400 * MEGABYTE);
    assert_eq!(build_table(&cache, 1, 300).bytes, 300 * MEGABYTE);
}

#[test]
fn jobs_beyond_the_pool_run_on_the_requesting_thread() {
    let cache = JobCache::with_thread_count(CAPACITY, 2);
    let (barrier, pool_threads) = (Arc::new(Barrier::new(5)), Arc::new(Mutex::new(FxHashSet::default())));
    let run_request = |key| {
        let (barrier, pool_threads, requester) =
            (barrier.clone(), pool_threads.clone(), thread::current().id());
        run_job(&cache, key, move |_| {
            barrier.wait();
            pool_threads.lock().extend(Some(thread::current().id()).filter(|id| *id != requester));
            TestTable::default()
        });
    };
    thread::scope(|scope| (0..5).for_each(|key| drop(scope.spawn(move || run_request(key)))));
    thread::scope(|scope| (5..10).for_each(|key| drop(scope.spawn(move || run_request(key)))));
    assert_eq!(pool_threads.lock().len(), 2);
}

#[test]
fn an_inline_job_is_cancelled_with_its_request() {
    let cache = JobCache::with_thread_count(CAPACITY, 0);
    let (environment, has_continued) = (TestEnvironment::default(), Arc::<AtomicBool>::default());
    let (token, flag) = (environment.0.clone(), has_continued.clone());
    let work = move |job: &Job| {
        token.cancel();
        job.poll();
        flag.store(true, SeqCst);
        TestTable::default()
    };
    assert!(catch_unwind(AssertUnwindSafe(|| cache.get_or_run(OPTIONS, 1u64, &environment, work))).is_err());
    assert!(!has_continued.load(SeqCst));
    assert_eq!(build_table(&cache, 1, 7).bytes, 7 * MEGABYTE);
}
