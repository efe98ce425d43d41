//! A game together with all games that its `->` moves can lead to.

use std::sync::Arc;

use gamespec_game::{RulesKey, SumMoveGenerator};
use gamespec_model::{Action, Block, Cells, Game, Name, Position, State, Stop};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::preconditions::check_preconditions;

/// A position of one game of a [`GameClosure`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartState {
    pub(crate) game_index: usize,
    pub(crate) cells: Cells,
}

impl PartState {
    /// Returns the position `cells` of the root game.
    pub(crate) fn from_cells(cells: &Cells) -> Self {
        Self { game_index: 0, cells: cells.clone() }
    }

    pub(crate) fn to_state(&self) -> State {
        State { cells: self.cells.clone(), turn: 0 }
    }
}

/// The root game has index 0.
pub(crate) struct GameClosure(IndexMap<Name, Arc<Block>, FxBuildHasher>);

impl GameClosure {
    /// Fails if a game of the closure has errors, or fails [`check_preconditions`].
    pub(crate) fn new(root: &Arc<Block>, generator: &SumMoveGenerator<'_>) -> Result<Self, Stop> {
        let mut closure = Self(IndexMap::from_iter([(root.name.clone(), root.clone())]));
        let mut index = 0;
        while index < closure.len() {
            check_preconditions(closure.get_game(index))?;
            for rule in &closure.get_game(index).rules.clone().moves {
                let Action::Split(parts) = &rule.action else { continue };
                for name in parts.iter().filter_map(|part| part.game.as_ref()) {
                    closure.0.insert(name.clone(), generator.get_block(name)?);
                }
            }
            index += 1;
        }
        Ok(closure)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get_root_block(&self) -> &Arc<Block> {
        &self.0[0]
    }

    pub(crate) fn get_game(&self, index: usize) -> &Game {
        self.0[index].game.as_ref().expect("only games have positions")
    }

    pub(crate) fn get_index(&self, name: &Name) -> usize {
        self.0.get_index_of(name).expect("a closure has the games of all its parts")
    }

    pub(crate) fn get_position(&self, part: &PartState) -> Position {
        Position::new(self.get_game(part.game_index).schema.clone(), part.to_state())
    }

    /// Returns all that the values depend on. It includes names only if the games refer to each other by them.
    pub(crate) fn get_cache_key(&self) -> Vec<(Option<Name>, RulesKey)> {
        let get_entry = |(index, name): (usize, &Name)| {
            ((self.len() > 1).then(|| name.clone()), self.get_game(index).get_rules_key())
        };
        self.0.keys().enumerate().map(get_entry).collect()
    }
}
