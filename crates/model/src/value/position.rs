use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::value::schema::{flatten_value, nest_cells};
use crate::{Fault, Field, Schema, Stop, Value};

/// A position with more cells is displayed with one character for each cell of a board.
const MAX_CELLS_WITHOUT_BOARD: usize = 4;

pub type Cells = SmallVec<[i64; 4]>;

/// A position as encoded numbers; see [`Domain`](crate::Domain).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub cells: Cells,
    /// The index of the player to move.
    pub turn: u8,
}

/// Where the turn of a position comes from. In a sum, the part with the greatest source decides the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TurnSource {
    /// The position is written without `to_move`, so by itself it has the first player to move.
    Default,
    /// The position stands for every turn, as an item of `positions()` does in an impartial game.
    Absent,
    /// The turn is written, or results from a move.
    Explicit,
}

impl TurnSource {
    pub(crate) fn after_move(self) -> Self {
        if self == Self::Absent { self } else { Self::Explicit }
    }
}

/// A [`State`] with the schema of its game. In an impartial game, comparisons ignore the turn.
#[derive(Clone)]
pub struct Position(Arc<PositionData>);

struct PositionData {
    schema: Arc<Schema>,
    state: State,
    turn_source: TurnSource,
}

impl Position {
    pub fn new(schema: Arc<Schema>, state: State) -> Self {
        Self::from_turn_source(schema, state, TurnSource::Explicit)
    }

    /// Returns an item of `positions()`, which has no turn in an impartial game.
    pub fn new_enumerated(schema: Arc<Schema>, state: State) -> Self {
        let source = if schema.state_schema.impartial { TurnSource::Absent } else { TurnSource::Explicit };
        Self::from_turn_source(schema, state, source)
    }

    pub(crate) fn from_turn_source(schema: Arc<Schema>, state: State, turn_source: TurnSource) -> Self {
        Self(Arc::new(PositionData { schema, state, turn_source }))
    }

    /// Returns a position of the same game with `state`. It has a turn if `self` has one.
    #[must_use]
    pub fn with_state(&self, state: State) -> Self {
        Self::from_turn_source(self.schema().clone(), state, self.turn_source().after_move())
    }

    /// Returns this position as a part that leaves the turn of a sum to the other parts.
    #[must_use]
    pub fn release_turn(&self) -> Self {
        self.with_turn_source(TurnSource::Default)
    }

    pub(crate) fn with_turn_source(&self, source: TurnSource) -> Self {
        if source == self.turn_source() {
            return self.clone();
        }
        Self::from_turn_source(self.schema().clone(), self.state().clone(), source)
    }

    pub fn schema(&self) -> &Arc<Schema> {
        &self.0.schema
    }

    pub fn state(&self) -> &State {
        &self.0.state
    }

    pub(crate) fn turn_source(&self) -> TurnSource {
        self.0.turn_source
    }

    /// Returns the index of the player to move, or `None` if the position stands for every turn.
    pub fn get_turn(&self) -> Option<u8> {
        (self.turn_source() != TurnSource::Absent).then_some(self.state().turn)
    }

    pub fn get_field(&self, index: usize) -> Value {
        let field = &self.schema().state_schema.fields[index];
        nest_cells(&field.shape, field.cells.start, &|cell| field.domain.decode(self.state().cells[cell]))
    }

    /// Returns the position as source text with the name of its game: `nim(3)`.
    pub fn format_qualified(&self) -> String {
        match self.schema().is_graph && self.get_significant_turn() == 0 {
            true => format!("{}({self})", self.schema().name),
            false => format!("{}{self:#}", self.schema().name),
        }
    }

    /// Returns the memory size, in units of one list item.
    pub fn get_shallow_size(&self) -> u64 {
        4 + self.state().cells.len() as u64 / 3
    }

