//! Combinations of the values that `--vary` gives to constants.

use gamespec_diagnostic::message;
use itertools::Itertools;

use crate::arguments::Variation;
use crate::exit_status::{CommandError, CommandResult};
use crate::file_session::FileSession;

/// One value for each varied constant, in the order of the options.
pub(crate) type Variant<'a> = Vec<(&'a str, i64)>;

/// Fails if a constant is varied twice, or is both varied and among the `overrides` of `--set`.
pub(crate) fn reject_duplicate_names(
    variations: &[Variation],
    overrides: &[(String, String)],
) -> CommandResult<()> {
    let varied_names = variations.iter().map(|variation| &variation.name);
    match overrides.iter().map(|(name, _)| name).unique().chain(varied_names).duplicates().next() {
        Some(name) => Err(CommandError::new(message!("vary-duplicate", name))),
        None => Ok(()),
    }
}

/// Saturates at `u64::MAX`.
pub(crate) fn count_combinations(variations: &[Variation]) -> u64 {
    let count_values =
        |Variation { values, .. }: &Variation| values.end().abs_diff(*values.start()).saturating_add(1);
    variations.iter().map(count_values).fold(1, u64::saturating_mul)
}

/// Overrides the constants of `session` with `variant`. Fails if the file rejects an override.
pub(crate) fn select_variant(session: &mut FileSession, variant: &Variant<'_>) -> CommandResult<()> {
    session.add_overrides(variant);
    let create_help = || message!("vary-invalid-help", variant = format_variant(variant));
    session.check_settings().map_err(|error| error.with_help(create_help()))
}

pub(crate) fn format_variant(variant: &Variant<'_>) -> String {
    variant.iter().map(|(name, value)| format!("{name}={value}")).join(", ")
}
