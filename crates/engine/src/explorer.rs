//! Expands nodes in batches and interns their children, within a memory limit. Every search over packed states
//! is built on it.

use std::sync::Arc;

use gamespec_ir::Layout;
use gamespec_jit::Batch;
use gamespec_model::State;

use crate::arena::decode_status;
use crate::breadth_first::NodeIndex;
use crate::expander::{ExpandError, Expander};
use crate::state_index::{NO_NODE, StateIndex};
use crate::{Arena, CompiledGame, Edge, FaultingState, NodeId, ProgressMonitor, memory};

/// Enough parents to overlap many cache misses, and few enough for their children to stay in the cache.
const MAX_BATCH_PARENTS: usize = 512;
/// Lowers the number of parents in a batch if their keys are very wide.
const MAX_BATCH_PARENT_WORDS: usize = 1 << 16;
/// Edges are indexed by `u32`.
const MAX_EDGE_COUNT: usize = u32::MAX as usize - (1 << 26);
/// An edge and its reverse, which retrograde analysis adds.
const BYTES_PER_EDGE: usize = 8;
/// The most that a node takes in the old and the new hash table together, during a rehash.
const REHASH_BYTES_PER_NODE: usize = 32;

pub(crate) enum SearchError {
    Fault(FaultingState),
    /// The operation would exceed the memory limit, and has added nothing.
    OutOfMemory,
}

pub(crate) struct Explorer {
    pub(crate) game: Arc<CompiledGame>,
    pub(crate) index: StateIndex,
    pub(crate) expander: Expander,
    /// Children beyond this number of nodes are replaced by one node whose id is `index.len()`.
    pub(crate) max_node_count: usize,
    /// Whether that has happened.
    pub(crate) has_overflow_node: bool,
    pub(crate) max_bytes: u64,
    reserved_bytes: u64,
    /// What the caller holds, or will allocate, for each node.
    bytes_per_node: usize,
    batch: Batch,
    parents: Vec<u64>,
}

impl NodeIndex for Explorer {
    fn count_nodes(&self) -> usize {
        self.index.len()
    }
}

impl Explorer {
    pub(crate) fn new(game: &Arc<CompiledGame>, max_bytes: u64, bytes_per_node: usize) -> Self {
        Self {
            game: game.clone(),
            index: StateIndex::new(Layout::from_schema(&game.rules.state_schema)),
            expander: Expander::new(game),
            max_node_count: usize::MAX,
            has_overflow_node: false,
            max_bytes,
            reserved_bytes: 0,
            bytes_per_node,
            batch: Batch::default(),
            parents: Vec::new(),
        }
    }

    /// Returns the peak memory of a search with the current graph and `extra_count` more nodes and edges.
    pub(crate) fn estimate_bytes(&self, arena: &Arena, extra_count: usize) -> usize {
        let node_count = (self.index.len() + extra_count).min(self.max_node_count.max(self.index.len()));
        let edge_bytes = BYTES_PER_EDGE * (arena.count_edges() + extra_count);
        let buffer_bytes = size_of_val(&self.batch.children[..]) + size_of_val(&self.parents[..]);
        self.index.estimate_bytes(node_count) + self.bytes_per_node * node_count + edge_bytes + buffer_bytes
    }

