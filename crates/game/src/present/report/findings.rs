//! Diagnostics from the search: missing, unreachable and unused declarations, truncation and endless play.

use std::collections::BTreeSet;

use gamespec_diagnostic::{Code, Message, Severity, message, spelling};
use gamespec_engine::{CoverageEvent, PathTarget, Truncation};
use gamespec_model::{Anchor, Domain, Fault, Node, Position, State, Stop, UnknownReason, Value};
use gamespec_plugin::{Finding, QuickFix};
use itertools::Itertools;

use crate::present::evidence::describe_unreachable;
use crate::present::range_format::format_ranges;
use crate::present::session::GameSession;
use crate::query::analyzer::{list_reached_turns, make_node_state, map_unknown_to_none};
use crate::query::cached_engine::CachedEngine;
use crate::query::draw_cycles::can_end_in_draw;
use crate::query::move_path::MovePath;
use crate::query::parts::format_fields;
use crate::query::reachable_set::ReachableSet;

/// In a larger reachable set, only the two ends of a declared range are checked.
const MAX_SCANNED_POSITIONS: u64 = 50_000;
const MAX_NAMED_RANGES: usize = 6;
/// The value of a numeric field without a default in a suggested start.
const SUGGESTED_NUMBER: i64 = 10;
/// Each path to a no-op move takes a search, so only this many findings have one.
const MAX_NO_OP_PATHS: usize = 8;
/// Pairs of names compared for the spelling suggestions of one graph.
const MAX_NAME_COMPARISONS: usize = 200_000;

