//! The documentation of names and keywords, for hovers, completion and signature help. It needs no solver results.

use gamespec_check::{BuiltinDoc, Declaration, DeclarationKind, Referent, find_builtin_doc};
use gamespec_diagnostic::{Message, Offset, Span, message};
use gamespec_model::Type;
use gamespec_plugin::{Function, ItemForm, Kind, Shape, StatementForm};
use gamespec_syntax::TokenKind;
use itertools::Itertools;

use super::OpenFile;
use crate::{Documentation, Signature};

const MAX_CODE_WIDTH: usize = 160;
const MAX_COMMENT_LINES: usize = 12;

fn build_documentation(code: Message, description: Message, example: Option<Message>) -> Documentation {
    Documentation { code: Some(code), body: vec![Shape::Text(description)], example }
}

fn document_signature(signature: Signature, example: &str) -> Documentation {
    let Signature { prefix, parameters, suffix, description, .. } = signature;
    let code = Message::join([prefix, Message::join(parameters, ", "), suffix], "");
    build_documentation(code, description.unwrap_or_default(), Some(example.into()))
}

pub(super) fn document_builtin(builtin: &BuiltinDoc) -> Documentation {
    build_documentation(builtin.get_signature(), builtin.get_description(), Some(builtin.get_example()))
}

pub(super) fn document_block_kind(file: &OpenFile<'_>, kind: Kind) -> Documentation {
    let code = Message::join([kind.word.into(), message!("name-placeholder")], " ");
    build_documentation(code, file.localize_doc(kind.doc), None)
}

pub(super) fn document_statement(file: &OpenFile<'_>, form: &StatementForm) -> Documentation {
    let mut documentation = document_signature(build_statement_signature(file, form), form.example);
    let describe_key = |item: &ItemForm| {
        Some(Message::join([format!("`{}`", item.key?).into(), file.localize_doc(item.doc)], ": "))
    };
    let keys = form.items.iter().filter_map(describe_key).collect_vec();
    documentation.body.extend((!keys.is_empty()).then_some(Shape::Bullets(keys)));
    documentation
}

pub(super) fn build_statement_signature(file: &OpenFile<'_>, form: &StatementForm) -> Signature {
    let name = form.named.then(|| Message::join([message!("name-placeholder"), ":".into()], ""));
    let separator = (!form.items.is_empty()).then(Message::default);
    Signature {
        prefix: Message::join([Some(form.word.into()), name, separator].into_iter().flatten(), " "),
        parameters: form.items.iter().map(describe_item).collect(),
        description: Some(file.localize_doc(form.doc)),
        ..Signature::default()
    }
}

pub(super) fn build_function_signature(file: &OpenFile<'_>, function: &Function) -> Signature {
    let describe_parameter =
        |(name, ty): &(&str, Type)| Message::join([(*name).into(), ty.to_message()], ": ");
    Signature {
        prefix: format!("{}(", function.name).into(),
        parameters: function.parameters.iter().map(describe_parameter).collect(),
        suffix: Message::join([") -> ".into(), function.result.to_message()], ""),
        description: Some(file.localize_doc(function.doc)),
        active_parameter: None,
    }
}

fn describe_item(item: &ItemForm) -> Message {
    Message::join(item.key.map(Message::from).into_iter().chain([item.ty.to_message()]), " = ")
}

/// `offset` is the location of the reference, which determines the applicable solvers.
pub(super) fn document_referent(
    file: &OpenFile<'_>,
    referent: Referent,
    offset: Offset,
) -> Option<Documentation> {
    Some(match referent {
        Referent::Declaration(_) => document_declaration(file, file.get_declaration(referent)?),
        Referent::Builtin(name) => document_builtin(find_builtin_doc(name)?),
        Referent::SolverFunction(name) => {
            let function = find_solver_function(file, name, offset)?;
            document_signature(build_function_signature(file, function), function.example)
        }
        Referent::SolverSymbol(name) => {
            let mut symbols = file.list_solvers(offset).flat_map(|solver| &solver.symbols);
            let symbol = symbols.find(|symbol| symbol.name == name)?;
            build_documentation(name.into(), file.localize_doc(symbol.doc), None)
        }
        Referent::SolverStatement(keyword) => {
            document_statement(file, find_statement_form(file, keyword, offset)?)
        }
        Referent::SolverKey(keyword, key) => {
            let form = find_statement_form(file, keyword, offset)?;
            let item = form.items.iter().find(|item| item.key == Some(key))?;
            build_documentation(describe_item(item), file.localize_doc(item.doc), Some(form.example.into()))
        }
    })
}

