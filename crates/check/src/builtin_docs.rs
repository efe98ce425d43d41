//! Documentation of the built-in functions, names, statements and keywords, for completion, hovers and the
//! reference page.

use gamespec_diagnostic::{Message, message};

#[derive(Clone, Copy, Debug)]
pub struct BuiltinDoc {
    pub name: &'static str,
    /// Whether it is available only in `game` blocks.
    pub is_game_only: bool,
    signature: Signature,
    description: fn() -> Message,
    example: fn() -> Message,
}

#[derive(Clone, Copy, Debug)]
enum Signature {
    Function { parameters: fn() -> Vec<Message>, is_variadic: bool },
    Syntax(fn() -> Message),
}

impl BuiltinDoc {
    /// Returns its syntax, such as `gcd(a, b, ...)` or `const NAME = VALUE`.
    pub fn get_signature(&self) -> Message {
        match self.signature {
            Signature::Function { .. } => {
                let parameters = Message::join(self.list_parameters(), ", ");
                Message::join([self.name.into(), "(".into(), parameters, ")".into()], "")
            }
            Signature::Syntax(syntax) => syntax(),
        }
    }

    /// Returns the parameters of a function, followed by `...` if it is variadic. Empty for other entries.
    pub fn list_parameters(&self) -> Vec<Message> {
        let Signature::Function { parameters, is_variadic } = self.signature else { return Vec::new() };
        parameters().into_iter().chain(is_variadic.then(|| "...".into())).collect()
    }

    pub fn is_variadic(&self) -> bool {
        matches!(self.signature, Signature::Function { is_variadic: true, .. })
    }

    pub fn get_description(&self) -> Message {
        (self.description)()
    }

    /// Returns one statement that uses it.
    pub fn get_example(&self) -> Message {
        (self.example)()
    }
}

/// Returns the entry for `name`. Functions and names take precedence over statements and keywords.
pub fn find_builtin_doc(name: &str) -> Option<&'static BuiltinDoc> {
    [FUNCTIONS, NAMES, STATEMENTS, KEYWORDS].into_iter().flatten().find(|doc| doc.name == name)
}

const VARIADIC: bool = true;
const FIXED: bool = false;
const GAMES: bool = true;
const ALL_BLOCKS: bool = false;

/// Builds the entry of a function. Each text is a `Message`, or a string that is the same in every locale.
macro_rules! function_doc {
    ($name:literal, [$($parameter:expr),+], $is_variadic:expr, $description:expr, $example:expr) => {
        BuiltinDoc {
            name: $name,
            is_game_only: false,
            signature: Signature::Function {
                parameters: || vec![$(Message::from($parameter)),+],
                is_variadic: $is_variadic,
            },
            description: || $description,
            example: || Message::from($example),
        }
    };
}

/// Builds the entry of a name, a statement or a keyword.
macro_rules! syntax_doc {
    ($is_game_only:expr, $name:literal, $signature:expr, $description:expr, $example:expr) => {
        BuiltinDoc {
            name: $name,
            is_game_only: $is_game_only,
            signature: Signature::Syntax(|| Message::from($signature)),
            description: || $description,
            example: || Message::from($example),
        }
    };
}

pub const FUNCTIONS: &[BuiltinDoc] = &[
    function_doc!("abs", ["x"], FIXED, message!("function-abs"), "assert abs(-3) == 3"),
    function_doc!("min", ["a", "b"], VARIADIC, message!("function-min"), "assert min(4, 2, 7) == 2"),
    function_doc!(
        "max",
        ["a", "b"],
        VARIADIC,
        message!("function-max"),
        "assert max(k % 5 for k in 1..9) == 4"
    ),
    function_doc!(
        "sum",
        [message!("parameter-list")],
        FIXED,
        message!("function-sum"),
        "assert sum(1..4) == 10"
    ),
    function_doc!(
        "any",
        [message!("parameter-conditions")],
        FIXED,
        message!("function-any"),
        "assert any(k * k == 49 for k in 1..10)"
    ),
    function_doc!(
        "all",
        [message!("parameter-conditions")],
        FIXED,
        message!("function-all"),
        "assert all(k * k >= k for k in 0..10)"
    ),
    function_doc!(
        "len",
        [message!("parameter-list")],
        FIXED,
        message!("function-len"),
        "assert len([5, 5, 8]) == 3"
    ),
    function_doc!(
        "count",
        [message!("parameter-list")],
        FIXED,
        message!("function-count"),
        "assert count(k % 2 == 0 for k in 1..5) == 2"
    ),
    function_doc!(
        "sorted",
        [message!("parameter-list")],
        FIXED,
        message!("function-sorted"),
        "assert sorted([3, 1, 2]) == [1, 2, 3]"
    ),
    function_doc!("xor", ["a", "b"], VARIADIC, message!("function-xor"), "assert xor(3, 5) == 6"),
    function_doc!("gcd", ["a", "b"], VARIADIC, message!("function-gcd"), "assert gcd(12, 18) == 6"),
    function_doc!("isqrt", ["n"], FIXED, message!("function-isqrt"), "assert isqrt(17) == 4"),
    function_doc!("floor", ["a / b"], FIXED, message!("function-floor"), "assert floor(7 / 2) == 3"),
    function_doc!("ceil", ["a / b"], FIXED, message!("function-ceil"), "assert ceil(7 / 2) == 4"),
    function_doc!("near", ["a", "b"], FIXED, message!("function-near"), "assert near([1, 2], [1, 2])"),
];

