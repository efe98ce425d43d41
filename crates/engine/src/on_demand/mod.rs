//! Values for the states that one question asks about, without solving the whole game.
//!
//! The methods, cheapest first: look the state up in a table; solve the subgraph between it and the states whose
//! values are final; request a new table. A question that iterates over ranges of cells gets one table for those
//! ranges, once its work so far exceeds the cost of that table.

mod local_graph;
mod range_planner;
mod subgraph;

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::Code;
use gamespec_model::{MoveGenerator, PollOnlyHost, State};

pub use self::local_graph::LocalGraph;
use self::range_planner::RangePlanner;
use crate::{
    CompiledGame, ExceededLimit, FaultingState, Limits, NodeId, Objective, ProgressMonitor, RangeSolvePlan,
    SolutionTable, Truncation,
};

/// What a caller needs to know about a state. A predicate on bounds is a query.
pub trait Query<O: Objective> {
    /// Returns whether the search may stop at `bounds`.
    fn is_answered_by(&self, bounds: &O::Bounds) -> bool;

    /// Returns whether to call [`run_local_search`](Self::run_local_search) instead of requesting a table.
    fn has_local_search(&self) -> bool {
        false
    }

    /// Searches from `node`, and records in `graph` what it proves.
    fn run_local_search(
        &self,
        _graph: &mut LocalGraph<O>,
        _node: NodeId,
        _monitor: &dyn ProgressMonitor,
    ) -> Result<(), FaultingState> {
        Ok(())
    }
}

impl<O: Objective, F: Fn(&O::Bounds) -> bool> Query<O> for F {
    fn is_answered_by(&self, bounds: &O::Bounds) -> bool {
        self(bounds)
    }
}

/// Solves whole tables for an [`OnDemandSolver`], typically through a cache.
pub trait TableProvider<B>: ProgressMonitor {
    /// As [`CompiledGame::solve_table`].
    fn solve_table(&self, root: &State, limits: Limits) -> Result<Arc<SolutionTable<B>>, FaultingState>;

    /// As [`CompiledGame::solve_range`].
    fn solve_range(&self, plan: &RangeSolvePlan, limits: Limits) -> Option<Arc<SolutionTable<B>>>;
}

/// Nodes plus edges of a subgraph that is solved without a table.
const SUBGRAPH_SIZE: u64 = 100_000;
const SMALL_SUBGRAPH_SIZE: u64 = 256;
/// The tables of one solver may overlap, and hold this many times the limit on positions together.
const MAX_TABLE_OVERLAP: u64 = 4;

pub struct OnDemandSolver<O: Objective> {
    graph: LocalGraph<O>,
    /// `None` for an objective without a packed form.
    range_planner: Option<RangePlanner>,
    limits: Limits,
    /// The states of all tables requested so far, including those since dropped.
    table_state_count: u64,
    has_oversized_subgraph: bool,
    /// Whether every state that a known state reaches is known as well, and free of faults.
    is_closed: bool,
    truncation: Option<Truncation>,
}

impl<O: Objective> OnDemandSolver<O> {
    /// The solver uses the bounds of `start_table`, if there is one, and stays within the memory that it leaves.
    pub fn new(
        game: &Arc<CompiledGame>,
        objective: O,
        limits: Limits,
        start_table: Option<Arc<SolutionTable<O::Bounds>>>,
    ) -> Self {
        let mut solver = Self {
            range_planner: game.get_packed_form(&objective).map(|_| RangePlanner::new(game)),
            graph: LocalGraph::new(game, objective, limits),
            limits,
            table_state_count: 0,
            has_oversized_subgraph: false,
            is_closed: start_table.as_ref().is_none_or(|table| table.is_complete()),
            truncation: None,
        };
        solver.set_start_table(start_table);
        solver
    }

    /// Releases the start table while the solver is idle, or restores it.
    pub fn set_start_table(&mut self, table: Option<Arc<SolutionTable<O::Bounds>>>) {
        self.graph.start_table = table;
        self.graph.limit_growth();
    }

