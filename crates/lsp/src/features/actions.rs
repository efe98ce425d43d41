//! Code actions.

use gamespec_analysis::{Cancellable, Snapshot, Stage};
use gamespec_diagnostic::Edit;
use gamespec_plugin::localized::Localize;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::Error;
use tower_lsp::lsp_types::*;

use super::diagnostics::convert_diagnostic;
use crate::client_features::ClientFeatures;
use crate::revision::Revision;

/// The server-side command that stands for a code action in a client without code action literals.
pub(super) const APPLY_EDIT_COMMAND: &str = "gamespec.applyEdit";

/// The only argument of `APPLY_EDIT_COMMAND`.
#[derive(Serialize, Deserialize)]
pub(crate) struct ApplyEditArguments {
    pub(crate) uri: Url,
    /// The version of the document for which `edit` was computed.
    pub(crate) version: i32,
    pub(crate) edit: WorkspaceEdit,
}

impl TryFrom<ExecuteCommandParams> for ApplyEditArguments {
    type Error = Error;

    fn try_from(params: ExecuteCommandParams) -> Result<Self, Error> {
        match (params.command.as_str(), &params.arguments[..]) {
            (APPLY_EDIT_COMMAND, [argument]) => {
                Self::deserialize(argument).map_err(|error| Error::invalid_params(error.to_string()))
            }
            _ => Err(Error::invalid_params(format!("expected {APPLY_EDIT_COMMAND} with one argument"))),
        }
    }
}

pub(super) fn build_workspace_edit(file: &Revision, edits: Vec<Edit>) -> WorkspaceEdit {
    WorkspaceEdit::new([(file.uri.clone(), file.text.to_text_edits(edits))].into())
}

pub(crate) fn list_code_actions(
    snapshot: &Snapshot,
    file: &Revision,
    params: &CodeActionParams,
    stage: Stage,
    client: ClientFeatures,
) -> Cancellable<CodeActionResponse> {
    let is_requested = |kind: &CodeActionKind| {
        let prefixes = params.context.only.as_ref();
        prefixes
            .is_none_or(|prefixes| prefixes.iter().any(|prefix| kind.as_str().starts_with(prefix.as_str())))
    };
    let actions = snapshot.list_code_actions(file.document, file.text.to_span(params.range), stage)?;
    let actions = actions.into_iter().filter_map(|action| {
        let kind =
            if action.fixes.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE };
        let kind = Some(kind).filter(is_requested)?;
        let (title, edit) = (action.title.localize(file.locale), build_workspace_edit(file, action.edits));
        if !client.code_action_literals {
            let argument = json!(ApplyEditArguments { uri: file.uri.clone(), version: file.version, edit });
            return Some(Command::new(title, APPLY_EDIT_COMMAND.into(), Some(vec![argument])).into());
        }
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            kind: Some(kind),
            title,
            diagnostics: action.fixes.map(|diagnostic| vec![convert_diagnostic(file, &diagnostic)]),
            edit: Some(edit),
            is_preferred: Some(action.is_preferred),
            ..CodeAction::default()
        }))
    });
    Ok(actions.collect())
}
