//! Decides when to solve all the states that a question iterates over in one sweep, and chooses the ranges.

use std::sync::Arc;

use gamespec_ir::Interval;
use gamespec_model::State;

use super::{LocalGraph, TableProvider};
use crate::{CompiledGame, Objective, RangeSolvePlan, SolutionTable};

/// Entries of a dense table that cost as much as one unit of work.
const ENTRIES_PER_WORK_UNIT: u64 = 4;
/// No range is solved before this number of queries.
const MIN_QUERY_COUNT: u64 = 16;

pub(super) struct RangePlanner {
    /// The least and greatest value of each cell in the queried states.
    queried_ranges: Vec<Interval>,
    query_count: u64,
    /// The work of the local graph at which a range solve is considered next.
    next_attempt_work: u64,
}

impl RangePlanner {
    pub(super) fn new(game: &CompiledGame) -> Self {
        Self {
            queried_ranges: Vec::new(),
            query_count: 0,
            next_attempt_work: game.tuning.work_before_range_solve,
        }
    }

    /// Records a query that no table answers. Returns a table that holds `state`, if one is now worth its cost.
    pub(super) fn record_query<O: Objective>(
        &mut self,
        state: &State,
        graph: &LocalGraph<O>,
        tables: &dyn TableProvider<O::Bounds>,
    ) -> Option<Arc<SolutionTable<O::Bounds>>> {
        let point = state.cells.iter().map(|&value| Interval::new(value, value));
        if self.query_count == 0 {
            self.queried_ranges = point.collect();
        } else {
            self.queried_ranges.iter_mut().zip(point).for_each(|(range, point)| *range = range.hull(point));
        }
        self.query_count += 1;
        let work = graph.get_total_work();
        if self.query_count <= MIN_QUERY_COUNT || work < self.next_attempt_work {
            return None;
        }
        let schema = &graph.explorer.game.rules.state_schema;
        let root_ranges = self.queried_ranges.iter().enumerate().map(|(cell, &range)| {
            let declared = schema.fields[schema.find_field_index(cell)].domain.get_bounds();
            let declared = declared.map_or(Interval::ALL, |(low, high)| Interval::new(low, high));
            round_range(range).hull(range).intersect(declared)
        });
        let previous_count = graph.range_table.as_ref().map_or(0, |table| table.space().state_count());
        let max_entry_count = work.saturating_mul(ENTRIES_PER_WORK_UNIT).max(8 * previous_count);
        let plan =
            RangeSolvePlan::from_ranges(&graph.explorer, root_ranges.collect(), max_entry_count, tables);
        let table =
            plan.as_ref().ok().and_then(|plan| tables.solve_range(plan, graph.get_remaining_limits()));
        self.next_attempt_work = match (&table, plan) {
            (Some(_), _) => work,
            (_, Err(Some(entry_count))) => (entry_count / ENTRIES_PER_WORK_UNIT).max(work + work / 2),
            _ => work.saturating_mul(8),
        };
        table
    }
}

/// Extends `range` to powers of two, so that it covers later queries, and other questions request the same table.
fn round_range(range: Interval) -> Interval {
    let round_magnitude = |end: i64| {
        let power = end.unsigned_abs().checked_add(1).and_then(u64::checked_next_power_of_two);
        power.map_or(i64::MAX, |power| (power - 1) as i64)
    };
    match range {
        _ if range.low == range.high => range,
        Interval { low, high } => Interval::new(
            if low < 0 { -round_magnitude(low) } else { low.min(1) },
            if high > 0 { round_magnitude(high) } else { high.max(-1) },
        ),
    }
}
