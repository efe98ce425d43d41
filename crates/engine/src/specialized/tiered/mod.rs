//! For games in which every move increases a rank. Each rank has a hash table, its tier. A forward pass fills the
//! tiers, and a backward pass computes the values. No edges are stored, because generating the moves again is cheaper
//! than reading them.
//!
//! Each thread owns one shard of every tier, and the other threads send it the children that hash to it.

mod backward;
mod forward;
mod rank;
mod shard;
mod worker;

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};
use gamespec_ir::Layout;
use gamespec_model::State;
use itertools::Itertools;

use self::rank::{RANK_BITS, Rank};
use self::shard::{Shard, ValueField};
use self::worker::Worker;
use super::{CellRanges, MoveSample, Task};
use crate::key_width::{KeyWidth, with_width};
use crate::state_space::ValueStore;
use crate::valuation::Valuation;
use crate::{OutcomeCounts, PackedForm, StateSpace};

/// Widths of an outcome code. The first that gives the shortest keys is used.
const OUTCOME_CODE_BITS: [u32; 4] = [12, 10, 8, 7];
/// Memory is checked between rounds, and one round with wider keys could exceed the limit many times.
const MAX_KEY_WORDS: usize = 8;
/// A smaller tier takes less time than waking other threads.
const MIN_PARALLEL_TIER_SIZE: usize = 1 << 11;

pub(super) struct Plan {
    layout: Layout,
    rank: Rank,
    /// The rank of tier 0.
    base_rank: u32,
    value_field: ValueField,
    shard_count: usize,
}

impl Plan {
    pub(super) fn from_sample(
        task: &Task<'_>,
        cell_ranges: Option<&CellRanges>,
        sample: &MoveSample,
    ) -> Option<Self> {
        if matches!(task.form, PackedForm::Mex) {
            return None;
        }
        let schema = &task.rules().state_schema;
        let ranges = CellRanges::list_field_ranges(cell_ranges, schema);
        let widths =
            task.form.count_entry_bits().map_or(OUTCOME_CODE_BITS.to_vec(), |bit_count| vec![bit_count]);
        let layouts =
            widths.into_iter().map(|bit_count| (Layout::from_bounds(schema, &ranges, bit_count), bit_count));
        let (layout, bit_count) = layouts
            .filter(|(layout, _)| layout.word_count <= MAX_KEY_WORDS)
            .min_by_key(|(layout, _)| layout.word_count)?;
        let moves: Vec<_> =
            sample.map_moves(|from, to| layout.to_key(from).zip(layout.to_key(to))).collect::<Option<_>>()?;
        let rank = Rank::fit_to_moves(schema, &layout, &moves)?;
        let base_rank =
            task.roots.iter().map(|root| layout.to_key(root).map(|key| rank.compute_rank(&key))).min()??;
        let is_in_range = |key| rank.compute_rank(key).wrapping_sub(base_rank) < 1 << RANK_BITS;
        moves.iter().all(|(_, to)| is_in_range(to)).then_some(())?;
        Some(Self {
            layout,
            rank,
            base_rank,
            value_field: ValueField { shift: 64 - bit_count },
            shard_count: task.pool.thread_count(),
        })
    }

    pub(super) fn is_piece_count(&self) -> bool {
        self.rank.is_bit_count()
    }

    fn get_tier(&self, key: &[u64]) -> usize {
        self.rank.compute_rank(key).wrapping_sub(self.base_rank) as usize
    }

    #[inline(always)]
    fn get_shard(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.shard_count as u64) >> 32) as usize
    }
}

/// The parameters of both passes.
#[derive(Clone, Copy)]
struct PassContext<'a, W> {
    plan: &'a Plan,
    width: W,
    valuation: Valuation<'a>,
}

pub(super) fn solve_table(task: &Task<'_>, plan: Plan) -> Option<StateSpace> {
    let valuation = Valuation::new(task.form, 64 - plan.value_field.shift);
    let mut workers = (0..plan.shard_count).map(|_| Worker::new(task)).collect_vec();
    let shards = with_width!(plan.layout.word_count, |width| {
        let pass = PassContext { plan: &plan, width, valuation };
        let mut shards = forward::run_forward_pass(task, pass, &mut workers)?;
        backward::run_backward_pass(task, pass, &mut shards, &mut workers)?;
        shards
    });
    let (mut coverage, mut counts) = (task.create_coverage(), OutcomeCounts::default());
    for worker in workers {
        coverage.merge(&worker.coverage);
        counts += worker.counts;
    }
    Some(StateSpace::from_packed(TieredTable { plan, shards }, valuation, counts, coverage))
}

struct TieredTable {
    plan: Plan,
    /// Indexed by `tier * shard_count + shard`.
    shards: Vec<Shard>,
}

impl ValueStore for TieredTable {
    fn get_entry(&self, state: &State) -> Option<u32> {
        let (plan, width) = (&self.plan, self.plan.layout.word_count);
        let key = plan.layout.to_key(state)?;
        let hash = width.hash_key(&key);
        let shard = self.shards.get(plan.get_tier(&key) * plan.shard_count + plan.get_shard(hash))?;
        let value = dispatch!(Level::new(), simd => shard.get(simd, width, plan.value_field, &key, hash));
        (value != 0).then_some(value)
    }

    fn for_each(&self, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        let keys =
            self.shards.iter().flat_map(|shard| shard.slots().chunks_exact(self.plan.layout.word_count));
        let mut state = State::default();
        let _ = keys.filter(|key| key[0] != 0).try_for_each(|key| {
            self.plan.layout.unpack_into(key, &mut state);
            visit(&state)
        });
    }

    fn get_layout(&self) -> &Layout {
        &self.plan.layout
    }

    fn count_bytes(&self) -> usize {
        self.shards.iter().map(|shard| size_of_val(shard.slots())).sum()
    }
}
