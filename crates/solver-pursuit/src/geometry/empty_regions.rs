//! Enumerates the open half-spaces and balls that contain few points of a point cloud.
//!
//! Under a constant evader velocity `v`, the pursuer at `z` arrives before time `t` if and only if `z` is inside
//! the ball with centre `t v` and radius `t`. So the radius of the largest ball that contains 0 and too few
//! pursuers is the longest possible delay, and a half-space with too few pursuers is an escape.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::{Integer, binomial};
use num_traits::{One, ToPrimitive};

use super::wedge::{ExactInteger, dot, for_each_normal};
use super::{FloatPoint, Point};
use crate::work::{BudgetExhausted, WorkBudget};

/// A bit set of the points of a cloud.
pub(crate) type Mask = u128;

pub(crate) struct Ray {
    pub direction: Vec<BigInt>,
    /// The points with a positive component along `direction`.
    pub ahead: Mask,
}

/// A closed ball that contains 0.
#[derive(Clone, Copy)]
pub(crate) struct Ball {
    pub radius: f64,
    /// The centre divided by the radius.
    pub velocity: FloatPoint,
    /// The points strictly inside.
    pub inside: Mask,
}

/// Points scaled to integer coordinates.
pub(crate) struct PointCloud {
    dimensions: usize,
    points: Vec<Vec<BigInt>>,
    scale: f64,
    max_coordinate_bits: u64,
}

impl PointCloud {
    pub(crate) fn new<'p>(dimensions: usize, points: impl Iterator<Item = &'p Point> + Clone) -> Self {
        let denominators = points.clone().flat_map(|point| &point.0).map(|x| x.denom());
        let scale = denominators.dedup().fold(BigInt::one(), |scale, denominator| scale.lcm(denominator));
        let scaled = |point: &Point| point.0.iter().map(|x| x.numer() * (&scale / x.denom())).collect_vec();
        let points = points.map(scaled).collect_vec();
        let bits = points.iter().flatten().map(BigInt::bits).max().unwrap_or(0);
        Self { dimensions, points, scale: scale.to_f64().unwrap_or(f64::INFINITY), max_coordinate_bits: bits }
    }

    /// Visits every edge of the cones into which the hyperplanes normal to the points and axes divide space. For
    /// any direction, one of these edges has only a subset of its points ahead. Only the first `tested_count`
    /// points appear in the masks.
    pub(crate) fn for_each_ray(
        &self,
        tested_count: usize,
        work: &WorkBudget,
        visit: impl FnMut(Mask, &dyn Fn() -> Ray),
    ) -> Result<(), BudgetExhausted> {
        if tested_count > Mask::BITS as usize {
            return Err(BudgetExhausted);
        }
        match self.convert_to_i128(self.dimensions) {
            Some(points) => enumerate_rays(&points, tested_count, self.dimensions, work, visit),
            None => enumerate_rays(&self.points, tested_count, self.dimensions, work, visit),
        }
    }

    /// Visits the balls that contain 0 and are determined by boundary points of the cloud and 0. The largest ball
    /// that excludes a given subset is one of them. `visit` returns the radius at or below which later balls are
    /// skipped.
    pub(crate) fn for_each_ball(
        &self,
        work: &WorkBudget,
        mut visit: impl FnMut(Ball) -> f64,
    ) -> Result<(), BudgetExhausted> {
        let visit_unscaled =
            |ball: Ball| visit(Ball { radius: ball.radius / self.scale, ..ball }) * self.scale;
        match self.convert_to_i128(self.dimensions + 2) {
            Some(points) => enumerate_balls(&points, self.dimensions, work, visit_unscaled),
            None => enumerate_balls(&self.points, self.dimensions, work, visit_unscaled),
        }
    }

    /// Returns the points as `i128`, if a sum of 480 products of `degree` differences cannot overflow.
    fn convert_to_i128(&self, degree: usize) -> Option<Vec<Vec<i128>>> {
        if (self.max_coordinate_bits + 1) * degree as u64 + 9 > u64::from(i128::BITS - 1) {
            return None;
        }
        self.points.iter().map(|point| point.iter().map(ToPrimitive::to_i128).collect()).collect()
    }
}

