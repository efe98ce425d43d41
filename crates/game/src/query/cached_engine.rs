//! Runs the engine's searches through the job cache, and explains their faults and limits.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::convert::Infallible;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::{Arc, Weak};

use gamespec_diagnostic::{Code, Message, message};
use gamespec_engine::{
    CompiledGame, ExceededLimit, FaultingState, Limits, PathTarget, ProgressMonitor, Truncation,
};
pub use gamespec_model::RulesKey;
use gamespec_model::{Block, Fault, MoveGenerator, PollOnlyHost, Position, Stop, UnknownReason};
use gamespec_plugin::{Context, Job, MemorySize};
use itertools::Itertools;

use crate::query::move_path::MovePath;
use crate::query::search_roots::{SearchRoots, get_block_game};
use crate::query::sum_move_generator::SumMoveGenerator;

/// Connects a search to the job that runs it.
pub struct JobMonitor<'a>(pub &'a Job);

impl ProgressMonitor for JobMonitor<'_> {
    fn poll(&self) {
        self.0.poll();
    }

    fn report_progress(&self, position_count: u64) {
        self.0.report_progress(position_count);
    }

    fn report_work(&self, total_work: u64) {
        self.0.report_work(total_work);
    }

    fn reserve_memory(&self, total_bytes: u64) {
        self.0.reserve_memory(total_bytes);
    }
}

/// A result in the job cache, with the function that measures it.
pub(crate) struct Cached<T, E> {
    pub(crate) result: Result<Arc<T>, E>,
    count_bytes: fn(&T) -> usize,
}

impl<T: Send + Sync + 'static, E: Send + Sync + 'static> MemorySize for Cached<T, E> {
    fn count_bytes(&self) -> usize {
        self.result.as_deref().map_or(0, self.count_bytes)
    }
}

/// A reference to a cache entry, which prevents its eviction, and one to the value in it.
type Pin = (Arc<dyn MemorySize>, Weak<dyn Any>);

/// Returns `limits` without the thread count, on which no result depends.
pub(crate) fn convert_to_key(limits: Limits) -> Limits {
    Limits { thread_count: 0, ..limits }
}

/// The engine for one game. For a game with `->` moves, only the limits and the explanations apply.
pub struct CachedEngine<'a> {
    pub(crate) context: Context<'a>,
    block: Arc<Block>,
    compiled_game: OnceCell<Arc<CompiledGame>>,
    pins: RefCell<Vec<Pin>>,
}

impl<'a> CachedEngine<'a> {
    pub fn new(context: Context<'a>, block: &Arc<Block>) -> Self {
        Self { context, block: block.clone(), compiled_game: OnceCell::new(), pins: RefCell::default() }
    }

    pub fn get_limits(&self) -> Limits {
        let budget = self.context.budget;
        Limits {
            max_positions: budget.get_position_limit(get_block_game(&self.block)),
            max_memory_bytes: budget.memory,
            thread_count: budget.threads,
        }
    }

