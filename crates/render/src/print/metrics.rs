//! The page size, and estimates of the size of text in Times New Roman. Lengths are in points.

use unicode_width::UnicodeWidthChar;

use crate::plain_text::escape_controls;

pub(crate) const PAGE_MARGIN: f64 = 50.0;
/// The width of A4 without the margins.
pub(crate) const CONTENT_WIDTH: f64 = 595.0 - 2.0 * PAGE_MARGIN;
/// The greatest estimated height of a table that is kept on one page. The rest of the page is for its heading, its
/// caption and the error of the estimate.
pub(super) const MAX_TABLE_HEIGHT: f64 = 600.0;
/// The height of a line, relative to the font size.
pub(super) const LINE_SPACING: f64 = 1.2;

/// Returns the width of `text` on one line. The estimate allows for bold type.
pub(super) fn estimate_text_width(text: &str, font_size: f64) -> f64 {
    let estimate_advance = |character: char| match character {
        ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '[' | ']' | '-' | 'i' | 'j' | 'l' | 't' => 0.34,
        '0'..='9' => 0.52,
        'm' | 'w' | 'ж' | 'м' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' => 0.82,
        'M' | 'W' | 'Ж' | 'М' | 'Ш' | 'Щ' | 'Ы' | 'Ю' | '№' | '%' | '…' | '—' | '→' | '⇒' => {
            1.05
        }
        _ if character.is_uppercase() => 0.78,
        _ => 0.57 * character.width().unwrap_or(1) as f64,
    };
    escape_controls(text).chars().map(estimate_advance).sum::<f64>() * font_size
}

/// Returns the number of lines that `text` takes when it is wrapped at spaces to `line_width`.
pub(super) fn estimate_line_count(text: &str, font_size: f64, line_width: f64) -> usize {
    let (mut line_count, mut used_width) = (1, 0.0);
    for word in text.split_whitespace() {
        let word_width = estimate_text_width(word, font_size);
        if used_width > 0.0 && used_width + word_width > line_width {
            (line_count, used_width) = (line_count + 1, 0.0);
        }
        line_count += (word_width / line_width) as usize;
        used_width += word_width % line_width + estimate_text_width(" ", font_size);
    }
    line_count
}
