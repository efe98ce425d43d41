//! The rules and root states of a search, as a cache key.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gamespec_model::{Block, Game, Position, State};
use itertools::{Either, Itertools};

use crate::query::reachable_set::ReachableSet;

/// As a key it ignores the names of the game, its fields, moves and players, and its strategies.
#[derive(Clone, Debug)]
pub struct SearchRoots {
    block: Arc<Block>,
    /// `None` stands for the starts.
    root: Option<State>,
}

impl SearchRoots {
    /// `block` must be a game.
    pub fn from_starts(block: &Arc<Block>) -> Self {
        Self { block: block.clone(), root: None }
    }

    pub fn from_state(block: &Arc<Block>, root: State) -> Self {
        Self { block: block.clone(), root: Some(root) }
    }

    pub fn block(&self) -> &Arc<Block> {
        &self.block
    }

    pub fn get_game(&self) -> &Game {
        get_block_game(&self.block)
    }

    pub fn is_starts(&self) -> bool {
        self.root.is_none()
    }

    pub fn iter_roots(&self) -> impl Iterator<Item = &State> {
        let lines = if self.root.is_none() { &self.get_game().starts[..] } else { &[] };
        self.root.iter().chain(lines.iter().flatten())
    }

    pub fn list_roots(&self) -> Vec<State> {
        self.iter_roots().cloned().collect()
    }

    /// Returns each root once, in the order in which a report lists the starts.
    pub fn iter_distinct_roots(&self) -> impl Iterator<Item = &State> {
        // The starts of one line are distinct already, and may be a million.
        match self.get_game().starts.len() {
            0 | 1 => Either::Left(self.iter_roots()),
            _ => Either::Right(self.iter_roots().unique()),
        }
    }

    pub fn create_position(&self, state: State) -> Position {
        Position::new(self.get_game().schema.clone(), state)
    }

    /// Returns whether `states` contains every root.
    pub fn is_within(&self, states: &dyn ReachableSet) -> bool {
        self.iter_roots().all(|root| states.contains(root))
    }

    /// Returns the hash by which the job cache groups the jobs for these rules.
    pub fn get_rules_hash(&self) -> u64 {
        self.get_game().rules.compute_fingerprint()
    }
}

pub(crate) fn get_block_game(block: &Block) -> &Game {
    block.game.as_ref().expect("only games have positions")
}

impl PartialEq for SearchRoots {
    fn eq(&self, other: &Self) -> bool {
        let is_identical = Arc::ptr_eq(&self.block, &other.block) && self.root == other.root;
        is_identical
            || (self.iter_roots().eq(other.iter_roots())
                && self.get_game().get_rules_key() == other.get_game().get_rules_key())
    }
}

impl Eq for SearchRoots {}

// Only the first root is hashed, because every question computes the hash and there may be a million roots.
impl Hash for SearchRoots {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.get_rules_hash(), self.iter_roots().next()).hash(state);
    }
}
