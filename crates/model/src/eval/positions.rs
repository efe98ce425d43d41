//! Builds positions and sums, and reads their fields and turns.

use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use smallvec::SmallVec;

use super::Evaluator;
use crate::{Expr, Fault, Position, Schema, Stop, Value, sum};

impl Evaluator<'_> {
    pub(super) fn eval_position(
        &mut self,
        schema: &Arc<Schema>,
        fields: &[Option<Expr>],
        player: Option<&Expr>,
    ) -> Result<Value, Stop> {
        let values: SmallVec<[Option<Value>; 4]> = fields
            .iter()
            .map(|field| field.as_ref().map(|expr| self.eval(expr)).transpose())
            .collect::<Result<_, _>>()?;
        let turn = player.map(|player| schema.state_schema.find_turn(&self.eval(player)?)).transpose()?;
        self.step_count += schema.state_schema.count_cells() as u64;
        schema.build_position(values.iter().map(Option::as_ref), turn).map(Value::Position)
    }

    pub(super) fn is_terminal(&mut self, position: &Position) -> Result<bool, Stop> {
        self.call_solver("over", &[Value::Position(position.clone())])?.as_bool()
    }

    /// Reads the field `name` of a position, or of the only unfinished part of a sum.
    pub(super) fn read_position_field(&mut self, value: &Value, name: &str) -> Result<Value, Stop> {
        let unfinished = match value {
            Value::Sum(parts) => sum::list_unfinished_parts(parts, |part| self.is_terminal(part))?,
            _ => SmallVec::new(),
        };
        let ((Value::Position(position), _) | (_, [position])) = (value, &unfinished[..]) else {
            return Err(value.make_type_error("single-position"));
        };
        let index =
            position.schema().field_names.iter().position(|field| **field == *name).ok_or_else(|| {
                Fault::new(
                    Code::UnknownName,
                    message!("no-such-field", position = position.format_qualified(), name),
                )
            })?;
        self.step_count += index as u64 / 4;
        let field = &position.schema().state_schema.fields[index];
        if !field.shape.is_empty() {
            self.reserve_items(field.cells.len() as u64)?;
        }
        Ok(position.get_field(index))
    }

    /// Evaluates `position.to_move`.
    pub(super) fn eval_player_to_move(&mut self, position: &Expr) -> Result<Value, Stop> {
        let value = self.eval(position)?;
        let parts = value.as_parts()?;
        self.count_steps(parts.len() as u64)?;
        let no_turn = || Fault::new(Code::NoValue, message!("no-turn", position = value.to_string()));
        let holder = match parts {
            [] => return Err(no_turn().into()),
            [only] => only,
            _ => sum::find_turn_holder(parts, None)?,
        };
        let turn = holder.get_turn().ok_or_else(|| no_turn().with_help(message!("no-turn-help")))?;
        Ok(holder.schema().state_schema.get_player(turn))
    }
}
