//! Syntax tree, error recovery and formatter for gamespec.
//!
//! `lexer` produces tokens, `statement_splitter` groups them into statements, the pest grammar parses each
//! statement separately, and `lower` builds its tree. For a statement that fails to parse, `recovery` builds
//! the error and its fixes, and `partial_declarations` extracts the names that it declares.

mod error;
mod format;
mod keywords;
mod lexer;
mod limit_checks;
mod limits;
mod lower;
mod normalize;
mod parse;
mod partial_declarations;
mod recovery;
mod spacing;
mod statement_splitter;
mod token_slice;
mod tree;

pub use format::format;
pub use keywords::{RESERVED_WORDS, STATEMENT_KEYWORDS, SolverKeywords};
pub use lexer::{Token, TokenKind, tokenize};
pub use limits::{
    MAX_BLOCKS, MAX_BRACKET_DEPTH, MAX_DEPTH, MAX_ERRORS, MAX_FILE_BYTES, MAX_FILE_TOKENS, MAX_NAME_LENGTH,
    MAX_PLACEHOLDERS, MAX_STATEMENT_TOKENS, MAX_STATEMENTS,
};
pub use parse::{parse, parse_expr, parse_polling};
pub use tree::*;

gamespec_diagnostic::catalog!("messages");
