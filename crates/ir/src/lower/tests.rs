use gamespec_model::Anchor;
use gamespec_testing::parse_game;

use crate::{Encoding, Layout, NotCompilable, Obstacle, lower};

fn find_obstacle(text: &str) -> Option<NotCompilable> {
    let rules = parse_game(text).unwrap().rules;
    lower(&rules, Encoding::Packed(&Layout::from_schema(&rules.state_schema)), &|_, _| 0).err()
}

#[test]
fn a_failure_names_its_obstacle_and_expression() {
    for (guard, expected) in [
        ("[k * k for k in 1..n][0] == 1", Some(Obstacle::UnboundedList)),
        ("[k for k in 1..3 if k < n] == [1]", Some(Obstacle::VariableLength)),
        ("len([0] * n) > 1", Some(Obstacle::VariableLength)),
        ("sum(k * k for k in 1..n) > 1", None),
        ("sorted([9 - k for k in 1..3 if k <= n])[0] == 6", None),
    ] {
        let failure = find_obstacle(&format!("state n\nmove when n > 0 and {guard}: n -= 1"));
        assert_eq!(failure.map(|failure| failure.obstacle), expected, "{guard}");
        assert!(failure.is_none_or(|failure| matches!(failure.anchor, Anchor::Expr(..))), "{guard}");
    }
}

#[test]
fn an_oversized_program_names_its_line() {
    let text = "state n\nmove a: n -= 1\nmove b: n = [n * i * j + i for i in 1..300 for j in 1..300][n]";
    assert_eq!(
        find_obstacle(text),
        Some(NotCompilable { obstacle: Obstacle::TooLarge, anchor: Anchor::Move(1) })
    );
}
