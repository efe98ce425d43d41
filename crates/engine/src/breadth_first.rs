//! Breadth-first search. Nodes get their ids in discovery order, so the queue is a range of ids.

use std::hash::Hash;
use std::ops::Range;

use crate::{Arena, Edge, KeyIndex, NodeId, NodeStatus, find_cycle};

/// Assigns consecutive ids to the nodes that a search discovers.
pub trait NodeIndex {
    fn count_nodes(&self) -> usize;
}

impl<K> NodeIndex for KeyIndex<K> {
    fn count_nodes(&self) -> usize {
        self.len()
    }
}

/// The state of a search. The caller expands the nodes of the queue in order, and may stop at any time.
pub struct BreadthFirstSearch<I> {
    pub index: I,
    /// The nodes that have been expanded.
    pub(crate) arena: Arena,
    pub(crate) root_count: usize,
}

impl<I: NodeIndex> BreadthFirstSearch<I> {
    /// The nodes that `index` holds are the roots.
    pub(crate) fn new(index: I) -> Self {
        Self { root_count: index.count_nodes(), index, arena: Arena::default() }
    }

    /// Returns the nodes that are discovered and not yet expanded.
    pub fn get_queue(&self) -> Range<NodeId> {
        self.arena.len() as NodeId..self.index.count_nodes() as NodeId
    }

    /// Returns the number of nodes plus the number of edges.
    pub fn get_size(&self) -> u64 {
        (self.index.count_nodes() + self.arena.count_edges()) as u64
    }

    /// Returns no children for a node that is still in the queue.
    pub fn get_children(&self, node: NodeId) -> &[NodeId] {
        if (node as usize) < self.arena.len() { self.arena.get_children(node) } else { &[] }
    }

    /// Returns the nodes of a shortest path from a root to `target`, both included.
    pub fn find_shortest_path(&self, target: NodeId) -> Vec<NodeId> {
        self.arena.find_shortest_path(self.root_count, target)
    }

    /// Returns a shortest path from a root to some cycle that the first root reaches, followed by that cycle.
    /// It uses only the edges found so far, and calls `poll` periodically.
    pub fn find_lasso(&self, poll: impl Fn()) -> Option<Vec<NodeId>> {
        const POLL_INTERVAL_NODES: NodeId = 1 << 12;
        let Ok(lasso) = find_cycle(0, |&node: &NodeId| {
            if node.is_multiple_of(POLL_INTERVAL_NODES) {
                poll();
            }
            Ok::<_, std::convert::Infallible>(self.get_children(node).to_vec())
        });
        let lasso = lasso?;
        let mut path = self.find_shortest_path(lasso.nodes[lasso.cycle_start]);
        path.extend(&lasso.nodes[lasso.cycle_start + 1..]);
        Some(path)
    }
}

impl<K: Hash + Eq> BreadthFirstSearch<KeyIndex<K>> {
    pub fn from_roots(roots: impl IntoIterator<Item = K>) -> Self {
        Self::new(roots.into_iter().collect())
    }

    /// Returns the first node of the queue and its key.
    pub fn peek_node(&self) -> Option<(NodeId, &K)> {
        Some((self.arena.len() as NodeId, self.index.get_index(self.arena.len())?))
    }

    /// Records the `children` of the first node of the queue, and removes that node from the queue.
    pub fn expand_node(&mut self, children: impl IntoIterator<Item = K>) {
        let mut status = NodeStatus::Unexplored;
        for child in children {
            self.arena.push_edge(Edge::new(self.index.insert_full(child).0 as NodeId));
            status = NodeStatus::NonTerminal;
        }
        self.arena.finish_node(status, 0);
    }
}
