//! The [`Host`] of constant evaluation.

use gamespec_diagnostic::Message;
use gamespec_model::{
    Fault, Host, Label, MoveGenerator, PollOnlyHost, Position, PositionStatus, Rules, Stop, Value,
};

/// Answers only `over`, which the evaluator calls to ignore the finished parts of a sum.
pub(crate) struct ConstantHost<'h> {
    pub(crate) fallback: PollOnlyHost<&'h dyn Fn()>,
    /// Returns the rules of the game with the given name, unless they have errors.
    pub(crate) find_rules: &'h dyn Fn(&str) -> Option<&'h Rules>,
}

impl Host for ConstantHost<'_> {
    fn call(&self, function: &'static str, arguments: &[Value]) -> Result<Value, Stop> {
        let ("over", [Value::Position(position)]) = (function, arguments) else {
            return self.fallback.call(function, arguments);
        };
        // A game with errors has its own diagnostic, so its parts count as unfinished.
        let Some(rules) = (self.find_rules)(&position.schema().name) else { return Ok(Value::Bool(false)) };
        let status = MoveGenerator::new(position.schema(), rules, self).get_status(position.state());
        // The location of a fault in the rules is not an expression of the constant.
        let status = status.map_err(|fault| Fault { location: None, ..fault })?;
        Ok(Value::Bool(matches!(status, PositionStatus::Terminal { .. })))
    }

    fn resolve_label(&self, position: &Position, expected: Option<Label>) -> Result<Value, Stop> {
        self.fallback.resolve_label(position, expected)
    }

    fn explain_call(&self, _: &'static str, _: &[Value]) -> Vec<Message> {
        Vec::new()
    }

    fn poll(&self) {
        self.fallback.poll();
    }
}
