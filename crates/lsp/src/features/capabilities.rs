//! The capabilities that the server announces.

use tower_lsp::lsp_types::*;

use super::actions::APPLY_EDIT_COMMAND;
use super::structure::build_legend;
use crate::client_features::ClientFeatures;

pub(crate) fn build_capabilities(client: ClientFeatures) -> ServerCapabilities {
    let semantic_tokens = SemanticTokensOptions {
        legend: build_legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let rename_provider = if client.prepare_rename {
        OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })
    } else {
        OneOf::Left(true)
    };
    let sends_actions_as_commands = client.apply_edit && !client.code_action_literals;
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        // VS Code delays full synchronization by 200 ms, but sends incremental changes immediately.
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions::default()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(vec!["(".into(), ",".into()]),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(rename_provider),
        document_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(semantic_tokens.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: (client.code_action_literals || client.apply_edit).then(|| true.into()),
        execute_command_provider: sends_actions_as_commands.then(|| ExecuteCommandOptions {
            commands: vec![APPLY_EDIT_COMMAND.into()],
            ..Default::default()
        }),
        code_lens_provider: client.show_panel_command.then_some(CodeLensOptions { resolve_provider: None }),
        ..Default::default()
    }
}
