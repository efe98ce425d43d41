//! Finds the values of a long run of splits without evaluating every split.
//!
//! This is the sparse-space method. A bit mask classifies heaps as rare or common by the parity of their masked
//! value. Half of all values can then result only from a split with exactly one rare part, so one pass over the rare
//! heaps decides them. Any other value is searched for only when the mex depends on it, and is nearly always found
//! early. The mask affects only the speed: without one, every value is searched for.

use super::mex_set::MexSet;

/// Splits compared at a time, which the compiler turns into vector instructions.
const LANES: usize = 128;
/// A search compares about this many splits in the time that it takes to mark one.
const SEARCH_SPEED: usize = 8;
/// Splits marked before any search begins.
const MAX_SAMPLED_SPLITS: usize = 4096;
/// A mask is used only if at most one heap in this many is rare.
const MIN_HEAPS_PER_RARE_HEAP: usize = 6;

/// The splits of `total` whose smaller part lies in `first..end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Splits {
    pub(super) total: usize,
    pub(super) first: usize,
    pub(super) end: usize,
}

/// A mask over a value extended by the parity of its heap as the lowest bit, which some games require.
#[derive(Clone, Copy)]
struct Mask {
    bits: u32,
    /// The amount that a split removes. Its parity decides which class of heaps is common.
    taken: usize,
}

impl Mask {
    fn get_key(value: u32, heap: usize) -> u32 {
        value << 1 | (heap & 1) as u32
    }

    fn is_odd(self, value: u32, heap: usize) -> bool {
        (Self::get_key(value, heap) & self.bits).count_ones() % 2 == 1
    }

    fn is_rare(self, value: u32, heap: usize) -> bool {
        !self.is_odd(value, heap ^ self.taken)
    }

    /// Returns the mask with the fewest rare heaps, if it satisfies `MIN_HEAPS_PER_RARE_HEAP`. A Walsh-Hadamard
    /// transform of the histogram gives rare minus common heaps for all masks at once.
    fn find_best(values: &[u32], bound: usize, taken: usize) -> Option<Self> {
        let mut excess = vec![0_i64; 2 * bound];
        for (heap, &value) in values.iter().enumerate() {
            excess[Self::get_key(value, heap ^ taken) as usize] += 1;
        }
        for half in (0..=bound.ilog2()).map(|level| 1 << level) {
            for block in excess.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let (bits, excess) = excess.into_iter().enumerate().min_by_key(|&(_, excess)| excess)?;
        let rare = (values.len() as i64 + excess) as usize / 2;
        (rare * MIN_HEAPS_PER_RARE_HEAP <= values.len()).then_some(Self { bits: bits as u32, taken })
    }
}

#[derive(Clone, Default)]
pub(super) struct Splitter {
    /// The low 16 bits of the values, so that twice as many fit in a vector register and in the cache.
    forward: Vec<u16>,
    /// `forward` in reverse, aligned at the end, so that both parts of a split are read in ascending order.
    backward: Vec<u16>,
    /// `None` once a value exceeds 16 bits.
    mask: Option<Mask>,
    /// The rare heaps in order, with their values.
    rare: Vec<(u32, u32)>,
    /// The work so far, in units of the time to mark one split.
    pub(super) work: u64,
}

impl Splitter {
    pub(super) fn count_bytes(&self) -> usize {
        2 * (self.forward.len() + self.backward.len()) + 8 * self.rare.len()
    }

    pub(super) fn push(&mut self, value: u32) {
        let heap = self.forward.len();
        if heap == self.backward.len() {
            self.backward.splice(..0, std::iter::repeat_n(0, heap.max(LANES)));
        }
        let mirrored = self.backward.len() - 1 - heap;
        self.backward[mirrored] = value as u16;
        self.forward.push(value as u16);
        self.mask = self.mask.filter(|_| value <= u16::MAX.into());
        if self.mask.is_some_and(|mask| mask.is_rare(value, heap)) {
            self.rare.push((heap as u32, value));
        }
    }

    pub(super) fn choose_mask(&mut self, values: &[u32], max_value: u32, taken: usize) {
        let bound = (max_value as usize + 1).next_power_of_two();
        self.mask = if max_value <= u16::MAX.into() { Mask::find_best(values, bound, taken) } else { None };
        let is_rare =
            |&(heap, value): &(u32, u32)| self.mask.is_some_and(|mask| mask.is_rare(value, heap as usize));
        self.rare = (0..).zip(values.iter().copied()).filter(is_rare).collect();
    }

    /// Marks the splits of `run` that have a rare part, and a sample of the others to find the frequent values.
    /// Removes the sample from `run`.
    pub(super) fn mark_rare_splits(&mut self, run: &mut Splits, values: &[u32], mex_set: &mut MexSet) {
        self.mark_splits(run, (4 * mex_set.get_capacity()).clamp(LANES, MAX_SAMPLED_SPLITS), values, mex_set);
        if self.mask.is_none() || run.first == run.end {
            return;
        }
        let Splits { total, first, end } = *run;
        let below = |heap: usize| self.rare.partition_point(|&(rare, _)| (rare as usize) < heap);
        for (from, to) in [(first, end), (total + 1 - end, total + 1 - first)] {
            let rare = &self.rare[below(from)..below(to)];
            let forward = &self.forward[..];
            self.work += mex_set.insert_all(
                rare.iter().map(|&(heap, value)| value ^ u32::from(forward[total - heap as usize])),
            );
        }
    }

    /// Returns whether a split of `run` has `value`. Requires [`Self::mark_rare_splits`] before, and `value` absent
    /// from `mex_set`.
    pub(super) fn reaches_value(
        &mut self,
        run: &mut Splits,
        value: u32,
        values: &[u32],
        mex_set: &mut MexSet,
    ) -> bool {
        let Splits { total, first, end } = *run;
        let needs_a_rare_part = self.mask.is_some_and(|mask| mask.is_odd(value, total));
        if first == end || needs_a_rare_part || value as usize >= mex_set.get_capacity() {
            return false;
        }
        let smaller = &self.forward[first..end];
        let larger = &self.backward[self.backward.len() - 1 - (total - first)..][..smaller.len()];
        let confirmed =
            |from: usize| (from..end.min(from + LANES)).any(|a| values[a] ^ values[total - a] == value);
        let exact = mex_set.get_capacity() <= 1 << u16::BITS;
        let (smaller, larger) = (smaller.as_chunks::<LANES>().0, larger.as_chunks::<LANES>().0);
        let found = smaller.iter().zip(larger).enumerate().position(|(chunk, (a, b))| {
            let hit = a.iter().zip(b).fold(false, |hit, (a, b)| hit | (a ^ b == value as u16));
            hit && (exact || confirmed(first + chunk * LANES))
        });
        let searched = found.map_or(end - first, |chunk| (chunk + 1) * LANES);
        self.work += (searched / SEARCH_SPEED) as u64;
        if found.is_none() {
            return confirmed(first + smaller.len() * LANES);
        }
        // If many values are found late, marking is cheaper than searching, so a share of the time goes to marking.
        self.mark_splits(run, searched / (8 * SEARCH_SPEED), values, mex_set);
        true
    }

    fn mark_splits(&mut self, run: &mut Splits, max_count: usize, values: &[u32], mex_set: &mut MexSet) {
        let Splits { total, first, end } = *run;
        let end = end.min(first + max_count);
        let larger = values[total + 1 - end..total + 1 - first].iter().rev();
        self.work += mex_set.insert_all(values[first..end].iter().zip(larger).map(|(a, b)| a ^ b));
        run.first = end;
    }
}
