//! Resolves each name in the text to its referent.

use std::cell::LazyCell;

use gamespec_check::{CheckedFile, Declaration, DeclarationKind, FUNCTIONS, NAMES, Referent};
use gamespec_diagnostic::Span;
use gamespec_model::Label;
use gamespec_plugin::Description;
use gamespec_syntax::File;
use rustc_hash::{FxHashMap, FxHashSet};

use super::token_slice::TokenSlice;
use crate::SymbolKind;

#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub(super) span: Span,
    pub(super) referent: Referent,
    pub(super) is_declaration: bool,
}

/// Returns them in source order. The checker resolves nothing in a broken statement, so names there are resolved by
/// spelling.
pub(super) fn collect_occurrences(
    tokens: TokenSlice<'_>,
    tree: &File,
    file: &CheckedFile,
    solvers: &[Description],
) -> Vec<Occurrence> {
    let symbol_index = &file.index;
    let declared = symbol_index.declarations.iter().enumerate().map(|(index, declaration)| Occurrence {
        span: declaration.span,
        referent: Referent::Declaration(index),
        is_declaration: true,
    });
    let references = symbol_index.references.iter().map(|reference| Occurrence {
        span: reference.span,
        referent: reference.to,
        is_declaration: false,
    });
    let mut occurrences: Vec<_> =
        declared.chain(references).filter(|occurrence| !occurrence.span.is_empty()).collect();
    let resolved: FxHashSet<_> = occurrences.iter().map(|occurrence| occurrence.span.start()).collect();

    let by_name = LazyCell::new(|| DeclarationsByName::new(&symbol_index.declarations));
    for (block, syntax) in tree.blocks.iter().enumerate() {
        for statement_tokens in syntax.statements.iter().map(|statement| tokens.slice(statement.span)) {
            let locals = LazyCell::new(|| statement_tokens.list_local_names().collect::<FxHashSet<_>>());
            for (index, token) in statement_tokens.tokens.iter().enumerate().skip(1) {
                let name = statement_tokens.get_text(index);
                if !statement_tokens.is_name(index)
                    || resolved.contains(&token.span.start())
                    || is_strategy_keyword(statement_tokens, index)
                    || locals.contains(name)
                {
                    continue;
                }
                let referent = (by_name
                    .find(block, name, statement_tokens.get_text(index + 1) == "(")
                    .map(Referent::Declaration))
                .or_else(|| {
                    resolve_builtin(
                        name,
                        solvers.iter().filter(|solver| solver.kind.word == syntax.get_kind()),
                    )
                });
                occurrences.extend(referent.map(|referent| Occurrence {
                    span: token.span,
                    referent,
                    is_declaration: false,
                }));
            }
        }
    }
    occurrences.sort_by_key(|occurrence| occurrence.span.start());
    occurrences.dedup_by_key(|occurrence| occurrence.span.start());
    occurrences
}

/// Returns whether the token at `index` is the `play` or `leave` of `strategy NAME: play`.
pub(super) fn is_strategy_keyword(statement: TokenSlice<'_>, index: usize) -> bool {
    index == 3 && statement.get_text(0) == "strategy" && matches!(statement.get_text(index), "play" | "leave")
}

struct DeclarationsByName<'a> {
    declarations: &'a [Declaration],
    /// Keyed by block index and name. A block name has no block index, since it is visible in every block.
    indices: FxHashMap<(Option<usize>, &'a str), usize>,
}

impl<'a> DeclarationsByName<'a> {
    fn new(declarations: &'a [Declaration]) -> Self {
        let non_local =
            declarations.iter().enumerate().rev().filter(|(_, declared)| declared.scope.is_none());
        let indices = non_local.map(|(index, declared)| {
            (((declared.kind != DeclarationKind::Block).then_some(declared.block), &*declared.name), index)
        });
        Self { declarations, indices: indices.collect() }
    }

    fn find(&self, block: usize, name: &str, is_called: bool) -> Option<usize> {
        let is_applicable = |index: &usize| {
            !is_called
                || matches!(self.declarations[*index].kind, DeclarationKind::Def | DeclarationKind::Move)
        };
        let own = self.indices.get(&(Some(block), name)).copied();
        own.filter(is_applicable).or(self.indices.get(&(None, name)).copied())
    }
}

fn resolve_builtin<'a>(name: &str, mut solvers: impl Iterator<Item = &'a Description>) -> Option<Referent> {
    let name = if name.parse::<Label>().is_ok() { &name[..1] } else { name };
    let own = FUNCTIONS.iter().chain(NAMES).find(|builtin| builtin.name == name);
    own.map(|builtin| Referent::Builtin(builtin.name)).or_else(|| {
        solvers.find_map(|solver| {
            let function = solver.functions.iter().find(|function| function.name == name);
            let symbol = solver.symbols.iter().find(|symbol| symbol.name == name);
            (function.map(|function| Referent::SolverFunction(function.name)))
                .or(symbol.map(|symbol| Referent::SolverSymbol(symbol.name)))
        })
    })
}

pub(super) fn get_symbol_kind(referent: Referent, file: &CheckedFile) -> SymbolKind {
    match referent {
        Referent::Declaration(index) => match file.index.declarations[index].kind {
            DeclarationKind::Block => SymbolKind::Block,
            DeclarationKind::Const => SymbolKind::Constant,
            DeclarationKind::Def => SymbolKind::Function,
            DeclarationKind::Field => SymbolKind::Field,
            DeclarationKind::Player => SymbolKind::Player,
            DeclarationKind::Symbol | DeclarationKind::Named(_) => SymbolKind::Symbol,
            DeclarationKind::Move => SymbolKind::Move,
            DeclarationKind::Position => SymbolKind::Position,
            DeclarationKind::Strategy => SymbolKind::Strategy,
            DeclarationKind::Parameter => SymbolKind::Parameter,
            DeclarationKind::Variable => SymbolKind::Variable,
        },
        Referent::Builtin("W" | "L") => SymbolKind::Label,
        Referent::Builtin(name) if NAMES.iter().any(|builtin| builtin.name == name) => SymbolKind::Variable,
        Referent::Builtin(_) | Referent::SolverFunction(_) => SymbolKind::Function,
        Referent::SolverSymbol(_) => SymbolKind::Symbol,
        Referent::SolverStatement(_) => SymbolKind::Keyword,
        Referent::SolverKey(..) => SymbolKind::Parameter,
    }
}
