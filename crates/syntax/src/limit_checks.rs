//! Enforces the limits of the parser.

use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};

use crate::error::{ParseResult, make_syntax_error};
use crate::lexer::for_each_token;
use crate::limits::{
    MAX_BLOCKS, MAX_BRACKET_DEPTH, MAX_DEPTH, MAX_ERRORS, MAX_FILE_BYTES, MAX_FILE_TOKENS, MAX_NAME_LENGTH,
    MAX_STATEMENT_TOKENS, MAX_STATEMENTS,
};
use crate::token_slice::TokenSlice;
use crate::tree::File;

pub(crate) fn check_file(text: &str) -> ParseResult<()> {
    if text.len() > MAX_FILE_BYTES {
        let message = message!("file-too-large", megabytes = MAX_FILE_BYTES >> 20);
        return Err(make_too_large_error(Span::default(), message).into());
    }
    // No token is empty, so only a long text needs counting.
    let mut token_count = 0;
    if text.len() > MAX_FILE_TOKENS {
        for_each_token(text, |_| token_count += 1);
    }
    if token_count > MAX_FILE_TOKENS {
        let message = message!("file-too-many-tokens", limit = MAX_FILE_TOKENS);
        return Err(make_too_large_error(Span::default(), message).into());
    }
    if text.contains('\0') {
        let error = make_syntax_error(Span::default(), message!("not-text-file"));
        return Err(error.with_help(message!("not-text-file-help")).into());
    }
    Ok(())
}

pub(crate) fn check_statement(tokens: TokenSlice) -> ParseResult<()> {
    if let Some(index) = tokens.list_bracket_depths().position(|depth| depth > MAX_BRACKET_DEPTH) {
        let message = message!("too-many-brackets", limit = MAX_BRACKET_DEPTH);
        let error = make_too_large_error(tokens.get_token_span(index - 1), message);
        return Err(error.with_help(message!("too-many-brackets-help")).into());
    }
    let is_too_long = |index: &usize| {
        tokens.is_name(*index)
            && tokens.get_text(*index).len() > MAX_NAME_LENGTH
            && tokens.get_text(*index).chars().count() > MAX_NAME_LENGTH
    };
    if let Some(index) = (0..tokens.len()).find(is_too_long) {
        let message = message!("name-too-long", limit = MAX_NAME_LENGTH);
        return Err(make_too_large_error(tokens.get_token_span(index), message).into());
    }
    if tokens.len() > MAX_STATEMENT_TOKENS {
        let message = message!("statement-too-many-tokens", limit = MAX_STATEMENT_TOKENS);
        return Err(make_too_large_error(tokens.get_token_span(0), message).into());
    }
    Ok(())
}

/// Fails at `span` if `statement_count`, or the number of blocks or errors in `file`, has reached its limit.
pub(crate) fn check_progress(statement_count: usize, file: &File, span: Span) -> ParseResult<()> {
    let message = if statement_count >= MAX_STATEMENTS {
        message!("stopped-after-statements", limit = MAX_STATEMENTS)
    } else if file.blocks.len() > MAX_BLOCKS {
        message!("stopped-after-blocks", limit = MAX_BLOCKS)
    } else if file.diagnostics.len() >= MAX_ERRORS {
        message!("stopped-after-errors", limit = MAX_ERRORS)
    } else {
        return Ok(());
    };
    Err(make_too_large_error(span, message).into())
}

pub(crate) fn make_too_deep_error(span: Span) -> Diagnostic {
    make_too_large_error(span, message!("expression-too-deep", limit = MAX_DEPTH))
        .with_help(message!("expression-too-deep-help"))
}

fn make_too_large_error(span: Span, message: Message) -> Diagnostic {
    Diagnostic::new(Code::TooLarge, span, message)
}
