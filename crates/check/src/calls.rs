//! Calls: resolution of the callee, matching of arguments, and calls of moves and solver functions.

use gamespec_diagnostic::spelling::{add_suggestion, find_nearest_name};
use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::{ExprKind, Name, Type, Value};
use gamespec_plugin::Function;
use gamespec_syntax::{self as syntax, Argument};
use itertools::Itertools;

use crate::builtin_docs::FUNCTIONS;
use crate::checker::Checker;
use crate::errors::{make_duplicate_argument_error, make_type_error};
use crate::expr::{Typed, get_constant_value};
use crate::scope::{Binding, BindingKind};
use crate::suggest::NameUsage;
use crate::symbol_index::Referent;
use crate::ty::Ty;

impl<'a> Checker<'a> {
    /// Lowers a call of `name`. A declaration that is not callable, such as a field `sum`, does not shadow a
    /// function.
    pub(crate) fn lower_call(
        &mut self,
        name: &'a syntax::Name,
        arguments: &'a [Argument],
        span: Span,
    ) -> Typed {
        let text = name.text.as_str();
        let block = self.frame.source.block;
        let own_binding = self.get_scope().names.get(text).copied();
        if let Some(binding) = own_binding.filter(|binding| binding.kind.is_callable()) {
            return self.lower_declared_call(block, binding, name, arguments, span);
        }
        if let Some(game) = self.find_game(text) {
            return self.lower_game_call(game, name, arguments, span);
        }
        if let Some(doc) = FUNCTIONS.iter().find(|doc| doc.name == text) {
            self.record_reference(name.span, Referent::Builtin(doc.name));
            return self.lower_builtin_call(doc, arguments, span);
        }
        if let Some(function) = self.find_solver_function(text) {
            self.record_reference(name.span, Referent::SolverFunction(function.name));
            return self.lower_solver_call(function, arguments, span);
        }
        if self.find_local(text, span).is_some() {
            let value = self.lower_name(text, name.span);
            self.report_error(make_not_callable_error(name, value.ty.describe(), value.ty.is_sequence()));
        } else if let Some((block, binding)) =
            own_binding.map(|binding| (block, binding)).or_else(|| self.find_imported_name(text))
        {
            return self.lower_declared_call(block, binding, name, arguments, span);
        } else {
            self.report_unknown_name(text, name.span, NameUsage::Call(arguments, span));
        }
        self.check_arguments_only(arguments, span)
    }

    fn lower_declared_call(
        &mut self,
        block: usize,
        binding: Binding<'a>,
        name: &'a syntax::Name,
        arguments: &'a [Argument],
        span: Span,
    ) -> Typed {
        self.record_reference(name.span, Referent::Declaration(binding.declaration));
        match binding.kind {
            BindingKind::Def(index) => return self.lower_def_call(index, arguments, span),
            BindingKind::Move(rule) => return self.lower_move_call(block, name, rule, arguments, span),
            BindingKind::Broken => {}
            binding_kind => {
                let kind = self.index.declarations[binding.declaration].kind.get_noun();
                self.report_error(make_not_callable_error(
                    name,
                    kind,
                    matches!(binding_kind, BindingKind::Field | BindingKind::Const(_)),
                ));
            }
        }
        self.check_arguments_only(arguments, span)
    }

    /// Checks `arguments` so that their names are indexed, and returns an error placeholder for the call.
    pub(crate) fn check_arguments_only(&mut self, arguments: &'a [Argument], span: Span) -> Typed {
        for argument in arguments {
            self.lower_expr(&argument.value);
        }
        self.make_error_placeholder(span)
    }

