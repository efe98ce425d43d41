//! The functions that this solver adds to the language.

use gamespec_diagnostic::{Message, message};
use gamespec_game::{Outcome, PositionEvaluator};
use gamespec_model::{Fault, Position, Stop, Type, Value};
use gamespec_plugin::Function;
use itertools::Itertools;

use crate::evaluator::{MultiplayerEvaluator, read_induction};
use crate::lines::MAX_PREVIEW_MOVES;
use crate::objective::{Goal, Podium, Side};
use crate::players::{PlayerSet, count_players};
use crate::summary::iter_names;

/// Each `doc` is an id in the catalog.
pub(crate) fn list_functions() -> Vec<Function> {
    let create = |name, doc, example| Function {
        name,
        parameters: vec![("position", Type::Position)],
        result: Type::list(Type::Player),
        doc,
        example,
    };
    let create_forcing = |name, doc, example| Function {
        parameters: vec![
            ("team", Type::list(Type::Player)),
            ("player", Type::Player),
            ("position", Type::Position),
        ],
        result: Type::Bool,
        ..create(name, doc, example)
    };
    vec![
        create("sure_winners", "doc-sure-winners", "ask sure_winners(7)"),
        create("safe_players", "doc-safe-players", "ask safe_players(7)"),
        create_forcing("can_make_win", "doc-can-make-win", "ask can_make_win([A, B], A, 7)"),
        create_forcing("can_make_lose", "doc-can-make-lose", "ask can_make_lose([A, B], C, 7)"),
        create("possible_winners", "doc-possible-winners", "ask possible_winners(7)"),
        create("possible_losers", "doc-possible-losers", "ask possible_losers(7)"),
        Function {
            result: Type::Player,
            ..create("podium_winner", "doc-podium-winner", "ask podium_winner(7)")
        },
    ]
}

/// The functions whose results `solve --json` gives for every start.
const FACT_FUNCTIONS: [&str; 4] = ["sure_winners", "safe_players", "possible_winners", "possible_losers"];

/// Returns the team and the goal in a call of `can_make_win` or `can_make_lose`.
fn read_forcing_arguments(
    function: &str,
    arguments: &[Value],
    position: &Position,
) -> Result<(PlayerSet, Goal), Stop> {
    let schema = &position.schema().state_schema;
    let team = arguments[0].iter_items()?.map(|member| schema.find_turn(&member)).try_collect()?;
    Ok((team, Goal { player: schema.find_turn(&arguments[1])?, is_win: function == "can_make_win" }))
}

