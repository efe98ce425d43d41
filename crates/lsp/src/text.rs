//! A document's text, and conversions between byte offsets and the protocol's lines and UTF-16 columns.

use gamespec_diagnostic::{Edit, LineIndex, Offset, Span};
use parking_lot::Mutex;
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextEdit};

pub(crate) struct Text {
    text: String,
    line_index: LineIndex,
    /// The last converted byte offset and its position. Columns are counted from there, so that a sorted
    /// sequence of conversions on one long line takes linear time.
    last_conversion: Mutex<(usize, Position)>,
}

impl Text {
    pub(crate) fn new(text: String) -> Self {
        Self { line_index: LineIndex::new(&text), text, last_conversion: Mutex::default() }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn to_position(&self, offset: Offset) -> Position {
        let line = self.line_index.find_line(offset);
        let offset = self.text.floor_char_boundary(offset.into());
        let (origin, origin_column) = self.find_origin(line);
        let column = if origin <= offset {
            origin_column + count_utf16_units(&self.text[origin..offset])
        } else {
            origin_column - count_utf16_units(&self.text[offset..origin])
        };
        let position = Position::new(line, column);
        *self.last_conversion.lock() = (offset, position);
        position
    }

    /// Clamps `position` to the end of its line, and rounds it down to a character boundary.
    pub(crate) fn to_offset(&self, position: Position) -> Offset {
        let Some(content) = self.line_index.get_content_span(&self.text, position.line) else {
            return Offset::of(&self.text);
        };
        let line_end = usize::from(content.end());
        let (mut offset, mut column) = self.find_origin(position.line);
        while (column > position.character || offset > line_end)
            && let Some(character) = self.text[..offset].chars().next_back()
        {
            offset -= character.len_utf8();
            column -= character.len_utf16() as u32;
        }
        while let Some(character) = self.text[offset..line_end].chars().next()
            && column + character.len_utf16() as u32 <= position.character
        {
            offset += character.len_utf8();
            column += character.len_utf16() as u32;
        }
        *self.last_conversion.lock() = (offset, Position::new(position.line, column));
        Offset::new(offset as u32)
    }

    pub(crate) fn to_range(&self, span: Span) -> Range {
        Range::new(self.to_position(span.start()), self.to_position(span.end()))
    }

    pub(crate) fn to_span(&self, range: Range) -> Span {
        Span::empty(self.to_offset(range.start)).cover_offset(self.to_offset(range.end))
    }

    pub(crate) fn to_text_edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit::new(self.to_range(edit.span), edit.text)).collect()
    }

    /// Applies `changes` in order. Consecutive changes with descending ranges, which is how clients send one edit,
    /// are applied in a single pass.
    pub(crate) fn apply_changes(&self, changes: Vec<TextDocumentContentChangeEvent>) -> Self {
        let (mut intermediate, mut batch) = (None, Vec::<Edit>::new());
        for change in changes {
            let get_span = |text: &Self| match change.range {
                Some(range) => text.to_span(range),
                None => Span::up_to(Offset::of(&text.text)),
            };
            let current = intermediate.as_ref().unwrap_or(self);
            if batch.last().is_some_and(|previous| get_span(current).end() >= previous.span.start()) {
                intermediate = Some(current.apply_edits(&std::mem::take(&mut batch)));
            }
            batch.push(Edit { span: get_span(intermediate.as_ref().unwrap_or(self)), text: change.text });
        }
        intermediate.as_ref().unwrap_or(self).apply_edits(&batch)
    }

    fn apply_edits(&self, descending_edits: &[Edit]) -> Self {
        let mut text = String::with_capacity(self.text.len());
        let mut copied_end = Offset::new(0);
        for edit in descending_edits.iter().rev() {
            text += &self.text[Span::new(copied_end, edit.span.start())];
            text += &edit.text;
            copied_end = edit.span.end();
        }
        Self::new(text + &self.text[copied_end.into()..])
    }

    /// Returns the byte offset and the column from which to count columns on `line`, which must exist.
    fn find_origin(&self, line: u32) -> (usize, u32) {
        match *self.last_conversion.lock() {
            (offset, position) if position.line == line => (offset, position.character),
            _ => (self.line_index.get_line_span(line).expect("the line exists").start().into(), 0),
        }
    }
}

pub(crate) fn count_utf16_units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIXED: &str = "\u{FEFF}ж😀a\r\nb\rc\n";

    #[test]
    fn columns_count_utf16_units_and_every_line_ending_counts() {
        let text = Text::new(MIXED.into());
        for (letter, line, column) in [('ж', 0, 1), ('😀', 0, 2), ('a', 0, 4), ('b', 1, 0), ('c', 2, 0)] {
            let offset = Offset::new(MIXED.find(letter).unwrap() as u32);
            assert_eq!(text.to_position(offset), Position::new(line, column));
            assert_eq!(text.to_offset(Position::new(line, column)), offset);
        }
    }

    #[test]
    fn positions_outside_a_line_or_inside_a_character_are_clamped() {
        let text = Text::new(MIXED.into());
        let clamp_position = |line, column| text.to_position(text.to_offset(Position::new(line, column)));
        assert_eq!(clamp_position(0, 3), Position::new(0, 2));
        assert_eq!(clamp_position(0, u32::MAX), Position::new(0, 5));
        assert_eq!(clamp_position(99, 7), Position::new(3, 0));
    }

    #[test]
    fn a_conversion_does_not_depend_on_earlier_ones() {
        let (text, mut random) = (Text::new(MIXED.into()), fastrand::Rng::with_seed(1));
        for _ in 0..2000 {
            let offset = Offset::new(random.u32(..20));
            assert_eq!(text.to_position(offset), Text::new(MIXED.into()).to_position(offset));
            let position = Position::new(random.u32(..5), random.u32(..8));
            assert_eq!(text.to_offset(position), Text::new(MIXED.into()).to_offset(position));
        }
    }

    #[test]
    fn changes_sent_together_equal_changes_sent_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let change = |_| {
                let [start, end] = [(); 2].map(|()| Position::new(random.u32(..5), random.u32(..7)));
                TextDocumentContentChangeEvent {
                    range: (random.u8(..10) > 0).then_some(Range::new(start, start.max(end))),
                    range_length: None,
                    text: random.choice(["", "x", "\n", "\r", "я😀"]).unwrap().into(),
                }
            };
            let changes: Vec<_> = (0..4).map(change).collect();
            let text = Text::new(MIXED.repeat(2));
            let expected = changes
                .iter()
                .fold(Text::new(MIXED.repeat(2)), |text, change| text.apply_changes(vec![change.clone()]));
            assert_eq!(text.apply_changes(changes).as_str(), expected.as_str());
        }
    }
}
