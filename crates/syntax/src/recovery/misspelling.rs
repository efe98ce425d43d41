//! Recognizes misspelled keywords, including those with Cyrillic homoglyphs.

use gamespec_diagnostic::spelling::get_latin_confusable;
use gamespec_diagnostic::{Diagnostic, message};

pub(super) fn is_misspelling(found: &str, keyword: &str) -> bool {
    let max_distance = match keyword.len() {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    found.len() <= 2 * (keyword.len() + max_distance) && compute_edit_distance(found, keyword) <= max_distance
}

pub(super) fn compute_edit_distance(found: &str, keyword: &str) -> usize {
    let latin: String =
        found.to_lowercase().chars().map(|c| get_lowercase_confusable(c).unwrap_or(c)).collect();
    strsim::osa_distance(&latin, keyword)
}

/// Returns the lowercase Latin homoglyph of `letter` in either case.
fn get_lowercase_confusable(letter: char) -> Option<char> {
    letter
        .to_lowercase()
        .chain(letter.to_uppercase())
        .find_map(get_latin_confusable)
        .map(|latin| latin.to_ascii_lowercase())
}

pub(super) fn add_confusable_help(error: Diagnostic, found: &str, keyword: &str) -> Diagnostic {
    match found.chars().find(|c| get_lowercase_confusable(*c).is_some()) {
        Some(letter) if is_misspelling(found, keyword) => {
            error.with_help(message!("confusable-letter-help", letter))
        }
        _ => error,
    }
}
