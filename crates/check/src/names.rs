//! Name resolution.
//!
//! The lookup order is: local variables, names of the block, built-in names, and names of the games that the
//! statement calls.

use gamespec_diagnostic::{Diagnostic, Message, Span, message};
use gamespec_model::{ExprKind, Label, Name, Value};
use gamespec_syntax as syntax;

use crate::builtin_docs::FUNCTIONS;
use crate::checker::Checker;
use crate::errors::{make_cycle_error, make_type_error};
use crate::expr::Typed;
use crate::frame::Context;
use crate::scope::{Binding, BindingKind};
use crate::suggest::NameUsage;
use crate::symbol_index::Referent;
use crate::ty::Ty;

impl<'a> Checker<'a> {
    pub(crate) fn lower_name(&mut self, name: &str, span: Span) -> Typed {
        if let Some(slot) = self.find_local(name, span) {
            let local = &self.frame.locals[slot];
            let ty = local.ty.clone();
            if let Some(declaration) = local.declaration {
                self.record_reference(span, Referent::Declaration(declaration));
            }
            return self.make_typed(ExprKind::Local(slot), ty, span);
        }
        let block = self.frame.source.block;
        if let Some(&binding) = self.get_scope().names.get(name) {
            return self.lower_declared_name(block, binding, span);
        }
        if let Some(value) = self.lower_builtin_name(name, span) {
            return value;
        }
        if let Some((game, binding)) = self.find_imported_name(name) {
            return self.lower_declared_name(game, binding, span);
        }
        let solver_function = self.find_solver_function(name).map(|function| function.parameters.is_empty());
        let built_in = FUNCTIONS.iter().any(|doc| doc.name == name).then_some(false);
        match solver_function.or(built_in) {
            Some(is_nullary) => {
                self.fail_expr(make_missing_call_error(name, message!("kind-function"), is_nullary, span))
            }
            None if self.find_game(name).is_some() => {
                self.fail_expr(make_missing_call_error(name, message!("kind-game"), false, span))
            }
            None => {
                self.report_unknown_name(name, span, NameUsage::Value);
                self.make_error_placeholder(span)
            }
        }
    }

    /// Returns the block index of the game called `name`.
    pub(crate) fn find_game(&self, name: &str) -> Option<usize> {
        let current_block =
            (self.get_scope().name.as_deref() == Some(name)).then_some(self.frame.source.block);
        current_block.or_else(|| self.blocks.get(name).copied()).filter(|block| self.scopes[*block].is_game())
    }

    /// Brings the players, symbols and moves of the games that `expr` calls into the current frame's scope.
    pub(crate) fn import_referenced_games(&mut self, expr: &syntax::Expr) {
        const MAX_IMPORTED_GAMES: usize = 32;
        for inner in expr.list_descendants().take_while(|_| self.scopes.len() > 1) {
            if let syntax::ExprKind::Call(name, _) = &inner.kind
                && let Some(game) = self.find_game(&name.text)
                && self.frame.imported_games.len() < MAX_IMPORTED_GAMES
                && !self.frame.imported_games.contains(&game)
            {
                self.frame.imported_games.push(game);
            }
        }
    }

    pub(crate) fn find_imported_name(&self, name: &str) -> Option<(usize, Binding<'a>)> {
        let found = self
            .frame
            .imported_games
            .iter()
            .filter_map(|&game| Some((game, *self.scopes[game].names.get(name)?)));
        found.into_iter().find(|(_, binding)| {
            binding.kind.is_symbol() || matches!(binding.kind, BindingKind::Move(_) | BindingKind::Broken)
        })
    }

