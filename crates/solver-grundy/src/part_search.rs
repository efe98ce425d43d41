//! A memoized depth-first search over the parts of a [`GameClosure`], with the interpreter as move generator.
//!
//! A move leads to several parts, possibly of other games, which the engine's graph cannot represent. The search
//! keeps the edges of only its current path.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use gamespec_diagnostic::Code;
use gamespec_engine::{
    ComponentSearch, ComponentVisitor, CoverageEvent, ExceededLimit, NodeId, ProgressMonitor, RuleCoverage,
};
use gamespec_model::{Cells, MoveGenerator, PollOnlyHost, PositionStatus, Successor, Transition};
use gamespec_plugin::MemorySize;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::game_closure::{GameClosure, PartState};
use crate::heaps::{HeapSequence, Plan};
use crate::objective::compute_mex;
use crate::reachable_parts::ReachableParts;
use crate::search_error::SearchError;
use crate::symbolic::PiecewiseMoves;
use crate::work_limits::WorkLimits;

/// The memory of a node without spilled cells: its entries in the index, in `values` and in the search's stacks.
const BYTES_PER_NODE: usize = 112;
const STEPS_PER_EDGE: u64 = 4;
const POLL_INTERVAL_STEPS: u64 = 1 << 16;
/// From this many steps on, the search reports that the interpreter's speed is noticeable.
const NOTICEABLE_STEPS: u64 = 2_000_000;

/// Returns the value of a position of the root game, if an earlier search has found it.
pub(crate) type ValueLookup<'a> = &'a dyn Fn(&Cells) -> Option<u64>;

pub(crate) struct PartSearch {
    search: ComponentSearch,
    graph: PartGraph,
}

struct PartGraph {
    closure: Arc<GameClosure>,
    limits: WorkLimits,
    parts: IndexSet<PartState, FxBuildHasher>,
    values: Vec<NodeValue>,
    /// For each game, its sequence once it is needed.
    sequences: Vec<Option<HeapSequence>>,
    /// Present if every reachable position of the root game must be expanded.
    coverage: Option<RuleCoverage>,
    step_count: u64,
    byte_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeValue {
    Pending,
    Known(u64),
    /// It depends on this undeclared node. The search continues, because it may still find a cycle.
    BlockedBy(NodeId),
}

/// One part of the successor of a move.
struct PartEdge {
    target: NodeId,
    is_last_of_move: bool,
}

impl PartSearch {
    /// `root_moves` are those of the root game, if they are already computed.
    pub(crate) fn new(
        closure: Arc<GameClosure>,
        limits: WorkLimits,
        root_moves: Option<Arc<PiecewiseMoves>>,
    ) -> Self {
        let mut sequences = vec![None; closure.len()];
        sequences[0] = root_moves.map(|moves| HeapSequence::new(moves, limits));
        let (parts, values) = Default::default();
        let graph = PartGraph {
            closure,
            limits,
            parts,
            values,
            sequences,
            coverage: None,
            step_count: 0,
            byte_count: 0,
        };
        Self { search: ComponentSearch::default(), graph }
    }

    /// Makes the search expand every position of the root game, as [`Self::list_reachable_parts`] requires.
    pub(crate) fn with_coverage(mut self) -> Self {
        self.graph.coverage = Some(RuleCoverage::new(&self.graph.closure.get_game(0).rules));
        self
    }

    pub(crate) fn get_step_count(&self) -> u64 {
        self.graph.step_count
    }

    pub(crate) fn count_bytes(&self) -> usize {
        self.graph.byte_count
    }

    /// Frees the nodes, and keeps the step count.
    pub(crate) fn clear(&mut self) {
        let sequence_bytes = self.graph.sequences.iter().flatten().map(HeapSequence::count_bytes).sum();
        (self.search, self.graph.parts, self.graph.values) = Default::default();
        self.graph.byte_count = sequence_bytes;
    }

    /// Searches from the position `cells` of the root game for at most `max_steps` further steps. After `Ok`,
    /// [`Self::find_value`] has a result for `cells`. Values found before an error are kept.
    pub(crate) fn solve_position(
        &mut self,
        cells: &Cells,
        max_steps: u64,
        look_up: ValueLookup<'_>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), SearchError> {
        let graph = &mut self.graph;
        let root = graph.intern_part(PartState::from_cells(cells));
        let last_step = graph.step_count.saturating_add(max_steps).min(graph.limits.get_max_steps());
        let (next_poll_step, (edges, edge_starts)) =
            (graph.step_count + POLL_INTERVAL_STEPS, Default::default());
        let mut visitor =
            PartVisitor { graph, look_up, monitor, last_step, next_poll_step, edges, edge_starts };
        self.search.visit_from(&mut visitor, root)
    }

