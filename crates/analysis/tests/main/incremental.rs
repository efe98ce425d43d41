use std::sync::Arc;

use gamespec_analysis::{Host, Settings, Stage};
use gamespec_plugin::Budget;
use parking_lot::Mutex;

use crate::fixture::{Fixture, STONES, create_settings, create_solvers};

const TWO_GAMES: &str = "game stones  # a comment
state n
start 20
move take(k in 1..2) when k <= n: n -= k
ask label(4)
assert losing(3)
game halves
state m
start 16
move when m > 1: m //= 2
ask label(8)
ask winning(stones(5))
";

/// What an edit costs.
#[derive(Debug, PartialEq)]
struct Cost {
    reports: usize,
    answers: usize,
    solves: u64,
}

struct Watched {
    file: Fixture,
    log: Arc<Mutex<Vec<String>>>,
}

impl Watched {
    fn solved() -> Self {
        let log = Arc::<Mutex<Vec<String>>>::default();
        let sink = log.clone();
        let host = Host::with_query_log(create_solvers(), create_settings(), move |query| {
            sink.lock().push(query.into())
        });
        let file = Fixture::with_host(host, TWO_GAMES);
        assert_eq!(file.list_answers(Stage::Full), ["W2", "true", "W2", "true"]);
        Self { file, log }
    }

    fn edit(&mut self, old: &str, new: &str) -> Cost {
        self.log.lock().clear();
        let before = self.file.host.get_job_cache().get_solve_count();
        self.file.replace(old, new);
        assert_eq!(self.file.list_diagnostics(Stage::Full), [""; 0]);
        let runs = |query| self.log.lock().iter().filter(|run| *run == query).count();
        Cost {
            reports: runs("full_report"),
            answers: runs("full_answer"),
            solves: self.file.host.get_job_cache().get_solve_count() - before,
        }
    }
}

#[test]
fn a_comment_costs_nothing() {
    assert_eq!(
        Watched::solved().edit("# a comment", "# more\n\n# text"),
        Cost { reports: 0, answers: 0, solves: 0 }
    );
}

#[test]
fn texts_titles_and_phrases_cost_nothing() {
    let mut watched = Watched::solved();
    for (old, new) in [
        ("1..2) when", "1..2) f\"take {k}\" when"),
        ("take {k}", "remove {k + 0}"),
        ("start 20", "start 20\ntext f\"{1 + 1} players\""),
        ("ask label(4)", "ask f\"task {19}\": label(4)"),
    ] {
        assert_eq!(watched.edit(old, new), Cost { reports: 0, answers: 0, solves: 0 }, "{new}");
    }
}

#[test]
fn a_question_costs_only_its_answer() {
    let mut watched = Watched::solved();
    assert_eq!(watched.edit("label(4)", "label(5)"), Cost { reports: 0, answers: 1, solves: 0 });
    assert_eq!(
        watched.edit("ask label(5)", "ask plies(9)\nask label(5)"),
        Cost { reports: 0, answers: 1, solves: 0 }
    );
}

#[test]
fn a_rule_costs_its_block_and_the_questions_about_it() {
    let cost = Watched::solved().edit("m > 1", "m > 2");
    assert_eq!((cost.reports, cost.answers), (1, 2));
    assert!(cost.solves > 0);

    let mut watched = Watched::solved();
    let cost = watched.edit("1..2) when k <= n", "1..2) when k <= n and n != 5");
    assert_eq!((cost.reports, cost.answers), (1, 3));
    assert_eq!(watched.file.list_answers(Stage::Full)[3], "false");
}

#[test]
fn renaming_a_field_solves_nothing() {
    let cost = Watched::solved()
        .edit("state m\nstart 16\nmove when m > 1: m //= 2", "state x\nstart 16\nmove when x > 1: x //= 2");
    assert_eq!((cost.reports, cost.solves), (1, 0));
}

#[test]
fn moving_the_start_to_a_solved_position_solves_nothing() {
    let cost = Watched::solved().edit("start 20", "start 11");
    assert_eq!((cost.reports, cost.solves), (1, 0));
}

#[test]
fn a_comment_in_a_large_graph_keeps_its_answers() {
    let mut watched = Watched::solved();
    let chain: String = (0..1500).map(|node| format!("position {node} -> {}\n", node + 1)).collect();
    watched.edit(
        "game halves",
        &format!("game chain\nstart 0\n{chain}position 1500\nask label(7)\ngame halves"),
    );
    assert_eq!(watched.edit("# a comment", ""), Cost { reports: 0, answers: 0, solves: 0 });
}

#[test]
fn undo_solves_nothing() {
    let mut watched = Watched::solved();
    assert!(watched.edit("m > 1", "m > 2").solves > 0);
    assert_eq!(watched.edit("m > 2", "m > 1").solves, 0);
}

#[test]
fn warm_results_equal_cold_ones() {
    const LINES: &[&str] = &[
        "start 5",
        "start 30",
        "start s for s in 1..4",
        "limit 12",
        "move when n > 3: n -= 3",
        "move n += 1",
        "move when n > 1: n /= 2",
        "move when m > 0: m -= 1",
        "end when stuck: to_move wins",
        "end when n == 2: draw",
        "players Аня, Боря",
        "ask label(25)",
        "ask len(positions())",
        "ask label(halves(3))",
        "ask stones(9)",
        "assert all(winning(s) for s in 1..3)",
        "ask reachable(18)",
        "# note",
        "ask (",
        "game third",
        "state n",
    ];
    let small = || {
        Host::new(
            create_solvers(),
            Settings::new(Budget { positions: Some(200), ..create_settings().budget }),
        )
    };
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut warm = Fixture::with_host(small(), TWO_GAMES);
        let mut history = vec![TWO_GAMES.to_owned()];
        for _ in 0..25 {
            let earlier = random.choice(&history).unwrap().clone();
            let mut lines: Vec<_> = earlier.lines().collect();
            match random.u8(..4) {
                0 => drop(lines.remove(random.usize(..lines.len()))),
                1 => {}
                _ => lines.insert(random.usize(..=lines.len()), random.choice(LINES).unwrap()),
            }
            warm.set_text(lines.join("\n"));
            history.push(warm.text.clone());
            if random.bool() {
                warm.compute_results(Stage::Quick);
            }
            let cold = Fixture::with_host(small(), &warm.text);
            assert_eq!(
                warm.compute_full_results(),
                cold.compute_full_results(),
                "seed {seed}:\n{}",
                warm.text
            );
        }
    }
}

#[test]
fn old_results_are_let_go() {
    let mut file = Fixture::new("");
    let (mut reports, mut answers) = (Vec::new(), Vec::new());
    for edit in 0..300 {
        file.set_text(format!("game g{edit}\n{STONES}ask {edit}\n"));
        let block = file.compute_full_results().blocks.remove(0);
        reports.push(Arc::downgrade(block.report.as_ref().unwrap()));
        answers.push(Arc::downgrade(block.questions[0].answer.as_ref().unwrap()));
    }
    let alive = || {
        let reports = reports.iter().filter(|report| report.strong_count() > 0);
        (reports.count(), answers.iter().filter(|answer| answer.strong_count() > 0).count())
    };
    assert!(matches!(alive(), (1..=2, 1..=2)), "{:?}", alive());
    file.host.close(file.document);
    assert_eq!(alive(), (0, 0));
    assert_eq!(file.host.open(String::new()), file.document);
}
