//! The code lenses that open the panel.

use gamespec_analysis::{Cancellable, LensKind, Snapshot};
use gamespec_diagnostic::message;
use gamespec_plugin::localized::Localize;
use serde_json::json;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::client_features::SHOW_PANEL_COMMAND;
use crate::revision::Revision;

/// Clients request lenses after each edit, and serializing a response blocks all other messages.
const MAX_LENSES: usize = 5000;

pub(crate) fn list_code_lenses(snapshot: &Snapshot, file: &Revision) -> Cancellable<Vec<CodeLens>> {
    let lenses = snapshot.list_code_lenses(file.document)?.into_iter().take(MAX_LENSES).map(|lens| {
        let title = match lens.kind {
            LensKind::Table => message!("lens-table"),
            LensKind::Tree => message!("lens-tree"),
            LensKind::Play => message!("lens-play"),
            LensKind::Picture => message!("lens-picture"),
        };
        let range = file.text.to_range(lens.span);
        let argument = json!({ "uri": file.uri, "position": range.start, "tab": get_tab_id(lens.kind) });
        let command =
            Command::new(title.localize(file.locale), SHOW_PANEL_COMMAND.into(), Some(vec![argument]));
        CodeLens { range, command: Some(command), data: None }
    });
    Ok(lenses.collect())
}

/// Returns the protocol's identifier of the panel tab that a lens of this `kind` opens.
fn get_tab_id(kind: LensKind) -> &'static str {
    match kind {
        LensKind::Table => "Table",
        LensKind::Tree => "Tree",
        LensKind::Play => "Play",
        LensKind::Picture => "Picture",
    }
}
