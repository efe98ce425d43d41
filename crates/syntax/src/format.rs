//! The formatter. It normalizes spaces, indentation and blank lines, and keeps line breaks.

use gamespec_diagnostic::{Offset, Span};

use crate::keywords::SolverKeywords;
use crate::lexer::{LINE_BREAKS, Lexeme, TokenKind, scan_lexemes};
use crate::parse::{check_text, parse};
use crate::spacing::compute_spacing;
use crate::token_slice::{TokenSlice, get_closing_bracket, is_closing_bracket};
use crate::tree::{File, StatementKind};

const BOM: &str = "\u{feff}";
const INDENT: &str = "    ";
const COMMENT_GAP: usize = 2;

/// Formats `text` and replaces Unicode operators by their ASCII forms. Comments, broken statements, line
/// endings and a byte order mark are preserved.
pub fn format(text: &str, keywords: &SolverKeywords) -> String {
    if check_text(text).is_err() {
        return text.to_owned();
    }
    let file = parse(text, keywords);
    let lexemes: Vec<_> = scan_lexemes(text).collect();
    let mut writer = Writer {
        source: text,
        output: if text.starts_with(BOM) { BOM.to_owned() } else { String::new() },
        last_token_end: None,
        // Where a broken statement ends depends on the indents around it.
        keeps_indents: !file.diagnostics.is_empty(),
    };
    let mut rest = &lexemes[..];
    for (span, is_broken) in list_statement_spans(&file) {
        let count_before = |end: Offset| rest.iter().take_while(|lexeme| lexeme.span.start() < end).count();
        let (start, end) = (count_before(span.start()), count_before(span.end()));
        writer.write_comments(&rest[..start]);
        if is_broken {
            writer.write_verbatim(span);
        } else {
            writer.write_statement(&rest[start..end]);
        }
        rest = &rest[end..];
    }
    writer.write_comments(rest);
    writer.finish()
}

/// Returns the span of each header and statement, and whether it is broken.
fn list_statement_spans(file: &File) -> impl Iterator<Item = (Span, bool)> {
    file.blocks.iter().flat_map(|block| {
        let header = block.header.iter().map(|header| (header.span, header.is_broken));
        header.chain(
            block
                .statements
                .iter()
                .map(|statement| (statement.span, matches!(statement.kind, StatementKind::Broken(_)))),
        )
    })
}

struct Writer<'a> {
    source: &'a str,
    output: String,
    /// The end, in the source, of the last token written.
    last_token_end: Option<Offset>,
    keeps_indents: bool,
}

impl<'a> Writer<'a> {
    fn write_statement(&mut self, lexemes: &[Lexeme]) {
        let code: Vec<_> =
            lexemes.iter().copied().filter(|lexeme| lexeme.kind != TokenKind::Comment).collect();
        let mut spaces = compute_spacing(TokenSlice { source: self.source, lexemes: &code });
        let margin = self.get_margin(lexemes[0].span.start());
        // For each open bracket, the indentation level of the line that opened it and of the lines inside it.
        let mut open_levels: Vec<(usize, usize)> = Vec::new();
        let mut level = 0;
        for (index, lexeme) in lexemes.iter().enumerate() {
            let closed = is_closing_bracket(lexeme.text).then(|| open_levels.pop()).flatten();
            if lexeme.indent.is_some() {
                level = match closed {
                    Some((outer, _)) => outer,
                    None => open_levels.last().map_or(usize::from(index > 0), |(_, inner)| *inner),
                };
                self.begin_line(lexeme.span.start(), margin, level);
            }
            if lexeme.kind == TokenKind::Comment {
                self.write_comment(lexeme);
                continue;
            }
            if spaces.next() == Some(true) && lexeme.indent.is_none() {
                self.output.push(' ');
            }
            self.write_token(lexeme.text, lexeme.span);
            if get_closing_bracket(lexeme.text).is_some() {
                open_levels.push((level, level + 1));
            }
        }
    }

    fn write_verbatim(&mut self, span: Span) {
        self.begin_line(span.start(), self.get_margin(span.start()), 0);
        self.write_token(&self.source[span], span);
    }

    fn write_comments(&mut self, comments: &[Lexeme]) {
        for comment in comments {
            if comment.indent.is_some() {
                self.begin_line(comment.span.start(), self.get_margin(comment.span.start()), 0);
            }
            self.write_comment(comment);
        }
    }

    /// Writes `comment`. A trailing comment after more than `COMMENT_GAP` spaces keeps its column, since it
    /// may be aligned with others.
    fn write_comment(&mut self, comment: &Lexeme) {
        if comment.indent.is_none() {
            let width = |text: &str| get_last_line(text).chars().count();
            let is_aligned = width(self.get_gap_before(comment.span.start())) > COMMENT_GAP;
            let column = if is_aligned { width(&self.source[Span::up_to(comment.span.start())]) } else { 0 };
            let gap = column.saturating_sub(width(&self.output)).max(COMMENT_GAP);
            self.output.extend(std::iter::repeat_n(' ', gap));
        }
        self.write_token(comment.text.trim_end(), comment.span);
    }

    fn get_margin(&self, start: Offset) -> &'a str {
        if self.keeps_indents { get_last_line(&self.source[Span::up_to(start)]) } else { "" }
    }

    /// Ends the line before, keeps at most one blank line, and indents.
    fn begin_line(&mut self, start: Offset, margin: &str, level: usize) {
        if self.last_token_end.is_some() {
            self.output.extend(list_line_endings(self.get_gap_before(start)).take(2));
        }
        self.output.push_str(margin);
        self.output.extend(std::iter::repeat_n(INDENT, level));
    }

    fn get_gap_before(&self, start: Offset) -> &'a str {
        &self.source[Span::new(self.last_token_end.unwrap_or_default(), start)]
    }

    fn write_token(&mut self, text: &str, span: Span) {
        self.output.push_str(text);
        self.last_token_end = Some(span.end());
    }

    fn finish(mut self) -> String {
        if let Some(end) = self.last_token_end
            && !self.output.ends_with(LINE_BREAKS)
        {
            let last_ending = list_line_endings(&self.source[end.into()..]).next();
            self.output
                .push_str(last_ending.or_else(|| list_line_endings(self.source).next()).unwrap_or("\n"));
        }
        self.output
    }
}

fn get_last_line(text: &str) -> &str {
    text.rsplit(LINE_BREAKS).next().unwrap_or(text).trim_start_matches(BOM)
}

fn list_line_endings(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let from_break = &text[text.find(LINE_BREAKS)?..];
        let (ending, rest) = from_break.split_at(if from_break.starts_with("\r\n") { 2 } else { 1 });
        text = rest;
        Some(ending)
    })
}
