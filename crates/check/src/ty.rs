//! The types of expressions, and their subtyping and joins.

use std::rc::Rc;

use gamespec_diagnostic::{Message, message};
use gamespec_model::Type;
use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    /// The type of an expression with an error, or of a parameter before instantiation. Compatible with every
    /// type, so it causes no further errors.
    Unknown,
    /// The item type of an empty list.
    Never,
    Int,
    Real,
    Bool,
    Text,
    Symbol,
    Player,
    /// The name of a solver statement with this keyword.
    Named(&'static str),
    /// The keyword `draw`, which is both a label and a value of `winner`.
    Draw,
    /// A player or `draw`.
    Winner,
    Label,
    Move,
    /// An item of a set such as `{none, 1, 2}`. It can be compared and stored, but is not for arithmetic.
    Mixed,
    /// A name or a number, in a graph that has both.
    Node,
    /// A position of the block with this index. `None` if it may be a sum or belong to several games.
    Position(Option<usize>),
    Strategy,
    /// A number or a tuple of numbers.
    Point,
    List(Rc<Ty>),
    Tuple(Rc<[Ty]>),
}

impl Ty {
    pub(crate) fn list(item: Ty) -> Self {
        Self::List(Rc::new(item))
    }

    /// Converts `ty`, substituting `position` and `move_type` for its position and move types.
    pub(crate) fn from_solver_type(ty: &Type, position: &Ty, move_type: &Ty) -> Self {
        match ty {
            Type::Int => Self::Int,
            Type::Real => Self::Real,
            Type::Bool => Self::Bool,
            Type::Text => Self::Text,
            Type::Symbol => Self::Symbol,
            Type::Player => Self::Player,
            Type::Label => Self::Label,
            Type::Move => move_type.clone(),
            Type::Position => position.clone(),
            Type::Strategy => Self::Strategy,
            Type::Declared(keyword) => Self::Named(keyword),
            Type::Point => Self::Point,
            Type::List(item) => Self::list(Self::from_solver_type(item, position, move_type)),
            Type::Tuple(items) => Self::Tuple(
                items.iter().map(|item| Self::from_solver_type(item, position, move_type)).collect(),
            ),
        }
    }

