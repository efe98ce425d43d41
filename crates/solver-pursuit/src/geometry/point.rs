use std::ops::{Add, Mul, Neg, Sub};

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

pub(crate) const MAX_DIMENSIONS: usize = 4;

/// An exact point or vector.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point(pub Vec<BigRational>);

impl Point {
    pub(crate) fn origin(dimensions: usize) -> Self {
        Self(vec![BigRational::zero(); dimensions])
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.iter().all(Zero::is_zero)
    }

    pub(crate) fn dot(&self, other: &Self) -> BigRational {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    pub(crate) fn to_float(&self) -> FloatPoint {
        FloatPoint(std::array::from_fn(|axis| self.0.get(axis).and_then(ToPrimitive::to_f64).unwrap_or(0.0)))
    }
}

impl Add for &Point {
    type Output = Point;
    fn add(self, other: Self) -> Point {
        Point(self.0.iter().zip(&other.0).map(|(a, b)| a + b).collect())
    }
}

impl Sub for &Point {
    type Output = Point;
    fn sub(self, other: Self) -> Point {
        Point(self.0.iter().zip(&other.0).map(|(a, b)| a - b).collect())
    }
}

impl Mul<&BigRational> for &Point {
    type Output = Point;
    fn mul(self, factor: &BigRational) -> Point {
        Point(self.0.iter().map(|a| a * factor).collect())
    }
}

impl Neg for &Point {
    type Output = Point;
    fn neg(self) -> Point {
        Point(self.0.iter().map(Neg::neg).collect())
    }
}

/// A point or a velocity in floating point. Coordinates beyond the dimension of the problem are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloatPoint(pub [f64; MAX_DIMENSIONS]);

impl FloatPoint {
    pub fn dot(self, other: Self) -> f64 {
        let (a, b) = (self.0, other.0);
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    }

    pub fn length(self) -> f64 {
        // The squares of radii and normals of nearly degenerate simplices overflow. `hypot` avoids that, but is
        // slower.
        let square = self.dot(self);
        if square.is_finite() { square.sqrt() } else { self.0.into_iter().fold(0.0, f64::hypot) }
    }

    /// Returns the unit vector in the same direction, or zero for the zero vector.
    #[must_use]
    pub fn normalize(self) -> Self {
        let length = self.length();
        if length == 0.0 { self } else { Self(self.0.map(|coordinate| coordinate / length)) }
    }

    pub(crate) fn to_exact(self, dimensions: usize) -> Point {
        Point(self.0[..dimensions].iter().map(|&x| BigRational::from_float(x).unwrap_or_default()).collect())
    }
}

impl Add for FloatPoint {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for FloatPoint {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl Mul<f64> for FloatPoint {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|coordinate| coordinate * factor))
    }
}
