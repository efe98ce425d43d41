//! Shapes whose messages are formatted for one locale. Renderers accept only these.

use gamespec_diagnostic::{Locale, Message};
use rustc_hash::FxHashMap;

use crate::shape;
pub use crate::shape::{BoardMove, CellStyle, Mark, TemplatePart};

pub type Shape = shape::Shape<String>;
pub type Cell = shape::Cell<String>;
pub type Table = shape::Table<String>;
pub type Grid = shape::Grid<String>;
pub type MoveSequence = shape::MoveSequence<String>;
pub type Tree = shape::Tree<String>;
pub type TreeNode = shape::TreeNode<String>;
pub type PlayState = shape::PlayState<String>;
pub type MoveOption = shape::MoveOption<String>;
pub type Plot = shape::Plot<String>;
pub type PointLabel = shape::PointLabel<String>;
pub type Series = shape::Series<String>;

pub fn localize_shapes(shapes: &[shape::Shape], locale: Locale) -> Vec<Shape> {
    shapes.iter().map(|shape| shape.localize(locale)).collect()
}

/// A value that holds [`Message`]s.
pub trait Localize {
    /// The same value with a `String` in place of each message.
    type Output;

    fn localize(&self, locale: Locale) -> Self::Output;
}

impl Localize for Message {
    type Output = String;

    fn localize(&self, locale: Locale) -> String {
        self.format(locale).into_owned()
    }
}

impl<T: Localize> Localize for Vec<T> {
    type Output = Vec<T::Output>;

    fn localize(&self, locale: Locale) -> Self::Output {
        self.iter().map(|item| item.localize(locale)).collect()
    }
}

impl<T: Localize, const N: usize> Localize for [T; N] {
    type Output = [T::Output; N];

    fn localize(&self, locale: Locale) -> Self::Output {
        self.each_ref().map(|item| item.localize(locale))
    }
}

impl<T: Localize> Localize for Option<T> {
    type Output = Option<T::Output>;

    fn localize(&self, locale: Locale) -> Self::Output {
        self.as_ref().map(|item| item.localize(locale))
    }
}

impl<T: Localize> Localize for (CellStyle, T) {
    type Output = (CellStyle, T::Output);

    fn localize(&self, locale: Locale) -> Self::Output {
        (self.0, self.1.localize(locale))
    }
}

impl Localize for shape::Shape {
    type Output = Shape;

    fn localize(&self, locale: Locale) -> Shape {
        match self {
            Self::Heading(text) => Shape::Heading(text.localize(locale)),
            Self::Paragraph(text) => Shape::Paragraph(text.clone()),
            Self::Text(text) => Shape::Paragraph(text.localize(locale)),
            Self::Bullets(items) => Shape::Bullets(items.localize(locale)),
            Self::Table(table) => Shape::Table(table.localize(locale)),
            Self::PositionTable(table, positions) => {
                Shape::PositionTable(table.localize(locale), positions.clone())
            }
            Self::Grid(grid) => Shape::Grid(grid.localize(locale)),
            Self::MoveSequence(moves) => Shape::MoveSequence(moves.localize(locale)),
            Self::Tree(tree) => Shape::Tree(tree.localize(locale)),
            Self::Plot(plot) => Shape::Plot(plot.localize(locale)),
            Self::PlayState(state) => Shape::PlayState(Box::new(state.localize(locale))),
        }
    }
}

impl Localize for shape::Grid {
    type Output = Grid;

    /// Formats each distinct label once, since a grid may have a million cells.
    fn localize(&self, locale: Locale) -> Grid {
        let mut texts: FxHashMap<&Message, String> = FxHashMap::default();
        let cells = self.cells.iter().map(|cell| Cell {
            text: texts.entry(&cell.text).or_insert_with(|| cell.text.localize(locale)).clone(),
            style: cell.style,
        });
        Grid {
            column_title: self.column_title.localize(locale),
            columns: self.columns.clone(),
            row_title: self.row_title.localize(locale),
            rows: self.rows.localize(locale),
            cells: cells.collect(),
            starts: self.starts.clone(),
            position_template: self.position_template.clone(),
            legend: self.legend.localize(locale),
            caption: self.caption.localize(locale),
        }
    }
}

/// Implements [`Localize`] for structs: the fields before the semicolon are localized, and the others cloned.
macro_rules! implement_localize {
    ($($name:ident { $($localized:ident),*; $($cloned:ident),* })*) => {$(
        impl Localize for shape::$name {
            type Output = $name;

            fn localize(&self, locale: Locale) -> $name {
                $name { $($localized: self.$localized.localize(locale),)* $($cloned: self.$cloned.clone(),)* }
            }
        }
    )*};
}

implement_localize! {
    Cell { text; style }
    Table { header, rows, caption; }
    MoveSequence { moves, ending; from }
    Tree { nodes, caption; }
    TreeNode { played, label; parent, move_index, position, is_collapsed }
    PlayState { board, player_titles, verdict, history, options, caption; position, pieces, last_move, players, mover, best }
    MoveOption { title, result; index, played, position, board_move }
    Plot { title, x_title, y_title, series, labels; same_scale }
    PointLabel { text; point }
    Series { name; mark, points }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, style: CellStyle::Plain }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}
