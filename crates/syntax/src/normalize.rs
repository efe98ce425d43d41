//! The normalized form of a statement, which is the input of the pest grammar.

use std::ops::Range;

use gamespec_grammar::{Grammar, Rule};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use crate::lexer::{Lexeme, TokenKind};

pub(crate) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Tokens, each followed by a space.
pub(crate) struct NormalizedInput {
    text: String,
    /// For each byte of the text and for its end, the token that it belongs to.
    token_indices: Vec<u32>,
}

/// The reason that a statement does not match the grammar.
pub(crate) enum GrammarError {
    Unexpected { token: usize, expected: Vec<Rule> },
    StackOverflow,
}

impl NormalizedInput {
    pub(crate) fn new<'a>(tokens: impl Iterator<Item = &'a str>) -> Self {
        let (mut text, mut token_indices) = (String::with_capacity(64), Vec::with_capacity(64));
        let mut count = 0;
        for token in tokens {
            text.push_str(token);
            text.push(' ');
            token_indices.resize(text.len(), count);
            count += 1;
        }
        token_indices.push(count);
        Self { text, token_indices }
    }

    pub(crate) fn parse(&self, rule: Rule) -> Result<Pair<'_>, GrammarError> {
        match Grammar::parse(rule, &self.text) {
            Ok(mut pairs) => Ok(pairs.next().expect("a rule that matches gives a pair")),
            Err(error) => match (error.variant, error.location) {
                (ErrorVariant::ParsingError { positives, .. }, InputLocation::Pos(offset)) => {
                    Err(GrammarError::Unexpected {
                        token: self.token_indices[offset] as usize,
                        expected: positives,
                    })
                }
                _ => Err(GrammarError::StackOverflow),
            },
        }
    }

    pub(crate) fn get_token_range(&self, pair: &Pair) -> Range<usize> {
        let span = pair.as_span();
        self.token_indices[span.start()] as usize..self.token_indices[span.end()] as usize
    }
}

pub(crate) fn normalize_lexeme<'a>(lexeme: &Lexeme<'a>) -> &'a str {
    match lexeme.kind {
        TokenKind::String if lexeme.get_string_value().is_some() => "\"\"",
        TokenKind::String | TokenKind::Unknown => "?",
        _ => lexeme.text,
    }
}
