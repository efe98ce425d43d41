//! Long solves, simulated by jobs that run until the test sets a flag.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread::{JoinHandle, sleep};
use std::time::{Duration, Instant};

use gamespec_analysis::{Cancellable, Cancelled, FileResults, Stage, Status};
use gamespec_diagnostic::Code;
use gamespec_model::Anchor;
use gamespec_plugin::{CancellationToken, Finding, Hint, Note, Report};

use crate::fixture::{Fixture, STONES, spawn};
use crate::mock::{self, EmptyTable};

const POLL_INTERVAL: Duration = Duration::from_millis(1);
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

struct LongSolve {
    file: Fixture,
    may_finish: Arc<AtomicBool>,
    run_count: Arc<AtomicU64>,
}

impl LongSolve {
    fn new(marked: &str) -> Self {
        let (may_finish, run_count) = (Arc::<AtomicBool>::default(), Arc::<AtomicU64>::default());
        let shared = (may_finish.clone(), run_count.clone());
        let host = mock::create_host(move |context| {
            let (game, (may_finish, run_count)) = (context.block.game.as_ref().unwrap(), shared.clone());
            let is_capped = context.budget.cap.is_some();
            let key = (game.rules.clone(), context.budget, is_capped.then(|| game.starts.clone()));
            context.stored(game.rules.compute_fingerprint(), key, move |job| {
                run_count.fetch_add(u64::from(!is_capped), SeqCst);
                // The idle timeout applies only in `poll`, so it cannot end this loop.
                while !is_capped && !may_finish.load(SeqCst) && !job.get_cancellation_token().is_cancelled() {
                    job.report_progress(42);
                    sleep(POLL_INTERVAL);
                }
                job.poll();
                EmptyTable
            });
            let note =
                Note { text: if is_capped { "cut short" } else { "solved" }.into(), details: Vec::new() };
            let warning = Finding::new(Code::UnanalysedPosition, Anchor::Start(0), "the limit was reached");
            Report {
                complete: !is_capped,
                hints: vec![Hint { anchor: Anchor::Header, note, offers: Vec::new() }],
                findings: is_capped.then_some(warning).into_iter().collect(),
                ..Report::default()
            }
        });
        Self { file: Fixture::with_host(host, marked), may_finish, run_count }
    }

    /// Returns once the request is waiting for the job.
    fn start_request(&self) -> (JoinHandle<Cancellable<FileResults>>, CancellationToken) {
        let (sender, reports) = mpsc::channel();
        let snapshot = self.file.snapshot().with_progress(move |progress| {
            let _ = sender.send((progress.block.to_owned(), progress.position_count));
        });
        let (token, document) = (snapshot.get_cancellation_token(), self.file.document);
        let request = spawn(move || snapshot.results(document, Stage::Full));
        assert!(reports.iter().any(|report| report == ("main".to_owned(), 42)));
        (request, token)
    }

    fn list_hints(&self, stage: Stage) -> Vec<String> {
        let hints = self
            .file
            .snapshot()
            .list_inlay_hints(self.file.document, self.file.get_full_span(), stage)
            .unwrap();
        hints.into_iter().map(|hint| hint.text.to_string()).collect()
    }

    fn wait_until_no_job_runs(&self) {
        let deadline = Instant::now() + TEST_TIMEOUT;
        while self.file.host.get_job_cache().count_running_jobs() > 0 {
            assert!(Instant::now() < deadline, "a job is still running");
            sleep(POLL_INTERVAL);
        }
    }

    /// Returns a file whose question polls until `may_finish` is set, and starts no job of its own.
    fn with_slow_question() -> Self {
        let (may_finish, run_count) = (Arc::<AtomicBool>::default(), Arc::<AtomicU64>::default());
        let (shared_flag, shared_count) = (may_finish.clone(), run_count.clone());
        let host = mock::create_host(move |context| {
            if &*context.block.name == "main" {
                (0..100).for_each(|_| context.surroundings.poll());
                context.surroundings.find_block("other");
                shared_count.fetch_add(1, SeqCst);
                let token = context.surroundings.get_cancellation_token();
                // The first run is the block's report.
                while shared_count.load(SeqCst) > 1 && !shared_flag.load(SeqCst) && !token.is_cancelled() {
                    context.surroundings.report_progress(42);
                    sleep(POLL_INTERVAL);
                }
                context.surroundings.poll();
            }
            Report { complete: true, ..Report::default() }
        });
        let text = format!("{STONES}ask is_complete()\ngame other\nstate m = 1\ngame third\nstate k = 1\n");
        Self { file: Fixture::with_host(host, &text), may_finish, run_count }
    }
}

#[test]
fn a_slow_question_survives_edits_that_do_not_affect_it() {
    let mut solve = LongSolve::with_slow_question();
    for (old, new) in [("start 7", "start 7  # a"), ("# a", "# a comment"), ("k = 1", "k = 2")] {
        let (request, _) = solve.start_request();
        solve.file.replace(old, new);
        assert_eq!(request.join().unwrap(), Err(Cancelled));
    }
    solve.may_finish.store(true, SeqCst);
    assert_eq!(solve.file.list_answers(Stage::Full), ["true"]);
    assert_eq!(solve.run_count.load(SeqCst), 2);

    solve.file.replace("m = 1", "m = 2");
    solve.file.compute_full_results();
    assert_eq!(solve.run_count.load(SeqCst), 4, "the report and the question read `other`");
}

