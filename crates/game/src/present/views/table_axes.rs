//! Chooses the positions of a table: the cells of the state along its axes, and their values.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use gamespec_model::{Expr, ExprKind, Fault, Game, Position, Schema, State, Stop, Value};
use gamespec_plugin::TableRange;
use itertools::Itertools;

use crate::present::range_format::is_numeric_cell;
use crate::present::session::GameSession;
use crate::query::analyzer::list_reached_turns;
use crate::query::reachable_set::ReachableSet;
use crate::query::search_roots::{SearchRoots, get_block_game};

/// With more reachable states, an axis has every value between the least and the greatest.
const MAX_SCANNED_POSITIONS: u64 = 20_000;
/// A longer list is treated as a board, whose items are not axes.
pub(super) const MAX_HEAP_COUNT: usize = 8;
/// How far the axes of a game without a start extend past the constants of its `end` lines.
const GUESSED_EXTENT_MARGIN: i64 = 40;
const LARGE_GAME_POSITION_COUNT: u64 = 100_000_000;

/// An axis has at most `default_length` values, or up to `max_length` to cover the starts or a requested range.
#[derive(Clone, Copy)]
struct AxisLimits {
    default_length: usize,
    max_length: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct TableSize {
    /// For the only numeric axis.
    single: AxisLimits,
    /// For every other axis.
    paired: AxisLimits,
}

impl TableSize {
    pub(crate) const HOVER: Self = Self::new([40, 40], [12, 12]);
    pub(super) const HANDOUT: Self = Self::new([200, 10_001], [24, 1024]);
    pub(super) const SCREEN: Self = Self::new([1001, 10_001], [256, 1024]);
    pub(super) const EXPORT: Self = Self::new([10_001, 1_000_001], [1024, 1024]);

    const fn new(single: [usize; 2], paired: [usize; 2]) -> Self {
        Self {
            single: AxisLimits { default_length: single[0], max_length: single[1] },
            paired: AxisLimits { default_length: paired[0], max_length: paired[1] },
        }
    }
}

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) cell: usize,
    /// In ascending order, and not empty.
    pub(super) values: Vec<i64>,
    /// Whether a size limit omits values below `values`, and above them.
    is_clipped: [bool; 2],
    /// The least and the greatest value that the axis must show. `None` if the user has chosen the values.
    covered: Option<(i64, i64)>,
    limits: AxisLimits,
}

impl Axis {
    pub(super) fn is_clipped(&self) -> bool {
        self.is_clipped.contains(&true)
    }

    /// Returns an axis with the values of `extent` that are near `required`, which is ascending and not empty. If
    /// `reachable_set` is small, only the values that occur in it.
    fn around(
        cell: usize,
        required: &[i64],
        (low, high): (i64, i64),
        reachable_set: Option<&dyn ReachableSet>,
        limits: AxisLimits,
    ) -> Self {
        let covered = (required[0], required[required.len() - 1]);
        if covered.1.abs_diff(covered.0) >= limits.max_length as u64 && required.len() <= limits.max_length {
            // The values in between are too many, so each required value gets a few neighbours.
            let radius = (limits.default_length / required.len()).saturating_sub(1) as i64 / 2;
            let list_neighbours =
                |value: &i64| value.saturating_sub(radius).max(low)..=value.saturating_add(radius).min(high);
            let values = required
                .iter()
                .flat_map(list_neighbours)
                .chain(required.iter().copied())
                .sorted()
                .dedup()
                .collect();
            return Self { cell, values, is_clipped: [true; 2], covered: Some(covered), limits };
        }
        if let Some(reachable_set) = reachable_set.filter(|set| set.count_states() <= MAX_SCANNED_POSITIONS) {
            let mut values = BTreeSet::from([covered.0]);
            reachable_set.for_each(&mut |state| values.extend([state.cells[cell]]));
            let values = values.into_iter().collect();
            let mut axis = Self { cell, values, is_clipped: [false; 2], covered: Some(covered), limits };
            axis.clip(limits.default_length);
            return axis;
        }
        let margin = limits.default_length as i64;
        let first = covered.0.saturating_sub(margin).max(low).min(covered.0);
        let last = covered.1.saturating_add(margin).min(high).max(covered.0);
        let values = (first..=last).take(limits.max_length + 2 * limits.default_length).collect_vec();
        let is_clipped = [first > low, values.last() < Some(&high)];
        Self { cell, values, is_clipped, covered: Some(covered), limits }
    }

