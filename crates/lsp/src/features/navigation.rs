//! Definitions, references and renaming.

use gamespec_analysis::{Access, Cancellable, Snapshot};
use gamespec_diagnostic::Message;
use gamespec_plugin::localized::Localize;
use tower_lsp::jsonrpc::{self, Error, ErrorCode};
use tower_lsp::lsp_types::*;

use super::actions::build_workspace_edit;
use crate::revision::Revision;

pub(crate) fn find_definition(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
) -> Cancellable<Option<GotoDefinitionResponse>> {
    let name = snapshot.find_definition(file.document, file.text.to_offset(position))?;
    Ok(name.map(|name| Location::new(file.uri.clone(), file.text.to_range(name)).into()))
}

pub(crate) fn find_references(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
    context: ReferenceContext,
) -> Cancellable<Vec<Location>> {
    let references = snapshot.find_references(file.document, file.text.to_offset(position))?.into_iter();
    let requested =
        references.filter(|reference| context.include_declaration || reference.access != Access::Declaration);
    Ok(requested
        .map(|reference| Location::new(file.uri.clone(), file.text.to_range(reference.span)))
        .collect())
}

pub(crate) fn find_highlights(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
) -> Cancellable<Vec<DocumentHighlight>> {
    let references = snapshot.find_references(file.document, file.text.to_offset(position))?.into_iter();
    let highlights = references.map(|reference| DocumentHighlight {
        range: file.text.to_range(reference.span),
        kind: Some(match reference.access {
            Access::Declaration => DocumentHighlightKind::TEXT,
            Access::Read => DocumentHighlightKind::READ,
            Access::Write => DocumentHighlightKind::WRITE,
        }),
    });
    Ok(highlights.collect())
}

pub(crate) fn prepare_rename(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
) -> Cancellable<jsonrpc::Result<PrepareRenameResponse>> {
    let name = snapshot.prepare_rename(file.document, file.text.to_offset(position))?;
    Ok(name
        .map(|name| PrepareRenameResponse::Range(file.text.to_range(name)))
        .map_err(|reason| to_request_failed(file, &reason)))
}

pub(crate) fn rename(
    snapshot: &Snapshot,
    file: &Revision,
    position: Position,
    new_name: &str,
) -> Cancellable<jsonrpc::Result<WorkspaceEdit>> {
    let edits = snapshot.rename_symbol(file.document, file.text.to_offset(position), new_name)?;
    Ok(edits
        .map(|edits| build_workspace_edit(file, edits))
        .map_err(|reason| to_request_failed(file, &reason)))
}

fn to_request_failed(file: &Revision, reason: &Message) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: reason.localize(file.locale).into(),
        data: None,
    }
}
