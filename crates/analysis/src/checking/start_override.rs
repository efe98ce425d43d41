//! `--from`: checks a file as if it had another `start` line, so that `start` in a question follows too.

use gamespec_check::{CheckedFile, Location};
use gamespec_diagnostic::{Offset, Span};
use gamespec_model::Value;
use gamespec_plugin::View;
use gamespec_syntax::{Block, Statement, StatementKind, Text};

use super::{check, parse_position, parse_position_with_source, parsed, select_block};
use crate::db::{Db, Source};
use crate::{BlockSelector, RequestError};

/// Checks the file with `from` as the only start of the selected block. A sum, or a position of another game, cannot
/// be a start, and is added as an `ask` instead.
pub(crate) fn check_with_start(db: &dyn Db, source: Source, from: &str) -> Result<CheckedFile, RequestError> {
    let index = select_block(db, source, BlockSelector::Default)?;
    let (value, expression) = parse_position_with_source(db, source, index, from)?;

    // The expression is parsed at the end of the file's text, so that its spans do not overlap the file's.
    let text = source.text(db);
    let expr = gamespec_syntax::parse_expr(&format!("{} {expression}", " ".repeat(text.len())))
        .map_err(|error| RequestError::from_message(error.message))?;

    let mut tree = parsed(db, source).clone();
    let block = &mut tree.blocks[index];
    let is_start = |statement: &Statement| matches!(statement.kind, StatementKind::Start { .. });
    let span = (block.statements.iter().find(|statement| is_start(statement)).map(|start| start.span))
        .or(block.header.as_ref().map(|header| header.span))
        .or(block.statements.first().map(|first| first.span))
        .unwrap_or(block.span);
    let kind = if is_valid_start(block, &value) {
        block.statements.retain(|statement| !is_start(statement));
        StatementKind::Start { position: expr, clauses: Vec::new() }
    } else {
        StatementKind::Ask { title: Some(Text::from_literal(from, span)), question: expr }
    };
    let statement_index = block.statements.partition_point(|statement| statement.span.start() < span.start());
    block.statements.insert(statement_index, Statement { kind, keyword_span: span, span });

    let mut file = check(db, &format!("{text} {expression}"), &tree);
    replace_outside_spans(&mut file, index, Span::up_to(Offset::of(text)), span);
    Ok(file)
}

fn is_valid_start(block: &Block, value: &Value) -> bool {
    matches!(value, Value::Position(position) if block.get_name() == Some(&position.schema().name))
}

/// Returns `view` with `--from` as its default `from`, if that is not a valid start.
pub(crate) fn apply_to_view(db: &dyn Db, source: Source, view: &View) -> View {
    let other = db.get_config().other_start(db).as_ref().and_then(|text| {
        let index = select_block(db, source, BlockSelector::Default).ok()?;
        let value = parse_position(db, source, index, text).ok()?;
        (!is_valid_start(&parsed(db, source).blocks[index], &value)).then_some(value)
    });
    let mut view = view.clone();
    match &mut view {
        View::Table { from, .. }
        | View::Tree { from, .. }
        | View::Branch { from, .. }
        | View::Play { from, .. }
        | View::Explain { from, .. } => *from = from.take().or(other),
        View::Picture => {}
    }
    view
}

/// Relocations every span of `file` that is outside `text` with `replacement`.
fn replace_outside_spans(file: &mut CheckedFile, block: usize, text: Span, replacement: Span) {
    let block = &mut file.blocks[block];
    let locations = block.map.starts.iter_mut().chain(&mut block.map.nodes);
    let spans = (locations.flat_map(|Location { span, statement }| [span, statement]))
        .chain(
            block
                .questions
                .iter_mut()
                .flat_map(|question| question.sites.iter_mut().chain([&mut question.body])),
        )
        .chain(file.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.span))
        .chain(file.index.declarations.iter_mut().map(|declaration| &mut declaration.span));
    spans.filter(|span| !text.contains_range(**span)).for_each(|span| *span = replacement);
    file.index.references.retain(|reference| text.contains_range(reference.span));
}
