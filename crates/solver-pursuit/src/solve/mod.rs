//! Computes the verdict: searches for an escape, and then for each strategy in turn.

mod direct;
mod escape;
mod reduced_problem;
mod relay;

use itertools::Itertools;

use crate::problem::PursuitProblem;
use crate::work::{BudgetExhausted, WorkBudget};
pub(crate) use direct::Direct;
pub(crate) use escape::Escape;
use reduced_problem::ReducedProblem;
pub(crate) use relay::{Relay, RelayParameters};

#[derive(Clone)]
pub(crate) enum Verdict {
    Capture(Strategy),
    Escape(Escape),
    Undecided,
}

/// Pursuers and evaders are identified by their indices in the [`PursuitProblem`].
#[derive(Clone)]
pub(crate) struct Strategy {
    /// The number of distinct pursuers that must make a capture after time 0.
    pub required_pursuers: usize,
    pub method: Method,
}

#[derive(Clone)]
pub(crate) enum Method {
    Immediate,
    Direct(Direct),
    Relay(Relay),
    Elimination(Elimination),
}

#[derive(Clone)]
pub(crate) struct Elimination {
    pub team: Vec<usize>,
    /// One for each evader except the first.
    pub spares: Vec<usize>,
    pub evaders: Vec<usize>,
}

impl Strategy {
    pub(crate) fn compute_time_bound(&self) -> Option<f64> {
        match &self.method {
            Method::Immediate => Some(0.0),
            Method::Direct(direct) => Some(direct.targets.len() as f64 * direct.radius),
            Method::Relay(relay) => Some(relay.compute_time_bound()),
            Method::Elimination(_) => None,
        }
    }
}

pub(crate) fn solve(problem: &PursuitProblem, work: &WorkBudget) -> Result<Verdict, BudgetExhausted> {
    let Some(reduced) = ReducedProblem::new(problem, work)? else {
        return Ok(Verdict::Capture(Strategy { required_pursuers: 0, method: Method::Immediate }));
    };
    if let Some(escape) = escape::find_escape(&reduced, work)? {
        return Ok(Verdict::Escape(escape));
    }
    let method = if let Some(direct) = direct::find_strategy(&reduced, work)? {
        Method::Direct(direct)
    } else if let Some(relay) = relay::find_strategy(&reduced, work)? {
        Method::Relay(relay)
    } else if let Some(elimination) = find_elimination(&reduced, work)? {
        Method::Elimination(elimination)
    } else {
        return Ok(Verdict::Undecided);
    };
    Ok(Verdict::Capture(Strategy { required_pursuers: reduced.pursuers_needed, method }))
}

fn find_elimination(
    reduced: &ReducedProblem,
    work: &WorkBudget,
) -> Result<Option<Elimination>, BudgetExhausted> {
    if reduced.pursuers_needed > 1 || reduced.sites.len() < 3 {
        return Ok(None);
    }
    let sites = (0..reduced.sites.len()).collect_vec();
    for spares in reduced.free_pursuers.iter().copied().combinations(sites.len() - 1) {
        let team =
            reduced.free_pursuers.iter().copied().filter(|pursuer| !spares.contains(pursuer)).collect_vec();
        if reduced.covers_all_directions(&team, &sites, 1, work)? {
            return Ok(Some(Elimination {
                team,
                spares,
                evaders: reduced.sites.iter().map(|site| site.evader).collect(),
            }));
        }
    }
    Ok(None)
}
