//! The problem after the captures at time 0, with the pairs that are ahead in each direction.

use itertools::Itertools;

use crate::geometry::{Mask, Point, PointCloud, Ray};
use crate::problem::PursuitProblem;
use crate::work::{BudgetExhausted, WorkBudget};

/// A point at which one or more evaders start.
pub(super) struct Site<'a> {
    pub point: &'a Point,
    /// The index of the first evader at `point`.
    pub evader: usize,
    /// The number of captures that a pursuer makes by reaching `point`.
    pub capture_count: u64,
}

pub(super) struct ReducedProblem<'a> {
    pub problem: &'a PursuitProblem,
    pub sites: Vec<Site<'a>>,
    pub captures_needed: u64,
    /// Captures by this many distinct pursuers reach the goal, whatever their sites.
    pub pursuers_needed: usize,
    /// The pursuers that do not start on an evader.
    pub free_pursuers: Vec<usize>,
    /// The vector from each site to each pursuer, indexed by [`ReducedProblem::get_pair_index`].
    pub vectors: Vec<Point>,
    /// The pairs that have not met and whose meeting would count as a capture.
    pub open_pairs: Mask,
    pub rays: Vec<Ray>,
}

impl<'a> ReducedProblem<'a> {
    /// Returns `None` if the goal is reached at time 0.
    pub(super) fn new(
        problem: &'a PursuitProblem,
        work: &WorkBudget,
    ) -> Result<Option<Self>, BudgetExhausted> {
        let site = |(evader, point): (usize, &'a Point)| {
            let evader_count = problem.evaders.iter().filter(|other| other.start == *point).count() as u64;
            Site { point, evader, capture_count: if problem.distinct { 1 } else { evader_count } }
        };
        let starts = problem.evaders.iter().map(|evader| &evader.start).enumerate();
        let sites = starts.unique_by(|(_, point)| *point).map(site).collect_vec();
        let find_site =
            |pursuer: usize| sites.iter().find(|site| *site.point == problem.pursuers[pursuer].start);
        let pursuers = 0..problem.pursuers.len();
        let initial_captures = pursuers.clone().filter_map(find_site).map(|site| site.capture_count).sum();
        let captures_needed @ 1.. = problem.required_captures.saturating_sub(initial_captures) else {
            return Ok(None);
        };

        let pairs = sites.iter().cartesian_product(pursuers.clone());
        let vectors =
            pairs.map(|(site, pursuer)| &problem.pursuers[pursuer].start - site.point).collect_vec();
        let has_used_capture = |pursuer| problem.distinct && find_site(pursuer).is_some();
        let open_pairs = (0..vectors.len())
            .filter(|&pair| !vectors[pair].is_zero() && !has_used_capture(pair % pursuers.len()));
        let open_pairs = open_pairs.fold(0, |mask, pair| mask | 1 << pair);

        // One pursuer cannot capture two sites with equal components, so directions normal to their offset are
        // also tested.
        let site_offsets = sites.iter().array_combinations().map(|[a, b]| a.point - b.point);
        let site_offsets = site_offsets.filter(|_| !problem.distinct && captures_needed > 1).collect_vec();
        let mut rays = Vec::new();
        let cloud = PointCloud::new(problem.dimensions, vectors.iter().chain(&site_offsets));
        cloud.for_each_ray(vectors.len(), work, |_, ray| rays.push(ray()))?;

        let min_capture_count = sites.iter().map(|site| site.capture_count).min().unwrap_or(1);
        let pursuers_needed =
            usize::try_from(captures_needed.div_ceil(min_capture_count)).unwrap_or(usize::MAX);
        let free_pursuers = pursuers.filter(|&pursuer| find_site(pursuer).is_none()).collect();
        Ok(Some(Self {
            problem,
            sites,
            captures_needed,
            pursuers_needed,
            free_pursuers,
            vectors,
            open_pairs,
            rays,
        }))
    }

    /// Returns the index of a pair in `vectors` and in masks.
    pub(super) fn get_pair_index(&self, pursuer: usize, site: usize) -> usize {
        site * self.problem.pursuers.len() + pursuer
    }

    pub(super) fn build_pair_mask(&self, pursuers: &[usize], sites: &[usize]) -> Mask {
        pursuers
            .iter()
            .cartesian_product(sites)
            .fold(0, |mask, (&pursuer, &site)| mask | 1 << self.get_pair_index(pursuer, site))
    }

    /// Returns the mask of the pursuers that occur in `pairs`.
    pub(super) fn get_pursuer_mask(&self, pairs: Mask) -> Mask {
        let count = self.problem.pursuers.len();
        let folded = (0..self.sites.len()).fold(0, |mask, site| mask | pairs >> (site * count));
        folded & Mask::MAX >> (Mask::BITS as usize - count)
    }

    /// Returns whether, in every direction, at least `min_count` pursuers of `team` are ahead of one of `sites`.
    pub(super) fn covers_all_directions(
        &self,
        team: &[usize],
        sites: &[usize],
        min_count: usize,
        work: &WorkBudget,
    ) -> Result<bool, BudgetExhausted> {
        work.consume_budget(10 + self.rays.len() as u64 / 8)?;
        let pairs = self.build_pair_mask(team, sites);
        Ok(self
            .rays
            .iter()
            .all(|ray| self.get_pursuer_mask(ray.ahead & pairs).count_ones() as usize >= min_count))
    }
}
