//! The backward pass, which evaluates the non-terminal positions from their children.

use fearless_simd::{Level, Simd, dispatch};
use gamespec_jit::ExpandKernel;
use itertools::izip;

use super::shard::Shard;
use super::worker::{Addresses, PREFETCH_DISTANCE, Worker};
use super::{MIN_PARALLEL_TIER_SIZE, PassContext, Task};
use crate::key_width::KeyWidth;

pub(super) fn run_backward_pass<W: KeyWidth>(
    task: &Task<'_>,
    pass: PassContext<'_, W>,
    shards: &mut [Shard],
    workers: &mut [Worker],
) -> Option<()> {
    let PassContext { plan, width, .. } = pass;
    let kernel = ExpandKernel::compile(task.rules(), &plan.layout, true)?;
    for tier in (0..shards.len() / plan.shard_count).rev() {
        let (own, later) = shards[tier * plan.shard_count..].split_at_mut(plan.shard_count);
        let size: usize = own.iter().map(|shard| shard.len).sum();
        workers.iter_mut().for_each(|worker| worker.next_slot = 0);
        while !workers.iter().zip(&*own).all(|(worker, shard)| worker.is_at_end(shard, width)) {
            task.monitor.poll();
            task.pool.try_for_each_item(size >= MIN_PARALLEL_TIER_SIZE, workers.iter_mut().zip(&mut *own), |(worker, shard)| {
                dispatch!(Level::new(), simd => evaluate_positions(simd, pass, &kernel, (tier + 1, later), worker, shard))
            })?;
        }
    }
    Some(())
}

/// Evaluates one round of the positions of `shard`. `later_tiers` is the index of the next tier, and the shards from
/// it on. Returns `None` if a distance overflows its code.
#[inline(always)]
fn evaluate_positions<W: KeyWidth>(
    simd: impl Simd,
    pass: PassContext<'_, W>,
    kernel: &ExpandKernel,
    later_tiers: (usize, &[Shard]),
    worker: &mut Worker,
    shard: &mut Shard,
) -> Option<()> {
    let (PassContext { plan, width, valuation }, (next_tier, later)) = (pass, later_tiers);
    let (value_field, mut addresses, mut values) = (plan.value_field, Addresses::default(), Vec::new());
    let end = worker.get_round_limit(width);
    while !worker.is_at_end(shard, width) && worker.work < end {
        let first = worker.next_slot * width.word_count();
        worker.expand_batch(pass, kernel, shard)?;
        let children = &worker.batch.children[..worker.batch.count_children() * width.word_count()];
        addresses.compute_addresses(pass, children);
        let (hashes, shard_indices) = (&addresses.hashes[..], &mut addresses.tiers[..]);
        for (shard_index, &hash) in shard_indices.iter_mut().zip(hashes) {
            *shard_index =
                (*shard_index - next_tier as u32) * plan.shard_count as u32 + plan.get_shard(hash) as u32;
        }
        let prefetch =
            |index: usize| later[shard_indices[index] as usize].prefetch_slot(width, hashes[index]);
        (0..PREFETCH_DISTANCE.min(hashes.len())).for_each(prefetch);
        values.resize(hashes.len(), 0);
        for (index, (value, child)) in
            values.iter_mut().zip(children.chunks_exact(width.word_count())).enumerate()
        {
            if index + PREFETCH_DISTANCE < hashes.len() {
                prefetch(index + PREFETCH_DISTANCE);
            }
            *value = later[shard_indices[index] as usize].get(simd, width, value_field, child, hashes[index]);
        }

        let (slots, parents) = (shard.slots_mut(), worker.parents.chunks_exact(width.word_count()));
        for ((_, range), &slot, parent) in izip!(worker.batch.iter_parents(), &worker.slots, parents) {
            let reduced = valuation.reduce_values(values[range].iter().copied());
            let value = valuation.encode_parent(plan.layout.turn.read(parent) as u8, reduced);
            valuation.has_parent_code(value).then_some(())?;
            slots[slot] = value_field.with_value(parent[0], value);
        }
        let evaluated = slots[first..worker.next_slot * width.word_count()].chunks_exact(width.word_count());
        worker.counts += valuation.count_entries(evaluated.map(|key| value_field.read_value(key[0])));
    }
    Some(())
}
