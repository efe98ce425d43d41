//! A written solution: the winner, the first moves, the answer to each reply, the proof tree and the table.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Host, Label, Position, State, Stop, TerminalResult};
use gamespec_plugin::{Cell, CellStyle, Problem, Shape, Table, TableRange};
use itertools::Itertools;

use super::tree::TreeLimits;
use super::winning_rule::WinningRule;
use crate::present::messages::{build_result_cell, format_truncated_list, get_side_names, get_win_timing};
use crate::present::range_format::{StateSetFormatter, format_ranges};
use crate::present::session::GameSession;
use crate::query::analyzer::map_unknown_to_none;
use crate::query::calls::quote_move;
use crate::query::move_evaluation::{EvaluatedMove, MAX_PREVIEW_MOVES, MoveAnalysis};
use crate::query::parts::{Parts, get_mover, get_players};
use crate::query::sum_move_generator::LegalMove;

const MAX_LISTED_MOVES: usize = 40;
const MAX_EVALUATED_MOVES: u64 = 2_000_000;
const MAX_EXPLAINED_STARTS: usize = 4;
pub(super) const MAX_NAMED_RANGES: usize = 16;
/// A longer game is explained by a [`WinningRule`], if it has one, in place of a tree.
const MAX_SHORT_GAME_PLIES: u64 = 6;

/// How much is written about one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    /// Whether the proof is either a complete tree or the table of replies, and not both.
    pub(super) is_brief: bool,
    /// Whether the length of the game is given even if there is a [`WinningRule`].
    pub(super) needs_timing: bool,
}

