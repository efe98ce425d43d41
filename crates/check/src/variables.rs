//! Local variables: parameters, and the names that `for` and `let` bind.

use gamespec_diagnostic::{Code, Diagnostic, Span, message};
use gamespec_model::{Name, Pattern};
use gamespec_syntax as syntax;
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::errors::make_type_error;
use crate::frame::{Context, Local, Origin};
use crate::scope::BindingKind;
use crate::symbol_index::{Declaration, DeclarationKind};
use crate::ty::Ty;

impl Checker<'_> {
    pub(crate) fn find_local(&mut self, name: &str, span: Span) -> Option<usize> {
        self.consume_budget(self.frame.locals.len() / 32, span);
        self.frame.locals.iter().rposition(|local| *local.name == *name)
    }

    /// Allocates a local slot for each name of `pattern`. The names are visible in `scope`.
    pub(crate) fn bind_pattern(
        &mut self,
        pattern: &syntax::Pattern,
        ty: &Ty,
        kind: DeclarationKind,
        scope: Span,
    ) -> Pattern {
        match pattern {
            syntax::Pattern::Name(name) => {
                let slot = self.bind_name(name, ty.clone(), kind, scope);
                Pattern::Bind { slot, name: Some(self.frame.locals[slot].name.clone()) }
            }
            syntax::Pattern::Tuple(parts, span) => {
                let types = self.unpack_type(ty, parts.len(), *span);
                Pattern::Tuple(
                    parts
                        .iter()
                        .zip(&types)
                        .map(|(part, ty)| self.bind_pattern(part, ty, kind, scope))
                        .collect(),
                )
            }
        }
    }

    /// Returns the types of `count` variables that destructure a value of type `ty`.
    pub(crate) fn unpack_type(&mut self, ty: &Ty, count: usize, span: Span) -> Vec<Ty> {
        let item = match ty {
            Ty::Tuple(items) if items.len() == count => return items.to_vec(),
            Ty::Tuple(_) => None,
            _ => ty.get_item_type(),
        };
        if item.is_none() {
            let mut error = make_type_error(
                span,
                message!("unpack-count", pattern = self.quote_text(span), count, found = ty.describe()),
            );
            if matches!(ty, Ty::Position(_)) {
                error = error.with_help(message!("unpack-position-help"));
            }
            self.report_error(error);
        }
        vec![item.unwrap_or(Ty::Unknown); count]
    }

    pub(crate) fn bind_name(
        &mut self,
        name: &syntax::Name,
        ty: Ty,
        kind: DeclarationKind,
        scope: Span,
    ) -> usize {
        let source = self.frame.source;
        let mut ty = ty;
        if self.frame.context == Context::Rule
            && matches!(self.get_scope().find_binding_kind(&name.text), Some(BindingKind::Field))
        {
            let message = message!("variable-hides-field", name = name.text);
            self.report_error(
                Diagnostic::new(Code::DuplicateName, name.span, message)
                    .with_help(message!("variable-hides-field-help")),
            );
            ty = Ty::Unknown;
        }
        let text = Name::from(name.text.as_str());
        let declaration = (source.origin == Origin::File).then(|| {
            let declarations = &mut self.index.declarations;
            let index = *self.variables.entry(name.span).or_insert_with(|| {
                let declared =
                    Declaration::new(kind, text.clone(), source.block, source.locate_span(name.span));
                declarations.push(Declaration { scope: Some(scope), ..declared });
                declarations.len() - 1
            });
            declarations[index].ty = ty.describe_if_known().or(declarations[index].ty.take());
            index
        });
        self.frame.locals.push(Local { name: text, ty, declaration });
        self.frame.locals.len() - 1
    }

    /// Reports the first duplicate among `names`, other than `_`.
    pub(crate) fn check_distinct_names<'n>(&mut self, names: impl IntoIterator<Item = &'n syntax::Name>) {
        let mut seen = FxHashSet::default();
        if let Some(duplicate) = names.into_iter().find(|name| name.text != "_" && !seen.insert(&name.text)) {
            let message = message!("duplicate-variable", name = duplicate.text);
            self.report_error(Diagnostic::new(Code::DuplicateName, duplicate.span, message));
        }
    }
}
