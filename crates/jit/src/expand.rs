//! The kernel that writes the children of packed positions.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::Variable;
use gamespec_ir::{Emit, Encoding, Layout, Program, Stmt, TRUE, lower};
use gamespec_model::Rules;

use crate::{
    Batch, Code, CoverageEvent, ExitReason, FUEL, Frame, Generator, RuleCoverage, Sink, code,
    get_argument_offset,
};

/// The initial length of `Batch::children`. It grows only for a parent that needs more.
const BATCH_WORDS: usize = 1 << 13;

#[repr(C)]
struct Buffers {
    parents: *const u64,
    children: *mut u64,
    /// While fewer children than this are written, the buffer has space for `emit_count` more.
    capacity: u64,
    ends: *mut u32,
    codes: *mut u8,
}

pub struct ExpandKernel {
    code: Code,
    word_count: usize,
    /// The greatest number of `Stmt::Emit` in the body of one turn.
    emit_count: usize,
    flag_count: usize,
}

impl ExpandKernel {
    /// Returns `None` if `rules` cannot be compiled. With `open_only`, the parents must be known to be non-terminal
    /// and to cause no fallback.
    pub fn compile(rules: &Rules, layout: &Layout, open_only: bool) -> Option<Self> {
        assert!(!rules.has_split_moves(), "a batch holds one key for each move");
        let encode_result = |result, _| code::encode_terminal_result(result).into();
        let program = lower(rules, Encoding::Packed(layout), &encode_result).ok()?;
        let emit_count = program.turns.iter().map(|body| count_emits(&body.moves)).max()?;
        let code =
            Code::compile(program, |generator, program| generate(generator, program, layout, open_only))?;
        Some(Self {
            code,
            word_count: layout.word_count,
            emit_count,
            flag_count: RuleCoverage::new(rules).flags.len(),
        })
    }

    /// Expands a prefix of `parents`, which is empty if the first needs the interpreter. Returns the work done.
    pub fn expand(&self, parents: &[u64], batch: &mut Batch, coverage: &mut RuleCoverage) -> u64 {
        assert_eq!(coverage.flags.len(), self.flag_count);
        let count = parents.len() / self.word_count;
        let mut words = BATCH_WORDS.max(2 * (self.emit_count + 1) * self.word_count);
        loop {
            if batch.children.len() < words {
                batch.children.resize(words, 0);
            }
            batch.ends.resize(count, 0);
            batch.codes.resize(count, 0);
            let arguments = Buffers {
                parents: parents.as_ptr(),
                capacity: (batch.children.len() / self.word_count - self.emit_count) as u64,
                children: batch.children.as_mut_ptr(),
                ends: batch.ends.as_mut_ptr(),
                codes: batch.codes.as_mut_ptr(),
            };
            let mut frame = Frame {
                index: 0,
                stop: count as u64,
                fuel: FUEL,
                flags: coverage.flags.as_mut_ptr(),
                arguments,
            };
            // SAFETY: the code reads `count` parents and writes as many ends and codes. It checks `capacity` before
            // each position and each move in a loop, and writes at most `emit_count` children between two checks.
            let exit_reason = unsafe { self.code.run(&mut frame) };
            batch.ends.truncate(frame.index as usize);
            batch.codes.truncate(frame.index as usize);
            if exit_reason != ExitReason::CapacityExceeded
                || frame.index > 0
                || batch.children.len() >= batch.max_word_count
            {
                return (FUEL - frame.fuel) as u64 + frame.index * (1 + self.emit_count as u64 / 4);
            }
            words = batch.max_word_count.min(4 * batch.children.len());
        }
    }
}

fn count_emits(statements: &[Stmt]) -> usize {
    let count_in_statement = |statement: &Stmt| match statement {
        Stmt::Emit(_) => 1,
        Stmt::If(_, body) => count_emits(body),
        Stmt::Loop(looped) => count_emits(&looped.body),
        _ => 0,
    };
    statements.iter().map(count_in_statement).sum()
}

fn load_buffer(generator: &mut Generator<'_>, offset: usize) -> Value {
    generator.load_field(get_argument_offset::<Buffers>(offset))
}

