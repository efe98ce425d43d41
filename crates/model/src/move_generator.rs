//! Lists the moves of one position by interpreting the rules.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};

use crate::{
    Action, Anchor, BlockAnchor, Evaluator, ExprId, ExprOwner, Fault, Host, Name, Node, Position, ResultExpr,
    Rules, Schema, State, Stop, Value, limits,
};

/// The result of a finished game. A player is given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TerminalResult {
    Draw,
    /// The others lose.
    Wins(u8),
    /// The others win.
    Loses(u8),
}

impl TerminalResult {
    /// Whether this player has won; `None` in a draw.
    pub fn is_won_by(self, eval_player: u8) -> Option<bool> {
        match self {
            Self::Draw => None,
            Self::Wins(winner) => Some(winner == eval_player),
            Self::Loses(loser) => Some(loser != eval_player),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionStatus {
    /// There is a legal move.
    NonTerminal,
    /// `end_rule` is the index of the `end when COND` line that applies, if any.
    Terminal { result: TerminalResult, end_rule: Option<usize> },
    /// A node of a graph without a `position` line.
    Undeclared,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    /// The index of its `move` line; 0 in a graph.
    pub rule: usize,
    /// The move as a value of the language.
    pub played: Value,
    pub to: Successor,
    /// The player who moves next. For [`Successor::State`] it equals the turn of that state.
    pub next_turn: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Successor {
    State(State),
    /// For each part: its game (`None` for this one), its fields, and its expression in the rules.
    Parts(Vec<(Option<Name>, Vec<Value>, ExprId)>),
}

pub struct MoveGenerator<'a> {
    schema: &'a Arc<Schema>,
    rules: &'a Rules,
    host: &'a dyn Host,
    step_count: Cell<u64>,
}

impl<'a> MoveGenerator<'a> {
    /// Only [`Host::poll`] is called on `host`.
    pub fn new(schema: &'a Arc<Schema>, rules: &'a Rules, host: &'a dyn Host) -> Self {
        Self { schema, rules, host, step_count: Cell::new(0) }
    }

    pub fn step_count(&self) -> u64 {
        self.step_count.get()
    }

    /// Returns the status of `state` and its legal moves in rule order.
    pub fn list_moves(&self, state: &State) -> Result<(PositionStatus, Vec<Transition>), Fault> {
        let mut transitions = Vec::new();
        let status = self.for_each_move(state, &mut |transition| {
            transitions.push(transition);
            ControlFlow::Continue(())
        })?;
        Ok((status, transitions))
    }

    /// Stops at the first legal move.
    pub fn get_status(&self, state: &State) -> Result<PositionStatus, Fault> {
        self.for_each_move(state, &mut |_| ControlFlow::Break(()))
    }

    /// Calls `visit` on each legal move in rule order. The message of a fault names the position and the move, and
    /// its location names the block.
    pub fn for_each_move(
        &self,
        state: &State,
        visit: &mut dyn FnMut(Transition) -> ControlFlow<()>,
    ) -> Result<PositionStatus, Fault> {
        let mut evaluator =
            Evaluator::new(&self.rules.functions, ExprOwner::Rules, self.host, limits::MAX_POSITION_STEPS)
                .with_state(self.schema, state);
        let mut failed_move = None;
        let status = match &self.rules.graph {
            Some(nodes) => {
                self.visit_graph_moves(&mut evaluator, &nodes[state.cells[0] as usize], state, visit)
            }
            None => self.visit_rule_moves(&mut evaluator, state, &mut failed_move, visit),
        };
        self.step_count.set(self.step_count() + evaluator.step_count());
        status.map_err(|stop| self.add_fault_context(stop, state, failed_move))
    }

    fn get_next_turn(&self, state: &State) -> u8 {
        self.rules.state_schema.get_default_rotation().get_next(state.turn)
    }

    fn visit_graph_moves(
        &self,
        evaluator: &mut Evaluator<'_>,
        node: &Node,
        state: &State,
        visit: &mut dyn FnMut(Transition) -> ControlFlow<()>,
    ) -> Result<PositionStatus, Stop> {
        let state_schema = &self.rules.state_schema;
        match node {
            Node::Undeclared => Ok(PositionStatus::Undeclared),
            Node::Terminal(result) => self.evaluate_terminal_status(evaluator, result, None),
            Node::Moves(targets) if targets.is_empty() => {
                self.evaluate_terminal_status(evaluator, &self.rules.stuck, None)
            }
            Node::Moves(targets) => {
                let next_turn = self.get_next_turn(state);
                let _ = targets.iter().map(|&target| i64::from(target)).try_for_each(|target| {
                    let to = State { cells: [target].into_iter().collect(), turn: next_turn };
                    visit(Transition {
                        rule: 0,
                        played: state_schema.fields[0].domain.decode(target),
                        to: Successor::State(to),
                        next_turn,
                    })
                });
                Ok(PositionStatus::NonTerminal)
            }
        }
    }

    fn visit_rule_moves(
        &self,
        evaluator: &mut Evaluator<'_>,
        state: &State,
        failed_move: &mut Option<Value>,
        visit: &mut dyn FnMut(Transition) -> ControlFlow<()>,
    ) -> Result<PositionStatus, Stop> {
        for (index, end) in self.rules.ends.iter().enumerate() {
            if evaluator.eval_condition(&end.condition)? {
                return self.evaluate_terminal_status(evaluator, &end.result, Some(index));
            }
        }
        let (mut has_move, next_turn) = (false, self.get_next_turn(state));
        for (index, rule) in self.rules.moves.iter().enumerate() {
            let flow =
                evaluator.for_each_choice(&rule.parameters, &mut Vec::new(), &mut |evaluator, arguments| {
                    let played =
                        || Value::from_move(self.schema.move_names[index].clone(), arguments.to_vec());
                    let is_legal =
                        rule.guard.as_ref().map_or(Ok(true), |guard| evaluator.eval_condition(guard));
                    let to = is_legal.and_then(|is_legal| {
                        is_legal.then(|| self.apply_action(evaluator, &rule.action, next_turn)).transpose()
                    });
                    let Some(to) = to.inspect_err(|_| *failed_move = Some(played()))? else {
                        return Ok(ControlFlow::Continue(()));
                    };
                    has_move = true;
                    // Bounds the number of moves of one position, and so the memory of a list of them.
                    evaluator.count_steps(8 + state.cells.len() as u64 / 2)?;
                    Ok(visit(Transition { rule: index, played: played(), to, next_turn }))
                });
            if flow.map_err(|stop| stop.at(Anchor::Move(index)))?.is_break() {
                break;
            }
        }
        if has_move {
            Ok(PositionStatus::NonTerminal)
        } else {
            self.evaluate_terminal_status(evaluator, &self.rules.stuck, None)
        }
    }

    fn apply_action(
        &self,
        evaluator: &mut Evaluator<'_>,
        action: &Action,
        turn: u8,
    ) -> Result<Successor, Stop> {
        match action {
            Action::Effects(effects) => {
                Ok(Successor::State(State { cells: evaluator.apply_effects(effects)?, turn }))
            }
            Action::Split(parts) => parts
                .iter()
                .map(|part| Ok((part.game.clone(), evaluator.eval_all(&part.fields)?, part.expr_id)))
                .collect::<Result<_, _>>()
                .map(Successor::Parts),
        }
    }

    fn evaluate_terminal_status(
        &self,
        evaluator: &mut Evaluator<'_>,
        result: &ResultExpr,
        end_rule: Option<usize>,
    ) -> Result<PositionStatus, Stop> {
        let mut eval_player = |player_expr| {
            let value = evaluator.eval(player_expr)?;
            self.rules.state_schema.find_turn(&value).map_err(|stop| evaluator.locate(stop, player_expr.id))
        };
        let result = match result {
            ResultExpr::Draw => TerminalResult::Draw,
            ResultExpr::Wins(player_expr) => TerminalResult::Wins(eval_player(player_expr)?),
            ResultExpr::Loses(player_expr) => TerminalResult::Loses(eval_player(player_expr)?),
        };
        Ok(PositionStatus::Terminal { result, end_rule })
    }

    fn add_fault_context(&self, stop: Stop, state: &State, failed_move: Option<Value>) -> Fault {
        let Stop::Fault(mut fault) = stop else {
            unreachable!("rules call no solver, so no value in them is unknown")
        };
        let position = Position::new(self.schema.clone(), state.clone()).to_string();
        fault.message = match failed_move.filter(|_| fault.code != Code::TooLarge) {
            Some(played) => {
                message!("fault-in-move", fault = fault.message, played = played.to_string(), position)
            }
            None => message!("fault-in-position", fault = fault.message, position),
        };
        let anchor = fault.location.as_ref().map_or(Anchor::Header, |location| location.anchor);
        fault.location = Some(BlockAnchor { block: Some(self.schema.name.clone()), anchor });
        *fault
    }
}
