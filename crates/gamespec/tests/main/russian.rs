//! With `--lang ru`, the only words in Latin letters are those of the language, of the command line and of the file.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use gamespec_diagnostic::Code;
use itertools::Itertools;

use crate::diagnostics::get_sample_game;
use crate::examples::list_examples;
use crate::support::{TestDirectory, find_files, get_tests_directory, solve_to_json};

const FILE_NAME: &str = "игра.game";
/// Bounds the time of the views of large examples.
const LIMIT_OPTION: &str = "--limit=20000";
const COMMANDS: [&str; 12] = [
    "solve",
    "check",
    "table",
    "tree",
    "explain",
    "picture",
    "worksheet",
    "play",
    "fmt",
    "lsp",
    "completions",
    "help",
];
/// The name of the program, the values of options, and the name of the move without effects.
const LITERALS: &str =
    "gamespec en ru text md csv dot svg json html docx bash bash_completion elvish fish powershell zsh pass";

/// Returns the identifiers in `text` that have a Latin letter followed by a lowercase one. That excludes variables,
/// labels, abbreviations and the rows of boards. Numbers with units and the markers of plots are excluded too.
fn list_latin_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| {
        !word.starts_with(|character: char| character.is_ascii_digit())
            && !word.chars().all(|character| matches!(character, 'o' | 'x'))
            && word.as_bytes().array_windows().any(|[a, b]| a.is_ascii_alphabetic() && b.is_ascii_lowercase())
    })
}

fn list_language_words() -> HashSet<&'static str> {
    use gamespec_check::{FUNCTIONS, KEYWORDS, NAMES, STATEMENTS};
    let built_in = [FUNCTIONS, KEYWORDS, NAMES, STATEMENTS].into_iter().flatten().map(|entry| entry.name);
    let mut words: HashSet<_> = built_in.chain(gamespec_syntax::RESERVED_WORDS.iter().copied()).collect();
    for solver in gamespec::solvers().iter() {
        let description = solver.description();
        words.insert(description.kind.word);
        words.extend(description.functions.iter().map(|function| function.name));
        words.extend(description.symbols.iter().map(|symbol| symbol.name));
        for statement in &description.statements {
            words.insert(statement.word);
            words.extend(statement.items.iter().filter_map(|item| item.key));
        }
    }
    words
}

/// Removes source excerpts, diagnostic codes, options and quoted commands from a line of output.
fn remove_untranslated_parts(line: &str) -> String {
    if line.split_once(" |").is_some_and(|(margin, _)| margin.trim().parse::<u32>().is_ok()) {
        return String::new();
    }
    let line = Code::ALL.iter().fold(line.to_owned(), |line, code| {
        line.replace(&format!("[{code}]"), "")
            .replace(&format!("`{code}`"), "")
            .replace(&format!("allow: {code}"), "")
    });
    let line = COMMANDS.iter().fold(line, |line, command| {
        [format!("gamespec {command}"), format!("`{command}"), format!("  {command}  ")]
            .iter()
            .fold(line, |line, quoted_command| line.replace(quoted_command, " "))
    });
    line.split([' ', '`']).filter(|word| !word.starts_with("--")).join(" ")
}

/// Returns the text nodes of an SVG document, one on each line.
fn extract_svg_text(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let nodes =
        document.descendants().filter(|node| node.is_text() && !node.parent().unwrap().has_tag_name("style"));
    nodes.filter_map(|node| node.text()).join("\n")
}

/// Collects each English word with the first command and line in which it occurs.
struct EnglishWordFinder {
    allowed_words: HashSet<&'static str>,
    occurrences: BTreeMap<String, String>,
}

impl EnglishWordFinder {
    fn new() -> Self {
        let allowed_words = list_language_words().into_iter().chain(LITERALS.split(' ')).collect();
        Self { allowed_words, occurrences: BTreeMap::new() }
    }

