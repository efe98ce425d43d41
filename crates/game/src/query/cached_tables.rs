//! Solution tables in the job cache. Their keys hold no names, so a rename solves nothing again.

use std::cell::Cell;
use std::hash::Hash;
use std::sync::Arc;

use gamespec_engine::{
    FaultingState, Limits, Objective, ProgressMonitor, RangeSolvePlan, SolutionTable, StateSpace, solve_arena,
};

use crate::query::cached_engine::{Cached, CachedEngine, JobMonitor, convert_to_key};
use crate::query::search_roots::SearchRoots;

/// An objective that can be part of a cache key.
pub trait CacheableObjective: Objective + Clone + Hash + Eq + 'static {}

impl<O: Objective + Clone + Hash + Eq + 'static> CacheableObjective for O {}

pub(crate) type Table<O> = Arc<SolutionTable<<O as Objective>::Bounds>>;
pub(crate) type TableResult<O> = Result<Table<O>, FaultingState>;

/// Restricting a table lists every edge, which a specialized solver need not. If that takes more bytes than this for
/// each state of the table, solving again is faster.
const RESTRICTION_BYTES_PER_STATE: u64 = 160;
const MIN_RESTRICTION_BYTES: u64 = 32 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
struct TableKey<O> {
    objective: O,
    limits: Limits,
    roots: SearchRoots,
}

impl<O: CacheableObjective> TableKey<O> {
    fn new(objective: &O, roots: &SearchRoots, limits: Limits) -> Self {
        Self { objective: objective.clone(), limits: convert_to_key(limits), roots: roots.clone() }
    }

    /// Returns whether a search that finished under this key would also finish under the limits of `other`.
    fn is_at_most(&self, other: &Self) -> bool {
        self.objective == other.objective
            && self.limits.max_positions <= other.limits.max_positions
            && self.limits.max_memory_bytes <= other.limits.max_memory_bytes
    }
}

/// The cache entry of a solve.
type Solved<O> = Cached<SolutionTable<<O as Objective>::Bounds>, FaultingState>;

fn get_complete_table<O: Objective>(solved: &Solved<O>) -> Option<&Table<O>> {
    solved.result.as_ref().ok().filter(|table| table.is_complete())
}

fn count_table_bytes<B: Clone>(table: &SolutionTable<B>) -> usize {
    table.count_bytes() + table.space().count_sorted_bytes()
}

