//! The queries that need no solver. Nearly every edit moves spans, so their results are not compared.

mod printed_position;
pub(crate) mod start_override;

use gamespec_check::{CheckedFile, Input};
use gamespec_diagnostic::{Diagnostic, Edit, Message, Offset, message};
use gamespec_model::Value;
use gamespec_syntax::File;

use crate::db::{Db, Source};
use crate::{BlockSelector, RequestError};

#[salsa::tracked(no_eq)]
pub(crate) fn parsed(db: &dyn Db, source: Source) -> File {
    parse(db, source.text(db))
}

fn parse(db: &dyn Db, text: &str) -> File {
    gamespec_syntax::parse_polling(text, &db.get_services().vocabulary, &|| db.poll())
}

#[salsa::tracked(no_eq)]
pub(crate) fn checked(db: &dyn Db, source: Source) -> CheckedFile {
    let from = db.get_config().other_start(db).as_deref();
    from.and_then(|from| start_override::check_with_start(db, source, from).ok())
        .unwrap_or_else(|| check(db, source.text(db), parsed(db, source)))
}

pub(crate) fn check(db: &dyn Db, text: &str, tree: &File) -> CheckedFile {
    with_input(db, text, tree, gamespec_check::check_file)
}

fn with_input<T>(db: &dyn Db, text: &str, tree: &File, work: impl FnOnce(Input<'_>) -> T) -> T {
    let (descriptions, overrides) = (&db.get_services().descriptions, db.get_config().overrides(db));
    work(Input { text, tree, descriptions, overrides, poll: &|| db.poll() })
}

pub(crate) fn list_static_diagnostics(db: &dyn Db, source: Source) -> Vec<Diagnostic> {
    let both = [&parsed(db, source).diagnostics, &checked(db, source).diagnostics];
    itertools::kmerge_by(both, |a: &&Diagnostic, b: &&Diagnostic| a.span.start() < b.span.start())
        .cloned()
        .collect()
}

/// The index of the last block that begins at or before the offset, or else 0.
pub(crate) fn find_block_index(tree: &File, at: Offset) -> usize {
    tree.blocks.partition_point(|block| block.span.start() <= at).saturating_sub(1)
}

/// The index of the block that `--game` names.
pub(crate) fn find_selected_block(db: &dyn Db, source: Source) -> Option<usize> {
    db.get_config().game(db).as_ref().and_then(|_| select_block(db, source, BlockSelector::Default).ok())
}

/// The index of the block that is meant.
pub(crate) fn select_block(
    db: &dyn Db,
    source: Source,
    target: BlockSelector<'_>,
) -> Result<usize, RequestError> {
    let tree = parsed(db, source);
    if tree.blocks.is_empty() {
        return Err(RequestError::from_message(message!("no-game")));
    }
    let name = match (target, db.get_config().game(db)) {
        (BlockSelector::At(at), _) => return Ok(find_block_index(tree, at)),
        (BlockSelector::Default, None) => return Ok(0),
        (BlockSelector::Default, Some(name)) => name,
        (BlockSelector::Named(name), _) => name,
    };
    tree.blocks.iter().position(|block| block.get_name() == Some(name)).ok_or_else(|| {
        const MAX_LISTED_BLOCKS: usize = 20;
        let names = tree.blocks.iter().filter_map(|block| block.get_name()).take(MAX_LISTED_BLOCKS);
        let ellipsis = (tree.blocks.len() > MAX_LISTED_BLOCKS).then(|| message!("more-blocks"));
        let names = Message::join_with_and(names.map(|name| format!("`{name}`").into()).chain(ellipsis));
        RequestError::Request {
            message: message!("unknown-block", name),
            help: vec![message!("available-blocks", names)],
        }
    })
}

pub(crate) fn parse_position(
    db: &dyn Db,
    source: Source,
    block: usize,
    text: &str,
) -> Result<Value, RequestError> {
    parse_position_with_source(db, source, block, text).map(|(value, _)| value)
}

/// Returns the position or the sum `text` of the block with index `block`, and `text` as an expression of the language.
/// `text` is such an expression, or a position as it is printed.
fn parse_position_with_source(
    db: &dyn Db,
    source: Source,
    block: usize,
    text: &str,
) -> Result<(Value, String), RequestError> {
    let (file_text, tree) = (source.text(db), parsed(db, source));
    let make_error = |reason: Message, help| RequestError::Request {
        message: message!("invalid-position", text, reason),
        help,
    };
    let evaluate = |expression: String| match with_input(db, file_text, tree, |input| {
        gamespec_check::check_position(input, block, &expression)
    }) {
        Ok(value) => Ok((value, expression)),
        Err(error) => Err(make_error(error.message, error.help)),
    };
    evaluate(text.to_owned()).or_else(|error| {
        // The query `checked` calls this function for `--from`, so the schema cannot come from that query.
        let model = check(db, file_text, tree).blocks.swap_remove(block).model;
        let Some(game) = model.as_ref().and_then(|model| model.game.as_ref()) else { return Err(error) };
        let expression = printed_position::convert_printed_position(text, &game.schema);
        expression.map_err(|reason| make_error(reason, Vec::new()))?.map_or(Err(error), evaluate)
    })
}

/// A document with some edits tried out.
pub(crate) struct EditedDocument {
    pub(crate) text: String,
    pub(crate) tree: File,
    pub(crate) checked: CheckedFile,
}

impl EditedDocument {
    /// The edits come in the order of the text.
    pub(crate) fn new(db: &dyn Db, original: &str, edits: &[Edit]) -> Self {
        let (mut text, mut copied) = (String::new(), 0);
        for edit in edits {
            text.extend([&original[copied..edit.span.start().into()], &edit.text]);
            copied = edit.span.end().into();
        }
        text.push_str(&original[copied..]);
        let tree = parse(db, &text);
        Self { checked: check(db, &text, &tree), text, tree }
    }
}
