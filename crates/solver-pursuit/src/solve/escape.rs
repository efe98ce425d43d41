//! Finds a constant evader velocity under which the pursuers cannot reach their goal.
//!
//! When the evaders move at full speed along `p`, any motion of a pursuer in their frame decreases its component
//! along `p`. So it can capture only evaders with a strictly smaller component, and at most one site among those
//! with equal components.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::reduced_problem::ReducedProblem;
use crate::geometry::Point;
use crate::work::{BudgetExhausted, WorkBudget};

#[derive(Clone)]
pub(crate) struct Escape {
    /// Coprime integer coordinates.
    pub direction: Point,
    /// For each pursuer, the greatest number of captures that it can make after time 0.
    pub max_captures: Vec<u64>,
    /// Whether a pursuer has the same component as an evader, and so can approach it arbitrarily closely.
    pub is_grazing: bool,
    /// The cosine of the smallest angle between `direction` and a pursuer that is not ahead.
    max_cosine: f64,
}

pub(super) fn find_escape(
    reduced: &ReducedProblem,
    work: &WorkBudget,
) -> Result<Option<Escape>, BudgetExhausted> {
    let count_pursuers = |mask| u64::from(reduced.get_pursuer_mask(mask & reduced.open_pairs).count_ones());
    let candidates = reduced.rays.iter().filter(|ray| count_pursuers(ray.ahead) < reduced.captures_needed);
    for ray in candidates.sorted_by_key(|ray| (ray.ahead & reduced.open_pairs).count_ones()) {
        work.consume_budget(40 * reduced.vectors.len() as u64)?;
        let Some(escape) = check_direction(reduced, &ray.direction) else { continue };
        // An edge of the cone of escape directions is grazing. The sum of the edges, or a small direction, may
        // not be.
        let edges = reduced.rays.iter().filter(|other| other.ahead & reduced.open_pairs & !ray.ahead == 0);
        let edge_sum = edges.fold(ray.direction.clone(), |sum, edge| {
            sum.iter().zip(&edge.direction).map(|(a, b)| a + b).collect()
        });
        let others = list_small_directions(reduced.problem.dimensions)
            .chain([edge_sum])
            .filter_map(|direction| check_direction(reduced, &direction));
        let get_rank = |escape: &Escape| (escape.is_grazing, escape.max_captures.iter().sum::<u64>());
        return Ok(others
            .chain([escape])
            .min_by(|a, b| get_rank(a).cmp(&get_rank(b)).then(a.max_cosine.total_cmp(&b.max_cosine))));
    }
    Ok(None)
}

/// Returns the directions with small integer coordinates, ordered by the last coordinate first.
fn list_small_directions(dimensions: usize) -> impl Iterator<Item = Vec<BigInt>> {
    let max_coordinate: i32 = if dimensions <= 2 { 3 } else { 1 };
    let grid = (0..dimensions).map(|_| -max_coordinate..=max_coordinate).multi_cartesian_product();
    grid.map(|direction| direction.into_iter().rev().map(BigInt::from).collect())
}

/// Returns the escape along `direction`, or `None` if the pursuers can reach their goal against it.
fn check_direction(reduced: &ReducedProblem, direction: &[BigInt]) -> Option<Escape> {
    let factor =
        Some(direction.iter().fold(BigInt::zero(), |gcd, x| gcd.gcd(x))).filter(|gcd| !gcd.is_zero())?;
    let direction = Point(direction.iter().map(|x| BigRational::from(x / &factor)).collect());
    let (mut max_captures, mut is_grazing, mut max_cosine) = (Vec::new(), false, -1.0f64);
    let unit = direction.to_float().normalize();
    for pursuer in 0..reduced.problem.pursuers.len() {
        let mut behind: Vec<(BigRational, u64)> = Vec::new();
        for (index, site) in reduced.sites.iter().enumerate() {
            let pair = reduced.get_pair_index(pursuer, index);
            if reduced.open_pairs >> pair & 1 == 0 {
                continue;
            }
            let lead = reduced.vectors[pair].dot(&direction);
            if !lead.is_positive() {
                is_grazing |= lead.is_zero();
                max_cosine = max_cosine.max(if lead.is_zero() {
                    0.0
                } else {
                    reduced.vectors[pair].to_float().normalize().dot(unit)
                });
            } else if let Some((_, count)) = behind.iter_mut().find(|(other, _)| *other == lead) {
                *count = site.capture_count.max(*count);
                is_grazing |= !reduced.problem.distinct;
            } else {
                behind.push((lead, site.capture_count));
            }
        }
        let capture_count = behind.iter().map(|(_, count)| count).sum::<u64>();
        max_captures.push(if reduced.problem.distinct { capture_count.min(1) } else { capture_count });
    }
    (max_captures.iter().sum::<u64>() < reduced.captures_needed).then_some(Escape {
        direction,
        max_captures,
        is_grazing,
        max_cosine,
    })
}
