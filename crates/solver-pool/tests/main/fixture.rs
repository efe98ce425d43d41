//! A pool that is built in Rust and solved through the plugin interface.

use std::sync::Arc;

use gamespec_model::{Block, Fault, Host, Item, Statement, Stop, Value};
use gamespec_plugin::{Budget, Context, JobCache, Report, Solver, SolverDispatcher, SolverEnvironment};
use gamespec_solver_pool::PoolSolver;
use num_rational::BigRational;

#[derive(Clone, Debug, Default)]
pub(crate) struct PoolFixture {
    /// The `staked` amount and the `chance`, in per cent, of each outcome. All numbers are rounded to four
    /// decimals.
    pub outcomes: Vec<(f64, f64)>,
    /// In per cent.
    pub take: f64,
    pub budget: Option<f64>,
    pub min: Option<f64>,
    pub step: Option<f64>,
    pub fixed: Option<f64>,
    pub bankroll: Option<f64>,
}

struct EmptyEnvironment;

impl SolverEnvironment for EmptyEnvironment {
    fn find_block(&self, _: &str) -> Option<Arc<Block>> {
        None
    }
    fn poll(&self) {}
    fn report_progress(&self, _: u64) {}
}

pub(crate) fn create_exact_value(x: f64, divisor: i64) -> Value {
    Value::Real(BigRational::new(((x * 1e4).round() as i128).into(), (10_000 * divisor).into()).into())
}

pub(crate) fn create_outcome_symbol(index: usize) -> Value {
    Value::Symbol(format!("o{index}").into())
}

pub(crate) fn to_floats(value: &Value) -> Vec<f64> {
    let items = value.iter_items().map_or_else(|_| vec![value.clone()], Iterator::collect);
    items.iter().map(|item| item.as_real().unwrap().to_f64()).collect()
}

impl PoolFixture {
    pub(crate) fn from_outcomes(outcomes: &[(f64, f64)]) -> Self {
        Self { outcomes: outcomes.to_vec(), ..Self::default() }
    }

    pub(crate) fn call(&self, function: &'static str, arguments: &[Value]) -> Result<Value, Fault> {
        self.run_dispatcher(|dispatcher| dispatcher.call(function, arguments)).map_err(|stop| match stop {
            Stop::Fault(fault) => *fault,
            Stop::Unknown(reason) => panic!("{reason:?}"),
        })
    }

    pub(crate) fn call_for_floats(&self, function: &'static str, arguments: &[Value]) -> Vec<f64> {
        to_floats(&self.call(function, arguments).unwrap_or_else(|fault| panic!("{fault:?} in {self:?}")))
    }

    pub(crate) fn build_report(&self) -> Report {
        self.run_dispatcher(|dispatcher| dispatcher.build_report())
    }

    fn run_dispatcher<T>(&self, query: impl FnOnce(&SolverDispatcher) -> T) -> T {
        let solvers: [Box<dyn Solver>; 1] = [Box::new(PoolSolver::default())];
        let budget = Budget { positions: None, cap: None, memory: 1 << 20, threads: 1 };
        let (block, job_cache) = (Arc::new(self.build_block()), JobCache::new(1 << 20));
        query(&SolverDispatcher::new(
            &solvers,
            Context { block: &block, budget, job_cache: &job_cache, surroundings: &EmptyEnvironment },
        ))
    }

    fn build_block(&self) -> Block {
        let create_item =
            |key, x: Option<f64>, divisor| x.map(|x| Item { key, value: create_exact_value(x, divisor) });
        let create_statement = |word, name, items: &[Option<Item>]| Statement {
            word,
            name,
            items: items.iter().flatten().cloned().collect(),
        };
        let outcomes = self.outcomes.iter().enumerate().map(|(index, &(staked, chance))| {
            let items = [
                create_item(Some("staked"), Some(staked), 1),
                create_item(Some("chance"), Some(chance), 100),
            ];
            create_statement("outcome", Some(create_outcome_symbol(index).to_string().into()), &items)
        });
        let stake = [("min", self.min), ("step", self.step), ("fixed", self.fixed)]
            .map(|(key, x)| create_item(Some(key), x, 1));
        let settings = [
            create_statement("take", None, &[create_item(None, Some(self.take), 100)]),
            create_statement("budget", None, &[create_item(None, self.budget, 1)]),
            create_statement("bankroll", None, &[create_item(None, self.bankroll, 1)]),
            create_statement("stake", None, &stake),
        ];
        let statements = outcomes.chain(settings).filter(|statement| !statement.items.is_empty()).collect();
        Block {
            kind: "pool",
            name: "pool".into(),
            game: None,
            statements,
            texts: Vec::new(),
            phrases: Default::default(),
        }
    }
}
