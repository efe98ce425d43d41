//! For games whose moves all lead to higher indices of a dense table: an ascending pass marks the reachable entries,
//! and a descending pass computes their values.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Level, dispatch};
use gamespec_ir::{DenseIndex, Encoding, Interval, count_turns, lower};
use gamespec_jit::{DenseKernel, Entry, ExitReason, OutcomeEncoding, Pass, SPAN, SharedTable};
use itertools::Itertools;
use parking_lot::Mutex;

use super::dense_table::DenseTable;
use super::strided_moves::StridedMoves;
use super::tiles::{Schedule, TileGrid};
use super::{CellOrder, Task, check_dense_table_size};
use crate::valuation::Valuation;
use crate::{
    CompiledGame, ExceededLimit, Limits, Objective, OutcomeCounts, ProgressMonitor, RuleCoverage,
    SolutionTable, StateSpace,
};

#[derive(Clone, Copy)]
pub(super) enum Roots<'a> {
    FromTask,
    /// Every state whose cells are in these ranges.
    Within(&'a [Interval]),
    /// The union of several such boxes.
    Boxes(&'a [Vec<Interval>]),
}

/// The parameters of one attempt.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    task: &'a Task<'a>,
    dense_index: &'a DenseIndex,
    roots: Roots<'a>,
    is_tiled: bool,
}

enum SweepError {
    /// A distance does not fit the entry type.
    CodeOverflow,
    /// A move may have crossed the tiles in the wrong direction.
    FallbackInTiles,
    Limit(ExceededLimit),
    Unrecoverable,
}

impl CompiledGame {
    /// Solves the states in the boxes `roots` and all that they reach, by a sweep of the box `ranges`. Every move, or
    /// every part of a `->` move, must lead to a lexicographically smaller state in `ranges`. The error is the limit
    /// that the reachable states exceed, or `None` if this sweep does not apply.
    pub fn sweep_descending_box<O: Objective>(
        &self,
        objective: &O,
        ranges: &[Interval],
        roots: &[Vec<Interval>],
        limits: Limits,
        monitor: &dyn ProgressMonitor,
    ) -> Result<SolutionTable<O::Bounds>, Option<ExceededLimit>> {
        let form = self.get_packed_form(objective).ok_or(None)?.form;
        let task = &Task::new(self, &[], &form, limits, monitor);
        check_dense_table_size(task, ranges).filter(|&(_, entry_count)| entry_count > 0).ok_or(None)?;
        let order =
            CellOrder { cells: (0..ranges.len()).map(|cell| (cell, false)).collect(), is_tiled: true };
        match try_solve_table(task, ranges, &order, Roots::Boxes(roots)) {
            Ok(space) => Ok(SolutionTable::solve_space(self, objective, space, monitor)),
            Err(SweepError::Limit(exceeded)) => Err(Some(exceeded)),
            Err(_) => Err(None),
        }
    }
}

pub(super) fn solve_table(
    task: &Task<'_>,
    ranges: &[Interval],
    order: &CellOrder,
    roots: Roots<'_>,
) -> Option<StateSpace> {
    try_solve_table(task, ranges, order, roots).ok()
}

fn try_solve_table(
    task: &Task<'_>,
    ranges: &[Interval],
    order: &CellOrder,
    roots: Roots<'_>,
) -> Result<StateSpace, SweepError> {
    let dense_index = &DenseIndex::new(ranges, &order.cells, count_turns(&task.rules().state_schema));
    let longest_axis = ranges.iter().map(|range| range.len()).max().ok_or(SweepError::Unrecoverable)?;
    let mut is_narrow = match task.form.count_entry_bits() {
        Some(bit_count) => bit_count <= u16::BITS,
        None => longest_axis < OutcomeEncoding::from_bit_count(u16::BITS).get_max_plies().into(),
    };
    let mut sweep = Sweep { task, dense_index, roots, is_tiled: order.is_tiled };
    loop {
        match if is_narrow { sweep.solve_with_entry::<u16>() } else { sweep.solve_with_entry::<u32>() } {
            Err(SweepError::CodeOverflow) if is_narrow => is_narrow = false,
            Err(SweepError::FallbackInTiles) => sweep.is_tiled = false,
            result => return result,
        }
    }
}

