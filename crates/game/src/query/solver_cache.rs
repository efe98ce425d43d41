//! One solver for each game that a session is asked about.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gamespec_model::{Block, Fault, Name, Stop};
use gamespec_plugin::Context;
use rustc_hash::FxHashMap;

use crate::query::sum_move_generator::SumMoveGenerator;

pub struct SolverCache<'a, S> {
    context: Context<'a>,
    /// Looks up the other blocks.
    blocks: SumMoveGenerator<'a>,
    /// For the session's own block, which nearly every call is about.
    own: OnceCell<Result<Rc<S>, Fault>>,
    others: RefCell<FxHashMap<Name, Rc<S>>>,
}

impl<'a, S> SolverCache<'a, S> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            blocks: SumMoveGenerator::new(context),
            own: OnceCell::new(),
            others: RefCell::default(),
        }
    }

    /// Returns the solver for the block named `game`. Fails with the fault of `create`, or with `Stop::Unknown` if
    /// that block has errors.
    #[inline]
    pub fn get_or_create(
        &self,
        game: &Name,
        create: impl FnOnce(&Arc<Block>) -> Result<S, Fault>,
    ) -> Result<Rc<S>, Stop> {
        if *game == self.context.block.name {
            return match self.own.get_or_init(|| create(self.context.block).map(Rc::new)) {
                Ok(solver) => Ok(solver.clone()),
                Err(fault) => Err(fault.clone().into()),
            };
        }
        if let Some(solver) = self.others.borrow().get(game) {
            return Ok(solver.clone());
        }
        let solver = Rc::new(create(&self.blocks.get_block(game)?)?);
        self.others.borrow_mut().insert(game.clone(), solver.clone());
        Ok(solver)
    }
}

/// Returns the fault, if any, in a result of [`SolverCache::get_or_create`]. A game with errors passes, because every
/// solver treats it as unknown.
pub fn check_solver<S>(result: Result<S, Stop>) -> Result<(), Fault> {
    match result {
        Err(Stop::Fault(fault)) => Err(*fault),
        Ok(_) | Err(Stop::Unknown(_)) => Ok(()),
    }
}
