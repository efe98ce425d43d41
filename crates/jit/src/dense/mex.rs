//! Generates [`Pass::Mex`](super::Pass::Mex).

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use gamespec_ir::{Emit, StridedMove};

use super::entry_loop::Visitor;
use super::{AnyKernelArguments, Entries, load_argument};
use crate::{Entry, ExitReason, Generator, Sink};

/// A value is in the set of the current position if its item of `KernelArguments::mex_stamps` equals `stamp`.
pub(super) struct MexSink<'a, T> {
    entries: &'a mut Entries<T>,
    stamps: Value,
    capacity: Value,
    /// The index of the current entry plus 1.
    stamp: Value,
}

impl<'a, T: Entry> MexSink<'a, T> {
    /// The top bit of an entry, which is set in every value.
    const MARKER: i64 = 1 << (8 * size_of::<T>() - 1);

    pub(super) fn new(generator: &mut Generator<'_>, entries: &'a mut Entries<T>) -> Self {
        let stamps = load_argument(generator, offset_of!(AnyKernelArguments, mex_stamps));
        let capacity = load_argument(generator, offset_of!(AnyKernelArguments, mex_capacity));
        Self { entries, stamps, capacity, stamp: generator.emit_int(0) }
    }

    /// Inserts the xor of the values at `indices`, which must be within the table.
    fn insert_sum(&self, generator: &mut Generator<'_>, indices: &[Value]) {
        let mut sum = generator.emit_int(0);
        for &index in indices {
            let entry = generator.load(T::TYPE, self.entries.table, index);
            sum = generator.builder.ins().bxor(sum, entry);
        }
        let sum = generator.builder.ins().band_imm_s(sum, Self::MARKER - 1);
        let slot = generator.builder.ins().umin(sum, self.capacity);
        generator.store(types::I32, self.stamps, slot, self.stamp);
    }
}

impl<T: Entry> Visitor for MexSink<'_, T> {
    const DIRECTION: i64 = -1;

    fn begin_entry(&mut self, generator: &mut Generator<'_>, next: Block) {
        self.entries.skip_unless_open(generator, next);
    }
}

impl<T: Entry> Sink for MexSink<'_, T> {
    fn begin(&mut self, generator: &mut Generator<'_>, _: u8) {
        let index = generator.builder.use_var(generator.index);
        self.stamp = generator.builder.ins().iadd_imm_s(index, 1);
    }

    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, _: bool) {
        generator.emit_when(emit.when, |generator| {
            let indices: Vec<_> =
                emit.key.iter().map(|&index| self.entries.emit_child_index(generator, index)).collect();
            self.insert_sum(generator, &indices);
        });
    }

    /// Checks the first and the last index of each part, and then loops without checks.
    fn emit_strided_move(&mut self, generator: &mut Generator<'_>, strided: &StridedMove) {
        let count = generator.emit_value(strided.count);
        let last_offset = generator.builder.ins().iadd_imm_s(count, -1);
        self.entries.check_index(generator, last_offset);
        generator.consume_fuel(count);
        let mut cursors = Vec::new();
        for stride in &strided.parts {
            // Both factors are below 2^32, so the last index cannot wrap around.
            let step = stride.step.min(u32::MAX.into()) as i64;
            let first = self.entries.emit_child_index(generator, stride.first);
            let extent = generator.builder.ins().imul_imm_s(last_offset, step);
            let last = generator.builder.ins().iadd(first, extent);
            self.entries.check_index(generator, last);
            let (start, step) = if stride.is_reversed { (last, -step) } else { (first, step) };
            cursors.push((generator.declare_variable(start), step));
        }
        cursors.push((generator.declare_variable(last_offset), -1));
        let head = generator.builder.create_block();
        generator.jump(head, head);
        let mut indices = Vec::new();
        for (cursor, step) in cursors {
            let index = generator.builder.use_var(cursor);
            let next_index = generator.builder.ins().iadd_imm_s(index, step);
            generator.builder.def_var(cursor, next_index);
            indices.push(index);
        }
        let remaining_count = indices.pop().expect("the last cursor counts the remaining moves");
        self.insert_sum(generator, &indices);
        generator.branch_if(remaining_count, head);
    }

    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>) {
        let before_first = generator.emit_int(-1);
        let (candidate, head) = (generator.declare_variable(before_first), generator.builder.create_block());
        generator.jump(head, head);
        let previous = generator.builder.use_var(candidate);
        let mex = generator.builder.ins().iadd_imm_s(previous, 1);
        generator.builder.def_var(candidate, mex);
        let is_full = generator.builder.ins().icmp(IntCC::Equal, mex, self.capacity);
        generator.exit_if(is_full, ExitReason::CapacityExceeded);
        let stamp = generator.load(types::I32, self.stamps, mex);
        let is_present = generator.builder.ins().icmp(IntCC::Equal, stamp, self.stamp);
        generator.branch_if(is_present, head);
        let entry = generator.builder.ins().iadd_imm_s(mex, Self::MARKER);
        self.entries.set_current(generator, entry);
    }

    fn is_revisit(&self) -> bool {
        true
    }
}
