//! Positions packed into machine words.

use gamespec_model::{State, StateSchema};
use itertools::Itertools;

/// The bit field of one cell, whose value is `(word >> shift & mask) + low`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
    pub low: i64,
    pub high: i64,
}

impl Slot {
    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX.checked_shr(64 - self.bits).unwrap_or(0)
    }

    #[inline]
    pub fn read(self, key: &[u64]) -> i64 {
        self.low.wrapping_add_unsigned(key[self.word] >> self.shift & self.mask())
    }
}

/// Earlier cells take higher bits and the turn comes last, so keys sort as their positions do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub cells: Vec<Slot>,
    /// Holds only 0 in an impartial game.
    pub turn: Slot,
    pub word_count: usize,
}

fn count_bits(low: i64, high: i64) -> u32 {
    64 - high.abs_diff(low).leading_zeros()
}

/// Returns the number of distinct turns in a state: 1 for an impartial game.
#[inline]
pub fn count_turns(schema: &StateSchema) -> u8 {
    if schema.impartial { 1 } else { schema.players.len() as u8 }
}

impl Layout {
    /// `fields` has the least and greatest value of each field. The top `spare` bits of the first word stay unused.
    pub fn new(schema: &StateSchema, fields: &[(i64, i64)], spare: u32) -> Self {
        let (mut word, mut free) = (0, 64 - spare);
        let mut allocate_slot = |(low, high): (i64, i64)| {
            let bits = count_bits(low, high);
            if bits > free {
                (word, free) = (word + 1, 64);
            }
            free -= bits;
            Slot { word, shift: free % 64, bits, low, high }
        };
        let ranges =
            schema.fields.iter().zip(fields).flat_map(|(field, range)| field.cells.clone().map(|_| *range));
        let cells = ranges.map(&mut allocate_slot).collect();
        let turn = allocate_slot((0, i64::from(count_turns(schema)) - 1));
        Self { cells, turn, word_count: turn.word + 1 }
    }

    pub fn from_schema(schema: &StateSchema) -> Self {
        Self::from_bounds(
            schema,
            &schema.fields.iter().map(|field| field.domain.get_bounds()).collect_vec(),
            0,
        )
    }

    /// Divides the free bits of one word among the cells without `bounds`, or gives each 8 bits if that leaves fewer
    /// than 5.
    pub fn from_bounds(schema: &StateSchema, bounds: &[Option<(i64, i64)>], spare: u32) -> Self {
        let (mut taken, mut open) = (spare + count_bits(0, i64::from(count_turns(schema)) - 1), 0);
        for (field, &bounds) in schema.fields.iter().zip(bounds) {
            match bounds {
                Some((low, high)) => taken += count_bits(low, high) * field.cells.len() as u32,
                None => open += field.cells.len() as u32,
            }
        }
        let bits_per_cell = 64u32.saturating_sub(taken) / open.max(1);
        let bits = if bits_per_cell >= 5 { bits_per_cell.min(61) } else { 8 };
        let ranges = bounds.iter().map(|bounds| bounds.unwrap_or(get_default_range(bits))).collect_vec();
        Self::new(schema, &ranges, spare)
    }

    /// Returns a layout that can also pack `state`. Widths grow in large steps, because each layout needs its own
    /// kernel.
    pub fn widen_for(&self, schema: &StateSchema, state: &State) -> Self {
        let widen = |field: &gamespec_model::Field| {
            let slot = self.cells[field.cells.start];
            let holds = |&(low, high): &(i64, i64)| {
                low <= slot.low
                    && slot.high <= high
                    && state.cells[field.cells.clone()].iter().all(|n| (low..=high).contains(n))
            };
            let choices =
                [(slot.low, slot.high), get_default_range(16), get_default_range(32), get_default_range(61)];
            choices.into_iter().find(holds).unwrap_or((i64::MIN, i64::MAX))
        };
        Self::new(schema, &schema.fields.iter().map(widen).collect_vec(), 0)
    }

    /// Returns the number of low bits of the last word that are 0 in every key.
    #[inline]
    pub fn count_unused_bits(&self) -> u32 {
        self.turn.shift
    }

    /// Appends the key of `state` to `out`. Returns false and appends nothing if a cell is out of range.
    #[inline]
    pub fn pack(&self, state: &State, out: &mut Vec<u64>) -> bool {
        let start = out.len();
        out.resize(start + self.word_count, 0);
        let is_in_range = self.pack_into(state, &mut out[start..]);
        if !is_in_range {
            out.truncate(start);
        }
        is_in_range
    }

    /// `key` must be all zeros.
    #[inline]
    pub fn pack_into(&self, state: &State, key: &mut [u64]) -> bool {
        key[self.turn.word] |= (u64::from(state.turn) & self.turn.mask()) << self.turn.shift;
        self.cells.iter().zip(&state.cells).all(|(slot, &value)| {
            key[slot.word] |= value.abs_diff(slot.low) << slot.shift;
            (slot.low..=slot.high).contains(&value)
        })
    }

    #[inline]
    pub fn to_key(&self, state: &State) -> Option<Key> {
        let mut key = Key::from_elem(0, self.word_count);
        self.pack_into(state, &mut key).then_some(key)
    }

    #[inline]
    pub fn unpack(&self, key: &[u64]) -> State {
        let mut state = State::default();
        self.unpack_into(key, &mut state);
        state
    }

    #[inline]
    pub fn unpack_into(&self, key: &[u64], state: &mut State) {
        state.cells.clear();
        state.cells.extend(self.cells.iter().map(|slot| slot.read(key)));
        state.turn = self.turn.read(key) as u8;
    }
}

pub type Key = smallvec::SmallVec<[u64; 2]>;

fn get_default_range(bits: u32) -> (i64, i64) {
    let below = 1 << (bits - 3);
    (-below, (1 << bits) - below - 1)
}
