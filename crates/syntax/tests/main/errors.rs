use std::fmt::Write;

use expect_test::expect_file;
use gamespec_diagnostic::Locale;

use crate::support::{apply_fix, list_error_cases, parse};

/// Renders the error of each case, and asserts that each of its fixes makes the case parse.
fn render_errors(locale: Locale) -> String {
    let mut report = String::new();
    for text in list_error_cases() {
        let errors = parse(&text).diagnostics;
        let [error] = &errors[..] else { panic!("{text}: {errors:#?}") };
        let (start, end) = (usize::from(error.span.start()), usize::from(error.span.end()));
        writeln!(report, "{}⟦{}⟧{}", &text[..start], &text[error.span], &text[end..]).unwrap();
        writeln!(report, "  {}: {}", error.code, error.message.format(locale)).unwrap();
        for help in &error.help {
            writeln!(report, "  help: {}", help.format(locale)).unwrap();
        }
        for fix in &error.fixes {
            let fixed_text = apply_fix(&text, fix);
            writeln!(report, "  {} ⇒ {}", fix.title.format(locale), fixed_text.replace('\n', "↵")).unwrap();
            // A fix corrects one error, and this line has two.
            let remaining_count = usize::from(text.contains("x^2 + y^2"));
            assert_eq!(parse(&fixed_text).diagnostics.len(), remaining_count, "{text} became {fixed_text}");
        }
        report.push('\n');
    }
    report
}

#[test]
fn each_case_gets_one_error_with_valid_fixes() {
    expect_file!["data/errors.expected"].assert_eq(&render_errors(Locale::English));
    expect_file!["data/errors.ru.expected"].assert_eq(&render_errors(Locale::Russian));
}
