//! Generates control flow for IR statements.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value, types};
use gamespec_ir::{Body, Emit, FALSE, Id, Loop, Stmt, StridedMove, TRUE};

use crate::{CoverageEvent, ExitReason, Frame, Generator};

/// Generates what a kernel does with the moves and the result of a position.
pub(crate) trait Sink {
    /// Runs before the first statement for `turn`.
    fn begin(&mut self, generator: &mut Generator<'_>, turn: u8);
    fn emit(&mut self, generator: &mut Generator<'_>, emit: &Emit, is_in_loop: bool);
    /// Runs after the last move of a non-terminal position.
    fn finish_non_terminal(&mut self, generator: &mut Generator<'_>);

    fn emit_strided_move(&mut self, _: &mut Generator<'_>, _: &StridedMove) {
        unreachable!("only `Encoding::Ascending` has strided moves")
    }

    /// Returns whether every position is known to be non-terminal and to cause no fallback.
    fn is_revisit(&self) -> bool {
        false
    }

    fn end(&mut self, _: &mut Generator<'_>, _result: Value, _end_index: Option<usize>) {
        unreachable!("a revisited position is not terminal")
    }

    /// Returns the condition that a move was emitted.
    fn emit_has_moved(&mut self, _: &mut Generator<'_>) -> Value {
        unreachable!("a revisited position is not terminal")
    }
}

impl Generator<'_> {
    /// Generates the code for one position. Every path ends with a jump to `next`.
    pub(crate) fn emit_position(&mut self, bodies: &[Body], turn: Value, sink: &mut dyn Sink, next: Block) {
        for (body, index) in bodies.iter().zip(0..) {
            let later = (usize::from(index) + 1 < bodies.len()).then(|| self.builder.create_block());
            if let Some(later) = later {
                let other = self.builder.ins().icmp_imm_s(IntCC::NotEqual, turn, i64::from(index));
                self.branch_if(other, later);
            }
            sink.begin(self, index);
            self.with_scope(|this| this.emit_body(body, sink, next));
            self.jump(next, later.unwrap_or(next));
        }
    }

    fn emit_body(&mut self, body: &Body, sink: &mut dyn Sink, next: Block) {
        if sink.is_revisit() {
            self.emit_statements(&body.moves, sink, next, false);
            return sink.finish_non_terminal(self);
        }
        self.emit_statements(&body.ends, sink, next, false);
        self.emit_statements(&body.moves, sink, next, false);
        let (moved, open) = (sink.emit_has_moved(self), self.builder.create_block());
        self.branch_if(moved, open);
        self.with_scope(|this| this.emit_statements(&body.stuck, sink, next, false));
        self.jump(next, open);
        sink.finish_non_terminal(self);
    }

    fn emit_statements(&mut self, statements: &[Stmt], sink: &mut dyn Sink, next: Block, looped: bool) {
        for statement in statements {
            match statement {
                Stmt::Fallback(_) if sink.is_revisit() => {}
                Stmt::Fallback(condition) => {
                    let condition = self.emit_unextended(*condition);
                    self.branch_if(condition, self.fallback_block);
                }
                Stmt::End { when, result, end } => self.emit_when(*when, |this| {
                    let (result, unreached) = (this.emit_value(*result), this.builder.create_block());
                    sink.end(this, result, *end);
                    this.jump(next, unreached);
                }),
                Stmt::Emit(emit) => sink.emit(self, emit, looped),
                Stmt::StridedMove(strided) => {
                    self.emit_when(strided.when, |this| sink.emit_strided_move(this, strided))
                }
                Stmt::If(condition, body) => {
                    self.emit_when(*condition, |this| this.emit_statements(body, sink, next, looped))
                }
                Stmt::Loop(repeated) => {
                    self.emit_loop(repeated, |this| this.emit_statements(&repeated.body, sink, next, true))
                }
            }
        }
    }

    pub(crate) fn emit_when(&mut self, condition: Id, generate: impl FnOnce(&mut Self)) {
        if condition == TRUE {
            return generate(self);
        }
        let condition = self.emit_unextended(condition);
        self.emit_if(condition, false, generate);
    }

    fn emit_if(&mut self, condition: Value, rare: bool, generate: impl FnOnce(&mut Self)) {
        let (then, after) = (self.builder.create_block(), self.builder.create_block());
        if rare {
            self.builder.set_cold_block(then);
        }
        self.builder.ins().brif(condition, then, &[], after, &[]);
        self.builder.switch_to_block(then);
        self.with_scope(generate);
        self.jump(after, after);
    }

    fn emit_loop(&mut self, looped: &Loop, body: impl FnOnce(&mut Self)) {
        let variable = |this: &mut Self, first: Id| {
            let first = this.emit_value(first);
            this.declare_variable(first)
        };
        let carried: Vec<_> =
            looped.carried.iter().map(|carried| (carried, variable(self, carried.first))).collect();
        self.emit_when(looped.enter, |this| {
            let (counter, last) = (variable(this, looped.from), this.emit_value(looped.to));
            let (head, exit) = (this.builder.create_block(), this.builder.create_block());
            this.jump(head, head);
            this.with_scope(|this| {
                let current = this.builder.use_var(counter);
                this.define(looped.variable, current);
                for (carried, variable) in &carried {
                    let value = this.builder.use_var(*variable);
                    this.define(carried.inside, value);
                }
                let one = this.emit_int(1);
                this.consume_fuel(one);
                body(this);
                for (carried, variable) in &carried {
                    let next = this.emit_value(carried.next);
                    this.builder.def_var(*variable, next);
                }
                if looped.stop != FALSE {
                    let stop = this.emit_unextended(looped.stop);
                    this.branch_if(stop, exit);
                }
                let following = this.builder.ins().iadd_imm_s(current, 1);
                this.builder.def_var(counter, following);
                let more = this.builder.ins().icmp(IntCC::SignedLessThan, current, last);
                this.builder.ins().brif(more, head, &[], exit, &[]);
            });
            this.builder.switch_to_block(exit);
        });
        for (carried, variable) in carried {
            let value = self.builder.use_var(variable);
            self.define(carried.after, value);
        }
    }

    pub(crate) fn consume_fuel(&mut self, amount: Value) {
        let fuel = self.load_field(offset_of!(Frame<()>, fuel));
        let left = self.builder.ins().isub(fuel, amount);
        self.store_field(offset_of!(Frame<()>, fuel), left);
        let empty = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, left, 0);
        self.exit_if(empty, ExitReason::OutOfFuel);
    }

    /// Records `Moved`, and `NoOp` if it applies, where `when` holds.
    pub(crate) fn record_move(&mut self, flags: Value, emit: &Emit, when: Id) {
        let legal = (when != TRUE).then(|| self.emit_unextended(when));
        self.record_event(flags, CoverageEvent::Moved(emit.rule), legal);
        if emit.is_no_op != FALSE {
            let is_no_op = self.emit_value(emit.is_no_op);
            let legal = self.emit_value(when);
            let both = self.builder.ins().band(is_no_op, legal);
            self.record_event(flags, CoverageEvent::NoOp(emit.rule), Some(both));
        }
    }

    /// Sets the flag of `event` if `condition` holds. The branch is taken only once, so it is well predicted.
    pub(crate) fn record_event(&mut self, flags: Value, event: CoverageEvent, condition: Option<Value>) {
        let set = |this: &mut Self| {
            let one = this.builder.ins().iconst(types::I8, 1);
            this.builder.ins().store(MemFlagsData::trusted(), one, flags, event.get_index() as i32);
        };
        let Some(condition) = condition else { return set(self) };
        let wide = self.builder.func.dfg.value_type(condition) == types::I64;
        let condition = if wide { self.builder.ins().ireduce(types::I8, condition) } else { condition };
        let known =
            self.builder.ins().load(types::I8, MemFlagsData::trusted(), flags, event.get_index() as i32);
        let new = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, condition, known);
        self.emit_if(new, true, set);
    }
}
