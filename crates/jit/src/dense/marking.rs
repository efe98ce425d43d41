//! Generates [`Pass::Mark`](super::Pass::Mark).

use std::mem::offset_of;

use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use cranelift_frontend::Variable;
use gamespec_ir::{Emit, StridedMove, TRUE};

use super::entry_loop::Visitor;
use super::{AnyKernelArguments, Entries, load_argument, store_argument};
use crate::{CoverageEvent, Entry, Frame, Generator, OPEN, SPAN, Sink};

pub(super) struct MarkSink<'a, T> {
    entries: &'a mut Entries<T>,
    touched: Value,
    flags: Value,
    moved: Variable,
}

impl<'a, T: Entry> MarkSink<'a, T> {
    pub(super) fn new(generator: &mut Generator<'_>, entries: &'a mut Entries<T>) -> Self {
        let touched = load_argument(generator, offset_of!(AnyKernelArguments, touched));
        let flags = generator.load_field(offset_of!(Frame<()>, flags));
        Self { entries, touched, flags, moved: generator.builder.declare_var(types::I64) }
    }

    fn set_moved(&self, generator: &mut Generator<'_>, moved: bool) {
        let moved = generator.emit_int(moved.into());
        generator.builder.def_var(self.moved, moved);
    }
}

impl<T: Entry> Visitor for MarkSink<'_, T> {
    const DIRECTION: i64 = 1;

    fn begin_entry(&mut self, generator: &mut Generator<'_>, next: Block) {
        self.entries.skip_unless_open(generator, next);
    }

    fn end_entry(&mut self, generator: &mut Generator<'_>, _: Block) {
        let count = load_argument(generator, offset_of!(AnyKernelArguments, count));
        let more = generator.builder.ins().iadd_imm_s(count, 1);
        store_argument(generator, offset_of!(AnyKernelArguments, count), more);
    }
}

impl<T: Entry> Sink for MarkSink<'_, T> {
    fn begin(&mut self, generator: &mut Generator<'_>, _: u8) {
        self.set_moved(generator, false);
    }

    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, _: bool) {
        generator.emit_when(emit.when, |generator| {
            for &index in &emit.key {
                let (child, open) =
                    (self.entries.emit_child_index(generator, index), generator.emit_int(OPEN.into()));
                generator.store(T::TYPE, self.entries.table, child, open);
                let span = generator.builder.ins().ushr_imm_u(child, i64::from(SPAN.ilog2()));
                generator.store(types::I8, self.touched, span, open);
            }
            generator.record_move(self.flags, emit, TRUE);
            self.set_moved(generator, true);
        });
    }

    fn emit_strided_move(&mut self, generator: &mut Generator<'_>, strided: &StridedMove) {
        for stride in &strided.parts {
            self.entries.emit_stride_callback(generator, stride, strided.count);
        }
        generator.record_event(self.flags, CoverageEvent::Moved(strided.rule), None);
        self.set_moved(generator, true);
    }

    fn end(&mut self, generator: &mut Generator<'_>, result: Value, end: Option<usize>) {
        end.into_iter().for_each(|end| generator.record_event(self.flags, CoverageEvent::Ended(end), None));
        self.entries.set_current(generator, result);
    }

    fn emit_has_moved(&mut self, generator: &mut Generator<'_>) -> Value {
        generator.builder.use_var(self.moved)
    }

    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>) {
        let one = generator.emit_int(1);
        store_argument(generator, offset_of!(AnyKernelArguments, open), one);
    }
}
