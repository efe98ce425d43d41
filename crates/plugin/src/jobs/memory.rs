//! One memory account for all running searches and cached results.
//!
//! A search may use the whole capacity, so that its answer does not depend on what else is running. To allow that,
//! results are evicted, and only one request is large at a time: the others share an eighth of the
//! capacity, and wait when that is used up. The largest request never waits, so there is no deadlock.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ThreadId};

use super::{Entry, POLL_INTERVAL, Registry, RegistryState};
use crate::CancellationToken;

/// A search of up to this size is not accounted, so hints for a small game never wait.
const UNACCOUNTED_BYTES: u64 = 4 << 20;
/// The capacity divided by this is what all requests but the largest may hold together.
const SHARED_CAPACITY_DIVISOR: u64 = 8;
/// Bounds the linear search for a key.
const MAX_ENTRY_COUNT: usize = 256;

/// The memory that one search holds. Dropping it releases the memory.
pub struct Reservation {
    id: u64,
    bytes: AtomicU64,
    registry: Arc<Registry>,
    token: CancellationToken,
}

/// A [`Reservation`] that is larger than `UNACCOUNTED_BYTES`.
pub(super) struct Allocation {
    reservation_id: u64,
    thread: ThreadId,
    bytes: u64,
}

impl Reservation {
    pub(super) fn new(registry: &Arc<Registry>, token: CancellationToken) -> Self {
        let id = registry.reservation_count.fetch_add(1, Relaxed);
        Self { id, bytes: 0.into(), registry: registry.clone(), token }
    }

    /// Call it before the search grows to `total_bytes`. It may evict cached results, and may block while a
    /// larger search runs. It returns early if the search is cancelled, so that the next `poll` unwinds.
    pub fn resize(&self, total_bytes: u64) {
        let bytes = if total_bytes > UNACCOUNTED_BYTES { total_bytes } else { 0 };
        let old_bytes = self.bytes.swap(bytes, Relaxed);
        if bytes == old_bytes {
            return;
        }
        let mut state = self.registry.state.lock();
        while bytes > old_bytes && !state.can_grow(bytes - old_bytes) && !self.token.is_cancelled() {
            self.registry.memory_released.wait_for(&mut state, POLL_INTERVAL);
        }
        state.allocations.retain(|allocation| allocation.reservation_id != self.id);
        state.allocations.push(Allocation { reservation_id: self.id, thread: thread::current().id(), bytes });
        drop(state);
        self.registry.evict_results();
    }

    /// Releases the memory, and calls `publish` in the same step, so that a result is never unaccounted.
    pub(super) fn release_with(&self, publish: impl FnOnce()) {
        let mut state = self.registry.state.lock();
        state.allocations.retain(|allocation| allocation.reservation_id != self.id);
        self.bytes.store(0, Relaxed);
        publish();
        self.registry.memory_released.notify_all();
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes.load(Relaxed) > 0 {
            self.release_with(|| ());
        }
    }
}

impl RegistryState {
    /// Whether the current thread may take `additional_bytes` now.
    fn can_grow(&self, additional_bytes: u64) -> bool {
        let own_threads = self.list_dependent_threads();
        let own_bytes = self.count_held_bytes(|thread| own_threads.contains(&thread));
        let threads =
            self.allocations.iter().map(|allocation| allocation.thread).chain(self.request_threads.clone());
        let max_other_bytes = threads
            .filter(|thread| !own_threads.contains(thread))
            .map(|other| self.count_held_bytes(|thread| thread == other))
            .max()
            .unwrap_or(0);
        let total_bytes = self.count_held_bytes(|_| true) + additional_bytes;
        let largest_bytes = max_other_bytes.max(own_bytes + additional_bytes);
        own_bytes >= max_other_bytes || total_bytes - largest_bytes <= self.capacity / SHARED_CAPACITY_DIVISOR
    }

    /// Returns the current thread, and those that wait for its jobs directly or through other jobs.
    fn list_dependent_threads(&self) -> Vec<ThreadId> {
        let mut threads = vec![thread::current().id()];
        let mut index = 0;
        while let Some(&thread) = threads.get(index) {
            for waiter in self.entries.iter().flat_map(|entry| entry.job.list_waiters_on(thread)) {
                if !threads.contains(&waiter) {
                    threads.push(waiter);
                }
            }
            index += 1;
        }
        threads
    }

    /// Sums the reservations of the threads that satisfy `predicate`, and the results that they have pinned.
    fn count_held_bytes(&self, predicate: impl Fn(ThreadId) -> bool) -> u64 {
        let allocations = self.allocations.iter().filter(|allocation| predicate(allocation.thread));
        let pinned = self.entries.iter().filter(|entry| entry.pinned_by.iter().copied().any(&predicate));
        allocations.map(|allocation| allocation.bytes).chain(pinned.map(Entry::count_bytes)).sum()
    }

    /// Removes the least recently used results until all fit in the capacity beside the reservations, and those
    /// that no request has pinned fit in half of it. Results that another request has pinned stay.
    fn remove_excess_results(&mut self) -> Vec<Entry> {
        let own_threads = self.list_dependent_threads();
        let reserved_bytes: u64 = self.allocations.iter().map(|allocation| allocation.bytes).sum();
        let max_bytes = self.capacity.saturating_sub(reserved_bytes);
        // The next edit or question needs the largest result most, so it does not count against the half.
        let largest_bytes = self.entries.iter().map(Entry::count_bytes).max().unwrap_or(0);
        let max_unpinned_bytes = max_bytes.min(self.capacity / 2 + largest_bytes);
        // Evicting a smaller result, such as compiled rules, would free too little to be worth recomputing it.
        let min_evicted_bytes = self.capacity / SHARED_CAPACITY_DIVISOR / MAX_ENTRY_COUNT as u64;
        let mut total_bytes: u64 = self.entries.iter().map(Entry::count_bytes).sum();
        let mut entry_count = self.entries.len();
        let is_excess = |entry: &mut Entry| {
            let Some((bytes, false)) = entry.job.measure_result() else { return false };
            let max_bytes = if entry.pinned_by.is_empty() { max_unpinned_bytes } else { max_bytes };
            let is_excess = entry.pinned_by.iter().all(|thread| own_threads.contains(thread))
                && (total_bytes > max_bytes && bytes > min_evicted_bytes
                    || entry_count > MAX_ENTRY_COUNT && bytes <= UNACCOUNTED_BYTES);
            if is_excess {
                total_bytes = total_bytes.saturating_sub(bytes);
                entry_count -= 1;
            }
            is_excess
        };
        self.entries.extract_if(.., is_excess).collect()
    }
}

impl Registry {
    /// Returns when the results that exceed the capacity have been freed, by this thread or another.
    pub(super) fn evict_results(&self) {
        let _eviction = self.eviction.lock();
        let evicted = self.state.lock().remove_excess_results();
        // Freeing a large table is slow, so `state` is not locked meanwhile.
        evicted.iter().for_each(|entry| entry.job.drop_result());
    }
}
