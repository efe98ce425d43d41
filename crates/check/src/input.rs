//! The inputs of the checker.

use gamespec_plugin::Description;
use gamespec_syntax::File;

/// `--set NAME=VALUE`: pairs of a constant's name and the text that replaces its expression, in every
/// block that declares it. The last pair for a name counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overrides(pub Vec<(String, String)>);

/// A parsed file and the other inputs of the checker.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub text: &'a str,
    /// Parsed from `text` with the [keywords](crate::collect_keywords) of `descriptions`.
    pub tree: &'a File,
    pub descriptions: &'a [Description],
    pub overrides: &'a Overrides,
    /// Called periodically. It may unwind to cancel the check.
    pub poll: &'a dyn Fn(),
}
