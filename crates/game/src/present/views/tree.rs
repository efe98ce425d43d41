//! The game tree, and the proof tree, which has one move for one player and every move for the others.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::Stop;
use gamespec_plugin::{Tree, TreeNode};

use crate::present::messages::{format_player, format_terminal_result};
use crate::present::session::GameSession;
use crate::query::analyzer::map_unknown_to_none;
use crate::query::parts::{Parts, get_mover, get_players};
use crate::query::sum_move_generator::LegalMove;

/// The moves that may be evaluated to choose the moves of one proof tree.
const MAX_PROOF_MOVES: u64 = 2_000_000;

#[derive(Clone, Copy)]
pub(super) struct TreeLimits {
    max_depth: usize,
    max_node_count: usize,
    is_proof: bool,
    /// Whether a last level that exceeds `max_node_count` is omitted entirely.
    keeps_whole_levels: bool,
    /// Whether the tree is part of a written solution. Its edges then name their player, its leaves name the
    /// result, a repeated position is expanded once, and it has no legend.
    is_handout: bool,
}

impl TreeLimits {
    pub(super) const HANDOUT: Self = Self {
        max_depth: usize::MAX,
        max_node_count: 80,
        is_proof: true,
        keeps_whole_levels: true,
        is_handout: true,
    };

    pub(super) fn from_request(depth: Option<usize>, is_proof: bool) -> Self {
        let max_node_count = match (depth, is_proof) {
            (Some(_), _) => 2000,
            (None, true) => 400,
            (None, false) => 100,
        };
        let max_depth = depth.unwrap_or(usize::MAX);
        Self { max_depth, max_node_count, is_proof, keeps_whole_levels: depth.is_none(), is_handout: false }
    }
}

/// A node of a tree under construction.
struct PendingNode {
    parts: Parts,
    /// The index of the parent, and the move from it.
    edge: Option<(usize, LegalMove)>,
    depth: usize,
    /// Whether the tree has all the children of this node.
    is_expanded: bool,
}

