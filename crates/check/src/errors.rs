//! Constructors of the errors that several passes report.

use gamespec_diagnostic::{Code, Diagnostic, Message, Span, message};
use gamespec_model::Fault;

pub(crate) fn make_type_error(span: Span, message: Message) -> Diagnostic {
    Diagnostic::new(Code::TypeMismatch, span, message)
}

/// Returns the error for a declaration that depends on itself.
pub(crate) fn make_cycle_error(span: Span, message: Message) -> Diagnostic {
    Diagnostic::new(Code::Unsupported, span, message)
}

pub(crate) fn make_duplicate_argument_error(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::DuplicateName, span, message!("duplicate-argument", name))
}

pub(crate) fn convert_fault(fault: &Fault, span: Span) -> Diagnostic {
    Diagnostic { help: fault.help.clone(), ..Diagnostic::new(fault.code, span, fault.message.clone()) }
}

/// Returns `code` in backticks, as a message that is the same in every locale.
pub(crate) fn quote_code(code: &str) -> Message {
    format!("`{code}`").into()
}
