//! Grundy values, sums of games and proved periods.
//!
//! For a game of one number, symbolic execution of the IR gives the moves of all heaps at once. The values then follow
//! in order, by the sparse-space method, and a period is proved where the form of the moves allows it. Other games
//! are solved by the engine, with a Grundy objective. Where `->` moves rule out the engine's graph and no dense sweep
//! applies, a memoized search over the parts takes its place.

mod evaluator;
mod game_closure;
mod game_solver;
mod heaps;
mod objective;
mod octal;
mod part_search;
mod preconditions;
mod presentation;
mod reachable_parts;
mod search_error;
mod sequence;
mod sequence_cache;
mod split_jobs;
mod symbolic;
mod values;
mod work_limits;

use gamespec_diagnostic::{Catalog, message};
use gamespec_game::GameSession;
use gamespec_model::{Block, Fault, Type};
use gamespec_plugin::{Context, Description, Function, Kind, Session, Solver};

use crate::evaluator::GrundyEvaluator;

gamespec_diagnostic::catalog!("messages");

/// The solver of sums, and of games whose moves split a position.
pub struct Grundy {
    description: Description,
}

impl Default for Grundy {
    fn default() -> Self {
        let own_functions = [
            Function {
                name: "grundy",
                parameters: vec![("position", Type::Position)],
                result: Type::Int,
                doc: "doc-grundy",
                example: "ask grundy(7)",
            },
            Function {
                name: "period",
                parameters: Vec::new(),
                result: Type::Tuple(vec![Type::Int, Type::Int]),
                doc: "doc-period",
                example: "ask period()",
            },
        ];
        let description = Description {
            name: "grundy",
            summary: "doc-solver",
            kind: Kind::GAME,
            statements: vec![octal::get_statement_form()],
            functions: gamespec_game::list_functions().into_iter().chain(own_functions).collect(),
            symbols: Vec::new(),
        };
        Self { description }
    }
}

impl Solver for Grundy {
    fn description(&self) -> &Description {
        &self.description
    }

    fn get_catalog(&self) -> Option<&'static Catalog> {
        Some(&CATALOG)
    }

    fn fits(&self, block: &Block) -> Result<(), Fault> {
        if has_split_moves(block) { Ok(()) } else { Err(create_not_a_sum_fault()) }
    }

    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a> {
        GameSession::open(context, GrundyEvaluator::new(context))
    }
}

fn has_split_moves(block: &Block) -> bool {
    block.game.as_ref().is_some_and(|game| game.rules.has_split_moves())
}

fn create_not_a_sum_fault() -> Fault {
    Fault::unsupported(message!("not-a-sum"))
}
