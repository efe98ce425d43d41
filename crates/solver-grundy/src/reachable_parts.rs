//! The reachable parts of a game with `->` moves, where no table of the engine holds them.

use gamespec_engine::{
    CoverageEvent, ExceededLimit, OutcomeCounts, ProgressMonitor, RuleCoverage, Truncation,
};
use gamespec_game::ReachableSet;
use gamespec_model::{Cells, Rules, State};
use gamespec_plugin::MemorySize;

use crate::heaps::HeapSequence;
use crate::objective::convert_to_outcome;
use crate::symbolic::Run;

const POLL_INTERVAL_HEAPS: usize = 1 << 14;
/// The peak memory of [`ReachableParts::from_sequence`] for each heap up to the largest root.
const BYTES_PER_HEAP: u64 = 24;

pub(crate) struct ReachableParts {
    /// The cells of all positions, concatenated in ascending order.
    cells: Vec<i64>,
    extent: Vec<(i64, i64)>,
    counts: OutcomeCounts,
    coverage: RuleCoverage,
    truncation: Option<Truncation>,
}

impl ReachableParts {
    /// `members` are distinct positions in ascending order, each with its value if that is known.
    pub(crate) fn new(
        members: impl Iterator<Item = (impl AsRef<[i64]>, Option<u64>)>,
        coverage: RuleCoverage,
        exceeded: Option<ExceededLimit>,
    ) -> Self {
        let (mut all_cells, mut extent, mut counts) = (Vec::new(), Vec::new(), OutcomeCounts::default());
        for (cells, value) in members {
            let cells = cells.as_ref();
            all_cells.extend(cells);
            extent.resize(cells.len(), (i64::MAX, i64::MIN));
            for ((low, high), &cell) in extent.iter_mut().zip(cells) {
                (*low, *high) = (cell.min(*low), cell.max(*high));
            }
            counts.add_outcome(value.map(convert_to_outcome));
        }
        let truncation = exceeded.map(|reason| Truncation { reason, unbounded_cell: None });
        Self { cells: all_cells, extent, counts, coverage, truncation }
    }

    /// Returns the heaps that `roots` reach, or only `roots` if those may exceed a limit. `roots` must be in
    /// ascending order, and within the reach of the moves of `sequence`.
    pub(crate) fn from_sequence(
        sequence: &HeapSequence,
        rules: &Rules,
        roots: &[u64],
        monitor: &dyn ProgressMonitor,
    ) -> Self {
        let (max_root, limits) = (roots.last().copied().unwrap_or(0), sequence.limits());
        let (mut coverage, get_member) =
            (RuleCoverage::new(rules), |heap| ([heap as i64], sequence.get_value(heap)));
        if max_root >= limits.get_max_heaps().min(limits.max_memory_bytes / BYTES_PER_HEAP) {
            return Self::new(
                roots.iter().copied().map(get_member),
                coverage,
                Some(ExceededLimit::Positions),
            );
        }
        monitor.reserve_memory(max_root * BYTES_PER_HEAP);
        // A difference array: the sum of `deltas[heap + 1..]` is the number of runs that contain `heap`.
        let mut deltas = vec![0_i64; max_root as usize + 2];
        let add_run = |deltas: &mut [i64], first: usize, last: usize| {
            deltas[last + 1] += 1;
            deltas[first] -= 1;
        };
        roots.iter().for_each(|&root| add_run(&mut deltas, root as usize, root as usize));
        let (mut members, mut run_count) = (Vec::new(), 0);
        for heap in (0..=max_root as usize).rev() {
            if heap.is_multiple_of(POLL_INTERVAL_HEAPS) {
                monitor.poll();
                monitor.report_progress(members.len() as u64);
            }
            run_count += deltas[heap + 1];
            if run_count == 0 {
                continue;
            }
            members.push(heap as u32);
            for &rule in sequence.moves().get_legal_rules(heap as u64) {
                coverage.set(CoverageEvent::Moved(rule));
            }
            for run in sequence.moves().iter_runs(heap as u64) {
                match run {
                    Run::Over => unreachable!("a game with `->` moves has no `end when` line"),
                    Run::Heaps { first, last } => add_run(&mut deltas, first, last),
                    Run::Splits { total, first, last } => {
                        add_run(&mut deltas, first, last);
                        add_run(&mut deltas, total - last, total - first);
                    }
                }
            }
        }
        Self::new(members.iter().rev().map(|&heap| get_member(heap.into())), coverage, None)
    }

    fn get_cells(&self, index: u64) -> &[i64] {
        &self.cells[index as usize * self.extent.len()..][..self.extent.len()]
    }
}

impl MemorySize for ReachableParts {
    fn count_bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }
}

impl ReachableSet for ReachableParts {
    fn count_states(&self) -> u64 {
        self.counts.get_total()
    }

    fn get_state(&self, index: u64) -> State {
        State { cells: Cells::from_slice(self.get_cells(index)), turn: 0 }
    }

    fn contains(&self, state: &State) -> bool {
        let (mut low, mut high) = (0, self.count_states());
        while low < high {
            let middle = low.midpoint(high);
            if self.get_cells(middle) < &state.cells[..] { low = middle + 1 } else { high = middle }
        }
        low < self.count_states() && self.get_cells(low) == &state.cells[..]
    }

    fn truncation(&self) -> Option<&Truncation> {
        self.truncation.as_ref()
    }

    fn get_extent(&self) -> &[(i64, i64)] {
        &self.extent
    }

    fn has_event(&self, event: CoverageEvent) -> bool {
        self.coverage.has(event)
    }

    fn get_outcome_counts(&self) -> Option<OutcomeCounts> {
        Some(self.counts)
    }
}
