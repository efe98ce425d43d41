use crate::harness::{File, GRUNDYS, assert_diagnostic, solve_cleanly};

#[test]
fn past_a_limit_the_value_is_unknown() {
    assert_diagnostic(
        &format!("{GRUNDYS}ask grundy(10**18)"),
        &["unanalysed-position", "limit of 20,000,000 positions"],
    );
    assert_diagnostic("state n\nlimit 1000\nmove n += 1\nask grundy(0)", &["limit of 1,000 positions"]);
    assert_diagnostic(
        "game g\nstate n\nlimit 1000\nmove up -> g(n + 1) + g(n + 2)\nask grundy(0)",
        &["limit of 1,000"],
    );
    let slow = "game g\nstate n\nlimit 1000\nmove cut(k in 1..n - 1) when k * k * k != n * k -> g(k) + g(n - k) + other(0)\nask grundy(999)\ngame other\nstate n";
    assert_diagnostic(slow, &["the work that a limit"]);
    let small_memory_file = File::with_memory(&format!("{GRUNDYS}ask grundy(5000)"), 50_000);
    assert!(small_memory_file.list_problems()[0].contains("memory"));
}

#[test]
fn a_long_chain_needs_no_stack() {
    let chain = "game g\nstate n, m\nmove step when n > 0 -> g(n - 1, m) + g(0, m)\nask grundy(100_001, 0)";
    assert_eq!(solve_cleanly(chain), ["1"]);
}

#[test]
fn an_iteration_does_not_start_a_job_for_each_position() {
    let jobs = |text: &str| {
        let file = File::new(text);
        assert_eq!(file.list_answers(), ["true"]);
        file.host.get_job_cache().get_job_count()
    };
    assert!(jobs(&format!("{GRUNDYS}assert all(grundy(s) > 0 for s in 1223..4000)")) < 15);
    let chain = "state n, m\nmove when n > 0: n -= 1\n";
    assert!(jobs(&format!("{chain}assert all(grundy(s, 0) == s % 2 for s in 0..60_000)")) < 15);
    assert!(jobs(&format!("{chain}assert all(grundy(20_000 * s, 0) == 0 for s in 0..20)")) < 10);
}

/// The limit allows too few steps to follow the rules from each position.
#[test]
fn an_iteration_over_the_positions_uses_the_engine() {
    let text = "state a, b\nstart (120, 120)\nlimit 20_000\nmove left(k in 1..3) when k <= a: a -= k\n\
                move down(k in 1..3) when k <= b: b -= k\n\
                assert all(grundy(p) == xor(p.a % 4, p.b % 4) for p in positions())";
    assert_eq!(solve_cleanly(text), ["true"]);
}
