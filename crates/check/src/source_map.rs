//! Maps the parts of a model back to the text.

use gamespec_diagnostic::Span;
use gamespec_model::{Anchor, ExprOwner};

/// The source range of an [`Anchor`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The span to underline: the name, item or expression of the anchor, or else its statement.
    pub span: Span,
    /// The enclosing statement.
    pub statement: Span,
}

/// Maps the parts of a block's model to the text. Each vector has the indices of its [`Anchor`] variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceMap {
    pub header: Location,
    pub starts: Vec<Location>,
    pub fields: Vec<Location>,
    pub moves: Vec<Location>,
    pub ends: Vec<Location>,
    pub stuck: Option<Location>,
    pub nodes: Vec<Location>,
    pub strategies: Vec<Location>,
    /// Each solver statement, and its items.
    pub statements: Vec<(Location, Vec<Location>)>,
    pub rule_sites: Vec<Location>,
    pub strategy_sites: Vec<Vec<Location>>,
}

impl SourceMap {
    /// Returns the location of `anchor`, or else that of the header. For [`ExprOwner::Program`], use
    /// [`get_expr_span`](crate::CheckedQuestion::get_expr_span).
    pub fn locate(&self, anchor: Anchor) -> Location {
        let found = match anchor {
            Anchor::Header | Anchor::Expr(ExprOwner::Program, _) => None,
            Anchor::Start(index) => self.starts.get(index),
            Anchor::Field(index) => self.fields.get(index),
            Anchor::Move(index) => self.moves.get(index),
            Anchor::End(index) => self.ends.get(index),
            Anchor::Stuck => self.stuck.as_ref(),
            Anchor::Node(index) => self.nodes.get(index),
            Anchor::Strategy(index) => self.strategies.get(index),
            Anchor::Statement(index) => self.statements.get(index).map(|(statement, _)| statement),
            Anchor::Item(index, item) => {
                self.statements.get(index).map(|(statement, items)| items.get(item).unwrap_or(statement))
            }
            Anchor::Expr(ExprOwner::Rules, site) => self.rule_sites.get(site.0 as usize),
            Anchor::Expr(ExprOwner::Strategy(index), site) => {
                self.strategy_sites.get(index).and_then(|sites| sites.get(site.0 as usize))
            }
        };
        found.copied().unwrap_or(self.header)
    }
}
