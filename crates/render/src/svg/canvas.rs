//! An SVG document whose height grows as shapes are appended.

use gamespec_diagnostic::{Locale, Message};

use super::palette::{Colour, Paint, Theme, build_style_sheet};
use crate::plain_text::{escape_controls, measure_width, wrap_prose};

/// An upper bound on the advance of one column in the monospaced font, so that layout needs no font metrics.
pub(super) const CHARACTER_WIDTH: f64 = 7.9;
pub(super) const LINE_HEIGHT: f64 = 19.0;
const MARGIN: f64 = 16.0;
/// The margin of a picture with a given width, which a page embeds with its own spacing.
const EMBEDDED_MARGIN: f64 = 4.0;
const MAX_PROSE_WIDTH: f64 = 522.0;
const MIN_CONTENT_WIDTH: f64 = 200.0;

pub(super) fn columns_to_pixels(columns: usize) -> f64 {
    columns as f64 * CHARACTER_WIDTH
}

/// Escapes `text` for element content and for attributes in double quotes.
pub(crate) fn escape_xml(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&escape_controls(text)).into_owned()
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextStyle {
    Normal,
    Bold,
    Faint,
    /// Bold, with an outline in the background colour, for text over lines.
    Outlined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SvgOptions {
    pub theme: Theme,
    /// The language of the text that the renderer adds.
    pub locale: Locale,
    /// The width in pixels for which prose and plots are laid out. Tables, grids and trees may exceed it.
    pub width: Option<u32>,
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) options: SvgOptions,
    body: String,
    paints: Vec<Paint>,
    width: f64,
    /// The `y` at which the next shape begins.
    pub(super) top: f64,
}

impl Canvas {
    pub(super) fn new(options: SvgOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub(super) fn localize(&self, message: &Message) -> String {
        message.format(self.options.locale).into_owned()
    }

    fn get_margin(&self) -> f64 {
        if self.options.width.is_some() { EMBEDDED_MARGIN } else { MARGIN }
    }

    /// Returns [`SvgOptions::width`] without the margins, or infinity if it is not set.
    pub(super) fn get_available_width(&self) -> f64 {
        let width = self.options.width.map_or(f64::INFINITY, f64::from);
        (width - 2.0 * self.get_margin()).max(MIN_CONTENT_WIDTH)
    }

    pub(super) fn add(&mut self, element: impl AsRef<str>) {
        self.body.push_str(element.as_ref());
        self.body.push('\n');
    }

    /// Moves `top` down by `height`, and widens the picture to at least `width`.
    pub(super) fn advance(&mut self, width: f64, height: f64) {
        self.width = self.width.max(width);
        self.top += height;
    }

    pub(super) fn use_fill(&mut self, colour: Colour) -> String {
        self.use_paint(Paint("fill", colour))
    }

    pub(super) fn use_stroke(&mut self, colour: Colour) -> String {
        self.use_paint(Paint("stroke", colour))
    }

    fn use_paint(&mut self, paint: Paint) -> String {
        if !self.paints.contains(&paint) {
            self.paints.push(paint);
        }
        paint.format_attribute()
    }

    pub(super) fn draw_rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), attributes: &str) {
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#
        ));
    }

    pub(super) fn draw_line(&mut self, path: &str, colour: Colour) {
        let stroke = self.use_stroke(colour);
        self.add(format!(r#"<path d="{path}" fill="none" {stroke}/>"#));
    }

    /// `y` is the middle of the line.
    pub(super) fn draw_text(&mut self, (x, y): (f64, f64), align: Align, style: TextStyle, text: &str) {
        if text.is_empty() {
            return;
        }
        let (anchor, right_fraction) = match align {
            Align::Start => ("", 1.0),
            Align::Middle => (r#" text-anchor="middle""#, 0.5),
            Align::End => (r#" text-anchor="end""#, 0.0),
        };
        let style = match style {
            TextStyle::Normal => String::new(),
            TextStyle::Bold => r#" font-weight="bold""#.to_owned(),
            TextStyle::Outlined => format!(
                r#" font-weight="bold" paint-order="stroke" stroke-width="3" stroke-linejoin="round" {}"#,
                self.use_stroke(Colour::BACKGROUND)
            ),
            TextStyle::Faint => format!(" {}", self.use_fill(Colour::FAINT)),
        };
        self.advance(x + right_fraction * columns_to_pixels(measure_width(text)), 0.0);
        self.add(format!(
            r#"<text x="{x:.1}" y="{:.1}"{anchor}{style}>{}</text>"#,
            y + 4.5,
            escape_xml(text)
        ));
    }

    pub(super) fn draw_prose(&mut self, indent: f64, style: TextStyle, prose: &str) {
        let column_count = (self.get_available_width().min(MAX_PROSE_WIDTH) - indent) / CHARACTER_WIDTH;
        for line in wrap_prose(prose, column_count as usize, str::to_owned) {
            self.draw_text((indent, self.top + LINE_HEIGHT / 2.0), Align::Start, style, &line);
            self.advance(0.0, LINE_HEIGHT);
        }
    }

    /// Draws a swatch with one rectangle for each of the attribute lists in `layers`, and `meaning` beside it.
    pub(super) fn draw_legend_line(&mut self, layers: &[String], meaning: &str) {
        let frame = format!(r#"fill="none" {}"#, self.use_stroke(Colour::RULE));
        for layer in layers.iter().chain([&frame]) {
            self.draw_rect((0.5, self.top + 2.5), (20.0, 14.0), layer);
        }
        self.draw_prose(28.0, TextStyle::Normal, meaning);
    }

    pub(super) fn finish(mut self) -> String {
        let margin = self.get_margin();
        let (width, height) = ((self.width + 2.0 * margin).ceil(), (self.top + 2.0 * margin).ceil());
        let (background, foreground) = (self.use_fill(Colour::BACKGROUND), self.use_fill(Colour::FOREGROUND));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gamespec\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-size=\"13\" \
             font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\">\n\
             <style>{}</style>\n<rect width=\"{width}\" height=\"{height}\" {background}/>\n\
             <g transform=\"translate({margin} {margin})\" {foreground}>\n{}</g>\n</svg>\n",
            build_style_sheet(&self.paints, self.options.theme),
            self.body
        )
    }
}
