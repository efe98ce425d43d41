//! The hint for an observed pattern, and the source text of its `assert` and `strategy`.

use std::fmt::Display;

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Anchor, Cells, Game, Schema};
use gamespec_plugin::{Hint, Note, QuickFix, Shape};
use itertools::Itertools;

use crate::query::formula::{Feature, Formula};
use crate::query::pattern::ObservedPattern;

pub(super) fn build_pattern_hint(game: &Game, pattern: &ObservedPattern<'_>) -> Hint {
    let ObservedPattern { formula, includes_terminal, checked_count: count, .. } = pattern;
    let names = list_cell_names(&game.schema, "");
    let (range, condition) = (describe_range(pattern, &names), format_condition(pattern, &names));
    let (extra, missing) = (format_states(&pattern.extra_losses), format_states(&pattern.missing_losses));
    let (has_extra, has_missing, rule) =
        (!extra.is_empty(), !missing.is_empty(), format_formula(formula, &names));
    let note = Note {
        text: message!(
            "pattern-hint",
            rule,
            has_extra,
            extra,
            has_missing,
            missing,
            range,
            includes_terminal
        ),
        details: vec![Shape::Text(message!("pattern-details", count, includes_terminal, range, condition))],
    };
    let offer = |keyword: &str, statement| QuickFix::Add {
        title: message!("pattern-fix", keyword),
        after: None,
        statement,
    };
    let mut offers = vec![offer("assert", format_assertion(&game.schema, pattern))];
    if !game.rules.has_split_moves() {
        offers.push(offer("strategy", format_strategy(game, pattern, &condition)));
    }
    Hint { anchor: Anchor::Field(0), note, offers }
}

/// Returns sentences that state `pattern`, which holds for every reachable position, as a rule for `winner`.
pub(super) fn describe_pattern_rule(
    schema: &Schema,
    pattern: &ObservedPattern<'_>,
    winner: &Message,
) -> Message {
    let names = list_cell_names(schema, "");
    let is_exact = pattern.extra_losses.is_empty() && pattern.missing_losses.is_empty();
    let condition = match (pattern.formula.feature, &pattern.formula.values[..]) {
        (Feature::Remainder(cell, period), &[remainder]) if is_exact => {
            message!("solution-remainder", field = names[cell], period, remainder)
        }
        _ => format!("`{}`", format_condition(pattern, &names)).into(),
    };
    message!("solution-pattern", winner, condition, includes_terminal = pattern.includes_terminal)
}

/// Returns `n up to 100`, with the lower bounds if smaller values may be reachable.
fn describe_range(pattern: &ObservedPattern<'_>, names: &[String]) -> Message {
    let (mut lows, mut highs): (Vec<_>, Vec<_>) = pattern.bounds.iter().copied().unzip();
    let mut cells = format_tuple(names);
    if highs.iter().all_equal() && (pattern.extent.is_some() || lows.iter().all_equal()) {
        (cells, lows, highs) = (names.join(", "), vec![lows[0]], vec![highs[0]]);
    }
    let (low, high) = (format_tuple(&lows), format_tuple(&highs));
    match pattern.extent {
        Some(_) => message!("pattern-range-up-to", cells, high),
        None => message!("pattern-range-between", cells, low, high),
    }
}

fn list_cell_names(schema: &Schema, prefix: &str) -> Vec<String> {
    (0..schema.state_schema.count_cells())
        .map(|cell| format!("{prefix}{}", schema.format_cell_name(cell)))
        .collect()
}

fn format_tuple(items: &[impl Display]) -> String {
    match items {
        [only] => only.to_string(),
        _ => format!("({})", items.iter().format(", ")),
    }
}

fn format_states(states: &[Cells]) -> String {
    states.iter().map(|cells| format_tuple(cells)).join(", ")
}

/// Returns `formula` as a condition on the cells `names`.
fn format_formula(Formula { feature, values }: &Formula, names: &[String]) -> String {
    let format_remainder = |operand: String, period| match values[..] {
        [only] => format!("{operand} % {period} == {only}"),
        _ => format!("{operand} % {period} in {{{}}}", values.iter().format(", ")),
    };
    match *feature {
        Feature::Remainder(cell, period) => format_remainder(names[cell].clone(), period),
        Feature::SumRemainder(period) => format_remainder(format!("({})", names.join(" + ")), period),
        Feature::DifferenceRemainder(period) => format_remainder(format!("({})", names.join(" - ")), period),
        Feature::BothRemainders(period) => {
            let (first, second) = (values[0] / period, values[0] % period);
            format!("{} % {period} == {first} and {} % {period} == {second}", names[0], names[1])
        }
        Feature::Equal => names.join(" == "),
        Feature::XorIsZero => format!("xor({}) == 0", names.join(", ")),
    }
}

/// Like [`format_formula`], with the exceptions of `pattern`.
fn format_condition(pattern: &ObservedPattern<'_>, names: &[String]) -> String {
    let (mut condition, cells) = (format_formula(&pattern.formula, names), format_tuple(names));
    if !pattern.missing_losses.is_empty() {
        condition += &format!(" and {cells} not in {{{}}}", format_states(&pattern.missing_losses));
    }
    if !pattern.extra_losses.is_empty() {
        condition += &format!(" or {cells} in {{{}}}", format_states(&pattern.extra_losses));
    }
    condition
}

/// Returns an `assert` statement over exactly the positions on which `pattern` was checked.
fn format_assertion(schema: &Schema, pattern: &ObservedPattern<'_>) -> String {
    let ObservedPattern { bounds, extent, .. } = pattern;
    let volume: u64 = bounds.iter().map(|(low, high)| high.abs_diff(*low) + 1).product();
    if volume == pattern.checked_count
        && schema.state_schema.fields.iter().all(|field| field.shape.is_empty())
    {
        let names = list_cell_names(schema, "");
        let loops = names
            .iter()
            .zip(bounds)
            .map(|(name, (low, high))| format!("for {name} in {low}..{high}"))
            .join(" ");
        return format!(
            "assert all(losing({}) == ({}) {loops})",
            names.join(", "),
            format_condition(pattern, &names)
        );
    }
    let names = list_cell_names(schema, "p.");
    let clipped = (0..names.len()).filter(|&cell| extent.is_none_or(|extent| extent[cell] != bounds[cell]));
    let tests = clipped.map(|cell| format!("{} <= {} <= {}", bounds[cell].0, names[cell], bounds[cell].1));
    let tests = tests.chain((!pattern.includes_terminal).then(|| "not over(p)".into())).join(" and ");
    let filter = if tests.is_empty() { tests } else { format!(" if {tests}") };
    format!("assert all(losing(p) == ({}) for p in positions(){filter})", format_condition(pattern, &names))
}

/// Returns a `strategy` statement that leaves `condition` true, under a name that `game` does not use.
fn format_strategy(game: &Game, pattern: &ObservedPattern<'_>, condition: &str) -> String {
    let mut name = "leave_a_loss".to_string();
    let mut suffix = 1;
    while game.strategies.iter().any(|strategy| *strategy.name == name) {
        suffix += 1;
        name = format!("leave_a_loss_{suffix}");
    }
    let fields = game.schema.field_names.join(", ");
    match pattern.includes_terminal {
        true => format!("strategy {name}: leave {condition}"),
        false => format!("strategy {name}: leave losing({fields}) if over({fields}) else {condition}"),
    }
}
