//! The labels of the positions in [`TableAxes`], with a legend and a caption.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Label, LabelUnit, Schema, Stop, Value};
use gamespec_plugin::{Cell, CellStyle, Grid, TemplatePart};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::table_axes::{Axis, MAX_HEAP_COUNT, TableAxes};
use crate::present::messages::format_player;
use crate::present::session::GameSession;

/// If the rules fail in more unreachable cells, the fault is returned instead of the grid.
const MAX_FAULTY_CELLS: usize = 20;
/// Shorter runs of equal labels are not merged.
const MIN_MERGED_RUN_LENGTH: usize = 3;

/// The kinds of cells without a label that a grid has.
#[derive(Default)]
struct UnlabelledCells {
    has_unreached: bool,
    has_terminal: bool,
    fault_count: usize,
}

impl GameSession<'_> {
    pub(crate) fn build_grid(&self, axes: &TableAxes) -> Result<Grid, Stop> {
        let schema = &axes.roots.get_game().schema;
        let (cells, unlabelled) = self.label_cells(axes)?;
        let list_names = |axis: &Axis| {
            axis.values.iter().map(|&stored| decode_cell(schema, axis.cell, stored).to_string()).collect_vec()
        };
        let row_names = axes.rows.as_ref().map_or_else(|| vec![String::new()], list_names);
        let styles = [CellStyle::Win, CellStyle::Loss, CellStyle::Draw, CellStyle::Unknown];
        let used_styles = styles.into_iter().filter(|&style| cells.iter().any(|cell| cell.style == style));
        Ok(Grid {
            column_title: schema.format_cell_name(axes.columns.cell).into(),
            columns: list_names(&axes.columns),
            row_title: axes
                .rows
                .as_ref()
                .map(|rows| schema.format_cell_name(rows.cell))
                .unwrap_or_default()
                .into(),
            rows: row_names.into_iter().map(Into::into).collect(),
            legend: used_styles.map(|style| (style, self.describe_style(axes, style))).collect(),
            caption: build_caption(axes, &unlabelled),
            starts: axes.list_root_indices(),
            position_template: build_position_template(axes),
            cells,
        })
    }

    fn label_cells(&self, axes: &TableAxes) -> Result<(Vec<Cell>, UnlabelledCells), Stop> {
        let is_trimmed = self.mark_trimmed_cells(axes);
        let (mut cells, mut unlabelled) = (Vec::new(), UnlabelledCells::default());
        // A grid has up to a million cells and few distinct labels, so equal labels share one allocation.
        let mut labels: FxHashSet<Message> = FxHashSet::default();
        for (state, is_trimmed) in axes.iter_states().zip(is_trimmed) {
            self.move_generator.poll_periodically();
            if is_trimmed || !axes.is_filled(&state) {
                *(if is_trimmed { &mut unlabelled.has_terminal } else { &mut unlabelled.has_unreached }) =
                    true;
                cells.push(Cell::default());
                continue;
            }
            cells.push(match self.build_label_cell(&[axes.roots.create_position(state.clone())]) {
                Err(Stop::Fault(_))
                    if !axes.has_reached(&state) && unlabelled.fault_count < MAX_FAULTY_CELLS =>
                {
                    unlabelled.fault_count += 1;
                    "!".into()
                }
                cell => {
                    let Cell { text, style } = cell?;
                    let shared = labels.get(&text).cloned();
                    Cell {
                        text: shared.unwrap_or_else(|| {
                            labels.insert(text.clone());
                            text
                        }),
                        style,
                    }
                }
            });
        }
        Ok((cells, unlabelled))
    }

    /// Returns for each cell whether it is terminal and has no non-terminal neighbour. A grid with a requested range,
    /// or with no non-terminal cell, is not trimmed.
    fn mark_trimmed_cells(&self, axes: &TableAxes) -> Vec<bool> {
        let column_count = axes.columns.values.len();
        let cell_count = axes.iter_axes().map(|axis| axis.values.len()).product();
        if axes.has_requested_range() || axes.roots.get_game().rules.ends.is_empty() {
            return vec![false; cell_count];
        }
        // `None` is a cell that is not filled.
        let classify = |state| {
            self.move_generator.poll_periodically();
            axes.is_filled(&state).then(|| self.is_terminal_state(&axes.roots, state))
        };
        let is_terminal = axes.iter_states().map(classify).collect_vec();
        let has_non_terminal = is_terminal.contains(&Some(false));
        let has_non_terminal_neighbour = |index: usize| {
            let left = (!index.is_multiple_of(column_count)).then(|| index - 1);
            let right = (!(index + 1).is_multiple_of(column_count)).then_some(index + 1);
            let neighbours = [left, right, index.checked_sub(column_count), Some(index + column_count)];
            neighbours.into_iter().flatten().any(|neighbour| is_terminal.get(neighbour) == Some(&Some(false)))
        };
        (0..cell_count)
            .map(|index| {
                has_non_terminal && is_terminal[index] == Some(true) && !has_non_terminal_neighbour(index)
            })
            .collect()
    }

    fn describe_style(&self, axes: &TableAxes, style: CellStyle) -> Message {
        let players = &axes.roots.get_game().schema.state_schema.players;
        let player = format_player(&players[usize::from(axes.base.turn)]);
        let unit = match self.get_label_unit(&[axes.roots.create_position(axes.base.clone())]) {
            LabelUnit::Moves => "moves",
            LabelUnit::Rounds => "rounds",
            LabelUnit::None => "none",
        };
        match (style, players.len() == 2) {
            (CellStyle::Win, true) => {
                message!("grid-legend-win", label = self.format_label(Label::Win(None)), unit)
            }
            (CellStyle::Loss, true) => {
                message!("grid-legend-loss", label = self.format_label(Label::Loss(None)), unit)
            }
            (CellStyle::Draw, true) => message!("grid-legend-draw"),
            (CellStyle::Win, false) => message!("grid-legend-can-win", player),
            (CellStyle::Draw, false) => message!("grid-legend-is-safe", player),
            (CellStyle::Loss, false) => message!("grid-legend-can-lose", player),
            (CellStyle::Unknown | CellStyle::Plain, _) => message!("grid-legend-unknown"),
        }
    }
}

