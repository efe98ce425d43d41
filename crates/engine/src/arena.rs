//! A game graph without its states: the input of the graph solver.

use std::ops::Range;

use gamespec_jit::code;
use gamespec_model::TerminalResult;

use crate::{ProgressMonitor, memory};

pub type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStatus {
    /// Has at least one edge.
    NonTerminal,
    Terminal(TerminalResult),
    /// Undeclared, or not expanded because of a limit. Has no edges.
    Unexplored,
}

/// One legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: NodeId,
    /// Whether the player who makes the move also moves at `target`. The nodes of an impartial game store no
    /// player, so this is the only record of an extra turn.
    pub keeps_turn: bool,
    /// The points that the move gives to the player who makes it.
    pub reward: i64,
    /// The relative probability of the edge among those of a chance node.
    pub weight: u64,
}

impl Edge {
    /// Returns an edge that passes the turn, with reward 0 and weight 1.
    pub const fn new(target: NodeId) -> Self {
        Self { target, keeps_turn: false, reward: 0, weight: 1 }
    }
}

const DEFAULT_EDGE: Edge = Edge::new(0);

pub(crate) const ARENA_BYTES_PER_NODE: usize = 6;
/// The most that the component search or retrograde analysis allocates for a node, besides its value.
pub(crate) const SOLVER_BYTES_PER_NODE: usize = 24;

/// The targets of each node's edges, in compressed sparse row format.
pub(crate) struct AdjacencyList {
    pub(crate) starts: Vec<u32>,
    pub(crate) targets: Vec<NodeId>,
}

impl Default for AdjacencyList {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

impl AdjacencyList {
    #[inline]
    pub(crate) fn get_edge_range(&self, node: NodeId) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn get_targets(&self, node: NodeId) -> &[NodeId] {
        &self.targets[self.get_edge_range(node)]
    }

