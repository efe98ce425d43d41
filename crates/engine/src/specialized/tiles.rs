//! The wavefront schedule of a parallel sweep.
//!
//! The most significant axis gives the rows of the table, and the next gives the columns. If no move leads to an
//! earlier row or column, a tile depends only on the tiles that precede it in both, and the others can run in
//! parallel.

use std::collections::VecDeque;
use std::ops::Range;

use gamespec_ir::DenseIndex;
use gamespec_jit::SPAN;
use itertools::Either;

const MAX_BAND_COUNT: usize = 64;
const COLUMNS_PER_THREAD: usize = 6;

/// The boundaries of the tiles. Each list includes both ends.
pub(super) struct TileGrid {
    row_length: usize,
    bands: Vec<usize>,
    columns: Vec<usize>,
}

impl TileGrid {
    pub(super) fn new_untiled(dense_index: &DenseIndex) -> Self {
        Self { row_length: dense_index.len, bands: vec![0, 1], columns: vec![0, dense_index.len] }
    }

    /// Returns `None` if there is one thread, or if a row is shorter than two tiles of `min_width`.
    pub(super) fn new_tiled(dense_index: &DenseIndex, thread_count: usize, min_width: usize) -> Option<Self> {
        let [.., column_axis, row_axis] = dense_index.axes[..] else { return None };
        let (rows, row_length) = (row_axis.range.len() as usize, row_axis.stride.unsigned_abs() as usize);
        let (step_count, step) =
            (column_axis.range.len() as usize, column_axis.stride.unsigned_abs() as usize);
        let columns = (row_length / min_width).min(step_count).min(COLUMNS_PER_THREAD * thread_count);
        let split =
            |length: usize, part_count: usize| (0..=part_count).map(move |part| length * part / part_count);
        (thread_count > 1 && columns > 1).then(|| Self {
            row_length,
            bands: split(rows, rows.min(MAX_BAND_COUNT)).collect(),
            columns: split(step_count, columns).map(|boundary| boundary * step).collect(),
        })
    }

    pub(super) fn is_tiled(&self) -> bool {
        self.columns.len() > 2
    }
}

/// A queue of the tiles whose dependencies are finished.
pub(super) struct Schedule<'a> {
    grid: &'a TileGrid,
    is_backward: bool,
    /// For each band, the number of finished tiles.
    finished_counts: Vec<usize>,
    ready: VecDeque<Tile>,
}

pub(super) struct Tile {
    /// Counted in the direction of the pass.
    band: usize,
    column: usize,
    /// The remaining index ranges of the tile, in order. None crosses the end of a span.
    pub(super) segments: Box<dyn Iterator<Item = Range<usize>> + Send>,
    /// The unprocessed rest of the current segment.
    pub(super) partial_segment: Option<Range<usize>>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(grid: &'a TileGrid, is_backward: bool) -> Self {
        let mut schedule = Self {
            grid,
            is_backward,
            finished_counts: vec![0; grid.bands.len() - 1],
            ready: VecDeque::new(),
        };
        schedule.enqueue_tile(0, 0);
        schedule
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ready.is_empty()
    }

    pub(super) fn take_tile(&mut self) -> Option<Tile> {
        self.ready.pop_front()
    }

    pub(super) fn requeue_tile(&mut self, tile: Tile) {
        self.ready.push_front(tile);
    }

    pub(super) fn finish_tile(&mut self, Tile { band, column, .. }: Tile) {
        self.finished_counts[band] += 1;
        if column + 2 < self.grid.columns.len() && (band == 0 || self.finished_counts[band - 1] > column + 1)
        {
            self.enqueue_tile(band, column + 1);
        }
        if self.finished_counts.get(band + 1) == Some(&column) {
            self.enqueue_tile(band + 1, column);
        }
    }

    fn enqueue_tile(&mut self, band: usize, column: usize) {
        let get_range = |boundaries: &[usize], index: usize| {
            let index = if self.is_backward { boundaries.len() - 2 - index } else { index };
            boundaries[index]..boundaries[index + 1]
        };
        let (rows, columns, length) =
            (get_range(&self.grid.bands, band), get_range(&self.grid.columns, column), self.grid.row_length);
        let segments = rows.flat_map(move |row| {
            let (start, end) = (row * length + columns.start, row * length + columns.end);
            (start / SPAN..end.div_ceil(SPAN))
                .map(move |span| start.max(span * SPAN)..end.min((span + 1) * SPAN))
        });
        let segments =
            Box::new(if self.is_backward { Either::Left(segments.rev()) } else { Either::Right(segments) });
        self.ready.push_back(Tile { band, column, segments, partial_segment: None });
    }
}
