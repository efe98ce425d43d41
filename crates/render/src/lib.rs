//! Reports of gamespec as text, Markdown, CSV, DOT, SVG, HTML and DOCX.
//!
//! Every string in a [`gamespec_plugin::Shape`] may come from an untrusted file, so each format escapes it.

mod axis;
mod bands;
mod csv;
mod docx;
mod dot;
mod html;
mod markdown;
mod plain_text;
mod print;
mod structure;
mod svg;
mod text;

pub use crate::csv::{render_csv, render_excel_csv};
pub use docx::render_docx;
pub use dot::render_dot;
pub use html::render_html;
pub use markdown::{render_markdown, render_markdown_line};
pub use plain_text::escape_controls;
pub use print::{Pagination, Section};
pub use svg::{SvgOptions, Theme, render_svg};
pub use text::Terminal;

gamespec_diagnostic::catalog!("messages");
