//! Variants in encoding, whitespace, operators and names do not change a file's results.

use serde_json::Value;

use crate::support::{TestDirectory, run_on_game, solve_to_json};

const PLAIN_GAME: &str = "\
# Shrink either heap.
game heaps
players Petya, Vanya
state left, right
start (9, 14)
move when left >= 2: left = left - 2
move when right >= 1: right = right // 3
move when left != right and left > 0: left = left - 1
end when 2 * left + right <= 6: last_mover wins
ask [s for s in 1..30 if losing(9, s)]
assert winning(start) or losing(start)
";

/// Returns the results that do not depend on names or line numbers.
fn extract_answers(report: &Value) -> [&Value; 7] {
    let (block, start) = (&report["blocks"][0], &report["blocks"][0]["starts"][0]);
    let (ask, assertion) = (&block["asks"][0]["value"], &block["asserts"][0]["holds"]);
    [
        &report["diagnostics"],
        &block["positions"],
        &start["position"],
        &start["label"],
        &start["plies"],
        ask,
        assertion,
    ]
}

fn apply_replacements(pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(PLAIN_GAME.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

#[test]
fn every_variant_gives_the_same_answers() {
    let expected = solve_to_json(PLAIN_GAME, &[]);
    assert!(extract_answers(&expected).iter().all(|answer| !answer.is_null()), "{expected}");
    let variants = [
        ("a byte order mark", format!("\u{feff}{PLAIN_GAME}")),
        ("CRLF", apply_replacements(&[("\n", "\r\n")])),
        ("CR", apply_replacements(&[("\n", "\r")])),
        ("no final line break", PLAIN_GAME.trim_end().to_owned()),
        ("blank lines and trailing spaces", apply_replacements(&[("\n", "  \n\n \t\n")])),
        ("tabs", apply_replacements(&[(" ", "\t")])),
        ("indented statements", apply_replacements(&[("\n", "\n    ")])),
        ("no-break spaces", apply_replacements(&[(" ", "\u{a0}")])),
        ("thin and wide spaces", apply_replacements(&[(", ", ",\u{2009}"), (": ", ":\u{3000}")])),
        ("dashes", apply_replacements(&[("- 2", "– 2"), ("- 1", "— 1")])),
        (
            "mathematical signs",
            apply_replacements(&[("-", "−"), (">=", "≥"), ("<=", "⩽"), ("!=", "≠"), ("*", "×")]),
        ),
        (
            "Russian names",
            apply_replacements(&[
                ("heaps", "кучи"),
                ("left", "левая"),
                ("right", "правая"),
                ("Petya", "Петя"),
            ]),
        ),
        (
            "Kazakh names",
            apply_replacements(&[
                ("heaps", "үйінді"),
                ("left", "сол_жақ"),
                ("right", "оң"),
                ("Petya", "Әлия"),
            ]),
        ),
    ];
    for (name, text) in variants {
        assert_eq!(extract_answers(&solve_to_json(text, &[])), extract_answers(&expected), "{name}");
    }
}

#[test]
fn locations_do_not_depend_on_line_terminators() {
    let game = format!("{PLAIN_GAME}ask [1,\n  nothing]\n");
    let expected = run_on_game(&game, "solve", &[]);
    expected.assert_stderr(1, "<stdin>:13:3");
    for terminator in ["\r\n", "\r"] {
        let run = run_on_game(format!("\u{feff}{}", game.replace('\n', terminator)), "solve", &[]);
        assert_eq!((&run.stdout, &run.stderr), (&expected.stdout, &expected.stderr));
    }
}

#[test]
fn results_do_not_depend_on_the_path() {
    let expected = solve_to_json(PLAIN_GAME, &[]);
    for path in ["Мои игры/урок 1 (копия).game", "ойын.txt", "no extension"] {
        assert_eq!(
            TestDirectory::with_files(&[(path, PLAIN_GAME.as_bytes())])
                .run(&["solve", "--json", path])
                .parse_json(),
            expected,
            "{path}"
        );
    }
}
