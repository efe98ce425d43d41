use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use gamespec_diagnostic::{Code, Message, message};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::{Fault, Name, Stop, Value};

/// The values that a cell may hold, and their encoding as numbers.
#[derive(Clone, Debug)]
pub enum Domain {
    Int,
    /// Both bounds are inclusive.
    Range(i64, i64),
    /// Encoded as 0 and 1.
    Bool,
    /// Encoded as the index in the set.
    Set(Arc<ValueSet>),
}

type ValueSet = IndexSet<Value, FxBuildHasher>;

/// Returns one shared allocation for equal large sets. Every position in a question refers to the node set of its
/// graph, so comparing the questions after an edit would otherwise take questions × nodes steps.
fn intern_value_set(values: ValueSet) -> Arc<ValueSet> {
    const MIN_INTERNED_LENGTH: usize = 1000;
    static INTERNED: Mutex<Vec<Weak<ValueSet>>> = Mutex::new(Vec::new());
    if values.len() < MIN_INTERNED_LENGTH {
        return Arc::new(values);
    }
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    interned.retain(|set| set.strong_count() > 0);
    let existing = interned.iter().filter_map(Weak::upgrade).find(|set| set.as_slice() == values.as_slice());
    existing.unwrap_or_else(|| {
        let set = Arc::new(values);
        interned.push(Arc::downgrade(&set));
        set
    })
}

impl Domain {
    pub fn set(values: impl IntoIterator<Item = Value>) -> Self {
        Self::Set(intern_value_set(values.into_iter().collect()))
    }

    pub fn decode(&self, cell: i64) -> Value {
        match self {
            Self::Int | Self::Range(..) => Value::Int(cell),
            Self::Bool => Value::Bool(cell != 0),
            Self::Set(values) => values[cell as usize].clone(),
        }
    }

    pub fn encode(&self, value: &Value) -> Option<i64> {
        match (self, value) {
            (Self::Int, Value::Int(n)) => Some(*n),
            (Self::Range(low, high), Value::Int(n)) => (low..=high).contains(&n).then_some(*n),
            (Self::Bool, Value::Bool(b)) => Some(i64::from(*b)),
            (Self::Set(values), _) => values.get_index_of(value).map(|index| index as i64),
            _ => None,
        }
    }

    pub fn to_message(&self) -> Message {
        const MAX_SHOWN_VALUES: usize = 12;
        match self {
            Self::Int => message!("domain-integers"),
            Self::Range(low, high) => format!("{low}..{high}").into(),
            Self::Bool => "{false, true}".into(),
            Self::Set(values) => {
                let ellipsis = if values.len() > MAX_SHOWN_VALUES { ", ..." } else { "" };
                format!("{{{}{ellipsis}}}", values.iter().take(MAX_SHOWN_VALUES).format(", ")).into()
            }
        }
    }

    /// Returns whether each value is encoded as itself.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Int | Self::Range(..))
    }

    /// Returns the minimum and maximum encoded value, or `None` if the domain is unbounded.
    pub fn get_bounds(&self) -> Option<(i64, i64)> {
        match self {
            Self::Int => None,
            Self::Range(low, high) => Some((*low, *high)),
            Self::Bool => Some((0, 1)),
            Self::Set(values) => Some((0, values.len() as i64 - 1)),
        }
    }
}

// Not derived, because the order of a set defines the encoding and `IndexSet` ignores order.
impl PartialEq for Domain {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set(a), Self::Set(b)) => Arc::ptr_eq(a, b) || a.as_slice() == b.as_slice(),
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.get_bounds() == other.get_bounds()
            }
        }
    }
}

impl Eq for Domain {}

impl Hash for Domain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get_bounds().hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// Empty for a single value, `[4]` for a list, `[3, 3]` for a grid.
    pub shape: Vec<usize>,
    pub domain: Domain,
    /// The indices of its cells in a [`State`](crate::State), in row-major order.
    pub cells: Range<usize>,
}

impl Field {
    /// Returns the character that draws each encoded value on a board, or `None` if a value has no character of its own.
    pub fn list_marks(&self) -> Option<Vec<char>> {
        let get_mark = |encoded| match self.domain.decode(encoded) {
            value if value.is_blank() => Some('·'),
            Value::Bool(_) => Some('■'),
            Value::Symbol(name) => name.chars().next(),
            _ => None,
        };
        let marks: Vec<char> = (0..=self.domain.get_bounds()?.1).map(get_mark).collect::<Option<_>>()?;
        (!marks.is_empty() && marks.iter().all_unique()).then_some(marks)
    }
}

