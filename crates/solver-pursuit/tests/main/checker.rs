//! An independent checker that uses only the starting points. It verifies an escape by counting the possible
//! captures, and a capture by simulation.

use std::collections::HashSet;

use fastrand::Rng;
use gamespec_solver_pursuit::{FloatPoint, Simulation};
use itertools::Itertools;

use crate::fixture::{PursuitFixture, SolvedReport};

/// Returns the evaders' velocity, given the number of dimensions and the number of target changes so far.
type Control = fn(&Simulation, &mut Rng, usize, usize) -> FloatPoint;

impl PursuitFixture {
    /// Verifies the verdict. Returns the strategy's name for a capture, and the verdict otherwise.
    pub(crate) fn verify(&self, solved: &SolvedReport, seed: u64) -> String {
        let verdict = solved.get_text_fact("verdict");
        if verdict == "escape" {
            let coordinates = solved.get_fact("exact_direction").iter_items().unwrap();
            let direction = coordinates
                .map(|coordinate| coordinate.to_string().replace('"', "").parse().unwrap())
                .collect_vec();
            assert!(self.escapes_along(&direction), "{direction:?} in {self:?}");
            return verdict;
        }
        let max_coordinate: i128 = [1, 12, 3, 2][self.evaders[0].len() - 1];
        let mut directions = vec![-max_coordinate..=max_coordinate; self.evaders[0].len()]
            .into_iter()
            .multi_cartesian_product();
        assert_eq!(directions.find(|direction| self.escapes_along(direction)), None, "{self:?}");
        if verdict == "undecided" {
            assert!(self.evaders.iter().unique().count() > 1, "{self:?}");
            return verdict;
        }
        let (start, rng) = (Simulation::from_block(&self.build_block()).unwrap(), &mut Rng::with_seed(seed));
        let bound = solved.get_numeric_fact("time_bound");
        for (index, control) in CONTROLS.into_iter().enumerate() {
            let time = self.measure_capture_time(start.clone(), control, rng, bound);
            assert!(time <= bound.unwrap_or(f64::MAX), "control {index} lasts {time} in {self:?}");
        }
        solved.get_text_fact("strategy")
    }

    /// A pursuer's component along `direction`, relative to the evaders, decreases whenever it moves in their
    /// frame.
    fn escapes_along(&self, direction: &[i128]) -> bool {
        let height =
            |point: &[i64]| point.iter().zip(direction).map(|(&x, d)| i128::from(x) * d).sum::<i128>();
        fn count_max_captures(
            problem: &PursuitFixture,
            from: &[i64],
            height: &dyn Fn(&[i64]) -> i128,
        ) -> usize {
            let below = problem.evaders.iter().filter(|evader| height(evader) < height(from));
            let coincident_count = problem.evaders.iter().filter(|evader| *evader == from).count();
            coincident_count + below.map(|next| count_max_captures(problem, next, height)).max().unwrap_or(0)
        }
        let max_captures = if self.distinct { 1 } else { usize::MAX };
        let captures = self
            .pursuers
            .iter()
            .map(|pursuer| count_max_captures(self, pursuer, &height).min(max_captures))
            .sum::<usize>();
        direction.iter().any(|&x| x != 0) && captures < self.captures
    }

    /// Returns the time at which the goal is reached, after checking at each step that no speed exceeds 1.
    fn measure_capture_time(
        &self,
        mut simulation: Simulation,
        control: Control,
        rng: &mut Rng,
        bound: Option<f64>,
    ) -> f64 {
        let convert_point = |point: &Vec<i64>| {
            FloatPoint(std::array::from_fn(|axis| point.get(axis).map_or(0.0, |&x| x as f64)))
        };
        let (mut pursuers, mut evaders) = (
            self.pursuers.iter().map(convert_point).collect_vec(),
            self.evaders.iter().map(convert_point).collect_vec(),
        );
        let size =
            pursuers.iter().chain(&evaders).map(|convert_point| convert_point.length()).fold(1.0, f64::max);
        let (mut captures, mut velocity, mut phase, mut is_new_phase) =
            (HashSet::new(), FloatPoint::default(), 0, true);
        for _ in 0..20_000 {
            let time = simulation.time();
            let tolerance = 1e-10 * (size + time);
            for ((p, pursuer), (e, evader)) in
                pursuers.iter().enumerate().cartesian_product(evaders.iter().enumerate())
            {
                if (*pursuer - *evader).length() <= tolerance {
                    captures.insert((p, if self.distinct { 0 } else { e }));
                }
            }
            // The simulation must also report the goal as reached, so that a near miss does not count as a
            // capture.
            if simulation.is_over() {
                assert!(captures.len() >= self.captures, "over with {captures:?} in {self:?}");
                return time;
            }
            assert!(time <= bound.unwrap_or(f64::MAX), "past the bound in {self:?}");
            if rng.u8(..3) == 0 || is_new_phase {
                velocity = control(&simulation, rng, self.evaders[0].len(), phase);
            }
            let duration = (size + time) / 10.0 * rng.f64();
            simulation.advance(velocity, duration);
            is_new_phase = simulation.time() < time + duration;
            phase += usize::from(is_new_phase);
            let elapsed = simulation.time() - time;
            evaders.iter_mut().for_each(|evader| *evader = *evader + velocity * elapsed);
            let new_positions = simulation.list_pursuer_positions().collect_vec();
            let is_legal = |(from, to): (&FloatPoint, &FloatPoint)| {
                (*to - *from).length() <= elapsed * (1.0 + 1e-7) + tolerance
            };
            assert!(pursuers.iter().zip(&new_positions).all(is_legal), "too fast in {self:?}");
            pursuers = new_positions;
        }
        panic!("no end in {self:?}")
    }
}

