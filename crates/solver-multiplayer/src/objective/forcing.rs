//! The goals that a side can force, whatever the other players do.

use gamespec_engine::{
    Arena, AttractorSolver, Edge, GoalCondition, NodeId, NodeStatus, Objective, Outcome, PackedObjective,
    ProgressMonitor,
};
use gamespec_model::{TerminalResult, TurnRotation};

use crate::players::PlayerSet;

/// That `player` wins, or loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub(crate) player: u8,
    pub(crate) is_win: bool,
}

impl Goal {
    /// Returns the team that forces this goal under [`Side::EachAlone`].
    pub(crate) fn get_default_team(self, player_count: u8) -> PlayerSet {
        let alone = PlayerSet::from_player(self.player);
        if self.is_win { alone } else { PlayerSet::from_count(player_count).difference(alone) }
    }
}

/// In a set of goals, bit `2 * p` is a win of player `p` and bit `2 * p + 1` is a loss.
const WIN_GOALS: u16 = 0x5555;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    /// Each player forces their own win, and all the others force that player's loss.
    EachAlone,
    Team(PlayerSet),
}

/// The goals that are proved forceable, and those that are not disproved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalBounds {
    proved: u16,
    possible: u16,
}

impl GoalBounds {
    pub(super) fn from_goals(goals: u16) -> Self {
        Self { proved: goals, possible: goals }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.proved == self.possible
    }

    pub(crate) fn count_undecided(self) -> u32 {
        (self.proved ^ self.possible).count_ones()
    }

    /// Returns whether the side can make `player` win, or with `is_win` false lose.
    pub(crate) fn can_force(self, player: u8, is_win: bool) -> Option<bool> {
        let bit = 1 << (2 * player + u8::from(!is_win));
        ((self.proved ^ self.possible) & bit == 0).then_some(self.proved & bit != 0)
    }

    /// Returns those of `players` for whom [`can_force`](Self::can_force) is true, or `None` if it is unknown for any.
    pub(crate) fn filter_forced(self, players: PlayerSet, is_win: bool) -> Option<PlayerSet> {
        let is_decided = players.iter().all(|player| self.can_force(player, is_win).is_some());
        is_decided.then(|| players.filter(|player| self.can_force(player, is_win) == Some(true)))
    }

    /// For [`Side::EachAlone`], returns the best outcome that `player` can force.
    pub(crate) fn get_guarantee(self, player: u8) -> Option<Outcome> {
        match (self.can_force(player, true), self.can_force(player, false)) {
            (Some(true), _) => Some(Outcome::Win),
            (_, Some(true)) => Some(Outcome::Loss),
            (Some(false), Some(false)) => Some(Outcome::Draw),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Forcing {
    pub(crate) side: Side,
    pub(crate) player_count: u8,
}

impl Forcing {
    #[inline]
    pub(super) fn get_all_goals(self) -> u16 {
        u16::MAX >> (16 - 2 * self.player_count)
    }

    /// Returns the goals that `player` plays against. They hold before a move of `player` if they hold after all.
    #[inline]
    pub(super) fn get_resisted_goals(self, player: u8) -> u16 {
        match self.side {
            Side::EachAlone => (WIN_GOALS ^ (3 << (2 * player))) & self.get_all_goals(),
            Side::Team(team) if team.contains(player) => 0,
            Side::Team(_) => self.get_all_goals(),
        }
    }

    #[inline]
    pub(super) fn get_reached_goals(self, result: TerminalResult) -> u16 {
        let goals = match result {
            TerminalResult::Draw => 0,
            TerminalResult::Wins(winner) => !WIN_GOALS ^ (3 << (2 * winner)),
            TerminalResult::Loses(loser) => WIN_GOALS ^ (3 << (2 * loser)),
        };
        goals & self.get_all_goals()
    }

    /// Recomputes the set that `select` picks from each of `values`, with one attractor for each goal.
    fn solve_goals(
        self,
        arena: &Arena,
        solver: &AttractorSolver<'_>,
        values: &mut [GoalBounds],
        select: impl Fn(&mut GoalBounds) -> &mut u16,
    ) {
        for goal in 0..2 * self.player_count {
            let distances = solver.compute_distances(|node| match arena.get_status(node) {
                NodeStatus::NonTerminal => {
                    match self.get_resisted_goals(arena.get_player(node)) >> goal & 1 {
                        0 => [GoalCondition::AnyChild],
                        _ => [GoalCondition::AllChildren],
                    }
                }
                _ => [GoalCondition::Given(
                    (*select(&mut { values[node as usize] }) >> goal & 1 == 1).then_some(0),
                )],
            });
            for (goals, [distance]) in values.iter_mut().map(&select).zip(distances) {
                *goals = *goals & !(1 << goal) | u16::from(distance.get_plies().is_some()) << goal;
            }
        }
    }
}

impl Objective for Forcing {
    type Bounds = GoalBounds;
    const SOLVES_WHOLE_ARENA: bool = true;

    fn evaluate_terminal(&self, result: TerminalResult, _player: u8) -> GoalBounds {
        GoalBounds::from_goals(self.get_reached_goals(result))
    }

    fn evaluate_unexplored(&self) -> GoalBounds {
        GoalBounds { proved: 0, possible: self.get_all_goals() }
    }

    fn combine_children<'a>(
        &self,
        player: u8,
        children: impl Iterator<Item = (Edge, &'a GoalBounds)>,
    ) -> GoalBounds {
        // Complementing the resisted goals turns their intersection into a union.
        let (resisted, mut proved, mut possible) = (self.get_resisted_goals(player), 0, 0);
        for (_, child) in children {
            proved |= child.proved ^ resisted;
            possible |= child.possible ^ resisted;
        }
        GoalBounds { proved: proved ^ resisted, possible: possible ^ resisted }
    }

    fn solve_component(
        &self,
        arena: &Arena,
        nodes: &[NodeId],
        values: &mut [GoalBounds],
        monitor: &dyn ProgressMonitor,
    ) {
        let is_open = |&node: &NodeId| {
            arena.get_status(node) == NodeStatus::Unexplored && !values[node as usize].is_exact()
        };
        let (is_complete, solver) = (!nodes.iter().any(is_open), AttractorSolver::new(arena, monitor));
        self.solve_goals(arena, &solver, values, |bounds| &mut bounds.proved);
        if is_complete {
            values.iter_mut().for_each(|bounds| bounds.possible = bounds.proved);
        } else {
            self.solve_goals(arena, &solver, values, |bounds| &mut bounds.possible);
        }
    }

    fn is_exact(&self, bounds: &GoalBounds) -> bool {
        bounds.is_exact()
    }

    fn intersect_bounds(&self, old: &GoalBounds, new: &GoalBounds) -> GoalBounds {
        GoalBounds { proved: old.proved | new.proved, possible: old.possible & new.possible }
    }

    fn get_packed_form(&self, rotation: TurnRotation) -> Option<PackedObjective<GoalBounds>> {
        Some(super::pack_forcing(*self, rotation))
    }
}
