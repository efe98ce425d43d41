//! Lists, tuples and comprehensions.

use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::{Clause, Comprehension, Expr, ExprKind, Value};
use gamespec_syntax as syntax;
use itertools::Itertools;

use crate::checker::Checker;
use crate::errors::{make_type_error, quote_code};
use crate::expr::{Typed, get_constant_int, get_constant_value};
use crate::symbol_index::DeclarationKind;
use crate::ty::Ty;

impl<'a> Checker<'a> {
    pub(crate) fn make_tuple(&mut self, items: Vec<Typed>, span: Span) -> Typed {
        let ty = Ty::Tuple(items.iter().map(|item| item.ty.clone()).collect());
        let items = items.into_iter().map(|item| item.expr).collect_vec();
        let kind = get_constant_values(&items)
            .map_or(ExprKind::Tuple(items), |values| ExprKind::Const(Value::tuple(values)));
        self.make_typed(kind, ty, span)
    }

    /// Lowers `[a, b]`, or `{a, b}` if `is_set` is true.
    pub(crate) fn lower_list(&mut self, tree: &'a [syntax::Expr], is_set: bool, span: Span) -> Typed {
        let mut ty = Ty::Never;
        let mut items = Vec::with_capacity(tree.len());
        for item in tree {
            let item = self.lower_expr(item);
            let joined = if is_set { ty.join_mixed(&item.ty) } else { ty.join(&item.ty) };
            ty = joined.unwrap_or_else(|| {
                let (found, others) = (self.describe_typed(&item), ty.describe());
                let (message, help) = match is_set {
                    true => (message!("mixed-set", found, others), message!("mixed-set-help")),
                    false => (message!("mixed-list", found, others), message!("mixed-list-help")),
                };
                self.report_error(make_type_error(item.span, message).with_help(help));
                Ty::Unknown
            });
            items.push(item.expr);
        }
        let kind = match get_constant_values(&items) {
            Some(values) if !is_set => ExprKind::Const(Value::list(values)),
            // For these types, `Eq` on values agrees with the language's `==`.
            Some(values) if matches!(ty, Ty::Int | Ty::Symbol | Ty::Player | Ty::Mixed) => {
                ExprKind::Const(Value::list(values.into_iter().unique()))
            }
            _ if is_set => ExprKind::Distinct(items),
            _ => ExprKind::List(items),
        };
        self.make_typed(kind, Ty::list(ty), span)
    }

    pub(crate) fn lower_comprehension(
        &mut self,
        clauses: &'a [syntax::Clause],
        span: Span,
        make_kind: fn(Box<Comprehension>) -> ExprKind,
        item: impl FnOnce(&mut Self) -> Typed,
    ) -> Typed {
        let (clauses, item) = self.run_in_clauses(clauses, span, item);
        self.make_typed(make_kind(Comprehension { item: item.expr, clauses }.into()), Ty::list(item.ty), span)
    }

    /// Lowers the clauses in `trees`, and calls `action` with their variables in scope. Each clause adds one
    /// level of evaluation depth.
    pub(crate) fn run_in_clauses<T>(
        &mut self,
        tree: &'a [syntax::Clause],
        scope: Span,
        action: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Clause>, T) {
        let (locals, depth) = (self.frame.locals.len(), self.frame.depth);
        let mut clauses = Vec::new();
        for clause in tree {
            clauses.push(match clause {
                syntax::Clause::If(condition) => Clause::If(self.lower_condition(condition)),
                syntax::Clause::For(pattern, list) => {
                    let list = self.lower_expr(list);
                    let ty = self.expect_iterable(&list, || quote_code("for"));
                    self.check_distinct_names(pattern.list_names());
                    Clause::For(self.bind_pattern(pattern, &ty, DeclarationKind::Variable, scope), list.expr)
                }
            });
            self.frame.depth += 1;
        }
        let result = action(self);
        self.frame.locals.truncate(locals);
        self.frame.depth = depth;
        (clauses, result)
    }

