//! Signature help for calls, for the fields of a `start` statement and for the items of a solver's statement.

use gamespec_check::{DeclarationKind, FUNCTIONS, Referent};
use gamespec_diagnostic::{Message, Offset, Span, message};
use gamespec_model::Type;
use gamespec_syntax::TokenKind;
use itertools::Itertools;

use super::token_slice::{OpenBracket, TokenSlice};
use super::{OpenFile, documentation};
use crate::Signature;

/// A function, or a statement whose items are written like arguments.
struct Callee<'db> {
    signature: Signature,
    /// For each parameter, the `key` by which `key = value` refers to it.
    keys: Vec<Option<&'db str>>,
    /// Whether the last parameter takes any number of arguments.
    is_variadic: bool,
}

pub(crate) fn compute_signature_help(file: &OpenFile<'_>, cursor: Offset) -> Option<Signature> {
    let token = file.find_token(cursor);
    if token.is_some_and(|token| token.kind == TokenKind::Comment && token.span.start() < cursor) {
        return None;
    }
    let statement =
        file.find_continued_statement(cursor).filter(|statement| statement.keyword_span.end() < cursor)?;
    let typed = file.get_tokens().slice(Span::new(statement.span.start(), cursor));
    let brackets = typed.list_open_brackets();
    let (callee, bracket) = brackets
        .iter()
        .rev()
        .find_map(|bracket| Some((find_callee(file, typed, bracket, cursor)?, bracket)))?;

    let parameter_count = callee.signature.parameters.len();
    let active_parameter = match find_current_key(file.get_tokens().slice(statement.span), bracket) {
        Some(key) => callee.keys.iter().position(|candidate| *candidate == Some(key)),
        None if callee.is_variadic => {
            parameter_count.checked_sub(1).map(|last| last.min(bracket.comma_count))
        }
        None => Some(bracket.comma_count).filter(|index| *index < parameter_count),
    };
    Some(Signature { active_parameter, ..callee.signature })
}

/// Returns `key` if the last item in `bracket` has the form `key = value`.
fn find_current_key<'a>(statement: TokenSlice<'a>, bracket: &OpenBracket) -> Option<&'a str> {
    let has_name_prefix = statement.get_text(bracket.last_item_index + 1) == ":";
    let index = bracket.last_item_index + if has_name_prefix { 2 } else { 0 };
    (statement.is_name(index) && statement.get_text(index + 1) == "=").then(|| statement.get_text(index))
}

fn find_callee<'db>(
    file: &OpenFile<'db>,
    typed: TokenSlice<'_>,
    bracket: &OpenBracket,
    cursor: Offset,
) -> Option<Callee<'db>> {
    match (bracket.token_index, typed.get_text(bracket.token_index)) {
        (0, "start") | (1, "(") if typed.get_text(0) == "start" => {
            build_start_callee(file, cursor).filter(|_| !typed.contains("for"))
        }
        (0, keyword) => documentation::find_statement_form(file, keyword, cursor).map(|form| Callee {
            signature: documentation::build_statement_signature(file, form),
            keys: form.items.iter().map(|item| item.key).collect(),
            is_variadic: false,
        }),
        (index, "(") if typed.is_name(index - 1) => {
            let name_start = typed.tokens[index - 1].span.start();
            let occurrence = file.find_occurrence(name_start).filter(|name| !name.is_declaration)?;
            build_function_callee(file, occurrence.referent, cursor)
        }
        _ => None,
    }
}

fn build_start_callee<'db>(file: &OpenFile<'db>, cursor: Offset) -> Option<Callee<'db>> {
    let names = file.list_field_names(cursor).collect_vec();
    let signature = Signature {
        prefix: "start ".into(),
        parameters: names.iter().copied().map(Message::from).collect(),
        description: Some(message!("start-description")),
        ..Signature::default()
    };
    (!names.is_empty()).then(|| Callee {
        signature,
        keys: names.into_iter().map(Some).collect(),
        is_variadic: false,
    })
}

fn build_function_callee<'db>(
    file: &OpenFile<'db>,
    referent: Referent,
    cursor: Offset,
) -> Option<Callee<'db>> {
    let build_signature = |name: &str, parameters, description| Signature {
        prefix: format!("{name}(").into(),
        parameters,
        suffix: ")".into(),
        description,
        active_parameter: None,
    };
    match referent {
        Referent::Declaration(_) => {
            let declaration = file.get_declaration(referent).filter(|declaration| {
                matches!(
                    declaration.kind,
                    DeclarationKind::Def | DeclarationKind::Move | DeclarationKind::Block
                )
            })?;
            let parameters = declaration.parameters.iter().map(Message::from).collect();
            let description = documentation::find_doc_comment(file, declaration);
            Some(Callee {
                signature: build_signature(&declaration.name, parameters, description),
                keys: declaration.parameters.iter().map(|source| source.split(' ').next()).collect(),
                is_variadic: false,
            })
        }
        Referent::Builtin(name) => {
            FUNCTIONS.iter().find(|builtin| builtin.name == name).map(|builtin| Callee {
                signature: build_signature(name, builtin.list_parameters(), Some(builtin.get_description())),
                keys: Vec::new(),
                is_variadic: builtin.is_variadic(),
            })
        }
        Referent::SolverFunction(name) => {
            documentation::find_solver_function(file, name, cursor).map(|function| Callee {
                signature: documentation::build_function_signature(file, function),
                keys: function.parameters.iter().map(|(name, _)| Some(*name)).collect(),
                is_variadic: matches!(function.parameters.last(), Some((_, Type::Position))),
            })
        }
        _ => None,
    }
}
