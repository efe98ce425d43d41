//! The best stakes under a minimum or a step, by Lagrangian relaxation with branch and bound.
//!
//! Each Lagrange multiplier gives a relaxed solution, which has the greatest payout share for its total stake.
//! Between two adjacent relaxed solutions the share is bounded by a line, along which the profit is convex, so
//! without a budget the optimum is a relaxed solution. Bisection on the multiplier finds it. If the budget falls
//! between two relaxed solutions, another plan may be better, and the search branches on whether an outcome is
//! backed.
//!
//! The search uses floating point with error bounds. Plans whose bounds overlap are compared exactly.

mod relaxation;

use itertools::Itertools;
use num_traits::{Signed, Zero};

use crate::continuous;
use crate::number::{Number, find_bit_midpoint, from_integer};
use crate::plan::{AllocationError, Plan};
use crate::pool::Pool;
pub(crate) use relaxation::MAX_STEP_COUNT;
use relaxation::{BranchDecision, Relaxation, RelaxedSolution};

/// One unit is the evaluation of one stake in floating point.
const MAX_WORK_UNITS: usize = 200_000_000;
/// The cost of evaluating one stake exactly.
const EXACT_STAKE_WORK_UNITS: usize = 1000;

pub(crate) fn find_best_plan(pool: &Pool, poll: &dyn Fn()) -> Result<Plan, AllocationError> {
    let outcome_indices =
        pool.outcomes.iter().positions(|outcome| outcome.chance.is_positive()).collect_vec();
    let relaxation = Relaxation::new(pool, &outcome_indices).ok_or(AllocationError::StepTooSmall)?;
    let mut search = BranchAndBound {
        relaxation: &relaxation,
        poll,
        work_units: 0,
        lower_bound: 0.0,
        candidates: Vec::new(),
        boundary: None,
    };
    search.branch(&vec![BranchDecision::Undecided; outcome_indices.len()])?;
    search.prune_candidates();
    let candidates =
        std::mem::take(&mut search.candidates).into_iter().map(|(levels, _)| levels).unique().collect_vec();
    search.consume_budget(
        candidates.iter().flatten().filter(|&&level| level > 0).count() * EXACT_STAKE_WORK_UNITS,
    )?;
    let plans = candidates.iter().filter_map(|levels| {
        poll();
        compute_exact_stakes(pool, &outcome_indices, levels).map(|stakes| Plan::new(pool, stakes))
    });
    Ok(plans.fold(Plan::without_bets(pool), Plan::select_better))
}

fn compute_exact_stakes(pool: &Pool, outcome_indices: &[usize], levels: &[u64]) -> Option<Vec<Number>> {
    let backed = outcome_indices.iter().zip(levels).filter(|(_, level)| **level > 0);
    let min_stake = &pool.stake_limits.min_stake;
    let Some(step) = &pool.stake_limits.step else {
        return continuous::find_best_stakes(pool, &backed.map(|(&index, _)| index).collect_vec(), min_stake);
    };
    let mut stakes = vec![Number::zero(); pool.outcomes.len()];
    for (&index, &level) in backed {
        stakes[index] = min_stake + step * from_integer(level as usize - 1);
    }
    Some(stakes)
}

/// The pair of adjacent relaxed solutions between which the budget falls.
struct BudgetBoundary {
    /// The last solution within the budget.
    solution: RelaxedSolution,
    /// The outcome whose next increment exceeds the budget.
    outcome_index: usize,
    /// An upper bound on the profit of any plan between the two solutions.
    upper_bound: f64,
}

struct BranchAndBound<'a> {
    relaxation: &'a Relaxation,
    poll: &'a dyn Fn(),
    work_units: usize,
    /// A lower bound on the optimal profit.
    lower_bound: f64,
    /// The levels of each plan that may be optimal, with an upper bound on its profit.
    candidates: Vec<(Vec<u64>, f64)>,
    boundary: Option<BudgetBoundary>,
}

