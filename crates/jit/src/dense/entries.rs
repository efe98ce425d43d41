//! Table accesses shared by the passes of a sweep.

use std::marker::PhantomData;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use gamespec_ir::{DenseIndex, Id, Stride};

use super::{AnyKernelArguments, call_strided_move, load_argument};
use crate::{Entry, Generator, OPEN};

pub(super) struct Entries<T> {
    pub(super) table: Value,
    len: usize,
    /// The step of each stride that is passed to the callback.
    pub(super) strides: Vec<usize>,
    entry: PhantomData<T>,
}

impl<T: Entry> Entries<T> {
    pub(super) fn new(generator: &mut Generator<'_>, dense_index: &DenseIndex) -> Self {
        let table = load_argument(generator, offset_of!(AnyKernelArguments, table));
        Self { table, len: dense_index.len, strides: Vec::new(), entry: PhantomData }
    }

    pub(super) fn skip_unless_open(&self, generator: &mut Generator<'_>, next: Block) {
        let index = generator.builder.use_var(generator.index);
        let entry = generator.load(T::TYPE, self.table, index);
        let skipped = generator.builder.ins().icmp_imm_s(IntCC::NotEqual, entry, i64::from(OPEN));
        generator.branch_if(skipped, next);
    }

    pub(super) fn set_current(&self, generator: &mut Generator<'_>, value: Value) {
        let index = generator.builder.use_var(generator.index);
        generator.store(T::TYPE, self.table, index, value);
    }

    /// Falls back unless `index` is within the table, and returns it.
    pub(super) fn check_index(&self, generator: &mut Generator<'_>, index: Value) -> Value {
        let is_outside =
            generator.builder.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, index, self.len as i64);
        generator.branch_if(is_outside, generator.fallback_block);
        index
    }

    pub(super) fn emit_child_index(&self, generator: &mut Generator<'_>, index: Id) -> Value {
        let index = generator.emit_value(index);
        self.check_index(generator, index)
    }

    /// Calls `KernelCallbacks::visit_strided_move` for `count` entries of `stride`, and returns its value.
    pub(super) fn emit_stride_callback(
        &mut self,
        generator: &mut Generator<'_>,
        stride: &Stride,
        count: Id,
    ) -> Value {
        let cost = generator.emit_int(4);
        generator.consume_fuel(cost);
        let stride_index = generator.emit_int(self.strides.len() as i64);
        let arguments =
            [generator.frame, stride_index, generator.emit_value(stride.first), generator.emit_value(count)];
        self.strides.push(stride.step as usize);
        let value = generator.call(call_strided_move::<T> as _, &arguments);
        let has_failed = generator.builder.ins().icmp_imm_s(IntCC::SignedLessThan, value, 0);
        generator.branch_if(has_failed, generator.fallback_block);
        value
    }
}
