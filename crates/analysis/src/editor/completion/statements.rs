//! Completions for whole statements and for the keys of a solver's statement.

use gamespec_check::{Referent, STATEMENTS, find_builtin_doc};
use gamespec_diagnostic::Offset;
use gamespec_plugin::{Kind, StatementForm};
use itertools::Itertools;

use super::snippet::expand_snippet;
use crate::editor::{OpenFile, documentation};
use crate::{Completion, Documentation, SymbolKind};

/// Labels and snippets. Each snippet begins with its statement's keyword. `@` is replaced by the game's first
/// field.
const SNIPPETS: &[(&str, &str)] = &[
    ("move", "move ${1:@ += 1}"),
    ("move when", "move when ${1:@ >= 1}: ${2:@ -= 1}"),
    ("move name(k in …)", "move ${1:take}(${2:k} in ${3:1..3}) when ${4:k <= @}: ${5:@ -= k}"),
    ("ask", "ask $0"),
    ("assert", "assert $0"),
    ("text", "text \"$1\""),
    ("state", "state ${1:n}"),
    ("start", "start ${1:10}"),
    ("start … for", "start ${1:s} for ${2:s} in ${3:1..20}"),
    ("end when", "end when ${1:@ == 0}: ${2:last_mover wins}"),
    ("end when stuck", "end when stuck: ${1:last_mover loses}"),
    ("const", "const ${1:N} = ${2:10}"),
    ("def", "def ${1:name}(${2:x}) = ${3:x}"),
    ("players", "players ${1:Alice}, ${2:Bob}"),
    ("position", "position ${1:A} -> ${2:B}"),
    ("strategy", "strategy ${1:name}: ${2:leave} ${3:@ == 0}"),
    ("limit", "limit ${1:100_000_000}"),
    ("game", "game ${1:name}"),
];

fn build_snippet_item(label: &str, snippet: String, documentation: Documentation) -> Completion {
    // A label with an ellipsis is not source text.
    let plain_text = if label.contains('…') { expand_snippet(&snippet) } else { label.into() };
    let kind = Some(SymbolKind::Keyword);
    Completion { label: label.into(), kind, plain_text, snippet: Some(snippet), documentation }
}

pub(super) fn list_statement_snippets(file: &OpenFile<'_>, cursor: Offset) -> Vec<Completion> {
    let is_game = file.get_block_kind(cursor) == Kind::GAME.word;
    let field = file.list_field_names(cursor).next().unwrap_or("n");
    let builtin_items = SNIPPETS.iter().filter_map(|(label, snippet)| {
        let builtin = STATEMENTS.iter().find(|builtin| snippet.split(' ').next() == Some(builtin.name))?;
        (is_game || !builtin.is_game_only).then(|| {
            build_snippet_item(label, snippet.replace('@', field), documentation::document_builtin(builtin))
        })
    });
    let forms = file.list_solvers(cursor).flat_map(|solver| &solver.statements);
    let solver_items = forms.map(|form| {
        build_snippet_item(form.word, format_snippet(form), documentation::document_statement(file, form))
    });
    let kinds = file
        .db
        .get_services()
        .descriptions
        .iter()
        .map(|solver| solver.kind)
        .filter(|kind| find_builtin_doc(kind.word).is_none());
    let headers = kinds.map(|kind| {
        build_snippet_item(
            kind.word,
            format!("{} ${{1:name}}", kind.word),
            documentation::document_block_kind(file, kind),
        )
    });
    if is_game {
        builtin_items.chain(solver_items).chain(headers).collect()
    } else {
        solver_items.chain(builtin_items).chain(headers).collect()
    }
}

fn format_snippet(form: &StatementForm) -> String {
    let name = if form.named { " ${1:name}:" } else { "" };
    let mut items = form.items.iter().filter(|item| item.required).zip(2..).map(|(item, tab_stop)| {
        let key = item.key.map(|key| format!("{key} = ")).unwrap_or_default();
        format!("{key}${tab_stop}")
    });
    format!("{}{name} {}$0", form.word, items.join(", "))
}

/// Returns the keys of `form` that the statement at `cursor` does not have yet.
pub(super) fn list_missing_keys(
    file: &OpenFile<'_>,
    form: &StatementForm,
    cursor: Offset,
) -> Vec<Completion> {
    let statement_tokens =
        file.find_continued_statement(cursor).map(|statement| file.get_tokens().slice(statement.span));
    let is_given = |key: &str| {
        statement_tokens.is_some_and(|tokens| {
            (1..tokens.tokens.len())
                .any(|index| tokens.get_text(index) == "=" && tokens.get_text(index - 1) == key)
        })
    };
    let build_item = |key: &'static str| {
        let documentation =
            documentation::document_referent(file, Referent::SolverKey(form.word, key), cursor);
        Completion {
            snippet: Some(format!("{key} = $0")),
            ..Completion::new(key, Some(SymbolKind::Parameter), documentation.unwrap_or_default())
        }
    };
    form.items.iter().filter_map(|item| item.key).filter(|key| !is_given(key)).map(build_item).collect()
}
