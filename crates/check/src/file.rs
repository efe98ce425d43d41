//! The second pass, which checks every statement and builds the model of each block.

use std::collections::BTreeMap;
use std::sync::Arc;

use gamespec_diagnostic::{Code, Diagnostic, Message, message};
use gamespec_model::{Block, Game, QuestionKind, Value};
use gamespec_syntax::{self as syntax, StatementKind};
use itertools::Itertools;

use crate::checked::{CheckedBlock, CheckedFile, CheckedQuestion};
use crate::checker::Checker;
use crate::frame::{Origin, StatementSource};
use crate::ranges::merge_range_warnings;
use crate::suppressions::Suppressions;

impl<'a> Checker<'a> {
    pub(crate) fn check_file(mut self) -> CheckedFile {
        let block_count = self.scopes.len();
        // Rules are checked first, so that a constant which they cannot use gets that error and not a cycle
        // error.
        let parts = (0..block_count)
            .map(|block| self.resolve_rules(block).map(|checked_rules| checked_rules.target_blocks.clone()))
            .collect_vec();
        (0..self.consts.len()).for_each(|index| drop(self.resolve_constant(index)));
        (0..self.strategies.len()).for_each(|index| drop(self.resolve_strategy(index)));
        for index in 0..self.defs.len() {
            self.instantiate_untyped(index);
        }
        let mut blocks = (0..block_count).map(|block| self.check_block(block)).collect_vec();
        invalidate_dependent_games(&mut blocks, &parts);
        self.index.normalize_references();
        self.errors.sort_by_key(|error| error.span.start());
        let (suppressions, comment_warnings) = Suppressions::parse(self.input.text, self.input.tree);
        let mut diagnostics = self.errors;
        merge_range_warnings(&mut diagnostics, self.warnings.into_values());
        diagnostics.retain(|diagnostic| !suppressions.is_suppressed(diagnostic));
        diagnostics.extend(comment_warnings);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
        CheckedFile {
            blocks,
            diagnostics,
            suppressions,
            override_errors: self.override_errors.into_iter().unique().collect(),
            index: self.index,
        }
    }

    fn check_block(&mut self, block: usize) -> CheckedBlock {
        let (mut questions, mut limit) = (Vec::<CheckedQuestion>::new(), None);
        let (mut texts, mut phrases, mut move_count) = (Vec::new(), BTreeMap::new(), 0);
        let mut is_valid = !self.scopes[block].has_error;
        for (source, statement) in self.scopes[block].source_statements.clone() {
            match &statement.kind {
                StatementKind::Ask { title, question } => {
                    questions.push(self.check_question(source, QuestionKind::Ask, title.as_ref(), question));
                }
                StatementKind::Assert(claim) => {
                    questions.push(self.check_question(source, QuestionKind::Assert, None, claim))
                }
                StatementKind::Text(text) => texts.extend(self.evaluate_text(source, text)),
                StatementKind::Move(rule) => {
                    let phrase =
                        rule.phrase.as_ref().and_then(|text| self.check_phrase(source, move_count, text));
                    phrases.extend(phrase.map(|phrase| (move_count, phrase)));
                    move_count += 1;
                }
                StatementKind::Limit(positions) => {
                    limit = self.evaluate_positive_int(source, positions, || message!("role-position-limit"));
                    is_valid &= limit.is_some();
                }
                StatementKind::Generic(generic)
                    if self
                        .find_statement_form(block, &generic.keyword.text)
                        .is_some_and(|form| form.expansion.is_none()) =>
                {
                    is_valid &= self.check_solver_statement(source, generic).is_some();
                }
                _ => {}
            }
        }
        let game = self.scopes[block].is_game().then(|| self.build_game_model(block, limit));
        let scope = &mut self.scopes[block];
        let model = (is_valid && !matches!(game, Some(None))).then(|| {
            let statements = std::mem::take(&mut scope.statements);
            Arc::new(Block {
                kind: scope.kind.word,
                name: scope.get_display_name(),
                game: game.flatten(),
                statements,
                texts: texts.clone(),
                phrases,
            })
        });
        let (span, map) = (self.input.tree.blocks[block].span, std::mem::take(&mut scope.map));
        CheckedBlock { kind: scope.kind.word, name: scope.name.clone(), span, model, texts, questions, map }
    }

    fn build_game_model(&mut self, block: usize, limit: Option<u64>) -> Option<Game> {
        let starts = self.resolve_starts(block)??.lines.clone();
        let checked_rules = self.resolve_rules(block)?;
        let strategies = self.scopes[block].strategies.clone();
        Some(Game {
            schema: checked_rules.schema.clone()?,
            rules: checked_rules.rules.clone()?,
            starts,
            limit,
            strategies,
        })
    }

    pub(crate) fn check_standalone_position(
        mut self,
        block: usize,
        text: &'a str,
        expr: &'a syntax::Expr,
    ) -> Result<Value, Diagnostic> {
        let make_error = |message: Message| Diagnostic::new(Code::Unsupported, expr.span, message);
        let scope = self
            .scopes
            .get(block)
            .filter(|scope| scope.is_game())
            .ok_or_else(|| make_error(message!("not-a-game")))?;
        let source =
            StatementSource { block, statement: scope.map.header.span, text, origin: Origin::Standalone };
        let position = self.evaluate_constant(source, expr, |this| this.lower_position(expr));
        let make_dependency_error = || make_error(message!("position-uses-error"));
        position
            .map(|position| position.value)
            .ok_or_else(|| self.standalone_error.unwrap_or_else(make_dependency_error))
    }
}

/// Removes the model of each game whose `->` moves lead, directly or not, to a game without a model.
fn invalidate_dependent_games(blocks: &mut [CheckedBlock], parts: &[Option<Vec<usize>>]) {
    let edges = parts
        .iter()
        .enumerate()
        .flat_map(|(dependent, parts)| parts.iter().flatten().map(move |&part| (part, dependent)));
    let mut dependents = edges.into_group_map();
    let mut pending = (0..blocks.len()).filter(|&block| blocks[block].model.is_none()).collect_vec();
    while let Some(block) = pending.pop() {
        blocks[block].model = None;
        pending.extend(dependents.remove(&block).unwrap_or_default());
    }
}
