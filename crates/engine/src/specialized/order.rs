//! Chooses the order of the axes of a dense table.

use std::cmp::Ordering;

use itertools::Itertools;

use super::sample::MoveSample;

/// A lexicographic order of states in which every sampled move leads to a later state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellOrder {
    /// The most significant cell first, each with whether it ascends.
    pub(super) cells: Vec<(usize, bool)>,
    /// Whether no move goes backwards in the second cell, even if it advances the first.
    pub(super) is_tiled: bool,
}

impl CellOrder {
    pub(super) fn from_sample(sample: &MoveSample, cell_count: usize) -> Option<Self> {
        let changes = sample.map_moves(|from, to| {
            to.cells.iter().zip(&from.cells).map(|(to, from)| to.cmp(from)).collect_vec()
        });
        let changes = changes.unique().collect_vec();
        let mut moves = changes.iter().collect_vec();
        let mut unordered: Vec<usize> = (0..cell_count).collect();
        let mut order = Vec::new();
        while !moves.is_empty() {
            let find_direction = |&cell: &usize| {
                let [is_ascending, is_descending] = [Ordering::Greater, Ordering::Less]
                    .map(|ordering| moves.iter().any(|change| change[cell] == ordering));
                (is_ascending != is_descending).then_some((cell, is_ascending))
            };
            let (cell, is_ascending) = unordered.iter().find_map(find_direction)?;
            unordered.retain(|&other| other != cell);
            moves.retain(|change| change[cell].is_eq());
            order.push((cell, is_ascending));
        }
        // A cell that no sampled move orders gets the direction of the first.
        let is_ascending = order.first().is_none_or(|&(_, is_ascending)| is_ascending);
        order.extend(unordered.into_iter().map(|cell| (cell, is_ascending)));
        let is_tiled = order.get(1).is_some_and(|&(cell, is_ascending)| {
            changes
                .iter()
                .all(|change| if is_ascending { change[cell].is_ge() } else { change[cell].is_le() })
        });
        Some(Self { cells: order, is_tiled })
    }
}
