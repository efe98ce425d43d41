//! The work budget of a file, with a solver whose searches cost what the text says.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use gamespec_analysis::{Stage, Status};
use gamespec_plugin::Report;

use crate::fixture::Fixture;
use crate::mock::{self, EmptyTable};

/// Returns a file with one game for each of `games`, and the number of searches that have run to their end.
/// A game named `endless_*` searches 20,000,000 positions and stays unsolved; `small_*` is solved with
/// 1,000,000, and any other with 20,000,000.
fn open_games(names: impl IntoIterator<Item = String>) -> (Fixture, Arc<AtomicU64>) {
    let search_count = Arc::<AtomicU64>::default();
    let counter = search_count.clone();
    let host = mock::create_host(move |context| {
        let (name, counter) = (context.block.name.clone(), counter.clone());
        let position_count = if name.starts_with("small") { 1_000_000 } else { 20_000_000 };
        let complete = !name.starts_with("endless") && context.budget.cap.is_none();
        if context.budget.cap.is_none() {
            context.stored(0, name, move |job| {
                job.report_progress(position_count);
                counter.fetch_add(1, SeqCst);
                EmptyTable
            });
        }
        Report { complete, ..Report::default() }
    });
    let text: String = names.into_iter().map(|name| format!("game {name}\nstate n = 0\n")).collect();
    (Fixture::with_host(host, &text), search_count)
}

fn list_solved_blocks(file: &Fixture) -> Vec<String> {
    let blocks = file.compute_full_results().blocks.into_iter();
    blocks
        .filter(|block| block.report.as_ref().is_some_and(|report| report.complete))
        .map(|block| block.name)
        .collect()
}

#[test]
fn after_a_wasted_search_only_small_ones_are_allowed() {
    let (file, _) = open_games(["large_1", "endless_1", "large_2", "small_1"].map(String::from));
    assert_eq!(list_solved_blocks(&file), ["large_1", "small_1"]);
    assert_eq!(file.list_diagnostics(Stage::Full), ["5 unanalysed-position"]);
    assert_eq!(file.compute_full_results().status, Status::OverLimit);
}

#[test]
fn a_cached_search_costs_the_same_as_a_new_one() {
    let (mut file, search_count) = open_games(["large_1", "large_2"].map(String::from));
    assert_eq!(list_solved_blocks(&file), ["large_1", "large_2"]);
    file.replace("large_1", "endless_1");
    assert_eq!(list_solved_blocks(&file), [""; 0]);
    file.replace("endless_1", "large_1");
    assert_eq!(list_solved_blocks(&file), ["large_1", "large_2"]);
    assert_eq!(search_count.load(SeqCst), 3);
}

#[test]
fn many_endless_games_are_refused_after_a_bounded_number_of_searches() {
    let (file, search_count) = open_games((0..1000).map(|index| format!("endless_{index}")));
    assert_eq!(file.list_diagnostics(Stage::Full).last().unwrap(), "23 too-large");
    assert!(search_count.load(SeqCst) <= 11);
}

#[test]
fn ten_full_searches_fit_in_a_file() {
    let (file, _) = open_games((0..12).map(|index| format!("large_{index}")));
    assert_eq!(list_solved_blocks(&file).len(), 10);
}
