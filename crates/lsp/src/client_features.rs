//! The client capabilities on which the server's messages depend.

use serde_json::{Value, json};
use tower_lsp::lsp_types::ClientCapabilities;

/// The client-side command that code lenses invoke.
pub(crate) const SHOW_PANEL_COMMAND: &str = "gamespec.showPanelAt";

/// Each field is true only if the client has declared the capability.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClientFeatures {
    pub(crate) apply_edit: bool,
    pub(crate) code_action_literals: bool,
    pub(crate) hierarchical_symbols: bool,
    pub(crate) hint_refresh: bool,
    pub(crate) label_offsets: bool,
    pub(crate) lens_refresh: bool,
    pub(crate) markdown_in_completions: bool,
    /// Also applies to the tooltips of inlay hints, which have no capability of their own.
    pub(crate) markdown_in_hovers: bool,
    pub(crate) markdown_in_signatures: bool,
    pub(crate) prepare_rename: bool,
    pub(crate) progress: bool,
    pub(crate) show_panel_command: bool,
    pub(crate) snippets: bool,
}

impl From<&ClientCapabilities> for ClientFeatures {
    fn from(capabilities: &ClientCapabilities) -> Self {
        let json = json!(capabilities);
        let get_value = |pointer| json.pointer(pointer).unwrap_or(&Value::Null);
        let is_true = |pointer| *get_value(pointer) == true;
        // A list of formats is in the order of the client's preference.
        let prefers_markdown = |pointer| get_value(pointer)[0] == "markdown";
        let commands = get_value("/experimental/commands/commands").as_array();
        Self {
            apply_edit: is_true("/workspace/applyEdit"),
            code_action_literals: get_value("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            hierarchical_symbols: is_true("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            hint_refresh: is_true("/workspace/inlayHint/refreshSupport"),
            label_offsets: is_true(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            lens_refresh: is_true("/workspace/codeLens/refreshSupport"),
            markdown_in_completions: prefers_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            markdown_in_hovers: prefers_markdown("/textDocument/hover/contentFormat"),
            markdown_in_signatures: prefers_markdown(
                "/textDocument/signatureHelp/signatureInformation/documentationFormat",
            ),
            prepare_rename: is_true("/textDocument/rename/prepareSupport"),
            progress: is_true("/window/workDoneProgress"),
            show_panel_command: commands.is_some_and(|names| names.contains(&SHOW_PANEL_COMMAND.into())),
            snippets: is_true("/textDocument/completion/completionItem/snippetSupport"),
        }
    }
}
