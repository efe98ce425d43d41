//! The progress line that a terminal shows during a long solve.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gamespec_analysis::{Progress, Snapshot};
use gamespec_diagnostic::message;
use indicatif::ProgressBar;

use crate::output::format_for_terminal;

/// A query that finishes within this time shows no progress line.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

/// Clears its line when dropped.
#[derive(Default)]
pub(crate) struct ProgressIndicator(Arc<OnceLock<ProgressBar>>);

impl ProgressIndicator {
    pub(crate) fn attach_to_snapshot(&self, snapshot: Snapshot) -> Snapshot {
        if !io::stderr().is_terminal() {
            return snapshot;
        }
        let (bar, start_time) = (self.0.clone(), Instant::now());
        snapshot.with_progress(move |Progress { block, position_count }| {
            let elapsed = start_time.elapsed();
            if elapsed >= PROGRESS_DELAY {
                let bar = bar.get_or_init(ProgressBar::new_spinner);
                let line = message!("progress", block, count = position_count, seconds = elapsed.as_secs());
                bar.set_message(format_for_terminal(&line));
                bar.set_position(position_count);
            }
        })
    }
}

impl Drop for ProgressIndicator {
    fn drop(&mut self) {
        if let Some(bar) = self.0.get() {
            bar.finish_and_clear();
        }
    }
}
