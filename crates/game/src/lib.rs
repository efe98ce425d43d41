//! The code that all game solvers share.
//!
//! A solver implements [`PositionEvaluator`]. On top of it, the module `query` computes data: legal moves, move
//! evaluations, the language's functions, strategy verification and patterns. The module `present` turns that data
//! into reports, hints, hovers and views. `query` does not depend on `present`.

mod present;
mod query;

pub use gamespec_engine::{CoverageEvent, ExceededLimit, Outcome, OutcomeCounts, Truncation};
pub use present::functions::list_functions;
pub use present::session::GameSession;
pub use query::cached_engine::{CachedEngine, JobMonitor, RulesKey};
pub use query::cached_tables::CacheableObjective;
pub use query::move_path::MovePath;
pub use query::parts::{Parts, format_fields, get_mover};
pub use query::position_evaluator::{PositionEvaluator, ValueDescription};
pub use query::position_solver::PositionSolver;
pub use query::reachable_set::ReachableSet;
pub use query::search_roots::SearchRoots;
pub use query::solver_cache::{SolverCache, check_solver};
pub use query::sum_move_generator::{LegalMove, SumMoveGenerator, explain_undeclared};
pub use query::undeclared_dependencies::UndeclaredDependencies;

gamespec_diagnostic::catalog!("functions", "positions", "queries", "report", "search", "solution", "views");

/// Returns the catalog that documents the functions of [`list_functions`].
pub fn get_catalog() -> &'static gamespec_diagnostic::Catalog {
    &CATALOG
}
