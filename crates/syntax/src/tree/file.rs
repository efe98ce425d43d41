//! Files and blocks.

use gamespec_diagnostic::{Diagnostic, Span};

use super::name::Name;
use super::statement::Statement;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    /// Empty for a file with no statement.
    pub blocks: Vec<Block>,
    /// One for each broken statement or header, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// `None` for the statements before the first header.
    pub header: Option<Header>,
    pub statements: Vec<Statement>,
    pub span: Span,
}

impl Block {
    /// Returns `game` or a solver's block kind.
    pub fn get_kind(&self) -> &str {
        self.header.as_ref().map_or("game", |header| &header.kind.text)
    }

    /// Returns the name: `main` if there is no header, and `None` if a broken header has no name.
    pub fn get_name(&self) -> Option<&str> {
        match &self.header {
            Some(header) => header.name.as_ref().map(|name| name.text.as_str()),
            None => Some("main"),
        }
    }

    pub fn has_broken_header(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.is_broken)
    }
}

/// `game stones`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// For a misspelled keyword, the inferred one.
    pub kind: Name,
    /// Present unless the header is broken.
    pub name: Option<Name>,
    pub is_broken: bool,
    pub span: Span,
}
