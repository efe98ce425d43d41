//! Which edits and questions reuse cached work, and that reuse changes no answer.

use gamespec_model::Anchor;
use gamespec_plugin::{HoverTarget, View};

use crate::naive;
use crate::random::{generate_games, strip_start};
use crate::support::TestFile;

const HEAPS: &str = "state a, b
move when a > 0: a -= 1
move take(k in 1..2) when k <= b: b -= k
ask count(losing(p) for p in positions())
";

#[test]
fn edits_that_keep_the_rules_solve_nothing_again() {
    let first = TestFile::new(&format!("{HEAPS}start (30, 30)"));
    first.format_findings();
    assert_eq!(first.job_cache.get_solve_count(), 1);
    let edits = [
        format!("game renamed\n{}start (30, 30)", HEAPS.replace(" b", " right").replace("take", "grab")),
        format!("{HEAPS}start (30, 30)\nask label(7, 9)\nstrategy any: leave a >= 0"),
        format!("{HEAPS}start (30, 30)\nlimit 50_000_000"),
        format!("{HEAPS}start (12, s) for s in 1..9"),
    ];
    for text in edits {
        first.with_text(&text).format_findings();
        assert_eq!(first.job_cache.get_solve_count(), 1, "{text}");
    }
    first.with_text(&format!("{HEAPS}start (31, 30)")).format_findings();
    assert_eq!(first.job_cache.get_solve_count(), 2);
}

#[test]
fn the_number_of_threads_is_no_part_of_a_key() {
    let mut file = TestFile::new(&format!("{HEAPS}start (30, 30)"));
    let report = file.compute_report();
    let runs = file.job_cache.get_job_count();
    file.budget.threads = 2;
    assert_eq!((file.compute_report(), file.job_cache.get_job_count()), (report, runs));
}

#[test]
fn a_moved_start_gives_the_cold_answers() {
    for (mut rng, text) in generate_games(120) {
        let first = TestFile::new(&text);
        first.compute_report();
        let reached = naive::solve_naively(first.get_game(), [first.get_start()])
            .into_keys()
            .filter(|state| state.turn == 0);
        let start = first.create_position(&rng.choice(reached.collect::<Vec<_>>()).unwrap());
        let old = first.create_position(first.get_start());
        let text = format!(
            "{}start {start}\nask [(p, label(p)) for p in positions()]\nask (reachable({old}), label({old}))",
            strip_start(&text)
        );
        let (warm, cold) = (first.with_text(&text), TestFile::new(&text));
        assert_eq!(warm.compute_report(), cold.compute_report(), "{text}");
        assert_eq!(warm.job_cache.get_solve_count(), 1, "{text}");
        assert_eq!(warm.compute_answers(), cold.compute_answers(), "{text}");
        assert_eq!(
            warm.compute_view(View::Table { from: None, for_export: false, range: Default::default() }),
            cold.compute_view(View::Table { from: None, for_export: false, range: Default::default() }),
            "{text}"
        );
        let hover =
            |file: &TestFile| file.create_dispatcher().describe_target(&HoverTarget::Part(Anchor::Field(0)));
        assert_eq!(hover(&warm), hover(&cold), "{text}");
    }
}

#[test]
fn a_long_strategy_check_is_not_repeated() {
    let text = "state n\nmove take(k in 1..2) when k <= n: n -= k\nstrategy threes: play take(n % 3)\nask wins_with(threes, 30_001)";
    let file = TestFile::new(text);
    assert_eq!(file.format_answers(), ["true"]);
    assert_eq!(file.job_cache.get_job_count(), 1);
    assert_eq!(file.with_text(&format!("{text} and true")).format_answers(), ["true"]);
    assert_eq!(file.job_cache.get_job_count(), 1);
}

#[test]
fn small_results_do_not_evict_a_table_that_fills_most_of_the_cache() {
    let file = TestFile::new(&format!("{HEAPS}move when a == 3: b += 0\nstart (90, 90)\nask label(start)"));
    file.job_cache.set_capacity(400_000);
    assert!(file.format_findings().contains("changes nothing"));
    assert_eq!(file.job_cache.get_solve_count(), 1);
}

#[test]
fn renaming_players_solves_nothing_again() {
    let mentions = "state owner in {Ann, Bob} = Ann\nconst ORDER = [Bob, Ann]\n\
                    move when a > 1 and to_move == ORDER[0]: a -= 2; owner = to_move\nend when a == 7 and owner == Bob: Ann wins\n";
    for rules in ["", mentions] {
        let text = format!("players Ann, Bob\n{HEAPS}{rules}start (20, 20)\nask winner(start)");
        let original = TestFile::new(&text);
        let answers = original.format_answers().join("\n");
        let rename = |text: &str| text.replace("Ann", "Петя").replace("Bob", "Ann");
        assert_eq!(original.with_text(&rename(&text)).format_answers().join("\n"), rename(&answers));
        assert_eq!(original.job_cache.get_solve_count(), 1, "{text}");

        // Where the rules mention the players, a change of their order is a different game.
        let swapped = text.replace("players Ann, Bob", "players Bob, Ann");
        assert_eq!(original.with_text(&swapped).format_answers(), TestFile::new(&swapped).format_answers());
        assert_eq!(original.job_cache.get_solve_count(), if rules.is_empty() { 1 } else { 2 }, "{text}");
    }
}

#[test]
fn questions_share_finished_work_in_either_order() {
    let rules = "state a, b\nmove a += 1\nmove a *= 3\nmove b += 2\nend when a + b >= 420: last_mover wins\n";
    let ascending = (1..=40).collect::<Vec<_>>();
    for order in [ascending.iter().copied().rev().collect(), ascending] {
        let questions: String = order.iter().map(|a| format!("ask label({a}, 1)\n")).collect();
        let file = TestFile::new(&format!("{rules}{questions}"));
        let expected = TestFile::new(&format!("{rules}start (1, 1)\n{questions}")).format_answers();
        assert_eq!((file.format_answers(), file.job_cache.get_solve_count()), (expected, 1));
    }
}

#[test]
fn earlier_questions_do_not_change_an_answer_under_any_limit() {
    let (mut unknown_count, mut known_count) = (0, 0);
    for (mut rng, text) in generate_games(60) {
        let whole = TestFile::new(&text);
        let states: Vec<_> =
            naive::solve_naively(whole.get_game(), [whole.get_start()]).into_keys().collect();
        let limit = rng.usize(1..=2 * states.len());
        let mut generate_question = || {
            let forms = (0..rng.usize(1..5)).map(|_| {
                let position = whole.create_position(rng.choice(&states).unwrap()).format_qualified();
                let comparison = rng.choice(["", " == W", " == W1", " == L2"]).unwrap();
                format!("label({position}){comparison}")
            });
            format!("ask ({}, 0)\n", forms.collect::<Vec<_>>().join(", "))
        };
        let questions: Vec<String> = (0..8).map(|_| generate_question()).collect();
        let rules = format!("{}limit {limit}\n", strip_start(&text));
        let file = TestFile::new(&format!("{rules}{}", questions.concat()));
        for (index, warm) in file.compute_answers().into_iter().enumerate() {
            file.job_cache.clear();
            assert_eq!(warm, file.compute_answer(index), "{} in\n{rules}", questions[index]);
            *if warm.findings.is_empty() { &mut known_count } else { &mut unknown_count } += 1;
        }
    }
    assert!(
        unknown_count > 20 && known_count > 200,
        "{unknown_count} unknown and {known_count} known answers"
    );
}
