//! The deterministic limit on the work of one solve.

use std::cell::Cell;

/// One unit is approximately the cost of computing one sphere through points with small coordinates.
const MAX_WORK_UNITS: u64 = 100_000_000;
/// The limit on the search for a faster strategy after one has been found.
const MAX_IMPROVEMENT_WORK_UNITS: u64 = 5_000_000;

/// `MAX_WORK_UNITS` has been exceeded.
#[derive(Debug)]
pub(crate) struct BudgetExhausted;

/// Counts operations instead of time, so that results are the same on every machine.
pub(crate) struct WorkBudget<'a> {
    consumed_units: Cell<u64>,
    pub poll: &'a dyn Fn(),
}

impl<'a> WorkBudget<'a> {
    pub(crate) fn new(poll: &'a dyn Fn()) -> Self {
        Self { consumed_units: Cell::new(0), poll }
    }

    /// Checks for cancellation and charges `units`. Call it before doing the work.
    pub(crate) fn consume_budget(&self, units: u64) -> Result<(), BudgetExhausted> {
        (self.poll)();
        self.consumed_units.set(self.consumed_units.get().saturating_add(units));
        if self.consumed_units.get() > MAX_WORK_UNITS { Err(BudgetExhausted) } else { Ok(()) }
    }

    /// Returns a predicate that is true until `MAX_IMPROVEMENT_WORK_UNITS` more units have been consumed.
    pub(crate) fn start_improvement_budget(&self) -> impl Fn() -> bool {
        let start = self.consumed_units.get();
        move || self.consumed_units.get() - start < MAX_IMPROVEMENT_WORK_UNITS
    }
}
