//! Evaluates expressions from source text. Where the language follows Python, the expected values are
//! Python's.

use gamespec_model::{Evaluator, ExprOwner, PollOnlyHost, Stop, limits};
use itertools::Itertools;

use crate::support::compile_question;

/// Returns the value of `expr`, or the code of its fault.
fn evaluate_expr(prelude: &str, expr: &str) -> String {
    match Evaluator::run(
        &compile_question(&format!("{prelude}\nask {expr}  # allow: empty-range")).program,
        &PollOnlyHost(|| {}),
        1_000_000,
    ) {
        Ok(value) => value.to_string(),
        Err(Stop::Fault(fault)) => fault.code.to_string(),
        Err(unknown) => panic!("{expr} gave {unknown:?}"),
    }
}

/// Asserts each line of `rows`, which has the form `EXPRESSION => ANSWER`.
#[track_caller]
fn assert_answers(prelude: &str, rows: &str) {
    let rows = rows.trim().lines().map(|row| row.trim().split_once(" => ").unwrap());
    let mismatches: Vec<_> = rows
        .map(|(expr, expected)| (expr, expected, evaluate_expr(prelude, expr)))
        .filter(|row| row.1 != row.2)
        .collect();
    assert!(mismatches.is_empty(), "expression, expected, found: {mismatches:#?}");
}

const INT_BOUNDS: &str = "const MAX = 9223372036854775807\nconst MIN = -MAX - 1";

#[test]
fn integer_operators() {
    let rows = "
        7 // 2 => 3
        -7 // 2 => -4
        7 // -2 => -4
        -7 % 3 => 2
        7 % -3 => -2
        6 / -3 => -2
        7 / 2 => inexact-division
        1 / 0 => division-by-zero
        1 // 0 => division-by-zero
        1 % 0 => division-by-zero
        floor(-7 / 2) => -4
        ceil(-7 / 2) => -3
        ceil(7 / -2) => -3
        ceil(7 / 2) => 4
        ceil(1 / 0) => division-by-zero
        floor(7) => 7
        floor(7 / 2 + 1) => 4
        floor(1 / 2 + 1 / 3 + 1 / 6) => 1
        ceil(9 / 2 / 2) => 3
        floor(-(7 / 2)) => -4
        floor(7 / 2 * 3) => 10
        ceil(1 - 7 / -2) => 5
        floor(7 / (3 / 2)) => 4
        floor(7 / (3 / 0)) => division-by-zero
        floor(7 / (0 / 3)) => division-by-zero
        floor(0 * (1 / 0)) => division-by-zero
        floor(abs(7 / 2)) => inexact-division
        -2 ** 2 => -4
        2 ** 3 ** 2 => 512
        0 ** 0 => 1
        (-2) ** 63 => -9223372036854775808
        2 ** 63 => overflow
        2 ** 2 ** 62 => overflow
        (-1) ** MAX => -1
        0 ** MAX => 0
        2 ** -1 => inexact-division
        0 ** -1 => division-by-zero
        MAX + 1 => overflow
        MIN - 1 => overflow
        -MIN => overflow
        MAX * 2 => overflow
        MIN // -1 => overflow
        MIN / -1 => overflow
        MIN % -1 => 0
        -6 & 15 => 10
        -8 | 3 => -5
        1 << 62 => 4611686018427387904
        1 << 63 => overflow
        -1 << 63 => -9223372036854775808
        -1 << 64 => overflow
        0 << 1000 => 0
        -5 >> 1 => -3
        -5 >> 1000 => -1
        1 << -1 => out-of-range
        1 >> -1 => out-of-range";
    assert_answers(INT_BOUNDS, rows);
    // A function call prevents constant folding.
    let hidden = "
        same(-7) // 2 => -4
        same(-7) % 3 => 2
        ceil(same(-7) / 2) => -3
        -same(2) ** 2 => -4
        same(-1) << 63 => -9223372036854775808
        same(MAX) + 1 => overflow";
    assert_answers(&format!("{INT_BOUNDS}\ndef same(x) = x"), hidden);
}

