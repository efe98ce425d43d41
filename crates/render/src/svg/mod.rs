//! Shapes as one SVG picture.

mod canvas;
mod grid;
mod heat_map;
mod palette;
mod plot;
mod point_labels;
mod tree;

use base64::prelude::{BASE64_STANDARD, Engine};
use gamespec_plugin::localized::{CellStyle, Shape, Table};

use crate::structure::{flatten_play_state, measure_columns, tabulate_moves};
pub use canvas::SvgOptions;
pub(crate) use canvas::escape_xml;
use canvas::{Align, Canvas, LINE_HEIGHT, TextStyle, columns_to_pixels};
pub(crate) use palette::Colour;
pub use palette::Theme;

/// Draws `shapes` one below another. The picture has no script and no external references.
///
/// Its one `<style>` element sets the colours of the theme, which a page can override with `--gamespec-paper`,
/// `-ink`, `-faint`, `-rule`, `-win`, `-loss`, `-draw`, `-unknown`, `-plain`, `-strong` and `-series-1` to `-6`.
/// Without that element the picture is light.
///
/// A tree's nodes are focusable groups with `data-node` (the index), `data-parent`, `data-position`,
/// `data-move`, `data-choice` and, if moves are omitted, `data-folded`. A labelled cell of a grid has `data-row` and
/// `data-column`.
pub fn render_svg(shapes: &[Shape], options: SvgOptions) -> String {
    let mut canvas = Canvas::new(options);
    draw_shapes(&mut canvas, shapes);
    canvas.finish()
}

pub(crate) fn render_svg_data_url(shape: &Shape, options: SvgOptions) -> String {
    let picture = render_svg(std::slice::from_ref(shape), options);
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(picture))
}

fn draw_shapes(canvas: &mut Canvas, shapes: &[Shape]) {
    for (index, shape) in shapes.iter().enumerate() {
        canvas.advance(0.0, if index == 0 { 0.0 } else { LINE_HEIGHT * 0.75 });
        draw_shape(canvas, shape);
    }
}

fn draw_shape(canvas: &mut Canvas, shape: &Shape) {
    match shape {
        Shape::Heading(text) => canvas.draw_prose(0.0, TextStyle::Bold, text),
        Shape::Paragraph(text) | Shape::Text(text) => canvas.draw_prose(0.0, TextStyle::Normal, text),
        Shape::Bullets(items) => {
            for item in items {
                canvas.draw_text((0.0, canvas.top + LINE_HEIGHT / 2.0), Align::Start, TextStyle::Normal, "•");
                canvas.draw_prose(columns_to_pixels(2), TextStyle::Normal, item);
            }
        }
        Shape::Table(table) | Shape::PositionTable(table, _) => {
            draw_table(canvas, table);
            draw_caption(canvas, table.caption.as_deref());
        }
        Shape::Grid(grid) => {
            grid::draw_grid(canvas, grid);
            draw_caption(canvas, grid.caption.as_deref());
        }
        Shape::MoveSequence(moves) => {
            draw_table(canvas, &tabulate_moves(moves));
            draw_caption(canvas, Some(&moves.ending));
        }
        Shape::Tree(tree) => {
            tree::draw_tree(canvas, tree);
            draw_caption(canvas, tree.caption.as_deref());
        }
        Shape::PlayState(state) => draw_shapes(canvas, &flatten_play_state(state, canvas.options.locale)),
        Shape::Plot(plot) => plot::draw_plot(canvas, plot),
    }
}

fn draw_caption(canvas: &mut Canvas, caption: Option<&str>) {
    if let Some(caption) = caption {
        canvas.advance(0.0, LINE_HEIGHT / 2.0);
        canvas.draw_prose(0.0, TextStyle::Faint, caption);
    }
}

fn draw_table(canvas: &mut Canvas, table: &Table) {
    const ROW_HEIGHT: f64 = 24.0;
    let columns = measure_columns(table);
    let draw_row = |canvas: &mut Canvas, cells: Vec<(&String, CellStyle)>, text_style: TextStyle| {
        let (mut x, y) = (0.0, canvas.top);
        for ((text, style), column) in cells.into_iter().zip(&columns) {
            let cell_width = columns_to_pixels(column.width + 2);
            if style != CellStyle::Plain {
                let fill = canvas.use_fill(Colour::from_style(style));
                canvas.draw_rect((x, y + 1.0), (cell_width, ROW_HEIGHT - 2.0), &fill);
            }
            let (offset, align) =
                if column.is_numeric { (column.width + 1, Align::End) } else { (1, Align::Start) };
            canvas.draw_text((x + columns_to_pixels(offset), y + ROW_HEIGHT / 2.0), align, text_style, text);
            x += cell_width;
        }
        let table_width = columns_to_pixels(columns.iter().map(|column| column.width + 2).sum());
        let rule = if text_style == TextStyle::Bold { Colour::FAINT } else { Colour::RULE };
        canvas.draw_line(&format!("M0 {:.1}h{table_width:.1}", y + ROW_HEIGHT), rule);
        canvas.advance(table_width, ROW_HEIGHT);
    };
    if !table.header.is_empty() {
        draw_row(
            canvas,
            table.header.iter().map(|title| (title, CellStyle::Plain)).collect(),
            TextStyle::Bold,
        );
    }
    for row in &table.rows {
        draw_row(canvas, row.iter().map(|cell| (&cell.text, cell.style)).collect(), TextStyle::Normal);
    }
}
