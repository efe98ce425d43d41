//! Layout and traversal of tables, grids and trees, shared by the formats.

use gamespec_diagnostic::{Locale, message};
use gamespec_plugin::localized::{
    Cell, Grid, Localize, MoveOption, MoveSequence, PlayState, Shape, Table, Tree, TreeNode,
};

use crate::plain_text::{is_number, measure_width};

pub(crate) struct Column {
    pub(crate) width: usize,
    pub(crate) is_numeric: bool,
}

/// Rows may be shorter or longer than the header.
pub(crate) fn measure_columns(table: &Table) -> Vec<Column> {
    let count = table.rows.iter().map(Vec::len).fold(table.header.len(), usize::max);
    let column = |index: usize| {
        let texts = || table.rows.iter().filter_map(|row| row.get(index)).map(|cell| &cell.text);
        Column {
            width: texts().chain(table.header.get(index)).map(|text| measure_width(text)).max().unwrap_or(0),
            is_numeric: texts().all(|text| text.is_empty() || is_number(text)),
        }
    };
    (0..count).map(column).collect()
}

/// Returns the name and the cells of each row.
pub(crate) fn iter_rows(grid: &Grid) -> impl Iterator<Item = (&str, &[Cell])> {
    let names = grid.rows.iter().map(String::as_str).chain(std::iter::repeat(""));
    names.zip(grid.cells.chunks(grid.columns.len().max(1)))
}

pub(crate) fn is_single_row(grid: &Grid) -> bool {
    grid.cells.len() <= grid.columns.len() && grid.row_title.is_empty()
}

/// Returns the text of the top left header cell.
pub(crate) fn format_corner(grid: &Grid) -> String {
    match grid.row_title.as_str() {
        "" => grid.column_title.clone(),
        row_title => format!("{row_title} \\ {}", grid.column_title),
    }
}

/// A node in a preorder traversal.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) node: usize,
    pub(crate) depth: usize,
    /// Whether it is the last child of its parent.
    pub(crate) is_last: bool,
    pub(crate) is_leaf: bool,
}

/// Returns the indices of the roots, and of the children of each node.
pub(crate) fn list_roots_and_children(tree: &Tree) -> (Vec<usize>, Vec<Vec<usize>>) {
    let mut children = vec![Vec::new(); tree.nodes.len()];
    let mut roots = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
    }
    (roots, children)
}

pub(crate) fn traverse_preorder(tree: &Tree) -> Vec<Visit> {
    let (roots, children) = list_roots_and_children(tree);
    let push = |pending: &mut Vec<Visit>, siblings: &[usize], depth| {
        let visit = |(reverse_index, &node): (usize, &usize)| Visit {
            node,
            depth,
            is_last: reverse_index == 0,
            is_leaf: children[node].is_empty(),
        };
        pending.extend(siblings.iter().rev().enumerate().map(visit));
    };
    let (mut pending, mut visits) = (Vec::new(), Vec::new());
    push(&mut pending, &roots, 0);
    while let Some(visit) = pending.pop() {
        push(&mut pending, &children[visit.node], visit.depth + 1);
        visits.push(visit);
    }
    visits
}

/// Returns the move to `node`, unless it is empty or equals the position, as in a graph game.
pub(crate) fn get_edge_label(node: &TreeNode) -> Option<&str> {
    Some(node.played.as_str()).filter(|played| !played.is_empty() && *played != node.position)
}

/// Returns `sequence` as a table without a header.
pub(crate) fn tabulate_moves(sequence: &MoveSequence) -> Table {
    let first = [String::new(), String::new(), String::new(), format!("  {}", sequence.from)];
    let moves = sequence.moves.iter().zip(1..).map(|([player, played, after], number)| {
        let played = if played == after { String::new() } else { played.clone() };
        [format!("{number}."), player.clone(), played, format!("→ {after}")]
    });
    let rows = [first].into_iter().chain(moves).map(|row| row.map(Cell::from).into());
    Table { rows: rows.collect(), ..Table::default() }
}

/// Returns `state` as basic shapes: the position, the verdict and a table of the moves.
pub(crate) fn flatten_play_state(state: &PlayState, locale: Locale) -> Vec<Shape> {
    let position = state.board.clone().map_or_else(|| Shape::Heading(state.position.clone()), Shape::Grid);
    let row = |option: &MoveOption| {
        vec![option.title.as_str().into(), option.position.as_str().into(), option.result.clone()]
    };
    let moves = (!state.options.is_empty()).then(|| Table {
        header: vec![message!("column-move"), message!("column-position"), message!("column-result")]
            .localize(locale),
        rows: state.options.iter().map(row).collect(),
        caption: state.caption.clone(),
    });
    [position, Shape::Paragraph(state.verdict.text.clone())]
        .into_iter()
        .chain(moves.map(Shape::Table))
        .collect()
}
