//! The limits of a search, and the interface through which it reports its progress.

/// The owner of a search. It is called only on the thread that started the search.
pub trait ProgressMonitor {
    /// Unwinds to cancel the search.
    fn poll(&self);

    fn report_progress(&self, _position_count: u64) {}

    /// Reports the total number of moves that the search has tried.
    fn report_work(&self, _total_work: u64) {}

    /// Called before the search grows to `total_bytes`. It may block until that memory is available.
    fn reserve_memory(&self, _total_bytes: u64) {}
}

/// Results may depend on `max_positions` and `max_memory_bytes`, never on `thread_count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub max_positions: u64,
    pub max_memory_bytes: u64,
    pub thread_count: usize,
}

const WORK_PER_POSITION: u64 = 200;
const MIN_BYTES_PER_POSITION: u64 = 32;
const MIN_WORK: u64 = 50_000_000;

impl Limits {
    /// Returns whether a higher `max_positions` would allow no more work.
    pub fn is_work_limited_by_memory(&self) -> bool {
        self.max_positions > self.max_memory_bytes / MIN_BYTES_PER_POSITION
    }

    /// Returns the unit in which held memory is deducted from the limit of a further search. A table below this
    /// size has no effect on any result.
    pub fn get_memory_step(&self) -> u64 {
        (self.max_memory_bytes / 8).max(1)
    }

    /// Returns the number of moves that a search may try. It is proportional to the positions that both limits allow.
    pub(crate) fn get_max_work(&self) -> u64 {
        let position_count = self.max_positions.min(self.max_memory_bytes / MIN_BYTES_PER_POSITION);
        position_count.saturating_mul(WORK_PER_POSITION).max(MIN_WORK)
    }
}

/// Why a search did not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Truncation {
    pub reason: ExceededLimit,
    /// A cell without a declared range whose extent was still growing, and the value that it had reached.
    pub unbounded_cell: Option<(usize, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceededLimit {
    Positions,
    Work,
    Memory,
}
