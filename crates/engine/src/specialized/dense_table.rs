//! Packed values in a dense table.

use std::ops::ControlFlow;

use gamespec_ir::{DenseIndex, Interval, Layout};
use gamespec_jit::{Entry, SPAN};
use gamespec_model::{State, StateSchema};

use crate::state_space::ValueStore;

const PAGE_BYTES: usize = 4096;

pub(super) struct DenseTable<T> {
    dense_index: DenseIndex,
    layout: Layout,
    /// 0 for an unreachable state.
    entries: Vec<T>,
    /// For each span, whether it holds a reachable state. The pages of other spans may not be committed.
    touched: Vec<bool>,
    byte_count: usize,
}

impl<T> DenseTable<T> {
    pub(super) fn new(
        schema: &StateSchema,
        dense_index: &DenseIndex,
        entries: Vec<T>,
        touched: Vec<bool>,
    ) -> Self {
        let ranges = dense_index.list_ranges();
        let hulls = schema
            .fields
            .iter()
            .filter_map(|field| ranges[field.cells.clone()].iter().copied().reduce(Interval::hull));
        let layout = Layout::new(schema, &hulls.map(|hull| (hull.low, hull.high)).collect::<Vec<_>>(), 0);
        let pages = touched.chunks(PAGE_BYTES / SPAN / size_of::<T>()).filter(|spans| spans.contains(&true));
        Self {
            dense_index: dense_index.clone(),
            layout,
            entries,
            byte_count: touched.len() + PAGE_BYTES * pages.count(),
            touched,
        }
    }

    /// Counts all pages as committed, for a solver that writes every entry.
    pub(super) fn mark_resident(self) -> Self {
        Self { byte_count: self.touched.len() + size_of_val(&self.entries[..]), ..self }
    }
}

impl<T: Entry> ValueStore for DenseTable<T> {
    fn get_entry(&self, state: &State) -> Option<u32> {
        let entry: u32 = self.entries[self.dense_index.get_index(state)?].into();
        (entry != 0).then_some(entry)
    }

    /// Visits the spans in bit-reversed order, so that a search for some value of a cell ends early.
    fn for_each(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        let span_count = self.touched.len();
        let bit_count = span_count.next_power_of_two().trailing_zeros();
        let bit_reversed = (0..1usize << bit_count)
            .map(|span| span.reverse_bits().checked_shr(usize::BITS - bit_count).unwrap_or(0));
        let _ =
            bit_reversed.filter(|&span| span < span_count).try_for_each(|span| self.visit_span(span, visit));
    }

    fn for_each_in_order(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        let _ = (0..self.touched.len()).try_for_each(|span| self.visit_span(span, visit));
    }

    fn get_layout(&self) -> &Layout {
        &self.layout
    }

    fn count_bytes(&self) -> usize {
        self.byte_count
    }
}

impl<T: Entry> DenseTable<T> {
    fn visit_span(&self, span: usize, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) -> ControlFlow<()> {
        let entries = &self.entries[span * SPAN..self.entries.len().min((span + 1) * SPAN)];
        if self.touched[span] {
            let mut state = self.dense_index.get_state(span * SPAN);
            for &entry in entries {
                if entry != T::default() {
                    visit(&state)?;
                }
                self.dense_index.advance(&mut state);
            }
        }
        ControlFlow::Continue(())
    }
}
