//! Fluent catalogs, and the functions that their entries may call:
//!
//! | Function | Result |
//! |---|---|
//! | `GROUP($number)` | The digits in groups of three. |
//! | `CAPITALIZE($text)` | The text with a capital first letter. |
//! | `FORM($message, "genitive")` | That attribute of a nested message, or its value if it has no such attribute. |

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::types::FluentType;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use intl_memoizer::{IntlLangMemoizer, concurrent};

use crate::{Argument, Locale, Message};

/// Fluent numbers are `f64`, so an integer above this is passed as its digits.
const MAX_EXACT_INTEGER: u128 = 1 << f64::MANTISSA_DIGITS;

/// The Fluent sources of one crate. Those of a locale are parsed on first use.
pub struct Catalog {
    crate_name: &'static str,
    /// Both arrays are in the order of [`Locale::ALL`].
    sources: [&'static [&'static str]; Locale::ALL.len()],
    bundles: [OnceLock<FluentBundle<FluentResource>>; Locale::ALL.len()],
}

/// Defines the crate's `CATALOG` from `locales/en/NAME.ftl` and `locales/ru/NAME.ftl`, for each given name.
/// Call it in `src/lib.rs`.
#[macro_export]
macro_rules! catalog {
    ($($name:literal),+) => {
        static CATALOG: $crate::Catalog = $crate::Catalog::new(
            env!("CARGO_PKG_NAME"),
            [
                &[$(include_str!(concat!("../locales/en/", $name, ".ftl"))),+],
                &[$(include_str!(concat!("../locales/ru/", $name, ".ftl"))),+],
            ],
        );
    };
}

impl Catalog {
    pub const fn new(
        crate_name: &'static str,
        sources: [&'static [&'static str]; Locale::ALL.len()],
    ) -> Self {
        Self { crate_name, sources, bundles: [const { OnceLock::new() }; _] }
    }

    /// Returns the entry `id`, without arguments, or `None` if there is no such entry.
    pub fn find_message(&'static self, id: &'static str) -> Option<Message> {
        self.get_bundle(Locale::English).has_message(id).then(|| Message::new(self, id, Vec::new()))
    }

    /// Formats the attribute `form` of entry `id`, or else its value. Returns `id` if there is no such entry.
    pub(crate) fn format_entry(
        &self,
        locale: Locale,
        id: &'static str,
        form: Option<&str>,
        arguments: &[(&'static str, Argument)],
    ) -> Cow<'static, str> {
        let bundle = self.get_bundle(locale);
        let pattern = bundle.get_message(id).and_then(|entry| {
            form.and_then(|form| entry.get_attribute(form))
                .map(|attribute| attribute.value())
                .or(entry.value())
        });
        let Some(pattern) = pattern else { return id.into() };
        let arguments: FluentArgs<'_> =
            arguments.iter().map(|(name, argument)| (*name, convert_argument(argument, locale))).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "cannot format `{id}` in {locale:?}: {errors:?}");
        text.into()
    }

    fn get_bundle(&self, locale: Locale) -> &FluentBundle<FluentResource> {
        self.bundles[locale as usize].get_or_init(|| build_bundle(locale, self.sources[locale as usize]))
    }
}

fn build_bundle(locale: Locale, sources: &[&str]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![locale.to_tag().parse().expect("the tag is valid")]);
    // No locale is written right to left, and terminals print the isolation marks.
    bundle.set_use_isolating(false);
    for source in sources {
        let resource = FluentResource::try_new((*source).to_owned()).map_err(|(_, errors)| errors);
        bundle.add_resource(resource.expect("the catalog parses")).expect("the catalog's ids are unique");
    }
    let mut add_function = |name, function: fn(Locale, &[FluentValue<'_>]) -> Option<String>| {
        bundle
            .add_function(name, move |values, _| {
                function(locale, values).map_or(FluentValue::Error, Into::into)
            })
            .expect("the function names are unique");
    };
    add_function("GROUP", |locale, values| Some(group_digits(&format_value(values.first()?, None)?, locale)));
    add_function("CAPITALIZE", |_, values| Some(capitalize_text(&format_value(values.first()?, None)?)));
    add_function("FORM", |_, values| {
        format_value(values.first()?, Some(&format_value(values.get(1)?, None)?))
    });
    bundle.add_builtins().expect("the function names are unique");
    bundle
}

fn convert_argument(argument: &Argument, locale: Locale) -> FluentValue<'_> {
    match argument {
        Argument::Text(text) => text.as_str().into(),
        Argument::Integer(number) if number.unsigned_abs() > MAX_EXACT_INTEGER => number.to_string().into(),
        Argument::Integer(number) => (*number).into(),
        Argument::Message(message) => FluentValue::Custom(Box::new(NestedMessage(message.clone(), locale))),
    }
}

fn format_value(value: &FluentValue<'_>, form: Option<&str>) -> Option<String> {
    match value {
        FluentValue::String(text) => Some(text.to_string()),
        FluentValue::Number(number) => Some(number.as_string().into_owned()),
        FluentValue::Custom(custom) => {
            let NestedMessage(message, locale) = custom.as_any().downcast_ref()?;
            Some(message.format_form(*locale, form).into_owned())
        }
        FluentValue::None | FluentValue::Error => None,
    }
}

fn group_digits(number: &str, locale: Locale) -> String {
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    sign.to_owned() + &groups.join(locale.get_digit_separator())
}

fn capitalize_text(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A message that is an argument of another. It stays unformatted so that `FORM` can choose its attribute.
#[derive(Clone, Debug, PartialEq)]
struct NestedMessage(Message, Locale);

impl FluentType for NestedMessage {
    fn duplicate(&self) -> Box<dyn FluentType + Send> {
        Box::new(self.clone())
    }

    fn as_string(&self, _: &IntlLangMemoizer) -> Cow<'static, str> {
        self.0.format(self.1).into_owned().into()
    }

    fn as_string_threadsafe(&self, _: &concurrent::IntlLangMemoizer) -> Cow<'static, str> {
        self.0.format(self.1).into_owned().into()
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.crate_name)
    }
}

impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.crate_name == other.crate_name
    }
}

impl Eq for Catalog {}

impl Hash for Catalog {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.crate_name.hash(state);
    }
}
