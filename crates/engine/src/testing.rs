//! Fixtures for the tests of this crate.

use std::sync::Arc;

use gamespec_model::{Game, State};
pub(crate) use gamespec_testing::*;

use crate::compiled_game::Tuning;
use crate::{
    CompiledGame, FaultingState, Limits, Objective, OnDemandSolver, ProgressMonitor, Query, RangeSolvePlan,
    SolutionTable, TableProvider,
};

pub(crate) const LIMITS: Limits =
    Limits { max_positions: 30_000, max_memory_bytes: 1 << 28, thread_count: 2 };

/// Uses only the interpreter and the general search.
pub(crate) const INTERPRETED: Tuning = Tuning {
    work_before_compiling: u64::MAX,
    size_before_specializing: u64::MAX,
    entries_per_edge: 1,
    min_tile_width: 1,
    work_per_round: 100,
    is_always_parallel: true,
    work_before_range_solve: u64::MAX,
};

/// Uses kernels, specialized solvers and range solves as early as possible.
pub(crate) const EAGER: Tuning = Tuning {
    work_before_compiling: 0,
    size_before_specializing: 30,
    entries_per_edge: u64::MAX,
    min_tile_width: 1,
    work_per_round: 100,
    is_always_parallel: true,
    work_before_range_solve: 0,
};

pub(crate) struct NoMonitor;

impl ProgressMonitor for NoMonitor {
    fn poll(&self) {}
}

/// Solves tables without a cache.
struct UncachedTables<O>(Arc<CompiledGame>, O);

impl<O> ProgressMonitor for UncachedTables<O> {
    fn poll(&self) {}
}

impl<O: Objective> TableProvider<O::Bounds> for UncachedTables<O> {
    fn solve_table(
        &self,
        root: &State,
        limits: Limits,
    ) -> Result<Arc<SolutionTable<O::Bounds>>, FaultingState> {
        self.0.solve_table(&self.1, std::slice::from_ref(root), limits, self).map(Arc::new)
    }

    fn solve_range(&self, plan: &RangeSolvePlan, limits: Limits) -> Option<Arc<SolutionTable<O::Bounds>>> {
        self.0.solve_range(&self.1, plan, limits, self).map(Arc::new)
    }
}

/// An on-demand solver with its table provider.
pub(crate) struct TestSolver<O: Objective> {
    pub(crate) solver: OnDemandSolver<O>,
    tables: UncachedTables<O>,
}

impl<O: Objective + Clone> TestSolver<O> {
    pub(crate) fn new(game: &Game, objective: O, tuning: Tuning, limits: Limits) -> Self {
        let game = CompiledGame::with_tuning(&game.schema, &game.rules, tuning);
        Self {
            solver: OnDemandSolver::new(&game, objective.clone(), limits, None),
            tables: UncachedTables(game, objective),
        }
    }

    pub(crate) fn solve_state(
        &mut self,
        state: &State,
        query: &dyn Query<O>,
    ) -> Result<O::Bounds, FaultingState> {
        self.solver.solve_state(state, query, &self.tables)
    }
}
