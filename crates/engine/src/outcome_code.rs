//! The value that [`PackedForm::Outcome`] encodes: win, loss or draw with a distance, as a code that is greater the
//! better it is for the player to move.

use std::cmp::Ordering;

use gamespec_model::{Label, TerminalResult, TurnRotation};

use crate::valuation::FULL_ENCODING;
use crate::{
    Arena, AttractorSolver, Edge, GoalCondition, NodeId, NodeStatus, Objective, Outcome, OutcomeCounts,
    PackedForm, PackedObjective, ProgressMonitor,
};

const DRAW: u32 = FULL_ENCODING.encode_draw();

#[inline]
fn decode_win(code: u32) -> Option<u32> {
    (code > DRAW).then(|| FULL_ENCODING.encode_win(0) - code)
}

#[inline]
fn decode_loss(code: u32) -> Option<u32> {
    (code < DRAW).then(|| code - FULL_ENCODING.encode_loss(0))
}

fn decode_plies(code: u32) -> Option<u64> {
    decode_win(code).or(decode_loss(code)).map(u64::from)
}

/// The worst and the best result that a position may have for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutcomeBounds {
    low: u32,
    high: u32,
}

impl OutcomeBounds {
    pub const UNKNOWN: Self = Self { low: FULL_ENCODING.encode_loss(0), high: FULL_ENCODING.encode_win(0) };

    fn from_code(code: u32) -> Self {
        Self { low: code, high: code }
    }

    /// Returns the results in which the player to move wins, or loses, in at most `max_plies`.
    pub fn from_max_plies(is_win: bool, max_plies: u32) -> Self {
        match is_win {
            true => Self { low: FULL_ENCODING.encode_win(max_plies), ..Self::UNKNOWN },
            false => Self { high: FULL_ENCODING.encode_loss(max_plies), ..Self::UNKNOWN },
        }
    }

    /// Returns the results that [`from_max_plies`](Self::from_max_plies) excludes.
    pub fn excluding_max_plies(is_win: bool, max_plies: u32) -> Self {
        match is_win {
            true => Self { high: FULL_ENCODING.encode_win(max_plies + 1), ..Self::UNKNOWN },
            false => Self { low: FULL_ENCODING.encode_loss(max_plies + 1), ..Self::UNKNOWN },
        }
    }

    /// Returns the results that have `label`.
    #[inline]
    fn from_label(label: Label) -> Self {
        let (Label::Win(round) | Label::Loss(round)) = label else { return Self::from_code(DRAW) };
        let clamp = |plies: u64| plies.min(FULL_ENCODING.get_max_plies().into()) as u32;
        let last_ply = round.map(|round| round.saturating_mul(2));
        let min_plies = last_ply.map_or(0, |last_ply| clamp(last_ply.saturating_sub(1)));
        let max_plies = clamp(last_ply.unwrap_or(u64::MAX));
        let win =
            Self { low: FULL_ENCODING.encode_win(max_plies), high: FULL_ENCODING.encode_win(min_plies) };
        if matches!(label, Label::Win(_)) { win } else { win.swap_sides() }
    }

