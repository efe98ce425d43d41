//! A pursuit problem that is built in Rust and solved through the plugin interface.

use std::sync::Arc;

use gamespec_model::{Block, Item, Statement, Value};
use gamespec_plugin::{Budget, Context, JobCache, Report, Solver, SolverDispatcher, SolverEnvironment};
use gamespec_solver_pursuit::PursuitSolver;

#[derive(Clone, Debug)]
pub(crate) struct PursuitFixture {
    pub pursuers: Vec<Vec<i64>>,
    pub evaders: Vec<Vec<i64>>,
    pub captures: usize,
    pub distinct: bool,
}

pub(crate) struct SolvedReport(pub Report);

struct EmptyEnvironment;

impl SolverEnvironment for EmptyEnvironment {
    fn find_block(&self, _: &str) -> Option<Arc<Block>> {
        None
    }
    fn poll(&self) {}
    fn report_progress(&self, _: u64) {}
}

impl PursuitFixture {
    pub(crate) fn new<const K: usize>(pursuers: &[[i64; K]], evaders: &[[i64; K]], captures: usize) -> Self {
        let points = |points: &[[i64; K]]| points.iter().map(|point| point.to_vec()).collect();
        Self { pursuers: points(pursuers), evaders: points(evaders), captures, distinct: false }
    }

    pub(crate) fn build_block(&self) -> Block {
        let mut statements = Vec::new();
        for (word, points) in [("pursuer", &self.pursuers), ("evader", &self.evaders)] {
            statements.extend(points.iter().enumerate().map(|(index, point)| Statement {
                word,
                name: Some(format!("{}{}", &word[..1], index + 1).into()),
                items: vec![Item { key: None, value: Value::tuple(point.iter().copied().map(Value::Int)) }],
            }));
        }
        let goal = [("captures", Value::Int(self.captures as i64)), ("distinct", Value::Bool(self.distinct))];
        statements.push(Statement {
            word: "goal",
            name: None,
            items: goal.map(|(key, value)| Item { key: Some(key), value }).to_vec(),
        });
        Block {
            kind: "pursuit",
            name: "problem".into(),
            game: None,
            statements,
            texts: Vec::new(),
            phrases: Default::default(),
        }
    }

    pub(crate) fn solve(&self) -> SolvedReport {
        let solvers: [Box<dyn Solver>; 1] = [Box::new(PursuitSolver::default())];
        let budget = Budget { positions: None, cap: None, memory: 1 << 20, threads: 1 };
        let (block, job_cache) = (Arc::new(self.build_block()), JobCache::new(1 << 20));
        SolvedReport(
            SolverDispatcher::new(
                &solvers,
                Context { block: &block, budget, job_cache: &job_cache, surroundings: &EmptyEnvironment },
            )
            .build_report(),
        )
    }
}

impl SolvedReport {
    pub(crate) fn get_fact(&self, name: &str) -> &Value {
        let fact = self.0.facts.iter().find(|(key, _)| *key == name);
        &fact.unwrap_or_else(|| panic!("no {name} in {:?}", self.0)).1
    }

    pub(crate) fn get_text_fact(&self, name: &str) -> String {
        self.get_fact(name).to_string().replace('"', "")
    }

    pub(crate) fn get_numeric_fact(&self, name: &str) -> Option<f64> {
        self.get_fact(name).as_real().ok().map(|real| real.to_f64())
    }
}