impl GameSession<'_> {
    /// Returns the subtree at the end of `path`. A proof is for the player who is best placed at `root`.
    pub(super) fn build_tree(&self, root: &Parts, path: &[usize], limits: TreeLimits) -> Result<Tree, Stop> {
        let prover = limits.is_proof.then(|| self.find_best_placed_player(root)).transpose()?;
        let top = self.follow_path(root, path)?.pop().map_or_else(|| root.clone(), |last| last.to);
        let (nodes, is_truncated) = self.expand_tree(top, prover.map(|(player, _)| player), limits)?;
        let players = get_players(root);
        let format_name = |player: u8| format_player(&players[usize::from(player)]);
        let convert_node = |(index, node): (usize, &PendingNode)| -> Result<TreeNode, Stop> {
            let position = self.format_unfinished_parts(&node.parts);
            let format_edge = |(parent, legal): &(usize, LegalMove)| -> Result<Message, Stop> {
                let parts = &nodes[*parent].parts;
                let (player, played) =
                    (format_name(get_mover(parts)), self.move_generator.format_move(parts, legal)?);
                Ok(match limits.is_handout {
                    // In a graph game, the name of a move is its target.
                    true if legal.played.to_string() == position => player,
                    true => Message::join([player, played], ": "),
                    false => played,
                })
            };
            let terminal_result = match node.is_expanded && !limits.is_handout {
                true => None,
                false => map_unknown_to_none(self.move_generator.get_terminal_result(&node.parts))?,
            };
            let is_repeat = limits.is_handout && repeats_earlier_node(&nodes, index);
            let mut label = self.build_label_cell(&node.parts)?;
            let remark = match terminal_result {
                Some(Some(result)) if limits.is_handout => Some(format_terminal_result(players, result)),
                _ => is_repeat.then(|| message!("tree-repeat")),
            };
            if let Some(remark) = remark {
                label.text = Message::join([label.text, remark], ", ");
            }
            Ok(TreeNode {
                parent: node.edge.as_ref().map(|(parent, _)| *parent),
                played: node.edge.as_ref().map(format_edge).transpose()?.unwrap_or_default(),
                move_index: node.edge.as_ref().map_or(0, |(_, legal)| legal.index),
                position,
                label,
                is_collapsed: !node.is_expanded && terminal_result == Some(None) && !is_repeat,
            })
        };
        let sentences = [
            (!limits.is_handout)
                .then(|| message!("solution-mover", player = format_name(get_mover(&nodes[0].parts)))),
            prover.map(|(player, outcome)| describe_proof(&format_name(player), outcome)),
            is_truncated.then(|| message!("tree-truncated", count = limits.max_node_count)),
            (!limits.is_handout && players.len() == 2).then(|| self.describe_labels(root)),
        ];
        let caption =
            Some(Message::join(sentences.into_iter().flatten(), " ")).filter(|caption| !caption.is_empty());
        Ok(Tree { nodes: nodes.iter().enumerate().map(convert_node).collect::<Result<_, _>>()?, caption })
    }

    /// Returns the nodes below `top` in breadth-first order, and whether `limits.max_node_count` omitted any. The
    /// player `prover` makes only the recommended move.
    fn expand_tree(
        &self,
        top: Parts,
        prover: Option<u8>,
        limits: TreeLimits,
    ) -> Result<(Vec<PendingNode>, bool), Stop> {
        let mut nodes = vec![PendingNode { parts: top, edge: None, depth: 0, is_expanded: false }];
        let (mut index, mut move_budget) = (0, MAX_PROOF_MOVES);
        while let Some(PendingNode { parts, depth, .. }) =
            nodes.get(index).filter(|node| node.depth < limits.max_depth)
        {
            let (depth, capacity) = (*depth, limits.max_node_count - nodes.len());
            let is_repeat = match limits.is_handout {
                true => repeats_earlier_node(&nodes, index),
                false => limits.is_proof && repeats_ancestor(&nodes, index),
            };
            let (mut moves, is_complete) = if is_repeat {
                (Vec::new(), false)
            } else if prover == Some(get_mover(parts)) {
                let analysis = self.analyze_moves(parts, 0, move_budget)?;
                move_budget -= analysis.counts.get_total();
                let best = analysis.get_recommended_move().map(|best| best.legal.clone());
                (Vec::from_iter(best.clone()), best.is_some())
            } else {
                (
                    map_unknown_to_none(self.move_generator.list_first_moves(parts, capacity + 1))?
                        .unwrap_or_default(),
                    true,
                )
            };
            let is_truncated = moves.len() > capacity;
            if is_truncated && depth > 0 {
                if limits.keeps_whole_levels {
                    nodes.retain(|node| node.depth <= depth);
                    nodes
                        .iter_mut()
                        .filter(|node| node.depth == depth)
                        .for_each(|node| node.is_expanded = false);
                }
                return Ok((nodes, true));
            }
            moves.truncate(capacity);
            nodes[index].is_expanded = is_complete && !is_truncated;
            nodes.extend(moves.into_iter().map(|legal| PendingNode {
                parts: legal.to.clone(),
                edge: Some((index, legal)),
                depth: depth + 1,
                is_expanded: false,
            }));
            if is_truncated {
                return Ok((nodes, true));
            }
            index += 1;
        }
        Ok((nodes, false))
    }
}

fn describe_proof(player: &Message, outcome: Outcome) -> Message {
    match outcome {
        Outcome::Win => message!("tree-proof-win", player),
        Outcome::Draw => message!("tree-proof-draw", player),
        Outcome::Loss => message!("tree-proof-none", player),
    }
}

/// Returns whether a node before `index` has the same position and the same player to move.
fn repeats_earlier_node(nodes: &[PendingNode], index: usize) -> bool {
    let parts = &nodes[index].parts;
    nodes[..index]
        .iter()
        .any(|earlier| earlier.parts == *parts && get_mover(&earlier.parts) == get_mover(parts))
}

/// Returns whether an ancestor of the node at `index` has the same position and the same player to move.
fn repeats_ancestor(nodes: &[PendingNode], index: usize) -> bool {
    let get_parent = |child: &usize| nodes[*child].edge.as_ref().map(|(parent, _)| *parent);
    let parts = &nodes[index].parts;
    std::iter::successors(get_parent(&index), get_parent).any(|ancestor| {
        nodes[ancestor].parts == *parts && get_mover(&nodes[ancestor].parts) == get_mover(parts)
    })
}
