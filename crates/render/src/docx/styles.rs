//! The page setup and the named styles, through which a user can restyle the whole document.

use docx_rs::{
    AbstractNumbering, AlignmentType, Docx, Footer, Level, LevelJc, LevelText, LineSpacing, LineSpacingType,
    NumberFormat, Numbering, PageMargin, PageNum, Paragraph, RunFonts, SpecialIndentType, Start, Style,
    StyleType,
};

use crate::print::{PAGE_MARGIN, ParagraphStyle, TableKind};

/// The library reserves 1 for its default numbering.
pub(super) const BULLET_NUMBERING_ID: usize = 2;
pub(super) const CODE_STYLE: &str = "Code";
pub(super) const PLOT_STYLE: &str = "Plot";
/// For the empty paragraph after a table, without which Word merges adjacent tables.
pub(super) const SPACER_STYLE: &str = "TableSpacer";
const FOOTER_STYLE: &str = "Footer";

/// Converts `points` to twentieths of a point.
pub(super) fn convert_to_twips(points: f64) -> usize {
    (points * 20.0).round() as usize
}

pub(super) fn get_paragraph_style_id(style: ParagraphStyle) -> &'static str {
    match style {
        ParagraphStyle::Title => "Heading1",
        ParagraphStyle::Heading => "Heading2",
        ParagraphStyle::Body => "BodyText",
        ParagraphStyle::Bullet => "ListBullet",
        ParagraphStyle::Caption | ParagraphStyle::Legend(_) => "Legend",
    }
}

pub(super) fn get_cell_style_id(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Data => "TableText",
        TableKind::Grid => "GridText",
        TableKind::Tree => "TreeText",
    }
}

/// Returns an empty A4 document with page numbers.
pub(super) fn create_document() -> Docx {
    let margin = convert_to_twips(PAGE_MARGIN) as i32;
    let (top, left, bottom, right) = (margin, margin, margin, margin);
    let page_number =
        Paragraph::new().style(FOOTER_STYLE).align(AlignmentType::Center).add_page_num(PageNum::new());
    let bullet =
        Level::new(0, Start::new(1), NumberFormat::new("bullet"), LevelText::new("•"), LevelJc::new("left"))
            .indent(Some(400), Some(SpecialIndentType::Hanging(260)), None, None);
    let document = Docx::new()
        .page_size(11906, 16838)
        .page_margin(PageMargin {
            top,
            left,
            bottom,
            right,
            header: margin / 2,
            footer: margin / 2,
            gutter: 0,
        })
        .default_fonts(create_fonts("Times New Roman"))
        .default_size(24)
        .footer(Footer::new().add_paragraph(page_number))
        .add_abstract_numbering(AbstractNumbering::new(BULLET_NUMBERING_ID).add_level(bullet))
        .add_numbering(Numbering::new(BULLET_NUMBERING_ID, BULLET_NUMBERING_ID));
    list_styles().into_iter().fold(document, Docx::add_style)
}

fn create_fonts(name: &str) -> RunFonts {
    RunFonts::new().ascii(name).hi_ansi(name).east_asia(name).cs(name)
}

/// `font_size`, and the space `before` and `after` the paragraph, are in points.
fn create_style(id: &str, name: &str, font_size: f64, (before, after): (f64, f64)) -> Style {
    let spacing =
        LineSpacing::new().before(convert_to_twips(before) as u32).after(convert_to_twips(after) as u32);
    let style = Style::new(id, StyleType::Paragraph).name(name).based_on("Normal");
    style.size((font_size * 2.0) as usize).line_spacing(spacing)
}

fn list_styles() -> Vec<Style> {
    let create_text_style = |style, name, font_size, spacing| {
        create_style(get_paragraph_style_id(style), name, font_size, spacing)
    };
    let create_cell_style =
        |kind: TableKind, name| create_style(get_cell_style_id(kind), name, kind.get_font_size(), (1.0, 1.0));
    let spacer_height =
        LineSpacing::new().line_rule(LineSpacingType::Exact).line(convert_to_twips(8.0) as i32);
    vec![
        create_text_style(ParagraphStyle::Title, "heading 1", 15.0, (20.0, 6.0)).bold().outline_lvl(0),
        create_text_style(ParagraphStyle::Heading, "heading 2", 13.0, (12.0, 6.0)).bold().outline_lvl(1),
        create_text_style(ParagraphStyle::Body, "Body Text", 12.0, (0.0, 6.0)),
        create_text_style(ParagraphStyle::Bullet, "List Bullet", 12.0, (0.0, 3.0)),
        create_text_style(ParagraphStyle::Caption, "Legend", 10.0, (0.0, 4.0)),
        create_cell_style(TableKind::Data, "Table Text"),
        create_cell_style(TableKind::Grid, "Grid Text"),
        create_cell_style(TableKind::Tree, "Tree Text"),
        create_style(FOOTER_STYLE, "footer", 10.0, (0.0, 0.0)),
        create_style(SPACER_STYLE, "Table Spacer", 4.0, (0.0, 0.0)).line_spacing(spacer_height),
        create_style(PLOT_STYLE, "Plot", 9.0, (0.0, 8.0)).fonts(create_fonts("Courier New")),
        Style::new(CODE_STYLE, StyleType::Character).name("Code").fonts(create_fonts("Courier New")).size(21),
    ]
}
