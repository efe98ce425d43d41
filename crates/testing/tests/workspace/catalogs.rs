//! The Fluent catalogs agree with each other and with the `message!` calls of their crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use proc_macro2::TokenTree;

use crate::sources::{is_punctuation, list_crate_directories, list_files, read_tokens, visit_token_lists};

/// What one catalog entry refers to.
#[derive(Default)]
struct References {
    variables: BTreeSet<String>,
    messages: BTreeSet<String>,
}

impl References {
    fn add_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.add_expression(expression);
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&str>) {
        match expression {
            Expression::Inline(inline) => self.add_inline(inline),
            Expression::Select { selector, variants } => {
                self.add_inline(selector);
                variants.iter().for_each(|variant| self.add_pattern(&variant.value));
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => self.variables.extend([id.name.to_owned()]),
            InlineExpression::MessageReference { id, .. } => self.messages.extend([id.name.to_owned()]),
            InlineExpression::FunctionReference { arguments, .. } => {
                arguments.positional.iter().for_each(|argument| self.add_inline(argument));
            }
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            _ => {}
        }
    }
}

type Catalog = BTreeMap<String, References>;

fn read_catalog(directory: &Path) -> Catalog {
    let mut catalog = Catalog::new();
    for path in list_files(directory, "ftl") {
        let source = std::fs::read_to_string(&path).unwrap();
        let resource = fluent_syntax::parser::parse(source.as_str());
        for entry in resource.unwrap_or_else(|(_, errors)| panic!("{path:?}: {errors:?}")).body {
            let Entry::Message(message) = entry else { continue };
            let mut references = References::default();
            let attributes = message.attributes.iter().map(|attribute| &attribute.value);
            message.value.iter().chain(attributes).for_each(|pattern| references.add_pattern(pattern));
            assert!(
                catalog.insert(message.id.name.into(), references).is_none(),
                "{path:?}: {:?}",
                message.id
            );
        }
    }
    catalog
}

/// Returns the variables of entry `id` and of the entries that it refers to, or the id that is missing.
fn list_variables<'a>(catalog: &'a Catalog, id: &'a str) -> Result<Vec<&'a String>, &'a str> {
    let references = catalog.get(id).ok_or(id)?;
    let mut variables: Vec<_> = references.variables.iter().collect();
    for other in references.messages.iter().filter(|other| *other != id) {
        variables.extend(list_variables(catalog, other)?);
    }
    Ok(variables)
}

#[derive(Default)]
struct Usage {
    string_literals: BTreeSet<String>,
    /// The id and the argument names of each `message!`.
    calls: Vec<(String, Vec<String>)>,
}

fn collect_usage(directory: &Path) -> Usage {
    let mut usage = Usage::default();
    let unquote = |token: &TokenTree| token.to_string().trim_matches('"').to_owned();
    let mut visit = |tokens: &[TokenTree]| {
        usage
            .string_literals
            .extend(tokens.iter().filter(|token| matches!(token, TokenTree::Literal(_))).map(unquote));
        for window in tokens.array_windows() {
            let [TokenTree::Ident(name), bang, TokenTree::Group(group)] = window else { continue };
            let call: Vec<_> = group.stream().into_iter().collect();
            if name == "message"
                && is_punctuation(bang, '!')
                && let Some((id @ TokenTree::Literal(_), arguments)) = call.split_first()
            {
                let names = arguments.split(|token| is_punctuation(token, ',')).filter_map(<[_]>::first);
                usage.calls.push((unquote(id), names.map(ToString::to_string).collect()));
            }
        }
    };
    list_files(directory, "rs").iter().for_each(|path| visit_token_lists(read_tokens(path), &mut visit));
    usage
}

#[test]
fn every_message_has_an_entry_in_every_locale_and_every_entry_is_used() {
    let (mut errors, mut call_count) = (Vec::new(), 0);
    for directory in list_crate_directories() {
        let usage = collect_usage(&directory.join("src"));
        let catalogs =
            ["en", "ru"].map(|locale| (locale, read_catalog(&directory.join("locales").join(locale))));
        let all_ids: BTreeSet<_> = catalogs.iter().flat_map(|(_, catalog)| catalog.keys()).collect();
        call_count += usage.calls.len();
        for (locale, catalog) in &catalogs {
            let mut report =
                |error: String| errors.push(format!("{} ({locale}): {error}", directory.display()));
            let referenced: BTreeSet<_> = catalog.values().flat_map(|entry| &entry.messages).collect();
            for &id in &all_ids {
                match (usage.string_literals.contains(id), catalog.contains_key(id)) {
                    (true, false) => report(format!("`{id}` is missing")),
                    (false, true) if !referenced.contains(id) => report(format!("`{id}` is unused")),
                    _ => {}
                }
            }
            for (id, arguments) in &usage.calls {
                match list_variables(catalog, id) {
                    Err(missing) => report(format!("`{missing}` is missing")),
                    Ok(variables) => (variables.into_iter().filter(|variable| !arguments.contains(variable)))
                        .for_each(|variable| {
                            report(format!("a call of `{id}` lacks the argument `{variable}`"))
                        }),
                }
            }
        }
    }
    assert!(call_count > 0 && errors.is_empty(), "{}", errors.join("\n"));
}
