//! Solves one revision, and sends the results of each stage to the client.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gamespec_analysis::{self as analysis, Stage};
use tokio::time::sleep;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Diagnostic;

use crate::client_notifier::{ClientNotifier, Status};
use crate::features;
use crate::revision::{Revision, State};
use crate::workspace::Workspace;

/// A full solve that ends within this time is the only one published, so the results of a small game do not flicker.
const INTERIM_RESULTS_DELAY: Duration = Duration::from_millis(25);

pub(crate) struct Publisher {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) notifier: Arc<ClientNotifier>,
    pub(crate) revision: Arc<Revision>,
}

struct StageResults {
    stage: Stage,
    diagnostics: Vec<Diagnostic>,
    state: State,
    positions: Option<u64>,
}

impl Publisher {
    /// Ends early when the revision is outdated: its work is then cancelled and nothing more is sent.
    pub(crate) async fn run(self) {
        let mut diagnostics = Vec::new();
        let mut changes = self.revision.progress.subscribe();
        let outdated = async { changes.wait_for(|progress| progress.is_outdated).await.is_ok() };
        let error = tokio::select! {
            biased;
            _ = outdated => return,
            result = self.solve(&mut diagnostics) => result.err(),
            () = self.revision.stop.notified() => return self.stop(),
        };
        if let Some(error) = error {
            self.fail(diagnostics, &error);
        }
    }

    /// Stores the static diagnostics in `static_diagnostics`, in case a solver fails.
    async fn solve(&self, static_diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let positions = Arc::<AtomicU64>::default();
        let static_results = self.compute_stage(Stage::Static, Arc::default()).await?;
        static_diagnostics.clone_from(&static_results.diagnostics);
        if static_results.state == State::Errors {
            self.workspace
                .run_if_current(&self.revision, || self.show_diagnostics(static_results.diagnostics.clone()));
        }
        if self.is_stopped().await? {
            let quick = self.compute_stage(Stage::Quick, Arc::default()).await?;
            self.publish(StageResults { state: State::Stopped, ..quick });
            return Ok(());
        }
        let interim = async {
            sleep(INTERIM_RESULTS_DELAY).await;
            let _bar = self.notifier.start_progress(&self.revision, positions.clone());
            self.publish(StageResults { state: State::Solving, ..static_results });
            let quick = self.compute_stage(Stage::Quick, Arc::default()).await?;
            self.publish(StageResults { state: State::Solving, ..quick });
            pending().await
        };
        let full = tokio::select! {
            biased;
            full = self.compute_stage(Stage::Full, positions.clone()) => full,
            failure = interim => failure,
        };
        self.publish(full?);
        Ok(())
    }

    /// Returns whether a full solve of this revision would resume work that the user has stopped.
    async fn is_stopped(&self) -> Result<bool> {
        let Some(stopped_text) = self.revision.stopped_text.lock().clone() else { return Ok(false) };
        let work = move |snapshot: analysis::Snapshot, revision: &Revision| {
            snapshot.shares_unfinished_work(revision.document, stopped_text.as_str())
        };
        self.workspace.compute(&self.revision, work).await
    }

    async fn compute_stage(&self, stage: Stage, position_count: Arc<AtomicU64>) -> Result<StageResults> {
        let work = move |snapshot: analysis::Snapshot, revision: &Revision| {
            let position_count = position_count.clone();
            let snapshot = snapshot
                .with_progress(move |progress| position_count.store(progress.position_count, Relaxed));
            let results = snapshot.results(revision.document, stage)?;
            let counts = results.blocks.iter().filter_map(|block| block.report.as_ref()?.positions);
            Ok(StageResults {
                stage,
                diagnostics: features::convert_diagnostics(revision, results.diagnostics),
                state: match results.status {
                    analysis::Status::Solving => State::Solving,
                    analysis::Status::Solved => State::Solved,
                    analysis::Status::OverLimit => State::OverLimit,
                    analysis::Status::Incomplete => State::Incomplete,
                    analysis::Status::Errors => State::Errors,
                },
                positions: counts.reduce(u64::saturating_add).filter(|_| stage == Stage::Full),
            })
        };
        match stage {
            Stage::Full => self.workspace.compute_slow(&self.revision, work).await,
            Stage::Static | Stage::Quick => self.workspace.compute(&self.revision, work).await,
        }
    }

    fn publish(&self, results: StageResults) {
        self.workspace.run_if_current(&self.revision, || {
            self.revision.progress.send_modify(|progress| progress.stage = results.stage);
            self.show_diagnostics(results.diagnostics);
            self.show_status(results.state, results.positions);
        });
    }

    fn stop(&self) {
        self.workspace.run_if_current(&self.revision, || self.show_status(State::Stopped, None));
        self.workspace.stop_solving(&self.revision);
    }

    fn fail(&self, mut diagnostics: Vec<Diagnostic>, error: &Error) {
        diagnostics.push(features::build_failure_diagnostic(&self.revision, &error.message));
        self.publish(StageResults {
            stage: Stage::Static,
            diagnostics,
            state: State::Failed,
            positions: None,
        });
    }

    fn show_diagnostics(&self, diagnostics: Vec<Diagnostic>) {
        self.notifier.publish_diagnostics(&self.revision.uri, Some(self.revision.version), diagnostics);
    }

    fn show_status(&self, state: State, positions: Option<u64>) {
        let Revision { uri, version, progress, .. } = &*self.revision;
        progress.send_modify(|progress| progress.state = state);
        self.notifier.publish_status(Status { uri: uri.clone(), version: *version, state, positions });
        self.notifier.refresh_hints();
    }
}
