//! A seeded search for the valid combinations of constants.

use std::collections::HashSet;

use gamespec_analysis::FileResults;
use gamespec_diagnostic::{Code, message};

use super::problem::Problem;
use super::rejections::Rejections;
use crate::arguments::{Variation, WorksheetOptions};
use crate::exit_status::{CommandError, CommandResult};
use crate::file_session::FileSession;
use crate::variant::{Variant, count_combinations, select_variant};

/// The search stops when consecutive invalid combinations reach either limit. Neither depends on the machine.
const MAX_CONSECUTIVE_REJECTIONS: u64 = 10_000;
const MAX_REJECTED_POSITIONS: u64 = 100_000_000;
/// A `too-large` error counts as this many positions, since it comes after a long evaluation.
const POSITIONS_PER_TOO_LARGE_ERROR: u64 = 20_000_000;

/// Returns the first `options.count` valid combinations in the order that `options.seed` determines.
pub(super) fn find_problems<'a>(
    session: &mut FileSession,
    options: &'a WorksheetOptions,
) -> CommandResult<Vec<Problem<'a>>> {
    let (mut problems, mut rejections) = (Vec::new(), Rejections::default());
    let (mut tried_count, mut rejection_count, mut rejected_positions) = (0u64, 0, 0u64);
    for variant in shuffle_combinations(&options.vary, options.seed) {
        select_variant(session, &variant)?;
        let results = session.solve();
        tried_count += 1;
        if rejections.record(&session.source, &variant, &results) {
            rejection_count += 1;
            rejected_positions = rejected_positions.saturating_add(estimate_work(&results));
            if rejection_count >= MAX_CONSECUTIVE_REJECTIONS || rejected_positions >= MAX_REJECTED_POSITIONS {
                break;
            }
        } else {
            problems.push(Problem::new(variant, &session.source, &results));
            if problems.len() == options.count {
                return Ok(problems);
            }
            (rejection_count, rejected_positions) = (0, 0);
        }
    }
    let (count, valid_count) = (options.count, problems.len());
    let (message, advice) = if tried_count == count_combinations(&options.vary) {
        (message!("worksheet-too-few", count, valid_count, tried_count), message!("worksheet-too-few-help"))
    } else {
        (
            message!("worksheet-search-stopped", count, valid_count, tried_count),
            message!("worksheet-search-stopped-help", rejection_count),
        )
    };
    Err(CommandError { message, help: rejections.describe_most_frequent() }.with_help(advice))
}

/// Returns each combination once, in a uniformly random order, without listing them first.
fn shuffle_combinations(variations: &[Variation], seed: u64) -> impl Iterator<Item = Variant<'_>> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
    let draw_variant = move || -> Variant<'_> {
        variations.iter().map(|variation| (&*variation.name, random.i64(variation.values.clone()))).collect()
    };
    let count = usize::try_from(count_combinations(variations)).unwrap_or(usize::MAX);
    std::iter::repeat_with(draw_variant).filter(move |variant| seen.insert(variant.clone())).take(count)
}

/// Returns the cost of computing `results`, in positions.
fn estimate_work(results: &FileResults) -> u64 {
    let positions = results.blocks.iter().filter_map(|block| block.report.as_ref()?.positions);
    let is_too_large = results.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::TooLarge);
    positions.fold(u64::from(is_too_large) * POSITIONS_PER_TOO_LARGE_ERROR, u64::saturating_add)
}
