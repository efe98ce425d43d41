//! Compares the expand kernel with the interpreter, one state at a time.

use fastrand::Rng;
use gamespec_ir::{Layout, Slot, count_turns};
use gamespec_jit::{Batch, ExpandKernel};
use gamespec_model::{Game, State, limits};

use crate::expander::Expander;
use crate::testing::{INTERPRETED, NoMonitor, generate_rules, parse_game, run_seeds};
use crate::{CompiledGame, RuleCoverage};

fn generate_state(rng: &mut Rng, game: &Game, layout: &Layout) -> State {
    let is_extreme = rng.usize(0..4) == 0;
    let cell = |slot: &Slot| match rng.usize(0..6) {
        0 if is_extreme => slot.low.saturating_add(rng.i64(0..2)).min(slot.high),
        1 if is_extreme => slot.high.saturating_sub(rng.i64(0..2)).max(slot.low),
        2 if is_extreme => rng.i64(slot.low..=slot.high),
        _ => rng.i64(slot.low.max(-2)..=slot.high.min(9)),
    };
    State {
        cells: layout.cells.iter().map(cell).collect(),
        turn: rng.u8(..count_turns(&game.rules.state_schema)),
    }
}

/// Returns the number of states that the interpreter expanded, and how many of those the kernel did too.
fn compare_with_interpreter(rng: &mut Rng, text: &str, game: &Game) -> Option<(u32, u32)> {
    let schema = &game.rules.state_schema;
    let mut layout = Layout::from_schema(schema);
    for _ in 0..rng.usize(0..3) {
        let mut outlier = generate_state(rng, game, &layout);
        outlier.cells[0] = 1 << rng.u32(0..63);
        layout = layout.widen_for(schema, &outlier);
    }
    let (compiled_game, kernel) = (
        CompiledGame::with_tuning(&game.schema, &game.rules, INTERPRETED),
        ExpandKernel::compile(&game.rules, &layout, false)?,
    );
    let (mut interpreted_count, mut compiled) = (0, 0);
    for _ in 0..40 {
        let state = generate_state(rng, game, &layout);
        let key = layout.to_key(&state).unwrap();
        let (mut expander, mut expected) = (Expander::new(&compiled_game), Batch::default());
        let is_interpreted =
            expander.expand_batch(&compiled_game, &layout, &key, &mut expected, &NoMonitor).is_ok();
        let (mut coverage, mut actual) = (RuleCoverage::new(&game.rules), Batch::default());
        kernel.expand(&key, &mut actual, &mut coverage);
        interpreted_count += u32::from(is_interpreted);
        // A kernel may finish a state that exceeds the step limit of the interpreter.
        if actual.ends.is_empty() || expander.work > limits::MAX_POSITION_STEPS && !is_interpreted {
            continue;
        }
        compiled += 1;
        assert!(is_interpreted, "a fault was missed in {state:?} of\n{text}");
        let children = |batch: &Batch| -> Vec<State> {
            batch
                .children
                .chunks(layout.word_count)
                .take(batch.count_children())
                .map(|key| layout.unpack(key))
                .collect()
        };
        assert_eq!(
            (&actual.codes, children(&actual), coverage),
            (&expected.codes, children(&expected), expander.coverage),
            "{state:?} of\n{text}"
        );
    }
    Some((interpreted_count, compiled))
}

#[test]
fn kernel_matches_interpreter_or_falls_back() {
    let compiled_count = run_seeds(150, |rng| {
        let text = generate_rules(rng);
        let compared = compare_with_interpreter(
            rng,
            &text,
            &parse_game(&text).unwrap_or_else(|error| panic!("{error} in\n{text}")),
        );
        compared.is_some_and(|(interpreted_count, compiled)| {
            interpreted_count > 0 && 10 * compiled >= 9 * interpreted_count
        })
    });
    assert!(compiled_count >= 100, "only {compiled_count} of the rule sets ran as generated code");
}

#[test]
fn loop_that_updates_a_cell_twice_matches_interpreter() {
    for (cells, effect) in [
        ("in 0..15", "xs[(i + j) % 3] += 1 for j in 1..n"),
        ("in 0..15", "xs[i] = 0 then xs[j % 3] += xs[(j + i) % 3] // 4 for j in 0..n if j != 2"),
        ("in -64..63", "xs[j * i % 3] *= 1 - j for j in 0..n % 4"),
        ("in 1..15", "xs[j * i % 3] //= n + 1 - j for j in 0..n"),
        ("in {0, 2, 4, 6, 8, 10}", "xs[(i + j) % 2] += 2 * (j - 1) for j in 0..2 if j <= n"),
        ("= false", "xs[(i + j) % 3] |= j == 1 for j in 0..n"),
        ("= true", "xs[(i + j) % 3] &= j != 1 for j in 0..n"),
    ] {
        let text = format!("state a\nstate n in 0..7\nstate xs[3] {cells}\nmove m(i in 0..2): {effect}");
        let (interpreted_count, compiled) =
            compare_with_interpreter(&mut Rng::with_seed(1), &text, &parse_game(&text).unwrap()).unwrap();
        assert!(compiled > 0, "none of {interpreted_count} positions ran as generated code in\n{text}");
    }
}

