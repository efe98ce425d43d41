//! Sections as one HTML file that prints on A4.

use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{CellStyle, Shape};
use itertools::Itertools;

use crate::plain_text::{Segment, split_segments};
use crate::print::{
    Alignment, Block, CONTENT_WIDTH, Content, PAGE_MARGIN, ParagraphStyle, PrintCell, PrintTable, Section,
    TableKind, lay_out_sections,
};
use crate::structure::format_corner;
use crate::svg::{Colour, SvgOptions, Theme, escape_xml, render_svg_data_url};

const TABLE_KINDS: [TableKind; 3] = [TableKind::Data, TableKind::Grid, TableKind::Tree];
const CELL_STYLES: [CellStyle; 4] = [CellStyle::Win, CellStyle::Loss, CellStyle::Draw, CellStyle::Unknown];

/// Renders `sections` as a page named `title`. It has no script and no external references.
pub fn render_html(title: &str, sections: &[Section], locale: Locale) -> String {
    let blocks = lay_out_sections(sections, locale);
    let is_bullet = |block: &Block| matches!(block.content, Content::Paragraph(ParagraphStyle::Bullet, _));
    let mut body = blocks.chunk_by(|left, right| is_bullet(left) && is_bullet(right)).map(|blocks| {
        let elements = blocks.iter().map(|block| render_block(block, locale)).join("\n");
        if is_bullet(&blocks[0]) { format!("<ul>\n{elements}\n</ul>") } else { elements }
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width\"/>\n<title>{}</title>\n\
         <style>\n{}</style>\n</head>\n<body>\n{}\n</body>\n</html>\n",
        locale.to_tag(),
        escape_xml(title),
        build_style_sheet(),
        body.join("\n")
    )
}

fn build_style_sheet() -> String {
    // The outer borders of a table of full width would otherwise be clipped.
    let side_margin = PAGE_MARGIN - 2.0;
    let page = format!(
        "@page {{ size: A4; margin: {PAGE_MARGIN}pt {side_margin}pt; @bottom-center {{ content: counter(page); font-size: 10pt; }} }}\n\
         body {{ max-width: {CONTENT_WIDTH}pt; }}\n"
    );
    let tables = TABLE_KINDS.map(|kind| {
        let (class, font_size, padding) = (get_table_class(kind), kind.get_font_size(), kind.get_padding());
        format!(".{class} th, .{class} td {{ font-size: {font_size}pt; padding: 1pt {padding}pt; }}\n")
    });
    let format_fill = |selector: &str, style| {
        format!("{selector} {{ background: {}; }}\n", Colour::from_style(style).light())
    };
    let fills = CELL_STYLES.map(|style| format_fill(&format!(".{}", get_style_class(style)), style));
    page + &tables.concat()
        + &format_fill("th", CellStyle::Plain)
        + &fills.concat()
        + include_str!("html.css")
}

fn get_table_class(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Data => "data",
        TableKind::Grid => "grid",
        TableKind::Tree => "tree",
    }
}

fn get_style_class(style: CellStyle) -> &'static str {
    match style {
        CellStyle::Plain => "",
        CellStyle::Win => "win",
        CellStyle::Loss => "loss",
        CellStyle::Draw => "draw",
        CellStyle::Unknown => "unknown",
    }
}

/// Returns a `class` attribute with the non-empty names whose condition is true, or nothing if there are none.
fn format_classes(classes: &[(&str, bool)]) -> String {
    let mut names = classes.iter().filter(|(name, is_set)| *is_set && !name.is_empty()).map(|(name, _)| name);
    let names = names.join(" ");
    if names.is_empty() { names } else { format!(r#" class="{names}""#) }
}

fn render_block(block: &Block, locale: Locale) -> String {
    let pagination = [("new-page", block.starts_page), ("keep-with-next", block.keeps_with_next)];
    let format_block_classes = |classes: &[(&str, bool)]| format_classes(&[classes, &pagination].concat());
    let render_image = |title: &str, shape: Shape| {
        let url = render_svg_data_url(&shape, SvgOptions { theme: Theme::Light, locale, width: None });
        format!(r#"<img{} alt="{}" src="{url}"/>"#, format_block_classes(&[]), escape_xml(title))
    };
    match &block.content {
        Content::Paragraph(style, text) => {
            let (tag, class) = match style {
                ParagraphStyle::Title => ("h1", ""),
                ParagraphStyle::Heading => ("h2", ""),
                ParagraphStyle::Body => ("p", ""),
                ParagraphStyle::Bullet => ("li", ""),
                ParagraphStyle::Caption | ParagraphStyle::Legend(_) => ("p", "caption"),
            };
            let swatch = match style {
                ParagraphStyle::Legend(style) => {
                    format!(r#"<span class="swatch {}"></span>"#, get_style_class(*style))
                }
                _ => String::new(),
            };
            format!("<{tag}{}>{swatch}{}</{tag}>", format_block_classes(&[(class, true)]), render_prose(text))
        }
        Content::Table(table) => {
            let break_class = if table.is_breakable { "breakable" } else { "unbroken" };
            render_table(
                table,
                &format_block_classes(&[(get_table_class(table.kind), true), (break_class, true)]),
            )
        }
        Content::Plot(plot) => render_image(&plot.title, Shape::Plot(plot.clone())),
        Content::HeatMap(grid) => render_image(&format_corner(grid), Shape::Grid(grid.clone())),
    }
}

fn render_prose(prose: &str) -> String {
    let render_segment = |segment| match segment {
        Segment::Text(text) => escape_xml(text),
        Segment::Code(text) => format!("<code>{}</code>", escape_xml(text)),
    };
    split_segments(prose).into_iter().map(render_segment).collect()
}

fn render_table(table: &PrintTable, class_attribute: &str) -> String {
    let render_group = |tag: &str, rows: &[Vec<PrintCell>]| {
        let mut lines = rows.iter().map(|row| format!("<tr>{}</tr>\n", row.iter().map(render_cell).join("")));
        if rows.is_empty() { String::new() } else { format!("<{tag}>\n{}</{tag}>\n", lines.join("")) }
    };
    let (header, body) = table.rows.split_at(table.has_header.into());
    format!(
        "<table{class_attribute} style=\"width:{}pt\">\n<colgroup>{}</colgroup>\n{}{}</table>",
        table.column_widths.iter().sum::<f64>(),
        table.column_widths.iter().map(|width| format!(r#"<col style="width:{width}pt"/>"#)).join(""),
        render_group("thead", header),
        render_group("tbody", body),
    )
}

fn render_cell(cell: &PrintCell) -> String {
    let row_span = match cell.row_span {
        0 => return String::new(),
        1 => String::new(),
        count => format!(r#" rowspan="{count}""#),
    };
    let classes = format_classes(&[
        (get_style_class(cell.style), true),
        ("center", cell.alignment == Alignment::Center),
        ("right", cell.alignment == Alignment::Right),
        ("bold", cell.is_bold()),
        ("underlined", cell.is_underlined),
    ]);
    let tag = if cell.is_header { "th" } else { "td" };
    format!(
        "<{tag}{classes}{row_span}>{}</{tag}>",
        cell.lines.iter().map(|line| escape_xml(line)).join("<br/>")
    )
}
