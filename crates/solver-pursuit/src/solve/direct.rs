//! The static strategy, in which no pursuer changes its target.
//!
//! Each half-space and ball is a constraint: it must contain enough of the chosen pairs. The best assignment
//! satisfies all constraints down to the smallest possible radius. The search branches on the constraint with the
//! fewest eligible pursuers.

use itertools::Itertools;

use super::reduced_problem::ReducedProblem;
use crate::geometry::{Ball, FloatPoint, Mask, PointCloud};
use crate::work::{BudgetExhausted, WorkBudget};

#[derive(Clone)]
pub(crate) struct Direct {
    /// Each participating pursuer with its evader.
    pub targets: Vec<(usize, usize)>,
    /// R, the reciprocal of delta.
    pub radius: f64,
    /// The constant evader velocity that delays the goal until time R.
    pub worst_velocity: FloatPoint,
}

pub(super) fn find_strategy(
    reduced: &ReducedProblem,
    work: &WorkBudget,
) -> Result<Option<Direct>, BudgetExhausted> {
    let create_half_space = |inside| Ball { radius: f64::INFINITY, velocity: FloatPoint::default(), inside };
    let mut constraints =
        reduced.rays.iter().map(|ray| ray.ahead).unique().map(create_half_space).collect_vec();
    PointCloud::new(reduced.problem.dimensions, reduced.vectors.iter()).for_each_ball(work, |ball| {
        let always_inside = reduced.get_pursuer_mask(reduced.open_pairs)
            & !reduced.get_pursuer_mask(reduced.open_pairs & !ball.inside);
        if (always_inside.count_ones() as usize) < reduced.pursuers_needed {
            constraints.push(ball);
        }
        0.0
    })?;
    constraints.sort_by(|a, b| b.radius.total_cmp(&a.radius));

    let sort_pairs_by_distance = |pursuer| {
        let pairs = (0..reduced.sites.len()).map(|site| reduced.get_pair_index(pursuer, site));
        let distance = |pair: &usize| reduced.vectors[*pair].dot(&reduced.vectors[*pair]);
        pairs.filter(|pair| reduced.open_pairs >> pair & 1 == 1).sorted_by_cached_key(distance).collect_vec()
    };
    let options = (0..reduced.problem.pursuers.len()).map(sort_pairs_by_distance).collect_vec();
    let assigned =
        options.iter().positions(|pairs| pairs.len() == 1).fold(0, |mask, pursuer| mask | 1 << pursuer);
    let mut search = AssignmentSearch { reduced, work, constraints, options, best: None };
    let has_budget = work.start_improvement_budget();
    match search.branch(reduced.open_pairs, assigned, &has_budget) {
        Err(error) if search.best.is_none() => Err(error),
        _ => Ok(search.best),
    }
}

struct AssignmentSearch<'a> {
    reduced: &'a ReducedProblem<'a>,
    work: &'a WorkBudget<'a>,
    /// In descending order of radius.
    constraints: Vec<Ball>,
    /// The pairs of each pursuer, in ascending order of distance.
    options: Vec<Vec<usize>>,
    best: Option<Direct>,
}

impl AssignmentSearch<'_> {
    /// Searches the assignments within `candidate_pairs`, in which each pursuer of `assigned` has exactly one
    /// pair.
    fn branch(
        &mut self,
        candidate_pairs: Mask,
        assigned: Mask,
        has_budget: &dyn Fn() -> bool,
    ) -> Result<(), BudgetExhausted> {
        let (reduced, required_count) = (self.reduced, self.reduced.pursuers_needed);
        let count_pursuers = |pursuers: Mask| pursuers.count_ones() as usize;
        while self.best.is_none() || has_budget() {
            let best_radius = self.best.as_ref().map_or(f64::INFINITY, |best| best.radius);
            let binding = &self.constraints
                [..self.constraints.partition_point(|constraint| constraint.radius >= best_radius)];
            self.work.consume_budget(10 + binding.len() as u64 / 4)?;
            let unmet = binding.iter().map(|constraint| {
                (constraint.inside, reduced.get_pursuer_mask(constraint.inside & candidate_pairs))
            });
            let most_constrained = unmet
                .filter(|(_, eligible)| count_pursuers(eligible & assigned) < required_count)
                .min_by_key(|(_, eligible)| count_pursuers(*eligible));
            let Some((inside, eligible)) = most_constrained else {
                self.complete_assignment(candidate_pairs)?;
                continue;
            };
            if count_pursuers(eligible) >= required_count {
                let pursuer = (eligible & !assigned).trailing_zeros() as usize;
                let options = self.options[pursuer].clone();
                let others = options.iter().fold(candidate_pairs, |mask, pair| mask & !(1 << pair));
                for pair in options.into_iter().sorted_by_key(|pair| inside >> pair & 1 == 0) {
                    self.branch(others | 1 << pair, assigned | 1 << pursuer, has_budget)?;
                }
            }
            break;
        }
        Ok(())
    }

    /// Assigns each unassigned pursuer to its nearest evader, and stores the result, which improves on `best`.
    fn complete_assignment(&mut self, candidate_pairs: Mask) -> Result<(), BudgetExhausted> {
        self.work.consume_budget(self.constraints.len() as u64 / 8)?;
        let find_nearest_pair =
            |options: &Vec<usize>| options.iter().copied().find(|pair| candidate_pairs >> pair & 1 == 1);
        let pairs = self.options.iter().filter_map(find_nearest_pair).collect_vec();
        let chosen = pairs.iter().fold(0, |mask: Mask, pair| mask | 1 << pair);
        let empty_ball = self.constraints.iter().find(|constraint| {
            ((constraint.inside & chosen).count_ones() as usize) < self.reduced.pursuers_needed
        });
        let empty_ball =
            empty_ball.expect("positively spanning vectors violate the constraint of some finite ball");
        let pursuers = self.options.len();
        let targets =
            pairs.iter().map(|pair| (pair % pursuers, self.reduced.sites[pair / pursuers].evader)).collect();
        self.best = Some(Direct { targets, radius: empty_ball.radius, worst_velocity: empty_ball.velocity });
        Ok(())
    }
}
