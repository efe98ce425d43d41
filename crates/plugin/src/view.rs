use std::ops::RangeInclusive;
use std::sync::Arc;

use gamespec_model::{Question, Value};

/// A request for shapes. `from` is a position or a sum, and defaults to the block's starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    /// Labels by one field or by two. `for_export` raises the size limits.
    Table { from: Option<Value>, for_export: bool, range: TableRange },
    /// With `proof`: one move for the winner, every reply for the loser.
    Tree { from: Option<Value>, depth: Option<usize>, proof: bool },
    /// The subtree of one node. `path` has the [`move_index`](crate::TreeNode::move_index) of each node below the
    /// root, down to that node.
    Branch { from: Option<Value>, path: Vec<usize>, depth: Option<usize>, proof: bool },
    /// One [`Shape::PlayState`](crate::Shape::PlayState): the game after the moves in `path`, each given by its
    /// [`MoveOption::index`](crate::MoveOption::index).
    Play { from: Option<Value>, path: Vec<usize> },
    /// A written solution. `range` applies to its table of positions.
    Explain { from: Option<Value>, range: TableRange },
    /// The solver's own picture of the block.
    Picture,
}

/// The values along the axes of a table. For `None` the solver chooses values that cover the starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableRange {
    pub rows: Option<RangeInclusive<i64>>,
    /// Also the only axis of a table by one field.
    pub columns: Option<RangeInclusive<i64>>,
}

/// The parts of a block's source that a written solution uses in addition to the block's model.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The `ask` statements to answer. Empty if the solution is for a given position.
    pub questions: Vec<ProblemQuestion>,
    /// The source text of each of the game's strategies, on one line.
    pub strategies: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ProblemQuestion {
    pub title: Option<String>,
    /// The source text of the expression, on one line.
    pub expression: String,
    pub model: Arc<Question>,
}
