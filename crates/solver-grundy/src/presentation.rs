//! Grundy values as text, tables and plots.

use gamespec_diagnostic::{Message, message};
use gamespec_game::{LegalMove, ValueDescription};
use gamespec_model::{Position, Stop};
use gamespec_plugin::{Cell, CellStyle, Grid, Mark, Plot, Series, Shape, Table, TemplatePart};
use itertools::Itertools;

use crate::heaps::Period;
use crate::sequence::Sequence;
use crate::values::Values;

/// The most parts of a sum that a hint and a table list.
const MAX_HINT_PARTS: usize = 6;
const MAX_TABLE_PARTS: usize = 40;
/// The most moves of one part that are searched for one that makes the xor zero.
const MAX_MOVES_TRIED: usize = 100_000;

pub(crate) fn format_nimber(value: u64) -> String {
    format!("*{value}")
}

pub(crate) fn describe_value(values: &Values<'_>, parts: &[Position]) -> Result<ValueDescription, Stop> {
    let tag = format_nimber(values.get_sum_value(parts)?);
    let text = match parts.len() {
        2..=MAX_HINT_PARTS => {
            let terms: Vec<String> =
                parts.iter().map(|part| values.get_value(part).map(format_nimber)).try_collect()?;
            format!("{} = {tag}", terms.join(" + "))
        }
        _ => tag.clone(),
    };
    Ok(ValueDescription { tag: tag.into(), text: text.into() })
}

/// Explains the value of `parts`, the outcome that it implies, and a move that makes it zero.
pub(crate) fn explain_value(values: &Values<'_>, parts: &[Position]) -> Result<Vec<Shape>, Stop> {
    let total = values.get_sum_value(parts)?;
    let part_values: Vec<u64> = parts.iter().map(|part| values.get_value(part)).try_collect()?;
    let outcome = if total == 0 { message!("zero-loses") } else { message!("nonzero-wins") };
    let mut shapes = match parts {
        [_] => vec![Shape::Text(Message::join([message!("nimber", value = total), outcome], " "))],
        _ => vec![
            build_parts_table(parts, &part_values, total),
            Shape::Text(Message::join([message!("sum-value", value = total), outcome], " ")),
        ],
    };
    // By the mex rule, a part has a move to every lower value.
    if let Some((part, &value)) = parts.iter().zip(&part_values).find(|&(_, &value)| value ^ total < value) {
        let successor_value = value ^ total;
        let should_stop = |legal: &LegalMove| {
            legal.index >= MAX_MOVES_TRIED || values.get_sum_value(&legal.to) == Ok(successor_value)
        };
        let found = values.generator.find_move(std::slice::from_ref(part), should_stop)?;
        if let Some(legal) = found.filter(|legal| legal.index < MAX_MOVES_TRIED) {
            let (played, part) = (legal.played.to_message(), part.format_qualified());
            let successor = legal.to.iter().map(Position::format_qualified).join(" + ");
            shapes.push(Shape::Text(message!(
                "zeroing-move",
                played,
                part,
                value,
                successor,
                successor_value
            )));
        }
    }
    Ok(shapes)
}

fn build_parts_table(parts: &[Position], part_values: &[u64], total: u64) -> Shape {
    let width =
        part_values.iter().max().map_or(1, |max_value| max_value.checked_ilog2().unwrap_or(0) as usize + 1);
    let build_row = |name: String, value: u64| {
        vec![name.into(), format_nimber(value).into(), format!("{value:0width$b}").into()]
    };
    let rows = parts.iter().zip(part_values).map(|(part, &value)| build_row(part.format_qualified(), value));
    Shape::Table(Table {
        header: vec![message!("header-part"), message!("header-value"), message!("header-binary")],
        rows: rows.take(MAX_TABLE_PARTS).chain([build_row("xor".into(), total)]).collect(),
        caption: (parts.len() > MAX_TABLE_PARTS)
            .then(|| message!("parts-truncated", shown = MAX_TABLE_PARTS, count = parts.len())),
    })
}

/// Returns a sentence on the period of `sequence`, proved or observed.
pub(crate) fn describe_period(sequence: &Sequence<'_, '_>) -> Option<Shape> {
    Some(Shape::Text(match sequence.prove_period() {
        Ok(Period { length, from }) => {
            message!("period-proved", field = sequence.schema.field_names[0], from, length)
        }
        Err(_) => {
            message!("period-observed-sentence", observation = sequence.describe_observed_period().ok()??)
        }
    }))
}

/// Returns one row with `values`, which are those of the heaps from `first` on.
pub(crate) fn build_grid(sequence: &Sequence<'_, '_>, first: i64, values: &[u64]) -> Grid {
    let build_cell = |&value: &u64| Cell {
        text: value.to_string().into(),
        style: if value == 0 { CellStyle::Loss } else { CellStyle::Win },
    };
    let game_prefix = TemplatePart::Text(format!("{}(", sequence.schema.name));
    Grid {
        column_title: sequence.schema.field_names[0].to_string().into(),
        columns: (0..values.len() as i64).map(|offset| (first + offset).to_string()).collect(),
        rows: vec!["grundy".into()],
        cells: values.iter().map(build_cell).collect(),
        position_template: vec![game_prefix, TemplatePart::Column, TemplatePart::Text(")".into())],
        legend: vec![
            (CellStyle::Loss, message!("legend-zero")),
            (CellStyle::Win, message!("legend-positive")),
        ],
        ..Grid::default()
    }
}

/// `values` are those of the heaps from `first` on.
pub(crate) fn build_plot(sequence: &Sequence<'_, '_>, first: i64, values: &[u64]) -> Shape {
    let points =
        values.iter().zip(0..).map(|(&value, offset)| ((first + offset) as f64, value as f64)).collect();
    Shape::Plot(Plot {
        title: message!("plot-title", game = sequence.schema.name),
        x_title: sequence.schema.field_names[0].to_string().into(),
        y_title: message!("plot-y-title"),
        series: vec![Series { name: "grundy".into(), mark: Mark::Dots, points }],
        ..Plot::default()
    })
}