    /// Returns an axis with the values of `range` that the domain of `cell` has.
    fn from_range(
        schema: &Schema,
        cell: usize,
        range: &RangeInclusive<i64>,
        limits: AxisLimits,
    ) -> Result<Self, Fault> {
        let state_schema = &schema.state_schema;
        let domain = &state_schema.fields[state_schema.find_field_index(cell)].domain;
        let (low, high) = domain.get_bounds().unwrap_or((i64::MIN, i64::MAX));
        let (first, last) = (low.max(*range.start()), high.min(*range.end()));
        if !domain.is_numeric() || first > last {
            let (field, range) =
                (schema.format_cell_name(cell), format!("{}..{}", range.start(), range.end()));
            return Err(Fault::new(Code::OutOfRange, message!("table-range-outside-domain", field, range)));
        }
        let values = (first..=last).take(limits.max_length).collect_vec();
        Ok(Self { cell, is_clipped: [false, values.last() < Some(&last)], values, covered: None, limits })
    }

    /// Keeps the values around `covered`: as many as `limits` allow, and `extra_count` more at each end.
    fn clip(&mut self, extra_count: usize) {
        let Some((low, high)) = self.covered else { return };
        let first_covered = self.values.partition_point(|&value| value < low);
        let covered_count = self.values.partition_point(|&value| value <= high) - first_covered;
        let length = (covered_count + 2).clamp(self.limits.default_length, self.limits.max_length);
        let kept_count = (length + 2 * extra_count).min(self.values.len());
        let start = first_covered
            .saturating_sub(length.saturating_sub(covered_count) / 2 + extra_count)
            .min(self.values.len() - kept_count);
        self.is_clipped[0] |= start > 0;
        self.is_clipped[1] |= start + kept_count < self.values.len();
        self.values.truncate(start + kept_count);
        self.values.drain(..start);
    }
}

/// The positions that a table shows.
#[derive(Clone)]
pub(crate) struct TableAxes {
    /// The starts, or the position that the user has given.
    pub(super) roots: SearchRoots,
    /// The state that supplies the turn and the cells that are not axes.
    pub(super) base: State,
    pub(super) rows: Option<Axis>,
    pub(super) columns: Axis,
    /// The cells that vary in play and are not axes.
    pub(super) fixed_cells: Vec<usize>,
    /// Whether the game has no start, and too many positions for a full search from each cell.
    pub(super) is_large_game: bool,
    /// `None` for a game without a start.
    reachable_set: Option<Arc<dyn ReachableSet>>,
}

impl TableAxes {
    pub(crate) fn has_axis(&self, cell: usize) -> bool {
        self.iter_axes().any(|axis| axis.cell == cell)
    }

    pub(super) fn iter_axes(&self) -> impl Iterator<Item = &Axis> {
        self.rows.iter().chain([&self.columns])
    }

    /// Returns whether the user has chosen the values of an axis. Such a table has no blank cells.
    pub(super) fn has_requested_range(&self) -> bool {
        self.iter_axes().any(|axis| axis.covered.is_none())
    }

    /// Returns whether the table has a label for `state`, unless that is terminal.
    pub(super) fn is_filled(&self, state: &State) -> bool {
        self.has_requested_range()
            || self
                .reachable_set
                .as_ref()
                .is_none_or(|set| list_reached_turns(&self.roots, &**set, state).next().is_some())
    }

    /// Returns whether the search from `roots` has reached `state` with its turn.
    pub(super) fn has_reached(&self, state: &State) -> bool {
        self.reachable_set.as_ref().is_some_and(|set| set.contains(state))
    }

    /// Returns whether a limit stopped the search from `roots`.
    pub(super) fn is_truncated(&self) -> bool {
        self.reachable_set.as_ref().is_some_and(|set| set.truncation().is_some())
    }

    /// Returns the states of the row or the column in which `cell` has `value`.
    fn iter_line_states(&self, cell: usize, value: i64) -> impl Iterator<Item = State> {
        let other = self.iter_axes().find(|axis| axis.cell != cell);
        (0..other.map_or(1, |other| other.values.len())).map(move |index| {
            let mut state = self.base.clone();
            state.cells[cell] = value;
            if let Some(other) = other {
                state.cells[other.cell] = other.values[index];
            }
            state
        })
    }

    /// Returns the states in row-major order.
    pub(crate) fn iter_states(&self) -> impl Iterator<Item = State> {
        let row_count = self.rows.as_ref().map_or(1, |rows| rows.values.len());
        (0..row_count).cartesian_product(&self.columns.values).map(|(row, &value)| {
            let mut state = self.base.clone();
            state.cells[self.columns.cell] = value;
            if let Some(rows) = &self.rows {
                state.cells[rows.cell] = rows.values[row];
            }
            state
        })
    }