    /// Lowers `arguments` and returns them in the order of `parameters`, each of which is a name with its
    /// span. Returns `None` after reporting a wrong count, an unknown name or a duplicate.
    pub(crate) fn match_arguments(
        &mut self,
        callee: &str,
        parameters: &[(&str, Span)],
        arguments: &'a [Argument],
        span: Span,
    ) -> Option<Vec<Typed>> {
        let values = arguments.iter().map(|argument| self.lower_expr(&argument.value)).collect_vec();
        let names = || parameters.iter().map(|(name, _)| *name);
        if arguments.len() != parameters.len() {
            let signature = format!("{callee}({})", names().format(", ")).into();
            self.report_error(make_argument_count_error(
                signature,
                message!("arity-values", count = parameters.len()),
                arguments.len(),
                span,
            ));
            return None;
        }
        let mut slots: Vec<Option<Typed>> = parameters.iter().map(|_| None).collect();
        for (mut index, (argument, value)) in arguments.iter().zip(values).enumerate() {
            if let Some(name) = &argument.name {
                self.consume_budget(parameters.len() / 32, span).then_some(())?;
                let Some(found) = names().position(|parameter| parameter == name.text) else {
                    let message = message!("unknown-parameter", callee, name = name.text);
                    let error = Diagnostic::new(Code::UnknownName, name.span, message);
                    self.report_error(add_suggestion(
                        error,
                        &name.text,
                        find_nearest_name(&name.text, names()),
                    ));
                    return None;
                };
                index = found;
                if let Some(&declaration) = self.variables.get(&parameters[index].1) {
                    self.record_reference(name.span, Referent::Declaration(declaration));
                }
            }
            if slots[index].replace(value).is_some() {
                self.report_error(make_duplicate_argument_error(
                    parameters[index].0,
                    argument.name.as_ref().map_or(span, |name| name.span),
                ));
                return None;
            }
        }
        slots.into_iter().collect()
    }

    fn lower_move_call(
        &mut self,
        block: usize,
        name: &syntax::Name,
        rule: &'a syntax::Move,
        arguments: &'a [Argument],
        span: Span,
    ) -> Typed {
        let text = Name::from(name.text.as_str());
        if rule.params.is_empty() && arguments.is_empty() {
            return self.make_constant(Value::Symbol(text), Ty::Symbol, span);
        }
        let checked_rules =
            self.require_query_type(&Ty::Move, span).then(|| self.require_rules(block, span)).flatten();
        let Some(expected) =
            checked_rules.as_ref().and_then(|checked_rules| checked_rules.parameters.get(&text))
        else {
            return self.check_arguments_only(arguments, span);
        };
        let parameters =
            expected.iter().zip(&rule.params).map(|((name, _), param)| (&**name, param.pattern.get_span()));
        let Some(values) = self.match_arguments(&text, &parameters.collect_vec(), arguments, span) else {
            return self.make_error_placeholder(span);
        };
        for (value, (parameter, ty)) in values.iter().zip(expected) {
            self.expect_type(value, ty, || message!("role-move-argument", parameter, name = text));
        }
        self.make_typed(
            ExprKind::Move(text, values.into_iter().map(|value| value.expr).collect()),
            Ty::Move,
            span,
        )
    }

