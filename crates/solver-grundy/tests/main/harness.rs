//! Runs the whole analysis on a file, with this solver and `winloss`.

use std::sync::Arc;

use gamespec_analysis::{Document, FileResults, Host, Settings, Stage};
use gamespec_check::{Input, Overrides, check_file, collect_keywords};
use gamespec_diagnostic::Severity;
use gamespec_model::Block;
use gamespec_plugin::{Budget, Solver};
use gamespec_solver_grundy::Grundy;
use gamespec_solver_winloss::WinLoss;
use itertools::Itertools;

pub(crate) const KAYLES: &str =
    "game kayles\nstate n\nmove knock(k in 1..2, i in 0..(n - k) // 2) -> kayles(i) + kayles(n - k - i)\n";
pub(crate) const NIM: &str = "game nim\nstate n\nmove take(k in 1..n): n -= k\n";
pub(crate) const GRUNDYS: &str =
    "game heap\nstate n\nmove split(k in 1..(n - 1) // 2) -> heap(k) + heap(n - k)\n";

pub(crate) struct File {
    pub(crate) host: Host,
    pub(crate) document: Document,
}

impl File {
    pub(crate) fn new(text: &str) -> Self {
        Self::with_memory(text, 1 << 30)
    }

    pub(crate) fn with_memory(text: &str, memory: u64) -> Self {
        let solvers: Vec<Box<dyn Solver>> = vec![Box::new(WinLoss::default()), Box::new(Grundy::default())];
        let budget = Budget { positions: None, cap: None, memory, threads: 1 };
        let mut host = Host::new(solvers.into(), Settings::new(budget));
        let document = host.open(text.into());
        Self { host, document }
    }

    pub(crate) fn get_results(&self) -> FileResults {
        self.host.snapshot().results(self.document, Stage::Full).unwrap()
    }

    /// Returns the answer to each question, or `?` if it is unknown.
    pub(crate) fn list_answers(&self) -> Vec<String> {
        let questions = self.get_results().blocks.into_iter().flat_map(|block| block.questions);
        questions
            .map(|question| question.answer?.value.as_ref().map(ToString::to_string))
            .map(|value| value.unwrap_or("?".into()))
            .collect()
    }

    /// Returns the errors and warnings, each as its code, message and help.
    pub(crate) fn list_problems(&self) -> Vec<String> {
        let serious = self
            .get_results()
            .diagnostics
            .into_iter()
            .filter(|found| matches!(found.severity, Severity::Error | Severity::Warning));
        serious
            .map(|found| format!("{}: {} | {}", found.code, found.message, found.help.iter().join(" | ")))
            .collect()
    }

    pub(crate) fn get_block(&self, name: &str) -> Arc<Block> {
        let (snapshot, descriptions) = (self.host.snapshot(), &[Grundy::default().description().clone()]);
        let text = snapshot.get_text(self.document);
        let tree = &gamespec_syntax::parse(text, &collect_keywords(descriptions));
        let checked =
            check_file(Input { text, tree, descriptions, overrides: &Overrides::default(), poll: &|| {} });
        checked
            .blocks
            .iter()
            .flat_map(|block| &block.model)
            .find(|block| *block.name == *name)
            .unwrap()
            .clone()
    }
}

/// Asserts that `text` has no error or warning, and returns its answers.
#[track_caller]
pub(crate) fn solve_cleanly(text: &str) -> Vec<String> {
    let file = File::new(text);
    assert_eq!(file.list_problems(), [""; 0], "in\n{text}");
    file.list_answers()
}

/// Asserts that `text` has exactly one error or warning, which contains all `fragments`, and returns it.
#[track_caller]
pub(crate) fn assert_diagnostic(text: &str, fragments: &[&str]) -> String {
    let problems = File::new(text).list_problems();
    let [only] = &problems[..] else { panic!("{problems:#?} in\n{text}") };
    assert!(fragments.iter().all(|word| only.contains(word)), "{only}\nlacks one of {fragments:?}");
    only.clone()
}

pub(crate) fn format_list(values: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("[{}]", values.into_iter().join(", "))
}
