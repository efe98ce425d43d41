//! Token-level queries on a statement, which also work if the statement is incomplete.

use std::ops::Range;

use gamespec_diagnostic::Span;
use gamespec_syntax::{Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct TokenSlice<'a> {
    source: &'a str,
    pub(super) tokens: &'a [Token],
}

/// A bracket that is still open at the end of a slice.
pub(super) struct OpenBracket {
    pub(super) token_index: usize,
    /// The commas directly inside it, excluding nested brackets.
    pub(super) comma_count: usize,
    /// The first token of its last item.
    pub(super) last_item_index: usize,
}

impl<'a> TokenSlice<'a> {
    pub(super) fn new(source: &'a str, tokens: &'a [Token]) -> Self {
        Self { source, tokens }
    }

    /// Returns the tokens that lie entirely in `span`.
    pub(super) fn slice(self, span: Span) -> Self {
        let rest = &self.tokens[self.tokens.partition_point(|token| token.span.start() < span.start())..];
        Self { tokens: &rest[..rest.partition_point(|token| token.span.end() <= span.end())], ..self }
    }

    pub(super) fn iter_code_tokens(self) -> impl DoubleEndedIterator<Item = Token> {
        self.tokens.iter().copied().filter(|token| token.kind != TokenKind::Comment)
    }

    /// Returns an empty string if `index` is out of range.
    pub(super) fn get_text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.source[token.span])
    }

    pub(super) fn get_last_text(&self) -> &'a str {
        self.iter_code_tokens().next_back().map_or("", |token| &self.source[token.span])
    }

    pub(super) fn contains(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| &self.source[token.span] == text)
    }

    pub(super) fn is_name(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == TokenKind::Name)
    }

    /// Returns whether the slice ends in a complete value. The statement keyword does not count as one.
    pub(super) fn ends_in_value(&self) -> bool {
        let is_literal =
            |token: Token| matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::String);
        self.tokens.len() > 1
            && (self.iter_code_tokens().next_back().is_some_and(is_literal)
                || matches!(
                    self.get_last_text(),
                    ")" | "]" | "}" | "true" | "false" | "draw" | "stuck" | "wins" | "loses"
                ))
    }

    /// Returns whether the statement continues on the next line.
    pub(super) fn is_unfinished(&self) -> bool {
        self.list_open_brackets().len() > 1 || self.tokens.len() > 1 && !self.ends_in_value()
    }

    /// Returns the outermost first. The first entry represents the statement, with its keyword as the bracket.
    pub(super) fn list_open_brackets(&self) -> Vec<OpenBracket> {
        let open_bracket =
            |token| OpenBracket { token_index: token, comma_count: 0, last_item_index: token + 1 };
        let mut open = vec![open_bracket(0)];
        for index in 1..self.tokens.len() {
            let innermost = open.len() - 1;
            match self.get_text(index) {
                "(" | "[" | "{" => open.push(open_bracket(index)),
                ")" | "]" | "}" => open.truncate(innermost.max(1)),
                "," => {
                    open[innermost].comma_count += 1;
                    open[innermost].last_item_index = index + 1;
                }
                _ => {}
            }
        }
        open
    }

    /// Returns the token ranges that bind local names: parameters, and the patterns after `for` and `let`.
    pub(super) fn list_binding_patterns(&self) -> Vec<Range<usize>> {
        let mut in_parameters =
            matches!(self.get_text(0), "def" | "move") && self.is_name(1) && self.get_text(2) == "(";
        let (mut patterns, mut depth) = (Vec::<Range<usize>>::new(), 0_usize);
        for index in 0..self.tokens.len() {
            let text = self.get_text(index);
            match text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => {
                    depth = depth.saturating_sub(1);
                    in_parameters &= depth > 0;
                }
                _ => {}
            }
            let starts_pattern =
                matches!(text, "for" | "let") || in_parameters && depth == 1 && matches!(text, "(" | ",");
            if starts_pattern && patterns.last().is_none_or(|last| last.end <= index) {
                let is_pattern_token = |token_index: &usize| {
                    self.is_name(*token_index) || matches!(self.get_text(*token_index), "(" | ")" | ",")
                };
                patterns.push(index + 1..index + 1 + (index + 1..).take_while(is_pattern_token).count());
            }
        }
        patterns
    }

    pub(super) fn list_local_names(self) -> impl Iterator<Item = &'a str> {
        self.list_binding_patterns()
            .into_iter()
            .flatten()
            .filter(move |token_index| self.is_name(*token_index))
            .map(move |token_index| self.get_text(token_index))
    }
}
