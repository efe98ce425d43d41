//! Sibling modules do not import each other in a cycle. A module and its own submodules may.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::TokenTree;

use crate::sources::{is_punctuation, list_crate_directories, list_files, read_tokens, visit_token_lists};

/// The segments of a path from the crate root.
type ItemPath = Vec<String>;

/// Expands the path or use tree at the start of `tokens`, below `prefix`.
fn expand_paths(tokens: &[TokenTree], mut prefix: ItemPath, paths: &mut Vec<ItemPath>) {
    match tokens.first() {
        Some(TokenTree::Group(group)) => {
            let items: Vec<_> = group.stream().into_iter().collect();
            for item in items.split(|token| is_punctuation(token, ',')).filter(|item| !item.is_empty()) {
                expand_paths(item, prefix.clone(), paths);
            }
            return;
        }
        Some(TokenTree::Ident(name)) if name == "crate" => prefix.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => prefix.truncate(prefix.len().saturating_sub(1)),
        Some(TokenTree::Ident(name)) if name == "self" => {}
        Some(token) => prefix.push(token.to_string()),
        None => {}
    }
    match tokens {
        [_, first, second, rest @ ..] if is_punctuation(first, ':') && is_punctuation(second, ':') => {
            expand_paths(rest, prefix, paths);
        }
        _ => paths.push(prefix),
    }
}

/// Returns the paths that each module of a crate mentions, with those of its `use` items.
fn collect_imports(source_directory: &Path) -> BTreeMap<ItemPath, Vec<ItemPath>> {
    let mut imports = BTreeMap::new();
    for file in list_files(source_directory, "rs") {
        let relative = file.strip_prefix(source_directory).unwrap().with_extension("");
        let mut module: ItemPath = relative.iter().map(|segment| segment.to_str().unwrap().into()).collect();
        module.pop_if(|name| ["mod", "lib", "main"].contains(&name.as_str()));
        let is_keyword =
            |token: &TokenTree, keyword| matches!(token, TokenTree::Ident(name) if name == keyword);
        let mut tokens: Vec<_> = read_tokens(&file).into_iter().collect();
        let is_test_module = |[keyword, name, body]: &[TokenTree; 3]| {
            is_keyword(keyword, "mod") && is_keyword(name, "tests") && matches!(body, TokenTree::Group(_))
        };
        tokens.truncate(tokens.array_windows().position(is_test_module).unwrap_or(tokens.len()));
        let paths: &mut Vec<_> = imports.entry(module.clone()).or_default();
        visit_token_lists(tokens.into_iter().collect(), &mut |tokens| {
            for (index, token) in tokens.iter().enumerate() {
                let follows =
                    |predicate: &dyn Fn(&TokenTree) -> bool| tokens[..index].last().is_some_and(predicate);
                let is_root = is_keyword(token, "crate") || is_keyword(token, "super");
                if follows(&|token| is_keyword(token, "use"))
                    || is_root && !follows(&|token| is_punctuation(token, ':'))
                {
                    expand_paths(&tokens[index..], module.clone(), paths);
                }
            }
        });
    }
    imports.retain(|module, _| !module.iter().any(|name| name == "tests"));
    imports
}

/// Returns the module that defines `path`, following re-exports.
fn resolve_module(imports: &BTreeMap<ItemPath, Vec<ItemPath>>, path: &[String]) -> ItemPath {
    let length = (0..=path.len()).rfind(|&length| imports.contains_key(&path[..length])).unwrap_or(0);
    let (module, item) = (&path[..length], path.get(length));
    let is_reexport = |other: &&ItemPath| {
        other.last() == item
            && other.len() > length + 1
            && other.starts_with(module)
            && imports.contains_key(&other[..=length])
    };
    match imports[module].iter().find(is_reexport) {
        Some(reexported) => resolve_module(imports, reexported),
        None => module.to_vec(),
    }
}

/// Returns the imports between sibling modules that lie on a cycle.
fn list_cyclic_imports(imports: &BTreeMap<ItemPath, Vec<ItemPath>>) -> Vec<String> {
    let mut edges = BTreeSet::new();
    for (module, paths) in imports {
        for target in paths.iter().map(|path| resolve_module(imports, path)) {
            if let Some(index) = module.iter().zip(&target).position(|(own, other)| own != other) {
                edges.insert((module[..=index].join("::"), target[..=index].join("::")));
            }
        }
    }
    let is_on_cycle = |(from, to): &&(String, String)| {
        let mut reached = vec![to];
        while let Some((_, next)) =
            edges.iter().find(|edge| reached.contains(&&edge.0) && !reached.contains(&&edge.1))
        {
            reached.push(next);
        }
        reached.contains(&from)
    };
    edges.iter().filter(is_on_cycle).map(|(from, to)| format!("{from} -> {to}")).collect()
}

#[test]
fn a_cycle_through_a_reexport_is_found() {
    let split_path = |path: &str| path.split_terminator("::").map(String::from).collect::<ItemPath>();
    let imports = [("", "a::A"), ("a", "b::B"), ("b", "A"), ("c", "A")];
    let imports = imports.map(|(module, path)| (split_path(module), vec![split_path(path)])).into();
    assert_eq!(list_cyclic_imports(&imports), ["a -> b", "b -> a"]);
}

#[test]
fn no_crate_has_an_import_cycle() {
    let describe_cycles = |directory: &Path| {
        let imports = list_cyclic_imports(&collect_imports(&directory.join("src")));
        (!imports.is_empty()).then(|| format!("{}: {}", directory.display(), imports.join(", ")))
    };
    let cycles: Vec<_> = list_crate_directories().iter().filter_map(|path| describe_cycles(path)).collect();
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}
