//! Generates the packed children of packed states in batches, with a kernel or with the interpreter.

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_ir::Layout;
use gamespec_jit::{Batch, CoverageEvent, ExpandKernel, code};
use gamespec_model::{MoveGenerator, PollOnlyHost, PositionStatus, State, Successor};

use crate::key_width::KeyWidth;
use crate::{CompiledGame, FaultingState, ProgressMonitor, RuleCoverage};

pub(crate) enum ExpandError {
    Fault(FaultingState),
    /// This child does not fit the layout.
    LayoutOverflow(State),
    /// The children of one parent exceed `Batch::max_word_count`.
    BatchOverflow,
}

/// The work that one step of the interpreter counts for.
const WORK_PER_STEP: u64 = 4;
/// An interpreted batch ends with the parent that exceeds this number of steps.
const MAX_BATCH_STEPS: u64 = 10_000;
/// The work from which a missing kernel is reported: about 50 ms in the interpreter.
const NOTICEABLE_INTERPRETER_WORK: u64 = 8_000_000;

pub(crate) struct Expander {
    pub(crate) coverage: RuleCoverage,
    /// Approximately the number of moves tried so far.
    pub(crate) work: u64,
    /// For each child of the last batch, whether its move keeps the turn. It ends at the last that does.
    pub(crate) keeps_turn: Vec<bool>,
    /// The kernel for the layout of the last batch.
    kernel: Option<(Layout, Option<Arc<ExpandKernel>>)>,
}

impl Expander {
    pub(crate) fn new(game: &CompiledGame) -> Self {
        Self { coverage: RuleCoverage::new(&game.rules), work: 0, keeps_turn: Vec::new(), kernel: None }
    }

    /// Expands a non-empty prefix of `parents` into `batch`. An error always concerns the first parent.
    pub(crate) fn expand_batch(
        &mut self,
        game: &CompiledGame,
        layout: &Layout,
        parents: &[u64],
        batch: &mut Batch,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), ExpandError> {
        self.keeps_turn.clear();
        if self.work < game.tuning.work_before_compiling {
            return self.interpret_batch(game, layout, parents, batch, monitor);
        }
        self.kernel.take_if(|(kernel_layout, _)| kernel_layout != layout);
        let (_, Some(kernel)) = self.kernel.get_or_insert_with(|| (layout.clone(), game.get_kernel(layout)))
        else {
            if self.work > NOTICEABLE_INTERPRETER_WORK {
                self.coverage.set(CoverageEvent::Interpreted);
            }
            return self.interpret_batch(game, layout, parents, batch, monitor);
        };
        self.work += kernel.expand(parents, batch, &mut self.coverage) + batch.count_children() as u64;
        if batch.ends.is_empty() {
            return self.interpret_batch(game, layout, &parents[..layout.word_count], batch, monitor);
        }
        Ok(())
    }

    fn interpret_batch(
        &mut self,
        game: &CompiledGame,
        layout: &Layout,
        parents: &[u64],
        batch: &mut Batch,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), ExpandError> {
        let host = PollOnlyHost(|| monitor.poll());
        let generator = MoveGenerator::new(&game.schema, &game.rules, &host);
        batch.children.clear();
        batch.ends.clear();
        batch.codes.clear();
        for parent in 0..parents.len() / layout.word_count {
            let state = layout.unpack(layout.word_count.get_key(parents, parent));
            match self.interpret_state(&generator, layout, state, batch) {
                Ok(code) => batch.codes.push(code),
                Err(error) if parent == 0 => {
                    self.work += generator.step_count() * WORK_PER_STEP;
                    return Err(error);
                }
                Err(_) => break,
            }
            batch.ends.push((batch.children.len() / layout.word_count) as u32);
            if generator.step_count() > MAX_BATCH_STEPS {
                break;
            }
        }
        self.work += generator.step_count() * WORK_PER_STEP + batch.count_children() as u64;
        Ok(())
    }

    /// Appends the children of `state` to `batch.children`, and returns its status code.
    fn interpret_state(
        &mut self,
        generator: &MoveGenerator<'_>,
        layout: &Layout,
        state: State,
        batch: &mut Batch,
    ) -> Result<u8, ExpandError> {
        let mut error = None;
        let status = generator.for_each_move(&state, &mut |transition| {
            let Successor::State(child) = transition.to else {
                unreachable!("`CompiledGame` requires rules without `->` moves")
            };
            self.coverage.set(CoverageEvent::Moved(transition.rule));
            if child.cells == state.cells {
                self.coverage.set(CoverageEvent::NoOp(transition.rule));
            }
            if transition.next_turn == state.turn {
                self.keeps_turn.resize(batch.children.len() / layout.word_count, false);
                self.keeps_turn.push(true);
            }
            if batch.children.len() + layout.word_count > batch.max_word_count {
                error = Some(ExpandError::BatchOverflow);
            } else if !layout.pack(&child, &mut batch.children) {
                error = Some(ExpandError::LayoutOverflow(child));
            }
            if error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match (status, error) {
            (Err(_), _) => Err(ExpandError::Fault(FaultingState { state })),
            (_, Some(error)) => Err(error),
            (Ok(PositionStatus::NonTerminal), _) => Ok(code::OPEN),
            (Ok(PositionStatus::Undeclared), _) => Ok(code::UNEXPLORED),
            (Ok(PositionStatus::Terminal { result, end_rule }), _) => {
                end_rule.into_iter().for_each(|rule| self.coverage.set(CoverageEvent::Ended(rule)));
                Ok(code::encode_terminal_result(result))
            }
        }
    }
}

#[cfg(test)]
mod tests;
