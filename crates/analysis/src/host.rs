use std::panic::AssertUnwindSafe;

use gamespec_check::Overrides;
use gamespec_plugin::{JobCache, Solvers};
use gamespec_syntax::StatementKind;
use rustc_hash::FxHashSet;
use salsa::{Database as _, Setter};

use crate::checking::parsed;
use crate::db::{Database, Db, Document, SharedServices, Source};
use crate::solving::job_subjects;
use crate::{STACK_BYTES, Settings, Snapshot};

/// Owns the documents and applies edits.
///
/// Each method with `&mut self` cancels all snapshots, and then **waits until they are dropped**. So drop a
/// snapshot as soon as its request is done, and never keep one on the thread that edits.
pub struct Host {
    db: Database,
    open: Vec<Source>,
    /// Salsa never frees an input, so those of closed documents are reused.
    free_sources: Vec<Source>,
}

impl Host {
    pub fn new(solvers: Solvers, settings: Settings) -> Self {
        Self::with_storage(salsa::Storage::default(), solvers, settings)
    }

    /// Returns a host that calls `log` with the name of each query that it executes.
    pub fn with_query_log(
        solvers: Solvers,
        settings: Settings,
        log: impl Fn(&str) + Send + Sync + 'static,
    ) -> Self {
        let on_event = move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                log(format!("{database_key:?}").split('(').next().unwrap_or_default());
            }
        };
        Self::with_storage(salsa::Storage::new(Some(Box::new(on_event))), solvers, settings)
    }

    fn with_storage(storage: salsa::Storage<Database>, solvers: Solvers, settings: Settings) -> Self {
        let job_cache = JobCache::new(settings.budget.memory);
        let db = Database::new(storage, SharedServices::new(solvers, job_cache), settings);
        Self { db, open: Vec::new(), free_sources: Vec::new() }
    }

    pub fn open(&mut self, text: String) -> Document {
        let source = self.free_sources.pop().unwrap_or_else(|| Source::new(&self.db, String::new()));
        self.open.push(source);
        self.change(Document(source), text);
        Document(source)
    }

    /// Jobs that no document needs any more are cancelled soon afterwards; the others continue.
    pub fn change(&mut self, document: Document, text: String) {
        self.db.cancel_forks();
        document.0.set_text(&mut self.db).to(text);
        self.cancel_obsolete_jobs(Some(document.0));
    }

    pub fn close(&mut self, Document(source): Document) {
        let Some(index) = self.open.iter().position(|open| *open == source) else { return };
        self.free_sources.push(self.open.swap_remove(index));
        self.db.cancel_forks();
        source.set_text(&mut self.db).to(String::new());
        // A memo is freed only once it has been replaced and another revision has begun.
        job_subjects(&self.db, source);
        crate::editor::refresh_memos(&self.db, source);
        self.db.synthetic_write(salsa::Durability::LOW);
        if self.open.is_empty() {
            self.get_job_cache().clear();
        }
        self.cancel_obsolete_jobs(None);
    }

    pub fn configure(&mut self, settings: Settings) {
        self.db.cancel_forks();
        let (db, Settings { budget, overrides, game, from, lists_starts }) = (&mut self.db, settings);
        let config = db.get_config();
        if config.budget(db) != budget {
            config.set_budget(db).to(budget);
        }
        if config.lists_starts(db) != lists_starts {
            config.set_lists_starts(db).to(lists_starts);
        }
        config.set_overrides(db).to(Overrides(overrides));
        config.set_game(db).to(game);
        config.set_other_start(db).to(from);
        self.get_job_cache().set_capacity(budget.memory);
        self.cancel_obsolete_jobs(None);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.db.fork())
    }

    pub fn get_job_cache(&self) -> &JobCache {
        &self.db.get_services().job_cache
    }

    /// Cancels the jobs that no other document needs, each as soon as no request waits for it.
    pub fn stop_solving(&self, Document(source): Document) {
        cancel_unneeded_jobs(&self.db, self.open.iter().copied().filter(|other| *other != source));
    }

    /// Cancels the jobs that no document needs. It has to check the documents, and an edit must not wait for that,
    /// so it runs on another thread.
    fn cancel_obsolete_jobs(&self, edited: Option<Source>) {
        if self.get_job_cache().count_running_jobs() == 0 {
            return;
        }
        let (db, open) = (self.db.fork(), self.open.clone());
        let cancel_jobs = move || {
            if !edited.is_some_and(|source| has_incomplete_keyword(&db, source)) {
                cancel_unneeded_jobs(&db, open.into_iter());
            }
        };
        // An edit ends this thread before it starts the next. If none can start, idle jobs still time out.
        let thread = std::thread::Builder::new().name("canceller".into()).stack_size(STACK_BYTES);
        drop(thread.spawn(move || salsa::Cancelled::catch(AssertUnwindSafe(cancel_jobs))));
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // A running job keeps the cache alive.
        self.get_job_cache().cancel_unless(|_| false);
    }
}

fn cancel_unneeded_jobs(db: &dyn Db, sources: impl Iterator<Item = Source>) {
    let subjects: FxHashSet<_> = sources.flat_map(|source| job_subjects(db, source)).collect();
    db.get_services().job_cache.cancel_unless(|subject| subjects.contains(&subject));
}

/// Whether a statement is only an unknown word, such as the `a` of `ask`. That invalidates its block until the
/// keyword is complete, which must not cancel the block's jobs.
fn has_incomplete_keyword(db: &dyn Db, source: Source) -> bool {
    let mut statements = parsed(db, source).blocks.iter().flat_map(|block| &block.statements);
    statements.any(|statement| {
        matches!(statement.kind, StatementKind::Broken(_)) && statement.span == statement.keyword_span
    })
}
