//! The cached jobs that solve a game with `->` moves: the engine's dense sweep, or else a search over the parts.

use std::sync::Arc;

use gamespec_engine::{CompiledGame, ExceededLimit, Limits, ProgressMonitor, SolutionTable};
use gamespec_game::{JobMonitor, ReachableSet};
use gamespec_ir::Interval;
use gamespec_model::{Cells, Game, State};
use gamespec_plugin::{Context, MemorySize};
use itertools::Itertools;

use crate::game_closure::GameClosure;
use crate::objective::{GrundyBounds, GrundyObjective};
use crate::part_search::PartSearch;
use crate::reachable_parts::ReachableParts;
use crate::search_error::SearchError;
use crate::work_limits::WorkLimits;

/// The steps of a [`PartSearch`] that one position of a sweep counts for.
const STEPS_PER_SWEPT_POSITION: u64 = 16;
/// The steps so far that justify one position of a speculative sweep.
const STEPS_PER_SPECULATIVE_POSITION: u64 = 4;

/// The result of a job.
enum Solution {
    Table(Arc<SolutionTable<GrundyBounds>>),
    Search {
        search: Box<PartSearch>,
        error: Option<SearchError>,
        reachable: Option<Arc<ReachableParts>>,
    },
    /// A sweep that failed, at this limit if it reached one.
    Failed(Option<ExceededLimit>),
}

impl Solution {
    fn find_value(&self, cells: &Cells) -> Option<Result<u64, SearchError>> {
        match self {
            Self::Table(table) => {
                table.get_bounds(&State { cells: cells.clone(), turn: 0 })?.get_value().map(Ok)
            }
            Self::Search { search, .. } => search.find_value(cells),
            Self::Failed(_) => None,
        }
    }

    fn get_error(&self) -> Option<SearchError> {
        match self {
            Self::Table(_) => None,
            Self::Search { error, .. } => error.clone(),
            Self::Failed(exceeded) => exceeded.map(SearchError::Limit),
        }
    }
}

impl MemorySize for Solution {
    fn count_bytes(&self) -> usize {
        match self {
            Self::Table(table) => table.count_bytes(),
            Self::Search { search, reachable, .. } => {
                search.count_bytes() + reachable.as_ref().map_or(0, |parts| parts.count_bytes())
            }
            Self::Failed(_) => 0,
        }
    }
}

/// Starts the jobs of one request, and holds their results.
pub(crate) struct SplitJobs<'a> {
    context: Context<'a>,
    closure: Arc<GameClosure>,
    limits: WorkLimits,
    solutions: Vec<Arc<Solution>>,
    /// The cost of all jobs so far, in steps. `None` once one of them has exceeded a limit.
    step_count: Option<u64>,
}

impl<'a> SplitJobs<'a> {
    pub(crate) fn new(context: Context<'a>, closure: Arc<GameClosure>, limits: WorkLimits) -> Self {
        Self { context, closure, limits, solutions: Vec::new(), step_count: Some(0) }
    }

    pub(crate) fn get_step_count(&self) -> u64 {
        self.step_count.unwrap_or(0)
    }

    pub(crate) fn can_start_job(&self) -> bool {
        self.step_count.is_some_and(|step_count| step_count < self.limits.get_max_steps())
    }

    pub(crate) fn find_value(&self, cells: &Cells) -> Option<Result<u64, SearchError>> {
        self.solutions.iter().rev().find_map(|solution| solution.find_value(cells))
    }

    /// Solves the position `cells`. `search` is an unused search, for rules to which no sweep applies.
    pub(crate) fn solve_position(&mut self, cells: &Cells, search: PartSearch) -> Result<u64, SearchError> {
        let solution = self.solve_roots(vec![cells.clone()], search, false);
        solution
            .find_value(cells)
            .unwrap_or_else(|| Err(solution.get_error().expect("only an error stops a job")))
    }

    /// Returns the positions of the root game that `roots` reach. `search` is as in [`Self::solve_position`].
    pub(crate) fn get_reachable_set(
        &mut self,
        roots: Vec<Cells>,
        search: PartSearch,
    ) -> Result<Arc<dyn ReachableSet>, SearchError> {
        let solution = self.solve_roots(roots, search.with_coverage(), true);
        match (&*solution, solution.get_error()) {
            (Solution::Table(table), _) => Ok(table.clone()),
            (Solution::Search { reachable: Some(parts), .. }, None | Some(SearchError::Limit(_))) => {
                Ok(parts.clone())
            }
            (_, error) => Err(error.expect("a search with coverage lists its parts")),
        }
    }

    /// Tries to sweep every position whose cells are at most those of `corner`, or else those that `corner` reaches.
    /// The size allowed is proportional to `local_step_count` plus the cost of earlier jobs. Returns whether it did.
    pub(crate) fn sweep_speculatively(&mut self, corner: Cells, local_step_count: u64) -> bool {
        let mut limits = self.get_engine_limits();
        let affordable_count = (local_step_count + self.get_step_count()) / STEPS_PER_SPECULATIVE_POSITION;
        limits.max_positions = limits.max_positions.min(affordable_count);
        let key = (self.closure.get_cache_key(), self.limits, limits.max_positions, corner.clone());
        let closure = self.closure.clone();
        let solution = self.run_job(key, move |monitor| {
            let game = closure.get_game(0);
            let all_ranges = list_cell_ranges(game, &corner);
            let highest = all_ranges.iter().map(|range| range.high).collect();
            match sweep_box(game, &corner, &[all_ranges], limits, monitor) {
                Solution::Failed(None) => {
                    sweep_box(game, &corner, &[convert_to_box(&highest)], limits, monitor)
                }
                solution => solution,
            }
        });
        let is_solved = matches!(*solution, Solution::Table(_));
        if is_solved {
            self.keep_solution(&solution);
        }
        is_solved
    }

