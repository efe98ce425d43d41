//! The general forms in which results are shown.
//!
//! All strings are plain text, which a renderer escapes. In a heading, paragraph, bullet or caption, text
//! between backticks is shown as code.
//!
//! `T` is the type of localizable text: [`Message`] from a solver, and `String` after
//! [`localize_shapes`](crate::localized::localize_shapes).

use gamespec_diagnostic::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape<T = Message> {
    Heading(T),
    /// A paragraph that is the same in every locale.
    Paragraph(String),
    /// A localized paragraph.
    Text(T),
    Bullets(Vec<T>),
    Table(Table<T>),
    /// A table with the position of each row, as text that `--from` accepts.
    PositionTable(Table<T>, Vec<String>),
    Grid(Grid<T>),
    MoveSequence(MoveSequence<T>),
    Tree(Tree<T>),
    Plot(Plot<T>),
    PlayState(Box<PlayState<T>>),
}

/// The meaning of a cell's colour. The cell's text always gives the same information.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CellStyle {
    #[default]
    Plain,
    Win,
    Loss,
    Draw,
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell<T = Message> {
    pub text: T,
    pub style: CellStyle,
}

impl<T: Into<Message>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), style: CellStyle::Plain }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table<T = Message> {
    pub header: Vec<T>,
    pub rows: Vec<Vec<Cell<T>>>,
    /// A legend, or a note on omitted rows.
    pub caption: Option<T>,
}

/// Values by one coordinate, as a single row, or by two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T = Message> {
    pub column_title: T,
    pub columns: Vec<String>,
    pub row_title: T,
    pub rows: Vec<T>,
    /// In row-major order.
    pub cells: Vec<Cell<T>>,
    /// The indices into `cells` of the start positions, in ascending order.
    pub starts: Vec<usize>,
    /// Concatenated, the parts give a cell's position as text that `--from` accepts. Empty if the cells are not
    /// positions.
    pub position_template: Vec<TemplatePart>,
    /// The meaning of each style that `cells` use.
    pub legend: Vec<(CellStyle, T)>,
    pub caption: Option<T>,
}

/// A part of [`Grid::position_template`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplatePart {
    Text(String),
    /// The cell's item of [`Grid::rows`].
    Row,
    /// The cell's item of [`Grid::columns`].
    Column,
}

/// A sequence of moves from a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveSequence<T = Message> {
    pub from: String,
    /// Each move's player, the move, and the position after it.
    pub moves: Vec<[T; 3]>,
    /// The result of the game, or a note that the sequence is truncated.
    pub ending: T,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree<T = Message> {
    /// The root comes first, and every parent before its children.
    pub nodes: Vec<TreeNode<T>>,
    pub caption: Option<T>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TreeNode<T = Message> {
    pub parent: Option<usize>,
    /// The move from the parent.
    pub played: T,
    /// The index of that move among the parent's legal moves.
    pub move_index: usize,
    pub position: String,
    pub label: Cell<T>,
    /// Whether it has moves that are not shown.
    pub is_collapsed: bool,
}

/// The state of an interactive game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayState<T = Message> {
    pub position: String,
    /// The position's grid, if it has one.
    pub board: Option<Grid<T>>,
    /// The values on `board` that are pieces, in declaration order. Empty for a board of numbers.
    pub pieces: Vec<String>,
    /// The effect on `board` of the last move of `history`.
    pub last_move: Option<BoardMove>,
    /// The names in the file, in turn order.
    pub players: Vec<String>,
    /// `players` for display: a default name is translated.
    pub player_titles: Vec<T>,
    /// An index into `players`; `None` when the game is over.
    pub mover: Option<usize>,
    /// A sentence that gives the outcome or the result. The style is for the player to move.
    pub verdict: Cell<T>,
    /// The moves so far.
    pub history: MoveSequence<T>,
    /// In rule order.
    pub options: Vec<MoveOption<T>>,
    /// The [`MoveOption::index`] of the move that the solver would play, which is always among `options`.
    pub best: Option<usize>,
    /// A note on omitted moves.
    pub caption: Option<T>,
}

/// A legal move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveOption<T = Message> {
    /// Its index among all the legal moves.
    pub index: usize,
    /// The move in the language's notation.
    pub played: String,
    /// The move for display: its phrase if it has one, and otherwise `played`. Its part of a sum is localized.
    pub title: T,
    /// The position after it.
    pub position: String,
    /// The outcome for the player who makes the move.
    pub result: Cell<T>,
    /// `None` if there is no board, or the move does not change it.
    pub board_move: Option<BoardMove>,
}

/// A move as indices into the cells of [`PlayState::board`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardMove {
    /// In ascending order, and not empty.
    pub changed_cells: Vec<usize>,
    /// The first and the second cell that a user clicks to make the move. They may be equal.
    pub source: usize,
    pub target: usize,
    /// Whether the piece on `source` moves to `target`.
    pub is_slide: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot<T = Message> {
    pub title: T,
    pub x_title: T,
    pub y_title: T,
    /// Whether one unit has the same length on both axes.
    pub same_scale: bool,
    pub series: Vec<Series<T>>,
    /// Texts to show beside points of `series`.
    pub labels: Vec<PointLabel<T>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PointLabel<T = Message> {
    pub text: T,
    pub point: (f64, f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series<T = Message> {
    pub name: T,
    pub mark: Mark,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Line,
    DashedLine,
    Dots,
    /// A shaded polygon.
    Area,
    /// Points that are drawn larger than dots.
    Markers,
}
