//! The states that play reaches from some roots.

use std::ops::ControlFlow;

use gamespec_engine::{CoverageEvent, OutcomeCounts, SolutionTable, Truncation};
use gamespec_model::State;

/// The states of one game that some roots reach. If moves split a position, they are its parts.
pub trait ReachableSet: Send + Sync {
    fn count_states(&self) -> u64;

    /// Returns the state at `index` in a fixed order.
    fn get_state(&self, index: u64) -> State;

    /// Visits the states in any order, which may be faster than `get_state`.
    fn for_each(&self, visit: &mut dyn FnMut(&State)) {
        (0..self.count_states()).for_each(|index| visit(&self.get_state(index)));
    }

    /// Ignores `state.turn` in an impartial game.
    fn contains(&self, state: &State) -> bool;

    /// Returns the limit that stopped the search, if one did.
    fn truncation(&self) -> Option<&Truncation>;

    /// Returns the least and the greatest value of each cell.
    fn get_extent(&self) -> &[(i64, i64)];

    /// Returns whether `event` occurs in some state.
    fn has_event(&self, event: CoverageEvent) -> bool;

    /// Returns `None` unless the game has two players.
    fn get_outcome_counts(&self) -> Option<OutcomeCounts>;
}

impl<B: Clone + Send + Sync> ReachableSet for SolutionTable<B> {
    fn count_states(&self) -> u64 {
        self.space().state_count()
    }

    fn get_state(&self, index: u64) -> State {
        self.space().get_state(index)
    }

    fn for_each(&self, visit: &mut dyn FnMut(&State)) {
        self.space().for_each(|state| {
            visit(state);
            ControlFlow::Continue(())
        });
    }

    fn contains(&self, state: &State) -> bool {
        self.space().contains(state)
    }

    fn truncation(&self) -> Option<&Truncation> {
        self.space().truncation()
    }

    fn get_extent(&self) -> &[(i64, i64)] {
        self.space().get_extent()
    }

    fn has_event(&self, event: CoverageEvent) -> bool {
        self.space().coverage().has(event)
    }

    fn get_outcome_counts(&self) -> Option<OutcomeCounts> {
        self.counts()
    }
}
