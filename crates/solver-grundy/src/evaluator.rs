//! The [`PositionEvaluator`] of the solver: its functions, hints, hovers and views.

use std::ops::RangeInclusive;
use std::sync::Arc;

use gamespec_diagnostic::message;
use gamespec_game::{
    Outcome, PositionEvaluator, ReachableSet, SearchRoots, ValueDescription, check_solver, get_mover,
};
use gamespec_model::{Anchor, Fault, Game, Host, Position, Stop, Value};
use gamespec_plugin::{Context, Grid, Hint, HoverTarget, Note, Report, Shape, TableRange, View};
use itertools::Itertools;

use crate::game_solver::Effort;
use crate::preconditions::is_one_number;
use crate::presentation::{self, build_grid, build_plot, describe_period, format_nimber};
use crate::sequence::Sequence;
use crate::values::Values;

/// The number of values in a hint, in a summary or hover, and in a view of a game without a start.
const HINT_VALUE_COUNT: usize = 10;
const SUMMARY_VALUE_COUNT: i64 = 24;
const DEFAULT_VIEW_VALUE_COUNT: i64 = 200;
const MAX_VIEW_VALUE_COUNT: i64 = 1_000_000;

pub(crate) struct GrundyEvaluator<'a> {
    context: Context<'a>,
    values: Values<'a>,
    preview_values: Values<'a>,
}

impl<'a> GrundyEvaluator<'a> {
    pub(crate) fn new(context: Context<'a>) -> Self {
        Self {
            context,
            values: Values::new(context, Effort::Full),
            preview_values: Values::new(context, Effort::Preview),
        }
    }

    fn get_game(&self) -> &Game {
        self.context.block.game.as_ref().expect("the solver is for games")
    }

    fn get_period(&self) -> Result<Value, Stop> {
        let schema = &self.get_game().schema;
        match Sequence::new(&self.values, schema)?.prove_period() {
            Ok(period) => {
                Ok(Value::tuple([period.length, period.from].map(|number| Value::Int(number as i64))))
            }
            Err(Stop::Unknown(mut reason)) => {
                let observation = Sequence::new(&self.preview_values, schema)?.describe_observed_period()?;
                Arc::make_mut(&mut reason).help.extend(observation);
                Err(Stop::Unknown(reason))
            }
            Err(fault) => Err(fault),
        }
    }

    /// Returns the first values, and shapes that show them and their period, if a preview can compute them.
    fn build_overview(&self) -> Option<(Vec<u64>, Vec<Shape>)> {
        let sequence = Sequence::new(&self.preview_values, &self.get_game().schema).ok()?;
        let first = sequence.get_bounds().0;
        let (values, None) = sequence.list_values(first, first.saturating_add(SUMMARY_VALUE_COUNT - 1))
        else {
            return None;
        };
        let grid = Shape::Grid(build_grid(&sequence, first, &values));
        let shapes = [grid].into_iter().chain(describe_period(&sequence)).collect();
        (!values.is_empty()).then_some((values, shapes))
    }

    /// Returns a table if there is a `table_range`, and otherwise a plot. The heaps are the requested columns, or else
    /// those up to `from` or the largest start.
    fn build_sequence_view(
        &self,
        game: &Game,
        from: Option<&Position>,
        table_range: Option<&TableRange>,
    ) -> Result<Vec<Shape>, Stop> {
        let sequence = Sequence::new(&self.values, &game.schema)?;
        let roots: Vec<i64> = match from {
            Some(position) => vec![position.state().cells[0]],
            None => game.starts.iter().flatten().map(|start| start.cells[0]).sorted().dedup().collect(),
        };
        let (low, high) = sequence.get_bounds();
        let (field, columns) =
            (&game.schema.field_names[0], table_range.and_then(|range| range.columns.as_ref()));
        if table_range.is_some_and(|range| range.rows.is_some()) {
            return Err(Fault::unsupported(message!("table-has-no-rows", field)).into());
        }
        if let Some(columns) = columns.filter(|columns| *columns.end() < low || high < *columns.start()) {
            let range = format!("{}..{}", columns.start(), columns.end());
            return Err(Fault::unsupported(message!("table-range-outside-domain", field, range)).into());
        }
        let first = columns.map_or(low, |columns| *columns.start()).clamp(low, high);
        let last = columns.map(RangeInclusive::end).or(roots.last()).copied();
        let last = last.unwrap_or(first.saturating_add(DEFAULT_VIEW_VALUE_COUNT)).clamp(first, high);
        let (values, stop) =
            sequence.list_values(first, last.min(first.saturating_add(MAX_VIEW_VALUE_COUNT)));
        if let Some(stop) = stop.filter(|stop| values.is_empty() || matches!(stop, Stop::Fault(_))) {
            return Err(stop);
        }
        let is_truncated = values.len() as u64 <= last.abs_diff(first);
        let caption = is_truncated.then(|| message!("sequence-truncated", count = values.len()));
        let mut shapes = if table_range.is_some() {
            let offsets = roots.iter().filter_map(|root| usize::try_from(root.checked_sub(first)?).ok());
            let starts = offsets.filter(|&offset| offset < values.len()).collect();
            vec![Shape::Grid(Grid { starts, caption, ..build_grid(&sequence, first, &values) })]
        } else {
            [build_plot(&sequence, first, &values)].into_iter().chain(caption.map(Shape::Text)).collect()
        };
        shapes.extend(describe_period(&Sequence::new(&self.preview_values, &game.schema)?));
        Ok(shapes)
    }
}

