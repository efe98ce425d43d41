//! Games that are large enough for the specialized solvers, and questions that iterate over many positions.

use fastrand::Rng;
use gamespec_engine::{CompiledGame, Limits, OutcomeObjective, ProgressMonitor};
use itertools::Itertools;

use crate::naive::NaiveSolver;
use crate::properties::{AnswerCounts, compare_with_naive};
use crate::support::{Reply, TestFile, create_state};

struct NoMonitor;

impl ProgressMonitor for NoMonitor {
    fn poll(&self) {}
}

/// The choice of solver depends on the rules, so any objective with a packed form will do.
fn uses_specialized_solver(file: &TestFile) -> bool {
    let game = file.get_game();
    let limits = Limits { max_positions: 1 << 24, max_memory_bytes: 1 << 30, thread_count: 1 };
    let compiled = CompiledGame::new(&game.schema, &game.rules);
    compiled.explore_space(&OutcomeObjective, &game.starts[0], limits, &NoMonitor).unwrap().is_packed()
}

/// Results of every kind, distributed pseudo-randomly so that the values vary.
const SCATTERED: &str = "state a, b
end when (7 * a + b * b) % 37 == 0: last_mover wins
end when (a * a + 3 * b) % 41 == 0: to_move loses
end when (a * b) % 53 == 1: draw
end when (a + b * b) % 47 == 0: B loses\n";
const STEPS: &str = "move x(k in 1..2) when a >= k: a -= k\nmove y when b > 0: b -= 1\n";
const LAYERS: &str = "move x when a > 0: a -= 1\nmove y when b > 0: b -= 1\n";
const RAYS: &str = "move x(k in 1..a): a -= k\nmove y(k in 1..b): b -= k\n";

#[test]
fn specialized_solvers_match_the_naive_solver() {
    for (players, moves, start) in [
        ("A, B, C", STEPS, "(100, 90)"),
        ("A, B, C", RAYS, "(70, 37)"),
        ("A, B, C, D", LAYERS, "(220, 191)"),
        ("A, B, C, D, E, F, G", STEPS, "(75, 61)"),
        ("A, B, C, D, E, F, G, H", STEPS, "(75, 61)"),
    ] {
        let text = format!("players {players}\n{SCATTERED}{moves}start {start}");
        let (file, mut rng, mut count) = (TestFile::new(&text), Rng::with_seed(1), AnswerCounts::default());
        assert!(uses_specialized_solver(&file), "in\n{text}");
        let reached = NaiveSolver::new(file.get_game(), file.get_game().starts[0].clone()).states;
        assert_eq!(file.create_client().dispatcher.build_report().positions, Some(reached.len() as u64));
        compare_with_naive(&file, &file, &rng.choose_multiple(reached, 2000), &mut rng, &text, &mut count);
        assert_eq!((count.known, count.unknown), (16_000, 0));
    }
}

/// With one move, the stuck player is known from the number alone.
const COUNTDOWN: &str = "players A, B, C\nstate n\nmove one when n > 0: n -= 1\n";

#[test]
fn iteration_in_any_order_solves_few_tables() {
    let rising = (0..400_000).step_by(97).collect_vec();
    let mut shuffled = rising.clone();
    Rng::with_seed(2).shuffle(&mut shuffled);
    for order in [rising.iter().copied().rev().collect(), shuffled, rising] {
        let file = TestFile::new(COUNTDOWN);
        let client = file.create_client();
        for n in order {
            assert_eq!(
                client.query_players("possible_losers", &create_state(&[n], 0)),
                Reply::Known(vec![(n % 3) as u8])
            );
        }
        assert!(file.job_cache.get_job_count() <= 12, "{} jobs", file.job_cache.get_job_count());
    }
}

#[test]
fn a_second_question_runs_no_job() {
    let file = TestFile::new(&format!("{COUNTDOWN}ask sure_winners(300_000)"));
    assert_eq!(file.format_answers(), "[B, C]\n");
    let runs = file.job_cache.get_job_count();
    assert_eq!(
        (file.format_answers(), runs > 1, file.job_cache.get_job_count()),
        ("[B, C]\n".into(), true, runs)
    );
}

#[test]
fn a_report_on_a_large_game_makes_one_pass() {
    let file = TestFile::new(&format!("players A, B, C\nstate a, b\n{STEPS}start (400, 300)"));
    assert!(file.create_client().dispatcher.build_report().positions > Some(300_000));
    // The other job compiles the rules.
    assert_eq!(file.job_cache.get_job_count(), 2);
}

#[test]
fn an_endless_game_is_decided_only_near_an_end() {
    let text =
        "players A, B, C\nstate n\nmove up: n += 1\nmove stop when n == 1: n = 0\nend when n == 0: last_mover wins
        limit 1000
        ask [sure_winners(n) for n in 0..2]
        ask can_make_lose([A], C, 1)";
    let answers = TestFile::new(text).format_answers();
    assert!(answers.starts_with("[[C], [A], ?]\n") && answers.ends_with("true\n"), "{answers}");
}
