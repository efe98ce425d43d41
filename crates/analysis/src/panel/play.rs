//! The state of an interactive game, as JSON.

use gamespec_plugin::localized;
use serde::Serialize;

use super::sections::Cell;

#[derive(Debug, Serialize)]
pub(super) struct PlayState {
    position: String,
    board: Option<Board>,
    players: Vec<String>,
    mover: Option<usize>,
    verdict: Cell,
    /// Each move's player, the move, and the position after it.
    history: Vec<[String; 3]>,
    #[serde(rename = "choices")]
    options: Vec<MoveOption>,
    best: Option<usize>,
    caption: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Board {
    rows: Vec<String>,
    columns: Vec<String>,
    cells: Vec<String>,
    pieces: Vec<String>,
    last_move: Option<BoardMove>,
}

#[derive(Debug, Serialize)]
struct MoveOption {
    index: usize,
    played: String,
    position: String,
    result: Cell,
    #[serde(flatten)]
    board_move: BoardMove,
}

/// A move that does not change the board has no `changes`, `source` or `target`.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct BoardMove {
    changes: Vec<usize>,
    source: Option<usize>,
    target: Option<usize>,
    is_slide: bool,
}

impl From<localized::BoardMove> for BoardMove {
    fn from(localized::BoardMove { changed_cells, source, target, is_slide }: localized::BoardMove) -> Self {
        Self { changes: changed_cells, source: Some(source), target: Some(target), is_slide }
    }
}

impl PlayState {
    pub(super) fn new(state: &localized::PlayState) -> Self {
        let state = state.clone();
        let board = state.board.map(|grid| Board {
            rows: grid.rows,
            columns: grid.columns,
            cells: grid.cells.into_iter().map(|cell| cell.text).collect(),
            pieces: state.pieces,
            last_move: state.last_move.map(BoardMove::from),
        });
        let options = state.options.into_iter().map(|option| MoveOption {
            index: option.index,
            played: option.title,
            position: option.position,
            result: option.result.into(),
            board_move: option.board_move.map(BoardMove::from).unwrap_or_default(),
        });
        Self {
            position: state.position,
            board,
            players: state.player_titles,
            mover: state.mover,
            verdict: state.verdict.into(),
            history: state.history.moves,
            options: options.collect(),
            best: state.best,
            caption: state.caption,
        }
    }
}
