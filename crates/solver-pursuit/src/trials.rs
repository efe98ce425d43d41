//! Simulates the strategy against several evasion policies.

use gamespec_diagnostic::{Message, message};
use itertools::Itertools;

use crate::geometry::FloatPoint;
use crate::problem::PursuitProblem;
use crate::simulation::{Capture, Simulation};
use crate::solve::{Method, Strategy};

/// The number of time steps within the time bound.
const VELOCITY_CHANGE_COUNT: f64 = 300.0;
const MAX_STEP_COUNT: usize = 1500;

pub(crate) struct Trial {
    /// The name of the evaders' policy.
    pub evader_policy: Message,
    /// `None` if the trial exceeded `MAX_STEP_COUNT`.
    pub duration: Option<f64>,
    pub captures: Vec<Capture>,
    /// For each step, the time and the positions of the pursuers followed by the evaders.
    pub samples: Vec<(f64, Vec<FloatPoint>)>,
}

pub(crate) fn run_trials(problem: &PursuitProblem, strategy: &Strategy, poll: &dyn Fn()) -> Vec<Trial> {
    let start = Simulation::new(problem, strategy);
    if start.is_over() {
        return Vec::new();
    }
    let max_distance = start
        .list_pursuer_positions()
        .cartesian_product(start.list_evader_positions().collect_vec())
        .map(|(a, b)| (a - b).length())
        .fold(0.0, f64::max);
    let time_bound = strategy.compute_time_bound();
    // Steps are short at first, since most trials end long before `time_bound`.
    let get_time_step = |time: f64| {
        (max_distance / 50.0)
            .max(time / 20.0)
            .min(time_bound.unwrap_or(f64::MAX) / VELOCITY_CHANGE_COUNT)
            .max(time / VELOCITY_CHANGE_COUNT)
    };
    let headings = list_headings(problem.dimensions);
    let delay_arrival = |simulation: &Simulation| {
        let arrival_times = headings
            .iter()
            .map(|&heading| (heading, simulation.list_arrival_times(heading).fold(f64::MAX, f64::min)));
        arrival_times.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(heading, _)| heading).unwrap_or_default()
    };
    let constant_velocity = match &strategy.method {
        Method::Direct(direct) => direct.worst_velocity,
        _ => delay_arrival(&start),
    };
    let flee = |simulation: &Simulation| {
        let offsets = simulation
            .list_evader_positions()
            .cartesian_product(simulation.list_pursuer_positions().collect_vec())
            .map(|(evader, pursuer)| evader - pursuer);
        let offsets = offsets.filter(|offset| offset.length() > max_distance * 1e-9);
        offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize()
    };
    let circle = |simulation: &Simulation| {
        let (sine, cosine) = (2.0 * simulation.time() / max_distance).sin_cos();
        FloatPoint([cosine, if problem.dimensions > 1 { sine } else { 0.0 }, 0.0, 0.0])
    };
    let run_trial = |evader_policy, control: &dyn Fn(&Simulation) -> FloatPoint| {
        let (mut simulation, mut samples) = (start.clone(), Vec::new());
        loop {
            poll();
            samples.push((
                simulation.time(),
                simulation.list_pursuer_positions().chain(simulation.list_evader_positions()).collect(),
            ));
            if simulation.is_over() || samples.len() > MAX_STEP_COUNT {
                return Trial {
                    evader_policy,
                    duration: simulation.is_over().then(|| simulation.time()),
                    captures: simulation.captures,
                    samples,
                };
            }
            simulation.advance(control(&simulation), get_time_step(simulation.time()));
        }
    };
    vec![
        run_trial(message!("policy-stationary"), &|_| FloatPoint::default()),
        run_trial(message!("policy-constant"), &|_| constant_velocity),
        run_trial(message!("policy-fleeing"), &flee),
        run_trial(
            if problem.dimensions > 1 { message!("policy-circling") } else { message!("policy-oscillating") },
            &circle,
        ),
        run_trial(message!("policy-delaying"), &delay_arrival),
    ]
}

/// Returns the zero vector and the unit vectors towards the points of a small integer grid.
fn list_headings(dimensions: usize) -> Vec<FloatPoint> {
    let max_coordinate = [1, 4, 2, 1][dimensions - 1];
    let grid = (0..dimensions).map(|_| -max_coordinate..=max_coordinate).multi_cartesian_product();
    grid.map(|cell: Vec<i32>| {
        FloatPoint(std::array::from_fn(|axis| cell.get(axis).copied().map_or(0.0, f64::from))).normalize()
    })
    .collect()
}
