//! Computes data about games. The only text here is that of faults and unknown reasons, as unformatted messages.

pub(crate) mod analyzer;
pub(crate) mod cached_engine;
pub(crate) mod cached_tables;
pub(crate) mod calls;
pub(crate) mod draw_cycles;
pub(crate) mod formula;
pub(crate) mod move_evaluation;
pub(crate) mod move_path;
pub(crate) mod parts;
pub(crate) mod pattern;
pub(crate) mod position_evaluator;
pub(crate) mod position_solver;
pub(crate) mod reachable_set;
pub(crate) mod search_roots;
pub(crate) mod solution;
pub(crate) mod solver_cache;
pub(crate) mod solver_reuse;
pub(crate) mod strategy;
pub(crate) mod sum_move_generator;
pub(crate) mod undeclared_dependencies;
pub(crate) mod verifier;
