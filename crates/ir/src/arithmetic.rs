//! Builders for products, minima and maxima, bit fields and constant tables.

use itertools::Itertools;

use crate::{BinaryOpcode, Dag, Id, Interval, LinearForm, Op, ZERO};

/// The least number of cell tests for which a population count is cheaper than a sum.
const MIN_POPCOUNT_TESTS: usize = 3;

impl Dag {
    pub fn multiply(&mut self, a: Id, b: Id) -> Id {
        match (self.as_constant(a), self.as_constant(b)) {
            (Some(factor), _) => self.add_multiple(ZERO, factor, b),
            (_, Some(factor)) => self.add_multiple(ZERO, factor, a),
            _ => self.build_binary(BinaryOpcode::Mul, a.min(b), a.max(b)),
        }
    }

    /// `op` is `Min` or `Max`.
    pub fn build_min_max(&mut self, op: BinaryOpcode, a: Id, b: Id) -> Id {
        let (smaller, larger) = match (self.get_interval(a), self.get_interval(b)) {
            (x, y) if a == b || x.high <= y.low => (a, b),
            (x, y) if y.high <= x.low => (b, a),
            _ => return self.build_binary(op, a.min(b), a.max(b)),
        };
        if op == BinaryOpcode::Min { smaller } else { larger }
    }

    /// Returns `of >> shift & mask`, which the caller knows to be at most `max_value`.
    pub fn extract_bits(&mut self, of: Id, shift: u32, mask: u64, max_value: u64) -> Id {
        match i64::try_from(max_value) {
            Ok(max_value) => self.intern(Op::Bits { of, shift, mask }, Interval::new(0, max_value)),
            Err(_) => of,
        }
    }

    pub fn build_isqrt(&mut self, of: Id) -> Id {
        let Interval { low, high } = self.get_interval(of);
        self.intern(Op::Isqrt(of), Interval::new(low.max(0).isqrt(), high.max(0).isqrt()))
    }

    /// See [`Op::Within`].
    pub fn assume_range(&mut self, id: Id, allowed: Interval) -> Id {
        match self.get_interval(id).intersect(allowed) {
            narrowed if narrowed == self.get_interval(id) => id,
            narrowed if narrowed.is_empty() => self.build_constant(allowed.low),
            narrowed => self.intern(Op::Within(id, narrowed), narrowed),
        }
    }

    /// Returns `f(index)` as a linear form, an equality or a table. Calls `f` for each value in the interval of
    /// `index`, which must be short.
    pub fn build_lookup(&mut self, index: Id, f: &dyn Fn(i64) -> i64) -> Id {
        let range = self.get_interval(index);
        let clamped = |value: i64| f(value.clamp(range.low, range.high));
        match self.get_op(index).clone() {
            Op::Linear(LinearForm { terms, constant }) if terms.len() == 1 && range != Interval::ALL => {
                let (term, weight) = terms[0];
                return self
                    .build_lookup(term, &|value| clamped(value.wrapping_mul(weight).wrapping_add(constant)));
            }
            Op::Table(table, inner) if self.tables[table].len() as u64 == self.get_interval(inner).len() => {
                let (items, low) = (self.tables[table].clone(), self.get_interval(inner).low);
                return self.build_lookup(inner, &|item_index| f(items[(item_index - low) as usize]));
            }
            _ => {}
        }
        let items: Box<[i64]> = (range.low..=range.high).map(f).collect();
        let item_index = self.add_constant(index, range.low.wrapping_neg());
        let steps = items.iter().tuple_windows().map(|(a, b)| b.wrapping_sub(*a));
        if let Ok(step) = steps.dedup().at_most_one() {
            let first = self.build_constant(items[0]);
            return self.add_multiple(first, step.unwrap_or(0), item_index);
        }
        let interval = items
            .iter()
            .fold(Interval::new(items[0], items[0]), |all, &item| all.hull(Interval::new(item, item)));
        if interval == Interval::BOOL
            && let Ok(only) = items.iter().positions(|&item| item == 1).exactly_one()
        {
            let only = self.build_constant(only as i64);
            return self.build_equal(item_index, only);
        }
        let table = self.tables.iter().position(|known| *known == items).unwrap_or_else(|| {
            self.tables.push(items);
            self.tables.len() - 1
        });
        self.intern(Op::Table(table, item_index), interval)
    }

    /// Returns `sum` with the tests of cells in the same word replaced by a population count.
    pub fn rewrite_as_popcount(&mut self, sum: Id) -> Id {
        let mut form = self.get_linear_form(sum);
        let cell_test = |&(term, weight): &(Id, i64)| {
            let (of, mask, value) = self.as_match(term)?;
            let contiguous = mask.leading_zeros() + mask.count_ones() + mask.trailing_zeros() == 64;
            (contiguous && mask.count_ones() <= 4)
                .then_some(((of, mask.count_ones(), weight), (term, mask, value)))
        };
        let groups = form.terms.iter().filter_map(cell_test).into_group_map();
        for ((of, width, weight), tests) in groups.into_iter().sorted() {
            let (masks, pattern, lowest) =
                tests.iter().fold((0, 0, 0), |(masks, pattern, lowest), &(_, mask, value)| {
                    (masks | mask, pattern | value, lowest | 1u64 << mask.trailing_zeros())
                });
            if tests.len() < MIN_POPCOUNT_TESTS || masks.count_ones() != width * tests.len() as u32 {
                continue;
            }
            let (pattern, lowest) = (self.build_constant(pattern as i64), self.build_constant(lowest as i64));
            let mismatches =
                if pattern == ZERO { of } else { self.build_binary(BinaryOpcode::Xor, of, pattern) };
            let any_mismatch = (1..width).fold(mismatches, |folded, shift| {
                let shift = self.build_constant(shift.into());
                let shifted = self.build_binary(BinaryOpcode::UnsignedShr, mismatches, shift);
                self.build_binary(BinaryOpcode::Or, folded, shifted)
            });
            let failed = self.build_binary(BinaryOpcode::And, any_mismatch, lowest);
            let failed = self.intern(Op::Popcount(failed), Interval::new(0, tests.len() as i64));
            form.terms.retain(|(term, _)| tests.iter().all(|(test, ..)| test != term));
            form = form
                .add_scaled(weight, &LinearForm { terms: vec![(failed, -1)], constant: tests.len() as i64 });
        }
        self.build_linear(form)
    }
}
