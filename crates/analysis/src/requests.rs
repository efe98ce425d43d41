//! Requests about one block, which can be refused.

use gamespec_diagnostic::{Code, Severity, Span, message};
use gamespec_model::{Fault, QuestionKind, Value};
use gamespec_plugin::{Problem, ProblemQuestion, Shape, View};
use itertools::Itertools;

use crate::checking::{checked, parse_position, select_block, start_override};
use crate::db::{Db, Source};
use crate::diagnostic_filter::list_block_diagnostics;
use crate::solving::{BlockUnit, Effort, run_solvers, units};
use crate::span_resolution::SpanResolver;
use crate::{BlockSelector, RequestError};

pub(crate) fn check_settings(db: &dyn Db, source: Source) -> Result<(), RequestError> {
    let config = db.get_config();
    if let Some(error) = checked(db, source).override_errors.first() {
        return Err(RequestError::from_message(error));
    }
    if config.game(db).is_some() {
        select_block(db, source, BlockSelector::Default)?;
    }
    config
        .other_start(db)
        .as_ref()
        .map_or(Ok(()), |from| resolve_position(db, source, BlockSelector::Default, from).map(drop))
}

pub(crate) fn resolve_position(
    db: &dyn Db,
    source: Source,
    target: BlockSelector<'_>,
    text: &str,
) -> Result<Value, RequestError> {
    let index = select_block(db, source, target)?;
    if checked(db, source).blocks[index].model.is_none() {
        return Err(build_block_error(db, source, index));
    }
    parse_position(db, source, index, text)
}

pub(crate) fn compute_view(
    db: &dyn Db,
    source: Source,
    target: BlockSelector<'_>,
    view: &View,
) -> Result<Vec<Shape>, RequestError> {
    let index = select_block(db, source, target)?;
    let block = units(db, source)[index].as_ref().ok_or_else(|| build_block_error(db, source, index))?.block;
    let view = start_override::apply_to_view(db, source, view);
    let problem = match &view {
        View::Explain { from, .. } => {
            build_problem(db, source, index, from.is_none() && db.get_config().other_start(db).is_none())
        }
        _ => Problem::default(),
    };
    let work = run_solvers(db, block, Effort::View, |solvers| solvers.build_problem_view(&view, &problem));
    let placed = |fault: Fault| {
        RequestError::File(vec![SpanResolver::new(db, source).resolve_finding(&fault.into(), index, None)])
    };
    work.result.ok_or_else(|| build_block_error(db, source, index))?.map_err(placed)
}

/// Returns the strategies of the block with `index` and, if `includes_questions`, each `ask` that has no error.
fn build_problem(db: &dyn Db, source: Source, index: usize, includes_questions: bool) -> Problem {
    let block = &checked(db, source).blocks[index];
    let format_span = |span: Span| source.text(db)[span].split_whitespace().join(" ");
    let asks =
        block.questions.iter().filter(|question| includes_questions && question.kind == QuestionKind::Ask);
    let questions = asks.filter_map(|question| {
        let model = question.model.clone()?;
        Some(ProblemQuestion { title: question.title.clone(), expression: format_span(question.body), model })
    });
    Problem {
        questions: questions.collect(),
        strategies: block.map.strategies.iter().map(|location| format_span(location.statement)).collect(),
    }
}

pub(crate) fn may_have_picture(db: &dyn Db, source: Source, target: BlockSelector<'_>) -> bool {
    let units = select_block(db, source, target).ok().and_then(|index| units(db, source)[index].as_ref());
    units.is_some_and(|units| !refuses_picture(db, units.block))
}

/// A query, because the panel asks at each move of the cursor.
#[salsa::tracked(returns(copy))]
fn refuses_picture<'db>(db: &'db dyn Db, block: BlockUnit<'db>) -> bool {
    let work = run_solvers(db, block, Effort::Quick, |solvers| solvers.build_view(&View::Picture));
    matches!(work.result, Some(Err(refusal)) if refusal.code == Code::Unsupported)
}

fn build_block_error(db: &dyn Db, source: Source, block: usize) -> RequestError {
    let mut errors = list_block_diagnostics(db, source, block);
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    if errors.is_empty() {
        RequestError::from_message(message!("missing-game"))
    } else {
        RequestError::File(errors)
    }
}
