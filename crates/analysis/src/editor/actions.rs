//! Code actions: the fixes of diagnostics, the rewrites that solvers offer, converting an `ask` to an `assert`,
//! and adding `# allow:`.

use gamespec_diagnostic::{Fix, Span};
use itertools::Itertools;

use super::{OpenFile, assertion};
use crate::checking::parsed;
use crate::results::collect_diagnostics;
use crate::solving::Solved;
use crate::span_resolution::SpanResolver;
use crate::{CodeAction, Stage};

/// Limits the menu for a selection that contains thousands of diagnostics.
const MAX_ACTIONS: usize = 50;

pub(crate) fn list_code_actions(file: &OpenFile<'_>, range: Span, stage: Stage) -> Vec<CodeAction> {
    // The range extends to whole lines, so that an action is available from anywhere in a statement.
    let lines = file.get_lines();
    let find_line_content = |offset| lines.find_content(file.clamp(offset));
    let range = find_line_content(range.start()).cover(find_line_content(range.end()));
    let intersects_range = |span: Span| span.intersect(range).is_some();

    let solved = Solved::compute(file.db, file.source, stage);
    let suppressions = &file.get_checked_file().suppressions;
    let mut diagnostics = collect_diagnostics(file.db, file.source, &solved);
    diagnostics
        .retain(|diagnostic| intersects_range(diagnostic.span) && !suppressions.is_suppressed(diagnostic));
    let fixes = diagnostics.iter().flat_map(|diagnostic| {
        diagnostic.fixes.iter().cloned().map(|Fix { title, edits }| CodeAction {
            title,
            edits,
            fixes: Some(diagnostic.clone()),
            is_preferred: diagnostic.fixes.len() == 1,
        })
    });

    let resolver = &SpanResolver::new(file.db, file.source);
    let offers = solved.blocks.iter().flat_map(|solved| {
        let map = &file.get_checked_file().blocks[solved.index].map;
        let hints = solved.get_trusted_report().into_iter().flat_map(|report| &report.hints);
        let hints_in_range = hints.filter(move |hint| intersects_range(map.locate(hint.anchor).statement));
        hints_in_range.flat_map(|hint| &hint.offers).map(|fix| resolver.resolve_fix(fix, solved.index))
    });

    // Only the first question is converted, because each conversion checks the whole file.
    let mut questions_in_range = solved.blocks.iter().flat_map(|solved| {
        let questions = file.get_checked_file().blocks[solved.index].questions.iter().enumerate();
        questions
            .filter(|(_, question)| intersects_range(question.span))
            .map(move |(index, _)| (solved, index))
    });
    let assert_fix = questions_in_range.next().and_then(|(solved, question)| {
        assertion::build_assert_fix(
            file,
            solved.index,
            question,
            solved.get_trusted_answer(question)?.value.as_ref()?,
        )
    });

    let rewrites = offers.chain(assert_fix).map(|Fix { title, edits }| CodeAction {
        title,
        edits,
        fixes: None,
        is_preferred: false,
    });
    let allow_fixes = diagnostics.iter().filter_map(|diagnostic| {
        Some((suppressions.make_fix(file.text, parsed(file.db, file.source), diagnostic)?, diagnostic))
    });
    let allow_actions = allow_fixes.unique_by(|(fix, diagnostic)| (fix.edits[0].span, diagnostic.code)).map(
        |(Fix { title, edits }, diagnostic)| CodeAction {
            title,
            edits,
            fixes: Some(diagnostic.clone()),
            is_preferred: false,
        },
    );
    fixes.chain(rewrites).chain(allow_actions).take(MAX_ACTIONS).collect()
}
