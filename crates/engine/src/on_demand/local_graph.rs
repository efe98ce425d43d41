//! The states that an on-demand solver has visited outside its tables, with their edges and bounds.

use std::sync::Arc;

use gamespec_model::State;

use crate::explorer::{Explorer, SearchError};
use crate::state_index::{MAX_NODE_COUNT, NO_NODE};
use crate::{
    Arena, CompiledGame, Edge, ExceededLimit, FaultingState, Limits, NodeId, NodeStatus, Objective,
    ProgressMonitor, SolutionTable,
};

/// Nodes allowed beyond the limit on positions, so that a local search or a small subgraph still works after an
/// earlier query has reached it.
const RESERVE_NODE_COUNT: u64 = 200_000;
/// What a node takes in the arena and in a subgraph that is being solved, besides [`Node`] and one more `Bounds`.
const SUBGRAPH_BYTES_PER_NODE: usize = 40;
const POLL_INTERVAL_WORK: u64 = 1 << 14;

#[derive(Clone)]
pub(super) struct Node<B> {
    bounds: B,
    /// Its node in `LocalGraph::arena`, or `NO_NODE` until it is expanded.
    pub(super) row: NodeId,
    /// Its id in the subgraph that is being built, or `NO_NODE`.
    pub(super) subgraph_id: NodeId,
    /// The value of `LocalGraph::table_generation` when it was last looked up in the tables.
    table_generation: u16,
    /// Whether no search can tighten `bounds`.
    is_final: bool,
}

pub struct LocalGraph<O: Objective> {
    pub(super) objective: O,
    pub(super) explorer: Explorer,
    pub(super) nodes: Vec<Node<O::Bounds>>,
    /// The expanded nodes in order of expansion. The targets of its edges index `nodes`.
    pub(super) arena: Arena,
    pub(super) start_table: Option<Arc<SolutionTable<O::Bounds>>>,
    pub(super) range_table: Option<Arc<SolutionTable<O::Bounds>>>,
    /// Each table with its root, oldest first.
    pub(super) tables: Vec<(State, Arc<SolutionTable<O::Bounds>>)>,
    /// One more than the number of tables added. Nodes keep its low 16 bits; a false match only skips a lookup.
    table_generation: u64,
    /// Work on stored edges, which the explorer does not count.
    work: u64,
    /// Whether the limit on positions applies to each subgraph, and not to the whole graph.
    pub(super) uses_reserve: bool,
    is_out_of_memory: bool,
    limits: Limits,
}

impl<O: Objective> LocalGraph<O> {
    pub(super) fn new(game: &Arc<CompiledGame>, objective: O, limits: Limits) -> Self {
        let bytes_per_node = size_of::<Node<O::Bounds>>() + size_of::<O::Bounds>() + SUBGRAPH_BYTES_PER_NODE;
        Self {
            objective,
            explorer: Explorer::new(game, limits.max_memory_bytes / 2, bytes_per_node),
            nodes: Vec::new(),
            arena: Arena::default(),
            start_table: None,
            range_table: None,
            tables: Vec::new(),
            table_generation: 1,
            work: 0,
            uses_reserve: false,
            is_out_of_memory: false,
            limits,
        }
    }

