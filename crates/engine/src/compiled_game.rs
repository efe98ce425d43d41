//! One set of rules with its compiled kernels.

use std::sync::Arc;

use gamespec_ir::Layout;
use gamespec_jit::ExpandKernel;
use gamespec_model::{Rules, Schema, State};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{Objective, PackedObjective};

/// A state in which the rules raise an error. Pass it to the move generator to get the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultingState {
    pub state: State,
}

/// The thresholds at which a solve switches to methods with a setup cost. Tests lower them.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Work done in the interpreter first. It takes about as long as compiling.
    pub(crate) work_before_compiling: u64,
    /// Nodes plus edges that the general search finds before a specialized solver is tried.
    pub(crate) size_before_specializing: u64,
    /// Entries of a dense table that cost as much as one node or edge of the general search.
    pub(crate) entries_per_edge: u64,
    /// The least number of consecutive entries in a row of a tile.
    pub(crate) min_tile_width: usize,
    /// Entries plus moves that a thread processes between two barriers.
    pub(crate) work_per_round: u64,
    /// Whether to use the worker pool however small the work is.
    pub(crate) is_always_parallel: bool,
    /// Work that an on-demand solver does state by state before it tries a range solve.
    pub(crate) work_before_range_solve: u64,
}

impl Tuning {
    const DEFAULT: Self = Self {
        work_before_compiling: 60_000,
        size_before_specializing: 40_000,
        entries_per_edge: 4096,
        min_tile_width: 128,
        work_per_round: 600_000,
        is_always_parallel: false,
        work_before_range_solve: 500_000,
    };
}

/// Rules and a cache of their kernels. Share it between solves.
pub struct CompiledGame {
    pub(crate) schema: Arc<Schema>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) tuning: Tuning,
    kernels: Mutex<FxHashMap<Layout, Option<Arc<ExpandKernel>>>>,
}

impl CompiledGame {
    /// Only [`Self::sweep_descending_box`] accepts `rules` with `->` moves. No result depends on the names in `schema`.
    pub fn new(schema: &Arc<Schema>, rules: &Arc<Rules>) -> Arc<Self> {
        Self::with_tuning(schema, rules, Tuning::DEFAULT)
    }

    pub(crate) fn with_tuning(schema: &Arc<Schema>, rules: &Arc<Rules>, tuning: Tuning) -> Arc<Self> {
        Arc::new(Self { schema: schema.clone(), rules: rules.clone(), tuning, kernels: Mutex::default() })
    }

    /// Returns an estimate of the memory that it holds.
    pub fn count_bytes(&self) -> usize {
        (64 << 10) + self.rules.graph.as_ref().map_or(0, |nodes| 100 * nodes.len())
    }

    /// Returns `None` if a move can keep the turn, which no packed form can represent.
    pub(crate) fn get_packed_form<O: Objective>(&self, objective: &O) -> Option<PackedObjective<O::Bounds>> {
        objective.get_packed_form(self.rules.get_rotation()?)
    }

    /// Returns `None` if the rules must be interpreted. That includes all rules in which a move can keep the turn.
    pub(crate) fn get_kernel(&self, layout: &Layout) -> Option<Arc<ExpandKernel>> {
        let compile = || ExpandKernel::compile(&self.rules, layout, false).map(Arc::new);
        self.kernels.lock().entry(layout.clone()).or_insert_with(compile).clone()
    }
}
