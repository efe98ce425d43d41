//! A reference solver that applies the definitions directly to the graph from the move generator.

use std::collections::HashSet;

use gamespec_model::{
    Game, MoveGenerator, PollOnlyHost, PositionStatus, State, Successor, TerminalResult, Transition,
};
use indexmap::IndexSet;
use itertools::Itertools;

pub(crate) struct NaiveSolver {
    pub(crate) players: u8,
    pub(crate) states: IndexSet<State>,
    pub(crate) results: Vec<Option<TerminalResult>>,
    pub(crate) children: Vec<Vec<usize>>,
}

pub(crate) fn get_payoff(result: TerminalResult, player: u8) -> i8 {
    match result {
        TerminalResult::Draw => 0,
        TerminalResult::Wins(winner) if winner == player => 1,
        TerminalResult::Loses(loser) if loser != player => 1,
        _ => -1,
    }
}

impl NaiveSolver {
    pub(crate) fn new(game: &Game, roots: impl IntoIterator<Item = State>) -> Self {
        let (mut states, mut results, mut children) =
            (IndexSet::<State>::from_iter(roots), Vec::new(), Vec::new());
        while let Some(state) = states.get_index(results.len()) {
            let (status, steps) = MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| ()))
                .list_moves(state)
                .unwrap();
            results.push(if let PositionStatus::Terminal { result, .. } = status {
                Some(result)
            } else {
                None
            });
            let number = |step: Transition| match step.to {
                Successor::State(child) => states.insert_full(child).0,
                Successor::Parts(_) => panic!("no move splits here"),
            };
            children.push(steps.into_iter().map(number).collect());
        }
        Self { players: game.schema.state_schema.players.len() as u8, states, results, children }
    }

    /// Applies `step` to every state without a value until a fixed point.
    fn compute_fixpoint<T: Clone>(&self, step: impl Fn(usize, &[Option<T>]) -> Option<T>) -> Vec<Option<T>> {
        let mut values = vec![None; self.states.len()];
        let mut open = (0..values.len()).sorted_by_key(|&node| &self.states[node]).collect_vec();
        loop {
            let before = open.len();
            open.retain(|&node| {
                values[node] = step(node, &values);
                values[node].is_none()
            });
            if open.len() == before {
                return values;
            }
        }
    }

    pub(crate) fn can_make(&self, team: &[u8], player: u8, win: bool) -> Vec<bool> {
        let forced = self.compute_fixpoint(|node, forced: &[Option<()>]| {
            let mut after = self.children[node].iter().map(|&child| forced[child].is_some());
            let holds = match self.results[node] {
                Some(result) => get_payoff(result, player) == if win { 1 } else { -1 },
                None if team.contains(&self.states[node].turn) => after.any(|holds| holds),
                None => after.all(|holds| holds),
            };
            holds.then_some(())
        });
        forced.iter().map(Option::is_some).collect()
    }

    /// Returns for each state the sure winners if `win` is true, and otherwise the safe players.
    pub(crate) fn list_guarantees(&self, win: bool) -> Vec<Vec<u8>> {
        let team = |player| (0..self.players).filter(|&member| (member == player) == win).collect_vec();
        let forced = (0..self.players).map(|player| self.can_make(&team(player), player, win)).collect_vec();
        let at = |node: usize| {
            (0..self.players).filter(|&player| forced[usize::from(player)][node] == win).collect()
        };
        (0..self.states.len()).map(at).collect()
    }

    /// A result is kept if every other move has an equilibrium that is no better. `None` if a cycle is reachable.
    pub(crate) fn compute_equilibria(&self) -> Vec<Option<HashSet<TerminalResult>>> {
        self.compute_fixpoint(|node, known: &[Option<HashSet<TerminalResult>>]| {
            if let Some(result) = self.results[node] {
                return Some([result].into());
            }
            let after: Vec<_> =
                self.children[node].iter().map(|&child| known[child].as_ref()).collect::<Option<_>>()?;
            let get_own_payoff = |result: &TerminalResult| get_payoff(*result, self.states[node].turn);
            let survives = |result: &TerminalResult| {
                after
                    .iter()
                    .all(|set| set.iter().any(|other| get_own_payoff(other) <= get_own_payoff(result)))
            };
            Some(after.iter().copied().flatten().copied().unique().filter(survives).collect())
        })
    }

    /// Returns the players who get `payoff` in some of `results`.
    pub(crate) fn list_players_with_payoff(&self, payoff: i8, results: &HashSet<TerminalResult>) -> Vec<u8> {
        (0..self.players)
            .filter(|&player| results.iter().any(|&result| get_payoff(result, player) == payoff))
            .collect()
    }

    /// Returns the players by rank, or `None` if a cycle is reachable.
    pub(crate) fn compute_podiums(&self) -> Vec<Option<Vec<u8>>> {
        self.compute_fixpoint(|node, known: &[Option<Vec<u8>>]| {
            let turn = self.states[node].turn;
            let after: Vec<_> =
                self.children[node].iter().map(|&child| known[child].clone()).collect::<Option<_>>()?;
            let best =
                after.into_iter().min_by_key(|podium| podium.iter().position(|&player| player == turn));
            Some(best.unwrap_or_else(|| {
                (1..=self.players).map(|back| (turn + self.players - back) % self.players).collect()
            }))
        })
    }
}
