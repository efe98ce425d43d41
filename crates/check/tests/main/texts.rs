//! `text` statements, f-strings and the phrases of moves.

use gamespec_diagnostic::Code;
use gamespec_model::{Move, Value};

use crate::support::{apply_fix, check_text, check_valid_text, compile_game, with_input};

const GAME: &str = "const T = 7\nplayers Ann, Bob\nstate n\nstart 5\ndef twice(x) = 2 * x\n";

#[track_caller]
fn evaluate_text(string: &str) -> String {
    check_valid_text(&format!("{GAME}text {string}")).blocks[0].texts.concat()
}

/// Asserts that `statement` has one diagnostic, at the text `location`, and that the game keeps its model unless
/// the statement is a broken move.
#[track_caller]
fn assert_error(statement: &str, code: Code, location: &str, message: &str) {
    let text = format!("{GAME}{statement}");
    let file = check_text(&text);
    let [error] = &file.diagnostics[..] else { panic!("{:?}", file.diagnostics) };
    assert_eq!((error.code, &text[error.span]), (code, location));
    assert!(error.message.to_string().contains(message), "{}", error.message);
    assert_eq!(file.blocks[0].model.is_none(), code == Code::Syntax && statement.starts_with("move"));
}

fn format_phrase(statement: &str, arguments: Vec<Value>) -> Result<String, String> {
    let file = check_valid_text(&format!("{GAME}move n += 1\n{statement}"));
    let played = Value::Move(Move { name: "go".into(), arguments }.into());
    let result = file.blocks[0].model.as_ref().unwrap().phrases[&1].format_move(&played);
    result.map(|phrase| phrase.to_string()).map_err(|fault| fault.message.to_string())
}

#[test]
fn placeholders_print_values_as_answers_do() {
    assert_eq!(evaluate_text(r#"f"{T}{-T} {twice(T) + 1}""#), "7-7 15");
    assert_eq!(
        evaluate_text(r#"f"{[k for k in {1, 2}]} {T, Ann} {1..T} {T != 7} {[1, 2, 3][1:]}""#),
        "[1, 2] (7, Ann) 1..7 false [2, 3]"
    );
    assert_eq!(evaluate_text("f«ровно { T × 2 } # камней»"), "ровно 14 # камней");
    assert_eq!(evaluate_text(r#"f"""#), "");
}

#[test]
fn doubled_braces_are_literal_only_in_an_f_string() {
    assert_eq!(evaluate_text(r#"f"{{T}} {{{T}}}""#), "{T} {7}");
    assert_eq!(evaluate_text(r#""{T} {{""#), "{T} {{");
}

#[test]
fn f_strings_stand_wherever_strings_do_and_follow_overrides() {
    let text = format!("{GAME}text f\"a {{T}}\"\ntext \"b\"\nask f\"19 ({{T}})\": 1");
    let block = with_input(&text, &[("T", "9")], gamespec_check::check_file).blocks.remove(0);
    assert_eq!(block.model.unwrap().texts, ["a 9", "b"]);
    assert_eq!(block.questions[0].title.as_deref(), Some("19 (9)"));
}

#[test]
fn text_and_f_remain_names() {
    let file = check_valid_text("const text = 2\ndef f(x) = x\nask f(1) +\ntext\nask (1,\ntext + f(text))");
    assert_eq!(file.blocks[0].questions.len(), 2);
    check_valid_text("state text, f\nstart 1, 1\nmove when text > 0:\ntext -= f");
}

#[test]
fn errors_are_located_in_the_string() {
    assert_error(r#"text f"ход {T} {U}""#, Code::UnknownName, "U", "`U`");
    assert_error(r#"text f"{n}""#, Code::TypeMismatch, "n", "changes during play");
    assert_error(r#"ask f"a {1 + T // 0}": 1"#, Code::DivisionByZero, "T // 0", "zero");
    assert_error(r#"text f"ход {T +} b""#, Code::Syntax, "+", "value");
    assert_error(r#"text f"a { } b""#, Code::Syntax, "{ }", "no expression");
    assert_error(r#"text f"a {T""#, Code::Syntax, "{", "no matching brace");
    assert_error(r#"text f"a } {T}""#, Code::Syntax, "}", "no matching brace");
    assert_error("text Two players", Code::Syntax, "text", "string in quotes");
    assert_error(r#"move go(k in 1..2) f"{k + n}": n -= k"#, Code::TypeMismatch, "n", "changes during play");
    assert_error(r#"move f"{T // 0}": n -= 1"#, Code::DivisionByZero, "T // 0", "zero");
    assert_error(r#"move " ": n -= 1"#, Code::InvalidValue, r#"" ""#, "empty");
}

#[test]
fn a_format_specifier_is_an_error_with_a_fix() {
    for specifier in [":>5", ":.2f", "!r", "=", ":=5", ":#x"] {
        let statement = format!("text f\"{{T{specifier}}}\"");
        assert_error(&statement, Code::Syntax, specifier, "format specifiers");
        let text = format!("{GAME}{statement}");
        let fixed = apply_fix(&text, &check_text(&text).diagnostics[0].fixes[0]);
        assert_eq!(check_valid_text(&fixed).blocks[0].texts, ["7"]);
    }
}

#[test]
fn sizes_are_limited() {
    let long_list = r#"f"{[0] * 5000}""#;
    assert_error(&format!("text {long_list}"), Code::TooLarge, long_list, "10,000 characters");
    assert_error(&format!("text f\"{}\"", "{T}".repeat(1001)), Code::TooLarge, "{T}", "1,000 placeholders");
    let long_phrase = format!("\"{}\"", "я".repeat(201));
    assert_error(&format!("move {long_phrase}: n -= 1"), Code::TooLarge, &long_phrase, "200 characters");
    let error = format_phrase(r#"move go(k in 1..2) f"{[k] * 100}": n -= k"#, vec![Value::Int(1)]);
    assert!(error.unwrap_err().contains("200 characters"));
}

#[test]
fn a_phrase_reads_constants_and_parameters() {
    let statement =
        r#"move go(k in 1..2, (r, c) in [(0, 1)]) f"{twice(k)} of {T} to {[c + i for i in 0..r]}": n -= k"#;
    let arguments = vec![Value::Int(2), Value::tuple([Value::Int(1), Value::Int(5)])];
    assert_eq!(format_phrase(statement, arguments).unwrap(), "4 of 7 to [5, 6]");
    let error = format_phrase(r#"move go(k in 0..1) f"{T // k}": n -= 1"#, vec![Value::Int(0)]);
    assert!(error.unwrap_err().ends_with("in the phrase of the move `go(0)`"));
}

#[test]
fn a_phrase_does_not_change_the_rules() {
    let compile =
        |phrase: &str| compile_game(&format!("{GAME}move go(k in 1..2) {phrase} when k <= n: n -= k"));
    assert_eq!(compile(r#"f"{Ann} takes {twice(k)}""#), compile(""));
}
