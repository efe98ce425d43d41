//! The state of a failed parse, and the validation of fixes by parsing again.

use std::ops::Range;

use gamespec_diagnostic::{Diagnostic, Message};
use gamespec_grammar::Rule;

use super::fixes::{add_insertion_fix, make_replacement_error};
use crate::error::make_syntax_error;
use crate::normalize::{GrammarError, NormalizedInput, normalize_lexeme};
use crate::token_slice::TokenSlice;

/// A fix is validated by parsing the statement again, which is done only up to this many tokens.
pub(super) const MAX_REPARSE_TOKENS: usize = 400;

/// A fix is accepted if the parser then advances this many tokens further, even if another error follows.
const MIN_PROGRESS_TOKENS: usize = 4;

/// A failed parse. `index` is the unexpected token, or the token count if the statement ends too early.
pub(super) struct ParseFailure<'a> {
    pub(super) rule: Rule,
    pub(super) tokens: TokenSlice<'a>,
    pub(super) index: usize,
    pub(super) expected: &'a [Rule],
}

impl<'a> ParseFailure<'a> {
    /// Returns the statement keyword, or an empty string for a standalone expression.
    pub(super) fn get_keyword(&self) -> &'a str {
        if self.rule == Rule::standalone_expr { "" } else { self.tokens.get_text(0) }
    }

    pub(super) fn get_token(&self) -> &'a str {
        self.tokens.get_text(self.index)
    }

    pub(super) fn get_previous_token(&self) -> &'a str {
        self.tokens.get_text_before(self.index)
    }

    pub(super) fn get_token_range(&self) -> Range<usize> {
        self.index..self.index + 1
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.index >= self.tokens.len()
    }

    pub(super) fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub(super) fn expects_value(&self) -> bool {
        use Rule::*;
        [exprs, expr, chain, prefix, argument, item].into_iter().any(|rule| self.expects(rule))
    }

    pub(super) fn make_error(&self, message: Message) -> Diagnostic {
        make_syntax_error(self.tokens.get_token_span(self.index), message)
    }

    /// Returns whether the statement parses with `token_range` replaced by `replacement`, a space-separated
    /// token list.
    pub(super) fn parses_after_replacement(&self, token_range: Range<usize>, replacement: &str) -> bool {
        let lexemes = self.tokens.lexemes;
        if lexemes.len() > MAX_REPARSE_TOKENS || token_range.end > lexemes.len() {
            return false;
        }
        let inserted = replacement.split_whitespace();
        let min_index = self.index.max(token_range.end) + inserted.clone().count() + MIN_PROGRESS_TOKENS
            - token_range.len();
        let (before, after) = (&lexemes[..token_range.start], &lexemes[token_range.end..]);
        let input = NormalizedInput::new(
            before.iter().map(normalize_lexeme).chain(inserted).chain(after.iter().map(normalize_lexeme)),
        );
        match input.parse(self.rule) {
            Ok(_) => true,
            Err(GrammarError::Unexpected { token, .. }) => token >= min_index,
            Err(GrammarError::StackOverflow) => false,
        }
    }

    /// Returns an error with a fix, if replacing `token_range` by `text` makes the statement parse.
    pub(super) fn try_replacement(
        &self,
        token_range: Range<usize>,
        text: &str,
        message: Message,
    ) -> Option<Diagnostic> {
        self.parses_after_replacement(token_range.clone(), text)
            .then(|| make_replacement_error(self.tokens, token_range, text, message))
    }

    /// Returns an error with a fix, if inserting `text` before the token at `index` makes the statement
    /// parse.
    pub(super) fn try_insertion(&self, index: usize, text: &str, message: Message) -> Option<Diagnostic> {
        (index > 0 && self.parses_after_replacement(index..index, text)).then(|| {
            let is_at_line_end = self.tokens.get_indent(index).is_some();
            add_insertion_fix(
                make_syntax_error(self.tokens.get_token_span(index - usize::from(is_at_line_end)), message),
                self.tokens,
                index,
                text,
            )
        })
    }
}
