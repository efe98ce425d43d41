//! Recognizes loops that only emit evenly spaced indices.

use super::{Encoding, Lowerer};
use crate::{BinaryOpcode, Emit, Id, Loop, Op, Stmt, Stride, StridedMove, TRUE};

impl Lowerer<'_> {
    /// Returns loop-free statements equivalent to `looped`, or `None` if it is not a strided move.
    pub(super) fn lower_strided_move(&mut self, looped: &Loop) -> Option<Vec<Stmt>> {
        let (Encoding::Ascending { .. }, [checks @ .., Stmt::Emit(emit @ Emit { when: TRUE, .. })]) =
            (self.encoding, &looped.body[..])
        else {
            return None;
        };
        let indices: Vec<_> =
            emit.key.iter().map(|&index| self.split_affine(looped, index)).collect::<Option<_>>()?;
        if indices.iter().all(|&(step, _)| step == 0) {
            return None;
        }
        let mut statements = Vec::new();
        for check in checks {
            let Stmt::Fallback(condition) = *check else { return None };
            for end in [looped.from, looped.to] {
                let fails = self.substitute_endpoint(looped, condition, end)?;
                statements.push(Stmt::Fallback(self.dag.build_and(looped.enter, fails)));
            }
        }
        let to_stride = |(step, rest): (i64, Id)| Stride {
            first: self.dag.add_multiple(rest, step, if step > 0 { looped.from } else { looped.to }),
            step: step.unsigned_abs(),
            is_reversed: step < 0,
        };
        let parts = indices.into_iter().map(to_stride).collect();
        let gap = self.dag.build_difference(looped.to, looped.from);
        let count = self.dag.add_constant(gap, 1);
        statements.push(Stmt::StridedMove(StridedMove { when: looped.enter, count, parts, rule: emit.rule }));
        Some(statements)
    }

    /// Splits `value` into the weight of the loop variable and a loop-invariant rest.
    fn split_affine(&mut self, looped: &Loop, value: Id) -> Option<(i64, Id)> {
        let (weight, rest) = self.dag.get_linear_form(value).split_term(looped.variable);
        let rest = self.dag.build_linear(rest);
        self.dag.is_invariant(rest, looped.variable).then_some((weight, rest))
    }

    /// Returns `condition` with `end` in place of the loop variable, or `None` unless it is monotone in that
    /// variable.
    fn substitute_endpoint(&mut self, looped: &Loop, condition: Id, end: Id) -> Option<Id> {
        match *self.dag.get_op(condition) {
            Op::Not(inner) => {
                self.substitute_endpoint(looped, inner, end).map(|inner| self.dag.build_not(inner))
            }
            Op::Binary(BinaryOpcode::Less, a, b) => {
                let [a, b] = [a, b].map(|side| {
                    let (weight, rest) =
                        self.split_affine(looped, side).filter(|_| self.is_overflow_safe(side))?;
                    Some(self.dag.add_multiple(rest, weight, end))
                });
                Some(self.dag.build_less(a?, b?))
            }
            _ => None,
        }
    }
}
