//! Assigns a bit to each offset by which a move may change the dense index.

use gamespec_ir::{Dag, Emit, Id, Interval, Op, Stmt, ZERO};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// With more offsets, an entry would be no smaller than a list of edges.
const MAX_OFFSET_COUNT: usize = 250;
/// The most combinations of values on which the offset of one move may depend.
const MAX_CASE_COUNT: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MoveOffset {
    pub(super) delta: i64,
    pub(super) rule: usize,
}

/// The offsets of one turn.
pub(super) struct Numbering<'a> {
    pub(super) dag: &'a mut Dag,
    /// The input of the program that holds the dense index.
    pub(super) index_input: usize,
    /// The bit of the first offset.
    pub(super) first_bit: usize,
    pub(super) offsets: IndexSet<MoveOffset, FxBuildHasher>,
}

impl Numbering<'_> {
    /// Makes each move emit the bit of its offset. Returns `None` if there may be too many offsets.
    pub(super) fn rewrite_statements(&mut self, statements: &mut [Stmt]) -> Option<()> {
        statements.iter_mut().try_for_each(|statement| match statement {
            Stmt::Emit(emit) => self.assign_bits(emit).map(|bit_index| emit.key = vec![bit_index]),
            Stmt::If(_, body) => self.rewrite_statements(body),
            Stmt::Loop(looped) => self.rewrite_statements(&mut looped.body),
            _ => Some(()),
        })
    }

    fn assign_bits(&mut self, emit: &Emit) -> Option<Id> {
        let form = self.dag.get_linear_form(emit.key[0]);
        let index = form
            .terms
            .iter()
            .find(|&&(term, weight)| *self.dag.get_op(term) == Op::Input(self.index_input) && weight == 1)?;
        let (mut case, mut deltas) = (ZERO, vec![form.constant]);
        for &(term, weight) in form.terms.iter().filter(|&term| term != index) {
            let range = self.dag.get_interval(term);
            (range.len().saturating_mul(deltas.len() as u64) <= MAX_CASE_COUNT).then_some(())?;
            let digit = self.dag.add_constant(term, range.low.checked_neg()?);
            case = self.dag.add_multiple(case, deltas.len() as i64, digit);
            let add_term =
                |value: i64| deltas.iter().map(move |delta| delta.wrapping_add(weight.wrapping_mul(value)));
            deltas = (range.low..=range.high).flat_map(add_term).collect();
        }
        let bit_indices: Vec<usize> = deltas
            .into_iter()
            .map(|delta| self.offsets.insert_full(MoveOffset { delta, rule: emit.rule }).0)
            .collect();
        (self.offsets.len() <= MAX_OFFSET_COUNT).then_some(())?;
        let case = self.dag.assume_range(case, Interval::new(0, bit_indices.len() as i64 - 1));
        Some(self.dag.build_lookup(case, &|case| (self.first_bit + bit_indices[case as usize]) as i64))
    }
}