    /// Returns the indices into [`Self::iter_states`] of the roots, in ascending order.
    pub(super) fn list_root_indices(&self) -> Vec<usize> {
        let axis_cells = self.iter_axes().map(|axis| axis.cell).collect_vec();
        let find_index = |root: &State| {
            self.iter_axes().try_fold(0, |index, axis| {
                Some(index * axis.values.len() + axis.values.binary_search(&root.cells[axis.cell]).ok()?)
            })
        };
        iter_roots_in_plane(&self.roots, &self.base, &axis_cells)
            .filter_map(find_index)
            .sorted()
            .dedup()
            .collect()
    }
}

impl GameSession<'_> {
    /// Chooses axes that cover `from`, or else the starts, and the values in `range`. `preferred_cell` becomes an
    /// axis if it can. Returns `None` if no numeric cell can be an axis.
    pub(crate) fn choose_table_axes(
        &self,
        from: Option<&Position>,
        preferred_cell: Option<usize>,
        size: TableSize,
        range: &TableRange,
    ) -> Result<Option<TableAxes>, Stop> {
        let roots = match from {
            Some(from) => {
                SearchRoots::from_state(&self.move_generator.get_position_block(from)?, from.state().clone())
            }
            None => self.get_start_roots(),
        };
        let base = from.cloned().unwrap_or_else(|| self.get_sample_position()).state().clone();
        let game = get_block_game(roots.block());
        let schema = &game.schema;
        let mut cells = list_axis_candidates(schema);
        if !cells.iter().any(|&cell| is_numeric_cell(schema, cell)) {
            return Ok(None);
        }
        let reachable_set = match from {
            Some(_) => Some(self.evaluator.get_reachable_set(&roots)?),
            None => {
                self.get_reachability(roots.block())?.map(|reachability| reachability.reachable_set.clone())
            }
        };
        let (extent, guessed_focus) = match &reachable_set {
            Some(reachable_set) => (reachable_set.get_extent().into(), 0),
            None => guess_extent(game, self.is_terminal_state(&roots, base.clone())),
        };

        let varies = |cell: usize| extent[cell].0 < extent[cell].1;
        cells.sort_by_cached_key(|&cell| {
            let is_equal_in_roots = roots.iter_roots().map(|root| root.cells[cell]).all_equal();
            (Some(cell) != preferred_cell, is_equal_in_roots, !varies(cell), !is_numeric_cell(schema, cell))
        });
        let has_rows = cells.get(1).is_some_and(|&cell| varies(cell) || range.rows.is_some());
        cells.truncate(if has_rows { 2 } else { 1 });
        cells.sort_by_key(|&cell| (is_numeric_cell(schema, cell), cell));
        if !has_rows && range.rows.is_some() {
            return Err(Fault::unsupported(message!(
                "table-has-no-rows",
                field = schema.format_cell_name(cells[0])
            ))
            .into());
        }

        let numeric_count = cells.iter().filter(|&&cell| is_numeric_cell(schema, cell)).count();
        let build_axis = |cell: usize, requested: &Option<RangeInclusive<i64>>| {
            let limits =
                if numeric_count == 1 && is_numeric_cell(schema, cell) { size.single } else { size.paired };
            if let Some(requested) = requested {
                return Axis::from_range(schema, cell, requested, limits);
            }
            let root_values = iter_roots_in_plane(&roots, &base, &cells).map(|root| root.cells[cell]);
            let focus = guessed_focus.clamp(extent[cell].0, extent[cell].1);
            let required = root_values.sorted_unstable().dedup().pad_using(1, |_| focus).collect_vec();
            Ok(Axis::around(cell, &required, extent[cell], reachable_set.as_deref(), limits))
        };
        let rows = has_rows.then(|| build_axis(cells[0], &range.rows)).transpose()?;
        let columns = build_axis(cells[cells.len() - 1], &range.columns)?;
        let fixed_cells = (0..extent.len()).filter(|cell| varies(*cell) && !cells.contains(cell)).collect();
        let volume = extent
            .iter()
            .fold(1, |volume: u64, (low, high)| volume.saturating_mul(high.abs_diff(*low).max(1)));
        let is_large_game = reachable_set.is_none() && volume > LARGE_GAME_POSITION_COUNT;
        let axes = TableAxes { roots, base, rows, columns, fixed_cells, is_large_game, reachable_set };
        Ok(Some(self.trim_axes(&axes)))
    }

    /// For a game with one numeric cell and no start, returns that cell and the non-terminal states in which it is
    /// positive. The other cells have their defaults.
    pub(super) fn list_heap_sizes(&self) -> Result<Option<(usize, Vec<State>)>, Stop> {
        let schema = self.get_start_roots().get_game().schema.clone();
        let numeric_count =
            (0..schema.state_schema.count_cells()).filter(|&cell| is_numeric_cell(&schema, cell)).count();
        let axes = self.choose_table_axes(None, None, TableSize::EXPORT, &TableRange::default())?;
        Ok(axes.filter(|_| numeric_count == 1).map(|axes| {
            let (row, cell) = (TableAxes { rows: None, ..axes.clone() }, axes.columns.cell);
            let is_playable = |state: &State| {
                self.move_generator.get_terminal_result(&[row.roots.create_position(state.clone())])
                    == Ok(None)
            };
            (cell, row.iter_states().filter(|state| state.cells[cell] > 0 && is_playable(state)).collect())
        }))
    }

    /// Returns whether the game has `end` lines and is over in `state`.
    pub(super) fn is_terminal_state(&self, roots: &SearchRoots, state: State) -> bool {
        !roots.get_game().rules.ends.is_empty()
            && matches!(self.move_generator.get_terminal_result(&[roots.create_position(state)]), Ok(Some(_)))
    }

    /// Removes the outer rows and columns that have only terminal or blank cells, except one at each end. Then clips
    /// the axes to their limits.
    fn trim_axes(&self, axes: &TableAxes) -> TableAxes {
        let mut trimmed = axes.clone();
        let has_end_rules = !axes.roots.get_game().rules.ends.is_empty();
        let is_non_terminal = |state: State| {
            self.move_generator.poll_periodically();
            axes.is_filled(&state) && !self.is_terminal_state(&axes.roots, state)
        };
        for axis in trimmed.rows.iter_mut().chain([&mut trimmed.columns]) {
            let cell = axis.cell;
            let has_play = |&value: &i64| axes.iter_line_states(cell, value).any(is_non_terminal);
            if has_end_rules
                && axis.covered.is_some()
                && let Some(first) = axis.values.iter().position(has_play)
                && let Some(last) = axis.values.iter().rposition(has_play)
            {
                // Blank lines of a truncated search may be reachable, so the axis stays marked as clipped.
                axis.is_clipped[0] &= first == 0 || axes.is_truncated();
                axis.is_clipped[1] &= last + 1 == axis.values.len() || axes.is_truncated();
                axis.values.truncate(last + 2);
                axis.values.drain(..first.saturating_sub(1));
            }
            axis.clip(0);
        }
        trimmed
    }
}

