//! Generates the loop over the entries, which maintains the cells of the current entry.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, types};
use cranelift_frontend::Variable;
use gamespec_ir::{DenseIndex, Program};

use super::{AnyKernelArguments, load_argument};
use crate::{ExitReason, Frame, Generator, Sink};

/// Generates the code of a pass before and after the rules of an entry. Both parts may jump to `next`.
pub(super) trait Visitor: Sink {
    const DIRECTION: i64;
    fn begin_entry(&mut self, generator: &mut Generator<'_>, next: Block);
    fn end_entry(&mut self, _: &mut Generator<'_>, _next: Block) {}
}

pub(super) fn emit_entry_loop<V: Visitor>(
    generator: &mut Generator<'_>,
    program: &Program,
    dense_index: &DenseIndex,
    visitor: &mut V,
) {
    let cells = load_argument(generator, offset_of!(AnyKernelArguments, cells));
    let digit = |cell| {
        let cell = generator.emit_int(cell as i64);
        let value = generator.load(types::I64, cells, cell);
        generator.declare_variable(value)
    };
    let digits: Vec<Variable> = (0..=dense_index.axes.len()).map(digit).collect();
    let stop = generator.load_field(offset_of!(Frame<()>, stop));
    let [head, finished, next] = [(); 3].map(|()| generator.builder.create_block());
    generator.jump(head, head);

    let index = generator.begin_position();
    let done = generator.builder.ins().icmp(IntCC::Equal, index, stop);
    generator.exit_if(done, ExitReason::Done);
    visitor.begin_entry(generator, next);
    generator.inputs = digits.iter().map(|&digit| generator.builder.use_var(digit)).collect();
    let turn = std::mem::replace(&mut generator.inputs[dense_index.axes.len()], index);
    generator.emit_position(&program.turns, turn, visitor, finished);
    visitor.end_entry(generator, next);
    generator.jump(next, next);
    emit_increment(generator, dense_index, &digits, V::DIRECTION, head);
}

/// Adds `direction` to the index, and propagates the carry through `digits`: the turn and the cells.
fn emit_increment(
    generator: &mut Generator<'_>,
    dense_index: &DenseIndex,
    digits: &[Variable],
    direction: i64,
    head: Block,
) {
    let index = generator.builder.use_var(generator.index);
    let following = generator.builder.ins().iadd_imm_s(index, direction);
    generator.builder.def_var(generator.index, following);
    let turn = (dense_index.axes.len(), (0, i64::from(dense_index.turn_count) - 1));
    let axes =
        [turn].into_iter().chain(dense_index.axes.iter().map(|axis| (axis.cell, axis.get_endpoints())));
    for (cell, ends) in axes.filter(|(_, (first, last))| first != last) {
        let (first, last) = if direction > 0 { ends } else { (ends.1, ends.0) };
        let value = generator.builder.use_var(digits[cell]);
        let incremented = generator.builder.ins().iadd_imm_s(value, (last - first).signum());
        generator.builder.def_var(digits[cell], incremented);
        let more = generator.builder.ins().icmp_imm_s(IntCC::NotEqual, value, last);
        generator.branch_if(more, head);
        let first = generator.emit_int(first);
        generator.builder.def_var(digits[cell], first);
    }
    generator.builder.ins().jump(head, &[]);
}
