//! A tree as tables that each fit a page, with a column for each depth and a row for each leaf.
//!
//! The cell of a node spans the rows of its descendants. A subtree that does not fit the page's width continues in a
//! numbered part. A part that is higher than a page is split between rows, and each table repeats the ancestors.

use gamespec_diagnostic::{Locale, message};
use gamespec_plugin::localized::{Localize, Tree, TreeNode};

use super::metrics::{CONTENT_WIDTH, MAX_TABLE_HEIGHT};
use super::table::{PrintCell, PrintTable, TableKind, WidthRange, distribute_width, split_by_size};
use crate::structure::{get_edge_label, list_roots_and_children};

const KIND: TableKind = TableKind::Tree;

pub(super) struct TreePart {
    /// `None` for the part that contains the root.
    pub(super) title: Option<String>,
    pub(super) tables: Vec<PrintTable>,
}

pub(super) fn lay_out_tree(tree: &Tree, locale: Locale) -> Vec<TreePart> {
    let (mut part_roots, children) = list_roots_and_children(tree);
    let root_count = part_roots.len();
    let mut cells: Vec<_> = tree.nodes.iter().map(build_cell).collect();
    let mut parts = Vec::new();
    while let Some(&root) = part_roots.get(parts.len()) {
        cells[root] = build_cell(&tree.nodes[root]);
        let (ranges, last_level) = fit_levels(root, &children, &cells);
        for node in last_level.into_iter().filter(|&node| !children[node].is_empty()) {
            part_roots.push(node);
            let reference = message!("tree-see-continuation", number = part_roots.len() - root_count);
            cells[node].lines.push(reference.localize(locale));
        }
        let paths = list_paths(root, &children, ranges.len());
        let title = parts
            .len()
            .checked_sub(root_count)
            .map(|index| message!("tree-continuation", number = index + 1));
        let tables = build_tables(&paths, &cells, &distribute_width(&ranges));
        parts.push(TreePart { title: title.localize(locale), tables });
    }
    parts
}

fn build_cell(node: &TreeNode) -> PrintCell {
    let collapsed_mark = if node.is_collapsed { " …" } else { "" };
    let outcome = format!("{} {}{collapsed_mark}", node.position, node.label.text);
    let lines = get_edge_label(node).map(str::to_owned).into_iter().chain([outcome]).collect();
    PrintCell { lines, style: node.label.style, ..PrintCell::default() }
}

/// Returns the width of each level below `root` that fits the page, and the nodes of the last such level. Two levels
/// always fit, since the minimum width of a column is bounded.
fn fit_levels(root: usize, children: &[Vec<usize>], cells: &[PrintCell]) -> (Vec<WidthRange>, Vec<usize>) {
    let (mut ranges, mut total_width) = (Vec::new(), 0.0);
    let (mut last_level, mut level) = (Vec::new(), vec![root]);
    loop {
        let range = WidthRange::measure_cells(KIND, level.iter().map(|&node| &cells[node]));
        total_width += range.min;
        if level.is_empty() || total_width > CONTENT_WIDTH {
            return (ranges, last_level);
        }
        ranges.push(range);
        let next_level = level.iter().flat_map(|&node| &children[node]).copied().collect();
        last_level = std::mem::replace(&mut level, next_level);
    }
}

/// Returns the paths from `root` that end at a leaf or have `max_length` nodes, in preorder.
fn list_paths(root: usize, children: &[Vec<usize>], max_length: usize) -> Vec<Vec<usize>> {
    if max_length <= 1 || children[root].is_empty() {
        return vec![vec![root]];
    }
    let tails = children[root].iter().flat_map(|&child| list_paths(child, children, max_length - 1));
    tails.map(|tail| [vec![root], tail].concat()).collect()
}

fn build_tables(paths: &[Vec<usize>], cells: &[PrintCell], column_widths: &[f64]) -> Vec<PrintTable> {
    let estimate_row_height = |path: &Vec<usize>| {
        let nodes = path.iter().zip(column_widths);
        nodes.map(|(&node, &width)| KIND.estimate_cell_height(&cells[node], width)).fold(0.0, f64::max)
    };
    let build_table = |paths: &[Vec<usize>]| {
        let build_row = |row: usize| {
            let build_spanning_cell = |(depth, node): (usize, &usize)| {
                let contains_node = |path: &Vec<usize>| path.get(depth) == Some(node);
                if paths[..row].last().is_some_and(contains_node) {
                    return PrintCell { style: cells[*node].style, ..PrintCell::default() };
                }
                let row_span = paths[row..].iter().take_while(|path| contains_node(path)).count();
                PrintCell { row_span, ..cells[*node].clone() }
            };
            paths[row].iter().enumerate().map(build_spanning_cell).collect()
        };
        PrintTable {
            kind: KIND,
            column_widths: column_widths[..paths.iter().map(Vec::len).max().unwrap_or(0)].to_vec(),
            has_header: false,
            rows: (0..paths.len()).map(build_row).collect(),
            is_breakable: false,
        }
    };
    let ranges = split_by_size(paths.iter().map(estimate_row_height), MAX_TABLE_HEIGHT);
    ranges.into_iter().map(|range| build_table(&paths[range])).collect()
}
