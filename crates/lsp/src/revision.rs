//! One version of one document, and how far it has been solved.

use std::sync::Arc;
use std::time::Duration;

use gamespec_analysis::{Document, Stage};
use gamespec_diagnostic::Locale;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};
use tower_lsp::lsp_types::Url;

use crate::text::Text;

/// How long a request waits for the first results for a new text. Clients show the previous results meanwhile.
const FIRST_RESULTS_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct Revision {
    /// Unique within this process.
    pub(crate) id: i32,
    /// As the client sent it, without normalization.
    pub(crate) uri: Url,
    pub(crate) version: i32,
    pub(crate) document: Document,
    pub(crate) text: Arc<Text>,
    pub(crate) locale: Locale,
    /// Notified by [`Revision::request_stop`].
    pub(crate) stop: Notify,
    /// The text at the user's last request to stop. The next revision inherits it; `gamespec/solve` clears it.
    pub(crate) stopped_text: Mutex<Option<Arc<Text>>>,
    pub(crate) progress: watch::Sender<SolveProgress>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum State {
    /// The only state that another follows.
    Solving,
    Solved,
    OverLimit,
    Incomplete,
    Errors,
    Stopped,
    Failed,
}

#[derive(Clone, Copy)]
pub(crate) struct SolveProgress {
    /// A request at this stage does not wait for a solver.
    pub(crate) stage: Stage,
    pub(crate) state: State,
    pub(crate) is_outdated: bool,
}

impl SolveProgress {
    pub(crate) const INITIAL: Self = Self { stage: Stage::Static, state: State::Solving, is_outdated: false };

    fn is_final(&self) -> bool {
        self.state != State::Solving || self.is_outdated
    }
}

impl Revision {
    pub(crate) fn is_outdated(&self) -> bool {
        self.progress.borrow().is_outdated
    }

    pub(crate) fn get_state(&self) -> State {
        self.progress.borrow().state
    }

    /// Has no effect unless the state is `Solving`.
    pub(crate) fn request_stop(&self) {
        if self.get_state() == State::Solving {
            *self.stopped_text.lock() = Some(self.text.clone());
            self.stop.notify_one();
        }
    }

    /// Returns the first stage that has solver results, or `Stage::Static` after `FIRST_RESULTS_TIMEOUT`.
    pub(crate) async fn wait_for_first_results(&self) -> Stage {
        let first_results = self.wait_until(|progress| progress.stage != Stage::Static);
        tokio::time::timeout(FIRST_RESULTS_TIMEOUT, first_results).await.unwrap_or(Stage::Static)
    }

    pub(crate) async fn wait_for_final_stage(&self) -> Stage {
        self.wait_until(|_| false).await
    }

    /// Returns the stage at which `predicate` holds or the progress is final.
    async fn wait_until(&self, predicate: impl Fn(&SolveProgress) -> bool) -> Stage {
        let mut receiver = self.progress.subscribe();
        let progress = receiver.wait_for(|progress| progress.is_final() || predicate(progress)).await;
        progress.map_or(Stage::Static, |progress| progress.stage)
    }
}
