//! The values of f-strings, and the phrases that stand for moves.

use gamespec_diagnostic::{Code, Message, message};

use crate::{Evaluator, ExprOwner, Fault, Pattern, PollOnlyHost, Program, Stop, Value, limits};

/// The string of a `move` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// One for each parameter of the move. They bind the slots that `program` reads.
    pub parameters: Vec<Pattern>,
    /// Returns the argument of [`concatenate_text`].
    pub program: Program,
}

impl Phrase {
    /// Returns the phrase for `played`, a move of its rule. The fault has no location.
    pub fn format_move(&self, played: &Value) -> Result<Message, Fault> {
        if let Value::MoveInPart(in_part) = played {
            let (played, part) = (self.format_move(&in_part.played)?, in_part.part.format_qualified());
            return Ok(message!("move-in-part", played, part));
        }
        let arguments = if let Value::Move(played) = played { &played.arguments[..] } else { &[] };
        self.evaluate_text(arguments).map(Message::from).map_err(|stop| {
            let (code, cause) = match stop {
                Stop::Fault(fault) => (fault.code, fault.message),
                Stop::Unknown(reason) => (Code::NoValue, reason.message.clone()),
            };
            Fault::new(code, message!("fault-in-phrase", fault = cause, played = played.format_truncated(60)))
        })
    }

    fn evaluate_text(&self, arguments: &[Value]) -> Result<String, Stop> {
        let host = PollOnlyHost(|| {});
        let mut evaluator =
            Evaluator::new(&self.program.functions, ExprOwner::Program, &host, limits::MAX_PHRASE_STEPS);
        for (pattern, argument) in self.parameters.iter().zip(arguments) {
            evaluator.bind(pattern, argument.clone())?;
        }
        Ok(concatenate_text(&evaluator.eval_resolved(&self.program.body)?, limits::MAX_PHRASE_LENGTH)?)
    }
}

/// Concatenates the items of the tuple `parts`: a [`Value::Text`] without its quotes, and any other value as it is
/// displayed. Fails if the result has more than `max_length` characters.
pub fn concatenate_text(parts: &Value, max_length: usize) -> Result<String, Fault> {
    let (mut text, mut length) = (String::new(), 0);
    for part in parts.iter_items().into_iter().flatten() {
        let (part, is_truncated) = match part {
            Value::Text(literal) => (literal.to_string(), false),
            value => value.format_prefix(max_length),
        };
        length += part.chars().count();
        if is_truncated || length > max_length {
            return Err(Fault::new(Code::TooLarge, message!("text-too-long", limit = max_length)));
        }
        text.push_str(&part);
    }
    Ok(text)
}
