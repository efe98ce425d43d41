use gamespec_analysis::Access;

use crate::fixture::Fixture;

fn find_definition_line(marked: &str) -> Option<usize> {
    let file = Fixture::new(marked);
    file.snapshot()
        .find_definition(file.document, file.cursor)
        .unwrap()
        .map(|span| file.get_line_number(span.start()))
}

fn apply_rename(marked: &str, name: &str) -> Result<String, String> {
    let file = Fixture::new(marked);
    file.snapshot()
        .rename_symbol(file.document, file.cursor, name)
        .unwrap()
        .map(|edits| file.apply_edits(&edits))
        .map_err(|error| error.to_string())
}

#[track_caller]
fn assert_rename_error(marked: &str, name: &str, reason: &str) {
    let error = apply_rename(marked, name).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn definitions() {
    assert_eq!(find_definition_line("ask §Т\n# 🎲\nconst Т = 1"), Some(3));
    assert_eq!(find_definition_line("game a\nstate n\ngame b\nstate n\nmove n§ += 1"), Some(4));
    assert_eq!(find_definition_line("game a\nstate m\ngame b\nstate n\nask a(1).§m"), Some(2));
    assert_eq!(find_definition_line("position 1 -> §2\nposition 2"), Some(2));
    assert_eq!(find_definition_line("const T = 1\nask (§T +"), Some(1));
    assert_eq!(find_definition_line("const T = (\nask §T"), Some(1));
    assert_eq!(find_definition_line("ask a§bs(1)"), None);
}

#[test]
fn references_distinguish_reads_from_writes() {
    let file = Fixture::new("state §n, m\nmove when n > 0: m = 1; n -= 1\nask [n for n in 1..2]");
    let references = file.snapshot().find_references(file.document, file.cursor).unwrap();
    let accesses: Vec<_> = references.iter().map(|reference| reference.access).collect();
    assert_eq!(accesses, [Access::Declaration, Access::Read, Access::Write]);
}

#[test]
fn rename_follows_a_name_through_blocks_and_broken_lines() {
    let text = |name| {
        format!(
            "game a\nstate {name}\nmove when {name} > 0 and\nask [n for n in\ngame b\nstate n\nask a({name} = 1).{name}  # n\n"
        )
    };
    assert_eq!(apply_rename(&text("n").replacen("state n", "state §n", 1), "куча"), Ok(text("куча")));
    assert_eq!(
        apply_rename("position §A -> B\nposition B -> A", "sum").unwrap(),
        "position sum -> B\nposition B -> sum"
    );
    assert_eq!(apply_rename("const §T = 1\nask T + U", "U").unwrap(), "const U = 1\nask U + U");
}

#[test]
fn rename_changes_placeholders_and_no_literal_text() {
    let text = |name: &str, parameter: &str| {
        format!(
            "const {name} = 1\nstate n\ntext f\"T {{{{T}}}} {{{name}}}\"\nask \"{{T}}\": 1\n\
             move m({parameter} in 1..2) f\"k {{{parameter} + {name}}}\": n -= {parameter}"
        )
    };
    assert_eq!(apply_rename(&text("T", "k").replacen("+ T", "+ §T", 1), "Цель"), Ok(text("Цель", "k")));
    assert_eq!(apply_rename(&text("T", "k").replacen("{k", "{§k", 1), "f"), Ok(text("T", "f")));
    assert_rename_error(&text("T", "k").replacen("T", "§T", 1), "k", "already declared on line 5");
}

#[test]
fn rename_rejects_names_that_change_resolution() {
    assert_rename_error("const §A = 1\nconst B = 2", "B", "already declared on line 2");
    assert_rename_error("const §A = 1\nask [A + k for k in 1..2]", "k", "already declared on line 2");
    assert_rename_error("const A = 1\nask [A + k for §k in 1..2]", "A", "already declared on line 1");
    assert_rename_error("state n\nmove m(§k in 1..2): n -= k", "n", "already declared on line 1");
    assert_rename_error("def §f(x) = x\nask f(1) + abs(2)", "abs", "already has a meaning");
    assert_rename_error("const §A = 1", "when", "reserved");
    for name in ["", "2a", "a b", "(a)", "a # b"] {
        assert_rename_error("const §A = 1", name, "is not a name");
    }
}

#[test]
fn only_written_declarations_can_be_renamed() {
    assert_rename_error("ask a§bs(1)", "f", "built in");
    assert_rename_error("state n\nend when n == 0: Fir§st wins", "A", "`players` line");
    assert_rename_error("position §1", "A", "numbered");
    assert_rename_error("ask 1 §+ 1", "A", "no name");
    let file = Fixture::new("const Цель§ = 1");
    assert_eq!(
        &file.text[file.snapshot().prepare_rename(file.document, file.cursor).unwrap().unwrap()],
        "Цель"
    );
}
