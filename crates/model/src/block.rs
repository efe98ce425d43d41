use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{ExprId, Name, Phrase, Position, Program, Rules, Schema, State, Strategy, Value};

/// A block without errors. Its questions are stored separately.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The header's keyword.
    pub kind: &'static str,
    pub name: Name,
    /// Present when the kind is `game`.
    pub game: Option<Game>,
    /// Statements that a solver describes.
    pub statements: Vec<Statement>,
    /// The paragraphs of the `text` statements. A solver receives them only in a request for a view.
    pub texts: Vec<String>,
    /// The phrases of the moves, by index in [`Rules::moves`]. A solver receives them only in a request for a view.
    pub phrases: BTreeMap<usize, Phrase>,
}

impl Block {
    /// Returns the block without `texts` and `phrases`, on which no report or answer depends.
    pub fn strip_texts(self: &Arc<Self>) -> Arc<Self> {
        if self.texts.is_empty() && self.phrases.is_empty() {
            return self.clone();
        }
        Arc::new(Self { texts: Vec::new(), phrases: BTreeMap::new(), ..Self::clone(self) })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub schema: Arc<Schema>,
    pub rules: Arc<Rules>,
    /// The positions of each `start` line. Where the defaults are the start, they count as one line.
    pub starts: Vec<Vec<State>>,
    pub limit: Option<u64>,
    pub strategies: Vec<Arc<Strategy>>,
}

/// `WORD [NAME:] ITEM, ...`, checked against its description and evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub word: &'static str,
    pub name: Option<Name>,
    pub items: Vec<Item>,
}

impl Statement {
    /// Returns the index and value of the item with `key`. `None` selects the item without a key.
    pub fn item(&self, key: Option<&str>) -> Option<(usize, &Value)> {
        self.items
            .iter()
            .enumerate()
            .find(|(_, item)| item.key == key)
            .map(|(index, item)| (index, &item.value))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: Option<&'static str>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub kind: QuestionKind,
    pub program: Program,
    /// The constant positions in the question.
    pub literals: Vec<(ExprId, Position)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuestionKind {
    Ask,
    Assert,
}
