use gamespec_diagnostic::{Locale, message};
use gamespec_plugin::localized::{Cell, Grid, Localize, Shape};
use itertools::Itertools;

use crate::plain_text::{escape_controls, is_number};
use crate::structure::{flatten_play_state, format_corner, is_single_row, iter_rows};

/// Renders the shapes of the highest priority in `shapes`, separated by empty lines: tabular data, else plots, else
/// prose.
pub fn render_csv(shapes: &[Shape], locale: Locale) -> String {
    render_in_dialect(shapes, locale, Dialect::Plain)
}

/// Returns the same data as [`render_csv`], as the content of a file that Excel opens without an import dialog
/// under the regional settings of `locale`.
pub fn render_excel_csv(shapes: &[Shape], locale: Locale) -> String {
    let dialect = Dialect::Excel { has_decimal_comma: locale == Locale::Russian };
    // Excel detects UTF-8 only by the byte order mark.
    format!("\u{feff}{}", render_in_dialect(shapes, locale, dialect))
}

#[derive(Clone, Copy)]
enum Dialect {
    Plain,
    /// With a decimal comma, the field separator is a semicolon.
    Excel {
        has_decimal_comma: bool,
    },
}

fn render_in_dialect(shapes: &[Shape], locale: Locale, dialect: Dialect) -> String {
    let max_priority = shapes.iter().map(get_priority).max();
    shapes
        .iter()
        .filter(|shape| Some(get_priority(shape)) == max_priority)
        .map(|shape| render_shape(shape, locale, dialect))
        .join(if let Dialect::Plain = dialect { "\n" } else { "\r\n" })
}

fn get_priority(shape: &Shape) -> u8 {
    match shape {
        Shape::Heading(_) | Shape::Paragraph(_) | Shape::Text(_) | Shape::Bullets(_) => 0,
        Shape::Plot(_) => 1,
        Shape::Table(_)
        | Shape::PositionTable(..)
        | Shape::Grid(_)
        | Shape::MoveSequence(_)
        | Shape::Tree(_)
        | Shape::PlayState(_) => 2,
    }
}

struct CsvWriter(csv::Writer<Vec<u8>>, Dialect);

impl CsvWriter {
    fn new(dialect: Dialect) -> Self {
        let mut builder = csv::WriterBuilder::new();
        if let Dialect::Excel { has_decimal_comma } = dialect {
            builder.terminator(csv::Terminator::CRLF).delimiter(if has_decimal_comma { b';' } else { b',' });
        }
        Self(builder.flexible(true).from_writer(Vec::new()), dialect)
    }

    fn write_row(&mut self, fields: impl IntoIterator<Item = impl AsRef<str>>) {
        let fields = fields.into_iter().map(|field| match self.1 {
            Dialect::Plain => escape_formula(field.as_ref()),
            Dialect::Excel { has_decimal_comma } => format_excel_field(field.as_ref(), has_decimal_comma),
        });
        self.0.write_record(fields).expect("writing to memory succeeds");
    }

    fn write_grid(&mut self, grid: &Grid, locale: Locale) {
        // A single row is transposed, since spreadsheets allow more rows than columns.
        if is_single_row(grid) {
            let name = grid.rows.first().filter(|name| !name.is_empty());
            let name = name.cloned().unwrap_or_else(|| message!("column-value").localize(locale));
            self.write_row([&grid.column_title, &name]);
            grid.columns
                .iter()
                .zip(&grid.cells)
                .for_each(|(column, cell)| self.write_row([column, &cell.text]));
        } else {
            self.write_row([&format_corner(grid)].into_iter().chain(&grid.columns));
            iter_rows(grid)
                .for_each(|(name, cells)| self.write_row([name].into_iter().chain(iter_texts(cells))));
        }
    }
}

fn iter_texts(cells: &[Cell]) -> impl Iterator<Item = &str> {
    cells.iter().map(|cell| cell.text.as_str())
}

