//! The set of states that some roots reach, in whichever representation the solver produced.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use gamespec_ir::Layout;
use gamespec_model::State;

use crate::key_width::KeyWidth;
use crate::state_index::StateIndex;
use crate::valuation::{EntryFormat, Valuation};
use crate::{Arena, Graph, NodeId, OutcomeCounts, RuleCoverage, Truncation};

/// A map from states to 32-bit entries.
pub(crate) trait ValueStore: Send + Sync {
    fn get_entry(&self, state: &State) -> Option<u32>;

    /// Visits the states in any order.
    fn for_each(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>);

    /// Visits the states in the order that is cheapest to sort.
    fn for_each_in_order(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        self.for_each(visit);
    }

    /// Returns a layout that holds every state.
    fn get_layout(&self) -> &Layout;

    fn count_bytes(&self) -> usize;
}

/// The entry of a state is its node id.
impl ValueStore for StateIndex {
    fn get_entry(&self, state: &State) -> Option<u32> {
        self.find_node(state)
    }

    fn for_each(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        let _ = (0..self.len() as NodeId).try_for_each(|node| visit(&self.get_state(node)));
    }

    fn get_layout(&self) -> &Layout {
        &self.layout
    }

    fn count_bytes(&self) -> usize {
        self.count_bytes()
    }
}

/// States with either the packed values from a specialized solver, or the edges from the general search.
pub struct StateSpace {
    pub(crate) store: Box<dyn ValueStore>,
    /// `None` if the entries of `store` are node ids.
    pub(crate) packed: Option<(EntryFormat, OutcomeCounts)>,
    pub(crate) arena: Option<Arena>,
    state_count: u64,
    coverage: RuleCoverage,
    truncation: Option<Truncation>,
    sorted_keys: OnceLock<Vec<u64>>,
    extent: OnceLock<Vec<(i64, i64)>>,
}

impl From<Graph> for StateSpace {
    fn from(Graph { index, arena, coverage, truncation }: Graph) -> Self {
        Self { arena: Some(arena), truncation, ..Self::new(index.len() as u64, Box::new(index), coverage) }
    }
}

impl StateSpace {
    fn new(state_count: u64, store: Box<dyn ValueStore>, coverage: RuleCoverage) -> Self {
        let (sorted_keys, extent) = Default::default();
        Self {
            store,
            packed: None,
            arena: None,
            state_count,
            coverage,
            truncation: None,
            sorted_keys,
            extent,
        }
    }

    pub(crate) fn from_packed(
        store: impl ValueStore + 'static,
        valuation: Valuation<'_>,
        counts: OutcomeCounts,
        coverage: RuleCoverage,
    ) -> Self {
        let packed = Some((valuation.get_entry_format(), counts));
        Self { packed, ..Self::new(counts.get_total(), Box::new(store), coverage) }
    }

    /// Returns whether a specialized solver produced it. It then has no truncation and no arena.
    pub fn is_packed(&self) -> bool {
        self.packed.is_some()
    }

    /// Returns `None` if the space is packed, or belongs to a table that has dropped its edges.
    pub fn arena(&self) -> Option<&Arena> {
        self.arena.as_ref()
    }

    pub fn state_count(&self) -> u64 {
        self.state_count
    }

    pub fn coverage(&self) -> &RuleCoverage {
        &self.coverage
    }

    /// Returns `None` if the search finished. A game given as a graph may still have undeclared positions.
    pub fn truncation(&self) -> Option<&Truncation> {
        self.truncation.as_ref()
    }

    /// Returns the memory of the states and edges, which does not change.
    pub fn count_bytes(&self) -> usize {
        self.store.count_bytes() + self.arena.as_ref().map_or(0, Arena::count_bytes)
    }

    /// Returns the memory that [`get_state`](Self::get_state) has added.
    pub fn count_sorted_bytes(&self) -> usize {
        self.sorted_keys.get().map_or(0, |keys| size_of_val(&keys[..]))
    }

    pub fn contains(&self, state: &State) -> bool {
        self.store.get_entry(state).is_some()
    }

    /// Returns the state at `index` in the order of [`State`]. The first call sorts the states.
    pub fn get_state(&self, index: u64) -> State {
        let (layout, keys) = (self.store.get_layout(), self.sorted_keys.get_or_init(|| self.sort_keys()));
        layout.unpack(layout.word_count.get_key(keys, index as usize))
    }

    /// Visits the states in an unspecified order, without sorting them.
    pub fn for_each(&self, mut visit: impl FnMut(&State) -> ControlFlow<()>) {
        self.store.for_each(&mut visit);
    }

    /// Returns the least and the greatest value of each cell. The first call may visit every state.
    pub fn get_extent(&self) -> &[(i64, i64)] {
        self.extent.get_or_init(|| {
            let slots = &self.store.get_layout().cells;
            let mut extent = vec![(i64::MAX, i64::MIN); slots.len()];
            self.for_each(|state| {
                let mut has_grown = false;
                for ((low, high), &value) in extent.iter_mut().zip(&state.cells) {
                    has_grown |= value < *low || value > *high;
                    (*low, *high) = (value.min(*low), value.max(*high));
                }
                let fills_layout = has_grown
                    && extent.iter().zip(slots).all(|(found, slot)| *found == (slot.low, slot.high));
                if fills_layout { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            extent
        })
    }

    fn sort_keys(&self) -> Vec<u64> {
        let layout = self.store.get_layout();
        let mut keys = Vec::with_capacity(self.state_count as usize * layout.word_count);
        self.store.for_each_in_order(&mut |state| {
            layout.pack(state, &mut keys);
            ControlFlow::Continue(())
        });
        if layout.word_count == 1 {
            keys.sort_unstable();
            return keys;
        }
        let mut wide_keys: Vec<&[u64]> = keys.chunks(layout.word_count).collect();
        wide_keys.sort_unstable();
        wide_keys.concat()
    }
}
