//! The state for the statement that is being checked: its source, its variables and its requirements.

use std::collections::BTreeSet;

use gamespec_diagnostic::Span;
use gamespec_model::Name;
use rustc_hash::FxHashMap;

use crate::source_map::Location;
use crate::ty::Ty;

#[derive(Clone, Copy)]
pub(crate) struct StatementSource<'a> {
    pub(crate) block: usize,
    /// The span of the statement in the file.
    pub(crate) statement: Span,
    /// The text that the spans of its syntax tree refer to.
    pub(crate) text: &'a str,
    pub(crate) origin: Origin<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin<'a> {
    File,
    /// The expansion of a solver statement.
    Expansion,
    /// The value that `--set` gives to the constant of this name.
    Override(&'a str),
    /// Text outside the file; see [`check_position`](crate::check_position).
    Standalone,
}

impl StatementSource<'_> {
    pub(crate) fn locate_span(self, span: Span) -> Location {
        let span = if self.origin == Origin::File { span } else { self.statement };
        Location { span, statement: self.statement }
    }

    pub(crate) fn locate_statement(self) -> Location {
        self.locate_span(self.statement)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// Evaluated at check time.
    Constant,
    Rule,
    Question,
    Strategy,
    /// May use anything. Its requirements are checked at each call.
    Def,
}

/// What an expression and the functions that it calls require of their context.
#[derive(Clone, Default)]
pub(crate) struct Requirements {
    /// The first field or turn variable that it reads.
    pub(crate) state_read: Option<Name>,
    /// The first solver function that it calls.
    pub(crate) solver_function: Option<&'static str>,
    /// The first type in it that is not allowed in rules.
    pub(crate) query_only_type: Option<Ty>,
    pub(crate) fields: BTreeSet<usize>,
    /// Whether it reads `to_move` or `last_mover`.
    pub(crate) reads_turn: bool,
    /// Whether it names a player, compares players, or puts one among other symbols.
    pub(crate) mentions_player: bool,
    pub(crate) depth: usize,
}

#[derive(Clone)]
pub(crate) struct Local {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    pub(crate) declaration: Option<usize>,
}

/// A read of a field in a rule.
pub(crate) struct FieldRead {
    pub(crate) field: usize,
    pub(crate) span: Span,
    /// Whether `span` is the name of the field, and not a call of a function that reads it.
    pub(crate) is_direct: bool,
}

pub(crate) struct Frame<'a> {
    pub(crate) source: StatementSource<'a>,
    pub(crate) context: Context,
    /// For a `def`, the context of the calling statement. Otherwise equal to `context`.
    pub(crate) caller_context: Context,
    /// For a `def`: its index, the argument types, and the statement that caused this instance.
    pub(crate) call: Option<(usize, Vec<Ty>, Span)>,
    /// Indexed by slot.
    pub(crate) locals: Vec<Local>,
    /// The games that the statement calls. Their players, symbols and moves are in scope.
    pub(crate) imported_games: Vec<usize>,
    pub(crate) requirements: Requirements,
    pub(crate) reads: Vec<FieldRead>,
    /// Maps each unknown name reported so far to the index of its diagnostic.
    pub(crate) unknown_names: FxHashMap<String, usize>,
    pub(crate) depth: usize,
    /// Whether the type of an operand of the current expression contains a player.
    pub(crate) has_player_operand: bool,
    pub(crate) has_error: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(source: StatementSource<'a>, context: Context) -> Self {
        Self {
            source,
            context,
            caller_context: context,
            call: None,
            locals: Vec::new(),
            imported_games: Vec::new(),
            requirements: Requirements::default(),
            reads: Vec::new(),
            unknown_names: FxHashMap::default(),
            depth: 0,
            has_player_operand: false,
            has_error: false,
        }
    }
}
