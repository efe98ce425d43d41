//! A kind of value of positions, and the solver that computes it on an [`Arena`].

use std::ops::Range;

use gamespec_model::{TerminalResult, TurnRotation};

use crate::{
    Arena, ComponentSearch, ComponentVisitor, Edge, NodeId, NodeStatus, OutcomeCounts, PackedObjective,
    ProgressMonitor,
};

/// Defines the value of a position in terms of the values of its children.
///
/// Every method must be monotonic: if its inputs contain the true values, so does its result. The engine's answers
/// are then sound under any limit. `player` is the player to move, which is always 0 in an impartial game.
pub trait Objective: Send + Sync {
    /// What is proved about the value of one position.
    type Bounds: Clone + Send + Sync + 'static;

    /// If true, an arena with a cycle is passed to [`solve_component`](Self::solve_component) whole, in one call.
    /// That suits an [`AttractorSolver`](crate::AttractorSolver), which needs no components.
    const SOLVES_WHOLE_ARENA: bool = false;

    fn evaluate_terminal(&self, result: TerminalResult, player: u8) -> Self::Bounds;

    /// Returns the bounds that hold for every position.
    fn evaluate_unexplored(&self) -> Self::Bounds;

    /// Returns the bounds of a position that is on no cycle. `children` is not empty.
    fn combine_children<'a>(
        &self,
        player: u8,
        children: impl Iterator<Item = (Edge, &'a Self::Bounds)>,
    ) -> Self::Bounds;

    /// Writes the `values` of `nodes`, a strongly connected component with a cycle. The values of all other nodes
    /// that it has edges to are final.
    fn solve_component(
        &self,
        arena: &Arena,
        nodes: &[NodeId],
        values: &mut [Self::Bounds],
        monitor: &dyn ProgressMonitor,
    );

    /// Returns whether `bounds` allow only one value.
    fn is_exact(&self, bounds: &Self::Bounds) -> bool;

    /// Combines two results for one position. The default discards `old` unless it is exact.
    fn intersect_bounds(&self, old: &Self::Bounds, new: &Self::Bounds) -> Self::Bounds {
        if self.is_exact(old) { old } else { new }.clone()
    }

    /// Counts `values` by their outcome for the player to move, if they determine one.
    fn count_outcomes(&self, _values: &[Self::Bounds]) -> Option<OutcomeCounts> {
        None
    }

    /// Returns the encoding for the specialized solvers, or `None` to use only the general search.
    /// It is requested only for rules in which every move passes the turn by `rotation`.
    fn get_packed_form(&self, _rotation: TurnRotation) -> Option<PackedObjective<Self::Bounds>> {
        None
    }
}

/// Returns the bounds of each node of `arena`. `get_boundary` gives those of an unexplored node, if any are known.
pub fn solve_arena<O: Objective>(
    objective: &O,
    arena: &Arena,
    get_boundary: impl Fn(NodeId) -> Option<O::Bounds>,
    monitor: &dyn ProgressMonitor,
) -> Vec<O::Bounds> {
    let nodes = 0..arena.len() as NodeId;
    let evaluate_leaf = |node| match arena.get_status(node) {
        NodeStatus::Terminal(result) => objective.evaluate_terminal(result, arena.get_player(node)),
        NodeStatus::Unexplored => get_boundary(node).unwrap_or_else(|| objective.evaluate_unexplored()),
        NodeStatus::NonTerminal => objective.evaluate_unexplored(),
    };
    let mut values: Vec<_> = nodes.clone().map(evaluate_leaf).collect();
    let mut pass = BackwardPass { objective, arena, values: &mut values, monitor };
    let mut search = ComponentSearch::default();
    // With breadth-first ids, descending order finishes most children before their parents, so paths stay short.
    if nodes.clone().rev().try_for_each(|root| search.visit_from(&mut pass, root)).is_err() {
        drop(search);
        objective.solve_component(arena, &Vec::from_iter(nodes), &mut values, monitor);
    }
    values
}

/// Evaluates the components of an arena in reverse topological order.
struct BackwardPass<'a, O: Objective> {
    objective: &'a O,
    arena: &'a Arena,
    values: &'a mut [O::Bounds],
    monitor: &'a dyn ProgressMonitor,
}

/// Ends the backward pass of an objective with [`Objective::SOLVES_WHOLE_ARENA`].
struct CycleFound;

impl<O: Objective> ComponentVisitor for BackwardPass<'_, O> {
    type Error = CycleFound;

    #[inline]
    fn enter_node(&mut self, node: NodeId) -> Result<Range<usize>, CycleFound> {
        const POLL_INTERVAL_NODES: NodeId = 1 << 12;
        if node.is_multiple_of(POLL_INTERVAL_NODES) {
            self.monitor.poll();
        }
        Ok(self.arena.successors.get_edge_range(node))
    }

    #[inline]
    fn get_target(&self, edge_index: usize) -> NodeId {
        self.arena.successors.targets[edge_index]
    }

    fn visit_back_edge(
        &mut self,
        _path: impl Iterator<Item = NodeId>,
        _target: NodeId,
    ) -> Result<(), CycleFound> {
        if O::SOLVES_WHOLE_ARENA { Err(CycleFound) } else { Ok(()) }
    }

    #[inline]
    fn visit_component(&mut self, nodes: &[NodeId], is_cyclic: bool) -> Result<(), CycleFound> {
        let (arena, node) = (self.arena, nodes[0]);
        if is_cyclic {
            self.objective.solve_component(arena, nodes, self.values, self.monitor);
        } else if arena.get_status(node) == NodeStatus::NonTerminal {
            let children = arena.iter_edges(node).map(|edge| (edge, &self.values[edge.target as usize]));
            self.values[node as usize] = self.objective.combine_children(arena.get_player(node), children);
        }
        Ok(())
    }
}
