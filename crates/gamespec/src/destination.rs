//! Writes a command's document to standard output or to the `--output` file, in the selected format.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use gamespec_diagnostic::{Message, message};
use gamespec_plugin::localized::{self, localize_shapes};
use gamespec_plugin::{Grid, Shape, Table, Tree};
use gamespec_render::{Section, SvgOptions, Terminal};
use same_file::Handle;
use serde::Serialize;

use crate::arguments::{Format, OutputOptions};
use crate::exit_status::{CommandError, CommandResult};
use crate::file_writer::FileWriter;
use crate::locale::get_locale;
use crate::output;
use crate::source::is_standard_input;

pub(crate) struct Destination {
    pub(crate) format: Format,
    /// `None` is standard output.
    file: Option<FileWriter>,
    /// The title of an HTML page.
    title: String,
}

impl Destination {
    /// Validates `options` for a command that reads `input` and supports `formats`, of which the first is the default.
    pub(crate) fn new(input: &Path, options: &OutputOptions, formats: &[Format]) -> CommandResult<Self> {
        let get_title = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
        let Some(path) = options.output.as_deref().filter(|path| !is_standard_input(path)) else {
            let format = options.format.unwrap_or(formats[0]);
            if format == Format::Docx && io::stdout().is_terminal() {
                return Err(
                    CommandError::new(message!("binary-output")).with_help(message!("binary-output-help"))
                );
            }
            return Ok(Self { format, file: None, title: get_title(input) });
        };
        let file = FileWriter::new(path)?;
        if is_input_file(path, input) {
            return Err(CommandError::new(message!("output-is-input", file = path.display().to_string())));
        }
        let format = options.format.map_or_else(|| infer_format(path, formats), Ok)?;
        Ok(Self { format, file: Some(file), title: get_title(path) })
    }

    pub(crate) fn write_shapes(&self, shapes: &[Shape]) -> CommandResult<()> {
        self.write_sections(vec![Section {
            shapes: localize_shapes(shapes, get_locale()),
            ..Section::default()
        }])?;
        if self.format == Format::Csv {
            // CSV cannot hold a caption, which may say that part of the table is omitted.
            shapes.iter().filter_map(get_caption).for_each(output::print_note);
        }
        Ok(())
    }

    pub(crate) fn write_sections(&self, sections: Vec<Section>) -> CommandResult<()> {
        let bytes = self.render_sections(sections)?;
        self.write(|writer| writer.write_all(&bytes))
    }

    /// Writes `value` on one line.
    pub(crate) fn write_json(&self, value: &impl Serialize) -> CommandResult<()> {
        self.write(|writer| {
            serde_json::to_writer(&mut *writer, value)?;
            writeln!(writer)
        })
    }

    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult<()> {
        match &self.file {
            Some(file) => file.write(write),
            None => output::write_stdout(write).map(drop),
        }
    }

    fn render_sections(&self, sections: Vec<Section>) -> CommandResult<Vec<u8>> {
        let locale = get_locale();
        let text = match (self.format, &self.file) {
            (Format::Docx, _) => {
                return gamespec_render::render_docx(&sections, locale)
                    .map_err(|reason| CommandError::new(message!("cannot-write-output", reason)));
            }
            (Format::Html, _) => gamespec_render::render_html(&self.title, &sections, locale),
            (Format::Text, None) => output::detect_terminal().render_shapes(&flatten_sections(sections)),
            (Format::Text, Some(_)) => Terminal { columns: output::DEFAULT_COLUMNS, colour: false, locale }
                .render_shapes(&flatten_sections(sections)),
            (Format::Csv, None) => gamespec_render::render_csv(&flatten_sections(sections), locale),
            (Format::Csv, Some(_)) => gamespec_render::render_excel_csv(&flatten_sections(sections), locale),
            (Format::Md, _) => gamespec_render::render_markdown(&flatten_sections(sections), locale),
            (Format::Svg, _) => gamespec_render::render_svg(
                &flatten_sections(sections),
                SvgOptions { locale, ..SvgOptions::default() },
            ),
            (Format::Dot, _) => Some(gamespec_render::render_dot(&flatten_sections(sections)))
                .filter(|graphs| !graphs.is_empty())
                .ok_or_else(|| CommandError::new(message!("no-tree")).with_help(message!("no-tree-help")))?,
            (Format::Json, _) => unreachable!("JSON is written by `write_json`"),
        };
        Ok(text.into_bytes())
    }
}

/// Returns the shapes of `sections`, with each title as a heading.
fn flatten_sections(sections: Vec<Section>) -> Vec<localized::Shape> {
    let list_shapes = |section: Section| section.title.map(Shape::Heading).into_iter().chain(section.shapes);
    sections.into_iter().flat_map(list_shapes).collect()
}

/// Returns whether `path` is the same file as `input`, also through a link or a redirection of standard input.
fn is_input_file(path: &Path, input: &Path) -> bool {
    let input_handle = match is_standard_input(input) {
        true => Handle::stdin(),
        // Opening a named pipe would block, or consume its writer.
        false if !input.is_file() => return false,
        false => Handle::from_path(input),
    };
    matches!((Handle::from_path(path), input_handle), (Ok(output), Ok(input)) if output == input)
}

fn infer_format(path: &Path, formats: &[Format]) -> CommandResult<Format> {
    let extension = path.extension().unwrap_or_default();
    formats.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.get_extension())).ok_or_else(
        || {
            let extensions =
                Message::join_with_or(formats.iter().map(|format| format!(".{}", format.get_extension())));
            CommandError::new(message!("unknown-extension", file = path.display().to_string()))
                .with_help(message!("unknown-extension-help", extensions))
        },
    )
}

fn get_caption(shape: &Shape) -> Option<&Message> {
    match shape {
        Shape::Table(Table { caption, .. })
        | Shape::PositionTable(Table { caption, .. }, _)
        | Shape::Grid(Grid { caption, .. })
        | Shape::Tree(Tree { caption, .. }) => caption.as_ref(),
        _ => None,
    }
}
