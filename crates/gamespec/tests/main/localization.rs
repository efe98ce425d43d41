//! The selection of the locale, and the command line's own text in Russian.

use crate::support::{CommandOutput, STONES, TestDirectory, create_command, run_on_game, solve_to_json};

const INVALID_GAME: &str = "pool race\noutcome a: staked = -1";

#[test]
fn lang_is_accepted_before_and_after_the_command() {
    for arguments in
        [&["--lang=ru", "solve", "-"][..], &["solve", "--lang", "ru", "-"], &["solve", "-", "--lang=ru"]]
    {
        let output = CommandOutput::capture(&mut create_command(arguments), STONES).expect_success();
        assert!(output.contains("строка 7") && output.contains("⇒ верно"), "{output}");
    }
    run_on_game(STONES, "solve", &["--lang", "de"]).assert_stderr(2, "en, ru");
}

/// Other systems do not take the locale from the environment.
#[cfg(target_os = "linux")]
#[test]
fn system_locale_is_the_default_except_for_json() {
    let run = |locale: &str, arguments: &[&str]| {
        let mut command = crate::support::create_command_in_system_locale(arguments);
        CommandOutput::capture(command.env_remove("LANGUAGE").env("LC_ALL", locale), INVALID_GAME)
    };
    run("ru_RU.UTF-8", &["check", "-"]).assert_stderr(1, "Проверен 1 файл: 1 ошибка, 0 предупреждений.");
    run("ru_RU.UTF-8", &["check", "-", "--lang", "en"]).assert_stderr(1, "Checked 1 file");
    for locale in ["C", "de_DE.UTF-8"] {
        run(locale, &["check", "-"]).assert_stderr(1, "Checked 1 file");
    }
    assert_eq!(run("ru_RU.UTF-8", &["solve", "-", "--json"]).parse_json(), solve_to_json(INVALID_GAME, &[]));
}

#[test]
fn lang_changes_only_the_messages_in_json() {
    let mut expected = solve_to_json(INVALID_GAME, &[]);
    expected["diagnostics"][0]["message"] = "сумма ставок на исход не может быть отрицательной".into();
    assert_eq!(solve_to_json(INVALID_GAME, &["--lang", "ru"]), expected);
    assert_eq!(solve_to_json(STONES, &["--lang", "ru"]), solve_to_json(STONES, &[]));
}

#[test]
fn usage_errors_are_localized() {
    for (arguments, english, russian) in [
        (&["solv"][..], "did you mean `solve`", "команды `solv` нет"),
        (&["solve"], "missing: <FILE>", "не указан обязательный аргумент: <ФАЙЛ>"),
        (&["solve", "-", "--jsn"], "did you mean `--json`", "лишний аргумент `--jsn`"),
        (&["solve", "-", "--json=1"], "takes no value", "без значения"),
        (&["solve", "-", "--json", "--json"], "more than once", "только один раз"),
        (&["solve", "-", "--limit"], "requires a value", "не указано значение"),
        (&["solve", "-", "--threads", "0"], "from 1 to 1024", "от 1 до 1024"),
        (&["tree", "-", "--format", "png"], "possible values: text", "возможные значения: text"),
    ] {
        for (language, expected) in [("en", english), ("ru", russian)] {
            CommandOutput::capture(create_command(&["--lang", language]).args(arguments), "")
                .assert_stderr(2, expected);
        }
    }
}

#[test]
fn the_game_in_the_russian_help_is_valid() {
    let help = CommandOutput::capture(&mut create_command(&["--help", "--lang", "ru"]), "").expect_success();
    let game = help.split_once("в файле камни.game:").unwrap().1.split_once("\n\n").unwrap().0;
    assert_eq!(solve_to_json(game, &[])["blocks"][0]["starts"][0]["label"], "W3");
}

#[test]
fn play_accepts_the_keywords_of_both_locales() {
    let directory = TestDirectory::with_files(&[("a.game", STONES.as_bytes())]);
    let play = |side: &str, keywords: [&str; 6]| {
        let input = format!("1\n{}\n1\n", keywords.join("\n"));
        let output = directory.run_with_input(&["play", "a.game", "--lang", "ru", "--as", side], &input);
        keywords
            .iter()
            .fold(output.expect_success(), |text, keyword| text.replace(&format!("> {keyword}\n"), ">\n"))
    };
    let transcript = play("второй", ["подсказка", "Ходы", "история", "назад", "справка", "выход"]);
    assert_eq!(transcript, play("second", ["hint", "moves", "history", "undo", "help", "quit"]));
    assert!(
        transcript.contains("Ваш последний ход отменён.") && !transcript.contains("невозможен"),
        "{transcript}"
    );
}