impl Sweep<'_> {
    fn solve_with_entry<T: Entry>(self) -> Result<StateSpace, SweepError> {
        let Self { task, dense_index, .. } = self;
        task.reserve_memory(dense_index.len * size_of::<T>()).ok_or(SweepError::Unrecoverable)?;
        let valuation = Valuation::new(task.form, 8 * size_of::<T>() as u32);
        let encode_terminal = |result, player| valuation.encode_terminal(result, player).into();
        let lower_rules = |is_tiled| {
            lower(task.rules(), Encoding::Ascending { dense_index, is_tiled }, &encode_terminal)
                .map_err(|_| SweepError::Unrecoverable)
        };
        let compile = |program, pass| {
            DenseKernel::<T>::compile(program, dense_index, pass, &task.create_coverage())
                .ok_or(SweepError::Unrecoverable)
        };
        let untiled_program = lower_rules(false)?;
        // The caches of strided moves would miss at the edge of each tile.
        let grid =
            TileGrid::new_tiled(dense_index, task.pool.thread_count(), task.game.tuning.min_tile_width)
                .filter(|_| self.is_tiled && !untiled_program.has_strided_moves())
                .unwrap_or_else(|| TileGrid::new_untiled(dense_index));
        let mark_kernel = compile(lower_rules(grid.is_tiled())?, Pass::Mark)?;

        // Not `memory::allocate_zeroed`, which would commit the pages that are never touched.
        let mut entries = vec![T::default(); dense_index.len];
        let mut touched = vec![false; dense_index.len.div_ceil(SPAN)];
        let non_terminal_spans = &touched.iter().map(|_| AtomicBool::new(false)).collect_vec();
        let table = SharedTable::new(&mut entries, &mut touched);
        self.mark_roots(table).ok_or(SweepError::Unrecoverable)?;
        let worker_count = if grid.is_tiled() { task.pool.thread_count() } else { 1 };
        let mut workers = (0..worker_count).map(|_| WorkerState::new(task)).collect_vec();
        let pass =
            PassContext { kernel: &mark_kernel, table, active_spans: table.touched, non_terminal_spans };
        self.run_pass(&grid, pass, None, &mut workers)?;
        let kernel = &compile(untiled_program, valuation.get_pass())?;
        let pass = PassContext { kernel, active_spans: non_terminal_spans, ..pass };
        self.run_pass(&grid, pass, Some(valuation), &mut workers)?;

        let mut coverage = task.create_coverage();
        workers.iter().for_each(|worker| coverage.merge(&worker.coverage));
        let counts = count_outcomes(task, valuation, &entries, &touched);
        if matches!(valuation, Valuation::Mex(_)) && counts.unknown > 0 {
            return Err(SweepError::Unrecoverable);
        }
        let store = DenseTable::new(&task.rules().state_schema, dense_index, entries, touched);
        Ok(StateSpace::from_packed(store, valuation, counts, coverage))
    }

    /// Returns `None` if a root is outside the table.
    fn mark_roots<T: Entry>(self, table: SharedTable<'_, T>) -> Option<()> {
        let mut mark = |index| table.mark_open(index);
        match self.roots {
            Roots::FromTask => {
                self.task.roots.iter().try_for_each(|root| self.dense_index.get_index(root).map(mark))
            }
            Roots::Within(ranges) => self.dense_index.for_each_within(ranges, &mut mark),
            Roots::Boxes(boxes) => {
                boxes.iter().try_for_each(|ranges| self.dense_index.for_each_within(ranges, &mut mark))
            }
        }
    }

    /// Runs the descending pass if there is a `valuation`, and the ascending pass otherwise.
    fn run_pass<'a, T: Entry>(
        self,
        grid: &TileGrid,
        pass: PassContext<'_, T>,
        valuation: Option<Valuation<'a>>,
        workers: &mut [WorkerState<'a>],
    ) -> Result<(), SweepError> {
        for worker in &mut *workers {
            worker.strided_moves = StridedMoves::new(&pass.kernel.strides, self.dense_index.len, valuation);
        }
        let schedule = Mutex::new(Schedule::new(grid, valuation.is_some()));
        // The first round runs on this thread, so that a small table starts no others.
        let (mut is_parallel, max_work) = (false, self.task.game.tuning.work_per_round);
        while !schedule.lock().is_empty() {
            let run_round = |worker: &mut WorkerState<'_>| pass.run_round(worker, &schedule, max_work);
            self.task.pool.try_for_each_item(is_parallel, &mut *workers, run_round);
            is_parallel = grid.is_tiled();
            match workers.iter().map(|worker| worker.exit_reason).find(|&reason| reason != ExitReason::Done) {
                None => {}
                Some(ExitReason::CapacityExceeded) => return Err(SweepError::CodeOverflow),
                Some(ExitReason::Fallback) if grid.is_tiled() => return Err(SweepError::FallbackInTiles),
                Some(_) => return Err(SweepError::Unrecoverable),
            }
            let position_count = workers.iter().map(|worker| worker.position_count).sum();
            let work: u64 = workers.iter().map(|worker| worker.work).sum();
            // Each move is tried twice, at a fraction of its cost in the general search.
            if self.task.check_limits(position_count, work / 4).is_none() {
                let has_too_many = position_count > self.task.limits.max_positions;
                return Err(SweepError::Limit(if has_too_many {
                    ExceededLimit::Positions
                } else {
                    ExceededLimit::Work
                }));
            }
        }
        Ok(())
    }
}

