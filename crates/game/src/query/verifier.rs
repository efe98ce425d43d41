//! Verifies a strategy against every reply.
//!
//! The strategy wins if, among the plays that it allows, none ends without a win and none repeats a position. The
//! search is breadth first, so the first terminal failure gives the shortest losing line.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};

use gamespec_engine::BreadthFirstSearch;
use gamespec_model::{
    Evaluator, ExprOwner, Fault, Host, MoveGenerator, Position, PositionStatus, Rules, Schema, State, Stop,
    Strategy, StrategyKind, Successor, TerminalResult, Value, limits,
};
use gamespec_plugin::MemorySize;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::query::sum_move_generator::explain_undeclared;

/// Evaluation steps that cost as much as one position.
const STEPS_PER_POSITION: u64 = 150;
const POLL_INTERVAL_STEPS: u64 = 1 << 14;

/// Why a strategy fails in the last position of a line.
#[derive(Clone, Debug)]
pub(crate) enum FailureReason {
    NotWon(TerminalResult),
    /// No successor satisfies the condition of a `leave` strategy.
    NoMatchingMove,
    IllegalMove(Value),
    /// The last position also occurs earlier in the line.
    Cycle,
    /// An earlier verification failed from the last position.
    KnownFailure,
}

#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Wins,
    /// Holds the losing line, from the root on.
    Fails(FailureReason, Arc<[State]>),
    CapacityExceeded,
    Stopped(Stop),
}

pub(crate) struct VerificationResult {
    pub(crate) verdict: Verdict,
    /// The work done, in positions.
    pub(crate) cost: u64,
    states: IndexSet<State, FxBuildHasher>,
    /// For each of `states`, whether the strategy wins from it.
    wins_from: Vec<Option<bool>>,
}

impl MemorySize for VerificationResult {
    fn count_bytes(&self) -> usize {
        self.states.len() * estimate_position_bytes(self.states[0].cells.len())
    }
}

pub(crate) fn estimate_position_bytes(cell_count: usize) -> usize {
    120 + 8 * cell_count
}

/// The verifications of one question.
#[derive(Default)]
pub(crate) struct VerificationCache {
    /// Keyed by the index of the strategy and the player who follows it.
    pub(crate) results: FxHashMap<(usize, u8), KnownResults>,
    pub(crate) visited_position_count: u64,
}

/// The states from which one strategy is known to win or fail for one player.
#[derive(Default)]
pub(crate) struct KnownResults {
    owned: FxHashMap<State, bool>,
    shared: Vec<Arc<VerificationResult>>,
}

impl KnownResults {
    /// Returns whether the strategy wins from `state`, if that is known.
    pub(crate) fn get_result(&self, state: &State) -> Option<bool> {
        let look_up =
            |result: &Arc<VerificationResult>| result.wins_from[result.states.get_index_of(state)?];
        self.owned.get(state).copied().or_else(|| self.shared.iter().rev().find_map(look_up))
    }

    pub(crate) fn insert_all(&mut self, result: VerificationResult) {
        let entries = result.states.into_iter().zip(result.wins_from);
        self.owned.extend(entries.filter_map(|(state, wins)| Some((state, wins?))));
    }

    /// Adds a `result` of the job cache without copying its states.
    pub(crate) fn attach(&mut self, result: Arc<VerificationResult>) {
        self.shared.push(result);
    }
}

pub(crate) struct StrategyVerifier<'a> {
    schema: &'a Arc<Schema>,
    generator: MoveGenerator<'a>,
    strategy: &'a Strategy,
    /// The player who follows the strategy.
    player: u8,
    host: &'a dyn Host,
    /// Evaluation steps of the strategy's expression.
    step_count: Cell<u64>,
}

impl<'a> StrategyVerifier<'a> {
    pub(crate) fn new(
        schema: &'a Arc<Schema>,
        rules: &'a Rules,
        strategy: &'a Strategy,
        player: u8,
        host: &'a dyn Host,
    ) -> Self {
        let generator = MoveGenerator::new(schema, rules, host);
        Self { schema, generator, strategy, player, host, step_count: Cell::new(0) }
    }