impl BranchAndBound<'_> {
    fn branch(&mut self, decisions: &[BranchDecision]) -> Result<(), AllocationError> {
        let relaxation = self.relaxation;
        let (high, low) = relaxation.compute_multiplier_range();
        let lower = self.record_candidate(relaxation.solve_for_multiplier(decisions, high))?;
        let upper = self.record_candidate(relaxation.solve_for_multiplier(decisions, low))?;
        self.bisect_solutions(decisions, &lower, &upper)?;
        let Some(boundary) = self.boundary.take() else { return Ok(()) };
        let Some(pivot) = self.select_pivot(decisions, &boundary) else { return Ok(()) };
        for decision in [BranchDecision::Skipped, BranchDecision::Backed] {
            if boundary.upper_bound >= self.lower_bound {
                self.branch(&self.apply_decision(decisions, pivot, decision))?;
            }
        }
        Ok(())
    }

    /// Returns the undecided outcome to branch on: the one at `boundary` if it has no stake, or else the one
    /// whose initial slope is closest to the multiplier.
    fn select_pivot(&self, decisions: &[BranchDecision], boundary: &BudgetBoundary) -> Option<usize> {
        let undecided = decisions.iter().positions(|&decision| decision == BranchDecision::Undecided);
        let compute_distance = |&index: &usize| {
            let initial_slope = self.relaxation.compute_slope(self.relaxation.outcomes[index], 0);
            let is_at_boundary = index == boundary.outcome_index && boundary.solution.levels[index] == 0;
            if is_at_boundary { -1.0 } else { (initial_slope - boundary.solution.multiplier).abs() }
        };
        undecided.min_by(|a, b| compute_distance(a).total_cmp(&compute_distance(b)))
    }

    /// Applies `decision` to `pivot` and propagates it. An outcome dominates another if its `chance` is no lower
    /// and its `staked` no higher. Backing `pivot` backs all outcomes that dominate it, and skipping it skips all
    /// that it dominates.
    fn apply_decision(
        &self,
        decisions: &[BranchDecision],
        pivot: usize,
        decision: BranchDecision,
    ) -> Vec<BranchDecision> {
        let outcomes = &self.relaxation.outcomes;
        let dominates = |a: usize, b: usize| {
            let (first, second) = (outcomes[a], outcomes[b]);
            if first == second {
                a <= b
            } else {
                first.chance >= second.chance && first.staked <= second.staked
            }
        };
        let is_implied = |other| {
            if decision == BranchDecision::Backed { dominates(other, pivot) } else { dominates(pivot, other) }
        };
        decisions
            .iter()
            .enumerate()
            .map(|(other, &old)| if is_implied(other) { decision } else { old })
            .collect()
    }

    /// Records each relaxed solution between `lower` and `upper` that may be optimal.
    fn bisect_solutions(
        &mut self,
        decisions: &[BranchDecision],
        lower: &RelaxedSolution,
        upper: &RelaxedSolution,
    ) -> Result<(), AllocationError> {
        let relaxation = self.relaxation;
        if !relaxation.is_within_budget(lower)
            || self.compute_upper_bound(lower, upper.total_stake, lower.multiplier) < self.lower_bound
        {
            return Ok(());
        }
        let max_level_difference =
            lower.levels.iter().zip(&upper.levels).map(|(low, high)| high.saturating_sub(*low)).max();
        let middle = find_bit_midpoint(lower.multiplier, upper.multiplier);
        let multiplier = match (relaxation.step, max_level_difference, middle) {
            (None, Some(0), _) => return self.find_peak(lower, upper.multiplier),
            (Some(_), Some(0 | 1), _) | (_, _, None) => return self.scan_increments(lower, upper),
            (_, _, Some(multiplier)) => multiplier,
        };
        let middle = self.record_candidate(relaxation.solve_for_multiplier(decisions, multiplier))?;
        let mut halves = [(lower, &middle), (&middle, upper)];
        if relaxation.is_profit_increasing(&middle) {
            halves.reverse();
        }
        halves.into_iter().try_for_each(|(lower, upper)| self.bisect_solutions(decisions, lower, upper))
    }

    /// Records the solutions from `lower` to `upper`, applying the increments in descending order of slope.
    fn scan_increments(
        &mut self,
        lower: &RelaxedSolution,
        upper: &RelaxedSolution,
    ) -> Result<(), AllocationError> {
        let relaxation = self.relaxation;
        let indices = (0..lower.levels.len()).filter(|&index| upper.levels[index] > lower.levels[index]);
        let increments = indices
            .map(|index| (index, relaxation.compute_slope(relaxation.outcomes[index], lower.levels[index])));
        let mut solution = lower.clone();
        for (index, slope) in increments.sorted_by(|a, b| b.1.total_cmp(&a.1)) {
            let mut levels = solution.levels.clone();
            levels[index] += 1;
            let next = self.record_candidate(relaxation.evaluate_levels(levels, slope))?;
            if !relaxation.is_within_budget(&next) {
                let has_unused_budget = solution.total_stake
                    < relaxation.max_total_stake * (1.0 - relaxation.get_rounding_error());
                self.boundary = has_unused_budget.then(|| BudgetBoundary {
                    upper_bound: self.compute_upper_bound(&solution, relaxation.max_total_stake, slope),
                    solution,
                    outcome_index: index,
                });
                break;
            }
            solution = next;
        }
        Ok(())
    }

    /// Bisects for the maximum profit with the levels of `lower`. Without a step, the profit is concave while the
    /// set of backed outcomes is constant.
    fn find_peak(&mut self, lower: &RelaxedSolution, mut min_multiplier: f64) -> Result<(), AllocationError> {
        let mut best = lower.clone();
        while let Some(multiplier) = find_bit_midpoint(best.multiplier, min_multiplier) {
            self.consume_budget(best.levels.len())?;
            let solution = self.relaxation.evaluate_levels(best.levels.clone(), multiplier);
            if self.relaxation.is_within_budget(&solution) && self.relaxation.is_profit_increasing(&solution)
            {
                best = solution
            } else {
                min_multiplier = multiplier
            }
        }
        self.record_candidate(best).map(drop)
    }

    /// Returns an upper bound on the profit of plans whose total is between that of `solution` and `total_stake`.
    fn compute_upper_bound(&self, solution: &RelaxedSolution, total_stake: f64, slope: f64) -> f64 {
        let extra_stake = (total_stake.min(self.relaxation.max_total_stake) - solution.total_stake).max(0.0);
        self.relaxation
            .compute_profit_bounds(solution, extra_stake, slope)
            .1
            .max(self.relaxation.compute_profit_bounds(solution, 0.0, slope).1)
    }

    fn record_candidate(&mut self, solution: RelaxedSolution) -> Result<RelaxedSolution, AllocationError> {
        self.consume_budget(solution.levels.len() + 8)?;
        let (min_profit, max_profit) =
            self.relaxation.compute_profit_bounds(&solution, 0.0, solution.multiplier);
        if max_profit >= self.lower_bound && self.relaxation.is_within_budget(&solution) {
            self.lower_bound = self.lower_bound.max(min_profit);
            if self.candidates.len() == self.candidates.capacity() {
                self.prune_candidates();
                self.candidates.reserve(self.candidates.len());
                // Charging for retained candidates bounds the memory used by plans that tie.
                self.consume_budget(self.candidates.len() * solution.levels.len() * 50)?;
            }
            self.candidates.push((solution.levels.clone(), max_profit));
        }
        Ok(solution)
    }

    fn prune_candidates(&mut self) {
        self.candidates.retain(|(_, max_profit)| *max_profit >= self.lower_bound);
    }

    fn consume_budget(&mut self, units: usize) -> Result<(), AllocationError> {
        if (self.work_units + units) >> 16 != self.work_units >> 16 {
            (self.poll)();
        }
        self.work_units += units;
        if self.work_units > MAX_WORK_UNITS { Err(AllocationError::WorkLimitExceeded) } else { Ok(()) }
    }
}
