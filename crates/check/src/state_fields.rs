//! `state` statements, which declare the fields of a position.

use std::rc::Rc;

use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::{Domain, Name, Value, limits};
use gamespec_syntax::{self as syntax, ExprKind, StatementKind};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::constants::MAX_DISPLAY_WIDTH;
use crate::errors::make_type_error;
use crate::fields::{StateField, StateFields};
use crate::frame::StatementSource;
use crate::items::Constant;
use crate::scope::BindingKind;
use crate::ty::Ty;

/// The name of the only field of a game given as a graph.
const GRAPH_FIELD: &str = "position";

impl<'a> Checker<'a> {
    /// Returns the fields of `block`, or `None` on a dependency cycle.
    pub(crate) fn resolve_state_fields(&mut self, block: usize) -> Option<Rc<StateFields>> {
        self.compute_once(
            |this| &mut this.scopes[block].state_fields,
            |this| Rc::new(this.build_state_fields(block)),
        )
    }

    fn build_state_fields(&mut self, block: usize) -> StateFields {
        let scope = &self.scopes[block];
        let mut state_fields =
            StateFields { is_complete: !scope.has_unknown_fields, ..StateFields::default() };
        if let Some(cell) = scope.node_ty.clone() {
            let domain = Domain::set(scope.nodes.iter().cloned());
            state_fields.fields.insert(
                GRAPH_FIELD.into(),
                StateField { shape: Vec::new(), cell_type: cell, domain, default: None },
            );
        }
        for (source, statement) in scope.source_statements.clone() {
            if let StatementKind::State(state) = &statement.kind {
                self.check_state_statement(source, state, &mut state_fields);
            }
        }
        if let Some(declaration) = self.scopes[block].declaration {
            self.index.declarations[declaration].parameters =
                state_fields.fields.keys().map(Name::to_string).collect();
        }
        state_fields
    }

    fn check_state_statement(
        &mut self,
        source: StatementSource<'a>,
        state: &'a syntax::State,
        state_fields: &mut StateFields,
    ) {
        let [domain_values, default] = [&state.domain, &state.default].map(|tree| {
            tree.as_ref()
                .map(|expr| (self.evaluate_constant(source, expr, |this| this.lower_expr(expr)), expr.span))
        });
        state_fields.mentions_player |= [&domain_values, &default]
            .into_iter()
            .flatten()
            .flat_map(|(value, _)| value)
            .any(|value| value.mentions_player);
        let domain_values =
            domain_values.map(|(domain_values, span)| self.build_domain(source, &domain_values?, span));
        let default = default.map(|(default, span)| Some((default?, span)));
        for field in &state.fields {
            let name = Name::from(field.name.text.as_str());
            let sizes = self.evaluate_sizes(source, field);
            let state_field = match (sizes, &domain_values, &default) {
                (None, ..) | (_, Some(None), _) | (.., Some(None)) => None,
                (Some(sizes), domain_values, default) => {
                    let (domain_values, default) =
                        (domain_values.clone().flatten(), default.as_ref().and_then(Option::as_ref));
                    self.build_field(source, field, sizes, domain_values, default, state_fields)
                }
            };
            state_fields.is_complete &= state_field.is_some();
            let state_field = state_field.unwrap_or(StateField {
                shape: Vec::new(),
                cell_type: Ty::Unknown,
                domain: Domain::Int,
                default: None,
            });
            let declared = &mut self.index.declarations[self.scopes[source.block].names[&name].declaration];
            declared.ty = state_field.get_indexed_type(0).describe_if_known();
            declared.value =
                state_field.default.as_ref().map(|value| value.format_truncated(MAX_DISPLAY_WIDTH));
            self.scopes[source.block].map.fields.push(source.locate_span(field.name.span));
            state_fields.fields.insert(name, state_field);
        }
    }

