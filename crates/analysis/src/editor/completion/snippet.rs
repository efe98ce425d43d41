//! The snippet syntax of the Language Server Protocol, without nested placeholders or escapes.

use itertools::Itertools;

/// Returns `${1:a}, ${2:b}` for the names `a` and `b`.
pub(super) fn format_placeholders(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().zip(1..).map(|(name, tab_stop)| format!("${{{tab_stop}:{}}}", name.as_ref())).join(", ")
}

/// Replaces each placeholder of `snippet` with its default text, and removes each bare tab stop.
pub(super) fn expand_snippet(snippet: &str) -> String {
    let mut parts = snippet.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| match part.strip_prefix('{').and_then(|rest| rest.split_once(':')) {
        Some((_, rest)) => text + &*rest.replacen('}', "", 1),
        None => text + part.trim_start_matches(|character: char| character.is_ascii_digit()),
    })
}
