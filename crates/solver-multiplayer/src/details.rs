//! The tables and sentences that explain a position, for `solve`, hovers and the written solution.

use gamespec_diagnostic::{Message, message};
use gamespec_engine::Outcome;
use gamespec_model::{Name, Position, Stop};
use gamespec_plugin::{Cell, CellStyle, Shape, Table};
use itertools::Itertools;

use crate::evaluator::MultiplayerEvaluator;
use crate::lines::Line;
use crate::objective::{GoalBounds, Obstacle, Side};
use crate::players::{PlayerSet, ResultSet, count_players};
use crate::summary::{PositionSummary, format_results, iter_names};

/// With more players, there are too many teams to list them all.
pub(crate) const MAX_PLAYERS_FOR_ALL_TEAMS: u8 = 4;

impl MultiplayerEvaluator<'_> {
    pub(crate) fn build_details(&self, position: &Position) -> Result<Vec<Shape>, Stop> {
        if self.generator.get_terminal_result(std::slice::from_ref(position))?.is_some() {
            return Ok(Vec::new());
        }
        let summary = self.summarize_position(position)?;
        let mut shapes =
            vec![Shape::Table(build_guarantee_table(&summary)), Shape::Text(describe_equilibria(&summary))];
        if let Ok(results) = summary.equilibria {
            let lines = results.iter().map(|result| self.find_line(position, result));
            shapes
                .push(Shape::Bullets(lines.map_ok(|line| format_line(summary.names, &line)).try_collect()?));
        }
        let player_count = count_players(position);
        if player_count <= MAX_PLAYERS_FOR_ALL_TEAMS && self.is_in_small_game(position) {
            let build_row =
                |team| Ok::<_, Stop>(build_team_row(&summary, team, self.get_team_goals(position, team)?));
            shapes.push(Shape::Table(Table {
                header: vec![
                    message!("header-team"),
                    message!("header-can-make-win"),
                    message!("header-can-make-lose"),
                ],
                rows: iter_teams(player_count, 2..player_count).map(build_row).try_collect()?,
                caption: None,
            }));
        }
        Ok(shapes)
    }

    /// Returns `None` if no goal is decided.
    pub(crate) fn get_team_goals(
        &self,
        position: &Position,
        team: PlayerSet,
    ) -> Result<Option<GoalBounds>, Stop> {
        match self.get_goal_bounds(position, Side::Team(team)) {
            Err(Stop::Unknown(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

/// Yields the teams of each of `sizes`, in lexicographic order.
pub(crate) fn iter_teams(
    player_count: u8,
    sizes: impl IntoIterator<Item = u8>,
) -> impl Iterator<Item = PlayerSet> {
    sizes
        .into_iter()
        .flat_map(move |size| (0..player_count).combinations(size.into()))
        .map(PlayerSet::from_iter)
}

fn build_guarantee_table(summary: &PositionSummary<'_>) -> Table {
    let build_row = |player: u8| {
        let goals = summary.guarantees;
        let (text, style) = match goals.get_guarantee(player) {
            Some(Outcome::Win) => (message!("cell-win"), CellStyle::Win),
            Some(Outcome::Draw) => (message!("cell-draw"), CellStyle::Draw),
            Some(Outcome::Loss) => (message!("cell-nothing"), CellStyle::Loss),
            None if goals.can_force(player, false) == Some(false) => {
                (message!("cell-at-least-draw"), CellStyle::Unknown)
            }
            None if goals.can_force(player, true) == Some(false) => {
                (message!("cell-at-most-draw"), CellStyle::Unknown)
            }
            None => (message!("cell-unknown"), CellStyle::Unknown),
        };
        let outcomes = summary.equilibria.ok().map(|results| {
            let texts = [
                (Outcome::Win, message!("cell-wins")),
                (Outcome::Draw, message!("cell-draws")),
                (Outcome::Loss, message!("cell-loses")),
            ];
            let possible = texts.into_iter().filter(|&(outcome, _)| results.allows_outcome(outcome, player));
            Cell::from(Message::join_with_or(possible.map(|(_, text)| text)))
        });
        [Cell::from(&*summary.names[usize::from(player)]), Cell { text, style }]
            .into_iter()
            .chain(outcomes)
            .collect()
    };
    let mut header = vec![message!("header-player"), message!("header-guarantee")];
    header.extend(summary.equilibria.ok().map(|_| message!("header-best-play")));
    Table { header, rows: summary.get_all_players().iter().map(build_row).collect(), caption: None }
}

pub(crate) fn describe_equilibria(summary: &PositionSummary<'_>) -> Message {
    let results = match summary.equilibria {
        Ok(results) => results,
        Err(Obstacle::Cycle) => return message!("equilibria-cycle"),
        Err(Obstacle::Unexplored) => return message!("equilibria-unknown"),
    };
    let kind = match results.iter().exactly_one() {
        Ok(only) if summary.is_guaranteed(only) => "guaranteed",
        Ok(_) => "unique",
        Err(_) => "several",
    };
    message!("equilibria", kind, results = format_results(summary.names, results))
}

fn format_line(names: &[Name], line: &Line) -> Message {
    let moves = line.moves.iter().map(|legal| format!("`{}`", legal.played));
    let moves = moves.chain((!line.is_complete).then(|| "…".into())).join(", ");
    message!("line-to-result", moves, result = format_results(names, ResultSet::from_result(line.result)))
}

fn build_team_row(summary: &PositionSummary<'_>, team: PlayerSet, goals: Option<GoalBounds>) -> Vec<Cell> {
    let everyone = summary.get_all_players();
    let build_cell = |is_win: bool| {
        let can_force = |player: u8| goals.and_then(|goals| goals.can_force(player, is_win));
        let proved = everyone.filter(|player| can_force(player) == Some(true));
        let players = Message::join_with_or(iter_names(summary.names, proved));
        match (everyone.iter().all(|player| can_force(player).is_some()), proved.is_empty()) {
            (true, true) => message!("cell-nobody").into(),
            (true, false) if proved == everyone => message!("cell-anyone").into(),
            (true, false) => players.into(),
            (false, true) => Cell { text: message!("cell-unknown"), style: CellStyle::Unknown },
            (false, false) => message!("cell-perhaps-more", players).into(),
        }
    };
    vec![Message::join_with_and(iter_names(summary.names, team)).into(), build_cell(true), build_cell(false)]
}
