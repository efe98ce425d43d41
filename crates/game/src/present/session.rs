use std::cell::Cell;
use std::ops::Deref;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Fault, Host, Label, LabelNotation, Position, Stop, Value};
use gamespec_plugin::{Context, Finding, HoverTarget, Note, Problem, Report, Session, Shape, View};

use crate::query::analyzer::GameAnalyzer;
use crate::query::parts::{Parts, get_mover};
use crate::query::position_evaluator::PositionEvaluator;

/// Implements [`Session`] for a game solver, given its [`PositionEvaluator`].
pub struct GameSession<'a> {
    analyzer: GameAnalyzer<'a>,
    pub(super) label_notation: Cell<LabelNotation>,
}

impl<'a> Deref for GameSession<'a> {
    type Target = GameAnalyzer<'a>;

    fn deref(&self) -> &Self::Target {
        &self.analyzer
    }
}

impl<'a> GameSession<'a> {
    pub fn open(context: Context<'a>, evaluator: impl PositionEvaluator + 'a) -> Box<dyn Session + 'a> {
        Box::new(Self {
            analyzer: GameAnalyzer::new(context, Box::new(evaluator)),
            label_notation: Cell::new(LabelNotation::Source),
        })
    }

    /// Returns `None` unless `value` is a position or a non-empty sum that the solver supports.
    fn get_supported_parts(&self, value: &Value) -> Option<Parts> {
        let parts = matches!(value, Value::Position(_) | Value::Sum(_)).then(|| value.as_parts().ok())??;
        (!parts.is_empty() && self.evaluator.check_supported(parts).is_ok())
            .then(|| self.normalize_turn(parts))
    }
}

impl Session for GameSession<'_> {
    fn report(&self, host: &dyn Host) -> Report {
        self.run_with_low_budget(|| self.build_report(host))
    }

    fn call(&self, function: &'static str, arguments: &[Value], host: &dyn Host) -> Result<Value, Stop> {
        self.call_function(function, arguments, host)
    }

    fn resolve_label(&self, position: &Position, expected: Option<Label>) -> Option<Result<Value, Stop>> {
        let parts = std::slice::from_ref(position);
        self.evaluator.check_supported(parts).ok()?;
        Some(match expected {
            Some(label) => self.evaluator.matches_label(parts, label).map(Value::Bool),
            None => self.evaluator.get_label(parts).map(Value::Label),
        })
    }

    fn evidence(&self, function: &'static str, arguments: &[Value], host: &dyn Host) -> Vec<Message> {
        self.explain_call(function, arguments, host).unwrap_or_default()
    }

    fn annotate_answer(&self, answer: &Value) -> Option<(Note, bool)> {
        let parts = self.get_supported_parts(answer)?;
        let is_unknown = self.get_known_outcome(&parts, get_mover(&parts)).ok()?.is_none();
        Some((self.build_position_note(&parts).ok()?, is_unknown))
    }

    fn check_position_literal(&self, literal: &Position) -> Option<Finding> {
        self.report_unreachable_literal(literal)
    }

    fn describe(&self, target: &HoverTarget, _host: &dyn Host) -> Vec<Shape> {
        let shared = match target {
            HoverTarget::Position(value) => {
                self.get_supported_parts(value).map(|parts| Ok(self.build_position_note(&parts)?.details))
            }
            HoverTarget::Part(anchor) => {
                (self.evaluator.check_supported(&[self.get_sample_position()]).is_ok())
                    .then(|| self.run_with_low_budget(|| self.build_anchor_hover(*anchor)))
            }
        };
        let mut shapes = shared.and_then(Result::ok).unwrap_or_default();
        shapes.extend(self.evaluator.describe(target));
        shapes
    }

    fn view(&self, view: &View, host: &dyn Host) -> Option<Result<Vec<Shape>, Fault>> {
        self.view_problem(view, &Problem::default(), host)
    }

    fn view_problem(
        &self,
        view: &View,
        problem: &Problem,
        host: &dyn Host,
    ) -> Option<Result<Vec<Shape>, Fault>> {
        let convert_to_fault = |stop| match stop {
            Stop::Fault(fault) => *fault,
            Stop::Unknown(reason) => Fault {
                help: reason.help.clone(),
                ..Fault::new(Code::NoValue, message!("status-unknown-because", reason = reason.message))
            },
        };
        self.evaluator.build_view(view).or_else(|| {
            // Every view but the interactive game is a handout.
            if !matches!(view, View::Play { .. }) {
                self.label_notation.set(LabelNotation::Localized);
            }
            let shapes = self.build_shared_view(view, problem, host).map_err(convert_to_fault);
            self.label_notation.set(LabelNotation::Source);
            shapes.transpose()
        })
    }
}