#[test]
fn removing_a_slow_question_cancels_its_job() {
    let mut solve = LongSolve::with_slow_question();
    let (request, _) = solve.start_request();
    solve.file.replace("ask is_complete()", "");
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.wait_until_no_job_runs();
}

#[test]
fn stopping_a_document_cancels_its_job_once_the_request_ends() {
    let solve = LongSolve::new(STONES);
    let (request, token) = solve.start_request();
    solve.file.host.stop_solving(solve.file.document);
    token.cancel();
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.wait_until_no_job_runs();
}

#[test]
fn typing_a_comment_does_not_restart_the_job() {
    let mut solve = LongSolve::new(STONES);
    for letter in "# a comment".chars() {
        let (request, _) = solve.start_request();
        solve.file.set_text(format!("{}{letter}", solve.file.text));
        assert_eq!(request.join().unwrap(), Err(Cancelled));
    }
    let (request, _) = solve.start_request();
    solve.may_finish.store(true, SeqCst);
    assert_eq!(request.join().unwrap().unwrap().status, Status::Solved);
    assert_eq!(solve.run_count.load(SeqCst), 1);
}

#[test]
fn typing_a_question_does_not_restart_the_job() {
    let mut solve = LongSolve::new(STONES);
    let (request, _) = solve.start_request();
    for letter in "ask (1 + 2)".chars() {
        solve.file.set_text(format!("{}{letter}", solve.file.text));
        // Without a pause, the next edit would cancel the search for obsolete jobs.
        sleep(20 * POLL_INTERVAL);
    }
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.may_finish.store(true, SeqCst);
    assert_eq!(solve.file.list_answers(Stage::Full), ["3"]);
    assert_eq!(solve.run_count.load(SeqCst), 1);
}

#[test]
fn a_quick_job_does_not_end_the_long_one() {
    let mut solve = LongSolve::new(STONES);
    let (request, _) = solve.start_request();
    solve.file.replace("start 7", "start 8");
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.file.compute_results(Stage::Quick);
    solve.may_finish.store(true, SeqCst);
    solve.file.compute_full_results();
    assert_eq!(solve.run_count.load(SeqCst), 1);
}

#[test]
fn editing_a_rule_stops_the_job() {
    let mut solve = LongSolve::new(STONES);
    let (request, _) = solve.start_request();
    solve.file.replace("1..2", "1..3");
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.wait_until_no_job_runs();
}

#[test]
fn a_job_lives_while_any_document_has_its_rules() {
    let mut solve = LongSolve::new(STONES);
    let copy = solve.file.host.open(STONES.into());
    let (request, _) = solve.start_request();
    solve.file.replace("1..2", "1..3");
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.file.document = copy;
    let (request, _) = solve.start_request();
    assert_eq!(solve.run_count.load(SeqCst), 1);
    solve.file.host.close(copy);
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.wait_until_no_job_runs();
}

#[test]
fn a_token_cancels_its_own_request_only() {
    let solve = LongSolve::new(STONES);
    let (request, token) = solve.start_request();
    token.cancel();
    assert_eq!(request.join().unwrap(), Err(Cancelled));
    solve.may_finish.store(true, SeqCst);
    assert_eq!(solve.file.compute_full_results().status, Status::Solved);
}

#[test]
fn other_requests_are_answered_during_a_solve() {
    let solve = LongSolve::new(&format!("{STONES}ask ab§s(-2)\nask )"));
    let (request, token) = solve.start_request();
    let (file, snapshot) = (&solve.file, solve.file.snapshot());
    assert_eq!(file.list_diagnostics(Stage::Static), ["5 syntax"]);
    assert!(!snapshot.list_completions(file.document, file.cursor).unwrap().items.is_empty());
    assert!(snapshot.compute_hover(file.document, file.cursor, Stage::Full).unwrap().is_some());
    let on_field = snapshot.compute_hover(file.document, 6.into(), Stage::Quick).unwrap();
    assert!(on_field.unwrap().lacks_results);
    token.cancel();
    assert_eq!(request.join().unwrap(), Err(Cancelled));
}

#[test]
fn the_quick_stage_hides_its_limit_and_keeps_what_is_solved() {
    let mut solve = LongSolve::new(&format!("{STONES}ask 2 + 2\n"));
    let quick = solve.file.compute_results(Stage::Quick);
    assert_eq!((quick.provisional, quick.status, quick.diagnostics), (true, Status::Solving, Vec::new()));
    assert_eq!(solve.list_hints(Stage::Quick), ["4"]);

    solve.may_finish.store(true, SeqCst);
    let full = solve.file.compute_full_results();
    assert_eq!(solve.file.compute_results(Stage::Quick), full);
    solve.file.replace("2 + 2", "2 + 3");
    assert_eq!(solve.list_hints(Stage::Quick), ["solved", "5"]);
    solve.file.replace("1..2", "1..3");
    assert_eq!(solve.list_hints(Stage::Quick), ["5"]);
}
