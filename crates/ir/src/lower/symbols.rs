//! Symbols as numbers of a reserved range. A number that enters that range causes a fallback.

use gamespec_model::{Domain, Value};

use super::Lowerer;
use crate::{Id, Interval};

/// It is short, so that a number that counts through it causes few fallbacks. Rules with more symbols are not lowered.
const SYMBOL_RANGE: Interval = Interval::new(-(1 << 61), -(1 << 61) + (1 << 12));

impl Lowerer<'_> {
    /// Numbers the symbols of each set in order, so that a symbol differs from its cell by a constant.
    pub(super) fn register_declared_symbols(&mut self) {
        let schema = &self.rules.state_schema;
        for field in &schema.fields {
            if let Domain::Set(values) = &field.domain {
                values.iter().for_each(|value| _ = self.encode_scalar(value));
            }
        }
        self.separates_symbols = !self.symbols.is_empty() || !schema.impartial;
    }

    /// Returns the number that represents `value`, or `None` if the IR has no scalar for it.
    pub(super) fn encode_scalar(&mut self, value: &Value) -> Option<i64> {
        match value {
            Value::Int(number) => {
                Some(*number).filter(|&n| !(self.separates_symbols && SYMBOL_RANGE.contains(n)))
            }
            Value::Bool(truth) => Some((*truth).into()),
            Value::Symbol(name) => {
                let next = SYMBOL_RANGE.low + self.symbols.len() as i64;
                Some(*self.symbols.entry(name.clone()).or_insert(next)).filter(|&n| SYMBOL_RANGE.contains(n))
            }
            _ => None,
        }
    }

    /// Falls back if a number in `low..=high` could equal a symbol.
    pub(super) fn exclude_symbol_range(&mut self, low: Id, high: Id) {
        let hull = Interval::new(self.dag.get_interval(low).low, self.dag.get_interval(high).high);
        if self.separates_symbols && !hull.intersect(SYMBOL_RANGE).is_empty() {
            let [first, last] = [SYMBOL_RANGE.low, SYMBOL_RANGE.high].map(|end| self.dag.build_constant(end));
            let overlap = [self.dag.build_less_equal(low, last), self.dag.build_less_equal(first, high)];
            let overlaps = self.dag.build_conjunction(overlap);
            self.fall_back_if(overlaps);
        }
    }
}
