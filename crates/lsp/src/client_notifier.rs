//! Notifications and requests that the server initiates.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gamespec_diagnostic::{Locale, message};
use gamespec_plugin::localized::Localize;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::{Notification, Progress, PublishDiagnostics};
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use crate::client_features::ClientFeatures;
use crate::revision::{Revision, State};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// The `gamespec/status` notification. It is sent whenever the results for a document change.
#[derive(Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) uri: Url,
    pub(crate) version: i32,
    pub(crate) state: State,
    pub(crate) positions: Option<u64>,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &'static str = "gamespec/status";
}

enum QueuedNotification {
    Diagnostics(PublishDiagnosticsParams),
    Status(Status),
}

/// tower-lsp panics on the response to a request whose future was dropped. So each request to the client runs in
/// its own task, which is never aborted.
pub(crate) struct ClientNotifier {
    client: Client,
    /// A single queue keeps the notifications in the order of the documents' versions.
    queue: mpsc::UnboundedSender<QueuedNotification>,
    features: OnceLock<ClientFeatures>,
}

impl ClientNotifier {
    pub(crate) fn new(client: Client) -> Self {
        let (queue, mut receiver) = mpsc::unbounded_channel();
        let sender = client.clone();
        tokio::spawn(async move {
            while let Some(notification) = receiver.recv().await {
                match notification {
                    QueuedNotification::Diagnostics(params) => {
                        sender.send_notification::<PublishDiagnostics>(params).await;
                    }
                    QueuedNotification::Status(status) => sender.send_notification::<Status>(status).await,
                }
            }
        });
        Self { client, queue, features: OnceLock::new() }
    }

    pub(crate) fn set_capabilities(&self, capabilities: &ClientCapabilities) {
        self.features.get_or_init(|| capabilities.into());
    }

    pub(crate) fn get_features(&self) -> ClientFeatures {
        self.features.get().copied().unwrap_or_default()
    }

    pub(crate) fn publish_diagnostics(&self, uri: &Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        let params = PublishDiagnosticsParams::new(uri.clone(), diagnostics, version);
        self.queue.send(QueuedNotification::Diagnostics(params)).ok();
    }

    pub(crate) fn publish_status(&self, status: Status) {
        self.queue.send(QueuedNotification::Status(status)).ok();
    }

    pub(crate) async fn show_warning(&self, message: String) {
        self.client.show_message(MessageType::WARNING, message).await;
    }

    pub(crate) fn refresh_hints(&self) {
        if self.get_features().hint_refresh {
            let client = self.client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    pub(crate) fn refresh_lenses(&self) {
        if self.get_features().lens_refresh {
            let client = self.client.clone();
            tokio::spawn(async move { client.code_lens_refresh().await });
        }
    }

    pub(crate) fn apply_edit(&self, edit: WorkspaceEdit) {
        let client = self.client.clone();
        tokio::spawn(async move { client.apply_edit(edit).await });
    }

    /// Reports `position_count` every `PROGRESS_INTERVAL`, with the id of `revision` as the token, until the
    /// result is dropped.
    pub(crate) fn start_progress(&self, revision: &Revision, position_count: Arc<AtomicU64>) -> ProgressBar {
        let (sender, dropped) = oneshot::channel();
        if self.get_features().progress {
            let (client, token) = (self.client.clone(), ProgressToken::Number(revision.id));
            tokio::spawn(report_progress(client, token, revision.locale, position_count, dropped));
        }
        ProgressBar { _sender: sender }
    }
}

pub(crate) struct ProgressBar {
    _sender: oneshot::Sender<()>,
}

async fn report_progress(
    client: Client,
    token: ProgressToken,
    locale: Locale,
    position_count: Arc<AtomicU64>,
    mut dropped: oneshot::Receiver<()>,
) {
    let create_params = WorkDoneProgressCreateParams { token: token.clone() };
    if timeout(PROGRESS_INTERVAL, &mut dropped).await.is_ok()
        || client.send_request::<WorkDoneProgressCreate>(create_params).await.is_err()
    {
        return;
    }
    let send_progress = |progress| {
        let value = ProgressParamsValue::WorkDone(progress);
        client.send_notification::<Progress>(ProgressParams { token: token.clone(), value })
    };
    let format_count = || {
        let count = position_count.load(Relaxed);
        (count > 0).then(|| message!("position-count", count).localize(locale))
    };
    let (title, cancellable) = ("gamespec".to_owned(), Some(true));
    let begin = WorkDoneProgressBegin { title, cancellable, message: format_count(), percentage: None };
    send_progress(WorkDoneProgress::Begin(begin)).await;
    while timeout(PROGRESS_INTERVAL, &mut dropped).await.is_err() {
        let report = WorkDoneProgressReport { cancellable, message: format_count(), percentage: None };
        send_progress(WorkDoneProgress::Report(report)).await;
    }
    send_progress(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
}
