//! One file, opened in the same analysis host that the language server uses.

use std::path::Path;

use gamespec_analysis::{Cancellable, Document, FileResults, Host, RequestError, Settings, Snapshot, Stage};
use gamespec_plugin::{Budget, Solvers, Total, compute_totals};

use crate::arguments::{Input, Options};
use crate::diagnostics;
use crate::exit_status::{CommandError, CommandResult};
use crate::progress::ProgressIndicator;
use crate::solvers::solvers;
use crate::source::Source;

pub(crate) struct FileSession {
    pub(crate) source: Source,
    solvers: Solvers,
    /// The settings from the options, without the overrides of a variant.
    settings: Settings,
    host: Host,
    document: Document,
}

impl FileSession {
    /// Fails if the file cannot be read, or if `options` do not apply to it.
    pub(crate) fn open(path: &Path, options: &Options) -> CommandResult<Self> {
        let source = Source::read(path)?;
        let (solvers, settings) = (solvers(), create_settings(options));
        let mut host = Host::new(solvers.clone(), settings.clone());
        let document = host.open(source.text.clone());
        let session = Self { source, solvers, settings, host, document };
        session.check_settings()?;
        Ok(session)
    }

    /// Overrides the constants in `values` in addition to those of `--set`. Each call replaces the previous one.
    pub(crate) fn add_overrides(&mut self, values: &[(&str, i64)]) {
        let mut settings = self.settings.clone();
        settings.overrides.extend(values.iter().map(|(name, value)| (name.to_string(), value.to_string())));
        self.host.configure(settings);
    }

    pub(crate) fn check_settings(&self) -> CommandResult<()> {
        match self.run_query(Snapshot::check_settings) {
            // The next query reports the errors in the file.
            Ok(()) | Err(RequestError::File(_)) => Ok(()),
            Err(error) => self.report_request_error(error).map(drop),
        }
    }

    pub(crate) fn solve(&self) -> FileResults {
        self.run_query(|snapshot, document| snapshot.results(document, Stage::Full))
    }

    pub(crate) fn compute_totals(&self, results: &FileResults) -> Vec<Total> {
        let reports =
            results.blocks.iter().map(|block| (&*block.kind, (&*block.name, block.report.as_deref())));
        compute_totals(&self.solvers, reports)
    }

    /// Opens a session that is never dropped, since freeing a large table only delays the exit.
    pub(crate) fn open_leaked(input: &Input) -> CommandResult<&'static Self> {
        Ok(Box::leak(Box::new(Self::open(&input.file, &input.options)?)))
    }

    pub(crate) fn run_query<T>(&self, query: impl FnOnce(&Snapshot, Document) -> Cancellable<T>) -> T {
        let indicator = ProgressIndicator::default();
        query(&indicator.attach_to_snapshot(self.host.snapshot()), self.document)
            .expect("no edit cancels the query")
    }

    /// Prints the diagnostics of an error in the file, or returns an invalid request as a command error.
    pub(crate) fn report_request_error(&self, error: RequestError) -> CommandResult {
        match error {
            RequestError::Request { message, help } => Err(CommandError { message, help }),
            RequestError::File(errors) => Ok(diagnostics::print_diagnostics(&self.source, &errors)),
        }
    }
}

fn create_settings(options: &Options) -> Settings {
    let count_cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let budget = Budget {
        positions: options.limit,
        cap: None,
        memory: options.memory.unwrap_or_else(crate::memory::get_command_default),
        threads: options.threads.unwrap_or_else(count_cores),
    };
    Settings {
        budget,
        overrides: options.set.clone(),
        game: options.game.clone(),
        from: options.from.clone(),
        lists_starts: options.lists_starts,
    }
}