    /// Returns the reverse of the edges whose index satisfies `predicate`.
    pub(crate) fn transpose(&self, predicate: impl Fn(usize) -> bool, monitor: &dyn ProgressMonitor) -> Self {
        const POLL_INTERVAL_EDGES: usize = 1 << 16;
        const POLL_INTERVAL_NODES: NodeId = 1 << 12;
        let mut starts: Vec<u32> = memory::allocate_zeroed(self.starts.len());
        for (chunk, first) in self.targets.chunks(POLL_INTERVAL_EDGES).zip((0..).step_by(POLL_INTERVAL_EDGES))
        {
            monitor.poll();
            for (&target, index) in chunk.iter().zip(first..) {
                starts[target as usize] += u32::from(predicate(index));
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut targets = memory::allocate_zeroed(total as usize);
        for node in (0..self.starts.len() as NodeId - 1).rev() {
            if node.is_multiple_of(POLL_INTERVAL_NODES) {
                monitor.poll();
            }
            for (&target, index) in self.get_targets(node).iter().zip(self.get_edge_range(node)) {
                if predicate(index) {
                    starts[target as usize] -= 1;
                    targets[starts[target as usize] as usize] = node;
                }
            }
        }
        Self { starts, targets }
    }
}

/// Nodes with their status, player to move and edges. To add a node, call [`push_edge`](Self::push_edge) for each of
/// its edges and then [`finish_node`](Self::finish_node).
#[derive(Default)]
pub struct Arena {
    pub(crate) successors: AdjacencyList,
    /// The status of each node, as a [`code`].
    pub(crate) codes: Vec<u8>,
    pub(crate) players: Vec<u8>,
    // Each of these arrays ends at the last edge that differs from `DEFAULT_EDGE`, so usually it is empty.
    pub(crate) keeps_turn: Vec<bool>,
    rewards: Vec<i64>,
    weights: Vec<u64>,
}

impl Arena {
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    pub fn count_edges(&self) -> usize {
        self.successors.targets.len()
    }

    pub fn count_bytes(&self) -> usize {
        let attribute_bytes = self.keeps_turn.len() + 8 * (self.rewards.len() + self.weights.len());
        ARENA_BYTES_PER_NODE * self.len() + size_of::<NodeId>() * self.count_edges() + attribute_bytes
    }

    /// Returns the peak memory of [`solve_arena`](crate::solve_arena) for values of `value_bytes` each.
    pub fn estimate_solver_bytes(&self, value_bytes: usize) -> u64 {
        ((SOLVER_BYTES_PER_NODE + value_bytes) * self.len() + size_of::<NodeId>() * self.count_edges()) as u64
    }

    #[inline]
    pub fn push_edge(&mut self, edge: Edge) {
        let index = self.count_edges();
        self.successors.targets.push(edge.target);
        push_attribute(&mut self.keeps_turn, index, edge.keeps_turn, DEFAULT_EDGE.keeps_turn);
        push_attribute(&mut self.rewards, index, edge.reward, DEFAULT_EDGE.reward);
        push_attribute(&mut self.weights, index, edge.weight, DEFAULT_EDGE.weight);
    }

    /// Adds a node that has the edges pushed since the previous node.
    #[inline]
    pub fn finish_node(&mut self, status: NodeStatus, player: u8) {
        self.successors.starts.push(self.count_edges() as u32);
        self.players.push(player);
        self.codes.push(match status {
            NodeStatus::NonTerminal => code::OPEN,
            NodeStatus::Terminal(result) => code::encode_terminal_result(result),
            NodeStatus::Unexplored => code::UNEXPLORED,
        });
    }

    /// Adds unexplored nodes until there are `node_count`.
    pub(crate) fn pad_nodes(&mut self, node_count: usize) {
        self.successors.starts.resize(node_count + 1, self.count_edges() as u32);
        self.players.resize(node_count, 0);
        self.codes.resize(node_count, code::UNEXPLORED);
    }

    #[inline]
    pub fn get_status(&self, node: NodeId) -> NodeStatus {
        decode_status(self.codes[node as usize])
    }

    /// Returns the player to move, which is 0 throughout an impartial game and at an unexplored node.
    #[inline]
    pub fn get_player(&self, node: NodeId) -> u8 {
        self.players[node as usize]
    }

    /// Returns the target of each edge of `node`, in rule order.
    #[inline]
    pub fn get_children(&self, node: NodeId) -> &[NodeId] {
        self.successors.get_targets(node)
    }

    #[inline]
    pub fn iter_edges(&self, node: NodeId) -> impl Iterator<Item = Edge> {
        let edges = self.get_children(node).iter().zip(self.successors.get_edge_range(node));
        edges.map(|(&target, index)| self.create_edge(target, index))
    }

    #[inline]
    pub(crate) fn create_edge(&self, target: NodeId, index: usize) -> Edge {
        Edge {
            target,
            keeps_turn: self.keeps_turn.get(index).copied().unwrap_or(DEFAULT_EDGE.keeps_turn),
            reward: self.rewards.get(index).copied().unwrap_or(DEFAULT_EDGE.reward),
            weight: self.weights.get(index).copied().unwrap_or(DEFAULT_EDGE.weight),
        }
    }

    /// Returns the nodes of a shortest path from one of the first `root_count` nodes to `target`.
    /// The nodes must be numbered breadth first from those roots.
    pub fn find_shortest_path(&self, root_count: usize, target: NodeId) -> Vec<NodeId> {
        // The parent with the least id discovered the node, and it is written last.
        let mut parents = vec![0; target as usize + 1];
        for node in (0..target.min(self.len() as NodeId)).rev() {
            for &child in self.get_children(node).iter().filter(|&&child| child <= target) {
                parents[child as usize] = node;
            }
        }
        let get_parent = |&node: &NodeId| (node as usize >= root_count).then(|| parents[node as usize]);
        let mut path: Vec<NodeId> = std::iter::successors(Some(target), get_parent).collect();
        path.reverse();
        path
    }
}

#[inline]
fn push_attribute<T: Copy + PartialEq>(attributes: &mut Vec<T>, index: usize, value: T, default: T) {
    if value != default {
        attributes.resize(index, default);
        attributes.push(value);
    }
}

#[inline]
pub(crate) fn decode_status(byte: u8) -> NodeStatus {
    match byte {
        code::OPEN => NodeStatus::NonTerminal,
        code::UNEXPLORED => NodeStatus::Unexplored,
        code::DRAW => NodeStatus::Terminal(TerminalResult::Draw),
        _ if byte % 2 == code::WINS % 2 => {
            NodeStatus::Terminal(TerminalResult::Wins((byte - code::WINS) / 2))
        }
        _ => NodeStatus::Terminal(TerminalResult::Loses((byte - code::LOSES) / 2)),
    }
}
