//! Generates [`Pass::Legal`](super::Pass::Legal).

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use cranelift_frontend::Variable;
use gamespec_ir::Emit;

use super::entry_loop::Visitor;
use super::{AnyKernelArguments, load_argument};
use crate::{Generator, Sink};

/// An entry of 32-bit words with a bit for each legal move.
#[derive(Clone, Copy)]
pub struct MoveBits {
    pub word_count: usize,
    /// The first word of a position that needs the interpreter.
    pub fallback_marker: u32,
    /// The first word of a terminal position is its result plus `(end_index + 1) << end_shift`.
    pub end_shift: u32,
}

pub(super) struct LegalMoveSink {
    format: MoveBits,
    table: Value,
    /// 64 bits in each.
    parts: Vec<Variable>,
}

impl LegalMoveSink {
    pub(super) fn new(generator: &mut Generator<'_>, format: MoveBits) -> Self {
        let parts =
            (0..format.word_count.div_ceil(2)).map(|_| generator.builder.declare_var(types::I64)).collect();
        Self { format, table: load_argument(generator, offset_of!(AnyKernelArguments, table)), parts }
    }

    /// Stores `value` in word `word` of the current entry.
    fn set_word(&self, generator: &mut Generator<'_>, word: usize, value: Value) {
        let index = generator.builder.use_var(generator.index);
        let first = generator.builder.ins().imul_imm_s(index, self.format.word_count as i64);
        let index = generator.builder.ins().iadd_imm_s(first, word as i64);
        generator.store(types::I32, self.table, index, value);
    }
}

impl Visitor for LegalMoveSink {
    const DIRECTION: i64 = 1;

    /// A fallback does not stop the pass, because the position may be unreachable.
    fn begin_entry(&mut self, generator: &mut Generator<'_>, _: Block) {
        generator.fallback_block = generator.builder.create_block();
    }

    fn end_entry(&mut self, generator: &mut Generator<'_>, next: Block) {
        generator.jump(next, generator.fallback_block);
        let marker = generator.emit_int(self.format.fallback_marker.into());
        self.set_word(generator, 0, marker);
    }
}

impl Sink for LegalMoveSink {
    fn begin(&mut self, generator: &mut Generator<'_>, _: u8) {
        let none = generator.emit_int(0);
        self.parts.iter().for_each(|&part| generator.builder.def_var(part, none));
    }

    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, _: bool) {
        let move_indices = generator.dag.get_interval(emit.key[0]);
        let (first, last) = (move_indices.low / 64, move_indices.high / 64);
        let (legal, move_index) = (generator.emit_value(emit.when), generator.emit_value(emit.key[0]));
        let bit = generator.builder.ins().ishl(legal, move_index);
        for (&part, part_index) in
            self.parts.iter().zip(0..).filter(|(_, part_index)| (first..=last).contains(part_index))
        {
            let mut bit = bit;
            if first != last {
                let (move_part_index, none) =
                    (generator.builder.ins().ushr_imm_u(move_index, 6), generator.emit_int(0));
                let is_here = generator.builder.ins().icmp_imm_s(IntCC::Equal, move_part_index, part_index);
                bit = generator.builder.ins().select(is_here, bit, none);
            }
            let previous = generator.builder.use_var(part);
            let more = generator.builder.ins().bor(previous, bit);
            generator.builder.def_var(part, more);
        }
    }

    fn end(&mut self, generator: &mut Generator<'_>, result: Value, end: Option<usize>) {
        let line = end.map_or(0, |end| (end as i64 + 1) << self.format.end_shift);
        let entry = generator.builder.ins().iadd_imm_s(result, line);
        self.set_word(generator, 0, entry);
    }

    fn emit_has_moved(&mut self, generator: &mut Generator<'_>) -> Value {
        let parts: Vec<Value> = self.parts.iter().map(|&part| generator.builder.use_var(part)).collect();
        parts[1..].iter().fold(parts[0], |all, &part| generator.builder.ins().bor(all, part))
    }

    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>) {
        for word in 0..self.format.word_count {
            let part = generator.builder.use_var(self.parts[word / 2]);
            let half = generator.builder.ins().ushr_imm_u(part, 32 * (word % 2) as i64);
            self.set_word(generator, word, half);
        }
    }
}
