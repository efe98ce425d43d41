//! Error recovery: heuristics that turn a parse failure into an error with fixes.

mod brackets;
mod expected;
mod failure;
mod fixes;
mod line_breaks;
mod misspelling;
mod numbers;
mod operators;
mod rules;
mod statement_keywords;
mod statements;
mod unnamed_moves;

pub(crate) use brackets::make_misplaced_braces_error;
pub(crate) use line_breaks::diagnose_hidden_line_break;
pub(crate) use numbers::{diagnose_comma_in_number, make_range_step_error};
pub(crate) use operators::{make_keyword_case_error, make_single_equals_error};
pub(crate) use rules::{make_missing_effect_error, make_redundant_loop_error};
pub(crate) use statement_keywords::{diagnose_missing_keyword, make_unexpected_continuation_error};
pub(crate) use statements::diagnose_domain_after_default;
pub(crate) use unnamed_moves::diagnose_effect_as_move;

use gamespec_diagnostic::Diagnostic;
use gamespec_grammar::Rule;

use crate::token_slice::TokenSlice;
use failure::ParseFailure;

/// The first match is used, so specific heuristics precede general ones.
const HEURISTICS: &[fn(&ParseFailure) -> Option<Diagnostic>] = &[
    statements::diagnose_header,
    operators::diagnose_foreign_comment,
    statements::diagnose_question,
    operators::diagnose_invalid_token,
    operators::diagnose_split_name,
    brackets::diagnose_missing_braces,
    numbers::diagnose_number,
    statements::diagnose_reserved_name,
    statements::diagnose_separator_after_keyword,
    statements::diagnose_declaration,
    statements::diagnose_position,
    rules::diagnose_move_head,
    rules::diagnose_effects,
    rules::diagnose_result,
    brackets::diagnose_unbalanced,
    operators::diagnose_foreign_operator,
    operators::diagnose_foreign_keyword,
    statements::diagnose_second_statement,
    expected::diagnose_punctuation,
];

pub(crate) fn diagnose_failure(
    rule: Rule,
    tokens: TokenSlice,
    index: usize,
    expected: &[Rule],
) -> Diagnostic {
    let failure = ParseFailure { rule, tokens, index, expected };
    HEURISTICS
        .iter()
        .find_map(|heuristic| heuristic(&failure))
        .unwrap_or_else(|| expected::make_fallback_error(&failure))
}