    pub(crate) fn find_value(&self, cells: &Cells) -> Option<Result<u64, SearchError>> {
        match self.graph.values[self.graph.parts.get_index_of(&PartState::from_cells(cells))?] {
            NodeValue::Pending => None,
            NodeValue::Known(value) => Some(Ok(value)),
            NodeValue::BlockedBy(node) => {
                Some(Err(SearchError::Fault(self.graph.parts[node as usize].clone())))
            }
        }
    }

    /// Returns `roots` and the positions of the root game found so far, or `None` without [`Self::with_coverage`].
    pub(crate) fn list_reachable_parts(
        &self,
        roots: &[Cells],
        exceeded: Option<ExceededLimit>,
    ) -> Option<ReachableParts> {
        let mut coverage = self.graph.coverage.clone()?;
        if self.graph.step_count > NOTICEABLE_STEPS {
            coverage.set(CoverageEvent::Interpreted);
        }
        let found = self.graph.parts.iter().filter(|part| part.game_index == 0).map(|part| &part.cells);
        let mut members: Vec<&Cells> = found.chain(roots).collect();
        members.sort_unstable();
        members.dedup();
        let members = members.into_iter().map(|cells| (cells, self.find_value(cells).and_then(Result::ok)));
        Some(ReachableParts::new(members, coverage, exceeded))
    }
}

impl PartGraph {
    fn intern_part(&mut self, part: PartState) -> NodeId {
        let spilled_bytes = if part.cells.spilled() { size_of_val(&part.cells[..]) } else { 0 };
        let (node, is_new) = self.parts.insert_full(part);
        if is_new {
            self.values.push(NodeValue::Pending);
            self.byte_count += BYTES_PER_NODE + spilled_bytes;
        }
        node as NodeId
    }
}

struct PartVisitor<'a> {
    graph: &'a mut PartGraph,
    look_up: ValueLookup<'a>,
    monitor: &'a dyn ProgressMonitor,
    last_step: u64,
    next_poll_step: u64,
    /// The edges of the nodes on the path, and the index of the first edge of each such node.
    edges: Vec<PartEdge>,
    edge_starts: Vec<usize>,
}

