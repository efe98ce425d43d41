use fastrand::Rng;
use itertools::Itertools;

use crate::fixture::PursuitFixture;

/// Uses small integer coordinates, so that coincident and collinear points are frequent.
fn generate_problem(
    rng: &mut Rng,
    dimensions: usize,
    pursuers: usize,
    evaders: usize,
    max_coordinate: i64,
) -> PursuitFixture {
    let mut points = |count, max_coordinate: i64| {
        (0..count)
            .map(|_| (0..dimensions).map(|_| rng.i64(-max_coordinate..=max_coordinate)).collect())
            .collect()
    };
    let (pursuers, evaders) =
        (points(pursuers, max_coordinate), points(evaders, if evaders == 1 { 1 } else { max_coordinate }));
    PursuitFixture { pursuers, evaders, captures: [1, 1, 2, 3][rng.usize(..4)], distinct: rng.bool() }
}

#[track_caller]
fn assert_verdicts_occur(problems: impl Iterator<Item = PursuitFixture>, expected: &[&str]) {
    let counts = problems.zip(0..).map(|(problem, seed)| problem.verify(&problem.solve(), seed)).counts();
    assert!(expected.iter().all(|&kind| counts.get(kind).is_some_and(|&count| count >= 3)), "{counts:?}");
}

#[test]
fn one_evader_is_caught_in_time_or_escapes() {
    let rng = &mut Rng::with_seed(1);
    let problem = |index: usize| {
        let (dimensions, extra) = (1 + index % 4, rng.usize(..8));
        generate_problem(rng, dimensions, dimensions + extra, 1, 3)
    };
    assert_verdicts_occur((0..160).map(problem), &["static", "escape", "start"]);
}

#[test]
fn several_evaders_are_caught_in_time_or_escape() {
    let rng = &mut Rng::with_seed(2);
    let problem = |index: usize| {
        let (pursuers, evaders) = (rng.usize(1..7), rng.usize(2..4));
        generate_problem(rng, 1 + index % 3, pursuers, evaders, 3)
    };
    assert_verdicts_occur((0..300).map(problem), &["static", "escape", "start", "undecided"]);
}

/// Pursuers on a line between the evaders rarely have a static strategy.
#[test]
fn relays_keep_their_bounds() {
    let rng = &mut Rng::with_seed(3);
    let problem = |index: usize| {
        let (captures, height) = (1 + index % 2, [1, 1, 10][index % 3]);
        let sides = [1, -1].repeat(captures).into_iter().chain([1]);
        let pursuers =
            sides.map(|side| [i64::from(rng.u8(..6) == 0), side * height * rng.i64(1..4)]).collect_vec();
        let tilt = rng.i64(-1..=1);
        PursuitFixture::new(
            &pursuers,
            &[[rng.i64(2..5), 0], [-rng.i64(2..5), tilt * i64::from(rng.u8(..4) == 0)]],
            captures,
        )
    };
    assert_verdicts_occur((0..36).map(problem), &["relay", "double relay"]);
}

#[test]
fn elimination_ends_in_a_capture() {
    let rng = &mut Rng::with_seed(4);
    // The pursuers lie on both sides of the evaders' triangle, but of none of its edges.
    let problem = |_| {
        let evaders = [[rng.i64(2..6), 0, 0], [-rng.i64(2..6), -rng.i64(1..4), 0], [-1, rng.i64(3..6), 0]];
        PursuitFixture::new(&[[0, 0, 1], [0, 0, -1], [0, 0, 1], [0, 0, 1]], &evaders, 1)
    };
    assert_verdicts_occur((0..12).map(problem), &["elimination"]);
}

/// Large coordinates exercise the `BigInt` path.
#[test]
fn verdict_is_invariant_under_scaling_and_reordering() {
    let rng = &mut Rng::with_seed(5);
    for index in 0..60 {
        let problem = generate_problem(rng, 1 + index % 3, 6, 1 + index % 2, 4);
        let factor = 1_000_000_000_000_007;
        let scale_points = |points: &[Vec<i64>]| {
            points.iter().rev().map(|point| point.iter().map(|x| x * factor + 1).collect()).collect()
        };
        let large = PursuitFixture {
            pursuers: scale_points(&problem.pursuers),
            evaders: scale_points(&problem.evaders),
            ..problem.clone()
        };
        let (small, large) = (problem.solve(), large.solve());
        assert_eq!(small.get_text_fact("verdict"), large.get_text_fact("verdict"), "{problem:?}");
        if let (Some(small), Some(large)) = (small.get_numeric_fact("delta"), large.get_numeric_fact("delta"))
        {
            assert!((small - large * factor as f64).abs() < 1e-9, "{problem:?}");
        }
    }
}

/// Samples the definition of delta: the minimum, over velocities, of the m-th largest resolving function.
#[test]
fn delta_is_the_least_rate_that_the_evader_can_force() {
    let rng = &mut Rng::with_seed(6);
    let mut compared_count = 0;
    for _ in 0..40 {
        let problem = PursuitFixture { evaders: vec![vec![0, 0]], ..generate_problem(rng, 2, 7, 1, 5) };
        let Some(delta) = problem.solve().get_numeric_fact("delta").filter(|&delta| delta > 0.0) else {
            continue;
        };
        if problem.pursuers.contains(&vec![0, 0]) {
            continue;
        }
        let rate = |(speed, angle): (u32, u32)| {
            let (speed, (sine, cosine)) = (f64::from(speed) / 25.0, (f64::from(angle) / 50.0).sin_cos());
            let lambda = |z: &Vec<i64>| {
                let (x, y) = (z[0] as f64, z[1] as f64);
                let (along, square) = (speed * (x * cosine + y * sine), x * x + y * y);
                (along + (along * along + square * (1.0 - speed * speed)).sqrt()) / square
            };
            problem
                .pursuers
                .iter()
                .map(lambda)
                .sorted_by(|a, b| b.total_cmp(a))
                .nth(problem.captures - 1)
                .unwrap()
        };
        let sampled = (0..=25).cartesian_product(0..315).map(rate).fold(f64::MAX, f64::min);
        assert!(
            delta <= sampled + 1e-12 && sampled < delta + 0.02,
            "{delta} against {sampled} in {problem:?}"
        );
        compared_count += 1;
    }
    assert!(compared_count >= 10, "{compared_count}");
}
