//! Simple pursuit of evaders that share one control, by the method of resolving functions.
//!
//! All geometry is in the evaders' frame of reference, in which they are stationary. The conditions and their
//! proofs are in `docs/pursuit.md`.

mod description;
mod geometry;
mod presentation;
mod problem;
mod session;
mod simulation;
mod solution;
mod solve;
mod trials;
mod work;

use gamespec_diagnostic::Catalog;
use gamespec_model::{Block, Fault};
use gamespec_plugin::{Context, Description, Session, Solver};
pub use geometry::FloatPoint;
pub use simulation::Simulation;

gamespec_diagnostic::catalog!("documentation", "faults", "report");

/// The solver of `pursuit` blocks.
pub struct PursuitSolver(Description);

impl Default for PursuitSolver {
    fn default() -> Self {
        Self(description::create_description())
    }
}

impl Solver for PursuitSolver {
    fn description(&self) -> &Description {
        &self.0
    }

    fn get_catalog(&self) -> Option<&'static Catalog> {
        Some(&CATALOG)
    }

    fn fits(&self, _: &Block) -> Result<(), Fault> {
        Ok(())
    }

    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a> {
        Box::new(session::PursuitSession::new(context))
    }
}
