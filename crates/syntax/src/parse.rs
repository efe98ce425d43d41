//! From text to a tree, one statement at a time.

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_grammar::Rule;

use crate::error::{ParseResult, make_syntax_error};
use crate::keywords::{InferredKeyword, KeywordKind, SolverKeywords};
use crate::lexer::{Lexeme, TokenKind, scan_lexemes, to_offset};
use crate::lower::parse_with_rule;
use crate::statement_splitter::{Chunk, SplitMode, classify_token, split_statements};
use crate::token_slice::TokenSlice;
use crate::tree::{Block, Broken, Expr, File, Header, Name, Statement, StatementKind};
use crate::{limit_checks, partial_declarations, recovery};

/// The statements whose expressions may refer to moves.
const QUERY_KEYWORDS: &[&str] = &["ask", "assert", "def", "strategy"];

/// The number of broken statements that are compared with the moves of their block, which takes linear time.
const MAX_MOVE_LOOKUPS: usize = 20;

/// Parses a file. Any text gives a tree: a statement that fails to parse is [`Broken`] and has one error.
pub fn parse(text: &str, keywords: &SolverKeywords) -> File {
    parse_polling(text, keywords, &|| {})
}

/// Like [`parse`], but calls `poll` before each statement. `poll` may unwind to cancel the parse.
pub fn parse_polling(text: &str, keywords: &SolverKeywords, poll: &dyn Fn()) -> File {
    let mut file = File::default();
    if let Err(error) = check_text(text) {
        file.push_unparsed_rest(Span::default(), *error);
        return file;
    }
    let lexemes = scan_code_lexemes(text);
    let mut statement_count = 0;
    let mut possible_move_uses = Vec::new();
    for chunk in split_statements(TokenSlice { source: text, lexemes: &lexemes }, keywords, SplitMode::Strict)
    {
        poll();
        for (tokens, result) in parse_or_split_chunk(&chunk, keywords) {
            if let Err(error) = limit_checks::check_progress(statement_count, &file, tokens.get_token_span(0))
            {
                file.push_unparsed_rest(Span::new(tokens.get_span().start(), to_offset(text.len())), *error);
                return file;
            }
            statement_count += 1;
            let entry = result.unwrap_or_else(|failure| {
                if failure.error.code == Code::Syntax && QUERY_KEYWORDS.contains(&tokens.get_text(0)) {
                    possible_move_uses.push((file.diagnostics.len(), tokens.get_span()));
                }
                file.diagnostics.push(*failure.error);
                make_broken_entry(tokens, failure.keyword, keywords)
            });
            file.push_entry(entry);
        }
    }
    // A move may be declared after its use, so this needs the whole tree.
    for (error_index, statement) in possible_move_uses.into_iter().take(MAX_MOVE_LOOKUPS) {
        let block_index = file.blocks.partition_point(|block| block.span.start() <= statement.start()) - 1;
        if let Some(error) = recovery::diagnose_effect_as_move(text, &file.blocks[block_index], statement) {
            file.diagnostics[error_index] = error;
        }
    }
    file
}

/// Rejects a file that is too large, is binary, or has a hidden line break in a comment.
pub(crate) fn check_text(text: &str) -> ParseResult<()> {
    limit_checks::check_file(text)?;
    recovery::diagnose_hidden_line_break(text).map_or(Ok(()), |error| Err(error.into()))
}

/// Parses a standalone expression, such as a command-line argument. `7, 10` is a tuple.
pub fn parse_expr(text: &str) -> Result<Expr, Diagnostic> {
    limit_checks::check_file(text).map_err(|error| *error)?;
    let lexemes = scan_code_lexemes(text);
    if lexemes.is_empty() {
        return Err(make_syntax_error(Span::default(), message!("empty-expression")));
    }
    let tokens = TokenSlice { source: text, lexemes: &lexemes };
    parse_with_rule(Rule::standalone_expr, tokens, |builder, pair| builder.lower_standalone_expr(pair))
        .map_err(|error| *error)
}

fn scan_code_lexemes(text: &str) -> Vec<Lexeme<'_>> {
    scan_lexemes(text).filter(|lexeme| lexeme.kind != TokenKind::Comment).collect()
}

enum Entry {
    Header(Header),
    Statement(Statement),
}

struct StatementError {
    error: Box<Diagnostic>,
    keyword: Option<InferredKeyword>,
}

