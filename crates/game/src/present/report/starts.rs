//! The hints, the summary and the machine-readable list of the starts.

use gamespec_diagnostic::{Code, message};
use gamespec_engine::{Outcome, OutcomeCounts};
use gamespec_model::{Anchor, Position, State, Stop};
use gamespec_plugin::{Hint, Note, Report, Shape, StartReport};
use itertools::Itertools;

use super::findings::report_unknown_start;
use super::label_groups::MAX_NAMED_WINNING_MOVES;
use crate::present::messages::{
    format_move_with_target, format_outcome_counts, format_truncated_list, get_family_side_names,
};
use crate::present::position::MAX_SHOWN_MOVES;
use crate::present::session::GameSession;
use crate::query::analyzer::map_unknown_to_none;
use crate::query::calls::quote_move;
use crate::query::move_evaluation::{MAX_PREVIEW_MOVES, MoveAnalysis};
use crate::query::parts::{get_mover, get_players};
use crate::query::reachable_set::ReachableSet;

/// Moves evaluated for the hints of all `start` lines together.
const HINT_MOVE_BUDGET: u64 = 2_000_000;
/// The hints of later `start` lines have no tooltip.
const MAX_DETAILED_LINES: usize = 20;

impl GameSession<'_> {
    pub(super) fn report_starts(
        &self,
        report: &mut Report,
        reachable_set: &dyn ReachableSet,
    ) -> Result<(), Stop> {
        let roots = self.get_start_roots();
        let starts = roots.iter_distinct_roots().collect_vec();
        let (mut move_budget, mut cycle_move_budget) = (HINT_MOVE_BUDGET, MAX_PREVIEW_MOVES);
        let mut first_unknown = None;
        for (line, states) in
            roots.get_game().starts.iter().enumerate().filter(|(_, states)| !states.is_empty())
        {
            let (mut counts, mut first_draw) = (OutcomeCounts::default(), None);
            for state in states {
                self.move_generator.poll_periodically();
                let outcome =
                    match self.evaluator.get_outcome(&[roots.create_position(state.clone())], state.turn) {
                        Err(Stop::Unknown(reason)) => {
                            first_unknown.get_or_insert((line, reason));
                            None
                        }
                        other => Some(other?),
                    };
                counts.add_outcome(outcome);
                if outcome == Some(Outcome::Draw) {
                    first_draw.get_or_insert(state);
                }
            }
            let is_detailed = line < MAX_DETAILED_LINES;
            let note = if let [only] = &states[..] {
                let parts = [roots.create_position(only.clone())];
                let analysis =
                    self.analyze_moves(&parts, if is_detailed { MAX_SHOWN_MOVES } else { 0 }, move_budget)?;
                move_budget -= analysis.counts.get_total();
                if starts.len() == 1 && report.summary.is_empty() {
                    report.summary = self.build_start_summary(&parts, &analysis)?;
                    report.hints.extend(self.build_move_hints(&parts, &analysis));
                }
                let details =
                    if is_detailed { self.build_analysis_hover(&parts, &analysis)? } else { Vec::new() };
                Note { text: self.summarize_position(&parts, &analysis)?, details }
            } else {
                let note = self.build_family_note(&states.iter().collect_vec(), counts, is_detailed)?;
                if states.len() == starts.len() {
                    report.summary.clone_from(&note.details);
                }
                note
            };
            report.hints.push(Hint { anchor: Anchor::Start(line), note, offers: Vec::new() });
            if let Some(state) = first_draw {
                report.findings.extend(self.report_endless_play(line, state, &mut cycle_move_budget)?);
            }
        }
        if report.summary.is_empty() {
            report.summary = vec![Shape::Table(self.build_family_table(&starts)?)];
        }
        if self.context.surroundings.lists_starts() {
            let build_entry =
                |&state: &&State| self.build_start_report(&[roots.create_position(state.clone())]);
            report.starts = starts.iter().map(build_entry).try_collect()?;
        }
        // With `->` moves, a start can be solved although the set of its parts is truncated.
        let truncation = reachable_set
            .truncation()
            .filter(|_| first_unknown.is_some() || !roots.get_game().rules.has_split_moves());
        report.findings.extend(match truncation {
            Some(truncation) => Some(self.report_truncation(
                first_unknown.map_or(0, |(line, _)| line),
                reachable_set,
                truncation,
            )),
            None => first_unknown.and_then(|(line, reason)| report_unknown_start(&reason, line)),
        });
        Ok(())
    }

    fn build_start_summary(&self, parts: &[Position], analysis: &MoveAnalysis) -> Result<Vec<Shape>, Stop> {
        let mut shapes = vec![self.build_status_paragraph(parts, analysis)?];
        let is_draw = analysis.evaluation.outcome == Some(Outcome::Draw);
        let (outcome, count) = if is_draw {
            (Outcome::Draw, analysis.counts.drawn)
        } else {
            (Outcome::Win, analysis.counts.won)
        };
        if is_draw && analysis.is_complete && count > 1 && count == analysis.counts.get_total() {
            shapes.push(Shape::Text(message!("summary-all-moves-draw", count)));
        } else if count > 0 {
            let names = (analysis.filter_retained(outcome).take(MAX_NAMED_WINNING_MOVES)).map(|evaluated| {
                format_move_with_target(quote_move(&evaluated.legal.played), &evaluated.legal.to)
            });
            let moves = format_truncated_list(names, count);
            shapes.push(Shape::Text(match (analysis.is_decided(), count) {
                (true, 1) => message!("summary-only-move", is_draw, moves),
                (true, _) => message!("summary-all-moves", is_draw, moves),
                (false, _) => message!("summary-some-moves", is_draw, moves),
            }));
        }
        shapes.extend(self.evaluator.explain_outcome(parts));
        Ok(shapes)
    }

    fn build_family_note(
        &self,
        family: &[&State],
        counts: OutcomeCounts,
        is_detailed: bool,
    ) -> Result<Note, Stop> {
        let roots = self.get_start_roots();
        let state_schema = &roots.get_game().schema.state_schema;
        let (player, count) = (get_family_side_names(state_schema, family).0, family.len());
        let text = match state_schema.players.len() {
            2 => message!("family-outcomes", count, player, outcomes = format_outcome_counts(counts)),
            _ => message!("family-sure-wins", count, player, won = counts.won, unknown = counts.unknown),
        };
        let table = is_detailed.then(|| self.build_family_table(family).map(Shape::Table));
        Ok(Note { text, details: table.into_iter().try_collect()? })
    }

    fn build_start_report(&self, parts: &[Position]) -> Result<StartReport, Stop> {
        let has_two_players = get_players(parts).len() == 2;
        let evaluation = self.evaluate_position(parts, get_mover(parts))?;
        let winning_moves = match evaluation.outcome {
            Some(Outcome::Loss | Outcome::Draw) => Some(Vec::new()),
            _ => match self.list_winning_moves(parts) {
                Err(Stop::Fault(fault)) if fault.code == Code::TooLarge => None,
                other => map_unknown_to_none(other)?,
            },
        };
        let label =
            if has_two_players { map_unknown_to_none(self.evaluator.get_label(parts))? } else { None };
        Ok(StartReport {
            position: format!("{:#}", parts[0]),
            label: label.map(|label| label.to_string()),
            plies: evaluation.plies.filter(|_| has_two_players),
            winning_moves: winning_moves.map(|moves| moves.iter().map(ToString::to_string).collect()),
            facts: Vec::new(),
        })
    }
}
