//! Strongly connected components by Tarjan's algorithm, without recursion, and the cycle finder built on it.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::NodeId;

/// Assigns consecutive ids to keys.
pub type KeyIndex<K> = IndexSet<K, FxBuildHasher>;

/// A graph that is expanded on demand, and the consumer of its components.
pub trait ComponentVisitor {
    type Error;

    /// Called once for each node, when the search reaches it. Returns the indices of its edges.
    fn enter_node(&mut self, node: NodeId) -> Result<Range<usize>, Self::Error>;

    fn get_target(&self, edge_index: usize) -> NodeId;

    /// Called for an edge from the last node of `path` to a node whose component is unfinished, which proves a
    /// cycle. Until one call has returned `Ok`, `target` is on `path`.
    fn visit_back_edge(
        &mut self,
        _path: impl Iterator<Item = NodeId>,
        _target: NodeId,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Called once for each component, after all the components that it has edges to.
    fn visit_component(&mut self, nodes: &[NodeId], is_cyclic: bool) -> Result<(), Self::Error>;
}

const UNVISITED: u32 = 0;
const FINISHED: u32 = u32::MAX;

struct Frame {
    node: NodeId,
    /// The least mark that the node's subtree has an edge to.
    low_link: u32,
    edges: Range<u32>,
}

/// A depth-first search that can be continued from further roots.
#[derive(Default)]
pub struct ComponentSearch {
    /// For each node `UNVISITED`, `FINISHED`, or its index in `stack` plus one.
    marks: Vec<u32>,
    /// The nodes of unfinished components.
    stack: Vec<NodeId>,
    path: Vec<Frame>,
}

impl ComponentSearch {
    pub fn count_bytes(&self) -> usize {
        size_of_val(&self.marks[..]) + size_of_val(&self.stack[..]) + size_of_val(&self.path[..])
    }

    /// Visits the components that `root` reaches, except those that earlier calls have finished.
    /// After an error, the nodes of unfinished components are unvisited again.
    #[inline]
    pub fn visit_from<V: ComponentVisitor>(&mut self, visitor: &mut V, root: NodeId) -> Result<(), V::Error> {
        if self.get_mark(root) != UNVISITED {
            return Ok(());
        }
        self.run_search(visitor, root).inspect_err(|_| {
            self.stack.drain(..).for_each(|node| self.marks[node as usize] = UNVISITED);
            self.path.clear();
        })
    }

    #[inline]
    fn get_mark(&self, node: NodeId) -> u32 {
        self.marks.get(node as usize).copied().unwrap_or(UNVISITED)
    }

    #[inline]
    fn enter_node<V: ComponentVisitor>(&mut self, visitor: &mut V, node: NodeId) -> Result<Frame, V::Error> {
        let edges = visitor.enter_node(node)?;
        if self.marks.len() <= node as usize {
            self.marks.resize(node as usize + 1, UNVISITED);
        }
        self.stack.push(node);
        self.marks[node as usize] = self.stack.len() as u32;
        Ok(Frame { node, low_link: FINISHED, edges: edges.start as u32..edges.end as u32 })
    }

    #[inline]
    fn run_search<V: ComponentVisitor>(&mut self, visitor: &mut V, root: NodeId) -> Result<(), V::Error> {
        let mut frame = self.enter_node(visitor, root)?;
        loop {
            while let Some(edge_index) = frame.edges.next() {
                let target = visitor.get_target(edge_index as usize);
                match self.get_mark(target) {
                    FINISHED => {}
                    UNVISITED => {
                        self.path.push(frame);
                        frame = self.enter_node(visitor, target)?;
                    }
                    mark => {
                        frame.low_link = frame.low_link.min(mark);
                        let path = self.path.iter().chain([&frame]).map(|frame| frame.node);
                        visitor.visit_back_edge(path, target)?;
                    }
                }
            }
            let mark = self.marks[frame.node as usize];
            if frame.low_link >= mark {
                let first = mark as usize - 1;
                visitor.visit_component(&self.stack[first..], frame.low_link == mark)?;
                self.stack.drain(first..).for_each(|node| self.marks[node as usize] = FINISHED);
                frame.low_link = FINISHED;
            }
            let Some(parent) = self.path.pop() else { return Ok(()) };
            frame = Frame { low_link: parent.low_link.min(frame.low_link), ..parent };
        }
    }
}

/// A path that ends in a cycle: the last of `nodes` equals `nodes[cycle_start]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lasso<K> {
    pub nodes: Vec<K>,
    pub cycle_start: usize,
}

/// Searches depth first from `root`, and returns the first cycle. Before it descends from a node, it checks whether
/// a successor is on the current path, and takes the shortest such cycle. An error from `list_successors` ends it.
pub fn find_cycle<K: Hash + Eq + Clone, E>(
    root: K,
    list_successors: impl FnMut(&K) -> Result<Vec<K>, E>,
) -> Result<Option<Lasso<K>>, E> {
    let keys = KeyIndex::from_iter([root]);
    let mut finder = CycleFinder { list_successors, keys, path: KeyIndex::default(), targets: Vec::new() };
    ComponentSearch::default().visit_from(&mut finder, 0).err().transpose()
}

struct CycleFinder<K, F> {
    list_successors: F,
    keys: KeyIndex<K>,
    path: KeyIndex<NodeId>,
    targets: Vec<NodeId>,
}

impl<K: Hash + Eq + Clone, E, F: FnMut(&K) -> Result<Vec<K>, E>> ComponentVisitor for CycleFinder<K, F> {
    /// Why the search ended early: a cycle, or an error from `list_successors`.
    type Error = Result<Lasso<K>, E>;

    fn enter_node(&mut self, node: NodeId) -> Result<Range<usize>, Self::Error> {
        self.path.insert(node);
        let first = self.targets.len();
        for successor in (self.list_successors)(&self.keys[node as usize]).map_err(Err)? {
            self.targets.push(self.keys.insert_full(successor).0 as NodeId);
        }
        let closing = self.targets[first..].iter().filter_map(|target| self.path.get_index_of(target)).max();
        let Some(cycle_start) = closing else { return Ok(first..self.targets.len()) };
        let nodes = self.path.iter().chain([&self.path[cycle_start]]);
        Err(Ok(Lasso { nodes: nodes.map(|&node| self.keys[node as usize].clone()).collect(), cycle_start }))
    }

    fn get_target(&self, edge_index: usize) -> NodeId {
        self.targets[edge_index]
    }

    /// `enter_node` ends the search at any cycle, so each component is the last node of the path.
    fn visit_component(&mut self, _nodes: &[NodeId], _is_cyclic: bool) -> Result<(), Self::Error> {
        self.path.pop();
        Ok(())
    }
}
