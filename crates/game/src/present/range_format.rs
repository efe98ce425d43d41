//! Formats sets of numbers and states compactly.

use std::sync::Arc;

use gamespec_diagnostic::Message;
use gamespec_model::{Position, Schema, State};
use itertools::Itertools;

use crate::present::messages::format_truncated_list;
use crate::query::parts::MAX_INLINE_POSITION_WIDTH;

/// Formats ascending, disjoint, inclusive `ranges` as `1, 2, 5..9, …`. Merges adjacent ranges, and shows at most
/// `max_count`.
pub(super) fn format_ranges(ranges: impl IntoIterator<Item = (i64, i64)>, max_count: usize) -> String {
    let merged = ranges
        .into_iter()
        .coalesce(|a, b| if a.1.checked_add(1) == Some(b.0) { Ok((a.0, b.1)) } else { Err((a, b)) });
    let format_range = |(index, (low, high)): (usize, (i64, i64))| match high.abs_diff(low) {
        _ if index == max_count => "…".into(),
        0 => low.to_string(),
        1 => format!("{low}, {high}"),
        _ => format!("{low}..{high}"),
    };
    merged.take(max_count + 1).enumerate().map(format_range).join(", ")
}

/// Formats subsets of a family of states: as ranges if the family varies in one numeric cell, otherwise as a list.
pub(super) struct StateSetFormatter<'s> {
    schema: &'s Arc<Schema>,
    varying_cell: Option<usize>,
}

impl<'s> StateSetFormatter<'s> {
    const MAX_RANGES: usize = 16;
    const MAX_POSITIONS: usize = 6;

    pub(super) fn new<'f>(schema: &'s Arc<Schema>, family: impl Iterator<Item = &'f State>) -> Self {
        let mut cell_varies = vec![false; schema.state_schema.count_cells()];
        let mut turn_varies = false;
        for (a, b) in family.tuple_windows() {
            turn_varies |= a.turn != b.turn && !schema.state_schema.impartial;
            for (varies, (a, b)) in cell_varies.iter_mut().zip(a.cells.iter().zip(&b.cells)) {
                *varies |= a != b;
            }
        }
        let only_cell = cell_varies.iter().positions(|varies| *varies).exactly_one().ok();
        Self { schema, varying_cell: only_cell.filter(|&cell| !turn_varies && is_numeric_cell(schema, cell)) }
    }

    pub(super) fn format_states(&self, states: &[&State]) -> Message {
        let Some(cell) = self.varying_cell else {
            let texts =
                states.iter().map(|&state| Position::new(self.schema.clone(), state.clone()).to_string());
            let mut remaining_width = Self::MAX_POSITIONS * MAX_INLINE_POSITION_WIDTH / 2;
            let shown = texts.take(Self::MAX_POSITIONS).take_while_inclusive(|text| {
                remaining_width = remaining_width.saturating_sub(text.len());
                remaining_width > 0
            });
            return format_truncated_list(shown, states.len() as u64);
        };
        let values = states.iter().map(|state| state.cells[cell]).sorted_unstable().dedup();
        let ranges = format_ranges(values.map(|value| (value, value)), Self::MAX_RANGES);
        format!("{} = {ranges}", self.schema.format_cell_name(cell)).into()
    }
}

pub(super) fn is_numeric_cell(schema: &Schema, cell: usize) -> bool {
    schema.state_schema.fields[schema.state_schema.find_field_index(cell)].domain.is_numeric()
}
