//! The state of a game against the solver.

use gamespec_model::{Position, Stop};
use gamespec_plugin::{Cell, MoveOption, MoveSequence, PlayState};

use super::board::{build_board_grid, find_board_field, find_board_move, list_pieces};
use crate::present::messages::{
    build_result_cell, describe_omitted_moves, format_player, format_status_sentence, format_terminal_result,
    get_outcome_style,
};
use crate::present::session::GameSession;
use crate::query::move_evaluation::EvaluatedMove;
use crate::query::parts::{Parts, get_mover, get_players};

const MAX_OFFERED_MOVES: u64 = 2000;
const MAX_EVALUATED_MOVES: u64 = 2_000_000;

impl GameSession<'_> {
    /// Returns the state after the moves from `root` whose indices are in `path`.
    pub(super) fn build_play_state(&self, root: &Parts, path: &[usize]) -> Result<PlayState, Stop> {
        let (moves, players) = (self.follow_path(root, path)?, get_players(root));
        // The position before each move, and then the current one.
        let positions: Vec<&Parts> = [root].into_iter().chain(moves.iter().map(|legal| &legal.to)).collect();
        let parts = positions[moves.len()];
        let analysis = self.analyze_moves(parts, MAX_OFFERED_MOVES, MAX_EVALUATED_MOVES)?;
        let past_moves = moves.iter().zip(&positions).map(|(legal, before)| {
            let player = format_player(&players[usize::from(get_mover(before))]);
            let title = self.move_generator.format_move(before, legal)?;
            Ok([player, title, self.format_unfinished_parts(&legal.to).into()])
        });
        let history = MoveSequence {
            from: self.format_unfinished_parts(root),
            moves: past_moves.collect::<Result<_, Stop>>()?,
            ending: analysis
                .terminal_result
                .map(|result| format_terminal_result(players, result))
                .unwrap_or_default(),
        };
        let board = find_board_field(parts);
        let compare_boards =
            |before: &[Position], after: &[Position]| find_board_move(board?.1, before, after);
        let build_option = |evaluated: &EvaluatedMove| {
            Ok(MoveOption {
                index: evaluated.legal.index,
                played: evaluated.legal.played.to_string(),
                title: self.move_generator.format_move(parts, &evaluated.legal)?,
                position: self.format_unfinished_parts(&evaluated.legal.to),
                result: build_result_cell(evaluated),
                board_move: compare_boards(parts, &evaluated.legal.to),
            })
        };
        Ok(PlayState {
            position: self.format_unfinished_parts(parts),
            board: board.map(|(field_index, _)| build_board_grid(&parts[0], field_index)),
            pieces: board.map(|(_, field)| list_pieces(&field.domain)).unwrap_or_default(),
            last_move: positions.iter().nth_back(1).and_then(|before| compare_boards(before, parts)),
            players: players.iter().map(ToString::to_string).collect(),
            player_titles: players.iter().map(|name| format_player(name)).collect(),
            mover: analysis.best.as_ref().map(|_| get_mover(parts).into()),
            verdict: Cell {
                text: format_status_sentence(&self.describe_position(parts, &analysis)?),
                style: get_outcome_style(analysis.evaluation.outcome),
            },
            history,
            options: analysis.retained.iter().map(build_option).collect::<Result<_, Stop>>()?,
            best: analysis.best.as_ref().map(|best| best.legal.index),
            caption: describe_omitted_moves(&analysis),
        })
    }
}
