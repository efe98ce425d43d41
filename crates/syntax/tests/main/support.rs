use gamespec_diagnostic::Fix;
use gamespec_syntax::{File, SolverKeywords, Statement, StatementKind};

pub(crate) const TOUR: &str = include_str!("data/tour.game");

/// Returns statements with one syntax error each. In the data file, `↵` is a line break inside a statement.
pub(crate) fn list_error_cases() -> impl Iterator<Item = String> {
    include_str!("data/errors.txt").lines().map(|line| line.replace('↵', "\n"))
}

fn make_keywords() -> SolverKeywords {
    SolverKeywords {
        block_kinds: vec!["pool".into()],
        statement_keywords: ["outcome", "take", "stake", "octal"].map(String::from).to_vec(),
    }
}

pub(crate) fn parse(text: &str) -> File {
    gamespec_syntax::parse(text, &make_keywords())
}

pub(crate) fn format(text: &str) -> String {
    gamespec_syntax::format(text, &make_keywords())
}

pub(crate) fn list_statements(file: &File) -> impl Iterator<Item = &Statement> {
    file.blocks.iter().flat_map(|block| &block.statements)
}

pub(crate) fn is_broken(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Broken(_))
}

/// Returns the tree without its spans.
pub(crate) fn format_without_spans(file: &File) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    format!("{:?}", file.blocks).split("..").map(|fragment| fragment.trim_matches(is_digit)).collect()
}

pub(crate) fn apply_fix(text: &str, fix: &Fix) -> String {
    let mut fixed_text = text.to_owned();
    for edit in fix.edits.iter().rev() {
        fixed_text.replace_range(std::ops::Range::<usize>::from(edit.span), &edit.text);
    }
    fixed_text
}
