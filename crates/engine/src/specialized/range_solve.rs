//! One sweep from all the states in given ranges, for a question that iterates over them.

use gamespec_ir::{Interval, count_entries, count_turns};
use gamespec_model::State;

use super::{CellOrder, MoveSample, Roots, Task, estimate_cell_ranges, sweep};
use crate::explorer::Explorer;
use crate::{ProgressMonitor, StateSpace};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RangeSolvePlan {
    root_ranges: Vec<Interval>,
    /// The estimated range of each cell in the states that the roots reach.
    ranges: Vec<Interval>,
    order: CellOrder,
}

impl RangeSolvePlan {
    /// Fails with the required number of entries if that exceeds `max_entry_count`, and with `None` if no sweep applies.
    pub(crate) fn from_ranges(
        explorer: &Explorer,
        root_ranges: Vec<Interval>,
        max_entry_count: u64,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, Option<u64>> {
        let rules = &explorer.game.rules;
        let get_corner =
            |end: fn(&Interval) -> i64| State { cells: root_ranges.iter().map(end).collect(), turn: 0 };
        let corners = [get_corner(|range| range.low), get_corner(|range| range.high)];
        let ranges = estimate_cell_ranges(rules, &corners).ok_or(None)?.ranges;
        let entry_count = count_entries(&ranges, count_turns(&rules.state_schema)).ok_or(None)?;
        if entry_count > max_entry_count {
            return Err(Some(entry_count));
        }
        let order = CellOrder::from_sample(&MoveSample::new(explorer, monitor), ranges.len()).ok_or(None)?;
        Ok(Self { root_ranges, ranges, order })
    }

    pub(crate) fn solve_table(&self, task: &Task<'_>) -> Option<StateSpace> {
        sweep::solve_table(task, &self.ranges, &self.order, Roots::Within(&self.root_ranges))
    }
}
