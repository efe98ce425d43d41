//! The values of one game for one request, each by the cheapest method that applies.
//!
//! The methods are the sequence of a game of one number, a short search on the requesting thread, and then the
//! engine's on-demand solver or, for a game with `->` moves, a cached job.

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_engine::{ExceededLimit, Objective, ProgressMonitor, find_cycle};
use gamespec_game::{PositionSolver, ReachableSet};
use gamespec_model::{Cells, Game, MoveGenerator, PollOnlyHost, PositionStatus, State, Successor};
use gamespec_plugin::{Context, Reservation};

use crate::game_closure::{GameClosure, PartState};
use crate::objective::{GrundyBounds, GrundyObjective};
use crate::part_search::PartSearch;
use crate::search_error::SearchError;
use crate::sequence_cache::SequenceCache;
use crate::split_jobs::{SplitJobs, compute_corner};
use crate::work_limits::WorkLimits;

/// The steps that a search may take on the requesting thread before a job is cheaper.
const LOCAL_STEPS: u64 = 300_000;
const MAX_PREVIEW_POSITIONS: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few milliseconds, for a value that is shown without a question.
    Preview,
    Full,
}

pub(crate) struct GameSolver<'a> {
    pub(crate) closure: Arc<GameClosure>,
    pub(crate) limits: WorkLimits,
    pub(crate) sequences: SequenceCache<'a>,
    monitor: RequestMonitor<'a>,
    effort: Effort,
    local_search: Option<PartSearch>,
    /// For a game without `->` moves, once the local search has proved too slow.
    engine_solver: Option<PositionSolver<'a, GrundyObjective>>,
    split_jobs: SplitJobs<'a>,
    /// The cell-wise maximum of the positions searched locally.
    corner: Option<Cells>,
    /// The step count of `local_search` at which to try a speculative sweep.
    next_sweep_step: u64,
}

impl<'a> GameSolver<'a> {
    pub(crate) fn new(context: Context<'a>, closure: GameClosure, effort: Effort) -> Self {
        let (mut limits, closure) =
            (WorkLimits::from_budget(context.budget, closure.get_game(0)), Arc::new(closure));
        if effort == Effort::Preview {
            limits.max_positions = limits.max_positions.min(MAX_PREVIEW_POSITIONS);
        }
        Self {
            sequences: SequenceCache::new(context, closure.get_game(0), limits),
            split_jobs: SplitJobs::new(context, closure.clone(), limits),
            monitor: RequestMonitor { context, reservation: context.reserve_memory() },
            closure,
            limits,
            effort,
            local_search: None,
            engine_solver: None,
            corner: None,
            next_sweep_step: LOCAL_STEPS,
        }
    }

    pub(crate) fn get_game(&self) -> &Game {
        self.closure.get_game(0)
    }

    pub(crate) fn get_value(&mut self, cells: &Cells) -> Result<u64, SearchError> {
        if let Some(value) = self.sequences.find_value(cells).map_err(SearchError::Limit)? {
            return Ok(value);
        }
        match self.effort {
            Effort::Preview => self.search_locally(cells, LOCAL_STEPS),
            Effort::Full if self.get_game().rules.has_split_moves() => self.solve_with_splits(cells),
            Effort::Full => self.solve_without_splits(cells),
        }
    }

    /// Returns the positions that `roots` reach in a game with `->` moves.
    pub(crate) fn get_reachable_set(
        &mut self,
        roots: Vec<Cells>,
    ) -> Result<Arc<dyn ReachableSet>, SearchError> {
        match self.sequences.find_reachable_parts(&roots) {
            Some(parts) => Ok(parts),
            None => self.split_jobs.get_reachable_set(roots, self.create_search(self.limits)),
        }
    }

    fn create_search(&self, limits: WorkLimits) -> PartSearch {
        PartSearch::new(self.closure.clone(), limits, self.sequences.find_moves())
    }

    fn get_local_step_count(&self) -> u64 {
        self.local_search.as_ref().map_or(0, PartSearch::get_step_count)
    }

    /// Continues the local search for at most `max_steps`. It gets an eighth of the memory, as a job may run beside it.
    fn search_locally(&mut self, cells: &Cells, max_steps: u64) -> Result<u64, SearchError> {
        let limits = WorkLimits { max_memory_bytes: self.limits.max_memory_bytes / 8, ..self.limits };
        let search = self.local_search.take().unwrap_or_else(|| self.create_search(limits));
        let search = self.local_search.insert(search);
        let look_up = |cells: &Cells| self.split_jobs.find_value(cells)?.ok();
        let result = search.solve_position(cells, max_steps, &look_up, &self.monitor);
        if let Err(SearchError::Limit(ExceededLimit::Memory)) = result {
            search.clear();
        }
        self.monitor.reserve_memory(search.count_bytes() as u64);
        result.and_then(|()| search.find_value(cells).expect("a solved position has a value"))
    }

