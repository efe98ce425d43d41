//! One thread's iteration over its shard of a tier.

use gamespec_jit::{Batch, ExpandKernel, OPEN};

use super::shard::Shard;
use super::{PassContext, Task};
use crate::key_width::KeyWidth;
use crate::{OutcomeCounts, RuleCoverage, memory};

/// The number of slots whose positions are expanded together.
const BATCH_SLOTS: usize = 512;
/// A position with more words of children is left to the general search, which holds them once and not in each thread.
const MAX_CHILD_WORDS: usize = 1 << 18;
/// The number of keys between a prefetch and its use.
pub(super) const PREFETCH_DISTANCE: usize = 32;

/// Aligned so that workers share no cache line.
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) coverage: RuleCoverage,
    pub(super) counts: OutcomeCounts,
    pub(super) work: u64,
    work_per_round: u64,
    pub(super) next_slot: usize,
    /// For each parent of the batch, the index of the first word of its slot.
    pub(super) slots: Vec<usize>,
    pub(super) parents: Vec<u64>,
    pub(super) batch: Batch,
}

impl Worker {
    pub(super) fn new(task: &Task<'_>) -> Self {
        let (slots, parents, batch) = (vec![0; BATCH_SLOTS], Vec::new(), Batch::default());
        Self {
            coverage: task.create_coverage(),
            work_per_round: task.game.tuning.work_per_round,
            counts: OutcomeCounts::default(),
            work: 0,
            next_slot: 0,
            slots,
            parents,
            batch,
        }
    }

    pub(super) fn get_round_limit(&self, width: impl KeyWidth) -> u64 {
        self.work + self.work_per_round.div_ceil(width.word_count() as u64)
    }

    pub(super) fn is_at_end(&self, shard: &Shard, width: impl KeyWidth) -> bool {
        self.next_slot * width.word_count() >= shard.slots().len()
    }

    /// Expands the non-terminal positions in the next slots of `shard`. Returns `None` if one needs the interpreter.
    #[inline(always)]
    pub(super) fn expand_batch<W: KeyWidth>(
        &mut self,
        pass: PassContext<'_, W>,
        kernel: &ExpandKernel,
        shard: &Shard,
    ) -> Option<()> {
        let (width, value_field) = (pass.width, pass.plan.value_field);
        let end = (self.next_slot + BATCH_SLOTS).min(shard.slots().len() / width.word_count());
        self.parents.resize(BATCH_SLOTS * width.word_count(), 0);
        let (slots, parents) =
            (&mut self.slots[..BATCH_SLOTS], &mut self.parents[..BATCH_SLOTS * width.word_count()]);
        let keys = shard.slots()[self.next_slot * width.word_count()..end * width.word_count()]
            .chunks_exact(width.word_count());
        let mut count = 0;
        for (key, index) in keys.zip(self.next_slot..) {
            slots[count] = index * width.word_count();
            parents[count * width.word_count()] = value_field.with_value(key[0], 0);
            (1..width.word_count()).for_each(|word| parents[count * width.word_count() + word] = key[word]);
            count += usize::from(value_field.read_value(key[0]) == OPEN);
        }
        for offset in (0..BATCH_SLOTS * width.word_count()).step_by(8) {
            memory::prefetch_item(shard.slots(), end * width.word_count() + offset);
        }
        self.work +=
            kernel.expand(&parents[..count * width.word_count()], &mut self.batch, &mut self.coverage);
        self.work += self.batch.count_children() as u64;
        let expanded = self.batch.ends.len();
        self.next_slot = if expanded < count { slots[expanded] / width.word_count() } else { end };
        ((expanded > 0 || count == 0) && self.batch.children.len() <= MAX_CHILD_WORDS).then_some(())
    }
}

/// The hash and the tier of each key of a batch.
#[derive(Default)]
pub(super) struct Addresses {
    pub(super) hashes: Vec<u64>,
    pub(super) tiers: Vec<u32>,
}

impl Addresses {
    #[inline(always)]
    pub(super) fn compute_addresses<W: KeyWidth>(
        &mut self,
        PassContext { plan, width, .. }: PassContext<'_, W>,
        keys: &[u64],
    ) {
        let count = keys.len() / width.word_count();
        self.hashes.resize(count, 0);
        for (hash, key) in self.hashes.iter_mut().zip(keys.chunks_exact(width.word_count())) {
            *hash = width.hash_key(key);
        }
        self.tiers.clear();
        self.tiers.resize(count, plan.base_rank.wrapping_neg());
        plan.rank.add_ranks(width, keys, &mut self.tiers);
    }
}
