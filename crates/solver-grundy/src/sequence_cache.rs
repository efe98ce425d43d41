//! The sequence of one game in the job cache, extended as a request needs it.

use std::sync::Arc;

use gamespec_engine::ExceededLimit;
use gamespec_game::{JobMonitor, RulesKey};
use gamespec_model::{Cells, Game, Rules};
use gamespec_plugin::{Context, MemorySize};
use itertools::Itertools;

use crate::heaps::{HeapSequence, Plan};
use crate::preconditions::is_one_number;
use crate::reachable_parts::ReachableParts;
use crate::symbolic::PiecewiseMoves;
use crate::work_limits::WorkLimits;

/// The number of values that the first job computes.
const INITIAL_HEAP_COUNT: u64 = 256;

#[derive(PartialEq, Eq, Hash)]
struct SequenceKey {
    rules: RulesKey,
    limits: WorkLimits,
    heap_count: u64,
}

pub(crate) struct SequenceCache<'a> {
    context: Context<'a>,
    rules: Arc<Rules>,
    rules_key: RulesKey,
    limits: WorkLimits,
    current: Option<Arc<HeapSequence>>,
}

impl<'a> SequenceCache<'a> {
    pub(crate) fn new(context: Context<'a>, game: &Game, limits: WorkLimits) -> Self {
        Self { context, rules: game.rules.clone(), rules_key: game.get_rules_key(), limits, current: None }
    }

    /// Returns the symbolic moves, if a job has computed them.
    pub(crate) fn find_moves(&self) -> Option<Arc<PiecewiseMoves>> {
        self.current.as_ref().map(|sequence| sequence.moves().clone())
    }

    /// Returns a sequence with at least `heap_count` values, unless it has a closed form or exceeds a limit before.
    pub(crate) fn get_sequence(&mut self, heap_count: u64) -> &Arc<HeapSequence> {
        let sequence = match self.current.take() {
            Some(sequence) if sequence.is_extended_to(heap_count) => sequence,
            shorter => {
                // Geometric growth keeps a question that iterates over the heaps from copying them each time.
                let grown_count = shorter
                    .as_ref()
                    .map_or(INITIAL_HEAP_COUNT, |shorter| shorter.values().len() as u64 * 5 / 4);
                self.load_sequence(heap_count.max(grown_count).min(self.limits.get_max_heaps()), shorter)
            }
        };
        self.current.insert(sequence)
    }

    /// Returns the value of the position `cells`, or `None` if it needs a search.
    pub(crate) fn find_value(&mut self, cells: &Cells) -> Result<Option<u64>, ExceededLimit> {
        let mut heap_count = 0;
        while is_one_number(&self.rules) {
            match self.get_sequence(heap_count).plan_value(cells[0]) {
                Plan::Known(value) => return Ok(Some(value)),
                Plan::Search => break,
                Plan::OverLimit(exceeded) => return Err(exceeded),
                Plan::Extend => heap_count = cells[0] as u64 + 1,
            }
        }
        Ok(None)
    }

    /// Returns the heaps that `roots` reach, or `None` if one of `roots` needs a search.
    pub(crate) fn find_reachable_parts(&mut self, roots: &[Cells]) -> Option<Arc<ReachableParts>> {
        roots.iter().sorted().rev().all(|root| self.find_value(root) != Ok(None)).then_some(())?;
        let heaps = roots.iter().map(|root| root[0] as u64).sorted().dedup().collect_vec();
        let key = (self.rules_key.clone(), self.limits, heaps.clone());
        let (sequence, rules) = (self.get_sequence(0).clone(), self.rules.clone());
        Some(self.context.stored(rules.compute_fingerprint(), key, move |job| {
            ReachableParts::from_sequence(&sequence, &rules, &heaps, &JobMonitor(job))
        }))
    }

    /// Returns a cached sequence of `heap_count` values. A job extends the longest one so far, or else `shorter`.
    fn load_sequence(&self, heap_count: u64, shorter: Option<Arc<HeapSequence>>) -> Arc<HeapSequence> {
        let (rules, limits, subject) = (self.rules.clone(), self.limits, self.rules.compute_fingerprint());
        let find_cached = |predicate: &dyn Fn(&HeapSequence) -> bool| {
            self.context.job_cache.find(subject, |key: &SequenceKey, sequence: &HeapSequence| {
                key.limits == limits && key.rules == self.rules_key && predicate(sequence)
            })
        };
        if let Some(sequence) = find_cached(&|sequence| sequence.is_extended_to(heap_count)) {
            return sequence;
        }
        let known_count = shorter.as_ref().map_or(0, |sequence| sequence.values().len());
        let prefix = find_cached(&|sequence| sequence.values().len() > known_count).or(shorter);
        let key = SequenceKey { rules: self.rules_key.clone(), limits, heap_count };
        self.context.stored(subject, key, move |job| {
            let create =
                || HeapSequence::new(Arc::new(PiecewiseMoves::from_rules(&rules, &|| job.poll())), limits);
            let mut sequence = prefix.map_or_else(create, Arc::unwrap_or_clone);
            let (prefix_length, prefix_work) = (sequence.values().len(), sequence.get_work());
            let report = |sequence: &HeapSequence| {
                job.poll();
                job.report_progress((sequence.values().len() - prefix_length) as u64);
                job.report_work(WorkLimits::convert_to_steps(sequence.get_work() - prefix_work));
                // The capacity of its vectors doubles.
                job.reserve_memory(2 * sequence.count_bytes() as u64);
            };
            sequence.extend(heap_count, &report);
            report(&sequence);
            sequence
        })
    }
}
