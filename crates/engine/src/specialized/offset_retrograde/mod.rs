//! Retrograde analysis for games in which each move adds one of a few offsets to the dense index. Subtracting the
//! offset reverses the move, so one bit for each legal move replaces the stored edges.

mod numbering;
mod passes;

use std::sync::atomic::{AtomicU64, Ordering};

use gamespec_ir::{DenseIndex, Encoding, Program, lower};
use gamespec_jit::{DenseKernel, ExitReason, MoveBits, Pass, SPAN, SharedTable};
use itertools::Itertools;

use self::numbering::{MoveOffset, Numbering};
use self::passes::{AtomicBitset, Entries};
use super::Task;
use super::dense_table::DenseTable;
use super::strided_moves::StridedMoves;
use crate::key_width::{KeyWidth, with_width};
use crate::valuation::{FULL_ENCODING, Valuation};
use crate::{OutcomeCounts, PackedForm, StateSpace, memory};

// An entry has one or more words, and its lowest bits are these flags. Above them it holds one bit for each legal move
// that is not yet known to lose, or the index of the `end` line plus one, or once it is decided the plies.
const TERMINAL: u32 = 1;
const FALLBACK: u32 = 1 << 1;
const WON: u32 = 1 << 2;
const LOST: u32 = 1 << 3;
const DECIDED: u32 = 1 << 4;
const FLAG_BITS: u32 = 5;

/// The number of entries in one unit of work.
const CHUNK_ENTRIES: usize = 1 << 15;

pub(super) struct Plan {
    dense_index: DenseIndex,
    program: Program,
    /// For each turn.
    offsets: Vec<Vec<MoveOffset>>,
}

impl Plan {
    pub(super) fn new(task: &Task<'_>, dense_index: DenseIndex) -> Option<Self> {
        matches!(task.form, PackedForm::Outcome).then_some(())?;
        let encode_result = |won: Option<bool>| TERMINAL | won.map_or(0, |won| if won { WON } else { LOST });
        let mut program = lower(task.rules(), Encoding::Dense(&dense_index), &|terminal, turn| {
            encode_result(terminal.is_won_by(turn)).into()
        })
        .ok()?;
        let mut offsets = Vec::new();
        for body in &mut program.turns {
            let (dag, index_input, first_bit) =
                (&mut program.dag, dense_index.axes.len(), FLAG_BITS as usize);
            let mut numbering = Numbering { dag, index_input, first_bit, offsets: Default::default() };
            numbering.rewrite_statements(&mut body.moves)?;
            offsets.push(Vec::from_iter(numbering.offsets));
        }
        let plan = Self { dense_index, program, offsets };
        task.check_memory_limit(plan.count_bytes()).map(|()| plan)
    }

    /// Counts one word for each entry in addition, for the bit set and the lists of the current level.
    fn count_bytes(&self) -> usize {
        size_of::<u32>() * (self.count_entry_words() + 1) * self.dense_index.len
    }

    /// Returns the number of bits in all entries, which determines the time however few are reachable.
    pub(super) fn estimate_cost(&self) -> u64 {
        (self.dense_index.len * (FLAG_BITS as usize + self.get_max_offset_count())) as u64
    }

    fn get_max_offset_count(&self) -> usize {
        self.offsets.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn count_entry_words(&self) -> usize {
        (FLAG_BITS as usize + self.get_max_offset_count()).div_ceil(32)
    }
}

pub(super) fn solve_table(task: &Task<'_>, plan: Plan) -> Option<StateSpace> {
    task.reserve_memory(plan.count_bytes())?;
    let (word_count, Plan { dense_index, program, offsets }) = (plan.count_entry_words(), plan);
    let pass = Pass::Legal(MoveBits { fallback_marker: FALLBACK, word_count, end_shift: FLAG_BITS });
    let kernel = DenseKernel::compile(program, &dense_index, pass, &task.create_coverage())?;
    let (mut entries, undecided) = (
        compute_legal_moves(task, &kernel, dense_index.len, word_count)?,
        AtomicBitset::new(dense_index.len),
    );
    let shared = SharedTable::new(&mut entries, &mut []).entries;
    let coverage = with_width!(word_count, |width| Entries {
        offsets: &offsets,
        entries: shared,
        undecided: &undecided,
        width
    }
    .run_passes(task, &dense_index))?;

    let (valuation, mut counts, mut touched) =
        (Valuation::Outcomes(FULL_ENCODING), OutcomeCounts::default(), Vec::new());
    for span in (0..dense_index.len).step_by(SPAN).map(|first| first..dense_index.len.min(first + SPAN)) {
        if span.start.is_multiple_of(CHUNK_ENTRIES) {
            task.monitor.poll();
        }
        with_width!(word_count, |width| span.clone().for_each(|index| entries[index] =
            encode_entry(entries[index * width.word_count()], undecided.contains(index))));
        let span_counts = valuation.count_entries(entries[span].iter().copied());
        touched.push(span_counts.get_total() > 0);
        counts += span_counts;
    }
    entries.truncate(dense_index.len);
    entries.shrink_to_fit();
    Some(StateSpace::from_packed(
        DenseTable::new(&task.rules().state_schema, &dense_index, entries, touched).mark_resident(),
        valuation,
        counts,
        coverage,
    ))
}

#[inline(always)]
fn encode_entry(entry: u32, is_undecided: bool) -> u32 {
    let decided = if entry & WON != 0 {
        FULL_ENCODING.encode_win(entry >> FLAG_BITS)
    } else {
        FULL_ENCODING.encode_loss(entry >> FLAG_BITS)
    };
    if entry & DECIDED != 0 { decided } else { u32::from(is_undecided) * FULL_ENCODING.encode_draw() }
}

/// Returns the initial entry of every index, reachable or not.
fn compute_legal_moves(
    task: &Task<'_>,
    kernel: &DenseKernel<u32>,
    entry_count: usize,
    word_count: usize,
) -> Option<Vec<u32>> {
    let (mut entries, coverage) = (memory::allocate_zeroed(entry_count * word_count), task.create_coverage());
    let (table, work) = (SharedTable::new(&mut entries, &mut []), AtomicU64::new(0));
    let chunk_size = CHUNK_ENTRIES.div_ceil(kernel.weight as usize);
    let chunks = (0..entry_count).step_by(chunk_size).map(|first| first..entry_count.min(first + chunk_size));
    for round in &chunks.chunks(32 * task.pool.thread_count()) {
        task.pool.try_for_each_item(entry_count > 4 * CHUNK_ENTRIES, round, |range| {
            let run = kernel.run(table, range, &mut coverage.clone(), &mut StridedMoves::default());
            work.fetch_add(run.work, Ordering::Relaxed);
            (run.exit_reason == ExitReason::Done).then_some(())
        })?;
        task.check_limits(0, work.load(Ordering::Relaxed))?;
    }
    Some(entries)
}
