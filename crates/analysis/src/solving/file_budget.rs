//! Bounds the work of a whole file. Its blocks and questions are charged in the order of the text.
//!
//! Work is measured in positions, against the largest position limit in force. Once the file has wasted half of
//! that on searches that settled nothing, or used ten times it in all, further searches are kept small. Once it
//! has wasted twice that, or used twelve times it, nothing more is run.

use std::collections::BTreeSet;
use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::limits::{DEFAULT_MAX_POSITIONS, MAX_LIST_ITEMS, MAX_OVERRUNS};
use gamespec_model::{Block, Fault};
use gamespec_plugin::{Budget, Finding};

use super::metering::{Interruption, JobLimit, Work};

/// The positions that a block or question may search after the file's budget is spent.
pub(super) const MAX_REDUCED_POSITIONS: u64 = DEFAULT_MAX_POSITIONS / 10;
/// A search reaches about this many positions in the time between two polls of the evaluator.
const POSITIONS_PER_POLL: u64 = 1000;
/// A job that costs less than this is charged each time it is used, which keeps the set of charged jobs small.
const MIN_SHARED_JOB_COST: u64 = 1000;
/// A position limit counts only as far as positions of this size fit in memory.
const MIN_BYTES_PER_POSITION: u64 = 32;

/// What the budget needs to know about a report or an answer.
pub(super) trait Chargeable {
    fn list_findings(&self) -> &[Finding];
    /// The values that the result keeps in memory.
    fn count_items(&self) -> u64;
    /// Whether the result is unknown, in whole or in part.
    fn is_partial(&self) -> bool;
}

pub(super) struct FileBudget {
    budget: Budget,
    max_positions: u64,
    total_cost: u64,
    wasted_cost: u64,
    charged_jobs: BTreeSet<u64>,
    overrun_count: usize,
    item_count: u64,
}

impl FileBudget {
    pub(super) fn new(budget: Budget) -> Self {
        Self {
            budget,
            max_positions: DEFAULT_MAX_POSITIONS,
            total_cost: 0,
            wasted_cost: 0,
            charged_jobs: BTreeSet::new(),
            overrun_count: 0,
            item_count: 0,
        }
    }

    /// Raises the budget to the position limit of `block`.
    pub(super) fn include_limit(&mut self, block: &Block) {
        let limit = block.game.as_ref().map_or(0, |game| self.budget.get_position_limit(game));
        self.max_positions = self.max_positions.max(limit.min(self.budget.memory / MIN_BYTES_PER_POSITION));
    }

    /// Counts what `result` keeps in memory, and whether it is too large.
    pub(super) fn charge_result(&mut self, result: &impl Chargeable) {
        self.overrun_count += usize::from(is_too_large(result));
        self.item_count += result.count_items();
    }

    pub(super) fn charge_work<T: Chargeable>(&mut self, work: &Work<Arc<T>>) {
        let job_cost = if work.interruption == Some(Interruption::JobLimit) {
            // How far the jobs had got when they were interrupted depends on timing.
            MAX_REDUCED_POSITIONS
        } else {
            let is_new =
                |(id, cost): &(&u64, &u64)| **cost < MIN_SHARED_JOB_COST || self.charged_jobs.insert(**id);
            work.cost.jobs.iter().filter(is_new).map(|(_, cost)| *cost).fold(0, u64::saturating_add)
        };
        let cost = job_cost.saturating_add(work.cost.poll_count * POSITIONS_PER_POLL).min(self.max_positions);
        self.total_cost += cost;
        if work.result.as_deref().is_some_and(|result| result.is_partial() && !is_too_large(result)) {
            self.wasted_cost += cost;
        }
    }

    /// Returns the limit for the next block or question, or `None` if it has the full budget.
    pub(super) fn get_job_limit(&self) -> Option<JobLimit> {
        (self.wasted_cost >= self.max_positions / 2 || self.total_cost / 10 >= self.max_positions).then(
            || JobLimit {
                max_cost: MAX_REDUCED_POSITIONS,
                free_jobs: self.charged_jobs.iter().copied().collect(),
            },
        )
    }

    /// Returns why nothing more is run, or `None` if the next block or question may run.
    pub(super) fn explain_exhaustion(&self) -> Option<Finding> {
        let fault = |message: Message| Fault::new(Code::TooLarge, message).with_help(message!("budget-help"));
        let message = if self.overrun_count >= MAX_OVERRUNS {
            message!("budget-overruns", count = MAX_OVERRUNS)
        } else if self.item_count > MAX_LIST_ITEMS as u64 {
            message!("budget-items", millions = MAX_LIST_ITEMS / 1_000_000)
        } else if self.wasted_cost / 2 >= self.max_positions || self.total_cost / 12 >= self.max_positions {
            message!("budget-work")
        } else {
            return None;
        };
        Some(fault(message).into())
    }
}

fn is_too_large(result: &impl Chargeable) -> bool {
    result.list_findings().iter().any(|finding| finding.code == Code::TooLarge)
}
