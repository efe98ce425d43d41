//! `# allow: CODE, CODE` comments, which silence warnings and information in one statement.

use gamespec_diagnostic::spelling::{add_suggestion, find_nearest_name};
use gamespec_diagnostic::{Code, Diagnostic, Edit, Fix, LineIndex, Message, Offset, Severity, Span, message};
use gamespec_syntax::{File, TokenKind, tokenize};
use itertools::Itertools;

const DIRECTIVE_KEYWORD: &str = "allow";

/// The codes that the comments of a file allow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suppressions {
    /// Sorted by statement, with each code at most once in a statement.
    entries: Vec<Suppression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Suppression {
    statement: Span,
    code: Code,
    /// The name of the code in the comment.
    code_span: Span,
}

/// An `allow:` in a comment.
struct Directive {
    keyword_span: Span,
    code_spans: Vec<Span>,
}

impl Suppressions {
    /// Reads the comments of `text`, whose syntax tree is `tree`. Also returns an `invalid-allow` warning for
    /// each directive or code that has no effect.
    pub(crate) fn parse(text: &str, tree: &File) -> (Self, Vec<Diagnostic>) {
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        for (directive, target) in list_directives(text, tree) {
            let Some(target) = target else {
                let warning = make_warning(directive.keyword_span, message!("allow-without-statement"));
                warnings.push(warning.with_help(message!("allow-without-statement-help")));
                continue;
            };
            if directive.code_spans.is_empty() {
                let warning = make_warning(directive.keyword_span, message!("allow-without-code"));
                warnings.push(warning.with_help(describe_allowable_codes()));
            }
            // `--from` removes `start` statements from the tree, so `target` may be in none.
            let statement = find_statement(tree, target);
            for code_span in directive.code_spans {
                match resolve_code(&text[code_span], code_span) {
                    Ok(code) => {
                        entries.extend(statement.map(|statement| Suppression { statement, code, code_span }));
                    }
                    Err(warning) => warnings.push(*warning),
                }
            }
        }
        entries.sort_by_key(|entry| (entry.statement.start(), entry.code.name()));
        entries.dedup_by_key(|entry| (entry.statement, entry.code));
        (Self { entries }, warnings)
    }

    /// Returns whether `diagnostic` is not an error and begins in a statement that allows its code.
    pub fn is_suppressed(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity != Severity::Error
            && self.list_entries_at(diagnostic.span.start()).any(|entry| entry.code == diagnostic.code)
    }

    /// Returns the edit of `text` that silences `diagnostic`, or `None` if it cannot be silenced.
    pub fn make_fix(&self, text: &str, tree: &File, diagnostic: &Diagnostic) -> Option<Fix> {
        if diagnostic.severity == Severity::Error || !is_allowable(diagnostic.code) {
            return None;
        }
        let (code, start) = (diagnostic.code.name(), diagnostic.span.start());
        let edit = match self.list_entries_at(start).map(|entry| entry.code_span.end()).max() {
            Some(list_end) => Edit { span: Span::empty(list_end), text: format!(", {code}") },
            None => {
                let statement_end = find_statement(tree, start)?.end();
                let rest_of_line = text[statement_end.into()..].split(['\r', '\n']).next()?;
                let line_end = statement_end + Offset::of(rest_of_line.trim_end());
                Edit { span: Span::empty(line_end), text: format!("  # {DIRECTIVE_KEYWORD}: {code}") }
            }
        };
        Some(Fix { title: message!("fix-allow", code), edits: vec![edit] })
    }

    fn list_entries_at(&self, offset: Offset) -> impl Iterator<Item = &Suppression> {
        let first = self.entries.partition_point(|entry| entry.statement.end() < offset);
        self.entries[first..].iter().take_while(move |entry| entry.statement.start() <= offset)
    }
}