impl PartVisitor<'_> {
    /// Polls the monitor when that is due, and fails if a limit is exceeded.
    fn check_limits(&mut self) -> Result<(), SearchError> {
        let PartGraph { limits, parts, step_count, byte_count, .. } = &*self.graph;
        // The capacity of `edges` doubles.
        let byte_count = (byte_count + 2 * size_of_val(&self.edges[..])) as u64;
        let exceeded = if parts.len() as u64 > limits.get_max_heaps() {
            ExceededLimit::Positions
        } else if byte_count > limits.max_memory_bytes {
            ExceededLimit::Memory
        } else if *step_count > self.last_step {
            ExceededLimit::Work
        } else {
            if *step_count >= self.next_poll_step {
                self.next_poll_step = step_count + POLL_INTERVAL_STEPS;
                self.monitor.poll();
                self.monitor.report_progress(parts.len() as u64);
                self.monitor.report_work(*step_count);
                self.monitor.reserve_memory(byte_count);
            }
            return Ok(());
        };
        Err(SearchError::Limit(exceeded))
    }

    /// Returns the value of `part` from an earlier search or from the sequence of its game, if either applies.
    fn look_up_value(&mut self, part: &PartState) -> Result<Option<u64>, SearchError> {
        let PartGraph { closure, limits, sequences, coverage, step_count, byte_count, .. } = &mut *self.graph;
        if part.game_index == 0 {
            let value = (self.look_up)(&part.cells);
            if value.is_some() || coverage.is_some() {
                return Ok(value);
            }
        }
        let [heap] = part.cells[..] else { return Ok(None) };
        let (rules, poll) = (&closure.get_game(part.game_index).rules, &|| self.monitor.poll());
        let create_sequence =
            || HeapSequence::new(Arc::new(PiecewiseMoves::from_rules(rules, poll)), *limits);
        let sequence = sequences[part.game_index].get_or_insert_with(create_sequence);
        loop {
            match sequence.plan_value(heap) {
                Plan::Known(value) => return Ok(Some(value)),
                Plan::Search => return Ok(None),
                Plan::OverLimit(exceeded) => return Err(SearchError::Limit(exceeded)),
                Plan::Extend => {
                    let (old_work, old_bytes) = (sequence.get_work(), sequence.count_bytes());
                    sequence.extend(heap as u64 + 1, &|_| poll());
                    *step_count += WorkLimits::convert_to_steps(sequence.get_work() - old_work);
                    *byte_count += sequence.count_bytes().saturating_sub(old_bytes);
                }
            }
        }
    }

    fn push_edge(&mut self, part: PartState, is_last_of_move: bool) {
        self.edges.push(PartEdge { target: self.graph.intern_part(part), is_last_of_move });
        self.graph.step_count += STEPS_PER_EDGE;
    }

    fn push_move(&mut self, source: &PartState, transition: Transition) -> Result<(), SearchError> {
        match transition.to {
            Successor::State(state) => self.push_edge(PartState { cells: state.cells, ..*source }, true),
            Successor::Parts(parts) => {
                for (index, (name, fields, _)) in parts.iter().enumerate() {
                    let closure = &self.graph.closure;
                    let game_index = name.as_ref().map_or(source.game_index, |name| closure.get_index(name));
                    let position =
                        closure.get_game(game_index).schema.build_position(fields.iter().map(Some), None);
                    let cells =
                        position.map_err(|_| SearchError::Fault(source.clone()))?.state().cells.clone();
                    self.push_edge(PartState { game_index, cells }, index + 1 == parts.len());
                }
            }
        }
        if let (0, Some(coverage)) = (source.game_index, &mut self.graph.coverage) {
            coverage.set(CoverageEvent::Moved(transition.rule));
        }
        self.check_limits()
    }

    /// Pushes the edges of `node`. Returns its value if that needs no children, and otherwise `Pending`.
    fn expand_node(&mut self, node: NodeId) -> Result<NodeValue, SearchError> {
        let part = self.graph.parts[node as usize].clone();
        if let Some(value) = self.look_up_value(&part)? {
            return Ok(NodeValue::Known(value));
        }
        let (closure, monitor) = (self.graph.closure.clone(), self.monitor);
        let (game, host) = (closure.get_game(part.game_index), PollOnlyHost(|| monitor.poll()));
        let generator = MoveGenerator::new(&game.schema, &game.rules, &host);
        let mut pushed = Ok(());
        let status = generator.for_each_move(&part.to_state(), &mut |transition| {
            pushed = self.push_move(&part, transition);
            if pushed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.graph.step_count += generator.step_count();
        pushed?;
        match status {
            Ok(PositionStatus::NonTerminal) => Ok(NodeValue::Pending),
            Ok(PositionStatus::Undeclared) => Ok(NodeValue::BlockedBy(node)),
            Ok(PositionStatus::Terminal { result, .. }) if result.is_won_by(0) == Some(false) => {
                Ok(NodeValue::Known(0))
            }
            Ok(PositionStatus::Terminal { .. }) => Err(SearchError::AbnormalTerminal(part)),
            Err(fault) if fault.code == Code::TooLarge => Err(SearchError::Limit(ExceededLimit::Work)),
            Err(_) => Err(SearchError::Fault(part)),
        }
    }
}

impl ComponentVisitor for PartVisitor<'_> {
    type Error = SearchError;

    fn enter_node(&mut self, node: NodeId) -> Result<Range<usize>, SearchError> {
        self.graph.step_count += 1;
        self.check_limits()?;
        let start = self.edges.len();
        self.edge_starts.push(start);
        self.graph.values[node as usize] = self.expand_node(node)?;
        Ok(start..self.edges.len())
    }

    fn get_target(&self, edge_index: usize) -> NodeId {
        self.edges[edge_index].target
    }

    fn visit_back_edge(
        &mut self,
        path: impl Iterator<Item = NodeId>,
        target: NodeId,
    ) -> Result<(), SearchError> {
        let cycle = path.skip_while(|&node| node != target);
        Err(SearchError::Cycle(cycle.map(|node| self.graph.parts[node as usize].clone()).collect()))
    }

    /// Every back edge is an error, so `nodes` is the last node of the path.
    fn visit_component(&mut self, nodes: &[NodeId], _is_cyclic: bool) -> Result<(), SearchError> {
        let (start, values) = (self.edge_starts.pop().expect("the node was entered"), &mut self.graph.values);
        if start < self.edges.len() {
            let (mut sum, mut blocked) = (0, None);
            let mex = compute_mex(self.edges.drain(start..).filter_map(|edge| {
                match values[edge.target as usize] {
                    NodeValue::Known(value) => sum ^= value,
                    other => blocked = blocked.or(Some(other)),
                }
                edge.is_last_of_move.then(|| std::mem::take(&mut sum))
            }));
            values[nodes[0] as usize] = blocked.unwrap_or(NodeValue::Known(mex));
        }
        Ok(())
    }
}
