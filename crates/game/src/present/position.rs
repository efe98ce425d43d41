//! Describes one position: its label, its status, its moves and its best line of play.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Label, Position, Stop, TerminalResult};
use gamespec_plugin::{Cell, MoveSequence, Note, Shape, Table};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::present::messages::{
    build_result_cell, describe_omitted_moves, describe_win, format_move_with_target, format_player,
    format_status_sentence, format_terminal_result, get_outcome_style, get_side_names,
};
use crate::present::session::GameSession;
use crate::query::move_evaluation::{EvaluatedMove, Evaluation, MAX_PREVIEW_MOVES, MoveAnalysis};
use crate::query::parts::{Parts, format_fields, get_mover, get_players};
use crate::query::sum_move_generator::LegalMove;

pub(super) const MAX_SHOWN_MOVES: u64 = 24;
const MAX_LINE_LENGTH: usize = 16;
/// Moves evaluated for all positions of the best line together.
const LINE_MOVE_BUDGET: u64 = 20_000;

impl GameSession<'_> {
    pub(super) fn format_label(&self, label: Label) -> Message {
        self.label_notation.get().format_label(label)
    }

    /// Returns sentences that explain the labels of `parts` and its successors.
    pub(super) fn describe_labels(&self, parts: &[Position]) -> Message {
        self.get_label_unit(parts).describe(self.label_notation.get())
    }

    /// Returns the label and the solver's tag, in the style of the outcome for the player to move.
    pub(super) fn build_label_cell(&self, parts: &[Position]) -> Result<Cell, Stop> {
        let style = get_outcome_style(self.get_known_outcome(parts, get_mover(parts))?);
        let label = self.get_known_label(parts)?.map(|label| self.format_label(label));
        let text = match (label, self.get_value_description(parts)?) {
            (Some(label), Some(value)) => Message::join([label, value.tag], " "),
            (Some(label), None) => label,
            (None, Some(value)) => value.tag,
            (None, None) => "?".into(),
        };
        Ok(Cell { text, style })
    }

    /// Like [`format_fields`], but omits the finished parts of a sum.
    pub(super) fn format_unfinished_parts(&self, parts: &[Position]) -> String {
        if parts.len() == 1 {
            return format_fields(parts);
        }
        let is_unfinished = |part: &&Position| {
            !matches!(self.move_generator.get_terminal_result(std::slice::from_ref(part)), Ok(Some(_)))
        };
        let text = parts.iter().filter(is_unfinished).map(Position::format_qualified).join(" + ");
        if text.is_empty() { parts[0].format_qualified() } else { text }
    }

    /// Returns a status clause such as `Petya, to move, wins on move 2`.
    pub(super) fn describe_position(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
    ) -> Result<Message, Stop> {
        let (player, opponent) = get_side_names(parts);
        let (has_turn, has_two_players) = (parts[0].get_turn().is_some(), get_players(parts).len() == 2);
        let Evaluation { outcome, plies, unknown_reason, .. } = &analysis.evaluation;
        let value = self.get_value_description(parts)?.map(|value| value.text);
        let status = match (analysis.terminal_result, outcome) {
            (Some(result), Some(outcome)) if !has_turn && result != TerminalResult::Draw => {
                let player = if *outcome == Outcome::Win { player } else { opponent };
                message!("status-over", result = message!("result-won", player))
            }
            (Some(result), _) => {
                return Ok(message!(
                    "status-over",
                    result = format_terminal_result(get_players(parts), result)
                ));
            }
            (None, None) if has_two_players || value.is_none() => match unknown_reason {
                Some(reason) => message!("status-unknown-because", reason = reason.message),
                None => message!("status-unknown"),
            },
            _ if !has_two_players => message!("status-to-move", player),
            (None, Some(Outcome::Win)) => {
                message!("status-win", player, has_turn, wins = describe_win(*plies, true))
            }
            (None, Some(Outcome::Loss)) => {
                message!("status-loss", player, opponent, has_turn, wins = describe_win(*plies, false))
            }
            _ => message!("status-draw", player, has_turn),
        };
        Ok(match value {
            Some(value) if has_two_players => message!("status-with-value", status, value),
            Some(value) => message!("status-with-verdict", status, value),
            None => status,
        })
    }

    /// Returns a hint such as `W3 · play take(1) → (6)`.
    pub(super) fn summarize_position(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
    ) -> Result<Message, Stop> {
        let outcome = analysis.evaluation.outcome;
        let advice = analysis.get_recommended_move().filter(|_| outcome != Some(Outcome::Loss)).map(|best| {
            let played = format_move_with_target(best.legal.played.to_message(), &best.legal.to);
            let others = if outcome == Some(Outcome::Win) { analysis.counts.won - 1 } else { 0 };
            message!("hint-play", played, others)
        });
        let value = self.get_value_description(parts)?.map(|value| value.text);
        let format_over = |result: Message| message!("hint-over-with-result", result);
        if get_players(parts).len() > 2 {
            let over = analysis
                .terminal_result
                .map(|result| format_over(format_terminal_result(get_players(parts), result)));
            let status = over.or(value).unwrap_or_else(|| message!("unknown"));
            return Ok(Message::join([status].into_iter().chain(advice), " · "));
        }
        let (player, opponent) = get_side_names(parts);
        let status = match (outcome, analysis.terminal_result.is_some()) {
            (None, _) => return Ok(Message::join(["?".into(), message!("unknown")], " · ")),
            (Some(Outcome::Win), true) => format_over(message!("result-won", player)),
            (Some(Outcome::Loss), true) => format_over(message!("result-lost", player)),
            (Some(Outcome::Draw), true) => message!("hint-over"),
            (Some(Outcome::Win), false) => advice.unwrap_or_else(|| message!("hint-wins", player)),
            (Some(Outcome::Loss), false) => message!("hint-every-move-loses", opponent),
            (Some(Outcome::Draw), false) => advice.unwrap_or_else(|| message!("hint-draw")),
        };
        let label = self.get_known_label(parts)?.map(|label| self.format_label(label));
        Ok(Message::join([Message::join(label.into_iter().chain(value), " "), status], " · "))
    }

    /// Returns the hint for `parts`, with its hover as the details.
    pub(super) fn build_position_note(&self, parts: &[Position]) -> Result<Note, Stop> {
        let analysis = self.analyze_moves(parts, MAX_SHOWN_MOVES, MAX_PREVIEW_MOVES)?;
        Ok(Note {
            text: self.summarize_position(parts, &analysis)?,
            details: self.build_analysis_hover(parts, &analysis)?,
        })
    }

    pub(super) fn build_analysis_hover(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
    ) -> Result<Vec<Shape>, Stop> {
        let mut shapes = vec![self.build_status_paragraph(parts, analysis)?];
        shapes.extend(self.evaluator.explain_outcome(parts));
        if !analysis.retained.is_empty() {
            shapes.push(Shape::Table(self.build_moves_table(parts, analysis)?));
        }
        // With more players there is no best line, because a player who cannot gain may play any move.
        if get_players(parts).len() == 2 && analysis.get_recommended_move().is_some() {
            shapes.push(Shape::MoveSequence(self.build_best_line(parts, analysis)?));
        }
        Ok(shapes)
    }

    /// Returns a paragraph such as `(7) is W3. First, to move, wins on move 3.`
    pub(super) fn build_status_paragraph(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
    ) -> Result<Shape, Stop> {
        let (position, status) = (format_fields(parts), self.describe_position(parts, analysis)?);
        Ok(Shape::Text(match self.get_known_label(parts)? {
            Some(Label::Draw) => {
                message!("position-is-draw", position, status = format_status_sentence(&status))
            }
            Some(label) => {
                let (label, status) = (self.format_label(label), format_status_sentence(&status));
                message!("position-has-label", position, label, status)
            }
            None => message!("position-status", position, status),
        }))
    }

    pub(super) fn build_moves_table(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
    ) -> Result<Table, Stop> {
        let has_two_players = get_players(parts).len() == 2;
        let build_row = |evaluated: &EvaluatedMove| -> Result<Vec<Cell>, Stop> {
            let to = &evaluated.legal.to;
            // The label is for the opponent and the result for the mover, so only the result has a style.
            let label = self.build_label_cell(to)?.text;
            Ok(vec![
                self.move_generator.format_move(parts, &evaluated.legal)?.into(),
                format_fields(to).into(),
                label.into(),
                build_result_cell(evaluated),
            ])
        };
        let header = vec![
            message!("header-move"),
            message!("header-position"),
            message!("header-label", has_two_players),
            message!("header-result", player = get_side_names(parts).0),
        ];
        let legend = has_two_players.then(|| self.describe_labels(parts));
        let caption = Message::join(describe_omitted_moves(analysis).into_iter().chain(legend), " ");
        let rows = analysis.retained.iter().map(build_row).try_collect()?;
        Ok(Table { header, rows, caption: (!caption.is_empty()).then_some(caption) })
    }

    fn build_best_line(&self, parts: &[Position], analysis: &MoveAnalysis) -> Result<MoveSequence, Stop> {
        let players = get_players(parts);
        let mut line = MoveSequence { from: format_fields(parts), ..MoveSequence::default() };
        let mut visited = FxHashSet::from_iter([Parts::from(parts)]);
        let (mut best, mut move_budget) = (analysis.get_recommended_move().cloned(), LINE_MOVE_BUDGET);
        let mut mover = get_mover(parts);
        line.ending = loop {
            let Some(EvaluatedMove { legal: LegalMove { played, to, .. }, .. }) = best else {
                break message!("line-continues");
            };
            let player = format_player(&players[usize::from(mover)]);
            line.moves.push([player, played.to_message(), format_fields(&to).into()]);
            mover = get_mover(&to);
            let next = self.analyze_moves(&to, 0, move_budget)?;
            move_budget -= next.counts.get_total();
            if let Some(result) = next.terminal_result {
                break format_terminal_result(players, result);
            }
            if !visited.insert(to) {
                break message!("line-repeats");
            }
            best = next.get_recommended_move().cloned();
            if line.moves.len() == MAX_LINE_LENGTH || !next.is_complete {
                match next.evaluation.plies {
                    Some(count) => break message!("line-continues-for", count),
                    None => best = None,
                }
            }
        };
        Ok(line)
    }
}
