use gamespec_diagnostic::Code;
use gamespec_syntax::{
    Expr, MAX_BRACKET_DEPTH, MAX_DEPTH, MAX_ERRORS, MAX_FILE_BYTES, MAX_STATEMENT_TOKENS, parse_expr,
};

use crate::support::{format, is_broken, list_statements, parse};

fn measure_depth(expr: &Expr) -> usize {
    1 + expr.list_children().into_iter().map(measure_depth).max().unwrap_or(0)
}

#[test]
fn exceeding_a_limit_breaks_only_that_statement() {
    let n = 2_000;
    for value in [
        "(".repeat(100_000) + "1" + &")".repeat(100_000),
        "[".repeat(MAX_STATEMENT_TOKENS),
        "1,".repeat(MAX_STATEMENT_TOKENS / 2) + "1",
        "1 + ".repeat(n) + "1",
        "1 ** ".repeat(n) + "1",
        "1 < ".repeat(n) + "1",
        "- ".repeat(n) + "1",
        "not ".repeat(n) + "p",
        "1 if p else ".repeat(n) + "1",
        "p".to_owned() + &".a".repeat(n),
        format!("p[{}0]", "0, ".repeat(n)),
        format!("[1{}]", " for i in p".repeat(n)),
        "[".repeat(20) + "1" + &("]".to_owned() + &" + 1".repeat(20)).repeat(20),
    ] {
        let file = parse(&format!("const T = {value}\nstate n"));
        let codes: Vec<_> = file.diagnostics.iter().map(|error| error.code).collect();
        assert_eq!(codes, [Code::TooLarge], "{}", &value[..30]);
        assert_eq!(list_statements(&file).map(is_broken).collect::<Vec<_>>(), [true, false]);
    }
}

#[test]
fn the_limits_themselves_are_allowed() {
    let sum = |terms: usize| parse_expr(&vec!["1"; terms].join(" + "));
    assert_eq!(measure_depth(&sum(MAX_DEPTH).unwrap()), MAX_DEPTH);
    assert!(sum(MAX_DEPTH + 1).is_err());
    let calls = "f(-".repeat(MAX_BRACKET_DEPTH - 1) + "f(1" + &")".repeat(MAX_BRACKET_DEPTH);
    assert_eq!(measure_depth(&parse_expr(&calls).unwrap()), MAX_DEPTH);
}

#[test]
fn an_error_in_nested_brackets_is_found_without_backtracking() {
    for opener in ["(", "[", "f(", "f(a = ", "p[", "p[:", "(a if ", "[a for a in ", "(a, ", "(a in {"] {
        let error = parse_expr(&(opener.repeat(40) + "$")).unwrap_err();
        assert_eq!(error.message.to_string(), "`$` has no meaning here", "{opener}");
    }
}

#[test]
fn a_long_list_is_not_deep() {
    let list = parse_expr(&format!("[{}]", "7, ".repeat(10_000))).unwrap();
    assert_eq!(list.list_children().len(), 10_000);
}

#[test]
fn unparsed_text_is_preserved_and_invalidates_its_block() {
    for (text, errors, code) in [
        ("#".repeat(MAX_FILE_BYTES + 1), 1, Code::TooLarge),
        ("s\0t\0a\0t\0e\0\n\0".repeat(9), 1, Code::Syntax),
        ("?\n".repeat(MAX_ERRORS) + "state   n\n", MAX_ERRORS + 1, Code::TooLarge),
    ] {
        let file = parse(&text);
        assert_eq!((file.diagnostics.len(), file.diagnostics[errors - 1].code), (errors, code));
        assert!(list_statements(&file).last().is_some_and(is_broken));
        assert!(format(&text) == text);
    }
}
