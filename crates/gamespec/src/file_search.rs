//! Expands the `PATH` arguments of `check` and `fmt` to files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gamespec_diagnostic::message;
use glob::MatchOptions;
use walkdir::WalkDir;

use crate::exit_status::{CommandError, CommandResult};
use crate::source::{create_read_error, is_standard_input};

/// Returns `paths` in order, with each directory or wildcard pattern replaced by its `.game` files.
pub(crate) fn find_game_files(paths: &[PathBuf]) -> impl Iterator<Item = CommandResult<PathBuf>> {
    paths.iter().flat_map(|path| {
        let name = path.display().to_string();
        let (files, no_files_message) = if !is_standard_input(path) && path.is_dir() {
            (find_game_files_in_directory(path), message!("no-game-files", directory = name))
        } else if name.contains(['*', '?']) && !path.exists() {
            (expand_wildcards(&name), message!("no-matching-files", pattern = name))
        } else {
            return vec![Ok(path.clone())];
        };
        if files.is_empty() { vec![Err(CommandError::new(no_files_message))] } else { files }
    })
}

/// Returns the `.game` files that match `pattern`, or are in a directory that does. Windows shells do not expand
/// wildcards.
fn expand_wildcards(pattern: &str) -> Vec<CommandResult<PathBuf>> {
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    // Brackets are ordinary characters of a name.
    let Ok(matches) = glob::glob_with(&pattern.replace('[', "[[]"), options) else {
        return vec![Err(CommandError::new(message!("invalid-pattern", pattern)))];
    };
    let mut seen = HashSet::new();
    matches
        .flat_map(|entry| match entry {
            Ok(path) if path.is_dir() => find_game_files_in_directory(&path),
            Ok(path) => Vec::from_iter(is_game_file(&path).then_some(Ok(path))),
            Err(error) => vec![Err(create_read_error(error.path(), error.error()))],
        })
        .filter(|file| file.as_ref().map_or(true, |path| seen.insert(path.clone())))
        .collect()
}

fn is_game_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("game")) && path.is_file()
}

/// Returns the files in order of name. Entries whose names start with a dot are skipped.
fn find_game_files_in_directory(directory: &Path) -> Vec<CommandResult<PathBuf>> {
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter();
    entries
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path()).filter(|path| is_game_file(path)).map(Ok),
            Err(error) => {
                let path = error.path().unwrap_or(directory).to_owned();
                Some(Err(create_read_error(&path, &error.into())))
            }
        })
        .collect()
}
