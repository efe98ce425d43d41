//! The bounds of one objective for each state of a [`StateSpace`].

use std::sync::Arc;

use gamespec_model::State;

use crate::valuation::{Decoder, EntryFormat};
use crate::{
    CompiledGame, Graph, NodeId, Objective, OutcomeCounts, ProgressMonitor, StateSpace, solve_arena,
};

pub struct SolutionTable<B> {
    space: Arc<StateSpace>,
    values: Values<B>,
    counts: Option<OutcomeCounts>,
}

enum Values<B> {
    /// Indexed by node id.
    Listed(Arc<Vec<B>>),
    /// The entries of the space itself.
    Packed(EntryFormat, Decoder<B>),
}

impl<B: Clone> SolutionTable<B> {
    /// `values` must be the result of [`solve_arena`] on the arena of `space`.
    pub fn from_values(
        objective: &impl Objective<Bounds = B>,
        space: Arc<StateSpace>,
        values: Arc<Vec<B>>,
    ) -> Self {
        let counts = objective.count_outcomes(&values[..space.state_count() as usize]);
        Self { space, values: Values::Listed(values), counts }
    }

    /// `space` must be packed in the form of `objective`.
    pub fn from_packed(
        game: &CompiledGame,
        objective: &impl Objective<Bounds = B>,
        space: Arc<StateSpace>,
    ) -> Self {
        let (format, counts) = space.packed.expect("`space` is packed");
        let decoder = game.get_packed_form(objective).expect("`objective` has a packed form").decoder;
        let counts = objective.count_outcomes(&[]).map(|_| counts);
        Self { space, values: Values::Packed(format, decoder), counts }
    }

    /// Solves the arena of `space`, if it has one, and drops it.
    pub(crate) fn solve_space(
        game: &CompiledGame,
        objective: &impl Objective<Bounds = B>,
        mut space: StateSpace,
        monitor: &dyn ProgressMonitor,
    ) -> Self {
        match space.arena.take().map(|arena| solve_arena(objective, &arena, |_| None, monitor)) {
            Some(values) => Self::from_values(objective, Arc::new(space), Arc::new(values)),
            None => Self::from_packed(game, objective, Arc::new(space)),
        }
    }

    /// Returns a table of the states of `graph` with the bounds of this table, or `None` if this one lacks a state.
    pub fn restrict_to(
        &self,
        objective: &impl Objective<Bounds = B>,
        graph: Graph,
        monitor: &dyn ProgressMonitor,
    ) -> Option<Self> {
        const POLL_INTERVAL_NODES: NodeId = 1 << 14;
        let copy_bounds = |node: NodeId| {
            if node.is_multiple_of(POLL_INTERVAL_NODES) {
                monitor.poll();
            }
            self.get_bounds(&graph.get_state(node))
        };
        let values = (0..graph.count_states() as NodeId).map(copy_bounds).collect::<Option<_>>()?;
        let mut space = StateSpace::from(graph);
        space.arena = None;
        Some(Self::from_values(objective, Arc::new(space), Arc::new(values)))
    }

    pub fn space(&self) -> &StateSpace {
        &self.space
    }

    /// Returns `None` if the objective has no outcomes.
    pub fn counts(&self) -> Option<OutcomeCounts> {
        self.counts
    }

    /// Returns whether its search finished, so that it holds every state that its states reach.
    pub fn is_complete(&self) -> bool {
        self.space.truncation().is_none()
    }

    pub fn count_bytes(&self) -> usize {
        self.space.count_bytes()
            + if let Values::Listed(values) = &self.values { size_of_val(&values[..]) } else { 0 }
    }

    /// Returns `None` if `state` is not in the table.
    #[inline]
    pub fn get_bounds(&self, state: &State) -> Option<B> {
        let entry = self.space.store.get_entry(state)?;
        Some(match &self.values {
            Values::Listed(values) => values[entry as usize].clone(),
            Values::Packed(format, decode) => decode(format.normalize_entry(entry), state.turn),
        })
    }
}
