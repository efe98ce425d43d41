use gamespec_ir::Layout;
use gamespec_model::State;
use gamespec_testing::parse_game;

use crate::{Batch, ExpandKernel, RuleCoverage};

/// Returns the number of moves that the kernel finds where the first cell is `n` and any other is 0, or `None` if it
/// falls back.
fn count_moves(text: &str, n: i64) -> Option<usize> {
    let rules = parse_game(text).unwrap().rules;
    let layout = Layout::from_schema(&rules.state_schema);
    let cells = [n, 0].into_iter().take(layout.cells.len()).collect();
    let (key, mut batch) = (layout.to_key(&State { cells, turn: 0 }).unwrap(), Batch::default());
    ExpandKernel::compile(&rules, &layout, false).unwrap().expand(
        &key,
        &mut batch,
        &mut RuleCoverage::new(&rules),
    );
    (!batch.ends.is_empty()).then(|| batch.count_children())
}

#[test]
fn a_number_never_equals_a_symbol() {
    for rule in [
        "move when tag == n - 2 ** 60 - 2 ** 60: n += 1",
        "move when tag in [7, n - 2 ** 60 - 2 ** 60]: n += 1",
        "move when tag in n - 2 ** 62..n * 2 ** 62 - 1 - 2 ** 60: n += 1",
    ] {
        let text = format!("state n\nstate tag in {{none, 1}}\n{rule}");
        assert_ne!(count_moves(&text, 0), Some(1), "{rule}");
    }
    assert_eq!(
        count_moves("state n\nstate tag in {none, 1}\nmove when tag != n * n * n: n += 1", 5),
        Some(1)
    );
}

#[test]
fn sorting_ignores_absent_items() {
    let text = "state n\nmove m(k in sorted([9 - j for j in 1..5 if j <= n])) when k < 7: n = k";
    assert_eq!([0, 2, 3, 9].map(|n| count_moves(text, n)), [0, 0, 1, 3].map(Some));
}
