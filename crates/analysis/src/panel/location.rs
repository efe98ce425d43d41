//! The block and the game position that the panel shows for an offset in the text.

use gamespec_diagnostic::{LineIndex, Offset};
use gamespec_plugin::Kind;
use serde::Serialize;

use crate::data::{BlockSelector, Stage};
use crate::db::Document;
use crate::snapshot::{Cancellable, Snapshot};

#[derive(Debug, Serialize)]
enum Tab {
    Table,
    Tree,
    Play,
    Picture,
}

#[derive(Debug, Serialize)]
pub struct Location {
    block: String,
    tabs: Vec<Tab>,
    /// The game position at the offset, if there is one. Empty on the block's first `start` line.
    from: Option<String>,
}

/// Returns `None` if `document` has no block.
pub fn locate(snapshot: &Snapshot, document: Document, offset: Offset) -> Cancellable<Option<Location>> {
    let blocks = snapshot.results(document, Stage::Static)?.blocks;
    let Some(block) = blocks.iter().rfind(|block| block.span.start() <= offset).or(blocks.first()) else {
        return Ok(None);
    };
    let mut lenses = snapshot.list_code_lenses(document)?;
    lenses.retain(|lens| lens.block == block.name && !block.lacks_start);
    let lines = LineIndex::new(snapshot.get_text(document));
    let lens_on_line = lenses.iter().find(|lens| {
        (lines.find_line(lens.span.start())..=lines.find_line(lens.span.end()))
            .contains(&lines.find_line(offset))
    });
    let from = match lens_on_line {
        Some(lens) if lens.span == lenses[0].span => Some(String::new()),
        Some(lens) => lens.position.clone(),
        None => snapshot.find_position_at(document, offset)?,
    };
    let is_game = block.kind == Kind::GAME.word;
    let mut tabs = if is_game { vec![Tab::Table, Tab::Tree, Tab::Play] } else { Vec::new() };
    if !is_game || snapshot.may_have_picture(document, BlockSelector::At(offset))? {
        tabs.push(Tab::Picture);
    }
    Ok(Some(Location { block: block.name.clone(), tabs, from }))
}
