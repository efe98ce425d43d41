//! The output formats, and which of them each command supports.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ValueEnum};
use gamespec_diagnostic::message;

use crate::locale::format_message;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Md,
    Dot,
    Svg,
    Json,
    Html,
    Docx,
}

impl Format {
    // The first format of each command is its default.
    pub(crate) const FOR_SOLVE: &[Self] =
        &[Self::Text, Self::Md, Self::Csv, Self::Json, Self::Html, Self::Docx];
    pub(crate) const FOR_TABLE: &[Self] =
        &[Self::Text, Self::Csv, Self::Md, Self::Svg, Self::Html, Self::Docx];
    pub(crate) const FOR_TREE: &[Self] =
        &[Self::Text, Self::Dot, Self::Svg, Self::Md, Self::Csv, Self::Html, Self::Docx];
    pub(crate) const FOR_EXPLAIN: &[Self] = &[Self::Md, Self::Text, Self::Svg, Self::Html, Self::Docx];
    pub(crate) const FOR_PICTURE: &[Self] =
        &[Self::Text, Self::Svg, Self::Csv, Self::Md, Self::Html, Self::Docx];
    pub(crate) const FOR_WORKSHEET: &[Self] = &[Self::Text, Self::Md, Self::Html, Self::Docx];

    pub(crate) fn get_extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
            Self::Md => "md",
            Self::Dot => "dot",
            Self::Svg => "svg",
            Self::Json => "json",
            Self::Html => "html",
            Self::Docx => "docx",
        }
    }
}

/// Returns a function that restricts the `--format` option to `formats`.
pub(super) fn restrict_formats(formats: &'static [Format]) -> impl FnOnce(Arg) -> Arg {
    let values: Vec<_> = formats.iter().filter_map(Format::to_possible_value).collect();
    let help = format_message(message!("option-format", default = values[0].get_name()));
    let parser = PossibleValuesParser::new(values).try_map(|name| Format::from_str(&name, false));
    move |argument| argument.value_parser(parser).help(help)
}