fn generate_heading(rng: &mut Rng, dimensions: usize) -> FloatPoint {
    FloatPoint(std::array::from_fn(|axis| if axis < dimensions { rng.f64() - 0.5 } else { 0.0 })).normalize()
}

/// Returns the velocity with the lowest `score` in a random sample.
fn sample_min_velocity(rng: &mut Rng, dimensions: usize, score: impl Fn(FloatPoint) -> f64) -> FloatPoint {
    let candidates = (0..24)
        .map(|_| generate_heading(rng, dimensions))
        .chain([FloatPoint::default()])
        .map(|velocity| (score(velocity), velocity));
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// Moving towards a pursuer exercises the rare branches of the strategies.
fn get_direction_to_pursuer(simulation: &Simulation, pursuer: usize, evader: usize) -> FloatPoint {
    let pursuer = simulation
        .list_pursuer_positions()
        .nth(pursuer % simulation.list_pursuer_positions().count())
        .unwrap();
    (pursuer
        - simulation
            .list_evader_positions()
            .nth(evader % simulation.list_evader_positions().count())
            .unwrap())
    .normalize()
}

/// Returns the unit vector from the first evader to the last.
fn get_direction_between_evaders(simulation: &Simulation) -> FloatPoint {
    (simulation.list_evader_positions().last().unwrap() - simulation.list_evader_positions().next().unwrap())
        .normalize()
}

/// Moves towards a member and then favours the spare, so that the spare captures in the last phase of a relay.
fn favour_the_spare(simulation: &Simulation, phase: usize, sign: f64) -> FloatPoint {
    match phase {
        0 => get_direction_to_pursuer(simulation, 1, 0),
        1 => get_direction_between_evaders(simulation) * -sign,
        _ => get_direction_between_evaders(simulation) * sign,
    }
}

const CONTROLS: [Control; 11] = [
    |_, _, _, _| FloatPoint::default(),
    |_, rng, dimensions, _| generate_heading(rng, dimensions) * rng.f64(),
    |_, rng, dimensions, _| generate_heading(rng, dimensions),
    |simulation, rng, dimensions, _| {
        sample_min_velocity(rng, dimensions, |velocity| {
            simulation.list_arrival_times(velocity).map(f64::recip).sum()
        })
    },
    |simulation, rng, dimensions, _| {
        sample_min_velocity(rng, dimensions, |velocity| {
            -simulation.list_arrival_times(velocity).fold(f64::MAX, f64::min)
        })
    },
    |simulation, rng, dimensions, _| {
        let pairs = simulation
            .list_pursuer_positions()
            .cartesian_product(simulation.list_evader_positions().collect_vec());
        let offsets = pairs.map(|(pursuer, evader)| pursuer - evader).filter(|offset| offset.length() > 1e-6);
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
        sample_min_velocity(rng, dimensions, |velocity| velocity.dot(nearest.unwrap_or_default()))
    },
    |simulation, rng, _, _| get_direction_to_pursuer(simulation, rng.usize(..), rng.usize(..)),
    |simulation, _, _, _| get_direction_between_evaders(simulation),
    |simulation, _, _, _| get_direction_between_evaders(simulation) * -1.0,
    |simulation, _, _, phase| favour_the_spare(simulation, phase, 1.0),
    |simulation, _, _, phase| favour_the_spare(simulation, phase, -1.0),
];

#[test]
fn checker_rejects_a_wrong_direction_and_measures_capture_time() {
    let edge = PursuitFixture::new(&[[1, 0], [-1, 0], [0, 1]], &[[0, 0]], 1);
    assert!(edge.escapes_along(&[0, -1]) && !edge.escapes_along(&[1, -100]) && !edge.escapes_along(&[0, 0]));
    let triangle = PursuitFixture::new(&[[2, 0], [-1, 2], [-1, -2]], &[[0, 0]], 1);
    let simulation = Simulation::from_block(&triangle.build_block()).unwrap();
    assert!(triangle.measure_capture_time(simulation, CONTROLS[0], &mut Rng::with_seed(0), None) > 1.99);
}
