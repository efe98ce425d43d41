//! Explains why a strategy fails, and builds the hint on its line.

use std::collections::BTreeMap;
use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Anchor, Host, State, Stop, Strategy};
use gamespec_plugin::{Hint, Note, Shape};
use itertools::Itertools;

use crate::present::messages::{format_move_with_target, format_player, format_terminal_result};
use crate::present::range_format::StateSetFormatter;
use crate::present::session::GameSession;
use crate::query::calls::quote_move;
use crate::query::move_path::MovePath;
use crate::query::parts::format_fields;
use crate::query::strategy::{MissedWin, StartResult, StrategyQuery};
use crate::query::verifier::{FailureReason, KnownResults, Verdict};

/// Positions visited for the hints of all strategies together.
const MAX_HINT_POSITIONS: u64 = 200_000;
const MAX_HINT_STARTS: usize = 10_000;

impl GameSession<'_> {
    fn format_player_at(&self, index: u8) -> Message {
        format_player(&self.get_start_roots().get_game().schema.state_schema.players[usize::from(index)])
    }

    /// Returns clauses that explain the result of `query`, or none if it takes more than `capacity` positions.
    pub(super) fn explain_strategy_result(
        &self,
        query: &StrategyQuery,
        host: &dyn Host,
        capacity: u64,
    ) -> Result<Vec<Message>, Stop> {
        let roots = self.get_start_roots();
        let schema = &roots.get_game().schema;
        let (strategy, player) = (&query.strategy.name, self.format_player_at(query.player));
        let root = [roots.create_position(query.root.clone())];
        // Cached results would end the losing line at the first position that is known to fail.
        let (reason, line) = match self.verify_strategy(query, &mut KnownResults::default(), host, capacity).0
        {
            Verdict::Fails(reason, line) => (reason, line),
            Verdict::Wins => {
                return Ok(vec![message!("strategy-wins", strategy, player, position = root[0].to_string())]);
            }
            Verdict::CapacityExceeded | Verdict::Stopped(_) => return Ok(Vec::new()),
        };
        let position = format_fields(&[roots.create_position(line[line.len() - 1].clone())]);
        let reason = match reason {
            FailureReason::NotWon(result) => {
                let result = format_terminal_result(&schema.state_schema.players, result);
                message!("strategy-game-not-won", position, result)
            }
            FailureReason::NoMatchingMove => message!("strategy-no-matching-move", position),
            FailureReason::IllegalMove(played) => {
                message!("strategy-illegal-move", played = played.to_string(), position)
            }
            FailureReason::Cycle | FailureReason::KnownFailure => message!("strategy-cycle", position),
        };
        let mut clauses = vec![message!("strategy-fails", strategy, player, reason)];
        if line.len() > 1 {
            let verifier = self.create_verifier(query, host);
            let get_named_move = |state: &State| verifier.get_named_move(state).ok()?;
            let path = MovePath::new(&line).format_moves(&self.move_generator, schema, &get_named_move)?;
            clauses.push(message!("strategy-losing-line", path));
        }
        if self.evaluator.check_supported(&root).is_err() {
            return Ok(clauses);
        }
        if self.get_known_outcome(&root, query.player)?.is_some_and(|outcome| outcome != Outcome::Win) {
            clauses.push(message!("strategy-no-forced-win", player, position = root[0].to_string()));
        }
        if let Some(missed_win) = self.find_missed_win(query.player, &line)? {
            clauses.extend(self.describe_missed_win(query, host, &line, &missed_win)?);
        }
        Ok(clauses)
    }

    fn describe_missed_win(
        &self,
        query: &StrategyQuery,
        host: &dyn Host,
        line: &[State],
        MissedWin { index, winning_move, is_first_mistake }: &MissedWin,
    ) -> Result<Vec<Message>, Stop> {
        let parts = [self.get_start_roots().create_position(line[*index].clone())];
        let (position, mut clauses) = (format_fields(&parts), Vec::new());
        if *is_first_mistake {
            let named_move = self.create_verifier(query, host).get_named_move(&line[*index])?;
            let mistake = self.move_generator.find_move(&parts, |legal| match &named_move {
                Some(named_move) => legal.played.is_same_move(named_move),
                None => *legal.to[0].state() == line[index + 1],
            })?;
            let played = mistake.map(|legal| format_move_with_target(quote_move(&legal.played), &legal.to));
            clauses.extend(played.map(|played| message!("strategy-first-mistake", position, played)));
        }
        let played = format_move_with_target(quote_move(&winning_move.legal.played), &winning_move.legal.to);
        clauses.push(message!("strategy-missed-win", position, played));
        Ok(clauses)
    }

    pub(super) fn build_strategy_hints(&self, host: &dyn Host) -> Result<Vec<Hint>, Stop> {
        let roots = self.get_start_roots();
        if roots.get_game().rules.has_split_moves() {
            return Ok(Vec::new());
        }
        let capacity = self.get_strategy_capacity().min(MAX_HINT_POSITIONS);
        let build_hint = |strategy: &Arc<Strategy>| {
            let note = match self.build_strategy_note(strategy, host, capacity) {
                Err(Stop::Fault(fault)) => Note {
                    text: message!("strategy-hint-error"),
                    details: vec![Shape::Text(Message::join([fault.message, ".".into()], ""))],
                },
                other => other?,
            };
            Ok(Hint { anchor: Anchor::Strategy(strategy.index), note, offers: Vec::new() })
        };
        let hints = roots.get_game().strategies.iter().map(build_hint).collect();
        self.verifications.take();
        hints
    }

    /// Verifies `strategy` from each start, and summarizes the results.
    fn build_strategy_note(
        &self,
        strategy: &Arc<Strategy>,
        host: &dyn Host,
        capacity: u64,
    ) -> Result<Note, Stop> {
        let roots = self.get_start_roots();
        let total = roots.iter_roots().count();
        // The key is whether the strategy fails, and the player, who is `None` if it fails for all.
        let mut groups = BTreeMap::<(bool, Option<u8>), Vec<&State>>::new();
        let (mut won, mut unknown, mut first_failure) = (0, total.saturating_sub(MAX_HINT_STARTS), None);
        for root in roots.iter_roots().take(MAX_HINT_STARTS) {
            let (fails, player) = match self.verify_from_start(strategy, root, host, capacity)? {
                StartResult::Wins(player) => (false, Some(player)),
                StartResult::Fails(player) => (true, Some(player)),
                StartResult::FailsForAll => (true, None),
                StartResult::NoForcedWin => continue,
                StartResult::Unknown => {
                    unknown += 1;
                    continue;
                }
            };
            groups.entry((fails, player)).or_default().push(root);
            won += usize::from(!fails);
            if fails && first_failure.is_none() {
                let player = player.unwrap_or(root.turn);
                first_failure =
                    Some(StrategyQuery { strategy: strategy.clone(), player, root: root.clone() });
            }
        }
        let formatter = StateSetFormatter::new(&roots.get_game().schema, roots.iter_roots());
        let describe_group = |((fails, player), states): ((bool, Option<u8>), Vec<&State>)| {
            let starts = formatter.format_states(&states);
            match player {
                Some(player) => {
                    message!("strategy-hint-result", fails, player = self.format_player_at(player), starts)
                }
                None => message!("strategy-hint-fails-for-all", starts),
            }
        };
        let results = groups.into_iter().map(describe_group).collect_vec();
        let text = match &results[..] {
            [] if unknown == 0 => message!("strategy-hint-nothing-to-win"),
            [] => message!("strategy-hint-unchecked"),
            [only] if total == 1 => only.clone(),
            _ if won == total => message!("strategy-hint-wins-all", total),
            _ => {
                let failure = first_failure.as_ref().map(|query| {
                    message!(
                        "strategy-hint-first-failure",
                        position = roots.create_position(query.root.clone()).to_string()
                    )
                });
                let undecided = (unknown > 0).then(|| message!("strategy-hint-undecided", unknown));
                let wins = message!("strategy-hint-wins-some", won, total);
                Message::join([wins].into_iter().chain(failure).chain(undecided), "; ")
            }
        };
        let mut bullets =
            results.iter().map(|result| message!("strategy-detail-result", result)).collect_vec();
        bullets.extend((unknown > 0).then(|| message!("strategy-detail-undecided", unknown)));
        if let Some(query) = &first_failure {
            bullets.extend(
                self.explain_strategy_result(query, host, capacity)?.iter().map(Message::to_sentence),
            );
        }
        Ok(Note { text, details: Vec::from_iter((!bullets.is_empty()).then_some(Shape::Bullets(bullets))) })
    }
}