    fn solve_with_splits(&mut self, cells: &Cells) -> Result<u64, SearchError> {
        let known = self.split_jobs.find_value(cells);
        if let Some(known) =
            known.or_else(|| self.sweep_ahead(cells).then(|| self.split_jobs.find_value(cells))?)
        {
            return known;
        }
        // The local budget grows with the cost of the jobs, so that a series of requests is not solved repeatedly.
        match self.search_locally(cells, LOCAL_STEPS.max(self.split_jobs.get_step_count())) {
            Err(SearchError::Limit(_)) if self.split_jobs.can_start_job() => {
                self.split_jobs.solve_position(cells, self.create_search(self.limits))
            }
            result => result,
        }
    }

    /// After many local searches, sweeps a box half as large again as their positions. Returns whether it did.
    fn sweep_ahead(&mut self, cells: &Cells) -> bool {
        let corner = self.corner.take().into_iter().fold(cells.clone(), compute_corner);
        let enlarged = self.corner.insert(corner).iter().map(|cell| cell.saturating_add(cell / 2)).collect();
        let step_count = self.get_local_step_count();
        if step_count < self.next_sweep_step || !self.split_jobs.can_start_job() {
            return false;
        }
        let is_swept = self.split_jobs.sweep_speculatively(enlarged, step_count);
        self.next_sweep_step = step_count + if is_swept { LOCAL_STEPS } else { step_count };
        is_swept
    }

    fn solve_without_splits(&mut self, cells: &Cells) -> Result<u64, SearchError> {
        if self.engine_solver.is_none() {
            match self.search_locally(cells, LOCAL_STEPS.saturating_sub(self.get_local_step_count())) {
                Err(SearchError::Limit(_)) => {}
                result => return result,
            }
        }
        let (context, block) = (self.monitor.context, self.closure.get_root_block());
        let create = || PositionSolver::new(context, block, GrundyObjective).without_start_table();
        let solver = self.engine_solver.get_or_insert_with(create);
        let root = PartState::from_cells(cells);
        match solver.solve_state(&root.to_state(), false, is_exact).map_err(SearchError::Engine)? {
            GrundyBounds::Value(value) => Ok(value.into()),
            GrundyBounds::Undefined => {
                Err(find_undefined_cause(solver, self.closure.get_game(0), root, &self.monitor))
            }
            GrundyBounds::Unknown if self.closure.get_game(0).rules.graph.is_some() => Err(
                SearchError::Engine(solver.explain_unknown(&self.closure.get_position(&root), false).into()),
            ),
            GrundyBounds::Unknown => Err(SearchError::Limit(
                solver.find_truncation(false).map_or(ExceededLimit::Positions, |found| found.reason),
            )),
        }
    }
}

fn is_exact(bounds: &GrundyBounds) -> bool {
    GrundyObjective.is_exact(bounds)
}

/// Follows `Undefined` positions from `root` to a cycle, or to a terminal position that is not a loss.
fn find_undefined_cause(
    solver: &PositionSolver<'_, GrundyObjective>,
    game: &Game,
    root: PartState,
    monitor: &dyn ProgressMonitor,
) -> SearchError {
    let host = PollOnlyHost(|| monitor.poll());
    let generator = MoveGenerator::new(&game.schema, &game.rules, &host);
    let is_undefined =
        |state: &State| solver.solve_state(state, false, is_exact) == Ok(GrundyBounds::Undefined);
    let list_successors = |part: &PartState| {
        let mut successors = Vec::new();
        let status = generator.for_each_move(&part.to_state(), &mut |transition| {
            if let Successor::State(state) = transition.to
                && is_undefined(&state)
            {
                successors.push(PartState::from_cells(&state.cells));
            }
            ControlFlow::Continue(())
        });
        match status {
            Ok(PositionStatus::Terminal { .. }) => Err(SearchError::AbnormalTerminal(part.clone())),
            Ok(_) => Ok(successors),
            Err(_) => Err(SearchError::Fault(part.clone())),
        }
    };
    match find_cycle(root, list_successors) {
        Ok(Some(lasso)) => SearchError::Cycle(lasso.nodes[lasso.cycle_start..lasso.nodes.len() - 1].to_vec()),
        // The engine has dropped the table that held the cause.
        Ok(None) => SearchError::Limit(ExceededLimit::Memory),
        Err(error) => error,
    }
}

/// Connects a search on the requesting thread to that request.
struct RequestMonitor<'a> {
    context: Context<'a>,
    reservation: Reservation,
}

impl ProgressMonitor for RequestMonitor<'_> {
    fn poll(&self) {
        self.context.surroundings.poll();
    }

    fn report_progress(&self, position_count: u64) {
        self.context.surroundings.report_progress(position_count);
    }

    fn reserve_memory(&self, total_bytes: u64) {
        self.reservation.resize(total_bytes);
    }
}