pub(super) fn find_solver_function<'db>(
    file: &OpenFile<'db>,
    name: &str,
    offset: Offset,
) -> Option<&'db Function> {
    file.list_solvers(offset).flat_map(|solver| &solver.functions).find(|function| function.name == name)
}

pub(super) fn find_statement_form<'db>(
    file: &OpenFile<'db>,
    keyword: &str,
    offset: Offset,
) -> Option<&'db StatementForm> {
    file.list_solvers(offset).flat_map(|solver| &solver.statements).find(|form| form.word == keyword)
}

fn document_declaration(file: &OpenFile<'_>, declaration: &Declaration) -> Documentation {
    let Declaration { kind, ty, value, parameters, .. } = declaration;
    let name: &str = &declaration.name;
    let code = match kind {
        DeclarationKind::Block => {
            format!("{} {name}", file.get_checked_file().blocks[declaration.block].kind).into()
        }
        DeclarationKind::Parameter | DeclarationKind::Variable => {
            Message::join(std::iter::once(name.into()).chain(ty.clone()), ": ")
        }
        _ if declaration.span.is_empty() => name.into(),
        _ => file.format_excerpt(declaration.statement, MAX_CODE_WIDTH).into(),
    };
    let description = match kind {
        DeclarationKind::Block => (!parameters.is_empty())
            .then(|| message!("block-description", name, fields = parameters.join(", "))),
        DeclarationKind::Const => value.as_ref().map(|value| message!("constant-description", value)),
        DeclarationKind::Def => ty.as_ref().map(|ty| message!("function-description", type_name = ty)),
        DeclarationKind::Field => ty.as_ref().map(|ty| message!("field-description", name, type_name = ty)),
        DeclarationKind::Player => Some(message!("player-description", name)),
        DeclarationKind::Symbol => Some(message!("symbol-description", name)),
        DeclarationKind::Parameter => Some(message!("parameter-description")),
        DeclarationKind::Variable => Some(message!("variable-description")),
        DeclarationKind::Move
        | DeclarationKind::Position
        | DeclarationKind::Strategy
        | DeclarationKind::Named(_) => None,
    };
    let body = description.into_iter().chain(find_doc_comment(file, declaration)).map(Shape::Text).collect();
    Documentation { code: Some(code), body, example: None }
}

/// Returns the comment that follows the statement of `declaration`, or else the comment lines directly above it.
/// An `# allow:` comment is not documentation.
pub(super) fn find_doc_comment(file: &OpenFile<'_>, declaration: &Declaration) -> Option<Message> {
    if declaration.span.is_empty() || declaration.scope.is_some() {
        return None;
    }
    let (lines, statement) = (file.get_lines(), declaration.statement);
    let find_comment = |span: Span| {
        let first =
            file.get_tokens().slice(span).tokens.first().filter(|token| token.kind == TokenKind::Comment)?;
        Some(file.text[first.span].trim_start_matches('#').trim()).filter(|text| !text.starts_with("allow:"))
    };
    let text =
        find_comment(lines.find_rest_of_line(statement.end())).map(String::from).unwrap_or_else(|| {
            let preceding_lines = (0..lines.find_line(statement.start())).rev().take(MAX_COMMENT_LINES);
            let comments =
                preceding_lines.map_while(|line| find_comment(lines.get_content(line))).collect_vec();
            comments.into_iter().rev().join(" ")
        });
    (!text.is_empty()).then(|| text.into())
}
