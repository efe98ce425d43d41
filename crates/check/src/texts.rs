//! Strings and f-strings: `text` statements, titles, and the phrases of moves. An error in one of these does not
//! affect the model of its block or question.

use gamespec_diagnostic::{Code, Diagnostic, message};
use gamespec_model::{ExprKind, Phrase, Value, concatenate_text, limits};
use gamespec_syntax::{Text, TextPart};

use crate::checker::Checker;
use crate::errors::convert_fault;
use crate::expr::Typed;
use crate::frame::{Context, Frame, StatementSource};
use crate::ty::Ty;

/// The value of an f-string costs one unit of work for this many bytes.
const BYTES_PER_WORK_UNIT: usize = 8;

impl<'a> Checker<'a> {
    /// Returns the value of `text`, whose placeholders are constant expressions, or `None` after an error.
    pub(crate) fn evaluate_text(&mut self, source: StatementSource<'a>, text: &'a Text) -> Option<String> {
        if let Some(literal) = text.as_literal() {
            return Some(literal.to_owned());
        }
        let evaluate = |this: &mut Self| {
            let parts = this.lower_text(text);
            this.evaluate_text_parts(parts, limits::MAX_TEXT_LENGTH)
        };
        self.run_in_frame(Frame::new(source, Context::Constant), evaluate).0
    }

    /// Checks `text`, the phrase of the move with index `rule`. Returns `None` after an error.
    pub(crate) fn check_phrase(
        &mut self,
        source: StatementSource<'a>,
        rule: usize,
        text: &'a Text,
    ) -> Option<Phrase> {
        let (parameters, locals) = self.resolve_rules(source.block)?.phrase_scopes.get(&rule)?.clone();
        if text.as_literal().is_some_and(|literal| literal.trim().is_empty()) {
            let error = Diagnostic::new(Code::InvalidValue, text.span, message!("empty-phrase"));
            self.report_error_in(source, error);
            return None;
        }
        let check = |this: &mut Self| {
            let mut parts = this.lower_text(text);
            // A phrase that is the same for every move is evaluated now, so that its errors are reported.
            if parameters.is_empty() || text.as_literal().is_some() {
                let value = Value::Text(this.evaluate_text_parts(parts, limits::MAX_PHRASE_LENGTH)?.into());
                parts = this.make_constant(Value::tuple([value]), Ty::Text, text.span);
            }
            let linked = if this.frame.has_error { None } else { this.link_program(parts) };
            Some(Phrase { parameters, program: linked?.program })
        };
        self.run_in_frame(Frame { locals, ..Frame::new(source, Context::Constant) }, check).0
    }

    /// Returns an expression for the tuple of the parts of `text`.
    fn lower_text(&mut self, text: &'a Text) -> Typed {
        text.list_exprs().for_each(|expr| self.import_referenced_games(expr));
        let parts = text.parts.iter().map(|part| match part {
            TextPart::Literal(literal) => {
                self.make_constant(Value::Text(literal.as_str().into()), Ty::Text, text.span).expr
            }
            TextPart::Placeholder(expr) => self.lower_expr(expr).expr,
        });
        let tuple = ExprKind::Tuple(parts.collect());
        self.make_typed(tuple, Ty::Text, text.span)
    }

    fn evaluate_text_parts(&mut self, parts: Typed, max_length: usize) -> Option<String> {
        let span = parts.span;
        let value = concatenate_text(&self.evaluate_typed(parts)?, max_length)
            .map_err(|fault| self.report_error(convert_fault(&fault, span)))
            .ok()?;
        self.consume_budget(value.len() / BYTES_PER_WORK_UNIT, span).then_some(value)
    }
}