impl GameSession<'_> {
    fn format_node_name(&self, node: usize) -> String {
        self.get_start_roots().create_position(make_node_state(node)).to_string()
    }

    pub(super) fn report_undeclared_nodes(&self) -> Vec<Finding> {
        let roots = self.get_start_roots();
        let nodes = roots.get_game().rules.graph.as_deref().unwrap_or_default();
        let build_finding = |(index, node): (usize, usize)| {
            let name = self.format_node_name(node);
            let mut finding =
                Finding::new(Code::UnanalysedPosition, Anchor::Node(node), message!("undeclared", name));
            if (index + 1) * nodes.len() <= MAX_NAME_COMPARISONS
                && let Some(text) = self.suggest_node_name(nodes, &name)
            {
                let title = message!("misspelt-node-fix", name = text);
                finding = finding
                    .with_help(spelling::describe_suggestion(&name, &text))
                    .with_fix(QuickFix::ReplaceName { title, anchor: Anchor::Node(node), text });
            }
            let (title, statement) = (message!("undeclared-fix", name), format!("position {name}"));
            finding.with_help(message!("undeclared-help", name)).with_fix(QuickFix::Add {
                title,
                after: None,
                statement,
            })
        };
        nodes.iter().positions(|node| *node == Node::Undeclared).enumerate().map(build_finding).collect()
    }

    /// Returns the declared node of which `name` is likely a misspelling. Names that differ only in their digits,
    /// such as `B1` and `B2`, are not suggested for each other.
    fn suggest_node_name(&self, nodes: &[Node], name: &str) -> Option<String> {
        let roots = self.get_start_roots();
        let domain = &roots.get_game().schema.state_schema.fields[0].domain;
        let remove_digits = |name: &str| name.replace(|character: char| character.is_ascii_digit(), "");
        let (declared, letters) =
            (nodes.iter().positions(|node| *node != Node::Undeclared), remove_digits(name));
        let candidates = declared.filter_map(|node| match domain.decode(node as i64) {
            Value::Symbol(candidate) if remove_digits(&candidate) != letters => Some(candidate),
            _ => None,
        });
        let candidates = candidates.collect_vec();
        spelling::find_nearest_name(name, candidates.iter().map(|candidate| &**candidate)).map(String::from)
    }

    /// Returns `None` for a block without fields, which has no positions.
    pub(super) fn report_missing_start(&self) -> Option<Finding> {
        let schema = self.get_start_roots().get_game().schema.clone();
        let last_field = schema.field_names.len().checked_sub(1)?;
        let statement = format!("start {}", self.suggest_start());
        let finding = Finding::new(Code::NoStart, Anchor::Header, message!("no-start", game = schema.name))
            .with_help(message!("no-start-help", statement));
        let after = (!schema.is_graph).then_some(Anchor::Field(last_field));
        Some(finding.with_fix(QuickFix::Add { title: message!("no-start-fix", statement), after, statement }))
    }

    fn suggest_start(&self) -> String {
        let sample = self.get_sample_position();
        let (schema, mut cells) = (sample.schema(), sample.state().cells.clone());
        for (field, default) in schema.state_schema.fields.iter().zip(&schema.defaults) {
            if default.is_none() && field.domain.is_numeric() {
                let (low, high) = field.domain.get_bounds().unwrap_or((i64::MIN, i64::MAX));
                cells[field.cells.clone()].fill(SUGGESTED_NUMBER.clamp(low, high));
            }
        }
        let position = sample.with_state(State { cells, turn: 0 });
        if schema.field_names.len() == 1 {
            position.get_field(0).to_string()
        } else {
            format!("{position:#}")
        }
    }

    /// Reports `truncation` on the `start` line with index `line`.
    pub(super) fn report_truncation(
        &self,
        line: usize,
        reachable_set: &dyn ReachableSet,
        truncation: &Truncation,
    ) -> Finding {
        let engine = CachedEngine::new(self.context, self.context.block);
        let (reason, count) = (engine.describe_truncation(truncation), reachable_set.count_states());
        let message = match reachable_set.get_outcome_counts() {
            Some(counts) => message!("truncated-with-labels", reason, known = count - counts.unknown, count),
            None => message!("truncated", reason, count),
        };
        Finding {
            help: engine.list_truncation_help(truncation),
            fixes: Vec::from_iter(engine.suggest_position_limit(truncation).map(QuickFix::SetLimit)),
            ..Finding::new(Code::UnanalysedPosition, Anchor::Start(line), message)
        }
    }

    /// Reports the declared nodes outside `reachable_set`, which must not be truncated. Unless `is_complete`, the
    /// moves of an undeclared node may lead to them.
    pub(super) fn report_unreached_nodes(
        &self,
        reachable_set: &dyn ReachableSet,
        is_complete: bool,
    ) -> Vec<Finding> {
        let roots = self.get_start_roots();
        let declared =
            roots.get_game().rules.graph.iter().flatten().positions(|node| *node != Node::Undeclared);
        let is_unreached = |&node: &usize| {
            list_reached_turns(&roots, reachable_set, &make_node_state(node)).next().is_none()
        };
        let build_finding = |node| {
            let name = self.format_node_name(node);
            let message = if is_complete {
                message!("unreached-node", name)
            } else {
                message!("unreached-node-so-far", name)
            };
            build_removal_finding(
                Code::UnreachablePosition,
                Anchor::Node(node),
                message,
                message!("remove-position"),
            )
            .with_help(message!("unreached-node-help", name))
        };
        declared.filter(is_unreached).map(build_finding).collect()
    }

    /// Reports the `move` lines, `end` lines and field values that do not occur in the complete `reachable_set`.
    pub(super) fn report_unused_rules(&self, reachable_set: &dyn ReachableSet) -> Vec<Finding> {
        let roots = self.get_start_roots();
        let (rules, schema, count) =
            (&roots.get_game().rules, &roots.get_game().schema, reachable_set.count_states());
        let moves =
            (0..rules.moves.len()).filter(|&rule| !reachable_set.has_event(CoverageEvent::Moved(rule)));
        let moves = moves.map(|rule| {
            let message = message!("unused-move", name = schema.move_names[rule], count);
            build_removal_finding(Code::UnusedRule, Anchor::Move(rule), message, message!("remove-move"))
                .with_help(message!("unused-move-help"))
        });
        let ends = (0..rules.ends.len()).filter(|&end| !reachable_set.has_event(CoverageEvent::Ended(end)));
        let ends = ends.map(|end| {
            build_removal_finding(
                Code::UnusedRule,
                Anchor::End(end),
                message!("unused-end", count),
                message!("remove-line"),
            )
            .with_help(message!("unused-end-help", is_first = end == 0))
        });
        let values = (0..schema.field_names.len())
            .filter_map(|field| self.report_unreached_values(reachable_set, field));
        moves.chain(ends).chain(values).collect()
    }

    fn report_unreached_values(
        &self,
        reachable_set: &dyn ReachableSet,
        field_index: usize,
    ) -> Option<Finding> {
        let schema = self.get_start_roots().get_game().schema.clone();
        let field = &schema.state_schema.fields[field_index];
        let Domain::Range(low, high) = field.domain else { return None };
        let reached = if reachable_set.count_states() <= MAX_SCANNED_POSITIONS {
            let mut values = BTreeSet::<i64>::new();
            reachable_set.for_each(&mut |state| values.extend(&state.cells[field.cells.clone()]));
            values.into_iter().map(|value| (value, value)).collect_vec()
        } else {
            let extents = reachable_set.get_extent()[field.cells.clone()].iter().copied();
            Vec::from_iter(extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))))
        };
        let gap_starts = [Some(low)].into_iter().chain(reached.iter().map(|(_, last)| last.checked_add(1)));
        let gap_ends = reached.iter().map(|(first, _)| first.checked_sub(1)).chain([Some(high)]);
        let gaps = gap_starts.zip(gap_ends).filter_map(|(first, last)| first.zip(last));
        let values = format_ranges(gaps.filter(|(first, last)| first <= last), MAX_NAMED_RANGES);
        (!values.is_empty()).then(|| {
            let message = message!("unreached-values", field = schema.field_names[field_index], values);
            downgrade_to_information(Finding::new(
                Code::UnreachablePosition,
                Anchor::Field(field_index),
                message,
            ))
        })
    }

    pub(super) fn report_no_op_moves(&self, reachable_set: &dyn ReachableSet) -> Vec<Finding> {
        let roots = self.get_start_roots();
        let names = &roots.get_game().schema.move_names;
        let engine = CachedEngine::new(self.context, self.context.block);
        let no_op_rules = (0..roots.get_game().rules.moves.len())
            .filter(|&rule| reachable_set.has_event(CoverageEvent::NoOp(rule)) && &*names[rule] != "pass");
        let build_finding = |(index, rule): (usize, usize)| {
            let (name, target) = (&names[rule], PathTarget::NoOpMove(rule));
            let mut finding = Finding::new(Code::IdleMove, Anchor::Move(rule), message!("no-op-move", name));
            if index < MAX_NO_OP_PATHS
                && let Some((position, path)) = engine.find_path(&roots, target)
            {
                let is_start = roots.iter_roots().contains(position.state());
                finding.message = message!("no-op-move-in", name, position = format_fields(&[position]));
                finding.help.extend((!is_start).then(|| message!("no-op-move-path", path)));
            }
            finding.with_help(message!("no-op-move-help"))
        };
        no_op_rules.enumerate().map(build_finding).collect()
    }

    /// Reports that the drawn `start`, on the `start` line with index `line`, is a draw by repetition.
    pub(super) fn report_endless_play(
        &self,
        line: usize,
        start: &State,
        move_budget: &mut u64,
    ) -> Result<Option<Finding>, Stop> {
        let roots = self.get_start_roots();
        let (schema, rules) = (&roots.get_game().schema, &roots.get_game().rules);
        if schema.state_schema.players.len() > 2 || *move_budget == 0 {
            return Ok(None);
        }
        let start = roots.create_position(start.clone());
        let message = message!("endless-play", position = format_fields(std::slice::from_ref(&start)));
        let mut finding = Finding::new(Code::EndlessPlay, Anchor::Start(line), message);
        let Some(lasso) = map_unknown_to_none(self.find_drawing_cycle(start, move_budget))?.flatten() else {
            return Ok((!can_end_in_draw(rules)).then_some(finding));
        };
        let states = lasso.nodes.iter().map(|position| position.state().clone()).collect_vec();
        let format_path =
            |states| MovePath::new(states).format_moves(&self.move_generator, schema, &|_| None);
        finding.help.push(message!("endless-play-cycle", path = format_path(&states[lasso.cycle_start..])?));
        if lasso.cycle_start > 0 {
            finding
                .help
                .push(message!("endless-play-prefix", path = format_path(&states[..=lasso.cycle_start])?));
        }
        Ok(Some(finding))
    }

    /// Returns `None` for a graph, where the `position` line has its own warning.
    pub(in crate::present) fn report_unreachable_literal(&self, literal: &Position) -> Option<Finding> {
        if literal.schema().is_graph {
            return None;
        }
        self.evaluator.check_supported(std::slice::from_ref(literal)).ok()?;
        let reachability =
            self.get_reachability(&self.move_generator.get_position_block(literal).ok()?).ok()??;
        (reachability.require_complete().is_ok() && !reachability.reachable_set.contains(literal.state()))
            .then(|| {
                let (game, position) = (&literal.schema().name, describe_unreachable(&reachability, literal));
                let message = message!(
                    "unreached-literal",
                    is_other_game = *game != self.context.block.name,
                    game,
                    position
                );
                downgrade_to_information(Fault::new(Code::UnreachablePosition, message).into())
            })
    }
}

/// Reports an unknown start on the `start` line with index `line`, unless `reason` has its own diagnostic.
pub(super) fn report_unknown_start(reason: &UnknownReason, line: usize) -> Option<Finding> {
    let message = message!("status-unknown-because", reason = reason.message);
    let finding = Finding::new(Code::UnanalysedPosition, Anchor::Start(line), message);
    (!reason.is_reported).then(|| Finding { help: reason.help.clone(), ..finding })
}

/// Returns a finding with a fix, named `title`, that deletes the statement at `anchor`.
fn build_removal_finding(code: Code, anchor: Anchor, message: Message, title: Message) -> Finding {
    Finding::new(code, anchor, message).with_fix(QuickFix::Replace {
        title,
        anchor,
        statement: String::new(),
    })
}

fn downgrade_to_information(finding: Finding) -> Finding {
    Finding { severity: Severity::Information, ..finding }
}
