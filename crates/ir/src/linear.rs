//! Builders for linear nodes, and their interval analysis.

use crate::{BinaryOpcode, Dag, Id, Interval, LinearForm, Op};

/// The number of terms that `compute_upper_bound` replaces by their bounds.
const MAX_SUBSTITUTION_DEPTH: u32 = 4;
/// With weights below this, substituting one form into another cannot wrap around.
const MAX_SMALL_WEIGHT: u64 = 1 << 28;

impl Dag {
    pub fn get_linear_form(&self, id: Id) -> LinearForm {
        match self.get_op(id) {
            Op::Const(constant) => LinearForm::from_constant(*constant),
            Op::Linear(form) => form.clone(),
            Op::Not(of) => LinearForm::from_constant(1).add_scaled(-1, &self.get_linear_form(*of)),
            _ => LinearForm::from_term(id),
        }
    }

    pub fn build_linear(&mut self, form: LinearForm) -> Id {
        match (&form.terms[..], form.constant) {
            ([], constant) => self.build_constant(constant),
            (&[(id, 1)], 0) => id,
            (&[(id, -1)], 1) if self.is_bool(id) => self.intern(Op::Not(id), Interval::BOOL),
            _ => {
                let bounds = self
                    .compute_upper_bound(&form, -1, MAX_SUBSTITUTION_DEPTH)
                    .zip(self.compute_upper_bound(&form, 1, MAX_SUBSTITUTION_DEPTH));
                let interval = bounds.and_then(|(low, high)| Interval::try_from_wide(-low, high));
                self.intern(Op::Linear(form), interval.unwrap_or(Interval::ALL))
            }
        }
    }

    /// `a + factor * b`
    pub fn add_multiple(&mut self, a: Id, factor: i64, b: Id) -> Id {
        self.build_linear(self.get_linear_form(a).add_scaled(factor, &self.get_linear_form(b)))
    }

    pub fn build_sum(&mut self, a: Id, b: Id) -> Id {
        self.add_multiple(a, 1, b)
    }

    pub fn build_difference(&mut self, a: Id, b: Id) -> Id {
        self.add_multiple(a, -1, b)
    }

    pub fn add_constant(&mut self, a: Id, by: i64) -> Id {
        self.add_multiple(a, by, super::TRUE)
    }

    /// Returns an upper bound on `sign * form`. Substitutes the bounds of loop variables and the operands of `min`
    /// and `max`, which shows that `a - k >= 0` for `k` up to `min(a, b)`.
    fn compute_upper_bound(&self, form: &LinearForm, sign: i64, depth: u32) -> Option<i128> {
        let interval_bound = form.terms.iter().try_fold(
            i128::from(sign) * i128::from(form.constant),
            |total, &(id, weight)| {
                let (weight, (low, high)) =
                    (i128::from(sign) * i128::from(weight), self.get_interval(id).to_wide());
                total.checked_add(weight * if weight > 0 { high } else { low })
            },
        )?;
        if depth == 0 || form.terms.len() < 2 || !is_small(form) {
            return Some(interval_bound);
        }
        let limits = |&(id, weight): &(Id, i64)| match (
            self.get_op(id),
            self.get_loop_bounds(id),
            sign * weight > 0,
        ) {
            (_, Some((_, to)), true) => Some((id, vec![to])),
            (_, Some((from, _)), false) => Some((id, vec![from])),
            (Op::Binary(BinaryOpcode::Min, a, b), _, true)
            | (Op::Binary(BinaryOpcode::Max, a, b), _, false) => Some((id, vec![*a, *b])),
            _ => None,
        };
        let Some((term, limits)) = form.terms.iter().rev().find_map(limits) else {
            return Some(interval_bound);
        };
        let exact = limits.into_iter().filter(|&limit| self.get_interval(limit) != Interval::ALL);
        let forms = exact.map(|limit| self.get_linear_form(limit)).filter(is_small);
        forms
            .filter_map(|limit| self.compute_upper_bound(&form.substitute(term, &limit), sign, depth - 1))
            .chain([interval_bound])
            .min()
    }
}

fn is_small(form: &LinearForm) -> bool {
    form.constant.unsigned_abs() < MAX_SMALL_WEIGHT << 4
        && form.terms.iter().all(|(_, weight)| weight.unsigned_abs() < MAX_SMALL_WEIGHT)
}
