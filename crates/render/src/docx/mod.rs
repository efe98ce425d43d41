//! Sections as a Word document of editable text and tables.

mod styles;

use std::io::{self, Cursor};

use docx_rs::{
    AlignmentType, BreakType, Docx, IndentLevel, NumberingId, Paragraph, Run, Shading, Table, TableCell,
    TableCellBorder, TableCellBorderPosition, TableCellBorders, TableCellMargins, TableLayoutType, TableRow,
    VAlignType, VMergeType, WidthType,
};
use gamespec_diagnostic::{Locale, Message, message};
use gamespec_plugin::localized::{CellStyle, Localize, Shape};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::plain_text::{Segment, escape_controls, split_segments};
use crate::print::{
    Alignment, Block, Content, ParagraphStyle, PrintCell, PrintTable, Section, TableKind, lay_out_sections,
};
use crate::svg::Colour;
use crate::text::Terminal;
use styles::convert_to_twips;

/// The number of characters in a line of a plot.
const PLOT_COLUMNS: usize = 80;
/// The library holds about 5 KB for each table cell until the document is written.
const MAX_CELL_COUNT: usize = 200_000;

/// Renders `sections` as a `.docx` file. A plot is drawn in characters, and a heat map is replaced by a note.
///
/// Fails with the reason if the tables have too many cells.
pub fn render_docx(sections: &[Section], locale: Locale) -> Result<Vec<u8>, Message> {
    let blocks = lay_out_sections(sections, locale);
    let count_cells = |block: &Block| match &block.content {
        Content::Table(table) => table.rows.len() * table.column_widths.len(),
        _ => 0,
    };
    let count: usize = blocks.iter().map(count_cells).sum();
    if count > MAX_CELL_COUNT {
        return Err(message!("docx-too-large", count, limit = MAX_CELL_COUNT));
    }
    let document =
        blocks.iter().fold(styles::create_document(), |document, block| add_block(document, block, locale));
    pack_compressed(document).map_err(|error| error.to_string().into())
}

/// The library stores entries uncompressed, which takes about 350 bytes for each table cell, so they are copied.
fn pack_compressed(document: Docx) -> io::Result<Vec<u8>> {
    let mut archive = Cursor::new(Vec::new());
    document.pack(&mut archive)?;
    let (mut reader, mut writer) = (ZipArchive::new(archive)?, ZipWriter::new(Cursor::new(Vec::new())));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for index in 0..reader.len() {
        let mut entry = reader.by_index(index)?;
        if entry.is_file() {
            writer.start_file(entry.name(), options)?;
            io::copy(&mut entry, &mut writer)?;
        }
    }
    Ok(writer.finish()?.into_inner())
}

fn add_block(document: Docx, block: &Block, locale: Locale) -> Docx {
    let paragraph = match &block.content {
        Content::Paragraph(style, text) => build_paragraph(*style, text),
        Content::Table(table) => {
            let spacer = Paragraph::new().style(styles::SPACER_STYLE).keep_next(block.keeps_with_next);
            return document.add_table(build_table(table, block)).add_paragraph(spacer);
        }
        Content::Plot(plot) => {
            let terminal = Terminal { columns: PLOT_COLUMNS, colour: false, locale };
            let text = terminal.render_shapes(&[Shape::Plot(plot.clone())]);
            Paragraph::new().style(styles::PLOT_STYLE).keep_lines(true).add_run(build_run(text.lines()))
        }
        Content::HeatMap(_) => {
            build_paragraph(ParagraphStyle::Caption, &message!("grid-too-large").localize(locale))
        }
    };
    let paragraph = paragraph.widow_control(true).page_break_before(block.starts_page);
    document.add_paragraph(if block.keeps_with_next {
        paragraph.keep_next(true).keep_lines(true)
    } else {
        paragraph
    })
}

/// Returns `lines` separated by line breaks. The library escapes markup, but not control characters.
fn build_run<'a>(lines: impl IntoIterator<Item = &'a str>) -> Run {
    lines.into_iter().enumerate().fold(Run::new(), |run, (index, line)| {
        let run = if index == 0 { run } else { run.add_break(BreakType::TextWrapping) };
        run.add_text(escape_controls(line))
    })
}

