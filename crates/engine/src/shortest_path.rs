//! Shortest move sequences. They are searched for on request, so that solving stores no parents.

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_model::{MoveGenerator, PollOnlyHost, State, Successor};

use crate::graph::GraphSearch;
use crate::{CompiledGame, CoverageEvent, Limits, NodeId, NodeStatus, ProgressMonitor};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PathTarget {
    State(State),
    /// Any state in which the `move` line with this index leaves all fields unchanged.
    NoOpMove(usize),
}

impl CompiledGame {
    /// Returns the states of a shortest path from one of `roots` to `target`, both included. Each has its true turn,
    /// also in an impartial game. Returns `None` if there is no path within `limits`.
    pub fn find_shortest_path(
        self: &Arc<Self>,
        roots: &[State],
        target: &PathTarget,
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Option<Vec<State>> {
        let mut graph = GraphSearch::new(self, roots, 0, limits, monitor);
        let last_node = self.search_for_target(&mut graph, target, monitor)?;
        let (nodes, index) = (graph.search.find_shortest_path(last_node), &graph.get_explorer().index);
        let mut states = vec![roots.iter().find(|root| index.find_node(root) == Some(nodes[0]))?.clone()];
        for &[parent, child] in nodes.array_windows() {
            let (mut state, turn) = (index.get_state(child), states[states.len() - 1].turn);
            if self.rules.state_schema.impartial {
                let edge = graph.search.arena.iter_edges(parent).find(|edge| edge.target == child)?;
                state.turn = if edge.keeps_turn { turn } else { self.rules.state_schema.get_opponent(turn) };
            }
            states.push(state);
        }
        Some(states)
    }

    fn search_for_target(
        &self,
        graph: &mut GraphSearch,
        target: &PathTarget,
        monitor: &dyn ProgressMonitor,
    ) -> Option<NodeId> {
        let mut last_batch = 0..0;
        loop {
            let explorer = graph.get_explorer();
            let found = match *target {
                PathTarget::State(ref state) => explorer.index.find_node(state),
                PathTarget::NoOpMove(rule) if explorer.expander.coverage.has(CoverageEvent::NoOp(rule)) => {
                    last_batch
                        .find(|&node| self.has_no_op_move(rule, &explorer.index.get_state(node), monitor))
                }
                PathTarget::NoOpMove(_) => None,
            };
            if found.is_some() {
                return found;
            }
            let first = graph.search.get_queue().start;
            match graph.expand_batch(monitor) {
                Ok(is_running) => is_running.then_some(())?,
                // The target may be reachable without the state in which the rules fail.
                Err(_) => graph.search.arena.finish_node(NodeStatus::Unexplored, 0),
            }
            last_batch = first..graph.search.get_queue().start;
        }
    }

    fn has_no_op_move(&self, rule: usize, state: &State, monitor: &dyn ProgressMonitor) -> bool {
        let mut is_found = false;
        let host = PollOnlyHost(|| monitor.poll());
        let status =
            MoveGenerator::new(&self.schema, &self.rules, &host).for_each_move(state, &mut |transition| {
                let is_no_op = matches!(transition.to, Successor::State(child) if child.cells == state.cells);
                is_found |= transition.rule == rule && is_no_op;
                ControlFlow::Continue(())
            });
        status.is_ok() && is_found
    }
}