#[test]
fn operators_match_interpreter_at_64_bit_boundaries() {
    const EDGES: [i64; 14] =
        [i64::MIN, i64::MIN + 1, -(1 << 32), -7, -2, -1, 0, 1, 2, 7, 62, 64, 1 << 32, i64::MAX];
    let forms = ["+", "-", "*", "/", "//", "%", "**", "&", "|", "<<", ">>"].map(|op| format!("a {op} b"));
    let calls = [
        "ceil(a / b)",
        "a // 7",
        "a % 7",
        "a // 8",
        "a % 8",
        "abs(a)",
        "gcd(a, b)",
        "isqrt(a)",
        "1 if a - 1 < b else 0",
    ];
    for form in forms.iter().map(String::as_str).chain(calls) {
        let game = parse_game(&format!("state a, b\nmove a = {form}")).unwrap();
        let layout = Layout::new(&game.rules.state_schema, &[(i64::MIN, i64::MAX); 2], 0);
        let kernel = ExpandKernel::compile(&game.rules, &layout, false).unwrap();
        let compiled_game = CompiledGame::with_tuning(&game.schema, &game.rules, INTERPRETED);
        let mut compiled = 0;
        for cells in itertools::iproduct!(EDGES, EDGES) {
            let key =
                layout.to_key(&State { cells: [cells.0, cells.1].into_iter().collect(), turn: 0 }).unwrap();
            let (mut expected, mut actual) = (Batch::default(), Batch::default());
            let is_interpreted = Expander::new(&compiled_game)
                .expand_batch(&compiled_game, &layout, &key, &mut expected, &NoMonitor)
                .is_ok();
            kernel.expand(&key, &mut actual, &mut RuleCoverage::new(&game.rules));
            if !actual.ends.is_empty() {
                compiled += 1;
                assert!(
                    is_interpreted && actual.children[..2] == expected.children[..2],
                    "{form} on {cells:?}"
                );
            }
        }
        assert!(compiled >= 30, "{form} fell back nearly always");
    }
}

#[test]
fn work_is_independent_of_batch_size() {
    let game = parse_game("state a, b\nmove m(i in 0..a, j in 0..69): b = i * j").unwrap();
    let layout = Layout::from_schema(&game.rules.state_schema);
    let kernel = ExpandKernel::compile(&game.rules, &layout, false).unwrap();
    let parents: Vec<u64> = (40..60)
        .flat_map(|a| layout.to_key(&State { cells: [a, 0].into_iter().collect(), turn: 0 }).unwrap())
        .collect();
    let work = |max_parent_count: usize| {
        let (mut batch, mut rest, mut work) = (Batch::default(), &parents[..], 0);
        while !rest.is_empty() {
            work += kernel.expand(
                &rest[..max_parent_count.min(rest.len())],
                &mut batch,
                &mut RuleCoverage::new(&game.rules),
            );
            rest = &rest[batch.ends.len()..];
        }
        work
    };
    assert_eq!(work(1), work(20));
}

#[test]
fn faulting_state_counts_as_work() {
    let game = parse_game("state a\nmove a = 1 // sum(i * a for i in 1..1000)").unwrap();
    let (compiled_game, layout) = (
        CompiledGame::with_tuning(&game.schema, &game.rules, INTERPRETED),
        Layout::from_schema(&game.rules.state_schema),
    );
    let (mut expander, key) =
        (Expander::new(&compiled_game), layout.to_key(&State { cells: [0].into_iter().collect(), turn: 0 }));
    assert!(
        expander
            .expand_batch(&compiled_game, &layout, &key.unwrap(), &mut Batch::default(), &NoMonitor)
            .is_err()
    );
    assert!(expander.work > 1000);
}

#[test]
fn guard_does_not_hide_fault_in_parameter_range() {
    let text = "state a\nmove m(k in 0..9223372036854775807 * 8 % 3) when a > 3: a -= k";
    assert_eq!(
        compare_with_interpreter(&mut Rng::with_seed(0), text, &parse_game(text).unwrap()),
        Some((0, 0))
    );
}
