//! The mixed-radix mapping between the positions of a box and the indices of a dense table.

use gamespec_model::{Cells, State};

use crate::Interval;

/// The digit of an index that represents one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub cell: usize,
    pub range: Interval,
    /// Negative if the index increases as the cell decreases.
    pub stride: i64,
}

impl Axis {
    /// Returns the values of the cell at the least and at the greatest index.
    #[inline]
    pub fn get_endpoints(self) -> (i64, i64) {
        if self.stride > 0 { (self.range.low, self.range.high) } else { (self.range.high, self.range.low) }
    }
}

/// Indexes every position of a box. The turn is the least significant digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DenseIndex {
    /// The least significant axis first.
    pub axes: Vec<Axis>,
    pub turn_count: u8,
    pub len: usize,
}

/// Returns the number of positions in the box `ranges`, or `None` if it is 2^32 or more.
pub fn count_entries(ranges: &[Interval], turns: u8) -> Option<u64> {
    let entry_count =
        ranges.iter().try_fold(turns.into(), |entry_count: u64, range| entry_count.checked_mul(range.len()));
    entry_count.filter(|&entry_count| entry_count < 1 << 32)
}

impl DenseIndex {
    /// `order` lists each cell, the most significant first, and whether the index increases with it.
    /// [`count_entries`] must accept `ranges`.
    pub fn new(ranges: &[Interval], order: &[(usize, bool)], turns: u8) -> Self {
        let mut len = i64::from(turns);
        let axis = |&(cell, is_ascending): &(usize, bool)| {
            let stride = if is_ascending { len } else { -len };
            len *= ranges[cell].len() as i64;
            Axis { cell, range: ranges[cell], stride }
        };
        Self { axes: order.iter().rev().map(axis).collect(), turn_count: turns, len: len as usize }
    }

    pub fn list_ranges(&self) -> Vec<Interval> {
        let mut ranges = vec![Interval::ALL; self.axes.len()];
        self.axes.iter().for_each(|axis| ranges[axis.cell] = axis.range);
        ranges
    }

    #[inline]
    pub fn get_index(&self, state: &State) -> Option<usize> {
        let turn = if self.turn_count == 1 { 0 } else { usize::from(state.turn) };
        self.axes.iter().try_fold(turn, |index, axis| {
            let value = state.cells[axis.cell];
            axis.range
                .contains(value)
                .then(|| index + ((value - axis.get_endpoints().0) * axis.stride) as usize)
        })
    }

    /// Calls `visit` with the index of each position in the box `ranges`. Returns `None` if that box is not contained
    /// in this one.
    pub fn for_each_within(&self, ranges: &[Interval], visit: &mut impl FnMut(usize)) -> Option<()> {
        self.axes
            .iter()
            .all(|axis| ranges[axis.cell].is_within(axis.range))
            .then(|| self.visit_axis(&self.axes, 0, ranges, visit))
    }

    fn visit_axis(&self, axes: &[Axis], first: usize, ranges: &[Interval], visit: &mut impl FnMut(usize)) {
        let Some((axis, faster)) = axes.split_last() else {
            return (first..first + usize::from(self.turn_count)).for_each(visit);
        };
        for value in ranges[axis.cell].low..=ranges[axis.cell].high {
            self.visit_axis(
                faster,
                first + ((value - axis.get_endpoints().0) * axis.stride) as usize,
                ranges,
                visit,
            );
        }
    }

    #[inline]
    pub fn get_state(&self, index: usize) -> State {
        let mut cells = Cells::from_elem(0, self.axes.len());
        let mut rest = index as u64 / u64::from(self.turn_count);
        for axis in &self.axes {
            cells[axis.cell] =
                axis.get_endpoints().0 + (rest % axis.range.len()) as i64 * axis.stride.signum();
            rest /= axis.range.len();
        }
        State { cells, turn: (index % usize::from(self.turn_count)) as u8 }
    }

    /// Replaces `state` by the position at the next index.
    #[inline]
    pub fn advance(&self, state: &mut State) {
        state.turn += 1;
        if state.turn < self.turn_count {
            return;
        }
        state.turn = 0;
        for axis in &self.axes {
            let ((first, last), value) = (axis.get_endpoints(), &mut state.cells[axis.cell]);
            if *value != last {
                *value += axis.stride.signum();
                return;
            }
            *value = first;
        }
    }
}
