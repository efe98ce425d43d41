//! Converts a position as it is printed to an expression of the language.
//!
//! Output has three forms that are not expressions: drawn boards, as in `(X·O/·X·)`, named fields, as in
//! `a = 7, b = 31`, and a turn in a tuple, as in `(5, to_move = Second)`. Each becomes a call of the game.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Field, Schema, Value};
use itertools::Itertools;

/// Returns `text` as a call of the game with `schema`, or `None` if `text` has none of the printed forms. Fails if a
/// drawn board has the wrong size or an unknown mark.
pub(crate) fn convert_printed_position(text: &str, schema: &Schema) -> Result<Option<String>, Message> {
    let text = text.trim();
    let inner = text
        .strip_prefix(&*schema.name)
        .unwrap_or(text)
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let Some(items) = inner.and_then(split_items).or_else(|| split_items(text)) else { return Ok(None) };
    let (mut arguments, mut is_converted) = (Vec::new(), false);
    for (item_index, item) in items.into_iter().enumerate() {
        let (name, value) = split_name(item);
        let field_index = name
            .map_or(Some(item_index), |name| schema.field_names.iter().position(|field| **field == *name));
        let field = field_index
            .and_then(|index| schema.state_schema.fields.get(index).zip(schema.field_names.get(index)));
        let board = field.map(|(field, name)| convert_board(value, field, name)).transpose()?.flatten();
        is_converted |= name.is_some() || board.is_some();
        let value = board.as_deref().unwrap_or(value);
        arguments.push(name.map_or_else(|| value.to_owned(), |name| format!("{name} = {value}")));
    }
    Ok(is_converted.then(|| format!("{}({})", schema.name, arguments.join(", "))))
}

/// Splits `text` at the commas outside brackets. Returns `None` if its brackets are unbalanced.
fn split_items(text: &str) -> Option<Vec<&str>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (offset, character) in text.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.checked_sub(1)?,
            ',' if depth == 0 => items.push(text[std::mem::replace(&mut start, offset + 1)..offset].trim()),
            _ => {}
        }
    }
    items.push(text[start..].trim());
    (depth == 0).then_some(items)
}

/// Splits `name = value`. Any other `item` is a value without a name.
fn split_name(item: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|character| character.is_alphanumeric() || character == '_')
    };
    match item.split_once('=') {
        Some((name, value)) if is_name(name.trim()) && !value.starts_with('=') => {
            (Some(name.trim()), value.trim())
        }
        _ => (None, item),
    }
}

/// Returns the drawing `text` of the field `name` as nested lists, or `None` if `text` is not a drawing.
fn convert_board(text: &str, field: &Field, name: &str) -> Result<Option<String>, Message> {
    let (Some(&column_count), Some(marks)) = (field.shape.last(), field.list_marks()) else {
        return Ok(None);
    };
    // A full stop is accepted for `·`, which keyboards lack.
    let decode_mark = |mark: char| {
        let index = marks.iter().position(|&known| known == if mark == '.' { '·' } else { mark })?;
        Some(field.domain.decode(index as i64))
    };
    let is_drawing =
        text.contains(['·', '■', '.', '/']) || text.chars().all(|mark| decode_mark(mark).is_some());
    if !is_drawing || text.contains(['(', '[']) {
        return Ok(None);
    }
    let decode_row = |row: &str| row.trim().chars().map(decode_mark).collect::<Option<Vec<Value>>>();
    let rows: Option<Vec<_>> =
        text.split('/').map(|row| decode_row(row).filter(|row| row.len() == column_count)).collect();
    let row_count = field.cells.len() / column_count.max(1);
    let Some(mut values) = rows.filter(|rows| rows.len() == row_count).map(|rows| rows.concat()) else {
        let marks = marks.iter().map(|mark| format!("`{mark}`")).join(", ");
        return Err(message!("position-invalid-board", field = name, row_count, column_count, marks));
    };
    for &length in field.shape.iter().rev() {
        values = values.chunks(length).map(|items| Value::list(items.iter().cloned())).collect();
    }
    Ok(values.first().map(ToString::to_string))
}
