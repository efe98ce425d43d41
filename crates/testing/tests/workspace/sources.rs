use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

pub(crate) fn list_crate_directories() -> Vec<PathBuf> {
    let crates = std::env::current_dir().unwrap().parent().unwrap().to_owned();
    let directories: Vec<_> = crates.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(directories.len() > 10);
    directories
}

/// Returns the files below `directory` that have `extension`, or none if it does not exist.
pub(crate) fn list_files(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let paths =
        WalkDir::new(directory).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    paths.filter(|path| path.extension().is_some_and(|actual| actual == extension)).collect()
}

pub(crate) fn read_tokens(path: &Path) -> TokenStream {
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

/// Calls `visit` with the tokens of `stream`, and with those of every group inside it.
pub(crate) fn visit_token_lists(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let tokens: Vec<_> = stream.into_iter().collect();
    visit(&tokens);
    for token in tokens {
        if let TokenTree::Group(group) = token {
            visit_token_lists(group.stream(), visit);
        }
    }
}

pub(crate) fn is_punctuation(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(actual) if actual.as_char() == expected)
}
