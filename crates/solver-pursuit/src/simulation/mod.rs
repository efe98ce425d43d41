//! Simulates the pursuers' strategy against any piecewise constant evader velocity.

mod target_assignment;

use gamespec_model::Block;

use crate::geometry::FloatPoint;
use crate::problem::PursuitProblem;
use crate::solve::{self, Strategy, Verdict};
use crate::work::WorkBudget;
use target_assignment::TargetAssignment;

/// The relative tolerance within which arrival times, or positions, are equal.
const TOLERANCE: f64 = 1e-12;

/// A pursuer at `target + remaining_fraction * offset`, in the evaders' frame.
#[derive(Clone, Copy)]
struct Mover {
    target: FloatPoint,
    offset: FloatPoint,
    remaining_fraction: f64,
    /// The evader that it pursues and has not yet captured.
    target_evader: Option<usize>,
}

impl Mover {
    fn get_position(&self) -> FloatPoint {
        self.target + self.offset * self.remaining_fraction
    }

    fn set_target(&mut self, target: FloatPoint, target_evader: Option<usize>) {
        let offset = self.get_position() - target;
        let has_arrived = offset.length() <= TOLERANCE * target.length();
        *self =
            Self { target, offset, remaining_fraction: if has_arrived { 0.0 } else { 1.0 }, target_evader };
    }

    /// The resolving function: the greatest rate at which `remaining_fraction` decreases while the pursuer
    /// matches `velocity`.
    fn compute_closing_rate(&self, velocity: FloatPoint) -> f64 {
        if self.remaining_fraction == 0.0 {
            return 0.0;
        }
        let (component, square) = (self.offset.dot(velocity), self.offset.dot(self.offset));
        let spare_speed_squared = (1.0 - velocity.dot(velocity)).max(0.0);
        let root = (component * component + square * spare_speed_squared).sqrt();
        if component >= 0.0 { (component + root) / square } else { spare_speed_squared / (root - component) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Capture {
    pub pursuer: usize,
    pub evader: usize,
    pub time: f64,
    pub position: FloatPoint,
}

/// The state of a pursuit whose verdict is `capture`.
#[derive(Clone)]
pub struct Simulation {
    dimensions: usize,
    time: f64,
    /// The position of the first evader, which is the origin of the frame.
    origin: FloatPoint,
    evaders: Vec<FloatPoint>,
    movers: Vec<Mover>,
    assignment: TargetAssignment,
    required_captures: usize,
    /// The captures after time 0.
    pub(crate) captures: Vec<Capture>,
}

impl Simulation {
    /// Returns the initial state of a `pursuit` block, or `None` unless its verdict is `capture`.
    pub fn from_block(block: &Block) -> Option<Self> {
        let problem = PursuitProblem::from_block(block).ok()?;
        let Ok(Verdict::Capture(strategy)) = solve::solve(&problem, &WorkBudget::new(&|| ())) else {
            return None;
        };
        Some(Self::new(&problem, &strategy))
    }

    pub(crate) fn new(problem: &PursuitProblem, strategy: &Strategy) -> Self {
        let origin = &problem.evaders[0].start;
        let create_stationary_mover = |target| Mover {
            target,
            offset: FloatPoint::default(),
            remaining_fraction: 0.0,
            target_evader: None,
        };
        let mut simulation = Self {
            dimensions: problem.dimensions,
            time: 0.0,
            origin: origin.to_float(),
            evaders: problem.evaders.iter().map(|evader| (&evader.start - origin).to_float()).collect(),
            movers: problem
                .pursuers
                .iter()
                .map(|pursuer| create_stationary_mover((&pursuer.start - origin).to_float()))
                .collect(),
            assignment: TargetAssignment::Fixed,
            required_captures: strategy.required_pursuers,
            captures: Vec::new(),
        };
        simulation.assign_initial_targets(&strategy.method);
        simulation.process_arrivals();
        simulation
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn is_over(&self) -> bool {
        self.captures.len() >= self.required_captures
    }

    pub fn list_pursuer_positions(&self) -> impl Iterator<Item = FloatPoint> {
        self.movers.iter().map(|mover| self.origin + mover.get_position())
    }

    pub fn list_evader_positions(&self) -> impl Iterator<Item = FloatPoint> {
        self.evaders.iter().map(|&evader| self.origin + evader)
    }

    /// Returns the time that each moving pursuer needs to reach its target if the evaders keep `velocity`.
    pub fn list_arrival_times(&self, velocity: FloatPoint) -> impl Iterator<Item = f64> {
        self.movers
            .iter()
            .filter(|mover| mover.remaining_fraction > 0.0)
            .map(move |mover| mover.remaining_fraction / mover.compute_closing_rate(velocity))
    }

    /// Moves the evaders with `velocity`, of length at most 1, for `duration` or until a pursuer's target
    /// changes.
    pub fn advance(&mut self, velocity: FloatPoint, duration: f64) {
        let event_fractions: Vec<_> =
            (0..self.movers.len()).map(|pursuer| self.assignment.get_next_event_fraction(pursuer)).collect();
        let compute_event_time = |mover: &Mover, event_fraction: f64| {
            if mover.remaining_fraction > event_fraction {
                (mover.remaining_fraction - event_fraction) / mover.compute_closing_rate(velocity)
            } else {
                f64::INFINITY
            }
        };
        let step = self
            .movers
            .iter()
            .zip(&event_fractions)
            .map(|(mover, &event_fraction)| compute_event_time(mover, event_fraction))
            .fold(duration, f64::min);
        for (mover, event_fraction) in self.movers.iter_mut().zip(event_fractions) {
            let has_reached_event = compute_event_time(mover, event_fraction) <= step * (1.0 + TOLERANCE);
            mover.remaining_fraction = if has_reached_event {
                event_fraction
            } else {
                (mover.remaining_fraction - step * mover.compute_closing_rate(velocity)).max(0.0)
            };
        }
        self.time += step;
        self.origin = self.origin + velocity * step;
        self.process_arrivals();
    }

    fn process_arrivals(&mut self) {
        while !self.is_over() {
            let arrived =
                self.movers.iter_mut().enumerate().filter(|(_, mover)| mover.remaining_fraction == 0.0);
            let new_captures: Vec<_> =
                arrived.filter_map(|(pursuer, mover)| Some((pursuer, mover.target_evader.take()?))).collect();
            for &(pursuer, evader) in &new_captures {
                self.captures.push(Capture {
                    pursuer,
                    evader,
                    time: self.time,
                    position: self.origin + self.evaders[evader],
                });
            }
            if self.is_over() || !self.update_targets(new_captures.first().map(|(pursuer, _)| *pursuer)) {
                return;
            }
        }
    }
}
