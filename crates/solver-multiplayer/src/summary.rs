//! The guarantees and equilibria of one position, and their short descriptions.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Name, TerminalResult};
use itertools::Itertools;

use crate::objective::{GoalBounds, Obstacle};
use crate::players::{PlayerSet, ResultSet, get_player_outcome};

pub(crate) struct PositionSummary<'a> {
    pub(crate) names: &'a [Name],
    pub(crate) guarantees: GoalBounds,
    pub(crate) equilibria: Result<ResultSet, Obstacle>,
    pub(crate) names_only_losers: bool,
}

pub(crate) fn iter_names(names: &[Name], players: PlayerSet) -> impl Iterator<Item = &str> {
    players.iter().map(|player| &*names[usize::from(player)])
}

/// Returns `A wins`, `A or C loses`, or `B wins, or it is a draw`.
pub(crate) fn format_results(names: &[Name], results: ResultSet) -> Message {
    let everyone = PlayerSet::from_count(names.len() as u8);
    let format_clause = |to_result: fn(u8) -> TerminalResult, format: fn(bool, Message) -> Message| {
        let players = everyone.filter(|player| results.contains(to_result(player)));
        (!players.is_empty())
            .then(|| format(players == everyone, Message::join_with_or(iter_names(names, players))))
    };
    let clauses = [
        format_clause(TerminalResult::Wins, |is_anyone, players| message!("result-wins", is_anyone, players)),
        format_clause(TerminalResult::Loses, |is_anyone, players| {
            message!("result-loses", is_anyone, players)
        }),
        results.contains(TerminalResult::Draw).then(|| message!("result-draw")),
    ];
    clauses
        .into_iter()
        .flatten()
        .reduce(|first, second| message!("result-or", first, second))
        .unwrap_or_default()
}

impl PositionSummary<'_> {
    pub(crate) fn get_all_players(&self) -> PlayerSet {
        PlayerSet::from_count(self.names.len() as u8)
    }

    /// Returns the players for whom `can_force(player, is_win)` is proved to be `expected`.
    fn filter_players(&self, is_win: bool, expected: bool) -> PlayerSet {
        self.get_all_players().filter(|player| self.guarantees.can_force(player, is_win) == Some(expected))
    }

    fn is_nobody_safe(&self) -> bool {
        self.filter_players(false, true) == self.get_all_players()
    }

    /// Returns whether `result` gives each player exactly their guarantee.
    pub(crate) fn is_guaranteed(&self, result: TerminalResult) -> bool {
        let matches_guarantee =
            |player| self.guarantees.get_guarantee(player) == Some(get_player_outcome(result, player));
        self.get_all_players().iter().all(matches_guarantee)
    }

    /// Returns the text of a table cell: `A, B safe` or `C wins`.
    pub(crate) fn format_tag(&self) -> Message {
        let join_names = |players| iter_names(self.names, players).join(", ");
        let (winners, safe_players) = (self.filter_players(true, true), self.filter_players(false, false));
        let tag = match winners.len() {
            count @ 1.. if !self.names_only_losers => {
                message!("tag-winners", count, players = join_names(winners))
            }
            _ if safe_players == self.get_all_players() => message!("tag-all-safe"),
            _ if !safe_players.is_empty() => {
                message!("tag-safe", count = safe_players.len(), players = join_names(safe_players))
            }
            _ if self.is_nobody_safe() => message!("tag-none-safe"),
            _ => return "?".into(),
        };
        if self.guarantees.is_exact() { tag } else { Message::join([tag, "?".into()], " ") }
    }

    /// Returns the text of a hint: `B is safe alone; A or C loses`.
    pub(crate) fn format_hint(&self) -> Message {
        let equilibria = match self.equilibria.map(|results| (results, results.iter().exactly_one().ok())) {
            Ok((_, Some(only @ TerminalResult::Wins(_)))) if self.is_guaranteed(only) => None,
            Ok((results, Some(only))) if !self.is_guaranteed(only) || only == TerminalResult::Draw => {
                Some(message!("hint-best-play", results = format_results(self.names, results)))
            }
            Ok((results, _)) => Some(format_results(self.names, results)),
            Err(Obstacle::Cycle) if self.guarantees.is_exact() => Some(message!("hint-cycle")),
            Err(_) if self.guarantees.is_exact() => None,
            Err(_) => Some(message!("hint-rest-unknown")),
        };
        Message::join(self.format_guarantees().into_iter().chain(equilibria), "; ")
    }

    fn format_guarantees(&self) -> Vec<Message> {
        let format_clause = |players: PlayerSet, format: fn(&str, Message) -> Message| {
            let scope = match players.len() {
                0 => return None,
                1 => "one",
                _ if players == self.get_all_players() => "everyone",
                _ => "several",
            };
            Some(format(scope, Message::join_with_and(iter_names(self.names, players))))
        };
        let winners = self.filter_players(true, true);
        let winner_clause = match self.names_only_losers {
            true => format_clause(winners, |scope, players| message!("guarantee-safe", scope, players)),
            false => format_clause(winners, |scope, players| message!("guarantee-win", scope, players)),
        };
        let drawers = self.filter_players(false, false).difference(winners);
        let draw_clause = format_clause(drawers, |scope, players| message!("guarantee-draw", scope, players));
        if winner_clause.is_some() || draw_clause.is_some() {
            return winner_clause.into_iter().chain(draw_clause).collect();
        } else if self.is_nobody_safe() {
            return vec![message!("guarantee-nobody-safe")];
        }
        let (losers, non_winners) = (self.filter_players(false, true), self.filter_players(true, false));
        let clause = format_clause(losers, |scope, players| message!("guarantee-not-safe", scope, players))
            .or_else(|| {
                format_clause(non_winners, |scope, players| message!("guarantee-no-win", scope, players))
            });
        Vec::from_iter(clause)
    }
}
