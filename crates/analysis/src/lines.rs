//! Line lookups, and whole-statement edits that preserve a document's indentation and line terminators.

use gamespec_diagnostic::{Edit, LineIndex, Offset, Span};

use crate::db::{Db, Source};

#[salsa::tracked(no_eq)]
fn line_index(db: &dyn Db, source: Source) -> LineIndex {
    LineIndex::new(source.text(db))
}

/// A document's text with its line index. Lines count from 0.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    index: &'a LineIndex,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(db: &'a dyn Db, source: Source) -> Self {
        Self { text: source.text(db), index: line_index(db, source) }
    }

    pub(crate) fn find_line(&self, offset: Offset) -> u32 {
        self.index.find_line(offset)
    }

    /// Returns the span of `line`, which must exist, without its terminator or a byte order mark.
    pub(crate) fn get_content(&self, line: u32) -> Span {
        self.index.get_content_span(self.text, line).expect("the line exists")
    }

    /// Returns the content span of the line that contains `offset`.
    pub(crate) fn find_content(&self, offset: Offset) -> Span {
        self.get_content(self.find_line(offset))
    }

    pub(crate) fn find_rest_of_line(&self, offset: Offset) -> Span {
        Span::new(offset, self.find_content(offset).end().max(offset))
    }

    /// Returns whether only whitespace precedes `offset` on its line.
    pub(crate) fn begins_line(&self, offset: Offset) -> bool {
        self.text[Span::new(self.find_content(offset).start().min(offset), offset)].trim_end().is_empty()
    }

    /// Inserts `statement` after the last line of `previous`, with the indentation of `previous`.
    pub(crate) fn insert_after(&self, previous: Span, statement: &str) -> Edit {
        let span = Span::empty(self.find_content(previous.end()).end());
        Edit { span, text: self.convert_line_breaks(&format!("\n{statement}"), previous) }
    }

    /// Replaces `old` with `statement`. An empty `statement` also deletes the lines of `old`, except for a
    /// trailing comment.
    pub(crate) fn replace(&self, old: Span, statement: &str) -> Edit {
        if !statement.is_empty() {
            return Edit { span: old, text: self.convert_line_breaks(statement, old) };
        }
        let line_end = self.find_terminator(old.end()).end();
        let span = match self.text[Span::new(old.end(), line_end)].trim_start() {
            "" => Span::new(self.find_content(old.start()).start(), line_end),
            comment => Span::new(old.start(), line_end - Offset::of(comment)),
        };
        Edit { span, text: String::new() }
    }

    /// Returns the terminator of the line that contains `offset`. It is empty for the last line.
    fn find_terminator(&self, offset: Offset) -> Span {
        let line = self.find_line(offset);
        Span::new(
            self.get_content(line).end(),
            self.index.get_line_span(line).expect("the line exists").end(),
        )
    }

    /// Replaces each LF in `text` with the document's first terminator and the indentation of `model`.
    fn convert_line_breaks(&self, text: &str, model: Span) -> String {
        let line = &self.text[self.find_content(model.start())];
        let indentation = &line[..line.len() - line.trim_start().len()];
        let terminator = match &self.text[self.find_terminator(Offset::new(0))] {
            "" => "\n",
            terminator => terminator,
        };
        text.replace('\n', &format!("{terminator}{indentation}"))
    }
}
