//! Converts clap's errors, whose own text is English only, to messages.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use gamespec_diagnostic::message;

use crate::exit_status::CommandError;

pub(super) fn convert_usage_error(error: &clap::Error) -> CommandError {
    let get_context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (option, value) = (get_context(ContextKind::InvalidArg), get_context(ContextKind::InvalidValue));
    let (other, values) = (get_context(ContextKind::PriorArg), get_context(ContextKind::ValidValue));
    let message = match error.kind() {
        ErrorKind::UnknownArgument => message!("usage-unexpected-argument", argument = option),
        ErrorKind::InvalidSubcommand => {
            message!("usage-unknown-command", command = get_context(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => message!("usage-missing-command"),
        ErrorKind::MissingRequiredArgument => message!("usage-missing-arguments", arguments = option),
        ErrorKind::InvalidValue if value.is_empty() => message!("usage-missing-value", option),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            message!("usage-invalid-value", option, value)
        }
        ErrorKind::TooManyValues => message!("usage-unexpected-value", option),
        ErrorKind::ArgumentConflict if option == other => message!("usage-repeated-option", option),
        ErrorKind::ArgumentConflict => message!("usage-conflicting-options", option, other),
        ErrorKind::InvalidUtf8 => message!("usage-invalid-encoding"),
        _ => message!("usage-invalid-arguments"),
    };
    let suggestions =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let suggestions = suggestions.into_iter().filter_map(|kind| match error.get(kind)? {
        ContextValue::String(name) => Some(name),
        // The most similar name is the last.
        ContextValue::Strings(names) => names.last(),
        _ => None,
    });
    let mut help: Vec<_> = suggestions.map(|name| message!("did-you-mean", name)).collect();
    help.extend((!values.is_empty()).then(|| message!("usage-possible-values", values)));
    // The error of a function in `value_parsers`, which is localized already.
    help.extend(error.source().map(|source| source.to_string().into()));
    if help.is_empty() {
        help.push(message!("usage-help"));
    }
    CommandError { message, help }
}
