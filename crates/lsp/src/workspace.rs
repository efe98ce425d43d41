//! The open documents, and the threads that run requests on them.
//!
//! Handlers start in the order of their messages but interleave at each `.await`. So edits are applied, and a
//! request picks its [`Revision`], without one.

use std::collections::HashMap;
use std::mem::DropGuard;
use std::sync::Arc;

use gamespec_analysis::{Cancellable, Cancelled, Document, Host, Snapshot};
use gamespec_diagnostic::{Locale, Message};
use gamespec_plugin::Solvers;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::{Notify, Semaphore, watch};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, Url, VersionedTextDocumentIdentifier};

use crate::revision::{Revision, SolveProgress};
use crate::settings::Settings;
use crate::text::Text;

/// The documents that are solved at a time. Each thread has a large stack, so their number is bounded.
pub(crate) const MAX_SOLVE_THREADS: usize = 6;
/// The other requests that run at a time.
pub(crate) const MAX_REQUEST_THREADS: usize = 4;

pub(crate) struct Workspace {
    /// An edit holds this lock until all snapshots are dropped, so code that has a snapshot must never take it.
    state: Mutex<State>,
    solve_permits: Arc<Semaphore>,
    request_permits: Arc<Semaphore>,
}

struct State {
    host: Host,
    settings: Settings,
    open: HashMap<String, Arc<Revision>>,
    revision_count: i32,
}

impl Workspace {
    pub(crate) fn new(solvers: Solvers, settings: Settings) -> Self {
        let host = Host::new(solvers, settings.to_analysis_settings());
        Self {
            state: Mutex::new(State { host, settings, open: HashMap::new(), revision_count: 0 }),
            solve_permits: Semaphore::new(MAX_SOLVE_THREADS).into(),
            request_permits: Semaphore::new(MAX_REQUEST_THREADS).into(),
        }
    }

    pub(crate) fn open(&self, uri: Url, version: i32, text: String) -> Arc<Revision> {
        self.close(&uri);
        let mut state = self.state.lock();
        let document = state.host.open(text.clone());
        state.create_revision(uri, version, document, Text::new(text).into())
    }

    pub(crate) fn change(
        &self,
        changed: VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) -> Option<Arc<Revision>> {
        let mut state = self.state.lock();
        let old = state.open.get(&normalize_uri(&changed.uri))?.clone();
        let text = old.text.apply_changes(changes);
        state.host.change(old.document, text.as_str().to_owned());
        Some(state.create_revision(old.uri.clone(), changed.version, old.document, text.into()))
    }

    pub(crate) fn close(&self, uri: &Url) -> Option<Arc<Revision>> {
        let mut state = self.state.lock();
        let closed = state.open.remove(&normalize_uri(uri))?;
        mark_outdated(&closed);
        state.host.close(closed.document);
        Some(closed)
    }

    /// Returns a new revision with the text of `old`, so that it is solved again.
    pub(crate) fn restart_revision(&self, old: &Revision) -> Arc<Revision> {
        self.state.lock().create_revision(old.uri.clone(), old.version, old.document, old.text.clone())
    }

    /// Call it before any document is opened.
    pub(crate) fn set_client_locale(&self, locale: Locale) {
        self.state.lock().settings.client_locale = locale;
    }

    /// Returns whether a setting changed, and an error for each invalid value.
    pub(crate) fn configure(&self, json: &Value) -> (bool, Vec<Message>) {
        let mut state = self.state.lock();
        let before = state.settings;
        let errors = state.settings.update_from_json(json);
        let after = state.settings;
        if after.to_analysis_settings() != before.to_analysis_settings() {
            state.host.configure(after.to_analysis_settings());
        }
        (after != before, errors)
    }

    pub(crate) fn settings(&self) -> Settings {
        self.state.lock().settings
    }

    pub(crate) fn get_revision(&self, uri: &Url) -> Result<Arc<Revision>> {
        let revision = self.state.lock().open.get(&normalize_uri(uri)).cloned();
        revision.ok_or_else(|| Error::invalid_params(format!("{uri} is not open")))
    }

    pub(crate) fn list_revisions(&self) -> Vec<Arc<Revision>> {
        self.state.lock().open.values().cloned().collect()
    }

    /// Runs `action` unless the revision is outdated, and blocks edits meanwhile.
    pub(crate) fn run_if_current(&self, revision: &Revision, action: impl FnOnce()) {
        let _no_edits = self.state.lock();
        if !revision.is_outdated() {
            action();
        }
    }

    /// Cancels the jobs of the revision's document, unless another document needs them.
    pub(crate) fn stop_solving(&self, revision: &Revision) {
        let state = self.state.lock();
        if !revision.is_outdated() {
            state.host.stop_solving(revision.document);
        }
    }

