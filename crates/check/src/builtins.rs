//! Calls of the built-in functions.

use gamespec_diagnostic::{Message, Span, message};
use gamespec_model::{Builtin, ExprKind};
use gamespec_syntax::Argument;
use itertools::Itertools;

use crate::builtin_docs::BuiltinDoc;
use crate::calls::make_argument_count_error;
use crate::checker::Checker;
use crate::errors::{make_type_error, quote_code};
use crate::expr::Typed;
use crate::ty::Ty;

/// The arguments that a built-in function takes.
#[derive(Clone, Copy)]
enum Arity {
    Variadic,
    Pair,
    Number,
    List,
}

impl Arity {
    fn from_function_name(name: &str) -> Self {
        match name {
            "min" | "max" | "xor" | "gcd" => Self::Variadic,
            "near" => Self::Pair,
            "abs" | "isqrt" | "floor" | "ceil" => Self::Number,
            _ => Self::List,
        }
    }

    fn accepts(self, argument_count: usize) -> bool {
        match self {
            Self::Variadic => argument_count >= 1,
            Self::Pair => argument_count == 2,
            Self::Number | Self::List => argument_count == 1,
        }
    }

    fn describe(self) -> Message {
        match self {
            Self::Variadic => message!("arity-variadic"),
            Self::Pair => message!("arity-values", count = 2),
            Self::Number => message!("arity-number"),
            Self::List => message!("arity-list"),
        }
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn lower_builtin_call(
        &mut self,
        doc: &BuiltinDoc,
        arguments: &'a [Argument],
        span: Span,
    ) -> Typed {
        let name = doc.name;
        let arity = Arity::from_function_name(name);
        if !self.check_positional(|| doc.get_signature(), arguments) {
            return self.check_arguments_only(arguments, span);
        }
        if !arity.accepts(arguments.len()) {
            let mut error = make_argument_count_error(name.into(), arity.describe(), arguments.len(), span);
            if let ([first, .., last], Arity::List) = (arguments, arity) {
                let covering_span = first.value.span.cover(last.value.span);
                let argument_text =
                    self.get_text(span).split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'));
                let replacement =
                    format!("{name}([{}])", argument_text.unwrap_or(self.get_text(covering_span)));
                error = error.with_help(message!("expected-one-list-help")).with_fix(
                    message!("fix-make-list"),
                    span,
                    replacement,
                );
            }
            self.report_error(error);
            return self.check_arguments_only(arguments, span);
        }
        if matches!(name, "floor" | "ceil") {
            return self.lower_rounding(name == "floor", &arguments[0].value, span);
        }
        let values = arguments.iter().map(|argument| self.lower_expr(&argument.value)).collect_vec();
        let (builtin, ty) = self.resolve_builtin(name, &values, span);
        self.make_typed(
            ExprKind::Builtin(builtin, values.into_iter().map(|value| value.expr).collect()),
            ty,
            span,
        )
    }

    fn resolve_builtin(&mut self, name: &str, values: &[Typed], call: Span) -> (Builtin, Ty) {
        let first = &values[0];
        let role = || message!("role-builtin-argument", function = name);
        match name {
            "abs" => {
                let is_valid = self.expect_type(first, &self.get_number_type(), role);
                (Builtin::Abs, if is_valid { first.ty.clone() } else { Ty::Unknown })
            }
            "isqrt" => {
                self.expect_type(first, &Ty::Int, role);
                (Builtin::Isqrt, Ty::Int)
            }
            "min" => (Builtin::Min, self.infer_ordered_type(values, name)),
            "max" => (Builtin::Max, self.infer_ordered_type(values, name)),
            "sorted" => (Builtin::Sorted, Ty::list(self.infer_ordered_type(values, name))),
            "sum" => match self.infer_sum_type(first, call) {
                ty @ Ty::Position(_) => (Builtin::SumPositions, ty),
                ty => (Builtin::Sum, ty),
            },
            "any" | "all" => {
                self.check_operand_types(values, &Ty::Bool, name);
                (if name == "any" { Builtin::Any } else { Builtin::All }, Ty::Bool)
            }
            "xor" | "gcd" => {
                self.check_operand_types(values, &Ty::Int, name);
                (if name == "xor" { Builtin::Xor } else { Builtin::Gcd }, Ty::Int)
            }
            "count" if first.ty.get_item_type() == Some(Ty::Bool) => (Builtin::CountTrue, Ty::Int),
            "count" | "len" => {
                if name == "count" || !first.ty.is_sequence() {
                    self.expect_iterable(first, || quote_code(name));
                }
                (Builtin::Len, Ty::Int)
            }
            "near" => {
                for value in values.iter().filter(|value| !is_numeric(&value.ty)) {
                    let message = message!("near-operand", found = self.describe_typed(value));
                    self.report_error(make_type_error(value.span, message));
                }
                (Builtin::Near, Ty::Bool)
            }
            _ => unreachable!("`{name}` is in `FUNCTIONS` but has no lowering"),
        }
    }

    /// Returns the common type of `values`, or the item type if there is only one value.
    fn infer_operand_type(&mut self, values: &[Typed], function: &str) -> Ty {
        if let [list] = values {
            return self.expect_iterable(list, || quote_code(function));
        }
        values.iter().fold(Ty::Never, |ty, value| {
            ty.join(&value.ty).unwrap_or_else(|| {
                let message = message!(
                    "mixed-operands",
                    function,
                    found = self.describe_typed(value),
                    others = ty.describe()
                );
                self.report_error(make_type_error(value.span, message));
                Ty::Unknown
            })
        })
    }

    fn check_operand_types(&mut self, values: &[Typed], expected: &Ty, function: &str) {
        let found = self.infer_operand_type(values, function);
        if !expected.accepts(&found) {
            let message =
                message!("operand-type", function, expected = expected.describe(), found = found.describe());
            let error = make_type_error(get_covering_span(values), message);
            self.report_error(match expected {
                Ty::Bool => error.with_help(message!("expected-conditions-help")),
                _ => error,
            });
        }
    }

    fn infer_ordered_type(&mut self, values: &[Typed], function: &str) -> Ty {
        let ty = self.infer_operand_type(values, function);
        if ty.is_ordered_with(&ty) {
            return ty;
        }
        let error = make_type_error(
            get_covering_span(values),
            message!("unordered-operands", function, found = ty.describe()),
        );
        self.report_error(match ty {
            Ty::Position(_) => error.with_help(message!("unordered-positions-help")),
            _ => error,
        });
        Ty::Unknown
    }

    fn infer_sum_type(&mut self, list: &Typed, call: Span) -> Ty {
        match self.expect_iterable(list, || quote_code("sum")) {
            Ty::Never => Ty::Int,
            Ty::Position(_) => Ty::Position(None),
            ty if ty.is_number() || ty.is_unconstrained() => ty,
            ty => {
                let error = make_type_error(list.span, message!("sum-operand", found = ty.describe()));
                let keyword = Span::at(call.start(), 3.into());
                self.report_error(match ty {
                    Ty::Bool => error.with_help(message!("sum-of-conditions-help")).with_fix(
                        message!("fix-write", text = "count"),
                        keyword,
                        "count",
                    ),
                    Ty::List(_) => error.with_help(message!("sum-of-lists-help")),
                    _ => error,
                });
                Ty::Unknown
            }
        }
    }
}

fn get_covering_span(values: &[Typed]) -> Span {
    values.iter().fold(values[0].span, |covering_span, value| covering_span.cover(value.span))
}

fn is_numeric(ty: &Ty) -> bool {
    ty.is_unconstrained()
        || ty.is_number()
        || (ty.is_sequence() && ty.get_component_types().iter().all(is_numeric))
}
