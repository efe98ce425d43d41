//! Finds a short formula for the lost positions of a game with a few numbers. The formula is observed, not proved.

use gamespec_engine::Outcome;
use gamespec_model::{Cells, State, Stop};
use itertools::Itertools;

use crate::query::analyzer::{GameAnalyzer, Reachability, map_unknown_to_none};
use crate::query::formula::{Feature, Formula, Sample};

const MAX_CELL_COUNT: usize = 6;
/// Maximum number of states to which a formula is fitted.
const MAX_TRAINING_SAMPLES: u64 = 625;
/// Maximum number of states on which the fitted formula is checked.
const MAX_VALIDATION_SAMPLES: u64 = 20_001;
/// The extent of a larger reachable set is not computed, because that takes as long as solving it.
const MAX_MEASURED_POSITIONS: u64 = 200_000;

pub(crate) struct ObservedPattern<'r> {
    pub(crate) formula: Formula,
    /// The checked states that are lost although `formula` predicts otherwise.
    pub(crate) extra_losses: Vec<Cells>,
    /// The checked states that are not lost although `formula` predicts it.
    pub(crate) missing_losses: Vec<Cells>,
    /// The checked range of each cell.
    pub(crate) bounds: Vec<(i64, i64)>,
    /// The reachable range of each cell, if it was computed.
    pub(crate) extent: Option<&'r [(i64, i64)]>,
    pub(crate) includes_terminal: bool,
    pub(crate) checked_count: u64,
}

/// Returns the lowest or highest corner of `extent` that has at most `max_volume` states.
fn clip_extent(extent: &[(i64, i64)], max_volume: u64, is_lowest: bool) -> Vec<(i64, i64)> {
    let width = ((max_volume as f64).powf(1.0 / extent.len() as f64) + 1e-6) as i64 - 1;
    let clip_range = |&(low, high): &(i64, i64)| match is_lowest {
        true => (low, high.min(low.saturating_add(width))),
        false => (low.max(high.saturating_sub(width)), high),
    };
    extent.iter().map(clip_range).collect()
}

impl GameAnalyzer<'_> {
    pub(crate) fn find_pattern<'r>(
        &self,
        reachability: &'r Reachability,
    ) -> Result<Option<ObservedPattern<'r>>, Stop> {
        let start = self.get_sample_position();
        let (state_schema, reachable_set) = (&start.schema().state_schema, &reachability.reachable_set);
        let cell_count = state_schema.count_cells();
        let is_applicable = state_schema.impartial
            && (1..=MAX_CELL_COUNT).contains(&cell_count)
            && state_schema.fields.iter().all(|field| field.domain.is_numeric());
        if !is_applicable || reachability.require_complete().is_err() {
            return Ok(None);
        }
        let extent =
            (reachable_set.count_states() <= MAX_MEASURED_POSITIONS).then(|| reachable_set.get_extent());
        let up_to_start = start.state().cells.iter().map(|&high| (high.min(0), high)).collect_vec();
        let clip = |max_volume, is_lowest| clip_extent(extent.unwrap_or(&up_to_start), max_volume, is_lowest);
        let lowest = self.collect_samples(reachability, &clip(MAX_TRAINING_SAMPLES, true))?;
        // The second pass omits terminal positions, whose outcome the `end` lines give already.
        for includes_terminal in [true, false] {
            let is_included = |sample: &&Sample| includes_terminal || !sample.is_terminal;
            let training = lowest.iter().filter(is_included).collect_vec();
            let candidates = Feature::list_candidates(cell_count).into_iter().filter_map(|feature| {
                let formula = Formula::fit(feature, &training)?;
                Some((formula.find_exceptions(&training)?.len(), formula))
            });
            let Some((_, formula)) = candidates.min_by_key(|(exception_count, _)| *exception_count) else {
                continue;
            };
            let bounds = clip(MAX_VALIDATION_SAMPLES, true);
            let validation = self.collect_samples(reachability, &bounds)?;
            let validation = validation.iter().filter(is_included).collect_vec();
            let highest = self.collect_samples(reachability, &clip(MAX_TRAINING_SAMPLES, false))?;
            let is_beyond_bounds =
                |sample: &&Sample| sample.cells.iter().zip(&bounds).any(|(value, (_, high))| value > high);
            if highest
                .iter()
                .filter(is_included)
                .filter(is_beyond_bounds)
                .all(|sample| formula.is_correct_for(sample))
                && let Some(exceptions) = formula.find_exceptions(&validation)
                && !exceptions.iter().any(|sample| sample.is_terminal)
            {
                let [extra_losses, missing_losses] = [true, false].map(|is_lost| {
                    let selected = exceptions.iter().filter(|sample| sample.is_lost == is_lost);
                    selected.map(|sample| sample.cells.clone()).collect()
                });
                return Ok(Some(ObservedPattern {
                    formula,
                    extra_losses,
                    missing_losses,
                    bounds,
                    extent,
                    includes_terminal,
                    checked_count: validation.len() as u64,
                }));
            }
        }
        Ok(None)
    }

    /// Returns a sample for each reachable state within `bounds`, or no samples if an outcome is unknown.
    fn collect_samples(
        &self,
        reachability: &Reachability,
        bounds: &[(i64, i64)],
    ) -> Result<Vec<Sample>, Stop> {
        let roots = self.get_start_roots();
        let has_end_rules = !roots.get_game().rules.ends.is_empty();
        let mut samples = Vec::new();
        for cells in bounds.iter().map(|&(low, high)| low..=high).multi_cartesian_product() {
            let state = State { cells: cells.as_slice().into(), turn: 0 };
            if !reachability.reachable_set.contains(&state) {
                continue;
            }
            self.move_generator.poll_periodically();
            let parts = [roots.create_position(state)];
            let Some(outcome) = self.get_known_outcome(&parts, 0)? else { return Ok(Vec::new()) };
            let is_terminal = has_end_rules
                && match map_unknown_to_none(self.evaluator.get_plies(&parts, 0))?.flatten() {
                    Some(plies) => plies == 0,
                    None => self.move_generator.get_terminal_result(&parts)?.is_some(),
                };
            samples.push(Sample { cells: cells.into(), is_lost: outcome == Outcome::Loss, is_terminal });
        }
        Ok(samples)
    }
}
