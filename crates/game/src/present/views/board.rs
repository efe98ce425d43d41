//! A field of a position as a board, and a move as the cells that a user clicks.

use gamespec_diagnostic::message;
use gamespec_model::{Domain, Field, Position, Value};
use gamespec_plugin::{BoardMove, Cell, Grid};
use itertools::Itertools;

/// Returns the first two-dimensional field of a single position, or else its first list of symbols or conditions,
/// with the field's index.
pub(super) fn find_board_field(parts: &[Position]) -> Option<(usize, &Field)> {
    let [position] = parts else { return None };
    let mut fields = position.schema().state_schema.fields.iter().enumerate();
    let grid = fields.clone().find(|(_, field)| field.shape.len() == 2);
    grid.or_else(|| fields.find(|(_, field)| field.shape.len() == 1 && !field.domain.is_numeric()))
}

pub(super) fn build_board_grid(position: &Position, field_index: usize) -> Grid {
    let field = &position.schema().state_schema.fields[field_index];
    let list_indices = |length: usize| (0..length).map(|index| index.to_string()).collect_vec();
    let name = &position.schema().field_names[field_index];
    let (rows, columns, caption) = match field.shape[..] {
        [rows, columns] => {
            (list_indices(rows), list_indices(columns), message!("board-caption", field = name))
        }
        _ => (vec![String::new()], list_indices(field.cells.len()), format!("`{name}`").into()),
    };
    let build_cell = |&stored: &i64| Cell::from(format_piece(&field.domain, stored).unwrap_or_default());
    let cells = position.state().cells[field.cells.clone()].iter().map(build_cell).collect();
    let rows = rows.into_iter().map(Into::into).collect();
    Grid { rows, columns, cells, caption: Some(caption), ..Grid::default() }
}

/// Returns the texts of the values of `domain` that are symbols or `true`, and not blank.
pub(super) fn list_pieces(domain: &Domain) -> Vec<String> {
    let (low, high) = domain.get_bounds().filter(|_| !domain.is_numeric()).unwrap_or((0, -1));
    let is_piece = |&stored: &i64| matches!(domain.decode(stored), Value::Symbol(_) | Value::Bool(_));
    (low..=high).filter(is_piece).filter_map(|stored| format_piece(domain, stored)).collect()
}

/// Returns the text of a cell that holds `stored`, or `None` if it is blank.
fn format_piece(domain: &Domain, stored: i64) -> Option<String> {
    match domain.decode(stored) {
        value if value.is_blank() => None,
        Value::Bool(_) => Some("■".into()),
        value => Some(value.to_string()),
    }
}

/// Compares `field` in two positions of one game. Returns `None` if it is equal in both, or if either is a sum.
pub(super) fn find_board_move(field: &Field, before: &[Position], after: &[Position]) -> Option<BoardMove> {
    let ([before], [after]) = (before, after) else { return None };
    if before.schema().name != after.schema().name {
        return None;
    }
    let [before, after] = [before, after].map(|position| &position.state().cells[field.cells.clone()]);
    let changed_cells = (0..before.len()).filter(|&cell| before[cell] != after[cell]).collect_vec();
    let is_vacant = |stored: i64| matches!(field.domain.decode(stored), value if value.is_blank() || value == Value::Int(0));
    let (vacated, filled): (Vec<usize>, Vec<usize>) =
        changed_cells.iter().partition(|&&cell| is_vacant(after[cell]));

    // A cell that was vacant is the target rather than a flipped or pushed piece.
    let target = filled.iter().copied().min_by_key(|&cell| !is_vacant(before[cell]));
    // The other vacated cells are captures: they hold another piece, or lie between the source and the target.
    let column_count = *field.shape.last()?;
    let slide = target.and_then(|target| {
        let measure_distance = |cell: usize| {
            (cell / column_count).abs_diff(target / column_count)
                + (cell % column_count).abs_diff(target % column_count)
        };
        let source =
            vacated.iter().max_by_key(|&&cell| (before[cell] == after[target], measure_distance(cell)))?;
        Some((*source, target))
    });
    let placed = filled.iter().copied().filter(|&cell| is_vacant(before[cell])).collect_vec();
    let clicked = if placed.is_empty() { &changed_cells } else { &placed };
    let (source, target) = slide.unwrap_or((*clicked.first()?, *clicked.last()?));
    Some(BoardMove { changed_cells, source, target, is_slide: slide.is_some() })
}
