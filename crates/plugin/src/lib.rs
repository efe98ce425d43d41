//! The interface between gamespec and its solvers.
//!
//! A [`Solver`] describes what it adds to the language and opens a [`Session`] on a block. A [`SolverDispatcher`]
//! routes each request to those sessions. Results are [`Report`]s and [`Shape`]s, so no front end
//! depends on a solver.

mod cancellation;
mod context;
mod description;
mod dispatcher;
mod environment;
mod jobs;
pub mod localized;
mod report;
mod shape;
mod solver;
mod total;
mod view;

pub use cancellation::CancellationToken;
pub use context::{Budget, Context};
pub use description::{Description, Expansion, Function, ItemForm, Kind, StatementForm, SymbolForm};
pub use dispatcher::{Answer, SolverDispatcher};
pub use environment::SolverEnvironment;
pub use jobs::{Job, JobCache, JobOptions, MemorySize, RequestScope, Reservation};
pub use report::{Finding, Hint, Note, QuickFix, Report, StartReport};
pub use shape::{
    BoardMove, Cell, CellStyle, Grid, Mark, MoveOption, MoveSequence, PlayState, Plot, PointLabel, Series,
    Shape, Table, TemplatePart, Tree, TreeNode,
};
pub use solver::{HoverTarget, Session, Solver, Solvers, compute_totals, localize_doc};
pub use total::{NamedReport, Total};
pub use view::{Problem, ProblemQuestion, TableRange, View};

gamespec_diagnostic::catalog!("messages");
