//! The entry points for solving a whole game.

use std::sync::Arc;

use gamespec_model::State;

use crate::graph::GraphSearch;
use crate::specialized::{self, Task};
use crate::{
    CompiledGame, FaultingState, Graph, Limits, Objective, ProgressMonitor, RangeSolvePlan, SolutionTable,
    StateSpace,
};

impl CompiledGame {
    /// Returns the graph of the states that `roots` reach. If that exceeds `limits`, it has the nearest ones.
    pub fn explore_graph(
        self: &Arc<Self>,
        roots: &[State],
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Graph, FaultingState> {
        GraphSearch::new(self, roots, size_of::<u64>(), limits, monitor).finish(monitor)
    }

    /// Returns the states that `roots` reach: with the packed values of `objective` if a specialized solver applies,
    /// and otherwise with their edges.
    pub fn explore_space<O: Objective>(
        self: &Arc<Self>,
        objective: &O,
        roots: &[State],
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Result<StateSpace, FaultingState> {
        let mut search = GraphSearch::new(self, roots, size_of::<O::Bounds>(), limits, monitor);
        if let Some(packed) = self.get_packed_form(objective)
            && let Some(space) =
                specialized::try_solve(&Task::new(self, roots, &packed.form, limits, monitor), &mut search)?
        {
            return Ok(space);
        }
        search.finish(monitor).map(StateSpace::from)
    }

    /// Returns the bounds of `objective` for the states that `roots` reach. The table keeps no edges.
    pub fn solve_table<O: Objective>(
        self: &Arc<Self>,
        objective: &O,
        roots: &[State],
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Result<SolutionTable<O::Bounds>, FaultingState> {
        let space = self.explore_space(objective, roots, limits, monitor)?;
        Ok(SolutionTable::solve_space(self, objective, space, monitor))
    }

    /// Returns a complete table for the states of `plan` and all that they reach, or `None` if the sweep fails.
    pub fn solve_range<O: Objective>(
        &self,
        objective: &O,
        plan: &RangeSolvePlan,
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Option<SolutionTable<O::Bounds>> {
        let form = self.get_packed_form(objective)?.form;
        let space = plan.solve_table(&Task::new(self, &[], &form, limits, monitor))?;
        Some(SolutionTable::solve_space(self, objective, space, monitor))
    }
}
