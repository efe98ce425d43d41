//! Evaluates a position and ranks its moves.

use std::ops::ControlFlow;
use std::sync::Arc;

use gamespec_diagnostic::Code;
use gamespec_engine::{Outcome, OutcomeCounts};
use gamespec_model::{Label, LabelUnit, Position, Stop, TerminalResult, UnknownReason};

use crate::query::analyzer::{GameAnalyzer, map_unknown_to_none};
use crate::query::parts::{get_mover, get_players};
use crate::query::position_evaluator::{ValueDescription, convert_to_label};
use crate::query::search_roots::get_block_game;
use crate::query::sum_move_generator::LegalMove;

/// Maximum number of moves evaluated for a hover, a hint or an explanation of a failed assertion.
pub(crate) const MAX_PREVIEW_MOVES: u64 = 100_000;
/// Winning moves of each rule that [`MoveAnalysis::retained`] includes.
pub(crate) const RETAINED_WINS_PER_RULE: u64 = 3;
/// A move in a sum counts once against a move budget for every this many parts.
const PARTS_PER_MOVE: u64 = 16;
/// A move of an unknown position counts once for every this many cells, since each successor needs a search.
const CELLS_PER_UNKNOWN_MOVE: u64 = 64;

/// The proved result of a position for one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluation {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) plies: Option<u64>,
    /// `plies` if that is known, otherwise an upper bound.
    max_plies: Option<u64>,
    /// Present if `outcome` is `None`.
    pub(crate) unknown_reason: Option<Arc<UnknownReason>>,
}

#[derive(Clone, Debug)]
pub(crate) struct EvaluatedMove {
    pub(crate) legal: LegalMove,
    /// The evaluation of the successor, for the player who makes the move.
    pub(crate) evaluation: Evaluation,
}

/// A position with its evaluated moves. Outcomes are for the player to move.
#[derive(Debug, Default)]
pub(crate) struct MoveAnalysis {
    pub(crate) evaluation: Evaluation,
    pub(crate) terminal_result: Option<TerminalResult>,
    /// The first moves, the first winning moves and `best`, in rule order.
    pub(crate) retained: Vec<EvaluatedMove>,
    /// The highest-ranked of the evaluated moves.
    pub(crate) best: Option<EvaluatedMove>,
    pub(crate) counts: OutcomeCounts,
    pub(crate) counts_by_rule: Vec<OutcomeCounts>,
    /// Whether every legal move was evaluated.
    pub(crate) is_complete: bool,
}

impl MoveAnalysis {
    /// Returns `best` if it is proved to preserve the outcome of the position.
    pub(crate) fn get_recommended_move(&self) -> Option<&EvaluatedMove> {
        let outcome = self.evaluation.outcome?;
        self.best.as_ref().filter(|best| best.evaluation.outcome == Some(outcome))
    }

    pub(crate) fn filter_retained(&self, outcome: Outcome) -> impl Iterator<Item = &EvaluatedMove> {
        self.retained.iter().filter(move |evaluated| evaluated.evaluation.outcome == Some(outcome))
    }

    /// Returns the retained moves that win in the fewest plies, if all plies are known and some move wins later.
    pub(crate) fn find_quickest_wins(&self) -> Option<Vec<&EvaluatedMove>> {
        let remaining_plies = self.evaluation.plies?.checked_sub(1);
        let (quickest, slower): (Vec<_>, Vec<_>) =
            self.filter_retained(Outcome::Win).partition(|win| win.evaluation.plies == remaining_plies);
        let is_proved = self.is_decided() && slower.iter().all(|win| win.evaluation.plies.is_some());
        (is_proved && !slower.is_empty()).then_some(quickest)
    }

    /// Returns whether the outcome of every legal move is known.
    pub(crate) fn is_decided(&self) -> bool {
        self.is_complete && self.counts.unknown == 0
    }
}