    /// Returns the limit that left a query unanswered, if one did.
    pub fn truncation(&self) -> Option<&Truncation> {
        self.truncation.as_ref()
    }

    /// Returns whether the solver has requested a table.
    pub fn has_tables(&self) -> bool {
        self.graph.count_own_table_bytes() > 0
    }

    pub fn find_table(&self, state: &State) -> Option<&Arc<SolutionTable<O::Bounds>>> {
        self.graph.iter_tables().find(|table| table.space().contains(state))
    }

    /// Returns the memory of the local graph and of all tables.
    pub fn count_bytes(&self) -> usize {
        self.graph.count_bytes() + self.graph.iter_tables().map(|table| table.count_bytes()).sum::<usize>()
    }

    /// Returns the bounds of `state`. It stops when they answer `query`, or at a limit.
    pub fn solve_state(
        &mut self,
        state: &State,
        query: &dyn Query<O>,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Result<O::Bounds, FaultingState> {
        let (bounds, is_final) = self.graph.look_up_bounds(state);
        if is_final || query.is_answered_by(&bounds) {
            return Ok(bounds);
        }
        if let Some(planner) = &mut self.range_planner
            && let Some(table) = planner.record_query(state, &self.graph, tables)
        {
            self.graph.range_table = Some(table);
            self.graph.record_new_table();
            return Ok(self.graph.look_up_bounds(state).0);
        }
        // It stays false if the search fails or unwinds.
        let was_closed = std::mem::take(&mut self.is_closed);
        let Some(node) = self.graph.insert_state(state, &bounds, tables) else {
            self.record_truncation();
            return Ok(bounds);
        };
        let is_closed = match query.has_local_search() {
            _ if self.is_answered(node, query) => true,
            true => self.solve_by_local_search(node, query, tables)?,
            false => self.solve_by_subgraph_or_table(state, node, query, tables)?,
        };
        self.is_closed = was_closed && is_closed;
        if !self.is_answered(node, query) {
            self.record_truncation();
        }
        Ok(self.graph.get_bounds(node).clone())
    }

    /// Returns whether the solver knows a closed set of states that is small enough for a new solver with the same
    /// limits to answer any `query_count` queries about it, each with a table of its own if necessary.
    pub fn is_reusable(&self, query_count: usize) -> bool {
        let table_states = self.graph.iter_tables().map(|table| table.space().state_count());
        let state_count = table_states.sum::<u64>() + self.graph.count_nodes() as u64;
        // A new solver gives half of its memory to tables, and may store the same states less compactly.
        let byte_count = 4 * self.count_bytes() as u64;
        self.is_closed
            && state_count.saturating_mul(query_count as u64) <= self.limits.max_positions
            && byte_count.saturating_mul(query_count as u64) <= self.limits.max_memory_bytes
    }

    /// Returns the final bounds of `state` if the tables, or one subgraph, cover all that it reaches. After `None`,
    /// the solver is not reusable.
    pub fn try_solve_closed(&mut self, state: &State, monitor: &dyn ProgressMonitor) -> Option<O::Bounds> {
        let (bounds, is_final) = self.graph.look_up_bounds(state);
        if is_final {
            return Some(bounds);
        }
        let was_closed = std::mem::take(&mut self.is_closed);
        let node = self.graph.insert_state(state, &bounds, monitor)?;
        self.is_closed = was_closed && self.graph.solve_subgraph(node, SUBGRAPH_SIZE, monitor).ok()?;
        self.is_closed.then(|| self.graph.get_bounds(node).clone())
    }

    fn is_answered(&self, node: NodeId, query: &dyn Query<O>) -> bool {
        self.graph.is_final(node) || query.is_answered_by(self.graph.get_bounds(node))
    }

    fn record_truncation(&mut self) {
        self.truncation.get_or_insert_with(|| Truncation {
            reason: self.graph.find_exceeded_limit().unwrap_or(ExceededLimit::Positions),
            unbounded_cell: self.graph.explorer.find_unbounded_cell(),
        });
    }

    /// Returns whether it explored all that `node` reaches.
    fn solve_by_local_search(
        &mut self,
        node: NodeId,
        query: &dyn Query<O>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, FaultingState> {
        // A small game is solved whole, so that a fault anywhere in it is reported.
        let is_closed = !self.has_oversized_subgraph
            && self
                .solve_subgraph(node, SUBGRAPH_SIZE, monitor)
                .or_else(|error| self.ignore_limit_fault(error))?;
        if !self.is_answered(node, query) {
            query.run_local_search(&mut self.graph, node, monitor)?;
        }
        Ok(is_closed)
    }

    /// Returns whether it explored all that `node` reaches.
    fn solve_by_subgraph_or_table(
        &mut self,
        state: &State,
        node: NodeId,
        query: &dyn Query<O>,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Result<bool, FaultingState> {
        // The size grows with the tables so far, so that a sequence of ever larger tables takes linear time.
        let max_size = match self.truncation {
            Some(_) => SMALL_SUBGRAPH_SIZE,
            None => SUBGRAPH_SIZE.max(self.table_state_count / 2),
        };
        self.graph.uses_reserve = self.truncation.is_some();
        let mut size = if self.has_oversized_subgraph { SMALL_SUBGRAPH_SIZE } else { max_size };
        // A later subgraph stops at nodes that an earlier one made exact, so only the first proves closure.
        let is_closed = self.solve_subgraph(node, size, tables)?;
        while !self.is_answered(node, query) && size < max_size {
            size = max_size.min(16 * size);
            self.solve_subgraph(node, size, tables)?;
        }
        if self.is_answered(node, query) || self.truncation.is_some() {
            return Ok(is_closed);
        }
        let is_closed = self.add_table(state, tables)?;
        self.graph.refresh_node(node);
        Ok(is_closed)
    }

    fn solve_subgraph(
        &mut self,
        node: NodeId,
        size: u64,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, FaultingState> {
        let result = self.graph.solve_subgraph(node, size, monitor);
        self.has_oversized_subgraph |= !self.graph.is_final(node);
        result
    }

    /// Replays `error.state` in the interpreter. Returns `Ok(false)` if the fault is `Overflow` or `TooLarge`,
    /// because a local search may never reach that state. Returns `error` otherwise.
    fn ignore_limit_fault(&self, error: FaultingState) -> Result<bool, FaultingState> {
        let game = &self.graph.explorer.game;
        let host = PollOnlyHost(|| ());
        let generator = MoveGenerator::new(&game.schema, &game.rules, &host);
        match generator.for_each_move(&error.state, &mut |_| ControlFlow::Continue(())) {
            Err(fault) if matches!(fault.code, Code::Overflow | Code::TooLarge) => Ok(false),
            _ => Err(error),
        }
    }

    /// Requests a table from `root`, unless the earlier ones are too large. Returns whether it got a complete one.
    fn add_table(
        &mut self,
        root: &State,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Result<bool, FaultingState> {
        if self.graph.count_own_table_bytes() as u64 > self.limits.max_memory_bytes / 2
            || self.table_state_count / MAX_TABLE_OVERLAP > self.limits.max_positions
        {
            return Ok(false);
        }
        let table = tables.solve_table(root, self.graph.get_remaining_limits())?;
        self.table_state_count += table.space().state_count();
        self.truncation = table.space().truncation().cloned();
        self.graph
            .tables
            .retain(|(older_root, _)| !(table.is_complete() && table.space().contains(older_root)));
        self.graph.tables.push((root.clone(), table));
        self.graph.record_new_table();
        Ok(self.truncation.is_none())
    }
}

#[cfg(test)]
mod tests;
