//! Compares the label of a position with a given one by a search that is no deeper than that label's round. It can
//! succeed in an infinite game.

use gamespec_engine::{
    FaultingState, LocalGraph, NodeId, OutcomeBounds, OutcomeObjective, ProgressMonitor, Query,
};
use gamespec_model::Label;

/// The search recurses twice for each round.
const MAX_ROUND: u64 = 12;
const WORK_PER_VISIT: u64 = 8;

/// Asks whether a position has this label.
pub(crate) struct LabelQuery(pub(crate) Label);

impl Query<OutcomeObjective> for LabelQuery {
    fn is_answered_by(&self, bounds: &OutcomeBounds) -> bool {
        bounds.matches_label(self.0).is_some()
    }

    fn has_local_search(&self) -> bool {
        matches!(self.0, Label::Win(Some(round)) | Label::Loss(Some(round)) if round <= MAX_ROUND)
    }

    fn run_local_search(
        &self,
        graph: &mut LocalGraph<OutcomeObjective>,
        node: NodeId,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), FaultingState> {
        let (Label::Win(Some(round)) | Label::Loss(Some(round))) = self.0 else { return Ok(()) };
        // An end in an earlier round refutes the label, and takes a shallower search.
        for round in round.saturating_sub(1)..=round {
            if !self.is_answered_by(graph.get_bounds(node)) {
                prove_result(graph, node, matches!(self.0, Label::Win(_)), 2 * round as u32, monitor)?;
            }
        }
        Ok(())
    }
}

/// Returns whether the player to move at `node` wins, or with `is_win` false loses, in at most `max_plies`. Returns
/// `None` if a limit or an undeclared position leaves that open. Records the result in `graph`.
fn prove_result(
    graph: &mut LocalGraph<OutcomeObjective>,
    node: NodeId,
    is_win: bool,
    max_plies: u32,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<bool>, FaultingState> {
    let target = OutcomeBounds::from_max_plies(is_win, max_plies);
    let get_result = |graph: &LocalGraph<OutcomeObjective>| graph.get_bounds(node).is_within(target);
    graph.add_work(WORK_PER_VISIT, monitor);
    graph.refresh_node(node);
    if get_result(graph).is_some() || graph.find_exceeded_limit().is_some() {
        return Ok(get_result(graph));
    }
    if graph.needs_expansion(node) {
        graph.expand_nodes(&[node], monitor)?;
    }
    if graph.is_final(node) || graph.needs_expansion(node) {
        return Ok(get_result(graph));
    }
    // The node has a move, so it is neither won nor lost in 0 plies.
    for is_win in [true, false] {
        graph.tighten_bounds(node, &OutcomeBounds::excluding_max_plies(is_win, 0), false);
    }
    if max_plies == 0 {
        return Ok(Some(false));
    }

    // One child proves a win or refutes a loss. The opposite takes all children.
    let mut result = Some(!is_win);
    for index in graph.get_edge_range(node) {
        let edge = graph.get_edge(index);
        match prove_result(graph, edge.target, is_win == edge.keeps_turn, max_plies - 1, monitor)? {
            Some(child_result) if child_result == is_win => {
                result = Some(is_win);
                break;
            }
            Some(_) => {}
            None => result = None,
        }
    }
    match result {
        Some(true) => graph.tighten_bounds(node, &target, false),
        Some(false) => {
            graph.tighten_bounds(node, &OutcomeBounds::excluding_max_plies(is_win, max_plies), false)
        }
        None => {}
    }
    Ok(get_result(graph))
}
