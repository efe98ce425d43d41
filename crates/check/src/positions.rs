//! Positions as values: `heaps(7, 10)`, conversions from tuples and single values, and `p.a`.

use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::spelling::{add_suggestion, find_nearest_name};
use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::{Expr, ExprKind, Schema, Value};
use gamespec_syntax::{self as syntax, Argument};
use itertools::Itertools;

use crate::checker::Checker;
use crate::errors::{make_cycle_error, make_duplicate_argument_error, make_type_error, quote_code};
use crate::expr::{Typed, get_constant_value, suggest_conversion};
use crate::fields::{StateField, StateFields};
use crate::scope::BindingKind;
use crate::symbol_index::Referent;
use crate::ty::Ty;

const TURN_FIELD: &str = "to_move";

/// The arguments from which a position is built.
pub(crate) struct PositionArguments<'a> {
    positional: Vec<Typed>,
    named: Vec<(&'a syntax::Name, Typed)>,
}

/// The value of each field (`None` for its default), and the player to move.
type FieldValues = (Vec<Option<Expr>>, Option<Typed>);

impl<'a> Checker<'a> {
    /// Lowers a call of a game, such as `heaps(7, 10)`.
    pub(crate) fn lower_game_call(
        &mut self,
        game: usize,
        name: &syntax::Name,
        arguments: &'a [Argument],
        span: Span,
    ) -> Typed {
        self.record_game_reference(game, name.span);
        if !self.require_query_type(&Ty::Position(None), span) {
            return self.check_arguments_only(arguments, span);
        }
        let field_arguments = self.lower_field_arguments(
            game,
            arguments.iter().map(|argument| (argument.name.as_ref(), &argument.value)),
        );
        self.build_position(game, field_arguments, span)
    }

    /// Lowers the trailing `arguments` of a solver function as one position. `arguments` is not empty.
    pub(crate) fn lower_position_arguments(&mut self, arguments: &'a [Argument]) -> Typed {
        let spans = arguments
            .iter()
            .flat_map(|argument| argument.name.iter().map(|name| name.span).chain([argument.value.span]));
        let span = spans.reduce(Span::cover).unwrap_or_default();
        self.coerce_to_position(
            arguments.iter().map(|argument| (argument.name.as_ref(), &argument.value)),
            span,
        )
    }

    pub(crate) fn lower_position(&mut self, expr: &'a syntax::Expr) -> Typed {
        self.coerce_to_position([(None, expr)].into_iter(), expr.span)
    }

    fn coerce_to_position(
        &mut self,
        trees: impl Iterator<Item = (Option<&'a syntax::Name>, &'a syntax::Expr)>,
        span: Span,
    ) -> Typed {
        let game = self.frame.source.block;
        let mut field_arguments = self.lower_field_arguments(game, trees);
        match (&field_arguments.positional[..], &field_arguments.named[..]) {
            ([only], []) if matches!(only.ty, Ty::Position(_) | Ty::Unknown) => {
                field_arguments.positional.remove(0)
            }
            _ => self.build_position(game, field_arguments, span),
        }
    }

    pub(crate) fn record_game_reference(&mut self, game: usize, span: Span) {
        if let Some(declaration) = self.scopes[game].declaration {
            self.record_reference(span, Referent::Declaration(declaration));
        }
    }

