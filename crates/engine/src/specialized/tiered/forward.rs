//! The forward pass, which finds the reachable positions and evaluates the terminal ones.

use fearless_simd::{Level, Simd, dispatch};
use gamespec_ir::count_turns;
use gamespec_jit::{ExpandKernel, OPEN, code};
use gamespec_model::TerminalResult;
use itertools::{Itertools, izip};

use super::rank::RANK_BITS;
use super::shard::Shard;
use super::worker::{Addresses, PREFETCH_DISTANCE, Worker};
use super::{MIN_PARALLEL_TIER_SIZE, PassContext, Task};
use crate::key_width::KeyWidth;

/// The memory of a position for each word of its key, at the lowest load factor.
const BYTES_PER_WORD: usize = 15;

/// One thread's shard of each tier.
#[repr(align(128))]
struct ThreadShards(Vec<Shard>);

/// The children that one thread sends to one shard.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Outbox {
    keys: Vec<u64>,
    /// The length of the used prefix of `keys`.
    used_words: usize,
}

/// The parameters of one tier.
#[derive(Clone, Copy)]
struct TierContext<'a, W> {
    pass: PassContext<'a, W>,
    kernel: &'a ExpandKernel,
    /// The value of an expanded position, indexed by its turn and its status code.
    values: &'a [[u32; 256]],
    tier: usize,
}

/// Returns the shards, ordered by tier.
pub(super) fn run_forward_pass<W: KeyWidth>(
    task: &Task<'_>,
    pass: PassContext<'_, W>,
    workers: &mut [Worker],
) -> Option<Vec<Shard>> {
    let PassContext { plan, width, valuation } = pass;
    let kernel = ExpandKernel::compile(task.rules(), &plan.layout, false)?;
    let mut values = vec![[OPEN; 256]; count_turns(&task.rules().state_schema).into()];
    let players = 0..task.rules().state_schema.players.len() as u8;
    for result in players.flat_map(|player| {
        [TerminalResult::Wins(player), TerminalResult::Loses(player), TerminalResult::Draw]
    }) {
        for (values, turn) in values.iter_mut().zip(0..) {
            values[usize::from(code::encode_terminal_result(result))] =
                valuation.encode_terminal(result, turn);
        }
    }
    let mut thread_shards = (0..plan.shard_count).map(|_| ThreadShards(Vec::new())).collect_vec();
    for root in task.roots {
        let key = plan.layout.to_key(root)?;
        let (hash, tier) = (width.hash_key(&key), plan.get_tier(&key));
        let own_shards = &mut thread_shards[plan.get_shard(hash)];
        own_shards.extend_to(width, tier)?;
        dispatch!(Level::new(), simd => own_shards.0[tier].insert_key(simd, width, plan.value_field, &key, hash));
    }

    let [mut sending, mut sent] =
        [(); 2].map(|()| vec![vec![Outbox::default(); plan.shard_count]; plan.shard_count]);
    let max_position_count = (task.limits.max_memory_bytes as usize / (width.word_count() * BYTES_PER_WORD))
        .min(task.limits.max_positions as usize);
    let (mut tier, mut previous_tier, mut finished_count) = (0, None, 0);
    while thread_shards.iter().any(|own_shards| tier < own_shards.0.len()) {
        thread_shards.iter_mut().try_for_each(|own_shards| own_shards.extend_to(width, tier))?;
        let size: usize = thread_shards.iter().map(|own_shards| own_shards.0[tier].len).sum();
        let free_capacity = max_position_count.saturating_sub(finished_count + size);
        let context = TierContext { pass, kernel: &kernel, values: &values, tier };
        workers.iter_mut().for_each(|worker| worker.next_slot = 0);
        // In each round a thread inserts the children sent in the previous round, so the last round sends none.
        let mut is_done = size == 0;
        while !is_done {
            is_done = workers
                .iter()
                .zip(&thread_shards)
                .all(|(worker, own_shards)| worker.is_at_end(&own_shards.0[tier], width));
            let items = izip!(0.., &mut *workers, &mut thread_shards, &mut sending);
            task.pool.try_for_each_item(size >= MIN_PARALLEL_TIER_SIZE, items, |(shard, worker, own_shards, outboxes)| {
                if worker.next_slot == 0 {
                    own_shards.resize_tiers(pass, previous_tier, tier, free_capacity / plan.shard_count);
                }
                for outboxes in &sent {
                    dispatch!(Level::new(), simd => receive_children(simd, context, &outboxes[shard], own_shards))?;
                }
                dispatch!(Level::new(), _simd => send_children(context, worker, &mut own_shards.0[tier], outboxes))
            })?;
            std::mem::swap(&mut sending, &mut sent);
            let position_count = finished_count
                + thread_shards
                    .iter()
                    .flat_map(|own_shards| &own_shards.0[tier..])
                    .map(|shard| shard.len)
                    .sum::<usize>();
            task.reserve_memory(position_count * width.word_count() * BYTES_PER_WORD)?;
            task.check_limits(
                position_count as u64,
                workers.iter().map(|worker| worker.work).sum::<u64>() / 4,
            )?;
        }
        previous_tier = if size > 0 { Some(tier) } else { previous_tier };
        (tier, finished_count) = (tier + 1, finished_count + size);
    }
    let mut thread_shards =
        thread_shards.into_iter().map(|own_shards| own_shards.0.into_iter()).collect_vec();
    (0..tier * plan.shard_count).map(|index| thread_shards[index % plan.shard_count].next()).collect()
}

