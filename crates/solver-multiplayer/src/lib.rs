//! Guarantees, coalitions and equilibria of games with three or more players.
//!
//! Such a game has no single value. This solver computes what each player or team can force against all the
//! others, and the results of the subgame-perfect equilibria. No result depends on the order of the moves.

mod calls;
mod details;
mod evaluator;
mod lines;
mod objective;
mod picture;
mod players;
mod solvers;
mod summary;

use gamespec_diagnostic::Catalog;
use gamespec_game::{GameSession, list_functions};
use gamespec_model::{Block, Fault};
use gamespec_plugin::{Context, Description, Kind, Session, Solver};

gamespec_diagnostic::catalog!("messages");

pub struct Multiplayer {
    description: Description,
}

impl Default for Multiplayer {
    fn default() -> Self {
        let description = Description {
            name: "multiplayer",
            summary: "What each of three or more players can force, alone or in a team, and how equilibria end.",
            kind: Kind::GAME,
            statements: Vec::new(),
            functions: list_functions().into_iter().chain(calls::list_functions()).collect(),
            symbols: Vec::new(),
        };
        Self { description }
    }
}

impl Solver for Multiplayer {
    fn description(&self) -> &Description {
        &self.description
    }

    fn get_catalog(&self) -> Option<&'static Catalog> {
        Some(&CATALOG)
    }

    fn fits(&self, block: &Block) -> Result<(), Fault> {
        solvers::check_block(block)
    }

    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a> {
        GameSession::open(context, evaluator::MultiplayerEvaluator::new(context))
    }
}