    /// Returns the cached result for `key`, which `compute` produces in a job if there is none. The entry stays in
    /// the cache at least as long as both this engine and the returned value exist.
    pub(crate) fn run_job<T: Send + Sync + 'static, E: Clone + Send + Sync + 'static>(
        &self,
        key: impl Hash + Eq + Send + Sync + 'static,
        count_bytes: fn(&T) -> usize,
        compute: impl FnOnce(&JobMonitor<'_>) -> Result<T, E> + Send + 'static,
    ) -> Result<Arc<T>, E> {
        self.pins.borrow_mut().retain(|(_, value)| value.strong_count() > 1);
        let run = move |job: &Job| Cached { result: compute(&JobMonitor(job)).map(Arc::new), count_bytes };
        let entry = self.context.stored(get_block_game(&self.block).rules.compute_fingerprint(), key, run);
        let value = entry.result.clone()?;
        self.pins.borrow_mut().push((entry, Arc::<T>::downgrade(&value)));
        Ok(value)
    }

    /// All games with an equal [`RulesKey`] share the result.
    pub fn get_compiled_game(&self) -> &Arc<CompiledGame> {
        self.compiled_game.get_or_init(|| {
            let game = get_block_game(&self.block);
            let (schema, rules) = (game.schema.clone(), game.rules.clone());
            let create = move |_: &JobMonitor<'_>| Ok::<_, Infallible>(CompiledGame::new(&schema, &rules));
            let Ok(compiled) =
                self.run_job(game.get_rules_key(), |game: &Arc<CompiledGame>| game.count_bytes(), create);
            Arc::clone(&compiled)
        })
    }

    /// Returns the fault that the rules raise in `error.state`, with a shortest path to it from `roots`.
    pub fn explain_fault(&self, roots: &SearchRoots, error: &FaultingState) -> Stop {
        let game = get_block_game(&self.block);
        let host = PollOnlyHost(|| self.context.surroundings.poll());
        let replay = MoveGenerator::new(&game.schema, &game.rules, &host)
            .for_each_move(&error.state, &mut |_| ControlFlow::Continue(()));
        let mut fault = replay.err().unwrap_or_else(|| {
            let position = roots.create_position(error.state.clone()).to_string();
            Fault::new(Code::TooLarge, message!("search-moves-too-slow", position))
        });
        if !roots.iter_roots().contains(&error.state)
            && let Some((_, path)) = self.find_path(roots, PathTarget::State(error.state.clone()))
        {
            fault.help.push(message!("search-path-to-fault", path));
        }
        fault.into()
    }

    /// Returns the last position of a shortest path from `roots` to `target`, and the text of that path.
    pub fn find_path(&self, roots: &SearchRoots, target: PathTarget) -> Option<(Position, Message)> {
        if roots.get_game().rules.has_split_moves() {
            return None;
        }
        let (game, limits, job_roots) = (self.get_compiled_game().clone(), self.get_limits(), roots.clone());
        let key = (roots.clone(), target.clone(), convert_to_key(limits));
        let search = move |monitor: &JobMonitor<'_>| {
            let states = game.find_shortest_path(&job_roots.list_roots(), &target, limits, monitor);
            states.as_deref().map(MovePath::new).ok_or(())
        };
        let path = self.run_job(key, size_of_val, search).ok()?;
        let text =
            path.format_moves(&SumMoveGenerator::new(self.context), &roots.get_game().schema, &|_| None);
        Some((roots.create_position(path.get_last_state().clone()), text.ok()?))
    }

    /// Returns why `truncation` leaves `position` unknown. `is_reported` tells whether the search from the starts was
    /// truncated too, which already has a diagnostic.
    pub fn explain_unknown(
        &self,
        position: &Position,
        truncation: &Truncation,
        is_reported: bool,
    ) -> UnknownReason {
        let (reason, position) = (self.describe_truncation(truncation), position.to_string());
        let message = message!("search-stopped-before-position", reason, position);
        UnknownReason { message, help: self.list_truncation_help(truncation), is_reported }
    }

    pub(crate) fn describe_truncation(&self, truncation: &Truncation) -> Message {
        let limits = self.get_limits();
        let (limit, megabytes) = (limits.max_positions, limits.max_memory_bytes / 1_000_000);
        match truncation.reason {
            ExceededLimit::Positions => message!("search-position-limit", limit),
            ExceededLimit::Memory => message!("search-memory-limit", megabytes),
            _ if self.is_limited_by_memory(truncation) => message!("search-work-limit-by-memory", megabytes),
            ExceededLimit::Work => message!("search-work-limit", limit),
        }
    }

    pub(crate) fn list_truncation_help(&self, truncation: &Truncation) -> Vec<Message> {
        let unbounded_cell = truncation.unbounded_cell.map(|(cell, value)| {
            let name = get_block_game(&self.block).schema.format_cell_name(cell);
            message!("search-unbounded-cell", name, value)
        });
        let remedy = match self.suggest_position_limit(truncation) {
            Some(limit) => {
                let digits = limit.to_string();
                let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
                message!("search-write-limit", limit = groups.format("_").to_string())
            }
            None if self.is_limited_by_memory(truncation) => message!("search-raise-memory"),
            None => message!("search-raise-limit-option"),
        };
        unbounded_cell.into_iter().chain([remedy]).collect()
    }

    fn is_limited_by_memory(&self, truncation: &Truncation) -> bool {
        truncation.reason == ExceededLimit::Memory
            || (truncation.reason == ExceededLimit::Work && self.get_limits().is_work_limited_by_memory())
    }

    /// Returns the value for a `limit` line that lets the search go further, if such a line would.
    pub(crate) fn suggest_position_limit(&self, truncation: &Truncation) -> Option<u64> {
        let is_effective = !self.is_limited_by_memory(truncation) && self.context.budget.positions.is_none();
        is_effective.then(|| self.get_limits().max_positions.saturating_mul(5).clamp(1000, i64::MAX as u64))
    }
}
