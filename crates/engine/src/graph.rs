//! The general search: the explicit graph of the states that some roots reach.

use std::sync::Arc;

use gamespec_model::State;

use crate::arena::{ARENA_BYTES_PER_NODE, SOLVER_BYTES_PER_NODE};
use crate::explorer::{Explorer, SearchError};
use crate::state_index::{MAX_NODE_COUNT, StateIndex};
use crate::{
    Arena, BreadthFirstSearch, CompiledGame, ExceededLimit, FaultingState, Limits, NodeId, ProgressMonitor,
    RuleCoverage, Truncation,
};

/// States numbered breadth first, beginning with the roots, and the moves between them.
pub struct Graph {
    pub(crate) index: StateIndex,
    pub(crate) arena: Arena,
    pub(crate) coverage: RuleCoverage,
    pub(crate) truncation: Option<Truncation>,
}

impl Graph {
    /// If the limit on positions was exceeded, the arena has one more node than there are states. It is unexplored,
    /// and is the target of every move to a state beyond the limit.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn truncation(&self) -> Option<&Truncation> {
        self.truncation.as_ref()
    }

    pub fn count_states(&self) -> usize {
        self.index.len()
    }

    pub fn count_bytes(&self) -> usize {
        self.index.count_bytes() + self.arena.count_bytes()
    }

    pub fn find_node(&self, state: &State) -> Option<NodeId> {
        self.index.find_node(state)
    }

    pub fn get_state(&self, node: NodeId) -> State {
        self.index.get_state(node)
    }
}

/// A breadth-first search over packed states that can be paused.
pub(crate) struct GraphSearch {
    pub(crate) search: BreadthFirstSearch<Explorer>,
    max_work: u64,
    /// The limit that ended the search before its queue was empty.
    exceeded_limit: Option<ExceededLimit>,
}

impl GraphSearch {
    /// `value_bytes` is the size of the value that will be computed for each node.
    pub(crate) fn new(
        game: &Arc<CompiledGame>,
        roots: &[State],
        value_bytes: usize,
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Self {
        // The solver does not run during a rehash, so its share also covers the old hash table.
        let bytes_per_node = ARENA_BYTES_PER_NODE + SOLVER_BYTES_PER_NODE + value_bytes;
        let mut explorer = Explorer::new(game, limits.max_memory_bytes, bytes_per_node);
        explorer.max_node_count = limits.max_positions.min(MAX_NODE_COUNT as u64) as usize;
        let inserted = explorer.insert_states(roots, &Arena::default(), monitor);
        assert!(inserted.is_ok(), "an empty index accepts any states");
        Self {
            search: BreadthFirstSearch::new(explorer),
            max_work: limits.get_max_work(),
            exceeded_limit: None,
        }
    }

    pub(crate) fn get_explorer(&self) -> &Explorer {
        &self.search.index
    }

    /// Expands one batch. Returns false if the search is over: its queue is empty, or a limit is exceeded.
    pub(crate) fn expand_batch(&mut self, monitor: &dyn ProgressMonitor) -> Result<bool, FaultingState> {
        let queue = self.search.get_queue();
        if queue.is_empty() || self.exceeded_limit.is_some() {
            return Ok(false);
        }
        monitor.poll();
        monitor.report_progress(queue.end.into());
        let BreadthFirstSearch { index: explorer, arena, .. } = &mut self.search;
        if explorer.expander.work > self.max_work {
            self.exceeded_limit = Some(ExceededLimit::Work);
            return Ok(false);
        }
        match explorer.expand_nodes(queue, arena, monitor) {
            Ok(()) => {}
            Err(SearchError::Fault(error)) => return Err(error),
            Err(SearchError::OutOfMemory) => self.exceeded_limit = Some(ExceededLimit::Memory),
        }
        Ok(self.exceeded_limit.is_none())
    }

    /// Continues until the nodes and edges number more than `max_size`, or to the end once the limit on positions is
    /// exceeded. Returns true if the search is over.
    pub(crate) fn run_until(
        &mut self,
        max_size: u64,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, FaultingState> {
        while self.search.get_size() <= max_size || self.get_explorer().has_overflow_node {
            if !self.expand_batch(monitor)? {
                return Ok(true);
            }
        }
        Ok(self.search.get_queue().is_empty())
    }

    pub(crate) fn finish(mut self, monitor: &dyn ProgressMonitor) -> Result<Graph, FaultingState> {
        self.run_until(u64::MAX, monitor)?;
        let BreadthFirstSearch { index: explorer, mut arena, .. } = self.search;
        monitor.report_progress(explorer.index.len() as u64);
        let reason = explorer.has_overflow_node.then_some(ExceededLimit::Positions).or(self.exceeded_limit);
        let truncation =
            reason.map(|reason| Truncation { reason, unbounded_cell: explorer.find_unbounded_cell() });
        arena.pad_nodes(explorer.index.len() + usize::from(explorer.has_overflow_node));
        Ok(Graph { index: explorer.index, arena, coverage: explorer.expander.coverage, truncation })
    }
}
