use crate::{Offset, Span};

/// Maps byte offsets to lines and back, in logarithmic time. LF, CRLF and a lone CR each end a line.
#[derive(Clone, Debug)]
pub struct LineIndex(line_index::LineIndex);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        // The library recognizes only LF, and each of its lookups scans the non-ASCII characters of a line. So it
        // indexes an ASCII text that has the same line boundaries.
        let bytes = text.as_bytes();
        let mask_byte = |(offset, byte): (usize, &u8)| match byte {
            b'\n' => b'\n',
            b'\r' if bytes.get(offset + 1) != Some(&b'\n') => b'\n',
            _ => b' ',
        };
        let masked = String::from_utf8(bytes.iter().enumerate().map(mask_byte).collect());
        Self(line_index::LineIndex::new(&masked.expect("the masked text is ASCII")))
    }

    /// Returns the zero-based line that contains `offset`, or the last line if `offset` is past the end.
    pub fn find_line(&self, offset: Offset) -> u32 {
        self.0.line_col(offset.min(self.0.len())).line
    }

    /// Returns the one-based line and column of `offset` in the indexed `text`. Columns count characters.
    pub fn find_line_and_column(&self, text: &str, offset: Offset) -> (usize, usize) {
        let line = self.find_line(offset);
        let end = text.floor_char_boundary(offset.into());
        let start = self.get_content_span(text, line).map_or(end, |span| end.min(span.start().into()));
        (line as usize + 1, text[start..end].chars().count() + 1)
    }

    /// Returns the span of the zero-based `line` with its terminator, or `None` if there is no such line.
    pub fn get_line_span(&self, line: u32) -> Option<Span> {
        self.0.line(line)
    }

    /// Returns the span of `line` without its terminator or a byte order mark. `text` is the indexed text.
    pub fn get_content_span(&self, text: &str, line: u32) -> Option<Span> {
        let span = self.get_line_span(line)?;
        let after_mark = text[span].trim_start_matches('\u{feff}');
        let content = after_mark.trim_end_matches(['\r', '\n']);
        Some(Span::at(span.end() - Offset::of(after_mark), Offset::of(content)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_terminator_ends_one_line() {
        let text = "\u{feff}ж😀\r\nb\rc\n";
        let index = LineIndex::new(text);
        let contents: Vec<_> =
            (0..).map_while(|line| Some(&text[index.get_content_span(text, line)?])).collect();
        assert_eq!(contents, ["ж😀", "b", "c", ""]);
        assert_eq!(
            [0, 4, 10, 11, 13, 15, 99].map(|offset| index.find_line(offset.into())),
            [0, 0, 0, 1, 2, 3, 3]
        );
    }
}
