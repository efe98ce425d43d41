//! Solves the part of a local graph between a new node and the nodes whose bounds are final.

use super::LocalGraph;
use crate::breadth_first::NodeIndex;
use crate::state_index::NO_NODE;
use crate::{
    BreadthFirstSearch, Edge, FaultingState, NodeId, NodeStatus, Objective, ProgressMonitor, solve_arena,
};

/// The work that one node or edge of a subgraph counts for.
const WORK_PER_EDGE: u64 = 16;
/// Nodes of the queue that are considered for one batch.
const BATCH_NODE_COUNT: usize = 64;

/// The local node for each id of a subgraph. `Node::subgraph_id` is the inverse.
struct Members(Vec<NodeId>);

impl NodeIndex for Members {
    fn count_nodes(&self) -> usize {
        self.0.len()
    }
}

impl<O: Objective> LocalGraph<O> {
    /// Explores about `max_size` nodes plus edges from `root`, and tightens their bounds. Returns whether every path
    /// from `root` ended at a final node, which makes all those bounds final.
    pub(super) fn solve_subgraph(
        &mut self,
        root: NodeId,
        max_size: u64,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, FaultingState> {
        if self.needs_expansion(root) && !self.is_full(0) {
            self.expand_nodes(&[root], monitor)?;
        }
        if self.needs_expansion(root) || self.is_final(root) || self.solve_from_children(root, monitor) {
            return Ok(self.is_final(root));
        }
        let mut search = BreadthFirstSearch::new(Members(vec![root]));
        self.nodes[root as usize].subgraph_id = 0;
        let explored = self.explore_subgraph(&mut search, max_size, monitor);
        search.index.0.iter().for_each(|&node| self.nodes[node as usize].subgraph_id = NO_NODE);
        self.add_work(WORK_PER_EDGE * search.get_size(), monitor);
        explored?;

        let BreadthFirstSearch { index: Members(members), mut arena, .. } = search;
        let is_closed = members[arena.len()..].iter().all(|&node| self.is_final(node));
        arena.pad_nodes(members.len());
        let get_boundary = |id: NodeId| Some(self.get_bounds(members[id as usize]).clone());
        let values = solve_arena(&self.objective, &arena, get_boundary, monitor);
        members
            .into_iter()
            .zip(values)
            .for_each(|(node, bounds)| self.tighten_bounds(node, &bounds, is_closed));
        Ok(is_closed)
    }

    /// Makes `root` final and returns true if all of its children are final, as is usual in a scan over a range.
    fn solve_from_children(&mut self, root: NodeId, monitor: &dyn ProgressMonitor) -> bool {
        for index in self.get_edge_range(root) {
            let child = self.get_edge(index).target;
            self.refresh_node(child);
            if !self.is_final(child) {
                return false;
            }
        }
        let row = self.nodes[root as usize].row;
        let children = self.arena.iter_edges(row).map(|edge| (edge, self.get_bounds(edge.target)));
        let bounds = self.objective.combine_children(self.arena.get_player(row), children);
        self.tighten_bounds(root, &bounds, true);
        self.add_work(WORK_PER_EDGE * self.get_edge_range(root).len() as u64, monitor);
        true
    }

    /// Final nodes become leaves of the subgraph.
    fn explore_subgraph(
        &mut self,
        search: &mut BreadthFirstSearch<Members>,
        max_size: u64,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), FaultingState> {
        let mut batch = Vec::new();
        while let Some(id) = search.get_queue().next().filter(|_| search.get_size() < max_size) {
            let (Members(members), arena) = (&mut search.index, &mut search.arena);
            let node = members[id as usize];
            if self.needs_expansion(node) && !self.is_full(members.len()) {
                monitor.poll();
                let queue = members[id as usize..].iter().take(BATCH_NODE_COUNT);
                batch.clear();
                batch.extend(queue.filter(|&&node| self.needs_expansion(node)));
                self.expand_nodes(&batch, monitor)?;
            }
            if self.needs_expansion(node) {
                break;
            }
            if self.is_final(node) {
                arena.finish_node(NodeStatus::Unexplored, 0);
                continue;
            }
            for index in self.get_edge_range(node) {
                let edge = self.get_edge(index);
                if self.nodes[edge.target as usize].subgraph_id == NO_NODE {
                    self.nodes[edge.target as usize].subgraph_id = members.len() as NodeId;
                    self.refresh_node(edge.target);
                    members.push(edge.target);
                }
                arena.push_edge(Edge { target: self.nodes[edge.target as usize].subgraph_id, ..edge });
            }
            arena.finish_node(NodeStatus::NonTerminal, self.arena.get_player(self.nodes[node as usize].row));
        }
        Ok(())
    }
}
