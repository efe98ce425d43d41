//! The table of a game: a grid of labels if it has numeric fields, and otherwise a list of positions.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Position, Stop};
use gamespec_plugin::{Grid, Shape, Table, TableRange};
use itertools::Itertools;

use super::grid::merge_equal_columns;
use super::table_axes::TableSize;
use crate::present::session::GameSession;
use crate::query::move_evaluation::MAX_PREVIEW_MOVES;
use crate::query::parts::convert_to_value;

const MAX_LISTED_ROWS: usize = 500;
/// In a longer single row of a written solution, runs of equal labels are merged.
const MAX_UNMERGED_COLUMNS: usize = 200;

impl GameSession<'_> {
    pub(super) fn build_table_view(
        &self,
        from: Option<&[Position]>,
        size: TableSize,
        range: &TableRange,
    ) -> Result<Shape, Stop> {
        let single = from.and_then(|parts| parts.iter().exactly_one().ok());
        if (from.is_none() || single.is_some())
            && let Some(axes) = self.choose_table_axes(single, None, size, range)?
        {
            let build_shape = || self.build_grid(&axes).map(Shape::Grid);
            return if axes.is_large_game { self.run_with_low_budget(build_shape) } else { build_shape() };
        }
        if from.is_none() && self.get_start_roots().get_game().schema.is_graph {
            return self.build_node_table();
        }
        let root = from.map_or_else(|| self.require_first_start(), |parts| Ok(parts.into()))?;
        let analysis = self.analyze_moves(&root, MAX_LISTED_ROWS as u64, MAX_PREVIEW_MOVES)?;
        let positions =
            analysis.retained.iter().map(|evaluated| format_as_source(&evaluated.legal.to)).collect();
        Ok(Shape::PositionTable(self.build_moves_table(&root, &analysis)?, positions))
    }

    /// Returns the grid of a written solution, or `None` if the game has no numeric field.
    pub(super) fn build_handout_grid(
        &self,
        from: Option<&Position>,
        range: &TableRange,
    ) -> Result<Option<Grid>, Stop> {
        let Some(axes) = self.choose_table_axes(from, None, TableSize::HANDOUT, range)? else {
            return Ok(None);
        };
        let grid = self.build_grid(&axes)?;
        let is_merged =
            axes.rows.is_none() && !axes.has_requested_range() && grid.cells.len() > MAX_UNMERGED_COLUMNS;
        Ok(Some(if is_merged { merge_equal_columns(grid, &axes.columns.values) } else { grid }))
    }

    /// Returns a table with a row for each node of a graph game and each turn that reaches it.
    fn build_node_table(&self) -> Result<Shape, Stop> {
        let roots = self.get_start_roots();
        let (rules, schema) = (&roots.get_game().rules, &roots.get_game().schema);
        let node_count = rules.graph.as_ref().map_or(0, Vec::len);
        let has_two_players = schema.state_schema.players.len() == 2;
        let (mut rows, mut positions) = (Vec::new(), Vec::new());
        for node in 0..node_count.min(MAX_LISTED_ROWS) {
            for state in self.list_node_states(node)? {
                let parts = [Position::new_enumerated(schema.clone(), state)];
                let analysis = self.analyze_moves(&parts, 0, MAX_PREVIEW_MOVES)?;
                let best = analysis.get_recommended_move().map(|best| best.legal.played.to_message());
                rows.push(vec![
                    parts[0].to_string().into(),
                    self.build_label_cell(&parts)?,
                    self.describe_position(&parts, &analysis)?.into(),
                    best.unwrap_or_default().into(),
                ]);
                positions.push(format_as_source(&parts));
            }
        }
        let caption: Option<Message> = if node_count > MAX_LISTED_ROWS {
            Some(message!("table-first-nodes", shown = MAX_LISTED_ROWS, total = node_count))
        } else {
            has_two_players.then(|| self.describe_labels(&[self.get_sample_position()]))
        };
        let header = vec![
            message!("header-position"),
            message!("header-label", has_two_players),
            message!("header-meaning"),
            message!("header-best-move"),
        ];
        Ok(Shape::PositionTable(Table { header, rows, caption }, positions))
    }
}

/// Returns `parts` with their turn, as an expression of the language.
fn format_as_source(parts: &[Position]) -> String {
    match parts {
        [position] => position.format_qualified(),
        _ => convert_to_value(parts).to_string(),
    }
}