    fn evaluate_sizes(
        &mut self,
        source: StatementSource<'a>,
        field: &'a syntax::Field,
    ) -> Option<Vec<usize>> {
        let mut size = |expr: &'a syntax::Expr| {
            let size = self.evaluate_positive_int(source, expr, || message!("role-list-size"))?;
            Some(usize::try_from(size).unwrap_or(usize::MAX))
        };
        field.sizes.iter().map(&mut size).collect_vec().into_iter().collect()
    }

    /// Evaluates `expr`, which must be an integer of at least 1. `role` describes it in an error.
    pub(crate) fn evaluate_positive_int(
        &mut self,
        source: StatementSource<'a>,
        expr: &'a syntax::Expr,
        role: impl Fn() -> Message,
    ) -> Option<u64> {
        let number = self.evaluate_constant_as(source, expr, &Ty::Int, &role)?.as_int().ok()?;
        if number < 1 {
            let message = message!("not-positive", role = role(), number);
            self.report_error_in(source, Diagnostic::new(Code::InvalidValue, expr.span, message));
            return None;
        }
        Some(number.unsigned_abs())
    }

    /// Returns the cell type and the domain for the constant `values` after `in`.
    fn build_domain(
        &mut self,
        source: StatementSource<'a>,
        domain_values: &Constant,
        span: Span,
    ) -> Option<(Ty, Domain)> {
        let error = match (&domain_values.value, domain_values.ty.get_item_type()) {
            _ if domain_values.value.get_length() == Ok(0) => {
                let message = message!("empty-domain", domain = domain_values.value.to_string());
                Diagnostic::new(Code::InvalidValue, span, message).with_help(message!("empty-domain-help"))
            }
            (Value::Range(low, high), _) => return Some((Ty::Int, Domain::Range(*low, *high))),
            (_, Some(Ty::Bool)) if domain_values.value.iter_items().ok()?.unique().count() == 2 => {
                return Some((Ty::Bool, Domain::Bool));
            }
            (_, Some(cell @ (Ty::Int | Ty::Symbol | Ty::Player | Ty::Mixed))) => {
                return Some((cell, Domain::set(domain_values.value.iter_items().ok()?)));
            }
            (_, Some(Ty::Bool)) => {
                make_type_error(span, message!("bool-domain")).with_help(message!("bool-domain-help"))
            }
            (_, Some(item)) => make_field_type_error(&item, span),
            (_, None) => {
                make_type_error(span, message!("expected-domain", found = domain_values.ty.describe()))
                    .with_help(message!("expected-domain-help"))
            }
        };
        self.report_error_in(source, error);
        None
    }

    fn build_field(
        &mut self,
        source: StatementSource<'a>,
        field: &syntax::Field,
        mut shape: Vec<usize>,
        domain_values: Option<(Ty, Domain)>,
        default: Option<&(Constant, Span)>,
        state_fields: &mut StateFields,
    ) -> Option<StateField> {
        if let Some((default, _)) = default.filter(|_| shape.is_empty()) {
            shape = infer_shape(&default.value);
        }
        self.reserve_cells(source, field, &shape, state_fields).then_some(())?;
        let Some((default, span)) = default else {
            let (cell, domain) = domain_values.unwrap_or((Ty::Int, Domain::Int));
            return Some(StateField { shape, cell_type: cell, domain, default: None });
        };
        let nested_types = std::iter::successors(Some(default.ty.clone()), |ty| {
            ty.is_sequence().then(|| ty.get_item_type()).flatten()
        });
        let (cell, domain) = match (domain_values, nested_types.last()?) {
            (Some(domain_values), _) => domain_values,
            (None, Ty::Int | Ty::Never) => (Ty::Int, Domain::Int),
            (None, Ty::Bool) => (Ty::Bool, Domain::Bool),
            (None, Ty::Symbol | Ty::Player) => (
                Ty::Symbol,
                state_fields
                    .symbol_domain
                    .get_or_insert_with(|| self.collect_assignable_symbols(source.block))
                    .clone(),
            ),
            (None, Ty::Mixed) => {
                let error = make_type_error(*span, message!("mixed-field"));
                self.report_error_in(source, error.with_help(message!("mixed-field-help")));
                return None;
            }
            (None, other) => {
                self.report_error_in(source, make_field_type_error(&other, *span));
                return None;
            }
        };
        let mut state_field = StateField { shape, cell_type: cell, domain, default: None };
        let is_scalar = !default.value.is_list();
        let name = &field.name.text;
        match expand_default(&state_field, 0, &default.value, is_scalar) {
            Ok(value) => state_field.default = Some(value),
            Err(Some(outside_value))
                if default.ty.matches_field_shape(
                    if is_scalar { &[] } else { &state_field.shape },
                    &state_field.cell_type,
                ) =>
            {
                let message = message!(
                    "default-outside-domain",
                    name,
                    value = outside_value.to_string(),
                    domain = state_field.domain.to_message()
                );
                self.report_error_in(source, Diagnostic::new(Code::OutOfRange, *span, message));
            }
            Err(_) => {
                let (expected, value) =
                    (state_field.describe_contents(0), default.value.format_truncated(60));
                let message = match state_field.shape.is_empty() {
                    true => message!("default-type", name, expected, value),
                    false => message!(
                        "list-default-type",
                        name,
                        cell = state_field.cell_type.describe(),
                        expected,
                        value
                    ),
                };
                self.report_error_in(source, make_type_error(*span, message));
            }
        }
        state_field.default.is_some().then_some(state_field)
    }

    /// Adds the cells of `shape` to the count. Returns `false` if a limit is exceeded, and reports that for
    /// the first such field only.
    fn reserve_cells(
        &mut self,
        source: StatementSource<'a>,
        field: &syntax::Field,
        shape: &[usize],
        state_fields: &mut StateFields,
    ) -> bool {
        let was_within_limit = state_fields.cell_count <= limits::MAX_STATE_CELLS;
        state_fields.cell_count = state_fields
            .cell_count
            .saturating_add(shape.iter().fold(1, |cells, size| size.saturating_mul(cells)));
        let message = match state_fields.cell_count > limits::MAX_STATE_CELLS {
            true => message!("too-many-cells", name = field.name.text, limit = limits::MAX_STATE_CELLS),
            false if shape.len() >= limits::MAX_TYPE_DEPTH => {
                message!("too-many-axes", name = field.name.text, limit = limits::MAX_TYPE_DEPTH - 1)
            }
            false => return true,
        };
        if was_within_limit {
            self.report_error_in(source, Diagnostic::new(Code::TooLarge, field.span, message));
        }
        false
    }

    /// Returns the domain of the players, the declared symbols, and the moves that the rules use as values.
    fn collect_assignable_symbols(&self, block: usize) -> Domain {
        let scope = &self.scopes[block];
        let in_rules = scope.source_statements.iter().map(|(_, statement)| statement).filter(|statement| {
            use StatementKind::*;
            matches!(statement.kind, Const { .. } | Def { .. } | State(_) | Move(_) | End(_))
        });
        let list_rule_exprs = |statement: &&'a syntax::Statement| {
            let phrase = match &statement.kind {
                StatementKind::Move(rule) => rule.phrase.as_ref().map(|phrase| phrase.span),
                _ => None,
            };
            let exprs = statement.list_exprs().into_iter();
            exprs.filter(move |expr| phrase.is_none_or(|phrase| !phrase.contains_range(expr.span)))
        };
        let exprs = in_rules.flat_map(list_rule_exprs).flat_map(syntax::Expr::list_descendants);
        let used: FxHashSet<&str> = exprs
            .filter_map(|expr| match &expr.kind {
                ExprKind::Name(text) | ExprKind::Call(syntax::Name { text, .. }, _) => Some(text.as_str()),
                _ => None,
            })
            .collect();
        let others = scope.names.iter().filter(|(name, binding)| match binding.kind {
            BindingKind::Move(rule) => rule.params.is_empty() && used.contains(&***name),
            binding_kind => binding_kind.is_symbol(),
        });
        Domain::set(scope.players.iter().chain(others.map(|(name, _)| name)).cloned().map(Value::Symbol))
    }
}