impl ThreadShards {
    fn extend_to(&mut self, width: impl KeyWidth, tier: usize) -> Option<()> {
        (tier < 1 << RANK_BITS)
            .then(|| self.0.resize_with(self.0.len().max(tier + 1), || Shard::new(width, 0)))
    }

    /// Shrinks `tier`, which is complete, and reserves the extrapolated size of the next, up to `free_capacity` keys.
    fn resize_tiers<W: KeyWidth>(
        &mut self,
        PassContext { plan, width, .. }: PassContext<'_, W>,
        previous_tier: Option<usize>,
        tier: usize,
        free_capacity: usize,
    ) {
        self.0[tier].shrink(width, plan.value_field);
        let Some(previous_tier) = previous_tier else { return };
        let (previous_size, size, next) =
            (self.0[previous_tier].len.max(1), self.0[tier].len, 2 * tier - previous_tier);
        if self.extend_to(width, next).is_some() {
            self.0[next].reserve(
                width,
                plan.value_field,
                (size * size / previous_size).min(4 * size).min(free_capacity),
            );
        }
    }
}

/// Expands one round of the positions of `shard`, evaluates the terminal ones, and distributes the children to
/// `outboxes`.
#[inline(always)]
fn send_children<W: KeyWidth>(
    context: TierContext<'_, W>,
    worker: &mut Worker,
    shard: &mut Shard,
    outboxes: &mut [Outbox],
) -> Option<()> {
    let PassContext { plan, width, .. } = context.pass;
    outboxes.iter_mut().for_each(|outbox| outbox.used_words = 0);
    let end = worker.get_round_limit(width);
    while !worker.is_at_end(shard, width) && worker.work < end {
        worker.expand_batch(context.pass, context.kernel, shard)?;
        let (slots, parents) = (shard.slots_mut(), worker.parents.chunks_exact(width.word_count()));
        for (&code, &slot, parent) in izip!(&worker.batch.codes, &worker.slots, parents) {
            let value = context.values[plan.layout.turn.read(parent) as usize][usize::from(code)];
            slots[slot] = plan.value_field.with_value(parent[0], value);
        }
        let children = &worker.batch.children[..worker.batch.count_children() * width.word_count()];
        for children in children.chunks(512 * width.word_count()) {
            for outbox in &mut *outboxes {
                outbox.keys.resize(outbox.keys.len().max(outbox.used_words + children.len()), 0);
            }
            for child in children.chunks_exact(width.word_count()) {
                let outbox = &mut outboxes[plan.get_shard(width.hash_key(child))];
                let destination = &mut outbox.keys[outbox.used_words..][..width.word_count()];
                (0..width.word_count()).for_each(|word| destination[word] = child[word]);
                outbox.used_words += width.word_count();
            }
        }
    }
    Some(())
}

/// Inserts the keys of `outbox`. Returns `None` if a move did not increase the rank.
#[inline(always)]
fn receive_children<W: KeyWidth>(
    simd: impl Simd,
    context: TierContext<'_, W>,
    outbox: &Outbox,
    own_shards: &mut ThreadShards,
) -> Option<()> {
    let PassContext { plan, width, .. } = context.pass;
    let (value_field, mut addresses) = (plan.value_field, Addresses::default());
    for keys in outbox.keys[..outbox.used_words].chunks(2048 * width.word_count()) {
        addresses.compute_addresses(context.pass, keys);
        let (hashes, tiers) = (&addresses.hashes[..], &addresses.tiers[..addresses.hashes.len()]);
        let (min_tier, max_tier) = tiers
            .iter()
            .fold((u32::MAX, 0), |(min_tier, max_tier), &tier| (min_tier.min(tier), max_tier.max(tier)));
        (min_tier as usize > context.tier).then_some(())?;
        own_shards.extend_to(width, max_tier as usize)?;
        let shards = &mut own_shards.0[..];
        for (index, key) in keys.chunks_exact(width.word_count()).enumerate() {
            if index + PREFETCH_DISTANCE < hashes.len() {
                shards[tiers[index + PREFETCH_DISTANCE] as usize]
                    .prefetch_slot(width, hashes[index + PREFETCH_DISTANCE]);
            }
            shards[tiers[index] as usize].insert_key(simd, width, value_field, key, hashes[index]);
        }
    }
    Some(())
}
