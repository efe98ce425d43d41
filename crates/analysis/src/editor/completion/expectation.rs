//! Infers what is valid at the cursor from the preceding tokens of the statement.

use gamespec_diagnostic::{Offset, Span};
use gamespec_plugin::StatementForm;
use gamespec_syntax::TokenKind;

use crate::editor::token_slice::TokenSlice;
use crate::editor::{OpenFile, documentation};

pub(super) enum Expectation<'db> {
    Statement,
    Keywords(&'static [&'static str]),
    Names(NameContext),
    Keys(&'db StatementForm),
    /// Any name is valid, because a graph position may be declared later.
    NewName,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameContext {
    /// A value that needs no position and no solver.
    Constant,
    /// A value in a rule, which may read the state.
    Rule,
    /// A value after `->`, which may also name a game.
    Split,
    Question,
    /// A value in a `def` or a strategy, where anything may be used.
    Anything,
    /// The target of an effect.
    Field,
    /// The name after `p.`.
    Member,
    Node,
    /// The whole `start` of a game without fields: a graph position or a constant.
    Start,
    Player,
}

use Expectation::{Keys, Keywords, Names, NewName};

const OPERATORS: Expectation<'_> = Keywords(&["and", "or", "if", "else", "for", "in", "not"]);

/// Returns the likeliest first. `offset` is the start of the word at the cursor.
pub(super) fn infer_expectations<'db>(file: &OpenFile<'db>, offset: Offset) -> Vec<Expectation<'db>> {
    let statement = file.find_continued_statement(offset).filter(|statement| statement.span.start() < offset);
    let typed = statement.map(|statement| file.get_tokens().slice(Span::new(statement.span.start(), offset)));
    // The parser treats an incomplete keyword on an indented line as a continuation of the previous statement.
    if file.get_lines().begins_line(offset) && typed.is_none_or(|typed| !typed.is_unfinished()) {
        return vec![Expectation::Statement];
    }
    let Some(typed) = typed else { return Vec::new() };
    let keyword = typed.get_text(0);
    if typed.get_last_text() == "." {
        return vec![Names(NameContext::Member)];
    }
    if typed.list_binding_patterns().last().is_some_and(|pattern| pattern.end == typed.tokens.len()) {
        return if typed.ends_in_value() && keyword != "def" { vec![Keywords(&["in"])] } else { Vec::new() };
    }
    let is_in_placeholder = typed.list_open_brackets().get(1).is_some_and(|bracket| {
        let previous = bracket.token_index - 1;
        typed.get_text(bracket.token_index) == "{"
            && (typed.tokens[previous].kind == TokenKind::String || typed.get_text(previous) == "}")
    });
    match keyword {
        _ if is_in_placeholder => expect_expression(typed, NameContext::Constant),
        "ask" | "assert" => expect_expression(typed, NameContext::Question),
        "start" if typed.tokens.len() == 1 && file.list_field_names(offset).next().is_none() => {
            vec![NewName, Names(NameContext::Start)]
        }
        "start" | "limit" => expect_expression(typed, NameContext::Constant),
        "const" if typed.contains("=") => expect_expression(typed, NameContext::Constant),
        "def" if typed.contains("=") => expect_expression(typed, NameContext::Anything),
        "state" => expect_in_state(typed),
        "move" => expect_in_move(typed),
        "end" | "position" if typed.contains(":") && typed.list_open_brackets().len() == 1 => {
            expect_terminal_result(typed)
        }
        "end" if typed.tokens.len() == 1 => vec![Keywords(&["when"])],
        "end" if typed.tokens.len() == 2 => {
            [Keywords(&["stuck"])].into_iter().chain(expect_expression(typed, NameContext::Rule)).collect()
        }
        "end" => expect_expression(typed, NameContext::Rule),
        "position" if !typed.ends_in_value() => vec![NewName, Names(NameContext::Node)],
        "strategy" => match typed.tokens.len() {
            ..3 => Vec::new(),
            3 => vec![Keywords(&["play", "leave"])],
            4 => expect_operand(NameContext::Anything),
            _ => expect_expression(typed, NameContext::Anything),
        },
        _ => documentation::find_statement_form(file, keyword, offset)
            .map_or_else(Vec::new, |form| expect_in_solver_statement(typed, form)),
    }
}

fn expect_operand<'db>(context: NameContext) -> Vec<Expectation<'db>> {
    vec![Names(context), Keywords(&["not", "true", "false"])]
}

fn expect_expression<'db>(typed: TokenSlice<'_>, context: NameContext) -> Vec<Expectation<'db>> {
    if typed.ends_in_value() { vec![OPERATORS] } else { expect_operand(context) }
}

fn expect_in_state<'db>(typed: TokenSlice<'_>) -> Vec<Expectation<'db>> {
    let is_past_names = typed.contains("in") || typed.contains("=");
    match (typed.ends_in_value(), is_past_names) {
        (true, false) => vec![Keywords(&["in"])],
        (false, false) if typed.list_open_brackets().len() == 1 => Vec::new(),
        _ => expect_expression(typed, NameContext::Constant),
    }
}

fn expect_in_move<'db>(typed: TokenSlice<'_>) -> Vec<Expectation<'db>> {
    let is_outermost = typed.list_open_brackets().len() == 1;
    if typed.tokens.len() == 1 {
        vec![Names(NameContext::Field), Keywords(&["when", "let"])]
    } else if typed.contains("->") || typed.contains("→") {
        expect_expression(typed, NameContext::Split)
    } else if is_outermost && matches!(typed.get_last_text(), ":" | ";" | "then") {
        vec![Names(NameContext::Field), Keywords(&["let"])]
    } else if is_outermost && typed.ends_in_value() {
        vec![
            Keywords(if typed.contains(":") || typed.contains("when") { &["then"] } else { &["when"] }),
            OPERATORS,
        ]
    } else {
        expect_expression(typed, NameContext::Rule)
    }
}

fn expect_terminal_result<'db>(typed: TokenSlice<'_>) -> Vec<Expectation<'db>> {
    match typed.get_last_text() {
        ":" => vec![Names(NameContext::Player), Keywords(&["draw"])],
        "wins" | "loses" | "draw" => Vec::new(),
        _ if typed.ends_in_value() => vec![Keywords(&["wins", "loses"]), OPERATORS],
        _ => expect_operand(NameContext::Rule),
    }
}

fn expect_in_solver_statement<'db>(typed: TokenSlice<'_>, form: &'db StatementForm) -> Vec<Expectation<'db>> {
    if form.named && !typed.contains(":") {
        return Vec::new();
    }
    let begins_item = typed.list_open_brackets().len() == 1
        && (typed.tokens.len() == 1 || matches!(typed.get_last_text(), ":" | ","));
    match (begins_item, form.items.iter().any(|item| item.key.is_none())) {
        (true, false) => vec![Keys(form)],
        (true, true) => vec![Keys(form), Names(NameContext::Constant)],
        (false, _) => expect_expression(typed, NameContext::Constant),
    }
}
