//! Hovers on `start`, `position`, `state` and `move` lines.

use gamespec_diagnostic::message;
use gamespec_engine::{BreadthFirstSearch, Outcome};
use gamespec_model::{Anchor, Position, Stop};
use gamespec_plugin::{Shape, TableRange};
use itertools::Itertools;

use crate::present::range_format::StateSetFormatter;
use crate::present::session::GameSession;
use crate::present::views::TableSize;

/// Moves generated for the hover on a `move` line.
const HOVER_MOVE_BUDGET: usize = 20_000;
const MAX_SAMPLED_POSITIONS: usize = 500;

impl GameSession<'_> {
    pub(super) fn build_anchor_hover(&self, anchor: Anchor) -> Result<Vec<Shape>, Stop> {
        let roots = self.get_start_roots();
        let game = roots.get_game();
        let build_state_hover =
            |state| Ok(self.build_position_note(&[roots.create_position(state)])?.details);
        match anchor {
            Anchor::Start(line) => match game.starts.get(line).map_or(&[][..], Vec::as_slice) {
                [] => Ok(Vec::new()),
                [only] => build_state_hover(only.clone()),
                family => Ok(vec![Shape::Table(self.build_family_table(&family.iter().collect_vec())?)]),
            },
            Anchor::Node(node) => {
                self.list_node_states(node)?.into_iter().map(build_state_hover).flatten_ok().collect()
            }
            Anchor::Field(field) if !game.schema.is_graph => {
                let cell = game.schema.state_schema.fields.get(field).map(|field| field.cells.start);
                let axes = self.choose_table_axes(None, cell, TableSize::HOVER, &TableRange::default())?;
                let axes = axes.filter(|axes| cell.is_some_and(|cell| axes.has_axis(cell)));
                axes.iter().map(|axes| self.build_grid(axes).map(Shape::Grid)).collect()
            }
            Anchor::Move(rule) => self.build_move_hover(rule),
            _ => Ok(Vec::new()),
        }
    }

    /// Counts where the `move` line with index `rule` is legal and where it wins, among the positions nearest to
    /// the starts. Without a start, it samples positions with small numbers.
    fn build_move_hover(&self, rule: usize) -> Result<Vec<Shape>, Stop> {
        let roots = self.get_start_roots();
        let mut states = roots.iter_roots().take(MAX_SAMPLED_POSITIONS).cloned().collect_vec();
        let has_start = !states.is_empty();
        if !has_start
            && let Some(axes) =
                self.choose_table_axes(None, None, TableSize::HOVER, &TableRange::default())?
        {
            states.extend(axes.iter_states());
        }
        let mut search =
            BreadthFirstSearch::from_roots(states.into_iter().map(|state| roots.create_position(state)));
        let (mut count, mut move_budget) = (0, HOVER_MOVE_BUDGET);
        let (mut legal, mut unknown, mut winning_states) = (0, 0, Vec::new());
        while let Some((_, position)) = search.peek_node().filter(|_| count < MAX_SAMPLED_POSITIONS) {
            let moves = self.move_generator.list_first_moves(std::slice::from_ref(position), move_budget)?;
            move_budget -= moves.len();
            if move_budget == 0 {
                break;
            }
            let own_moves = moves.iter().filter(|candidate| candidate.rule == rule);
            let outcomes: Vec<_> =
                own_moves.map(|own| self.get_known_outcome(&own.to, position.state().turn)).try_collect()?;
            count += 1;
            legal += u64::from(!outcomes.is_empty());
            if outcomes.contains(&Some(Outcome::Win)) {
                winning_states.push(position.state().clone());
            } else if outcomes.contains(&None) {
                unknown += 1;
            }
            let parts = moves.into_iter().flat_map(|candidate| candidate.to);
            search
                .expand_node(parts.filter(|part| has_start && part.schema().name == self.context.block.name));
        }
        if count == 0 {
            return Ok(Vec::new());
        }
        let sample = match has_start {
            true if count == search.index.len()
                && roots.iter_roots().nth(MAX_SAMPLED_POSITIONS).is_none() =>
            {
                "all"
            }
            true => "nearest",
            false => "small",
        };
        let winning = winning_states.len();
        let mut shapes =
            vec![Shape::Text(message!("move-statistics", sample, count, legal, winning, unknown))];
        if !winning_states.is_empty() {
            let formatter =
                StateSetFormatter::new(&roots.get_game().schema, search.index.iter().map(Position::state));
            let positions = formatter.format_states(&winning_states.iter().sorted().collect_vec());
            shapes.push(Shape::Text(message!("move-wins-from", positions)));
        }
        Ok(shapes)
    }
}