fn decode_cell(schema: &Schema, cell: usize, stored: i64) -> Value {
    schema.state_schema.fields[schema.state_schema.find_field_index(cell)].domain.decode(stored)
}

fn build_caption(axes: &TableAxes, unlabelled: &UnlabelledCells) -> Option<Message> {
    let schema = &axes.roots.get_game().schema;
    let player = format_player(&schema.state_schema.players[usize::from(axes.base.turn)]);
    let format_fixed_cell = |&cell: &usize| {
        format!("`{} = {}`", schema.format_cell_name(cell), decode_cell(schema, cell, axes.base.cells[cell]))
    };
    let ellipsis = (axes.fixed_cells.len() > MAX_HEAP_COUNT).then(|| "…".into());
    let fields =
        axes.fixed_cells.iter().take(MAX_HEAP_COUNT).map(format_fixed_cell).chain(ellipsis).join(", ");
    let format_range = |Axis { cell, values, .. }: &Axis| {
        let [first, last] = [0, values.len() - 1].map(|index| decode_cell(schema, *cell, values[index]));
        format!("`{}` = {first}..{last}", schema.format_cell_name(*cell))
    };
    let ranges = axes.iter_axes().filter(|axis| axis.is_clipped()).map(format_range).join(", ");
    let blank_cells = match (unlabelled.has_unreached, unlabelled.has_terminal) {
        (true, _) if axes.is_truncated() => Some(message!("grid-blank-truncated")),
        (true, true) => Some(message!("grid-blank-terminal-or-unreached")),
        (true, false) => Some(message!("grid-blank-unreached")),
        (false, true) => Some(message!("grid-blank-terminal")),
        (false, false) => None,
    };
    let sentences = [
        (!schema.state_schema.impartial).then(|| message!("solution-mover", player)),
        (!fields.is_empty()).then(|| message!("grid-fixed-fields", fields)),
        blank_cells,
        (unlabelled.fault_count > 0).then(|| message!("grid-faulty-cells")),
        (!ranges.is_empty()).then(|| message!("grid-clipped", ranges)),
    ];
    Some(Message::join(sentences.into_iter().flatten(), " ")).filter(|caption| !caption.is_empty())
}

/// Returns the position of a cell in the language's notation, such as `heaps(ROW, COLUMN)`.
fn build_position_template(axes: &TableAxes) -> Vec<TemplatePart> {
    let schema = &axes.roots.get_game().schema;
    let create_text = |text: &str| TemplatePart::Text(text.into());
    let base = axes.roots.create_position(axes.base.clone());
    let mut parts = vec![create_text(&format!("{}(", schema.name))];
    for (index, field) in schema.state_schema.fields.iter().enumerate() {
        parts.extend((index > 0).then(|| create_text(", ")));
        if !field.cells.clone().any(|cell| axes.has_axis(cell)) {
            parts.push(create_text(&base.get_field(index).to_string()));
            continue;
        }
        let items = field.cells.clone().map(|cell| match cell {
            _ if cell == axes.columns.cell => TemplatePart::Column,
            _ if axes.has_axis(cell) => TemplatePart::Row,
            _ => create_text(&decode_cell(schema, cell, axes.base.cells[cell]).to_string()),
        });
        let is_list = !field.shape.is_empty();
        parts.extend(is_list.then(|| create_text("[")));
        parts.extend(Itertools::intersperse(items, create_text(", ")));
        parts.extend(is_list.then(|| create_text("]")));
    }
    if axes.base.turn != 0 {
        parts.push(create_text(&format!(", to_move = {}", schema.state_schema.get_player(axes.base.turn))));
    }
    parts.push(create_text(")"));
    parts
}

/// Merges each run of equal labels at consecutive `values` of the single row `grid` into one column, named as
/// `506..2529`.
pub(super) fn merge_equal_columns(grid: Grid, values: &[i64]) -> Grid {
    let indices = (0..values.len()).collect_vec();
    let runs = indices.chunk_by(|&a, &b| grid.cells[a] == grid.cells[b] && values[a] + 1 == values[b]);
    let runs = runs
        .flat_map(|run| run.chunks(if run.len() < MIN_MERGED_RUN_LENGTH { 1 } else { run.len() }))
        .collect_vec();
    let format_run = |run: &&[usize]| match **run {
        [first, .., last] => format!("{}..{}", values[first], values[last]),
        _ => values[run[0]].to_string(),
    };
    Grid {
        columns: runs.iter().map(format_run).collect(),
        cells: runs.iter().map(|run| grid.cells[run[0]].clone()).collect(),
        starts: runs
            .iter()
            .positions(|run| run.iter().any(|index| grid.starts.binary_search(index).is_ok()))
            .collect(),
        position_template: Vec::new(),
        ..grid
    }
}
