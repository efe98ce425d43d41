//! Answers the requests about one `pursuit` block.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::sync::Arc;

use gamespec_diagnostic::{Code, message};
use gamespec_model::{Anchor, Fault, Host, Stop, Value};
use gamespec_plugin::{Context, Finding, HoverTarget, MemorySize, Report, Session, Shape, View};
use rustc_hash::FxBuildHasher;

use crate::geometry::FloatPoint;
use crate::problem::PursuitProblem;
use crate::solution::Solution;
use crate::solve::{self, Verdict};
use crate::trials;
use crate::work::WorkBudget;

/// `None` if the work budget was exhausted.
struct CachedSolution(Option<Arc<Solution>>);

impl MemorySize for CachedSolution {
    fn count_bytes(&self) -> usize {
        let samples = self.0.iter().flat_map(|solution| &solution.trials).flat_map(|trial| &trial.samples);
        1000 + samples.map(|(_, positions)| (positions.len() + 1) * size_of::<FloatPoint>()).sum::<usize>()
    }
}

pub(crate) struct PursuitSession<'a> {
    context: Context<'a>,
    solution: OnceCell<Result<Arc<Solution>, Vec<Fault>>>,
}

impl<'a> PursuitSession<'a> {
    pub(crate) fn new(context: Context<'a>) -> Self {
        Self { context, solution: OnceCell::new() }
    }

    fn solve_once(&self) -> &Result<Arc<Solution>, Vec<Fault>> {
        self.solution.get_or_init(|| {
            let problem = PursuitProblem::from_block(self.context.block)?;
            let cached = self.context.stored(FxBuildHasher.hash_one(&problem), problem.clone(), |job| {
                let poll = || job.poll();
                CachedSolution(solve::solve(&problem, &WorkBudget::new(&poll)).ok().map(|verdict| {
                    let trials = match &verdict {
                        Verdict::Capture(strategy) => trials::run_trials(&problem, strategy, &poll),
                        _ => Vec::new(),
                    };
                    Arc::new(Solution { problem, verdict, trials })
                }))
            });
            cached.0.clone().ok_or_else(|| {
                let fault = Fault::new(Code::TooLarge, message!("work-limit"));
                vec![fault.with_help(message!("work-limit-help")).at(Anchor::Header)]
            })
        })
    }

    fn get_solution(&self) -> Result<&Solution, Fault> {
        self.solve_once().as_deref().map_err(|faults| faults[0].clone())
    }
}

impl Session for PursuitSession<'_> {
    fn report(&self, _: &dyn Host) -> Report {
        match self.solve_once() {
            Ok(solution) => solution.build_report(),
            Err(faults) => {
                Report { findings: faults.iter().cloned().map(Finding::from).collect(), ..Report::default() }
            }
        }
    }

    fn call(&self, function: &'static str, _: &[Value], _: &dyn Host) -> Result<Value, Stop> {
        Ok(self.get_solution()?.evaluate_function(function)?)
    }

    fn describe(&self, target: &HoverTarget, _: &dyn Host) -> Vec<Shape> {
        match (target, self.get_solution()) {
            (HoverTarget::Part(Anchor::Header), Ok(solution)) => solution.build_overview(),
            (HoverTarget::Part(Anchor::Statement(statement)), Ok(solution)) => {
                solution.describe_statement(*statement)
            }
            _ => Vec::new(),
        }
    }

    fn view(&self, view: &View, _: &dyn Host) -> Option<Result<Vec<Shape>, Fault>> {
        let name = &self.context.block.name;
        Some(match view {
            View::Table { .. } => self.get_solution().map(Solution::build_tables),
            View::Picture => self.get_solution().map(|solution| solution.build_picture(name)),
            View::Explain { .. } => self.get_solution().map(|solution| solution.build_explanation(name)),
            _ => return None,
        })
    }
}
