//! Where an `# allow:` comment applies.

use gamespec_diagnostic::Code::{self, EmptyRange, InvalidAllow, UnknownName};
use gamespec_syntax::SolverKeywords;

use crate::support::{apply_fix, check_text, with_input};

fn list_codes(text: &str) -> Vec<Code> {
    check_text(text).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn a_comment_applies_to_one_statement_before_and_after_formatting() {
    let cases: &[(&str, &[Code])] = &[
        ("ask 9..1  # allow: empty-range", &[]),
        ("ask 9..1#allow :no-start,empty-range", &[]),
        ("ask 9..1  # allow: no-start empty-range because it is a test", &[]),
        ("ask 9..1  # a test  # allow: empty-range  # really", &[]),
        ("ask (  # allow: empty-range\n  9..1\n)", &[]),
        ("ask (\n  9..1\n)  # allow: empty-range", &[]),
        ("ask (\n  # allow: empty-range\n\n  9..1)", &[]),
        ("\u{feff}# allow: empty-range\nask (\n  9..1)", &[]),
        ("ask 1\n  # allow: empty-range\n# a test\n# allow: no-start\n  ask 9..1", &[]),
        ("ask 9..1  # allow: no-start", &[EmptyRange]),
        ("ask 1  # allow: empty-range\nask 9..1", &[EmptyRange]),
        ("ask 9..1\n# allow: empty-range\nask 1", &[EmptyRange]),
        ("game g  # allow: empty-range\nask 9..1", &[EmptyRange]),
        ("# allow: empty-range\nask 8..1\nask 9..1", &[EmptyRange]),
        ("# ask 8..1  # allow: empty-range\nask 9..1", &[EmptyRange]),
        ("ask \"# allow: empty-range\": 9..1", &[EmptyRange]),
        ("ask 9..1  # allowed: empty-range", &[EmptyRange]),
        ("# allow: empty-range\n\n\nask 9..1", &[InvalidAllow, EmptyRange]),
        ("ask oops  # allow: unknown-name", &[UnknownName, InvalidAllow]),
    ];
    for (text, expected) in cases {
        for line_ending in ["\n", "\r\n", "\r"] {
            let text = text.replace('\n', line_ending);
            let formatted = gamespec_syntax::format(&text, &SolverKeywords::default());
            assert_eq!(list_codes(&text), *expected, "{text:?}");
            assert_eq!(list_codes(&formatted), *expected, "{formatted:?}");
        }
    }
}

#[test]
fn the_fix_adds_a_comment_or_extends_one() {
    for (text, expected) in [
        ("ask 9..1 \r\nask 1", "ask 9..1  # allow: empty-range \r\nask 1"),
        ("ask (9..1,\n  2)", "ask (9..1,\n  2)  # allow: empty-range"),
        ("ask 9..1  # тест", "ask 9..1  # тест  # allow: empty-range"),
        ("# allow: no-start  # why\nask 9..1", "# allow: no-start, empty-range  # why\nask 9..1"),
    ] {
        let fix = with_input(text, &[], |input| {
            let file = gamespec_check::check_file(input);
            file.suppressions.make_fix(text, input.tree, &file.diagnostics[0])
        });
        assert_eq!(apply_fix(text, &fix.unwrap()), expected);
        assert_eq!(list_codes(expected), []);
    }
}
