//! Lowers the effects of a move and the key of its successor.

use std::rc::Rc;

use gamespec_model::{Action, BinaryOp, Change, Clause, Effect, Expr, Part, Target};

use super::symbolic_value::{SymbolicValue, Write};
use super::{Encoding, Lowered, Lowerer};
use crate::{DenseIndex, Emit, FALSE, Id, Interval, Layout, Stmt, TRUE, ZERO, count_turns};

impl Lowerer<'_> {
    /// Emits the move of line `rule`, whose parameters are bound.
    pub(super) fn emit_move(&mut self, rule: usize) -> Lowered<()> {
        let (key, is_no_op) = match &self.rules.moves[rule].action {
            Action::Effects(effects) => {
                effects.iter().try_for_each(|effect| self.lower_effect(effect))?;
                self.take_successor_key()?
            }
            // A program has keys only for the positions of its own game.
            Action::Split(parts) if parts.iter().any(|part| part.game.is_some()) => {
                self.fall_back_if(TRUE);
                return Ok(());
            }
            Action::Split(parts) => {
                let keys = parts.iter().map(|part| self.lower_part(part)).collect::<Lowered<Vec<_>>>()?;
                (keys.concat(), FALSE)
            }
        };
        self.push(Stmt::Emit(Emit { when: TRUE, key, rule, is_no_op }));
        Ok(())
    }

    /// Returns the key of one part of a `->` move, lowered as a simultaneous assignment to all fields.
    fn lower_part(&mut self, part: &Part) -> Lowered<Vec<Id>> {
        let mut writes = Vec::new();
        for (field, value) in self.lower_exprs(&part.fields)?.iter().enumerate() {
            self.collect_writes(field, &[], value, &mut writes)?;
        }
        self.log_writes(TRUE, writes);
        Ok(self.take_successor_key()?.0)
    }

    fn log_writes(&mut self, when: Id, writes: Vec<(usize, Id, Id)>) {
        for (field, offset, stored) in writes {
            Rc::make_mut(&mut self.writes[field]).push(Write { when, offset, stored });
        }
    }

    /// Returns the key after the logged writes and the condition that they change no cell, and clears the log.
    fn take_successor_key(&mut self) -> Lowered<(Vec<Id>, Id)> {
        let key = match self.encoding {
            Encoding::Packed(layout) => self.build_packed_key(layout)?,
            Encoding::Dense(dense_index) | Encoding::Ascending { dense_index, .. } => {
                self.build_dense_key(dense_index)?
            }
            Encoding::Cells(_) | Encoding::Symbolic(_) => (self.list_successor_cells()?, FALSE),
        };
        self.writes.fill(Rc::default());
        Ok(key)
    }

    fn lower_effect(&mut self, effect: &Effect) -> Lowered<()> {
        let (targets, source) = match &effect.change {
            Change::Let(pattern, source) => {
                return self.lower_expr(source).and_then(|value| self.bind(pattern, value));
            }
            Change::Update(target, op, amount) => {
                return self.lower_update(&effect.clauses, target, *op, amount);
            }
            Change::Assign(targets, source) => (targets, source),
        };
        let guarded_writes = self.unroll_clauses(&effect.clauses, |this| {
            let value = this.lower_expr(source)?;
            let values =
                if targets.len() == 1 { vec![value] } else { this.unpack_items(&value, targets.len())? };
            let mut writes = Vec::new();
            targets.iter().zip(values).try_for_each(|(target, value)| {
                this.collect_writes(target.field, &target.indices, &value, &mut writes)
            })?;
            Ok(writes)
        })?;
        guarded_writes.into_iter().for_each(|(when, writes)| self.log_writes(when, writes));
        Ok(())
    }

    fn lower_update(
        &mut self,
        clauses: &[Clause],
        target: &Target,
        op: BinaryOp,
        amount: &Expr,
    ) -> Lowered<()> {
        let field = target.field;
        let guarded_writes = self.unroll_clauses(clauses, |this| {
            Ok((this.lower_target_offset(field, &target.indices)?, this.lower_scalar(amount)?))
        })?;
        for (when, (offset, amount)) in guarded_writes {
            let stored = self.with_condition(when, |this| {
                let old = this.read_stored(field, &this.writes[field].clone(), offset)?;
                let old = this.decode(field, old)?.as_scalar()?;
                let new = this.lower_arithmetic(op, old, amount)?;
                this.exclude_symbol_range(new, new);
                this.encode(field, &SymbolicValue::Scalar(new))
            })?;
            Rc::make_mut(&mut self.writes[field]).push(Write { when, offset, stored });
        }
        Ok(())
    }

    fn lower_target_offset(&mut self, field: usize, indices: &[Expr]) -> Lowered<Id> {
        let shape = &self.rules.state_schema.fields[field].shape;
        let mut offset = ZERO;
        for (axis, index) in indices.iter().enumerate() {
            let index = self.lower_scalar(index)?;
            let index = self.require_within(index, Interval::new(0, shape[axis] as i64 - 1));
            offset = self.dag.add_multiple(offset, shape[axis + 1..].iter().product::<usize>() as i64, index);
        }
        Ok(offset)
    }

    /// Appends to `writes` the field, offset and stored number of each cell of `field[indices] = value`.
    fn collect_writes(
        &mut self,
        field: usize,
        indices: &[Expr],
        value: &SymbolicValue,
        writes: &mut Vec<(usize, Id, Id)>,
    ) -> Lowered<()> {
        let shape = &self.rules.state_schema.fields[field].shape;
        let offset = self.lower_target_offset(field, indices)?;
        let mut cells = vec![value.clone()];
        for &length in &shape[indices.len()..] {
            cells =
                cells.iter().map(|row| self.unpack_items(row, length)).collect::<Lowered<Vec<_>>>()?.concat();
        }
        for (cell, item_index) in cells.iter().zip(0..) {
            writes.push((field, self.dag.add_constant(offset, item_index), self.encode(field, cell)?));
        }
        Ok(())
    }

    /// Returns the successor's words and the condition that no cell changes. Each write adds its delta, so a move
    /// that only adds constants is one addition.
    fn build_packed_key(&mut self, layout: &Layout) -> Lowered<(Vec<Id>, Id)> {
        let mut changes = vec![ZERO; layout.word_count];
        for (field, writes) in self.writes.clone().into_iter().enumerate() {
            for (item_index, write) in writes.iter().enumerate() {
                let last = self.apply_writes(write.stored, &writes[item_index + 1..], write.offset)?;
                let range = self.ranges[self.rules.state_schema.fields[field].cells.start];
                self.with_condition(write.when, |this| this.require_within(last, range));

                let before = self.read_stored(field, &writes[..item_index], write.offset)?;
                let change = self.dag.build_difference(write.stored, before);
                let change = self.dag.build_select(write.when, change, ZERO);
                let cell = self.build_cell_index(field, write.offset);
                let Interval { low, high } = self.dag.get_interval(cell);
                let words = layout.cells[low as usize].word..=layout.cells[high as usize].word;
                for (word, total) in words.clone().zip(&mut changes[words]) {
                    let weight = |cell: i64| {
                        i64::from(layout.cells[cell as usize].word == word)
                            << layout.cells[cell as usize].shift
                    };
                    let weight = self.dag.build_lookup(cell, &weight);
                    let weighted = self.dag.multiply(change, weight);
                    *total = self.dag.build_sum(*total, weighted);
                }
            }
        }
        let unchanged: Vec<Id> = changes.iter().map(|&change| self.dag.build_equal(change, ZERO)).collect();
        let turn = &mut changes[layout.turn.word];
        *turn = self.dag.add_constant(*turn, self.get_turn_delta() << layout.turn.shift);
        let key = changes.into_iter().enumerate().map(|(word, change)| {
            let word = self.dag.build_input(word, Interval::ALL);
            self.dag.build_sum(word, change)
        });
        Ok((key.collect(), self.dag.build_conjunction(unchanged)))
    }

    fn build_dense_key(&mut self, dense_index: &DenseIndex) -> Lowered<(Vec<Id>, Id)> {
        let cells = self.list_successor_cells()?;
        let mut change = ZERO;
        for (axis, slower) in dense_index.axes.iter().zip((0..dense_index.axes.len()).rev()) {
            self.require_within(cells[axis.cell], axis.range);
            let before = self.read_cell(axis.cell);
            let step = self.dag.build_difference(cells[axis.cell], before);
            change = self.dag.add_multiple(change, axis.stride, step);
            if slower == 1 && matches!(self.encoding, Encoding::Ascending { is_tiled: true, .. }) {
                let is_backwards = if axis.stride > 0 {
                    self.dag.build_less(step, ZERO)
                } else {
                    self.dag.build_less(ZERO, step)
                };
                self.fall_back_if(is_backwards);
            }
        }
        let mut is_no_op = self.dag.build_equal(change, ZERO);
        if let Encoding::Ascending { .. } = self.encoding {
            let is_not_ascending = self.dag.build_less(change, TRUE);
            self.fall_back_if(is_not_ascending);
            is_no_op = FALSE;
        }
        let index = self.dag.build_input(cells.len(), Interval::new(0, dense_index.len as i64));
        let key = self.dag.build_sum(index, change);
        Ok((vec![self.dag.add_constant(key, self.get_turn_delta())], is_no_op))
    }

    fn list_successor_cells(&mut self) -> Lowered<Vec<Id>> {
        let mut cells = Vec::new();
        for (field, writes) in self.writes.clone().into_iter().enumerate() {
            for offset in 0..self.rules.state_schema.fields[field].cells.len() {
                let offset = self.dag.build_constant(offset as i64);
                cells.push(self.read_stored(field, &writes, offset)?);
            }
        }
        Ok(cells)
    }

    fn get_turn_delta(&self) -> i64 {
        i64::from(self.rotation.get_next(self.turn) % count_turns(&self.rules.state_schema))
            - i64::from(self.turn)
    }
}
