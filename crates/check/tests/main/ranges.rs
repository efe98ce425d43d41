//! Which ranges get the `empty-range` warning.

use gamespec_diagnostic::Code;

use crate::support::{check_valid_text, with_input};

/// Returns the text of each diagnostic, which must be an `empty-range`, and whether it has a fix.
#[track_caller]
fn list_warnings<'t>(text: &'t str, overrides: &[(&str, &str)]) -> Vec<(&'t str, bool)> {
    let file = with_input(text, overrides, gamespec_check::check_file);
    assert!(file.blocks.iter().all(|block| block.model.is_some()), "{text}");
    assert!(
        file.diagnostics.iter().all(|warning| warning.code == Code::EmptyRange),
        "{:?}",
        file.diagnostics
    );
    file.diagnostics.iter().map(|warning| (&text[warning.span], !warning.fixes.is_empty())).collect()
}

const CONSTANTS: &str = "const ZERO = 0\nconst ONE = 1\nconst TOP = 9\nconst ENDS = [9, 1]\nstate n";

#[test]
fn a_descending_range_of_constants_is_reported() {
    for (range, has_fix) in [
        ("2..1", true),
        ("2**5..-1", true),
        ("TOP..1", true),
        ("len(ENDS)..0", true),
        ("TOP..ONE", false),
        ("ONE..ZERO", false),
        ("5..ONE", false),
        ("1..ONE - 5", false),
        ("ENDS[0]..ENDS[1]", false),
        ("max(ENDS)..min(ENDS)", false),
        ("9223372036854775807..-9223372036854775808", true),
    ] {
        let text = format!("{CONSTANTS}\nassert all(k < 0 for k in {range})");
        assert_eq!(list_warnings(&text, &[]), [(range, has_fix)]);
    }
}

#[test]
fn every_kind_of_statement_is_checked() {
    for statement in [
        "const R = TOP..1",
        "def f(k) = k in TOP..1\nask f(1)",
        "move take(k in TOP..1): n -= k",
        "move when n in TOP..1: n -= 1",
        "end when n in TOP..1: draw",
        "strategy s: leave n in TOP..1",
        "start s for s in [1] + (TOP..1)",
        "state m in [1] + (TOP..1)",
    ] {
        assert_eq!(list_warnings(&format!("{CONSTANTS}\n{statement}"), &[]), [("TOP..1", true)]);
    }
}

#[test]
fn a_range_that_depends_on_a_position_or_a_size_is_not_reported() {
    for statement in [
        "move take(k in 1..n): n -= k",
        "move take(k in n..1): n -= k",
        "ask [k for k in 3..3]",
        "ask [k for k in 1..ZERO]",
        "ask [k for k in 0..ZERO - 1]",
        "ask [k for k in TOP + 1..TOP]",
        "ask [k for k in 0..len(ENDS) - 3]",
        "const WINDOWS = [k for k in 0..ONE - 4]",
        "move take(k in 0..ONE - 4): n -= k",
        "ask [k for ONE in 6..7 for k in 5..ONE]",
        "def tail(xs) = [k for k in 5..xs[0]]",
        "ask [k for k in 5..1 // ZERO]",
    ] {
        check_valid_text(&format!("{CONSTANTS}\n{statement}"));
    }
}

#[test]
fn overrides_are_checked_and_get_no_fix() {
    let text = "const LOW = 1\nconst ALL = 1..9\nask [k for k in LOW..9]";
    assert_eq!(list_warnings(text, &[]), []);
    assert_eq!(list_warnings(text, &[("LOW", "20")]), [("LOW..9", false)]);
    assert_eq!(list_warnings(text, &[("ALL", "9..1")]), [("const ALL = 1..9", false)]);
}
