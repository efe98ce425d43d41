//! Retrograde analysis: the nodes from which a goal can be forced, and in how many plies. An endless play reaches
//! no goal.

use std::cmp::Reverse;

use crate::arena::AdjacencyList;
use crate::{Arena, NodeId, ProgressMonitor, memory};

/// When a node belongs to the attractor of a goal.
#[derive(Clone, Copy)]
pub enum GoalCondition {
    /// If some child does. Its distance is one more than the least of theirs.
    AnyChild,
    /// If all children do. Its distance is one more than the greatest of theirs.
    AllChildren,
    /// For a node without children: at this distance, or not at all.
    Given(Option<u32>),
}

/// Set in a [`Distance`] whose other bits count the children that must still join the attractor.
const PENDING: u32 = 1 << 31;

/// The distance of a node from a goal.
#[derive(Clone, Copy)]
pub struct Distance(u32);

impl Distance {
    /// Returns `None` for a node outside the attractor.
    #[inline]
    pub fn get_plies(self) -> Option<u32> {
        (self.0 < PENDING).then_some(self.0)
    }
}

/// The reversed edges of an arena, which all of its attractors share.
pub struct AttractorSolver<'a> {
    arena: &'a Arena,
    monitor: &'a dyn ProgressMonitor,
    passing_parents: AdjacencyList,
    /// `None` if no edge keeps the turn.
    keeping_parents: Option<AdjacencyList>,
}

impl<'a> AttractorSolver<'a> {
    pub fn new(arena: &'a Arena, monitor: &'a dyn ProgressMonitor) -> Self {
        let keeps_turn = |index: usize| arena.keeps_turn.get(index) == Some(&true);
        let keeping_parents =
            (!arena.keeps_turn.is_empty()).then(|| arena.successors.transpose(keeps_turn, monitor));
        let passing_parents = match keeping_parents {
            Some(_) => arena.successors.transpose(|index| !keeps_turn(index), monitor),
            None => arena.successors.transpose(|_| true, monitor),
        };
        Self { arena, monitor, passing_parents, keeping_parents }
    }

    /// Returns the distance of each node from each of `N` goals.
    ///
    /// A single goal is absolute. Two goals are relative to the player to move, such as a win and a loss, so an edge
    /// that passes the turn swaps them.
    pub fn compute_distances<const N: usize>(
        &self,
        get_conditions: impl Fn(NodeId) -> [GoalCondition; N],
    ) -> Vec<[Distance; N]> {
        const { assert!(N == 1 || N == 2) };
        self.monitor.poll();
        let mut level: [Vec<NodeId>; N] = std::array::from_fn(|_| Vec::new());
        let mut next_level = level.clone();
        // The nodes that are given at a positive distance, with their goals.
        let mut seeds = Vec::new();
        let mut distances = Vec::with_capacity(self.arena.len());
        for node in 0..self.arena.len() as NodeId {
            let conditions = get_conditions(node);
            distances.push(std::array::from_fn(|goal| {
                Distance(match conditions[goal] {
                    GoalCondition::AnyChild => PENDING | 1,
                    GoalCondition::AllChildren => PENDING | self.arena.get_children(node).len() as u32,
                    GoalCondition::Given(None) => PENDING,
                    GoalCondition::Given(Some(0)) => {
                        level[goal].push(node);
                        0
                    }
                    GoalCondition::Given(Some(plies)) => {
                        seeds.push((plies, node, goal as u8));
                        plies
                    }
                })
            }));
        }
        seeds.sort_unstable_by_key(|&(plies, ..)| Reverse(plies));

        let (mut plies, mut visit_count) = (0, 0);
        loop {
            while let Some((_, node, goal)) = seeds.pop_if(|seed| seed.0 == plies) {
                level[usize::from(goal)].push(node);
            }
            if level.iter().all(Vec::is_empty) {
                let Some(&(seed_plies, ..)) = seeds.last() else { return distances };
                plies = seed_plies;
                continue;
            }
            plies += 1;
            for (goal, nodes) in level.iter().enumerate() {
                let keeping = self.keeping_parents.as_ref().map(|parents| (parents, goal));
                for (parents, parent_goal) in
                    [(&self.passing_parents, N - 1 - goal)].into_iter().chain(keeping)
                {
                    self.for_each_parent(parents, nodes, &mut visit_count, |parent| {
                        let Distance(entry) = &mut distances[parent as usize][parent_goal];
                        if *entry == PENDING | 1 {
                            *entry = plies;
                            next_level[parent_goal].push(parent);
                        } else {
                            *entry -= u32::from(*entry > PENDING);
                        }
                    });
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.iter_mut().for_each(Vec::clear);
        }
    }

    #[inline(always)]
    fn for_each_parent(
        &self,
        parents: &AdjacencyList,
        nodes: &[NodeId],
        visit_count: &mut u32,
        mut visit: impl FnMut(NodeId),
    ) {
        const PREFETCH_DISTANCE: usize = 8;
        const POLL_INTERVAL_NODES: u32 = 1 << 12;
        for (index, &node) in nodes.iter().enumerate() {
            if let Some(&later) = nodes.get(index + 2 * PREFETCH_DISTANCE) {
                memory::prefetch_item(&parents.starts, later as usize);
                let first_edge = parents.starts[nodes[index + PREFETCH_DISTANCE] as usize];
                memory::prefetch_item(&parents.targets, first_edge as usize);
            }
            parents.get_targets(node).iter().for_each(|&parent| visit(parent));
            *visit_count = visit_count.wrapping_add(1);
            if visit_count.is_multiple_of(POLL_INTERVAL_NODES) {
                self.monitor.poll();
            }
        }
    }
}
