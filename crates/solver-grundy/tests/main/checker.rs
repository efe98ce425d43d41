//! The definition of a Grundy value, applied with the interpreter. It shares no code with the solver.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gamespec_model::{Block, MoveGenerator, PollOnlyHost, State, Successor};

use crate::harness::File;

/// A game's name and the cells of a position.
pub(crate) type Part = (String, Vec<i64>);

pub(crate) struct Checker(HashMap<String, Arc<Block>>);

impl Checker {
    pub(crate) fn new(file: &File, games: &[&str]) -> Self {
        Self(games.iter().map(|&name| (name.to_string(), file.get_block(name))).collect())
    }

    /// Returns the parts that each move leaves.
    pub(crate) fn list_options(&self, (name, cells): &Part) -> Vec<Vec<Part>> {
        let game = self.0[name].game.as_ref().unwrap();
        let state = State { cells: cells.iter().copied().collect(), turn: 0 };
        let (_, steps) =
            MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| ())).list_moves(&state).unwrap();
        let left = |to| match to {
            Successor::State(state) => vec![(name.clone(), state.cells.to_vec())],
            Successor::Parts(parts) => parts
                .iter()
                .map(|(game, fields, _)| {
                    let cells = fields.iter().map(|field| field.as_int().unwrap()).collect();
                    (game.as_deref().unwrap_or(name).to_string(), cells)
                })
                .collect(),
        };
        steps.into_iter().map(|step| left(step.to)).collect()
    }

    /// Returns the least position whose claimed value is not the mex of the claimed values of its options.
    pub(crate) fn find_counterexample<'c>(&self, claims: &'c HashMap<Part, u64>) -> Option<&'c Part> {
        let wrong = |&(part, &value): &(&Part, &u64)| {
            let sum = |parts: &Vec<Part>| parts.iter().fold(0, |sum, part| sum ^ claims[part]);
            compute_mex(self.list_options(part).iter().map(sum)) != value
        };
        claims.iter().filter(wrong).map(|(part, _)| part).min()
    }

    pub(crate) fn list_reachable(&self, root: Part) -> BTreeSet<Part> {
        let (mut found, mut pending) = (BTreeSet::from([root.clone()]), vec![root]);
        while let Some(part) = pending.pop() {
            pending.extend(
                self.list_options(&part).into_iter().flatten().filter(|part| found.insert(part.clone())),
            );
        }
        found
    }
}

pub(crate) fn compute_mex(values: impl Iterator<Item = u64>) -> u64 {
    let mut reached = Vec::new();
    for value in values.map(|value| value as usize) {
        if reached.len() <= value {
            reached.resize(value + 1, false);
        }
        reached[value] = true;
    }
    reached.iter().take_while(|&&reached| reached).count() as u64
}

/// Parses an answer that is a list or tuple of numbers.
#[track_caller]
pub(crate) fn parse_numbers(answer: &str) -> Vec<u64> {
    answer
        .trim_matches(['[', ']', '(', ')'])
        .split(", ")
        .map(|number| number.parse().expect(answer))
        .collect()
}

/// Returns the claims that the heaps from `first` on have `values`.
pub(crate) fn build_claims(game: &str, first: i64, values: &[u64]) -> HashMap<Part, u64> {
    (first..).zip(values).map(|(heap, &value)| ((game.to_string(), vec![heap]), value)).collect()
}

#[test]
fn a_tampered_value_is_refuted() {
    let file = File::new(&format!("{}ask [grundy(s) for s in 0..30]", crate::harness::KAYLES));
    let (checker, mut values) = (Checker::new(&file, &["kayles"]), parse_numbers(&file.list_answers()[0]));
    assert_eq!(checker.find_counterexample(&build_claims("kayles", 0, &values)), None);
    values[17] ^= 1;
    assert_eq!(
        checker.find_counterexample(&build_claims("kayles", 0, &values)),
        Some(&("kayles".into(), vec![17]))
    );
}
