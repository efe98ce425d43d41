//! The multiset of the values in long runs of single heaps, updated incrementally as the runs slide.

use std::ops::Range;

/// Enough levels of 64-bit words for any `u32`.
const LEVELS: usize = 6;

#[derive(Clone, Default)]
pub(super) struct SlidingWindows {
    windows: Vec<Range<usize>>,
    /// For each value, the number of heaps in the windows that have it.
    counts: Vec<u32>,
    /// A hierarchical bit set. Level 0 has a bit for each present value, and each other level one for each full word
    /// below.
    levels: [Vec<u64>; LEVELS],
}

impl SlidingWindows {
    pub(super) fn count_bytes(&self) -> usize {
        size_of_val(&self.counts[..]) + size_of_val(&self.levels[0][..])
    }

    /// Replaces the windows by `windows`, and returns the number of heaps that entered or left.
    pub(super) fn slide(&mut self, windows: &[Range<usize>], values: &[u32]) -> u64 {
        if self.windows.len() < windows.len() {
            self.windows.resize(windows.len(), 0..0);
        }
        let mut changed = 0;
        for index in 0..self.windows.len() {
            let new = windows.get(index).cloned().unwrap_or(0..0);
            let old = std::mem::replace(&mut self.windows[index], new.clone());
            for (window, other, present) in [(&new, &old, true), (&old, &new, false)] {
                let outside = (window.start..window.end.min(other.start))
                    .chain(window.start.max(other.end)..window.end);
                for heap in outside {
                    self.update_count(values[heap] as usize, present);
                    changed += 1;
                }
            }
        }
        changed
    }

    fn update_count(&mut self, value: usize, present: bool) {
        if self.counts.len() <= value {
            self.counts.resize(value + 1, 0);
        }
        self.counts[value] = if present { self.counts[value] + 1 } else { self.counts[value] - 1 };
        let (mut index, mut set) = (value, self.counts[value] > 0);
        for level in &mut self.levels {
            if level.len() <= index / 64 {
                level.resize(index / 64 + 1, 0);
            }
            let (word, bit) = (&mut level[index / 64], 1 << (index % 64));
            let was_full = *word == u64::MAX;
            *word = if set { *word | bit } else { *word & !bit };
            (index, set) = (index / 64, *word == u64::MAX);
            if set == was_full {
                break;
            }
        }
    }

    /// Returns the least value from `value` on that no window contains.
    #[inline]
    pub(super) fn find_absent_from(&self, value: u32) -> u32 {
        if self.counts.is_empty() { value } else { self.find_clear_bit(0, value as usize) as u32 }
    }

    fn find_clear_bit(&self, level: usize, index: usize) -> usize {
        let word = |word_index: usize| self.levels[level].get(word_index).copied().unwrap_or(0);
        match !word(index / 64) >> (index % 64) {
            0 => {
                let word_index = self.find_clear_bit(level + 1, index / 64 + 1);
                word_index * 64 + word(word_index).trailing_ones() as usize
            }
            clear => index + clear.trailing_zeros() as usize,
        }
    }
}