/// Returns each directive with an offset in the statement that it applies to, or with `None` if it is on a
/// line of its own and a blank line or the end of the file comes before the next statement.
fn list_directives(text: &str, tree: &File) -> Vec<(Directive, Option<Offset>)> {
    let mut directives = Vec::new();
    if !text.contains(DIRECTIVE_KEYWORD) {
        return directives;
    }
    let (tokens, lines) = (tokenize(text), LineIndex::new(text));
    let get_line = |index: usize| tokens.get(index).map(|token| lines.find_line(token.span.start()));
    // The first token of code below the current one, if only comment lines are between them.
    let mut code_below = None;
    for (index, token) in tokens.iter().enumerate().rev() {
        let start = token.span.start();
        if token.kind != TokenKind::Comment {
            code_below = Some(start);
            continue;
        }
        let line = lines.find_line(start);
        code_below = code_below.filter(|_| get_line(index + 1) == Some(line + 1));
        let code_before = index.checked_sub(1).filter(|previous| get_line(*previous) == Some(line));
        let target = match code_before {
            Some(previous) => Some(tokens[previous].span.start()),
            None => find_statement(tree, start).map(Span::start).or(code_below),
        };
        // After code, a directive may follow another comment. On a line of its own it must come first, so
        // that a statement which is commented out does not pass its directive on to the next one.
        let segment_count = if code_before.is_some() { usize::MAX } else { 1 };
        let segments = text[token.span].trim_start_matches('#').split('#').take(segment_count);
        directives.extend(segments.filter_map(|segment| Some((parse_directive(text, segment)?, target))));
    }
    directives
}

/// Parses `allow: a, b`. `segment` is a slice of `text`. A word that follows a code without a comma is
/// another code if it resembles one, and otherwise begins free text.
fn parse_directive(text: &str, segment: &str) -> Option<Directive> {
    let segment = segment.trim_start();
    let list = segment.strip_prefix(DIRECTIVE_KEYWORD)?.trim_start().strip_prefix(':')?;
    let get_span = |slice: &str| {
        let start = Offset::try_from(slice.as_ptr().addr() - text.as_ptr().addr());
        Span::at(start.expect("the size of a file is limited"), Offset::of(slice))
    };
    let words = list.split(',').flat_map(|item| item.split_whitespace().enumerate());
    let codes = words.take_while(|&(index, word)| {
        index == 0 || find_nearest_name(word, Code::ALL.iter().map(|code| code.name())).is_some()
    });
    Some(Directive {
        keyword_span: get_span(&segment[..segment.len() - list.len()]),
        code_spans: codes.map(|(_, code)| get_span(code)).collect(),
    })
}

fn resolve_code(name: &str, span: Span) -> Result<Code, Box<Diagnostic>> {
    let warning = match Code::ALL.iter().find(|code| code.name() == name) {
        Some(&code) if is_allowable(code) => return Ok(code),
        Some(Code::InvalidAllow) => make_warning(span, message!("allow-own-code", name)),
        Some(_) => make_warning(span, message!("allow-error-code", name)),
        None => {
            let warning = make_warning(span, message!("allow-unknown-code", name));
            match find_nearest_name(name, list_allowable_codes()) {
                Some(suggestion) => add_suggestion(warning, name, Some(suggestion)),
                None => warning.with_help(describe_allowable_codes()),
            }
        }
    };
    Err(warning.into())
}

fn is_allowable(code: Code) -> bool {
    code.severity() != Severity::Error && code != Code::InvalidAllow
}

fn list_allowable_codes() -> impl Iterator<Item = &'static str> {
    Code::ALL.iter().filter(|code| is_allowable(**code)).map(|code| code.name())
}

fn describe_allowable_codes() -> Message {
    let codes = list_allowable_codes().map(|code| format!("`{code}`")).collect_vec();
    message!("allow-codes-help", codes = Message::join_with_and(codes))
}

fn make_warning(span: Span, message: Message) -> Diagnostic {
    Diagnostic::new(Code::InvalidAllow, span, message)
}

/// Returns the span of the statement or header that contains `offset`.
fn find_statement(tree: &File, offset: Offset) -> Option<Span> {
    let block = tree.blocks[..tree.blocks.partition_point(|block| block.span.start() <= offset)].last()?;
    let started_count = block.statements.partition_point(|statement| statement.span.start() <= offset);
    let statement = block.statements[..started_count].last().map(|statement| statement.span);
    statement.or(block.header.as_ref().map(|header| header.span)).filter(|span| span.contains(offset))
}
