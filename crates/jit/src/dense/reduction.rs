//! Generates [`Pass::Reduce`](super::Pass::Reduce).

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use cranelift_frontend::Variable;
use gamespec_ir::{Emit, StridedMove};

use super::entry_loop::Visitor;
use super::{Entries, Reduction, call_finish};
use crate::{Entry, ExitReason, Generator, OutcomeEncoding, Sink};

pub(super) struct ReduceSink<'a, T> {
    entries: &'a mut Entries<T>,
    reduction: Reduction,
    accumulator: Variable,
    turn: u8,
}

impl<'a, T: Entry> ReduceSink<'a, T> {
    pub(super) fn new(
        generator: &mut Generator<'_>,
        entries: &'a mut Entries<T>,
        reduction: Reduction,
    ) -> Self {
        Self { entries, reduction, accumulator: generator.builder.declare_var(types::I64), turn: 0 }
    }

    fn accumulate(&self, generator: &mut Generator<'_>, value: Value) {
        let previous = generator.builder.use_var(self.accumulator);
        let reduced = match self.reduction {
            Reduction::Scores(_) => generator.builder.ins().umin(previous, value),
            Reduction::Union => generator.builder.ins().bor(previous, value),
        };
        generator.builder.def_var(self.accumulator, reduced);
    }
}

impl<T: Entry> Visitor for ReduceSink<'_, T> {
    const DIRECTION: i64 = -1;

    fn begin_entry(&mut self, generator: &mut Generator<'_>, next: Block) {
        self.entries.skip_unless_open(generator, next);
    }
}

impl<T: Entry> Sink for ReduceSink<'_, T> {
    fn begin(&mut self, generator: &mut Generator<'_>, turn: u8) {
        self.turn = turn;
        let neutral = generator.emit_int(if let Reduction::Scores(encoding) = self.reduction {
            encoding.encode_win(0).into()
        } else {
            0
        });
        generator.builder.def_var(self.accumulator, neutral);
    }

    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, _: bool) {
        generator.emit_when(emit.when, |generator| {
            let child = self.entries.emit_child_index(generator, emit.key[0]);
            let value = generator.load(T::TYPE, self.entries.table, child);
            self.accumulate(generator, value);
        });
    }

    fn emit_strided_move(&mut self, generator: &mut Generator<'_>, strided: &StridedMove) {
        let value = self.entries.emit_stride_callback(generator, &strided.parts[0], strided.count);
        self.accumulate(generator, value);
    }

    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>) {
        let reduced = generator.builder.use_var(self.accumulator);
        let value = match self.reduction {
            Reduction::Scores(encoding) => emit_parent_code(generator, encoding, reduced),
            Reduction::Union => {
                let arguments = [generator.frame, generator.emit_int(self.turn.into()), reduced];
                generator.call(call_finish::<T> as _, &arguments)
            }
        };
        self.entries.set_current(generator, value);
    }

    fn is_revisit(&self) -> bool {
        true
    }
}

/// Generates [`OutcomeEncoding::encode_parent`].
fn emit_parent_code(generator: &mut Generator<'_>, encoding: OutcomeEncoding, min_code: Value) -> Value {
    let draw = generator.emit_int(encoding.encode_draw().into());
    let lead = generator.builder.ins().isub(draw, min_code);
    let lag = generator.builder.ins().isub(min_code, draw);
    let (won, lost) =
        (generator.builder.ins().sshr_imm_u(lag, 63), generator.builder.ins().sshr_imm_u(lead, 63));
    let towards_draw = generator.builder.ins().isub(won, lost);
    let mirrored = generator.builder.ins().iadd(draw, lead);
    let square = generator.builder.ins().imul(lead, lead);
    let too_long = generator.builder.ins().icmp_imm_s(IntCC::Equal, square, 1);
    generator.exit_if(too_long, ExitReason::CapacityExceeded);
    generator.builder.ins().iadd(mirrored, towards_draw)
}
