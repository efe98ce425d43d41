//! The keywords that begin a statement, and the reserved words.

/// The built-in statement keywords, except the header keyword `game`, and `text`, which is a keyword only before a
/// string.
pub const STATEMENT_KEYWORDS: &[&str] = &[
    "const", "def", "ask", "assert", "players", "state", "start", "move", "end", "limit", "position",
    "strategy",
];

/// The keywords that cannot be used as names.
pub const RESERVED_WORDS: &[&str] = &[
    "and", "or", "not", "if", "else", "for", "in", "when", "then", "let", "true", "false", "wins", "loses",
    "draw", "stuck",
];

/// The keywords that solvers add to the language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SolverKeywords {
    /// Header keywords other than `game`.
    pub block_kinds: Vec<String>,
    /// Keywords that begin a [`Generic`](crate::Generic) statement, in a block of any kind.
    pub statement_keywords: Vec<String>,
}

/// The construct that a keyword begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeywordKind {
    Header,
    BuiltIn,
    Generic,
}

impl SolverKeywords {
    pub(crate) fn list_keywords(&self) -> impl Iterator<Item = (&str, KeywordKind)> {
        let built_in = STATEMENT_KEYWORDS.iter().map(|keyword| (*keyword, KeywordKind::BuiltIn));
        let kinds = self.block_kinds.iter().map(|keyword| (keyword.as_str(), KeywordKind::Header));
        let generic = self.statement_keywords.iter().map(|keyword| (keyword.as_str(), KeywordKind::Generic));
        built_in.chain([("game", KeywordKind::Header)]).chain(kinds).chain(generic)
    }

    pub(crate) fn classify_keyword(&self, keyword: &str) -> Option<KeywordKind> {
        self.list_keywords().find(|(candidate, _)| *candidate == keyword).map(|(_, kind)| kind)
    }
}

/// The keyword of a broken statement, and the index of the first token after it.
pub(crate) struct InferredKeyword {
    pub(crate) keyword: String,
    pub(crate) rest_index: usize,
}
