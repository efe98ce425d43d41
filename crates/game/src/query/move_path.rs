//! A sequence of moves, abbreviated for a message.

use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Position, Schema, State, Stop, Value};
use itertools::Itertools;

use crate::query::parts::{MAX_INLINE_POSITION_WIDTH, format_fields, format_player};
use crate::query::sum_move_generator::SumMoveGenerator;

const PREFIX_MOVE_COUNT: usize = 4;
const SUFFIX_MOVE_COUNT: usize = 8;

/// The states of a sequence of moves, without the middle of a long one.
pub struct MovePath {
    prefix: Vec<State>,
    omitted_move_count: usize,
    suffix: Vec<State>,
}

impl MovePath {
    /// `states` must not be empty.
    pub fn new(states: &[State]) -> Self {
        match (states.len() - 1).saturating_sub(PREFIX_MOVE_COUNT + SUFFIX_MOVE_COUNT) {
            0..=2 => Self { prefix: states.into(), omitted_move_count: 0, suffix: Vec::new() },
            omitted_move_count => Self {
                prefix: states[..=PREFIX_MOVE_COUNT].into(),
                omitted_move_count,
                suffix: states[PREFIX_MOVE_COUNT + omitted_move_count..].into(),
            },
        }
    }

    pub(crate) fn get_last_state(&self) -> &State {
        self.suffix.last().unwrap_or(&self.prefix[self.prefix.len() - 1])
    }

    /// Returns ``from (7): First `take(1)` → (6), Second `take(2)` → (4)``, or `A → B → C` for a graph.
    /// `get_played` may name the move from a state, if it matters which of several to the next state was played.
    pub fn format_moves(
        &self,
        generator: &SumMoveGenerator<'_>,
        schema: &Arc<Schema>,
        get_played: &dyn Fn(&State) -> Option<Value>,
    ) -> Result<Message, Stop> {
        let to_position = |state: &State| Position::new(schema.clone(), state.clone());
        let count = self.omitted_move_count;
        let gap = (count > 0).then(|| message!("path-omitted-moves", count));
        if schema.is_graph {
            let to_name = |state: &State| Message::from(to_position(state).get_field(0).to_string());
            let suffix = self.suffix.iter().skip(1).map(to_name);
            return Ok(Message::join(self.prefix.iter().map(to_name).chain(gap).chain(suffix), " → "));
        }
        let format_move = |[from, to]: &[State; 2]| -> Result<Message, Stop> {
            let played = match get_played(from) {
                Some(played) => Some(played),
                None => generator
                    .find_move(&[to_position(from)], |legal| legal.to[0].state().cells == to.cells)?
                    .map(|legal| legal.played),
            };
            let mut text = format!("`{}`", played.iter().format(""));
            let fields = format_fields(&[to_position(to)]);
            if fields.chars().count() <= MAX_INLINE_POSITION_WIDTH {
                text = format!("{text} → {fields}");
            }
            Ok(Message::join(
                [format_player(&schema.state_schema.players[usize::from(from.turn)]), text.into()],
                " ",
            ))
        };
        let [prefix, suffix] =
            [&self.prefix, &self.suffix].map(|states| states.array_windows().map(format_move));
        let moves =
            Message::join(prefix.chain(gap.map(Ok)).chain(suffix).collect::<Result<Vec<_>, _>>()?, ", ");
        let position = format_fields(&[to_position(&self.prefix[0])]);
        Ok(if moves.is_empty() {
            message!("path-empty", position)
        } else {
            message!("path-from", position, moves)
        })
    }
}
