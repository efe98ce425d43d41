//! Solvers that store no edges, each for rules with one structural property.
//!
//! The property is inferred from a sample of moves and then checked on every move. At a violation, a fault or a
//! limit the solver returns `None`, and the general search resumes.

mod cell_ranges;
mod dense_table;
mod offset_retrograde;
mod order;
mod range_solve;
mod sample;
mod strided_moves;
mod sweep;
mod tiered;
mod tiles;

use gamespec_ir::{DenseIndex, Interval, Layout, count_entries, count_turns};
use gamespec_model::{Rules, State};

use self::cell_ranges::{CellRanges, estimate_cell_ranges};
use self::order::CellOrder;
pub use self::range_solve::RangeSolvePlan;
use self::sample::MoveSample;
use self::sweep::Roots;
use crate::graph::GraphSearch;
use crate::worker_pool::WorkerPool;
use crate::{CompiledGame, FaultingState, Limits, PackedForm, ProgressMonitor, RuleCoverage, StateSpace};

/// A dense table of up to this many entries is cheap to sweep even if few of them are reachable.
const SMALL_TABLE_ENTRIES: u64 = 1 << 25;

/// The inputs of a specialized solve.
pub(crate) struct Task<'a> {
    game: &'a CompiledGame,
    roots: &'a [State],
    form: &'a PackedForm,
    limits: Limits,
    monitor: &'a dyn ProgressMonitor,
    pool: WorkerPool,
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        game: &'a CompiledGame,
        roots: &'a [State],
        form: &'a PackedForm,
        limits: Limits,
        monitor: &'a dyn ProgressMonitor,
    ) -> Self {
        let pool = WorkerPool::new(limits.thread_count, game.tuning.is_always_parallel);
        Self { game, roots, form, limits, monitor, pool }
    }

    fn rules(&self) -> &Rules {
        &self.game.rules
    }

    fn create_coverage(&self) -> RuleCoverage {
        RuleCoverage::new(self.rules())
    }

    /// Polls and reports progress. Returns `None` if `position_count` or `work` exceeds its limit.
    fn check_limits(&self, position_count: u64, work: u64) -> Option<()> {
        self.monitor.poll();
        self.monitor.report_progress(position_count);
        self.monitor.report_work(work);
        (position_count <= self.limits.max_positions && work <= self.limits.get_max_work()).then_some(())
    }

    fn check_memory_limit(&self, byte_count: usize) -> Option<()> {
        (byte_count as u64 <= self.limits.max_memory_bytes).then_some(())
    }

    /// Call it before the solver grows to `total_bytes`. Returns `None` if that exceeds the limit.
    fn reserve_memory(&self, total_bytes: usize) -> Option<()> {
        self.check_memory_limit(total_bytes).map(|()| self.monitor.reserve_memory(total_bytes as u64))
    }
}

/// Advances `search` until the game proves large, and then tries each solver that applies. Returns `None` if the
/// search ends first, or if no solver succeeds.
pub(crate) fn try_solve(
    task: &Task<'_>,
    search: &mut GraphSearch,
) -> Result<Option<StateSpace>, FaultingState> {
    let min_size = task.game.tuning.size_before_specializing;
    if task.rules().graph.is_some() || search.run_until(min_size, task.monitor)? {
        return Ok(None);
    }
    let cell_ranges = estimate_cell_ranges(task.rules(), task.roots);
    let space = try_solvers(task, search, cell_ranges.as_ref())?;
    if space.is_none() {
        let schema = &task.rules().state_schema;
        let layout =
            Layout::from_bounds(schema, &CellRanges::list_field_ranges(cell_ranges.as_ref(), schema), 0);
        search.search.index.repack_keys(layout, task.monitor);
    }
    Ok(space)
}

fn try_solvers(
    task: &Task<'_>,
    search: &mut GraphSearch,
    cell_ranges: Option<&CellRanges>,
) -> Result<Option<StateSpace>, FaultingState> {
    let sample = MoveSample::new(search.get_explorer(), task.monitor);
    let mut tiered_plan = tiered::Plan::from_sample(task, cell_ranges, &sample);
    let solve_tiered = |plan| tiered::solve_table(task, plan);
    let Some((ranges, entry_count)) =
        cell_ranges.and_then(|found| check_dense_table_size(task, &found.ranges))
    else {
        return Ok(tiered_plan.and_then(solve_tiered));
    };
    let order = CellOrder::from_sample(&sample, ranges.len());
    // A sweep is faster, except for a board that fills up, which reaches few entries of a dense table.
    let preferred_plan = tiered_plan
        .take_if(|plan| order.is_none() || (entry_count > SMALL_TABLE_ENTRIES && plan.is_piece_count()));
    if let Some(space) = preferred_plan.and_then(solve_tiered) {
        return Ok(Some(space));
    }
    // A dense table costs time for each entry, reachable or not, so the game must first prove large enough.
    if search.run_until(entry_count / task.game.tuning.entries_per_edge, task.monitor)? {
        return Ok(None);
    }
    let swept = order.and_then(|order| sweep::solve_table(task, ranges, &order, Roots::FromTask));
    match swept.or_else(|| tiered_plan.and_then(solve_tiered)) {
        None => try_offset_retrograde(task, search, ranges),
        space => Ok(space),
    }
}

fn try_offset_retrograde(
    task: &Task<'_>,
    search: &mut GraphSearch,
    ranges: &[Interval],
) -> Result<Option<StateSpace>, FaultingState> {
    /// It generates the moves of every entry, while a sweep skips those that are unreachable.
    const COST_RELATIVE_TO_SWEEP: u64 = 32;
    let order: Vec<_> = (0..ranges.len()).map(|cell| (cell, true)).collect();
    let dense_index = DenseIndex::new(ranges, &order, count_turns(&task.rules().state_schema));
    let Some(plan) = offset_retrograde::Plan::new(task, dense_index) else { return Ok(None) };
    let min_size = plan.estimate_cost() * COST_RELATIVE_TO_SWEEP / task.game.tuning.entries_per_edge;
    let is_over = search.run_until(min_size, task.monitor)?;
    Ok((!is_over).then(|| offset_retrograde::solve_table(task, plan)).flatten())
}

/// Returns `ranges` and the entry count of a dense table over them, or `None` if that table would exceed the memory
/// limit or have more than `MAX_ENTRIES_PER_POSITION` entries per allowed position.
fn check_dense_table_size<'a>(task: &Task<'_>, ranges: &'a [Interval]) -> Option<(&'a [Interval], u64)> {
    const MAX_ENTRIES_PER_POSITION: u64 = 64;
    let entry_count = count_entries(ranges, count_turns(&task.rules().state_schema))?;
    task.check_memory_limit(size_of::<u16>() * entry_count as usize)?;
    (entry_count / MAX_ENTRIES_PER_POSITION <= task.limits.max_positions).then_some((ranges, entry_count))
}

#[cfg(test)]
mod tests;
