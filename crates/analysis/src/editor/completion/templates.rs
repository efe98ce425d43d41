//! Snippets that expand to a whole game.

use gamespec_diagnostic::{Offset, Span, message};
use gamespec_plugin::{Kind, Shape};

use super::snippet::expand_snippet;
use crate::editor::OpenFile;
use crate::{Completion, Documentation, SymbolKind};

const LABEL_PREFIX: &str = "new-";

const HEAP: &str = "state n
start ${1:10}
move take(k in 1..${2:3}) when k <= n: n -= k

ask [s for s in 0..${1:10} if losing(s)]$0";

const EXAM: &str = r#"players Petya, Vanya
state a, b
start (${1:7}, s) for s in 1..${2:69}
move a += ${3:1}
move a *= ${4:2}
move b += ${3:1}
move b *= ${4:2}
end when a + b >= ${5:77}: last_mover wins

ask "19": min(s for s in 1..${2:69} if any(label(p) == W1 for p in next(${1:7}, s)))
ask "20": [s for s in 1..${2:69} if label(${1:7}, s) == W2]
ask "21": [s for s in 1..${2:69} if label(${1:7}, s) == L2]$0"#;

const GRAPH: &str = "start ${1:A}
position ${1:A} -> ${2:B}, ${3:C}
position ${2:B} -> ${3:C}
position ${3:C}$0";

const BOARD: &str = "const N = ${1:3}
players X, O
state board[N, N] in {empty, X, O} = empty
move mark(r in 0..N - 1, c in 0..N - 1) when board[r, c] == empty: board[r, c] = to_move
end when ${2:any(all(board[r, c] == last_mover for c in 0..N - 1) for r in 0..N - 1)}: last_mover wins
end when stuck: draw$0";

/// Returns no items outside a game block.
pub(super) fn list_templates(file: &OpenFile<'_>, cursor: Offset) -> Vec<Completion> {
    if file.get_block_kind(cursor) != Kind::GAME.word {
        return Vec::new();
    }
    let templates = [
        ("heap", HEAP, message!("heap-template")),
        ("exam", EXAM, message!("exam-template")),
        ("graph", GRAPH, message!("graph-template")),
        ("board", BOARD, message!("board-template")),
    ];
    let items = templates.map(|(name, snippet, description)| {
        let plain_text = expand_snippet(snippet);
        let (body, example) = (vec![Shape::Text(description)], Some((&plain_text).into()));
        Completion {
            label: format!("{LABEL_PREFIX}{name}"),
            kind: Some(SymbolKind::Block),
            plain_text,
            snippet: Some(snippet.into()),
            documentation: Documentation { code: None, body, example },
        }
    });
    items.into()
}

/// Returns the text of the cursor's line if it is `LABEL_PREFIX` and any letters. The lexer splits such a word.
pub(super) fn find_template_word(file: &OpenFile<'_>, cursor: Offset) -> Option<Span> {
    let line = file.get_lines().find_content(cursor);
    let unindented = file.text[line].trim_start();
    let word = unindented.trim_end();
    let span = Span::at(line.end() - Offset::of(unindented), Offset::of(word));
    let is_template = word.strip_prefix(LABEL_PREFIX)?.chars().all(char::is_alphabetic);
    (is_template && span.contains_inclusive(cursor)).then_some(span)
}
