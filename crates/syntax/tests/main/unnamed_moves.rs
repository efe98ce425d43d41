//! An effect that is written where a move is expected.

use crate::support::{apply_fix, parse};

/// Returns the message of the first error, and the text after its fix.
fn diagnose_text(text: &str) -> (String, Option<String>) {
    let error = parse(text).diagnostics.remove(0);
    (error.message.to_string(), error.fixes.first().map(|fix| apply_fix(text, fix)))
}

#[test]
fn the_fix_names_the_move_and_uses_the_name() {
    for (text, expected) in [
        ("move n *= 3\nstrategy s: play n*=3", "move n_times_3: n *= 3\nstrategy s: play n_times_3"),
        (
            "ask after(n −= 1, start)\nmove when n > 0: n -= 1",
            "ask after(n_minus_1, start)\nmove n_minus_1 when n > 0: n -= 1",
        ),
        ("move: n = 0\nask after(n = 0, 7)", "move n_to_0: n = 0\nask after(n_to_0, 7)"),
        ("move n += 1\nask moves(1) == [n += 1]", "move n_plus_1: n += 1\nask moves(1) == [n_plus_1]"),
        (
            "move a -= 1\nmove a -= 1; b += 1\nstrategy s: play a -= 1; b += 1",
            "move a -= 1\nmove move_2: a -= 1; b += 1\nstrategy s: play move_2",
        ),
        (
            "const n_plus_1 = 1\nmove n += 1\ndef f(p) = after(n += 1, p)",
            "const n_plus_1 = 1\nmove move_1: n += 1\ndef f(p) = after(move_1, p)",
        ),
        (
            "move a += 1\nmove я *= 2\nstrategy s: play (я *= 2) if a > 3 else a += 1 if a > 0 else я *= 2",
            "move a_plus_1: a += 1\nmove я_times_2: я *= 2\n\
             strategy s: play (я_times_2) if a > 3 else a_plus_1 if a > 0 else я_times_2",
        ),
    ] {
        let (message, fixed) = diagnose_text(text);
        assert!(message.ends_with("has no name, so it cannot be used here"), "{text}: {message}");
        assert_eq!(fixed.as_deref(), Some(expected));
        assert_eq!(parse(expected).diagnostics, []);
    }
}

#[test]
fn the_effect_of_a_named_move_is_replaced_by_its_name() {
    let (_, fixed) = diagnose_text("move double: n *= 2\nstrategy s: play n *= 2");
    assert_eq!(fixed.unwrap(), "move double: n *= 2\nstrategy s: play double");
}

#[test]
fn there_is_no_fix_unless_the_effect_identifies_one_move() {
    for (text, expected) in [
        ("move when n > 5: n -= 1\nmove when n < 2: n -= 1\nstrategy s: play n -= 1", "has no name"),
        ("move take(k in 1..2): n -= k\nstrategy s: play n -= k", "by its name"),
        ("move n -= 1\nstrategy s: play n -= 2", "by its name"),
        ("move n -= 1\ngame other\nask after(n -= 1, 7)", "by its name"),
    ] {
        let (message, fixed) = diagnose_text(text);
        assert!(message.contains(expected) && fixed.is_none(), "{text}: {message}");
    }
}

#[test]
fn a_comparison_with_one_equals_sign_is_not_taken_for_a_move() {
    let (_, fixed) = diagnose_text("move n = 0\nstrategy s: leave n = 0");
    assert_eq!(fixed.unwrap(), "move n = 0\nstrategy s: leave n == 0");
}
