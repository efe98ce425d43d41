//! Constant evaluation: `const` statements, `--set` overrides and other expressions evaluated at check time.

use std::rc::Rc;

use gamespec_diagnostic::spelling::find_nearest_name;
use gamespec_diagnostic::{Diagnostic, Message, Span, message};
use gamespec_model::{Anchor, Evaluator, ExprOwner, PollOnlyHost, Stop, Value, limits};
use gamespec_syntax::{self as syntax, Clause, ExprKind};
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::constant_host::ConstantHost;
use crate::errors::{convert_fault, make_cycle_error};
use crate::expr::{Typed, get_constant_value};
use crate::frame::{Context, Frame, Origin, StatementSource};
use crate::items::{ConstItem, Constant};
use crate::lazy::Lazy;
use crate::scope::BindingKind;
use crate::symbol_index::DeclarationKind;
use crate::ty::Ty;

pub(crate) const MAX_DISPLAY_WIDTH: usize = 120;

/// A reference to a constant costs one unit of work for this many of its items.
const ITEMS_PER_WORK_UNIT: usize = 100;

impl<'a> Checker<'a> {
    pub(crate) fn apply_overrides(&mut self, parsed: &'a [Result<syntax::Expr, Diagnostic>]) {
        for ((name, text), value) in self.input.overrides.0.iter().zip(parsed) {
            let constants =
                self.index.declarations.iter().filter(|declared| declared.kind == DeclarationKind::Const);
            let names: Vec<&str> = constants.map(|declared| &*declared.name).collect();
            let make_error = |error: Message| message!("override-error", name, value = text, error);
            match value {
                _ if !names.contains(&name.as_str()) => {
                    self.override_errors.push(make_error(match find_nearest_name(name, names) {
                        Some(suggestion) => message!("override-misspelled", name, suggestion),
                        None => message!("override-unknown", name),
                    }));
                }
                Err(error) => self.override_errors.push(make_error(error.message.clone())),
                Ok(value) => {
                    let declarations = &self.index.declarations;
                    for item in
                        self.consts.iter_mut().filter(|item| *declarations[item.declaration].name == **name)
                    {
                        item.source = StatementSource { text, origin: Origin::Override(name), ..item.source };
                        item.value = value;
                    }
                }
            }
        }
    }

    pub(crate) fn lower_constant_reference(&mut self, index: usize, span: Span) -> Typed {
        match self.resolve_constant(index) {
            Some(Some(constant)) if self.consume_budget(constant.item_count / ITEMS_PER_WORK_UNIT, span) => {
                self.frame.requirements.mentions_player |= constant.mentions_player;
                self.make_constant(constant.value.clone(), constant.ty.clone(), span)
            }
            Some(_) => self.make_error_placeholder(span),
            None => self
                .fail_expr(make_cycle_error(span, message!("cyclic-value", value = self.quote_text(span)))),
        }
    }

    /// Returns the constant at `index`: `None` on a dependency cycle, and `Some(None)` if it has an error.
    pub(crate) fn resolve_constant(&mut self, index: usize) -> Option<Option<Rc<Constant>>> {
        for dependency in self.sort_constant_dependencies(index) {
            self.evaluate_const_item(dependency);
        }
        self.evaluate_const_item(index)
    }

    fn evaluate_const_item(&mut self, index: usize) -> Option<Option<Rc<Constant>>> {
        let ConstItem { source, value, declaration, .. } = self.consts[index];
        let compute = |this: &mut Self| {
            let constant = this.evaluate_constant(source, value, |this| this.lower_expr(value))?;
            let declared = &mut this.index.declarations[declaration];
            declared.ty = constant.ty.describe_if_known();
            declared.value = Some(constant.value.format_truncated(MAX_DISPLAY_WIDTH));
            Some(Rc::new(constant))
        };
        self.compute_once(|this| &mut this.consts[index].result, compute)
    }

    /// Returns the unvisited dependencies of the constant `root` in topological order. Evaluating them in
    /// this order avoids deep recursion on a long chain.
    fn sort_constant_dependencies(&mut self, root: usize) -> Vec<usize> {
        let mut order = Vec::new();
        let mut pending = vec![(BindingKind::Const(root), false)];
        while let Some((binding_kind, is_explored)) = pending.pop() {
            let (source, params, expr, is_visited) = match binding_kind {
                BindingKind::Const(index) if is_explored => {
                    order.push(index);
                    continue;
                }
                BindingKind::Const(index) => {
                    let item = &mut self.consts[index];
                    (item.source, &[][..], item.value, &mut item.is_visited)
                }
                BindingKind::Def(index) if !is_explored => {
                    let item = &mut self.defs[index];
                    (item.source, item.params, item.body, &mut item.is_visited)
                }
                _ => continue,
            };
            if !std::mem::replace(is_visited, true) {
                pending.push((binding_kind, true));
                let mut bound = params.iter().map(|param| (param.text.as_str(), 1)).collect();
                visit_free_names(expr, &mut bound, &mut |name, is_called| {
                    let found = self.scopes[source.block].find_binding_kind(name);
                    pending.extend(
                        found.filter(|found| found.is_callable() == is_called).map(|found| (found, false)),
                    );
                });
            }
        }
        order
    }

