//! The sections of a worksheet.

use gamespec_diagnostic::{Message, message};
use gamespec_plugin::localized::localize_shapes;
use gamespec_plugin::{Cell, Shape, Table};
use gamespec_render::{Pagination, Section};
use itertools::Itertools;

use super::problem::{Problem, Question};
use crate::locale::{format_message, get_locale};

/// Returns a section for each of `problems`, and then the key. `problems` must not be empty.
pub(super) fn build_variants_and_key(problems: &[Problem<'_>]) -> Vec<Section> {
    let own_numbers = find_own_numbers(problems);
    let has_own_numbers = own_numbers.is_some();
    let numbers = own_numbers
        .unwrap_or_else(|| (1..=problems[0].questions.len()).map(|number| number.to_string()).collect());
    let variants = problems.iter().zip(1usize..).map(|(problem, number)| {
        let constants = problem.variant.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
        let statement = if problem.texts.is_empty() { vec![constants] } else { problem.texts.clone() };
        let questions = (problem.questions.iter().zip(&numbers))
            .map(|(question, number)| format_question(question, number, has_own_numbers));
        let shapes = statement.into_iter().chain(questions).map(Shape::Paragraph).collect_vec();
        create_section(message!("worksheet-variant", number), Pagination::KeepTogether, &shapes)
    });
    let key = Shape::Table(build_key(problems, &numbers));
    variants.chain([create_section(message!("worksheet-key"), Pagination::NewPage, &[key])]).collect()
}

pub(super) fn build_solution(number: usize, shapes: &[Shape]) -> Section {
    create_section(message!("worksheet-solution", number), Pagination::NewPage, shapes)
}

fn create_section(title: Message, pagination: Pagination, shapes: &[Shape]) -> Section {
    Section { title: Some(format_message(title)), pagination, shapes: localize_shapes(shapes, get_locale()) }
}

/// Returns the numbers that the titles start with, if they are distinct and the same in all `problems`.
fn find_own_numbers(problems: &[Problem<'_>]) -> Option<Vec<String>> {
    let list_numbers = |problem: &Problem<'_>| -> Option<Vec<String>> {
        let titles = problem.questions.iter().map(|question| question.title.as_deref());
        titles.map(|title| parse_number(title?).map(str::to_owned)).collect()
    };
    problems.iter().map(list_numbers).all_equal_value().ok()?.filter(|numbers| numbers.iter().all_unique())
}

/// Returns the `19` of the titles `19`, `19. Find…` and `19) Find…`, or a number such as `2.1` or `3a`.
fn parse_number(title: &str) -> Option<&str> {
    let word = title
        .split_whitespace()
        .next()
        .filter(|word| word.starts_with(|first: char| first.is_ascii_digit()))?;
    word.strip_suffix(['.', ')']).or((word == title.trim()).then_some(word))
}

/// A question without a title, or whose title is only its number, is shown as its expression.
fn format_question(question: &Question, number: &str, has_own_numbers: bool) -> String {
    match question.title.as_deref() {
        Some(title) if !has_own_numbers => format!("{number}. {title}"),
        Some(title) if title.trim().contains(char::is_whitespace) => title.to_owned(),
        _ => format!("{number}. `{}`", question.expression),
    }
}

fn build_key(problems: &[Problem<'_>], numbers: &[String]) -> Table {
    let question_titles = numbers.iter().map(|number| message!("worksheet-column-question", number));
    let constant_titles = problems[0].variant.iter().map(|&(name, _)| name.into());
    let build_row = |(problem, number): (&Problem<'_>, usize)| -> Vec<Cell> {
        let values = problem.variant.iter().map(|(_, value)| value.to_string());
        let answers = problem.questions.iter().map(|question| question.answer.clone().into());
        [number.to_string()].into_iter().chain(values).map(Cell::from).chain(answers).collect()
    };
    Table {
        header: [message!("worksheet-column-variant")]
            .into_iter()
            .chain(constant_titles)
            .chain(question_titles)
            .collect(),
        rows: problems.iter().zip(1..).map(build_row).collect(),
        caption: problems.iter().find_map(|problem| problem.legend.clone()),
    }
}
