//! An upper bound on the time of the first arrival among movers whose vectors are known only within polytopes.

use super::{Mask, Point, PointCloud};
use crate::work::{BudgetExhausted, WorkBudget};

/// A set of movers. The vector from the target to each mover lies in the convex hull of its corners.
#[derive(Clone, Default)]
pub(crate) struct ArrivalBound {
    corners: Vec<Point>,
    /// For each mover, its number of corners and whether it may be missing. At most one mover is missing.
    movers: Vec<(usize, bool)>,
}

impl ArrivalBound {
    #[must_use]
    pub(crate) fn with_mover(
        mut self,
        corners: impl IntoIterator<Item = Point>,
        may_be_missing: bool,
    ) -> Self {
        let previous_count = self.corners.len();
        self.corners.extend(corners);
        self.movers.push((self.corners.len() - previous_count, may_be_missing));
        self
    }

    /// Returns whether, in every direction, some mover has a positive component.
    pub(crate) fn is_positively_spanning(&self, work: &WorkBudget) -> Result<bool, BudgetExhausted> {
        let mut is_spanning = true;
        self.build_point_cloud().for_each_ray(self.corners.len(), work, |ahead, _| {
            is_spanning = is_spanning && self.contains_mover(ahead)
        })?;
        Ok(is_spanning)
    }

    /// Returns R, the reciprocal of the guaranteed closing rate of the fastest mover, or `None` if the vectors
    /// are not positively spanning.
    pub(crate) fn compute_radius(&self, work: &WorkBudget) -> Result<Option<f64>, BudgetExhausted> {
        if !self.is_positively_spanning(work)? {
            return Ok(None);
        }
        let mut max_radius = 0.0;
        self.build_point_cloud().for_each_ball(work, |ball| {
            if !self.contains_mover(ball.inside) {
                max_radius = ball.radius.max(max_radius);
            }
            max_radius
        })?;
        Ok(Some(max_radius))
    }

    fn build_point_cloud(&self) -> PointCloud {
        PointCloud::new(self.corners[0].0.len(), self.corners.iter())
    }

    /// Returns whether every convex set that contains the corners in `contained` contains a mover.
    fn contains_mover(&self, mut contained: Mask) -> bool {
        let mut optional_count = 0;
        for &(corners, may_be_missing) in &self.movers {
            if contained.trailing_ones() as usize >= corners {
                optional_count += 1;
                if !may_be_missing || optional_count > 1 {
                    return true;
                }
            }
            contained >>= corners;
        }
        false
    }
}
