//! Lets a question use the on-demand solver of an earlier one, without a change to any answer.
//!
//! A question may use the earlier, warm solver only while that solver knows a closed set of states, small enough that
//! a new solver would also give final answers. At the first query for which that fails, the question replays its
//! queries on a new, cold solver, which is then in the state that it would have had without the warm one.

use std::sync::Arc;

use gamespec_engine::{FaultingState, Objective, OnDemandSolver, Query, TableProvider};
use gamespec_model::State;
use parking_lot::Mutex;

use crate::query::cached_tables::Table;

/// Bounds the memory of the replay log.
const MAX_WARM_QUERY_COUNT: usize = 1024;

/// The entry of the job cache that holds a solver between two questions. It is locked only to move or measure it.
pub(crate) type SolverSlot<O> = Mutex<Option<OnDemandSolver<O>>>;

pub(crate) struct ReusingSolver<O: Objective> {
    slot: Arc<SolverSlot<O>>,
    warm: Option<OnDemandSolver<O>>,
    /// The queries that `warm` has answered.
    replay_log: Vec<(State, Box<dyn Query<O>>)>,
    /// It is `None` only during `drop`.
    cold: Option<OnDemandSolver<O>>,
}

impl<O: Objective> ReusingSolver<O> {
    /// `cold` is a new solver for `start_table`, with the same objective and limits as any solver in `slot`.
    pub(crate) fn new(
        slot: Arc<SolverSlot<O>>,
        cold: OnDemandSolver<O>,
        start_table: Option<Table<O>>,
    ) -> Self {
        let mut warm = slot.lock().take();
        warm.iter_mut().for_each(|warm| warm.set_start_table(start_table.clone()));
        Self { slot, warm, replay_log: Vec::new(), cold: Some(cold) }
    }

    pub(crate) fn solve_state(
        &mut self,
        state: &State,
        query: impl Query<O> + 'static,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Result<O::Bounds, FaultingState> {
        // A local search requests no tables, so it could fail where the warm solver has one.
        if let Some(warm) = &mut self.warm
            && self.replay_log.len() < MAX_WARM_QUERY_COUNT
            && !(query.has_local_search() && warm.has_tables())
            && let Some(bounds) = warm.try_solve_closed(state, tables)
            && warm.is_reusable(self.replay_log.len() + 1)
        {
            self.replay_log.push((state.clone(), Box::new(query)));
            return Ok(bounds);
        }
        self.get_cold_solver(tables)?.solve_state(state, &query, tables)
    }

    /// Returns the solver in the state that it would have without reuse.
    pub(crate) fn get_cold_solver(
        &mut self,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Result<&mut OnDemandSolver<O>, FaultingState> {
        release_solver(&self.slot, self.warm.take());
        let cold = self.cold.as_mut().expect("only `drop` takes the solver");
        for (state, query) in self.replay_log.drain(..) {
            cold.solve_state(&state, &*query, tables)?;
        }
        Ok(cold)
    }
}

impl<O: Objective> Drop for ReusingSolver<O> {
    fn drop(&mut self) {
        release_solver(&self.slot, self.warm.take().or(self.cold.take()));
    }
}

/// Puts `solver` into `slot` if it is reusable.
fn release_solver<O: Objective>(slot: &SolverSlot<O>, solver: Option<OnDemandSolver<O>>) {
    if let Some(mut solver) = solver.filter(|solver| solver.is_reusable(1)) {
        // The start table has a cache entry of its own.
        solver.set_start_table(None);
        *slot.lock() = Some(solver);
    }
}