    /// Lowers `tree` with `lower` in a constant context and evaluates it. Returns `None` after an error.
    pub(crate) fn evaluate_constant(
        &mut self,
        source: StatementSource<'a>,
        tree: &'a syntax::Expr,
        lower: impl FnOnce(&mut Self) -> Typed,
    ) -> Option<Constant> {
        let compute = |this: &mut Self| {
            this.import_referenced_games(tree);
            let typed = lower(this);
            let (ty, mentions_player) =
                (typed.ty.clone(), this.frame.requirements.mentions_player || typed.ty.contains_player());
            let value = this.evaluate_typed(typed)?;
            let item_count = value.get_total_size() as usize;
            this.constant_usage.item_count += item_count;
            if this.constant_usage.item_count > limits::MAX_LIST_ITEMS {
                let millions = limits::MAX_LIST_ITEMS / 1_000_000;
                this.report_too_large(tree.span, message!("too-many-constant-values", millions));
                return None;
            }
            Some(Constant { value, ty, mentions_player, item_count })
        };
        self.run_in_frame(Frame::new(source, Context::Constant), compute).0
    }

    /// Evaluates `expr`, which must have the type `expected`. `role` describes it in a type error.
    pub(crate) fn evaluate_constant_as(
        &mut self,
        source: StatementSource<'a>,
        expr: &'a syntax::Expr,
        expected: &Ty,
        role: impl FnOnce() -> Message,
    ) -> Option<Value> {
        let lower = |this: &mut Self| Typed {
            expr: this.lower_expr_as(expr, expected, role),
            ty: expected.clone(),
            span: expr.span,
        };
        self.evaluate_constant(source, expr, lower).map(|constant| constant.value)
    }

    pub(crate) fn evaluate_typed(&mut self, typed: Typed) -> Option<Value> {
        let span = typed.span;
        if self.frame.has_error {
            return None;
        }
        if let Some(value) = get_constant_value(&typed.expr).filter(|value| !value.is_list()) {
            return Some(value.clone());
        }
        if self.constant_usage.step_count > limits::MAX_FILE_STEPS
            || self.constant_usage.item_count > limits::MAX_LIST_ITEMS
        {
            let millions = limits::MAX_FILE_STEPS / 1_000_000;
            self.report_too_large(span, message!("too-many-constant-steps", millions));
            return None;
        }
        let linked = self.link_program(typed)?;
        let find_rules = |game: &str| {
            self.scopes.iter().find_map(|scope| match &scope.rules {
                Lazy::Done(checked) if *checked.schema.as_ref()?.name == *game => checked.rules.as_deref(),
                _ => None,
            })
        };
        let host = ConstantHost { fallback: PollOnlyHost(self.input.poll), find_rules: &find_rules };
        let mut evaluator =
            Evaluator::new(&linked.program.functions, ExprOwner::Program, &host, limits::MAX_CONSTANT_STEPS);
        let result = evaluator.eval_resolved(&linked.program.body);
        self.constant_usage.step_count += evaluator.step_count().min(limits::MAX_CONSTANT_STEPS);
        let fault = match result {
            Ok(value) => return Some(value),
            Err(Stop::Fault(fault)) => *fault,
            Err(Stop::Unknown(_)) => unreachable!("a constant calls no solver function"),
        };
        let mut error = convert_fault(&fault, span);
        if let (Some(Anchor::Expr(_, site)), Origin::File) =
            (fault.location.map(|location| location.anchor), self.frame.source.origin)
        {
            let location = linked.locations[site.0 as usize];
            error.span = location.span;
            if location.statement != self.frame.source.statement {
                error.help.push(message!("evaluation-site-help", line = self.get_line_number(span)));
            }
        }
        self.report_error(error);
        None
    }
}

/// Visits each name that is called, and each other name that no `for` binds. `bound` counts the bindings in
/// force.
fn visit_free_names<'e>(
    expr: &'e syntax::Expr,
    bound: &mut FxHashMap<&'e str, usize>,
    visit: &mut impl FnMut(&'e str, bool),
) {
    match &expr.kind {
        ExprKind::Name(name) if bound.get(name.as_str()).is_none_or(|count| *count == 0) => {
            visit(name, false)
        }
        ExprKind::Call(name, _) => visit(&name.text, true),
        ExprKind::Comprehension(item, clauses) | ExprKind::Generator(item, clauses) => {
            let mut names = Vec::new();
            for clause in clauses {
                visit_free_names(clause.get_expr(), bound, visit);
                let Clause::For(pattern, _) = clause else { continue };
                for name in pattern.list_names() {
                    *bound.entry(&name.text).or_default() += 1;
                    names.push(name.text.as_str());
                }
            }
            visit_free_names(item, bound, visit);
            return names.into_iter().for_each(|name| *bound.entry(name).or_default() -= 1);
        }
        _ => {}
    }
    expr.list_children().into_iter().for_each(|child| visit_free_names(child, bound, visit));
}
