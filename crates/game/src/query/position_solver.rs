//! The values of one objective in one game, for one question: from the table of the starts, or else on demand.

use std::cell::{OnceCell, RefCell, RefMut};
use std::convert::Infallible;
use std::sync::Arc;

use gamespec_engine::{
    ExceededLimit, FaultingState, Limits, OnDemandSolver, ProgressMonitor, Query, RangeSolvePlan,
    TableProvider, Truncation,
};
use gamespec_model::{Block, Position, State, Stop, UnknownReason};
use gamespec_plugin::{Context, Reservation};

use crate::query::cached_engine::{CachedEngine, convert_to_key};
use crate::query::cached_tables::{CacheableObjective, Table, TableResult};
use crate::query::reachable_set::ReachableSet;
use crate::query::search_roots::SearchRoots;
use crate::query::solver_reuse::{ReusingSolver, SolverSlot};
use crate::query::undeclared_dependencies::UndeclaredDependencies;

/// The limit on positions for a low-budget query, such as a hover on a field of a game without a start.
const LOW_BUDGET_POSITIONS: u64 = 200_000;

type TableSource<O> = dyn Fn(&CachedEngine<'_>, &O, &SearchRoots, Limits) -> TableResult<O>;

pub struct PositionSolver<'a, O: CacheableObjective> {
    engine: CachedEngine<'a>,
    objective: O,
    starts: SearchRoots,
    /// Replaces the objective's own searches.
    shared_source: Option<Box<TableSource<O>>>,
    /// `Ok(None)` for a game without a start.
    start_table: OnceCell<Result<Option<Table<O>>, Stop>>,
    /// One with the full budget, and one with the low budget.
    solvers: [OnceCell<RefCell<ReusingSolver<O>>>; 2],
    /// The memory of the local graph that grew last. The low-budget one is small.
    reservation: OnceCell<Reservation>,
    dependencies: OnceCell<UndeclaredDependencies>,
}

impl<'a, O: CacheableObjective> PositionSolver<'a, O> {
    /// `block` must be a game without `->` moves.
    pub fn new(context: Context<'a>, block: &Arc<Block>, objective: O) -> Self {
        Self {
            engine: CachedEngine::new(context, block),
            objective,
            starts: SearchRoots::from_starts(block),
            shared_source: None,
            start_table: OnceCell::new(),
            solvers: Default::default(),
            reservation: OnceCell::new(),
            dependencies: OnceCell::new(),
        }
    }