/// Prefixes an apostrophe if a spreadsheet would evaluate `field` as a formula.
fn escape_formula(field: &str) -> String {
    let field = escape_controls(field);
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']) && !is_number(&field);
    if is_formula { format!("'{field}") } else { field.into_owned() }
}

/// Returns `field` in a form whose value Excel does not change.
fn format_excel_field(field: &str, has_decimal_comma: bool) -> String {
    const MAX_EXACT_DIGITS: usize = 15;
    const MAX_STRING_LITERAL_BYTES: usize = 255;
    let digit_count = field.bytes().filter(u8::is_ascii_digit).count();
    let point_count = field.matches('.').count();
    if is_number(field) && (point_count == 1 || point_count == 0 && digit_count <= MAX_EXACT_DIGITS) {
        return if has_decimal_comma { field.replace('.', ",") } else { field.to_owned() };
    }
    // Excel reads `(7)` as -7 and `1/2` as a date, and rounds long integers. None of these characters can end the
    // string literal of the formula.
    let is_numeric = field.bytes().all(|byte| byte.is_ascii_digit() || b" ()/:.,-".contains(&byte));
    if is_numeric && digit_count > 0 && field.len() <= MAX_STRING_LITERAL_BYTES {
        return format!("=\"{field}\"");
    }
    escape_formula(field)
}

fn render_shape(shape: &Shape, locale: Locale, dialect: Dialect) -> String {
    let mut writer = CsvWriter::new(dialect);
    match shape {
        Shape::Heading(text) | Shape::Paragraph(text) | Shape::Text(text) => writer.write_row([text]),
        Shape::Bullets(items) => items.iter().for_each(|item| writer.write_row([item])),
        Shape::Table(table) | Shape::PositionTable(table, _) => {
            writer.write_row(&table.header);
            table.rows.iter().for_each(|row| writer.write_row(iter_texts(row)));
        }
        Shape::Grid(grid) => writer.write_grid(grid, locale),
        Shape::MoveSequence(sequence) => {
            writer.write_row(
                vec![message!("column-player"), message!("column-move"), message!("column-position")]
                    .localize(locale),
            );
            writer.write_row(["", "", &sequence.from]);
            sequence.moves.iter().for_each(|step| writer.write_row(step));
        }
        Shape::Tree(tree) => {
            let header = vec![
                message!("column-node"),
                message!("column-parent"),
                message!("column-move"),
                message!("column-position"),
                message!("column-label"),
            ];
            writer.write_row(header.localize(locale));
            for (index, node) in tree.nodes.iter().enumerate() {
                let parent = node.parent.map_or(String::new(), |parent| parent.to_string());
                writer.write_row([
                    &index.to_string(),
                    &parent,
                    &node.played,
                    &node.position,
                    &node.label.text,
                ]);
            }
        }
        Shape::PlayState(state) => {
            return render_in_dialect(&flatten_play_state(state, locale), locale, dialect);
        }
        Shape::Plot(plot) => {
            writer.write_row([&message!("column-series").localize(locale), &plot.x_title, &plot.y_title]);
            for series in &plot.series {
                series
                    .points
                    .iter()
                    .for_each(|(x, y)| writer.write_row([&series.name, &x.to_string(), &y.to_string()]));
            }
        }
    }
    let bytes = writer.0.into_inner().expect("writing to memory succeeds");
    String::from_utf8(bytes).expect("all fields are text")
}

#[cfg(test)]
mod tests {
    use super::format_excel_field;

    #[test]
    fn excel_fields_keep_their_values_and_run_no_formula() {
        for (field, expected) in [
            ("-2.5", "-2,5"),
            ("12.5%", "12,5%"),
            ("(7)", r#"="(7)""#),
            ("1/2", r#"="1/2""#),
            ("1..5", r#"="1..5""#),
            ("1234567890123456", r#"="1234567890123456""#),
            ("[1.5, 2]", "[1.5, 2]"),
            ("=1+1", "'=1+1"),
            (r#"-1"&A1&""#, r#"'-1"&A1&""#),
        ] {
            assert_eq!(format_excel_field(field, true), expected);
        }
    }
}