    /// Returns the item type of `list`. If it has none, reports an error that names the `consumer` of the
    /// list.
    pub(crate) fn expect_iterable(&mut self, list: &Typed, consumer: impl FnOnce() -> Message) -> Ty {
        list.ty.get_item_type().unwrap_or_else(|| {
            let (consumer, found) = (consumer(), self.describe_typed(list));
            let message = match list.ty.is_sequence() {
                true => message!("expected-uniform-items", consumer, found),
                false => message!("expected-list", consumer, found),
            };
            let error = make_type_error(list.span, message);
            self.report_error(match list.ty {
                Ty::Int if self.get_text(list.span).len() < 30 => {
                    error.with_help(message!("number-as-list-help", end = self.get_text(list.span)))
                }
                Ty::Position(_) => error.with_help(message!("position-as-list-help")),
                _ => error,
            });
            Ty::Unknown
        })
    }

    /// Lowers `list[index]`.
    pub(crate) fn lower_index(&mut self, list: Typed, index: &'a syntax::Expr, span: Span) -> Typed {
        let offset = self.lower_expr_as(index, &Ty::Int, || message!("role-index"));
        let ty = match (&list.ty, get_constant_int(&offset)) {
            (Ty::Unknown, _) => return self.make_placeholder(span),
            (Ty::Tuple(items), Some(offset)) => {
                match usize::try_from(offset).ok().and_then(|offset| items.get(offset)) {
                    Some(ty) => ty.clone(),
                    None if self.frame.has_error => return self.make_error_placeholder(span),
                    None => {
                        let message =
                            message!("tuple-index", found = self.describe_typed(&list), index = offset);
                        let error = Diagnostic::new(Code::OutOfRange, index.span, message);
                        return self.fail_expr(error.with_help(message!("tuple-index-help")));
                    }
                }
            }
            (Ty::Tuple(_), None) => self.expect_iterable(&list, || message!("consumer-variable-index")),
            (Ty::Never, _) => return list,
            (Ty::List(_) | Ty::Point, _) => self.expect_iterable(&list, || message!("consumer-index")),
            _ => {
                let error = match list.span == span {
                    true => make_type_error(index.span, message!("extra-index", found = list.ty.describe())),
                    false => make_type_error(
                        list.span,
                        message!("not-indexable", found = self.describe_typed(&list)),
                    ),
                };
                return self.fail_expr(match list.ty {
                    Ty::Position(_) => error.with_help(message!("indexed-position-help")),
                    _ => error,
                });
            }
        };
        self.make_typed(ExprKind::Index(list.expr.into(), offset.into()), ty, span)
    }

    pub(crate) fn lower_slice(
        &mut self,
        list: &'a syntax::Expr,
        from: Option<&'a syntax::Expr>,
        to: Option<&'a syntax::Expr>,
        span: Span,
    ) -> Typed {
        let list = self.lower_expr(list);
        let [from, to] = [from, to].map(|end| {
            end.map(|end| Box::new(self.lower_expr_as(end, &Ty::Int, || message!("role-slice-end"))))
        });
        let length = list.ty.get_component_types().len() as i64;
        let resolve_end = |end: &Option<Box<Expr>>, default| {
            let offset = end.as_deref().map_or(Some(default), get_constant_int)?;
            Some(if offset < 0 { (offset + length).max(0) } else { offset.min(length) } as usize)
        };
        let ty = match (&list.ty, resolve_end(&from, 0), resolve_end(&to, length)) {
            (Ty::Unknown, ..) => Ty::Unknown,
            (Ty::Tuple(items), Some(from), Some(to)) => Ty::Tuple(items[from..to.max(from)].into()),
            _ => Ty::list(self.expect_iterable(&list, || message!("consumer-slice"))),
        };
        self.make_typed(ExprKind::Slice { list: list.expr.into(), from, to }, ty, span)
    }
}

fn get_constant_values(items: &[Expr]) -> Option<Vec<Value>> {
    items.iter().map(|item| get_constant_value(item).cloned()).collect()
}
