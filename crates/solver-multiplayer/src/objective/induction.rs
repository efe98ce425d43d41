//! Backward induction for players who each maximize their own outcome. It is defined only where every play ends.

use gamespec_engine::{Arena, Edge, NodeId, Objective, Outcome, PackedObjective, ProgressMonitor};
use gamespec_model::{TerminalResult, TurnRotation};

use crate::players::ResultSet;

/// Why backward induction gives no value. The greater one takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Obstacle {
    /// Some reachable position is unexplored, and may lead to a cycle.
    Unexplored,
    Cycle,
}

/// Calls `visit` on the value of each of `children`, and fails with their greatest obstacle if any has one.
#[inline]
fn visit_values<'a, T: Copy + 'a>(
    children: impl Iterator<Item = (Edge, &'a Result<T, Obstacle>)>,
    mut visit: impl FnMut(T),
) -> Result<(), Obstacle> {
    children.filter_map(|(_, child)| child.map(&mut visit).err()).max().map_or(Ok(()), Err)
}

/// The results of all subgame-perfect equilibria.
///
/// The mover's floor is the best, over all moves, of the mover's worst outcome among the equilibria after that move.
/// A result of some child is one of the parent if it is no worse for the mover than the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equilibria {
    pub(crate) player_count: u8,
}

/// For one player, the results that are worse than a draw and those that are worse than a win.
#[derive(Clone, Copy)]
pub(super) struct Preference([u32; 2]);

impl Preference {
    #[inline]
    pub(super) fn new(player: u8, player_count: u8) -> Self {
        let all = ResultSet::from_count(player_count);
        let [losses, wins] =
            [Outcome::Loss, Outcome::Win].map(|outcome| all.filter_by_outcome(outcome, player).0);
        Self([losses, all.0 & !wins])
    }

    /// Returns the worst outcome of `results` in two bits: bit 0 if it is at least a draw, and bit 1 if it is a win.
    /// The union of these bits over the children is the floor.
    #[inline]
    pub(super) fn encode_worst(self, results: u32) -> u32 {
        u32::from(results & self.0[0] == 0) | u32::from(results & self.0[1] == 0) << 1
    }

    #[inline]
    pub(super) fn remove_below_floor(self, results: u32, floor: u32) -> u32 {
        results & !(((floor & 1) * self.0[0]) | ((floor >> 1 & 1) * self.0[1]))
    }
}

impl Objective for Equilibria {
    type Bounds = Result<ResultSet, Obstacle>;

    fn evaluate_terminal(&self, result: TerminalResult, _player: u8) -> Self::Bounds {
        Ok(ResultSet::from_result(result))
    }

    fn evaluate_unexplored(&self) -> Self::Bounds {
        Err(Obstacle::Unexplored)
    }

    fn combine_children<'a>(
        &self,
        player: u8,
        children: impl Iterator<Item = (Edge, &'a Self::Bounds)>,
    ) -> Self::Bounds {
        let (preference, mut results, mut floor) = (Preference::new(player, self.player_count), 0, 0);
        visit_values(children, |child: ResultSet| {
            results |= child.0;
            floor |= preference.encode_worst(child.0);
        })?;
        Ok(ResultSet(preference.remove_below_floor(results, floor)))
    }

    fn solve_component(
        &self,
        _: &Arena,
        nodes: &[NodeId],
        values: &mut [Self::Bounds],
        _: &dyn ProgressMonitor,
    ) {
        nodes.iter().for_each(|&node| values[node as usize] = Err(Obstacle::Cycle));
    }

    fn is_exact(&self, bounds: &Self::Bounds) -> bool {
        *bounds != Err(Obstacle::Unexplored)
    }

    fn get_packed_form(&self, rotation: TurnRotation) -> Option<PackedObjective<Self::Bounds>> {
        Some(super::pack_equilibria(self.player_count, rotation))
    }
}

/// The player who moves last under Li's podium rule: the last mover ranks first, the one before second, and so on,
/// whatever the `end` lines say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Podium {
    pub(crate) player_count: u8,
    pub(crate) rotation: TurnRotation,
}

impl Podium {
    /// Returns the last mover that `player` prefers among the bits of `last_movers`: the first from `player` on.
    #[inline]
    pub(super) fn choose_last_mover(self, player: u8, last_movers: u32) -> u8 {
        let ply_count = ((last_movers | last_movers << self.player_count) >> player).trailing_zeros();
        self.rotation.advance_turn(player, ply_count as u8)
    }
}

impl Objective for Podium {
    type Bounds = Result<u8, Obstacle>;

    fn evaluate_terminal(&self, _result: TerminalResult, player: u8) -> Self::Bounds {
        Ok(self.rotation.get_previous(player))
    }

    fn evaluate_unexplored(&self) -> Self::Bounds {
        Err(Obstacle::Unexplored)
    }

    fn combine_children<'a>(
        &self,
        player: u8,
        children: impl Iterator<Item = (Edge, &'a Self::Bounds)>,
    ) -> Self::Bounds {
        let mut last_movers = 0;
        visit_values(children, |last_mover: u8| last_movers |= 1 << last_mover)?;
        Ok(self.choose_last_mover(player, last_movers))
    }

    fn solve_component(
        &self,
        _: &Arena,
        nodes: &[NodeId],
        values: &mut [Self::Bounds],
        _: &dyn ProgressMonitor,
    ) {
        nodes.iter().for_each(|&node| values[node as usize] = Err(Obstacle::Cycle));
    }

    fn is_exact(&self, bounds: &Self::Bounds) -> bool {
        *bounds != Err(Obstacle::Unexplored)
    }

    fn get_packed_form(&self, _rotation: TurnRotation) -> Option<PackedObjective<Self::Bounds>> {
        Some(super::pack_podium(*self))
    }
}