fn generate(generator: &mut Generator<'_>, program: &Program, layout: &Layout, open_only: bool) {
    let (zero, flags) = (generator.emit_int(0), generator.load_field(offset_of!(Frame<()>, flags)));
    let children = load_buffer(generator, offset_of!(Buffers, children));
    let written = generator.declare_variable(zero);
    let (head, next) = (generator.builder.create_block(), generator.builder.create_block());
    generator.jump(head, head);

    let (index, stop) = (generator.begin_position(), generator.load_field(offset_of!(Frame<()>, stop)));
    let done = generator.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, stop);
    generator.exit_if(done, ExitReason::Done);
    let first = generator.builder.use_var(written);
    let mut sink = ChildSink { word_count: layout.word_count, flags, children, written, first, open_only };
    sink.check_capacity(generator);
    let parents = load_buffer(generator, offset_of!(Buffers, parents));
    let key = generator.emit_address(parents, index, 8 * layout.word_count);
    let word = |word| generator.builder.ins().load(types::I64, MemFlagsData::trusted(), key, 8 * word as i32);
    generator.inputs = (0..layout.word_count).map(word).collect();
    let turn =
        generator.builder.ins().ushr_imm_u(generator.inputs[layout.turn.word], i64::from(layout.turn.shift));
    let turn = generator.builder.ins().band_imm_s(turn, layout.turn.mask() as i64);
    generator.emit_position(&program.turns, turn, &mut sink, next);

    let (ends, written) =
        (load_buffer(generator, offset_of!(Buffers, ends)), generator.builder.use_var(written));
    generator.store(types::I32, ends, index, written);
    let following = generator.builder.ins().iadd_imm_s(index, 1);
    generator.builder.def_var(generator.index, following);
    generator.builder.ins().jump(head, &[]);
}

struct ChildSink {
    word_count: usize,
    flags: Value,
    children: Value,
    written: Variable,
    /// `written` before this position.
    first: Value,
    open_only: bool,
}

impl ChildSink {
    fn check_capacity(&self, generator: &mut Generator<'_>) {
        let (written, capacity) =
            (generator.builder.use_var(self.written), load_buffer(generator, offset_of!(Buffers, capacity)));
        let full = generator.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, written, capacity);
        generator.exit_if(full, ExitReason::CapacityExceeded);
    }

    fn set_code(generator: &mut Generator<'_>, code: Value) {
        let (codes, index) =
            (load_buffer(generator, offset_of!(Buffers, codes)), generator.builder.use_var(generator.index));
        generator.store(types::I8, codes, index, code);
    }
}

impl Sink for ChildSink {
    fn begin(&mut self, _: &mut Generator<'_>, _: u8) {}

    /// Writes the key unconditionally, and counts it only if the move is legal.
    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, looped: bool) {
        if looped {
            self.check_capacity(generator);
        }
        let written = generator.builder.use_var(self.written);
        let address = generator.emit_address(self.children, written, 8 * self.word_count);
        for (word, &part) in emit.key.iter().enumerate() {
            let part = generator.emit_value(part);
            generator.builder.ins().store(MemFlagsData::trusted(), part, address, 8 * word as i32);
        }
        let legal = generator.emit_value(emit.when);
        // The mask keeps the next write in bounds even if the interval analysis is wrong.
        let legal = if emit.when == TRUE { legal } else { generator.builder.ins().band_imm_s(legal, 1) };
        let more = generator.builder.ins().iadd(written, legal);
        generator.builder.def_var(self.written, more);
        if !self.open_only {
            generator.record_move(self.flags, emit, emit.when);
        }
    }

    fn end(&mut self, generator: &mut Generator<'_>, result: Value, end: Option<usize>) {
        Self::set_code(generator, result);
        end.into_iter().for_each(|end| generator.record_event(self.flags, CoverageEvent::Ended(end), None));
    }

    fn emit_has_moved(&mut self, generator: &mut Generator<'_>) -> Value {
        let written = generator.builder.use_var(self.written);
        generator.builder.ins().icmp(IntCC::NotEqual, written, self.first)
    }

    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>) {
        let open = generator.emit_int(code::OPEN.into());
        Self::set_code(generator, open);
    }

    fn is_revisit(&self) -> bool {
        self.open_only
    }
}

#[cfg(test)]
mod tests;
