//! Move generation for a position of any game in the file, or for a sum of such positions.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_model::{
    Anchor, Block, BlockAnchor, ExprId, ExprOwner, Fault, MoveGenerator, MoveInPart, Name, PollOnlyHost,
    Position, PositionStatus, Stop, Successor, TerminalResult, UnknownReason, Value, sum,
};
use gamespec_plugin::Context;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::query::parts::{Parts, get_mover};
use crate::query::search_roots::get_block_game;

/// Calls of [`SumMoveGenerator::poll_periodically`] between two cancellation checks.
const POLL_INTERVAL: u32 = 1024;
/// Steps charged for each part of each successor, which is copied here and then evaluated by a solver.
const STEPS_PER_PART: u64 = 2;

#[derive(Clone, Debug)]
pub struct LegalMove {
    /// The index among all legal moves of the position.
    pub index: usize,
    /// The index of the `move` line, in the game of the part that the move changes.
    pub rule: usize,
    pub played: Value,
    pub to: Parts,
}

pub struct SumMoveGenerator<'a> {
    context: Context<'a>,
    other_blocks: RefCell<FxHashMap<Name, Arc<Block>>>,
    calls_since_poll: Cell<u32>,
    /// Evaluation steps spent on move generation.
    step_count: Cell<u64>,
    /// Move generation fails with `TooLarge` as soon as `step_count` exceeds this.
    step_limit: Cell<u64>,
}

