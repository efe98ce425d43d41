//! Parimutuel pools: the stakes with the highest expected profit, given their own effect on the odds.

mod allocation;
mod continuous;
mod description;
mod kelly;
mod number;
mod plan;
mod pool;
mod presentation;
mod search;
mod session;
mod single_bet;
mod validation;

use gamespec_diagnostic::Catalog;
use gamespec_model::{Block, Fault};
use gamespec_plugin::{Context, Description, NamedReport, Session, Solver, Total};

gamespec_diagnostic::catalog!("documentation", "faults", "report");

/// The solver of `pool` blocks.
pub struct PoolSolver(Description);

impl Default for PoolSolver {
    fn default() -> Self {
        Self(description::create_description())
    }
}

impl Solver for PoolSolver {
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
        Box::new(session::PoolSession::new(context))
    }

    fn total(&self, blocks: &[NamedReport<'_>]) -> Option<Total> {
        presentation::compute_total(blocks)
    }
}
