//! The values of a game of one number as a sequence, and its period.

use std::sync::Arc;

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Fault, Position, Schema, State, Stop, UnknownReason};

use crate::heaps::{ClosedForm, Period};
use crate::preconditions::is_one_number;
use crate::search_error::{describe_limit, get_limit_help};
use crate::symbolic::AsymptoticForm;
use crate::values::Values;

/// The number of values that are searched for a period when none is proved.
const OBSERVED_VALUE_COUNT: i64 = 2000;

pub(crate) struct Sequence<'v, 'a> {
    values: &'v Values<'a>,
    pub(crate) schema: Arc<Schema>,
}

impl<'v, 'a> Sequence<'v, 'a> {
    /// Fails unless the state of the game `schema` is one number that can be non-negative.
    pub(crate) fn new(values: &'v Values<'a>, schema: &Schema) -> Result<Self, Stop> {
        let game = values.get_solver(&schema.name)?.borrow().get_game().clone();
        if !is_one_number(&game.rules) {
            let fault = Fault::unsupported(message!("not-one-number", game = schema.name));
            return Err(fault.with_help(message!("not-one-number-help")).into());
        }
        let sequence = Self { values, schema: game.schema };
        if sequence.get_bounds().1 < 0 {
            return Err(Fault::unsupported(message!("only-negative-numbers", game = schema.name)).into());
        }
        Ok(sequence)
    }

    /// Returns the least non-negative heap and the greatest heap that the `state` line allows.
    pub(crate) fn get_bounds(&self) -> (i64, i64) {
        let domain = &self.schema.state_schema.fields[0].domain;
        domain.get_bounds().map_or((0, i64::MAX), |(low, high)| (low.max(0), high))
    }

    /// Returns the values of the heaps `first..=last` within the bounds, up to the first error, and that error.
    pub(crate) fn list_values(&self, first: i64, last: i64) -> (Vec<u64>, Option<Stop>) {
        let ((low, high), mut values) = (self.get_bounds(), Vec::new());
        // One job computes them all, if the moves are piecewise linear.
        if first <= low
            && let Ok(solver) = self.values.get_solver(&self.schema.name)
        {
            solver.borrow_mut().sequences.get_sequence(last.max(0) as u64 + 1);
        }
        let result = (first.max(low)..=last.min(high)).try_for_each(|heap| {
            let state = State { cells: [heap].into_iter().collect(), turn: 0 };
            self.values.get_value(&Position::new(self.schema.clone(), state)).map(|value| values.push(value))
        });
        (values, result.err())
    }

    /// Extends the sequence until it proves a period or exceeds a limit, if the form of the rules allows a proof.
    pub(crate) fn prove_period(&self) -> Result<Period, Stop> {
        let solver = self.values.get_solver(&self.schema.name)?;
        let (max_positions, mut help) = (solver.borrow().limits.max_positions, Vec::new());
        let prefix = solver.borrow_mut().sequences.get_sequence(0).clone();
        let message = match prefix.moves().get_asymptotic_form() {
            AsymptoticForm::Bounded(_) if prefix.may_prove_closed_form() => {
                let sequence = solver.borrow_mut().sequences.get_sequence(u64::MAX).clone();
                if let Some(ClosedForm::Periodic(period)) = sequence.closed_form() {
                    // The sequence treats the heaps below a declared range as terminal.
                    return Ok(Period { from: period.from.max(self.get_bounds().0 as u64), ..period });
                }
                let exceeded = sequence.exceeded_limit().expect("only a limit ends the search for a proof");
                help.push(get_limit_help(exceeded));
                let limit = describe_limit(exceeded, max_positions);
                message!("no-period-over-limit", count = sequence.values().len(), limit)
            }
            AsymptoticForm::Bounded(bounds) => {
                message!(
                    "no-period-proof-too-long",
                    count = bounds.from.max(bounds.max_taken),
                    limit = max_positions
                )
            }
            AsymptoticForm::AnySmaller { .. } | AsymptoticForm::Unbounded => message!("no-period-unbounded"),
            AsymptoticForm::SplitsMissing => message!("no-period-splits-missing"),
            AsymptoticForm::Unknown if self.get_bounds().1 < i64::MAX => message!("no-period-declared-range"),
            AsymptoticForm::Unknown => message!("no-period-unknown-form"),
        };
        Err(UnknownReason { message, help, is_reported: false }.into())
    }

    /// Returns a clause on the period that the first values show, if any. Fails if the game has no Grundy values.
    pub(crate) fn describe_observed_period(&self) -> Result<Option<Message>, Stop> {
        let low = self.get_bounds().0;
        let (values, stop) = self.list_values(low, low.saturating_add(OBSERVED_VALUE_COUNT));
        if let Some(unsupported) = stop.filter(Stop::is_unsupported) {
            return Err(unsupported);
        }
        Ok(Period::observe(&values).map(|Period { length, from }| {
            let (from, to) = (low as u64 + from, low as u64 + values.len() as u64 - 1);
            message!("period-observed", field = self.schema.field_names[0], from, to, length)
        }))
    }
}
