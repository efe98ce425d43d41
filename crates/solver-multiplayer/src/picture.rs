//! The picture of the first start: what each team can force, and a line of play to each result of an equilibrium.

use std::slice::from_ref;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_game::{SearchRoots, format_fields};
use gamespec_model::{Fault, Position, Stop, TerminalResult};
use gamespec_plugin::{Cell, CellStyle, Grid, Shape, Tree, TreeNode};
use itertools::{Itertools, iproduct};

use crate::details::{MAX_PLAYERS_FOR_ALL_TEAMS, describe_equilibria, iter_teams};
use crate::evaluator::MultiplayerEvaluator;
use crate::objective::GoalBounds;
use crate::players::{PlayerSet, ResultSet, count_players};
use crate::summary::{PositionSummary, format_results, iter_names};

impl MultiplayerEvaluator<'_> {
    pub(crate) fn build_picture(&self) -> Result<Vec<Shape>, Fault> {
        let roots = SearchRoots::from_starts(self.context.block);
        let Some(start) = roots.iter_roots().next() else {
            let fault = Fault::new(Code::NoValue, message!("picture-no-start", name = roots.block().name));
            return Err(fault.with_help(message!("picture-no-start-help")));
        };
        self.build_start_picture(&roots.create_position(start.clone())).map_err(|stop| match stop {
            Stop::Fault(fault) => *fault,
            Stop::Unknown(reason) => {
                let message = message!("picture-unknown", reason = reason.message);
                Fault { help: reason.help.clone(), ..Fault::new(Code::UnanalysedPosition, message) }
            }
        })
    }

    fn build_start_picture(&self, start: &Position) -> Result<Vec<Shape>, Stop> {
        let (summary, count) = (self.summarize_position(start)?, count_players(start));
        let sizes =
            (1..count).filter(|&size| count <= MAX_PLAYERS_FOR_ALL_TEAMS || size == 1 || size == count - 1);
        let solve_team = |team| Ok::<_, Stop>((team, self.get_team_goals(start, team)?));
        let teams: Vec<_> = iter_teams(count, sizes).map(solve_team).try_collect()?;
        let (position, player) =
            (format_fields(from_ref(start)), &summary.names[usize::from(start.state().turn)]);
        let mut shapes = vec![
            Shape::Heading(message!("picture-heading", position, player, summary = summary.format_hint())),
            Shape::Text(message!("picture-make-win")),
            Shape::Grid(build_team_grid(&summary, &teams, true)),
            Shape::Text(message!("picture-make-lose")),
            Shape::Grid(build_team_grid(&summary, &teams, false)),
            Shape::Text(describe_equilibria(&summary)),
        ];
        if let Ok(results) = summary.equilibria {
            shapes.push(Shape::Tree(self.build_result_tree(start, results)?));
        }
        Ok(shapes)
    }

    /// Returns a tree with one line for each of `results`. Lines share their common prefixes.
    fn build_result_tree(&self, start: &Position, results: ResultSet) -> Result<Tree, Stop> {
        let names = &start.schema().state_schema.players;
        let build_node = |position: &Position| TreeNode {
            position: format_fields(from_ref(position)),
            label: message!("picture-to-move", player = names[usize::from(position.state().turn)]).into(),
            ..TreeNode::default()
        };
        let mut nodes = vec![build_node(start)];
        for result in results.iter() {
            let (line, mut index) = (self.find_line(start, result)?, 0);
            for legal in &line.moves {
                let (parent, move_index) = (Some(index), legal.index);
                let existing =
                    nodes.iter().position(|node| (node.parent, node.move_index) == (parent, move_index));
                index = existing.unwrap_or(nodes.len());
                if existing.is_none() {
                    nodes.push(TreeNode {
                        parent,
                        move_index,
                        played: self.generator.format_move(from_ref(start), legal)?,
                        ..build_node(&legal.to[0])
                    });
                }
            }
            nodes[index].is_collapsed = !line.is_complete;
            if line.is_complete {
                let style = match result {
                    TerminalResult::Wins(_) => CellStyle::Win,
                    TerminalResult::Loses(_) => CellStyle::Loss,
                    TerminalResult::Draw => CellStyle::Draw,
                };
                nodes[index].label =
                    Cell { text: format_results(names, ResultSet::from_result(result)), style };
            }
        }
        let is_truncated = nodes.iter().any(|node| node.is_collapsed);
        Ok(Tree { nodes, caption: Some(message!("picture-tree-caption", is_truncated)) })
    }
}

fn build_team_grid(
    summary: &PositionSummary<'_>,
    teams: &[(PlayerSet, Option<GoalBounds>)],
    is_win: bool,
) -> Grid {
    let (names, everyone) = (summary.names, summary.get_all_players());
    let format_team = |team: PlayerSet| match iter_names(names, everyone.difference(team)).exactly_one() {
        Ok(player) if team.len() > 2 => message!("picture-all-but", player),
        _ => Message::join(iter_names(names, team), " + "),
    };
    let build_cell = |(&(_, goals), player): (&(PlayerSet, Option<GoalBounds>), u8)| {
        let (text, style) = match goals.and_then(|goals| goals.can_force(player, is_win)) {
            Some(true) => (message!("cell-yes"), if is_win { CellStyle::Win } else { CellStyle::Loss }),
            Some(false) => (message!("cell-no"), CellStyle::Plain),
            None => ("?".into(), CellStyle::Unknown),
        };
        Cell { text, style }
    };
    Grid {
        column_title: message!("picture-player"),
        columns: names.iter().map(ToString::to_string).collect(),
        row_title: message!("picture-team"),
        rows: teams.iter().map(|&(team, _)| format_team(team)).collect(),
        cells: iproduct!(teams, 0..names.len() as u8).map(build_cell).collect(),
        ..Grid::default()
    }
}