impl MultiplayerEvaluator<'_> {
    /// Returns the last of `arguments`, if it is a position that this solver supports.
    fn read_position<'v>(&self, function: &str, arguments: &'v [Value]) -> Result<&'v Position, Stop> {
        let parts = arguments[arguments.len() - 1].as_parts()?;
        if let Some(position) = parts.first().filter(|position| count_players(position) < 3) {
            let message = message!("function-needs-three-players", function, name = position.schema().name);
            return Err(Fault::unsupported(message)
                .with_help(message!("function-needs-three-players-help"))
                .into());
        }
        self.check_supported(parts)?;
        Ok(&parts[0])
    }

    pub(crate) fn evaluate_function(
        &self,
        function: &'static str,
        arguments: &[Value],
    ) -> Result<Value, Stop> {
        let position = self.read_position(function, arguments)?;
        let (schema, everyone) =
            (&position.schema().state_schema, PlayerSet::from_count(count_players(position)));
        let to_list =
            |players: PlayerSet| Value::list(players.iter().map(|player| schema.get_player(player)));
        let filter_forced = |is_win| {
            self.decide_goals(position, Side::EachAlone, move |bounds| bounds.filter_forced(everyone, is_win))
        };
        let explain_cycle = || self.explain_cycle(function, position);
        let filter_possible = |outcome| {
            let results = self.get_equilibria(position)?.ok_or_else(explain_cycle)?;
            Ok::<_, Stop>(everyone.filter(|player| results.allows_outcome(outcome, player)))
        };
        Ok(match function {
            "sure_winners" => to_list(filter_forced(true)?),
            "safe_players" => to_list(everyone.difference(filter_forced(false)?)),
            "possible_winners" => to_list(filter_possible(Outcome::Win)?),
            "possible_losers" => to_list(filter_possible(Outcome::Loss)?),
            "podium_winner" => {
                schema.get_player(self.get_podium_winner(position)?.ok_or_else(explain_cycle)?)
            }
            _ => {
                let (team, goal) = read_forcing_arguments(function, arguments, position)?;
                Value::Bool(self.can_force(team, goal, position)?)
            }
        })
    }

    /// Returns `None` if play from `position` can reach a cycle.
    fn get_podium_winner(&self, position: &Position) -> Result<Option<u8>, Stop> {
        let solvers = self.get_solvers(&position.schema().name)?;
        let rotation = solvers.starts.get_game().rules.get_rotation();
        let rotation = rotation.ok_or_else(|| Fault::unsupported(message!("podium-needs-rotation")))?;
        let objective = Podium { player_count: count_players(position), rotation };
        let solver = solvers.get_solver(&solvers.podium, objective, position.state())?;
        solver.decide(position, self.is_low_budget.get(), read_induction)
    }

    fn can_force(&self, team: PlayerSet, goal: Goal, position: &Position) -> Result<bool, Stop> {
        // The guarantees are computed in any case, and cover one team for each goal.
        let is_default = team == goal.get_default_team(count_players(position));
        let side = if is_default { Side::EachAlone } else { Side::Team(team) };
        self.decide_goals(position, side, move |bounds| bounds.can_force(goal.player, goal.is_win))
    }

    /// Returns which side succeeds in a call of `can_make_win` or `can_make_lose`, and with which first move.
    pub(crate) fn explain_forcing(&self, function: &str, arguments: &[Value]) -> Result<Message, Stop> {
        let position = self.read_position(function, arguments)?;
        let (team, goal) = read_forcing_arguments(function, arguments, position)?;
        let is_forced = self.can_force(team, goal, position)?;
        let side =
            if is_forced { team } else { PlayerSet::from_count(count_players(position)).difference(team) };
        let names = &position.schema().state_schema.players;
        let (player, is_win, count) = (&names[usize::from(goal.player)], goal.is_win, side.len());
        let (team_names, is_alone) =
            (Message::join_with_and(iter_names(names, side)), side == PlayerSet::from_player(goal.player));
        let fact = match (side.is_empty(), is_forced) {
            (true, true) => message!("forcing-always", player, is_win),
            (true, false) => message!("forcing-never", player, is_win),
            (false, false) if is_alone => message!("forcing-avoids", player, is_win),
            (false, true) if is_alone && is_win => message!("guarantee-win", scope = "one", players = player),
            (false, true) => message!("forcing-makes", team = team_names, count, player, is_win),
            (false, false) => message!("forcing-prevents", team = team_names, count, player, is_win),
        };
        let keeps_result = |child: &Position| self.can_force(team, goal, child) == Ok(is_forced);
        let first_move = match side.contains(position.state().turn) {
            true => self.find_move_to(position, &mut { MAX_PREVIEW_MOVES }, keeps_result)?,
            false => None,
        };
        let position = position.to_string();
        Ok(match first_move {
            Some(legal) => {
                message!("forcing-fact-with-move", position, fact, played = legal.played.to_string())
            }
            None => message!("forcing-fact", position, fact),
        })
    }

    /// Omits the functions that a cycle leaves undefined.
    pub(crate) fn list_facts(&self, position: &Position) -> Vec<(&'static str, Value)> {
        let arguments = [Value::Position(position.clone())];
        let is_defined =
            |name: &&str| !name.starts_with("possible_") || self.get_equilibria(position) != Ok(None);
        let evaluate_fact = |name| match self.evaluate_function(name, &arguments) {
            Ok(value) => Some((name, value)),
            Err(Stop::Unknown(reason)) => Some((name, Value::Unknown(reason))),
            Err(Stop::Fault(_)) => None,
        };
        FACT_FUNCTIONS.into_iter().filter(is_defined).filter_map(evaluate_fact).collect()
    }
}