    /// Returns the bounds of the same position for the other player.
    #[inline]
    fn swap_sides(self) -> Self {
        Self { low: 2 * DRAW - self.high, high: 2 * DRAW - self.low }
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    pub fn get_outcome(self) -> Option<Outcome> {
        match (self.low.cmp(&DRAW), self.high.cmp(&DRAW)) {
            (Ordering::Greater, _) => Some(Outcome::Win),
            (_, Ordering::Less) => Some(Outcome::Loss),
            (Ordering::Equal, Ordering::Equal) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Returns `None` if the bounds are not exact, or for a draw.
    pub fn get_plies(self) -> Option<u64> {
        decode_plies(self.low).filter(|_| self.is_exact())
    }

    /// Returns the most plies that the winner may need, if there is known to be a winner.
    pub fn get_max_plies(self) -> Option<u64> {
        decode_win(self.low).or(decode_loss(self.high)).map(u64::from)
    }

    /// Returns `None` unless both the outcome and the round are proved.
    pub fn get_label(self) -> Option<Label> {
        let label = match self.get_outcome()? {
            Outcome::Win => Label::from_win_plies(decode_plies(self.low)?),
            Outcome::Loss => Label::from_loss_plies(decode_plies(self.low)?),
            Outcome::Draw => Label::Draw,
        };
        (self.matches_label(label) == Some(true)).then_some(label)
    }

    /// May return `Some(false)` while the outcome is unknown.
    #[inline]
    pub fn matches_label(self, label: Label) -> Option<bool> {
        self.is_within(Self::from_label(label))
    }

    /// Returns whether the true result is within `other`, or `None` if these bounds do not decide that.
    #[inline]
    pub fn is_within(self, other: Self) -> Option<bool> {
        if self.high < other.low || other.high < self.low {
            return Some(false);
        }
        (other.low <= self.low && self.high <= other.high).then_some(true)
    }
}

/// The result of a game of two players, in which the winner minimizes the number of plies and the loser maximizes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutcomeObjective;

impl Objective for OutcomeObjective {
    type Bounds = OutcomeBounds;
    const SOLVES_WHOLE_ARENA: bool = true;

    #[inline]
    fn evaluate_terminal(&self, result: TerminalResult, player: u8) -> OutcomeBounds {
        OutcomeBounds::from_code(FULL_ENCODING.encode_terminal(result, player))
    }

    #[inline]
    fn evaluate_unexplored(&self) -> OutcomeBounds {
        OutcomeBounds::UNKNOWN
    }

    #[inline]
    fn combine_children<'a>(
        &self,
        _player: u8,
        children: impl Iterator<Item = (Edge, &'a OutcomeBounds)>,
    ) -> OutcomeBounds {
        // The least bounds among the children, for the opponent of the player to move.
        let (mut low, mut high) = (u32::MAX, u32::MAX);
        for (edge, &child) in children {
            let child = if edge.keeps_turn { child.swap_sides() } else { child };
            (low, high) = (low.min(child.low), high.min(child.high));
        }
        OutcomeBounds { low: FULL_ENCODING.encode_parent(high), high: FULL_ENCODING.encode_parent(low) }
    }

    /// The first run finds the wins and losses that are certain, at their greatest distance. If some leaf is not
    /// exact, a second run finds those that are possible, at their least distance.
    fn solve_component(
        &self,
        arena: &Arena,
        nodes: &[NodeId],
        values: &mut [OutcomeBounds],
        monitor: &dyn ProgressMonitor,
    ) {
        let solver = AttractorSolver::new(arena, monitor);
        let is_leaf = |node: NodeId| arena.get_status(node) != NodeStatus::NonTerminal;
        let is_complete = nodes.iter().all(|&node| !is_leaf(node) || values[node as usize].is_exact());
        for is_optimistic in [false, true].into_iter().take(if is_complete { 1 } else { 2 }) {
            let distances = solver.compute_distances(|node| {
                if !is_leaf(node) {
                    return [GoalCondition::AnyChild, GoalCondition::AllChildren];
                }
                let OutcomeBounds { low, high } = values[node as usize];
                let (win_code, loss_code) = if is_optimistic { (high, low) } else { (low, high) };
                [decode_win(win_code), decode_loss(loss_code)].map(GoalCondition::Given)
            });
            for &node in nodes.iter().filter(|&&node| !is_leaf(node)) {
                let ([win, loss], bounds) = (distances[node as usize], &mut values[node as usize]);
                let win = win.get_plies().map(|plies| FULL_ENCODING.encode_win(plies));
                let loss = loss.get_plies().map(|plies| FULL_ENCODING.encode_loss(plies));
                *bounds = match is_optimistic {
                    false => OutcomeBounds::from_code(win.or(loss).unwrap_or(DRAW)),
                    true => OutcomeBounds {
                        low: if bounds.low > DRAW { bounds.low } else { loss.unwrap_or(DRAW) },
                        high: if bounds.high < DRAW { bounds.high } else { win.unwrap_or(DRAW) },
                    },
                };
            }
        }
    }

    #[inline]
    fn is_exact(&self, bounds: &OutcomeBounds) -> bool {
        bounds.is_exact()
    }

    #[inline]
    fn intersect_bounds(&self, old: &OutcomeBounds, new: &OutcomeBounds) -> OutcomeBounds {
        OutcomeBounds { low: old.low.max(new.low), high: old.high.min(new.high) }
    }

    fn count_outcomes(&self, values: &[OutcomeBounds]) -> Option<OutcomeCounts> {
        Some(values.iter().map(|bounds| bounds.get_outcome()).collect())
    }

    fn get_packed_form(&self, _rotation: TurnRotation) -> Option<PackedObjective<OutcomeBounds>> {
        Some(PackedObjective {
            form: PackedForm::Outcome,
            decoder: Box::new(|code, _| OutcomeBounds::from_code(code)),
        })
    }
}
