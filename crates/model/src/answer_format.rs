//! The value of a question, as a handout writes it.

use gamespec_diagnostic::{Message, message};

use crate::{Label, LabelNotation, Value};

/// A longer answer is truncated.
const MAX_ANSWER_CHARS: usize = 1000;

/// Returns `value` in a handout's notation. Sets `has_label` if the text has a win or loss label.
pub fn format_answer(value: &Value, has_label: &mut bool) -> Message {
    match (value, value.format_prefix(MAX_ANSWER_CHARS)) {
        (_, (prefix, true)) => (prefix + "…").into(),
        (Value::Bool(value), _) => message!("answer-boolean", value = *value),
        (Value::List(items), _) if !items.is_empty() => format_items(items, has_label),
        _ => format_value(value, has_label),
    }
}

fn format_items(items: &[Value], has_label: &mut bool) -> Message {
    Message::join(items.iter().map(|item| format_value(item, has_label)), ", ")
}

fn format_value(value: &Value, has_label: &mut bool) -> Message {
    match value {
        Value::Label(label) => {
            *has_label |= *label != Label::Draw;
            LabelNotation::Localized.format_label(*label)
        }
        Value::List(items) => Message::join(["[".into(), format_items(items, has_label), "]".into()], ""),
        Value::Tuple(items) => Message::join(["(".into(), format_items(items, has_label), ")".into()], ""),
        _ => value.to_message(),
    }
}
