//! Large files are checked in full, and files past a limit get one error.

use gamespec_diagnostic::Code;
use itertools::Itertools;

use crate::support::{check_text, check_valid_text, compile_game, run_on_large_stack};

fn generate_lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).join("\n")
}

#[track_caller]
fn assert_too_large(text: &str) {
    assert_eq!(check_text(text).diagnostics.iter().map(|error| error.code).collect_vec(), [Code::TooLarge]);
}

#[test]
fn an_exponential_call_tree_instantiates_each_function_once() {
    let defs = generate_lines(60, |k| format!("def f{k}(x) = f{0}(x) + f{0}(x)", k - 1));
    let rules = compile_game(&format!("state n\ndef f0(x) = x\n{defs}\nmove n = f60(n)")).rules;
    assert_eq!(rules.functions.len(), 61);
}

#[test]
fn a_long_chain_of_constants_is_evaluated_in_any_order() {
    run_on_large_stack(|| {
        let chain =
            generate_lines(10_000, |k| format!("const C{k} = f{k}(1)\ndef f{k}(C1) = C{} + C1", k + 1));
        let file = check_valid_text(&format!("{chain}\nconst C10001 = 0"));
        assert_eq!(
            file.index.declarations.iter().find(|declared| &*declared.name == "C1").unwrap().value,
            Some("10000".into())
        );
    });
}

#[test]
fn long_call_chains_and_long_cycles_are_rejected() {
    run_on_large_stack(|| {
        assert_too_large(&format!(
            "def f0() = 0\n{}\nask f3000()",
            generate_lines(3000, |k| format!("def f{k}() = f{}()", k - 1))
        ));
        assert_too_large(&format!(
            "{}\ndef f3001() = 0\nask f1()",
            generate_lines(3000, |k| format!("def f{k}() = f{}()", k + 1))
        ));
        assert_too_large(&generate_lines(3000, |k| format!("const C{k} = C{}", k % 3000 + 1)));
        assert_too_large(&generate_lines(3000, |k| {
            format!("game g{k}\nstate n in 0..g{}(0).n", k % 3000 + 1)
        }));
        assert_too_large(
            &generate_lines(50, |k| format!("strategy s{k}: leave wins_with(s{}, n)", k - 1)).replacen(
                "strategy",
                "state n\nstrategy s0: leave true\nstrategy",
                1,
            ),
        );
    });
}

#[test]
fn exponentially_large_values_and_types_are_rejected() {
    run_on_large_stack(|| {
        assert_too_large(&format!(
            "const C0 = 0\n{}",
            generate_lines(60, |k| format!("const C{k} = (C{0}, C{0})", k - 1))
        ));
        assert_too_large(&format!(
            "const C0 = 0\n{}",
            generate_lines(60, |k| format!("const C{k} = [C{}]", k - 1))
        ));
        assert_too_large(&format!(
            "const C0 = 0\n{}",
            generate_lines(20, |k| format!("const C{k} = [C{}] * 5000", k - 1))
        ));
        assert_too_large("state b[2**62, 2**62, 2**62]");
        assert_too_large("state xs = 1..10**18");
    });
}

#[test]
fn a_large_graph_is_checked_in_full() {
    let size = 20_000;
    let game = compile_game(&generate_lines(size, |k| format!("position P{k} -> P{}, Q{k}", k + 1)));
    assert_eq!(game.rules.graph.as_ref().unwrap().len(), 2 * size + 1);
}

#[test]
fn many_unknown_names_each_get_their_error() {
    let errors =
        check_text(&generate_lines(3000, |k| format!("const known{k} = 1\nask nown{k}"))).diagnostics;
    assert_eq!(errors.len(), 3000);
    assert_eq!(errors[0].fixes[0].edits[0].text, "known1");
}

#[test]
fn exponentially_large_denominators_are_rejected() {
    run_on_large_stack(|| {
        let nested = (0..40).fold("n".to_owned(), |inner, _| format!("floor(1 / {inner} + 1)"));
        assert_too_large(&format!("state n\nmove n = {nested}"));
    });
}
