//! Strings and f-strings.

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_grammar::Rule;

use super::{TreeBuilder, parse_with_rule};
use crate::error::{ParseResult, make_syntax_error};
use crate::lexer::{Lexeme, Segment};
use crate::limits::MAX_PLACEHOLDERS;
use crate::normalize::Pair;
use crate::token_slice::TokenSlice;
use crate::tree::{Expr, Text, TextPart};

impl TreeBuilder<'_> {
    pub(super) fn lower_text(&self, pair: &Pair) -> ParseResult<Text> {
        let (lexeme, source) = (self.tokens.lexemes[self.get_token_range(pair).start], self.tokens.source);
        if !lexeme.is_f_string() {
            return Ok(Text::from_literal(lexeme.get_string_value().unwrap_or_default(), lexeme.span));
        }
        let (mut parts, mut placeholder_count) = (Vec::new(), 0);
        for segment in lexeme.split_f_string() {
            match segment {
                Segment::Literal(text) => match parts.last_mut() {
                    Some(TextPart::Literal(previous)) => previous.push_str(text),
                    _ => parts.push(TextPart::Literal(text.to_owned())),
                },
                Segment::Placeholder(span) if placeholder_count == MAX_PLACEHOLDERS => {
                    let message = message!("too-many-placeholders", limit = MAX_PLACEHOLDERS);
                    return Err(Diagnostic::new(Code::TooLarge, span, message).into());
                }
                Segment::Placeholder(span) => {
                    placeholder_count += 1;
                    let lexemes: Vec<_> = lexeme.scan_placeholder(span).collect();
                    parts.push(TextPart::Placeholder(lower_placeholder(source, &lexemes, span)?));
                }
                Segment::UnmatchedBrace(span) => return Err(make_brace_error(&source[span], span).into()),
            }
        }
        Ok(Text { parts, span: lexeme.span })
    }
}

/// Parses `lexemes`, the tokens between the braces of the placeholder at `span`.
fn lower_placeholder(source: &str, lexemes: &[Lexeme], span: Span) -> ParseResult<Expr> {
    if lexemes.is_empty() {
        let error = make_syntax_error(span, message!("empty-placeholder"));
        return Err(error.with_help(message!("literal-brace-help")).into());
    }
    let tokens = TokenSlice { source, lexemes };
    let begins_specifier = |index: &usize| match tokens.get_text(*index) {
        ":" | ":=" => true,
        "!" => matches!(tokens.get_text(index + 1), "r" | "s" | "a"),
        "=" => index + 1 == tokens.len(),
        _ => false,
    };
    if let Some(index) = tokens.list_top_level_indices().skip(1).find(begins_specifier) {
        let specifier = tokens.get_range_span(index..tokens.len());
        let error = make_syntax_error(specifier, message!("format-specifier"))
            .with_help(message!("format-specifier-help"))
            .with_fix(message!("fix-remove-specifier"), specifier, "");
        return Err(error.into());
    }
    parse_with_rule(Rule::standalone_expr, tokens, |builder, pair| builder.lower_standalone_expr(pair))
}

fn make_brace_error(brace: &str, span: Span) -> Diagnostic {
    let escaped = brace.repeat(2);
    make_syntax_error(span, message!("unmatched-brace-in-string", brace))
        .with_help(message!("literal-brace-help"))
        .with_fix(message!("fix-write", text = escaped), span, escaped)
}
