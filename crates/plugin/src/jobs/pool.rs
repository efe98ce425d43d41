//! A bounded set of threads that start on demand.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use gamespec_model::limits::STACK_BYTES;
use parking_lot::Mutex;

type Task = Box<dyn FnOnce() + Send>;

/// Has no queue: a job may wait for another job, so a queued one could wait for ever.
pub(super) struct ThreadPool {
    max_thread_count: usize,
    /// Each thread ends when its sender is dropped with the pool.
    threads: Mutex<Vec<Arc<Sender<Task>>>>,
}

/// Exclusive use of one thread of a [`ThreadPool`], until this value is dropped.
pub(super) struct PoolThread(Arc<Sender<Task>>);

impl ThreadPool {
    pub(super) fn new(max_thread_count: usize) -> Self {
        Self { max_thread_count, threads: Mutex::default() }
    }

    /// Returns `None` if `max_thread_count` threads are in use, or the platform cannot start another.
    pub(super) fn acquire_thread(&self) -> Option<PoolThread> {
        let mut threads = self.threads.lock();
        if let Some(idle) = threads.iter().find(|sender| Arc::strong_count(sender) == 1) {
            return Some(PoolThread(idle.clone()));
        }
        if threads.len() >= self.max_thread_count {
            return None;
        }
        let (sender, tasks) = channel::<Task>();
        let builder = std::thread::Builder::new().name("solver".into()).stack_size(STACK_BYTES);
        builder.spawn(move || tasks.into_iter().for_each(|task| task())).ok()?;
        Some(PoolThread(threads.push_mut(Arc::new(sender)).clone()))
    }
}

impl PoolThread {
    /// Runs `task`, which must not unwind, and then releases the thread.
    pub(super) fn run_task(self, task: impl FnOnce() + Send + 'static) {
        let sender = self.0.clone();
        let run_and_release = move || {
            task();
            drop(self);
        };
        sender.send(Box::new(run_and_release)).expect("a thread runs while its sender exists");
    }
}
