//! The effects of a move.

use gamespec_diagnostic::{Code, Diagnostic, Edit, Fix, Span, message};
use gamespec_model::{BinaryOp, Change, Effect, Expr, ExprKind, Target};
use gamespec_syntax::{self as syntax, EffectKind};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::checker::Checker;
use crate::errors::make_type_error;
use crate::expr::{Typed, suggest_conversion};
use crate::fields::StateFields;
use crate::frame::FieldRead;
use crate::scope::BindingKind;
use crate::suggest::NameUsage;
use crate::symbol_index::{DeclarationKind, Referent};
use crate::ty::Ty;

/// The reads of a field after an effect has written it, with no `then` between them.
struct ReadAfterWrite<'a> {
    writer: &'a syntax::Effect,
    first_reader: &'a syntax::Effect,
    reads: Vec<FieldRead>,
}

impl<'a> Checker<'a> {
    pub(crate) fn lower_effects(&mut self, tree: &'a [syntax::Effect]) -> Vec<Effect> {
        let Some(state_fields) = self.resolve_state_fields(self.frame.source.block) else {
            return Vec::new();
        };
        let mut effects = Vec::new();
        for group in tree.chunk_by(|_, next| next.separator.is_some_and(|separator| !separator.is_then)) {
            let mut writers = FxHashMap::default();
            let mut conflicts = IndexMap::<usize, ReadAfterWrite<'_>, FxBuildHasher>::default();
            for effect in group {
                self.frame.reads.clear();
                let lowered = self.lower_effect(effect, &state_fields);
                for read in self.frame.reads.drain(..) {
                    if let Some(&writer) = writers.get(&read.field) {
                        let make_conflict =
                            || ReadAfterWrite { writer, first_reader: effect, reads: Vec::new() };
                        conflicts.entry(read.field).or_insert_with(make_conflict).reads.push(read);
                    }
                }
                let targets = match &lowered.change {
                    Change::Assign(targets, _) => &targets[..],
                    Change::Update(target, ..) => std::slice::from_ref(target),
                    Change::Let(..) => &[],
                };
                for target in targets {
                    writers.entry(target.field).or_insert(effect);
                }
                effects.push(lowered);
            }
            for (field, conflict) in conflicts {
                let error =
                    self.make_ambiguous_effect_error(state_fields.fields.keys()[field].as_ref(), conflict);
                self.report_error(error);
            }
        }
        effects
    }

    fn lower_effect(&mut self, effect: &'a syntax::Effect, state_fields: &StateFields) -> Effect {
        if let EffectKind::Let { pattern, value } = &effect.kind {
            let value = self.lower_expr(value);
            let source = self.frame.source;
            let scope = Span::new(source.locate_span(effect.span).span.end(), source.statement.end());
            self.check_distinct_names(pattern.list_names());
            let pattern = self.bind_pattern(pattern, &value.ty, DeclarationKind::Variable, scope);
            return Effect { clauses: Vec::new(), change: Change::Let(pattern, value.expr) };
        }
        let (clauses, change) =
            self.run_in_clauses(&effect.clauses, effect.span, |this| match &effect.kind {
                EffectKind::Update { target, op, value } => {
                    this.lower_update(target, *op, value, effect, state_fields)
                }
                EffectKind::Assign { targets, value } => this.lower_assignment(targets, value, state_fields),
                EffectKind::Let { .. } => unreachable!("handled above"),
            });
        Effect { clauses, change }
    }

    fn lower_assignment(
        &mut self,
        tree: &'a [syntax::Target],
        source: &'a syntax::Expr,
        state_fields: &StateFields,
    ) -> Change {
        let targets = tree.iter().map(|target| self.lower_target(target, state_fields)).collect_vec();
        let value = self.lower_expr(source);
        let types = match tree {
            [first, .., last] => self.unpack_type(&value.ty, tree.len(), first.span.cover(last.span)),
            _ => vec![value.ty],
        };
        for (index, (target, ty)) in targets.iter().zip(&types).enumerate() {
            let span = match &source.kind {
                syntax::ExprKind::Tuple(items) if tree.len() > 1 => items.get(index).unwrap_or(source).span,
                _ => source.span,
            };
            if let Some(target) = target {
                self.check_assignable(target, tree[index].span, ty, span, state_fields);
            }
        }
        Change::Assign(targets.into_iter().flatten().collect(), value.expr)
    }

    fn lower_update(
        &mut self,
        tree: &'a syntax::Target,
        op: syntax::BinaryOp,
        amount: &'a syntax::Expr,
        effect: &syntax::Effect,
        state_fields: &StateFields,
    ) -> Change {
        let target = self.lower_target(tree, state_fields);
        let amount = self.lower_expr(amount);
        let Some(target) = target else { return Change::Assign(Vec::new(), amount.expr) };
        let ty = state_fields.fields[target.field].get_indexed_type(target.indices.len());
        if ty.is_sequence() {
            let name = self.get_text(tree.span);
            let help = message!("update-of-list-help", name, operator = op.get_symbol());
            self.report_error(
                make_type_error(tree.span, message!("update-of-list", name, operator = op.get_symbol()))
                    .with_help(help),
            );
            return Change::Assign(Vec::new(), amount.expr);
        }
        let field_expr = Expr { kind: ExprKind::Field(target.field), id: target.expr_id };
        let expr = target.indices.iter().fold(field_expr, |list, index| Expr {
            kind: ExprKind::Index(list.into(), index.clone().into()),
            id: target.expr_id,
        });
        let value = self.lower_binary(op, Typed { expr, ty, span: tree.span }, amount, effect.span);
        self.check_assignable(&target, tree.span, &value.ty, effect.span, state_fields);
        let has_loop = effect.clauses.iter().any(|clause| matches!(clause, syntax::Clause::For(..)));
        match value.expr.kind {
            ExprKind::Binary(op, _, amount) if has_loop => Change::Update(target, op, *amount),
            ExprKind::And(_, amount) if has_loop => Change::Update(target, BinaryOp::BitAnd, *amount),
            ExprKind::Or(_, amount) if has_loop => Change::Update(target, BinaryOp::BitOr, *amount),
            _ => Change::Assign(vec![target], value.expr),
        }
    }

