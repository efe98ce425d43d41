//! The number of plies in which a goal can be forced. In a game with cycles, only a move that lowers it is progress.

use gamespec_engine::{
    Arena, AttractorSolver, Edge, GoalCondition, NodeId, NodeStatus, Objective, ProgressMonitor,
};
use gamespec_model::TerminalResult;

use super::Goal;
use crate::players::PlayerSet;

/// The distance of a goal that cannot be forced.
const INFINITE: u32 = u32::MAX;

/// The least and the greatest possible distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DistanceBounds([u32; 2]);

impl DistanceBounds {
    pub(crate) fn is_exact(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// Returns `None` unless the goal is proved forceable.
    pub(crate) fn get_max_plies(self) -> Option<u64> {
        (self.0[1] != INFINITE).then_some(self.0[1].into())
    }
}

/// The distance to `goal` if `team` minimizes it and the other players maximize it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GoalDistance {
    pub(crate) goal: Goal,
    pub(crate) team: PlayerSet,
}

impl Objective for GoalDistance {
    type Bounds = DistanceBounds;
    const SOLVES_WHOLE_ARENA: bool = true;

    fn evaluate_terminal(&self, result: TerminalResult, _player: u8) -> DistanceBounds {
        DistanceBounds(
            [if result.is_won_by(self.goal.player) == Some(self.goal.is_win) { 0 } else { INFINITE }; 2],
        )
    }

    fn evaluate_unexplored(&self) -> DistanceBounds {
        DistanceBounds([0, INFINITE])
    }

    fn combine_children<'a>(
        &self,
        player: u8,
        children: impl Iterator<Item = (Edge, &'a DistanceBounds)>,
    ) -> DistanceBounds {
        let choose = |a: u32, b: u32| if self.team.contains(player) { a.min(b) } else { a.max(b) };
        let best = children.map(|(_, child)| child.0).reduce(|a, b| [choose(a[0], b[0]), choose(a[1], b[1])]);
        DistanceBounds(best.expect("`children` is not empty").map(|plies| plies.saturating_add(1)))
    }

    fn solve_component(
        &self,
        arena: &Arena,
        nodes: &[NodeId],
        values: &mut [DistanceBounds],
        monitor: &dyn ProgressMonitor,
    ) {
        let is_open = |&node: &NodeId| {
            arena.get_status(node) == NodeStatus::Unexplored && !values[node as usize].is_exact()
        };
        let (is_complete, solver) = (!nodes.iter().any(is_open), AttractorSolver::new(arena, monitor));
        // Each run gives these bounds.
        let runs: &[&[usize]] = if is_complete { &[&[0, 1]] } else { &[&[0], &[1]] };
        for &bounds in runs {
            let distances = solver.compute_distances(|node| match arena.get_status(node) {
                NodeStatus::NonTerminal if self.team.contains(arena.get_player(node)) => {
                    [GoalCondition::AnyChild]
                }
                NodeStatus::NonTerminal => [GoalCondition::AllChildren],
                _ => [GoalCondition::Given(
                    Some(values[node as usize].0[bounds[0]]).filter(|&plies| plies != INFINITE),
                )],
            });
            for (value, [distance]) in values.iter_mut().zip(distances) {
                bounds.iter().for_each(|&bound| value.0[bound] = distance.get_plies().unwrap_or(INFINITE));
            }
        }
    }

    fn is_exact(&self, bounds: &DistanceBounds) -> bool {
        bounds.is_exact()
    }

    fn intersect_bounds(&self, old: &DistanceBounds, new: &DistanceBounds) -> DistanceBounds {
        DistanceBounds([old.0[0].max(new.0[0]), old.0[1].min(new.0[1])])
    }
}
