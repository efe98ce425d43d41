//! Checks the files in `examples`.

use std::fs;
use std::path::{Path, PathBuf};

use gamespec_syntax::{TokenKind, tokenize};

use crate::support::{
    CommandOutput, TestDirectory, create_command, find_files, get_repository_root, get_tests_directory,
    run_on_game, split_arguments,
};

/// Returns the English examples. Those in `examples/ru` have the same code.
pub(crate) fn list_examples() -> Vec<PathBuf> {
    let directory = get_repository_root().join("examples");
    find_files(&directory, "game")
        .into_iter()
        .filter(|path| path.parent() == Some(directory.as_path()))
        .collect()
}

/// Returns the commands in the comments of `game`, without `gamespec`.
fn list_commands(game: &str) -> Vec<&str> {
    let comments = game.lines().filter(|line| line.starts_with('#'));
    comments.filter_map(|line| Some(line.split_once("  gamespec ")?.1)).collect()
}

fn get_file_stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

#[test]
fn each_example_matches_its_record() {
    for path in list_examples() {
        let game = fs::read_to_string(&path).unwrap();
        let run = run_on_game(&game, "solve", &[]);
        assert!(
            run.status == 0 && !run.stderr.contains("warning["),
            "{}: {}",
            get_file_stem(&path),
            run.stderr
        );
        run.assert_matches_record(&format!("examples/{}", get_file_stem(&path)));
    }
}

#[test]
fn each_record_has_its_example() {
    let examples = list_examples();
    for record in find_files(&get_tests_directory().join("records/examples"), "txt") {
        assert!(
            examples.iter().any(|example| get_file_stem(example) == get_file_stem(&record)),
            "{record:?}"
        );
    }
}

#[test]
fn examples_are_numbered_consecutively() {
    for (path, number) in list_examples().iter().zip(1..) {
        assert!(get_file_stem(path).starts_with(&format!("{number:02}_")), "{path:?}");
    }
}

#[test]
fn russian_examples_differ_only_in_their_comments() {
    fn list_token_texts(game: &str, is_comment: bool) -> Vec<&str> {
        let tokens =
            tokenize(game).into_iter().filter(|token| (token.kind == TokenKind::Comment) == is_comment);
        tokens.map(|token| &game[token.span]).collect()
    }
    let (originals, translations) =
        (list_examples(), find_files(&get_repository_root().join("examples/ru"), "game"));
    assert_eq!(originals.len(), translations.len());
    for (original, translation) in originals.iter().zip(&translations) {
        assert_eq!(original.file_name(), translation.file_name());
        let [english, russian] = [original, translation].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(list_token_texts(&english, false), list_token_texts(&russian, false), "{translation:?}");
        assert_eq!(list_commands(&english), list_commands(&russian), "{translation:?}");
        for comment in list_token_texts(&russian, true) {
            let is_translated = comment.contains(|character| matches!(character, 'а'..='я'));
            assert!(is_translated || comment == "#" || comment.contains("  gamespec "), "{comment}");
        }
    }
}

#[test]
fn examples_are_formatted() {
    assert_eq!(
        CommandOutput::capture(
            create_command(&["fmt", "--check", "examples"]).current_dir(get_repository_root()),
            ""
        )
        .expect_success(),
        ""
    );
}

#[test]
fn commands_in_comments_succeed() {
    let mut command_count = 0;
    for path in list_examples() {
        let game = fs::read_to_string(&path).unwrap();
        for command in list_commands(&game) {
            let name = path.file_name().unwrap().to_str().unwrap();
            let directory = TestDirectory::with_files(&[(name, game.as_bytes())]);
            // The limit bounds the time of the larger variants.
            let run = directory.run(&[split_arguments(command), vec!["--limit", "50000"]].concat());
            assert_eq!(run.status, 0, "{command}: {run:#?}");
            let output =
                command.split_once("--output ").map_or(run.stdout, |(_, file)| directory.read_file(file));
            assert!(!output.is_empty(), "{command}");
            command_count += 1;
        }
    }
    assert!(command_count >= 12);
}