    fn lower_target(&mut self, target: &'a syntax::Target, state_fields: &StateFields) -> Option<Target> {
        let field = self.resolve_target_field(&target.name, state_fields);
        let indices = target
            .indices
            .iter()
            .map(|index| self.lower_expr_as(index, &Ty::Int, || message!("role-index")))
            .collect_vec();
        self.frame.has_error |= field.is_none();
        let (field, name) = (field?, &target.name.text);
        let axis_count = state_fields.fields[field].shape.len();
        if let Some(extra) = target.indices.get(axis_count) {
            let message = message!("too-many-target-indices", name, count = axis_count);
            self.report_error(make_type_error(extra.span, message));
            return None;
        }
        Some(Target { field, indices, expr_id: self.allocate_expr_id(target.span) })
    }

    /// Returns the index of the field `name`, or `None` if it is not a field or has an error.
    fn resolve_target_field(&mut self, name: &syntax::Name, state_fields: &StateFields) -> Option<usize> {
        let text = name.text.as_str();
        let own_binding = self.get_scope().names.get(text).copied();
        let local = self.find_local(text, name.span).and_then(|slot| self.frame.locals[slot].declaration);
        let declaration = match own_binding {
            Some(binding) if matches!(binding.kind, BindingKind::Field | BindingKind::Broken) => {
                self.record_reference(name.span, Referent::Declaration(binding.declaration));
                return state_fields
                    .fields
                    .get_index_of(text)
                    .filter(|index| state_fields.fields[*index].cell_type != Ty::Unknown);
            }
            _ => local.or(own_binding.map(|binding| binding.declaration)),
        };
        if let Some(declaration) = declaration {
            self.record_reference(name.span, Referent::Declaration(declaration));
            let kind = self.index.declarations[declaration].kind.get_noun();
            self.report_error(make_type_error(name.span, message!("target-not-field", name = text, kind)));
        } else if matches!(text, "to_move" | "last_mover") {
            self.report_error(make_type_error(name.span, message!("target-is-turn", name = text)));
        } else {
            self.report_unknown_name(text, name.span, NameUsage::Target);
        }
        None
    }

    fn check_assignable(
        &mut self,
        target: &Target,
        tree: Span,
        ty: &Ty,
        value: Span,
        state_fields: &StateFields,
    ) {
        let (field, depth) = (&state_fields.fields[target.field], target.indices.len());
        if !ty.matches_field_shape(&field.shape[depth..], &field.cell_type) {
            let message = message!(
                "assignment-type",
                target = self.quote_text(tree),
                expected = field.describe_contents(depth),
                found = ty.describe()
            );
            let mut error = make_type_error(value, message);
            let help = match (field.get_indexed_type(depth), ty) {
                (Ty::Int, Ty::Bool) => Some(message!("bool-field-help")),
                (Ty::Int, Ty::Symbol | Ty::Player) => Some(message!("symbol-field-help")),
                (Ty::List(_), found) if !found.is_sequence() => Some(message!("list-assignment-help")),
                (expected, found) => suggest_conversion(&expected, found),
            };
            error.help.extend(help);
            self.report_error(error);
        }
    }

    fn make_ambiguous_effect_error(&self, name: &str, conflict: ReadAfterWrite<'_>) -> Diagnostic {
        let is_taken = |old: &String| {
            self.get_scope().names.contains_key(old.as_str())
                || self.frame.locals.iter().any(|local| *local.name == **old)
        };
        let mut names =
            (1..=100).map(|n| if n == 1 { format!("old_{name}") } else { format!("old{n}_{name}") });
        let old = names.find(|old| !is_taken(old)).unwrap_or_default();
        let first = &conflict.reads[0];
        let message = match first.is_direct {
            true => message!("ambiguous-read", name),
            false => message!("ambiguous-indirect-read", name, call = self.quote_text(first.span)),
        };
        let mut error = Diagnostic::new(Code::AmbiguousEffect, first.span, message);
        if conflict.reads.iter().all(|read| read.is_direct) {
            error.help.push(message!("old-value-help", old, name));
            let let_edit = Edit {
                span: Span::empty(conflict.writer.span.start()),
                text: format!("let {old} = {name}; "),
            };
            let reads = conflict.reads.iter().sorted_by_key(|read| read.span.start());
            let edits =
                [let_edit].into_iter().chain(reads.map(|read| Edit { span: read.span, text: old.clone() }));
            error.fixes.push(Fix { title: message!("fix-old-value", name), edits: edits.collect() });
        } else {
            error.help.push(message!("old-result-help"));
        }
        let Some(separator) = conflict.first_reader.separator else { return error };
        let text = self.frame.source.text;
        let before =
            if text[..separator.span.start().into()].ends_with(char::is_whitespace) { "" } else { " " };
        let after =
            if text[separator.span.end().into()..].starts_with(char::is_whitespace) { "" } else { " " };
        error.with_help(message!("new-value-help")).with_fix(
            message!("fix-new-value", name),
            separator.span,
            format!("{before}then{after}"),
        )
    }
}
