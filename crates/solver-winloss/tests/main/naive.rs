//! A reference solver that shares no search code with the engine.

use std::collections::BTreeMap;

use gamespec_model::{
    Game, Label, MoveGenerator, PollOnlyHost, PositionStatus, State, Successor, TerminalResult, Value,
};

/// The outcome for the player to move, with the remaining plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExactValue {
    Win(u64),
    Loss(u64),
    Draw,
}

impl ExactValue {
    pub(crate) fn to_label(self) -> Label {
        match self {
            Self::Win(plies) => Label::from_win_plies(plies),
            Self::Loss(plies) => Label::from_loss_plies(plies),
            Self::Draw => Label::Draw,
        }
    }

    pub(crate) fn from_result(ending: TerminalResult, turn: u8) -> Self {
        ending.is_won_by(turn).map_or(Self::Draw, |won| if won { Self::Win(0) } else { Self::Loss(0) })
    }
}

pub(crate) type Labels = BTreeMap<State, ExactValue>;

pub(crate) fn list_moves(game: &Game, state: &State) -> (Option<TerminalResult>, Vec<(Value, State)>) {
    let (status, steps) =
        MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| ())).list_moves(state).unwrap();
    let moves = steps.into_iter().map(|step| match step.to {
        Successor::State(state) => (step.played, state),
        Successor::Parts(_) => panic!("these games do not split"),
    });
    let ending = match status {
        PositionStatus::NonTerminal => None,
        PositionStatus::Terminal { result: ending, .. } => Some(ending),
        PositionStatus::Undeclared => panic!("these games declare every position"),
    };
    (ending, moves.collect())
}

/// Returns the value of every state that `roots` reach, each with its true turn.
pub(crate) fn solve_naively<'s>(game: &Game, roots: impl IntoIterator<Item = &'s State>) -> Labels {
    let mut graph = BTreeMap::new();
    let mut waiting: Vec<State> = roots.into_iter().cloned().collect();
    while let Some(state) = waiting.pop() {
        graph.entry(state).or_insert_with_key(|state| {
            let found = list_moves(game, state);
            waiting.extend(found.1.iter().map(|(_, child)| child.clone()));
            found
        });
    }
    let at_first = |state: &State, ending: Option<TerminalResult>| {
        ending.map_or(ExactValue::Draw, |ending| ExactValue::from_result(ending, state.turn))
    };
    let mut labels: Labels =
        graph.iter().map(|(state, (ending, _))| (state.clone(), at_first(state, *ending))).collect();
    // Iteration `plies` resolves the states at that distance.
    for plies in 1.. {
        let before = labels.clone();
        for (state, (_, moves)) in
            graph.iter().filter(|(state, (ending, _))| ending.is_none() && before[*state] == ExactValue::Draw)
        {
            if moves.iter().any(|(_, child)| matches!(before[child], ExactValue::Loss(_))) {
                labels.insert(state.clone(), ExactValue::Win(plies));
            } else if moves.iter().all(|(_, child)| matches!(before[child], ExactValue::Win(_))) {
                labels.insert(state.clone(), ExactValue::Loss(plies));
            }
        }
        if labels == before {
            break;
        }
    }
    labels
}