    /// Interns `states`, and returns their ids. It fails only if some are new and the index is not empty.
    pub(crate) fn insert_states(
        &mut self,
        states: &[State],
        arena: &Arena,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Vec<NodeId>, SearchError> {
        let (mut keys, mut nodes, is_first) = (Vec::new(), Vec::new(), self.index.len() == 0);
        while let Some(outlier) = states.iter().find(|state| !self.index.layout.pack(state, &mut keys)) {
            self.widen_layout(outlier, arena, monitor)?;
            keys.clear();
        }
        if !is_first
            && let Err(error) = self.reserve_memory(self.estimate_bytes(arena, states.len()), monitor)
        {
            return states
                .iter()
                .map(|state| self.index.find_node(state))
                .collect::<Option<_>>()
                .ok_or(error);
        }
        self.index.intern_keys(&keys, usize::MAX, &mut nodes);
        Ok(nodes)
    }

    /// Expands a non-empty prefix of `nodes`, and appends one node to `arena` for each. The targets of the new edges
    /// are ids of `self.index`. An error always concerns the first of `nodes`.
    pub(crate) fn expand_nodes(
        &mut self,
        nodes: impl Iterator<Item = NodeId> + Clone,
        arena: &mut Arena,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), SearchError> {
        self.generate_batch(nodes, arena, monitor)?;
        let child_count = self.batch.count_children();
        let first_edge = arena.count_edges();
        if first_edge + child_count > MAX_EDGE_COUNT {
            return Err(SearchError::OutOfMemory);
        }
        self.reserve_memory(self.estimate_bytes(arena, child_count), monitor)?;

        let word_count = self.index.layout.word_count;
        let keys = &self.batch.children[..child_count * word_count];
        self.index.intern_keys(keys, self.max_node_count, &mut arena.successors.targets);
        let turn = self.index.layout.turn;
        let players = self.parents.chunks_exact(word_count).map(|key| turn.read(key) as u8);
        memory::reserve_capacity(&mut arena.successors.starts, self.batch.ends.len());
        if self.index.len() < self.max_node_count && self.expander.keeps_turn.is_empty() {
            arena.codes.extend_from_slice(&self.batch.codes);
            arena.players.extend(players.take(self.batch.codes.len()));
            arena.successors.starts.extend(self.batch.ends.iter().map(|end| first_edge as u32 + end));
            return Ok(());
        }
        let targets = arena.successors.targets.split_off(first_edge);
        let overflow_node = self.index.len() as NodeId;
        for ((code, children), player) in self.batch.iter_parents().zip(players) {
            let mut overflow_edge = None;
            for child in children {
                let keeps_turn = self.expander.keeps_turn.get(child) == Some(&true);
                let edge = Edge { keeps_turn, ..Edge::new(targets[child].min(overflow_node)) };
                // A player gains nothing from a second choice of the same edge.
                if targets[child] != NO_NODE || overflow_edge.replace(edge) != Some(edge) {
                    arena.push_edge(edge);
                }
            }
            self.has_overflow_node |= overflow_edge.is_some();
            arena.finish_node(decode_status(code), player);
        }
        Ok(())
    }

    /// Fills `self.batch` with the children of a non-empty prefix of `nodes`.
    fn generate_batch(
        &mut self,
        nodes: impl Iterator<Item = NodeId> + Clone,
        arena: &Arena,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), SearchError> {
        loop {
            let parent_count =
                (MAX_BATCH_PARENT_WORDS / self.index.layout.word_count).clamp(1, MAX_BATCH_PARENTS);
            self.parents.clear();
            for node in nodes.clone().take(parent_count) {
                self.parents.extend(self.index.get_key(node).iter().copied());
            }
            // Each new child is held twice: in the batch and in the index.
            let free_bytes = self.max_bytes.saturating_sub(self.estimate_bytes(arena, 0) as u64);
            let free_words = (free_bytes / 2 / size_of::<u64>() as u64).min(MAX_EDGE_COUNT as u64 / 2);
            self.batch.max_word_count = self.batch.children.len() + free_words as usize;
            let layout = &self.index.layout;
            let result =
                self.expander.expand_batch(&self.game, layout, &self.parents, &mut self.batch, monitor);
            monitor.report_work(self.expander.work);
            match result {
                Ok(()) => return Ok(()),
                Err(ExpandError::Fault(error)) => return Err(SearchError::Fault(error)),
                Err(ExpandError::BatchOverflow) => return Err(SearchError::OutOfMemory),
                Err(ExpandError::LayoutOverflow(child)) => self.widen_layout(&child, arena, monitor)?,
            }
        }
    }

    /// Reserves a sixteenth more than `byte_count`, so that most batches need no call to `monitor`.
    fn reserve_memory(
        &mut self,
        byte_count: usize,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), SearchError> {
        let byte_count = byte_count as u64;
        if byte_count > self.max_bytes {
            return Err(SearchError::OutOfMemory);
        } else if byte_count > self.reserved_bytes {
            self.reserved_bytes = self.max_bytes.min(byte_count + byte_count / 16);
            monitor.reserve_memory(self.reserved_bytes);
        }
        Ok(())
    }

    /// Switches to a layout that can hold `state`. The old and the new index exist together meanwhile.
    fn widen_layout(
        &mut self,
        state: &State,
        arena: &Arena,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), SearchError> {
        let layout = self.index.layout.widen_for(&self.game.rules.state_schema, state);
        let new_bytes = self.index.len() * (size_of::<u64>() * layout.word_count + REHASH_BYTES_PER_NODE);
        if new_bytes > 0 {
            self.reserve_memory(self.index.count_bytes() + arena.count_bytes() + new_bytes, monitor)?;
        }
        self.repack_keys(layout, monitor);
        Ok(())
    }

    /// Switches to `layout`, unless some state does not fit it.
    pub(crate) fn repack_keys(&mut self, layout: Layout, monitor: &dyn ProgressMonitor) {
        if layout != self.index.layout
            && let Some(index) = self.index.repack_keys(layout, || monitor.poll())
        {
            self.index = index;
        }
    }

    /// Returns the cell without a declared range whose extent grew most over the later half of the nodes, and the
    /// value that it reached.
    pub(crate) fn find_unbounded_cell(&self) -> Option<(usize, i64)> {
        let (index, schema) = (&self.index, &self.game.rules.state_schema);
        let is_unbounded =
            |cell: &usize| schema.fields[schema.find_field_index(*cell)].domain.get_bounds().is_none();
        (0..schema.count_cells()).find(is_unbounded)?;
        let (earlier, all) =
            (index.compute_extent(index.len().div_ceil(2)), index.compute_extent(index.len()));
        let list_ends =
            |cell: usize| [(cell, earlier[cell].0, all[cell].0), (cell, earlier[cell].1, all[cell].1)];
        let grown =
            (0..all.len()).filter(is_unbounded).flat_map(list_ends).filter(|(_, old, new)| old != new);
        grown.rev().max_by_key(|(_, old, new)| old.abs_diff(*new)).map(|(cell, _, new)| (cell, new))
    }
}