    fn lower_declared_name(&mut self, block: usize, binding: Binding<'a>, span: Span) -> Typed {
        self.record_reference(span, Referent::Declaration(binding.declaration));
        let name = self.index.declarations[binding.declaration].name.clone();
        let ty = match binding.kind {
            BindingKind::Const(index) => return self.lower_constant_reference(index, span),
            BindingKind::Field => return self.lower_field_read(&name, span),
            BindingKind::Strategy(index) => return self.lower_strategy_reference(index, span),
            BindingKind::Broken => return self.make_error_placeholder(span),
            BindingKind::Def(index) => {
                return self.fail_expr(make_missing_call_error(
                    &name,
                    message!("kind-function"),
                    self.defs[index].params.is_empty(),
                    span,
                ));
            }
            BindingKind::Move(rule) if !rule.params.is_empty() => {
                return self.fail_expr(make_missing_call_error(
                    &name,
                    message!("kind-move-with-parameters"),
                    false,
                    span,
                ));
            }
            BindingKind::Symbol | BindingKind::Move(_) => Ty::Symbol,
            BindingKind::Player => Ty::Player,
            BindingKind::Node(_) => self.scopes[block].node_ty.clone().unwrap_or(Ty::Symbol),
            BindingKind::Named(keyword) => Ty::Named(keyword),
        };
        self.frame.requirements.mentions_player |= self.get_scope().players.contains(&name);
        self.make_constant(Value::Symbol(name), ty, span)
    }

    fn lower_field_read(&mut self, name: &Name, span: Span) -> Typed {
        if !self.require_state_access(name, None, span) {
            return self.make_error_placeholder(span);
        }
        let Some(state_fields) = self.resolve_state_fields(self.frame.source.block) else {
            if self.frame.caller_context == Context::Constant {
                // The error is reported at the call of this `def`.
                return self.make_error_placeholder(span);
            }
            return self.fail_expr(make_cycle_error(span, message!("cyclic-field-read", name)));
        };
        let Some((index, _, field)) = state_fields.fields.get_full(name) else {
            return self.make_error_placeholder(span);
        };
        self.record_field_read(index, span, true);
        self.frame.has_error |= field.cell_type == Ty::Unknown;
        self.make_typed(ExprKind::Field(index), field.get_indexed_type(0), span)
    }

    fn lower_builtin_name(&mut self, name: &str, span: Span) -> Option<Typed> {
        let mut symbols = self.list_solvers(self.frame.source.block).flat_map(|solver| &solver.symbols);
        if let Some(symbol) = symbols.find(|symbol| symbol.name == name) {
            self.record_reference(span, Referent::SolverSymbol(symbol.name));
            return Some(self.make_constant(Value::Symbol(name.into()), Ty::Symbol, span));
        }
        if !self.get_scope().is_game() {
            return None;
        }
        let (doc, value) = match name {
            "to_move" => ("to_move", self.lower_turn_read(ExprKind::ToMove, name, span)),
            "last_mover" => ("last_mover", self.lower_turn_read(ExprKind::LastMover, name, span)),
            "start" => ("start", self.lower_start_reference(span)),
            _ => {
                let label: Label = name.parse().ok()?;
                let letter = if matches!(label, Label::Win(_)) { "W" } else { "L" };
                // In a rule, a bare `W` or `L` is more likely an undeclared constant than a label.
                if self.frame.caller_context == Context::Rule && name == letter {
                    return None;
                }
                (letter, self.make_constant(Value::Label(label), Ty::Label, span))
            }
        };
        self.record_reference(span, Referent::Builtin(doc));
        Some(value)
    }

    fn lower_turn_read(&mut self, kind: ExprKind, name: &str, span: Span) -> Typed {
        self.frame.requirements.reads_turn = true;
        if self.require_state_access(&name.into(), None, span) {
            self.make_typed(kind, Ty::Player, span)
        } else {
            self.make_error_placeholder(span)
        }
    }
}

fn make_missing_call_error(name: &str, kind: Message, is_nullary: bool, span: Span) -> Diagnostic {
    let arguments = if is_nullary { "" } else { "..." };
    let error = make_type_error(span, message!("missing-call", name, kind, arguments));
    if is_nullary { error.with_fix(message!("fix-add-call"), Span::empty(span.end()), "()") } else { error }
}
