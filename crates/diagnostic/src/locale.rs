/// A language in which [`Message`](crate::Message)s can be formatted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Locale {
    #[default]
    English,
    Russian,
}

impl Locale {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    /// Returns the locale for a language tag such as `ru`, `ru-RU` or `ru_RU.UTF-8`, or `None` if the tag's
    /// language has no catalog.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.split(|character: char| !character.is_ascii_alphabetic()).next()?;
        Self::ALL.into_iter().find(|locale| locale.to_tag().eq_ignore_ascii_case(language))
    }

    /// Returns the ISO 639-1 code.
    pub fn to_tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
        }
    }

    pub(crate) fn get_digit_separator(self) -> &'static str {
        match self {
            Self::English => ",",
            Self::Russian => "\u{a0}",
        }
    }
}
