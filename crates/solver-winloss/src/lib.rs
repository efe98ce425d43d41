//! Wins, losses and draws of two-player games, with exact distances.
//!
//! It evaluates the engine's `OutcomeObjective`, and adds a depth-limited search for comparisons with a label.

mod depth_limited;
mod evaluator;

use gamespec_diagnostic::Catalog;
use gamespec_game::{GameSession, list_functions};
use gamespec_model::{Block, Fault};
use gamespec_plugin::{Context, Description, Kind, Session, Solver};

gamespec_diagnostic::catalog!("messages");

pub struct WinLoss {
    description: Description,
}

impl Default for WinLoss {
    fn default() -> Self {
        let description = Description {
            name: "winloss",
            summary: "Who wins a game of two players, in how many moves, and how.",
            kind: Kind::GAME,
            statements: Vec::new(),
            functions: list_functions(),
            symbols: Vec::new(),
        };
        Self { description }
    }
}

impl Solver for WinLoss {
    fn description(&self) -> &Description {
        &self.description
    }

    fn get_catalog(&self) -> Option<&'static Catalog> {
        Some(gamespec_game::get_catalog())
    }

    fn fits(&self, block: &Block) -> Result<(), Fault> {
        evaluator::check_block(block)
    }

    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a> {
        GameSession::open(context, evaluator::WinLossEvaluator::new(context))
    }
}
