//! The state of one check of a file, and its limits.
//!
//! Declarations may come in any order, so constants, functions, fields, rules and starts are computed lazily
//! and memoized.

use std::cell::OnceCell;

use gamespec_diagnostic::{Code, Diagnostic, LineIndex, Message, Span, message};
use gamespec_model::{Name, limits};
use gamespec_plugin::Description;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::errors::quote_code;
use crate::frame::{Context, Frame, Origin, StatementSource};
use crate::input::Input;
use crate::items::{ConstItem, ConstantUsage, DefItem, Instance, StrategyItem};
use crate::lazy::Lazy;
use crate::scope::Scope;
use crate::source_map::Location;
use crate::symbol_index::{Reference, Referent, SymbolIndex};

/// The number of expressions that may be checked or copied, in addition to two for each byte of the file.
const BASE_WORK_BUDGET: usize = 3_000_000;
const POLL_INTERVAL_WORK: usize = 4096;
/// The maximum recursion depth of the checker, across all lazily computed declarations.
const MAX_NESTING: usize = 2 * limits::MAX_EXPANDED_DEPTH;

pub(crate) struct Checker<'a> {
    pub(crate) input: Input<'a>,
    /// One for each block.
    pub(crate) scopes: Vec<Scope<'a>>,
    /// The first block of each name.
    pub(crate) blocks: FxHashMap<Name, usize>,
    pub(crate) consts: Vec<ConstItem<'a>>,
    pub(crate) defs: Vec<DefItem<'a>>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) strategies: Vec<StrategyItem<'a>>,
    /// The location of each expression, by the id that it has before linking.
    pub(crate) sites: Vec<Location>,
    pub(crate) frame: Frame<'a>,
    pub(crate) index: SymbolIndex,
    /// Maps the span of a variable to its declaration, so that the instances of a `def` share one.
    pub(crate) variables: FxHashMap<Span, usize>,
    pub(crate) errors: Vec<Diagnostic>,
    /// By span, since a `def` is checked once for each instance.
    pub(crate) warnings: IndexMap<Span, Diagnostic, FxBuildHasher>,
    pub(crate) override_errors: Vec<Message>,
    pub(crate) standalone_error: Option<Diagnostic>,
    pub(crate) constant_usage: ConstantUsage,
    /// The number of candidates compared so far for "did you mean" suggestions.
    pub(crate) comparison_count: usize,
    reported_spans: FxHashSet<Span>,
    line_index: OnceCell<LineIndex>,
    work_done: usize,
    nesting: usize,
    has_reported_too_large: bool,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(input: Input<'a>) -> Self {
        let initial_source =
            StatementSource { block: 0, statement: Span::default(), text: input.text, origin: Origin::File };
        Self {
            input,
            scopes: Vec::new(),
            blocks: FxHashMap::default(),
            consts: Vec::new(),
            defs: Vec::new(),
            instances: Vec::new(),
            strategies: Vec::new(),
            sites: Vec::new(),
            frame: Frame::new(initial_source, Context::Constant),
            index: SymbolIndex::default(),
            variables: FxHashMap::default(),
            errors: Vec::new(),
            warnings: IndexMap::default(),
            override_errors: Vec::new(),
            standalone_error: None,
            constant_usage: ConstantUsage::default(),
            comparison_count: 0,
            reported_spans: FxHashSet::default(),
            line_index: OnceCell::new(),
            work_done: 0,
            nesting: 0,
            has_reported_too_large: false,
        }
    }

    /// Returns the scope of the current statement's block.
    pub(crate) fn get_scope(&self) -> &Scope<'a> {
        &self.scopes[self.frame.source.block]
    }

    /// Returns the descriptions of the solvers for the kind of `block`.
    pub(crate) fn list_solvers(&self, block: usize) -> impl Iterator<Item = &'a Description> + use<'a> {
        let kind = self.scopes[block].kind.word;
        self.input.descriptions.iter().filter(move |solver| solver.kind.word == kind)
    }

    /// Returns the value in `slot`, calling `compute` on first use. Returns `None` on a dependency cycle.
    pub(crate) fn compute_once<T: Clone>(
        &mut self,
        slot: impl for<'c> Fn(&'c mut Self) -> &'c mut Lazy<T>,
        action: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        match slot(self) {
            Lazy::Done(result) => Some(result.clone()),
            Lazy::InProgress => None,
            waiting => {
                *waiting = Lazy::InProgress;
                self.nesting += 1;
                let result = action(self);
                self.nesting -= 1;
                *slot(self) = Lazy::Done(result.clone());
                Some(result)
            }
        }
    }

    pub(crate) fn run_in_frame<T>(
        &mut self,
        frame: Frame<'a>,
        action: impl FnOnce(&mut Self) -> T,
    ) -> (T, Frame<'a>) {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = action(self);
        (result, std::mem::replace(&mut self.frame, outer))
    }

    /// Calls `action` one expression level deeper. Returns `None` if that exceeds the depth limit or the work
    /// budget.
    pub(crate) fn run_nested<T>(&mut self, span: Span, action: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.consume_budget(1, span) || !self.check_depth(1, span) {
            return None;
        }
        self.nesting += 1;
        self.frame.depth += 1;
        let result = action(self);
        self.frame.depth -= 1;
        self.nesting -= 1;
        Some(result)
    }

    /// Records that evaluation descends `levels` below the current expression. Returns `false` after
    /// reporting an error if that exceeds the depth limit.
    pub(crate) fn check_depth(&mut self, levels: usize, span: Span) -> bool {
        let depth = self.frame.depth + levels;
        let is_allowed = depth <= limits::MAX_EXPANDED_DEPTH && self.nesting < MAX_NESTING;
        if is_allowed {
            self.frame.requirements.depth = self.frame.requirements.depth.max(depth);
        } else {
            let limit = limits::MAX_EXPANDED_DEPTH;
            self.report_too_large(span, message!("expansion-too-deep", limit));
        }
        is_allowed
    }

    /// Adds `work` to the work done. Returns `false` after reporting an error if the file's budget is
    /// exceeded.
    pub(crate) fn consume_budget(&mut self, action: usize, span: Span) -> bool {
        if self.work_done % POLL_INTERVAL_WORK + action >= POLL_INTERVAL_WORK {
            (self.input.poll)();
        }
        self.work_done += action;
        let is_allowed = self.work_done <= BASE_WORK_BUDGET + 2 * self.input.text.len();
        if !is_allowed {
            self.report_too_large(span, message!("file-too-large"));
        }
        is_allowed
    }

    /// Fails the current statement. Reports only the first such error, since a file-wide limit also fails all
    /// later statements.
    pub(crate) fn report_too_large(&mut self, span: Span, message: Message) {
        self.frame.has_error = true;
        if !std::mem::replace(&mut self.has_reported_too_large, true) {
            self.report_error(Diagnostic::new(Code::TooLarge, span, message));
        }
    }

    /// Reports `error` in the current statement, which then has no model.
    pub(crate) fn report_error(&mut self, mut error: Diagnostic) {
        self.frame.has_error = true;
        error.help.extend(self.describe_call_site());
        self.report_error_in(self.frame.source, error);
    }

    pub(crate) fn report_error_in(&mut self, source: StatementSource<'a>, mut error: Diagnostic) {
        match source.origin {
            Origin::File => {}
            Origin::Expansion => error = Diagnostic { span: source.statement, fixes: Vec::new(), ..error },
            Origin::Override(name) => {
                return self.override_errors.push(message!(
                    "override-error",
                    name,
                    value = source.text,
                    error = error.message
                ));
            }
            Origin::Standalone => {
                self.standalone_error.get_or_insert(error);
                return;
            }
        }
        if self.reported_spans.insert(error.span) {
            self.errors.push(error);
        }
    }

    pub(crate) fn record_reference_in(&mut self, source: StatementSource<'a>, span: Span, to: Referent) {
        if source.origin == Origin::File {
            self.index.references.push(Reference { span, to });
        }
    }

    pub(crate) fn record_reference(&mut self, span: Span, to: Referent) {
        self.record_reference_in(self.frame.source, span, to);
    }

    pub(crate) fn get_text(&self, span: Span) -> &'a str {
        &self.frame.source.text[span]
    }

    /// Returns the text of `span` in backticks, or a pronoun if it is long or has several lines.
    pub(crate) fn quote_text(&self, span: Span) -> Message {
        let text = self.get_text(span);
        if text.len() > 60 || text.contains('\n') { message!("long-expression") } else { quote_code(text) }
    }

    /// Returns the 1-based number of the line on which `span` starts.
    pub(crate) fn get_line_number(&self, span: Span) -> u32 {
        1 + self.line_index.get_or_init(|| LineIndex::new(self.input.text)).find_line(span.start())
    }
}
