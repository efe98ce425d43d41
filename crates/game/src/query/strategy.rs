//! `wins_with` and `second_wins_with`: budgets and caching for the strategy verifier, and the analysis of a failure.

use std::sync::Arc;

use gamespec_diagnostic::message;
use gamespec_engine::Outcome;
use gamespec_model::{Fault, Host, PollOnlyHost, State, Stop, Strategy, UnknownReason, Value, limits};

use crate::query::analyzer::{GameAnalyzer, map_unknown_to_none};

use crate::query::move_evaluation::{EvaluatedMove, MAX_PREVIEW_MOVES};
use crate::query::parts::{get_players, require_two_players};
use crate::query::search_roots::get_block_game;
use crate::query::verifier::{
    KnownResults, StrategyVerifier, Verdict, VerificationResult, estimate_position_bytes,
};

/// A verification of more positions runs as a cached job, whose result survives edits.
const MAX_INLINE_POSITIONS: u64 = 10_000;
/// The verifier gets the position limit divided by this, because it interprets the rules and stores whole states.
const LIMIT_DIVISOR: u64 = 5;

/// Asks whether `player` wins from `root` by following `strategy`, which belongs to the current block.
pub(crate) struct StrategyQuery {
    pub(crate) strategy: Arc<Strategy>,
    pub(crate) player: u8,
    pub(crate) root: State,
}

/// The result of a strategy from one start.
pub(crate) enum StartResult {
    Wins(u8),
    /// It fails for this player, who can force a win.
    Fails(u8),
    /// It fails for every player, and it is unknown who can force a win.
    FailsForAll,
    NoForcedWin,
    Unknown,
}

/// A position on a losing line from which the strategy's player can force a win.
pub(crate) struct MissedWin {
    /// The index of the position on the line.
    pub(crate) index: usize,
    pub(crate) winning_move: EvaluatedMove,
    /// Whether the line's move from here is proved to be the first that gives up a forced win.
    pub(crate) is_first_mistake: bool,
}

