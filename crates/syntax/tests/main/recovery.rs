use gamespec_syntax::{Name, StatementKind};

use crate::support::{is_broken, list_error_cases, list_statements, parse};

fn list_statement_texts(text: &str) -> Vec<(&str, bool)> {
    list_statements(&parse(text)).map(|statement| (&text[statement.span], is_broken(statement))).collect()
}

#[test]
fn a_syntax_error_does_not_affect_adjacent_statements() {
    for case in list_error_cases() {
        for indent in ["", "  "] {
            let text = format!("{indent}state m\n{indent}{case}\n{indent}limit 5\n");
            let found = list_statement_texts(&text);
            assert_eq!(parse(&text).diagnostics.len(), 1, "{text}");
            assert_eq!(
                (found[0], found[found.len() - 1]),
                (("state m", false), ("limit 5", false)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_keyword_ends_a_statement_only_in_the_first_column() {
    assert_eq!(list_statement_texts("ask label(\n  start)"), [("ask label(\n  start)", false)]);
    assert_eq!(list_statement_texts("  ask label(\n  start)"), [("ask label(\n  start)", false)]);
    assert_eq!(list_statement_texts("ask label(\nstart)"), [("ask label(", true), ("start)", true)]);
    assert_eq!(list_statement_texts("ask 1 +\n# why\n\nn"), [("ask 1 +\n# why\n\nn", false)]);
}

#[test]
fn a_broken_statement_still_declares_its_names() {
    for (text, expected) in [
        ("const T = (70 +", "const: T /"),
        ("const A = x, B = y", "const: A B /"),
        ("T = 77", "const: T /"),
        ("def f(x): return x", "def: f /"),
        ("state a, b[N] = x, y", "state: a b /"),
        ("stat last in {none, add = none", "state: last / none add"),
        ("players A B", "players: A B /"),
        ("move take(k in", "move: take /"),
        ("move n -=", "move: /"),
        ("position 7 -> 8 9", "position: 7 /"),
        ("strategy s: pla", "strategy: s /"),
        ("outcome a: staked =", "outcome: a /"),
        ("stake min =", "stake: /"),
        ("Some words here", "?: /"),
    ] {
        let file = parse(text);
        let StatementKind::Broken(broken) = &file.blocks[0].statements[0].kind else { panic!("{text}") };
        let list = |names: &[Name]| names.iter().map(|name| [" ", &name.text].concat()).collect::<String>();
        let word = broken.keyword.as_deref().unwrap_or("?");
        assert_eq!(format!("{word}:{} /{}", list(&broken.names), list(&broken.symbols)), expected);
    }
}

#[test]
fn a_broken_header_still_opens_its_block() {
    let file = parse("state n\ngame a:\n  state n\nPool b\ntake 1%\ngame\ngame c");
    let blocks: Vec<_> = file
        .blocks
        .iter()
        .map(|it| (it.get_kind(), it.get_name(), it.has_broken_header(), it.statements.len()))
        .collect();
    let expected = [
        ("game", Some("main"), false, 1),
        ("game", Some("a"), true, 1),
        ("pool", Some("b"), true, 1),
        ("game", None, true, 0),
        ("game", Some("c"), false, 0),
    ];
    assert_eq!(blocks, expected);
}

#[test]
fn a_file_of_comments_has_no_block() {
    assert_eq!(parse("\u{feff}# nothing yet\n\n"), Default::default());
}
