use gamespec_analysis::{Documentation, Stage};
use gamespec_diagnostic::Locale::English;
use gamespec_plugin::localized::{Localize, localize_shapes};

use crate::fixture::{Fixture, STONES};

/// Asserts that the hover at the cursor spans the text `covered` and contains each of `parts`.
#[track_caller]
fn assert_hover(marked: &str, stage: Stage, covered: &str, parts: &[&str]) {
    let file = Fixture::new(marked);
    let hover = file.snapshot().compute_hover(file.document, file.cursor, stage).unwrap().expect("a hover");
    let Documentation { code, body, example } = &hover.documentation;
    let (code, body, example) =
        (code.localize(English), localize_shapes(body, English), example.localize(English));
    let contents = format!("{code:?} {body:?} example: {example:?}");
    assert_eq!(&file.text[hover.span], covered, "{contents}");
    for part in parts {
        assert!(contents.contains(part), "no `{part}` in {contents}");
    }
    assert!(stage != Stage::Static || file.host.get_job_cache().get_job_count() == 0);
}

#[test]
fn positions() {
    let rules = "players Петя, Ваня\nstate n\nmove take(k in 1..2) when k <= n: n -= k\n";
    assert_hover(&format!("{rules}start §4"), Stage::Full, "start 4", &["Петя", "take(1)", "take(2)"]);
    assert_hover(
        &format!("{rules}start 4\nask moves(sta§rt)"),
        Stage::Quick,
        "start",
        &["`(4)` is W2", "take(1)"],
    );
    assert_hover(&format!("{rules}ask label(1§0)"), Stage::Quick, "10", &["`(10)` is W4", "(9)"]);
    assert_hover(&format!("{rules}ask label(ma§in(5))"), Stage::Full, "main(5)", &["(3)"]);
    assert_hover(
        "start A\nposition A -> §B\nposition B -> C  # the bridge\nposition C",
        Stage::Full,
        "B",
        &["the bridge", "W1"],
    );
}

#[test]
fn the_position_at_the_cursor_can_be_read_back() {
    let cases = [
        ("state a, b\nstart 1, §2\nmove a += 1", "main(1, 2)"),
        ("state a, b\nmove a += 1\nask label(3, §4)", "main(3, 4)"),
        ("game g\nstart 1\nposition 1 -> §5\nposition 5", "g(5)"),
    ];
    for (marked, expected) in cases {
        let file = Fixture::new(marked);
        let snapshot = file.snapshot();
        assert_eq!(snapshot.find_position_at(file.document, file.cursor).unwrap().as_deref(), Some(expected));
        assert!(
            snapshot
                .parse_position(file.document, gamespec_analysis::BlockSelector::Default, expected)
                .unwrap()
                .is_ok()
        );
    }
}

#[test]
fn fields_and_moves() {
    assert_hover(&STONES.replace("n -= k", "§n -= k"), Stage::Full, "n", &["state n", "Grid"]);
    assert_hover(&STONES.replace("take", "ta§ke"), Stage::Full, "take", &["move take(k in 1..2)", "win"]);
    assert_hover(
        "state n\nstart 3\nmove when n > 0: n §-= 1",
        Stage::Full,
        "move when n > 0: n -= 1",
        &["win"],
    );
}

#[test]
fn declarations() {
    assert_hover(
        "# The target.\n# Change it.\nconst T = 7 * 11\nask §T",
        Stage::Static,
        "T",
        &["const T = 7 * 11", "77", "The target. Change it."],
    );
    assert_hover(
        "def twice(x) = 2 * x  # doubles\nask twice§(1)",
        Stage::Static,
        "twice",
        &["def twice(x) = 2 * x", "doubles"],
    );
    assert_hover("ask [§k for k in 1..3]", Stage::Static, "k", &["k: whole number"]);
}

#[test]
fn built_in_words() {
    assert_hover("ask g§cd(4, 6)", Stage::Static, "gcd", &["greatest common divisor", "example: Some"]);
    assert_hover("state n\nask lab§el(3)", Stage::Static, "label", &["-> label", "example: Some"]);
    assert_hover("state n\nask label(3) == W§2", Stage::Static, "W2", &["player to move wins"]);
    assert_hover("state n\nsta§rt 3", Stage::Static, "start", &["Where play begins"]);
    assert_hover("state n\nend when st§uck: draw", Stage::Static, "stuck", &["No move is legal"]);
    assert_hover("po§ol p", Stage::Static, "pool", &["pool NAME"]);
    assert_hover("pool p\noutcome a: sta§ked = 1", Stage::Static, "staked", &["staked = number"]);
}

#[test]
fn a_solvers_statement() {
    let pool = "pool p\noutcome heads: staked = 10, chance = 50%\noutcome tails: staked = 90\nask best_stake(hea§ds)";
    assert_hover(pool, Stage::Full, "heads", &["outcome heads", "20"]);
}

#[test]
fn a_half_typed_line() {
    assert_hover("const Т = 5\nstate n\nmove when n < §Т and", Stage::Full, "Т", &["const Т = 5"]);
    assert_hover("state n\nask [s for s in 1..9 if los§ing(", Stage::Static, "losing", &["condition"]);
}

#[test]
fn faulty_rules_show_no_labels() {
    assert_hover(
        "state n\nstart §8\nmove when n > 1: n /= 2\nask label(3)",
        Stage::Full,
        "start 8",
        &["No results"],
    );
}

#[test]
fn comments_and_blanks_have_none() {
    for marked in ["const T = 1  # §T", "const T = 1\n§\nask T", "§"] {
        let file = Fixture::new(marked);
        assert_eq!(file.snapshot().compute_hover(file.document, file.cursor, Stage::Full).unwrap(), None);
    }
}
