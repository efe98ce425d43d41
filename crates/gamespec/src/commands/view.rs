//! The `table`, `tree`, `explain` and `picture` commands.

use gamespec_analysis::{BlockSelector, Snapshot};
use gamespec_diagnostic::{Severity, message};
use gamespec_plugin::{Shape, TableRange, View};

use crate::arguments::Input;
use crate::destination::Destination;
use crate::diagnostics;
use crate::exit_status::{CommandError, CommandResult};
use crate::file_session::FileSession;

pub(super) fn run(input: &Input, view: &View, destination: &Destination) -> CommandResult {
    let session = FileSession::open_leaked(input)?;
    match session.run_query(|snapshot, document| snapshot.build_view(document, BlockSelector::Default, view))
    {
        Ok(shapes) if has_range(view) && !shapes.iter().any(|shape| matches!(shape, Shape::Grid(_))) => {
            return Err(CommandError::new(message!("range-without-grid")));
        }
        Ok(shapes) => destination.write_shapes(&shapes)?,
        Err(error) => return session.report_request_error(error),
    }
    // Errors in questions and in other blocks do not prevent the view, but are reported.
    let mut errors = session.run_query(Snapshot::list_static_diagnostics);
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    Ok(diagnostics::print_diagnostics(&session.source, &errors))
}

fn has_range(view: &View) -> bool {
    matches!(view, View::Table { range, .. } | View::Explain { range, .. } if *range != TableRange::default())
}
