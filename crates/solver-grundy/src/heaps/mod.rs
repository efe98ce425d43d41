//! The values of the heaps 0, 1, 2, ... of a game with piecewise-linear moves.

mod mex_set;
mod period;
mod sliding_windows;
mod splits;

use std::ops::Range;
use std::sync::Arc;

use gamespec_engine::ExceededLimit;
use gamespec_plugin::MemorySize;

use self::mex_set::MexSet;
pub(crate) use self::period::Period;
use self::sliding_windows::SlidingWindows;
use self::splits::{Splits, Splitter};

use crate::symbolic::{AsymptoticForm, PiecewiseMoves, Run};
use crate::work_limits::WorkLimits;

/// Shorter runs of single heaps are marked item by item, and longer ones are kept as sliding windows.
const MIN_LONG_RUN: usize = 32;
/// If every move takes more than this, the heap is unlikely to depend on all smaller ones.
const MAX_DENSE_GAP: u64 = 4096;
/// The number of values at which the mask is first chosen and a proof is first tried.
const FIRST_CHECKPOINT: usize = 64;
/// The work for one run, or for one heap that enters or leaves a window.
const RUN_WORK: u64 = 8;
const POLL_INTERVAL_WORK: u64 = 1 << 20;

/// A proved formula for all heaps beyond the computed values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClosedForm {
    Periodic(Period),
    /// Each value is one more than the last.
    Increasing,
}

/// How to obtain the value of a heap.
pub(crate) enum Plan {
    Known(u64),
    /// Extend the sequence up to the heap.
    Extend,
    /// Search only the positions that the heap reaches.
    Search,
    /// The heap depends on more values than a limit allows.
    OverLimit(ExceededLimit),
}

/// Its state depends only on its length, so extending a cached copy equals computing it from the start.
#[derive(Clone)]
pub(crate) struct HeapSequence {
    moves: Arc<PiecewiseMoves>,
    limits: WorkLimits,
    values: Vec<u32>,
    closed_form: Option<ClosedForm>,
    exceeded_limit: Option<ExceededLimit>,
    max_value: u32,
    next_checkpoint: usize,
    work: u64,
    mex_set: MexSet,
    windows: SlidingWindows,
    splitter: Option<Splitter>,
}

impl HeapSequence {
    pub(crate) fn new(moves: Arc<PiecewiseMoves>, limits: WorkLimits) -> Self {
        Self {
            splitter: moves.has_splits().then(Splitter::default),
            moves,
            limits,
            values: Vec::new(),
            closed_form: None,
            exceeded_limit: None,
            max_value: 0,
            next_checkpoint: FIRST_CHECKPOINT,
            work: 0,
            mex_set: MexSet::default(),
            windows: SlidingWindows::default(),
        }
    }

    pub(crate) fn moves(&self) -> &Arc<PiecewiseMoves> {
        &self.moves
    }

    pub(crate) fn values(&self) -> &[u32] {
        &self.values
    }

    pub(crate) fn closed_form(&self) -> Option<ClosedForm> {
        self.closed_form
    }

    /// Returns the limit that prevents further extension, if any.
    pub(crate) fn exceeded_limit(&self) -> Option<ExceededLimit> {
        self.exceeded_limit
    }

    #[inline]
    pub(crate) fn get_value(&self, heap: u64) -> Option<u64> {
        let count = self.values.len() as u64;
        let get_stored_value = |heap: u64| u64::from(self.values[heap as usize]);
        match self.closed_form {
            _ if heap < count => Some(get_stored_value(heap)),
            _ if heap >= self.moves.reach() => None,
            Some(ClosedForm::Periodic(Period { length, from })) => {
                Some(get_stored_value(from + (heap - from) % length))
            }
            Some(ClosedForm::Increasing) => Some(get_stored_value(count - 1) + (heap - (count - 1))),
            None => None,
        }
    }

    pub(crate) fn plan_value(&self, heap: i64) -> Plan {
        let Some(heap) = u64::try_from(heap).ok().filter(|&heap| heap < self.moves.reach()) else {
            return Plan::Search;
        };
        if let Some(value) = self.get_value(heap) {
            return Plan::Known(value);
        }
        let runs = || {
            self.moves.iter_runs(heap).map(|run| (run.len() > MIN_LONG_RUN, run.get_largest_part() as u64))
        };
        let is_dense =
            heap < MAX_DENSE_GAP || runs().any(|(is_long, part)| is_long || part + MAX_DENSE_GAP >= heap);
        let should_extend = is_dense && heap < self.limits.get_max_heaps() || self.may_prove_closed_form();
        let (available, reason) = match self.exceeded_limit.filter(|_| should_extend) {
            Some(reason) => (self.values.len() as u64, reason),
            None if should_extend => return Plan::Extend,
            None => (self.limits.get_max_heaps(), ExceededLimit::Positions),
        };
        if runs().any(|(is_long, part)| is_long && part >= available) {
            Plan::OverLimit(reason)
        } else {
            Plan::Search
        }
    }

    pub(crate) fn limits(&self) -> WorkLimits {
        self.limits
    }

    /// Returns whether [`Self::extend`] with `heap_count` would do nothing.
    pub(crate) fn is_extended_to(&self, heap_count: u64) -> bool {
        !self.can_extend() || self.values.len() as u64 >= heap_count
    }