impl PositionEvaluator for GrundyEvaluator<'_> {
    fn check_supported(&self, parts: &[Position]) -> Result<(), Fault> {
        if let [only] = parts
            && !self
                .values
                .generator
                .get_position_block(only)
                .is_ok_and(|block| crate::has_split_moves(&block))
        {
            return Err(crate::create_not_a_sum_fault());
        }
        parts.iter().try_for_each(|part| check_solver(self.values.get_solver(&part.schema().name)))
    }

    fn get_outcome(&self, parts: &[Position], player: u8) -> Result<Outcome, Stop> {
        let mover_wins = self.values.get_sum_value(parts)? != 0;
        Ok(if mover_wins == (player == get_mover(parts)) { Outcome::Win } else { Outcome::Loss })
    }

    fn describe_value(&self, parts: &[Position]) -> Result<Option<ValueDescription>, Stop> {
        presentation::describe_value(&self.values, parts).map(Some)
    }

    fn get_reachable_set(&self, roots: &SearchRoots) -> Result<Arc<dyn ReachableSet>, Stop> {
        self.values.get_reachable_set(roots)
    }

    fn call(&self, function: &'static str, arguments: &[Value], _host: &dyn Host) -> Result<Value, Stop> {
        match (function, arguments) {
            ("grundy", [position]) => Ok(Value::Int(self.values.get_sum_value(position.as_parts()?)? as i64)),
            ("period", []) => self.get_period(),
            _ => Err(Fault::unsupported(message!("unknown-function", function)).into()),
        }
    }

    fn extend_report(&self, report: &mut Report) {
        crate::octal::hide_move_lines(self.context.block, report);
        let roots = SearchRoots::from_starts(self.context.block);
        for (start, root) in report.starts.iter_mut().zip(roots.iter_distinct_roots()) {
            if start.label.is_some()
                && let Ok(value) = self.values.get_value(&roots.create_position(root.clone()))
            {
                start.facts.push(("grundy", Value::Int(value as i64)));
            }
        }
        if let Some((values, shapes)) = self.build_overview() {
            let nimbers = values.into_iter().take(HINT_VALUE_COUNT).map(format_nimber).join(" ");
            let note = Note { text: format!("{nimbers} …").into(), details: shapes.clone() };
            report.hints.push(Hint { anchor: Anchor::Field(0), note, offers: Vec::new() });
            report.summary.extend(shapes);
        }
    }

    fn explain_outcome(&self, parts: &[Position]) -> Vec<Shape> {
        presentation::explain_value(&self.values, parts).unwrap_or_default()
    }

    fn describe(&self, target: &HoverTarget) -> Vec<Shape> {
        let position = match target {
            HoverTarget::Part(Anchor::Field(0)) if !crate::has_split_moves(self.context.block) => {
                return self.build_overview().map(|(_, shapes)| shapes).unwrap_or_default();
            }
            HoverTarget::Part(Anchor::Start(line)) => {
                match self.get_game().starts.get(*line).map(Vec::as_slice) {
                    Some([only]) => Position::new(self.get_game().schema.clone(), only.clone()),
                    _ => return Vec::new(),
                }
            }
            HoverTarget::Position(Value::Position(position)) => position.clone(),
            _ => return Vec::new(),
        };
        // The hover of a supported position has the result of `explain_outcome` instead.
        let unsupported = self.check_supported(std::slice::from_ref(&position)).err();
        let value = unsupported.and_then(|_| self.preview_values.get_value(&position).ok());
        value.map(|value| Shape::Text(message!("nimber", value))).into_iter().collect()
    }

    fn build_view(&self, view: &View) -> Option<Result<Vec<Shape>, Fault>> {
        let (from, table_range) = match view {
            View::Picture => (None, None),
            View::Table { from: None, range, .. } => (None, Some(range)),
            View::Table { from: Some(Value::Position(from)), range, .. } => (Some(from), Some(range)),
            _ => return None,
        };
        let block = from
            .map_or(Ok(self.context.block.clone()), |from| self.values.generator.get_position_block(from))
            .ok()?;
        let game = block.game.as_ref()?;
        let is_supported =
            game.rules.has_split_moves() || table_range.is_none() && game.rules.state_schema.impartial;
        (is_supported && is_one_number(&game.rules)).then(|| {
            self.build_sequence_view(game, from, table_range).map_err(|stop| match stop {
                Stop::Fault(fault) => *fault,
                Stop::Unknown(reason) => {
                    Fault { help: reason.help.clone(), ..Fault::unsupported(&reason.message) }
                }
            })
        })
    }
}
