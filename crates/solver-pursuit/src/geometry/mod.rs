//! Exact predicates on the vectors from targets to pursuers.

mod arrival_bound;
mod empty_regions;
mod point;
mod wedge;

pub(crate) use arrival_bound::ArrivalBound;
pub(crate) use empty_regions::{Ball, Mask, PointCloud, Ray};
pub use point::FloatPoint;
pub(crate) use point::{MAX_DIMENSIONS, Point};
