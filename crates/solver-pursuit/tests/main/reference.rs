use gamespec_diagnostic::{Code, Locale};
use gamespec_plugin::Shape;

use crate::fixture::{PursuitFixture, SolvedReport};

const ORIGIN: &[[i64; 2]] = &[[0, 0]];
const PAIR: &[[i64; 2]] = &[[3, 0], [-3, 0]];
const TRIANGLE: [[i64; 2]; 3] = [[2, 0], [-1, 2], [-1, -2]];

#[track_caller]
fn solve_and_verify(problem: &PursuitFixture, kind: &str) -> SolvedReport {
    let solved = problem.solve();
    assert_eq!(problem.verify(&solved, 0), kind);
    solved
}

#[track_caller]
fn assert_static(problem: &PursuitFixture, delta: f64, time: f64) {
    let solved = solve_and_verify(problem, "static");
    let actual = ["delta", "time_bound"].map(|name| solved.get_numeric_fact(name).unwrap());
    assert!((actual[0] - delta).abs() < 1e-6 && (actual[1] - time).abs() < 1e-6, "{actual:?}");
}

#[track_caller]
fn assert_escape(problem: &PursuitFixture, direction: &str) {
    let solved = solve_and_verify(problem, "escape");
    assert_eq!(
        (&*solved.get_text_fact("escape_direction"), solved.get_numeric_fact("delta")),
        (direction, Some(0.0))
    );
}

#[track_caller]
fn assert_time_bound(problem: &PursuitFixture, kind: &str, time: f64) {
    let actual = solve_and_verify(problem, kind).get_numeric_fact("time_bound").unwrap();
    assert!(actual <= time + 1e-6, "{actual}");
}

