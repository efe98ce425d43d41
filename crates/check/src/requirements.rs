//! Checks that an expression uses only what its context provides: a position, solvers, or their types.

use gamespec_diagnostic::{Span, message};
use gamespec_model::Name;

use crate::checker::Checker;
use crate::errors::make_type_error;
use crate::frame::{Context, FieldRead};
use crate::ty::Ty;

impl Checker<'_> {
    /// Records a read of `name` from the current position, directly or by the function `callee`. Returns
    /// `false` after reporting an error if the context has no position.
    pub(crate) fn require_state_access(&mut self, name: &Name, callee: Option<&str>, span: Span) -> bool {
        self.frame.requirements.state_read.get_or_insert_with(|| name.clone());
        let help = match (self.frame.context, callee) {
            (Context::Rule | Context::Strategy | Context::Def, _) => return true,
            (Context::Constant, _) => {
                message!("state-in-constant-help")
            }
            (Context::Question, Some(_)) => message!("state-through-function-help", name),
            (Context::Question, None) if &**name == "last_mover" => {
                message!("last-mover-in-question-help")
            }
            (Context::Question, None) => {
                message!("state-in-question-help", name)
            }
        };
        let message = match callee {
            Some(function) => message!("indirect-state-read", function, name),
            None => message!("state-read", name),
        };
        self.report_error(make_type_error(span, message).with_help(help));
        false
    }

    pub(crate) fn require_solver_access(
        &mut self,
        function: &'static str,
        callee: Option<&str>,
        span: Span,
    ) -> bool {
        self.frame.requirements.solver_function.get_or_insert(function);
        let (message, help) = match self.frame.context {
            Context::Rule => {
                (message!("solver-call-in-rule", function), message!("solver-call-in-rule-help"))
            }
            Context::Constant => {
                (message!("solver-call-in-constant", function), message!("solver-call-in-constant-help"))
            }
            _ => return self.check_caller_is_not_rule(),
        };
        let message = match callee {
            Some(def) => message!("indirect-solver-call", caller = def, function),
            None => message,
        };
        self.report_error(make_type_error(span, message).with_help(help));
        false
    }

    /// Records a value of the type `ty`, which is not allowed in rules. Returns whether the context allows
    /// it.
    pub(crate) fn require_query_type(&mut self, ty: &Ty, span: Span) -> bool {
        self.frame.requirements.query_only_type.get_or_insert_with(|| ty.clone());
        if self.frame.context != Context::Rule {
            return self.check_caller_is_not_rule();
        }
        let message = message!("query-type-in-rule", found = ty.describe(), value = self.quote_text(span));
        let help = match ty {
            Ty::Draw => message!("draw-in-rule-help"),
            Ty::Position(_) => message!("position-in-rule-help"),
            Ty::Move => message!("move-in-rule-help"),
            _ => message!("rule-types-help"),
        };
        self.report_error(make_type_error(span, message).with_help(help));
        false
    }

    /// Fails a `def` that a rule calls, without a diagnostic: the call in the rule gets the error.
    fn check_caller_is_not_rule(&mut self) -> bool {
        self.frame.has_error |= self.frame.caller_context == Context::Rule;
        self.frame.caller_context != Context::Rule
    }

    pub(crate) fn record_field_read(&mut self, field: usize, span: Span, is_direct: bool) {
        match self.frame.context {
            Context::Rule => self.frame.reads.push(FieldRead { field, span, is_direct }),
            _ => drop(self.frame.requirements.fields.insert(field)),
        }
    }
}
