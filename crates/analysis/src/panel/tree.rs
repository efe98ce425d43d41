//! Joins subtrees of depth 1 into the tree that the user has expanded.

use std::collections::HashSet;

use gamespec_plugin::localized::{Shape, Tree, TreeNode};
use serde::Serialize;

/// By default, levels are expanded while the tree has at most this many nodes.
const MAX_DEFAULT_NODE_COUNT: usize = 32;

/// The indices of the moves that lead from one position to another.
pub(super) type Path = Vec<usize>;

/// The node at index `i` describes the element of the tree's picture that has `data-node="i"`.
#[derive(Debug, Serialize)]
pub(super) struct Node {
    path: Path,
    #[serde(rename = "open")]
    is_expanded: bool,
}

/// Returns the root's shapes with the nodes at `expanded_paths` expanded, or with the first levels expanded if that
/// is `None`. `build_branch` returns the position at the end of a path, with its children.
pub(super) fn expand_tree<E>(
    expanded_paths: Option<&[Path]>,
    build_branch: impl Fn(&Path) -> Result<Vec<Shape>, E>,
) -> Result<(Vec<Shape>, Vec<Node>), E> {
    let mut shapes = build_branch(&Path::new())?;
    let Some(tree) = find_tree(&mut shapes) else { return Ok((shapes, Vec::new())) };
    let mut paths: Vec<Path> =
        tree.nodes.iter().map(|node| Vec::from_iter(node.parent.map(|_| node.move_index))).collect();
    let expanded_paths: Option<HashSet<&Path>> = expanded_paths.map(|paths| paths.iter().collect());
    let mut level = 1..tree.nodes.len();
    'levels: while !level.is_empty() {
        let (mut branches, mut node_count) = (Vec::new(), tree.nodes.len());
        for parent in level {
            if tree.nodes[parent].is_collapsed
                && expanded_paths.as_ref().is_none_or(|set| set.contains(&paths[parent]))
            {
                let branch =
                    find_tree(&mut build_branch(&paths[parent])?).map(std::mem::take).unwrap_or_default();
                node_count += branch.nodes.len().saturating_sub(1);
                branches.push((parent, branch.nodes));
            }
            if expanded_paths.is_none() && node_count > MAX_DEFAULT_NODE_COUNT {
                break 'levels;
            }
        }
        let level_start = tree.nodes.len();
        for (parent, nodes) in branches {
            tree.nodes[parent].is_collapsed = nodes.first().is_some_and(|top| top.is_collapsed);
            for child in nodes.into_iter().skip(1) {
                paths.push([&paths[parent][..], &[child.move_index]].concat());
                tree.nodes.push(TreeNode { parent: Some(parent), ..child });
            }
        }
        level = level_start..tree.nodes.len();
    }
    let mut nodes: Vec<Node> = paths.into_iter().map(|path| Node { path, is_expanded: false }).collect();
    tree.nodes.iter().filter_map(|node| node.parent).for_each(|parent| nodes[parent].is_expanded = true);
    Ok((shapes, nodes))
}

fn find_tree(shapes: &mut [Shape]) -> Option<&mut Tree> {
    shapes.iter_mut().find_map(|shape| if let Shape::Tree(tree) = shape { Some(tree) } else { None })
}