    /// Returns whether a further value can be computed and is not given by a closed form.
    fn can_extend(&self) -> bool {
        self.closed_form.is_none()
            && self.exceeded_limit.is_none()
            && (self.values.len() as u64) < self.moves.reach()
    }

    /// Returns whether the form of the moves allows a proof of a closed form within the limit on heaps.
    pub(crate) fn may_prove_closed_form(&self) -> bool {
        match self.moves.get_asymptotic_form() {
            AsymptoticForm::AnySmaller { from } => from < self.limits.get_max_heaps(),
            AsymptoticForm::Bounded(bounds) => {
                bounds.from.max(bounds.max_taken) < self.limits.get_max_heaps()
            }
            _ => false,
        }
    }

    /// Computes the values below `heap_count`, unless it proves a closed form or exceeds a limit before. Calls `poll`
    /// about once a millisecond.
    pub(crate) fn extend(&mut self, heap_count: u64, poll: &dyn Fn(&Self)) {
        let (mut windows, mut splits) = (Vec::new(), Vec::new());
        let mut next_poll = 0;
        while !self.is_extended_to(heap_count) {
            let value = self.compute_next_value(&mut windows, &mut splits);
            self.values.push(value);
            self.max_value = self.max_value.max(value);
            self.splitter.iter_mut().for_each(|splitter| splitter.push(value));
            self.exceeded_limit = self.find_exceeded_limit();
            if self.values.len() == self.next_checkpoint || self.exceeded_limit.is_some() {
                self.run_checkpoint(&splits);
            }
            if self.get_work() >= next_poll {
                next_poll = self.get_work() + POLL_INTERVAL_WORK;
                poll(self);
            }
        }
    }

    pub(crate) fn get_work(&self) -> u64 {
        self.work + self.splitter.as_ref().map_or(0, |splitter| splitter.work)
    }

    fn count_table_bytes(&self) -> usize {
        let splitter = self.splitter.as_ref().map_or(0, Splitter::count_bytes);
        4 * (self.values.len() + self.mex_set.get_capacity()) + self.windows.count_bytes() + splitter
    }

    fn find_exceeded_limit(&self) -> Option<ExceededLimit> {
        if self.values.len() as u64 >= self.limits.get_max_heaps() {
            Some(ExceededLimit::Positions)
        } else if self.get_work() > self.limits.get_max_heap_work() {
            Some(ExceededLimit::Work)
        } else {
            // A copy, whose capacity may double, is extended while the original is still cached.
            (3 * self.count_table_bytes() as u64 > self.limits.max_memory_bytes)
                .then_some(ExceededLimit::Memory)
        }
    }

    /// Returns the value of the next heap, and leaves its long runs in `windows` and `splits`.
    fn compute_next_value(&mut self, windows: &mut Vec<Range<usize>>, splits: &mut Vec<Splits>) -> u32 {
        let Self { values, mex_set, windows: sliding_windows, splitter, .. } = self;
        mex_set.reset(self.max_value);
        windows.clear();
        splits.clear();
        for run in self.moves.iter_runs(values.len() as u64) {
            let marked = match run {
                Run::Over => mex_set.insert_all(std::iter::once(0)),
                Run::Heaps { first, last } if last - first < MIN_LONG_RUN => {
                    mex_set.insert_all(values[first..=last].iter().copied())
                }
                Run::Heaps { first, last } => {
                    windows.push(first..last + 1);
                    0
                }
                Run::Splits { total, first, last } => {
                    splits.push(Splits { total, first, end: last + 1 });
                    0
                }
            };
            self.work += RUN_WORK + marked;
        }
        self.work += RUN_WORK * (1 + sliding_windows.slide(windows, values));
        if let Some(splitter) = splitter {
            splits.iter_mut().for_each(|run| splitter.mark_rare_splits(run, values, mex_set));
        }
        let mut value = sliding_windows.find_absent_from(0);
        loop {
            let reached = mex_set.contains(value)
                || splitter.as_mut().is_some_and(|splitter| {
                    splits.iter_mut().any(|run| splitter.reaches_value(run, value, values, mex_set))
                });
            if !reached {
                return value;
            }
            self.work += 1;
            value = sliding_windows.find_absent_from(value + 1);
        }
    }

    /// Tries to prove a closed form, and chooses a new mask. `splits` are the runs of the last heap.
    fn run_checkpoint(&mut self, splits: &[Splits]) {
        let last = self.values.len() - 1;
        self.next_checkpoint += self.next_checkpoint / 4;
        self.closed_form = match self.moves.get_asymptotic_form() {
            AsymptoticForm::Bounded(bounds) => Period::prove(&self.values, bounds).map(ClosedForm::Periodic),
            // The last heap then reaches all the values below its own, and no heap has one above.
            AsymptoticForm::AnySmaller { from }
                if last as u64 >= from && self.values[last] == self.max_value =>
            {
                Some(ClosedForm::Increasing)
            }
            _ => None,
        };
        if let (Some(splitter), Some(run)) = (&mut self.splitter, splits.iter().max_by_key(|run| run.end)) {
            splitter.choose_mask(&self.values, self.max_value, last.abs_diff(run.total));
        }
    }
}

impl MemorySize for HeapSequence {
    fn count_bytes(&self) -> usize {
        self.count_table_bytes() + self.moves.count_bytes()
    }
}