    /// Returns the list or grid `field` with one character for each cell, or `None` if two values of its domain
    /// would get the same character.
    fn format_board(&self, field: &Field) -> Option<String> {
        let (width, marks) = (*field.shape.last()?, field.list_marks()?);
        let format_row =
            |cells: &[i64]| cells.iter().map(|&encoded| marks[encoded as usize]).collect::<String>();
        Some(self.state().cells[field.cells.clone()].chunks(width).map(format_row).join("/"))
    }

    /// Returns the turn, or 0 in an impartial game.
    pub(crate) fn get_significant_turn(&self) -> u8 {
        if self.schema().state_schema.impartial { 0 } else { self.state().turn }
    }

    fn get_identity(&self) -> (&str, &[i64], u8) {
        (&self.schema().name, &self.state().cells, self.get_significant_turn())
    }

    /// Like `==`, but also compares the schema and the turn, as a cache key must.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        self.state() == other.state()
            && self.turn_source() == other.turn_source()
            && self.schema() == other.schema()
    }
}

impl Schema {
    /// Returns the position with `fields`, in order. A field that is `None` or missing takes its default. Without a
    /// `turn`, the first player moves unless another part of a sum has the turn.
    pub fn build_position<'v>(
        self: &Arc<Self>,
        fields: impl IntoIterator<Item = Option<&'v Value>>,
        turn: Option<u8>,
    ) -> Result<Position, Stop> {
        let mut values = fields.into_iter();
        let mut cells = Cells::with_capacity(self.state_schema.count_cells());
        for (index, field) in self.state_schema.fields.iter().enumerate() {
            let name = &self.field_names[index];
            let value = values
                .next()
                .flatten()
                .or(self.defaults[index].as_ref())
                .ok_or_else(|| Fault::new(Code::TypeMismatch, message!("missing-field-value", name)))?;
            flatten_value(&field.shape, value, name, &mut |value| {
                let encoded = field.domain.encode(value);
                cells.push(encoded.ok_or_else(|| self.make_out_of_domain_fault(cells.len(), value))?);
                Ok(())
            })?;
        }
        if values.next().is_some() {
            let message = message!("too-many-fields", game = self.name, fields = self.field_names.join(", "));
            return Err(Fault::new(Code::TypeMismatch, message).into());
        }
        let source = if turn.is_some() { TurnSource::Explicit } else { TurnSource::Default };
        Ok(Position::from_turn_source(self.clone(), State { cells, turn: turn.unwrap_or(0) }, source))
    }

    /// Converts `value` to a position. A tuple gives the fields in order, or the items if the only field is a list.
    /// A position or a sum is returned unchanged, and any other value gives the first field.
    pub fn convert_to_position(self: &Arc<Self>, value: &Value) -> Result<Value, Stop> {
        let is_one_list = matches!(&self.state_schema.fields[..], [only] if !only.shape.is_empty());
        let position = match value.require_known()? {
            Value::Position(_) | Value::Sum(_) => return Ok(value.clone()),
            Value::Tuple(items) if !is_one_list => self.build_position(items.iter().map(Some), None),
            _ => self.build_position([Some(value)], None),
        };
        position.map(Value::Position)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.get_identity() == other.get_identity()
    }
}

impl Eq for Position {}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get_identity().cmp(&other.get_identity())
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.get_identity().hash(hasher);
    }
}

/// Writes a board with one character for each cell, as in `(X·O/·X·)`. `{:#}` writes source text instead.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state_schema = &self.schema().state_schema;
        let uses_boards = !f.alternate() && state_schema.count_cells() > MAX_CELLS_WITHOUT_BOARD;
        let fields =
            state_schema.fields.iter().enumerate().format_with(
                ", ",
                |(index, field), write| match uses_boards.then(|| self.format_board(field)).flatten() {
                    Some(board) => write(&board),
                    None => write(&self.get_field(index)),
                },
            );
        match self.get_significant_turn() {
            0 if self.schema().is_graph => write!(f, "{fields}"),
            0 => write!(f, "({fields})"),
            turn => write!(f, "({fields}, to_move = {})", state_schema.get_player(turn)),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format_qualified())
    }
}
