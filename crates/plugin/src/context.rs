use std::hash::Hash;
use std::sync::Arc;

use gamespec_model::{Block, Game, limits};

use crate::{Job, JobCache, JobOptions, MemorySize, Reservation, SolverEnvironment};

/// What a solve may use. Results may depend on `positions` and `memory`, never on `threads`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    /// Replaces the file's `limit`.
    pub positions: Option<u64>,
    /// Lowers the limit on positions that is otherwise in force, for a quick first answer.
    pub cap: Option<u64>,
    /// In bytes. It bounds each search, and all searches and cached results together.
    pub memory: u64,
    pub threads: usize,
}

impl Budget {
    pub fn get_position_limit(&self, game: &Game) -> u64 {
        let limit = self.positions.or(game.limit).unwrap_or(limits::DEFAULT_MAX_POSITIONS);
        self.cap.map_or(limit, |cap| cap.min(limit))
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub block: &'a Arc<Block>,
    pub budget: Budget,
    pub job_cache: &'a JobCache,
    pub surroundings: &'a dyn SolverEnvironment,
}

impl Context<'_> {
    /// Returns the block `name`, which may be this one.
    pub fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        if *self.block.name == *name { Some(self.block.clone()) } else { self.surroundings.find_block(name) }
    }

    /// Returns the cached result for `key`, or runs `work` as a job to compute it; see [`JobCache`].
    /// `subject` is the fingerprint of the rules that `work` reads.
    pub fn stored<K, V>(&self, subject: u64, key: K, work: impl FnOnce(&Job) -> V + Send + 'static) -> Arc<V>
    where
        K: Hash + Eq + Send + Sync + 'static,
        V: MemorySize,
    {
        // A capped search must not cancel the full one, which is joined again right after it.
        let options = JobOptions { subject, supersedes: self.budget.cap.is_none() };
        self.job_cache.get_or_run(options, key, self.surroundings, |job| {
            job.count_start();
            work(job)
        })
    }

    /// Returns an empty reservation, for a search that runs outside [`stored`](Self::stored).
    pub fn reserve_memory(&self) -> Reservation {
        self.job_cache.create_reservation(self.surroundings.get_cancellation_token())
    }
}