    pub(super) fn count_nodes(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn count_bytes(&self) -> usize {
        self.explorer.index.count_bytes() + size_of_val(&self.nodes[..]) + self.arena.count_bytes()
    }

    /// Returns the memory of the tables other than the start table.
    pub(super) fn count_own_table_bytes(&self) -> usize {
        self.tables
            .iter()
            .map(|(_, table)| table)
            .chain(&self.range_table)
            .map(|table| table.count_bytes())
            .sum()
    }

    /// Returns the limits for a further search: the memory limit less what this graph and its tables hold, and at
    /// least one step. Rounding down to steps keeps the cache keys of such searches equal across questions.
    pub(super) fn get_remaining_limits(&self) -> Limits {
        let step_bytes = self.limits.get_memory_step();
        let start_bytes = self.start_table.as_ref().map_or(0, |table| table.count_bytes());
        let own_bytes = self.count_bytes() + self.count_own_table_bytes();
        let held_bytes = (start_bytes as u64 / step_bytes + own_bytes as u64 / step_bytes) * step_bytes;
        let max_memory_bytes = self.limits.max_memory_bytes.saturating_sub(held_bytes).max(step_bytes);
        Limits { max_memory_bytes, ..self.limits }
    }

    /// Lets the graph grow by the remaining memory, up to half of the limit. The other half is for tables.
    pub(super) fn limit_growth(&mut self) {
        let max_bytes =
            self.get_remaining_limits().max_memory_bytes.saturating_add(self.count_bytes() as u64);
        self.explorer.max_bytes = max_bytes.min(self.limits.max_memory_bytes / 2);
    }

    /// Call it after a change to `tables` or `range_table`.
    pub(super) fn record_new_table(&mut self) {
        self.table_generation += 1;
        self.limit_growth();
    }

    /// Returns the tables, the most likely to hold a new state first.
    pub(super) fn iter_tables(&self) -> impl Iterator<Item = &Arc<SolutionTable<O::Bounds>>> {
        self.range_table
            .iter()
            .chain(self.tables.iter().rev().map(|(_, table)| table))
            .chain(&self.start_table)
    }

    /// Returns the bounds that the tables give for `state`, and whether they are final.
    pub(super) fn look_up_bounds(&self, state: &State) -> (O::Bounds, bool) {
        let mut bounds = self.objective.evaluate_unexplored();
        for table in self.iter_tables() {
            let Some(found) = table.get_bounds(state) else { continue };
            bounds = self.objective.intersect_bounds(&bounds, &found);
            if table.is_complete() || self.objective.is_exact(&bounds) {
                return (bounds, true);
            }
        }
        (bounds, false)
    }

    /// Returns the node of `state`, or `None` at the memory limit. `bounds` are those that the tables give for it.
    pub(super) fn insert_state(
        &mut self,
        state: &State,
        bounds: &O::Bounds,
        monitor: &dyn ProgressMonitor,
    ) -> Option<NodeId> {
        let inserted = self.explorer.insert_states(std::slice::from_ref(state), &self.arena, monitor).ok();
        self.is_out_of_memory |= inserted.is_none();
        let node = inserted?[0];
        self.add_new_nodes();
        self.tighten_bounds(node, bounds, false);
        self.nodes[node as usize].table_generation = self.table_generation as u16;
        Some(node)
    }

    fn add_new_nodes(&mut self) {
        let bounds = self.objective.evaluate_unexplored();
        let node = Node { bounds, row: NO_NODE, subgraph_id: NO_NODE, table_generation: 0, is_final: false };
        self.nodes.resize(self.explorer.index.len(), node);
    }

    /// Looks `node` up in the tables, if they have changed since it last was.
    #[inline]
    pub fn refresh_node(&mut self, node: NodeId) {
        let (generation, entry) = (self.table_generation as u16, &mut self.nodes[node as usize]);
        if !entry.is_final
            && std::mem::replace(&mut entry.table_generation, generation) != generation
            && self.iter_tables().next().is_some()
        {
            let (bounds, is_final) = self.look_up_bounds(&self.explorer.index.get_state(node));
            self.tighten_bounds(node, &bounds, is_final);
        }
    }

    /// Records that `bounds` hold for `node`, and with `is_final` that no search can prove more.
    #[inline]
    pub fn tighten_bounds(&mut self, node: NodeId, bounds: &O::Bounds, is_final: bool) {
        let entry = &mut self.nodes[node as usize];
        entry.bounds = self.objective.intersect_bounds(&entry.bounds, bounds);
        entry.is_final |= is_final || self.objective.is_exact(&entry.bounds);
    }

    #[inline]
    pub fn get_bounds(&self, node: NodeId) -> &O::Bounds {
        &self.nodes[node as usize].bounds
    }

    #[inline]
    pub fn is_final(&self, node: NodeId) -> bool {
        self.nodes[node as usize].is_final
    }

    /// Returns whether `node` is neither final nor expanded.
    #[inline]
    pub fn needs_expansion(&self, node: NodeId) -> bool {
        !self.is_final(node) && self.nodes[node as usize].row == NO_NODE
    }

    /// Returns the edges of an expanded node, as indices for [`get_edge`](Self::get_edge).
    #[inline]
    pub fn get_edge_range(&self, node: NodeId) -> std::ops::Range<usize> {
        self.arena.successors.get_edge_range(self.nodes[node as usize].row)
    }

    #[inline]
    pub fn get_edge(&self, index: usize) -> Edge {
        self.arena.create_edge(self.arena.successors.targets[index], index)
    }

    /// Counts `work` against the limit, and polls `monitor` periodically.
    #[inline]
    pub fn add_work(&mut self, work: u64, monitor: &dyn ProgressMonitor) {
        if self.work % POLL_INTERVAL_WORK + work >= POLL_INTERVAL_WORK {
            monitor.poll();
        }
        self.work += work;
    }

    pub(super) fn get_total_work(&self) -> u64 {
        self.work + self.explorer.expander.work
    }

    /// Returns whether a subgraph of `member_count` nodes may expand no more of them.
    pub(super) fn is_full(&self, member_count: usize) -> bool {
        let node_count = if self.uses_reserve { member_count } else { self.nodes.len() };
        node_count as u64 >= self.limits.max_positions || self.find_exceeded_limit().is_some()
    }

    /// Returns the limit, if any, that forbids a local search to expand more nodes.
    #[inline]
    pub fn find_exceeded_limit(&self) -> Option<ExceededLimit> {
        if self.is_out_of_memory || self.nodes.len() > MAX_NODE_COUNT / 2 {
            Some(ExceededLimit::Memory)
        } else if self.get_total_work() > self.limits.get_max_work() {
            Some(ExceededLimit::Work)
        } else {
            let max_node_count = self.limits.max_positions.saturating_add(RESERVE_NODE_COUNT);
            (self.nodes.len() as u64 > max_node_count).then_some(ExceededLimit::Positions)
        }
    }

    /// Expands a non-empty prefix of `nodes`, which must need expansion. At the memory limit it expands none.
    pub fn expand_nodes(
        &mut self,
        nodes: &[NodeId],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), FaultingState> {
        let first_row = self.arena.len() as NodeId;
        match self.explorer.expand_nodes(nodes.iter().copied(), &mut self.arena, monitor) {
            Ok(()) => self.add_new_nodes(),
            Err(SearchError::Fault(error)) => return Err(error),
            Err(SearchError::OutOfMemory) => self.is_out_of_memory = true,
        }
        for (&node, row) in nodes.iter().zip(first_row..self.arena.len() as NodeId) {
            let (entry, status) = (&mut self.nodes[node as usize], self.arena.get_status(row));
            (entry.row, entry.is_final) = (row, status != NodeStatus::NonTerminal);
            if let NodeStatus::Terminal(result) = status {
                entry.bounds = self.objective.evaluate_terminal(result, self.arena.get_player(row));
            }
        }
        Ok(())
    }
}
