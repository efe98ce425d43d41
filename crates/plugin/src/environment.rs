use std::sync::Arc;

use gamespec_model::Block;

use crate::CancellationToken;

/// The other blocks of the file, and the request that waits for the answer.
pub trait SolverEnvironment {
    /// Returns the block `name`, or `None` if it does not exist or has errors.
    fn find_block(&self, name: &str) -> Option<Arc<Block>>;

    /// Unwinds if the request is cancelled or has exceeded its work budget. Call it about once for each
    /// millisecond of work: the number of calls measures that work.
    fn poll(&self);

    /// Reports how many positions a long solve has reached.
    fn report_progress(&self, position_count: u64);

    /// Returns a token that is cancelled when the request is. [`poll`](Self::poll) then unwinds.
    fn get_cancellation_token(&self) -> CancellationToken {
        CancellationToken::default()
    }

    /// Records that the request depends on job `job_id`, which has cost `cost` positions so far. Unwinds if the
    /// request is cancelled. Returns false if it has exceeded its work budget, so that the next `poll` unwinds.
    fn charge_job(&self, _job_id: u64, _cost: u64) -> bool {
        self.poll();
        true
    }

    /// Whether the caller reads [`Report::starts`](crate::Report::starts), which is slow to fill for many starts.
    fn lists_starts(&self) -> bool {
        true
    }
}
