mod catalog;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use catalog::Catalog;

use crate::Locale;

/// Builds a [`Message`] from the calling crate's [`catalog!`](crate::catalog): `message!("id", name, count = 3)`.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "the catalog is the calling crate's")]
macro_rules! message {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::ToArgument as _;
        $crate::Message::new(
            &crate::CATALOG,
            $id,
            vec![$((stringify!($name), $crate::message!(@value $name $($value)?).to_argument())),*],
        )
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Text for a user, as data: a catalog id with arguments, until a front end calls [`Message::format`].
///
/// Build one with [`message!`]. A string converts to a literal message, which is the same in every locale: use
/// that for positions, moves and names. `Display` formats in English, for tests and logs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message(Content);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Content {
    Literal(String),
    Entry(Arc<Entry>),
    Sequence(Arc<Sequence>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Entry {
    catalog: &'static Catalog,
    id: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Sequence {
    items: Vec<Message>,
    separator: &'static str,
}

impl Message {
    /// Returns the entry `id` of `catalog`. Prefer [`message!`], whose ids and arguments a test checks.
    pub fn new(
        catalog: &'static Catalog,
        id: &'static str,
        arguments: Vec<(&'static str, Argument)>,
    ) -> Self {
        Self(Content::Entry(Arc::new(Entry { catalog, id, arguments })))
    }

    /// Returns `items` with `separator` between them. `separator` is punctuation, the same in every locale.
    pub fn join(items: impl IntoIterator<Item = impl Into<Self>>, separator: &'static str) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self(Content::Sequence(Arc::new(Sequence { items, separator })))
    }

    /// Returns `a, b and c`.
    pub fn join_with_and(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::join_list(items, |others, last| message!("list-and", others, last))
    }

    /// Returns `a, b or c`.
    pub fn join_with_or(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::join_list(items, |others, last| message!("list-or", others, last))
    }

    fn join_list(items: impl IntoIterator<Item = impl Into<Self>>, conjoin: fn(Self, Self) -> Self) -> Self {
        let mut items: Vec<Self> = items.into_iter().map(Into::into).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { conjoin(Self::join(items, ", "), last) }
    }

    /// Returns `number` with its digits in groups of three: `1,234,567`.
    pub fn from_count(number: u64) -> Self {
        message!("grouped-number", number)
    }

    /// Returns this clause with a capital letter and a full stop.
    #[must_use]
    pub fn to_sentence(&self) -> Self {
        message!("sentence", clause = self)
    }

    /// Returns the catalog id, or `None` for a literal or a sequence.
    pub fn get_id(&self) -> Option<&'static str> {
        if let Content::Entry(entry) = &self.0 { Some(entry.id) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Content::Literal(text) => text.is_empty(),
            Content::Entry(_) => false,
            Content::Sequence(sequence) => sequence.items.is_empty(),
        }
    }

    pub fn format(&self, locale: Locale) -> Cow<'_, str> {
        self.format_form(locale, None)
    }

    /// Formats the attribute `form` of each entry that has it, and the value of every other.
    pub(crate) fn format_form(&self, locale: Locale, form: Option<&str>) -> Cow<'_, str> {
        match &self.0 {
            Content::Literal(text) => text.into(),
            Content::Entry(entry) => entry.catalog.format_entry(locale, entry.id, form, &entry.arguments),
            Content::Sequence(sequence) => {
                let items: Vec<_> =
                    sequence.items.iter().map(|item| item.format_form(locale, form)).collect();
                items.join(sequence.separator).into()
            }
        }
    }
}

impl Default for Message {
    fn default() -> Self {
        String::new().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.format(Locale::English))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(Content::Literal(text))
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// The value of a variable in a catalog entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// Selects a variant by name.
    Text(String),
    /// Selects a variant by value or by plural category.
    Integer(i128),
    Message(Message),
}

/// A type that [`message!`] accepts as an argument.
pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

macro_rules! implement_to_argument {
    (text: $($text:ty),*; integer: $($integer:ty),*) => {
        $(impl ToArgument for $text {
            fn to_argument(&self) -> Argument {
                Argument::Text(self.to_string())
            }
        })*
        $(impl ToArgument for $integer {
            fn to_argument(&self) -> Argument {
                Argument::Integer(*self as i128)
            }
        })*
    };
}

implement_to_argument!(text: str, char, bool; integer: u8, u16, u32, u64, usize, i32, i64, i128);
