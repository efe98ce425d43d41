//! Completion. `expectation` infers what is valid at the cursor, and the other modules list the items.
//!
//! Some clients accept the first item on Enter. So at the end of a line, a word that is valid as typed gets no
//! item that would replace it.

mod expectation;
mod names;
mod snippet;
mod statements;
mod templates;

use gamespec_check::find_builtin_doc;
use gamespec_diagnostic::{Offset, Span};
use gamespec_syntax::TokenKind;
use itertools::Itertools;

use self::expectation::{Expectation, infer_expectations};
use super::{OpenFile, documentation};
use crate::{Completion, Completions, Documentation, SymbolKind};

/// Above this count, names are filtered by the typed prefix and truncated.
const MAX_NAMES: usize = 300;

pub(crate) fn list_completions(file: &OpenFile<'_>, cursor: Offset) -> Completions {
    if let Some(span) = templates::find_template_word(file, cursor)
        && let [Expectation::Statement] = infer_expectations(file, span.start())[..]
    {
        return Completions { span, items: templates::list_templates(file, cursor) };
    }
    let Some(span) = find_word(file, cursor) else {
        return Completions { span: Span::empty(cursor), items: Vec::new() };
    };
    let prefix = file.text[Span::new(span.start(), cursor)].to_lowercase();
    let expectations = infer_expectations(file, span.start());
    let allows_new_name = expectations.iter().any(|expectation| matches!(expectation, Expectation::NewName));

    let mut items = Vec::new();
    for expectation in expectations {
        match expectation {
            Expectation::Statement => {
                items.extend(statements::list_statement_snippets(file, cursor));
                items.extend(templates::list_templates(file, cursor));
            }
            Expectation::Keys(form) => items.extend(statements::list_missing_keys(file, form, cursor)),
            Expectation::Keywords(keywords) => items.extend(keywords.iter().copied().map(build_keyword_item)),
            Expectation::Names(context) => {
                let mut candidates = names::list_visible_names(file, context, span);
                if allows_new_name || candidates.len() > MAX_NAMES {
                    candidates.retain(|candidate| candidate.name.to_lowercase().starts_with(&prefix));
                    candidates.truncate(MAX_NAMES);
                }
                items.extend(candidates.iter().map(|candidate| candidate.to_completion(file, span)));
            }
            Expectation::NewName => {}
        }
    }

    let word = &file.text[span];
    if !word.is_empty() && ends_line(file, cursor) {
        if items.iter().any(|item| item.label == word && item.snippet.is_none()) {
            items.clear();
        } else if allows_new_name && !items.is_empty() {
            items.insert(0, Completion::new(word, None, Documentation::default()));
        }
    }
    Completions { span, items: items.into_iter().unique_by(|item| item.label.clone()).collect() }
}

/// Returns the word that `cursor` is inside or at the end of, or else an empty span. Returns `None` in a comment,
/// a string or a number.
fn find_word(file: &OpenFile<'_>, cursor: Offset) -> Option<Span> {
    let tokens = file.get_tokens().tokens;
    match tokens[..tokens.partition_point(|token| token.span.start() < cursor)].last() {
        Some(token) if cursor <= token.span.end() => match token.kind {
            TokenKind::Name | TokenKind::Keyword => Some(token.span),
            TokenKind::Punctuation => Some(Span::empty(cursor)),
            _ => None,
        },
        Some(token)
            if token.kind == TokenKind::Comment
                && file.get_lines().find_content(cursor).contains_range(token.span) =>
        {
            None
        }
        _ => Some(Span::empty(cursor)),
    }
}

/// Returns whether only closing brackets, which a client may have inserted, and a comment follow `cursor` on its
/// line.
fn ends_line(file: &OpenFile<'_>, cursor: Offset) -> bool {
    let rest = &file.text[file.get_lines().find_rest_of_line(cursor)];
    let rest =
        rest.trim_start_matches(|character: char| character.is_whitespace() || ")]}".contains(character));
    rest.is_empty() || rest.starts_with('#')
}

fn build_keyword_item(keyword: &str) -> Completion {
    let documentation = find_builtin_doc(keyword).map(documentation::document_builtin).unwrap_or_default();
    Completion::new(keyword, Some(SymbolKind::Keyword), documentation)
}
