use gamespec_model::Value;

use crate::{Report, Shape};

/// The aggregate result of a file's blocks of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    /// The keyword in those blocks' headers.
    pub kind: &'static str,
    /// Named results for programs to read.
    pub facts: Vec<(&'static str, Value)>,
    /// Printed by `solve` after the last block.
    pub summary: Vec<Shape>,
}

/// A block's name and its report, which is `None` if the block has errors.
pub type NamedReport<'a> = (&'a str, Option<&'a Report>);
