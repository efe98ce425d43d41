//! A document in a host of its own. `§` in its text marks the cursor.

use std::path::Path;

use gamespec_analysis::{Document, FileResults, Host, STACK_BYTES, Settings, Snapshot, Stage};
use gamespec_diagnostic::{Edit, Offset, Span};
use gamespec_plugin::{Budget, Solver, Solvers};

pub(crate) const STONES: &str = "state n\nstart 7\nmove take(k in 1..2) when k <= n: n -= k\n";

pub(crate) fn create_settings() -> Settings {
    Settings {
        lists_starts: true,
        ..Settings::new(Budget { positions: None, cap: None, memory: 1 << 28, threads: 1 })
    }
}

pub(crate) fn create_solvers() -> Solvers {
    let solvers: Vec<Box<dyn Solver>> = vec![
        Box::new(gamespec_solver_winloss::WinLoss::default()),
        Box::new(gamespec_solver_pool::PoolSolver::default()),
    ];
    solvers.into()
}

pub(crate) fn read_examples() -> Vec<String> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut paths: Vec<_> =
        std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "game"));
    paths.sort();
    assert!(!paths.is_empty());
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

pub(crate) fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::thread::JoinHandle<T> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap()
}

pub(crate) struct Fixture {
    pub(crate) host: Host,
    pub(crate) document: Document,
    pub(crate) text: String,
    pub(crate) cursor: Offset,
}

impl Fixture {
    pub(crate) fn new(marked: &str) -> Self {
        Self::with_host(Host::new(create_solvers(), create_settings()), marked)
    }

    pub(crate) fn with_host(mut host: Host, marked: &str) -> Self {
        let (text, cursor) = (marked.replace('§', ""), Offset::of(marked.split('§').next().unwrap()));
        Self { document: host.open(text.clone()), host, text, cursor }
    }

    pub(crate) fn set_text(&mut self, text: String) {
        self.host.change(self.document, text.clone());
        self.text = text;
    }

    pub(crate) fn replace(&mut self, old: &str, new: &str) {
        assert!(self.text.contains(old), "no `{old}` in the text");
        self.set_text(self.text.replace(old, new));
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.host.snapshot()
    }

    pub(crate) fn compute_results(&self, stage: Stage) -> FileResults {
        self.snapshot().results(self.document, stage).unwrap()
    }

    pub(crate) fn compute_full_results(&self) -> FileResults {
        self.compute_results(Stage::Full)
    }

    pub(crate) fn get_full_span(&self) -> Span {
        Span::up_to(Offset::of(&self.text))
    }

    pub(crate) fn get_line_number(&self, offset: Offset) -> usize {
        self.text[Span::up_to(offset)].matches('\n').count() + 1
    }

    /// Formats each diagnostic as `LINE CODE`.
    pub(crate) fn list_diagnostics(&self, stage: Stage) -> Vec<String> {
        let diagnostics = self.compute_results(stage).diagnostics;
        diagnostics
            .iter()
            .map(|diagnostic| {
                format!("{} {}", self.get_line_number(diagnostic.span.start()), diagnostic.code)
            })
            .collect()
    }

    /// The value of each question, or `-`.
    pub(crate) fn list_answers(&self, stage: Stage) -> Vec<String> {
        let questions = self.compute_results(stage).blocks.into_iter().flat_map(|block| block.questions);
        let value = |answer: Option<&gamespec_plugin::Answer>| Some(answer?.value.as_ref()?.to_string());
        questions.map(|question| value(question.answer.as_deref()).unwrap_or("-".into())).collect()
    }

    pub(crate) fn apply_edits(&self, edits: &[Edit]) -> String {
        let mut text = self.text.clone();
        for edit in edits.iter().rev() {
            text.replace_range(std::ops::Range::<usize>::from(edit.span), &edit.text);
        }
        text
    }
}