impl GameAnalyzer<'_> {
    pub(crate) fn evaluate_position(&self, parts: &[Position], player: u8) -> Result<Evaluation, Stop> {
        let outcome = match self.evaluator.get_outcome(parts, player) {
            Err(Stop::Unknown(reason)) => {
                return Ok(Evaluation { unknown_reason: Some(reason), ..Evaluation::default() });
            }
            other => Some(other?),
        };
        let (plies, max_plies) = match map_unknown_to_none(self.evaluator.get_plies(parts, player))? {
            Some(plies) => (plies, plies),
            None => (None, self.evaluator.get_max_plies(parts, player)?),
        };
        Ok(Evaluation { outcome, plies, max_plies, unknown_reason: None })
    }

    /// Returns the best outcome that `player` can force, or `None` if it is unknown.
    pub(crate) fn get_known_outcome(&self, parts: &[Position], player: u8) -> Result<Option<Outcome>, Stop> {
        map_unknown_to_none(self.evaluator.get_outcome(parts, player))
    }

    /// Returns the best outcome that any player can force, with the first such player counting from the mover.
    pub(crate) fn find_best_placed_player(&self, parts: &[Position]) -> Result<(u8, Outcome), Stop> {
        let (mover, player_count) = (get_mover(parts), get_players(parts).len() as u8);
        let mut best = (mover, Outcome::Loss);
        for player in (mover..player_count).chain(0..mover) {
            match self.evaluator.get_outcome(parts, player)? {
                Outcome::Win => return Ok((player, Outcome::Win)),
                Outcome::Draw if best.1 == Outcome::Loss => best = (player, Outcome::Draw),
                _ => {}
            }
        }
        Ok(best)
    }

    /// Returns the label, without a round number if that is not proved. Returns `None` if the outcome is unknown
    /// or the game has more than two players.
    pub(crate) fn get_known_label(&self, parts: &[Position]) -> Result<Option<Label>, Stop> {
        if get_players(parts).len() > 2 {
            return Ok(None);
        }
        let Some(outcome) = self.get_known_outcome(parts, get_mover(parts))? else { return Ok(None) };
        Ok(Some(map_unknown_to_none(self.evaluator.get_label(parts))?.unwrap_or(convert_to_label(outcome))))
    }

    /// Returns what the number counts in the labels of `parts` and its successors.
    pub(crate) fn get_label_unit(&self, parts: &[Position]) -> LabelUnit {
        let [position] = parts else { return LabelUnit::None };
        let block = self.move_generator.get_position_block(position);
        block.map_or(LabelUnit::Rounds, |block| LabelUnit::from_rules(&get_block_game(&block).rules))
    }

    pub(crate) fn has_round_numbers(&self, parts: &[Position]) -> bool {
        self.get_label_unit(parts) != LabelUnit::None
    }

    /// Returns whether the round number of a label is also the number of the winner's last move.
    pub(crate) fn ends_on_winning_move(&self, parts: &[Position]) -> bool {
        self.get_label_unit(parts) == LabelUnit::Moves
    }

    pub(crate) fn get_value_description(&self, parts: &[Position]) -> Result<Option<ValueDescription>, Stop> {
        Ok(map_unknown_to_none(self.evaluator.describe_value(parts))?.flatten())
    }

    /// Evaluates up to `max_move_count` moves. Retains the first `retained_count` moves and as many winning ones.
    pub(crate) fn analyze_moves(
        &self,
        parts: &[Position],
        retained_count: u64,
        max_move_count: u64,
    ) -> Result<MoveAnalysis, Stop> {
        let player = get_mover(parts);
        let mut max_move_count = max_move_count / (parts.len() as u64).div_ceil(PARTS_PER_MOVE);
        let evaluation = self.evaluate_position(parts, player)?;
        let cell_count = parts[0].state().cells.len() as u64;
        if evaluation.outcome.is_none() && cell_count > CELLS_PER_UNKNOWN_MOVE {
            max_move_count =
                max_move_count.min(MAX_PREVIEW_MOVES / cell_count.div_ceil(CELLS_PER_UNKNOWN_MOVE));
        }
        let mut analysis = MoveAnalysis { evaluation, is_complete: true, ..MoveAnalysis::default() };
        let mut best_rank = None;
        let result = self.move_generator.for_each_move(parts, &mut |legal| {
            let (counts, counts_by_rule) = (&mut analysis.counts, &mut analysis.counts_by_rule);
            if counts.get_total() >= max_move_count {
                analysis.is_complete = false;
                return Ok(ControlFlow::Break(()));
            }
            let evaluated = EvaluatedMove { evaluation: self.evaluate_position(&legal.to, player)?, legal };
            let (outcome, rule) = (evaluated.evaluation.outcome, evaluated.legal.rule);
            counts_by_rule.resize(counts_by_rule.len().max(rule + 1), OutcomeCounts::default());
            let retains_win = counts.won < retained_count
                || counts_by_rule[rule].won < RETAINED_WINS_PER_RULE.min(retained_count);
            if counts.get_total() < retained_count || (outcome == Some(Outcome::Win) && retains_win) {
                analysis.retained.push(evaluated.clone());
            }
            counts.add_outcome(outcome);
            counts_by_rule[rule].add_outcome(outcome);
            let rank = Some(self.rank_move(&evaluated, player));
            if rank > best_rank {
                (best_rank, analysis.best) = (rank, Some(evaluated));
            }
            Ok(ControlFlow::Continue(()))
        });
        match result {
            Ok(terminal_result) => analysis.terminal_result = terminal_result,
            // Compiled rules can solve a position whose moves exceed the interpreter's step limit.
            Err(Stop::Fault(fault)) if fault.code != Code::TooLarge => return Err(Stop::Fault(fault)),
            Err(_) => analysis.is_complete = false,
        }
        if let Some(best) = &analysis.best
            && let Err(index) =
                analysis.retained.binary_search_by_key(&best.legal.index, |other| other.legal.index)
        {
            analysis.retained.insert(index, best.clone());
        }
        Ok(analysis)
    }

    /// Returns a key that is greater for a better move: a shorter win, or a longer loss.
    fn rank_move(&self, evaluated: &EvaluatedMove, player: u8) -> (u8, i64, i64, bool) {
        let plies = evaluated.evaluation.max_plies.map_or(i64::MAX, |plies| plies as i64);
        let is_exact = evaluated.evaluation.plies.is_some();
        let get_tie_breaker = || self.evaluator.rank_equal_outcomes(&evaluated.legal.to, player);
        match evaluated.evaluation.outcome {
            Some(Outcome::Win) => (3, -plies, 0, is_exact),
            Some(Outcome::Draw) => (2, get_tie_breaker(), 0, false),
            None => (1, 0, 0, false),
            Some(Outcome::Loss) => (0, get_tie_breaker(), plies, is_exact),
        }
    }
}
