//! Answers the queries of the shared game session from the objectives.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_game::{
    Outcome, PositionEvaluator, PositionSolver, ReachableSet, SearchRoots, SolverCache, SumMoveGenerator,
    ValueDescription, check_solver,
};
use gamespec_model::{Fault, Host, Name, Position, Stop, Value};
use gamespec_plugin::{Context, Report, Shape, View};
use itertools::Itertools;

use crate::objective::{DistanceBounds, Forcing, Goal, GoalBounds, GoalDistance, Obstacle, Side};
use crate::players::{ResultSet, count_players, get_player_outcome};
use crate::solvers::GameSolvers;
use crate::summary::PositionSummary;

/// In a larger game, an objective that takes another pass is computed only if a question asks for it.
const SMALL_GAME_STATE_COUNT: u64 = 100_000;

pub(crate) struct MultiplayerEvaluator<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) generator: SumMoveGenerator<'a>,
    solvers: SolverCache<'a, GameSolvers<'a>>,
    pub(crate) is_low_budget: Cell<bool>,
    /// Whether plies have been counted in a position from which play may not end. Its successors need counts too.
    counts_plies: Cell<bool>,
}

/// Converts a value of backward induction to `None` if it is unknown, and to `Some(None)` at a cycle.
pub(crate) fn read_induction<T: Copy>(value: &Result<T, Obstacle>) -> Option<Option<T>> {
    (!matches!(value, Err(Obstacle::Unexplored))).then(|| value.ok())
}

impl<'a> MultiplayerEvaluator<'a> {
    pub(crate) fn new(context: Context<'a>) -> Self {
        let (generator, solvers) = (SumMoveGenerator::new(context), SolverCache::new(context));
        Self { context, generator, solvers, is_low_budget: false.into(), counts_plies: false.into() }
    }

    pub(crate) fn get_solvers(&self, game: &Name) -> Result<Rc<GameSolvers<'a>>, Stop> {
        self.solvers.get_or_create(game, |block| GameSolvers::new(self.context, block))
    }

    fn get_forcing_solver(
        &self,
        position: &Position,
        side: Side,
    ) -> Result<Rc<PositionSolver<'a, Forcing>>, Stop> {
        let (solvers, player_count) = (self.get_solvers(&position.schema().name)?, count_players(position));
        match side {
            Side::EachAlone => Ok(solvers.guarantees.clone()),
            Side::Team(_) => {
                solvers.get_solver(&solvers.teams, Forcing { side, player_count }, position.state())
            }
        }
    }

    /// Searches until `read` returns a value for the goals that `side` can force.
    pub(crate) fn decide_goals<T>(
        &self,
        position: &Position,
        side: Side,
        read: impl Fn(&GoalBounds) -> Option<T> + Copy + 'static,
    ) -> Result<T, Stop> {
        self.get_forcing_solver(position, side)?.decide(position, self.is_low_budget.get(), read)
    }

    /// Returns the tightest bounds within the limits. Fails with `Stop::Unknown` if they decide no goal.
    pub(crate) fn get_goal_bounds(&self, position: &Position, side: Side) -> Result<GoalBounds, Stop> {
        let (solver, is_low_budget) = (self.get_forcing_solver(position, side)?, self.is_low_budget.get());
        let bounds =
            solver.solve_state(position.state(), is_low_budget, |bounds: &GoalBounds| bounds.is_exact())?;
        if bounds.count_undecided() == 2 * u32::from(count_players(position)) {
            return Err(solver.explain_unknown(position, is_low_budget).into());
        }
        Ok(bounds)
    }

    /// Returns `None` if play from `position` can reach a cycle.
    pub(crate) fn get_equilibria(&self, position: &Position) -> Result<Option<ResultSet>, Stop> {
        self.get_solvers(&position.schema().name)?.equilibria.decide(
            position,
            self.is_low_budget.get(),
            read_induction,
        )
    }

    pub(crate) fn summarize_position<'p>(&self, position: &'p Position) -> Result<PositionSummary<'p>, Stop> {
        let equilibria = match self.get_equilibria(position) {
            Err(Stop::Unknown(_)) => Err(Obstacle::Unexplored),
            other => other?.ok_or(Obstacle::Cycle),
        };
        Ok(PositionSummary {
            names: &position.schema().state_schema.players,
            guarantees: self.get_goal_bounds(position, Side::EachAlone)?,
            equilibria,
            names_only_losers: self.get_solvers(&position.schema().name)?.names_only_losers(),
        })
    }

    /// Returns the number of states in the table that holds `position`, and whether that table is packed.
    fn measure_table(&self, position: &Position) -> (u64, bool) {
        let solvers = self.get_solvers(&position.schema().name).ok();
        let table = solvers.and_then(|solvers| solvers.guarantees.find_table(position.state()));
        table.map_or((0, false), |table| (table.space().state_count(), table.space().is_packed()))
    }

    pub(crate) fn is_in_small_game(&self, position: &Position) -> bool {
        self.measure_table(position).0 <= SMALL_GAME_STATE_COUNT
    }

    /// Returns the solver for the distance to `outcome` of `player`, and whether to query it with the low budget.
    fn get_distance_solver(
        &self,
        position: &Position,
        player: u8,
        outcome: Outcome,
    ) -> Result<(Rc<PositionSolver<'a, GoalDistance>>, bool), Stop> {
        let solvers = self.get_solvers(&position.schema().name)?;
        let goal = Goal { player, is_win: outcome == Outcome::Win };
        let objective = GoalDistance { goal, team: goal.get_default_team(count_players(position)) };
        // A distance only refines an outcome, so it is not worth a search beyond that from the starts.
        let is_listed =
            solvers.guarantees.get_start_table()?.is_some_and(|table| table.contains(position.state()));
        let solver = solvers.get_solver(&solvers.distances, objective, position.state())?;
        Ok((solver, is_listed || self.is_low_budget.get()))
    }
}