impl<'a> SumMoveGenerator<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            other_blocks: RefCell::default(),
            calls_since_poll: Cell::new(0),
            step_count: Cell::new(0),
            step_limit: Cell::new(u64::MAX),
        }
    }

    pub(crate) fn step_count(&self) -> u64 {
        self.step_count.get()
    }

    /// Runs `task`, during which move generation fails once it has taken more than `max_steps`.
    pub(crate) fn run_with_step_limit<T>(&self, max_steps: u64, task: impl FnOnce() -> T) -> T {
        let outer_limit = self.step_limit.replace(self.step_count().saturating_add(max_steps));
        let result = task();
        self.step_limit.set(outer_limit);
        result
    }

    fn count_steps(&self, step_count: u64) -> Result<(), Stop> {
        self.step_count.update(|total| total + step_count);
        if self.step_count() > self.step_limit.get() {
            return Err(Fault::from_step_limit(gamespec_model::limits::MAX_QUESTION_STEPS).into());
        }
        Ok(())
    }

    /// Checks for cancellation on every `POLL_INTERVAL`th call. Call it once per position or move.
    pub(crate) fn poll_periodically(&self) {
        self.calls_since_poll.update(|count| (count + 1) % POLL_INTERVAL);
        if self.calls_since_poll.get() == 0 {
            self.context.surroundings.poll();
        }
    }

    /// Returns the block that defines the game of `position`.
    pub fn get_position_block(&self, position: &Position) -> Result<Arc<Block>, Stop> {
        self.get_block(&position.schema().name)
    }

    /// Returns the game block `name`, or [`Stop::Unknown`] if that block has errors.
    pub fn get_block(&self, name: &Name) -> Result<Arc<Block>, Stop> {
        if self.context.block.name == *name {
            return Ok(self.context.block.clone());
        }
        if let Some(block) = self.other_blocks.borrow().get(name) {
            return Ok(block.clone());
        }
        let block = self.context.find_block(name).filter(|block| block.game.is_some()).ok_or_else(|| {
            UnknownReason { message: message!("game-has-errors", name), help: Vec::new(), is_reported: true }
        })?;
        self.other_blocks.borrow_mut().insert(name.clone(), block.clone());
        Ok(block)
    }

    /// Returns the phrase of `legal`, a move from `parts`, or `None` if its rule has none.
    pub fn find_phrase(&self, parts: &[Position], legal: &LegalMove) -> Result<Option<Message>, Stop> {
        let part = if let Value::MoveInPart(in_part) = &legal.played { &in_part.part } else { &parts[0] };
        let block = self.get_position_block(part)?;
        let Some(phrase) = block.phrases.get(&legal.rule) else { return Ok(None) };
        let location = BlockAnchor { block: Some(block.name.clone()), anchor: Anchor::Move(legal.rule) };
        Ok(Some(phrase.format_move(&legal.played).map_err(|fault| fault.at(location))?))
    }

    /// Returns the phrase of `legal`, a move from `parts`, or else its source form.
    pub fn format_move(&self, parts: &[Position], legal: &LegalMove) -> Result<Message, Stop> {
        Ok(self.find_phrase(parts, legal)?.unwrap_or_else(|| legal.played.to_message()))
    }

    /// Returns `None` if `parts` has a legal move.
    pub fn get_terminal_result(&self, parts: &[Position]) -> Result<Option<TerminalResult>, Stop> {
        self.for_each_move(parts, &mut |_| Ok(ControlFlow::Break(())))
    }

    /// Returns the first `max_count` legal moves. `max_count` must be positive.
    pub(crate) fn list_first_moves(
        &self,
        parts: &[Position],
        max_count: usize,
    ) -> Result<Vec<LegalMove>, Stop> {
        let mut moves = Vec::new();
        self.for_each_move(parts, &mut |legal| {
            moves.push(legal);
            Ok(if moves.len() < max_count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(moves)
    }

    /// Returns the first legal move that satisfies `predicate`.
    pub fn find_move(
        &self,
        parts: &[Position],
        mut predicate: impl FnMut(&LegalMove) -> bool,
    ) -> Result<Option<LegalMove>, Stop> {
        let mut found = None;
        self.for_each_move(parts, &mut |legal| {
            found = predicate(&legal).then_some(legal);
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    /// Calls `visit` on each legal move, part by part and in rule order. Returns the result of the game if there
    /// is no legal move.
    pub fn for_each_move(
        &self,
        parts: &[Position],
        visit: &mut dyn FnMut(LegalMove) -> Result<ControlFlow<()>, Stop>,
    ) -> Result<Option<TerminalResult>, Stop> {
        let host = PollOnlyHost(|| self.context.surroundings.poll());
        let mut move_count = 0;
        for (part_index, part) in parts.iter().enumerate() {
            let block = self.get_position_block(part)?;
            let game = get_block_game(&block);
            let mut flow = Ok(ControlFlow::Continue(()));
            let generator = MoveGenerator::new(&game.schema, &game.rules, &host);
            let status = generator.for_each_move(part.state(), &mut |transition| {
                self.poll_periodically();
                flow = self.count_steps(STEPS_PER_PART * parts.len() as u64).and_then(|()| {
                    let keeps_turn = transition.next_turn == part.state().turn;
                    let to = self.build_successor(parts, part_index, transition.to, keeps_turn)?;
                    let played = qualify_move(transition.played, parts, part_index);
                    visit(LegalMove { index: move_count, rule: transition.rule, played, to })
                });
                move_count += 1;
                flow.as_ref().map_or(ControlFlow::Break(()), |flow| *flow)
            })?;
            self.count_steps(generator.step_count())?;
            match status {
                _ if flow?.is_break() => break,
                PositionStatus::Undeclared => return Err(explain_undeclared(part).into()),
                PositionStatus::Terminal { result, .. } if parts.len() == 1 => return Ok(Some(result)),
                _ => {}
            }
        }
        Ok((move_count == 0).then(|| TerminalResult::Loses(get_mover(parts))))
    }

    /// Returns `parts` with the part at `part_index` replaced by `successor`.
    fn build_successor(
        &self,
        parts: &[Position],
        part_index: usize,
        successor: Successor,
        keeps_turn: bool,
    ) -> Result<Parts, Stop> {
        let part = &parts[part_index];
        let replacement: Parts = match successor {
            Successor::State(state) if parts.len() == 1 => return Ok(smallvec![part.with_state(state)]),
            Successor::State(state) => smallvec![part.with_state(state).release_turn()],
            Successor::Parts(new_parts) => new_parts
                .into_iter()
                .map(|(game, fields, expr_id)| self.build_part(part, game.as_ref(), &fields, expr_id))
                .collect::<Result<_, _>>()?,
        };
        let (before, after) = (parts[..part_index].iter().cloned(), parts[part_index + 1..].iter().cloned());
        let mut successor: Parts = before.chain(replacement).chain(after).collect();
        let mover = get_mover(parts);
        let turn = if keeps_turn { mover } else { parts[0].schema().state_schema.get_opponent(mover) };
        successor[0] = sum::adopt_players(&successor[0], &parts[0], turn);
        Ok(successor)
    }

    /// Builds one term of a `->` move from `source`. `game` is `None` for the game of `source`.
    fn build_part(
        &self,
        source: &Position,
        game: Option<&Name>,
        fields: &[Value],
        expr_id: ExprId,
    ) -> Result<Position, Stop> {
        let block = self.get_block(game.unwrap_or(&source.schema().name))?;
        get_block_game(&block).schema.build_position(fields.iter().map(Some), None).map_err(|stop| {
            let Stop::Fault(mut fault) = stop else { return stop };
            fault.message =
                message!("fault-in-position", fault = fault.message, position = source.to_string());
            let block = Some(source.schema().name.clone());
            fault.at(BlockAnchor { block, anchor: Anchor::Expr(ExprOwner::Rules, expr_id) }).into()
        })
    }
}

/// Returns `played` with the part that it changes, if `parts` is a sum.
fn qualify_move(played: Value, parts: &[Position], part_index: usize) -> Value {
    match parts {
        [_] => played,
        _ => Value::MoveInPart(Arc::new(MoveInPart { played, part: parts[part_index].clone() })),
    }
}

/// Returns why `position`, a graph node without a `position` line, is unknown.
pub fn explain_undeclared(position: &Position) -> UnknownReason {
    let name = position.get_field(0).to_string();
    UnknownReason {
        message: message!("undeclared-reason", name),
        help: vec![message!("undeclared-reason-help", name)],
        is_reported: true,
    }
}
