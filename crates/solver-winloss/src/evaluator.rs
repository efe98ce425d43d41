//! Reads outcomes, distances and labels from the bounds of [`OutcomeObjective`].

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::message;
use gamespec_engine::{OutcomeBounds, OutcomeObjective};
use gamespec_game::{
    Outcome, PositionEvaluator, PositionSolver, ReachableSet, SearchRoots, SolverCache, check_solver,
};
use gamespec_model::{Block, Fault, Label, Name, Position, Stop};
use gamespec_plugin::Context;

use crate::depth_limited::LabelQuery;

type GameSolver<'a> = PositionSolver<'a, OutcomeObjective>;

pub(crate) struct WinLossEvaluator<'a> {
    context: Context<'a>,
    solvers: SolverCache<'a, GameSolver<'a>>,
    is_low_budget: Cell<bool>,
}

/// Fails with an `Unsupported` fault unless `block` is a game of two players without `->` moves.
pub(crate) fn check_block(block: &Block) -> Result<(), Fault> {
    let name = &block.name;
    let Some(game) = &block.game else { return Err(Fault::unsupported(message!("not-a-game", name))) };
    match game.rules.state_schema.players.len() {
        2 if game.rules.has_split_moves() => Err(Fault::unsupported(message!("split-moves", name))),
        2 => Ok(()),
        count => Err(Fault::unsupported(message!("too-many-players", name, count))),
    }
}

impl<'a> WinLossEvaluator<'a> {
    pub(crate) fn new(context: Context<'a>) -> Self {
        Self { context, solvers: SolverCache::new(context), is_low_budget: false.into() }
    }

    fn get_solver(&self, game: &Name) -> Result<Rc<GameSolver<'a>>, Stop> {
        self.solvers.get_or_create(game, |block| {
            check_block(block).map(|()| PositionSolver::new(self.context, block, OutcomeObjective))
        })
    }

    fn decide<T>(
        &self,
        parts: &[Position],
        read: impl Fn(&OutcomeBounds) -> Option<T> + Copy + 'static,
    ) -> Result<T, Stop> {
        self.get_solver(&parts[0].schema().name)?.decide(&parts[0], self.is_low_budget.get(), read)
    }
}

impl PositionEvaluator for WinLossEvaluator<'_> {
    fn check_supported(&self, parts: &[Position]) -> Result<(), Fault> {
        let [position] = parts else { return Err(Fault::unsupported(message!("sum-has-no-round"))) };
        check_solver(self.get_solver(&position.schema().name))
    }

    fn get_outcome(&self, parts: &[Position], player: u8) -> Result<Outcome, Stop> {
        Ok(match (self.decide(parts, |bounds| bounds.get_outcome())?, player == parts[0].state().turn) {
            (Outcome::Win, false) => Outcome::Loss,
            (Outcome::Loss, false) => Outcome::Win,
            (outcome, _) => outcome,
        })
    }

    fn get_plies(&self, parts: &[Position], _player: u8) -> Result<Option<u64>, Stop> {
        self.decide(parts, |bounds| bounds.is_exact().then(|| bounds.get_plies()))
    }

    fn get_max_plies(&self, parts: &[Position], _player: u8) -> Result<Option<u64>, Stop> {
        let (solver, query) =
            (self.get_solver(&parts[0].schema().name)?, |bounds: &OutcomeBounds| bounds.is_exact());
        Ok(solver.solve_state(parts[0].state(), self.is_low_budget.get(), query)?.get_max_plies())
    }

    fn get_label(&self, parts: &[Position]) -> Result<Label, Stop> {
        self.decide(parts, |bounds| bounds.get_label())
    }

    fn matches_label(&self, parts: &[Position], label: Label) -> Result<bool, Stop> {
        let (position, is_low_budget) = (&parts[0], self.is_low_budget.get());
        let solver = self.get_solver(&position.schema().name)?;
        let bounds = solver.solve_state(position.state(), is_low_budget, LabelQuery(label))?;
        bounds.matches_label(label).ok_or_else(|| solver.explain_unknown(position, is_low_budget).into())
    }

    fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop> {
        self.get_solver(&roots.block().name)?.get_reachable_set(roots)
    }

    fn set_low_budget(&self, is_low_budget: bool) {
        self.is_low_budget.set(is_low_budget);
    }
}
