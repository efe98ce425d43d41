//! "Did you mean" suggestions for misspelled names, which also detect Cyrillic letters in place of Latin ones.

use crate::{Diagnostic, Message, message};

const CYRILLIC_CONFUSABLES: &str = "АВЕКМНОРСТУХІЈЅҮаекорсухіјѕһ";
const LATIN_CONFUSABLES: &str = "ABEKMHOPCTYXIJSYaekopcyxijsh";

/// A longer candidate is never suggested, since the edit distance takes quadratic time.
const MAX_COMPARED_LENGTH: usize = 64;

/// Returns the Latin homoglyph of the Cyrillic `letter`.
pub fn get_latin_confusable(letter: char) -> Option<char> {
    if letter.is_ascii() {
        return None;
    }
    let mut pairs = CYRILLIC_CONFUSABLES.chars().zip(LATIN_CONFUSABLES.chars());
    pairs.find(|(cyrillic, _)| *cyrillic == letter).map(|(_, latin)| latin)
}

/// Returns the letters of `name`, with each Cyrillic one replaced by its Latin homoglyph if it has one.
pub fn replace_confusables(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|letter| get_latin_confusable(letter).unwrap_or(letter))
}

pub fn are_confusable(first: &str, second: &str) -> bool {
    replace_confusables(first).eq(replace_confusables(second))
}

/// Returns the first of the `candidates` with the least edit distance to `name`, ignoring case and homoglyphs,
/// or `None` if each differs in more than a third of the letters.
pub fn find_nearest_name<'n>(name: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let normalize = |name: &str| replace_confusables(name).flat_map(char::to_lowercase).collect::<String>();
    let (normalized, length) = (normalize(name), name.chars().count());
    // Any two one-letter names are at distance 1, so those must match exactly.
    let max_distance = (length / 3).max(usize::from(length > 1));
    let rank_candidate = |candidate: &str| match candidate.chars().count() {
        other if other.abs_diff(length) > max_distance || other > MAX_COMPARED_LENGTH => None,
        _ if are_confusable(name, candidate) => Some(0),
        _ => {
            let distance = strsim::osa_distance(&normalized, &normalize(candidate));
            (distance <= max_distance).then_some(1 + distance)
        }
    };
    let ranked = candidates.into_iter().filter_map(|candidate| Some((rank_candidate(candidate)?, candidate)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
}

/// Returns the help line that offers `suggestion` in place of `name`.
pub fn describe_suggestion(name: &str, suggestion: &str) -> Message {
    match name.chars().zip(suggestion.chars()).find(|(found, expected)| found != expected) {
        Some((found, expected)) if are_confusable(name, suggestion) => {
            let get_script = |letter: char| if letter.is_ascii() { "latin" } else { "cyrillic" };
            let (found_script, expected_script) = (get_script(found), get_script(expected));
            message!("confusable-name-help", suggestion, found, found_script, expected, expected_script)
        }
        _ => message!("did-you-mean-help", suggestion),
    }
}

/// Adds a help line and a fix that offer `suggestion`, if there is one. `diagnostic.span` is the span of `name`.
pub fn add_suggestion(diagnostic: Diagnostic, name: &str, suggestion: Option<&str>) -> Diagnostic {
    let Some(suggestion) = suggestion else { return diagnostic };
    let span = diagnostic.span;
    let title = message!("fix-change-name", suggestion);
    diagnostic.with_help(describe_suggestion(name, suggestion)).with_fix(title, span, suggestion)
}