/// Returns the work units for enumerating all subsets of `size` out of `count` vectors.
fn estimate_cost<T: ExactInteger>(count: usize, size: usize) -> u64 {
    let (count, size) = (count as u64, size as u64);
    T::COST * binomial(count, size) * (size + count / 4) / 4 + 30 * count
}

fn enumerate_rays<T: ExactInteger>(
    points: &[Vec<T>],
    tested_count: usize,
    dimensions: usize,
    work: &WorkBudget,
    mut visit: impl FnMut(Mask, &dyn Fn() -> Ray),
) -> Result<(), BudgetExhausted> {
    let axis = |component| {
        (0..dimensions).map(|axis| if axis == component { T::one() } else { T::zero() }).collect()
    };
    let normals = points.iter().cloned().chain((0..dimensions).map(axis)).collect_vec();
    work.consume_budget(4 * estimate_cost::<T>(normals.len(), dimensions - 1))?;
    for_each_normal(&normals, dimensions, &mut |normal| {
        let (mut ahead, mut behind) = (0, 0);
        for (index, point) in points[..tested_count].iter().enumerate() {
            let component = dot(normal, point);
            ahead |= Mask::from(component.is_positive()) << index;
            behind |= Mask::from(component.is_negative()) << index;
        }
        for (ahead, sign) in [(behind, -1), (ahead, 1)] {
            visit(ahead, &|| Ray {
                direction: normal.iter().map(|x| x.clone().into() * sign).collect(),
                ahead,
            });
        }
    });
    Ok(())
}

/// Each point `d` is lifted to `(d, |d|²)`, which maps a sphere through the base point to a hyperplane through 0.
fn enumerate_balls<T: ExactInteger>(
    points: &[Vec<T>],
    dimensions: usize,
    work: &WorkBudget,
    mut visit: impl FnMut(Ball) -> f64,
) -> Result<(), BudgetExhausted> {
    work.consume_budget(estimate_cost::<T>(points.len() + 1, dimensions + 1))?;
    let origin = vec![T::zero(); dimensions];
    let (mut min_radius, mut count) = (0.0, 0u64);
    for (first, base) in points.iter().enumerate() {
        let lift = |point: &Vec<T>| {
            let mut offset = point.iter().zip(base).map(|(a, b)| a.clone() - b.clone()).collect_vec();
            offset.push(dot(&offset, &offset));
            offset
        };
        let lifted = points.iter().chain([&origin]).map(lift).collect_vec();
        for_each_normal(&lifted[first + 1..], dimensions + 1, &mut |normal| {
            count += 1;
            if count % 1024 == 0 {
                (work.poll)();
            }
            let (linear, curvature) = (&normal[..dimensions], &normal[dimensions]);
            let is_outside =
                |component: T| !component.is_zero() && component.is_positive() == curvature.is_positive();
            if curvature.is_zero() || is_outside(dot(normal, &lifted[points.len()])) {
                return;
            }
            let coordinate = |vector: &[T], axis: usize, divisor: &T| {
                vector.get(axis).map_or(0.0, |x| x.divide_to_float(divisor))
            };
            let to_centre =
                FloatPoint(std::array::from_fn(|axis| coordinate(linear, axis, curvature) / -2.0));
            let radius = to_centre.length();
            if radius <= min_radius {
                return;
            }
            let is_inside = |point: &Vec<T>| {
                let component = dot(normal, point);
                !component.is_zero() && !is_outside(component)
            };
            let inside =
                lifted[..points.len()].iter().positions(is_inside).fold(0, |mask, index| mask | 1 << index);
            let centre =
                to_centre + FloatPoint(std::array::from_fn(|axis| coordinate(base, axis, &T::one())));
            min_radius = visit(Ball { radius, velocity: centre * radius.recip(), inside });
        });
    }
    Ok(())
}
