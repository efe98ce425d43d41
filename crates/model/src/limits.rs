//! Limits on one file. Exceeding one is a `too-large` error.

/// Cells in one position, over all its fields.
pub const MAX_STATE_CELLS: usize = 4096;
/// Players of one game.
pub const MAX_PLAYERS: usize = 8;
/// Depth of an expression with its `def` calls expanded. Bounds the stack of recursive passes.
pub const MAX_EXPANDED_DEPTH: usize = 500;
/// Values in a tuple, including nested tuples. Bounds the time to traverse a type.
pub const MAX_TUPLE_ITEMS: usize = 5000;
/// Nesting depth of lists and tuples in one value. Bounds the stack to traverse it.
pub const MAX_TYPE_DEPTH: usize = 32;
/// Live list items of one evaluation.
pub const MAX_LIST_ITEMS: usize = 10_000_000;
/// Evaluation steps of a constant or a `start` line.
pub const MAX_CONSTANT_STEPS: u64 = 30_000_000;
/// Evaluation steps of all the constants and `start` lines of a file.
pub const MAX_FILE_STEPS: u64 = 3 * MAX_CONSTANT_STEPS;
/// Evaluation steps of a question. Iterating over `positions()` adds `STEPS_PER_LISTED_POSITION` for each position,
/// and four steps for each unit of its size.
pub const MAX_QUESTION_STEPS: u64 = 150_000_000;
pub const STEPS_PER_LISTED_POSITION: u64 = 200;
/// Questions and blocks of a file that may turn out too large before the rest are left untried.
pub const MAX_OVERRUNS: usize = 4;
/// Evaluation steps to list the moves of one position.
pub const MAX_POSITION_STEPS: u64 = 60_000_000;
/// Characters in the value of an f-string with placeholders.
pub const MAX_TEXT_LENGTH: usize = 10_000;
/// Characters in the phrase of one move.
pub const MAX_PHRASE_LENGTH: usize = 200;
/// Evaluation steps of the phrase of one move.
pub const MAX_PHRASE_STEPS: u64 = 1_000_000;
/// Bits in the numerator or denominator of an exact fraction.
pub const MAX_FRACTION_BITS: u64 = 4096;
/// The position limit if neither the file nor the command line sets one.
pub const DEFAULT_MAX_POSITIONS: u64 = 20_000_000;
/// Stack size for any thread that checks, evaluates or compiles a file.
pub const STACK_BYTES: usize = 32 << 20;
