//! Answers the requests about one `pool` block.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::sync::Arc;

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Fault, Host, Stop, Value};
use gamespec_plugin::{Context, Finding, HoverTarget, Job, MemorySize, Report, Session, Shape, View};
use num_traits::Signed;
use rustc_hash::FxBuildHasher;

use crate::allocation::{self, Allocation};
use crate::kelly::{self, Kelly};
use crate::number::to_value;
use crate::pool::Pool;
use crate::presentation::{self, PoolPresenter};
use crate::{single_bet, validation};

pub(crate) struct PoolSession<'a> {
    context: Context<'a>,
    pool: OnceCell<Result<Arc<Pool>, Vec<Fault>>>,
    allocation: OnceCell<Arc<Allocation>>,
    kelly: OnceCell<Arc<Kelly>>,
}

impl<'a> PoolSession<'a> {
    pub(crate) fn new(context: Context<'a>) -> Self {
        Self { context, pool: OnceCell::new(), allocation: OnceCell::new(), kelly: OnceCell::new() }
    }

    fn get_validation_result(&self) -> &Result<Arc<Pool>, Vec<Fault>> {
        self.pool.get_or_init(|| validation::validate_block(self.context.block).map(Arc::new))
    }

    fn get_pool(&self) -> Result<&Arc<Pool>, Fault> {
        self.get_validation_result().as_ref().map_err(|faults| faults[0].clone())
    }

    fn run_cached<V: MemorySize>(
        &self,
        pool: &Arc<Pool>,
        compute: impl FnOnce(&Pool, &Job) -> V + Send + 'static,
    ) -> Arc<V> {
        let job_pool = pool.clone();
        self.context.stored(FxBuildHasher.hash_one(pool), pool.clone(), move |job| compute(&job_pool, job))
    }

    fn get_allocation(&self, pool: &Arc<Pool>) -> &Allocation {
        self.allocation.get_or_init(|| {
            self.run_cached(pool, |pool, job| Allocation(allocation::find_best_plan(pool, &|| job.poll())))
        })
    }

    fn get_kelly_stakes(&self, pool: &Arc<Pool>) -> Result<&Kelly, Fault> {
        let bankroll = pool.bankroll.clone().ok_or_else(|| {
            Fault::new(Code::NoValue, message!("missing-bankroll"))
                .with_help(message!("missing-bankroll-help"))
        })?;
        if pool.has_underrated()
            && let Some(outcome) = pool.outcomes.iter().find(|outcome| outcome.is_unbacked())
        {
            let fault = Fault::new(Code::NoValue, message!("no-kelly-stakes", outcome = outcome.name));
            return Err(fault.with_help(message!("no-kelly-stakes-help")));
        }
        Ok(self.kelly.get_or_init(|| {
            self.run_cached(pool, move |pool, job| kelly::find_best_stakes(pool, &bankroll, &|| job.poll()))
        }))
    }

    fn create_presenter(&self) -> Result<PoolPresenter<'_>, Fault> {
        let pool = self.get_pool()?;
        let kelly = pool.bankroll.is_some().then(|| self.get_kelly_stakes(pool));
        Ok(PoolPresenter {
            name: &self.context.block.name,
            pool,
            allocation: &self.get_allocation(pool).0,
            kelly,
        })
    }
}

impl Session for PoolSession<'_> {
    fn report(&self, _: &dyn Host) -> Report {
        match self.create_presenter() {
            Ok(presenter) => presenter.build_report(&|| self.context.surroundings.poll()),
            Err(_) => {
                let faults = self.get_validation_result().as_ref().err().into_iter().flatten();
                Report { findings: faults.cloned().map(Finding::from).collect(), ..Report::default() }
            }
        }
    }

    fn call(&self, function: &'static str, arguments: &[Value], _: &dyn Host) -> Result<Value, Stop> {
        let pool = self.get_pool()?;
        let get_plan = || {
            self.get_allocation(pool)
                .0
                .as_ref()
                .map_err(|error| presentation::create_allocation_fault(pool, error))
        };
        let get_index = || find_outcome_index(pool, arguments);
        Ok(match (function, arguments) {
            ("best_stakes", _) => Value::list(get_plan()?.stakes.iter().map(to_value)),
            ("best_profit", _) => to_value(&get_plan()?.profit),
            ("kelly_stakes", _) => self.get_kelly_stakes(pool)?.convert_stakes_to_value(),
            ("underrated", _) => Value::Bool(pool.is_underrated(&pool.outcomes[get_index()?])),
            ("best_stake", _) => {
                let bet = single_bet::find_best_bet(pool, get_index()?)
                    .map_err(|no_optimum| presentation::create_no_optimum_fault(pool, &no_optimum))?;
                to_value(&bet.stake)
            }
            ("profit", [_, stake]) => {
                let amount = stake.as_real()?.to_rational();
                if amount.is_negative() {
                    let message = message!("negative-stake-argument", stake = stake.to_string());
                    return Err(Fault::new(Code::InvalidValue, message).into());
                }
                to_value(&pool.compute_single_bet_profit(&pool.outcomes[get_index()?], &amount))
            }
            ("dead_zone", _) => {
                let (low, high) = pool
                    .find_dead_zone(&pool.outcomes[get_index()?])
                    .ok_or_else(|| create_dead_zone_fault(pool))?;
                Value::tuple([to_value(&low), to_value(&high)])
            }
            _ => return Err(Fault::unsupported(message!("unsupported-function", function)).into()),
        })
    }

    fn evidence(&self, function: &'static str, arguments: &[Value], _: &dyn Host) -> Vec<Message> {
        let ("underrated", Ok(pool)) = (function, self.get_pool()) else { return Vec::new() };
        let outcome = find_outcome_index(pool, arguments).map(|index| &pool.outcomes[index]);
        outcome.into_iter().map(|outcome| presentation::compare_share_and_chance(pool, outcome)).collect()
    }

    fn describe(&self, target: &HoverTarget, _: &dyn Host) -> Vec<Shape> {
        let (HoverTarget::Part(anchor), Ok(presenter)) = (target, self.create_presenter()) else {
            return Vec::new();
        };
        match *anchor {
            Anchor::Header => presenter.build_overview(),
            Anchor::Statement(statement) => {
                let index = presenter.pool.outcomes.iter().position(|outcome| outcome.statement == statement);
                index.map(|index| presenter.describe_outcome(index)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn view(&self, view: &View, _: &dyn Host) -> Option<Result<Vec<Shape>, Fault>> {
        Some(match view {
            View::Table { .. } => {
                self.create_presenter().map(|presenter| vec![presenter.build_table(usize::MAX)])
            }
            View::Picture => self.create_presenter().map(|presenter| vec![presenter.build_picture()]),
            View::Explain { .. } => self.create_presenter().map(|presenter| presenter.build_explanation()),
            _ => return None,
        })
    }
}

fn find_outcome_index(pool: &Pool, arguments: &[Value]) -> Result<usize, Fault> {
    let index = match arguments.first() {
        Some(Value::Symbol(name)) => pool.outcomes.iter().position(|outcome| outcome.name == *name),
        _ => None,
    };
    index.ok_or_else(|| Fault::new(Code::TypeMismatch, message!("expected-outcome")))
}

fn create_dead_zone_fault(pool: &Pool) -> Fault {
    match pool.outcomes.len() {
        2 => Fault::new(Code::NoValue, message!("dead-zone-needs-fixed-stake"))
            .with_help(message!("dead-zone-needs-fixed-stake-help")),
        count => Fault::new(Code::NoValue, message!("dead-zone-needs-two-outcomes", count)),
    }
}
