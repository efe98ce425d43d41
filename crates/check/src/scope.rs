//! The names of one block and its lazily computed parts.

use std::rc::Rc;
use std::sync::Arc;

use gamespec_diagnostic::Span;
use gamespec_model::{Name, Pattern, Position, Rules, Schema, State, Statement, Strategy, Value};
use gamespec_plugin::Kind;
use gamespec_syntax as syntax;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::fields::StateFields;
use crate::frame::{Local, StatementSource};
use crate::lazy::Lazy;
use crate::source_map::SourceMap;
use crate::ty::Ty;

pub(crate) type SourcedStatement<'a> = (StatementSource<'a>, &'a syntax::Statement);

#[derive(Clone, Copy)]
pub(crate) enum BindingKind<'a> {
    Const(usize),
    Def(usize),
    Field,
    Player,
    Symbol,
    Move(&'a syntax::Move),
    /// A position of a graph. The name of a numbered one is its digits.
    Node(usize),
    Strategy(usize),
    Named(&'static str),
    /// Declared by a broken statement, or twice. An expression that uses it fails without another error.
    Broken,
}

impl BindingKind<'_> {
    /// Returns whether the name is itself a value.
    pub(crate) fn is_symbol(self) -> bool {
        match self {
            Self::Move(rule) => rule.params.is_empty(),
            _ => matches!(self, Self::Player | Self::Symbol | Self::Node(_) | Self::Named(_)),
        }
    }

    pub(crate) fn is_callable(self) -> bool {
        match self {
            Self::Move(rule) => !rule.params.is_empty(),
            _ => matches!(self, Self::Def(_) | Self::Broken),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Binding<'a> {
    pub(crate) kind: BindingKind<'a>,
    /// Its index among the declarations of the file.
    pub(crate) declaration: usize,
}

#[derive(Default)]
pub(crate) struct CheckedRules {
    /// Present if the fields have no error, even if the rules do, so that questions can still be checked.
    pub(crate) schema: Option<Arc<Schema>>,
    pub(crate) rules: Option<Arc<Rules>>,
    /// For each named move, the text and type of each parameter.
    pub(crate) parameters: FxHashMap<Name, Vec<(Name, Ty)>>,
    /// For each move with a phrase, by index: the patterns of its parameters, and the variables that they bind.
    pub(crate) phrase_scopes: FxHashMap<usize, (Vec<Pattern>, Vec<Local>)>,
    /// The blocks that `->` moves lead to.
    pub(crate) target_blocks: Vec<usize>,
}

pub(crate) struct Starts {
    /// The distinct positions of each line.
    pub(crate) lines: Vec<Vec<State>>,
    /// The start, if there is exactly one.
    pub(crate) unique_start: Option<Position>,
    pub(crate) distinct_count: usize,
}

pub(crate) struct Scope<'a> {
    pub(crate) kind: Kind,
    pub(crate) name: Option<Name>,
    pub(crate) declaration: Option<usize>,
    /// The statements of the block, each followed by its expansion if it has one.
    pub(crate) source_statements: Vec<SourcedStatement<'a>>,
    pub(crate) names: IndexMap<Name, Binding<'a>, FxBuildHasher>,
    /// The names in statements that could not be parsed, which may have been meant as declarations.
    pub(crate) unparsed_names: FxHashSet<&'a str>,
    /// The other block kinds for which a misplaced statement has been reported.
    pub(crate) misplaced_kinds: Vec<&'static str>,
    /// The statements that may occur only once, by their keywords.
    pub(crate) unique_statements: FxHashMap<&'static str, Span>,
    /// Whether an error prevents a model of the block.
    pub(crate) has_error: bool,
    /// Whether an error leaves the fields of a position unknown.
    pub(crate) has_unknown_fields: bool,
    pub(crate) has_split_moves: bool,
    pub(crate) players: Vec<Name>,
    /// The positions of a graph.
    pub(crate) nodes: Vec<Value>,
    /// The type of `nodes`. `None` if the game is not a graph.
    pub(crate) node_ty: Option<Ty>,
    pub(crate) state_fields: Lazy<Rc<StateFields>>,
    pub(crate) rules: Lazy<Rc<CheckedRules>>,
    pub(crate) starts: Lazy<Option<Rc<Starts>>>,
    pub(crate) strategies: Vec<Arc<Strategy>>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) map: SourceMap,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(kind: Kind, name: Option<Name>, map: SourceMap) -> Self {
        Self {
            kind,
            name,
            declaration: None,
            source_statements: Vec::new(),
            names: IndexMap::default(),
            unparsed_names: FxHashSet::default(),
            misplaced_kinds: Vec::new(),
            unique_statements: FxHashMap::default(),
            has_error: false,
            has_unknown_fields: false,
            has_split_moves: false,
            players: Vec::new(),
            nodes: Vec::new(),
            node_ty: None,
            // The fields cannot be resolved until every name is declared.
            state_fields: Lazy::InProgress,
            rules: Lazy::Pending,
            starts: Lazy::Pending,
            strategies: Vec::new(),
            statements: Vec::new(),
            map,
        }
    }

    pub(crate) fn is_game(&self) -> bool {
        self.kind.word == Kind::GAME.word
    }

    pub(crate) fn get_display_name(&self) -> Name {
        self.name.clone().unwrap_or_else(|| self.kind.word.into())
    }

    pub(crate) fn find_binding_kind(&self, name: &str) -> Option<BindingKind<'a>> {
        self.names.get(name).map(|binding| binding.kind)
    }

    pub(crate) fn invalidate_fields(&mut self) {
        self.has_error = true;
        self.has_unknown_fields = true;
    }
}