impl GameAnalyzer<'_> {
    pub(crate) fn parse_strategy_query(
        &self,
        function: &str,
        arguments: &[Value],
    ) -> Result<StrategyQuery, Stop> {
        let (Value::Strategy(strategy), parts) = (arguments[0].require_known()?, arguments[1].as_parts()?)
        else {
            return Err(
                Fault::unsupported(message!("not-a-strategy", value = arguments[0].to_string())).into()
            );
        };
        let game = &self.context.block.name;
        let refuse =
            |reason| Err(Fault::unsupported(reason).with_help(message!("strategy-unsupported-help")).into());
        let root = match parts {
            _ if get_block_game(self.context.block).rules.has_split_moves() => {
                return refuse(message!("strategy-in-split-game", game));
            }
            [position] if position.schema().name == *game => position.state().clone(),
            _ => return refuse(message!("strategy-of-other-game", strategy = strategy.name, game)),
        };
        let player = if function == "wins_with" {
            root.turn
        } else {
            require_two_players(parts, function)?;
            1 - root.turn
        };
        Ok(StrategyQuery { strategy: strategy.clone(), player, root })
    }

    pub(crate) fn is_winning_strategy(&self, query: &StrategyQuery, host: &dyn Host) -> Result<bool, Stop> {
        self.is_winning_within_capacity(query, host, self.get_strategy_capacity())
    }

    /// Returns the number of positions that all verifications of one question may visit together.
    pub(crate) fn get_strategy_capacity(&self) -> u64 {
        let (game, budget) = (get_block_game(self.context.block), self.context.budget);
        let (limit, state_schema) = (budget.get_position_limit(game), &game.schema.state_schema);
        let limit_with_turns = limit.saturating_mul(state_schema.players.len() as u64);
        let by_limit =
            limit_with_turns.min(limits::DEFAULT_MAX_POSITIONS / LIMIT_DIVISOR).max(limit / LIMIT_DIVISOR);
        let by_memory = budget.memory / 2 / estimate_position_bytes(state_schema.count_cells()) as u64;
        by_limit.min(by_memory).min(u32::MAX.into())
    }

    /// Verifies `strategy` from `root` for the player who can force a win. If that player is unknown, tries each
    /// player, since a successful verification proves the win.
    pub(crate) fn verify_from_start(
        &self,
        strategy: &Arc<Strategy>,
        root: &State,
        host: &dyn Host,
        capacity: u64,
    ) -> Result<StartResult, Stop> {
        let parts = [self.get_start_roots().create_position(root.clone())];
        let verify = |player| {
            let query = StrategyQuery { strategy: strategy.clone(), player, root: root.clone() };
            Ok(match map_unknown_to_none(self.is_winning_within_capacity(&query, host, capacity))? {
                Some(true) => StartResult::Wins(player),
                Some(false) => StartResult::Fails(player),
                None => StartResult::Unknown,
            })
        };
        match map_unknown_to_none(self.find_best_placed_player(&parts))? {
            Some((winner, Outcome::Win)) => return verify(winner),
            Some(_) => return Ok(StartResult::NoForcedWin),
            None => {}
        }
        let mut result = StartResult::FailsForAll;
        for player in (root.turn..get_players(&parts).len() as u8).chain(0..root.turn) {
            match verify(player)? {
                StartResult::Wins(_) => return Ok(StartResult::Wins(player)),
                StartResult::Unknown => result = StartResult::Unknown,
                _ => {}
            }
        }
        Ok(result)
    }

    fn is_winning_within_capacity(
        &self,
        query: &StrategyQuery,
        host: &dyn Host,
        capacity: u64,
    ) -> Result<bool, Stop> {
        let key = (query.strategy.index, query.player);
        // The entry is removed meanwhile, because a strategy can call `wins_with` and re-enter this method.
        let mut known = self.verifications.borrow_mut().results.remove(&key).unwrap_or_default();
        let result = known.get_result(&query.root).map_or_else(
            || {
                let remaining = capacity.saturating_sub(self.verifications.borrow().visited_position_count);
                let (verdict, cost) = self.verify_strategy(query, &mut known, host, remaining);
                self.verifications.borrow_mut().visited_position_count += cost;
                match verdict {
                    Verdict::Wins => Ok(true),
                    Verdict::Fails(..) => Ok(false),
                    Verdict::Stopped(stop) => Err(stop),
                    Verdict::CapacityExceeded => Err(self.explain_exceeded_capacity(query, capacity).into()),
                }
            },
            Ok,
        );
        self.verifications.borrow_mut().results.insert(key, known);
        result
    }

    /// Returns the verdict and its cost in positions, and adds the new results to `known`.
    pub(crate) fn verify_strategy(
        &self,
        query: &StrategyQuery,
        known: &mut KnownResults,
        host: &dyn Host,
        capacity: u64,
    ) -> (Verdict, u64) {
        let verify_inline = |known: &mut KnownResults, capacity| {
            let result = self.create_verifier(query, host).verify(&query.root, known, capacity);
            let summary = (result.verdict.clone(), result.cost);
            known.insert_all(result);
            summary
        };
        let attempt = verify_inline(known, capacity.min(MAX_INLINE_POSITIONS));
        if !matches!(attempt.0, Verdict::CapacityExceeded) || capacity <= MAX_INLINE_POSITIONS {
            return attempt;
        }
        let result = self.run_verification_job(query, capacity);
        // A job has no access to the solvers, so a strategy that calls one must run inline.
        if matches!(&result.verdict, Verdict::Stopped(stop) if stop.is_unsupported()) {
            return verify_inline(known, capacity);
        }
        known.attach(result.clone());
        (result.verdict.clone(), result.cost)
    }

    pub(crate) fn create_verifier<'v>(
        &'v self,
        query: &'v StrategyQuery,
        host: &'v dyn Host,
    ) -> StrategyVerifier<'v> {
        let game = get_block_game(self.context.block);
        StrategyVerifier::new(&game.schema, &game.rules, &query.strategy, query.player, host)
    }

    fn run_verification_job(&self, query: &StrategyQuery, capacity: u64) -> Arc<VerificationResult> {
        let game = get_block_game(self.context.block);
        let (schema, rules) = (game.schema.clone(), game.rules.clone());
        let (strategy, player, root) = (query.strategy.clone(), query.player, query.root.clone());
        // The key includes the schema because a strategy refers to moves by name.
        let key = (game.get_rules_key(), schema.clone(), strategy.clone(), player, root.clone(), capacity);
        self.context.stored(rules.compute_fingerprint(), key, move |job| {
            let host = PollOnlyHost(|| job.poll());
            let verifier = StrategyVerifier::new(&schema, &rules, &strategy, player, &host);
            verifier.verify(&root, &KnownResults::default(), capacity)
        })
    }

    fn explain_exceeded_capacity(&self, query: &StrategyQuery, capacity: u64) -> UnknownReason {
        let position = self.get_start_roots().create_position(query.root.clone()).to_string();
        UnknownReason {
            message: message!("strategy-capacity", strategy = query.strategy.name, position, capacity),
            help: vec![message!("strategy-capacity-help")],
            is_reported: false,
        }
    }

    /// Finds the first move of `player` on the losing `line` that gives up a forced win. If there is none, as when
    /// the line is a cycle of won positions, returns the last position in which the solver recommends another move.
    pub(crate) fn find_missed_win(&self, player: u8, line: &[State]) -> Result<Option<MissedWin>, Stop> {
        /// Maximum number of positions whose moves are analyzed.
        const MAX_CANDIDATES: usize = 8;
        let roots = self.get_start_roots();
        let get_parts = |index: usize| [roots.create_position(line[index].clone())];
        let (mut candidates, mut has_unknown_outcome, mut is_first_mistake) = (Vec::new(), false, false);
        for index in (0..line.len()).filter(|&index| line[index].turn == player) {
            let outcome = self.get_known_outcome(&get_parts(index), player)?;
            has_unknown_outcome |= outcome.is_none();
            if outcome != Some(Outcome::Win) {
                continue;
            }
            candidates.push(index);
            if index + 1 < line.len() {
                let next_outcome = self.get_known_outcome(&get_parts(index + 1), player)?;
                has_unknown_outcome |= next_outcome.is_none();
                if next_outcome.is_some_and(|outcome| outcome != Outcome::Win) {
                    is_first_mistake = !has_unknown_outcome;
                    break;
                }
            }
        }
        for &index in candidates.iter().rev().take(MAX_CANDIDATES) {
            let analysis = self.analyze_moves(&get_parts(index), 0, MAX_PREVIEW_MOVES)?;
            // The last position of a cycle continues as it did at its first occurrence.
            let next = line.iter().skip_while(|state| **state != line[index]).nth(1);
            if let Some(best) =
                analysis.get_recommended_move().filter(|best| next != Some(best.legal.to[0].state()))
            {
                return Ok(Some(MissedWin { index, winning_move: best.clone(), is_first_mistake }));
            }
            is_first_mistake = false;
        }
        Ok(None)
    }
}