    /// Makes tables reuse the search for `base`, so that many objectives explore a game once. `shares_packed_form`
    /// tells whether `base` has the same packed form as this solver's objective.
    pub fn with_shared_search(self, base: impl CacheableObjective, shares_packed_form: bool) -> Self {
        let base = (base, shares_packed_form);
        let solve = move |engine: &CachedEngine<'_>, objective: &O, roots: &SearchRoots, limits| {
            engine.solve_shared_table(&base, objective, roots, limits)
        };
        Self { shared_source: Some(Box::new(solve)), ..self }
    }

    /// Makes it solve every state on demand, without solving the starts first.
    pub fn without_start_table(self) -> Self {
        Self { start_table: Ok(None).into(), ..self }
    }

    pub fn objective(&self) -> &O {
        &self.objective
    }

    /// Returns `None` for a game without a start.
    #[inline]
    pub fn get_start_table(&self) -> Result<Option<&Table<O>>, Stop> {
        let solve = || self.starts.iter_roots().next().map(|_| self.solve_roots(&self.starts)).transpose();
        self.start_table.get_or_init(solve).as_ref().map(Option::as_ref).map_err(Stop::clone)
    }

    pub fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop> {
        match self.get_start_table()?.filter(|_| roots.is_starts()) {
            Some(table) => Ok(table.clone()),
            None => Ok(self.solve_roots(roots)?),
        }
    }

    fn solve_roots(&self, roots: &SearchRoots) -> Result<Table<O>, Stop> {
        let solve = self.shared_source.as_deref().unwrap_or(&|engine, objective, roots, limits| {
            engine.solve_or_restrict_table(objective, roots, limits)
        });
        solve(&self.engine, &self.objective, roots, self.engine.get_limits())
            .map_err(|error| self.engine.explain_fault(roots, &error))
    }

    /// Returns the table that holds `state`: that of the starts, or one that a query so far has needed.
    pub fn find_table(&self, state: &State) -> Option<Table<O>> {
        let start_table = self.get_start_table().ok()?.filter(|table| table.space().contains(state));
        start_table.cloned().or_else(|| {
            let mut solvers = self.solvers.iter().filter_map(OnceCell::get);
            solvers
                .find_map(|solver| solver.borrow_mut().get_cold_solver(self).ok()?.find_table(state).cloned())
        })
    }

    /// Returns the result of `read` on the bounds of `position`. It searches until that is not `None`, and otherwise
    /// fails with the reason why it is unknown.
    #[inline]
    pub fn decide<T>(
        &self,
        position: &Position,
        is_low_budget: bool,
        read: impl Fn(&O::Bounds) -> Option<T> + Copy + 'static,
    ) -> Result<T, Stop> {
        let query = move |bounds: &O::Bounds| read(bounds).is_some();
        read(&self.solve_state(position.state(), is_low_budget, query)?)
            .ok_or_else(|| self.explain_unknown(position, is_low_budget).into())
    }

    /// Returns bounds of `state` that answer `query`, or else the best within the limits.
    #[inline]
    pub fn solve_state(
        &self,
        state: &State,
        is_low_budget: bool,
        query: impl Query<O> + 'static,
    ) -> Result<O::Bounds, Stop> {
        let start_table = self.get_start_table()?;
        if let Some(table) = start_table
            && let Some(bounds) = table.get_bounds(state)
            && (table.is_complete()
                || query.is_answered_by(&bounds)
                || self.has_low_budget(is_low_budget)
                // A table from the only start would repeat the truncated search.
                || (!query.has_local_search() && self.starts.iter_roots().eq([state])))
        {
            return Ok(bounds);
        }
        self.get_solver(is_low_budget, start_table).solve_state(state, query, self).map_err(|error| {
            self.engine.explain_fault(&SearchRoots::from_state(self.starts.block(), state.clone()), &error)
        })
    }

    /// A game given as a graph is no larger than its text, so it always gets the full budget.
    fn has_low_budget(&self, is_low_budget: bool) -> bool {
        is_low_budget && self.starts.get_game().rules.graph.is_none()
    }

    fn get_solver(
        &self,
        is_low_budget: bool,
        start_table: Option<&Table<O>>,
    ) -> RefMut<'_, ReusingSolver<O>> {
        let is_low_budget = self.has_low_budget(is_low_budget);
        let create = || {
            let mut limits = self.engine.get_limits();
            let variant = (is_low_budget, start_table.is_some());
            let key = (self.starts.clone(), self.objective.clone(), convert_to_key(limits), variant);
            if is_low_budget {
                limits.max_positions = limits.max_positions.min(LOW_BUDGET_POSITIONS);
            }
            let count_bytes =
                |slot: &SolverSlot<O>| slot.lock().as_ref().map_or(0, OnDemandSolver::count_bytes);
            let Ok(slot) =
                self.engine.run_job(key, count_bytes, |_| Ok::<_, Infallible>(SolverSlot::default()));
            let game = self.engine.get_compiled_game();
            let cold = OnDemandSolver::new(game, self.objective.clone(), limits, start_table.cloned());
            ReusingSolver::new(slot, cold, start_table.cloned()).into()
        };
        self.solvers[usize::from(is_low_budget)].get_or_init(create).borrow_mut()
    }

    /// Returns why the last query about `position` was not answered: an undeclared position, or a limit.
    #[cold]
    pub fn explain_unknown(&self, position: &Position, is_low_budget: bool) -> UnknownReason {
        let start_truncation =
            self.get_start_table().ok().flatten().and_then(|table| table.space().truncation());
        let find_dependencies = || UndeclaredDependencies::new(&self.starts, |state| self.is_resolved(state));
        if start_truncation.is_none()
            && let Some(reason) = self.dependencies.get_or_init(find_dependencies).explain_unknown(position)
        {
            return reason;
        }
        let truncation = self.find_truncation(is_low_budget);
        let truncation =
            truncation.unwrap_or(Truncation { reason: ExceededLimit::Positions, unbounded_cell: None });
        self.engine.explain_unknown(position, &truncation, start_truncation.is_some())
    }

    /// Returns the limit that has left a query unanswered, or else the one that stopped the search from the starts.
    pub fn find_truncation(&self, is_low_budget: bool) -> Option<Truncation> {
        let solver = self.solvers[usize::from(self.has_low_budget(is_low_budget))].get();
        let truncation =
            solver.and_then(|solver| solver.borrow_mut().get_cold_solver(self).ok()?.truncation().cloned());
        truncation.or_else(|| self.get_start_table().ok()??.space().truncation().cloned())
    }

    /// Returns whether the outcome of `state` is known, or its exact value if the objective has no outcomes.
    fn is_resolved(&self, state: &State) -> bool {
        let objective = self.objective.clone();
        let query = move |bounds: &O::Bounds| match objective.count_outcomes(std::slice::from_ref(bounds)) {
            Some(counts) => counts.unknown == 0,
            None => objective.is_exact(bounds),
        };
        self.solve_state(state, false, query.clone()).is_ok_and(|bounds| query(&bounds))
    }
}

impl<O: CacheableObjective> ProgressMonitor for PositionSolver<'_, O> {
    fn poll(&self) {
        self.engine.context.surroundings.poll();
    }

    fn report_progress(&self, position_count: u64) {
        self.engine.context.surroundings.report_progress(position_count);
    }

    fn reserve_memory(&self, total_bytes: u64) {
        self.reservation.get_or_init(|| self.engine.context.reserve_memory()).resize(total_bytes);
    }
}

impl<O: CacheableObjective> TableProvider<O::Bounds> for PositionSolver<'_, O> {
    fn solve_table(&self, root: &State, limits: Limits) -> Result<Table<O>, FaultingState> {
        let roots = SearchRoots::from_state(self.starts.block(), root.clone());
        match &self.shared_source {
            Some(solve) => solve(&self.engine, &self.objective, &roots, limits),
            None => self.engine.solve_table(&self.objective, &roots, limits),
        }
    }

    fn solve_range(&self, plan: &RangeSolvePlan, limits: Limits) -> Option<Table<O>> {
        self.engine.solve_range(&self.objective, &self.starts, plan, limits)
    }
}