#[test]
fn conditions_short_circuit() {
    let rows = "
        1 < 2 <= 2 != 3 => true
        3 < 2 < 1 // 0 => false
        1 < 2 < 1 // 0 => division-by-zero
        false and 1 // 0 == 0 => false
        true or 1 // 0 == 0 => true
        1 if true else 1 // 0 => 1
        any(6 // k == 3 for k in [2, 0]) => true
        all(6 // k == 3 for k in [1, 0]) => false
        any([6 // k == 3 for k in [2, 0]]) => division-by-zero
        (1 < 2) & (2 < 1) => false
        (1 < 2) | (2 < 1) => true
        not 1 in {2, 3} => true
        MAX in MIN..MAX => true
        3 not in 5..1 => true
        (1, 2) in [(1, 2)] => true";
    assert_answers(INT_BOUNDS, rows);
}

#[test]
fn lists_and_tuples() {
    let rows = "
        [k for k in 3..3] => [3]
        [k for k in 3..2] => []
        [k for k in MAX - 1..MAX] == [MAX - 1, MAX] => true
        [k for k in {3, 1, 3}] => [3, 1]
        [k for j in 1..2 for k in {j, 1}] => [1, 2, 1]
        [(a, b) for a in 1..3 if a != 2 for b in a..3] => [(1, 1), (1, 2), (1, 3), (3, 3)]
        [a + c for (a, (b, c)) in [(1, (2, 3))]] => [4]
        [a for a, b in [[1, 2], [3]]] => out-of-range
        [[k for k in 1..k] for k in 1..2] => [[1], [1, 2]]
        [[1, 2], [3, 4]][1, 0] => 3
        [1, 2][2] => out-of-range
        [1, 2][-1] => out-of-range
        (1, true)[1] => true
        (5..MAX)[2] => 7
        [1, 2, 3][1:] => [2, 3]
        [1, 2, 3][:-1] => [1, 2]
        [1, 2, 3][2:1] => []
        [1, 2, 3][MIN:MAX] => [1, 2, 3]
        (1, true, 3)[1:] => (true, 3)
        (1..MAX)[:2] => [1, 2]
        [1] + (2..3) => [1, 2, 3]
        (1,) + (true,) => (1, true)
        2 * [1, 2] => [1, 2, 1, 2]
        [1] * -1 => []
        [] * MAX => []
        [1, 2] == (1, 2) => true
        [1, 2] == 1..2 => true
        5..1 == [] => true
        [1, 2] < [1, 2, 0] => true
        (2, false) > (1, true) => true";
    assert_answers(INT_BOUNDS, rows);
}

#[test]
fn built_in_functions() {
    let rows = "
        abs(-3) => 3
        abs(MIN) => overflow
        min(3, 1, 2) => 1
        max([(1, 5), (2, 0)]) => (2, 0)
        min([1], [0, 9]) => [0, 9]
        min(k for k in 1..0) => no-value
        sum([]) => 0
        sum([MAX, 1]) => overflow
        any([]) => false
        all([]) => true
        len(1..10**18) => 1000000000000000000
        len(MIN..MAX) => overflow
        len((1, true)) => 2
        len(k for k in 1..5 if k > 3) => 2
        count([true, false, true]) => 2
        count([0, 0]) => 2
        sorted([(2, 1), (1, 3), (1, 2)]) => [(1, 2), (1, 3), (2, 1)]
        sorted(-k for k in 1..3) => [-3, -2, -1]
        xor([]) => 0
        xor(1, 2, 4) => 7
        gcd(-12, 18) => 6
        gcd(0, 0) => 0
        gcd(MIN, 0) => overflow
        gcd([4, 6]) => 2
        isqrt(MAX) => 3037000499
        isqrt(-1) => no-value
        near([1, 2], (1, 2)) => true
        near([1], [1, 2]) => false";
    assert_answers(INT_BOUNDS, rows);
}

#[test]
fn fractions_are_exact() {
    let rows = "
        0.1 + 0.2 == 0.3 => true
        25% == 1 / 4 => true
        7 / 2 => 3.5
        4 / 2 == 2 => true
        2 ** -2 => 0.25
        near(2 ** 0.5, 1.414214) => true
        (-1) ** 0.5 => no-value
        1 / 0.0 => division-by-zero
        -7.5 // 2 => -4
        -7.5 % 2 => 0.5
        floor(-7 / 2) => -4
        ceil(7 / 2) => 4
        floor(10.0 ** 30) => overflow
        abs(-0.5) => 0.5
        min(1, 0.5) => 0.5
        sum([1, 0.5]) => 1.5
        2.0 in 1..3 => true
        near(1, 1.000002) => false";
    assert_answers("pool p", rows);
}

#[test]
fn functions_are_generic_and_have_their_own_locals() {
    let prelude = "
        def first(xs) = xs[0]
        def minus(a, b) = a - b
        def upto(k) = [j for j in 1..k]
        const sum = 5";
    let rows = "
        (first([1]), first([true]), first(([2], 3))) => (1, true, [2])
        minus(b = 1, a = 5) => 4
        minus(minus(9, 1), minus(3, 2)) => 7
        [(j, upto(j), j) for j in 1..2] => [(1, [1], 1), (2, [1, 2], 2)]
        sum + sum([1, 2]) => 8";
    assert_answers(prelude, rows);
}

#[test]
fn positions_and_moves() {
    let prelude = "
        game g
        players Ann, Bob
        state a in 0..9
        state xs[2] = 0
        move step(d in [(0, 1)], ys in [[1, 2]]) when to_move == Ann: a += 1
        const PAIR = (1, [2, 3])";
    let rows = "
        g(1) => (1, [0, 0])
        g(xs = (4, 5), a = 1, to_move = Bob) => (1, [4, 5], to_move = Bob)
        g(PAIR).xs[1] => 3
        g(1, to_move = Bob).to_move => Bob
        g(1) == 1 => true
        g(1) == g(1, to_move = Bob) => false
        g(PAIR) == PAIR => true
        g(1) == 10 => false
        g(10) => out-of-range
        g(1, [1, 2, 3]) => out-of-range
        sum(g(k) for k in 1..2) == g(1) + g(2) => true
        step((0, 1), 1..2) == step((0, 1), [1, 2]) => true
        step((0, 1), [1, 2]) == step((0, 2), [1, 2]) => false";
    assert_answers(prelude, rows);
    assert_answers("state n\nconst ONE = (1,)", "main(ONE) => (1)");
    assert_answers("state heaps[3]", "main(1, 2, 3) == main([1, 2, 3]) == (1, 2, 3) => true");
}

#[test]
fn work_and_memory_are_bounded() {
    let rows = "
        sum(i for i in 1..10**18) => too-large
        [0] * 10**18 => too-large
        sorted(1..10**18) => too-large
        (1..10**18)[1:] => too-large
        (1..10**18) < (1..10**18) => too-large
        [[0] * 10**4] * 10**4 => too-large";
    assert_answers("", rows);
}

#[test]
fn dropped_lists_do_not_count_towards_the_item_limit() {
    let text = "ask count(k for k in 1..11 for j in [[0] * 10**6] if k < 0)";
    assert_eq!(
        Evaluator::run(&compile_question(text).program, &PollOnlyHost(|| {}), limits::MAX_QUESTION_STEPS)
            .unwrap()
            .to_string(),
        "0"
    );
}

#[test]
fn a_false_assertion_has_a_counterexample() {
    let evidence = |claim: &str| {
        let program = &compile_question(&format!("def small(k) = k < 3\nassert {claim}")).program;
        let host = PollOnlyHost(|| {});
        Evaluator::new(&program.functions, ExprOwner::Program, &host, 1000)
            .explain_false_claim(&program.body)
            .iter()
            .join("; ")
    };
    assert_eq!(evidence("1 + 1 == 3"), "the left side is 2 and the right side is 3");
    assert_eq!(evidence("1 < 2 and 4 in {1, 2}"), "4 is not in [1, 2]");
    assert_eq!(
        evidence("all(small(a + b) for a in 1..2 for b in 1..2)"),
        "it fails for a = 1, b = 2; the left side is 3 and the right side is 3"
    );
    assert_eq!(evidence("any(k > 5 for k in 1..3)"), "the condition holds for none of the values");
    assert_eq!(evidence("not any(k in [2] for k in 1..3)"), "it holds for k = 2; 2 is in [2]");
}

#[test]
fn builtin_doc_assertions_hold() {
    for doc in gamespec_check::FUNCTIONS.iter().chain(gamespec_check::KEYWORDS) {
        if let Some(claim) = doc.get_example().to_string().strip_prefix("assert ") {
            assert_eq!(evaluate_expr("", claim), "true", "{claim}");
        }
    }
}

#[test]
fn a_bare_value_is_never_silently_unequal_because_of_the_turn() {
    let rows = "
        main(2) == 2 => true
        main(2, to_move = Second) == 3 => false
        main(2, to_move = Second) == 2 => type-mismatch
        2 not in [main(2, to_move = Second)] => type-mismatch
        2 in [main(2, to_move = Second), main(2)] => true
        main(2) in [main(2, to_move = Second)] => false";
    assert_answers("state n\nmove when to_move == First: n -= 1", rows);
    assert_answers("state n\nmove n -= 1", "2 in [main(2, to_move = Second)] => true");
}

#[test]
fn a_set_has_each_value_once_and_may_mix_numbers_with_symbols() {
    let rows = "
        [x for x in {none, 1, 2, 1, none}] => [none, 1, 2]
        [x == 1 for x in {none, 1}] => [false, true]
        [main(none if k == 0 else k) for k in 0..2] => [(none), (1), (2)]
        main(3) => out-of-range
        [x for x in {[1, 2], 1..2}] => [[1, 2]]
        len([p for p in {main(1), main(1, to_move = Second)}]) => 1";
    assert_answers("state last in {none, 1, 2}", rows);
}
