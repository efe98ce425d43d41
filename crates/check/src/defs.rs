//! `def` statements. Each is checked once with unknown parameter types, and then instantiated for each list
//! of argument types that it is called with.

use gamespec_diagnostic::{Message, Span, message};
use gamespec_model::ExprKind;
use gamespec_syntax::Argument;
use itertools::Itertools;

use crate::checker::Checker;
use crate::errors::make_cycle_error;
use crate::expr::Typed;
use crate::frame::{Context, Frame};
use crate::items::{DefItem, Instance};
use crate::symbol_index::DeclarationKind;
use crate::ty::Ty;

impl<'a> Checker<'a> {
    /// Returns the instance of `def` with unknown parameter types, or `None` if `def` is recursive.
    pub(crate) fn instantiate_untyped(&mut self, def: usize) -> Option<usize> {
        self.get_instance(def, vec![Ty::Unknown; self.defs[def].params.len()])
    }

    fn get_instance(&mut self, def: usize, types: Vec<Ty>) -> Option<usize> {
        let key = types.clone();
        self.compute_once(
            |this| this.defs[def].instances.entry(key.clone()).or_default(),
            |this| this.instantiate_def(def, types),
        )
    }

    fn instantiate_def(&mut self, def: usize, types: Vec<Ty>) -> usize {
        let DefItem { source, params, body, declaration, .. } = self.defs[def];
        let mut frame = Frame::new(source, Context::Def);
        frame.caller_context = self.frame.caller_context;
        frame.call = Some((def, types.clone(), self.frame.source.statement));
        let (value, frame) = self.run_in_frame(frame, |this| {
            this.check_distinct_names(params);
            for (param, ty) in params.iter().zip(types) {
                this.bind_name(param, ty, DeclarationKind::Parameter, source.statement);
            }
            this.import_referenced_games(body);
            this.lower_expr(body)
        });
        let declared_type = &mut self.index.declarations[declaration].ty;
        *declared_type = value.ty.describe_if_known().or(declared_type.take());
        self.instances.push(Instance {
            body: value.expr,
            ty: value.ty,
            requirements: frame.requirements,
            has_error: frame.has_error,
        });
        self.instances.len() - 1
    }

    pub(crate) fn lower_def_call(&mut self, def: usize, arguments: &'a [Argument], span: Span) -> Typed {
        let DefItem { name, params, .. } = self.defs[def];
        let Some(untyped_instance) = self.instantiate_untyped(def) else {
            let error = make_cycle_error(span, message!("recursive-function", name));
            self.report_error(error.with_help(message!("recursive-function-help")));
            return self.check_arguments_only(arguments, span);
        };
        let parameters = params.iter().map(|param| (param.text.as_str(), param.span)).collect_vec();
        let Some(values) = self.match_arguments(name, &parameters, arguments, span) else {
            return self.make_error_placeholder(span);
        };
        let types = values.iter().map(|value| value.ty.clone()).collect();
        let found = if self.instances[untyped_instance].has_error {
            Some(untyped_instance)
        } else {
            self.get_instance(def, types)
        };
        let Some(instance) = found.filter(|&found| self.inherit_requirements(found, name, span)) else {
            return self.make_error_placeholder(span);
        };
        let kind = ExprKind::Call(instance, values.into_iter().map(|value| value.expr).collect());
        self.make_typed(kind, self.instances[instance].ty.clone(), span)
    }

    /// Adds the requirements of `instance` to the current frame. Returns `false` if the instance has an error
    /// or the current context cannot meet them.
    fn inherit_requirements(&mut self, instance: usize, name: &str, span: Span) -> bool {
        let Instance { requirements, has_error, .. } = &self.instances[instance];
        let (requirements, has_error) = (requirements.clone(), *has_error);
        self.frame.requirements.reads_turn |= requirements.reads_turn;
        self.frame.requirements.mentions_player |= requirements.mentions_player;
        requirements.fields.iter().for_each(|&field| self.record_field_read(field, span, false));
        requirements
            .solver_function
            .is_none_or(|function| self.require_solver_access(function, Some(name), span))
            && requirements.state_read.is_none_or(|read| self.require_state_access(&read, Some(name), span))
            && requirements.query_only_type.is_none_or(|ty| self.require_query_type(&ty, span))
            && !has_error
            && self.consume_budget(requirements.fields.len(), span)
            && self.check_depth(requirements.depth, span)
    }

    /// Returns a help line that names the call for which the current `def` is being instantiated.
    pub(crate) fn describe_call_site(&self) -> Option<Message> {
        let (def, types, caller) = self.frame.call.as_ref()?;
        let DefItem { name, params, .. } = self.defs[*def];
        let arguments = params.iter().zip(types).filter(|(_, ty)| !ty.is_unconstrained()).take(4);
        let arguments = arguments
            .map(|(param, ty)| message!("call-site-argument", found = ty.describe(), parameter = param.text))
            .collect_vec();
        let line = self.get_line_number(*caller);
        (!arguments.is_empty())
            .then(|| message!("call-site-help", line, name, arguments = Message::join_with_and(arguments)))
    }
}