/// The counters of one thread, on cache lines of their own.
#[repr(align(128))]
struct WorkerState<'a> {
    coverage: RuleCoverage,
    strided_moves: StridedMoves<'a>,
    position_count: u64,
    work: u64,
    exit_reason: ExitReason,
}

impl WorkerState<'_> {
    fn new(task: &Task<'_>) -> Self {
        let (coverage, strided_moves) = (task.create_coverage(), StridedMoves::default());
        Self { coverage, strided_moves, position_count: 0, work: 0, exit_reason: ExitReason::Done }
    }
}

#[derive(Clone, Copy)]
struct PassContext<'a, T: Entry> {
    kernel: &'a DenseKernel<T>,
    table: SharedTable<'a, T>,
    /// The spans that this pass must process.
    active_spans: &'a [AtomicBool],
    /// The spans that hold a reachable non-terminal position.
    non_terminal_spans: &'a [AtomicBool],
}

impl<T: Entry> PassContext<'_, T> {
    /// Processes tiles until `max_work` is exceeded or none is ready. On failure it sets `worker.exit_reason`.
    fn run_round(
        self,
        worker: &mut WorkerState<'_>,
        schedule: &Mutex<Schedule<'_>>,
        max_work: u64,
    ) -> Option<()> {
        let mut round_work = 0;
        let take_tile = || schedule.lock().take_tile();
        while let Some(mut tile) = take_tile() {
            while let Some(segment) = tile.partial_segment.take().or_else(|| tile.segments.next()) {
                let span = segment.start / SPAN;
                if !self.active_spans[span].load(Relaxed) {
                    continue;
                }
                let run = self.kernel.run(
                    self.table,
                    segment.clone(),
                    &mut worker.coverage,
                    &mut worker.strided_moves,
                );
                if run.is_open {
                    self.non_terminal_spans[span].store(true, Relaxed);
                }
                let work = run.work + std::mem::take(&mut worker.strided_moves.work);
                worker.position_count += run.count;
                worker.work += work;
                round_work += work + segment.len() as u64 * self.kernel.weight;
                match run.exit_reason {
                    ExitReason::Done => {}
                    ExitReason::OutOfFuel if run.remaining != segment => {
                        tile.partial_segment = Some(run.remaining)
                    }
                    reason => {
                        worker.exit_reason = reason;
                        return None;
                    }
                }
                if round_work > max_work {
                    schedule.lock().requeue_tile(tile);
                    return Some(());
                }
            }
            schedule.lock().finish_tile(tile);
        }
        Some(())
    }
}

fn count_outcomes<T: Entry>(
    task: &Task<'_>,
    valuation: Valuation<'_>,
    entries: &[T],
    touched: &[bool],
) -> OutcomeCounts {
    const SPANS_PER_ITEM: usize = 1 << 11;
    const ITEMS_PER_POLL: usize = 64;
    let total = Mutex::new(OutcomeCounts::default());
    let items = entries.chunks(SPANS_PER_ITEM * SPAN).zip(touched.chunks(SPANS_PER_ITEM));
    for round in &items.chunks(ITEMS_PER_POLL) {
        task.monitor.poll();
        task.pool.try_for_each_item(touched.len() > 8 * SPANS_PER_ITEM, round, |(entries, touched)| {
            let mut counts = OutcomeCounts::default();
            let spans = entries.chunks(SPAN).zip(touched).filter(|(_, is_touched)| **is_touched);
            dispatch!(Level::new(), _simd => for (span, _) in spans {
                counts += valuation.count_entries(span.iter().copied());
            });
            *total.lock() += counts;
            Some(())
        });
    }
    total.into_inner()
}