    /// Verifies the strategy from `root` at a cost of at most `capacity` positions. States in `known` are free.
    pub(crate) fn verify(&self, root: &State, known: &KnownResults, capacity: u64) -> VerificationResult {
        let mut search = BreadthFirstSearch::from_roots([root.clone()]);
        let (mut known_count, mut next_poll_step) = (0, POLL_INTERVAL_STEPS);
        let count_steps = || self.generator.step_count() + self.step_count.get();
        let get_cost = |new_count: usize| (new_count as u64).max(count_steps() / STEPS_PER_POSITION);
        let (mut interruption, mut failure, mut children) = (None, None, Vec::new());
        while let Some((node, state)) = search.peek_node() {
            if get_cost(search.index.len() - known_count) > capacity {
                interruption = Some(Verdict::CapacityExceeded);
                break;
            }
            if count_steps() + u64::from(node) >= next_poll_step {
                next_poll_step = count_steps() + u64::from(node) + POLL_INTERVAL_STEPS;
                self.host.poll();
            }
            let reason = match known.get_result(state) {
                Some(wins) => {
                    known_count += 1;
                    Ok((!wins).then_some(FailureReason::KnownFailure))
                }
                None => self.expand(state, &mut children),
            };
            match reason {
                Ok(None) => {}
                Ok(Some(reason)) => {
                    failure = Some((reason, search.find_shortest_path(node)));
                    break;
                }
                // The search continues, because another line may still refute the strategy.
                Err(unknown @ Stop::Unknown(_)) => {
                    interruption.get_or_insert(Verdict::Stopped(unknown));
                }
                Err(fault) => {
                    interruption = Some(Verdict::Stopped(fault));
                    break;
                }
            }
            search.expand_node(children.drain(..));
        }
        if failure.is_none() && !matches!(interruption, Some(Verdict::Stopped(Stop::Fault(_)))) {
            failure = search.find_lasso(|| self.host.poll()).map(|path| (FailureReason::Cycle, path));
        }
        let states = search.index;
        let mut wins_from = vec![(failure.is_none() && interruption.is_none()).then_some(true); states.len()];
        let verdict = match failure {
            Some((reason, path)) => {
                path.iter().for_each(|&node| wins_from[node as usize] = Some(false));
                Verdict::Fails(reason, path.iter().map(|&node| states[node as usize].clone()).collect())
            }
            None => interruption.unwrap_or(Verdict::Wins),
        };
        VerificationResult { verdict, cost: get_cost(states.len() - known_count), states, wins_from }
    }

    /// Appends the successors of `state` that the strategy allows to `children`, or returns why it fails there.
    fn expand(&self, state: &State, children: &mut Vec<State>) -> Result<Option<FailureReason>, Stop> {
        match self.generator.get_status(state)? {
            PositionStatus::NonTerminal => {}
            PositionStatus::Terminal { result, .. } => {
                return Ok(
                    (result.is_won_by(self.player) != Some(true)).then_some(FailureReason::NotWon(result))
                );
            }
            PositionStatus::Undeclared => return Err(explain_undeclared(&self.create_position(state)).into()),
        }
        let named_move = self.get_named_move(state)?;
        let mut stop = None;
        let step_limit = self.step_count.get() + limits::MAX_POSITION_STEPS;
        self.generator.for_each_move(state, &mut |transition| {
            let Successor::State(child) = transition.to else {
                unreachable!("strategies are unsupported in games with `->` moves")
            };
            let is_allowed = match &named_move {
                _ if state.turn != self.player => Ok(true),
                Some(named_move) => Ok(transition.played.is_same_move(named_move)),
                None if self.step_count.get() > step_limit => Err(self.make_step_limit_error(state)),
                None => self.evaluate(&child).and_then(|value| value.as_bool()),
            };
            match is_allowed {
                Ok(is_allowed) => children.extend(is_allowed.then_some(child)),
                Err(error) => stop = Some(error),
            }
            let is_done =
                matches!(stop, Some(Stop::Fault(_))) || (named_move.is_some() && !children.is_empty());
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let get_reason = || named_move.map_or(FailureReason::NoMatchingMove, FailureReason::IllegalMove);
        stop.map_or_else(|| Ok(children.is_empty().then(get_reason)), Err)
    }

    /// Returns the move that a `play` strategy gives in `state`, or `None` on another player's turn.
    pub(crate) fn get_named_move(&self, state: &State) -> Result<Option<Value>, Stop> {
        let names_move = state.turn == self.player && self.strategy.kind == StrategyKind::Play;
        names_move.then(|| self.evaluate(state)?.require_known().cloned()).transpose()
    }

    fn create_position(&self, state: &State) -> Position {
        Position::new(self.schema.clone(), state.clone())
    }

    fn make_step_limit_error(&self, state: &State) -> Stop {
        let position = self.create_position(state).to_string();
        Fault::new(Code::TooLarge, message!("strategy-too-slow", strategy = self.strategy.name, position))
            .into()
    }

    /// Evaluates the strategy's expression in `state`.
    fn evaluate(&self, state: &State) -> Result<Value, Stop> {
        let Strategy { program, index, name, .. } = self.strategy;
        let owner = ExprOwner::Strategy(*index);
        let mut evaluator = Evaluator::new(&program.functions, owner, self.host, limits::MAX_POSITION_STEPS)
            .with_state(self.schema, state);
        let mut result = evaluator.eval_resolved(&program.body);
        self.step_count.update(|step_count| step_count + evaluator.step_count());
        // A fault with a block comes from the rules, and names its position already.
        if let Err(Stop::Fault(fault)) = &mut result
            && fault.location.as_ref().is_none_or(|location| location.block.is_none())
        {
            let position = self.create_position(state).to_string();
            fault.message = message!("fault-in-strategy", fault = fault.message, strategy = name, position);
        }
        result
    }
}
