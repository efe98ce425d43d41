//! Interns packed states as node ids, in order of insertion.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};
use gamespec_ir::Layout;
use gamespec_model::State;

use crate::key_width::{KeyWidth, with_width};
use crate::memory::{self, AlignedWords, CACHE_LINE_WORDS};

/// Stands for a state that was not interned because the index is full.
pub(crate) const NO_NODE: u32 = u32::MAX;
pub(crate) const MAX_NODE_COUNT: usize = 1 << 31;

/// The number of keys between a prefetch and its use.
const PREFETCH_DISTANCE: usize = 16;
const HIGH_HALF: u64 = u64::MAX << 32;

pub(crate) struct StateIndex {
    pub(crate) layout: Layout,
    pub(crate) keys: Vec<u64>,
    slots: Slots,
    len: usize,
}

/// A slot holds a node id plus one, or 0 if it is free.
enum Slots {
    /// Open addressing by cache lines. The high half of a slot is the high half of the hash, so a rehash is one
    /// sequential pass that reads no key.
    Hashed(AlignedWords),
    /// One slot for each possible key. It is used once it takes at most twice the memory of the hash table.
    Direct(Vec<u32>),
}

impl StateIndex {
    pub(crate) fn new(layout: Layout) -> Self {
        Self {
            layout,
            keys: Vec::new(),
            slots: Slots::Hashed(AlignedWords::zeroed(8 * CACHE_LINE_WORDS)),
            len: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn count_bytes(&self) -> usize {
        size_of_val(&self.keys[..])
            + match &self.slots {
                Slots::Hashed(slots) => size_of_val(&slots[..]),
                Slots::Direct(slots) => size_of_val(&slots[..]),
            }
    }

    pub(crate) fn get_key(&self, node: u32) -> &[u64] {
        self.layout.word_count.get_key(&self.keys, node as usize)
    }

    pub(crate) fn get_state(&self, node: u32) -> State {
        self.layout.unpack(self.get_key(node))
    }

    /// Returns the least and the greatest value of each cell in the first `node_count` states.
    pub(crate) fn compute_extent(&self, node_count: usize) -> Vec<(i64, i64)> {
        let mut extent = vec![(i64::MAX, i64::MIN); self.layout.cells.len()];
        for key in self.keys.chunks(self.layout.word_count).take(node_count) {
            for ((low, high), slot) in extent.iter_mut().zip(&self.layout.cells) {
                let value = slot.read(key);
                (*low, *high) = (value.min(*low), value.max(*high));
            }
        }
        extent
    }

    pub(crate) fn find_node(&self, state: &State) -> Option<u32> {
        let (key, width) = (self.layout.to_key(state)?, self.layout.word_count);
        match &self.slots {
            Slots::Hashed(slots) => {
                dispatch!(Level::new(), simd => probe_slots(simd, width, slots, &self.keys, &key, width.hash_key(&key)).ok())
            }
            Slots::Direct(slots) => {
                slots[(key[0] >> self.layout.count_unused_bits()) as usize].checked_sub(1)
            }
        }
    }

    /// Appends the id of each of `keys` to `nodes`. It adds new keys up to `max_node_count`, and appends `NO_NODE` for
    /// the rest.
    pub(crate) fn intern_keys(&mut self, keys: &[u64], max_node_count: usize, nodes: &mut Vec<u32>) {
        let count = keys.len() / self.layout.word_count;
        let max_new_count = count.min(max_node_count.saturating_sub(self.len));
        self.reserve_slots(self.len + max_new_count);
        memory::reserve_capacity(&mut self.keys, max_new_count * self.layout.word_count);
        memory::reserve_capacity(nodes, count);
        let mut stored = KeyStore { keys: &mut self.keys, len: &mut self.len, max_node_count };
        match &mut self.slots {
            Slots::Hashed(slots) => with_width!(self.layout.word_count, |width| {
                dispatch!(Level::new(), simd => stored.intern_hashed(simd, width, slots, keys, nodes))
            }),
            Slots::Direct(slots) => stored.intern_direct(self.layout.count_unused_bits(), slots, keys, nodes),
        }
    }

    /// Returns what [`count_bytes`](Self::count_bytes) will return once the index has grown for `node_count` nodes.
    pub(crate) fn estimate_bytes(&self, node_count: usize) -> usize {
        let slot_bytes = match self.plan_growth(node_count) {
            None => self.count_bytes() - size_of_val(&self.keys[..]),
            Some((slot_count, true)) => size_of::<u32>() * slot_count,
            Some((slot_count, false)) => size_of::<u64>() * slot_count,
        };
        size_of::<u64>() * self.layout.word_count * node_count + slot_bytes
    }

    /// Returns the new number of slots for `node_count` nodes and whether they are direct, or `None` if the current
    /// slots suffice.
    fn plan_growth(&self, node_count: usize) -> Option<(usize, bool)> {
        let Slots::Hashed(old) = &self.slots else { return None };
        let mut slot_count = old.len();
        while node_count * 4 > slot_count * 3 {
            // A small table grows faster, because its rehashes cost more than its memory.
            slot_count *= if slot_count < 1 << 20 { 4 } else { 2 };
        }
        let key_bits = 64 * self.layout.word_count as u32 - self.layout.count_unused_bits();
        let is_direct = key_bits <= slot_count.ilog2() + 2;
        (slot_count > old.len()).then(|| (if is_direct { 1 << key_bits } else { slot_count }, is_direct))
    }

    fn reserve_slots(&mut self, node_count: usize) {
        let (Slots::Hashed(old), Some((slot_count, is_direct))) = (&self.slots, self.plan_growth(node_count))
        else {
            return;
        };
        self.slots = if is_direct {
            let unused_bit_count = self.layout.count_unused_bits();
            let mut slots = memory::allocate_zeroed(slot_count);
            self.keys
                .iter()
                .zip(1..)
                .for_each(|(key, entry)| slots[(key >> unused_bit_count) as usize] = entry);
            Slots::Direct(slots)
        } else {
            let mut slots = AlignedWords::zeroed(slot_count);
            for &slot in old.iter().filter(|slot| **slot != 0) {
                let mut index = get_home_slot(slot, slot_count);
                while slots[index] != 0 {
                    index = (index + 1) & (slot_count - 1);
                }
                slots[index] = slot;
            }
            Slots::Hashed(slots)
        };
    }

    /// Returns an index with the same ids in `layout`, or `None` if some state does not fit it.
    pub(crate) fn repack_keys(&self, layout: Layout, poll: impl Fn()) -> Option<Self> {
        const CHUNK_WORDS: usize = 1 << 12;
        let mut repacked = Self::new(layout);
        let (mut keys, mut nodes, mut state) = (Vec::new(), Vec::new(), State::default());
        for old in
            self.keys.chunks(self.layout.word_count * (CHUNK_WORDS / repacked.layout.word_count).max(1))
        {
            poll();
            keys.clear();
            nodes.clear();
            for key in old.chunks(self.layout.word_count) {
                self.layout.unpack_into(key, &mut state);
                repacked.layout.pack(&state, &mut keys).then_some(())?;
            }
            repacked.intern_keys(&keys, usize::MAX, &mut nodes);
        }
        Some(repacked)
    }
}

/// The keys of an index, borrowed apart from its slots.
struct KeyStore<'a> {
    keys: &'a mut Vec<u64>,
    len: &'a mut usize,
    max_node_count: usize,
}

impl KeyStore<'_> {
    /// Returns the new id plus one, or `None` if the index is full.
    #[inline(always)]
    fn push_key(&mut self, key: &[u64]) -> Option<u32> {
        if *self.len >= self.max_node_count {
            return None;
        }
        key.iter().for_each(|&word| self.keys.push(word));
        *self.len += 1;
        Some(*self.len as u32)
    }

