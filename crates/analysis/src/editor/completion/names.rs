//! The names that can be used at the cursor.

use gamespec_check::{Declaration, DeclarationKind, FUNCTIONS, NAMES, Referent};
use gamespec_diagnostic::Span;
use gamespec_plugin::Kind;
use gamespec_syntax::StatementKind;

use super::expectation::NameContext;
use super::snippet::format_placeholders;
use crate::editor::occurrences::get_symbol_kind;
use crate::editor::{OpenFile, documentation};
use crate::{Completion, SymbolKind};

pub(super) struct Candidate<'db> {
    pub(super) name: &'db str,
    /// `None` for a local name of a broken statement.
    referent: Option<Referent>,
}

/// Returns local names, then those of the block, then built-in ones. `word` is the word at the cursor.
pub(super) fn list_visible_names<'db>(
    file: &OpenFile<'db>,
    context: NameContext,
    word: Span,
) -> Vec<Candidate<'db>> {
    let offset = word.start();
    let (block, statement) = (file.find_block_index(offset), file.find_continued_statement(offset));
    let is_value = !matches!(
        context,
        NameContext::Field
            | NameContext::Member
            | NameContext::Node
            | NameContext::Start
            | NameContext::Player
    );
    let allows_solver_calls = matches!(context, NameContext::Question | NameContext::Anything);
    let is_game = file.get_block_kind(offset) == Kind::GAME.word;
    let make_candidate = |name, referent| Candidate { name, referent: Some(referent) };

    let broken = statement.filter(|statement| is_value && matches!(statement.kind, StatementKind::Broken(_)));
    let unchecked =
        broken.into_iter().flat_map(|statement| file.get_tokens().slice(statement.span).list_local_names());
    let mut candidates: Vec<_> = unchecked.map(|name| Candidate { name, referent: None }).collect();

    let is_visible = |declaration: &Declaration| match declaration.scope {
        Some(scope) => scope.contains_inclusive(offset),
        None if declaration.kind == DeclarationKind::Block => {
            file.get_checked_file().blocks[declaration.block].kind == Kind::GAME.word
        }
        None => declaration.block == block,
    };
    // In a graph, the word at the cursor is itself a declaration, which is skipped.
    let is_other =
        |declaration: &Declaration| declaration.span.is_empty() || declaration.span.start() != offset;
    let mut declarations: Vec<_> = (file.get_checked_file().index.declarations.iter().enumerate())
        .filter(|(_, declaration)| {
            is_visible(declaration)
                && is_other(declaration)
                && is_applicable_declaration(declaration, context)
        })
        .collect();
    declarations.sort_by_key(|(_, declaration)| {
        (declaration.scope.is_none(), declaration.kind == DeclarationKind::Block)
    });
    candidates.extend(
        declarations
            .into_iter()
            .map(|(index, declaration)| make_candidate(&*declaration.name, Referent::Declaration(index))),
    );

    let names = NAMES.iter().filter(|builtin| is_game && is_applicable_builtin(builtin.name, context));
    let names = names.map(|builtin| make_candidate(builtin.name, Referent::Builtin(builtin.name)));
    // Most `end` results refer to `last_mover` or `to_move`, so these come first.
    let insertion_index = if context == NameContext::Player { 0 } else { candidates.len() };
    candidates.splice(insertion_index..insertion_index, names);

    for solver in file.list_solvers(offset).filter(|_| allows_solver_calls) {
        candidates.extend(
            solver
                .functions
                .iter()
                .map(|function| make_candidate(function.name, Referent::SolverFunction(function.name))),
        );
        candidates.extend(
            solver
                .symbols
                .iter()
                .map(|symbol| make_candidate(symbol.name, Referent::SolverSymbol(symbol.name))),
        );
    }
    candidates.extend(
        FUNCTIONS
            .iter()
            .filter(|_| is_value)
            .map(|builtin| make_candidate(builtin.name, Referent::Builtin(builtin.name))),
    );
    candidates
}

fn is_applicable_declaration(declaration: &Declaration, context: NameContext) -> bool {
    let allows_solver_calls = matches!(context, NameContext::Question | NameContext::Anything);
    match (context, declaration.kind) {
        (NameContext::Field | NameContext::Member, kind) => kind == DeclarationKind::Field,
        (NameContext::Node, kind) => kind == DeclarationKind::Position,
        (NameContext::Start, kind) => matches!(kind, DeclarationKind::Position | DeclarationKind::Const),
        (NameContext::Player, kind) => kind == DeclarationKind::Player,
        (_, DeclarationKind::Field) => !matches!(context, NameContext::Constant | NameContext::Question),
        (_, DeclarationKind::Block) => context != NameContext::Rule,
        (_, DeclarationKind::Move) => allows_solver_calls || declaration.parameters.is_empty(),
        (_, DeclarationKind::Strategy | DeclarationKind::Named(_)) => allows_solver_calls,
        _ => true,
    }
}

fn is_applicable_builtin(name: &str, context: NameContext) -> bool {
    let is_turn = matches!(name, "to_move" | "last_mover");
    match context {
        NameContext::Anything => true,
        NameContext::Question => !is_turn,
        NameContext::Rule | NameContext::Split | NameContext::Player => is_turn,
        NameContext::Member => name == "to_move",
        NameContext::Constant | NameContext::Field | NameContext::Node | NameContext::Start => false,
    }
}

impl Candidate<'_> {
    pub(super) fn to_completion(&self, file: &OpenFile<'_>, word: Span) -> Completion {
        let offset = word.start();
        let rest = &file.text[file.get_lines().find_rest_of_line(word.end())];
        let arguments =
            self.referent.filter(|_| !rest.starts_with('(')).and_then(|referent| match referent {
                Referent::Declaration(_) => {
                    let declaration = file.get_declaration(referent)?;
                    let is_called = matches!(declaration.kind, DeclarationKind::Def | DeclarationKind::Block);
                    (is_called || !declaration.parameters.is_empty()).then(|| {
                        format_placeholders(
                            declaration.parameters.iter().flat_map(|source| source.split(" in ").next()),
                        )
                    })
                }
                Referent::SolverFunction(name) => Some(format_placeholders(
                    documentation::find_solver_function(file, name, offset)?
                        .parameters
                        .iter()
                        .map(|(name, _)| name),
                )),
                _ => (get_symbol_kind(referent, file.get_checked_file()) == SymbolKind::Function)
                    .then(|| "$1".to_owned()),
            });
        let kind = self
            .referent
            .map_or(SymbolKind::Variable, |referent| get_symbol_kind(referent, file.get_checked_file()));
        let documentation =
            self.referent.and_then(|referent| documentation::document_referent(file, referent, offset));
        Completion {
            snippet: arguments.map(|arguments| format!("{}({arguments})$0", self.name)),
            ..Completion::new(self.name, Some(kind), documentation.unwrap_or_default())
        }
    }
}