/// Returns nested lists of `shape` with the values of the cells from index `first` on.
pub(crate) fn nest_cells(shape: &[usize], first: usize, cell: &impl Fn(usize) -> Value) -> Value {
    let Some((&length, inner)) = shape.split_first() else { return cell(first) };
    let stride: usize = inner.iter().product();
    Value::list((0..length).map(|index| nest_cells(inner, first + index * stride, cell)))
}

/// Calls `cell` on each cell value of `value`, which must have `shape`. It is the inverse of [`nest_cells`]. `name`
/// is the field that an error names.
pub(crate) fn flatten_value(
    shape: &[usize],
    value: &Value,
    name: &str,
    cell: &mut impl FnMut(&Value) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let Some((&length, inner)) = shape.split_first() else { return cell(value.require_known()?) };
    let actual = value.get_length()?;
    if actual != length as u64 {
        let message = message!("wrong-list-length", name, expected = length, actual);
        return Err(Fault::new(Code::OutOfRange, message).into());
    }
    value.iter_items()?.try_for_each(|item| flatten_value(inner, &item, name, cell))
}

/// The structure of a game's states, without the names of its fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StateSchema {
    pub fields: Vec<Field>,
    /// In turn order.
    pub players: Vec<Name>,
    /// Whether labels, equality and position counts ignore the turn.
    pub impartial: bool,
}

impl StateSchema {
    /// `fields` gives the shape and domain of each field.
    pub fn new(
        fields: impl IntoIterator<Item = (Vec<usize>, Domain)>,
        players: Vec<Name>,
        impartial: bool,
    ) -> Self {
        let mut end = 0;
        let build_field = |(shape, domain): (Vec<usize>, Domain)| {
            let start = end;
            end += shape.iter().product::<usize>();
            Field { shape, domain, cells: start..end }
        };
        Self { fields: fields.into_iter().map(build_field).collect(), players, impartial }
    }

    pub fn count_cells(&self) -> usize {
        self.fields.last().map_or(0, |field| field.cells.end)
    }

    /// Returns the index of the field that contains `cell`.
    pub fn find_field_index(&self, cell: usize) -> usize {
        self.fields.partition_point(|field| field.cells.end <= cell)
    }

    pub fn get_player(&self, turn: u8) -> Value {
        Value::Symbol(self.players[usize::from(turn)].clone())
    }

    pub fn find_turn(&self, player: &Value) -> Result<u8, Stop> {
        let turn = match player.require_known()? {
            Value::Symbol(name) => self.players.iter().position(|other| other == name),
            _ => None,
        };
        turn.map(|turn| turn as u8).ok_or_else(|| {
            Fault::new(Code::OutOfRange, message!("not-a-player", value = player.to_string()))
                .with_help(message!("not-a-player-help", players = self.players.join(", ")))
                .into()
        })
    }
}

/// A [`StateSchema`] with the names that formatting and parsing positions and moves need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Schema {
    pub name: Name,
    pub state_schema: Arc<StateSchema>,
    pub field_names: Vec<Name>,
    /// The default of each field. That of a list field is the whole list.
    pub defaults: Vec<Option<Value>>,
    /// The name of each `move` line, or its text if it has no name.
    pub move_names: Vec<Name>,
    /// Whether the game is given as a graph.
    pub is_graph: bool,
}

impl Schema {
    /// Returns `cell` as source text: `n`, `board[1, 2]`.
    pub fn format_cell_name(&self, cell: usize) -> String {
        let index = self.state_schema.find_field_index(cell);
        let (field, name) = (&self.state_schema.fields[index], &self.field_names[index]);
        if field.shape.is_empty() {
            return name.to_string();
        }
        let offset = cell - field.cells.start;
        let get_coordinate =
            |axis: usize| offset / field.shape[axis + 1..].iter().product::<usize>() % field.shape[axis];
        format!("{name}[{}]", (0..field.shape.len()).map(get_coordinate).format(", "))
    }

    pub(crate) fn make_out_of_domain_fault(&self, cell: usize, value: &Value) -> Fault {
        if self.is_graph {
            return Fault::new(
                Code::OutOfRange,
                message!("no-such-position", game = self.name, value = value.to_string()),
            );
        }
        let domain = &self.state_schema.fields[self.state_schema.find_field_index(cell)].domain;
        Fault::new(
            Code::OutOfRange,
            message!(
                "out-of-domain",
                cell = self.format_cell_name(cell),
                value = value.to_string(),
                domain = domain.to_message()
            ),
        )
    }
}
