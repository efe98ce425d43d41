//! A checked file with a job cache.

use std::rc::Rc;
use std::sync::Arc;

use gamespec_check::{CheckedFile, Input, Overrides, check_file, collect_keywords};
use gamespec_model::{Anchor, Block, Game, Position, State, Value};
use gamespec_plugin::{
    Answer, Budget, Context, Finding, JobCache, QuickFix, Report, Shape, Solver, SolverDispatcher,
    SolverEnvironment, View,
};
use gamespec_solver_winloss::WinLoss;
use itertools::Itertools;

pub(crate) struct TestFile {
    checked: CheckedFile,
    solvers: Vec<Box<dyn Solver>>,
    pub(crate) job_cache: Rc<JobCache>,
    pub(crate) budget: Budget,
}

impl SolverEnvironment for TestFile {
    fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        self.checked.blocks.iter().filter_map(|block| block.model.clone()).find(|block| &*block.name == name)
    }

    fn poll(&self) {}

    fn report_progress(&self, _positions: u64) {}
}

impl TestFile {
    pub(crate) fn new(text: &str) -> Self {
        let solvers: Vec<Box<dyn Solver>> = vec![Box::new(WinLoss::default())];
        let descriptions = [solvers[0].description().clone()];
        let tree = gamespec_syntax::parse(text, &collect_keywords(&descriptions));
        let overrides = Overrides::default();
        let checked = check_file(Input {
            text,
            tree: &tree,
            descriptions: &descriptions,
            overrides: &overrides,
            poll: &|| {},
        });
        assert_eq!((&tree.diagnostics[..], &checked.diagnostics[..]), (&[][..], &[][..]), "in\n{text}");
        let budget = Budget { positions: None, cap: None, memory: 1 << 30, threads: 1 };
        Self { checked, solvers, job_cache: Rc::new(JobCache::new(1 << 30)), budget }
    }

    /// Returns a file with `text` that shares this file's job cache and budget.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { job_cache: self.job_cache.clone(), budget: self.budget, ..Self::new(text) }
    }

    fn get_first_block(&self) -> &Arc<Block> {
        self.checked.blocks[0].model.as_ref().unwrap()
    }

    pub(crate) fn get_game(&self) -> &Game {
        self.get_first_block().game.as_ref().unwrap()
    }

    pub(crate) fn create_position(&self, state: &State) -> Position {
        Position::new(self.get_game().schema.clone(), state.clone())
    }

    pub(crate) fn create_value(&self, state: &State) -> Value {
        Value::Position(self.create_position(state))
    }

    pub(crate) fn get_start(&self) -> &State {
        &self.get_game().starts[0][0]
    }

    pub(crate) fn create_dispatcher(&self) -> SolverDispatcher<'_> {
        let context = Context {
            block: self.get_first_block(),
            budget: self.budget,
            job_cache: &self.job_cache,
            surroundings: self,
        };
        SolverDispatcher::new(&self.solvers, context)
    }

    pub(crate) fn compute_report(&self) -> Report {
        self.create_dispatcher().build_report()
    }

    pub(crate) fn compute_answer(&self, index: usize) -> Answer {
        self.create_dispatcher()
            .answer_question(self.checked.blocks[0].questions[index].model.as_ref().unwrap())
    }

    pub(crate) fn compute_answers(&self) -> Vec<Answer> {
        (0..self.checked.blocks[0].questions.len()).map(|index| self.compute_answer(index)).collect()
    }

    /// Returns each answer as text, or `?` if it has no value.
    pub(crate) fn format_answers(&self) -> Vec<String> {
        self.compute_answers()
            .iter()
            .map(|answer| answer.value.as_ref().map_or("?".into(), Value::to_string))
            .collect()
    }

    pub(crate) fn compute_view(&self, view: View) -> Vec<Shape> {
        self.create_dispatcher().build_view(&view).unwrap()
    }

    /// Returns the findings of the report, and then those of the questions.
    pub(crate) fn format_findings(&self) -> String {
        let all = self
            .compute_report()
            .findings
            .into_iter()
            .chain(self.compute_answers().into_iter().flat_map(|answer| answer.findings));
        all.map(|finding| format_finding(&finding)).join("")
    }
}

fn format_finding(Finding { code, severity, location, message, help, fixes }: &Finding) -> String {
    let anchor =
        location.iter().map(|location| location.anchor).find(|anchor| !matches!(anchor, Anchor::Expr(..)));
    let location = anchor.map(|anchor| format!(" at {anchor:?}")).unwrap_or_default();
    let help = help.iter().map(|help| format!("  help: {help}\n"));
    let fixes = fixes.iter().map(|fix| match fix {
        QuickFix::Add { title, after, statement } => {
            format!("  fix: {title}: add {statement:?} after {after:?}\n")
        }
        QuickFix::Replace { title, anchor, statement: text }
        | QuickFix::ReplaceName { title, anchor, text } => {
            format!("  fix: {title}: write {text:?} at {anchor:?}\n")
        }
        QuickFix::SetLimit(limit) => format!("  fix: set the limit to {limit}\n"),
    });
    format!("{severity} {code}{location}: {message}\n{}", help.chain(fixes).join(""))
}

/// Returns the text of `shapes`, with one line for each sentence or row.
pub(crate) fn format_shapes(shapes: &[Shape]) -> String {
    format_shapes_in(shapes, gamespec_diagnostic::Locale::English)
}

pub(crate) fn format_shapes_in(shapes: &[Shape], locale: gamespec_diagnostic::Locale) -> String {
    let lines = |shape: Shape<String>| match shape {
        Shape::Heading(text) | Shape::Paragraph(text) => vec![text.clone()],
        Shape::Bullets(items) => items.clone(),
        Shape::Table(table) | Shape::PositionTable(table, _) => {
            table.rows.iter().map(|row| row.iter().map(|cell| &cell.text).join(" | ")).collect()
        }
        Shape::Grid(grid) => grid
            .cells
            .chunks(grid.columns.len())
            .map(|row| row.iter().map(|cell| &cell.text).join(" "))
            .collect(),
        Shape::MoveSequence(play) => {
            vec![format!("{}; {}", play.moves.iter().map(|step| step.join(" ")).join(", "), play.ending)]
        }
        _ => Vec::new(),
    };
    gamespec_plugin::localized::localize_shapes(shapes, locale)
        .into_iter()
        .flat_map(lines)
        .map(|line| line + "\n")
        .collect()
}
