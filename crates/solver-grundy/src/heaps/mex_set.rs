/// The values that the moves of one heap are known to reach. A value is present if its stamp is the current one.
#[derive(Clone, Default)]
pub(super) struct MexSet {
    /// Its length is a power of two above every value so far, and so above the xor of any two.
    stamps: Vec<u32>,
    stamp: u32,
}

impl MexSet {
    pub(super) fn reset(&mut self, max_value: u32) {
        if self.stamps.len() <= max_value as usize {
            self.stamps.resize((max_value as usize + 1).next_power_of_two(), 0);
        }
        self.stamp += 1;
    }

    pub(super) fn contains(&self, value: u32) -> bool {
        self.stamps.get(value as usize) == Some(&self.stamp)
    }

    pub(super) fn get_capacity(&self) -> usize {
        self.stamps.len()
    }

    /// Inserts `values` and returns their number.
    #[inline]
    pub(super) fn insert_all(&mut self, values: impl ExactSizeIterator<Item = u32>) -> u64 {
        let count = values.len() as u64;
        let (stamp, within) = (self.stamp, self.stamps.len() - 1);
        let stamps = &mut self.stamps[..=within];
        values.for_each(|value| stamps[value as usize & within] = stamp);
        count
    }
}