/// Parses `chunk`. If that fails and it splits in recovery mode, parses each of its parts instead.
fn parse_or_split_chunk<'a>(
    chunk: &Chunk<'a>,
    keywords: &SolverKeywords,
) -> impl Iterator<Item = (TokenSlice<'a>, Result<Entry, StatementError>)> {
    let result = parse_chunk(chunk, keywords);
    let tokens = chunk.tokens;
    let parts = move || split_statements(tokens, keywords, SplitMode::Recovering);
    let (kept, split) = match result {
        Err(_) if parts().nth(1).is_some() => (None, Some(parts())),
        _ => (Some((tokens, result)), None),
    };
    kept.into_iter()
        .chain(split.into_iter().flatten().map(|part| (part.tokens, parse_chunk(&part, keywords))))
}

fn parse_chunk(chunk: &Chunk, keywords: &SolverKeywords) -> Result<Entry, StatementError> {
    let tokens = chunk.tokens;
    let Some(kind) = classify_token(tokens, 0, keywords) else {
        let (error, keyword) = recovery::diagnose_missing_keyword(tokens, keywords);
        return Err(StatementError { error: error.into(), keyword });
    };
    let statement = |kind| Entry::Statement(make_statement(tokens, kind));
    let entry = match kind {
        KeywordKind::Header => parse_with_rule(Rule::header, tokens, |_, _| {
            Ok(Entry::Header(make_header(tokens, tokens.get_name(0), false)))
        }),
        KeywordKind::BuiltIn => {
            parse_with_rule(Rule::statement, tokens, |builder, pair| builder.lower_statement(pair))
                .map(statement)
        }
        KeywordKind::Generic => {
            parse_with_rule(Rule::generic, tokens, |builder, pair| builder.lower_generic(pair)).map(statement)
        }
    };
    let error = match (entry, chunk.unexpected_continuation) {
        (Ok(entry), None) => return Ok(entry),
        (Ok(_), Some(index)) => recovery::make_unexpected_continuation_error(tokens, index).into(),
        (Err(error), _) => error,
    };
    Err(StatementError {
        error,
        keyword: Some(InferredKeyword { keyword: tokens.get_text(0).to_owned(), rest_index: 1 }),
    })
}

fn make_broken_entry(
    tokens: TokenSlice,
    inferred: Option<InferredKeyword>,
    keywords: &SolverKeywords,
) -> Entry {
    let is_broken = match inferred {
        Some(inferred) if keywords.classify_keyword(&inferred.keyword) == Some(KeywordKind::Header) => {
            return Entry::Header(make_header(
                tokens,
                Name { text: inferred.keyword, span: tokens.get_token_span(0) },
                true,
            ));
        }
        Some(inferred) => partial_declarations::extract_declarations(tokens, inferred),
        None => Broken::default(),
    };
    Entry::Statement(make_statement(tokens, StatementKind::Broken(is_broken)))
}

fn make_header(tokens: TokenSlice, kind: Name, is_broken: bool) -> Header {
    let name = (1..tokens.len()).find(|index| tokens.is_name(*index)).map(|index| tokens.get_name(index));
    Header { kind, name, is_broken, span: tokens.get_span() }
}

fn make_statement(tokens: TokenSlice, kind: StatementKind) -> Statement {
    Statement { kind, keyword_span: tokens.get_token_span(0), span: tokens.get_span() }
}

impl File {
    fn push_entry(&mut self, entry: Entry) {
        match (entry, self.blocks.last_mut()) {
            (Entry::Header(header), _) => {
                self.blocks.push(Block { span: header.span, header: Some(header), statements: Vec::new() });
            }
            (Entry::Statement(statement), Some(block)) => {
                block.span = block.span.cover(statement.span);
                block.statements.push(statement);
            }
            (Entry::Statement(statement), None) => {
                self.blocks.push(Block { span: statement.span, header: None, statements: vec![statement] });
            }
        }
    }

    /// Adds the unparsed text at `span` as one broken statement, so that its block gets no model.
    fn push_unparsed_rest(&mut self, span: Span, error: Diagnostic) {
        let kind = StatementKind::Broken(Broken::default());
        self.push_entry(Entry::Statement(Statement { kind, keyword_span: error.span, span }));
        self.diagnostics.push(error);
    }
}
