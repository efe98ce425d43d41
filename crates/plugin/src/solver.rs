use std::sync::Arc;

use gamespec_diagnostic::{Catalog, Message};
use gamespec_model::{Anchor, Block, Fault, Host, Label, Position, Stop, Value};

use crate::{Context, Description, Finding, NamedReport, Note, Problem, Report, Shape, Total, View};

/// All the solvers of a program, in the order in which they are tried.
pub type Solvers = Arc<[Box<dyn Solver>]>;

pub trait Solver: Send + Sync {
    fn description(&self) -> &Description;

    /// The catalog that localizes the description: a `doc` or `summary` that is an id in it stands for that entry.
    fn get_catalog(&self) -> Option<&'static Catalog> {
        None
    }

    /// Checks that the solver can report on `block`, which is of its kind. The first solver that fits reports.
    fn fits(&self, block: &Block) -> Result<(), Fault>;

    /// Must be cheap: each report, question and hover opens its own session. It may be opened on a block that
    /// the solver does not fit, since a question there may be about another block.
    fn open<'a>(&'a self, context: Context<'a>) -> Box<dyn Session + 'a>;

    /// Returns the aggregate result of a file's blocks of this kind, if there is one. Must be cheap.
    fn total(&self, _blocks: &[NamedReport<'_>]) -> Option<Total> {
        None
    }
}

/// Returns the totals of `solvers` over `blocks`, each of which is paired with its kind.
pub fn compute_totals<'a>(
    solvers: &[Box<dyn Solver>],
    blocks: impl Iterator<Item = (&'a str, NamedReport<'a>)> + Clone,
) -> Vec<Total> {
    let compute_total = |solver: &dyn Solver| {
        let matching = blocks.clone().filter(|(kind, _)| *kind == solver.description().kind.word);
        solver.total(&matching.map(|(_, report)| report).collect::<Vec<_>>())
    };
    solvers.iter().filter_map(|solver| compute_total(&**solver)).collect()
}

/// Returns the message for `doc`, which is a `doc` or `summary` in the description of one of `solvers`.
pub fn localize_doc(solvers: &[Box<dyn Solver>], doc: &'static str) -> Message {
    let mut catalogs = solvers.iter().filter_map(|solver| solver.get_catalog()).chain([&crate::CATALOG]);
    catalogs.find_map(|catalog| catalog.find_message(doc)).unwrap_or_else(|| doc.into())
}

/// The item under the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HoverTarget {
    Part(Anchor),
    /// A position or a sum.
    Position(Value),
}

/// One solver's state for one request on one block. Its answers must not depend on what the job cache holds.
///
/// `host` calls all solvers, this one included, so no borrow may be held while using it.
pub trait Session {
    fn report(&self, host: &dyn Host) -> Report;

    /// Calls one of the functions in the description. On [`Fault::unsupported`] the next solver is tried.
    fn call(&self, function: &'static str, arguments: &[Value], host: &dyn Host) -> Result<Value, Stop>;

    /// Resolves a [`Value::LabelOf`] that `call` returned; see [`Host::resolve_label`].
    fn resolve_label(&self, _position: &Position, _against: Option<Label>) -> Option<Result<Value, Stop>> {
        None
    }

    /// Returns clauses, without full stops, that explain the Boolean that `function` returns for `arguments`.
    fn evidence(&self, _function: &'static str, _arguments: &[Value], _host: &dyn Host) -> Vec<Message> {
        Vec::new()
    }

    /// Returns what to show next to the value of a question, such as a position's label, and whether that includes an
    /// unknown result.
    fn annotate_answer(&self, _answer: &Value) -> Option<(Note, bool)> {
        None
    }

    /// Checks a position literal in a question. The caller sets the location of the finding.
    fn check_position_literal(&self, _literal: &Position) -> Option<Finding> {
        None
    }

    /// Returns a hover. Those of all solvers of the block's kind are shown together.
    fn describe(&self, _target: &HoverTarget, _host: &dyn Host) -> Vec<Shape> {
        Vec::new()
    }

    /// `None` if the solver has no such view. On [`Fault::unsupported`] the next solver is tried too.
    fn view(&self, _view: &View, _host: &dyn Host) -> Option<Result<Vec<Shape>, Fault>> {
        None
    }

    /// Like [`view`](Self::view), for a solver whose [`View::Explain`] answers the questions of `problem`.
    fn view_problem(
        &self,
        view: &View,
        _problem: &Problem,
        host: &dyn Host,
    ) -> Option<Result<Vec<Shape>, Fault>> {
        self.view(view, host)
    }
}
