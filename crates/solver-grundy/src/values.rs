//! The Grundy values of positions and sums from any games of a file.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gamespec_game::{ReachableSet, SearchRoots, SolverCache, SumMoveGenerator};
use gamespec_model::{Block, Name, Position, Stop};
use gamespec_plugin::Context;

use crate::game_closure::GameClosure;
use crate::game_solver::{Effort, GameSolver};
use crate::search_error::SearchError;

pub(crate) struct Values<'a> {
    context: Context<'a>,
    pub(crate) generator: SumMoveGenerator<'a>,
    effort: Effort,
    /// An entry is an error if its game has no Grundy values, or refers to a game with errors.
    solvers: SolverCache<'a, Result<Rc<RefCell<GameSolver<'a>>>, Stop>>,
}

impl<'a> Values<'a> {
    pub(crate) fn new(context: Context<'a>, effort: Effort) -> Self {
        Self {
            context,
            generator: SumMoveGenerator::new(context),
            effort,
            solvers: SolverCache::new(context),
        }
    }

    /// Fails if the rules of `game`, or of a game that it splits into, allow no Grundy values.
    pub(crate) fn get_solver(&self, game: &Name) -> Result<Rc<RefCell<GameSolver<'a>>>, Stop> {
        let create = |block: &Arc<Block>| {
            let closure = GameClosure::new(block, &self.generator);
            Ok(closure.map(|closure| Rc::new(GameSolver::new(self.context, closure, self.effort).into())))
        };
        Result::clone(&*self.solvers.get_or_create(game, create)?)
    }

    pub(crate) fn get_value(&self, position: &Position) -> Result<u64, Stop> {
        self.run_solver(position, |solver| solver.get_value(&position.state().cells))
    }

    /// Returns the xor of the values of `parts`. A fault in any part takes precedence over an unknown value.
    pub(crate) fn get_sum_value(&self, parts: &[Position]) -> Result<u64, Stop> {
        let mut sum = Ok(0);
        for part in parts {
            sum = match self.get_value(part) {
                Err(fault @ Stop::Fault(_)) => return Err(fault),
                value => sum.and_then(|sum| Ok(sum ^ value?)),
            };
        }
        sum
    }

    pub(crate) fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop> {
        let first = roots.create_position(roots.iter_roots().next().expect("`roots` is not empty").clone());
        self.run_solver(&first, |solver| {
            solver.get_reachable_set(roots.iter_roots().map(|root| root.cells.clone()).collect())
        })
    }

    /// Calls `solve` with the solver for the game of `position`, and explains an error as one about `position`.
    fn run_solver<T>(
        &self,
        position: &Position,
        solve: impl FnOnce(&mut GameSolver<'a>) -> Result<T, SearchError>,
    ) -> Result<T, Stop> {
        let solver = self.get_solver(&position.schema().name)?;
        let solver = &mut solver.borrow_mut();
        solve(solver).map_err(|error| {
            error.explain(&solver.closure, &self.generator, position, solver.limits.max_positions)
        })
    }
}
