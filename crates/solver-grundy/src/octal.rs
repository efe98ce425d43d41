//! The `octal` statement.

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Block, Fault, Statement, Type, Value};
use gamespec_plugin::{ItemForm, Report, StatementForm};
use itertools::Itertools;

const KEYWORD: &str = "octal";
const MAX_DIGITS: usize = 64;

/// The bits of a digit: what a move may leave.
const NOTHING: u32 = 1;
const ONE_HEAP: u32 = 2;
const TWO_HEAPS: u32 = 4;

pub(crate) fn get_statement_form() -> StatementForm {
    StatementForm {
        word: KEYWORD,
        named: false,
        items: vec![ItemForm { key: None, ty: Type::Text, required: true, doc: "doc-octal-code" }],
        doc: "doc-octal",
        example: "octal \"0.137\"",
        expansion: Some(expand),
    }
}

/// Removes the hints and `unused-rule` findings of the `move` lines that `octal` expands to, which have no source
/// text.
pub(crate) fn hide_move_lines(block: &Block, report: &mut Report) {
    let Some(game) = block.game.as_ref().filter(|_| block.statements.iter().any(|it| it.word == KEYWORD))
    else {
        return;
    };
    let is_expanded = |anchor: Anchor| matches!(anchor, Anchor::Move(rule) if matches!(&*game.schema.move_names[rule], "take" | "split"));
    report.hints.retain(|hint| !is_expanded(hint.anchor));
    report.findings.retain(|finding| {
        finding.code != Code::UnusedRule
            || !finding.location.as_ref().is_some_and(|location| is_expanded(location.anchor))
    });
}

fn expand(game: &str, statement: &Statement) -> Result<String, Fault> {
    let Some((_, Value::Text(code))) = statement.item(None) else {
        return Err(create_invalid_code_fault(message!("octal-no-code")));
    };
    let digits = parse_digits(code)?;
    let format_amounts = |bits: u32| {
        let allowed = digits.iter().positions(|digit| digit & bits != 0).join(", ");
        (!allowed.is_empty()).then(|| format!("{{{allowed}}}"))
    };
    let mut text = String::from("state n\n");
    if let Some(taken) = format_amounts(NOTHING | ONE_HEAP) {
        let guard = [("k == n", NOTHING), ("k < n", ONE_HEAP)]
            .into_iter()
            .filter_map(|(case, bit)| Some(format!("{case} and k in {}", format_amounts(bit)?)))
            .join(" or ");
        text += &format!("move take(k in {taken}) when {guard}: n -= k\n");
    }
    if let Some(taken) = format_amounts(TWO_HEAPS) {
        text += &format!("move split(k in {taken}, i in 1..(n - k) // 2) -> {game}(i) + {game}(n - k - i)\n");
    }
    Ok(text)
}

/// Returns the digits of `code`, indexed by the number of counters taken.
fn parse_digits(code: &str) -> Result<Vec<u32>, Fault> {
    let (whole, fraction) = match code.trim().split_once(['.', ',']) {
        None if code.trim() == "4" => (4, ""),
        Some(("" | "0", fraction)) => (0, fraction),
        Some(("4", fraction)) => (4, fraction),
        _ => return Err(create_invalid_code_fault(message!("octal-bad-prefix"))),
    };
    let digit = |character: char| {
        character.to_digit(8).ok_or_else(|| create_invalid_code_fault(message!("octal-bad-digit", character)))
    };
    let digits: Vec<u32> = std::iter::once(Ok(whole)).chain(fraction.chars().map(digit)).try_collect()?;
    if digits.len() > MAX_DIGITS + 1 {
        let message = message!("octal-too-long", count = MAX_DIGITS);
        return Err(Fault::new(Code::TooLarge, message));
    }
    if digits.iter().all(|&digit| digit == 0) {
        return Err(create_invalid_code_fault(message!("octal-no-moves")));
    }
    Ok(digits)
}

fn create_invalid_code_fault(message: Message) -> Fault {
    Fault::new(Code::InvalidValue, message).with_help(message!("octal-help"))
}
