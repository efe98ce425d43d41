use fastrand::Rng;

use crate::harness::{File, KAYLES, NIM, solve_cleanly};

/// The moves of a random game on two fields, each of which lowers their sum.
fn generate_rules(seed: u64, a: &str, b: &str) -> String {
    let mut rng = Rng::with_seed(seed);
    let count = rng.usize(1..4);
    let mut rule = |index: usize| {
        let (x, y) = if rng.bool() { (a, b) } else { (b, a) };
        let (p, q) = (rng.i64(1..4), rng.i64(2..5));
        let body = match rng.u8(..5) {
            0 => format!("(k in {{{p}, {q}}}) when k <= {x}: {x} -= k"),
            1 => format!("(k in 1..min({x}, {y})): {x} -= k; {y} -= k"),
            2 => format!(" when {x} >= {q} and {y} < 7: {x} -= {q}; {y} += 1"),
            3 => format!("(k in 1..{x}) when (k + {y}) % {q} == 0: {x} -= k"),
            _ => format!(" when {x} > 0: {x} //= {q}"),
        };
        format!("move {a}{index}{body}\n")
    };
    (0..count).map(&mut rule).collect()
}

/// A sum has value `v` exactly when it is lost beside a Nim heap of `v`.
#[test]
fn a_sum_agrees_with_winloss_on_the_same_sum_as_one_game() {
    for seed in 0..25 {
        let (left, right) = (generate_rules(seed, "a", "b"), generate_rules(seed + 1000, "c", "d"));
        let all = "for p in 0..4 for q in 0..3 for r in 0..4 for s in 0..2";
        let text = format!(
            "game left\nstate a, b\n{left}game right\nstate c, d\n{right}{NIM}\
             game whole\nstate a, b, c, d, n\n{left}{right}move take(k in 1..n): n -= k\n\
             assert all(losing(whole(p, q, r, s, grundy(left(p, q) + right(r, s)))) {all})\n\
             assert all(winning(whole(p, q, r, s, 1)) == winning(left(p, q) + right(r, s) + nim(1)) {all})\n\
             assert all(len(winning_moves(whole(p, q, r, s, 0))) == len(winning_moves(left(p, q) + right(r, s))) {all})"
        );
        assert_eq!(solve_cleanly(&text), ["true"; 3], "in\n{text}");
    }
}

#[test]
fn the_winning_moves_of_a_sum() {
    let found = solve_cleanly(&format!(
        "{KAYLES}{NIM}ask winning_moves(kayles(5) + nim(3))\nask label(kayles(5) + nim(4))"
    ));
    assert_eq!(found, ["[knock(2, 0) in kayles(5), knock(2, 1) in kayles(5)]", "L"]);
}

#[test]
fn a_graph_can_be_a_part() {
    let graph = "game path\nposition A -> B, C\nposition B -> C\nposition C\n";
    assert_eq!(
        solve_cleanly(&format!("{graph}ask [grundy(A), grundy(B), grundy(path(A) + nim(3))]\n{NIM}")),
        ["[2, 1, 1]"]
    );
    let open = File::new("position A -> B, C\nposition B -> D\nposition C\nask [grundy(A), grundy(C)]");
    assert_eq!(open.list_answers(), ["[?, 0]"]);
}

#[test]
fn editing_one_part_solves_that_part_alone() {
    let text = |kayles: &str, nim: &str| format!("{kayles}ask grundy(kayles(200) + nim(7))\n{nim}");
    let short_nim = NIM.replace("1..n", "1..min(n, 3)");
    let mut file = File::new(&text(KAYLES, NIM));
    assert_eq!(file.list_answers(), ["6"]);
    let runs = file.host.get_job_cache().get_job_count();
    file.host.change(file.document, text(KAYLES, &short_nim));
    assert_eq!(file.list_answers(), ["2"]);
    assert_eq!(file.host.get_job_cache().get_job_count(), runs + 1, "one job, for the new `nim`");
    file.host.change(file.document, text(&KAYLES.replace("knock", "bowl"), NIM));
    assert_eq!(file.list_answers(), ["6"]);
    assert_eq!(
        file.host.get_job_cache().get_job_count(),
        runs + 1,
        "names do not count, and the old `nim` is still there"
    );
}

#[test]
fn a_warm_answer_equals_a_cold_one() {
    let text = |heap: u64| format!("octal \"0.6\"\nlimit 3000\nask grundy({heap})\nask period()");
    let mut warm = File::new(&text(0));
    for heap in [700, 2999, 3500, 5, 1500] {
        warm.host.change(warm.document, text(heap));
        let cold = File::new(&text(heap));
        assert_eq!((warm.list_answers(), warm.list_problems()), (cold.list_answers(), cold.list_problems()));
        assert_eq!(
            warm.list_answers().iter().filter(|answer| *answer == "?").count(),
            1 + usize::from(heap > 3000)
        );
    }
}
