//! Extracts the names that a broken statement declares, so that their uses cause no further errors.

use crate::keywords::InferredKeyword;
use crate::token_slice::TokenSlice;
use crate::tree::{Broken, Name};

pub(crate) fn extract_declarations(
    tokens: TokenSlice,
    InferredKeyword { keyword, rest_index }: InferredKeyword,
) -> Broken {
    let first = rest_index + usize::from(matches!(tokens.get_text(rest_index), ":" | "="));
    let take_first_name =
        |declares: bool| Vec::from_iter((declares && tokens.is_name(first)).then(|| tokens.get_name(first)));
    let precedes =
        |symbols: &[&str]| tokens.is_value(first + 1) || symbols.contains(&tokens.get_text(first + 1));
    let names = match keyword.as_str() {
        "const" | "state" => extract_name_list(tokens, first),
        "players" => (first..tokens.len())
            .filter(|index| tokens.is_name(*index))
            .map(|index| tokens.get_name(index))
            .collect(),
        "position" if tokens.is_integer(first) => vec![tokens.get_name(first)],
        "position" | "def" | "strategy" => take_first_name(true),
        "move" => take_first_name(precedes(&["(", "when", "if", ":", "->", ""])),
        "ask" | "assert" | "start" | "end" | "limit" | "text" => Vec::new(),
        _ => take_first_name(precedes(&[":"])),
    };
    let symbols = if keyword == "state" { extract_names_in_braces(tokens) } else { Vec::new() };
    Broken { keyword: Some(keyword), names, symbols }
}

/// Returns the declared names in a list such as `a, b[3] = 0, c in 1..2`.
fn extract_name_list(tokens: TokenSlice, first: usize) -> Vec<Name> {
    let mut in_values = false;
    let mut names = Vec::new();
    for index in tokens.list_top_level_indices().filter(|index| *index >= first) {
        in_values |= matches!(tokens.get_text(index), "=" | "==" | ":=" | ":" | "in");
        let begins_another = matches!(tokens.get_text_before(index), "," | ";")
            && matches!(tokens.get_text(index + 1), "=" | "in" | "[");
        if tokens.is_name(index) && (!in_values || begins_another) {
            names.push(tokens.get_name(index));
        }
    }
    names
}

fn extract_names_in_braces(tokens: TokenSlice) -> Vec<Name> {
    let mut is_inside = false;
    let mut names = Vec::new();
    for index in 0..tokens.len() {
        match tokens.get_text(index) {
            "{" => is_inside = true,
            "}" | "=" => is_inside = false,
            _ if is_inside && tokens.is_name(index) => names.push(tokens.get_name(index)),
            _ => {}
        }
    }
    names
}
