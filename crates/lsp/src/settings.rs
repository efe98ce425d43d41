//! The user's settings.

use bytesize::ByteSize;
use gamespec_diagnostic::{Locale, Message, message};
use gamespec_plugin::Budget;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) shows_hints: bool,
    /// `InitializeParams::locale`, or else the process's locale.
    pub(crate) client_locale: Locale,
    /// `None` for `"auto"`.
    language: Option<Locale>,
    /// `None` for `"auto"`.
    memory: Option<ByteSize>,
    default_memory_bytes: u64,
}

impl Settings {
    pub(crate) fn new(client_locale: Locale, default_memory_bytes: u64) -> Self {
        Self { shows_hints: true, client_locale, language: None, memory: None, default_memory_bytes }
    }

    /// Applies the keys present in `{"gamespec": {"hints": true, "language": "auto", "memory": "2GB"}}`.
    /// Returns an error for each invalid value, whose setting stays unchanged.
    pub(crate) fn update_from_json(&mut self, json: &Value) -> Vec<Message> {
        let mut errors = Vec::new();
        let section = &json["gamespec"];
        match &section["hints"] {
            Value::Null => {}
            Value::Bool(shows_hints) => self.shows_hints = *shows_hints,
            other => errors.push(message!("invalid-hints-setting", value = other.to_string())),
        }
        match &section["language"] {
            Value::Null => {}
            Value::String(tag) if tag == "auto" => self.language = None,
            Value::String(tag) if let Some(locale) = Locale::from_tag(tag) => self.language = Some(locale),
            other => errors.push(message!("invalid-language-setting", value = other.to_string())),
        }
        let memory = &section["memory"];
        match memory.as_str().and_then(|size| size.parse().ok()).filter(|&size| size >= ByteSize::mb(1)) {
            Some(size) => self.memory = Some(size),
            None if memory == "auto" => self.memory = None,
            None if memory.is_null() => {}
            None => errors.push(message!("invalid-memory-setting", value = memory.to_string())),
        }
        errors
    }

    pub(crate) fn get_locale(self) -> Locale {
        self.language.unwrap_or(self.client_locale)
    }

    pub(crate) fn to_analysis_settings(self) -> gamespec_analysis::Settings {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let memory = self.memory.map_or(self.default_memory_bytes, |size| size.as_u64());
        let budget = Budget { positions: None, cap: None, memory, threads };
        gamespec_analysis::Settings::new(budget)
    }
}