fn create_shading(style: CellStyle) -> Shading {
    Shading::new().fill(Colour::from_style(style).light().trim_start_matches('#'))
}

fn build_paragraph(style: ParagraphStyle, prose: &str) -> Paragraph {
    let paragraph = Paragraph::new().style(styles::get_paragraph_style_id(style));
    let paragraph = match style {
        ParagraphStyle::Bullet => {
            paragraph.numbering(NumberingId::new(styles::BULLET_NUMBERING_ID), IndentLevel::new(0))
        }
        ParagraphStyle::Legend(style) => {
            let swatch = Run::new().add_text("\u{a0}".repeat(6)).shading(create_shading(style));
            paragraph.add_run(swatch).add_run(build_run([" "]))
        }
        _ => paragraph,
    };
    let runs = split_segments(prose).into_iter().map(|segment| match segment {
        Segment::Text(text) => build_run([text]),
        Segment::Code(text) => build_run([text]).style(styles::CODE_STYLE),
    });
    runs.fold(paragraph, Paragraph::add_run)
}

/// Word keeps a row on the page of the next row if the row's paragraphs are kept with the next paragraph.
fn build_table(table: &PrintTable, block: &Block) -> Table {
    let widths: Vec<_> = table.column_widths.iter().copied().map(convert_to_twips).collect();
    let build_row = |(index, cells): (usize, &Vec<PrintCell>)| {
        let is_last = index + 1 == table.rows.len();
        let keeps_with_next = if is_last { block.keeps_with_next } else { index == 0 || !table.is_breakable };
        let cells = widths.iter().enumerate().map(|(column, &width)| {
            // A clone would share the paragraph's id, which the library repairs in quadratic time.
            let paragraph = Paragraph::new()
                .style(styles::get_cell_style_id(table.kind))
                .keep_next(keeps_with_next)
                .page_break_before(block.starts_page && index == 0);
            let cell = match cells.get(column) {
                Some(cell) => build_cell(cell, paragraph, table.kind),
                None => TableCell::new().add_paragraph(paragraph),
            };
            cell.width(width, WidthType::Dxa)
        });
        TableRow::new(cells.collect()).cant_split()
    };
    let padding = convert_to_twips(table.kind.get_padding());
    let rows = table.rows.iter().enumerate().map(build_row).collect();
    // In a tree only the nodes have borders.
    let word_table =
        if table.kind == TableKind::Tree { Table::without_borders(rows) } else { Table::new(rows) };
    word_table
        .layout(TableLayoutType::Fixed)
        .width(widths.iter().sum(), WidthType::Dxa)
        .margins(TableCellMargins::new().margin(0, padding, 0, padding))
        .set_grid(widths)
}

fn build_cell(cell: &PrintCell, paragraph: Paragraph, kind: TableKind) -> TableCell {
    let mut run = build_run(cell.lines.iter().map(String::as_str));
    if cell.is_bold() {
        run = run.bold();
    }
    if cell.is_underlined {
        run = run.underline("single");
    }
    let alignment = match cell.alignment {
        Alignment::Left => AlignmentType::Left,
        Alignment::Center => AlignmentType::Center,
        Alignment::Right => AlignmentType::Right,
    };
    let mut word_cell = TableCell::new()
        .add_paragraph(paragraph.align(alignment).add_run(run))
        .vertical_align(VAlignType::Center);
    if cell.is_header || cell.style != CellStyle::Plain {
        word_cell = word_cell.shading(create_shading(cell.style));
    }
    if kind == TableKind::Tree {
        use TableCellBorderPosition::{Bottom, Left, Right, Top};
        let borders = [Top, Left, Bottom, Right].into_iter().map(TableCellBorder::new);
        word_cell =
            word_cell.set_borders(borders.fold(TableCellBorders::with_empty(), TableCellBorders::set));
    }
    match cell.row_span {
        0 => word_cell.vertical_merge(VMergeType::Continue),
        1 => word_cell,
        _ => word_cell.vertical_merge(VMergeType::Restart),
    }
}
