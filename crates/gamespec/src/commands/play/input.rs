//! Parses what the user types at the prompt.

use gamespec_diagnostic::{Locale, Message, message};
use gamespec_plugin::{MoveOption, PlayState};
use itertools::Itertools;

use crate::locale::format_message;

pub(super) enum PromptInput<'a> {
    Move(&'a MoveOption),
    Hint,
    Moves,
    History,
    Undo,
    Quit,
    Help,
    Unknown,
}

impl<'a> PromptInput<'a> {
    /// A move takes precedence over a command with the same name.
    pub(super) fn parse(line: &str, state: &'a PlayState) -> Self {
        if let Some(option) = find_move(line, state) {
            return Self::Move(option);
        }
        if line.is_empty() {
            return Self::Help;
        }
        let commands = [
            (message!("keywords-hint"), Self::Hint),
            (message!("keywords-moves"), Self::Moves),
            (message!("keywords-history"), Self::History),
            (message!("keywords-undo"), Self::Undo),
            (message!("keywords-quit"), Self::Quit),
            (message!("keywords-help"), Self::Help),
        ];
        let command = commands.into_iter().find(|(keywords, _)| matches_keyword(line, keywords));
        command.map_or(Self::Unknown, |(_, command)| command)
    }
}

/// Returns whether `text` is, ignoring case, one of the comma-separated `keywords` in any locale.
pub(super) fn matches_keyword(text: &str, keywords: &Message) -> bool {
    let text = text.to_lowercase();
    Locale::ALL
        .iter()
        .any(|&locale| keywords.format(locale).to_lowercase().split(", ").contains(&text.as_str()))
}

/// Returns the number that selects each move. If the moves differ only in one number, as `drop(0)` and `drop(1)`
/// or the positions of a numbered graph do, it is that number. Otherwise the moves are numbered from 1.
pub(super) fn list_move_numbers(state: &PlayState) -> Vec<i64> {
    let names = list_move_names(state);
    let calls = names.iter().map(|name| match split_tokens(name)[..] {
        [number] => Some(("", number.parse().ok()?)),
        [name, number] => Some((name, number.parse().ok()?)),
        _ => None,
    });
    match calls.collect::<Option<Vec<(&str, i64)>>>() {
        Some(calls) if calls.iter().map(|(name, _)| name).all_equal() && calls.iter().all_unique() => {
            calls.into_iter().map(|(_, number)| number).collect()
        }
        _ => (1..).take(state.options.len()).collect(),
    }
}

/// Returns the move that `line` names by its number, its source form, or its title if no other move has that title.
fn find_move<'a>(line: &str, state: &'a PlayState) -> Option<&'a MoveOption> {
    let find_by_title = || {
        let normalize = |text: &str| split_tokens(text).join(" ").to_lowercase();
        let titles = state.options.iter().map(|option| normalize(&format_message(&option.title)));
        titles.positions(|title| !title.is_empty() && title == normalize(line)).exactly_one().ok()
    };
    let index = if let Ok(typed_number) = line.parse::<i64>() {
        // A phrase such as `+1` or `-2` also parses as a number.
        let by_title = line.starts_with(['+', '-']).then(find_by_title).flatten();
        by_title.or_else(|| list_move_numbers(state).iter().position(|&number| number == typed_number))
    } else {
        let names = list_move_names(state);
        (names.iter().position(|name| remove_whitespace(name) == remove_whitespace(line)))
            .or_else(|| {
                names.iter().positions(|name| split_tokens(name) == split_tokens(line)).exactly_one().ok()
            })
            .or_else(find_by_title)
    };
    state.options.get(index?)
}

/// Returns the source form of each move.
fn list_move_names(state: &PlayState) -> Vec<&str> {
    state.options.iter().map(|option| option.played.as_str()).collect()
}

fn remove_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Splits at whitespace, parentheses and commas, so that `put(1, 2)` and `put 1 2` have the same tokens.
fn split_tokens(text: &str) -> Vec<&str> {
    text.split(|character: char| character.is_whitespace() || "(),".contains(character))
        .filter(|token| !token.is_empty())
        .collect()
}
