//! Ranges, and the `empty-range` warning for a range with constant ends in descending order.

use gamespec_diagnostic::{Code, Diagnostic, Edit, Fix, Span, message};
use gamespec_model::{Evaluator, Expr, ExprKind, ExprOwner, PollOnlyHost, Value};
use gamespec_syntax as syntax;

use crate::builtin_docs::FUNCTIONS;
use crate::checker::Checker;
use crate::expr::{Typed, get_constant_int};
use crate::frame::{Context, Origin};
use crate::scope::BindingKind;
use crate::ty::Ty;

/// An end that takes more evaluation steps than this is not checked.
const MAX_END_STEPS: u64 = 1_000;

/// The form of an end whose value is known at check time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EndKind {
    /// Mentions no constant: `28`, `2**5`.
    Literal,
    /// The name of a constant: `N`.
    Constant,
    /// Any other expression over constants: `N - 1`, `len(XS)`.
    Computed,
}

#[derive(Clone, Copy)]
struct ConstantEnd {
    value: i64,
    kind: EndKind,
    span: Span,
}

impl<'a> Checker<'a> {
    pub(crate) fn lower_range(&mut self, low: &'a syntax::Expr, high: &'a syntax::Expr, span: Span) -> Typed {
        let [low_expr, high_expr] =
            [low, high].map(|end| self.lower_expr_as(end, &Ty::Int, || message!("role-range-end")));
        let folded = get_constant_int(&low_expr).zip(get_constant_int(&high_expr));
        if folded.is_none_or(|(low, high)| low > high)
            && !self.frame.has_error
            && let Some(high) = self.evaluate_range_end(high, &high_expr)
            && let Some(low) = self.evaluate_range_end(low, &low_expr)
            && low.value > high.value
            && !is_empty_by_size(low, high, self.frame.context)
        {
            self.report_empty_range(low, high, span);
        }
        let kind = match folded {
            Some((low, high)) => ExprKind::Const(Value::Range(low, high)),
            None => ExprKind::Range(low_expr.into(), high_expr.into()),
        };
        self.make_typed(kind, Ty::list(Ty::Int), span)
    }

    /// Returns the value of the end `tree`, whose lowered form is `expr`, or `None` if it is not a constant
    /// expression or its evaluation fails.
    fn evaluate_range_end(&self, tree: &syntax::Expr, expr: &Expr) -> Option<ConstantEnd> {
        let kind = match (self.count_constant_references(tree)?, &tree.kind) {
            (0, _) => EndKind::Literal,
            (_, syntax::ExprKind::Name(_)) => EndKind::Constant,
            _ => EndKind::Computed,
        };
        let value = get_constant_int(expr).or_else(|| {
            let host = PollOnlyHost(self.input.poll);
            Evaluator::new(&[], ExprOwner::Program, &host, MAX_END_STEPS)
                .eval_resolved(expr)
                .ok()?
                .as_int()
                .ok()
        })?;
        Some(ConstantEnd { value, kind, span: tree.span })
    }

    /// Returns how often `tree` names a constant, or `None` if it consists of anything but numbers,
    /// constants, operators, indexing and built-in functions.
    fn count_constant_references(&self, tree: &syntax::Expr) -> Option<usize> {
        use syntax::ExprKind::*;
        let find_binding = |name: &str| self.get_scope().find_binding_kind(name);
        let is_builtin = |name: &str| {
            find_binding(name).is_none()
                && self.find_game(name).is_none()
                && FUNCTIONS.iter().any(|function| function.name == name)
        };
        match &tree.kind {
            Int(_) => return Some(0),
            Name(name) => {
                let is_constant = matches!(find_binding(name), Some(BindingKind::Const(_)))
                    && self.frame.locals.iter().all(|local| *local.name != **name);
                return is_constant.then_some(1);
            }
            Call(name, _) if is_builtin(&name.text) => {}
            Unary(..) | Binary(..) | Index(..) | List(_) => {}
            _ => return None,
        }
        tree.list_children().into_iter().map(|child| self.count_constant_references(child)).sum()
    }

    fn report_empty_range(&mut self, low_end: ConstantEnd, high_end: ConstantEnd, span: Span) {
        let (source, low, high) = (self.frame.source, low_end.value, high_end.value);
        let (span, message) = match source.origin {
            // The position of `--from` has spans outside its statement.
            Origin::File if source.statement.contains_range(span) => {
                (span, message!("empty-range", range = self.quote_text(span), low, high))
            }
            Origin::Override(name) => {
                (source.statement, message!("empty-override-range", name, value = source.text, low, high))
            }
            _ => return,
        };
        let mut warning = Diagnostic::new(Code::EmptyRange, span, message).with_help(message!(
            "empty-range-help",
            low,
            high
        ));
        // If a constant gives the upper end, or `--set` may have changed the lower, the value of the constant
        // is as likely to be wrong as the order of the ends.
        let is_order_wrong = high_end.kind == EndKind::Literal
            && (low_end.kind == EndKind::Literal || self.input.overrides.0.is_empty());
        if is_order_wrong && source.origin == Origin::File {
            let copy_text = |from: Span, to: Span| Edit { span: to, text: self.get_text(from).into() };
            let edits = vec![copy_text(high_end.span, low_end.span), copy_text(low_end.span, high_end.span)];
            warning.fixes.push(Fix { title: message!("fix-swap-range"), edits });
        }
        self.warnings.entry(span).or_insert(warning);
    }
}

/// Returns whether the empty range `low..high` is sized by constants in a way that is correct for other
/// values of them: `0..N - 1` or `1..N` with `N` equal to 0, or, outside a question, `0..WIDTH - 4` on a
/// narrow board.
fn is_empty_by_size(low: ConstantEnd, high: ConstantEnd, context: Context) -> bool {
    let has_zero_length = low.value - 1 == high.value;
    match high.kind {
        EndKind::Literal => false,
        EndKind::Constant => has_zero_length && low.kind != EndKind::Constant,
        EndKind::Computed => has_zero_length || (context != Context::Question && low.value <= 1),
    }
}

/// Adds `warnings` to `errors`, which are sorted by start offset. Where an empty range is the cause of an
/// error, as in `state n in 5..1`, the error takes the fixes of the warning and the warning is dropped.
pub(crate) fn merge_range_warnings(
    errors: &mut Vec<Diagnostic>,
    warnings: impl IntoIterator<Item = Diagnostic>,
) {
    let error_count = errors.len();
    for warning in warnings {
        let started_count =
            errors[..error_count].partition_point(|error| error.span.start() <= warning.span.start());
        match errors[..started_count].last_mut() {
            Some(error)
                if matches!(error.code, Code::NoValue | Code::InvalidValue)
                    && error.span.contains_range(warning.span) =>
            {
                error.fixes.extend(warning.fixes);
            }
            _ => errors.push(warning),
        }
    }
}
