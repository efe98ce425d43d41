use gamespec_model::{Host, Label, State, Stop, Value};
use gamespec_plugin::SolverDispatcher;
use itertools::Itertools;

use crate::checker::verify_labels;
use crate::naive::{self, ExactValue, Labels};
use crate::random::{generate_games, strip_start};
use crate::support::TestFile;

fn query_exact_value(dispatcher: &SolverDispatcher<'_>, position: Value) -> ExactValue {
    let call = |function| dispatcher.call(function, std::slice::from_ref(&position)).unwrap();
    let plies = || call("plies").as_int().unwrap() as u64;
    match [call("winning"), call("losing"), call("drawn")].map(|is| is.as_bool().unwrap()) {
        [true, false, false] => ExactValue::Win(plies()),
        [false, true, false] => ExactValue::Loss(plies()),
        [false, false, true] => ExactValue::Draw,
        other => panic!("{position} is {other:?}"),
    }
}

fn query_labels<'s>(file: &TestFile, states: impl IntoIterator<Item = &'s State>) -> Labels {
    let dispatcher = file.create_dispatcher();
    states
        .into_iter()
        .map(|state| (state.clone(), query_exact_value(&dispatcher, file.create_value(state))))
        .collect()
}

#[test]
fn labels_pass_the_checker_and_equal_the_naive_ones() {
    let mut kinds = [0; 3];
    for (mut rng, text) in generate_games(240) {
        let file = TestFile::new(&text);
        let expected = naive::solve_naively(file.get_game(), [file.get_start()]);
        let labels = query_labels(&file, expected.keys());
        assert_eq!(verify_labels(file.get_game(), &labels), Ok(()), "{text}");
        assert_eq!(labels, expected, "{text}");

        let impartial = file.get_game().rules.state_schema.impartial;
        let count =
            expected.keys().unique_by(|state| (&state.cells, state.turn * u8::from(!impartial))).count();
        assert_eq!(file.compute_report().positions, Some(count as u64), "{text}");

        let mut shuffled = expected.keys().collect_vec();
        rng.shuffle(&mut shuffled);
        assert_eq!(
            query_labels(&TestFile::new(strip_start(&text)), shuffled),
            expected,
            "without the start of\n{text}"
        );
        kinds[match expected[file.get_start()] {
            ExactValue::Win(_) => 0,
            ExactValue::Loss(_) => 1,
            ExactValue::Draw => 2,
        }] += 1;
    }
    assert!(kinds.iter().all(|&count| count >= 20), "the random games are one-sided: {kinds:?}");
}

#[test]
fn the_checker_rejects_any_one_changed_or_missing_label() {
    for (mut rng, text) in generate_games(100) {
        let file = TestFile::new(&text);
        let labels = naive::solve_naively(file.get_game(), [file.get_start()]);
        let (state, &expected_value) = rng.choice(&labels).unwrap();
        let near = (0..6)
            .flat_map(|plies| [ExactValue::Win(plies), ExactValue::Loss(plies)])
            .chain([ExactValue::Draw]);
        for wrong in near.filter(|&label| label != expected_value) {
            let mut tampered = labels.clone();
            tampered.insert(state.clone(), wrong);
            assert!(
                verify_labels(file.get_game(), &tampered).is_err(),
                "{state:?} passes as {wrong:?} in\n{text}"
            );
        }
        let mut short = labels.clone();
        short.remove(state);
        assert_eq!(verify_labels(file.get_game(), &short), Err(state.clone()), "{text}");
    }
}

/// Queries every function for `state`, and asserts that each known answer is correct. Returns the numbers of known and
/// unknown answers.
fn compare_known(
    file: &TestFile,
    dispatcher: &SolverDispatcher<'_>,
    state: &State,
    true_values: &Labels,
    text: &str,
) -> [u32; 2] {
    let (position, label) = (file.create_position(state), true_values[state].to_label());
    let call = |function| dispatcher.call(function, &[file.create_value(state)]);
    let moves = naive::list_moves(file.get_game(), state).1.into_iter();
    let winning = moves
        .filter(|(_, child)| matches!(true_values[child], ExactValue::Loss(_)))
        .map(|(played, _)| played);
    let mut pairs = Vec::new();
    for other in (0..4).flat_map(|round| [Label::Win(Some(round)), Label::Loss(Some(round))]) {
        pairs.push((dispatcher.resolve_label(&position, Some(other)), Value::Bool(label == other)));
    }
    for (function, bare) in
        [("winning", Label::Win(None)), ("losing", Label::Loss(None)), ("drawn", Label::Draw)]
    {
        pairs.push((call(function), Value::Bool(label.matches(bare))));
    }
    pairs.push((dispatcher.resolve_label(&position, None), Value::Label(label)));
    pairs.push((call("winning_moves"), Value::list(winning)));
    if let ExactValue::Win(plies) | ExactValue::Loss(plies) = true_values[state] {
        pairs.push((call("plies"), Value::Int(plies as i64)));
    }
    let mut counts = [0; 2];
    for (index, (actual, expected_value)) in pairs.into_iter().enumerate() {
        let unknown = matches!(actual, Err(Stop::Unknown(_)));
        assert!(
            unknown || actual == Ok(expected_value.clone()),
            "answer {index} for {position} is {actual:?}, not {expected_value}, in\n{text}"
        );
        counts[usize::from(unknown)] += 1;
    }
    counts
}