impl CachedEngine<'_> {
    /// Returns the limits under which the cache holds the result that `requested` would give.
    fn find_cached_limits<O: CacheableObjective>(&self, requested: &TableKey<O>) -> Option<Limits> {
        let limits = Cell::new(requested.limits);
        let is_equivalent = |key: &TableKey<O>, solved: &Solved<O>| {
            limits.set(key.limits);
            (key.limits == requested.limits || get_complete_table::<O>(solved).is_some())
                && key.is_at_most(requested)
                && key.roots == requested.roots
        };
        self.context.job_cache.find(requested.roots.get_rules_hash(), is_equivalent).map(|_| limits.get())
    }

    pub(crate) fn solve_table<O: CacheableObjective>(
        &self,
        objective: &O,
        roots: &SearchRoots,
        limits: Limits,
    ) -> TableResult<O> {
        let mut key = TableKey::new(objective, roots, limits);
        key.limits = self.find_cached_limits(&key).unwrap_or(key.limits);
        let limits = Limits { thread_count: limits.thread_count, ..key.limits };
        let (game, objective, roots) = (self.get_compiled_game().clone(), objective.clone(), roots.clone());
        self.run_job(key, count_table_bytes, move |monitor| {
            monitor.0.count_solve();
            game.solve_table(&objective, &roots.list_roots(), limits, monitor)
        })
    }

    /// As [`solve_table`](Self::solve_table), but copies the values if a complete table holds `roots`, as after an
    /// edit of a `start` line.
    pub(crate) fn solve_or_restrict_table<O: CacheableObjective>(
        &self,
        objective: &O,
        roots: &SearchRoots,
        limits: Limits,
    ) -> TableResult<O> {
        let key = TableKey::new(objective, roots, limits);
        let restricted = self.find_cached_limits(&key).is_none().then(|| self.restrict_table(key)).flatten();
        restricted.map_or_else(|| self.solve_table(objective, roots, limits), Ok)
    }

    fn restrict_table<O: CacheableObjective>(&self, requested: TableKey<O>) -> Option<Table<O>> {
        let (cache, rules_hash) = (self.context.job_cache, requested.roots.get_rules_hash());
        let is_requested = |key: &TableKey<O>, _: &Cached<SolutionTable<O::Bounds>, ()>| *key == requested;
        if let Some(restricted) = cache.find(rules_hash, is_requested) {
            return restricted.result.clone().ok();
        }
        // The size of a larger table lowers the limits of later searches, so it must not depend on earlier edits.
        let is_small = move |table: &SolutionTable<O::Bounds>| {
            (table.count_bytes() as u64) < requested.limits.get_memory_step()
        };
        let holds_roots = |key: &TableKey<O>, solved: &Solved<O>| {
            key.is_at_most(&requested)
                && key.roots.get_game().get_rules_key() == requested.roots.get_game().get_rules_key()
                && get_complete_table::<O>(solved)
                    .is_some_and(|table| is_small(table) && requested.roots.is_within(&**table))
        };
        let source = get_complete_table::<O>(&*cache.find(rules_hash, holds_roots)?)?.clone();
        let (game, TableKey { objective, limits, roots }) =
            (self.get_compiled_game().clone(), requested.clone());
        let max_bytes = MIN_RESTRICTION_BYTES + RESTRICTION_BYTES_PER_STATE * source.space().state_count();
        let limits = Limits { max_memory_bytes: limits.max_memory_bytes.min(max_bytes), ..limits };
        let restrict = move |monitor: &JobMonitor<'_>| {
            let graph = game.explore_graph(&roots.list_roots(), limits, monitor).ok();
            let graph = graph.filter(|graph| graph.truncation().is_none()).ok_or(())?;
            source.restrict_to(&objective, graph, monitor).filter(is_small).ok_or(())
        };
        self.run_job(requested, count_table_bytes, restrict).ok()
    }

    /// Returns the table of `objective` on the states and edges that the search for `base` found. `shares_packed_form`
    /// tells whether both objectives have the same packed form.
    pub(crate) fn solve_shared_table<O: CacheableObjective>(
        &self,
        (base, shares_packed_form): &(impl CacheableObjective, bool),
        objective: &O,
        roots: &SearchRoots,
        limits: Limits,
    ) -> TableResult<O> {
        let space = self.explore_space(base, roots, limits)?;
        if space.is_packed() && *shares_packed_form {
            return Ok(Arc::new(SolutionTable::from_packed(self.get_compiled_game(), objective, space)));
        } else if space.is_packed() {
            return self.solve_table(objective, roots, limits);
        }
        let (job_space, job_objective) = (space.clone(), objective.clone());
        let solve = move |monitor: &JobMonitor<'_>| {
            let arena = job_space.arena().expect("a space that is not packed has an arena");
            monitor.reserve_memory(arena.estimate_solver_bytes(size_of::<O::Bounds>()));
            Ok(solve_arena(&job_objective, arena, |_| None, monitor))
        };
        let key = (base.clone(), TableKey::new(objective, roots, limits));
        let values = self.run_job(key, |values: &Vec<O::Bounds>| size_of_val(&values[..]), solve)?;
        Ok(Arc::new(SolutionTable::from_values(objective, space, values)))
    }

    fn explore_space(
        &self,
        objective: &impl CacheableObjective,
        roots: &SearchRoots,
        limits: Limits,
    ) -> Result<Arc<StateSpace>, FaultingState> {
        let (game, key) = (self.get_compiled_game().clone(), TableKey::new(objective, roots, limits));
        let (objective, roots) = (objective.clone(), roots.clone());
        let count_bytes = |space: &StateSpace| space.count_bytes() + space.count_sorted_bytes();
        self.run_job(key, count_bytes, move |monitor| {
            monitor.0.count_solve();
            game.explore_space(&objective, &roots.list_roots(), limits, monitor)
        })
    }

    /// `roots` identifies only the rules.
    pub(crate) fn solve_range<O: CacheableObjective>(
        &self,
        objective: &O,
        roots: &SearchRoots,
        plan: &RangeSolvePlan,
        limits: Limits,
    ) -> Option<Table<O>> {
        let key = (roots.get_game().get_rules_key(), objective.clone(), plan.clone(), convert_to_key(limits));
        let (game, objective, plan) = (self.get_compiled_game().clone(), objective.clone(), plan.clone());
        let solve = move |monitor: &JobMonitor<'_>| {
            monitor.0.count_solve();
            game.solve_range(&objective, &plan, limits, monitor).ok_or(())
        };
        self.run_job(key, count_table_bytes, solve).ok()
    }
}
