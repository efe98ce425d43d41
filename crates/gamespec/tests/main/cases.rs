//! Runs the games in `tests/cases` against their assertions and `# expect:` comments.

use std::fs;

use crate::expectations::assert_expectations;
use crate::support::{find_files, get_tests_directory};

fn check_directory(name: &str) {
    let paths = find_files(&get_tests_directory().join("cases").join(name), "game");
    assert_expectations(
        paths.iter().map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())),
    );
}

macro_rules! define_directory_tests {
    ($($name:ident)*) => {
        $(#[test] fn $name() { check_directory(stringify!($name)); })*

        #[test]
        fn every_case_is_in_a_tested_directory() {
            let root = get_tests_directory().join("cases");
            for path in find_files(&root, "game") {
                assert!([$(stringify!($name)),*].iter().any(|name| path.starts_with(root.join(name))), "{path:?}");
            }
        }
    };
}

define_directory_tests!(boards classic diagnostics exam multiplayer pools pursuit strategies sums textbook);
