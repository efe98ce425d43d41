//! A sample of moves from random playouts, from which the properties of a game are inferred.

use gamespec_ir::Layout;
use gamespec_jit::Batch;
use gamespec_model::State;

use crate::ProgressMonitor;
use crate::expander::Expander;
use crate::explorer::Explorer;
use crate::key_width::KeyWidth;

/// The approximate number of cells in a sample, so that a game with wide states has fewer moves in it.
const TARGET_CELL_COUNT: usize = 1 << 17;
const MIN_MOVE_COUNT: usize = 512;
const MAX_MOVE_COUNT: usize = 4096;
const MAX_MOVES_PER_POSITION: usize = 16;
const MAX_PLAYOUT_PLIES: usize = 128;
const MAX_WORK: u64 = 1_000_000;

pub(super) struct MoveSample {
    layout: Layout,
    /// For each move, the key of its source and then the key of its target.
    keys: Vec<u64>,
}

impl MoveSample {
    /// The playouts start at states of `explorer`. The result is deterministic.
    pub(super) fn new(explorer: &Explorer, monitor: &dyn ProgressMonitor) -> Self {
        let (game, index) = (&explorer.game, &explorer.index);
        let (layout, width) = (index.layout.clone(), index.layout.word_count);
        let move_count =
            (TARGET_CELL_COUNT / layout.cells.len().max(1)).clamp(MIN_MOVE_COUNT, MAX_MOVE_COUNT);
        let (mut expander, mut batch) = (Expander::new(game), Batch::default());
        expander.work = explorer.expander.work;
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut keys, mut position, mut remaining_plies) = (Vec::new(), Vec::new(), 0);
        for _ in 0..MAX_MOVE_COUNT {
            if keys.len() >= 2 * width * move_count || expander.work > explorer.expander.work + MAX_WORK {
                break;
            }
            if remaining_plies == 0 {
                (position, remaining_plies) =
                    (index.get_key(rng.u32(..index.len() as u32)).to_vec(), MAX_PLAYOUT_PLIES);
            }
            let expanded = expander.expand_batch(game, &layout, &position, &mut batch, monitor);
            let child_count = expanded.map_or(0, |()| batch.count_children());
            if child_count == 0 {
                remaining_plies = 0;
                continue;
            }
            for ordinal in 0..child_count.min(MAX_MOVES_PER_POSITION) {
                let child =
                    if child_count > MAX_MOVES_PER_POSITION { rng.usize(..child_count) } else { ordinal };
                keys.extend(position.iter().chain(width.get_key(&batch.children, child)));
            }
            position.copy_from_slice(width.get_key(&batch.children, rng.usize(..child_count)));
            remaining_plies -= 1;
        }
        Self { layout, keys }
    }

    /// Yields `describe(source, target)` for each move.
    pub(super) fn map_moves<T>(
        &self,
        mut describe: impl FnMut(&State, &State) -> T,
    ) -> impl Iterator<Item = T> {
        let (mut from, mut to) = (State::default(), State::default());
        self.keys.chunks_exact(2 * self.layout.word_count).map(move |pair| {
            self.layout.unpack_into(pair, &mut from);
            self.layout.unpack_into(&pair[self.layout.word_count..], &mut to);
            describe(&from, &to)
        })
    }
}
