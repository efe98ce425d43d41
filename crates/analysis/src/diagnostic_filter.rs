//! Selects the static diagnostics that affect one block.

use gamespec_check::Referent;
use gamespec_diagnostic::{Code, Diagnostic};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::checking::{checked, find_block_index, find_selected_block, list_static_diagnostics, parsed};
use crate::db::{Db, Source};

/// Returns the diagnostics of `block`, of blocks with the same name, and of all blocks that these refer to,
/// transitively.
pub(crate) fn list_block_diagnostics(db: &dyn Db, source: Source, block: usize) -> Vec<Diagnostic> {
    let (tree, index) = (parsed(db, source), &checked(db, source).index);
    let dependencies = index.references.iter().filter_map(|reference| match reference.to {
        Referent::Declaration(declared) => {
            Some((find_block_index(tree, reference.span.start()), index.declarations[declared].block))
        }
        _ => None,
    });
    let mut dependencies_by_block = dependencies.filter(|(user, used)| user != used).into_group_map();
    let mut pending =
        tree.blocks.iter().positions(|other| other.get_name() == tree.blocks[block].get_name()).collect_vec();
    let mut needed = FxHashSet::default();
    while let Some(next) = pending.pop() {
        needed.insert(next);
        pending.extend(dependencies_by_block.remove(&next).unwrap_or_default());
    }
    let mut diagnostics = list_static_diagnostics(db, source);
    // Size limits apply to the whole file, so exceeding one can affect any block.
    diagnostics.retain(|diagnostic| {
        diagnostic.code == Code::TooLarge || needed.contains(&find_block_index(tree, diagnostic.span.start()))
    });
    diagnostics
}

/// Returns all static diagnostics, or those of the block that `--game` selects.
pub(crate) fn list_selected_diagnostics(db: &dyn Db, source: Source) -> Vec<Diagnostic> {
    match find_selected_block(db, source) {
        Some(block) => list_block_diagnostics(db, source, block),
        None => list_static_diagnostics(db, source),
    }
}
