//! A hash table whose keys hold their value in the unused high bits of their first word.
//!
//! A probe starts at a cache line and compares the whole line at once, which avoids branch mispredictions.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use gamespec_jit::OPEN;

use crate::key_width::KeyWidth;
use crate::memory::{self, AlignedWords, CACHE_LINE_WORDS};

/// The load factor after a resize, and the one that triggers it.
const TARGET_LOAD_PERCENT: usize = 68;
const MAX_LOAD_PERCENT: usize = 86;

/// The bits of a key that hold its value. A slot whose value is 0 is free.
#[derive(Clone, Copy)]
pub(super) struct ValueField {
    pub(super) shift: u32,
}

impl ValueField {
    #[inline(always)]
    pub(super) fn read_value(self, first_word: u64) -> u32 {
        (first_word >> self.shift) as u32
    }

    #[inline(always)]
    pub(super) fn with_value(self, first_word: u64, value: u32) -> u64 {
        first_word & ((1 << self.shift) - 1) | u64::from(value) << self.shift
    }
}

pub(super) struct Shard {
    words: AlignedWords,
    group_count: usize,
    max_key_count: usize,
    pub(super) len: usize,
}

/// Returns the number of slots that one comparison covers.
#[inline(always)]
fn count_group_slots(width: impl KeyWidth) -> usize {
    if width.word_count() <= 2 { CACHE_LINE_WORDS / width.word_count() } else { 1 }
}

#[inline(always)]
fn count_group_words(width: impl KeyWidth) -> usize {
    count_group_slots(width) * width.word_count()
}

/// Returns a mask with a bit for the first word of each of `slots` that is free or holds `key`.
#[inline(always)]
fn match_slots(simd: impl Simd, width: impl KeyWidth, field: ValueField, key: &[u64], slots: &[u64]) -> u64 {
    if count_group_slots(width) == 1 {
        let differences = (1..width.word_count())
            .fold(field.with_value(slots[0], 0) ^ key[0], |all, word| all | slots[word] ^ key[word]);
        return u64::from((differences == 0) | (slots[0] == 0));
    }
    let (line, key_mask) = (u64x8::from_slice(simd, slots), field.with_value(u64::MAX, 0));
    let (free, first) = (line.simd_eq(0).to_bitmask(), (line & key_mask).simd_eq(key[0]).to_bitmask());
    match width.word_count() {
        1 => free | first,
        _ => (free | first & line.simd_eq(key[1]).to_bitmask() >> 1) & 0b0101_0101,
    }
}

impl Shard {
    pub(super) fn new(width: impl KeyWidth, key_count: usize) -> Self {
        let group_count = (key_count * 100 / TARGET_LOAD_PERCENT + 8).div_ceil(count_group_slots(width));
        let words = AlignedWords::zeroed(group_count * count_group_words(width));
        Self {
            words,
            group_count,
            max_key_count: group_count * count_group_slots(width) * MAX_LOAD_PERCENT / 100,
            len: 0,
        }
    }

    /// Returns the words of all slots, including the free ones.
    #[inline(always)]
    pub(super) fn slots(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub(super) fn slots_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline(always)]
    fn get_home_slot(&self, width: impl KeyWidth, hash: u64) -> usize {
        (((hash >> 32) * self.group_count as u64) >> 32) as usize * count_group_words(width)
    }

    #[inline(always)]
    fn wrap_index(&self, word: usize) -> usize {
        if word == self.words.len() { 0 } else { word }
    }

    #[inline(always)]
    pub(super) fn prefetch_slot(&self, width: impl KeyWidth, hash: u64) {
        memory::prefetch_item(&self.words, self.get_home_slot(width, hash));
        if count_group_slots(width) == 1 {
            memory::prefetch_item(&self.words, self.get_home_slot(width, hash) + CACHE_LINE_WORDS);
        }
    }

    /// Returns the index of the first word of the slot of `key`, or of the free slot for it. The value bits of `key`
    /// must be 0.
    #[inline(always)]
    fn probe_slots(
        &self,
        simd: impl Simd,
        width: impl KeyWidth,
        field: ValueField,
        key: &[u64],
        hash: u64,
    ) -> usize {
        let mut index = self.get_home_slot(width, hash);
        loop {
            let matches =
                match_slots(simd, width, field, key, &self.words[index..index + count_group_words(width)]);
            if matches != 0 {
                return index + matches.trailing_zeros() as usize;
            }
            index = self.wrap_index(index + count_group_words(width));
        }
    }

    /// Returns the value of `key`, or 0 if it is absent.
    #[inline(always)]
    pub(super) fn get(
        &self,
        simd: impl Simd,
        width: impl KeyWidth,
        field: ValueField,
        key: &[u64],
        hash: u64,
    ) -> u32 {
        field.read_value(self.words[self.probe_slots(simd, width, field, key, hash)])
    }

    /// Stores `key` with the value `OPEN`, whether or not it was present.
    #[inline(always)]
    pub(super) fn insert_key(
        &mut self,
        simd: impl Simd,
        width: impl KeyWidth,
        field: ValueField,
        key: &[u64],
        hash: u64,
    ) {
        if self.len >= self.max_key_count {
            self.resize(width, field, self.len * if self.len < 1 << 18 { 2 } else { 1 } + self.len / 4);
        }
        let index = self.probe_slots(simd, width, field, key, hash);
        let slot = &mut self.words[index..index + width.word_count()];
        self.len += usize::from(slot[0] == 0);
        slot[0] = field.with_value(key[0], OPEN);
        (1..width.word_count()).for_each(|word| slot[word] = key[word]);
    }

    pub(super) fn reserve(&mut self, width: impl KeyWidth, field: ValueField, key_count: usize) {
        if key_count > self.max_key_count {
            self.resize(width, field, key_count);
        }
    }

    pub(super) fn shrink(&mut self, width: impl KeyWidth, field: ValueField) {
        if self.len * 2 < self.max_key_count {
            self.resize(width, field, self.len);
        }
    }

    #[cold]
    fn resize(&mut self, width: impl KeyWidth, field: ValueField, key_count: usize) {
        let old = std::mem::replace(self, Self::new(width, key_count));
        self.reinsert_keys(width, field, old.slots());
    }

    /// The keys arrive in hash order, so each is likely to go into the line just written. A scalar probe does not
    /// stall on that write, as a load of the whole line would.
    fn reinsert_keys(&mut self, width: impl KeyWidth, field: ValueField, slots: &[u64]) {
        for key in slots.chunks_exact(width.word_count()).filter(|key| key[0] != 0) {
            let mut index =
                self.get_home_slot(width, width.hash_with_first_word(field.with_value(key[0], 0), key));
            while self.words[index] != 0 {
                index = self.wrap_index(index + width.word_count());
            }
            (0..width.word_count()).for_each(|word| self.words[index + word] = key[word]);
            self.len += 1;
        }
    }
}