fn make_field_type_error(ty: &Ty, span: Span) -> Diagnostic {
    let error = make_type_error(span, message!("field-type", found = ty.describe()));
    if ty.is_sequence() { error.with_help(message!("field-type-help")) } else { error }
}

/// Returns the length of `value`, of its first item, and so on.
fn infer_shape(value: &Value) -> Vec<usize> {
    let first_items = std::iter::successors(Some(value.clone()), |list| list.get_item(0).ok());
    first_items
        .filter_map(|list| list.get_length().ok())
        .map(|length| usize::try_from(length.max(1)).unwrap_or(usize::MAX))
        .collect()
}

/// Returns the default `value` as nested lists for the axes from `axis` on. The error holds the value that is
/// outside the domain, or `None` if the shape is wrong.
fn expand_default(
    field: &StateField,
    axis: usize,
    value: &Value,
    is_scalar: bool,
) -> Result<Value, Option<Value>> {
    let Some(&length) = field.shape.get(axis) else {
        return field.domain.encode(value).map(|_| value.clone()).ok_or_else(|| Some(value.clone()));
    };
    if is_scalar {
        return Ok(Value::list(std::iter::repeat_n(expand_default(field, axis + 1, value, true)?, length)));
    }
    let items = value.iter_items().ok().filter(|_| value.get_length() == Ok(length as u64)).ok_or(None)?;
    items.map(|item| expand_default(field, axis + 1, &item, false)).collect::<Result<_, _>>().map(Value::List)
}