    /// Runs `work` on a blocking thread. Dropping the future cancels it, and a panic fails only this result.
    pub(crate) async fn compute<T: Send + 'static>(
        &self,
        revision: &Arc<Revision>,
        work: impl Fn(Snapshot, &Revision) -> Cancellable<T> + Send + Sync + 'static,
    ) -> Result<T> {
        self.compute_with_permit(&self.request_permits, revision, work).await
    }

    /// Like [`compute`](Self::compute), for `work` that may wait for a long solve. It delays no other request.
    pub(crate) async fn compute_slow<T: Send + 'static>(
        &self,
        revision: &Arc<Revision>,
        work: impl Fn(Snapshot, &Revision) -> Cancellable<T> + Send + Sync + 'static,
    ) -> Result<T> {
        self.compute_with_permit(&self.solve_permits, revision, work).await
    }

    async fn compute_with_permit<T: Send + 'static>(
        &self,
        permits: &Arc<Semaphore>,
        revision: &Arc<Revision>,
        work: impl Fn(Snapshot, &Revision) -> Cancellable<T> + Send + Sync + 'static,
    ) -> Result<T> {
        // The thread shares the permit, since it may outlive this future.
        let shared = Arc::new((work, permits.clone().acquire_owned().await));
        // An edit to another document also cancels the snapshot.
        loop {
            let snapshot = self.take_snapshot(revision)?;
            let token = snapshot.get_cancellation_token();
            let _cancel = DropGuard::new(token, |token| token.cancel());
            let (shared, revision) = (shared.clone(), revision.clone());
            match tokio::task::spawn_blocking(move || shared.0(snapshot, &revision)).await {
                Ok(Ok(result)) => return Ok(result),
                Ok(Err(Cancelled)) => {}
                Err(panic) => {
                    return Err(Error { message: panic.to_string().into(), ..Error::internal_error() });
                }
            }
        }
    }

    fn take_snapshot(&self, revision: &Revision) -> Result<Snapshot> {
        let state = self.state.lock();
        if revision.is_outdated() { Err(Error::content_modified()) } else { Ok(state.host.snapshot()) }
    }
}

impl State {
    fn create_revision(
        &mut self,
        uri: Url,
        version: i32,
        document: Document,
        text: Arc<Text>,
    ) -> Arc<Revision> {
        self.revision_count = self.revision_count.wrapping_add(1);
        let key = normalize_uri(&uri);
        let previous = self.open.remove(&key).inspect(|previous| mark_outdated(previous));
        let revision = Arc::new(Revision {
            id: self.revision_count,
            uri,
            version,
            document,
            text,
            locale: self.settings.get_locale(),
            stop: Notify::new(),
            stopped_text: Mutex::new(previous.and_then(|previous| previous.stopped_text.lock().clone())),
            progress: watch::Sender::new(SolveProgress::INITIAL),
        });
        self.open.insert(key, revision.clone());
        revision
    }
}

fn mark_outdated(revision: &Revision) {
    revision.progress.send_modify(|reached| reached.is_outdated = true);
}

/// Returns the same key for all encodings of one file's URI: `%d0%bf` and `%D0%BF`, `c%3A` and `C:`.
fn normalize_uri(uri: &Url) -> String {
    let canonical = uri.to_file_path().ok().filter(|_| uri.scheme() == "file").map(Url::from_file_path);
    let mut key = canonical.and_then(|uri| uri.ok()).as_ref().unwrap_or(uri).to_string();
    let drive = "file:///".len()..="file:///".len() + 1;
    if let Some(drive) = key.get_mut(drive).filter(|drive| uri.scheme() == "file" && drive.ends_with(':')) {
        drive.make_ascii_lowercase();
    }
    key
}

#[cfg(test)]
mod tests {
    use tower_lsp::jsonrpc::ErrorCode;

    use super::*;

    #[test]
    fn encodings_of_one_uri_share_a_key() {
        let key = |uri| normalize_uri(&Url::parse(uri).unwrap());
        assert_eq!(key("file:///C:/%d0%bf%2Ba%20b.game"), key("file:///c%3A/%D0%BF+a b.game"));
        assert_ne!(key("file:///c:/a.game"), key("file:///c:/A.game"));
        assert_ne!(key("file:///c:/a.game"), key("git:/c:/a.game"));
    }

    #[tokio::test]
    async fn a_panic_fails_only_its_request() {
        let workspace = Workspace::new(Arc::new([]), Settings::new(Locale::English, 1 << 20));
        let revision = workspace.open(Url::parse("untitled:a").unwrap(), 1, "state n".into());
        let failed = workspace.compute::<()>(&revision, |_, _| panic!("a bug")).await;
        assert_eq!(failed.unwrap_err().code, ErrorCode::InternalError);

        let revision = workspace.open(revision.uri.clone(), 2, "state m".into());
        let text = workspace.compute(&revision, |snapshot, at| Ok(snapshot.get_text(at.document).to_owned()));
        assert_eq!(text.await.unwrap(), "state m");
    }
}