/// Names that need no declaration.
pub const NAMES: &[BuiltinDoc] = &[
    syntax_doc!(GAMES, "to_move", "to_move", message!("name-to-move"), "end when stuck: to_move loses"),
    syntax_doc!(
        GAMES,
        "last_mover",
        "last_mover",
        message!("name-last-mover"),
        "end when n >= 29: last_mover wins"
    ),
    syntax_doc!(GAMES, "start", "start", message!("name-start"), "ask label(start)"),
    syntax_doc!(GAMES, "W", "W, W1, W2, ...", message!("name-w"), "ask label(5) == W2"),
    syntax_doc!(GAMES, "L", "L, L0, L1, ...", message!("name-l"), "ask label(3) == L1"),
];

pub const STATEMENTS: &[BuiltinDoc] = &[
    syntax_doc!(
        ALL_BLOCKS,
        "game",
        message!("statement-game-signature"),
        message!("statement-game"),
        message!("statement-game-example")
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "const",
        message!("statement-const-signature"),
        message!("statement-const"),
        "const T = 77"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "def",
        message!("statement-def-signature"),
        message!("statement-def"),
        message!("statement-def-example")
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "text",
        message!("statement-text-signature"),
        message!("statement-text"),
        message!("statement-text-example")
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "ask",
        message!("statement-ask-signature"),
        message!("statement-ask"),
        "ask [k for k in 1..20 if k % 7 == 0]"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "assert",
        message!("statement-assert-signature"),
        message!("statement-assert"),
        "assert 2 ** 10 == 1024"
    ),
    syntax_doc!(
        GAMES,
        "players",
        message!("statement-players-signature"),
        message!("statement-players"),
        message!("statement-players-example")
    ),
    syntax_doc!(
        GAMES,
        "state",
        message!("statement-state-signature"),
        message!("statement-state"),
        "state m in 0..100"
    ),
    syntax_doc!(
        GAMES,
        "start",
        message!("statement-start-signature"),
        message!("statement-start"),
        "start s for s in 1..10"
    ),
    syntax_doc!(
        GAMES,
        "move",
        message!("statement-move-signature"),
        message!("statement-move"),
        message!("statement-move-example")
    ),
    syntax_doc!(
        GAMES,
        "end",
        message!("statement-end-signature"),
        message!("statement-end"),
        "end when n == 0: last_mover wins"
    ),
    syntax_doc!(
        GAMES,
        "limit",
        message!("statement-limit-signature"),
        message!("statement-limit"),
        "limit 100_000_000"
    ),
    syntax_doc!(
        GAMES,
        "position",
        message!("statement-position-signature"),
        message!("statement-position"),
        "position A -> B, C"
    ),
    syntax_doc!(
        GAMES,
        "strategy",
        message!("statement-strategy-signature"),
        message!("statement-strategy"),
        message!("statement-strategy-example")
    ),
];

/// The reserved words, and the two keywords that follow the name of a strategy.
pub const KEYWORDS: &[BuiltinDoc] = &[
    syntax_doc!(ALL_BLOCKS, "and", "a and b", message!("keyword-and"), "assert 1 < 2 and 2 < 3"),
    syntax_doc!(ALL_BLOCKS, "or", "a or b", message!("keyword-or"), "assert 1 > 2 or 2 < 3"),
    syntax_doc!(
        ALL_BLOCKS,
        "not",
        message!("keyword-not-signature"),
        message!("keyword-not"),
        "assert not 1 > 2"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "if",
        message!("keyword-if-signature"),
        message!("keyword-if"),
        "ask 1 if 2 < 3 else 0"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "else",
        message!("keyword-else-signature"),
        message!("keyword-else"),
        "ask 1 if 2 > 3 else 0"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "for",
        message!("keyword-for-signature"),
        message!("keyword-for"),
        "ask [k * k for k in 1..5]"
    ),
    syntax_doc!(
        ALL_BLOCKS,
        "in",
        message!("keyword-in-signature"),
        message!("keyword-in"),
        "assert 5 in 1..5"
    ),
    syntax_doc!(ALL_BLOCKS, "true", "true", message!("keyword-true"), "assert true"),
    syntax_doc!(ALL_BLOCKS, "false", "false", message!("keyword-false"), "assert not false"),
    syntax_doc!(
        GAMES,
        "when",
        message!("keyword-when-signature"),
        message!("keyword-when"),
        "move when n >= 2: n -= 2"
    ),
    syntax_doc!(
        GAMES,
        "then",
        message!("keyword-then-signature"),
        message!("keyword-then"),
        "move when n > 0: n -= 1 then n //= 2"
    ),
    syntax_doc!(
        GAMES,
        "let",
        message!("keyword-let-signature"),
        message!("keyword-let"),
        message!("keyword-let-example")
    ),
    syntax_doc!(
        GAMES,
        "wins",
        message!("keyword-wins-signature"),
        message!("keyword-wins"),
        "end when n == 0: last_mover wins"
    ),
    syntax_doc!(
        GAMES,
        "loses",
        message!("keyword-loses-signature"),
        message!("keyword-loses"),
        "end when n == 0: last_mover loses"
    ),
    syntax_doc!(GAMES, "draw", "draw", message!("keyword-draw"), "end when stuck: draw"),
    syntax_doc!(
        GAMES,
        "stuck",
        message!("keyword-stuck-signature"),
        message!("keyword-stuck"),
        "end when stuck: to_move wins"
    ),
    syntax_doc!(
        GAMES,
        "play",
        message!("keyword-play-signature"),
        message!("keyword-play"),
        message!("keyword-play-example")
    ),
    syntax_doc!(
        GAMES,
        "leave",
        message!("keyword-leave-signature"),
        message!("keyword-leave"),
        message!("keyword-leave-example")
    ),
];
