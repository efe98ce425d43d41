//! Random finite games, as text. Each ends with its `start` line.

use fastrand::Rng;
use itertools::Itertools;

fn choose_text<'t>(rng: &mut Rng, texts: &[&'t str]) -> &'t str {
    texts[rng.usize(..texts.len())]
}

fn generate_result(rng: &mut Rng, partisan: bool) -> &'static str {
    let results =
        ["to_move loses", "last_mover wins", "last_mover loses", "draw", "First wins", "Second wins"];
    results[rng.usize(..if partisan { 6 } else { 4 })]
}

/// Returns a cyclic graph whose positions are the numbers from 0.
fn generate_graph(rng: &mut Rng) -> String {
    let (size, partisan) = (rng.usize(2..25), rng.u8(..4) == 0);
    let line = |node: usize| match rng.u8(..10) {
        0 => format!("position {node}\n"),
        1 => format!("position {node}: {}\n", generate_result(rng, partisan)),
        _ => {
            let count = rng.usize(1..4);
            // Most edges descend, so that long forced lines occur as well as cycles.
            let target = |_| {
                if node > 0 && rng.u8(..5) > 0 {
                    node - rng.usize(1..=node.min(4))
                } else {
                    rng.usize(..size)
                }
            };
            format!("position {node} -> {}\n", (0..count).map(target).unique().join(", "))
        }
    };
    format!("{}start {}\n", (0..size).map(line).join(""), size - 1)
}

/// Returns rules over two numbers that stay within `0..=top`.
fn generate_rules(rng: &mut Rng) -> String {
    let (top, partisan) = (rng.i64(3..9), rng.u8(..3) == 0);
    let mut lines = vec![if rng.bool() { format!("state a, b in 0..{top}") } else { "state a, b".into() }];
    for index in 0..rng.usize(2..5) {
        let (x, y) = if rng.bool() { ("a", "b") } else { ("b", "a") };
        let step = rng.i64(1..4);
        let (parameters, guard, effects) = match rng.u8(..9) {
            0 | 1 => (String::new(), format!("{x} >= {step}"), format!("{x} -= {step}")),
            2 => (format!("(k in 1..{x})"), "k > 0".into(), format!("{x} -= k")),
            3 => (format!("(k in 1..{step})"), "k <= min(a, b)".into(), "a -= k; b -= k".into()),
            4 => (String::new(), format!("{x} > 0"), format!("{x} = {x} // 2")),
            5 => (String::new(), format!("{x} > 0 and {y} < {top}"), format!("{x} -= 1; {y} += 1")),
            6 => (String::new(), format!("{y} % 2 == 1"), format!("{x} = ({x} * 2 + {step}) % {}", top + 1)),
            7 => (String::new(), format!("{x} > {y}"), "a, b = b, a".into()),
            _ => (format!("(k in {{1, {}}})", step + 1), format!("k <= {x}"), format!("{x} -= k")),
        };
        let side = if partisan {
            choose_text(rng, &["", " and to_move == First", " and to_move == Second"])
        } else {
            ""
        };
        lines.push(format!("move m{index}{parameters} when {guard}{side}: {effects}"));
    }
    for _ in 0..rng.u8(..3) {
        let condition =
            choose_text(rng, &["a + b <= 1", "a == 0", "a * b == 2", "a == b + 3", "b == 1 and a < 3"]);
        lines.push(format!("end when {condition}: {}", generate_result(rng, partisan)));
    }
    if rng.bool() {
        lines.push(format!("end when stuck: {}", generate_result(rng, partisan)));
    }
    format!("{}\nstart ({top}, {})\n", lines.join("\n"), top - rng.i64(0..3))
}

/// Yields graphs and rules alternately, each from its own seed.
pub(crate) fn generate_games(count: u64) -> impl Iterator<Item = (Rng, String)> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let text = if seed % 2 == 0 { generate_graph(&mut rng) } else { generate_rules(&mut rng) };
        (rng, text)
    })
}

pub(crate) fn strip_start(text: &str) -> &str {
    &text[..text.rfind("start ").unwrap()]
}