    fn solve_roots(&mut self, roots: Vec<Cells>, mut search: PartSearch, lists_parts: bool) -> Arc<Solution> {
        let key = (self.closure.get_cache_key(), self.limits, roots.clone(), lists_parts);
        let (closure, limits) = (self.closure.clone(), self.get_engine_limits());
        let solution = self.run_job(key, move |monitor| {
            let corner = roots.iter().cloned().reduce(compute_corner).expect("a job has a root");
            match sweep_box(
                closure.get_game(0),
                &corner,
                &roots.iter().map(convert_to_box).collect_vec(),
                limits,
                monitor,
            ) {
                solution @ Solution::Table(_) => return solution,
                // The search is slower and needs more memory, but it can list the parts that it has found.
                solution @ Solution::Failed(Some(_)) if !lists_parts => return solution,
                _ => {}
            }
            let solve_root = |root| {
                monitor.poll();
                search.solve_position(root, u64::MAX, &|_| None, monitor).err()
            };
            let error = roots.iter().find_map(solve_root);
            monitor.report_work(search.get_step_count());
            let exceeded = if let Some(SearchError::Limit(exceeded)) = error { Some(exceeded) } else { None };
            let reachable = search.list_reachable_parts(&roots, exceeded).map(Arc::new);
            Solution::Search { search: Box::new(search), error, reachable }
        });
        self.keep_solution(&solution);
        solution
    }

    /// Releases the oldest results until the rest take a small share of the memory, and then runs `solve`.
    fn run_job(
        &mut self,
        key: impl std::hash::Hash + Eq + Send + Sync + 'static,
        solve: impl FnOnce(&dyn ProgressMonitor) -> Solution + Send + 'static,
    ) -> Arc<Solution> {
        let max_held_bytes = self.get_engine_limits().get_memory_step();
        while self.solutions.iter().map(|solution| solution.count_bytes() as u64).sum::<u64>()
            > max_held_bytes
        {
            self.solutions.remove(0);
        }
        let subject = self.closure.get_game(0).rules.compute_fingerprint();
        self.context.stored(subject, key, move |job| solve(&JobMonitor(job)))
    }

    fn keep_solution(&mut self, solution: &Arc<Solution>) {
        let cost = match &**solution {
            _ if self.solutions.iter().any(|kept| Arc::ptr_eq(kept, solution)) => return,
            Solution::Table(table) => Some(table.space().state_count() * STEPS_PER_SWEPT_POSITION),
            Solution::Search { error: Some(SearchError::Limit(_)), .. } | Solution::Failed(_) => None,
            Solution::Search { search, .. } => Some(search.get_step_count()),
        };
        self.step_count = self.step_count.zip(cost).map(|(before, cost)| before + cost);
        self.solutions.push(solution.clone());
    }

    fn get_engine_limits(&self) -> Limits {
        let WorkLimits { max_positions, max_memory_bytes } = self.limits;
        Limits { max_positions, max_memory_bytes, thread_count: self.context.budget.threads }
    }
}

/// Returns the cell-wise maximum of `a` and `b`.
pub(crate) fn compute_corner(a: Cells, b: Cells) -> Cells {
    a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect()
}

fn convert_to_box(cells: &Cells) -> Vec<Interval> {
    cells.iter().map(|&cell| Interval::new(cell, cell)).collect()
}

/// Returns the values that each cell may have from 0 up to its value in `corner`.
fn list_cell_ranges(game: &Game, corner: &[i64]) -> Vec<Interval> {
    let fields = game.rules.state_schema.fields.iter();
    let domains = fields.flat_map(|field| field.cells.clone().map(|_| field.domain.get_bounds()));
    let get_range = |(domain, &max_value): (Option<(i64, i64)>, &i64)| {
        let (low, high) = domain.unwrap_or((0, max_value));
        Interval::new(low.max(0), high.min(max_value))
    };
    domains.zip(corner).map(get_range).collect()
}

/// Sweeps from the boxes `roots` within the box up to `corner`, or else within the enclosing cube, which moves that
/// exchange cells require.
fn sweep_box(
    game: &Game,
    corner: &Cells,
    roots: &[Vec<Interval>],
    limits: Limits,
    monitor: &dyn ProgressMonitor,
) -> Solution {
    let compiled_game = CompiledGame::new(&game.schema, &game.rules);
    let cube = vec![corner.iter().copied().fold(0, i64::max); corner.len()];
    for ranges in [list_cell_ranges(game, corner), list_cell_ranges(game, &cube)].into_iter().dedup() {
        match compiled_game.sweep_descending_box(&GrundyObjective, &ranges, roots, limits, monitor) {
            Ok(table) => return Solution::Table(Arc::new(table)),
            Err(None) => {}
            Err(exceeded) => return Solution::Failed(exceeded),
        }
    }
    Solution::Failed(None)
}
