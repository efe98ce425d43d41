use gamespec_plugin::Budget;

/// The options that apply to every document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Leave its `cap` as `None`: [`Stage::Quick`](crate::Stage::Quick) sets it.
    pub budget: Budget,
    /// `--set`: the names of constants, each with the text of its new value.
    pub overrides: Vec<(String, String)>,
    /// `--game`: only this block is solved and reported on.
    pub game: Option<String>,
    /// `--from`: the text of a position that replaces the starts of
    /// [`BlockSelector::Default`](crate::BlockSelector::Default).
    pub from: Option<String>,
    /// Whether [`Report::starts`](gamespec_plugin::Report::starts) is filled, which is slow for many
    /// starts.
    pub lists_starts: bool,
}

impl Settings {
    pub fn new(budget: Budget) -> Self {
        Self { budget, overrides: Vec::new(), game: None, from: None, lists_starts: false }
    }
}