impl PositionEvaluator for MultiplayerEvaluator<'_> {
    fn check_supported(&self, parts: &[Position]) -> Result<(), Fault> {
        let [position] = parts else { return Err(Fault::unsupported(message!("sum-needs-two-players"))) };
        check_solver(self.get_solvers(&position.schema().name))
    }

    fn get_outcome(&self, parts: &[Position], player: u8) -> Result<Outcome, Stop> {
        self.decide_goals(&parts[0], Side::EachAlone, move |bounds| bounds.get_guarantee(player))
    }

    /// Where every play ends, any winning move is progress, so the plies of a large game are not counted.
    fn get_plies(&self, parts: &[Position], player: u8) -> Result<Option<u64>, Stop> {
        let (position, outcome) = (&parts[0], self.get_outcome(parts, player)?);
        if outcome == Outcome::Draw {
            return Ok(None);
        }
        let (state_count, is_packed) = self.measure_table(position);
        if !matches!(self.get_equilibria(position), Ok(Some(_))) {
            self.counts_plies.set(true);
        } else if !self.counts_plies.get() && (is_packed || state_count > SMALL_GAME_STATE_COUNT) {
            return Ok(self.generator.get_terminal_result(parts)?.map(|_| 0));
        }
        let (solver, is_low_budget) = self.get_distance_solver(position, player, outcome)?;
        solver.decide(position, is_low_budget, |bounds| bounds.is_exact().then(|| bounds.get_max_plies()))
    }

    fn get_max_plies(&self, parts: &[Position], player: u8) -> Result<Option<u64>, Stop> {
        let (solver, is_low_budget) =
            self.get_distance_solver(&parts[0], player, self.get_outcome(parts, player)?)?;
        let query = |bounds: &DistanceBounds| bounds.get_max_plies().is_some();
        Ok(solver.solve_state(parts[0].state(), is_low_budget, query)?.get_max_plies())
    }

    /// Ranks by the worst outcome among the equilibria, and then by the best.
    fn rank_equal_outcomes(&self, parts: &[Position], player: u8) -> i64 {
        let results = self.get_equilibria(&parts[0]).ok().flatten().into_iter().flat_map(ResultSet::iter);
        let get_payoff = |result| match get_player_outcome(result, player) {
            Outcome::Loss => -1,
            Outcome::Draw => 0,
            Outcome::Win => 1,
        };
        results.map(get_payoff).minmax().into_option().map_or(0, |(worst, best)| 3 * worst + best)
    }

    fn describe_value(&self, parts: &[Position]) -> Result<Option<ValueDescription>, Stop> {
        let summary = self.summarize_position(&parts[0])?;
        Ok(Some(ValueDescription { tag: summary.format_tag(), text: summary.format_hint() }))
    }

    fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop> {
        self.get_solvers(&roots.block().name)?.guarantees.get_reachable_set(roots)
    }

    fn set_low_budget(&self, is_low_budget: bool) {
        self.is_low_budget.set(is_low_budget);
    }

    fn call(&self, function: &'static str, arguments: &[Value], _host: &dyn Host) -> Result<Value, Stop> {
        self.evaluate_function(function, arguments)
    }

    fn explain_call(&self, function: &'static str, arguments: &[Value]) -> Vec<Message> {
        let is_forcing = function.starts_with("can_make_");
        Vec::from_iter(is_forcing.then(|| self.explain_forcing(function, arguments).ok()).flatten())
    }

    fn extend_report(&self, report: &mut Report) {
        let roots = SearchRoots::from_starts(self.context.block);
        for (start, state) in report.starts.iter_mut().zip(roots.iter_distinct_roots()) {
            self.context.surroundings.poll();
            start.facts = self.list_facts(&roots.create_position(state.clone()));
        }
    }

    fn explain_outcome(&self, parts: &[Position]) -> Vec<Shape> {
        self.build_details(&parts[0]).unwrap_or_default()
    }

    fn build_view(&self, view: &View) -> Option<Result<Vec<Shape>, Fault>> {
        (*view == View::Picture && self.get_solvers(&self.context.block.name).is_ok())
            .then(|| self.build_picture())
    }
}
