//! Checks the samples in the manual.
//!
//! A block tagged `game` is checked against its `# expect:` comments, and each `ask` in it against the answer
//! after `# ⇒`. A block tagged `console` has commands after `$ `, each followed by its output, in which a line
//! `…` matches any lines. A `.game` file in a command is a file of the repository, or else the preceding `game`
//! block.

use std::fs;
use std::path::PathBuf;

use expect_test::expect_file;

use crate::expectations::assert_expectations;
use crate::support::{TestDirectory, find_files, get_repository_root, run_on_game, split_arguments};

struct Sample {
    /// The path of the page and the line number.
    location: String,
    text: String,
    preceding_game: String,
}

fn list_pages() -> Vec<PathBuf> {
    let directories =
        ["", "examples", "editors", "editors/vscode"].map(|directory| get_repository_root().join(directory));
    let readmes = directories
        .iter()
        .flat_map(|directory| ["README.md", "README.ru.md"].map(|name| directory.join(name)));
    readmes
        .filter(|path| path.exists())
        .chain(find_files(&get_repository_root().join("docs"), "md"))
        .collect()
}

/// Returns the fenced blocks with `expected_tag`. Panics if there are none.
fn collect_samples(expected_tag: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for path in list_pages() {
        let page = fs::read_to_string(&path).unwrap();
        let (mut lines, mut preceding_game) = (page.lines().zip(1..), String::new());
        while let Some((fence, number)) = lines.find(|(line, _)| line.trim_start().starts_with("```")) {
            let (indent, tag) = fence.split_once("```").unwrap();
            let body = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            let text: String =
                body.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
            if tag == "game" {
                preceding_game.clone_from(&text);
            }
            if tag == expected_tag {
                let location = format!("{}:{number}", path.display());
                samples.push(Sample { location, text, preceding_game: preceding_game.clone() });
            }
        }
    }
    assert!(!samples.is_empty());
    samples
}

#[test]
fn every_game_meets_its_expectations() {
    assert_expectations(collect_samples("game").into_iter().map(|sample| (sample.location, sample.text)));
}

#[test]
fn every_quoted_answer_matches() {
    let mut checked_count = 0;
    for Sample { location, text, .. } in
        collect_samples("game").iter().filter(|sample| sample.text.contains("# ⇒ "))
    {
        let output = run_on_game(text, "solve", &[]).stdout;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.starts_with("ask")) {
            let Some((_, expected)) = line.split_once("# ⇒ ") else { continue };
            let below = output.lines().skip_while(|output| !output.starts_with(&format!("line {number} ")));
            let answer = below.filter_map(|output| output.trim_start().strip_prefix("⇒ ")).next();
            assert_eq!(answer, Some(expected), "{location}: {line}");
            checked_count += 1;
        }
    }
    assert!(checked_count > 10);
}

fn matches_quoted_lines(expected: &[&str], output: &[&str]) -> bool {
    match expected {
        [] => output.iter().all(|line| line.is_empty()),
        ["…", rest @ ..] => {
            (0..=output.len()).any(|skipped| matches_quoted_lines(rest, &output[skipped..]))
        }
        [line, rest @ ..] => output.first() == Some(line) && matches_quoted_lines(rest, &output[1..]),
    }
}

#[test]
fn every_quoted_output_matches() {
    for Sample { location, text, preceding_game } in collect_samples("console") {
        for exchange in format!("\n{text}").split("\n$ ").skip(1) {
            let lines: Vec<_> = exchange.trim_end().lines().collect();
            let Some(command) = lines[0].strip_prefix("gamespec ") else { continue };
            let arguments = split_arguments(command);
            let name = arguments.iter().find(|word| word.ends_with(".game")).unwrap();
            let game =
                fs::read(get_repository_root().join(name)).unwrap_or_else(|_| preceding_game.clone().into());
            let run = TestDirectory::with_files(&[(name, &game)]).run(&arguments);
            let output = run.stdout + &run.stderr;
            assert!(
                matches_quoted_lines(&lines[1..], &output.lines().collect::<Vec<_>>()),
                "{location}: {command}\n{output}"
            );
        }
    }
}

#[test]
fn tree_images_match_the_output() {
    let exam = fs::read_to_string(get_repository_root().join("examples/05_exam_two_heaps.game")).unwrap();
    let russian = collect_samples("game")
        .into_iter()
        .find(|sample| sample.location.contains("README.ru"))
        .unwrap()
        .text;
    for (image, game, from, language) in
        [("strategy", exam, "5, 23", "en"), ("strategy.ru", russian, "62", "ru")]
    {
        let run =
            run_on_game(game, "tree", &["--from", from, "--strategy", "--lang", language, "--format", "svg"]);
        expect_file![get_repository_root().join(format!("docs/images/{image}.svg"))]
            .assert_eq(&run.expect_success());
    }
}

#[test]
fn every_link_resolves() {
    for path in list_pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let linked = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            assert!(linked.exists(), "{path:?}: {target}");
            let anchor = |line: &str| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(
                heading.is_empty() || fs::read_to_string(linked).is_ok_and(has_heading),
                "{path:?}: {target}"
            );
        }
    }
}
