//! Lowers reads of cells, and the conversions between stored numbers and values.

use gamespec_model::Domain;
use itertools::Itertools;

use super::symbolic_value::{SymbolicValue, Write};
use super::{Encoding, Lowered, Lowerer, Obstacle};
use crate::{BinaryOpcode, FALSE, Id, Interval, Layout, ZERO};

/// The greatest span of a set's members for which a table maps them to indices.
const MAX_TABLE_SPAN: u64 = 1 << 16;

impl Lowerer<'_> {
    /// Returns the stored number at `offset` of `field` after `writes`.
    pub(super) fn read_stored(&mut self, field: usize, writes: &[Write], offset: Id) -> Lowered<Id> {
        let original = self.read_original(field, offset)?;
        self.apply_writes(original, writes, offset)
    }

    /// Returns the stored number at `offset` after `writes`, given that it was `stored` before them.
    pub(super) fn apply_writes(&mut self, mut stored: Id, writes: &[Write], offset: Id) -> Lowered<Id> {
        self.consume_budget(writes.len() / 4)?;
        for write in writes {
            let same = self.dag.build_equal(write.offset, offset);
            let hit = self.dag.build_and(write.when, same);
            stored = self.dag.build_select(hit, write.stored, stored);
        }
        Ok(stored)
    }

    /// Returns the cell index of `offset` within `field`.
    pub(super) fn build_cell_index(&mut self, field: usize, offset: Id) -> Id {
        let cells = &self.rules.state_schema.fields[field].cells;
        let offset = self.dag.assume_range(offset, Interval::new(0, cells.len() as i64 - 1));
        self.dag.add_constant(offset, cells.start as i64)
    }

    fn read_original(&mut self, field: usize, offset: Id) -> Lowered<Id> {
        let cell = self.build_cell_index(field, offset);
        match (self.dag.as_constant(cell), self.encoding) {
            (Some(cell), _) => Ok(self.read_cell(cell as usize)),
            (None, Encoding::Packed(layout)) => Ok(self.read_packed_cell(layout, cell)),
            (None, _) => self
                .select_item(cell, |this, cell| Ok(SymbolicValue::Scalar(this.read_cell(cell))))?
                .as_scalar(),
        }
    }

    pub(super) fn read_cell(&mut self, cell: usize) -> Id {
        let Encoding::Packed(layout) = self.encoding else {
            return self.dag.build_input(cell, self.ranges[cell]);
        };
        let slot = layout.cells[cell];
        let word = self.dag.build_input(slot.word, Interval::ALL);
        let bits = self.dag.extract_bits(word, slot.shift, slot.mask(), slot.high.abs_diff(slot.low));
        self.dag.add_constant(bits, slot.low)
    }

    /// Reads the cell with the variable index `cell`. All cells of a field have the same width and range.
    fn read_packed_cell(&mut self, layout: &Layout, cell: Id) -> Id {
        let Interval { low, high } = self.dag.get_interval(cell);
        let first = layout.cells[low as usize];
        let mut word = self.dag.build_input(first.word, Interval::ALL);
        for item_index in (low + 1..=high).filter(|&item_index| {
            layout.cells[item_index as usize].word != layout.cells[item_index as usize - 1].word
        }) {
            let (later, item_index) = (
                self.dag.build_input(layout.cells[item_index as usize].word, Interval::ALL),
                self.dag.build_constant(item_index),
            );
            let earlier = self.dag.build_less(cell, item_index);
            word = self.dag.build_select(earlier, word, later);
        }
        let shift = self.dag.build_lookup(cell, &|cell| layout.cells[cell as usize].shift.into());
        let shifted = self.dag.build_binary(BinaryOpcode::UnsignedShr, word, shift);
        let bits = self.dag.extract_bits(shifted, 0, first.mask(), first.high.abs_diff(first.low));
        self.dag.add_constant(bits, first.low)
    }

    pub(super) fn decode(&mut self, field: usize, stored: Id) -> Lowered<SymbolicValue> {
        let Domain::Set(values) = &self.rules.state_schema.fields[field].domain else {
            self.exclude_symbol_range(stored, stored);
            return Ok(SymbolicValue::Scalar(stored));
        };
        self.consume_budget(values.len() / 16)?;
        let index = self.dag.assume_range(stored, Interval::new(0, values.len() as i64 - 1));
        let numbers = values
            .iter()
            .map(|value| self.encode_scalar(value))
            .collect::<Option<Vec<_>>>()
            .ok_or(Obstacle::Unsupported)?;
        Ok(SymbolicValue::Scalar(self.dag.build_lookup(index, &|item_index| numbers[item_index as usize])))
    }

    /// Returns the stored number for `value`. Falls back if a set lacks it. A range is checked when the move is
    /// complete.
    pub(super) fn encode(&mut self, field: usize, value: &SymbolicValue) -> Lowered<Id> {
        let Domain::Set(values) = &self.rules.state_schema.fields[field].domain else {
            return value.as_scalar();
        };
        self.consume_budget(values.len() / 16)?;
        let indices: Option<rustc_hash::FxHashMap<i64, i64>> = values
            .iter()
            .zip(0..)
            .map(|(member, index)| Some((self.encode_scalar(member)?, index)))
            .collect();
        if let Some(indices) = indices
            && let Some((&low, &high)) = indices.keys().minmax().into_option()
            && Interval::new(low, high).len() <= MAX_TABLE_SPAN
        {
            let number = self.require_within(value.as_scalar()?, Interval::new(low, high));
            let index = self.dag.build_lookup(number, &|number| indices.get(&number).copied().unwrap_or(-1));
            return Ok(self.require_within(index, Interval::new(0, values.len() as i64 - 1)));
        }
        let (mut index, mut found) = (ZERO, FALSE);
        for (member, item_index) in values.iter().zip(0..) {
            let (member, item_index) = (self.lower_constant(member)?, self.dag.build_constant(item_index));
            let same = self.lower_equal(value, &member)?;
            (index, found) = (self.dag.build_select(same, item_index, index), self.dag.build_or(found, same));
        }
        let missing = self.dag.build_not(found);
        self.fall_back_if(missing);
        Ok(index)
    }
}