/// Returns the cells that are a scalar field or an item of a short list of numbers.
fn list_axis_candidates(schema: &Schema) -> Vec<usize> {
    let fields = schema.state_schema.fields.iter().filter(|field| match field.shape[..] {
        [] => true,
        [length] => length <= MAX_HEAP_COUNT && field.domain.is_numeric(),
        _ => false,
    });
    fields.flat_map(|field| field.cells.clone()).collect()
}

/// Returns the roots that differ from `base` only in `axis_cells`.
fn iter_roots_in_plane<'r>(
    roots: &'r SearchRoots,
    base: &'r State,
    axis_cells: &'r [usize],
) -> impl Iterator<Item = &'r State> {
    let is_impartial = roots.get_game().schema.state_schema.impartial;
    roots.iter_roots().filter(move |root| {
        (is_impartial || root.turn == base.turn)
            && (0..base.cells.len())
                .all(|cell| root.cells[cell] == base.cells[cell] || axis_cells.contains(&cell))
    })
}

/// For a game without a start, returns the range of each cell and the value that its table must show. A cell without
/// a declared range goes from 0 to about the greatest constant of the `end` lines. If `is_terminal_at_minimum`, play
/// happens above that constant.
fn guess_extent(game: &Game, is_terminal_at_minimum: bool) -> (Vec<(i64, i64)>, i64) {
    let max_bound = game.rules.ends.iter().map(|end| find_max_bound(&end.condition)).max().unwrap_or(0);
    let has_margin = max_bound < GUESSED_EXTENT_MARGIN || is_terminal_at_minimum;
    let high = if has_margin { max_bound.saturating_add(GUESSED_EXTENT_MARGIN) } else { max_bound };
    let fields = game.schema.state_schema.fields.iter();
    let extent =
        fields.flat_map(|field| field.cells.clone().map(|_| field.domain.get_bounds().unwrap_or((0, high))));
    (extent.collect(), if is_terminal_at_minimum { max_bound } else { i64::MIN })
}

/// Returns the greatest constant that `condition` compares with, or 0.
fn find_max_bound(condition: &Expr) -> i64 {
    match &condition.kind {
        ExprKind::Const(Value::Int(bound)) => (*bound).max(0),
        ExprKind::And(left, right) | ExprKind::Or(left, right) => {
            find_max_bound(left).max(find_max_bound(right))
        }
        ExprKind::Compare(first, rest) => {
            rest.iter().map(|(_, side)| find_max_bound(side)).fold(find_max_bound(first), i64::max)
        }
        _ => 0,
    }
}
