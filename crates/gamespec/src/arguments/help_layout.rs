//! Replaces the English text that clap adds to `--help` with localized text.

use clap::{Arg, ArgAction, Command};
use gamespec_diagnostic::message;
use itertools::Itertools;

use crate::locale::format_message;

/// Returns `command`, built, with localized headings, usage lines, value notes and built-in options.
pub(super) fn localize_help(command: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).global(true);
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let command = (command.disable_help_flag(true).disable_version_flag(true))
        .arg(help.help(format_message(message!("option-help"))).display_order(usize::MAX - 1))
        .arg(version.help(format_message(message!("option-version"))).display_order(usize::MAX));
    let mut command = localize_arguments(command);
    // Sets the full name of each subcommand, which its usage line needs.
    command.build();
    localize_usage(command)
}

fn localize_arguments(command: Command) -> Command {
    // Sections are printed in the order of their first arguments, and `mut_arg` moves an argument to the end.
    let ids = (command.get_arguments())
        .sorted_by_key(|argument| (!argument.is_positional(), argument.get_help_heading().is_some()))
        .map(|argument| argument.get_id().clone())
        .collect_vec();
    let command = ids.iter().fold(command, |command, id| command.mut_arg(id, localize_argument));
    command.mut_subcommands(localize_arguments)
}

fn localize_argument(mut argument: Arg) -> Arg {
    if argument.get_help_heading().is_none() {
        let heading = if argument.is_positional() {
            message!("heading-arguments")
        } else {
            message!("heading-options")
        };
        argument = argument.help_heading(format_message(heading));
    }
    let values = argument.get_possible_values().iter().map(|value| value.get_name()).join(", ");
    if values.is_empty() || !argument.get_action().takes_values() {
        return argument;
    }
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    argument.help(format_message(message!("help-with-values", help, values))).hide_possible_values(true)
}

fn localize_usage(command: Command) -> Command {
    let mut usage = vec![command.get_bin_name().unwrap_or(command.get_name()).to_owned()];
    usage.push(format!("[{}]", format_message(message!("placeholder-options"))));
    usage.extend(command.get_positionals().map(ToString::to_string));
    usage.extend(
        command.has_subcommands().then(|| format!("<{}>", format_message(message!("placeholder-command")))),
    );
    let (style, heading) = (*command.get_styles().get_usage(), format_message(message!("heading-usage")));
    command
        .help_template(format!(
            "{{about-with-newline}}\n{style}{heading}{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .override_usage(usage.join(" "))
        .subcommand_help_heading(format_message(message!("heading-commands")))
        .mut_subcommands(localize_usage)
}
