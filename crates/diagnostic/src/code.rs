use std::fmt;

use crate::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Information,
}

impl Severity {
    pub fn to_message(self) -> Message {
        match self {
            Self::Error => message!("severity-error"),
            Self::Warning => message!("severity-warning"),
            Self::Information => message!("severity-information"),
        }
    }
}

/// The name in JSON, which is the same in every locale.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Information => "information",
        })
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// The kind of a diagnostic. Its name is public: scripts match on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The usual severity; a diagnostic may lower it.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error,
    AmbiguousEffect "ambiguous-effect" Error,
    UnknownName "unknown-name" Error,
    DuplicateName "duplicate-name" Error,
    TypeMismatch "type-mismatch" Error,
    Overflow "overflow" Error,
    DivisionByZero "division-by-zero" Error,
    InexactDivision "inexact-division" Error,
    OutOfRange "out-of-range" Error,
    NoValue "no-value" Error,
    InvalidValue "invalid-value" Error,
    Unsupported "unsupported" Error,
    FailedAssert "failed-assert" Error,
    UndecidedAssert "undecided-assert" Error,
    TooLarge "too-large" Error,
    UnanalysedPosition "unanalysed-position" Warning,
    UnreachablePosition "unreachable-position" Warning,
    UnusedRule "unused-rule" Warning,
    IdleMove "idle-move" Warning,
    EmptyRange "empty-range" Warning,
    InvalidAllow "invalid-allow" Warning,
    NoStart "no-start" Information,
    EndlessPlay "endless-play" Information,
    NotCompiled "not-compiled" Information,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
