//! `==`, `<` and `in`.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use gamespec_diagnostic::{Code, message};
use itertools::{EitherOrBoth, Itertools};

use super::{Evaluator, ShortCircuit};
use crate::{CompareOp, Expr, Fault, Position, Stop, Value};

impl Evaluator<'_> {
    pub(super) fn eval_comparison_chain(
        &mut self,
        first: &Expr,
        rest: &[(CompareOp, Expr)],
    ) -> Result<bool, Stop> {
        let live_items = self.live_items;
        let mut conjunction = ShortCircuit::new(false);
        let mut left = self.eval_or_unknown(first)?;
        for (op, right) in rest {
            let right =
                self.eval_or_unknown(right).map_err(|fault| conjunction.mask_fault_after_unknown(fault))?;
            if conjunction.add_operand(self.compare(*op, &left, &right))? {
                break;
            }
            left = right;
        }
        self.live_items = live_items;
        conjunction.into_result()
    }

    #[inline]
    pub(super) fn compare(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<bool, Stop> {
        match (op, left, right) {
            (CompareOp::In, ..) => self.contains(right, left),
            (CompareOp::NotIn, ..) => Ok(!self.contains(right, left)?),
            (_, Value::Int(a), Value::Int(b)) => Ok(op.accepts(a.cmp(b))),
            (CompareOp::Eq, ..) => self.is_equal(left, right),
            (CompareOp::Ne, ..) => Ok(!self.is_equal(left, right)?),
            _ => Ok(op.accepts(self.compute_ordering(left, right)?)),
        }
    }

    pub(super) fn is_equal(&mut self, left: &Value, right: &Value) -> Result<bool, Stop> {
        use Value::*;
        match (left.require_known()?, right.require_known()?) {
            (Int(a), Int(b)) => Ok(a == b),
            (Int(_) | Real(_), Int(_) | Real(_)) => Ok(self.compute_ordering(left, right)?.is_eq()),
            (Label(a), Label(b)) if a != b && a.matches(*b) => {
                let message = message!("label-without-round", left = a.to_string(), right = b.to_string());
                Err(Fault::unsupported(message).with_help(message!("label-without-round-help")).into())
            }
            (LabelOf(position), Label(label)) | (Label(label), LabelOf(position)) => {
                self.count_steps(position.get_shallow_size())?;
                self.host.resolve_label(position, Some(*label))?.as_bool()
            }
            (LabelOf(position), other) | (other, LabelOf(position)) => {
                self.count_steps(position.get_shallow_size())?;
                let label = self.host.resolve_label(position, None)?;
                self.is_equal(&label, other)
            }
            (Move(a), Move(b)) if a.name == b.name && a.arguments.iter().any(Value::is_list) => {
                self.is_equal(&Value::tuple(a.arguments.clone()), &Value::tuple(b.arguments.clone()))
            }
            (MoveInPart(a), MoveInPart(b)) => Ok(a.part == b.part && self.is_equal(&a.played, &b.played)?),
            (MoveInPart(in_part), bare) | (bare, MoveInPart(in_part)) => self.is_equal(&in_part.played, bare),
            (Position(a), Position(b)) => self.count_steps(a.get_shallow_size() / 4).map(|()| a == b),
            (Position(_) | Sum(_), Position(_) | Sum(_)) => {
                self.is_equal_sum(left.as_parts()?, right.as_parts()?)
            }
            (Position(position), fields) | (fields, Position(position)) => {
                match self.convert_fields(position, fields)? {
                    Some(other) if other.state().cells != position.state().cells => Ok(false),
                    Some(_) if position.get_significant_turn() != 0 => {
                        Err(make_ambiguous_turn_error(position, fields))
                    }
                    converted => Ok(converted.is_some()),
                }
            }
            (Sum(parts), fields) | (fields, Sum(parts)) => {
                for part in parts.iter().unique_by(|part| &part.schema().name) {
                    if let Some(position) = self.convert_fields(part, fields)?
                        && self.is_equal_sum(parts, &[position])?
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (Range(a, b), Range(c, d)) => Ok((a, b) == (c, d) || (a > b && c > d)),
            _ if left.is_list() && right.is_list() => self.compare_pairwise(left, right, Self::is_equal),
            _ => Ok(left == right),
        }
    }

    /// Returns whether the multisets `left` and `right` differ only in finished parts.
    fn is_equal_sum(&mut self, left: &[Position], right: &[Position]) -> Result<bool, Stop> {
        self.count_steps(left.iter().chain(right).map(Position::get_shallow_size).sum())?;
        let mut conjunction = ShortCircuit::new(false);
        for entry in left.iter().sorted().merge_join_by(right.iter().sorted(), Ord::cmp) {
            if let EitherOrBoth::Left(part) | EitherOrBoth::Right(part) = entry
                && conjunction.add_operand(self.is_terminal(part))?
            {
                break;
            }
        }
        conjunction.into_result()
    }

    /// Returns the position of the game of `sample` that the tuple or single value `fields` stands for, if any.
    fn convert_fields(&mut self, sample: &Position, fields: &Value) -> Result<Option<Position>, Stop> {
        self.count_steps(sample.state().cells.len() as u64)?;
        match sample.schema().convert_to_position(fields) {
            Ok(position) => Ok(position.as_parts()?.first().cloned()),
            Err(Stop::Fault(_)) => Ok(None),
            Err(unknown) => Err(unknown),
        }
    }

    /// Returns whether `left` and `right` have the same length and `predicate` holds for each pair of items.
    pub(super) fn compare_pairwise(
        &mut self,
        left: &Value,
        right: &Value,
        predicate: fn(&mut Self, &Value, &Value) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        if left.get_length()? != right.get_length()? {
            return Ok(false);
        }
        let mut conjunction = ShortCircuit::new(false);
        for (a, b) in left.iter_items()?.zip(right.iter_items()?) {
            self.count_steps(1)?;
            if conjunction.add_operand(predicate(self, &a, &b))? {
                break;
            }
        }
        conjunction.into_result()
    }

    fn contains(&mut self, list: &Value, value: &Value) -> Result<bool, Stop> {
        match (list, value) {
            (Value::Range(low, high), Value::Int(n)) => return Ok((low..=high).contains(&n)),
            (Value::Range(..), Value::Symbol(_)) => return Ok(false),
            _ => {}
        }
        let mut disjunction = ShortCircuit::new(true);
        // A comparison with an ambiguous turn is an error only if no other item matches.
        let mut ambiguity = None;
        let _ = self.for_each_value(list, &mut |this, item| {
            let is_found = match this.is_equal(value, &item) {
                Err(Stop::Fault(fault)) if fault.code == Code::TypeMismatch => {
                    ambiguity.get_or_insert(fault);
                    false
                }
                is_equal => disjunction.add_operand(is_equal)?,
            };
            Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        match (disjunction.into_result()?, ambiguity) {
            (false, Some(fault)) => Err(Stop::Fault(fault)),
            (is_found, _) => Ok(is_found),
        }
    }

    /// Orders numbers by value, `false` before `true`, and lists lexicographically.
    pub(super) fn compute_ordering(&mut self, left: &Value, right: &Value) -> Result<Ordering, Stop> {
        match (left.require_known()?, right.require_known()?) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Ok(a.cmp(b)),
            _ if left.is_list() => {
                for (a, b) in left.iter_items()?.zip(right.iter_items()?) {
                    self.count_steps(1)?;
                    let ordering = self.compute_ordering(&a, &b)?;
                    if ordering.is_ne() {
                        return Ok(ordering);
                    }
                }
                Ok(left.get_length()?.cmp(&right.get_length()?))
            }
            _ => {
                let (left, right) = (left.as_real()?, right.as_real()?);
                self.count_steps(left.estimate_operation_steps(&right) / 4)?;
                Ok(left.compare(&right))
            }
        }
    }
}

/// Returns the error for comparing `position` with `fields` that differ from it only in the turn. Bare fields have
/// the first player to move, but `2 in next(3)` is likely meant for any player.
#[cold]
fn make_ambiguous_turn_error(position: &Position, fields: &Value) -> Stop {
    let message =
        message!("ambiguous-turn", value = fields.format_truncated(60), position = position.to_string());
    Fault::new(Code::TypeMismatch, message)
        .with_help(message!("ambiguous-turn-help", position = position.format_qualified()))
        .with_help(message!("ambiguous-turn-field-help", field = position.schema().field_names[0]))
        .into()
}
