//! The commands and their options. The text of `--help` is in `locales/*/help.ftl`.

mod format;
mod help_layout;
mod usage_error;
mod value_parsers;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use gamespec_diagnostic::{Locale, message};

use crate::exit_status::CommandResult;
use crate::locale::format_message;
pub(crate) use format::Format;
use format::restrict_formats;
pub(crate) use value_parsers::Variation;

#[derive(Parser)]
#[command(name = "gamespec", version, disable_help_subcommand = true, about = format_message(message!("about-gamespec")))]
#[command(after_help = format_message(message!("examples-gamespec")))]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[arg(long = "lang", global = true, overrides_with = "locale", value_parser = create_locale_parser())]
    #[arg(value_name = format_message(message!("placeholder-language")), display_order = usize::MAX - 2)]
    #[arg(help = format_message(message!("option-lang")))]
    pub(crate) locale: Option<Locale>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(about = format_message(message!("about-solve")))]
    #[command(after_help = format_message(message!("examples-solve")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_SOLVE)))]
    Solve {
        #[arg(long, conflicts_with = "format", help = format_message(message!("option-json")))]
        json: bool,
        #[arg(long, value_name = format_message(message!("placeholder-variation")))]
        #[arg(value_parser = value_parsers::parse_variation, help = format_message(message!("option-vary")))]
        vary: Vec<Variation>,
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-check")))]
    #[command(after_help = format_message(message!("examples-check")))]
    Check {
        #[arg(required = true, value_name = format_message(message!("placeholder-path")))]
        #[arg(help = format_message(message!("argument-check-paths")))]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    #[command(about = format_message(message!("about-table")))]
    #[command(after_help = format_message(message!("examples-table")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_TABLE)))]
    Table {
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        range: RangeOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-tree")))]
    #[command(after_help = format_message(message!("examples-tree")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_TREE)))]
    Tree {
        #[arg(long, value_name = "N", value_parser = value_parsers::parse_depth)]
        #[arg(help = format_message(message!("option-depth")))]
        depth: Option<usize>,
        #[arg(long, help = format_message(message!("option-strategy")))]
        strategy: bool,
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-explain")))]
    #[command(after_help = format_message(message!("examples-explain")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_EXPLAIN)))]
    Explain {
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        range: RangeOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-worksheet")))]
    #[command(after_help = format_message(message!("examples-worksheet")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_WORKSHEET)))]
    Worksheet {
        #[command(flatten)]
        options: WorksheetOptions,
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-picture")))]
    #[command(after_help = format_message(message!("examples-picture")))]
    #[command(mut_arg("format", restrict_formats(Format::FOR_PICTURE)))]
    Picture {
        #[command(flatten)]
        output: OutputOptions,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-play")))]
    #[command(after_help = format_message(message!("examples-play")))]
    Play {
        #[arg(long = "as", alias = "side", value_name = format_message(message!("placeholder-player")))]
        #[arg(help = format_message(message!("option-as")))]
        side: Option<String>,
        #[command(flatten)]
        input: Input,
    },
    #[command(about = format_message(message!("about-fmt")))]
    #[command(after_help = format_message(message!("examples-fmt")))]
    Fmt {
        #[arg(required = true, value_name = format_message(message!("placeholder-path")))]
        #[arg(help = format_message(message!("argument-fmt-paths")))]
        paths: Vec<PathBuf>,
        #[arg(long, help = format_message(message!("option-check")))]
        check: bool,
    },
    #[command(about = format_message(message!("about-lsp")))]
    Lsp {
        #[arg(long, help = format_message(message!("option-stdio")))]
        stdio: bool,
    },
    #[command(about = format_message(message!("about-completions")))]
    #[command(after_help = format_message(message!("examples-completions")))]
    Completions {
        #[arg(value_name = format_message(message!("placeholder-shell")))]
        #[arg(help = format_message(message!("argument-shell")))]
        shell: clap_complete::Shell,
    },
    // Replaces clap's own `help`, which accepts no options.
    #[command(about = format_message(message!("about-help")))]
    Help {
        #[arg(value_name = format_message(message!("placeholder-command")))]
        #[arg(help = format_message(message!("argument-command")))]
        command: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Input {
    #[arg(value_name = format_message(message!("placeholder-file")))]
    #[arg(help = format_message(message!("argument-file")))]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Args, Default)]
#[command(next_help_heading = format_message(message!("heading-shared-options")))]
pub(crate) struct Options {
    #[arg(long, value_name = format_message(message!("placeholder-name")))]
    #[arg(help = format_message(message!("option-game")))]
    pub(crate) game: Option<String>,
    #[arg(long, value_name = format_message(message!("placeholder-position")), allow_hyphen_values = true)]
    #[arg(help = format_message(message!("option-from")))]
    pub(crate) from: Option<String>,
    #[arg(long, value_name = format_message(message!("placeholder-assignment")))]
    #[arg(value_parser = value_parsers::parse_assignment, help = format_message(message!("option-set")))]
    pub(crate) set: Vec<(String, String)>,
    #[arg(long, value_name = format_message(message!("placeholder-position-count")))]
    #[arg(value_parser = value_parsers::parse_position_limit, help = format_message(message!("option-limit")))]
    pub(crate) limit: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parsers::parse_thread_count)]
    #[arg(help = format_message(message!("option-threads")))]
    pub(crate) threads: Option<usize>,
    #[arg(long, value_name = format_message(message!("placeholder-size")))]
    #[arg(value_parser = value_parsers::parse_memory_limit, help = format_message(message!("option-memory")))]
    pub(crate) memory: Option<u64>,
    // Set by `solve --json`, the only command that reads the list of starts.
    #[arg(skip)]
    pub(crate) lists_starts: bool,
}

#[derive(Args)]
pub(crate) struct WorksheetOptions {
    #[arg(long, required = true, value_name = format_message(message!("placeholder-variation")))]
    #[arg(value_parser = value_parsers::parse_variation, help = format_message(message!("option-worksheet-vary")))]
    pub(crate) vary: Vec<Variation>,
    #[arg(long, value_name = "N", value_parser = value_parsers::parse_variant_count)]
    #[arg(help = format_message(message!("option-count")))]
    pub(crate) count: usize,
    #[arg(long, value_name = "N", value_parser = value_parsers::parse_seed)]
    #[arg(default_value_t = 1, hide_default_value = true, help = format_message(message!("option-seed")))]
    pub(crate) seed: u64,
    #[arg(long, help = format_message(message!("option-solutions")))]
    pub(crate) solutions: bool,
}

#[derive(Args)]
pub(crate) struct RangeOptions {
    #[arg(long, value_name = format_message(message!("placeholder-range")), allow_hyphen_values = true)]
    #[arg(value_parser = value_parsers::parse_range, help = format_message(message!("option-rows")))]
    rows: Option<RangeInclusive<i64>>,
    #[arg(long, value_name = format_message(message!("placeholder-range")), allow_hyphen_values = true)]
    #[arg(value_parser = value_parsers::parse_range, help = format_message(message!("option-columns")))]
    columns: Option<RangeInclusive<i64>>,
}

impl From<RangeOptions> for gamespec_plugin::TableRange {
    fn from(RangeOptions { rows, columns }: RangeOptions) -> Self {
        Self { rows, columns }
    }
}

#[derive(Args)]
pub(crate) struct OutputOptions {
    // Each command sets the possible values and the help through `restrict_formats`.
    #[arg(long, value_name = format_message(message!("placeholder-format")))]
    pub(crate) format: Option<Format>,
    #[arg(long, short, value_name = format_message(message!("placeholder-file")))]
    #[arg(help = format_message(message!("option-output")))]
    pub(crate) output: Option<PathBuf>,
}

/// Parses `arguments`, which start with the program's name. For `--help` or `--version`, prints the text and exits.
pub(crate) fn parse_arguments(arguments: impl IntoIterator<Item = OsString>) -> CommandResult<Arguments> {
    let matches = create_parser().try_get_matches_from(arguments);
    matches.and_then(|matches| Arguments::from_arg_matches(&matches)).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        | ErrorKind::DisplayVersion => error.exit(),
        _ => usage_error::convert_usage_error(&error),
    })
}

pub(crate) fn create_parser() -> clap::Command {
    help_layout::localize_help(Arguments::command())
}

fn create_locale_parser() -> impl TypedValueParser<Value = Locale> {
    PossibleValuesParser::new(Locale::ALL.map(Locale::to_tag))
        .map(|tag| Locale::from_tag(&tag).unwrap_or_default())
}
