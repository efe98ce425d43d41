//! Evaluates a move over a range, such as `a -= k`, in amortized constant time.
//!
//! Its targets are evenly spaced entries, and differ from those of a neighbouring position only at the ends. So each
//! such move memoizes its recent results, and reads all targets only on a miss.

use std::ops::Range;

use gamespec_jit::{Entry, KernelCallbacks, SharedTable};

use crate::valuation::Valuation;

#[derive(Clone, Copy, Default)]
struct Memo {
    first: u32,
    /// 0 in a memo that was never written.
    count: u32,
    value: u32,
}

#[derive(Default)]
pub(super) struct StridedMoves<'a> {
    /// For each move its stride, and its memos indexed by the low bits of `first`.
    caches: Vec<(usize, Vec<Memo>)>,
    /// `None` in the marking pass.
    valuation: Option<Valuation<'a>>,
    /// The number of entries visited.
    pub(super) work: u64,
}

impl<'a> StridedMoves<'a> {
    pub(super) fn new(strides: &[usize], entry_count: usize, valuation: Option<Valuation<'a>>) -> Self {
        // All memos together take one byte for each entry, or 12 MiB if that is more.
        let max_memo_count =
            1 << ((entry_count / size_of::<Memo>()).max(1 << 20) / strides.len().max(1)).max(1).ilog2();
        let create_cache = |&stride: &usize| {
            (stride, vec![Memo::default(); stride.saturating_add(1).min(max_memo_count).next_power_of_two()])
        };
        Self { caches: strides.iter().map(create_cache).collect(), valuation, work: 0 }
    }
}

impl<T: Entry> KernelCallbacks<T> for StridedMoves<'_> {
    fn visit_strided_move(
        &mut self,
        table: SharedTable<'_, T>,
        move_index: usize,
        first: usize,
        count: usize,
    ) -> Option<(u32, u64)> {
        let (stride, memos) = self.caches.get_mut(move_index)?;
        let (stride, mask) = (*stride, memos.len() - 1);
        let entries = table.entries.get(first..)?;
        entries.get(count.checked_sub(1)?.checked_mul(stride)?)?;
        let find_memo = |first: usize| {
            Some(memos[first & mask]).filter(|memo| memo.first as usize == first && memo.count > 0)
        };
        let (value, read_count, covered_count) = match self.valuation {
            None => {
                let earlier =
                    first.checked_sub(stride).and_then(find_memo).map_or(0, |memo| memo.count as usize - 1);
                let marked_count = earlier.max(find_memo(first).map_or(0, |memo| memo.count as usize));
                for index in (marked_count..count).map(|index| index * stride) {
                    table.mark_open(first + index);
                }
                (1, count.saturating_sub(marked_count), count.max(marked_count))
            }
            Some(valuation) => {
                let slice = StridedSlice::<T> { valuation, entries, stride };
                let get_distance = |memo: Option<Memo>, count: usize| {
                    memo.map_or(usize::MAX, |memo| count.abs_diff(memo.count as usize))
                };
                let (same, next) =
                    (find_memo(first), first.checked_add(stride).and_then(find_memo).filter(|_| count > 1));
                let (value, read_count) = match next {
                    Some(next) if get_distance(Some(next), count - 1) < get_distance(same, count) => {
                        let (rest, read_count) = slice.reduce_from_memo(1..count, next);
                        (valuation.reduce_values([slice.read_entry(0), rest].into_iter()), read_count + 1)
                    }
                    _ => same.map_or_else(
                        || (slice.reduce_range(0..count), count),
                        |same| slice.reduce_from_memo(0..count, same),
                    ),
                };
                (value, read_count, count)
            }
        };
        memos[first & mask] = Memo { first: first as u32, count: covered_count as u32, value };
        self.work += read_count as u64;
        Some((value, read_count as u64))
    }

    fn finish(&mut self, turn: u8, union: u32) -> u32 {
        self.valuation.map_or(0, |valuation| valuation.encode_parent(turn, union))
    }
}

/// Every `stride`-th entry, from the first target of a move.
struct StridedSlice<'a, T: Entry> {
    valuation: Valuation<'a>,
    entries: &'a [T::Shared],
    stride: usize,
}

impl<T: Entry> StridedSlice<'_, T> {
    #[inline(always)]
    fn read_entry(&self, index: usize) -> u32 {
        T::read(&self.entries[index * self.stride])
    }

    #[inline(always)]
    fn reduce_range(&self, range: Range<usize>) -> u32 {
        self.valuation.reduce_values(range.map(|index| self.read_entry(index)))
    }

    /// Returns the reduction of `range` and the number of entries read. `memo` is for a range with the same start.
    #[inline(always)]
    fn reduce_from_memo(&self, range: Range<usize>, memo: Memo) -> (u32, usize) {
        let end = range.start + memo.count as usize;
        if end <= range.end {
            return (
                self.valuation.reduce_values([memo.value, self.reduce_range(end..range.end)].into_iter()),
                range.end - end,
            );
        }
        let is_minimum = matches!(self.valuation, Valuation::Outcomes(_));
        if is_minimum && end - range.end < range.len() && self.reduce_range(range.end..end) > memo.value {
            return (memo.value, end - range.end);
        }
        // The scan can stop when it reaches the reduction of the longer range.
        let mut value = self.reduce_range(0..0);
        let last_needed = range.clone().position(|index| {
            value = self.valuation.reduce_values([value, self.read_entry(index)].into_iter());
            value == memo.value
        });
        (value, last_needed.map_or(range.len(), |last| last + 1))
    }
}
