//! Builders for conditions and selections. Tests of several cells in one word merge into one mask test.

use rustc_hash::FxHashSet;

use crate::{BinaryOpcode, Dag, FALSE, Id, Interval, LinearForm, Op, TRUE};

/// Differences within this cannot wrap around when a constant is moved across a comparison.
const SAFE_DIFFERENCES: Interval = Interval::new(-(1 << 62) + 1, (1 << 62) - 1);

impl Dag {
    pub fn build_not(&mut self, a: Id) -> Id {
        match *self.get_op(a) {
            Op::Const(value) => self.build_constant(value ^ 1),
            Op::Not(of) => of,
            Op::Binary(BinaryOpcode::Less, left, right)
                if self.as_constant(right).is_some_and(|limit| limit > i64::MIN) =>
            {
                let below = self.add_constant(right, -1);
                self.build_less(below, left)
            }
            _ => self.build_difference(TRUE, a),
        }
    }

    pub fn build_and(&mut self, a: Id, b: Id) -> Id {
        match (a, b) {
            (FALSE, _) | (_, FALSE) => FALSE,
            (TRUE, other) | (other, TRUE) => other,
            _ if a == b => a,
            _ => {
                if let Some(merged) = self.merge_matches(a, b) {
                    return merged;
                }
                if let Op::Binary(BinaryOpcode::And, earlier, last) = *self.get_op(a)
                    && self.is_bool(earlier)
                    && let Some(merged) = self.merge_matches(last, b)
                {
                    return self.build_and(earlier, merged);
                }
                self.build_binary(BinaryOpcode::And, a, b)
            }
        }
    }

    pub fn build_or(&mut self, a: Id, b: Id) -> Id {
        match (a, b) {
            (TRUE, _) | (_, TRUE) => TRUE,
            (FALSE, other) | (other, FALSE) => other,
            _ if a == b => a,
            _ => self.build_binary(BinaryOpcode::Or, a, b),
        }
    }

    pub fn build_conjunction(&mut self, conditions: impl IntoIterator<Item = Id>) -> Id {
        conditions.into_iter().fold(TRUE, |all, condition| self.build_and(all, condition))
    }

    /// Appends the conjuncts of `condition` to `out`.
    pub fn collect_conjuncts(&self, condition: Id, out: &mut Vec<Id>) {
        let (mut pending, mut seen) = (vec![condition], FxHashSet::default());
        while let Some(id) = pending.pop() {
            match *self.get_op(id) {
                _ if !seen.insert(id) => {}
                Op::Binary(BinaryOpcode::And, a, b) if self.is_bool(a) && self.is_bool(b) => {
                    pending.extend([b, a])
                }
                _ => out.push(id),
            }
        }
    }

    /// Returns `a < b`, normalized to terms on the left and a constant on the right unless that could wrap around.
    pub fn build_less(&mut self, a: Id, b: Id) -> Id {
        let (left, right) = (self.get_interval(a), self.get_interval(b));
        if left.high < right.low || left.low >= right.high {
            return self.build_constant((left.high < right.low).into());
        }
        let form = self.get_linear_form(a).add_scaled(-1, &self.get_linear_form(b));
        let safe = Interval::from_corners(left, right, |a, b| a - b)
            .is_some_and(|gap| gap.is_within(SAFE_DIFFERENCES));
        if !safe || !SAFE_DIFFERENCES.contains(form.constant) {
            return self.build_binary(BinaryOpcode::Less, a, b);
        }
        let (terms, limit) = (self.build_linear(LinearForm { constant: 0, ..form }), -form.constant);
        let range = self.get_interval(terms);
        if range.high < limit || range.low >= limit {
            return self.build_constant((range.high < limit).into());
        }
        let limit = self.build_constant(limit);
        self.build_binary(BinaryOpcode::Less, terms, limit)
    }

    pub fn build_less_equal(&mut self, a: Id, b: Id) -> Id {
        let greater = self.build_less(b, a);
        self.build_not(greater)
    }

