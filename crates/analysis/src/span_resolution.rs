//! Resolves the anchors of solvers' findings and fixes to spans.

use gamespec_check::{CheckedFile, CheckedQuestion, Location};
use gamespec_diagnostic::{Code, Diagnostic, Edit, Fix, Severity, message};
use gamespec_model::{Anchor, ExprOwner};
use gamespec_plugin::{Finding, QuickFix};
use gamespec_syntax::{File, StatementKind};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::checking::{checked, parsed};
use crate::db::{Db, Source};
use crate::lines::Lines;

pub(crate) struct SpanResolver<'db> {
    tree: &'db File,
    file: &'db CheckedFile,
    lines: Lines<'db>,
    /// The index of each block without errors.
    block_indices: FxHashMap<&'db str, usize>,
}

impl<'db> SpanResolver<'db> {
    pub(crate) fn new(db: &'db dyn Db, source: Source) -> Self {
        let file = checked(db, source);
        let blocks = file
            .blocks
            .iter()
            .enumerate()
            .filter_map(|(index, block)| Some((&*block.model.as_ref()?.name, index)));
        Self {
            tree: parsed(db, source),
            file,
            lines: Lines::new(db, source),
            block_indices: blocks.collect(),
        }
    }

    /// `block` and `question` identify the origin of `finding`.
    pub(crate) fn resolve_finding(
        &self,
        finding: &Finding,
        block: usize,
        question: Option<&CheckedQuestion>,
    ) -> Diagnostic {
        let named_block =
            finding.location.as_ref().and_then(|location| self.block_indices.get(location.block.as_deref()?));
        let block = named_block.copied().unwrap_or(block);
        let anchor = finding.location.as_ref().map(|location| location.anchor);
        let location = match (anchor, question) {
            (Some(Anchor::Expr(ExprOwner::Program, expr_id)), Some(question)) => {
                Location { span: question.get_expr_span(expr_id), statement: question.span }
            }
            (None, Some(question)) => Location { span: question.body, statement: question.span },
            _ => self.file.blocks[block].map.locate(anchor.unwrap_or(Anchor::Header)),
        };
        let mut diagnostic = Diagnostic {
            code: finding.code,
            severity: finding.severity,
            span: location.span,
            message: finding.message.clone(),
            help: finding.help.clone(),
            fixes: finding.fixes.iter().map(|fix| self.resolve_fix(fix, block)).collect(),
        };
        match (finding.code, question) {
            // The unsupported `def` or rule is valid by itself, so the diagnostic belongs to the question.
            (Code::Unsupported, Some(question)) if !question.span.contains_range(location.span) => {
                diagnostic.span = question.body;
            }
            (Code::UnreachablePosition, None) if finding.severity == Severity::Warning => {
                diagnostic.span = location.statement;
            }
            _ => {}
        }
        diagnostic
    }

    pub(crate) fn resolve_fix(&self, fix: &QuickFix, block: usize) -> Fix {
        let find_statement = |anchor| self.file.blocks[block].map.locate(anchor).statement;
        let statements = &self.tree.blocks[block].statements;
        let last = statements.last().map_or(find_statement(Anchor::Header), |last| last.span);
        let (title, edit) = match fix {
            QuickFix::Add { title, after, statement } => {
                (title.clone(), self.lines.insert_after(after.map_or(last, find_statement), statement))
            }
            QuickFix::Replace { title, anchor, statement } => {
                (title.clone(), self.lines.replace(find_statement(*anchor), statement))
            }
            QuickFix::ReplaceName { title, anchor, text } => {
                let span = self.file.blocks[block].map.locate(*anchor).span;
                (title.clone(), Edit { span, text: text.clone() })
            }
            QuickFix::SetLimit(max_positions) => {
                let digits = max_positions.to_string();
                let line = format!(
                    "limit {}",
                    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).format("_")
                );
                let edit = match statements.iter().find(|old| matches!(old.kind, StatementKind::Limit(_))) {
                    Some(old) => self.lines.replace(old.span, &line),
                    None => self.lines.insert_after(last, &line),
                };
                (message!("raise-limit", count = max_positions), edit)
            }
        };
        Fix { title, edits: vec![edit] }
    }
}
