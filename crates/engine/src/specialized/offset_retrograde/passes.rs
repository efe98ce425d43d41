//! A forward pass from the roots along the legal moves, and a backward pass from the terminal positions.
//!
//! Both are level-synchronous, and split each level among the threads. They test a position's bit in a set before they
//! access its entry, because the set fits the cache and the entries do not.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64};

use gamespec_ir::DenseIndex;
use gamespec_jit::CoverageEvent;
use gamespec_model::TurnRotation;
use itertools::Itertools;
use parking_lot::Mutex;

use super::numbering::MoveOffset;
use super::{DECIDED, FALLBACK, FLAG_BITS, LOST, TERMINAL, Task, WON};
use crate::key_width::KeyWidth;
use crate::{RuleCoverage, memory};

/// The number of positions that a thread processes at a time.
const CHUNK_SIZE: usize = 1 << 10;
const CHUNKS_PER_POLL: usize = 64;
const PREFETCH_DISTANCE: usize = 16;

/// A set of dense indices that threads update concurrently.
pub(super) struct AtomicBitset(Vec<AtomicU64>);

impl AtomicBitset {
    pub(super) fn new(len: usize) -> Self {
        Self((0..len.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Returns false for an index outside the table.
    #[inline(always)]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word.load(Relaxed) >> (index % 64) & 1 == 1)
    }

    /// Returns whether `index` was absent.
    #[inline(always)]
    fn insert(&self, index: usize) -> bool {
        self.0[index / 64].fetch_or(1 << (index % 64), Relaxed) & 1 << (index % 64) == 0
    }

    /// Returns whether `index` was present.
    #[inline(always)]
    fn remove(&self, index: usize) -> bool {
        self.0[index / 64].fetch_and(!(1 << (index % 64)), Relaxed) & 1 << (index % 64) != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entries<'a, W> {
    /// The offsets of each turn. There are one or two turns.
    pub(super) offsets: &'a [Vec<MoveOffset>],
    pub(super) entries: &'a [AtomicU32],
    pub(super) undecided: &'a AtomicBitset,
    pub(super) width: W,
}

/// The output of the forward pass. `next` is its next level.
struct ForwardResult {
    next: Vec<u32>,
    won: Vec<u32>,
    lost: Vec<u32>,
    /// For each turn, the union of the entries.
    legal: Vec<u32>,
    coverage: RuleCoverage,
}

/// An offset that is legal in some reachable position.
#[derive(Clone, Copy)]
struct ReverseMove {
    delta: i64,
    /// The index of its bit in an entry.
    bit: u32,
}

impl<W: KeyWidth> Entries<'_, W> {
    /// Afterwards each reachable entry is either marked `DECIDED`, or is a draw and in `undecided`.
    pub(super) fn run_passes(self, task: &Task<'_>, dense_index: &DenseIndex) -> Option<RuleCoverage> {
        let ForwardResult { won, lost, legal, mut coverage, .. } = self.mark_reachable(task, dense_index)?;
        let rotation = task.rules().get_rotation()?;
        let turns = legal.chunks(self.width.word_count()).enumerate().rev();
        let reverse_moves = turns
            .map(|(turn, legal)| self.list_reverse_moves(rotation, turn, legal, &mut coverage))
            .collect_vec();
        self.run_retrograde(task, &reverse_moves, won, lost).map(|()| coverage)
    }

    #[inline(always)]
    fn get_entry(&self, index: u32) -> &[AtomicU32] {
        &self.entries[index as usize * self.width.word_count()..][..self.width.word_count()]
    }

    #[inline(always)]
    fn prefetch_entry(&self, index: u32) {
        memory::prefetch_item(self.entries, index as usize * self.width.word_count());
    }

    fn mark_reachable(self, task: &Task<'_>, dense_index: &DenseIndex) -> Option<ForwardResult> {
        let roots: Vec<usize> =
            task.roots.iter().map(|root| dense_index.get_index(root)).collect::<Option<_>>()?;
        let next =
            roots.into_iter().filter(|&root| self.undecided.insert(root)).map(|root| root as u32).collect();
        let legal = vec![0; self.offsets.len() * self.width.word_count()];
        let result = Mutex::new(ForwardResult {
            next,
            won: Vec::new(),
            lost: Vec::new(),
            legal,
            coverage: task.create_coverage(),
        });
        let mut position_count = 0;
        loop {
            let level = std::mem::take(&mut result.lock().next);
            if level.is_empty() {
                return Some(result.into_inner());
            }
            position_count += level.len() as u64;
            task.check_limits(position_count, 0)?;
            for_each_chunk(task, level, |chunk| self.expand_chunk(chunk, &result))?;
        }
    }

    fn expand_chunk(self, chunk: &[u32], result: &Mutex<ForwardResult>) -> Option<()> {
        let word_count = self.width.word_count();
        let (mut children, mut terminals, mut legal) =
            (Vec::new(), Vec::new(), vec![0; self.offsets.len() * word_count]);
        for (position, &index) in chunk.iter().enumerate() {
            chunk.get(position + PREFETCH_DISTANCE).into_iter().for_each(|&later| self.prefetch_entry(later));
            let (entry, turn) = (self.get_entry(index), index as usize & (self.offsets.len() - 1));
            if entry[0].load(Relaxed) & (TERMINAL | FALLBACK) != 0 {
                terminals.push((index, entry[0].load(Relaxed)));
                entry[0].store(0, Relaxed);
                continue;
            }
            for (word, part) in entry.iter().enumerate() {
                let mut moves = part.load(Relaxed);
                legal[turn * word_count + word] |= moves;
                while moves != 0 {
                    let offset =
                        self.offsets[turn][32 * word + moves.trailing_zeros() as usize - FLAG_BITS as usize];
                    children.push((i64::from(index) + offset.delta) as u32);
                    moves &= moves - 1;
                }
            }
        }
        retain_branchless(&mut children, |child| !self.undecided.contains(child as usize));
        retain_branchless(&mut children, |child| {
            !self.undecided.contains(child as usize) && self.undecided.insert(child as usize)
        });

        let mut result = result.lock();
        result.next.extend(children);
        result.legal.iter_mut().zip(legal).for_each(|(all, more)| *all |= more);
        for (index, entry) in terminals {
            (entry & FALLBACK == 0).then_some(())?;
            (entry >> FLAG_BITS)
                .checked_sub(1)
                .into_iter()
                .for_each(|end| result.coverage.set(CoverageEvent::Ended(end as usize)));
            match entry & (WON | LOST) {
                WON => result.won.push(index),
                LOST => result.lost.push(index),
                _ => {}
            }
        }
        Some(())
    }

    /// Returns the offsets of `turn` whose bits are set in `legal`, and records their rules in `coverage`.
    fn list_reverse_moves(
        self,
        rotation: TurnRotation,
        turn: usize,
        legal: &[u32],
        coverage: &mut RuleCoverage,
    ) -> Vec<ReverseMove> {
        let no_op_delta =
            (usize::from(rotation.get_next(turn as u8)) % self.offsets.len()) as i64 - turn as i64;
        let mut reverse_moves = Vec::new();
        for (&MoveOffset { delta, rule }, bit_index) in self.offsets[turn].iter().zip(FLAG_BITS..) {
            if legal[bit_index as usize / 32] >> (bit_index % 32) & 1 == 1 {
                coverage.set(CoverageEvent::Moved(rule));
                if delta == no_op_delta {
                    coverage.set(CoverageEvent::NoOp(rule));
                }
                reverse_moves.push(ReverseMove { delta, bit: bit_index });
            }
        }
        reverse_moves
    }

    /// `reverse_moves` is indexed by the turn after the move.
    fn run_retrograde(
        self,
        task: &Task<'_>,
        reverse_moves: &[Vec<ReverseMove>],
        mut won: Vec<u32>,
        mut lost: Vec<u32>,
    ) -> Option<()> {
        for plies in 0..u32::MAX >> FLAG_BITS {
            if won.is_empty() && lost.is_empty() {
                return Some(());
            }
            let [newly_won, newly_lost] = [(lost, LOST), (won, WON)].map(|(children, outcome)| {
                let (parents, decided) = (Mutex::new(Vec::new()), DECIDED | outcome | plies << FLAG_BITS);
                for_each_chunk(task, children, |chunk| {
                    let found = self.decide_parents(chunk, decided, reverse_moves);
                    parents.lock().extend(found);
                    Some(())
                });
                parents.into_inner()
            });
            (won, lost) = (newly_won, newly_lost);
        }
        None
    }

    /// Writes `decided` to the entries of `children`, and returns the parents that this decides. A parent's entry is
    /// written only in the next level, when no thread can still read it as a set of moves.
    fn decide_parents(self, children: &[u32], decided: u32, reverse_moves: &[Vec<ReverseMove>]) -> Vec<u32> {
        let max_move_count = reverse_moves.iter().map(Vec::len).max().unwrap_or(0);
        let (mut moves, mut count) = (vec![(0, 0); children.len() * max_move_count], 0);
        for &child in children {
            self.get_entry(child)[0].store(decided, Relaxed);
            for &ReverseMove { delta, bit: bit_index } in
                &reverse_moves[child as usize & (reverse_moves.len() - 1)]
            {
                let parent = (i64::from(child) - delta) as usize;
                moves[count] = (parent as u32, bit_index);
                count += usize::from(self.undecided.contains(parent));
            }
        }
        let mut parents = Vec::new();
        for (position, &(parent, bit_index)) in moves[..count].iter().enumerate() {
            moves[..count]
                .get(position + 2 * PREFETCH_DISTANCE)
                .into_iter()
                .for_each(|&(later, _)| self.prefetch_entry(later));
            let (entry, bit) = (self.get_entry(parent), 1 << (bit_index % 32));
            let word = &entry[bit_index as usize / 32];
            let is_last =
                || word.fetch_and(!bit, SeqCst) == bit && entry.iter().all(|word| word.load(SeqCst) == 0);
            if word.load(Relaxed) & bit != 0
                && (decided & LOST != 0 || is_last())
                && self.undecided.contains(parent as usize)
                && self.undecided.remove(parent as usize)
            {
                parents.push(parent);
            }
        }
        parents
    }
}

fn for_each_chunk(
    task: &Task<'_>,
    level: Vec<u32>,
    process: impl Fn(&[u32]) -> Option<()> + Sync + Send,
) -> Option<()> {
    let is_large = level.len() > 4 * CHUNK_SIZE;
    let level = if is_large { sort_by_high_bits(&level) } else { level };
    level.chunks(CHUNKS_PER_POLL * CHUNK_SIZE).try_for_each(|round| {
        task.monitor.poll();
        let part = round.len().div_ceil(2 * task.pool.thread_count());
        task.pool.try_for_each_item(is_large, round.chunks(part), |part| {
            part.chunks(CHUNK_SIZE).try_for_each(&process)
        })
    })
}

/// Sorts `level` by its leading bits in one counting pass, which is enough for cache locality.
fn sort_by_high_bits(level: &[u32]) -> Vec<u32> {
    const BITS: u32 = 12;
    let shift =
        (u32::BITS - level.iter().fold(0, |all, index| all | index).leading_zeros()).saturating_sub(BITS);
    let mut bucket_starts = vec![0u32; 1 << BITS];
    level.iter().for_each(|&index| bucket_starts[(index >> shift) as usize] += 1);
    bucket_starts.iter_mut().fold(0, |before, bucket_start| before + std::mem::replace(bucket_start, before));
    let mut sorted = vec![0; level.len()];
    for &index in level {
        let bucket_start = &mut bucket_starts[(index >> shift) as usize];
        sorted[*bucket_start as usize] = index;
        *bucket_start += 1;
    }
    sorted
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
fn retain_branchless(items: &mut Vec<u32>, predicate: impl Fn(u32) -> bool) {
    let mut count = 0;
    for position in 0..items.len() {
        items[count] = items[position];
        count += usize::from(predicate(items[position]));
    }
    items.truncate(count);
}