    pub fn build_equal(&mut self, a: Id, b: Id) -> Id {
        if self.get_interval(a).intersect(self.get_interval(b)).is_empty() {
            return FALSE;
        }
        let mut form = self.get_linear_form(a).add_scaled(-1, &self.get_linear_form(b));
        if form.terms.first().is_some_and(|&(_, weight)| weight < 0) {
            form = LinearForm::default().add_scaled(-1, &form);
        }
        let value = form.constant.wrapping_neg();
        let terms = self.build_linear(LinearForm { constant: 0, ..form });
        self.build_equal_constant(terms, value)
    }

    fn build_equal_constant(&mut self, a: Id, value: i64) -> Id {
        let expected = self.build_constant(value);
        match *self.get_op(a) {
            _ if !self.get_interval(a).contains(value) => FALSE,
            Op::Const(_) => TRUE,
            _ if self.is_bool(a) && value == 1 => a,
            _ if self.is_bool(a) => self.build_not(a),
            Op::Bits { of, shift, mask } => self.intern(
                Op::Match { of, mask: mask << shift, value: (value as u64) << shift },
                Interval::BOOL,
            ),
            Op::Table(..) => self.build_lookup(a, &|item| (item == value).into()),
            Op::Select(condition, x, y) if self.as_constant(x).or(self.as_constant(y)).is_some() => {
                let (x, y) = (self.build_equal(x, expected), self.build_equal(y, expected));
                self.build_select(condition, x, y)
            }
            _ => self.build_binary(BinaryOpcode::Equal, a, expected),
        }
    }

    pub fn build_select(&mut self, condition: Id, a: Id, b: Id) -> Id {
        match (condition, a, b) {
            (TRUE, chosen, _) | (FALSE, _, chosen) => chosen,
            _ if a == b => a,
            (_, _, FALSE) if self.is_bool(a) => self.build_and(condition, a),
            (_, TRUE, _) if self.is_bool(b) => self.build_or(condition, b),
            (_, FALSE, _) | (_, _, TRUE) if self.is_bool(a) && self.is_bool(b) => {
                let otherwise = self.build_not(condition);
                self.build_select(otherwise, b, a)
            }
            _ => self.intern(Op::Select(condition, a, b), self.get_interval(a).hull(self.get_interval(b))),
        }
    }

    /// Returns the word, mask and value of `condition` if it is a mask test.
    pub(crate) fn as_match(&self, condition: Id) -> Option<(Id, u64, u64)> {
        match *self.get_op(condition) {
            Op::Match { of, mask, value } => Some((of, mask, value)),
            Op::Bits { of, shift, mask: 1 } => Some((of, 1 << shift, 1 << shift)),
            Op::Not(inner) => self
                .as_match(inner)
                .filter(|found| found.1.is_power_of_two())
                .map(|(of, bit, value)| (of, bit, bit ^ value)),
            _ => None,
        }
    }

    fn merge_matches(&mut self, a: Id, b: Id) -> Option<Id> {
        let ((of, mask_a, value_a), (of_b, mask_b, value_b)) = (self.as_match(a)?, self.as_match(b)?);
        (of == of_b).then(|| match (value_a ^ value_b) & mask_a & mask_b {
            0 => {
                self.intern(Op::Match { of, mask: mask_a | mask_b, value: value_a | value_b }, Interval::BOOL)
            }
            _ => FALSE,
        })
    }

    /// Returns whether one of `known` contradicts `condition`, as `n >= 2` contradicts `n - 2 < 0`.
    pub fn excludes(&mut self, known: &[Id], condition: Id) -> bool {
        let opposite = self.build_not(condition);
        known.iter().any(|&fact| match (self.get_op(fact), self.get_op(opposite)) {
            _ if fact == opposite => true,
            (Op::Binary(BinaryOpcode::Less, a, tighter), Op::Binary(BinaryOpcode::Less, b, limit))
                if a == b =>
            {
                self.as_constant(*tighter)
                    .zip(self.as_constant(*limit))
                    .is_some_and(|(tighter, limit)| tighter <= limit)
            }
            _ => false,
        })
    }
}
