//! The objectives of a game of three or more players, and their packed forms.
//!
//! The values name players absolutely, so they do not depend on the turn order. A packed form is a fold that sees only
//! the union of the children's bit sets. So each set is encoded for the player who moves *to* its position, which
//! requires a fixed rotation of turns.

mod distance;
mod forcing;
mod induction;

use gamespec_engine::{BitsetFold, PackedForm, PackedObjective};
use gamespec_model::{TerminalResult, TurnRotation, limits};

pub(crate) use self::distance::{DistanceBounds, GoalDistance};
pub(crate) use self::forcing::{Forcing, Goal, GoalBounds, Side};
use self::induction::Preference;
pub(crate) use self::induction::{Equilibria, Obstacle, Podium};
use crate::players::ResultSet;

/// With more players, the guarantees and the equilibria do not fit 31 bits together.
pub(crate) const MAX_PLAYERS_IN_SUMMARY: u8 = 7;

/// For each turn, a value for its player and one for the previous player.
type TurnTable<T> = [(T, T); limits::MAX_PLAYERS];

fn build_turn_table<T>(rotation: TurnRotation, get_value: impl Fn(u8) -> T) -> TurnTable<T> {
    std::array::from_fn(|turn| (get_value(turn as u8), get_value(rotation.get_previous(turn as u8))))
}

/// The forceable goals, with those complemented that the previous player resists.
#[derive(Clone, Copy)]
struct GoalFold {
    forcing: Forcing,
    resisted: TurnTable<u32>,
}

impl GoalFold {
    fn new(forcing: Forcing, rotation: TurnRotation) -> Self {
        Self {
            forcing,
            resisted: build_turn_table(rotation, |player| forcing.get_resisted_goals(player).into()),
        }
    }
}

impl BitsetFold for GoalFold {
    fn bit_count(&self) -> u32 {
        2 * u32::from(self.forcing.player_count)
    }

    fn encode_terminal(&self, result: TerminalResult, player: u8) -> u32 {
        u32::from(self.forcing.get_reached_goals(result)) ^ self.resisted[usize::from(player)].1
    }

    /// Ignores the bits of `union` above its own.
    #[inline]
    fn combine_union(&self, player: u8, union: u32) -> u32 {
        let (own, previous) = self.resisted[usize::from(player)];
        union & u32::from(self.forcing.get_all_goals()) ^ own ^ previous
    }
}

/// The results of the equilibria, and above them their worst outcome for the previous player.
struct EquilibriaFold {
    result_count: u32,
    preferences: TurnTable<Preference>,
}

impl EquilibriaFold {
    fn new(player_count: u8, rotation: TurnRotation) -> Self {
        let preferences = build_turn_table(rotation, |player| Preference::new(player, player_count));
        Self { result_count: ResultSet::from_count(player_count).0.count_ones(), preferences }
    }

    #[inline]
    fn encode_results(&self, results: u32, player: u8) -> u32 {
        results | self.preferences[usize::from(player)].1.encode_worst(results) << self.result_count
    }
}

impl BitsetFold for EquilibriaFold {
    fn bit_count(&self) -> u32 {
        self.result_count + 2
    }

    fn encode_terminal(&self, result: TerminalResult, player: u8) -> u32 {
        self.encode_results(ResultSet::from_result(result).0, player)
    }

    #[inline]
    fn combine_union(&self, player: u8, union: u32) -> u32 {
        let (results, floor) = (union & ((1 << self.result_count) - 1), union >> self.result_count);
        self.encode_results(
            self.preferences[usize::from(player)].0.remove_below_floor(results, floor),
            player,
        )
    }
}

/// The guarantees in the low bits and the equilibria above them, which is all that a report needs. For three players
/// it has 15 bits.
struct SummaryFold(GoalFold, EquilibriaFold);

impl SummaryFold {
    fn try_new(player_count: u8, rotation: TurnRotation) -> Option<Self> {
        let goals = GoalFold::new(Forcing { side: Side::EachAlone, player_count }, rotation);
        (player_count <= MAX_PLAYERS_IN_SUMMARY)
            .then(|| Self(goals, EquilibriaFold::new(player_count, rotation)))
    }
}

impl BitsetFold for SummaryFold {
    fn bit_count(&self) -> u32 {
        self.0.bit_count() + self.1.bit_count()
    }

    fn encode_terminal(&self, result: TerminalResult, player: u8) -> u32 {
        self.0.encode_terminal(result, player) | self.1.encode_terminal(result, player) << self.0.bit_count()
    }

    fn combine_union(&self, player: u8, union: u32) -> u32 {
        let shift = self.0.bit_count();
        self.0.combine_union(player, union) | self.1.combine_union(player, union >> shift) << shift
    }
}

/// One bit, for the last mover.
impl BitsetFold for Podium {
    fn bit_count(&self) -> u32 {
        self.player_count.into()
    }

    fn encode_terminal(&self, _result: TerminalResult, player: u8) -> u32 {
        1 << self.rotation.get_previous(player)
    }

    fn combine_union(&self, player: u8, union: u32) -> u32 {
        1 << self.choose_last_mover(player, union)
    }
}

fn pack_forcing(forcing: Forcing, rotation: TurnRotation) -> PackedObjective<GoalBounds> {
    let goals = GoalFold::new(forcing, rotation);
    let fold: Box<dyn BitsetFold> = match SummaryFold::try_new(forcing.player_count, rotation) {
        Some(summary) if forcing.side == Side::EachAlone => Box::new(summary),
        _ => Box::new(goals),
    };
    let decode = move |set: u32, player: u8| {
        GoalBounds::from_goals((set ^ goals.resisted[usize::from(player)].1) as u16 & forcing.get_all_goals())
    };
    PackedObjective { form: PackedForm::Bitset(fold), decoder: Box::new(decode) }
}

fn pack_equilibria(player_count: u8, rotation: TurnRotation) -> PackedObjective<Result<ResultSet, Obstacle>> {
    let (shift, fold): (_, Box<dyn BitsetFold>) = match SummaryFold::try_new(player_count, rotation) {
        Some(summary) => (summary.0.bit_count(), Box::new(summary)),
        None => (0, Box::new(EquilibriaFold::new(player_count, rotation))),
    };
    let decode = move |set: u32, _| Ok(ResultSet(set >> shift & ResultSet::from_count(player_count).0));
    PackedObjective { form: PackedForm::Bitset(fold), decoder: Box::new(decode) }
}

fn pack_podium(podium: Podium) -> PackedObjective<Result<u8, Obstacle>> {
    let decode = |set: u32, _| Ok(set.trailing_zeros() as u8);
    PackedObjective { form: PackedForm::Bitset(Box::new(podium)), decoder: Box::new(decode) }
}
