//! The locale of the process.

use std::ffi::OsString;
use std::sync::LazyLock;

use gamespec_diagnostic::{Locale, Message};

/// Returns the locale that `--lang` selects, or else the system's, or else English.
pub(crate) fn get_locale() -> Locale {
    static LOCALE: LazyLock<Locale> = LazyLock::new(|| {
        let tag = find_language_option(std::env::args_os().skip(1)).or_else(sys_locale::get_locale);
        tag.and_then(|tag| Locale::from_tag(&tag)).unwrap_or_default()
    });
    *LOCALE
}

/// Formats `message` in the locale of the process.
pub(crate) fn format_message(message: impl Into<Message>) -> String {
    message.into().format(get_locale()).into_owned()
}

/// Returns the value of the last `--lang` in `arguments`. It is read before they are parsed, since the parser's
/// help and errors depend on it.
fn find_language_option(arguments: impl Iterator<Item = OsString>) -> Option<String> {
    let mut arguments = arguments
        .map(|argument| argument.to_string_lossy().into_owned())
        .take_while(|argument| argument != "--");
    let mut tag = None;
    while let Some(argument) = arguments.next() {
        if argument == "--lang" {
            tag = arguments.next().or(tag);
        } else if let Some(value) = argument.strip_prefix("--lang=") {
            tag = Some(value.to_owned());
        }
    }
    tag
}