    /// Returns whether it is compatible with every type.
    pub(crate) fn is_unconstrained(&self) -> bool {
        matches!(self, Self::Unknown | Self::Never)
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Real | Self::Point)
    }

    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Tuple(_))
    }

    /// Returns the types directly inside a list or tuple.
    pub(crate) fn get_component_types(&self) -> &[Ty] {
        match self {
            Self::List(item) => std::slice::from_ref(item),
            Self::Tuple(items) => items,
            _ => &[],
        }
    }

    /// Returns the node count and the depth of the type tree.
    pub(crate) fn get_size_and_depth(&self) -> (usize, usize) {
        let parts = self.get_component_types().iter().map(Self::get_size_and_depth);
        parts.fold((1, 1), |(size, depth), part| (size + part.0, depth.max(part.1 + 1)))
    }

    /// Returns the first type in it that is not allowed in rules.
    pub(crate) fn find_query_only_type(&self) -> Option<&Ty> {
        use Ty::*;
        match self {
            Draw | Winner | Label | Move | Node | Position(_) | Strategy => Some(self),
            _ => self.get_component_types().iter().find_map(Self::find_query_only_type),
        }
    }

    pub(crate) fn contains_player(&self) -> bool {
        *self == Self::Player || self.get_component_types().iter().any(Self::contains_player)
    }

    pub(crate) fn contains_symbol(&self) -> bool {
        matches!(self, Self::Symbol | Self::Mixed)
            || self.get_component_types().iter().any(Self::contains_symbol)
    }

    /// Returns the common type of the items of a list or tuple, or `None` if there is none.
    pub(crate) fn get_item_type(&self) -> Option<Ty> {
        match self {
            Self::Unknown | Self::Never => Some(self.clone()),
            Self::Point => Some(Self::Real),
            Self::List(_) | Self::Tuple(_) => {
                self.get_component_types().iter().try_fold(Self::Never, |joined, ty| joined.join(ty))
            }
            _ => None,
        }
    }

    /// Returns the narrowest type that covers both.
    pub(crate) fn join(&self, other: &Ty) -> Option<Ty> {
        use Ty::*;
        let join_ordered = |a: &Ty, b: &Ty| match (a, b) {
            (Unknown, _) => Some(Unknown),
            (Never, _) | (Int, Real) | (Int | Real, Point) | (Draw, Label) => Some(b.clone()),
            (Player | Named(_), Symbol) | (Symbol, Move) | (Int | Symbol, Node) => Some(b.clone()),
            (Int | Symbol | Player, Mixed) => Some(Mixed),
            (Player | Draw, Winner) | (Player, Draw) => Some(Winner),
            (Named(_), Named(_)) => Some(Symbol),
            (Position(_), Position(_)) => Some(Position(None)),
            _ => None,
        };
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Tuple(a), Tuple(b)) if a.len() == b.len() => {
                a.iter().zip(b.iter()).map(|(a, b)| a.join(b)).collect::<Option<_>>().map(Tuple)
            }
            (List(_) | Tuple(_), List(_) | Tuple(_)) => {
                self.get_item_type()?.join(&other.get_item_type()?).map(Self::list)
            }
            _ => join_ordered(self, other).or_else(|| join_ordered(other, self)),
        }
    }

    /// Like [`join`](Self::join), but integers and symbols join to [`Ty::Mixed`].
    pub(crate) fn join_mixed(&self, other: &Ty) -> Option<Ty> {
        self.join(other)
            .or_else(|| (Self::Mixed.accepts(self) && Self::Mixed.accepts(other)).then_some(Self::Mixed))
    }

    /// Returns whether a value of type `found` is allowed where this type is expected.
    pub(crate) fn accepts(&self, found: &Ty) -> bool {
        use Ty::*;
        match (self, found) {
            _ if self.is_unconstrained() || found.is_unconstrained() || self == found => true,
            (Real, Int | Point) | (Point, Int | Real) | (Label, Draw) | (Node, Int | Symbol) => true,
            (Symbol, Player | Named(_) | Winner) | (Player, Symbol | Winner) | (Move, Symbol) => true,
            (Position(None), Position(_)) | (Mixed, Int | Symbol | Player) => true,
            (Point, List(_) | Tuple(_)) => found.get_component_types().iter().all(|part| Real.accepts(part)),
            (List(item), List(_) | Tuple(_)) => {
                found.get_component_types().iter().all(|part| item.accepts(part))
            }
            (Tuple(a), Tuple(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.accepts(b)),
            _ => false,
        }
    }

    /// Returns whether it can be assigned to an array with `shape` and the cell type `cell`.
    pub(crate) fn matches_field_shape(&self, shape: &[usize], cell: &Ty) -> bool {
        match (shape.split_first(), self) {
            (None, _) => cell.accepts(self),
            (Some((length, _)), Self::Tuple(items)) if items.len() != *length => false,
            (Some((_, inner)), _) if self.is_sequence() => {
                self.get_component_types().iter().all(|ty| ty.matches_field_shape(inner, cell))
            }
            _ => self.is_unconstrained(),
        }
    }

    /// Returns whether `<` is defined for this type and `other`.
    pub(crate) fn is_ordered_with(&self, other: &Ty) -> bool {
        match (self, other) {
            _ if self.is_unconstrained() || other.is_unconstrained() => true,
            (Self::Bool, Self::Bool) => true,
            (Self::Tuple(a), Self::Tuple(b)) => a.iter().zip(b.iter()).all(|(a, b)| a.is_ordered_with(b)),
            _ if self.is_sequence() && other.is_sequence() => self
                .get_component_types()
                .iter()
                .cartesian_product(other.get_component_types())
                .all(|(a, b)| a.is_ordered_with(b)),
            _ => self.is_number() && other.is_number(),
        }
    }

    /// Returns [`describe`](Self::describe), or `None` if the type is unconstrained.
    pub(crate) fn describe_if_known(&self) -> Option<Message> {
        (!self.is_unconstrained()).then(|| self.describe())
    }

    /// Returns the name of the type, such as "list of whole numbers". Its other grammatical forms are
    /// attributes.
    pub(crate) fn describe(&self) -> Message {
        match self {
            Self::Unknown | Self::Never => message!("type-unknown"),
            Self::Int => message!("type-int"),
            Self::Real => message!("type-real"),
            Self::Bool => message!("type-bool"),
            Self::Text => message!("type-text"),
            Self::Symbol => message!("type-symbol"),
            Self::Player | Self::Winner => message!("type-player"),
            Self::Named(keyword) => {
                message!("type-declared", keyword, initial = keyword.chars().next().unwrap_or_default())
            }
            Self::Draw | Self::Label => message!("type-label"),
            Self::Move => message!("type-move"),
            Self::Mixed => message!("type-mixed"),
            Self::Node => message!("type-node"),
            Self::Position(_) => message!("type-position"),
            Self::Strategy => message!("type-strategy"),
            Self::Point => message!("type-point"),
            Self::List(item) if item.is_unconstrained() => message!("type-list"),
            Self::List(item) => message!("type-list-of", item = item.describe()),
            Self::Tuple(items) => match (&items[..], self.get_item_type()) {
                ([_, _], Some(item)) => message!("type-pair-of", item = item.describe()),
                ([first, second], None) => {
                    message!("type-mixed-pair", first = first.describe(), second = second.describe())
                }
                ([item], _) => message!("type-singleton", item = item.describe()),
                (_, item) => message!(
                    "type-tuple",
                    length = items.len(),
                    item = item.unwrap_or(Self::Unknown).describe()
                ),
            },
        }
    }
}
