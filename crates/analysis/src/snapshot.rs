use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use gamespec_diagnostic::{Diagnostic, Edit, Message, Offset, Span};
use gamespec_model::Value;
use gamespec_plugin::{CancellationToken, Shape, View};

use crate::data::*;
use crate::db::{Database, Db};
use crate::editor::{self, OpenFile};
use crate::{Document, diagnostic_filter, requests, results, unfinished_work};

/// An edit, or the snapshot's [`CancellationToken`], has ended the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

pub type Cancellable<T> = Result<T, Cancelled>;

/// A read-only view of the documents, to be sent to one thread.
///
/// Only the methods that take a [`Stage`], and [`build_view`](Self::build_view), wait for a solver.
/// An offset past the end, or inside a character, is moved back to the nearest boundary.
pub struct Snapshot {
    db: Database,
}

impl Snapshot {
    pub(crate) fn new(db: Database) -> Self {
        Self { db }
    }

    fn run<T>(&self, request: impl FnOnce(&dyn Db) -> T) -> Cancellable<T> {
        let polled = || {
            self.db.poll();
            request(&self.db)
        };
        salsa::Cancelled::catch(AssertUnwindSafe(polled)).map_err(|_| Cancelled)
    }

    fn with_file<T>(&self, document: Document, request: impl FnOnce(&OpenFile<'_>) -> T) -> Cancellable<T> {
        self.run(|db| request(&OpenFile::new(db, document.0)))
    }

    /// Calls `progress` every few milliseconds while a request waits for a solve.
    #[must_use]
    pub fn with_progress(mut self, progress: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.db.on_progress = Some(Arc::new(progress));
        self
    }

    /// Returns a token that cancels this snapshot's requests from another thread. Holding it blocks no edit.
    pub fn get_cancellation_token(&self) -> CancellationToken {
        self.db.token.clone()
    }

    pub fn get_text(&self, document: Document) -> &str {
        document.0.text(&self.db)
    }

    /// Whether the `--game`, `--set` and `--from` of the settings are valid for `document`.
    /// All other requests ignore those that are not.
    pub fn check_settings(&self, document: Document) -> Cancellable<Result<(), RequestError>> {
        self.run(|db| requests::check_settings(db, document.0))
    }

    /// Errors of syntax, names and types.
    pub fn list_static_diagnostics(&self, document: Document) -> Cancellable<Vec<Diagnostic>> {
        self.run(|db| diagnostic_filter::list_selected_diagnostics(db, document.0))
    }

    /// A server requests each stage in turn, until the results are not provisional.
    pub fn results(&self, document: Document, stage: Stage) -> Cancellable<FileResults> {
        self.run(|db| results::compute_results(db, document.0, stage))
    }

    /// Returns whether `document` has a block or question that needs a long solve, and that `earlier_text` has too.
    pub fn shares_unfinished_work(&self, document: Document, earlier_text: &str) -> Cancellable<bool> {
        self.run(|db| unfinished_work::shares_unfinished_work(db, document.0, earlier_text))
    }

    /// Reads a position or a sum, such as `7, 10` or `nim(3) + nim(4)`.
    pub fn parse_position(
        &self,
        document: Document,
        target: BlockSelector<'_>,
        text: &str,
    ) -> Cancellable<Result<Value, RequestError>> {
        self.run(|db| requests::resolve_position(db, document.0, target, text))
    }

    pub fn build_view(
        &self,
        document: Document,
        target: BlockSelector<'_>,
        view: &View,
    ) -> Cancellable<Result<Vec<Shape>, RequestError>> {
        self.run(|db| requests::compute_view(db, document.0, target, view))
    }

    /// Whether [`View::Picture`] may return shapes, as determined within the quick budget.
    pub fn may_have_picture(&self, document: Document, target: BlockSelector<'_>) -> Cancellable<bool> {
        self.run(|db| requests::may_have_picture(db, document.0, target))
    }

    /// The hints of the statements that intersect `range`.
    pub fn list_inlay_hints(
        &self,
        document: Document,
        range: Span,
        stage: Stage,
    ) -> Cancellable<Vec<InlayHint>> {
        self.with_file(document, |file| editor::list_inlay_hints(file, range, stage))
    }

    /// Only a hover on a position, a field, a move or a solver's statement waits for a solver.
    pub fn compute_hover(
        &self,
        document: Document,
        offset: Offset,
        stage: Stage,
    ) -> Cancellable<Option<Hover>> {
        self.with_file(document, |file| editor::compute_hover(file, file.clamp(offset), stage))
    }

    pub fn list_code_actions(
        &self,
        document: Document,
        range: Span,
        stage: Stage,
    ) -> Cancellable<Vec<CodeAction>> {
        self.with_file(document, |file| editor::list_code_actions(file, range, stage))
    }

    /// The position under the cursor, as text for [`parse_position`](Self::parse_position): a single start, a position of a
    /// graph, or a literal in a question.
    pub fn find_position_at(&self, document: Document, offset: Offset) -> Cancellable<Option<String>> {
        self.with_file(document, |file| editor::format_position_at(file, file.clamp(offset)))
    }

    pub fn list_code_lenses(&self, document: Document) -> Cancellable<Vec<CodeLens>> {
        self.with_file(document, editor::list_code_lenses)
    }

    pub fn list_completions(&self, document: Document, offset: Offset) -> Cancellable<Completions> {
        self.with_file(document, |file| editor::list_completions(file, file.clamp(offset)))
    }

    pub fn compute_signature_help(
        &self,
        document: Document,
        offset: Offset,
    ) -> Cancellable<Option<Signature>> {
        self.with_file(document, |file| editor::compute_signature_help(file, file.clamp(offset)))
    }

    /// The name in the declaration.
    pub fn find_definition(&self, document: Document, offset: Offset) -> Cancellable<Option<Span>> {
        self.with_file(document, |file| editor::find_definition(file, file.clamp(offset)))
    }

    /// Every occurrence, the declaration included, in the order of the text. Also serves for highlights.
    pub fn find_references(&self, document: Document, offset: Offset) -> Cancellable<Vec<Reference>> {
        self.with_file(document, |file| editor::find_references(file, file.clamp(offset)))
    }

    /// The name under the cursor, or why it cannot be renamed.
    pub fn prepare_rename(&self, document: Document, offset: Offset) -> Cancellable<Result<Span, Message>> {
        self.with_file(document, |file| editor::prepare_rename(file, file.clamp(offset)))
    }

    pub fn rename_symbol(
        &self,
        document: Document,
        offset: Offset,
        new_name: &str,
    ) -> Cancellable<Result<Vec<Edit>, Message>> {
        self.with_file(document, |file| editor::rename(file, file.clamp(offset), new_name))
    }

    pub fn build_outline(&self, document: Document) -> Cancellable<Vec<OutlineItem>> {
        self.with_file(document, editor::build_outline)
    }

    pub fn list_folds(&self, document: Document) -> Cancellable<Vec<Fold>> {
        self.with_file(document, editor::list_folds)
    }

    /// In the order of the text.
    pub fn list_semantic_tokens(&self, document: Document) -> Cancellable<Vec<SemanticToken>> {
        self.with_file(document, editor::list_semantic_tokens)
    }

    /// The whole text, formatted.
    pub fn format_document(&self, document: Document) -> Cancellable<String> {
        self.run(|db| gamespec_syntax::format(document.0.text(db), &db.get_services().vocabulary))
    }

    /// The formatting as minimal edits, in the order of the text.
    pub fn list_formatting_edits(&self, document: Document) -> Cancellable<Vec<Edit>> {
        self.with_file(document, editor::compute_formatting_edits)
    }
}