#[test]
fn a_surrounded_evader_is_caught() {
    let cross = [[1, 0], [0, 1], [-1, 0], [0, -1]];
    assert_static(&PursuitFixture::new(&TRIANGLE, ORIGIN, 1), 0.4, 7.5);
    assert_static(&PursuitFixture::new(&cross, ORIGIN, 1), 1.0, 4.0);
    assert_escape(&PursuitFixture::new(&cross, ORIGIN, 2), "(0, -1)");
    assert_static(
        &PursuitFixture::new(&[[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], &[[0; 3]], 1),
        0.384900,
        10.392305,
    );
    assert_static(
        &PursuitFixture::new(&[[2, 0], [1, 2], [-2, 1], [-2, -1], [1, -2]], ORIGIN, 2),
        0.216930,
        23.048861,
    );
}

#[test]
fn the_boundary_of_the_hull_is_not_inside_it() {
    assert_escape(&PursuitFixture::new(&[[1, 0], [-1, 0], [0, 1]], ORIGIN, 1), "(0, -1)");
    assert_escape(&PursuitFixture::new(&[[-1, 0], [1, 0], [2, 0]], ORIGIN, 1), "(0, -1)");
    assert_escape(
        &PursuitFixture::new(&[[1, 0, 0], [0, 1, 0], [-1, -1, 0], [0, 0, 1]], &[[0; 3]], 1),
        "(0, 0, -1)",
    );
    let far = 1 << 60;
    let barely_inside = PursuitFixture::new(&[[far, far - 1], [-far - 1, -far], [-far, far]], ORIGIN, 1);
    let barely_outside = PursuitFixture::new(&[[far, far - 1], [-far + 1, -far + 2], [-far, far]], ORIGIN, 1);
    let verdicts = [barely_inside, barely_outside].map(|problem| problem.solve().get_text_fact("verdict"));
    assert_eq!(verdicts, ["capture", "escape"]);
}

#[test]
fn a_pursuer_that_starts_on_the_evader_has_caught_it() {
    assert_time_bound(&PursuitFixture::new(&[[0, 0], [1, 0]], ORIGIN, 1), "start", 0.0);
    assert_escape(&PursuitFixture::new(&[[0, 0], [1, 0]], ORIGIN, 2), "(-1, 0)");
    assert_static(&PursuitFixture::new(&[&TRIANGLE[..], ORIGIN].concat(), ORIGIN, 2), 0.4, 7.5);
}

#[test]
fn static_strategies_against_two_evaders() {
    let between = [[0, 1], [-1, -1], [1, -1]];
    assert_static(&PursuitFixture::new(&between, PAIR, 1), 0.021070, 142.381530);
    assert_escape(&PursuitFixture::new(&between, PAIR, 2), "(0, 1)");
    let ring = [[1, 1], [1, -1], [-1, 1], [-1, -1], [4, 0], [-4, 0]];
    assert_static(&PursuitFixture::new(&ring, PAIR, 2), 0.282843, 21.213203);
    solve_and_verify(&PursuitFixture::new(&ring[..4], PAIR, 2), "undecided");
}

#[test]
fn hints_have_the_verdict_and_each_pursuers_role() {
    let SolvedReport(report) = PursuitFixture::new(&TRIANGLE, ORIGIN, 1).solve();
    let texts: Vec<String> = report.hints.iter().map(|hint| hint.note.text.to_string()).collect();
    assert_eq!(texts, ["capture by time 7.5", "aims at e1", "aims at e1", "aims at e1"]);
}

#[test]
fn relays() {
    assert_time_bound(&PursuitFixture::new(&[[0, 1], [0, -1], [0, 2]], PAIR, 1), "relay", 860.000437);
    solve_and_verify(&PursuitFixture::new(&[[0, 1], [0, -1]], PAIR, 1), "undecided");
    let in_space =
        PursuitFixture::new(&[[0, 1, 0], [0, -1, 1], [0, -1, -1], [0, -1, 0]], &[[3, 0, 0], [-3, 0, 0]], 1);
    assert_time_bound(&in_space, "relay", 1629.290264);
    assert_time_bound(
        &PursuitFixture::new(&[[0, 1], [0, 2], [0, -1], [0, -2], [0, 3]], PAIR, 2),
        "double relay",
        25007.992575,
    );
}

#[test]
fn covering_alone_is_no_capture() {
    solve_and_verify(&PursuitFixture::new(&[[0]], &[[-1], [1]], 1), "undecided");
}

#[test]
fn distinct_changes_the_verdict_of_a_double_capture() {
    let coincident = PursuitFixture::new(&TRIANGLE, &[[0, 0], [0, 0]], 2);
    assert_static(&coincident, 0.4, 7.5);
    solve_and_verify(&PursuitFixture { distinct: true, ..coincident }, "escape");
    let flanked = PursuitFixture::new(&[[-2], [2]], &[[-1], [1]], 2);
    solve_and_verify(&flanked, "undecided");
    solve_and_verify(&PursuitFixture { distinct: true, ..flanked }, "escape");
}

#[test]
fn invalid_and_oversized_problems_are_rejected() {
    let code = |problem: PursuitFixture| {
        problem.solve().0.findings.iter().map(|finding| finding.code).collect::<Vec<_>>()
    };
    assert_eq!(
        code(PursuitFixture { evaders: vec![vec![0]], ..PursuitFixture::new(&TRIANGLE, ORIGIN, 1) }),
        [Code::InvalidValue]
    );
    assert_eq!(code(PursuitFixture::new(&TRIANGLE, &[], 0)), [Code::InvalidValue; 2]);
    assert_eq!(code(PursuitFixture::new(&[[0; 5]], &[[0; 5]], 1)), [Code::InvalidValue; 2]);
    assert_eq!(code(PursuitFixture::new(&[[1, 1]; 129], ORIGIN, 1)), [Code::TooLarge]);
    assert_eq!(code(PursuitFixture::new(&[[1, 1]; 128], ORIGIN, 1)), []);
}

#[test]
fn russian_conclusion_agrees_with_the_counts() {
    for (evaders, captures, expected) in [
        (ORIGIN, 1, "совершают поимку не позднее момента 7.5, как бы ни двигался убегающий."),
        (PAIR, 4, "не могут совершить 4 поимки."),
        (PAIR, 11, "не могут совершить 11 поимок."),
        (PAIR, 21, "не могут совершить 21 поимку."),
    ] {
        let SolvedReport(report) = PursuitFixture::new(&TRIANGLE, evaders, captures).solve();
        let Shape::Text(conclusion) = &report.summary[0] else { panic!("no conclusion in {report:?}") };
        let text = conclusion.format(Locale::Russian);
        assert!(text.ends_with(expected), "{text}");
    }
}
