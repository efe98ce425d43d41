//! The `not-compiled` diagnostic, in games with and without `->` moves.

use gamespec_diagnostic::Code;

use crate::harness::File;

/// Returns the source text that each `not-compiled` diagnostic marks.
fn list_marked_expressions(start: u64, rule: &str) -> Vec<String> {
    let text = format!(
        "game g\nstate n\nstart {start}\ndef divisors(m) = [d for d in 1..11 * m if m % d == 0]\nmove {rule}"
    );
    let diagnostics = File::new(&text).get_results().diagnostics;
    let found = diagnostics.iter().filter(|diagnostic| diagnostic.code == Code::NotCompiled);
    found.map(|diagnostic| text[diagnostic.span].to_string()).collect()
}

#[test]
fn only_a_slow_interpreted_game_is_reported() {
    for action in [": n -= k", " -> g(n - k) + g(0)"] {
        let rule = format!("take(k in divisors(n)){action}");
        assert_eq!(list_marked_expressions(400, &rule), ["1..11 * m"]);
        assert_eq!(list_marked_expressions(20, &rule), [""; 0]);
        assert_eq!(
            list_marked_expressions(
                400,
                &rule.replace("divisors(n)", "[d for d in 1..11 * n if n % d == 0]")
            ),
            [""; 0]
        );
    }
}
