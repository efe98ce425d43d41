//! The threads of one solve.

use std::cell::OnceCell;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const MAX_THREAD_COUNT: usize = 16;

/// A thread pool that starts on first use.
pub(crate) struct WorkerPool {
    thread_count: usize,
    is_always_parallel: bool,
    pool: OnceCell<Option<ThreadPool>>,
}

impl WorkerPool {
    pub(crate) fn new(thread_count: usize, is_always_parallel: bool) -> Self {
        Self {
            thread_count: thread_count.clamp(1, MAX_THREAD_COUNT),
            is_always_parallel,
            pool: OnceCell::new(),
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.thread_count
    }

    /// Calls `task` on each of `items`, on the pool's threads if `is_parallel` is true. Returns `None` if any call
    /// returns `None`.
    pub(crate) fn try_for_each_item<T: Send>(
        &self,
        is_parallel: bool,
        items: impl IntoIterator<Item = T>,
        task: impl Fn(T) -> Option<()> + Sync + Send,
    ) -> Option<()> {
        let start_pool = || ThreadPoolBuilder::new().num_threads(self.thread_count).build().ok();
        let uses_pool = (is_parallel || self.is_always_parallel) && self.thread_count > 1;
        match uses_pool.then(|| self.pool.get_or_init(start_pool).as_ref()).flatten() {
            Some(pool) => {
                let items = Vec::from_iter(items);
                pool.install(|| items.into_par_iter().with_max_len(1).try_for_each(task))
            }
            None => items.into_iter().try_for_each(task),
        }
    }
}
