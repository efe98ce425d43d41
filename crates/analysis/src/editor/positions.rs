//! Finds the game position at the cursor.

use gamespec_check::{CheckedBlock, DeclarationKind, Referent};
use gamespec_diagnostic::{Offset, Span};
use gamespec_model::{Position, State};
use itertools::Itertools;

use super::OpenFile;

pub(super) struct PositionAtCursor {
    pub(super) span: Span,
    pub(super) position: Position,
    /// The index of the question that contains it as a literal.
    pub(super) question: Option<usize>,
    /// Its node index, if it is a graph position named outside a question, which leaves the player to move open.
    pub(super) node: Option<usize>,
}

pub(crate) fn format_position_at(file: &OpenFile<'_>, offset: Offset) -> Option<String> {
    find_position(file, offset).map(|found| found.position.format_qualified())
}

pub(super) fn find_position(file: &OpenFile<'_>, offset: Offset) -> Option<PositionAtCursor> {
    let block = file.get_checked_file().blocks.get(file.find_block_index(offset))?;
    find_position_literal(block, offset).or_else(|| find_named_position(file, block, offset)).or_else(|| {
        let start_index = find_start_index(block, offset)?;
        Some(PositionAtCursor {
            span: block.map.starts[start_index].span,
            position: get_single_start(block, start_index)?,
            question: None,
            node: None,
        })
    })
}

pub(super) fn find_start_index(block: &CheckedBlock, offset: Offset) -> Option<usize> {
    block.map.starts.iter().position(|start| start.statement.contains_inclusive(offset))
}

/// Returns the position of the `start` statement with index `start_index`, if it has exactly one.
pub(super) fn get_single_start(block: &CheckedBlock, start_index: usize) -> Option<Position> {
    let game = block.model.as_ref()?.game.as_ref()?;
    let [only] = &game.starts.get(start_index)?[..] else { return None };
    Some(Position::new(game.schema.clone(), only.clone()))
}

fn find_position_literal(block: &CheckedBlock, offset: Offset) -> Option<PositionAtCursor> {
    let (index, question) =
        block.questions.iter().find_position(|question| question.span.contains_inclusive(offset))?;
    let literals = question
        .model
        .as_ref()?
        .literals
        .iter()
        .map(|(expr_id, position)| (question.get_expr_span(*expr_id), position));
    let (span, position) =
        literals.filter(|(span, _)| span.contains_inclusive(offset)).min_by_key(|(span, _)| span.len())?;
    Some(PositionAtCursor { span, position: position.clone(), question: Some(index), node: None })
}

/// Handles the name of a graph position, and `start` in an expression.
fn find_named_position(
    file: &OpenFile<'_>,
    block: &CheckedBlock,
    offset: Offset,
) -> Option<PositionAtCursor> {
    let (occurrence, game) = (file.find_occurrence(offset)?, block.model.as_ref()?.game.as_ref()?);
    let (position, node) = if occurrence.referent == Referent::Builtin("start") {
        (get_single_start(block, 0).filter(|_| game.starts.len() == 1)?, None)
    } else {
        let declaration = file
            .get_declaration(occurrence.referent)
            .filter(|declaration| declaration.kind == DeclarationKind::Position)?;
        let node = block.map.nodes.iter().position(|node| node.span == declaration.span)?;
        let state = State { cells: [node as i64].into_iter().collect(), turn: 0 };
        (Position::new(game.schema.clone(), state), Some(node))
    };
    Some(PositionAtCursor { span: occurrence.span, position, question: None, node })
}
