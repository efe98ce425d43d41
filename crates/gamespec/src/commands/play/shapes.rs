//! The shapes that `play` prints for one position.

use gamespec_diagnostic::message;
use gamespec_plugin::{Cell, Grid, MoveOption, PlayState, Shape, Table};
use itertools::Itertools;

use super::input::list_move_numbers;
use crate::locale::format_message;

/// The `moves` command lists the remaining moves.
const MAX_LISTED_MOVES: usize = 12;

pub(super) fn find_best_move(state: &PlayState) -> Option<&MoveOption> {
    state.options.iter().find(|option| Some(option.index) == state.best)
}

/// Returns the board, if any, followed by the legal moves or the result.
pub(super) fn build_position_shapes(state: &PlayState) -> Vec<Shape> {
    let mut shapes = Vec::from_iter(state.board.clone().map(|board| build_board_shape(board, state)));
    shapes.push(match state.mover {
        Some(_) => build_move_table(state, MAX_LISTED_MOVES, false),
        None => Shape::Text(state.verdict.text.clone()),
    });
    shapes
}

/// Marks empty cells with a dot, since text has no grid lines. If every piece is a player's name and the players'
/// initials differ, pieces are abbreviated to initials.
fn build_board_shape(mut board: Grid, state: &PlayState) -> Shape {
    let get_initial = |name: &String| name.chars().next().unwrap_or('·');
    let players = &state.players;
    let pieces = board.cells.iter().map(|cell| format_message(&cell.text)).collect_vec();
    let uses_initials = pieces.iter().all(|piece| piece.is_empty() || players.contains(piece))
        && players.iter().map(get_initial).all_unique();
    for (cell, piece) in board.cells.iter_mut().zip(&pieces) {
        if uses_initials || piece.is_empty() {
            cell.text = get_initial(piece).to_string().into();
        }
    }
    Shape::Grid(Grid { caption: None, ..board })
}

pub(super) fn build_hint_shapes(state: &PlayState) -> Vec<Shape> {
    let mut shapes =
        vec![Shape::Text(state.verdict.text.clone()), build_move_table(state, MAX_LISTED_MOVES, true)];
    shapes.extend(
        find_best_move(state).map(|best| Shape::Text(message!("play-best-move", move_name = best.title))),
    );
    shapes
}

pub(super) fn build_move_table(state: &PlayState, max_rows: usize, with_results: bool) -> Shape {
    let build_row = |(option, number): (&MoveOption, i64)| {
        let name = format_message(&option.title);
        let number = Some(number.to_string()).filter(|number| *number != name);
        let mut row: Vec<Cell> = vec![number.unwrap_or_default().into(), name.as_str().into()];
        // The text of a board position is long, and the board is drawn after the move.
        if state.board.is_none() && name != option.position {
            row.push(format!("→ {}", option.position).into());
        }
        row.extend(with_results.then(|| option.result.clone()));
        row
    };
    let caption = match state.options.len().saturating_sub(max_rows) {
        0 => state.caption.clone(),
        count => Some(message!("play-more-moves", count)),
    };
    let rows = state.options.iter().zip(list_move_numbers(state)).take(max_rows).map(build_row).collect();
    Shape::Table(Table { header: Vec::new(), rows, caption })
}
