//! The salsa database and its inputs.

use std::sync::Arc;

use gamespec_check::Overrides;
use gamespec_plugin::{Budget, CancellationToken, Description, JobCache, Solvers};
use gamespec_syntax::SolverKeywords;
use salsa::Database as _;

use crate::{Progress, Settings};

#[salsa::input(debug)]
pub(crate) struct Source {
    #[returns(deref)]
    pub(crate) text: String,
}

/// An open document. After [`Host::close`](crate::Host::close) the handle may be reused for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Document(pub(crate) Source);

#[salsa::input(singleton)]
pub(crate) struct Config {
    #[returns(copy)]
    pub(crate) budget: Budget,
    pub(crate) overrides: Overrides,
    pub(crate) game: Option<String>,
    pub(crate) other_start: Option<String>,
    #[returns(copy)]
    pub(crate) lists_starts: bool,
}

/// The state that no edit changes. Jobs share it.
pub(crate) struct SharedServices {
    pub(crate) solvers: Solvers,
    pub(crate) descriptions: Vec<Description>,
    pub(crate) vocabulary: SolverKeywords,
    pub(crate) job_cache: JobCache,
}

impl SharedServices {
    pub(crate) fn new(solvers: Solvers, job_cache: JobCache) -> Self {
        let descriptions: Vec<_> = solvers.iter().map(|solver| solver.description().clone()).collect();
        Self { vocabulary: gamespec_check::collect_keywords(&descriptions), solvers, descriptions, job_cache }
    }
}

#[salsa::db]
pub(crate) trait Db: salsa::Database {
    fn get_services(&self) -> &Arc<SharedServices>;

    fn get_config(&self) -> Config;

    fn get_cancellation_token(&self) -> &CancellationToken;

    /// Unwinds if the request is cancelled.
    fn poll(&self);

    fn report_progress(&self, progress: Progress<'_>);
}

pub(crate) type OnProgress = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    services: Arc<SharedServices>,
    /// Salsa's own token is reset between two queries of one request, and a job cannot check it.
    pub(crate) token: CancellationToken,
    pub(crate) on_progress: Option<OnProgress>,
}

impl Database {
    pub(crate) fn new(storage: salsa::Storage<Self>, services: SharedServices, settings: Settings) -> Self {
        let db = Self {
            storage,
            services: Arc::new(services),
            token: CancellationToken::default(),
            on_progress: None,
        };
        let Settings { budget, overrides, game, from, lists_starts } = settings;
        Config::new(&db, budget, Overrides(overrides), game, from, lists_starts);
        db
    }

    /// Cancels all forks. Call it before setting an input, which waits until they are dropped.
    pub(crate) fn cancel_forks(&mut self) {
        std::mem::take(&mut self.token).cancel();
    }

    /// Returns a handle whose token is a child of this one's.
    pub(crate) fn fork(&self) -> Self {
        Self { token: self.token.create_child(), ..self.clone() }
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn get_services(&self) -> &Arc<SharedServices> {
        &self.services
    }

    fn get_config(&self) -> Config {
        Config::get(self)
    }

    fn get_cancellation_token(&self) -> &CancellationToken {
        &self.token
    }

    fn poll(&self) {
        if self.token.is_cancelled() {
            self.cancellation_token().cancel();
        }
        self.unwind_if_revision_cancelled();
    }

    fn report_progress(&self, progress: Progress<'_>) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(progress);
        }
    }
}
