//! Hints on `move` and `position` lines.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Anchor, Node, Position, Stop, Value};
use gamespec_plugin::{Hint, Note, Report, Shape, Table};
use itertools::Itertools;

use crate::present::messages::{build_result_cell, format_truncated_list, get_side_names};
use crate::present::session::GameSession;
use crate::query::move_evaluation::{EvaluatedMove, MAX_PREVIEW_MOVES, MoveAnalysis, RETAINED_WINS_PER_RULE};
use crate::query::parts::{format_fields, get_players};

/// In a graph with more nodes the hints have no tooltip. The hover has the same content.
const MAX_DETAILED_NODES: usize = 500;

impl GameSession<'_> {
    /// Returns a hint for each `move` line with its result from `start`, the only start.
    pub(super) fn build_move_hints(&self, start: &[Position], analysis: &MoveAnalysis) -> Vec<Hint> {
        if analysis.terminal_result.is_some() || !analysis.is_complete {
            return Vec::new();
        }
        let moves_by_rule = analysis.retained.iter().into_group_map_by(|evaluated| evaluated.legal.rule);
        let build_hint = |rule: usize| {
            let counts = analysis.counts_by_rule.get(rule).copied().unwrap_or_default();
            let moves = moves_by_rule.get(&rule).map_or(&[][..], Vec::as_slice);
            // Only moves with parameters are listed, since the line itself identifies any other.
            let append_moves = |text, outcome, count| {
                let listed = moves.iter().filter(|evaluated| {
                    evaluated.evaluation.outcome == Some(outcome)
                        && matches!(evaluated.legal.played, Value::Move(_))
                });
                let names = listed
                    .take(RETAINED_WINS_PER_RULE as usize)
                    .map(|evaluated| evaluated.legal.played.to_string());
                let names = names.collect_vec();
                if names.is_empty() {
                    text
                } else {
                    Message::join([text, format_truncated_list(names, count)], ": ")
                }
            };
            let text = match counts {
                _ if counts.get_total() == 0 => message!("rule-illegal"),
                _ if counts.won > 0 => append_moves(message!("rule-wins"), Outcome::Win, counts.won),
                _ if counts.unknown > 0 => message!("rule-unknown"),
                _ if counts.drawn > 0 => append_moves(message!("rule-draws"), Outcome::Draw, counts.drawn),
                _ if get_players(start).len() > 2 => message!("rule-ensures-nothing"),
                _ => message!("rule-loses"),
            };
            let build_row = |evaluated: &&EvaluatedMove| {
                let (played, position) =
                    (evaluated.legal.played.to_string(), format_fields(&evaluated.legal.to));
                vec![played.into(), position.into(), build_result_cell(evaluated)]
            };
            let result_header = message!("header-result", player = get_side_names(start).0);
            let table = Table {
                header: vec![message!("header-move"), message!("header-position"), result_header],
                rows: moves.iter().map(build_row).collect(),
                caption: (counts.get_total() > moves.len() as u64).then(|| message!("rule-moves-omitted")),
            };
            let details = Vec::from_iter((!moves.is_empty()).then_some(Shape::Table(table)));
            Hint { anchor: Anchor::Move(rule), note: Note { text, details }, offers: Vec::new() }
        };
        (0..self.get_start_roots().get_game().rules.moves.len()).map(build_hint).collect()
    }

    pub(super) fn add_node_hints(&self, report: &mut Report) -> Result<(), Stop> {
        let roots = self.get_start_roots();
        let schema = &roots.get_game().schema;
        let Some(nodes) = &roots.get_game().rules.graph else { return Ok(()) };
        let is_detailed = nodes.len() <= MAX_DETAILED_NODES;
        let legend = (is_detailed && schema.state_schema.players.len() == 2)
            .then(|| Shape::Text(self.describe_labels(&[self.get_sample_position()])));
        for node in nodes.iter().positions(|node| *node != Node::Undeclared) {
            self.move_generator.poll_periodically();
            let (mut texts, mut details) = (Vec::new(), Vec::new());
            for state in self.list_node_states(node)? {
                let parts = [Position::new_enumerated(schema.clone(), state)];
                let analysis = self.analyze_moves(&parts, 0, MAX_PREVIEW_MOVES)?;
                let summary = self.summarize_position(&parts, &analysis)?;
                texts.push(match parts[0].get_turn() {
                    Some(_) => message!("hint-for-mover", player = get_side_names(&parts).0, summary),
                    None => summary,
                });
                if is_detailed {
                    details.push(self.build_status_paragraph(&parts, &analysis)?);
                }
            }
            details.extend(legend.clone());
            let note = Note { text: Message::join(texts, "; "), details };
            report.hints.push(Hint { anchor: Anchor::Node(node), note, offers: Vec::new() });
        }
        Ok(())
    }
}
