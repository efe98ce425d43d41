//! Converts the formatter's output to minimal edits, which preserve cursors and folds.

use gamespec_diagnostic::{Edit, Offset, Span};
use itertools::Itertools;

use super::OpenFile;

pub(crate) fn compute_formatting_edits(file: &OpenFile<'_>) -> Vec<Edit> {
    let formatted = gamespec_syntax::format(file.text, &file.db.get_services().vocabulary);
    let (old, new) = (file.get_tokens().tokens, gamespec_syntax::tokenize(&formatted));
    if old.len() != new.len() {
        return vec![Edit { span: Span::up_to(Offset::of(file.text)), text: formatted }];
    }
    (split_at_token_boundaries(file.text, old).zip(split_at_token_boundaries(&formatted, &new)))
        .filter(|(old, new)| file.text[*old] != formatted[*new])
        .map(|(old, new)| Edit { span: old, text: formatted[new].to_owned() })
        .collect()
}

/// Returns the spans of `tokens` and of the gaps around them, in order.
fn split_at_token_boundaries(text: &str, tokens: &[gamespec_syntax::Token]) -> impl Iterator<Item = Span> {
    let boundaries = tokens.iter().flat_map(|token| [token.span.start(), token.span.end()]);
    let boundaries = std::iter::once(Offset::new(0)).chain(boundaries).chain([Offset::of(text)]);
    boundaries.tuple_windows().map(|(start, end)| Span::new(start, end))
}
