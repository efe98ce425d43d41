//! Predicates on nested values.

use gamespec_check::CheckedFile;
use gamespec_model::{LabelUnit, Value};

/// Returns whether `value`, or an item of it at any depth, satisfies `predicate`.
pub(crate) fn contains(value: &Value, predicate: &dyn Fn(&Value) -> bool) -> bool {
    match value {
        Value::List(items) | Value::Tuple(items) => items.iter().any(|item| contains(item, predicate)),
        _ => predicate(value),
    }
}

/// Returns whether neither `value` nor any item of it is unknown.
pub fn is_known(value: &Value) -> bool {
    !contains(value, &|item| matches!(item, Value::Unknown(_)))
}

/// Returns what the number counts in a label that a question of `file` gives, which may be of any of its games.
pub(crate) fn get_label_unit(file: &CheckedFile) -> LabelUnit {
    let mut games = file.blocks.iter().filter_map(|block| block.model.as_ref()?.game.as_ref());
    if games.any(|game| LabelUnit::from_rules(&game.rules) == LabelUnit::Rounds) {
        LabelUnit::Rounds
    } else {
        LabelUnit::Moves
    }
}
