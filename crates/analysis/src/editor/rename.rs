//! Renaming. The edited text is validated by the checker, so this module has no scope rules of its own.

use gamespec_check::{Declaration, DeclarationKind, Referent};
use gamespec_diagnostic::{Edit, Message, Offset, Severity, Span, message};
use gamespec_syntax::{ExprKind, RESERVED_WORDS, TokenKind};
use rustc_hash::FxHashMap;

use super::OpenFile;
use super::occurrences::Occurrence;
use super::token_slice::TokenSlice;
use crate::checking::EditedDocument;

pub(crate) fn prepare_rename(file: &OpenFile<'_>, offset: Offset) -> Result<Span, Message> {
    find_rename_target(file, offset).map(|(occurrence, _)| occurrence.span)
}

pub(crate) fn rename(file: &OpenFile<'_>, offset: Offset, new_name: &str) -> Result<Vec<Edit>, Message> {
    let (selected, declaration) = find_rename_target(file, offset)?;
    let name = validate_name(new_name.trim())?;
    let matching =
        file.get_occurrences().iter().filter(|occurrence| occurrence.referent == selected.referent);
    let edits: Vec<_> =
        matching.map(|occurrence| Edit { span: occurrence.span, text: name.clone() }).collect();
    if preserves_resolution(file, &EditedDocument::new(file.db, file.text, &edits)) {
        return Ok(edits);
    }
    let conflicts = file
        .get_checked_file()
        .index
        .declarations
        .iter()
        .filter(|other| *other.name == name && !other.span.is_empty());
    Err(match conflicts.min_by_key(|other| (other.block != declaration.block, other.scope.is_some())) {
        Some(conflict) => {
            message!("rename-duplicate", name, line = file.get_lines().find_line(conflict.span.start()) + 1)
        }
        None => message!("rename-shadowing", name, old_name = declaration.name),
    })
}

fn find_rename_target<'db>(
    file: &OpenFile<'db>,
    offset: Offset,
) -> Result<(Occurrence, &'db Declaration), Message> {
    let occurrence = file.find_occurrence(offset).ok_or_else(|| message!("rename-no-name"))?;
    let name = &file.text[occurrence.span];
    let declaration =
        file.get_declaration(occurrence.referent).ok_or_else(|| message!("rename-builtin", name))?;
    if declaration.span.is_empty() {
        return Err(match declaration.kind {
            DeclarationKind::Player => message!("rename-implicit-player", name),
            DeclarationKind::Block => message!("rename-implicit-block", name),
            _ => message!("rename-implicit", name),
        });
    }
    if file.find_token(occurrence.span.start()).is_none_or(|token| token.kind != TokenKind::Name) {
        return Err(message!("rename-numbered-position"));
    }
    Ok((occurrence, declaration))
}

fn validate_name(text: &str) -> Result<String, Message> {
    if RESERVED_WORDS.contains(&text) {
        return Err(message!("rename-reserved-word", name = text));
    }
    match gamespec_syntax::parse_expr(text).map(|expr| expr.kind) {
        Ok(ExprKind::Name(name)) if gamespec_syntax::tokenize(text).len() == 1 => Ok(name),
        _ => Err(message!("rename-invalid-name", name = text)),
    }
}

/// Returns whether `edited` has no new error, and each name in it resolves as it did in `file`.
fn preserves_resolution(file: &OpenFile<'_>, edited: &EditedDocument) -> bool {
    let count_errors = |tree: &gamespec_syntax::File, checked: &gamespec_check::CheckedFile| {
        tree.diagnostics
            .iter()
            .chain(&checked.diagnostics)
            .filter(|diagnostic| diagnostic.severity == Severity::Error)
            .count()
    };
    let tokens = gamespec_syntax::tokenize(&edited.text);
    let edited_tokens = TokenSlice::new(&edited.text, &tokens);
    let after = super::occurrences::collect_occurrences(
        edited_tokens,
        &edited.tree,
        &edited.checked,
        &file.db.get_services().descriptions,
    );
    let after = map_tokens_to_referents(&after, edited_tokens);
    // A previously unresolved name may now resolve, which is not a conflict.
    count_errors(&edited.tree, &edited.checked) <= count_errors(file.tree, file.get_checked_file())
        && map_tokens_to_referents(file.get_occurrences(), file.get_tokens())
            .iter()
            .all(|(token, referent)| after.get(token) == Some(referent))
}

/// Maps the token index of each occurrence to the token index of its declaration, or to its referent if the text
/// has no declaration.
fn map_tokens_to_referents(
    occurrences: &[Occurrence],
    tokens: TokenSlice<'_>,
) -> FxHashMap<usize, Result<usize, Referent>> {
    let find_token_index = |occurrence: &Occurrence| {
        tokens.tokens.partition_point(|token| token.span.start() < occurrence.span.start())
    };
    let declarations = occurrences.iter().filter(|occurrence| occurrence.is_declaration);
    let declared: FxHashMap<_, _> =
        declarations.map(|occurrence| (occurrence.referent, find_token_index(occurrence))).collect();
    occurrences
        .iter()
        .map(|occurrence| {
            (
                find_token_index(occurrence),
                declared.get(&occurrence.referent).copied().ok_or(occurrence.referent),
            )
        })
        .collect()
}
