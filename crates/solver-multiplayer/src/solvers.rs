//! The solvers for the objectives of one game. They all use the search that computes the guarantees.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::message;
use gamespec_game::{CacheableObjective, PositionSolver, SearchRoots};
use gamespec_model::{Block, Fault, Node, ResultExpr, State, Stop};
use gamespec_plugin::Context;

use crate::objective::{Equilibria, Forcing, GoalDistance, MAX_PLAYERS_IN_SUMMARY, Podium, Side};

/// Fails with an `Unsupported` fault unless `block` is a game of three or more players without `->` moves.
pub(crate) fn check_block(block: &Block) -> Result<(), Fault> {
    let name = &block.name;
    let Some(game) = &block.game else { return Err(Fault::unsupported(message!("not-a-game", name))) };
    match game.rules.state_schema.players.len() {
        ..3 => Err(Fault::unsupported(message!("too-few-players", name))),
        count if game.rules.has_split_moves() => {
            Err(Fault::unsupported(message!("split-moves", name, count))
                .with_help(message!("split-moves-help")))
        }
        _ => Ok(()),
    }
}

/// Solvers for objectives that few questions need, oldest first, each with whether it uses the starts.
pub(crate) type SolverList<'a, O> = RefCell<Vec<(Rc<PositionSolver<'a, O>>, bool)>>;

pub(crate) struct GameSolvers<'a> {
    context: Context<'a>,
    pub(crate) starts: SearchRoots,
    pub(crate) guarantees: Rc<PositionSolver<'a, Forcing>>,
    pub(crate) equilibria: PositionSolver<'a, Equilibria>,
    pub(crate) teams: SolverList<'a, Forcing>,
    pub(crate) distances: SolverList<'a, GoalDistance>,
    pub(crate) podium: SolverList<'a, Podium>,
    names_only_losers: OnceCell<bool>,
}

impl<'a> GameSolvers<'a> {
    pub(crate) fn new(context: Context<'a>, block: &Arc<Block>) -> Result<Self, Fault> {
        check_block(block)?;
        let starts = SearchRoots::from_starts(block);
        let player_count = starts.get_game().rules.state_schema.players.len() as u8;
        let base = Forcing { side: Side::EachAlone, player_count };
        let equilibria = PositionSolver::new(context, block, Equilibria { player_count });
        Ok(Self {
            context,
            starts,
            guarantees: Rc::new(PositionSolver::new(context, block, base).with_shared_search(base, true)),
            equilibria: equilibria.with_shared_search(base, player_count <= MAX_PLAYERS_IN_SUMMARY),
            teams: RefCell::default(),
            distances: RefCell::default(),
            podium: RefCell::default(),
            names_only_losers: OnceCell::new(),
        })
    }

    /// Returns the solver in `list` for a query about `state`, and creates it if there is none.
    pub(crate) fn get_solver<O: CacheableObjective>(
        &self,
        list: &SolverList<'a, O>,
        objective: O,
        state: &State,
    ) -> Result<Rc<PositionSolver<'a, O>>, Stop> {
        // A query outside the starts should not pay for another pass over them.
        let start_table = self.guarantees.get_start_table()?;
        let uses_starts =
            start_table.is_none_or(|table| !table.is_complete() || table.space().contains(state));
        let mut list = list.borrow_mut();
        if let Some((solver, _)) =
            list.iter().find(|entry| (entry.0.objective(), entry.1) == (&objective, uses_starts))
        {
            return Ok(solver.clone());
        }
        // There may be 254 teams, and each solver keeps its values for the starts in the cache.
        let value_bytes =
            start_table.map_or(0, |table| table.space().state_count()) * size_of::<O::Bounds>() as u64;
        if list.len() > 1 && list.len() as u64 * value_bytes > self.context.budget.memory / 8 {
            list.remove(0);
        }
        let solver = PositionSolver::new(self.context, self.starts.block(), objective);
        let solver = solver.with_shared_search(*self.guarantees.objective(), false);
        let solver = Rc::new(if uses_starts { solver } else { solver.without_start_table() });
        list.push((solver.clone(), uses_starts));
        Ok(solver)
    }

    /// Returns whether every result names a loser. Such a game is described in terms of safety, not of winning.
    pub(crate) fn names_only_losers(&self) -> bool {
        *self.names_only_losers.get_or_init(|| {
            let rules = &self.starts.get_game().rules;
            let node_results = rules.graph.iter().flatten().filter_map(|node| match node {
                Node::Terminal(result) => Some(result),
                _ => None,
            });
            let mut results =
                rules.ends.iter().map(|end| &end.result).chain(node_results).chain([&rules.stuck]);
            results.all(|result| matches!(result, ResultExpr::Loses(_)))
        })
    }
}