impl GameSession<'_> {
    pub(super) fn build_explanation(
        &self,
        from: Option<&[Position]>,
        range: &TableRange,
        problem: &Problem,
        host: &dyn Host,
    ) -> Result<Vec<Shape>, Stop> {
        let roots = self.get_start_roots();
        let create_parts = |state: &State| Parts::from([roots.create_position(state.clone())]);
        // An exam problem has no start, because it asks about every size of the heap.
        let (heap_cell, heap_states) = match (from, roots.iter_roots().next()) {
            (None, None) => self.list_heap_sizes()?.unwrap_or_default(),
            _ => Default::default(),
        };
        let first = match (from, heap_states.first()) {
            (Some(parts), _) => parts.into(),
            (None, Some(state)) => create_parts(state),
            (None, None) => self.require_first_start()?,
        };
        let mut shapes = self.build_introduction(&first, true);
        if !heap_states.is_empty() {
            let sizes = heap_states.iter().map(|state| (state.cells[heap_cell], state.cells[heap_cell]));
            let (field, values) =
                (first[0].schema().format_cell_name(heap_cell), format_ranges(sizes, MAX_NAMED_RANGES));
            shapes.push(Shape::Text(message!("solution-heap-sizes", field, values)));
        }
        let starts = roots.iter_roots().chain(&heap_states).collect_vec();
        let explained = match from {
            Some(_) => vec![first.clone()],
            None if starts.len() <= MAX_EXPLAINED_STARTS => starts.into_iter().map(create_parts).collect(),
            None => self.explain_family(&starts, &mut shapes)?.into_iter().map(create_parts).collect(),
        };
        for parts in &explained {
            shapes.push(Shape::Heading(message!(
                "solution-position",
                position = self.format_unfinished_parts(parts)
            )));
            self.explain_position(parts, Detail::default(), problem, host, &mut shapes)?;
        }
        if let [only] = &first[..]
            && let Some(grid) = self.build_handout_grid(from.map(|_| only), range)?
        {
            shapes.extend([Shape::Heading(message!("solution-table")), Shape::Grid(grid)]);
        }
        Ok(shapes)
    }

    /// Returns the block's `text` paragraphs, the title and, if `has_labels`, the meaning of the labels of `parts`.
    pub(super) fn build_introduction(&self, parts: &[Position], has_labels: bool) -> Vec<Shape> {
        let mut shapes = self.context.block.texts.iter().cloned().map(Shape::Paragraph).collect_vec();
        if !shapes.is_empty() {
            shapes.insert(0, Shape::Heading(message!("solution-statement")));
        }
        let game = &parts[0].schema().name;
        let is_named = &**game != "main" && parts.len() == 1;
        shapes.push(Shape::Heading(message!("solution-title", is_named, game)));
        if has_labels && get_players(parts).len() == 2 {
            let (win, loss) = (self.format_label(Label::Win(None)), self.format_label(Label::Loss(None)));
            let sentences = [message!("solution-method", win, loss), self.describe_labels(parts)];
            shapes.push(Shape::Text(Message::join(sentences, " ")));
        }
        shapes
    }

    /// Appends the table of `starts` to `shapes`. Returns one start from each of its first rows that are neither
    /// terminal nor unknown.
    fn explain_family<'s>(
        &self,
        starts: &[&'s State],
        shapes: &mut Vec<Shape>,
    ) -> Result<Vec<&'s State>, Stop> {
        let schema = self.get_start_roots().get_game().schema.clone();
        let groups = self.group_by_label(starts)?;
        let table = if schema.state_schema.players.len() == 2 {
            let formatter = StateSetFormatter::new(&schema, starts.iter().copied());
            let rows = groups.iter().map(|group| {
                vec![
                    group.cell.clone(),
                    group.meaning.clone().into(),
                    formatter.format_states(&group.states).into(),
                ]
            });
            let label_header = message!("header-label", has_two_players = true);
            let header = vec![label_header, message!("header-meaning"), message!("header-starts")];
            Table { header, rows: rows.collect(), caption: None }
        } else {
            self.build_family_table(starts)?
        };
        shapes.extend([
            Shape::Heading(message!("solution-starts")),
            Shape::Table(table),
            Shape::Text(message!("solution-examples")),
        ]);
        let is_terminal = |label| matches!(label, Some(Label::Win(Some(0)) | Label::Loss(Some(0))));
        let examples =
            groups.iter().filter(|group| !is_terminal(group.label) && group.cell.style != CellStyle::Unknown);
        Ok(examples.take(MAX_EXPLAINED_STARTS).map(|group| group.states[0]).collect())
    }

    /// Appends the result of `parts` and its proof to `shapes`.
    pub(super) fn explain_position(
        &self,
        parts: &Parts,
        detail: Detail,
        problem: &Problem,
        host: &dyn Host,
        shapes: &mut Vec<Shape>,
    ) -> Result<(), Stop> {
        let outcome = self.evaluator.get_outcome(parts, get_mover(parts))?;
        let analysis = self.analyze_moves(parts, MAX_LISTED_MOVES as u64, MAX_EVALUATED_MOVES)?;
        if get_players(parts).len() > 2 {
            shapes.extend(self.build_analysis_hover(parts, &analysis)?);
            shapes.extend(self.build_proof_tree(parts, &analysis, detail)?);
            return Ok(());
        }
        let (player, opponent) = get_side_names(parts);
        let (winner, loser) =
            if outcome == Outcome::Loss { (&opponent, &player) } else { (&player, &opponent) };
        if let Some(result) = analysis.terminal_result {
            let is_draw = result == TerminalResult::Draw;
            shapes.push(Shape::Text(message!("solution-over", is_draw, winner)));
            return Ok(());
        }
        let plies = analysis.evaluation.plies;
        let rule = match outcome != Outcome::Draw && plies.is_none_or(|plies| plies > MAX_SHORT_GAME_PLIES) {
            true => map_unknown_to_none(self.find_winning_rule(parts, winner, problem, host))?.flatten(),
            false => None,
        };
        let shown_plies = plies.filter(|_| rule.is_none() || detail.needs_timing);
        let verdict = match (outcome, get_win_timing(shown_plies, outcome == Outcome::Win)) {
            (Outcome::Draw, _) => message!("solution-draw"),
            (_, ("move", 1)) => message!("solution-immediate-win", winner),
            (_, (timing, number)) => message!("solution-win", winner, loser, timing, number),
        };
        let mut sentences = vec![message!("solution-mover", player), verdict];
        if detail.is_brief && shown_plies.is_some() {
            sentences.extend(self.explain_timing(parts, &analysis)?);
        }
        shapes.push(Shape::Text(Message::join(sentences, " ")));
        shapes.extend(self.evaluator.explain_outcome(parts));
        if let Some(WinningRule::Strategy(text) | WinningRule::Pattern(text)) = &rule {
            shapes.push(Shape::Text(text.clone()));
        }
        if outcome != Outcome::Loss {
            self.explain_first_moves(parts, &analysis, outcome, shapes)?;
        }
        // The table of replies has the whole of a game of up to two moves by the winner.
        let is_table_complete = plies.is_some_and(|plies| plies <= 3);
        let tree = match rule.is_some() || (detail.is_brief && is_table_complete) {
            true => Vec::new(),
            false => self.build_proof_tree(parts, &analysis, detail)?,
        };
        let omits_replies =
            matches!(rule, Some(WinningRule::Strategy(_))) || (detail.is_brief && !tree.is_empty());
        if !omits_replies {
            self.explain_replies(parts, &analysis, (winner, loser), shapes)?;
        }
        shapes.extend(tree);
        Ok(())
    }

    /// Returns the proof tree of `parts` after its caption. Returns no shapes if nobody can force anything, or if
    /// `detail` is brief and the tree is incomplete.
    fn build_proof_tree(
        &self,
        parts: &Parts,
        analysis: &MoveAnalysis,
        detail: Detail,
    ) -> Result<Vec<Shape>, Stop> {
        if analysis.terminal_result.is_some() || self.find_best_placed_player(parts)?.1 == Outcome::Loss {
            return Ok(Vec::new());
        }
        let mut tree = self.build_tree(parts, &[], TreeLimits::HANDOUT)?;
        if detail.is_brief && tree.nodes.iter().any(|node| node.is_collapsed) {
            return Ok(Vec::new());
        }
        Ok(tree.caption.take().map(Shape::Text).into_iter().chain([Shape::Tree(tree)]).collect())
    }

    /// Returns the reason why the winner of `parts` cannot win sooner, if the winner needs more than one move.
    fn explain_timing(&self, parts: &Parts, analysis: &MoveAnalysis) -> Result<Option<Message>, Stop> {
        let (Some(plies @ 3..), Some(best)) = (analysis.evaluation.plies, analysis.get_recommended_move())
        else {
            return Ok(None);
        };
        if !self.ends_on_winning_move(parts) || best.evaluation.plies != Some(plies - 1) {
            return Ok(None);
        }
        let (player, opponent) = get_side_names(parts);
        Ok(Some(if analysis.evaluation.outcome == Some(Outcome::Loss) {
            let (played, position) =
                (self.quote_phrase(parts, &best.legal)?, self.format_unfinished_parts(&best.legal.to));
            message!("solution-longest-defence", player, opponent, played, position, count = plies / 2)
        } else if plies == 3 {
            message!("solution-no-immediate-win", player)
        } else {
            message!(
                "solution-no-quicker-move",
                player,
                label = self.format_label(Label::from_loss_plies(plies - 1))
            )
        }))
    }

    /// Returns a move from `parts` that ends the game with a win for the player who makes it.
    pub(super) fn find_immediate_win(&self, parts: &Parts) -> Result<Option<LegalMove>, Stop> {
        let analysis = self.analyze_moves(parts, 0, MAX_PREVIEW_MOVES)?;
        let is_immediate_win = |best: &EvaluatedMove| {
            best.evaluation.outcome == Some(Outcome::Win) && best.evaluation.plies == Some(0)
        };
        Ok(analysis.best.filter(is_immediate_win).map(|best| best.legal))
    }

    /// Appends the winner's answer to each of the loser's first moves from `parts`, unless the game ends earlier.
    fn explain_replies(
        &self,
        parts: &Parts,
        analysis: &MoveAnalysis,
        (winner, loser): (&Message, &Message),
        shapes: &mut Vec<Shape>,
    ) -> Result<(), Stop> {
        match (analysis.evaluation.outcome, analysis.get_recommended_move()) {
            (Some(Outcome::Loss), _) => {
                let introduce =
                    |has_answers: bool| message!("solution-every-move-loses", winner, loser, has_answers);
                self.explain_answers(parts, (winner, loser), introduce, shapes)
            }
            (Some(Outcome::Win), Some(EvaluatedMove { legal, .. }))
                if self.move_generator.get_terminal_result(&legal.to)?.is_none() =>
            {
                let (played, position) =
                    (self.quote_phrase(parts, legal)?, self.format_unfinished_parts(&legal.to));
                let is_graph = is_graph_position(parts);
                let introduce = |has_answers: bool| {
                    message!("solution-first-move", winner, loser, is_graph, played, position, has_answers)
                };
                self.explain_answers(&legal.to, (winner, loser), introduce, shapes)
            }
            _ => Ok(()),
        }
    }

    /// Appends the moves that preserve `outcome`, a win or a draw, and the table of all first moves to `shapes`.
    fn explain_first_moves(
        &self,
        parts: &[Position],
        analysis: &MoveAnalysis,
        outcome: Outcome,
        shapes: &mut Vec<Shape>,
    ) -> Result<(), Stop> {
        let is_draw = outcome == Outcome::Draw;
        let count = if is_draw { analysis.counts.drawn } else { analysis.counts.won };
        let quote = |evaluated: &EvaluatedMove| self.quote_phrase(parts, &evaluated.legal);
        let names: Vec<_> = analysis.filter_retained(outcome).map(quote).try_collect()?;
        if !names.is_empty() {
            let (position, moves) =
                (self.format_unfinished_parts(parts), format_truncated_list(names, count));
            shapes.push(Shape::Text(match (analysis.is_decided(), count) {
                (true, 1) => message!("solution-only-move", position, is_draw, moves),
                (true, _) => message!("solution-all-moves", position, is_draw, count, moves),
                (false, _) => message!("solution-some-moves", position, is_draw, moves),
            }));
        }
        if let Some(quickest) = analysis.find_quickest_wins() {
            let names: Vec<_> = quickest.into_iter().map(quote).try_collect()?;
            let moves = Message::join_with_or(names);
            shapes.push(Shape::Text(message!("solution-quickest", moves)));
        }
        let build_row = |evaluated: &EvaluatedMove| -> Result<Vec<Cell>, Stop> {
            let label = self.build_label_cell(&evaluated.legal.to)?.text;
            let [played, position] = self.build_move_cells(parts, &evaluated.legal)?;
            Ok(vec![played, position, label.into(), build_result_cell(evaluated)])
        };
        let header = vec![
            message!("header-first-move"),
            message!("header-position"),
            message!("header-label", has_two_players = true),
            message!("header-result", player = get_side_names(parts).0),
        ];
        let count = analysis.retained.len();
        let is_truncated = !analysis.is_complete || analysis.counts.get_total() > count as u64;
        let caption = is_truncated.then(|| message!("solution-moves-omitted", count));
        let rows = analysis.retained.iter().map(build_row).try_collect()?;
        shapes.push(remove_columns(Table { header, rows, caption }, &[(1, is_graph_position(parts))]));
        Ok(())
    }

    /// Appends the winner's answer to each move from the lost position `parts` to `shapes`. `introduce` returns the
    /// preceding paragraph, given whether every move leaves the winner an answer; in misère play some end the game.
    fn explain_answers(
        &self,
        parts: &[Position],
        (winner, loser): (&Message, &Message),
        introduce: impl FnOnce(bool) -> Message,
        shapes: &mut Vec<Shape>,
    ) -> Result<(), Stop> {
        let replies = self.move_generator.list_first_moves(parts, MAX_LISTED_MOVES + 1)?;
        let caption = (replies.len() > MAX_LISTED_MOVES)
            .then(|| message!("solution-moves-omitted", count = MAX_LISTED_MOVES));
        let (mut rows, mut terminal_reply_count, mut continues) = (Vec::new(), 0, false);
        let has_won = || Cell::from(message!("result-won", player = winner));
        for reply in replies.iter().take(MAX_LISTED_MOVES) {
            let analysis = self.analyze_moves(&reply.to, 0, MAX_PREVIEW_MOVES)?;
            let mut row = Vec::from(self.build_move_cells(parts, reply)?);
            match analysis.get_recommended_move() {
                Some(EvaluatedMove { legal, evaluation }) => {
                    let is_terminal = self.move_generator.get_terminal_result(&legal.to)?.is_some();
                    continues |= !is_terminal;
                    row.extend(self.build_move_cells(&reply.to, legal)?);
                    row.push(match evaluation.plies.map(Label::from_loss_plies) {
                        _ if is_terminal => has_won(),
                        Some(label) => {
                            message!("solution-leaves-label", label = self.format_label(label)).into()
                        }
                        None => message!("solution-leaves-loss").into(),
                    });
                }
                None if analysis.terminal_result.is_some() => {
                    terminal_reply_count += 1;
                    row.extend([Cell::default(), Cell::default(), has_won()]);
                }
                None => row.extend(["?".into(), Cell::default(), Cell::default()]),
            }
            rows.push(row);
        }
        let header = vec![
            message!("header-reply", player = loser),
            message!("header-position"),
            message!("header-answer", player = winner),
            message!("header-position"),
            message!("header-then"),
        ];
        let (is_graph, never_answers) = (is_graph_position(parts), terminal_reply_count == rows.len());
        let redundant_columns = [(3, is_graph || never_answers), (2, never_answers), (1, is_graph)];
        shapes.push(Shape::Text(introduce(terminal_reply_count == 0)));
        shapes.push(remove_columns(Table { header, rows, caption }, &redundant_columns));
        // In a game with cycles, leaving lost positions wins only if each is closer to the end.
        let has_rounds = self.has_round_numbers(parts);
        shapes.extend(continues.then(|| Shape::Text(message!("solution-continues", winner, has_rounds))));
        Ok(())
    }

    /// Returns the cells of `legal`, a move from `parts`, and of its successor.
    fn build_move_cells(&self, parts: &[Position], legal: &LegalMove) -> Result<[Cell; 2], Stop> {
        Ok([
            self.move_generator.format_move(parts, legal)?.into(),
            self.format_unfinished_parts(&legal.to).into(),
        ])
    }

    /// Returns the phrase of `legal`, a move from `parts`, in quotation marks, or else its source form in backticks.
    pub(super) fn quote_phrase(&self, parts: &[Position], legal: &LegalMove) -> Result<Message, Stop> {
        let phrase = self.move_generator.find_phrase(parts, legal)?;
        Ok(phrase.map_or_else(|| quote_move(&legal.played), |phrase| message!("quoted-phrase", phrase)))
    }
}

/// In a graph, a move is written as its successor, so a table needs only one of the two.
pub(super) fn is_graph_position(parts: &[Position]) -> bool {
    matches!(parts, [only] if only.schema().is_graph)
}

/// Removes each column of `columns` whose flag is true. The indices must be in descending order.
fn remove_columns(mut table: Table, columns: &[(usize, bool)]) -> Shape {
    for &(column, _) in columns.iter().filter(|(_, is_redundant)| *is_redundant) {
        table.header.remove(column);
        table.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }
    Shape::Table(table)
}
