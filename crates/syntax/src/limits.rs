//! The limits of the parser. Past one of them, the error is `too-large`.

/// The maximum size of a file.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// The rest of a file with more statements is one broken statement.
pub const MAX_STATEMENTS: usize = 500_000;

/// The rest of a file with more blocks is one broken statement.
pub const MAX_BLOCKS: usize = 20_000;

/// The maximum number of tokens in a file, including comments. Each takes a few hundred bytes until it is
/// checked.
pub const MAX_FILE_TOKENS: usize = 4_000_000;

/// The maximum number of characters in a name, which an answer may repeat millions of times.
pub const MAX_NAME_LENGTH: usize = 200;

/// The rest of a file with more broken statements is one broken statement.
pub const MAX_ERRORS: usize = 1_000;

/// The maximum number of tokens in a statement: enough for a list of nearly 500,000 numbers.
pub const MAX_STATEMENT_TOKENS: usize = 1_000_000;

/// The maximum nesting depth of brackets.
pub const MAX_BRACKET_DEPTH: usize = 100;

/// No expression is deeper than this, so passes over the tree may recurse. Each operator of a chain, each
/// index and each clause counts as a level. A move has at most this many parameters.
pub const MAX_DEPTH: usize = 200;

/// The maximum number of placeholders in an f-string.
pub const MAX_PLACEHOLDERS: usize = 1_000;
