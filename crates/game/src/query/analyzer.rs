//! The state that all queries of one report, question, hover or view share.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::message;
use gamespec_model::{Block, Name, Node, Position, State, Stop, UnknownReason, Value, sum};
use gamespec_plugin::Context;
use rustc_hash::FxHashMap;

use crate::query::parts::Parts;
use crate::query::position_evaluator::PositionEvaluator;
use crate::query::reachable_set::ReachableSet;
use crate::query::search_roots::SearchRoots;
use crate::query::sum_move_generator::{SumMoveGenerator, explain_undeclared};
use crate::query::verifier::VerificationCache;

/// Answers queries about the current block with one solver's [`PositionEvaluator`].
pub struct GameAnalyzer<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) move_generator: SumMoveGenerator<'a>,
    pub(crate) evaluator: Box<dyn PositionEvaluator + 'a>,
    pub(crate) verifications: RefCell<VerificationCache>,
    reachability_by_block: RefCell<FxHashMap<Name, Rc<Reachability>>>,
}

/// The states reachable from the starts of a game.
pub(crate) struct Reachability {
    pub(crate) reachable_set: Arc<dyn ReachableSet>,
    /// Present if more states may be reachable than `reachable_set` contains.
    unknown_reason: Option<Arc<UnknownReason>>,
}

impl Reachability {
    fn new(roots: &SearchRoots, reachable_set: Arc<dyn ReachableSet>) -> Self {
        let truncation = reachable_set.truncation().map(|_| UnknownReason {
            message: message!("reachable-set-truncated"),
            help: Vec::new(),
            is_reported: true,
        });
        let nodes = roots.get_game().rules.graph.iter().flatten().enumerate();
        let undeclared = nodes
            .filter(|(_, node)| **node == Node::Undeclared)
            .find_map(|(node, _)| list_reached_turns(roots, &*reachable_set, &make_node_state(node)).next());
        let reason =
            truncation.or_else(|| undeclared.map(|state| explain_undeclared(&roots.create_position(state))));
        Self { reachable_set, unknown_reason: reason.map(Arc::new) }
    }

    /// Returns [`Stop::Unknown`] unless `reachable_set` contains every reachable state.
    pub(crate) fn require_complete(&self) -> Result<(), Stop> {
        self.unknown_reason.clone().map_or(Ok(()), |reason| Err(Stop::Unknown(reason)))
    }
}

/// Returns the state of the graph node with index `node`, with the first player to move.
pub(crate) fn make_node_state(node: usize) -> State {
    State { cells: [node as i64].into_iter().collect(), turn: 0 }
}

/// Returns the states of `reachable_set` that have the cells of `state`. An impartial game has at most one.
pub(crate) fn list_reached_turns<'s>(
    roots: &SearchRoots,
    reachable_set: &'s dyn ReachableSet,
    state: &State,
) -> impl Iterator<Item = State> + use<'s> {
    let (state_schema, cells) = (&roots.get_game().schema.state_schema, state.cells.clone());
    let turn_count = if state_schema.impartial { 1 } else { state_schema.players.len() as u8 };
    (0..turn_count)
        .map(move |turn| State { cells: cells.clone(), turn })
        .filter(|state| reachable_set.contains(state))
}

pub(crate) fn map_unknown_to_none<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Unknown(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl<'a> GameAnalyzer<'a> {
    pub(crate) fn new(context: Context<'a>, evaluator: Box<dyn PositionEvaluator + 'a>) -> Self {
        Self {
            context,
            move_generator: SumMoveGenerator::new(context),
            evaluator,
            verifications: RefCell::default(),
            reachability_by_block: RefCell::default(),
        }
    }

    /// Returns `None` if `block` has no start.
    pub(crate) fn get_reachability(&self, block: &Arc<Block>) -> Result<Option<Rc<Reachability>>, Stop> {
        if let Some(cached) = self.reachability_by_block.borrow().get(&block.name) {
            return Ok(Some(cached.clone()));
        }
        let roots = SearchRoots::from_starts(block);
        let Some(first_start) = roots.iter_roots().next() else { return Ok(None) };
        self.evaluator.check_supported(&[roots.create_position(first_start.clone())])?;
        let reachability = Rc::new(Reachability::new(&roots, self.evaluator.get_reachable_set(&roots)?));
        self.reachability_by_block.borrow_mut().insert(block.name.clone(), reachability.clone());
        Ok(Some(reachability))
    }

    /// Returns the starts of the current block.
    pub(crate) fn get_start_roots(&self) -> SearchRoots {
        SearchRoots::from_starts(self.context.block)
    }

    /// Returns the first start of the current block. Without a start, each cell has its default or minimum value.
    pub(crate) fn get_sample_position(&self) -> Position {
        let roots = self.get_start_roots();
        let schema = &roots.get_game().schema;
        let build_default_state = || {
            let fields = schema.state_schema.fields.iter().zip(&schema.defaults);
            let cells = fields.flat_map(|(field, default)| {
                let min_value = field.domain.get_bounds().map_or(0, |(low, _)| low);
                let values = default.iter().flat_map(|value| list_leaf_values(value, field.shape.len()));
                let encoded = values.map(move |value| field.domain.encode(&value).unwrap_or(min_value));
                encoded.chain(std::iter::repeat(min_value)).take(field.cells.len())
            });
            State { cells: cells.collect(), turn: 0 }
        };
        roots.create_position(roots.iter_roots().next().cloned().unwrap_or_else(build_default_state))
    }

    /// Returns the reachable states of the graph node with index `node`, one for each turn. If there is none,
    /// returns the state with the first player to move.
    pub(crate) fn list_node_states(&self, node: usize) -> Result<Vec<State>, Stop> {
        let (state, roots) = (make_node_state(node), self.get_start_roots());
        let reached: Vec<State> = match self.get_reachability(self.context.block)? {
            Some(reachability) => list_reached_turns(&roots, &*reachability.reachable_set, &state).collect(),
            None => Vec::new(),
        };
        Ok(if reached.is_empty() { vec![state] } else { reached })
    }

    /// Runs `task` with the solver's low budget, for results that the user did not request explicitly.
    pub(crate) fn run_with_low_budget<T>(&self, task: impl FnOnce() -> T) -> T {
        self.evaluator.set_low_budget(true);
        let result = task();
        self.evaluator.set_low_budget(false);
        result
    }

    /// Returns `parts`, which come from a value of the language, with the turn of the sum in the first part.
    pub(crate) fn normalize_turn(&self, parts: &[Position]) -> Parts {
        sum::move_turn_to_first_part(parts, Some(&self.context.block.name))
    }
}

/// Returns the values that are `depth` list levels inside `value`.
fn list_leaf_values(value: &Value, depth: usize) -> Vec<Value> {
    match depth {
        0 => vec![value.clone()],
        _ => value
            .iter_items()
            .into_iter()
            .flatten()
            .flat_map(|item| list_leaf_values(&item, depth - 1))
            .collect(),
    }
}
