//! The limits on each kind of work, derived from the limit on positions.

use gamespec_model::Game;
use gamespec_plugin::Budget;

/// Units of sequence work for each position of the limit. One unit is the time to mark one split.
const HEAP_WORK_PER_POSITION: u64 = 1000;
/// Interpreter steps for each position of the limit.
const STEPS_PER_POSITION: u64 = 50;
/// A lower limit on positions still allows the work of this many.
const MIN_WORK_POSITIONS: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorkLimits {
    pub(crate) max_positions: u64,
    pub(crate) max_memory_bytes: u64,
}

impl WorkLimits {
    pub(crate) fn from_budget(budget: Budget, game: &Game) -> Self {
        Self { max_positions: budget.get_position_limit(game), max_memory_bytes: budget.memory }
    }

    /// Returns the limit on heaps or nodes, whose indices have 32 bits.
    pub(crate) fn get_max_heaps(self) -> u64 {
        self.max_positions.clamp(1, 1 << 31)
    }

    /// Returns the positions that both limits allow, so that a huge `limit` line cannot raise the work without bound.
    fn count_work_positions(self) -> u64 {
        self.get_max_heaps().min(self.max_memory_bytes / 32).max(MIN_WORK_POSITIONS)
    }

    pub(crate) fn get_max_heap_work(self) -> u64 {
        self.count_work_positions() * HEAP_WORK_PER_POSITION
    }

    pub(crate) fn get_max_steps(self) -> u64 {
        self.count_work_positions() * STEPS_PER_POSITION
    }

    /// Returns the number of interpreter steps that take about as long as `heap_work`.
    pub(crate) fn convert_to_steps(heap_work: u64) -> u64 {
        heap_work / (HEAP_WORK_PER_POSITION / STEPS_PER_POSITION)
    }
}