    /// Returns the function `name` of the first solver that has it for the current kind of block.
    pub(crate) fn find_solver_function(&self, name: &str) -> Option<&'a Function> {
        self.list_solvers(self.frame.source.block)
            .flat_map(|solver| &solver.functions)
            .find(|function| function.name == name)
    }

    fn lower_solver_call(&mut self, function: &'a Function, arguments: &'a [Argument], span: Span) -> Typed {
        if !self.require_solver_access(function.name, None, span) {
            return self.check_arguments_only(arguments, span);
        }
        let takes_position = matches!(function.parameters.last(), Some((_, Type::Position)));
        let fixed = &function.parameters[..function.parameters.len() - usize::from(takes_position)];
        let get_signature = || {
            let parameters = function.parameters.iter().map(|(name, _)| name).format(", ");
            Message::from(format!("{}({parameters})", function.name))
        };
        let expected = function.parameters.len();
        if arguments.len() < expected || (arguments.len() > expected && !takes_position) {
            let arity = match takes_position {
                true => message!("arity-position", count = fixed.len()),
                false => message!("arity-values", count = fixed.len()),
            };
            let error = make_argument_count_error(get_signature(), arity, arguments.len(), span);
            self.report_error(error.with_help(message!("example-help", example = function.example)));
            return self.check_arguments_only(arguments, span);
        }
        let (leading, trailing) = arguments.split_at(fixed.len());
        if !self.check_positional(get_signature, leading) {
            return self.check_arguments_only(arguments, span);
        }
        let values = leading.iter().map(|argument| self.lower_expr(&argument.value)).collect_vec();
        let position = takes_position.then(|| self.lower_position_arguments(trailing));
        let block = self.frame.source.block;
        let game = position.as_ref().map_or(Ty::Position(Some(block)), |position| position.ty.clone());
        let (result, move_type) = match game {
            Ty::Position(Some(game)) if self.scopes[game].has_split_moves && takes_position => {
                (Ty::Position(None), Ty::Move)
            }
            Ty::Position(Some(index)) => {
                (game.clone(), self.scopes[index].node_ty.clone().unwrap_or(Ty::Move))
            }
            Ty::Position(None) => (game.clone(), Ty::Move),
            _ => (Ty::Unknown, Ty::Unknown),
        };
        for (value, (parameter, ty)) in values.iter().zip(fixed) {
            let expected = Ty::from_solver_type(ty, &Ty::Position(None), &move_type);
            if self.expect_type(value, &expected, || {
                message!("role-solver-argument", parameter, signature = get_signature())
            }) {
                self.check_argument_for_game(value, ty, &game);
            }
        }
        let ty = match &function.result {
            Type::Player => Ty::Winner,
            ty => Ty::from_solver_type(ty, &result, &move_type),
        };
        let arguments = values.into_iter().chain(position).map(|value| value.expr).collect();
        self.make_typed(ExprKind::Solver(function.name, arguments), ty, span)
    }

    /// Reports a strategy or a player in `value` that does not belong to the game of `position`.
    fn check_argument_for_game(&mut self, value: &Typed, expected: &Type, position: &Ty) {
        let &Ty::Position(Some(game)) = position else { return };
        if *expected == Type::Strategy && game != self.frame.source.block && !value.ty.is_unconstrained() {
            let (own_binding, other) =
                (self.get_scope().get_display_name(), self.scopes[game].get_display_name());
            let message = message!(
                "strategy-of-other-game",
                strategy = self.quote_text(value.span),
                own = own_binding,
                other
            );
            self.report_error(make_type_error(value.span, message));
        } else if *expected == Type::Player {
            self.check_player(value, game);
        }
    }

    /// Reports an error if `value` is a constant symbol that is not a player of `game`.
    pub(crate) fn check_player(&mut self, value: &Typed, game: usize) {
        let scope = &self.scopes[game];
        if let Some(Value::Symbol(name)) = get_constant_value(&value.expr)
            && !scope.players.contains(name)
            && !scope.has_unknown_fields
        {
            let help = message!(
                "not-a-player-help",
                players = Message::join_with_and(scope.players.iter().map(|player| &**player))
            );
            self.report_error(
                make_type_error(value.span, message!("not-a-player", name, game = scope.get_display_name()))
                    .with_help(help),
            );
        }
    }

    pub(crate) fn check_positional(
        &mut self,
        get_signature: impl FnOnce() -> Message,
        arguments: &[Argument],
    ) -> bool {
        let Some(name) = arguments.iter().find_map(|argument| argument.name.as_ref()) else { return true };
        let message = message!("named-argument", signature = get_signature(), name = name.text);
        self.report_error(make_type_error(name.span, message));
        false
    }
}

pub(crate) fn make_argument_count_error(
    signature: Message,
    expected: Message,
    count: usize,
    span: Span,
) -> Diagnostic {
    make_type_error(span, message!("argument-count", signature, expected, count))
}

fn make_not_callable_error(name: &syntax::Name, kind: Message, may_be_sequence: bool) -> Diagnostic {
    let text = &name.text;
    let error = make_type_error(name.span, message!("not-callable", name = text, kind));
    match may_be_sequence {
        true => error.with_help(message!("not-callable-help", name = text)),
        false => error,
    }
}