#[test]
fn under_any_limit_what_is_known_is_right() {
    let mut unknown = 0;
    for (mut rng, text) in generate_games(160) {
        let whole = TestFile::new(&text);
        let true_values = naive::solve_naively(whole.get_game(), [whole.get_start()]);
        let mut file = TestFile::new(if rng.bool() { &text } else { strip_start(&text) });
        file.budget.positions = Some(rng.u64(1..=true_values.len().div_ceil(2) as u64));
        let text = format!("{text}at the limit {:?}", file.budget.positions);
        let (shared, mut states) = (file.create_dispatcher(), true_values.keys().collect_vec());
        rng.shuffle(&mut states);
        for state in states.into_iter().take(12) {
            unknown += compare_known(&file, &shared, state, &true_values, &text)[1];
        }
        unknown += compare_known(&file, &file.create_dispatcher(), whole.get_start(), &true_values, &text)[1];
        if let Some(label) = file.compute_report().starts.first().and_then(|start| start.label.clone()) {
            assert_eq!(label, true_values[whole.get_start()].to_label().to_string(), "{text}");
        }
    }
    assert!(unknown > 100, "the limits cut too little: {unknown}");
}

#[test]
fn with_undeclared_positions_what_is_known_is_right() {
    let mut totals = [0; 2];
    for (mut rng, text) in generate_games(160).step_by(2) {
        // Only lines with moves are removed, so that the game stays impartial or partisan.
        let kept = text
            .lines()
            .filter(|line| !line.contains("->") || line.starts_with("position 0 ") || rng.u8(..6) > 0)
            .join("\n");
        let (whole, file) = (TestFile::new(&text), TestFile::new(&kept));
        let true_values = naive::solve_naively(whole.get_game(), [whole.get_start()]);
        let dispatcher = file.create_dispatcher();
        for (state, expected_value) in &true_values {
            let Ok(position) = file
                .get_game()
                .schema
                .build_position([Some(&whole.create_position(state).get_field(0))], Some(state.turn))
            else {
                continue;
            };
            match dispatcher.resolve_label(&position, None) {
                Err(Stop::Unknown(reason)) => {
                    assert!(
                        reason.message.to_string().ends_with("is not declared"),
                        "{} in\n{kept}",
                        reason.message
                    );
                    totals[1] += 1;
                }
                actual => {
                    assert_eq!(actual, Ok(Value::Label(expected_value.to_label())), "{position} in\n{kept}");
                    totals[0] += 1;
                }
            }
        }
    }
    assert!(totals.iter().all(|&count| count > 50), "{totals:?}");
}

#[test]
fn the_functions_agree_with_their_descriptions() {
    let file = TestFile::new(
        "players Ann, Bob
         state n
         start 4
         move take(k in 1..2) when k <= n: n -= k
         move halve when n == 2: n = 1
         ask (moves(2), next(2), after(take(2), 4), over(0), over(1))
         ask (label(4), plies(4), winner(4), winner(3), winner(after(take(1), 4)), winning_moves(4))
         ask ([p.n for p in positions()], reachable(4), reachable(5), label(9), label(4) == W)",
    );
    assert_eq!(
        file.format_answers(),
        [
            "([take(1), take(2), halve], [(1), (0)], (2), true, false)",
            "(W2, 3, Ann, Bob, Ann, [take(1)])",
            "([0, 1, 2, 3, 4], true, false, L3, true)"
        ]
    );
}

#[test]
fn a_question_may_be_about_another_block() {
    let file = TestFile::new(
        "game one\nstate n\nmove when n > 0: n -= 1\nask (label(3), label(two(3)), reachable(two(2)), winner(two(1)))
         game two\nplayers Ann, Bob\nstate n\nstart 3\nmove take(k in 1..2) when k <= n: n -= k",
    );
    assert_eq!(file.format_answers(), ["(W2, L1, true, Ann)"]);
}

#[test]
fn every_example_of_a_function_is_answered() {
    let examples = gamespec_game::list_functions().iter().map(|function| function.example).join("\n");
    let rules =
        "state n\nstart 20\nmove take(k in 1..2) when k <= n: n -= k\nstrategy threes: leave n % 3 == 0";
    assert_eq!(TestFile::new(&format!("{rules}\n{examples}")).format_findings(), "");
}

#[test]
fn a_bare_label_does_not_pass_for_one_with_a_round() {
    let file = TestFile::new("const OF_A_SUM = W\nask OF_A_SUM == W7\nask (OF_A_SUM == W, OF_A_SUM == L7)");
    assert_eq!(file.format_answers(), ["?", "(true, false)"]);
    assert_eq!(file.compute_report().findings, []);
}

#[test]
fn a_function_fails_as_soon_as_its_moves_exceed_the_remaining_steps() {
    let file = TestFile::new("state n\nmove take(k in 1..n): n -= k");
    let dispatcher = file.create_dispatcher();
    let call = |function, size: i64| {
        dispatcher.set_remaining_steps(1000);
        let result =
            dispatcher.call(function, &[file.create_value(&State { cells: [size][..].into(), turn: 0 })]);
        (result, dispatcher.take_charges())
    };
    for function in ["moves", "next"] {
        assert_eq!(call(function, 10).0.and_then(|list| list.get_length()), Ok(10));
        let (result, charged_steps) = call(function, 100_000);
        assert!(
            matches!(result, Err(Stop::Fault(fault)) if fault.code == gamespec_diagnostic::Code::TooLarge)
        );
        assert!((1000..20_000).contains(&charged_steps), "{charged_steps}");
    }
}