    fn search_text(&mut self, text: &str, game: &str, location: &str) {
        let game = game.replace("# allow:", "");
        let code = game.lines().filter_map(|line| line.split('#').next());
        // `main` is the default name of a block, and `split` is a move of every `octal` game.
        let user_names: HashSet<_> = code.flat_map(list_latin_words).chain(["main", "split"]).collect();
        for line in text.lines() {
            for word in list_latin_words(&remove_untranslated_parts(line)) {
                // A quick fix declares `old_NAME` for the previous value of a field.
                let is_user_name = user_names.contains(word) || word.starts_with("old_");
                if !self.allowed_words.contains(word) && !is_user_name {
                    self.occurrences.entry(word.to_owned()).or_insert_with(|| format!("{location}: {line}"));
                }
            }
        }
    }

    fn search_output(&mut self, name: &str, game: &str, arguments: &[&str]) {
        let directory = TestDirectory::with_files(&[(FILE_NAME, game.as_bytes())]);
        let input = "подсказка\nходы\nнет\n1\nистория\nназад\nсправка\n";
        let output = directory.run_with_input(&[arguments, &[FILE_NAME, "--lang", "ru"]].concat(), input);
        let location = format!("{name} {}", arguments.join(" "));
        assert!(output.status < 2, "{location}: {output:#?}");
        let stdout =
            if output.stdout.starts_with("<svg") { extract_svg_text(&output.stdout) } else { output.stdout };
        // Markdown escapes some characters of names.
        self.search_text(&(stdout.replace('\\', "") + "\n" + &output.stderr), game, &location);
    }

    #[track_caller]
    fn assert_none_found(self) {
        let groups =
            self.occurrences.into_iter().map(|(word, occurrence)| (occurrence, word)).into_group_map();
        let lines =
            groups.iter().sorted().map(|(occurrence, words)| format!("{words:?} in {occurrence}")).join("\n");
        assert!(lines.is_empty(), "\n{lines}");
    }
}

#[test]
fn examples_have_no_english_under_any_command() {
    let mut finder = EnglishWordFinder::new();
    for path in list_examples() {
        let (name, game) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        finder.search_output(name, &game, &["solve"]);
        finder.search_output(name, &game, &["check", LIMIT_OPTION]);
        finder.search_output(name, &game, &["fmt"]);
        for block in solve_to_json(&game, &["--limit=1"])["blocks"].as_array().unwrap() {
            let commands: &[&str] = match block["kind"] == "game" {
                true => &[
                    "table",
                    "tree --depth=2",
                    "tree --strategy --depth=4",
                    "explain --format=text",
                    "picture",
                    "play",
                ],
                false => &["table", "tree", "explain", "picture"],
            };
            let exports = ["table --format=svg", "tree --depth=1 --format=csv", "picture --format=svg"];
            for command in commands.iter().chain(&exports) {
                let options = [LIMIT_OPTION, "--game", block["name"].as_str().unwrap()];
                finder.search_output(name, &game, &command.split(' ').chain(options).collect_vec());
            }
        }
    }
    finder.assert_none_found();
}

#[test]
fn diagnostics_have_no_english() {
    let mut finder = EnglishWordFinder::new();
    for &code in Code::ALL {
        finder.search_output(code.name(), get_sample_game(code), &["check"]);
    }
    for path in find_files(&get_tests_directory().join("cases/diagnostics"), "game") {
        let name = path.file_name().unwrap().to_str().unwrap();
        finder.search_output(name, &fs::read_to_string(&path).unwrap(), &["check", LIMIT_OPTION]);
    }
    finder.assert_none_found();
}

#[test]
fn help_has_no_english() {
    let mut finder = EnglishWordFinder::new();
    for command in COMMANDS.map(Some).into_iter().chain([None]) {
        let arguments = ["help"].into_iter().chain(command).chain(["--lang", "ru"]).collect_vec();
        let help = TestDirectory::with_files(&[]).run(&arguments).expect_success();
        finder.search_text(&help, "", &arguments.join(" "));
    }
    finder.assert_none_found();
}

#[test]
fn english_words_are_found() {
    let mut finder = EnglishWordFinder::new();
    finder.search_text(
        "ошибка[no-value]: ход take(k), W2, stones in heap, `solve --json`",
        "state heap # stones",
        "",
    );
    assert_eq!(finder.occurrences.keys().collect_vec(), ["stones"]);
}