    fn intern_direct(
        &mut self,
        unused_bit_count: u32,
        slots: &mut [u32],
        keys: &[u64],
        nodes: &mut Vec<u32>,
    ) {
        nodes.extend(keys.iter().enumerate().map(|(index, &key)| {
            memory::prefetch_item(
                slots,
                keys.get(index + 2 * PREFETCH_DISTANCE)
                    .map_or(0, |later| (later >> unused_bit_count) as usize),
            );
            let slot = &mut slots[(key >> unused_bit_count) as usize];
            if *slot == 0 {
                *slot = self.push_key(&[key]).unwrap_or(0);
            }
            slot.wrapping_sub(1)
        }));
    }

    /// A pipeline of three stages: prefetch the slots of a key, prefetch the stored key that they point to, and probe.
    #[inline(always)]
    fn intern_hashed(
        &mut self,
        simd: impl Simd,
        width: impl KeyWidth,
        slots: &mut [u64],
        keys: &[u64],
        nodes: &mut Vec<u32>,
    ) {
        let count = keys.len() / width.word_count();
        let lag = count.min(PREFETCH_DISTANCE);
        const RING: usize = 4 * PREFETCH_DISTANCE;
        let mut hashes = [0; RING];
        for step in 0..count + 2 * lag {
            if step < count {
                hashes[step % RING] = width.hash_key(width.get_key(keys, step));
                memory::prefetch_item(slots, get_home_slot(hashes[step % RING], slots.len()));
            }
            if step.wrapping_sub(lag) < count {
                let hash = hashes[(step - lag) % RING];
                let line = get_home_slot(hash, slots.len());
                let candidate = slots[line
                    + match_slots(simd, slots, line, hash).trailing_zeros() as usize % CACHE_LINE_WORDS];
                memory::prefetch_item(
                    self.keys,
                    (candidate as u32).saturating_sub(1) as usize * width.word_count(),
                );
            }
            let Some(index) = step.checked_sub(2 * lag) else { continue };
            let (key, hash) = (width.get_key(keys, index), hashes[index % RING]);
            nodes.push(match probe_slots(simd, width, slots, self.keys, key, hash) {
                Ok(node) => node,
                Err(free) => self.push_key(key).map_or(NO_NODE, |entry| {
                    slots[free] = hash & HIGH_HALF | u64::from(entry);
                    entry - 1
                }),
            });
        }
    }
}

