//! Turns an `ask` into an `assert` of its answer.

use gamespec_diagnostic::{Edit, Fix, Span, message};
use gamespec_model::Value;
use gamespec_syntax::{BinaryOp, Expr, ExprKind, StatementKind, UnaryOp};
use itertools::Itertools;

use super::OpenFile;
use crate::checking::EditedDocument;
use crate::solving::{Effort, run_solvers, units};
use crate::values::{contains, is_known};

/// The longest answer, in characters, that is written into the file.
const MAX_WIDTH: usize = 4000;

/// Returns `None` if the resulting `assert` has an error or is false. Some values, such as an unnamed move, have no
/// source form.
pub(super) fn build_assert_fix(
    file: &OpenFile<'_>,
    block: usize,
    question: usize,
    answer: &Value,
) -> Option<Fix> {
    let statement =
        file.find_statement(file.get_checked_file().blocks[block].questions[question].span.start())?;
    let StatementKind::Ask { title, question: expression } = &statement.kind else { return None };
    let (_, is_too_long) = answer.format_prefix(MAX_WIDTH);
    if !is_known(answer) || is_too_long {
        return None;
    }

    // `body` follows the keyword and the title. Unlike the expression's span, it includes enclosing parentheses.
    let after_title = title.as_ref().map_or(statement.keyword_span, |title| title.span).end();
    let tokens = file.get_tokens().slice(Span::new(after_title, statement.span.end()));
    let body = Span::new(
        tokens.iter_code_tokens().nth(usize::from(title.is_some()))?.span.start(),
        statement.span.end(),
    );
    let source = &file.text[body];
    let has_bare_comma = file.get_tokens().slice(statement.span).list_open_brackets()[0].comma_count > 0;
    let operand = if body == expression.span && has_low_precedence(expression, has_bare_comma) {
        format!("({source})")
    } else {
        source.to_owned()
    };
    let condition = match answer {
        Value::Bool(true) => source.to_owned(),
        Value::Bool(false) => format!("not {operand}"),
        _ if contains(answer, &|item| matches!(item, Value::Real(_))) => {
            format!("near({operand}, {})", format_as_source(answer))
        }
        _ => format!("{operand} == {}", format_as_source(answer)),
    };
    let title_text = file.get_checked_file().blocks[block].questions[question].title.as_ref();
    let comment = title_text.map(|title| format!("  # {title}")).unwrap_or_default();
    let edits = vec![Edit { span: statement.span, text: format!("assert {condition}{comment}") }];

    let edited = EditedDocument::new(file.db, file.text, &edits);
    let model = edited.checked.blocks.get(block)?.questions.get(question)?.model.as_ref()?;
    let unit = units(file.db, file.source)[block].as_ref()?.block;
    // If the evaluation exceeds the short budget, passing the type check is enough.
    let evaluation = run_solvers(file.db, unit, Effort::Short, |dispatcher| {
        dispatcher.answer_question(model).value == Some(Value::Bool(true))
    });
    evaluation.result.unwrap_or(true).then(|| Fix { title: message!("convert-to-assert"), edits })
}

fn has_low_precedence(expr: &Expr, has_bare_comma: bool) -> bool {
    match &expr.kind {
        ExprKind::Compare(..) | ExprKind::If { .. } | ExprKind::Unary(UnaryOp::Not, _) => true,
        ExprKind::Binary(op, ..) => matches!(op, BinaryOp::And | BinaryOp::Or),
        ExprKind::Tuple(_) => has_bare_comma,
        _ => false,
    }
}

fn format_as_source(value: &Value) -> String {
    match value {
        Value::Position(position) => position.format_qualified(),
        Value::List(items) => format!("[{}]", items.iter().map(format_as_source).format(", ")),
        Value::Tuple(items) if items.len() == 1 => format!("({},)", format_as_source(&items[0])),
        Value::Tuple(items) => format!("({})", items.iter().map(format_as_source).format(", ")),
        _ => value.to_string(),
    }
}
