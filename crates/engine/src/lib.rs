//! Explores the positions of a game and computes their values.
//!
//! An [`Objective`] defines a kind of value. A [`CompiledGame`] computes a [`SolutionTable`] of it for all that some
//! roots reach, and an [`OnDemandSolver`] computes it for single states. [`solve_arena`], [`BreadthFirstSearch`] and
//! [`ComponentSearch`] also work on graphs that a client builds. States are packed only inside this crate.

mod arena;
mod attractor;
mod breadth_first;
mod compiled_game;
mod components;
mod expander;
mod explorer;
mod graph;
mod key_width;
mod limits;
mod memory;
mod objective;
mod on_demand;
mod outcome_code;
mod outcome_counts;
mod shortest_path;
mod solve;
mod specialized;
mod state_index;
mod state_space;
mod table;
mod valuation;
mod worker_pool;

pub use arena::{Arena, Edge, NodeId, NodeStatus};
pub use attractor::{AttractorSolver, Distance, GoalCondition};
pub use breadth_first::{BreadthFirstSearch, NodeIndex};
pub use compiled_game::{CompiledGame, FaultingState};
pub use components::{ComponentSearch, ComponentVisitor, KeyIndex, Lasso, find_cycle};
pub use gamespec_jit::{CoverageEvent, RuleCoverage};
pub use graph::Graph;
pub use limits::{ExceededLimit, Limits, ProgressMonitor, Truncation};
pub use memory::{limit_malloc_arenas, limit_malloc_retention};
pub use objective::{Objective, solve_arena};
pub use on_demand::{LocalGraph, OnDemandSolver, Query, TableProvider};
pub use outcome_code::{OutcomeBounds, OutcomeObjective};
pub use outcome_counts::{Outcome, OutcomeCounts};
pub use shortest_path::PathTarget;
pub use specialized::RangeSolvePlan;
pub use state_space::StateSpace;
pub use table::SolutionTable;
pub use valuation::{BitsetFold, PackedForm, PackedObjective};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