    /// Lowers the values for a position of `game`. A tuple literal is flattened, so that each item gets its
    /// own error.
    pub(crate) fn lower_field_arguments(
        &mut self,
        game: usize,
        trees: impl Iterator<Item = (Option<&'a syntax::Name>, &'a syntax::Expr)>,
    ) -> PositionArguments<'a> {
        let (named, mut positional): (Vec<_>, Vec<_>) = trees.partition(|(name, _)| name.is_some());
        if let [(_, syntax::Expr { kind: syntax::ExprKind::Tuple(items), .. })] = positional[..]
            && self.resolve_state_fields(game).is_some_and(|state_fields| state_fields.spreads_tuples())
        {
            positional = items.iter().map(|item| (None, item)).collect();
        }
        PositionArguments {
            positional: positional.into_iter().map(|(_, value)| self.lower_expr(value)).collect(),
            named: named
                .into_iter()
                .filter_map(|(name, value)| Some((name?, self.lower_expr(value))))
                .collect(),
        }
    }

    fn build_position(
        &mut self,
        game: usize,
        mut field_arguments: PositionArguments<'a>,
        span: Span,
    ) -> Typed {
        let Some((state_fields, schema)) = self.require_schema(game, span) else {
            return self.make_error_placeholder(span);
        };
        self.consume_budget(state_fields.cell_count / 8, span);
        let kind = match (&field_arguments.positional[..], &field_arguments.named[..]) {
            ([only], [])
                if only.ty.is_unconstrained()
                    || (matches!(only.ty, Ty::Tuple(_)) && state_fields.accepts_as_position(&only.ty)) =>
            {
                let value = field_arguments.positional.remove(0).expr;
                match get_constant_value(&value)
                    .and_then(|constant| schema.convert_to_position(constant).ok())
                {
                    Some(position) => ExprKind::Const(position),
                    None => ExprKind::ToPosition(schema, value.into()),
                }
            }
            _ => {
                let Some((fields, turn)) =
                    self.match_field_values(game, &state_fields, field_arguments, span)
                else {
                    return self.make_error_placeholder(span);
                };
                let turn = turn.map(|turn| Box::new(turn.expr));
                match fold_constant_position(&schema, &fields, turn.as_deref()) {
                    Some(position) => ExprKind::Const(position),
                    None => ExprKind::Position { schema, fields, turn },
                }
            }
        };
        self.make_typed(kind, Ty::Position(Some(game)), span)
    }

    pub(crate) fn require_state_fields(&mut self, game: usize, span: Span) -> Option<Rc<StateFields>> {
        let state_fields = self.resolve_state_fields(game);
        if state_fields.is_none() {
            let name = self.scopes[game].get_display_name();
            self.report_error(make_cycle_error(span, message!("cyclic-fields", game = name)));
        }
        state_fields.filter(|state_fields| state_fields.is_complete)
    }

    /// Returns `None` if the fields of `game` have an error, which is already reported.
    pub(crate) fn require_schema(
        &mut self,
        game: usize,
        span: Span,
    ) -> Option<(Rc<StateFields>, Arc<Schema>)> {
        Some((self.require_state_fields(game, span)?, self.require_rules(game, span)?.schema.clone()?))
    }

    pub(crate) fn match_field_values(
        &mut self,
        game: usize,
        state_fields: &StateFields,
        mut field_arguments: PositionArguments<'a>,
        span: Span,
    ) -> Option<FieldValues> {
        if let (1.., [first, .., last], false) =
            (state_fields.fields.len(), &field_arguments.positional[..], state_fields.spreads_tuples())
        {
            let covering_span = first.span.cover(last.span);
            field_arguments.positional = vec![self.make_tuple(field_arguments.positional, covering_span)];
        }
        if field_arguments.positional.len() > state_fields.fields.len() {
            let (count, name) = (field_arguments.positional.len(), self.scopes[game].get_display_name());
            let message = match state_fields.fields.len() {
                0 => message!("values-without-fields", count, game = name),
                _ if self.scopes[game].node_ty.is_some() => message!("values-for-node", count, game = name),
                field_count => {
                    let fields = list_quoted_names(state_fields.fields.keys());
                    message!("too-many-field-values", count, game = name, field_count, fields)
                }
            };
            self.report_error(make_type_error(span, message));
            return None;
        }
        let mut slots = field_arguments
            .positional
            .into_iter()
            .map(Some)
            .pad_using(state_fields.fields.len() + 1, |_| None)
            .collect_vec();
        for (name, value) in field_arguments.named {
            let index = self.resolve_field_index(game, state_fields, name)?;
            if slots[index].replace(value).is_some() {
                self.report_error(make_duplicate_argument_error(&name.text, name.span));
                return None;
            }
        }
        let turn = slots.pop().flatten();
        if let Some(turn) = turn
            .as_ref()
            .filter(|turn| self.expect_type(turn, &Ty::Player, || message!("role-key", key = TURN_FIELD)))
        {
            self.check_player(turn, game);
        }
        let mut missing = Vec::new();
        for (slot, (name, field)) in slots.iter().zip(&state_fields.fields) {
            match slot {
                Some(value) => self.check_field_value(game, state_fields, name, field, value).then_some(())?,
                None if field.default.is_none() => missing.push(name),
                None => {}
            }
        }
        if !missing.is_empty() {
            let help = message!(
                "missing-field-values-help",
                game = self.scopes[game].get_display_name(),
                fields = state_fields.fields.keys().take(12).format(", ").to_string()
            );
            self.report_error(
                make_type_error(span, message!("missing-field-values", fields = list_quoted_names(missing)))
                    .with_help(help),
            );
            return None;
        }
        Some((slots.into_iter().map(|slot| slot.map(|value| value.expr)).collect(), turn))
    }

    fn check_field_value(
        &mut self,
        game: usize,
        state_fields: &StateFields,
        name: &str,
        field: &StateField,
        value: &Typed,
    ) -> bool {
        if value.ty.matches_field_shape(&field.shape, &field.cell_type) {
            return true;
        }
        let found = self.describe_typed(value);
        let mut error = match self.scopes[game].node_ty {
            Some(_) => make_type_error(
                value.span,
                message!("expected-node", game = self.scopes[game].get_display_name(), found),
            ),
            None => make_type_error(
                value.span,
                message!("field-value-type", name, expected = field.describe_contents(0), found),
            ),
        };
        let help = match &value.ty {
            Ty::List(_) if state_fields.fields.len() > 1 => Some(message!("list-as-position-help")),
            Ty::Tuple(_) if state_fields.fields.len() > 1 => Some(message!("tuple-as-position-help")),
            Ty::Move => Some(message!("move-as-position-help")),
            found => suggest_conversion(&field.get_indexed_type(0), found),
        };
        error.help.extend(help);
        self.report_error(error);
        false
    }

    /// Returns the index of the field `name`. The index of `to_move` is the field count.
    fn resolve_field_index(
        &mut self,
        game: usize,
        state_fields: &StateFields,
        name: &syntax::Name,
    ) -> Option<usize> {
        let text = name.text.as_str();
        if let Some(index) = state_fields.fields.get_index_of(text) {
            self.record_field_reference(game, name);
            return Some(index);
        }
        if text == TURN_FIELD {
            self.record_reference(name.span, Referent::Builtin(TURN_FIELD));
            return Some(state_fields.fields.len());
        }
        self.frame.has_error = true;
        if state_fields.is_complete && self.consume_budget(state_fields.fields.len(), name.span) {
            let names = || state_fields.fields.keys().map(|name| &**name).chain([TURN_FIELD]);
            let message =
                message!("unknown-position-field", game = self.scopes[game].get_display_name(), name = text);
            let error = add_suggestion(
                Diagnostic::new(Code::UnknownName, name.span, message),
                text,
                find_nearest_name(text, names()),
            );
            self.report_error(
                error.with_help(message!("unknown-position-field-help", fields = list_quoted_names(names()))),
            );
        }
        None
    }

    fn record_field_reference(&mut self, game: usize, name: &syntax::Name) {
        let binding = self.scopes[game].names.get(name.text.as_str());
        if let Some(binding) = binding.filter(|binding| matches!(binding.kind, BindingKind::Field)) {
            self.record_reference(name.span, Referent::Declaration(binding.declaration));
        }
    }

    /// Lowers a field access such as `p.a`.
    pub(crate) fn lower_field_access(
        &mut self,
        position: &'a syntax::Expr,
        name: &syntax::Name,
        span: Span,
    ) -> Typed {
        let position = self.lower_expr(position);
        let current_block = self.frame.source.block;
        let game = match position.ty {
            Ty::Position(Some(game)) => game,
            Ty::Position(None) => {
                let has_field = |game: &usize| self.scopes[*game].names.contains_key(name.text.as_str());
                std::iter::once(current_block)
                    .chain(self.frame.imported_games.iter().copied())
                    .find(has_field)
                    .unwrap_or(current_block)
            }
            Ty::Unknown | Ty::Never => {
                self.record_field_reference(current_block, name);
                return position;
            }
            _ => {
                let error = make_type_error(
                    position.span,
                    message!("field-of-non-position", found = self.describe_typed(&position)),
                );
                let help = message!(
                    "field-of-non-position-help",
                    game = self.get_scope().get_display_name(),
                    field = name.text
                );
                return self.fail_expr(if self.get_scope().is_game() {
                    error.with_help(help)
                } else {
                    error
                });
            }
        };
        let Some(state_fields) = self.require_state_fields(game, span) else {
            return self.make_error_placeholder(span);
        };
        let Some(index) = self.resolve_field_index(game, &state_fields, name) else {
            return self.make_error_placeholder(span);
        };
        match state_fields.fields.get_index(index) {
            Some((name, field)) => self.make_typed(
                ExprKind::FieldOf(position.expr.into(), name.clone()),
                field.get_indexed_type(0),
                span,
            ),
            None => self.make_typed(ExprKind::TurnOf(position.expr.into()), Ty::Player, span),
        }
    }
}

/// Returns the position if all its values are constant and valid. An invalid one is an error only when it is
/// evaluated.
fn fold_constant_position(
    schema: &Arc<Schema>,
    fields: &[Option<Expr>],
    turn: Option<&Expr>,
) -> Option<Value> {
    let values = fields
        .iter()
        .map(|field| field.as_ref().map_or(Some(None), |expr| get_constant_value(expr).map(Some)));
    let values: Vec<Option<&Value>> = values.collect::<Option<_>>()?;
    let turn = turn.map_or(Some(None), |player| {
        schema.state_schema.find_turn(get_constant_value(player)?).ok().map(Some)
    })?;
    schema.build_position(values, turn).ok().map(Value::Position)
}

fn list_quoted_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Message {
    const MAX_LISTED_NAMES: usize = 12;
    let mut names = names.into_iter().map(|name| quote_code(name.as_ref()));
    let listed = names.by_ref().take(MAX_LISTED_NAMES).collect_vec();
    Message::join_with_and(listed.into_iter().chain(names.next().map(|_| message!("more-names"))))
}
