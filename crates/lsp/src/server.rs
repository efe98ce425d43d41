//! Routes each message of the protocol.

use std::sync::Arc;

use gamespec_analysis::{Cancellable, Snapshot, Stage};
use gamespec_diagnostic::Locale;
use gamespec_plugin::Solvers;
use gamespec_plugin::localized::Localize;
use serde::Deserialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use crate::client_notifier::ClientNotifier;
use crate::publisher::Publisher;
use crate::revision::Revision;
use crate::settings::Settings;
use crate::workspace::Workspace;
use crate::{features, message_filter, panel};

pub(crate) struct Server {
    workspace: Arc<Workspace>,
    notifier: Arc<ClientNotifier>,
}

pub(crate) fn build_service(solvers: Solvers, settings: Settings) -> (LspService<Server>, ClientSocket) {
    let workspace = Arc::new(Workspace::new(solvers, settings));
    LspService::build(|client| Server { workspace, notifier: Arc::new(ClientNotifier::new(client)) })
        .custom_method(message_filter::MALFORMED, Server::reject_malformed)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .custom_method("gamespec/stop", Server::stop)
        .custom_method("gamespec/solve", Server::solve)
        .custom_method("gamespec/locate", Server::locate)
        .custom_method("gamespec/view", Server::view)
        .finish()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentRequest<T> {
    text_document: TextDocumentIdentifier,
    #[serde(flatten)]
    request: T,
}

impl Server {
    fn publish(&self, revision: Arc<Revision>) {
        let (workspace, notifier) = (self.workspace.clone(), self.notifier.clone());
        tokio::spawn(Publisher { workspace, notifier, revision }.run());
    }

    async fn configure(&self, json: &Value) {
        let (has_changed, errors) = self.workspace.configure(json);
        let revisions = self.workspace.list_revisions();
        if has_changed && !revisions.is_empty() {
            revisions.iter().for_each(|revision| self.publish(self.workspace.restart_revision(revision)));
            self.notifier.refresh_lenses();
        }
        for error in errors.localize(self.workspace.settings().get_locale()) {
            self.notifier.show_warning(error).await;
        }
    }

    /// Runs `work` on the current revision of `document`, without waiting for solver results.
    async fn run_static_request<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        work: impl Fn(&Snapshot, &Revision) -> Cancellable<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let revision = self.workspace.get_revision(&document.uri)?;
        self.workspace.compute(&revision, move |snapshot, file| work(&snapshot, file)).await
    }

    /// Runs `work` with the stage that `Revision::wait_for_first_results` returns.
    async fn run_staged_request<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        work: impl Fn(&Snapshot, &Revision, Stage) -> Cancellable<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let revision = self.workspace.get_revision(&document.uri)?;
        let stage = revision.wait_for_first_results().await;
        self.workspace.compute(&revision, move |snapshot, file| work(&snapshot, file, stage)).await
    }

    async fn reject_malformed(&self, error: Error) -> Result<()> {
        Err(error)
    }

    async fn cancel_progress(&self, cancel: WorkDoneProgressCancelParams) {
        let revisions = self.workspace.list_revisions();
        if let Some(revision) =
            revisions.iter().find(|revision| ProgressToken::Number(revision.id) == cancel.token)
        {
            revision.request_stop();
        }
    }

    async fn stop(&self, params: DocumentRequest<()>) -> Result<()> {
        self.workspace.get_revision(&params.text_document.uri)?.request_stop();
        Ok(())
    }

    async fn solve(&self, params: DocumentRequest<()>) -> Result<()> {
        let revision = self.workspace.get_revision(&params.text_document.uri)?;
        *revision.stopped_text.lock() = None;
        self.publish(self.workspace.restart_revision(&revision));
        Ok(())
    }

    async fn locate(&self, at: TextDocumentPositionParams) -> Result<Option<panel::Location>> {
        self.run_static_request(&at.text_document, move |snapshot, file| {
            panel::locate(snapshot, file, at.position)
        })
        .await
    }

    async fn view(&self, about: DocumentRequest<panel::Request>) -> Result<panel::Reply> {
        let DocumentRequest { text_document, request } = about;
        self.run_static_request(&text_document, move |snapshot, file| {
            panel::build_reply(snapshot, file, &request)
        })
        .await
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.notifier.set_capabilities(&params.capabilities);
        if let Some(tag) = &params.locale {
            self.workspace.set_client_locale(Locale::from_tag(tag).unwrap_or_default());
        }
        self.configure(&params.initialization_options.unwrap_or_default()).await;
        let info = ServerInfo { name: "gamespec".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        let capabilities = features::build_capabilities(self.notifier.get_features());
        Ok(InitializeResult { capabilities, server_info: Some(info) })
    }

    /// Closes all documents, which cancels their solves.
    async fn shutdown(&self) -> Result<()> {
        for revision in self.workspace.list_revisions() {
            self.workspace.close(&revision.uri);
        }
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configure(&params.settings).await;
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.publish(self.workspace.open(uri, version, text));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(revision) = self.workspace.change(params.text_document, params.content_changes) {
            self.publish(revision);
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        if let Some(closed) = self.workspace.close(&params.text_document.uri) {
            self.notifier.publish_diagnostics(&closed.uri, None, Vec::new());
        }
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let InlayHintParams { text_document, range, .. } = params;
        let revision = self.workspace.get_revision(&text_document.uri)?;
        if !self.workspace.settings().shows_hints {
            return Ok(Some(Vec::new()));
        }
        // A client without refresh support would never replace provisional hints.
        let client = self.notifier.get_features();
        let stage = match client.hint_refresh {
            true => revision.wait_for_first_results().await,
            false => revision.wait_for_final_stage().await,
        };
        let hints = move |snapshot, file: &Revision| {
            features::list_inlay_hints(&snapshot, file, range, stage, client)
        };
        self.workspace.compute(&revision, hints).await.map(Some)
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let client = self.notifier.get_features();
        self.run_staged_request(&text_document, move |snapshot, file, stage| {
            features::compute_hover(snapshot, file, position, stage, client)
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (document, client) = (params.text_document.clone(), self.notifier.get_features());
        self.run_staged_request(&document, move |snapshot, file, stage| {
            features::list_code_actions(snapshot, file, &params, stage, client)
        })
        .await
        .map(Some)
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let features::ApplyEditArguments { uri, version, edit } = params.try_into()?;
        if self.workspace.get_revision(&uri)?.version != version {
            return Err(Error::content_modified());
        }
        self.notifier.apply_edit(edit);
        Ok(None)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        if !self.notifier.get_features().show_panel_command {
            return Ok(None);
        }
        self.run_static_request(&params.text_document, features::list_code_lenses).await.map(Some)
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let client = self.notifier.get_features();
        self.run_static_request(&text_document, move |snapshot, file| {
            features::list_completions(snapshot, file, position, client)
        })
        .await
        .map(Some)
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let client = self.notifier.get_features();
        self.run_static_request(&text_document, move |snapshot, file| {
            features::compute_signature_help(snapshot, file, position, client)
        })
        .await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.run_static_request(&text_document, move |snapshot, file| {
            features::find_definition(snapshot, file, position)
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let context = params.context;
        self.run_static_request(&text_document, move |snapshot, file| {
            features::find_references(snapshot, file, position, context)
        })
        .await
        .map(Some)
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.run_static_request(&text_document, move |snapshot, file| {
            features::find_highlights(snapshot, file, position)
        })
        .await
        .map(Some)
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let TextDocumentPositionParams { text_document, position } = params;
        self.run_static_request(&text_document, move |snapshot, file| {
            features::prepare_rename(snapshot, file, position)
        })
        .await?
        .map(Some)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let name = params.new_name;
        self.run_static_request(&text_document, move |snapshot, file| {
            features::rename(snapshot, file, position, &name)
        })
        .await?
        .map(Some)
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let client = self.notifier.get_features();
        self.run_static_request(&params.text_document, move |snapshot, file| {
            features::build_outline(snapshot, file, client)
        })
        .await
        .map(Some)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.run_static_request(&params.text_document, features::list_folds).await.map(Some)
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.run_static_request(&params.text_document, features::list_semantic_tokens).await.map(Some)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.run_static_request(&params.text_document, features::format_document).await.map(Some)
    }
}