/// Returns the id of `key`, or else the index of the free slot for it.
#[inline(always)]
fn probe_slots(
    simd: impl Simd,
    width: impl KeyWidth,
    slots: &[u64],
    stored: &[u64],
    key: &[u64],
    hash: u64,
) -> Result<u32, usize> {
    let mut line = get_home_slot(hash, slots.len());
    loop {
        let mut matches = match_slots(simd, slots, line, hash);
        while matches != 0 {
            let index = line + matches.trailing_zeros() as usize;
            let Some(node) = (slots[index] as u32).checked_sub(1) else { return Err(index) };
            if width.are_keys_equal(key, width.get_key(stored, node as usize)) {
                return Ok(node);
            }
            matches &= matches - 1;
        }
        line = (line + CACHE_LINE_WORDS) & (slots.len() - 1);
    }
}

/// Returns a mask of the slots of `line` that are free or match the high half of `hash`.
#[inline(always)]
fn match_slots(simd: impl Simd, slots: &[u64], line: usize, hash: u64) -> u64 {
    let line = u64x8::from_slice(simd, &slots[line..line + CACHE_LINE_WORDS]);
    (line.simd_eq(0) | (line & HIGH_HALF).simd_eq(hash & HIGH_HALF)).to_bitmask()
}

#[inline(always)]
fn get_home_slot(hash: u64, slots: usize) -> usize {
    (hash >> (64 - slots.trailing_zeros())) as usize & !(CACHE_LINE_WORDS - 1)
}
