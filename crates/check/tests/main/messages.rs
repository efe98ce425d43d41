//! Each file in `messages/` holds cases separated by empty lines. The lines that begin with `|` are the
//! expected diagnostics; `UPDATE_EXPECT=1` rewrites them, and their Russian forms in `messages_ru/`.

use std::fmt::Write;
use std::path::Path;

use gamespec_diagnostic::Locale;
use itertools::Itertools;

use crate::support::{apply_fix, check_text};

fn render_diagnostics(case: &str, locale: Locale) -> String {
    let text = case.lines().filter(|line| !line.starts_with('|')).join("\n");
    let errors = check_text(&text).diagnostics;
    assert!(!errors.is_empty(), "no error in\n{text}");
    let mut output = format!("{text}\n");
    for error in &errors {
        let line = text[..error.span.start().into()].matches('\n').count();
        writeln!(
            output,
            "| {} at {} «{}»: {}",
            error.code,
            line + 1,
            &text[error.span],
            error.message.format(locale)
        )
        .unwrap();
        error.help.iter().for_each(|help| writeln!(output, "|   help: {}", help.format(locale)).unwrap());
        for fix in &error.fixes {
            let fixed_text = apply_fix(&text, fix);
            assert!(
                check_text(&fixed_text).diagnostics.len() < errors.len(),
                "the fix removes no diagnostic:\n{fixed_text}"
            );
            writeln!(output, "|   {}: {}", fix.title.format(locale), fixed_text.lines().nth(line).unwrap())
                .unwrap();
        }
    }
    output
}

fn assert_matches_snapshot(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/main/messages/{name}.txt"));
    let cases = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let render_cases = |locale| cases.split("\n\n").map(|case| render_diagnostics(case, locale)).join("\n");
    expect_test::expect_file![path].assert_eq(&render_cases(Locale::English));
    expect_test::expect_file![format!("messages_ru/{name}.txt")].assert_eq(&render_cases(Locale::Russian));
}

#[test]
fn names() {
    assert_matches_snapshot("names");
}

#[test]
fn types() {
    assert_matches_snapshot("types");
}

#[test]
fn rules() {
    assert_matches_snapshot("rules");
}

#[test]
fn positions() {
    assert_matches_snapshot("positions");
}

#[test]
fn solver_statements() {
    assert_matches_snapshot("statements");
}

#[test]
fn a_broken_declaration_causes_no_further_errors() {
    assert_matches_snapshot("one_cause");
}

#[test]
fn empty_ranges() {
    assert_matches_snapshot("ranges");
}

#[test]
fn invalid_allow_comments() {
    assert_matches_snapshot("allow");
}
