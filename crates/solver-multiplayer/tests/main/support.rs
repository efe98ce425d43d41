//! A checked file with a job cache.

use std::sync::Arc;

use gamespec_check::{CheckedFile, Input, Overrides, check_file, collect_keywords};
use gamespec_model::{Block, Game, Host, Position, State, Stop, Value};
use gamespec_plugin::{
    Answer, Budget, Cell, Context, JobCache, Shape, Solver, SolverDispatcher, SolverEnvironment,
};
use gamespec_solver_multiplayer::Multiplayer;
use itertools::Itertools;

pub(crate) const NIM: &str =
    "players A, B, C\nstate a, b\nmove left(k in 1..a): a -= k\nmove right(k in 1..b): b -= k\n";

pub(crate) struct TestFile {
    checked: CheckedFile,
    solvers: [Box<dyn Solver>; 1],
    pub(crate) job_cache: JobCache,
}

impl SolverEnvironment for TestFile {
    fn find_block(&self, name: &str) -> Option<Arc<Block>> {
        self.checked.blocks.iter().flat_map(|block| &block.model).find(|block| *block.name == *name).cloned()
    }

    fn poll(&self) {}

    fn report_progress(&self, _positions: u64) {}
}

impl TestFile {
    pub(crate) fn new(text: &str) -> Self {
        let solver = Multiplayer::default();
        let descriptions = &[solver.description().clone()];
        let tree = &gamespec_syntax::parse(text, &collect_keywords(descriptions));
        let checked =
            check_file(Input { text, tree, descriptions, overrides: &Overrides::default(), poll: &|| {} });
        let errors = tree.diagnostics.iter().chain(&checked.diagnostics).collect_vec();
        assert!(errors.is_empty(), "{errors:?} in\n{text}");
        Self { checked, solvers: [Box::new(solver)], job_cache: JobCache::new(1 << 30) }
    }

    fn get_first_block(&self) -> &Arc<Block> {
        self.checked.blocks[0].model.as_ref().unwrap()
    }

    pub(crate) fn get_game(&self) -> &Game {
        self.get_first_block().game.as_ref().unwrap()
    }

    pub(crate) fn count_players(&self) -> u8 {
        self.get_game().schema.state_schema.players.len() as u8
    }

    pub(crate) fn create_position(&self, state: &State) -> Value {
        Value::Position(Position::new(self.get_game().schema.clone(), state.clone()))
    }

    /// Returns a client whose queries all belong to one question.
    pub(crate) fn create_client(&self) -> QueryClient<'_> {
        let budget = Budget { positions: None, cap: None, memory: 1 << 30, threads: 1 };
        let context =
            Context { block: self.get_first_block(), budget, job_cache: &self.job_cache, surroundings: self };
        QueryClient { file: self, dispatcher: SolverDispatcher::new(&self.solvers, context) }
    }

    /// Returns the value and the findings, with their help, of each question of the first block.
    pub(crate) fn format_answers(&self) -> String {
        let format_answer = |answer: Answer| {
            let findings = answer.findings.iter().flat_map(|finding| {
                let help = finding.help.iter().map(|help| format!("  help: {help}"));
                [format!("{}: {}", finding.code, finding.message)].into_iter().chain(help)
            });
            answer.value.iter().map(Value::to_string).chain(findings).map(|line| line + "\n").join("")
        };
        let questions = self.checked.blocks[0].questions.iter();
        questions
            .map(|question| {
                format_answer(
                    self.create_client().dispatcher.answer_question(question.model.as_ref().unwrap()),
                )
            })
            .join("")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply<T> {
    Known(T),
    Unknown,
    Refused,
}

impl<T> Reply<T> {
    #[track_caller]
    pub(crate) fn unwrap(self) -> T {
        let Self::Known(value) = self else { panic!("there is no answer") };
        value
    }
}

pub(crate) struct QueryClient<'a> {
    file: &'a TestFile,
    pub(crate) dispatcher: SolverDispatcher<'a>,
}

impl QueryClient<'_> {
    fn call_function<T>(
        &self,
        function: &'static str,
        arguments: &[Value],
        read: impl Fn(Value) -> T,
    ) -> Reply<T> {
        match self.dispatcher.call(function, arguments) {
            Ok(value) => Reply::Known(read(value)),
            Err(Stop::Unknown(_)) => Reply::Unknown,
            Err(stop) if stop.is_unsupported() => Reply::Refused,
            Err(stop) => panic!("{stop:?}"),
        }
    }

    /// Calls a function that returns a player or a list of players.
    pub(crate) fn query_players(&self, function: &'static str, state: &State) -> Reply<Vec<u8>> {
        let turn = |player: Value| self.file.get_game().schema.state_schema.find_turn(&player).unwrap();
        self.call_function(function, &[self.file.create_position(state)], |value| match value.is_list() {
            true => value.iter_items().unwrap().map(turn).collect(),
            false => vec![turn(value)],
        })
    }

    pub(crate) fn can_make(&self, team: &[u8], player: u8, win: bool, state: &State) -> Reply<bool> {
        let space = &self.file.get_game().schema.state_schema;
        let team = Value::list(team.iter().map(|&member| space.get_player(member)));
        let function = if win { "can_make_win" } else { "can_make_lose" };
        self.call_function(
            function,
            &[team, space.get_player(player), self.file.create_position(state)],
            |value| value == Value::Bool(true),
        )
    }
}

pub(crate) fn create_state(cells: &[i64], turn: u8) -> State {
    State { cells: cells.into(), turn }
}

/// Returns one line for each sentence, row or node of `shapes`.
pub(crate) fn format_shapes(shapes: &[Shape]) -> String {
    let row = |cells: &[Cell<String>]| cells.iter().map(|cell| &cell.text).join(" | ");
    let lines = |shape: Shape<String>| match shape {
        Shape::Heading(text) | Shape::Paragraph(text) => vec![text.clone()],
        Shape::Bullets(items) => items.clone(),
        Shape::Table(table) | Shape::PositionTable(table, _) => {
            table.rows.iter().map(|cells| row(cells)).collect()
        }
        Shape::Grid(grid) => (grid.rows.iter().zip(grid.cells.chunks(grid.columns.len())))
            .map(|(name, cells)| format!("{name}: {}", row(cells)))
            .collect(),
        Shape::Tree(tree) => (tree.nodes.iter())
            .map(|node| format!("{:?} {} {} {}", node.parent, node.played, node.position, node.label.text))
            .collect(),
        other => panic!("unexpected {other:?}"),
    };
    gamespec_plugin::localized::localize_shapes(shapes, Default::default())
        .into_iter()
        .flat_map(lines)
        .map(|line| line + "\n")
        .collect()
}
